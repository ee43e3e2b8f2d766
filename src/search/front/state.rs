//! What all the phases of a front's search share, and the passes of local search that they run.

use crate::core::model::{Layout, Problem};
use crate::core::random::Random;
use crate::search::archive::{Archive, Figures};
use crate::search::distances::Distances;
use crate::search::local::{InsertByDp, LocalSearch, Proposer};
use crate::search::sampling::shuffle;
use crate::search::work::WORK_PER_EVALUATION;

/// After the pass that clears the servers that are not allowed, at most this many more follow.
const MOST_PASSES: usize = 5;
/// A placement that takes more work than this to score gets only one such pass.
const LARGE_PLACEMENT_WORK: u64 = 2_000 * WORK_PER_EVALUATION;
/// A pass that gains less than this share of the delay is the last.
const LEAST_GAIN: f64 = 1e-4;
/// A verified pass may take as much work as scoring the whole placement this many times.
const VERIFIED_PASS_SCORINGS: u64 = 40;

pub(super) struct State {
    pub archive: Archive,
    pub random: Random,
    pub work: u64,
    pub distances: Distances,
    proposer: Proposer,
}

impl State {
    pub(super) fn new(archive: Archive, random: Random, distances: Distances) -> Self {
        Self { archive, random, work: 0, distances, proposer: Proposer::default() }
    }

    pub(super) fn insertion(&mut self) -> InsertByDp<'_> {
        let Self { proposer, distances, random, .. } = self;
        InsertByDp { proposer, distances, random }
    }

    pub(super) fn apps_in_random_order(&mut self, problem: &Problem) -> Vec<usize> {
        let mut order: Vec<usize> = problem.apps().collect();
        shuffle(&mut order, &mut self.random);
        order
    }

    /// Offers a local search's placement to the archive, and counts the work that it has done.
    pub(super) fn offer(&mut self, search: &mut LocalSearch) -> Option<Figures> {
        self.work += search.take_work() + search.evaluator.work_to_score_all();
        self.archive.offer(search.evaluator.objective.model, search.evaluator.layout())
    }

    /// Moves applications off the servers that are not allowed. It then relocates all of them, pass
    /// after pass, for as long as the front seems within reach. Returns where that ends.
    pub(super) fn improve(&mut self, mut search: LocalSearch) -> Layout {
        let problem = search.evaluator.problem();
        let mut order = self.apps_in_random_order(problem);
        let mut stuck_before = usize::MAX;
        let mut delay_before = f64::INFINITY;
        for pass in 0..=MOST_PASSES {
            for &app in &order {
                if pass > 0 || search.must_move(app) {
                    search.relocate(app, &mut self.insertion());
                }
            }
            let Some(Figures { delay, outlay }) = self.offer(&mut search) else { break };

            let stuck = problem.apps().filter(|&app| search.must_move(app)).count();
            let gain = delay_before - delay;
            let is_promising = if stuck > 0 {
                2 * stuck <= stuck_before
            } else if stuck_before > 0 {
                // The last servers have only just been cleared.
                true
            } else {
                // Another gain like the last would have to reach the front.
                gain > LEAST_GAIN * delay && delay - gain < self.archive.delay_at(outlay)
            };
            let is_large = search.evaluator.work_to_score_all() > LARGE_PLACEMENT_WORK;
            if pass > 0 && (!is_promising || is_large) {
                break;
            }
            stuck_before = stuck;
            delay_before = delay;
            order = self.apps_in_random_order(problem);
        }
        search.evaluator.into_layout()
    }

    /// Runs one pass in which each move is verified. That is slower than `improve`, and finds the
    /// small gains that its estimates miss.
    pub(super) fn improve_with_verified_moves(
        &mut self,
        search: &mut LocalSearch,
    ) -> Option<Figures> {
        let order = self.apps_in_random_order(search.evaluator.problem());
        let work_limit = VERIFIED_PASS_SCORINGS * search.evaluator.work_to_score_all();
        search.relocate_and_verify(&order, work_limit, &mut self.insertion());
        self.offer(search)
    }
}
