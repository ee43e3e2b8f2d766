//! The command line. Each module brings its own subcommands.

mod classroom;
mod contest;
mod distributing;
mod document;
mod formats;
mod front;
mod io;
mod lab;
mod placing;
mod plan;
mod replicas;
mod share;
mod simulation;
mod timeline;

use clap::Parser;
use std::process::ExitCode;

/// Shows where stream-processing applications should run on a network of edge data centres.
#[derive(Parser)]
#[command(name = "edgewater", version)]
enum Command {
    #[command(flatten)]
    Placing(placing::Command),
    #[command(flatten)]
    Formats(formats::Command),
    #[command(flatten)]
    Share(share::Command),
    #[command(flatten)]
    Lab(lab::Command),
    #[command(flatten)]
    Front(front::Command),
    #[command(flatten)]
    Plan(plan::Command),
    #[command(flatten)]
    Timeline(timeline::Command),
    #[command(flatten)]
    Simulation(simulation::Command),
    #[command(flatten)]
    Distributing(distributing::Command),
    #[command(flatten)]
    Replicas(replicas::Command),
    #[command(flatten)]
    Classroom(classroom::Command),
}

/// Runs the command in the process's arguments. Bad input exits with 2.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Placing(command) => placing::run(command),
        Command::Formats(command) => formats::run(command),
        Command::Share(command) => share::run(command),
        Command::Lab(command) => lab::run(command),
        Command::Front(command) => front::run(command),
        Command::Plan(command) => plan::run(command),
        Command::Timeline(command) => timeline::run(command),
        Command::Simulation(command) => simulation::run(command),
        Command::Distributing(command) => distributing::run(command),
        Command::Replicas(command) => replicas::run(command),
        Command::Classroom(command) => classroom::run(command),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    error.diagnostics().iter().for_each(|diagnostic| io::note(&format!("error: {diagnostic}")));
    ExitCode::from(2)
}
