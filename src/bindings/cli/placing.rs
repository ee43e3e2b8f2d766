//! The commands `run`, `evaluate` and `generate`.

use super::names::Names;
use super::progress::show;
use super::{document, io};
use crate::algorithms::{Contender, PAPERS_FOUR, baseline_ids};
use crate::api::{self, Details, OpenScenario, Outcome, PlacementById};
use crate::core::diagnostic::{Result, quoted};
use crate::core::json;
use crate::core::model::{Metrics, Problem, deadline_basis};
use crate::core::progress;
use crate::core::scenario::{Recipe, Scenario, WhatIf, read_placement};
use crate::core::units::Unit;
use crate::io::formats;
use crate::io::generate::new_recipe;
use crate::present::metrics::Metric;
use crate::search::Outlay;
use crate::search::plan::PlanRequest;
use serde::Serialize;
use std::mem::ManuallyDrop;

/// The table lists this many reasons for each contender. `--json` has them all.
const REASONS_SHOWN: usize = 3;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Place a scenario's applications with each algorithm, and compare them
    Run {
        /// A scenario file, - for standard input, or a share link
        scenario: String,
        #[arg(long, value_delimiter = ',', help = algorithms_help())]
        algorithm: Vec<String>,
        /// Also run the baselines, such as cloud only and R-Storm
        #[arg(long)]
        baselines: bool,
        /// Also score Mine and the kept placements
        #[arg(long)]
        saved: bool,
        /// Print JSON, with the placements, each sink's delay and every utilisation
        #[arg(long)]
        json: bool,
    },
    /// Score a placement of your own
    Evaluate {
        /// A scenario file, - for standard input, or a share link
        scenario: String,
        /// JSON that maps application to bolt to server, bare or under "placement"
        #[arg(long, value_name = "FILE")]
        placement: String,
        /// Score it at all rates times this factor, as `plan --peak` does
        #[arg(long, value_name = "F", default_value_t = 1.0, allow_negative_numbers = true)]
        peak: f64,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a scenario in the paper's ranges
    Generate {
        /// The same seed gives the same scenario [default: 0]
        #[arg(long, value_name = "N")]
        seed: Option<u32>,
        /// How many applications [default: 200]
        #[arg(long, value_name = "N")]
        apps: Option<u32>,
        /// Put servers and the workload on this network, in any format that `import` reads
        #[arg(long, value_name = "FILE")]
        network: Option<String>,
        /// JSON with any other fields of a recipe, such as {"sites": 50}
        #[arg(long, value_name = "FILE")]
        recipe: Option<String>,
        /// The generator's version: 2 gives servers their cores [default: 2; with --recipe, the file's, or else 1]
        #[arg(long, value_name = "N")]
        generator: Option<u32>,
        /// Copies of these standard applications in turn: etl, stats, pred, surveillance
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        starters: Vec<String>,
    },
}

fn algorithms_help() -> String {
    format!(
        "Which to run: {}, {}, rule:NAME, mine, kept:NAME [default: the scenario's, or else the first four; and its rules]",
        PAPERS_FOUR.join(", "),
        baseline_ids().join(", ")
    )
}

pub(super) fn run(command: Command) -> Result<()> {
    match command {
        Command::Run { scenario, algorithm, baselines, saved, json } => {
            compare(&scenario, algorithm, baselines, saved, json)
        }
        Command::Evaluate { scenario, placement, peak, json } => {
            evaluate(&scenario, &placement, peak, json)
        }
        Command::Generate { seed, apps, network, recipe, generator, starters } => {
            // Whoever names a version wants exactly the file that it has always given.
            let usual = Recipe { labels: generator.is_none(), ..new_recipe() };
            let base = recipe.map_or(Ok(usual), |file| io::read_with(&file, json::parse))?;
            let recipe = Recipe {
                generator: generator.unwrap_or(base.generator),
                seed: seed.unwrap_or(base.seed),
                apps: apps.unwrap_or(base.apps),
                ..base
            };
            let network = network.as_deref().map(network_in).transpose()?;
            io::print_file(&api::generating::generate(&recipe, network, &starters)?.to_json())
        }
    }
}

pub(super) fn rejections(
    algorithm: &str,
    rejected: &[api::Rejection],
    names: &Names,
) -> Vec<String> {
    let mut lines = Vec::new();
    for rejection in rejected.iter().take(REASONS_SHOWN) {
        lines.push(format!(
            "{algorithm} rejected {}. {}",
            names.app(&rejection.app).in_sentence(),
            rejection.reason
        ));
    }
    if rejected.len() > REASONS_SHOWN {
        let more = rejected.len() - REASONS_SHOWN;
        lines.push(format!("{algorithm} rejected {more} more; --json lists them."));
    }
    lines
}

