//! The tasks in a round of the plan's own search: parts of annealings, and a run of improvement.

use super::consolidation::{AnnealingTask, Stepped};
use super::improvement::{Improved, ImprovementTask};
use crate::search::distances::Distances;
use crate::search::outlay::OutlayModel;
use crate::search::round::{Task, TaskKind};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(in crate::search) enum PlanTask {
    Annealing(Box<AnnealingTask>),
    Improvement(ImprovementTask),
}

#[derive(Serialize, Deserialize)]
pub(in crate::search) enum PlanOutcome {
    Annealing(Box<Stepped>),
    Improvement(Improved),
}

impl Task for PlanTask {
    const KIND: TaskKind = TaskKind::Plan;
    type Outcome = PlanOutcome;

    fn run(self, model: OutlayModel, distances: &Distances) -> PlanOutcome {
        match self {
            Self::Annealing(task) => PlanOutcome::Annealing(task.run(model).into()),
            Self::Improvement(task) => PlanOutcome::Improvement(task.run(model, distances)),
        }
    }
}
