//! A variation as a task. It knows the front only as that was when its round was drawn. Variations
//! of different points hardly affect each other, so a round finds about as much as they do in turn.

use super::state::State;
use super::variation::Variation;
use crate::core::model::Layout;
use crate::core::random::Random;
use crate::search::archive::{Archive, Figures};
use crate::search::distances::Distances;
use crate::search::encoding;
use crate::search::outlay::OutlayModel;
use crate::search::round::{Round, Task, TaskKind};
use crate::search::solution::{Rejections, Solution};
use crate::search::work::{EVALUATIONS_PER_STEP, WORK_PER_EVALUATION};
use serde::{Deserialize, Serialize};

/// A round has this many tasks, unless that would be too little work to hand out, or too much for
/// the budget to have many rounds.
const USUAL_TASKS: u64 = 8;
const LEAST_ROUND_WORK: u64 = EVALUATIONS_PER_STEP * WORK_PER_EVALUATION;
const MOST_ROUND_WORK: u64 = 4 * LEAST_ROUND_WORK;
const MOST_TASKS: u64 = 64;

#[derive(Serialize, Deserialize)]
pub(in crate::search) struct VariationTask {
    variation: Variation,
    seed: u32,
    front: Vec<Figures>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::search) struct Varied {
    /// The placements that would have entered the front.
    #[serde(with = "encoding")]
    pub layouts: Vec<Layout>,
    pub work: u64,
}

/// Each variation is expected to take `typical_work`.
pub(super) fn draw_round(
    model: OutlayModel,
    state: &mut State,
    typical_work: u64,
) -> Round<VariationTask> {
    let tasks_in = |work: u64| work / typical_work.max(1);
    let count = USUAL_TASKS.clamp(tasks_in(LEAST_ROUND_WORK), tasks_in(MOST_ROUND_WORK));
    let draw = |_| VariationTask {
        variation: Variation::draw(model, state),
        seed: state.random.word(),
        front: state.archive.points.iter().map(Figures::of).collect(),
    };
    Round::new((0..count.clamp(1, MOST_TASKS)).map(draw).collect())
}

impl Task for VariationTask {
    const KIND: TaskKind = TaskKind::Front;
    type Outcome = Varied;

    fn run(self, model: OutlayModel, distances: &Distances) -> Varied {
        let Self { variation, seed, front } = self;
        let rejections = Rejections::of(model.problem, |app| variation.layout.0[app].is_some());
        let random = Random::new(seed, "variation", 0);
        let mut state = State::new(Archive::new(model), random, distances.clone());
        state.other_points = front;
        variation.apply(model, &mut state);

        let is_new = |found: &Solution| {
            found.rejections < rejections
                || !state.other_points.iter().any(|it| it.dominate(Figures::of(found)))
        };
        let layouts = state.archive.points.into_iter().filter(is_new).map(|it| it.layout);
        Varied { layouts: layouts.collect(), work: state.work }
    }
}
