//! Long work, as jobs that the page starts, advances and reads with short calls.
//!
//! A session has at most one job, and starting another drops it. A job called `name` has the calls
//! `name_start` and `name_report`, and all jobs share `job_advance`. To add one, implement [`Job`]
//! in a new file, list those two calls there, and add a line to `current_job!` below. Then add the
//! file's `dispatch` to `OTHER_CALLS`.

pub(super) mod failures;
pub(super) mod front;
mod job;
pub(super) mod plan;
pub(super) mod simulation;
pub(super) mod tasks;
pub(super) mod timeline;

use super::{Session, misuse};
use crate::algorithms::{Wait, long_wait};
use crate::api::Searched;
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::search::Round;
use job::Job;

calls! {
    job_advance(u32) -> f64;
}

/// A job that a session can hold.
trait SessionJob: Job {
    fn into_current(self) -> CurrentJob;
    /// Returns `None` if the current job is of another type.
    fn from_current(current: &mut CurrentJob) -> Option<&mut Self>;
}

/// Declares [`CurrentJob`] with a variant for each type of job.
macro_rules! current_job {
    ($($variant:ident($job:ty),)*) => {
        /// The job that a session has started.
        pub(super) enum CurrentJob {
            $($variant(Box<$job>),)*
        }

        impl CurrentJob {
            /// Advances the job, and returns its progress.
            fn advance(&mut self, steps: u32) -> Result<f64> {
                match self {
                    $(Self::$variant(job) => {
                        Job::advance(&mut **job, steps)?;
                        Ok(Job::progress(&**job))
                    })*
                }
            }

            fn open_round(&mut self) -> Option<(Searched, &mut Round)> {
                match self {
                    $(Self::$variant(job) => Job::open_round(&mut **job),)*
                }
            }
        }

        $(impl SessionJob for $job {
            fn into_current(self) -> CurrentJob {
                CurrentJob::$variant(Box::new(self))
            }

            fn from_current(current: &mut CurrentJob) -> Option<&mut Self> {
                match current {
                    CurrentJob::$variant(job) => Some(job),
                    _ => None,
                }
            }
        })*
    };
}

current_job! {
    Failures(failures::FailuresJob),
    Front(front::FrontSearchJob),
    Plan(crate::api::PlanJob),
    Simulation(simulation::SimulationJob),
    Timeline(timeline::TimelineJob),
}

/// Starts a job on the open scenario. If it will take long, the reply says how long, so that the
/// page can ask the person before it advances.
fn start<J: SessionJob>(session: &mut Session, request: J::Request) -> Result<Option<Wait>> {
    // Dropping the old job first frees its memory for the new one.
    session.job = None;
    let job = J::start(session.opened()?, request)?;
    let wait = job.estimated_s().and_then(long_wait);
    session.job = Some(job.into_current());
    Ok(wait)
}

/// Advances the current job by some steps, and replies with the share that is done.
fn job_advance(session: &mut Session, steps: u32) -> Result<f64> {
    let job = session.job.as_mut().ok_or_else(not_started)?;
    job.advance(steps)
}

/// How many of `steps` a job takes in one call. A call that wants a run of a program is repeated,
/// and with several steps it would each time go on to want the next, and never report progress.
fn steps_at_once(steps: u32, has_program: bool) -> u32 {
    if has_program { steps.min(1) } else { steps }
}

fn report<J: SessionJob>(session: &mut Session, query: J::Query) -> Result<J::Report> {
    current::<J>(session)?.result(query)
}

fn current<J: SessionJob>(session: &mut Session) -> Result<&mut J> {
    session.job.as_mut().and_then(J::from_current).ok_or_else(not_started)
}

fn not_started() -> Error {
    misuse("job", catalogue::job_not_started())
}
