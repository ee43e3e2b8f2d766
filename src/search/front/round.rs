//! Rounds of independent tasks, by which the search uses many cores and finds the same on any number.
//!
//! One step of the search draws a round, and each of the next takes one task's outcome, in the order
//! of the draw. An outcome depends only on its task and the problem, so it does not matter who runs
//! the task or when. The page hands the tasks to workers as text, and brings their outcomes back.
//! Whatever nobody has run is run here: on all cores by the command line, and otherwise in turn.

use super::state::State;
use super::task::{Outcome, Task};
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::search::distances::Distances;
use crate::search::outlay::OutlayModel;
use crate::search::work::WORK_PER_EVALUATION;
use std::collections::VecDeque;

/// A round has this many tasks, unless that would be too much work for the budget to have many rounds.
const MOST_TASKS: u64 = 16;
const MOST_WORK: u64 = 120_000 * WORK_PER_EVALUATION;

#[derive(Default)]
pub(crate) struct Round {
    /// The outcomes that the search has not yet taken. They come before those of the open tasks.
    outcomes: VecDeque<Outcome>,
    open: VecDeque<Task>,
}

impl Round {
    /// Each task is expected to take `typical_work`.
    pub(super) fn draw(model: OutlayModel, state: &mut State, typical_work: u64) -> Self {
        let count = (MOST_WORK / typical_work.max(1)).clamp(1, MOST_TASKS);
        Self { open: (0..count).map(|_| Task::draw(model, state)).collect(), ..Self::default() }
    }

    pub(super) fn has_open_tasks(&self) -> bool {
        !self.open.is_empty()
    }

    /// The tasks that nobody has run, as JSON.
    pub(crate) fn open_tasks(&self) -> Vec<String> {
        self.open.iter().map(json::compact).collect()
    }

    /// Takes the outcomes of the open tasks, in their order.
    pub(crate) fn accept(&mut self, outcomes: &[String]) -> Result<()> {
        for outcome in outcomes.iter().take(self.open.len()) {
            self.outcomes.push_back(json::parse_unlimited(outcome)?);
            self.open.pop_front();
        }
        Ok(())
    }

    /// Returns `None` once the round has ended.
    pub(super) fn next_outcome(
        &mut self,
        model: OutlayModel,
        distances: &Distances,
    ) -> Option<Outcome> {
        #[cfg(feature = "cli")]
        if self.open.len() > 1 && rayon::current_num_threads() > 1 {
            use rayon::prelude::*;
            let open = Vec::from(std::mem::take(&mut self.open)).into_par_iter().with_max_len(1);
            self.outcomes.par_extend(open.map(|task| task.run(model, distances)));
        }
        self.outcomes.pop_front().or_else(|| Some(self.open.pop_front()?.run(model, distances)))
    }
}
