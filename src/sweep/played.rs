//! Measures a run of a sweep of policies, by playing its timeline.

use super::results::Observation;
use crate::algorithms;
use crate::core::diagnostic::Result;
use crate::present::metrics::Metric;
use crate::timeline::{BuiltInPolicy, Player, Schedule};
use std::sync::Arc;

/// The algorithm that Stay and Replan use when a run is opened. Adaptive has none of its own.
pub(super) fn placer_of(policy: &BuiltInPolicy) -> String {
    policy.algorithm().map_or(algorithms::PAPERS_FOUR[0].into(), |it| it.id)
}

/// Returns the timeline's own metrics, and the mean over time of every other. It fails if the
/// policy's program has no placement for some moment.
pub(super) fn measure(schedule: &Arc<Schedule>, policy: &BuiltInPolicy) -> Result<Observation> {
    let mut player = Player::new(schedule.clone());
    let mut means = Metric::ALL.map(|it| (it, 0.0));
    while let Some(sample) = player.try_step(policy, |it| it.sample)? {
        for (metric, mean) in &mut means {
            *mean +=
                metric.of(&sample.metrics).unwrap_or(0.0) * sample.length_s / schedule.duration_s;
        }
    }
    let mut extra_metrics = Vec::new();
    for (metric, mean) in means {
        let value = player.metrics().get(metric).unwrap_or(mean);
        if value.is_finite() && !metric.needs_protocol() {
            extra_metrics.push((metric, value));
        }
    }
    Ok(Observation { extra_metrics, ..Observation::default() })
}
