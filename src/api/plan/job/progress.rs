//! What the job is doing, and an estimate of how long it will take. No result depends on either.

use super::{PlanJob, Stage};
use crate::algorithms::PAPERS_FOUR;
use crate::api::plan::trial::TrialRun;
use crate::search::plan::Survive;
use crate::simulation::DeadlineCheck;
use serde::Serialize;

/// About the pace of a search on one core of a current server.
const EVALUATIONS_PER_S: f64 = 750_000.0;
/// No step counts for less than this in the progress, unless it ends early by drawing a round.
const SHORTEST_STEP_S: f64 = 0.01;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct PlanProgress {
    /// What the job is doing, in a few words.
    pub stage: &'static str,
    /// About how long it will still take.
    pub remaining_s: f64,
    /// Whether the stage is a search: for the plan, for the nearest one or for spare servers.
    pub is_searching: bool,
    /// Whether stopping would end the stage. That is so for the searches and the trial.
    pub can_stop: bool,
    /// The budget that stopping now would leave.
    pub stopping_budget: u64,
}

impl PlanJob {
    /// The share of the work that is done. It is exactly 1 when the job has ended.
    pub(crate) fn progress(&self) -> f64 {
        self.progress
    }

    pub(crate) fn status(&self) -> PlanProgress {
        let is_searching =
            !matches!(self.stage, Stage::Checking(_) | Stage::Trying(_) | Stage::Done);
        PlanProgress {
            stage: match self.stage {
                Stage::Starting(_) | Stage::Searching(_) => "Searching",
                Stage::Loosening(_) => "Searching for the nearest plan",
                Stage::Sparing(_) => "Finding spare servers",
                Stage::Checking(_) => "Checking by simulation",
                Stage::SearchingAgain(_) => "Searching again with tighter deadlines",
                Stage::Trying(_) => "Trying the plan",
                Stage::Done => "Done",
            },
            remaining_s: self.remaining_s(),
            is_searching,
            can_stop: is_searching || matches!(self.stage, Stage::Trying(_)),
            stopping_budget: if self.is_in_first_search() {
                self.granted
            } else {
                self.request.budget
            },
        }
    }

    pub(super) fn remaining_s(&self) -> f64 {
        let searching_s = |evaluations: u64| evaluations as f64 / EVALUATIONS_PER_S;
        let search_s = searching_s(self.request.budget.saturating_sub(self.granted));
        let check_s = DeadlineCheck::usual_s(self.check_steps());
        let asks_for_spares = self.request.survive != Survive::None;
        let spares_s =
            if asks_for_spares { searching_s(self.spares_request().budget) } else { 0.0 };
        let before_trial_s = match &self.stage {
            Stage::Starting(starts) => {
                let left = 1.0 - starts.len() as f64 / PAPERS_FOUR.len() as f64;
                left * self.starts_s + search_s + spares_s + check_s
            }
            Stage::Searching(_) => search_s + spares_s + check_s,
            Stage::Loosening(nearest) => {
                searching_s(nearest.evaluations_left()) + spares_s + check_s
            }
            Stage::Sparing(spares) => spares.estimated_s() + check_s,
            Stage::Checking(check) => (1.0 - check.progress()) * check_s,
            Stage::SearchingAgain(search) => {
                searching_s(self.retry_budget().saturating_sub(search.evaluations()))
                    + spares_s
                    + check_s
            }
            Stage::Trying(trial) => return trial.remaining_s(),
            Stage::Done => return 0.0,
        };
        before_trial_s + TrialRun::estimated_s(self.starts_s)
    }

    /// Counts a step, before which `before_s` were left.
    pub(super) fn record_progress(&mut self, before_s: f64) {
        if matches!(self.stage, Stage::Done) {
            self.progress = 1.0;
            return;
        }
        // A stage may turn out to be needed, so the estimate can rise. The progress never falls.
        let left_s = self.remaining_s().max(SHORTEST_STEP_S);
        let least_s = if self.open_round().is_some() { 0.0 } else { SHORTEST_STEP_S };
        let step_s = (before_s - left_s).max(least_s);
        let left = (1.0 - self.progress) * left_s / (step_s + left_s);
        self.progress = (1.0 - left).max(self.progress).min(1.0_f64.next_down());
    }
}
