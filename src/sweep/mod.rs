//! Sweeps, which are designed experiments that compare contenders over many runs, and the paper's
//! figures and claims. `docs/guide/sweeps.md` describes them for users.
//!
//! A `Sweep` is what people store. Its `Plan` is a list of independent jobs, which may run in any
//! order on any machine. `Results` keeps each job's observations at its position in the plan, so
//! nothing that is drawn or judged from them depends on who ran what.
//!
//! Imports run one way: from the definition, through the design (`factorial` or `paper`) and the
//! plan, to the results, and from there to the statistics, figures, tables and verdicts.

mod cache;
mod check;
mod claims;
mod columns;
mod definition;
mod design;
mod differences;
mod duration;
mod export;
mod factorial;
mod figures;
mod instance;
mod job;
mod latex;
pub(crate) mod own;
mod paper;
mod parameter;
mod plan;
mod played;
mod redraw;
mod results;
mod statistics;
mod tables;
mod variation;
mod verdict;

#[cfg(test)]
mod tests;

pub(crate) use cache::{CacheKeys, CachedRun};
pub(crate) use definition::{Sweep, SweepSource, SweepView};
#[cfg(feature = "disk")]
pub(crate) use export::SweepFile;
pub(crate) use export::claims_json;
pub(crate) use figures::{SweepFigure, TypicalRun, figures, typical_run};
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use job::missing_program;
pub(crate) use latex::differences_tex;
pub(crate) use parameter::{Level, Parameter};
pub(crate) use plan::{Plan, SweepJob};
pub(crate) use results::{FinishedJob, Results};
pub(crate) use tables::Table;
pub(crate) use verdict::{JudgedClaim, judge_all};
