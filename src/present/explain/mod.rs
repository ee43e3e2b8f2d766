//! Explanations of a result: what the page shows about a placement beyond its metrics, and the
//! sentences that say why it came out as it did.

mod app;
#[cfg(feature = "python")]
mod bar_charts;
mod binding_constraint;
mod change;
mod comparison;
mod contender_result;
mod findings;
mod scope;
mod step;
mod usage;
mod waterfall;
mod winners;
mod wording;

#[cfg(test)]
mod tests;

pub(crate) use app::{AppDetail, app_detail, few_app_details, has_few_apps, reported_app_detail};
#[cfg(feature = "python")]
pub(crate) use bar_charts::bar_charts;
pub(crate) use comparison::{Comparison, caveat, compare, compare_so_far};
pub(crate) use contender_result::ContenderResult;
pub(crate) use findings::{RejectingAt, first_to_reject};
pub(crate) use scope::{proven_for, scope};
pub(crate) use step::{StepDetail, change_detail, loads_at_step, step_detail};
pub(crate) use usage::{LoadDetail, Usage, loads_on};
pub(crate) use wording::{
    OverloadNote, Rejected, misfit_label, obstacle_clause, overload_notes, queue_name,
    resource_name, threads_name,
};
