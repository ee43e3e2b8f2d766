//! A walk as a task. It knows the front only as that was when its round was drawn. Walks from
//! different points hardly affect each other, so a round finds about as much as they do in turn.

use super::state::State;
use super::variation::{Origin, STARTS_OF_WALKS};
use super::walk::walk;
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::model::{Layout, Problem};
use crate::core::random::Random;
use crate::search::archive::{Archive, Figures};
use crate::search::distances::Distances;
use crate::search::encoding;
use crate::search::outlay::{Outlay, OutlayModel};
use crate::search::solution::{Rejections, Solution};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    origin: Origin,
    seed: u32,
    front: Vec<Figures>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    /// The placements that would have entered the front.
    #[serde(with = "encoding")]
    pub layouts: Vec<Layout>,
    pub work: u64,
}

/// Runs the tasks that another worker's search has handed out. It keeps the distances that they have
/// asked for, and nothing that could change an outcome.
pub(crate) struct TaskRunner {
    problem: Arc<Problem>,
    distances: Distances,
}

impl TaskRunner {
    pub(crate) fn new(problem: Arc<Problem>) -> Self {
        Self { distances: Distances::typical(&problem), problem }
    }

    /// The task and its outcome are JSON.
    pub(crate) fn run(&self, outlay: Outlay, task: &str) -> Result<String> {
        let task: Task = json::parse_unlimited(task)?;
        Ok(json::compact(&task.run(OutlayModel::new(&self.problem, outlay), &self.distances)))
    }
}

impl Task {
    pub(super) fn draw(model: OutlayModel, state: &mut State) -> Self {
        Self {
            origin: Origin::draw(model, &STARTS_OF_WALKS, state),
            seed: state.random.word(),
            front: state.archive.points.iter().map(Figures::of).collect(),
        }
    }

    /// `distances` are the typical ones of the model's problem.
    pub(super) fn run(self, model: OutlayModel, distances: &Distances) -> Outcome {
        let Self { origin, seed, front } = self;
        let rejections = Rejections::of(model.problem, |app| origin.layout.0[app].is_some());
        let random = Random::new(seed, "variation", 0);
        let mut state = State::new(Archive::new(model), random, distances.clone());
        walk(model, origin, front.clone(), &mut state);

        let is_new = |found: &Solution| {
            found.rejections < rejections || !front.iter().any(|it| it.dominate(Figures::of(found)))
        };
        let layouts = state.archive.points.into_iter().filter(is_new).map(|it| it.layout);
        Outcome { layouts: layouts.collect(), work: state.work }
    }
}
