//! The search for the Pareto front of delay against outlay.
//!
//! It first admits as much as it can (`admission`). It then runs the local search on ever other sets
//! of servers, in a fixed order at first (`descent`) and then at random (`variation`). On a small
//! scenario the exact search takes turns with it, and may prove the front complete (`proof`).
//! On any other, the variations may go in rounds (`round`), in which each `task` is a `walk`.
//!
//! The steps form one sequence that knows nothing of the budget. So stopping after N evaluations
//! and being given N are the same thing, however the work is cut into calls.

mod admission;
mod descent;
mod proof;
mod round;
mod servers_on;
mod state;
mod task;
mod variation;
mod walk;

#[cfg(test)]
mod tests;

pub(crate) use round::Round;
pub(crate) use task::TaskRunner;

use super::archive::Archive;
use super::distances::Distances;
use super::knee::knee;
use super::outlay::{Outlay, OutlayModel};
use super::solution::Solution;
use super::work::WORK_PER_EVALUATION;
use crate::algorithms;
use crate::core::model::{Layout, Problem};
use crate::core::random::Random;
use admission::Admission;
use descent::Descent;
use proof::Proof;
use state::State;

/// A front that is not proven keeps at most this many points, and fewer on an enormous scenario.
const MOST_POINTS: usize = 100;
const FEWEST_POINTS: usize = 10;
/// This limits the memory of all the points together, counted in nodes.
const MOST_NODES_IN_POINTS: usize = 8_000_000;
/// A front keeps every point while it is being proven. Beyond this many, the proof is given up.
const MOST_PROVEN_POINTS: usize = 10_000;

/// It borrows nothing, so that it can rest between calls. Each call must be given the same problem.
pub(crate) struct FrontSearch {
    against: Outlay,
    state: State,
    /// This is `None` once it has stopped trying to admit more.
    admission: Option<Admission>,
    descent: Descent,
    proof: Option<Proof>,
    /// The archive's generation that the descent and the proof work on.
    generation: Option<u32>,
    /// The work that the descent and the variations have done on that generation.
    local_search_work: u64,
    /// How many steps that work has taken.
    local_search_steps: u64,
    has_rounds: bool,
    round: Round,
    is_proven: bool,
    most_points: usize,
}

/// Searches a front against energy until `budget` evaluations are spent or it is proven.
pub(crate) fn fastest_and_knee(problem: &Problem, seed: u32, budget: u64) -> [Solution; 2] {
    let mut search = FrontSearch::from_papers_four(problem, Outlay::Energy, seed);
    search.advance(problem, budget);
    let points = search.points();
    [points[0].clone(), points[knee(points)].clone()]
}

impl FrontSearch {
    /// Some point will always equal or beat each start that admits the front's applications.
    pub(crate) fn new(problem: &Problem, against: Outlay, seed: u32, starts: &[Layout]) -> Self {
        let model = OutlayModel::new(problem, against);
        let mut archive = Archive::new(model);
        for layout in starts {
            archive.offer_start(model, layout);
        }
        let nodes: usize = problem.apps.iter().map(|app| app.nodes.len()).sum();
        let random = Random::new(seed, "front", 0);
        Self {
            against,
            admission: Admission::new(&archive),
            state: State::new(archive, random, Distances::typical(problem)),
            descent: Descent::default(),
            proof: None,
            generation: None,
            local_search_work: 0,
            local_search_steps: 0,
            has_rounds: false,
            round: Round::default(),
            is_proven: false,
            most_points: (MOST_NODES_IN_POINTS / nodes.max(1)).clamp(FEWEST_POINTS, MOST_POINTS),
        }
    }

    /// Says whether the variations go in rounds, which many cores can share. A new search has none.
    pub(crate) fn with_rounds(self, has_rounds: bool) -> Self {
        Self { has_rounds, ..self }
    }

    /// Runs the paper's four algorithms, and starts from their results.
    pub(super) fn from_papers_four(problem: &Problem, against: Outlay, seed: u32) -> Self {
        let starts = algorithms::papers_four().map(|it| it.run(problem).layout);
        Self::new(problem, against, seed, &starts)
    }

    /// Takes whole steps until `evaluations` are spent in all, or the front is proven.
    pub(crate) fn advance(&mut self, problem: &Problem, evaluations: u64) {
        while self.advance_to_round(problem, evaluations) {}
    }

    /// Does the same, but stops once it has drawn a round. Returns whether it has.
    pub(crate) fn advance_to_round(&mut self, problem: &Problem, evaluations: u64) -> bool {
        let model = OutlayModel::new(problem, self.against);
        while self.evaluations() < evaluations && !self.is_proven {
            // Every step counts for something, so that the loop ends.
            self.state.work += WORK_PER_EVALUATION;
            let had_open_tasks = self.round.has_open_tasks();
            self.step(model);
            if self.round.has_open_tasks() && !had_open_tasks {
                return true;
            }
        }
        false
    }

    /// The present round, if it has tasks that nobody has run.
    pub(crate) fn open_round(&mut self) -> Option<&mut Round> {
        if self.round.has_open_tasks() { Some(&mut self.round) } else { None }
    }

    pub(super) fn against(&self) -> Outlay {
        self.against
    }

    pub(crate) fn evaluations(&self) -> u64 {
        self.state.work / WORK_PER_EVALUATION
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Whether it is still trying to admit more.
    pub(super) fn is_admitting(&self) -> bool {
        self.admission.is_some()
    }

    /// The points from the fastest to the cheapest. There is always at least one.
    pub(crate) fn points(&self) -> &[Solution] {
        &self.state.archive.points
    }

    fn step(&mut self, model: OutlayModel) {
        let state = &mut self.state;
        if let Some(admission) = &mut self.admission {
            if !admission.step(model, state) {
                self.admission = None;
            }
            state.archive.thin(self.most_points);
            return;
        }
        if self.generation != Some(state.archive.generation) {
            self.generation = Some(state.archive.generation);
            self.descent = Descent::default();
            self.local_search_work = 0;
            self.local_search_steps = 0;
            self.round = Round::default();
            self.proof = Proof::new(model.problem, &state.archive);
        }

        if let Some(proof) = &mut self.proof
            && proof.is_due(self.local_search_work)
        {
            let before = proof.work;
            self.is_proven = proof.step(model, &mut state.archive);
            // A proof is worth waiting for, so only half of its work counts against the budget.
            state.work += (proof.work - before) / 2;
        } else {
            let before = state.work;
            if !self.descent.is_done() {
                self.descent.step(model, state);
            } else if !self.has_rounds || self.proof.is_some() {
                variation::vary(model, state);
            } else if let Some(varied) = self.round.next_outcome(model, &state.distances) {
                state.work += varied.work;
                for layout in &varied.layouts {
                    state.archive.offer(model, layout);
                }
            } else {
                let typical_work = self.local_search_work / self.local_search_steps;
                self.round = Round::draw(model, state, typical_work);
                return;
            }
            self.local_search_steps += 1;
            self.local_search_work += state.work - before;
        }

        if !self.is_proven && state.archive.points.len() > MOST_PROVEN_POINTS {
            self.proof = None;
        }
        if self.proof.is_none() {
            state.archive.thin(self.most_points);
        }
    }
}
