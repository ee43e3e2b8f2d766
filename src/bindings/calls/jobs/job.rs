//! The trait for work that is too long for one call.

use crate::api::{OpenScenario, Searched};
use crate::core::diagnostic::Result;
use crate::search::Round;

/// Long work on a scenario, done in many short steps.
///
/// A worker cannot be interrupted during a call, short of ending it. So the page advances a job a
/// little at a time, and between two calls it can show progress, ask for the result so far, or
/// give the job up. The result must not depend on how the work was divided into steps.
pub(in crate::bindings::calls) trait Job: Sized {
    /// What is to be computed.
    type Request;
    /// Which part of the result is wanted, and how it is to be shown.
    type Query;
    type Report;

    /// Checks the request and prepares the work. The job keeps what it needs of the scenario, so
    /// opening another one does not disturb it.
    fn start(open: &mut OpenScenario, request: Self::Request) -> Result<Self>;

    /// About how long the whole job takes, or `None` if it is not known beforehand.
    fn estimated_s(&self) -> Option<f64>;

    /// Does up to `steps` more steps. Each job chooses its step, which should be short. It fails
    /// only if a program has no placement for a step, and keeps the steps before that one.
    fn advance(&mut self, steps: u32) -> Result<()>;

    /// The independent tasks that the next steps will run, unless other workers do.
    fn open_round(&mut self) -> Option<(Searched, &mut Round)> {
        None
    }

    /// The share of the work that is done. It is exactly 1 when the job has ended.
    fn progress(&self) -> f64;

    /// The result so far.
    fn result(&mut self, query: Self::Query) -> Result<Self::Report>;
}
