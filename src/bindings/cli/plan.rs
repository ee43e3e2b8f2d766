//! The command `plan`, which finds the cheapest placement that meets a request.

use super::progress::{self, Progress};
use super::{front, io, plan_text};
use crate::api::{PlanJob, PlanQuery};
use crate::core::diagnostic::{Error, Result};
use crate::core::json;
use crate::core::units::Unit;
use crate::search::Outlay;
use crate::search::plan::Survive;
use std::fs;
use std::sync::atomic::{AtomicU32, Ordering};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED_STATUS: i32 = 130;

/// How often Ctrl-C has been pressed since the job last looked.
static INTERRUPTS: AtomicU32 = AtomicU32::new(0);

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Find the cheapest placement that admits everything and meets every deadline
    ///
    /// The plan is checked by simulation. If the request cannot be met, it gives the nearest plan
    /// and the reason. Ctrl-C stops the search, and gives its best so far.
    Plan(Options),
}

#[derive(clap::Args)]
pub(super) struct Options {
    /// A scenario file, - for standard input, or a share link
    scenario: String,
    /// What to save on [default: the link's, or cost if anything has a price]
    #[arg(long, value_name = "WHAT")]
    least: Option<Outlay>,
    /// How full any server, local network or link may be, as 0.8 or 80% [default: the link's, or 0.9]
    #[arg(long, value_name = "U", value_parser = share, allow_negative_numbers = true)]
    max_utilisation: Option<f64>,
    /// Plan for all rates times this factor [default: the link's, or 1]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    peak: Option<f64>,
    /// Stay on time after any one such part fails, and name the spare servers for that [default: the link's, or none]
    #[arg(long, value_name = "KIND")]
    survive: Option<Survive>,
    /// The same seed and budget give the same plan [default: the link's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How many evaluations the search may spend [default: the link's, or a few seconds' worth]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Also save the plan and its trial as one HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<String>,
    /// Do not search, but write the problem as an LP file for a MILP solver; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["html", "json"])]
    lp: Option<String>,
    /// Print JSON, with each sink's delay and every utilisation
    #[arg(long)]
    json: bool,
}

/// Reads `0.9` or `90%`. A bare 90 stays 90, for the request's check to refuse.
fn share(text: &str) -> Result<f64, String> {
    let unit = if text.trim_end().ends_with('%') { Unit::Percent } else { Unit::Plain };
    unit.parse(text)
}

pub(super) fn run(Command::Plan(options): Command) -> Result<()> {
    let Options { least, max_utilisation, peak, survive, seed, budget, .. } = options;
    let (open, stored) = front::open(&options.scenario)?;
    let query = PlanQuery { least, budget, seed, max_utilisation, peak, survive, sequential: None }
        .or_stored(&stored);
    if let Some(file) = &options.lp {
        let text = progress::show("Writing the problem", || open.plan_lp(query))?;
        if file == "-" {
            return io::print(text.trim_end());
        }
        return fs::write(file, text).map_err(|error| Error::unwritable(file, &error));
    }
    let mut job = PlanJob::new(&open, query)?;
    if let Some(file) = &options.html {
        // A path that cannot be written should show before a long search, and not after it.
        let opened = fs::OpenOptions::new().create(true).append(true).open(file);
        opened.map_err(|error| Error::unwritable(file, &error))?;
    }
    advance_with_progress(&mut job);
    if let Some(file) = &options.html {
        fs::write(file, job.html(None)).map_err(|error| Error::unwritable(file, &error))?;
    }
    let plan = job.plan();
    if options.json {
        return io::print(&json::compact(&plan));
    }
    io::print(&plan_text::text(&plan, &job.server_rows()))
}

/// Runs the job to its end. Ctrl-C ends the running stage, or during a check the whole job.
pub(super) fn advance_with_progress(job: &mut PlanJob) {
    // One step on a very large scenario can be long, so a second Ctrl-C within it ends the program.
    let handler = ctrlc::set_handler(|| {
        if INTERRUPTS.fetch_add(1, Ordering::Relaxed) > 0 {
            std::process::exit(INTERRUPTED_STATUS);
        }
    });
    if let Err(error) = handler {
        io::note(&format!("warning: Ctrl-C will give no plan: {error}"));
    }
    io::note_if_long(job.status().remaining_s);
    let progress = Progress::start(job.status().stage);
    while job.advance() {
        let status = job.status();
        progress.set(status.stage, job.progress());
        if INTERRUPTS.swap(0, Ordering::Relaxed) == 0 {
            continue;
        }
        if !status.can_stop {
            io::note("Stopped before the end. This is the plan as it stands.");
            break;
        }
        let budget = job.stop();
        let note = if job.plan().stopped_early {
            format!("Stopped {}.", status.stage.to_lowercase())
        } else {
            format!("Stopped the search; --budget {budget} gives the same plan.")
        };
        io::note(&note);
    }
}
