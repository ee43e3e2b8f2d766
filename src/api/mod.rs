//! The operations that the page, the command line and the packages all call.
//!
//! Each joins several of the layers below, so that no binding has to, and all give the same numbers.
//! Most start from an [`OpenScenario`]. What another crate can call is in `outcome`, `questions` and
//! `timeline`.

mod bounds;
mod curves;
mod details;
#[cfg(feature = "cli")]
mod distributing;
pub(crate) mod export;
#[cfg(feature = "disk")]
pub(crate) mod fitting;
mod front;
#[cfg(feature = "disk")]
pub(crate) mod generating;
#[cfg(all(feature = "full", any(target_arch = "wasm32", feature = "python", test)))]
pub(crate) mod named;
mod open_scenario;
mod outcome;
mod plan;
mod questions;
mod results_file;
mod reuse;
#[cfg(feature = "disk")]
mod sweep_folder;
pub(crate) mod timeline;

#[cfg(test)]
mod tests;

pub(crate) use bounds::KnownBounds;
pub(crate) use curves::{CurvePoint, Curves};
pub(crate) use details::Details;
#[cfg(feature = "cli")]
pub(crate) use front::FrontStart;
pub(crate) use front::{FrontJob, FrontProgress};
pub(crate) use open_scenario::{AllPlaced, OpenScenario, Opened, Placed};
pub use outcome::{
    Evaluation, Outcome, Overloaded, Rejection, algorithms, evaluate, generate, run,
};
#[cfg(feature = "cli")]
pub(crate) use outcome::{PlacementById, evaluate_in};
#[cfg(feature = "cli")]
pub(crate) use plan::{BoltGroup, ServerRow, Trial, TrialFigure, TrialFinding};
pub(crate) use plan::{DeploymentPlan, PlanJob, PlanProgress, PlanQuery, PlanReport, Searched};
#[cfg(feature = "disk")]
pub(crate) use sweep_folder::SweepFolder;
