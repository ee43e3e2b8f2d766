//! Improves a plan by random steps of ruin and recreate, with threshold accepting: a step may make
//! the current placement a little dearer, so that the search can leave a local optimum.

use crate::core::random::Random;
use crate::search::distances::Distances;
use crate::search::local::{InsertExactly, LocalSearch, random_ruin};
use crate::search::objective::{Bias, Objective};
use crate::search::outlay::OutlayModel;
use crate::search::sampling::pick;
use crate::search::score::Shortfall;
use crate::search::solution::Solution;

/// A step may raise the outlay by up to this share.
const THRESHOLD: f64 = 0.02;
/// After this many steps without a better plan, the search returns to the best.
const MOST_STEPS_WITHOUT_GAIN: u32 = 150;
/// It does so at once if it is dearer than the best by this share, as after another search's gain.
const MOST_LAG: f64 = 0.1;
/// The cost of crowding is an average application's outlay, times ten to a power in this range.
const CROWDING_EXPONENTS: [f64; 2] = [-3.0, 1.7];
/// While something is late or rejected, free capacity is worth more.
const CROWDING_EXPONENTS_WITH_MISSES: [f64; 2] = [-2.0, 3.0];
/// Each step takes one of these for `Bias::idle_share`.
const IDLE_SHARES: [f64; 3] = [0.0, 0.1, 1.0];

pub(super) struct Improvement {
    current: Solution,
    steps_without_gain: u32,
    random: Random,
    distances: Distances,
}

impl Improvement {
    pub(super) fn new(model: OutlayModel, seed: u32, start: &Solution) -> Self {
        Self {
            current: start.clone(),
            steps_without_gain: 0,
            random: Random::new(seed, "plan", 0),
            distances: Distances::typical(model.problem),
        }
    }

    fn restart_from(&mut self, start: &Solution) {
        self.current = start.clone();
        self.steps_without_gain = 0;
    }

    /// Takes one step, and replaces `best` if it finds a better plan. Returns the work done.
    pub(super) fn step(&mut self, model: OutlayModel, best: &mut Solution) -> u64 {
        self.steps_without_gain += 1;
        if self.steps_without_gain > MOST_STEPS_WITHOUT_GAIN
            || best.shortfall < self.current.shortfall
            || best.outlay * (1.0 + MOST_LAG) < self.current.outlay
        {
            self.restart_from(best);
        }
        let ruin = random_ruin(model, &self.current, &mut self.distances, &mut self.random);
        let objective =
            Objective { bias: self.random_bias(model), ..Objective::outlay_on_time(model) };
        let mut search = LocalSearch::of_ruined(objective, &self.current.layout, &ruin);
        // The result is scored from nothing, and that includes loading it again.
        let work_to_score = search.evaluator.work + search.evaluator.work_to_score_all();
        let mut insertion =
            InsertExactly { distances: &mut self.distances, random: &mut self.random };
        search.recreate(&ruin, &self.current.layout, &mut insertion);

        if let Some(result) = Solution::of(model, search.evaluator.layout()) {
            if result.is_better_plan_than(best) {
                *best = result.clone();
                self.steps_without_gain = 0;
            }
            if self.accepts(&result) {
                self.current = result;
            }
        }
        search.take_work() + work_to_score
    }

    fn accepts(&mut self, result: &Solution) -> bool {
        let most_outlay = self.current.outlay * (1.0 + THRESHOLD * self.random.unit());
        result.is_better_plan_than(&self.current)
            || result.shortfall == self.current.shortfall && result.outlay <= most_outlay
    }

    /// No one bias suits every scenario, so each step draws its own.
    fn random_bias(&mut self, model: OutlayModel) -> Bias {
        let apps = model.problem.apps.len() as f64;
        let average_rate = self.current.outlay / model.period() / apps;
        let unit = if average_rate > 0.0 && average_rate.is_finite() { average_rate } else { 1.0 };
        let exponents = if self.current.shortfall == Shortfall::NONE {
            CROWDING_EXPONENTS
        } else {
            CROWDING_EXPONENTS_WITH_MISSES
        };
        let crowding = unit * libm::exp10(self.random.between(exponents));
        Bias { crowding, idle_share: pick(&IDLE_SHARES, &mut self.random), prepaid: None }
    }
}
