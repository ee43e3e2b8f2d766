//! What the core's answer to a program costs, in units of work. A unit is about a microsecond.
//!
//! A cost depends only on the problem and the call, never on a clock, so a budget of work ends a
//! program at the same point on every machine. Marks depend on these figures.

use super::deployment::NamedDeployment;
use super::problem::NamedProblem;
use crate::algorithms::{self, Size};
use crate::core::model::App;

/// Any call, for crossing from Python to the core and back.
pub(super) const CALL: u64 = 4;
const BYTES_PER_UNIT: usize = 32;
/// Components and streams whose loads or delays are found.
const PARTS_PER_UNIT: usize = 4;
/// Servers and channels that are only added up or cleared.
const RESOURCES_PER_UNIT: usize = 64;
const UNITS_PER_SECOND: f64 = 1e6;

/// Reading or writing so many bytes.
pub(super) fn of_text(bytes: usize) -> u64 {
    (bytes / BYTES_PER_UNIT) as u64
}

fn of_parts(app: &App) -> u64 {
    (app.nodes.len() + app.streams.len()).div_ceil(PARTS_PER_UNIT) as u64
}

/// Finding a problem's routes, which happens as they are needed.
pub(super) fn of_routes(named: &NamedProblem) -> u64 {
    let sites = named.problem.network.sites().len();
    (sites * sites / RESOURCES_PER_UNIT) as u64
}

/// Trying or changing one application.
pub(super) fn of_app(named: &NamedProblem, app: &str) -> u64 {
    named.app(app).map_or(0, |(_, app)| of_parts(app))
}

/// Taking back the last change.
pub(super) fn of_undo(deployment: &NamedDeployment) -> u64 {
    let apps = &deployment.named().problem.apps;
    deployment.history.last().map_or(0, |&(app, _)| of_parts(&apps[app]))
}

/// Adding the loads of the partly placed application, if there is one.
pub(super) fn of_partial(deployment: &NamedDeployment) -> u64 {
    let apps = &deployment.named().problem.apps;
    deployment.partial.as_ref().map_or(0, |&(app, _)| of_parts(&apps[app]))
}

/// One pass over the servers and channels.
pub(super) fn of_network(named: &NamedProblem) -> u64 {
    let network = &named.problem.network;
    ((network.servers().len() + network.channels().len()) / RESOURCES_PER_UNIT) as u64
}

/// Building or scoring a whole deployment.
pub(super) fn of_all(deployment: &NamedDeployment) -> u64 {
    let named = deployment.named();
    let apps = named.problem.apps.iter().zip(&deployment.deployment().layout().0);
    let of_each = apps.map(|(app, placed_on)| placed_on.as_ref().map_or(1, |_| of_parts(app)));
    of_network(named) + of_each.sum::<u64>()
}

/// Copying or reading a deployment with all its history.
pub(super) fn of_history(deployment: &NamedDeployment) -> u64 {
    of_all(deployment) + deployment.history.len() as u64
}

/// Letting an algorithm place the applications for which `waits` holds. An algorithm that is not
/// greedy solves the whole problem for that.
pub(super) fn of_algorithm(named: &NamedProblem, id: &str, waits: impl Fn(usize) -> bool) -> u64 {
    let Ok(algorithm) = algorithms::find(id, &named.rules) else { return 0 };
    let problem = &named.problem;
    let placed = problem.apps().filter(|&app| algorithm.greedy().is_none() || waits(app));
    let bolts: usize = placed.map(|app| problem.bolts(app).len()).sum();
    let seconds = algorithm.about().effort.seconds_per_bolt(Size::of(problem)) * bolts as f64;
    (seconds * UNITS_PER_SECOND) as u64
}
