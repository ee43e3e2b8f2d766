//! The finding on each application's simulated 99th percentile, against its deadline.
//!
//! The plan's figures are those of its own check, so that they cannot contradict its verdict.

use super::finding::{TrialFigure, TrialFinding, TrialTable, TrialTopic, cell, note};
use super::sides::{Sides, Test};
use crate::core::diagnostic::{counted, quoted};
use crate::core::model::{App, Problem};
use crate::core::scenario::DelayModel;
use crate::core::units::Unit;
use crate::core::words::listed;
use crate::present::charts::{Axis, AxisScale, Chart, Guide, Point, Series, SeriesMark};
use crate::simulation::{CheckedDeadlines, DeadlineCheck};

const MOST_SHOWN: usize = 40;
/// The chart's axis has room for this many names.
const MOST_NAMED: usize = 4;
const SIMULATED_PER_STEP: u64 = 300_000;

/// Simulates the rival as the plan has been simulated.
pub(super) struct TailTest {
    plan: CheckedDeadlines,
    rival: DeadlineCheck,
    estimated_s: f64,
}

/// One application of the scenario.
struct Row<'a> {
    app: &'a App,
    /// It is `None` also under a delay model that judges none.
    deadline_s: Option<f64>,
    /// The 99th percentile of its slowest sink, under the plan and under the rival.
    p99_s: [Option<f64>; 2],
    is_admitted: [bool; 2],
    /// The greatest share of late tuples at any of its sinks, under the plan.
    late_share: Option<f64>,
}

impl TailTest {
    pub(super) fn new(sides: &Sides, plan: CheckedDeadlines, seed: u32, most_steps: f64) -> Self {
        let rival = DeadlineCheck::new(&sides.problem, &sides.rival().layout, seed, most_steps);
        Self { plan, rival, estimated_s: DeadlineCheck::usual_s(most_steps) }
    }
}

impl Test for TailTest {
    fn advance(&mut self, sides: &Sides) -> Option<TrialFinding> {
        let is_done = self.rival.advance(SIMULATED_PER_STEP);
        is_done.then(|| finding(sides, [&self.plan, &self.rival.result()]))
    }

    fn progress(&self) -> f64 {
        self.rival.progress()
    }

    fn estimated_s(&self) -> f64 {
        self.estimated_s
    }
}

impl Row<'_> {
    /// Orders applications by how much of their deadline they take. Those without one come after,
    /// by their percentile.
    fn severity(&self, side: usize) -> (bool, f64) {
        let relative = self.p99_s[side].map(|it| it / self.deadline_s.unwrap_or(1.0));
        (self.deadline_s.and(relative).is_some(), relative.unwrap_or(-1.0))
    }

    fn compare(&self, other: &Self, side: usize) -> std::cmp::Ordering {
        let [own, other] = [self, other].map(|it| it.severity(side));
        own.0.cmp(&other.0).then(own.1.total_cmp(&other.1))
    }

    fn is_over(&self) -> bool {
        self.p99_s[0].zip(self.deadline_s).is_some_and(|(p99_s, deadline_s)| p99_s > deadline_s)
    }

    fn cells(&self, has_deadlines: bool) -> Vec<String> {
        let p99 = |side: usize| match self.is_admitted[side] {
            true => cell(self.p99_s[side], seconds),
            false => "rejected".into(),
        };
        let mut cells = vec![self.app.name().into()];
        cells.extend(has_deadlines.then(|| cell(self.deadline_s, seconds)));
        cells.extend([p99(0), p99(1)]);
        let late = || cell(self.late_share, |it| Unit::Percent.format_to(it, 2));
        cells.extend(has_deadlines.then(late));
        cells
    }
}

fn seconds(value: f64) -> String {
    Unit::Seconds.format(value)
}

/// The applications, from the worst under the plan.
fn rows<'a>(sides: &'a Sides, checked: [&CheckedDeadlines; 2]) -> Vec<Row<'a>> {
    let problem = &*sides.problem;
    let row = |(index, app): (usize, &'a App)| Row {
        app,
        deadline_s: app.deadline_under(problem.model.delay),
        p99_s: checked.map(|it| it.p99_of(index)),
        is_admitted: sides.both().map(|it| it.layout.0[index].is_some()),
        late_share: None,
    };
    let mut rows: Vec<Row> = problem.apps.iter().enumerate().map(row).collect();
    for sink in &checked[0].sinks {
        let most = &mut rows[sink.app_index].late_share;
        *most = most.iter().copied().chain(sink.late_share).reduce(f64::max);
    }
    rows.sort_by(|a, b| b.compare(a, 0));
    rows
}

