//! Runs the tasks that another worker's search has handed out.

use super::distances::Distances;
use super::front::VariationTask;
use super::outlay::{Outlay, OutlayModel};
use super::plan::PlanTask;
use super::round::{Task, TaskKind};
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::model::Problem;
use std::sync::Arc;

/// It keeps the distances that its tasks have asked for, and nothing that could change an outcome.
pub(crate) struct TaskRunner {
    problem: Arc<Problem>,
    distances: Distances,
}

impl TaskRunner {
    pub(crate) fn new(problem: Arc<Problem>) -> Self {
        Self { distances: Distances::typical(&problem), problem }
    }

    /// The task and its outcome are JSON.
    pub(crate) fn run(&self, kind: TaskKind, outlay: Outlay, task: &str) -> Result<String> {
        match kind {
            TaskKind::Front => self.run_as::<VariationTask>(outlay, task),
            TaskKind::Plan => self.run_as::<PlanTask>(outlay, task),
        }
    }

    fn run_as<T: Task>(&self, outlay: Outlay, task: &str) -> Result<String> {
        let task: T = json::parse_unlimited(task)?;
        Ok(json::compact(&task.run(OutlayModel::new(&self.problem, outlay), &self.distances)))
    }
}
