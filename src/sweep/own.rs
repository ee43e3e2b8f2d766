//! Reads the placements that come from a person's own function or program, which a sweep names as
//! `own:NAME` if its caller has it, and as `program:ID` if the sweep holds its source.

use crate::core::diagnostic::{Diagnostic, Result};
use crate::core::model::{Layout, Problem, Report};
use crate::core::scenario::{ContenderId, Scenario, read_placement};
use crate::present::explain::overload_notes;

/// What a program gave: a placement as JSON, or else sentences that say what went wrong.
pub(crate) type Answer = Result<String, String>;

/// Calls the program with this id on a scenario. An outer error stops the sweep, but a failed
/// answer only fails that run.
pub(crate) type RunProgram<'a> = &'a mut dyn FnMut(&ContenderId, &Scenario) -> Result<Answer>;

/// Returns the layout that an answer gives, whether or not it fits.
pub(crate) fn read_answer(problem: &Problem, answer: Answer) -> Result<Layout, String> {
    let layout = read_placement(&answer?).and_then(|it| Layout::from_placement(problem, &it));
    layout.map_err(|error| {
        let Diagnostic { place, cause, .. } = &error.diagnostics()[0];
        format!("It gave no valid placement. At {place}: {cause}")
    })
}

/// Returns the first reason why a placement does not fit, if it does not.
pub(crate) fn misfit(report: &Report) -> Option<String> {
    let first = overload_notes(report).next()?;
    Some(format!("Its placement does not fit. {}", first.message))
}
