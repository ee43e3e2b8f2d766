//! Says whether a change has lowered the total cost, in time that depends on the change and on the
//! network, and mostly not on the number of applications.
//!
//! The answer is always that of scoring the whole placement before and after. A linearised cost
//! gives it, unless that is so close that rounding could decide.

use crate::search::evaluator::{Evaluator, LinearisedCost, SavedApps};

/// Linearising takes about as long as scoring all applications this many times. So it is done, or
/// done again, once that much scoring has been spent without it.
const SCORINGS_FOR_LINEARISING: usize = 5;
/// Adding up the total rounds once for each application, and scoring one at most this often.
const ROUNDINGS_IN_AN_APP: usize = 10_000;

/// The total cost of the placement that was last accepted.
pub(super) struct TotalCost<'p> {
    cost: f64,
    /// Whether `cost` is from scoring the whole placement.
    is_exact: bool,
    /// What rounding can put between the two ways to find a cost.
    tolerance: f64,
    linearised: Option<LinearisedCost<'p>>,
    /// How many applications have been scored since it was last linearised.
    scored: usize,
}

impl<'p> TotalCost<'p> {
    pub(super) fn new(evaluator: &mut Evaluator<'p>) -> Self {
        let cost = evaluator.total_cost();
        let roundings = evaluator.problem().apps.len() + ROUNDINGS_IN_AN_APP;
        // The cost only falls, so this holds for all later ones.
        let tolerance = roundings as f64 * f64::EPSILON * cost.abs();
        Self { cost, is_exact: true, tolerance, linearised: None, scored: 0 }
    }

    /// Accepts the evaluator's placement if it costs more than `least_gain` less, and says whether
    /// it did. `before` leads back to the placement that was last accepted.
    pub(super) fn accept_if_lower(
        &mut self,
        evaluator: &mut Evaluator<'p>,
        before: &SavedApps<'p>,
        least_gain: f64,
    ) -> bool {
        if let Some(linearised) = &mut self.linearised
            && let Some((cost, scored)) = linearised.total(evaluator, &before.apps)
            && (self.cost - least_gain - cost).abs() > self.tolerance
        {
            self.scored += scored;
            let is_lower = cost < self.cost - least_gain;
            if is_lower {
                self.cost = cost;
                self.is_exact = false;
                for &app in &before.apps {
                    linearised.update(evaluator, app);
                }
            }
            return is_lower;
        }

        if !self.is_exact {
            let mut earlier = evaluator.clone();
            earlier.put_back(before);
            self.cost = earlier.total_cost();
            self.is_exact = true;
        }
        let cost = evaluator.total_cost();
        self.scored += evaluator.problem().apps.len();
        let is_lower = cost < self.cost - least_gain;
        if is_lower {
            self.cost = cost;
            self.linearised = None;
        }
        is_lower
    }

    /// Linearises the cost if that now pays. The evaluator must hold the placement that was last
    /// accepted.
    pub(super) fn linearise_if_due(&mut self, evaluator: &Evaluator<'p>) {
        if self.scored > SCORINGS_FOR_LINEARISING * evaluator.problem().apps.len() {
            self.linearised = Some(LinearisedCost::new(evaluator));
            self.scored = 0;
        }
    }
}