fn finding(sides: &Sides, checked: [&CheckedDeadlines; 2]) -> TrialFinding {
    let rows = rows(sides, checked);
    let shown = &rows[..rows.len().min(MOST_SHOWN)];
    let mut deadlines = rows.iter().filter_map(|it| it.deadline_s);
    let first_deadline_s = deadlines.next();
    let has_deadlines = first_deadline_s.is_some();
    // Times can be compared only under one deadline. Otherwise shares of the deadlines are.
    let is_relative = deadlines.any(|it| Some(it) != first_deadline_s);
    let unit = if is_relative { Unit::Percent } else { Unit::Seconds };
    let value = |row: &Row, side: usize| match is_relative {
        true => Some(row.p99_s[side]? / row.deadline_s?),
        false => row.p99_s[side],
    };
    let [plan, rival] = [0, 1].map(|side| {
        let worst = rows.iter().max_by(|a, b| a.compare(b, side));
        let caveat = sides.both()[side].rejection_caveat();
        TrialFigure::new(worst.and_then(|it| value(it, side)), |it| unit.format(it), caveat)
    });

    let mut columns = vec!["Application"];
    columns.extend(has_deadlines.then_some("Deadline"));
    columns.extend(sides.both().map(|it| &*it.name));
    columns.extend(has_deadlines.then_some("Late (plan)"));
    let series = |side: usize| Series {
        name: sides.both()[side].name.clone(),
        style: sides.both()[side].style,
        mark: SeriesMark::Points,
        points: (shown.iter().zip(1..))
            .map(|(row, position)| Point {
                x: f64::from(position),
                y: value(row, side),
                note: Some(row.app.name().into()),
                ..Point::default()
            })
            .collect(),
        ..Series::default()
    };
    let names = shown.iter().filter(|_| shown.len() <= MOST_NAMED).map(|it| it.app.name().into());
    let deadline = first_deadline_s.map(|deadline_s| Guide {
        vertical: false,
        value: if is_relative { 1.0 } else { deadline_s },
        label: "deadline".into(),
    });
    let left_out = too_short(sides, checked);
    TrialFinding {
        topic: TrialTopic::Tail,
        title: "99th percentile",
        measure: match first_deadline_s {
            _ if is_relative => "worst share of a deadline".into(),
            Some(deadline_s) => format!("worst, against {}", seconds(deadline_s)),
            None => "slowest application".into(),
        },
        plan,
        rival,
        is_warning: !checked[0].passed()
            || rows.iter().any(|it| it.is_over() && it.app.deadline_share.is_none()),
        sentence: sentence(&sides.problem, &rows),
        table: TrialTable::new(&columns, shown.iter().map(|it| it.cells(has_deadlines))),
        note: note(method(&sides.problem, rows.len()), left_out.as_ref()),
        left_out,
        chart: Chart {
            title: if is_relative {
                "99th percentile, as a share of the deadline"
            } else {
                "99th percentile"
            }
            .into(),
            x: Some(Axis {
                label: "Applications, worst first".into(),
                scale: AxisScale::Tight,
                whole: true,
                names: names.collect(),
                range: Some([0.5, shown.len() as f64 + 0.5]),
                ..Axis::default()
            }),
            y: Axis { unit, ..Axis::default() },
            series: vec![series(0), series(1)],
            guides: Vec::from_iter(deadline),
            ..Chart::default()
        },
        scenes: Vec::new(),
    }
}

fn sentence(problem: &Problem, rows: &[Row]) -> String {
    let Some((worst, p99_s)) = rows.first().and_then(|it| Some((it, it.p99_s[0]?))) else {
        return "No tuple could be simulated.".into();
    };
    let takes = format!(
        "99% of the tuples of {} arrive within {}",
        quoted(worst.app.name()),
        seconds(p99_s)
    );
    let Some(deadline_s) = worst.deadline_s else {
        let reason = match (problem.has_deadlines(), problem.model.delay) {
            (false, _) => "There is no deadline to compare with",
            (true, DelayModel::Paper) => "The paper's delay model judges no deadline",
            (true, DelayModel::Seconds) => "No application with a deadline was measured",
        };
        return format!("{reason}. At the slowest, {takes}.");
    };
    let over = rows.iter().filter(|it| it.is_over()).count();
    let deadline = seconds(deadline_s);
    if over == 0 {
        return format!("At worst, {takes}, against a deadline of {deadline}.");
    }
    let apps = counted(over, "application");
    let mut sentence =
        format!("It is above the deadline for {apps}. At worst, {takes}, against {deadline}.");
    if worst.app.deadline_share != Some(0.99) {
        sentence += &format!(" That deadline is to be met {}.", worst.app.deadline_basis());
    }
    sentence
}

fn method(problem: &Problem, apps: usize) -> String {
    let mut method = "Each figure is simulated, for the application's slowest sink, with tuples that arrive at random.".to_string();
    if problem.model.delay == DelayModel::Paper {
        method += " The simulation is in seconds, which the paper's delay model is not.";
    }
    if apps > MOST_SHOWN {
        method += &format!(" Only the worst {MOST_SHOWN} of {apps} applications are shown.");
    }
    method
}

fn too_short(sides: &Sides, checked: [&CheckedDeadlines; 2]) -> Option<String> {
    let rough =
        checked.map(|it| it.sinks.iter().filter(|it| it.gets_tuples && !it.trusted).count());
    let both = rough.into_iter().zip(["the plan", &sides.rival().name]).filter(|it| it.0 > 0);
    let sinks =
        listed(both.map(|(count, name)| format!("{} under {name}", counted(count, "sink"))));
    (!sinks.is_empty())
        .then(|| format!("The simulation was short, so the figures are rough for {sinks}."))
}
