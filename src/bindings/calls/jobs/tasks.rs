//! The calls by which other workers help with a search (see `search::front::round`).
//!
//! After `job_advance`, the page asks the job's worker for `job_tasks`. It has any workers with the
//! same scenario `run_tasks`, and gives the outcomes back in the tasks' order, with `job_outcomes`.
//! It may leave all that out, and the job then runs the tasks itself.

use super::not_started;
use crate::api::Searched;
use crate::bindings::calls::{Nothing, Session, not_opened};
use crate::core::diagnostic::Result;
use crate::core::model::Problem;
use crate::search::TaskRunner;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

calls! {
    job_tasks(Nothing) -> Option<Tasks>;
    run_tasks(Tasks) -> Vec<String>;
    job_outcomes(Vec<String>) -> Nothing;
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Tasks {
    searched: Searched,
    /// Each is JSON, which the page must leave as text, since its numbers have 64 bits.
    tasks: Vec<String>,
}

/// The runner of the last tasks, and what it was made for.
pub(in crate::bindings::calls) struct CachedRunner {
    open: Arc<Problem>,
    searched: Searched,
    runner: TaskRunner,
}

fn job_tasks(session: &mut Session, (): Nothing) -> Result<Option<Tasks>> {
    let open = session.job.as_mut().ok_or_else(not_started)?.open_round();
    Ok(open.map(|(searched, it)| Tasks { searched, tasks: it.open_tasks() }))
}

fn run_tasks(session: &mut Session, Tasks { searched, tasks }: Tasks) -> Result<Vec<String>> {
    let open = session.open.as_ref().ok_or_else(not_opened)?;
    let cached = match session.task_runner.take() {
        Some(it) if Arc::ptr_eq(&it.open, &open.problem) && it.searched == searched => it,
        _ => {
            let runner = TaskRunner::new(searched.problem(open)?);
            CachedRunner { open: open.problem.clone(), searched, runner }
        }
    };
    let runner = &session.task_runner.insert(cached).runner;
    tasks.iter().map(|task| runner.run(searched.outlay(), task)).collect()
}

fn job_outcomes(session: &mut Session, outcomes: Vec<String>) -> Result<Nothing> {
    let open = session.job.as_mut().ok_or_else(not_started)?.open_round();
    open.map_or(Ok(()), |(_, round)| round.accept(&outcomes))
}
