//! Exercises that check themselves, and the marking of them. See `docs/guide/teaching.md`.
//!
//! - An `Exercise` is the goals and settings, as a document's attachment stores them.
//! - An `Assignment` is an exercise together with its scenario.
//! - A `Task` is an assignment for one student, with that student's numbers and every goal's limits
//!   and answers worked out.
//!
//! `Task::judge` gives the feedback on a student's work. The student's panel and the teacher's
//! marks both come from it, so they always agree.

mod assignment;
mod classwork;
mod continuing;
mod course;
mod editions;
mod exercise;
mod explain;
mod feedback;
mod locks;
mod marking;
mod peak;
#[cfg(feature = "cli")]
pub(crate) mod placement_marking;
mod program;
mod question;
mod received;
mod requirements;
pub(crate) mod scorm;
mod search;
mod sheet;
mod task;
mod upgrades;
mod variant;
mod work;

#[cfg(test)]
mod tests;

pub(crate) use assignment::Assignment;
pub(crate) use classwork::Classwork;
#[cfg(feature = "cli")]
pub(crate) use classwork::is_teachers;
pub(crate) use continuing::{ExerciseChange, attempt_from};
pub(crate) use course::course;
pub(crate) use editions::{Editions, with_handout_noted};
pub(crate) use exercise::{Ask, GoalMetric};
pub(crate) use feedback::ExerciseFeedback;
pub(crate) use marking::MarkRow;
pub(crate) use program::{ProgramInstance, ProgramVerdict};
pub(crate) use received::Received;
pub(crate) use sheet::MarkSheet;
pub(crate) use task::Task;

use crate::algorithms::{self, Contender};
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::scenario::{ContenderId, Rule};
use crate::core::words::listed;

/// Words the failure to find the algorithm `id` for the teacher's editor, where it was chosen under
/// `label`. The error itself lists ids, which the editor never shows.
fn chosen_in_editor(error: Error, id: &str, label: &str) -> Error {
    if error.diagnostics()[0].code != "unknown-id" {
        return error;
    }
    let message = match ContenderId::from(id) {
        ContenderId::Rule(name) => catalogue::chosen_algorithm_is_gone("rule", name),
        _ => catalogue::chosen_algorithm_is_gone("algorithm", id),
    };
    error.shown_in_page_as(label, &message)
}

/// Finds the algorithm or rule that the teacher chose under `label`.
fn find_chosen(id: &str, rules: &[Rule], label: &str) -> Result<Contender> {
    algorithms::find(id, rules).map_err(|error| chosen_in_editor(error, id, label))
}