fn compare(
    source: &str,
    mut algorithms: Vec<String>,
    with_baselines: bool,
    with_saved: bool,
    as_json: bool,
) -> Result<()> {
    #[derive(Serialize)]
    struct Results<'a> {
        results: LazyOutcomes<'a>,
    }
    // The process is about to end, and freeing the scenario piece by piece would take a twentieth
    // of a run.
    let scenario = document::read_with_what_if(source)?.scenario;
    let open = ManuallyDrop::new(
        OpenScenario::whole(scenario).map_err(|error| error.within(io::name(source)))?,
    );
    let saved = open.scenario.saved_ids().map(|it| it.to_string());
    let saved: Vec<String> = saved.filter(|it| !algorithms.contains(it)).collect();
    if algorithms.is_empty() {
        algorithms = api::algorithms(&open.scenario);
        document::note_programs_left_out(&open.scenario);
    }
    if with_baselines {
        algorithms.extend(baseline_ids());
    }
    if with_saved {
        algorithms.extend(saved);
    } else if !saved.is_empty() {
        let names: Vec<String> = saved.iter().map(|it| quoted(it)).collect();
        io::note(&format!(
            "Left out: {}. Add --saved to score saved placements too.",
            names.join(", ")
        ));
    }
    note_on_deadlines(&open.problem);
    let contenders = open.distinct_contenders(&algorithms)?;
    io::note_if_long(open.estimated_s(contenders.iter().map(Contender::id)));
    if as_json {
        let results = LazyOutcomes { open: &open, contenders: &contenders };
        return show("Placing", || io::print_json(&Results { results }));
    }
    let mut rows = Vec::new();
    let mut notes = Vec::new();
    let names = Names::of(&open.problem);
    show("Placing", || {
        for outcome in outcomes(&open, &contenders) {
            notes.extend(remarks_on(&outcome, &names));
            rows.push((outcome.algorithm, outcome.metrics));
        }
    });
    io::print(&metrics_table(
        &open.problem,
        rows.iter().map(|(id, metrics)| (id.as_str(), metrics)),
    ))?;
    notes.iter().for_each(|it| io::note(it));
    Ok(())
}

fn outcomes(
    open: &OpenScenario,
    contenders: &[Contender],
) -> impl Iterator<Item = Outcome<PlacementById>> {
    let estimated_s = |contender: &&Contender| open.estimated_s(std::iter::once(contender.id()));
    progress::weighted_steps(contenders, estimated_s).map(|contender| {
        Outcome::for_printing(&open.problem, contender, &contender.run_with_causes(&open.problem))
    })
}

/// Runs each contender only when its outcome is written, so that memory does not grow with their number.
struct LazyOutcomes<'a> {
    open: &'a OpenScenario,
    contenders: &'a [Contender],
}

impl Serialize for LazyOutcomes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(outcomes(self.open, self.contenders))
    }
}

fn remarks_on(outcome: &Outcome<PlacementById>, names: &Names) -> Vec<String> {
    let Outcome { algorithm, rejected, approximate, overloaded, details, .. } = outcome;
    let misfits = overloaded
        .iter()
        .take(REASONS_SHOWN)
        .map(move |it| format!("{algorithm} does not fit. {}", it.message));
    let late = late_sinks(details, names).into_iter().map(move |it| format!("{algorithm}: {it}"));
    let unproven = approximate.then(|| {
        format!("{algorithm}: some applications are not trees, so the traffic is not proven least.")
    });
    misfits.chain(late).chain(rejections(algorithm, rejected, names)).chain(unproven).collect()
}

fn evaluate(source: &str, file: &str, peak: f64, as_json: bool) -> Result<()> {
    PlanRequest { peak, ..PlanRequest::new(Outlay::Cost) }.check()?;
    let at_peak = WhatIf { rates: Some(peak).filter(|&it| it != 1.0), ..WhatIf::default() };
    let scenario = at_peak.apply(document::read_with_what_if(source)?.scenario);
    let placement = io::read_with(file, read_placement)?;
    let problem = Problem::new(&scenario)?;
    let evaluation = api::evaluate_in(&problem, &placement)?;
    note_on_deadlines(&problem);
    if as_json {
        return io::print(&json::compact(&evaluation));
    }
    io::print(&metrics_table(
        &problem,
        [(if evaluation.fits { "fits" } else { "does not fit" }, &evaluation.metrics)],
    ))?;
    for overload in &evaluation.overloaded {
        io::print(&overload.message)?;
    }
    let names = Names::of(&problem);
    for line in late_sinks(&evaluation.details, &names) {
        io::print(&line)?;
    }
    for app in &evaluation.unfinished {
        let app = names.app(app).in_sentence();
        io::print(&format!("{app} is only partly placed, and counts as rejected."))?;
    }
    Ok(())
}

pub(super) fn note_on_deadlines(problem: &Problem) {
    if let Some(note) = problem.deadline_note() {
        io::note(&note);
    }
}

/// A sentence for each of the first few late sinks.
fn late_sinks(details: &Details, names: &Names) -> Vec<String> {
    let mut late = details.sinks.iter().filter(|it| it.late);
    let first = late.by_ref().take(REASONS_SHOWN).map(|it| {
        let [delay, deadline] =
            [it.tail_delay.or(it.delay), it.deadline_s].map(|it| io::figure(Unit::Seconds, it, 4));
        let basis = deadline_basis(it.deadline_share);
        format!(
            "{} is late: {} takes {delay} {basis}, and the deadline is {deadline}.",
            names.app(&it.app).in_sentence(),
            names.component(&it.app, &it.sink).in_sentence()
        )
    });
    let mut lines: Vec<String> = first.collect();
    let more = late.count();
    if more > 0 {
        lines.push(format!("Late sinks: {more} more; --json lists them."));
    }
    lines
}

fn network_in(file: &str) -> Result<Scenario> {
    let read = formats::read_network(file, &io::read_bytes(file)?);
    let (network, notes) = read.map_err(|error| error.within(io::name(file)))?;
    notes.iter().for_each(|note| io::note(note));
    Ok(network)
}

pub(super) fn metrics_table<'a>(
    problem: &Problem,
    rows: impl IntoIterator<Item = (&'a str, &'a Metrics)>,
) -> String {
    let model = &problem.model;
    let columns = || Metric::applying_to(problem);
    let header = columns().map(|it| io::heading(it, model));
    let row = |(name, metrics): (&str, &Metrics)| {
        let cell = |it: Metric| io::figure(it.unit(model.delay), it.of(metrics), it.digits());
        [name.into()].into_iter().chain(columns().map(cell)).collect()
    };
    let header = [String::new()].into_iter().chain(header).collect();
    io::table(&[header].into_iter().chain(rows.into_iter().map(row)).collect::<Vec<_>>())
}
