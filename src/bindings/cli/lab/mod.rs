//! The command `sweep`. It plans the jobs, takes those that are done from the folder's journals,
//! runs the rest on all cores, and writes the charts and tables.

mod journal;
mod program;
mod report;
mod work;

use super::{document, io};
use crate::api::SweepFolder;
use crate::core::diagnostic::{Error, Result, counted, quoted};
use crate::core::json;
use crate::core::scenario::{ContenderId, DelayModel};
use crate::core::units::Unit;
use crate::io::share::{self, Document};
use crate::sweep::{Plan, Results, Sweep, SweepJob, SweepSource, missing_program};
use program::Program;
use std::cell::OnceCell;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;
use work::Shard;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Rerun the paper's figures, or a sweep of your own
    Sweep(Arguments),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub(super) struct Arguments {
    /// A sweep file, - for standard input, or a share link from the lab
    #[arg(group = "what")]
    sweep: Option<String>,
    /// The paper's figures 3 to 10 and its claims
    #[arg(long, group = "what", conflicts_with = "sweep")]
    paper: bool,
    /// The folder for charts and tables. Runs that it already holds are not made again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Runs for each point, in place of the sweep's
    #[arg(long, value_name = "N")]
    runs: Option<u32>,
    /// The first run's seed, in place of the sweep's
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The delay model, in place of the sweep's
    #[arg(long, value_name = "MODEL", value_parser = ["paper", "seconds"])]
    delay: Option<String>,
    /// Judge the paper's claims for all three shapes of tree
    #[arg(long)]
    all_shapes: bool,
    /// Judge them on slower servers too
    #[arg(long)]
    all_speeds: bool,
    /// Also write each algorithm's paired differences from this one, as CSV and LaTeX
    #[arg(long, value_name = "ID")]
    baseline: Option<String>,
    /// Add a program of your own, which reads a scenario and prints a placement
    #[arg(long, value_name = "NAME=COMMAND")]
    program: Vec<Program>,
    /// How long a program may take for one placement
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = time_limit)]
    time_limit: Duration,
    /// Replace files in the folder that are your own, or another sweep's results
    #[arg(long)]
    force: bool,
    /// The scenario to run on, or to take rules from: a file or a share link
    #[arg(long)]
    scenario: Option<String>,
    /// Make only the I-th of N shares of the runs, with I from 1 to N
    #[arg(long, value_name = "I/N", conflicts_with = "merge")]
    shard: Option<Shard>,
    /// Run nothing: put together the shards in these folders
    #[arg(long, value_name = "DIR", num_args = 1.., group = "what")]
    merge: Vec<PathBuf>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u16>>,
    /// Start without asking, however long it will take
    #[arg(long)]
    yes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = Duration::try_from_secs_f64(Unit::Seconds.parse_assuming(text, 0)?);
    limit.ok().filter(|it| !it.is_zero()).ok_or("use a time above 0, such as 10s".into())
}

pub(super) fn run(Command::Sweep(arguments): Command) -> Result<()> {
    let Arguments { out, shard, merge, threads, yes, json, .. } = &arguments;
    let plan = Plan::new(arguments.sweep()?);
    let plan = match &arguments.sweep {
        Some(source) => plan.map_err(|error| error.within(io::name(source)))?,
        None => plan?,
    };
    let mut results = Results::new(plan);
    let input = arguments.sweep.as_deref().map(Path::new);
    let folder =
        SweepFolder { path: out, input, force: arguments.force, force_is_called: "--force" };
    if !merge.is_empty() {
        for shard_folder in merge {
            journal::restore(shard_folder, &mut results)?;
        }
        refuse_if_incomplete(&results)?;
        return report::write(&results, &folder, *json);
    }
    if out.is_dir() {
        journal::restore(out, &mut results)?;
    }

    let share = shard.unwrap_or(Shard::WHOLE);
    if share == Shard::WHOLE {
        folder.check(&results)?;
    }
    let shard_jobs: Vec<SweepJob> = share.of(results.plan.jobs()).collect();
    let pending: Vec<SweepJob> =
        shard_jobs.iter().copied().filter(|&job| !results.has(job)).collect();
    if pending.len() < shard_jobs.len() {
        let done = shard_jobs.len() - pending.len();
        let all = counted(shard_jobs.len(), "job");
        io::note(&format!("Resuming: {done} of {all} are done already."));
    }
    if !pending.is_empty() {
        let threads = threads.map_or_else(work::cores, |it| it.get().into());
        // A missing program is refused now, and not after other jobs have run.
        for id in results.plan.program_ids() {
            arguments.program_of(id)?;
        }
        let journal = OnceCell::new();
        let ask =
            |id: &ContenderId, it: &_| arguments.program_of(id)?.ask(it, arguments.time_limit);
        let run = |jobs: &[SweepJob], progress| {
            // The journal is opened only now, so that a sweep that is refused leaves nothing
            // behind.
            let journal = journal.get_or_init(|| journal::Journal::open(out, &results.plan, share));
            let journal = journal.as_ref().map_err(Clone::clone)?;
            work::run(&results.plan, jobs, threads, journal, &progress, &ask)
        };
        for finished in work::run_if_wanted(&results.plan, &pending, threads, *yes, run)? {
            results.record(finished);
        }
    }
    match shard {
        Some(shard) if *shard != Shard::WHOLE => {
            report::shard(*shard, shard_jobs.len(), out, *json)
        }
        _ => report::write(&results, &folder, *json),
    }
}

