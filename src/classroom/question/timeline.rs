//! Questions about what happens to a deployment: a failure, a peak, or a whole timeline.

use super::{Prediction, unknown};
use crate::algorithms;
use crate::classroom::exercise::{Ask, PredictionQuestion};
use crate::classroom::{chosen_in_editor, find_chosen, listed};
use crate::core::diagnostic::{Result, catalogue, quoted};
use crate::core::model::{Layout, Report, ServerIndex};
use crate::core::scenario::Scenario;
use crate::core::units::Unit;
use crate::timeline::{BuiltInPolicy, FailureStudy, PolicyKind, Recording, Schedule, headroom};
use std::sync::Arc;

/// A student can only answer if every event is in the question.
const MAX_MOMENTS: usize = 8;

pub(super) fn pose(question: &PredictionQuestion, start: &Scenario) -> Result<Prediction> {
    let schedule = Arc::new(Schedule::new(start.clone())?);
    if schedule.moment_count() > MAX_MOMENTS {
        return Err(catalogue::too_many_moments(MAX_MOMENTS).error_at("Ask for"));
    }
    let algorithm = question.algorithm.as_ref().ok_or_else(|| unknown("Algorithm", "algorithm"))?;
    let policy =
        BuiltInPolicy::new(question.policy.unwrap_or(PolicyKind::Stay), algorithm, &start.rules)
            .map_err(|error| chosen_in_editor(error, algorithm, "Algorithm"))?;
    let mut recording = Recording::new(schedule.clone(), policy);
    while recording.advance()? {}
    let mut events = String::new();
    let mut working = Vec::new();
    for entry in (0..schedule.moment_count()).map(|it| recording.entry(it)) {
        let time = Unit::Duration.format_to(entry.at_s, 6);
        events += &format!("At {time}: {} ", entry.happened);
        working.extend(
            (!entry.effects.is_empty()).then(|| format!("At {time}: {}", entry.effects.join(" "))),
        );
    }
    let metrics = recording.metrics();
    let totals = recording.totals();
    let (what, value, unit) = match question.ask {
        Ask::Availability => {
            let [ran, present] =
                [totals.running_s, totals.present_s].map(|it| Unit::Seconds.format_to(it, 6));
            working.push(format!("Together they run without a pause for {ran}, of the {present} that they are present."));
            ("what is the availability", metrics.availability, Unit::Percent)
        }
        _ => ("how many times does a bolt migrate", metrics.migrations as f64, Unit::Plain),
    };
    let end = Unit::Duration.format_to(schedule.duration_s, 6);
    let name = recording.policy.name();
    let text = format!("{events}It ends at {end}. Under {}, {what}?", quoted(&name));
    Ok(Prediction::number(text, value, unit, working.join(" ")))
}

pub(super) fn lost_apps(
    question: &PredictionQuestion,
    start: &Scenario,
    layout: &Layout,
    server: ServerIndex,
) -> Result<Prediction> {
    let repairer = question.algorithm.as_deref().unwrap_or(algorithms::PAPERS_FOUR[0]);
    let placer = find_chosen(repairer, &start.rules, "Algorithm")?.to_placer()?;
    let schedule = Arc::new(Schedule::timeless(start.clone())?);
    let id = quoted(schedule.whole.network.servers()[server].name());
    let name = placer.about().name;
    let failure = FailureStudy::new(schedule, layout, placer)?.of_server(server)?;
    let text = format!(
        "Server {id} fails, and {name} places again what it displaces. How many applications are lost?"
    );
    let lost =
        Some(listed(failure.lost_apps.iter().map(|it| quoted(it)))).filter(|it| !it.is_empty());
    let working = format!(
        "Lost: {}. Bolts moved: {}.",
        lost.as_deref().unwrap_or("none"),
        failure.moved_bolts
    );
    Ok(Prediction::number(text, failure.lost_apps.len() as f64, Unit::Plain, working))
}

pub(super) fn rate_headroom(report: &Report) -> Result<Prediction> {
    let found = headroom(report)?;
    let factor = found
        .factor
        .ok_or_else(|| catalogue::no_headroom_factor(&found.verdict).error_at("Placed by"))?;
    let text = "By what factor can all rates rise before something is full or late?".into();
    Ok(Prediction::number(text, factor, Unit::Plain, found.verdict))
}
