//! A synthetic day for a scenario that has no timeline: the rates rise to a peak, and then a site
//! or a server fails. Cost: playing half of that day once, and then failing each of a few parts.

use super::{BuiltInPolicy, Failure, FailureStudy, MomentResult, Player, Schedule};
use crate::algorithms::Placer;
use crate::core::diagnostic::{Result, Target};
use crate::core::scenario::{DAY_S, EventKind, EventRecipe, Scenario, Timeline, TimelineEvent};
use crate::core::units::Unit;
use serde::Serialize;
use std::cmp::Reverse;
use std::sync::Arc;

const HOUR_S: f64 = 3600.0;
const PEAK_S: f64 = 12.0 * HOUR_S;
const PEAK_FACTOR: f64 = 3.0;
/// If nothing runs near that peak, there is nothing to fail, and the day peaks at the usual rates.
const LOWER_PEAK_FACTOR: f64 = 1.0;
const PEAK_TO_TROUGH: f64 = 5.0;
const FAILURE_S: f64 = 14.0 * HOUR_S;
const RECOVERY_S: f64 = 18.0 * HOUR_S;
/// The failures of this many sites and as many servers are compared.
const CANDIDATES: usize = 4;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct SuggestedDay {
    pub timeline: Timeline,
    /// What happens in it, in sentences.
    pub description: String,
}

impl SuggestedDay {
    /// The part that fails is one that hosts many bolts at that time, under Stay with this `placer`.
    pub(crate) fn new(scenario: &Scenario, placer: Placer) -> Result<Self> {
        let day = Self::peaking_at(PEAK_FACTOR, scenario, placer.clone())?;
        if day.timeline.events.is_empty() {
            return Self::peaking_at(LOWER_PEAK_FACTOR, scenario, placer);
        }
        Ok(day)
    }

    fn peaking_at(factor: f64, scenario: &Scenario, placer: Placer) -> Result<Self> {
        let curve = EventRecipe {
            generator: 1,
            every_s: 2.0 * HOUR_S,
            low: Some(factor / PEAK_TO_TROUGH),
            high: Some(factor),
            peak_s: Some(PEAK_S),
            ..EventRecipe::default()
        };
        let time = |seconds| Unit::Duration.format(seconds);
        let mut timeline = Timeline { recipes: vec![curve], ..Timeline::lasting(DAY_S) };
        let mut description = format!("Rates peak at × {factor} at {}.", time(PEAK_S));
        let with_curve = Scenario { timeline: Some(timeline.clone()), ..scenario.clone() };
        let failures = candidates(with_curve, placer)?.into_iter();
        if let Some(Failure { part, name, .. }) = failures.min_by_key(|it| Reverse(interest(it))) {
            let (site, server) = match part {
                Target::Site { id } => (Some(id), None),
                Target::Server { id } => (None, Some(id)),
                _ => (None, None),
            };
            let event = TimelineEvent { site, server, ..TimelineEvent::default() };
            timeline.events = vec![
                TimelineEvent { at_s: FAILURE_S, kind: EventKind::Fail, ..event.clone() },
                TimelineEvent { at_s: RECOVERY_S, kind: EventKind::Recover, ..event },
            ];
            description +=
                &format!(" {name} is down from {} to {}.", time(FAILURE_S), time(RECOVERY_S));
        }
        Ok(Self { timeline, description })
    }
}

/// What the failure of each of the busiest parts would do at `FAILURE_S`.
fn candidates(scenario: Scenario, placer: Placer) -> Result<Vec<Failure>> {
    let mut player = Player::new(Arc::new(Schedule::of_finished_part(scenario)?));
    let mut policy = BuiltInPolicy::Stay(placer.clone());
    let at_failure = |it: &MomentResult| {
        (it.sample.at_s >= FAILURE_S).then(|| (it.moment.scenario(), it.report.admitted().clone()))
    };
    let found = std::iter::from_fn(|| player.step(&mut policy, at_failure)).flatten().next();
    let Some((moment, layout)) = found else { return Ok(Vec::new()) };
    let study = FailureStudy::new(Arc::new(Schedule::timeless(moment)?), &layout, placer)?;
    study.of_busiest_parts(CANDIDATES)
}

/// Policies differ only where bolts can move, so that comes first. A lost application shows in
/// the rejections as well.
fn interest(failure: &Failure) -> (bool, bool, usize) {
    (failure.moved_bolts > 0, !failure.lost_apps.is_empty(), failure.moved_bolts)
}
