//! Searches for good placements, and bounds on how good they can be. The methods and their measured
//! quality are in `docs/reference/front-search.md`.
//!
//! Two of the three searches minimise an [`Objective`], and score their changes with the
//! [`Evaluator`]:
//!
//! - `local` improves a placement by moving applications, and by ruin and recreate;
//! - `exact` is branch and bound.
//!
//! The third, `consolidation`, minimises only the outlay, by simulated annealing on ever other servers.
//!
//! `front`, `plan` and the timeline's adaptive policy each give the first two an objective, and decide
//! what they try next. The modules are listed from the lowest, and each uses only those before it.
//! The exercises' own search (`classroom::search`) stays apart, because marks depend on it.

// What is minimised.
mod rounding;

mod sampling;

mod work;

mod encoding;

mod outlay;

mod score;

mod objective;

mod solution;

mod knee;

mod archive;

mod distances;

mod bounds;

// The three searches.
mod evaluator;

mod exact;

pub(crate) mod local;

mod consolidation;

// The questions that they answer.
mod front;

pub(crate) mod plan;

// What is stored and shown of a search.
mod settings;

mod answers;

mod summary;

mod chart;

#[cfg(test)]
mod tests;

pub(crate) use answers::Answers;
pub(crate) use bounds::{BoundedFigures, Bounds, plan_bound, plan_lp};
pub(crate) use chart::{ChartLimits, FrontView, chart};
pub(crate) use evaluator::Evaluator;
pub(crate) use front::{FrontSearch, Round, TaskRunner, fastest_and_knee};
pub(crate) use objective::{Lateness, MigrationPrices, Migrations, Objective};
pub(crate) use outlay::{Outlay, OutlayModel};
pub(crate) use plan::MOST_BUDGET;
pub(crate) use settings::FrontSettings;
pub(crate) use summary::FrontSummary;
pub(crate) use work::{DEFAULT_BUDGET, EVALUATIONS_PER_STEP};
