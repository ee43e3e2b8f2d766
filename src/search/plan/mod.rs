//! The plan: the cheapest placement that admits everything and meets every deadline, or else the
//! one that comes nearest.
//!
//! Four searches take turns, and share the best plan so far:
//!
//! - `consolidation` chooses the servers that are on, and repacks the bolts on them;
//! - `improvement` places a few applications again, each exactly;
//! - `proof` is the exact search, on a small scenario;
//! - the front's search runs once with its default budget, so that none of its points is a better plan.
//!
//! Only the front's search goes in rounds. The steps of the others build on each other, and find no
//! better plans in rounds.
//!
//! The steps form one sequence that knows nothing of the budget. So a larger one never gives a worse
//! plan, and it does not matter how the work is cut into calls.

mod improvement;
mod isolation;
mod proof;
mod request;

#[cfg(test)]
mod tests;

pub(crate) use isolation::{InIsolation, in_isolation};
pub(super) use request::check_budget;
pub(crate) use request::{MOST_BUDGET, PlanRequest, Survive};

use super::bounds::least_outlay;
use super::consolidation::Consolidation;
use super::front::{FrontSearch, Round};
use super::outlay::{Outlay, OutlayModel};
use super::rounding::is_clearly_less;
use super::score::Shortfall;
use super::solution::Solution;
use super::work::{DEFAULT_BUDGET as FRONT_BUDGET, EVALUATIONS_PER_STEP, WORK_PER_EVALUATION};
use crate::core::model::{Deployment, Layout, Problem, UNPLACED};
use improvement::Improvement;
use proof::Proof;

/// The budget, in evaluations, if none is given. The front's search ends well within it.
pub(crate) const DEFAULT_BUDGET: u64 = 2 * FRONT_BUDGET;
/// The front's search starts after this many evaluations, so that a small budget pays nothing for it.
const FRONT_STARTS_AT: u64 = 1_000_000;
/// From this many bolts on it switches servers off sooner than the others do, and starts earlier.
const MANY_BOLTS: usize = 500;
const FRONT_STARTS_EARLY_AT: u64 = 250_000;
/// Consolidation gets this many times the work of improvement, unless an application misses or the
/// bolts are many. The proof gets no more than consolidation.
const CONSOLIDATION_WORK_RATIO: u64 = 3;

/// It borrows nothing, so that it can rest between calls. Each call must be given the same problem.
pub(crate) struct PlanSearch {
    least: Outlay,
    best: Solution,
    /// No placement that admits everything has a smaller outlay.
    bound: f64,
    improvement: Improvement,
    improvement_work: u64,
    consolidation: Consolidation,
    proof: Option<Proof>,
    proof_work: u64,
    front: FrontSearch,
}

impl PlanSearch {
    /// The plan is never worse than the part of any of `starts` that fits. If they are the results of
    /// the paper's four algorithms, it is at the default budget no worse than any point of the front.
    pub(crate) fn new(problem: &Problem, least: Outlay, seed: u32, starts: &[Layout]) -> Self {
        let model = OutlayModel::new(problem, least);
        let mut best = Solution::empty(model);
        for layout in starts {
            best.keep_better_plan(model, &part_that_fits(problem, layout));
        }
        let everything = Layout(problem.apps.iter().map(|app| Some(app.pins.clone())).collect());
        Self {
            least,
            bound: least_outlay(model, &everything).unwrap_or(0.0),
            improvement: Improvement::new(model, seed, &best),
            improvement_work: 0,
            consolidation: Consolidation::new(model, seed),
            proof: Proof::new(problem),
            proof_work: 0,
            front: FrontSearch::new(problem, least, seed, starts),
            best,
        }
    }

    /// Says whether the front's search goes in rounds, which many cores can share. A new search has none.
    pub(crate) fn with_rounds(self, has_rounds: bool) -> Self {
        Self { front: self.front.with_rounds(has_rounds), ..self }
    }

    /// Takes whole steps until `evaluations` are spent in all, or the plan is proven.
    pub(crate) fn advance(&mut self, problem: &Problem, evaluations: u64) {
        while self.advance_to_round(problem, evaluations) {}
    }

    /// Does the same, but stops once it has drawn a round. Returns whether it has.
    pub(crate) fn advance_to_round(&mut self, problem: &Problem, evaluations: u64) -> bool {
        let model = OutlayModel::new(problem, self.least);
        while self.evaluations() < evaluations && !self.is_proven() {
            if self.step(model) {
                return true;
            }
        }
        false
    }

    /// The present round, if it has tasks that nobody has run.
    pub(crate) fn open_round(&mut self) -> Option<&mut Round> {
        if self.front.evaluations() < FRONT_BUDGET { self.front.open_round() } else { None }
    }

    pub(crate) fn evaluations(&self) -> u64 {
        (self.improvement_work + self.consolidation.work() + self.proof_work) / WORK_PER_EVALUATION
            + self.front.evaluations()
    }

    /// Whether no placement comes nearer to admitting everything on time, or as near for less.
    pub(crate) fn is_proven(&self) -> bool {
        self.best.shortfall == Shortfall::NONE && !is_clearly_less(self.bound, self.best.outlay)
            || self.proof.as_ref().is_some_and(Proof::is_complete)
    }

    /// The best placement so far. It always fits.
    pub(crate) fn best(&self) -> &Layout {
        &self.best.layout
    }

    /// The points of the front so far that admit everything on time.
    pub(crate) fn on_time_points_of_front(&self) -> Vec<Layout> {
        let on_time = self.front.points().iter().filter(|it| it.shortfall == Shortfall::NONE);
        on_time.map(|it| it.layout.clone()).collect()
    }

    /// Returns whether it has drawn a round.
    fn step(&mut self, model: OutlayModel) -> bool {
        let has_many_bolts = model.problem.bolt_count() >= MANY_BOLTS;
        let front_starts_at = if has_many_bolts { FRONT_STARTS_EARLY_AT } else { FRONT_STARTS_AT };
        let front_is_done = self.front.is_proven() || self.front.evaluations() >= FRONT_BUDGET;
        let is_even = has_many_bolts || self.best.shortfall != Shortfall::NONE;
        let ratio = if is_even { 1 } else { CONSOLIDATION_WORK_RATIO };

        if self.evaluations() >= front_starts_at && !front_is_done {
            let until = FRONT_BUDGET.min(self.front.evaluations() + EVALUATIONS_PER_STEP);
            let has_drawn = self.front.advance_to_round(model.problem, until);
            for point in self.front.points() {
                if point.is_better_plan_than(&self.best) {
                    self.best = point.clone();
                }
            }
            return has_drawn;
        } else if let Some(proof) = &mut self.proof
            && self.proof_work < self.consolidation.work()
        {
            self.proof_work += proof.step(model, &mut self.best);
        } else if self.consolidation.work() < ratio * self.improvement_work {
            self.consolidation.step(model, &mut self.best);
        } else {
            self.improvement_work += self.improvement.step(model, &mut self.best);
        }
        false
    }
}

/// A layout without the applications that do not fit beside those before them.
fn part_that_fits(problem: &Problem, layout: &Layout) -> Layout {
    let mut deployment = Deployment::new(problem);
    for (app, placed_on) in layout.0.iter().enumerate() {
        if let Some(placed_on) = placed_on.as_ref().filter(|it| !it.contains(&UNPLACED)) {
            deployment.try_put(app, placed_on).ok();
        }
    }
    deployment.into_layout()
}