impl Arguments {
    fn program_of(&self, id: &ContenderId) -> Result<&Program> {
        let has_id = |it: &&Program| matches!(id, ContenderId::Own(name) if *name == it.name);
        self.program.iter().find(has_id).ok_or_else(|| missing_program(id))
    }

    /// The sweep that the arguments name, with the flags laid over it.
    fn sweep(&self) -> Result<Sweep> {
        let mut sweep = match &self.sweep {
            Some(source) => read_sweep(source)?,
            None if self.paper => Sweep::of_the_paper(),
            None => journal::only_sweep(&self.merge)?,
        };
        sweep.runs = self.runs.unwrap_or(sweep.runs);
        sweep.recipe.seed = self.seed.unwrap_or(sweep.recipe.seed);
        sweep.all_shapes |= self.all_shapes;
        sweep.all_speeds |= self.all_speeds;
        sweep.baseline = self.baseline.clone().or(sweep.baseline);
        let stored = sweep.algorithms.clone();
        for program in &self.program {
            let id = ContenderId::Own(program.name.clone()).to_string();
            sweep.editions.insert(id.clone(), program.edition(self.time_limit));
            // One that is given twice is added twice, for the plan to refuse.
            let is_twice = self.program.iter().filter(|it| it.name == program.name).count() > 1;
            if is_twice || !stored.contains(&id) {
                sweep.algorithms.push(id);
            }
        }
        if let Some(source) = &self.scenario {
            let has_rule = sweep
                .algorithms
                .iter()
                .any(|id| matches!(id.as_str().into(), ContenderId::Rule(_)));
            if sweep.source == SweepSource::Generated && !has_rule {
                let cause = "This sweep runs on generated networks, and names no rule.";
                let remedy = "Set its \"source\" to \"scenario\" or \"network\".";
                return Err(Error::new("bad-value", "--scenario", cause, remedy));
            }
            sweep.scenario = None;
            sweep = sweep.completed_by(&document::read(source)?.scenario);
        }
        let left_out = sweep.named_programs();
        for id in &left_out {
            io::note(&format!("Left out: the program {}, which the page can run.", quoted(id)));
        }
        sweep.leave_out_programs(&left_out);
        if let Some(name) = &self.delay {
            let model = sweep.scenario.as_mut().map_or(&mut sweep.recipe.model, |it| &mut it.model);
            model.delay = if name == "paper" { DelayModel::Paper } else { DelayModel::Seconds };
        }
        Ok(sweep)
    }
}

fn read_sweep(source: &str) -> Result<Sweep> {
    io::read_with(source, |text| {
        #[derive(serde::Deserialize)]
        struct Attached {
            #[serde(rename = "attachments")]
            _attachments: serde::de::IgnoredAny,
        }
        // A sweep file may have a "scenario" too, so that alone does not make it a document.
        let is_sweep = text.trim_start().starts_with('{') && json::parse::<Attached>(text).is_err();
        let document = if is_sweep { None } else { share::document_in(text) };
        document.map_or_else(|| Sweep::from_json(text), |document| attached(document?))
    })
}

fn attached(document: Document) -> Result<Sweep> {
    let place = "attachments.sweep";
    let sweep = document.attachments.get("sweep").ok_or_else(|| {
        let remedy = "Share it from the lab, or pass it as --scenario beside a sweep file.";
        Error::new("missing-field", place, "It holds a scenario, but no sweep.", remedy)
    })?;
    let sweep = Sweep::from_json(&json::compact(sweep)).map_err(|error| error.within(place))?;
    Ok(sweep.completed_by(&document.scenario))
}

fn refuse_if_incomplete(results: &Results) -> Result<()> {
    let missing = results.pending().count();
    let all = results.plan.job_count();
    if missing == 0 {
        return Ok(());
    }
    let cause = format!("The shards lack {missing} of the sweep's {}.", counted(all, "job"));
    let remedy = "Name every shard's folder, and run again any shard that was interrupted.";
    Err(Error::new("unfinished", "--merge", cause, remedy))
}
