//! Places stream-processing applications on a network of edge data centres.
//!
//! ```
//! let scenario = edgewater::generate(7, 20)?;
//! let outcome = edgewater::run(&scenario, "da")?;
//! assert_eq!(outcome.metrics.rejected_apps, 0);
//!
//! let evaluation = edgewater::evaluate(&scenario, &outcome.placement)?;
//! assert!(evaluation.fits);
//! assert_eq!(evaluation.metrics, outcome.metrics);
//! # Ok::<(), edgewater::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The page's small module leaves out calls, and with them the only users of much of the crate.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

// `tests/layers.rs` gives the order in which these may import each other.
mod algorithms;
mod api;
mod bindings;
mod classroom;
mod core;
mod distributed;
mod io;
mod present;
mod replicas;
mod search;
mod simulation;
mod spares;
mod sweep;
mod timeline;

#[cfg(test)]
mod testing;

pub use crate::core::diagnostic::{Diagnostic, Error};
pub use crate::core::model::{Deployment, Metrics, Misfit, NodeIndex, Problem, ServerIndex};
pub use crate::core::scenario::{Placement, Scenario};
pub use algorithms::{About, Options, Registry, Solver, Trace};
pub use api::timeline::{play, policy};
pub use api::{Evaluation, Outcome, Overloaded, Rejection, algorithms, evaluate, generate, run};
pub use timeline::{Moment, Policy, TimelineMetrics};

/// The ways in for this project's own binary and Python package. They may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::bindings::cli::main;
    #[cfg(feature = "python")]
    pub use crate::{
        api::named::{NamedDeployment, NamedProblem},
        bindings::calls::python::{Experiment, Planning, Playback, ProgressLines, call},
    };
}
