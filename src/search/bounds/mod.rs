//! Lower bounds: values that no placement of a given set of applications can go below.
//!
//! Handed-in placements are scored by the figures in [`Bounds`], so tighter ones would change stored
//! marks. The plan has a tighter bound of its own, [`plan_bound`], and [`plan_lp`] lets a solver
//! tighten that further.

mod delay;
mod envelope;
mod hosts;
mod knapsack;
mod lp;
mod outlay;
mod plan;
mod relaxation;

#[cfg(test)]
mod tests;

pub(crate) use lp::plan_lp;
pub(super) use outlay::always_on;
pub(crate) use plan::plan_bound;

use super::outlay::{Outlay, OutlayModel};
use super::rounding::ROUNDING;
use crate::core::model::{Layout, Metrics, Problem, greater};
use crate::core::progress;
use delay::LeastDelay;
use serde::Serialize;

/// One figure for each metric that has a bound. A figure is `None` where it is undefined, or too
/// large for a number.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct BoundedFigures {
    pub total_delay: Option<f64>,
    pub energy_j: Option<f64>,
    pub cost: Option<f64>,
}

/// Computes bounds. It remembers each application's least delay, so it serves one problem only.
pub(crate) struct Bounds {
    least_delay: LeastDelay,
    known_delays: Vec<Option<f64>>,
}

impl Bounds {
    pub(crate) fn new(problem: &Problem) -> Self {
        Self { least_delay: LeastDelay::new(problem), known_delays: vec![None; problem.apps.len()] }
    }

    /// The bounds for the applications that a layout admits, wherever it puts them.
    pub(crate) fn of(&mut self, problem: &Problem, admitted: &Layout) -> BoundedFigures {
        let mut delay = 0.0;
        for app in problem.apps().filter(|&app| admitted.0[app].is_some()) {
            delay += *self.known_delays[app].get_or_insert_with(|| {
                progress::report(app as f64 / problem.apps.len() as f64);
                self.least_delay.of_each_sink(problem, &problem.apps[app]).iter().sum()
            });
        }
        BoundedFigures {
            total_delay: safe_bound(delay),
            energy_j: least_outlay(OutlayModel::new(problem, Outlay::Energy), admitted),
            cost: least_outlay(OutlayModel::new(problem, Outlay::Cost), admitted),
        }
    }

    /// A delay that an application's slowest sink cannot go below. It is infinite if the
    /// application can run nowhere.
    pub(super) fn of_slowest_sink(&mut self, problem: &Problem, app: usize) -> f64 {
        let delays = self.least_delay.of_each_sink(problem, &problem.apps[app]);
        delays.into_iter().fold(0.0, greater) * (1.0 - ROUNDING)
    }
}

/// The bound on the outlay of the applications that a layout admits.
pub(super) fn least_outlay(model: OutlayModel, admitted: &Layout) -> Option<f64> {
    if model.outlay == Outlay::Cost && !model.problem.has_prices() {
        return Some(0.0);
    }
    safe_bound(outlay::least_rate(model, admitted) * model.period())
}

/// Lowers a bound a little, because the evaluator adds in another order and must never come out
/// below it.
fn safe_bound(bound: f64) -> Option<f64> {
    bound.is_finite().then_some(bound * (1.0 - ROUNDING))
}

impl BoundedFigures {
    pub(crate) fn of(self, outlay: Outlay) -> Option<f64> {
        match outlay {
            Outlay::Energy => self.energy_j,
            Outlay::Cost => self.cost,
        }
    }

    /// How far each metric lies above its bound, as a share of the bound.
    pub(crate) fn excess_of(self, metrics: &Metrics) -> Self {
        Self {
            total_delay: excess(metrics.total_delay, self.total_delay),
            energy_j: excess(metrics.energy_j, self.energy_j),
            cost: excess(metrics.cost, self.cost),
        }
    }
}

/// Returns `None` for a value above a bound of 0, since that is no share of it.
fn excess(value: Option<f64>, bound: Option<f64>) -> Option<f64> {
    let value = value?;
    let bound = bound?;
    if value <= bound * (1.0 + 4.0 * ROUNDING) {
        return Some(0.0);
    }
    let share = value / bound - 1.0;
    share.is_finite().then_some(share)
}
