//! Rounds of independent tasks, by which a search uses many cores and finds the same on any number.
//!
//! One step of a search draws a round, and each of the next takes one task's outcome, in the order
//! of the draw. An outcome depends only on its task and the problem, so it does not matter who runs
//! the task or when. The page hands the tasks to workers as text, and brings their outcomes back.
//! Whatever nobody has run is run here: on all cores by the command line, and otherwise in turn.

use super::distances::Distances;
use super::outlay::OutlayModel;
use crate::core::diagnostic::Result;
use crate::core::json;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum TaskKind {
    Front,
    Plan,
}

pub(super) trait Task: Send + Serialize + DeserializeOwned {
    const KIND: TaskKind;
    type Outcome: Send + Serialize + DeserializeOwned;

    /// `distances` are the typical ones of the model's problem.
    fn run(self, model: OutlayModel, distances: &Distances) -> Self::Outcome;
}

/// A round as the page sees it, whatever its kind of task.
pub(crate) trait AnyRound {
    fn kind(&self) -> TaskKind;

    /// The tasks that nobody has run, as JSON.
    fn open_tasks(&self) -> Vec<String>;

    /// Takes the outcomes of the open tasks, in their order.
    fn accept(&mut self, outcomes: &[String]) -> Result<()>;
}

pub(super) struct Round<T: Task> {
    /// The outcomes that the search has not yet taken. They come before those of the open tasks.
    outcomes: VecDeque<T::Outcome>,
    open: VecDeque<T>,
}

impl<T: Task> Round<T> {
    pub(super) fn new(tasks: Vec<T>) -> Self {
        Self { outcomes: VecDeque::new(), open: tasks.into() }
    }

    pub(super) fn has_open_tasks(&self) -> bool {
        !self.open.is_empty()
    }

    /// Returns `None` once the round has ended.
    pub(super) fn next_outcome(
        &mut self,
        model: OutlayModel,
        distances: &Distances,
    ) -> Option<T::Outcome> {
        #[cfg(feature = "cli")]
        if self.open.len() > 1 && rayon::current_num_threads() > 1 {
            use rayon::prelude::*;
            let open = Vec::from(std::mem::take(&mut self.open)).into_par_iter().with_max_len(1);
            self.outcomes.par_extend(open.map(|task| task.run(model, distances)));
        }
        self.outcomes.pop_front().or_else(|| Some(self.open.pop_front()?.run(model, distances)))
    }
}

impl<T: Task> AnyRound for Round<T> {
    fn kind(&self) -> TaskKind {
        T::KIND
    }

    fn open_tasks(&self) -> Vec<String> {
        self.open.iter().map(json::compact).collect()
    }

    fn accept(&mut self, outcomes: &[String]) -> Result<()> {
        for outcome in outcomes.iter().take(self.open.len()) {
            self.outcomes.push_back(json::parse_unlimited(outcome)?);
            self.open.pop_front();
        }
        Ok(())
    }
}
