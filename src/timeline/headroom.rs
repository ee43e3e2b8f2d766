//! Finds how far all rates can rise under one placement, in which nothing moves.
//!
//! The point where something fills follows from the greatest utilisation. The point where a deadline
//! is first missed is found by bisection. Cost: about 40 evaluations.

use super::failures::{expect_fit, late};
use crate::core::diagnostic::{Result, Target, quoted};
use crate::core::model::{Report, evaluate};
use crate::core::progress;
use crate::core::units::{Unit, rounded};
use crate::present::explain::queue_name;
use serde::Serialize;

/// Halving this often leaves less than a billionth of the range.
const BISECTION_STEPS: usize = 40;
/// At this factor nothing has any load to speak of, but streams still have their shares.
const VANISHING_RATE: f64 = 1e-100;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Headroom {
    /// The lower of the two limits. It is below 1 if a deadline is missed already, and `None` if
    /// nothing has any load.
    pub factor: Option<f64>,
    pub fills: Option<RateLimit>,
    /// Where the first deadline is missed. It is `None` if something fills first.
    pub misses_deadline: Option<RateLimit>,
    pub verdict: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct RateLimit {
    /// The factor on every spout's rate.
    pub factor: f64,
    /// What sets the limit. A site stands for its local network, and a bolt for its threads.
    pub part: Target,
}

/// Writes a factor, as in `× 1.26`.
pub(crate) fn times(factor: f64) -> String {
    // Near 1, three digits would not say whether the rates can rise at all.
    let digits = if (factor - 1.0).abs() < 0.01 { 6 } else { 3 };
    format!("× {}", Unit::Plain.format_to(rounded(factor, digits), 6))
}

pub(crate) fn headroom(report: &Report) -> Result<Headroom> {
    expect_fit(report)?;
    let problem = report.deployment.problem();
    let fullest = report.fullest().filter(|(_, utilisation)| (1.0 / utilisation).is_finite());
    let Some((queue, utilisation)) = fullest else {
        let verdict = if report.metrics.rejected_apps > 0 {
            "Applications are rejected at these rates already, and nothing else carries any load."
        } else {
            "Nothing carries any load, so the rates can rise without limit."
        };
        let verdict = verdict.into();
        return Ok(Headroom { factor: None, fills: None, misses_deadline: None, verdict });
    };
    let full_at = 1.0 / utilisation;
    let first_late = |rate: f64| {
        late(&evaluate(&problem.with_rates(rate), report.admitted())).iter().position(|&it| it)
    };
    // Delays rise with the rates, so there is one point from which something is late.
    let mut low = 0.0;
    let mut high = full_at * (1.0 - 1e-9);
    let mut late_app = first_late(high);
    if let Some(always) = first_late(VANISHING_RATE) {
        late_app = Some(always);
        high = 0.0;
    }
    for _ in progress::steps(0..BISECTION_STEPS) {
        if late_app.is_none() || high == 0.0 {
            break;
        }
        let middle = (low + high) / 2.0;
        match first_late(middle) {
            Some(app) => {
                late_app = Some(app);
                high = middle;
            }
            None => low = middle,
        }
    }
    let name = queue_name(problem, queue);
    let full = times(full_at);
    let id = late_app.map(|it| &problem.apps[it].id);
    let basis = late_app.map(|it| problem.apps[it].deadline_basis()).unwrap_or_default();
    let verdict = match late_app.map(|it| quoted(problem.apps[it].name())) {
        None => format!("All rates can rise to just under {full}. Then {name} is full."),
        Some(app) if high == 0.0 => {
            format!("{app} misses its deadline {basis} at any rate. At {full}, {name} is full.")
        }
        Some(app) if low < 1.0 => {
            format!(
                "{app} misses its deadline {basis} already: all rates must fall to {}. At {full}, {name} is full.",
                times(low)
            )
        }
        Some(app) => {
            format!(
                "All rates can rise to {}. Then {app} misses its deadline {basis}, and at {full} {name} is full.",
                times(low)
            )
        }
    };
    Ok(Headroom {
        factor: Some(id.map_or(full_at, |_| low)),
        fills: Some(RateLimit { factor: full_at, part: queue.target(problem) }),
        misses_deadline: id
            .map(|id| RateLimit { factor: low, part: Target::App { id: id.clone() } }),
        verdict,
    })
}
