//! Proposes other plans, which may be dearer on their own and still cheaper with their spares.
//!
//! Each proposal comes from the plan's own search, on a problem in which some servers are *prepaid*:
//! they cost nothing to have on. The search then moves the plan onto them where it can.

use super::cover::Cover;
use super::question::Question;
use crate::core::model::{Layout, Problem, ServerIndex};
use crate::core::random::Random;
use crate::search::EVALUATIONS_PER_STEP;
use crate::search::plan::PlanSearch;

/// The search for one proposal may take one part in this many of the budget.
const PROPOSALS_IN_A_BUDGET: u64 = 32;
/// A random proposal has up to this many servers prepaid that are neither on nor spares.
const MOST_NEW_SERVERS: usize = 2;

pub(super) struct Replanning {
    prepaid: Problem,
    search: PlanSearch,
    most_evaluations: u64,
}

impl Replanning {
    /// Prepays the spares, so that the plan may give up a server whose failure is dear to cover.
    pub(super) fn onto_spares(question: &Question, problem: &Problem, cover: &Cover) -> Self {
        Self::new(question, problem, cover, &cover.spares())
    }

    /// Prepays about half of the plan's servers and spares, and a few others.
    pub(super) fn at_random(
        question: &Question,
        problem: &Problem,
        cover: &Cover,
        random: &mut Random,
    ) -> Self {
        let spares = cover.spares();
        let (mut prepaid, others): (Vec<_>, Vec<_>) =
            problem.servers().partition(|it| cover.plan.has_on(*it) || spares.contains(it));
        prepaid.retain(|_| random.below(2) == 0);
        for _ in 0..=random.below(MOST_NEW_SERVERS) {
            prepaid.extend(others.get(random.below(others.len())));
        }
        Self::new(question, problem, cover, &prepaid)
    }

    fn new(question: &Question, problem: &Problem, cover: &Cover, servers: &[ServerIndex]) -> Self {
        let mut prepaid = problem.on(&problem.network);
        for &server in servers {
            prepaid.network.prepay(server);
        }
        let Question { request, seed, .. } = question;
        let starts = std::slice::from_ref(&cover.plan.layout);
        Self {
            search: PlanSearch::new(&prepaid, request.least, *seed, starts),
            prepaid,
            most_evaluations: request.budget / PROPOSALS_IN_A_BUDGET,
        }
    }

    /// Takes one short step, and returns the evaluations spent. It returns `None` once it is done.
    pub(super) fn advance(&mut self) -> Option<u64> {
        let before = self.search.evaluations();
        let until = self.most_evaluations.min(before + EVALUATIONS_PER_STEP);
        self.search.advance(&self.prepaid, until);
        Some(self.search.evaluations() - before).filter(|&it| it > 0)
    }

    /// The proposal. It misses no more than the plan that it started from.
    pub(super) fn layout(&self) -> &Layout {
        self.search.best()
    }
}
