//! The command line. Each module brings its own subcommands.
//!
//! A command prints a table, or JSON under `--json`, on standard output. Notes and progress go to
//! standard error. The doc comments on commands and flags are the text of `--help`.

mod classroom;
mod distributing;
mod document;
mod export;
mod flink_address;
mod formats;
mod front;
mod io;
mod lab;
mod mark_placements;
mod names;
mod placing;
mod plan;
mod plan_text;
mod progress;
mod replicas;
mod share;
mod simulation;
mod timeline;

use crate::core::diagnostic::Result;
use clap::Parser;
use std::io::Write;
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

/// Runs the command in the process's arguments. Bad input, and output that cannot be written, exit with 2.
pub fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(command) => run(command),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // Clap's own way out ignores a failure to print the help or the version.
        Err(help) => io::printed(help.print().and_then(|()| std::io::stdout().flush())),
    };
    if let Err(error) = &outcome {
        for diagnostic in error.diagnostics() {
            io::note(&format!("error: {diagnostic}"));
        }
    }
    if outcome.is_err() || io::has_lost_a_note() { ExitCode::from(2) } else { ExitCode::SUCCESS }
}

fn run(command: Command) -> Result<()> {
    match command {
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
    }
}
