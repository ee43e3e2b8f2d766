//! The sentence that says which contenders win a comparison, and on what.

use super::contender_result::ContenderResult;
use super::scope::scope;
use crate::core::diagnostic::counted;
use crate::core::model::{AppStatus, Problem};
use crate::core::words::listed;
use crate::present::metrics::Metric;

pub(super) type Group<'a> = [&'a ContenderResult<'a>];

/// The sentence first says which applications are left out, even if there is nobody to compare.
pub(super) fn winners(results: &[ContenderResult], problem: &Problem) -> Option<String> {
    let covers_all_apps = problem.left_out.count() == 0;
    let opening = scope(problem);
    match verdict(results, problem) {
        sentence if covers_all_apps => sentence,
        Some(sentence) => Some(format!("{opening}For the rest: {sentence}")),
        None => Some(opening.trim_end().into()),
    }
}

/// What a contender fails to do. The fields are in the order in which they decide a comparison.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Failures {
    pub rejected_bolts: usize,
    pub late_apps: usize,
    /// Unfinished applications do not count here, since they are the same for every contender.
    pub rejected_apps: usize,
}

pub(super) fn failures(ContenderResult { report, .. }: &ContenderResult) -> Failures {
    let late_apps = report.metrics.missed_deadlines.unwrap_or(0);
    let mut failures = Failures { late_apps, ..Failures::default() };
    for (app, &status) in report.deployment.problem().apps.iter().zip(&report.statuses) {
        if status != AppStatus::Admitted {
            failures.rejected_apps += 1;
            failures.rejected_bolts += app.bolts.len();
        }
    }
    failures
}

/// Whether a contender takes part at all. One that admits nothing has no delay and no energy.
pub(super) fn can_win(ContenderResult { report, .. }: &ContenderResult) -> bool {
    report.fits() && report.statuses.contains(&AppStatus::Admitted)
}

/// Only those that fail least can win, since leaving work out saves both delay and energy.
fn verdict(results: &[ContenderResult], problem: &Problem) -> Option<String> {
    if results.len() < 2 {
        return None;
    }
    let fewest = results.iter().filter(|it| can_win(it)).map(failures).min()?;
    let (finalists, others): (Vec<_>, Vec<_>) =
        results.iter().partition(|it| can_win(it) && failures(it) == fewest);
    if others.is_empty() {
        return Some(format!("{}.", leaders(&finalists, "All")));
    }
    let (singular, plural, object) = distinction(fewest, &others, problem.left_out.count() == 0);
    let verb = if finalists.len() > 1 { plural } else { singular };
    let only = if fewest == Failures::default() { "Only " } else { "" };
    let mut first = format!("{only}{} {verb} {object}", names(&finalists));
    if fewest.rejected_apps == 0 && others.iter().any(|it| failures(it).late_apps > 0) {
        first = format!("{first} {}", problem.deadline_basis());
    }
    Some(match finalists[..] {
        [winner] => format!("{first}{}.", lower_energy_rival(winner, &others)),
        [_, _] => format!("{first}; of these, {}.", leaders(&finalists, "both")),
        _ => format!("{first}; of these, {}.", leaders(&finalists, "all")),
    })
}

/// Says what the finalists do that the others do not, as a verb in the singular and in the plural,
/// and its object.
fn distinction(
    fewest: Failures,
    others: &Group,
    covers_all_apps: bool,
) -> (&'static str, &'static str, &'static str) {
    let others_reject = others.iter().any(|it| failures(it).rejected_apps > 0);
    let others_are_late = others.iter().any(|it| failures(it).late_apps > 0);
    if fewest == Failures::default() {
        return match (others_reject, others_are_late, covers_all_apps) {
            (false, false, _) => ("fits", "fit", "the servers and links"),
            (false, true, true) => ("meets", "meet", "every deadline"),
            (false, true, false) => ("meets", "meet", "their deadlines"),
            (true, false, true) => ("admits", "admit", "every application"),
            (true, false, false) => ("admits", "admit", "them all"),
            (true, true, true) => ("runs", "run", "every application on time"),
            (true, true, false) => ("runs", "run", "them all on time"),
        };
    }
    if fewest.rejected_apps == 0 && !others_reject {
        ("misses", "miss", "the fewest deadlines")
    } else if others.iter().all(|it| failures(it).rejected_bolts > fewest.rejected_bolts) {
        ("rejects", "reject", "the fewest bolts")
    } else {
        ("fails", "fail", "least")
    }
}

fn names(group: &Group) -> String {
    listed(group.iter().map(|it| it.contender.name.clone()))
}

/// Whether a contender's `value` ties with the `least`. It does if the two print the same, since a
/// reader could not see why one should win.
pub(super) fn is_tie(result: &ContenderResult, metric: Metric, least: f64, value: f64) -> bool {
    let unit = metric.unit(result.report.deployment.problem().model.delay);
    let printed = |value: f64| unit.format_to(value, metric.digits());
    value <= least * (1.0 + 1e-9) || printed(value) == printed(least)
}

/// Returns those of a group that have the least value of a metric, or tie with it.
pub(super) fn least<'a>(group: &Group<'a>, metric: Metric) -> Vec<&'a ContenderResult<'a>> {
    let value = |it: &ContenderResult| metric.of(&it.report.metrics).unwrap_or(f64::INFINITY);
    let least = group.iter().map(|it| value(it)).fold(f64::INFINITY, f64::min);
    group.iter().copied().filter(|it| is_tie(it, metric, least, value(it))).collect()
}

/// Says who in a group is fastest and who uses the least energy. `everyone` is the subject where
/// the whole group is equal.
fn leaders(group: &Group, everyone: &str) -> String {
    let fastest = least(group, Metric::TotalDelay);
    let (fast, is_fastest) = match fastest.len() {
        count if count == group.len() => (everyone.to_string(), "are equally fast"),
        1 => (names(&fastest), "is fastest"),
        _ => (names(&fastest), "are fastest"),
    };
    let most_frugal = least(group, Metric::EnergyJ);
    let (frugal, uses_least) = match most_frugal.len() {
        count if count == group.len() => (everyone.to_lowercase(), "use the same energy"),
        1 => (names(&most_frugal), "uses the least energy"),
        _ => (names(&most_frugal), "use the least energy"),
    };
    if names(&fastest) == names(&most_frugal) {
        format!("{fast} {is_fastest} and {uses_least}")
    } else {
        format!("{fast} {is_fastest}, and {frugal} {uses_least}")
    }
}

/// If an algorithm uses less energy than the winner, returns a clause that says what it gives up.
fn lower_energy_rival(winner: &ContenderResult, others: &Group) -> String {
    let energy = |it: &ContenderResult| it.report.metrics.energy_j.unwrap_or(f64::INFINITY);
    let working: Vec<_> = others.iter().copied().filter(|it| energy(it) > 0.0).collect();
    let is_rival = |it: &&ContenderResult| {
        it.run.is_some() && !is_tie(winner, Metric::EnergyJ, energy(it), energy(winner))
    };
    let Some(rival) = least(&working, Metric::EnergyJ).into_iter().find(is_rival) else {
        return String::new();
    };
    let price = match failures(rival) {
        Failures { rejected_apps: 0, late_apps, .. } => {
            format!("misses {}", counted(late_apps, "deadline"))
        }
        Failures { rejected_apps, .. } => {
            format!("rejects {}", counted(rejected_apps, "application"))
        }
    };
    format!("; {} uses the least energy, but {price}", rival.contender.name)
}
