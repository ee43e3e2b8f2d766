//! The plan: the cheapest placement that meets a request, or else the nearest one and the reason.
//!
//! [`PlanJob`] takes a request through its stages. The page, the command line and both packages all
//! run that job, so they give the same plan. Each module uses only those before it.

// What is asked.
mod query;

mod load;

mod terms;

mod searched;

// The stage that loosens those terms.
mod nearest;

// The last stage.
mod trial;

// What is said of the result.
mod gap;

mod misses;

mod verdict;

mod result;

mod servers;

// The job, and what the page shows of it.
mod job;

mod report;

mod html;

// The same request, for a solver.
mod lp;

#[cfg(test)]
mod tests;

pub(crate) use job::{PlanJob, PlanProgress};
pub(crate) use query::PlanQuery;
pub(crate) use report::PlanReport;
pub(crate) use result::DeploymentPlan;
pub(crate) use searched::Searched;
#[cfg(feature = "cli")]
pub(crate) use {
    servers::{BoltGroup, ServerRow},
    trial::{Trial, TrialFigure, TrialFinding},
};
