//! Runs jobs on all cores, and shows how far they are.

use super::journal::Journal;
use crate::bindings::cli::io;
use crate::bindings::cli::progress::Progress;
use crate::core::diagnostic::{Error, Result, counted};
use crate::core::scenario::{ContenderId, Scenario};
use crate::core::units::spoken_time;
use crate::sweep::own::Answer;
use crate::sweep::{FinishedJob, Plan, SweepJob};
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::io::IsTerminal;
use std::str::FromStr;
use std::time::Instant;

/// A sweep that would take longer than this many seconds is not started unasked.
const LONG_SWEEP_S: f64 = 900.0;
/// Jobs that end within fewer seconds than this say more about starting up than about their pace.
const SHORTEST_SAMPLE_S: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shard {
    /// Shards count from 1.
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, count: 1 };

    /// This shard's jobs. They are dealt out by run, and each cell starts one shard further on.
    /// Dealing them in their order could give one shard every run of the slowest cell.
    pub(super) fn of(self, jobs: impl Iterator<Item = SweepJob>) -> impl Iterator<Item = SweepJob> {
        jobs.filter(move |job| (job.run as usize + job.cell) % self.count == self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let shard = text.split_once('/').and_then(|(i, n)| Some((number(i)?, number(n)?)));
        let shard = shard.filter(|&(number, count)| (1..=count).contains(&number));
        let (number, count) = shard.ok_or("write it like 3/8; shards count from 1 to N")?;
        Ok(Self { number, count })
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get())
}

/// The estimated seconds for these jobs on so many threads, and the number of cores that they would
/// use.
fn estimate(plan: &Plan, jobs: &[SweepJob], threads: usize) -> (f64, usize) {
    let costs = plan.cell_seconds();
    let used = threads.min(cores()).min(jobs.len()).max(1);
    (jobs.iter().map(|job| costs[job.cell]).sum::<f64>() / used as f64, used)
}

/// Runs the jobs by `work`, asking first if they will take long. If that shows only once the first have run, it asks then.
pub(super) fn run_if_wanted(
    plan: &Plan,
    jobs: &[SweepJob],
    threads: usize,
    yes: bool,
    mut work: impl FnMut(&[SweepJob], Progress) -> Result<Vec<FinishedJob>>,
) -> Result<Vec<FinishedJob>> {
    let (seconds, used) = estimate(plan, jobs, threads);
    confirm(plan, jobs.len(), (seconds, used), yes)?;
    // A person's own programs were never part of the estimate.
    if yes || seconds > LONG_SWEEP_S || plan.program_ids().next().is_some() {
        return work(jobs, Progress::start("Sweeping"));
    }
    let (first, rest) = jobs.split_at(used);
    let began = Instant::now();
    let mut finished = work(first, Progress::start("Running the first jobs"))?;
    let [first_s, rest_s] = [first, rest].map(|it| estimate(plan, it, threads).0);
    if let Some(corrected) = corrected_if_long(rest_s, first_s, began.elapsed().as_secs_f64()) {
        io::note("The first jobs took longer than was expected.");
        confirm(plan, rest.len(), (corrected, used), yes)?;
    }
    finished.extend(work(rest, Progress::start("Sweeping"))?);
    Ok(finished)
}

/// The seconds for the rest, if they are long at the pace of the first jobs.
fn corrected_if_long(rest_s: f64, first_s: f64, first_took_s: f64) -> Option<f64> {
    Some(rest_s * first_took_s / first_s)
        .filter(|&it| first_took_s > SHORTEST_SAMPLE_S && it > LONG_SWEEP_S)
}

/// Announces the estimate. If it is long, it asks at a terminal, and else fails without `--yes`.
fn confirm(plan: &Plan, jobs: usize, (seconds, used): (f64, usize), yes: bool) -> Result<()> {
    let jobs = counted(jobs, "job");
    let used = counted(used, "core");
    let besides = plan.program_ids().next().map_or("", |_| ", besides your programs' time");
    let estimate = format!("{jobs} will take {} on {used}{besides}.", spoken_time(seconds));
    if yes || seconds <= LONG_SWEEP_S {
        io::note(&estimate);
        return Ok(());
    }
    if std::io::stdin().is_terminal() && std::io::stderr().is_terminal() {
        io::note(&format!("{estimate} Start? [y/N]"));
        let answer = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
            return Ok(());
        }
    }
    let remedy = "Add --yes to start anyway, or use fewer runs, or split it with --shard.";
    Err(Error::new("limit", "the sweep", estimate, remedy))
}

/// Runs the jobs in parallel. Each is in the journal as soon as it is finished.
pub(super) fn run(
    plan: &Plan,
    jobs: &[SweepJob],
    threads: usize,
    journal: &Journal,
    progress: &Progress,
    ask: &(dyn Fn(&ContenderId, &Scenario) -> Result<Answer> + Sync),
) -> Result<Vec<FinishedJob>> {
    // Each job counts by its estimated time, since jobs differ widely in length.
    let costs = plan.cell_seconds();
    let total: f64 = jobs.iter().map(|job| costs[job.cell]).sum();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(jobs.len())).build();
    let pool = pool.map_err(|error| {
        let cause = format!("The threads cannot be started: {error}.");
        Error::new("limit", "--threads", cause, "Use fewer.")
    })?;
    let run_job = |&job: &SweepJob| {
        let finished = plan.run_with_programs(job, &mut |id, scenario| ask(id, scenario))?;
        journal.append(&finished)?;
        progress.add(costs[job.cell] / total);
        Ok(finished)
    };
    pool.install(|| jobs.iter().par_bridge().map(run_job).collect())
}

#[test]
fn the_first_jobs_correct_the_estimate_unless_they_were_too_short_to_tell() {
    assert_eq!(corrected_if_long(600.0, 0.125, 11.25), Some(54_000.0));
    assert_eq!(corrected_if_long(600.0, 2.0, 2.5), None);
    assert_eq!(corrected_if_long(600.0, 0.001, 0.5), None);
}
