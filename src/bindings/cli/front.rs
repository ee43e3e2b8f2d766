//! The command `front`, which finds the Pareto front of delay against energy or cost.

use super::progress::{self, Progress};
use super::{document, io};
use crate::api::{FrontJob, FrontStart, OpenScenario};
use crate::core::diagnostic::{Error, Result, counted};
use crate::core::json;
use crate::core::model::{Metrics, Problem};
use crate::core::scenario::{DelayModel, Placement};
use crate::core::units::Unit;
use crate::io::share::Document;
use crate::present::explain::proven_for;
use crate::present::metrics::Metric;
use crate::search::{BoundedFigures, EVALUATIONS_PER_STEP, FrontSettings, FrontSummary, Outlay};
use serde::Serialize;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Find the placements that trade delay against energy or cost best, and the bounds on both
    Front(Options),
}

#[derive(clap::Args)]
pub(super) struct Options {
    /// A scenario file, - for standard input, or a share link
    scenario: String,
    /// The same seed and budget give the same front [default: the link's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How many evaluations to spend [default: the link's, or 1500000]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// What to trade delay against [default: the link's, or energy]
    #[arg(long, value_name = "WHAT")]
    against: Option<Outlay>,
    /// Name the point of least energy or cost with at most this total delay, such as "1.2 s"
    #[arg(long, value_name = "DELAY", allow_hyphen_values = true)]
    delay_limit: Option<String>,
    /// The same with no sink slower than this, such as "200 ms"
    #[arg(long, value_name = "DELAY", allow_hyphen_values = true)]
    slowest_limit: Option<String>,
    /// Name the point of least delay with at most this power, such as "1.5 kW"
    #[arg(long, value_name = "POWER", allow_hyphen_values = true)]
    power_budget: Option<String>,
    /// Against cost: name the point of least delay that costs at most this much
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    cost_budget: Option<String>,
    /// Print JSON, with the placements
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Output {
    points: Vec<Point>,
    delay_bound: Option<f64>,
    energy_bound: Option<f64>,
    cost_bound: Option<f64>,
    against: Outlay,
    proven: bool,
    knee: usize,
    /// Each answer is a point's index. It is present if it was asked for, and `null` if no point
    /// will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    least_energy: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    least_cost: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    least_delay: Option<Option<usize>>,
    seed: u32,
    evaluations: u64,
    algorithms: Vec<FrontStart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed: Option<String>,
}

#[derive(Serialize)]
struct Point {
    metrics: Metrics,
    placement: Placement,
}

pub(super) fn run(Command::Front(options): Command) -> Result<()> {
    let (open, settings) = open(&options.scenario)?;
    let settings = options.overriding(settings, open.scenario.model.delay)?;
    if settings.delay_limits() != settings.delay_limits_under(open.scenario.model.delay) {
        io::note("Its delay limit was given under the other delay model, and is left out.");
    }
    let start = || FrontJob::new(open.problem.clone(), &settings);
    let mut job = progress::show("Running the four algorithms", start);
    search(&mut job, settings.budget);

    let (summary, algorithms) =
        progress::show("Finding the bounds", || (job.summary(), job.starts()));
    let answers = job.answers(&settings);
    let placed = summary.points.iter().enumerate().filter(|_| options.json);
    let output = Output {
        points: placed
            .map(|(at, it)| Point { metrics: it.metrics, placement: job.placement(at) })
            .collect(),
        delay_bound: summary.bounds.total_delay,
        energy_bound: summary.bounds.energy_j,
        cost_bound: summary.bounds.cost,
        against: summary.against,
        proven: summary.proven,
        knee: summary.knee,
        least_energy: answers.least_energy.filter(|_| summary.against == Outlay::Energy),
        least_cost: answers.least_energy.filter(|_| summary.against == Outlay::Cost),
        least_delay: answers.least_delay,
        seed: settings.seed,
        evaluations: summary.evaluations,
        algorithms,
        assumed: open.problem.assumed.clone(),
    };
    io::print(&if options.json {
        json::compact(&output)
    } else if summary.admitted.is_empty() {
        "There is no application to place, so there is no front.".into()
    } else {
        format!(
            "{}\n\n{}",
            table(&open.problem, &summary, &output),
            remarks(&open.problem, &summary, &output)
        )
    })
}

fn search(job: &mut FrontJob, budget: u64) {
    let progress = Progress::start("Searching");
    let mut granted = EVALUATIONS_PER_STEP;
    while let Some(spent) = job.advance(budget.min(granted)).filter(|&spent| spent < budget) {
        progress.set("Searching", spent as f64 / budget as f64);
        granted = spent + EVALUATIONS_PER_STEP;
    }
}

/// Opens a scenario, with the settings of the front that its link or document stores.
pub(super) fn open(source: &str) -> Result<(OpenScenario, FrontSettings)> {
    let document = document::read(source)?;
    let what_if = document::what_if(&document, source)?;
    let Document { scenario, attachments, .. } = document;
    let open = OpenScenario::after(None, scenario, what_if)
        .and_then(OpenScenario::refuse_unfinished)
        .map_err(|it| it.within(io::name(source)))?;
    let stored = attachments
        .get("front")
        .map(|it| FrontSettings::from_json(&it.to_string(), open.scenario.model.delay));
    let settings = stored.transpose().map_err(|it| it.within("attachments.front"))?;
    Ok((open, settings.unwrap_or_default()))
}

impl Options {
    /// The stored settings, with each flag that is given in place of its stored value.
    fn overriding(&self, stored: FrontSettings, model: DelayModel) -> Result<FrontSettings> {
        let quantity = |flag: &str, text: &Option<String>, unit: Unit| {
            let wrong = |cause| {
                Error::new(
                    "bad-number",
                    flag,
                    cause,
                    format!("Write it like {}.", unit.format(1500.0)),
                )
            };
            text.as_ref().map(|text| unit.parse(text).map_err(wrong)).transpose()
        };
        let against = self.against.or(stored.against);
        let unusable_flag = match against.unwrap_or_default() {
            Outlay::Energy => self.cost_budget.as_ref().map(|_| ("--cost-budget", "cost")),
            Outlay::Cost => self.power_budget.as_ref().map(|_| ("--power-budget", "energy")),
        };
        if let Some((flag, axis)) = unusable_flag {
            let cause = format!("It limits a front against {axis}, and this is none.");
            return Err(Error::new("bad-value", flag, cause, format!("Add --against {axis}.")));
        }
        // A new limit marks the stored ones as being of this delay model, so any that is of the
        // other model must be dropped first.
        let gives_limit = self.delay_limit.is_some() || self.slowest_limit.is_some();
        let limits =
            if gives_limit { stored.delay_limits_under(model) } else { stored.delay_limits() };
        let settings = FrontSettings {
            against,
            slowest_limit: quantity("--slowest-limit", &self.slowest_limit, model.unit())?
                .or(limits.slowest),
            cost_limit: quantity("--cost-budget", &self.cost_budget, Unit::Plain)?
                .or(stored.cost_limit),
            seed: self.seed.unwrap_or(stored.seed),
            budget: self.budget.unwrap_or(stored.budget),
            delay_limit: quantity("--delay-limit", &self.delay_limit, model.unit())?
                .or(limits.total),
            delay_model: gives_limit.then_some(model).or(stored.delay_model),
            power_limit_w: quantity("--power-budget", &self.power_budget, Unit::Watts)?
                .or(stored.power_limit_w),
            ..stored
        };
        settings.check().map(|()| settings)
    }
}

fn table(problem: &Problem, summary: &FrontSummary, output: &Output) -> String {
    let delay = summary.delay_unit;
    let outlay = summary.against.metric();
    super::placing::note_on_deadlines(problem);
    let late = problem.has_deadlines().then_some(Metric::MissedDeadlines);
    let row = |name: String, metrics: &Metrics, above: BoundedFigures| {
        let cells = [
            name,
            io::figure(delay, metrics.total_delay, 6),
            io::figure(Unit::Percent, above.total_delay, 3),
            io::figure(outlay.unit(problem.model.delay), outlay.of(metrics), 4),
            io::figure(Unit::Percent, above.of(summary.against), 3),
            metrics.rejected_bolts.to_string(),
        ];
        cells
            .into_iter()
            .chain(late.map(|it| io::figure(Unit::Plain, it.of(metrics), 9)))
            .collect::<Vec<_>>()
    };
    let heading = |it| io::heading(it, &problem.model);
    let above = || String::from("above bound");
    let header = [
        String::new(),
        heading(Metric::TotalDelay),
        above(),
        heading(outlay),
        above(),
        heading(Metric::RejectedBolts),
    ];
    let header = header.into_iter().chain(late.map(heading)).chain(["servers on".into()]);
    let points = summary.points.iter().enumerate().map(|(at, point)| {
        let knee = if at == summary.knee && at > 0 { " (knee)" } else { "" };
        let mut cells = row(format!("point {}{knee}", at + 1), &point.metrics, point.above_bounds);
        cells.push(point.servers_on.to_string());
        cells
    });
    let starts =
        output.algorithms.iter().map(|it| row(it.algorithm.into(), &it.metrics, it.above_bounds));
    let rows = std::iter::once(header.collect()).chain(points).chain(starts);
    io::table(&rows.collect::<Vec<_>>())
}

fn remarks(problem: &Problem, summary: &FrontSummary, output: &Output) -> String {
    let delay = summary.delay_unit;
    let outlay = summary.against.metric();
    let amount = |it| io::figure(outlay.unit(DelayModel::Seconds), it, 4);
    let admitted = summary.admitted.iter().filter(|&&it| it).count();
    let mut lines = vec![
        format!(
            "The points admit {admitted} of {}. For those, delay is at least {} and {} at least {}.",
            counted(summary.admitted.len(), "application"),
            io::figure(delay, output.delay_bound, 6),
            outlay.in_a_sentence(),
            amount(summary.bounds.of(summary.against)),
        ),
        if summary.proven {
            format!("{}: this is the exact front.", proven_for(problem))
        } else {
            format!(
                "Not proven: the best found with seed {} in {} evaluations.",
                output.seed, output.evaluations
            )
        },
    ];
    let questions = [
        ("Least energy within the delay limit", output.least_energy),
        ("Least cost within the delay limit", output.least_cost),
        (
            match summary.against {
                Outlay::Energy => "Least delay within the power budget",
                Outlay::Cost => "Least delay within the cost budget",
            },
            output.least_delay,
        ),
    ];
    for (question, answer) in questions {
        match answer {
            Some(Some(index)) => {
                let point = &summary.points[index];
                let spent = match summary.against {
                    Outlay::Energy => io::figure(Unit::Watts, point.power_w, 4),
                    Outlay::Cost => amount(point.outlay),
                };
                lines.push(format!("{question}: point {}, at {spent}.", index + 1));
            }
            Some(None) => lines.push(format!("{question}: no point keeps to it.")),
            None => {}
        }
    }
    lines.join("\n")
}
