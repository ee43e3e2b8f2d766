//! The findings on cost and on energy. Leaving work out saves both, so a saving is claimed only
//! between placements that admit the same applications.

use super::finding::{TrialFigure, TrialFinding, TrialTable, TrialTopic, cell};
use super::sides::{Side, Sides, kinds_of_part};
use crate::core::diagnostic::counted;
use crate::core::scenario::Model;
use crate::core::units::Unit;
use crate::core::words::listed;
use crate::present::charts::{Axis, AxisScale, Chart, Point, Series};
use crate::search::Outlay;

/// Writes a cost with its currency, or an energy with its unit.
pub(in crate::api::plan) fn amount(outlay: Outlay, model: &Model, value: f64) -> String {
    let figure = outlay.metric().unit(model.delay).format(value);
    let currency = outlay.metric().unit_label(model);
    currency.map_or(figure.clone(), |currency| format!("{figure} {currency}"))
}

/// `spares` is what the plan's spare servers would add, if it has any.
pub(super) fn finding(sides: &Sides, outlay: Outlay, spares: Option<f64>) -> TrialFinding {
    let model = &sides.problem.model;
    let metric = outlay.metric();
    let write = |value| amount(outlay, model, value);
    let period = Unit::Duration.format(model.period_s);
    let all = || [&sides.plan].into_iter().chain(&sides.algorithms).chain(&sides.programs);
    let row = |side: &Side| {
        vec![
            side.name.clone(),
            cell(outlay.of(&side.metrics), write),
            side.servers_on.to_string(),
            Unit::Percent.format(side.fullest),
        ]
    };
    let bar = |side: &Side| Series {
        name: side.name.clone(),
        style: side.style,
        points: vec![Point {
            y: outlay.of(&side.metrics),
            note: side.caveat.clone(),
            ..Point::default()
        }],
        ..Series::default()
    };
    let [plan, rival] =
        sides.both().map(|it| TrialFigure::new(outlay.of(&it.metrics), write, it.caveat.clone()));
    let about_spares = |value| {
        format!("The plan's spare servers would add {} if they were kept on.", write(value))
    };
    TrialFinding {
        topic: if outlay == Outlay::Cost { TrialTopic::Cost } else { TrialTopic::Energy },
        title: metric.label(),
        measure: format!("in {period}"),
        plan,
        rival,
        is_warning: false,
        sentence: sentence(sides, outlay),
        table: TrialTable::new(
            &["Placement", metric.label(), "Servers on", "Fullest part"],
            all().map(row),
        ),
        note: spares.map(about_spares).unwrap_or_default(),
        left_out: None,
        chart: Chart {
            title: format!("{} in {period}", metric.label_under(model)),
            y: Axis { unit: metric.unit(model.delay), scale: AxisScale::Linear, ..Axis::default() },
            series: all().map(bar).collect(),
            ..Chart::default()
        },
        scenes: Vec::new(),
    }
}

fn sentence(sides: &Sides, outlay: Outlay) -> String {
    let [plan, rival] = sides.both();
    let name = &rival.name;
    let noun = outlay.metric().in_a_sentence();
    if !plan.admits_the_same_as(rival) {
        let rejected = |side: &Side| match side.metrics.rejected_apps {
            0 => "none".into(),
            count => counted(count, "application"),
        };
        return format!(
            "{name} rejects {} and the plan {}, so their {noun} is not for the same work.",
            rejected(rival),
            rejected(plan)
        );
    }
    let [own, other] = [plan, rival].map(|it| outlay.of(&it.metrics).unwrap_or(f64::INFINITY));
    let share = |less: f64, more: f64| Unit::Percent.format_to(1.0 - less / more, 2);
    let saves = |share: String| match outlay {
        Outlay::Cost => format!("costs {share} less"),
        Outlay::Energy => format!("needs {share} less energy"),
    };
    let faults = faults_of_rival(sides);
    let which = if faults.is_empty() { String::new() } else { format!(", which {faults}") };
    if Unit::Plain.format(own) == Unit::Plain.format(other) {
        return format!("The plan has the same {noun} as {name}{which}.");
    }
    if own < other {
        return format!("The plan {} than {name}{which}.", saves(share(own, other)));
    }
    let reason = if !faults.is_empty() {
        format!(", but {faults}")
    } else if outlay != sides.request.least {
        format!(", which seeks the least {}", sides.request.least.metric().in_a_sentence())
    } else {
        String::new()
    };
    format!("{name} {} than the plan{reason}.", saves(share(other, own)))
}

/// What the rival does that the plan was asked not to do, as a predicate. It is empty if nothing.
fn faults_of_rival(sides: &Sides) -> String {
    let [plan, rival] = sides.both();
    let mut faults = Vec::new();
    if rival.late_apps() > plan.late_apps() {
        let has_shares = sides.problem.apps.iter().any(|it| it.deadline_share.is_some());
        let basis = if has_shares { " by the quick estimate" } else { "" };
        faults.push(format!("misses {}{basis}", counted(rival.late_apps(), "deadline")));
    }
    if rival.fullest > sides.request.max_utilisation.max(plan.fullest) {
        faults.push(format!(
            "fills a {} to {}",
            kinds_of_part(&sides.problem),
            Unit::Percent.format(rival.fullest)
        ));
    }
    listed(faults)
}
