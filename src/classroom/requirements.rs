//! The requirements that a goal puts on a student's work, and how far a placement is from meeting
//! them.

use super::GoalMetric;
use super::peak::Peak;
use crate::core::model::{AppStatus, Metrics, Report};
use crate::core::scenario::DelayModel;
use crate::core::units::{Unit, rounded};
use crate::present::metrics::Metric;

impl GoalMetric {
    pub(crate) const ALL: [Self; 7] = [
        Self::TotalDelay,
        Self::MaxDelay,
        Self::EnergyJ,
        Self::NetworkBps,
        Self::RejectedApps,
        Self::Cost,
        Self::MissedDeadlines,
    ];

    fn metric(self) -> Metric {
        match self {
            Self::TotalDelay => Metric::TotalDelay,
            Self::MaxDelay => Metric::MaxDelay,
            Self::EnergyJ => Metric::EnergyJ,
            Self::NetworkBps => Metric::NetworkBps,
            Self::RejectedApps => Metric::RejectedApps,
            Self::Cost => Metric::Cost,
            Self::MissedDeadlines => Metric::MissedDeadlines,
        }
    }

    pub(crate) fn name(self) -> String {
        self.metric().in_a_sentence()
    }

    pub(crate) fn unit(self, model: DelayModel) -> Unit {
        self.metric().unit(model)
    }

    /// The metric's value, or infinity where it is undefined.
    pub(super) fn of(self, metrics: &Metrics) -> f64 {
        self.metric().of(metrics).unwrap_or(f64::INFINITY)
    }
}

#[derive(Default)]
pub(super) struct Requirements {
    pub limits: Vec<Limit>,
    /// Applications that must be admitted, by index.
    pub admit: Vec<usize>,
    pub budget: f64,
    pub peak: Option<Peak>,
}

pub(super) struct Limit {
    pub metric: GoalMetric,
    pub most: f64,
    /// The end of the sentence "It must be …".
    pub wording: String,
}

impl Limit {
    pub(super) fn at_most(metric: GoalMetric, most: f64, model: DelayModel) -> Self {
        Self { metric, most, wording: format!("at most {}", metric.unit(model).format_to(most, 6)) }
    }

    /// How far the metric is over the limit, as a guide for the search. It is 0 if the limit is
    /// kept. A rejection weighs 10, a missed deadline 1, and any other excess at most 1.
    pub(super) fn excess(&self, metrics: &Metrics) -> f64 {
        match self.metric.of(metrics) {
            value if value <= self.most => 0.0,
            value if self.metric == GoalMetric::RejectedApps => 10.0 * (value - self.most).ceil(),
            value if self.metric == GoalMetric::MissedDeadlines => (value - self.most).ceil(),
            value => (1.0 - self.most / value).clamp(1e-12, 1.0),
        }
    }
}

impl Requirements {
    pub(super) fn left_out(&self, report: &Report) -> impl Iterator<Item = usize> {
        self.admit.iter().copied().filter(|&app| report.statuses[app] != AppStatus::Admitted)
    }

    /// How far a placement that fits is from meeting the requirements. It is 0 exactly if it meets
    /// them.
    pub(super) fn shortfall(&self, report: &Report) -> f64 {
        let missing = 10.0 * self.left_out(report).count() as f64;
        let missing = missing + self.peak.map_or(0.0, |it| it.shortfall(report));
        self.limits.iter().fold(missing, |sum, limit| sum + limit.excess(&report.metrics))
    }

    pub(super) fn are_met(&self, report: &Report, spent: f64) -> bool {
        report.fits() && spent <= self.budget && self.shortfall(report) == 0.0
    }
}

/// The highest value that is lower than `to_beat` by more than the share `margin`. Adding the same
/// numbers in another order changes the last bits, which must not count as a win.
pub(super) fn highest_win(to_beat: f64, margin: f64) -> f64 {
    (to_beat * (1.0 - margin) * (1.0 - 1e-9)).next_down()
}

/// Rounds up to three significant digits, so that the limit that is shown is the one that is
/// checked.
pub(super) fn rounded_up(value: f64) -> f64 {
    if !value.is_normal() {
        return value;
    }
    let last_place = libm::pow(10.0, libm::floor(libm::log10(value)) - 2.0);
    let near = rounded(value, 3);
    if near >= value { near } else { rounded(near + last_place, 3) }
}
