//! What the core's answer to a program costs, in units of work. A unit is about a microsecond.
//!
//! A cost depends only on the problem and the call, never on a clock, so a budget of work ends a
//! program at the same point on every machine. Marks depend on these figures, so they are kept
//! apart from the estimates of time, which may be fitted anew.

use super::deployment::NamedDeployment;
use super::problem::NamedProblem;
use crate::algorithms;
use crate::core::model::App;

/// Any call, for crossing from Python to the core and back.
pub(super) const CALL: u64 = 4;
const BYTES_PER_UNIT: usize = 32;
/// Components and streams of an application that is tried or changed.
const PARTS_PER_UNIT: usize = 4;
/// Components and streams in one pass over a whole deployment, which checks and undoes nothing.
const PARTS_PER_UNIT_IN_PASS: usize = 16;
/// Servers and channels that are only added up or cleared.
const RESOURCES_PER_UNIT: usize = 64;
/// A greedy algorithm is charged for trying each application on one of so many servers, since it
/// rules most of them out by bounds.
const SERVERS_PER_GREEDY_TRY: u64 = 16;
/// Any other algorithm is charged for trying each application on every server so many times.
const ROUNDS_OF_SEARCH: u64 = 4;

/// Reading or writing so many bytes.
pub(super) fn of_text(bytes: usize) -> u64 {
    (bytes / BYTES_PER_UNIT) as u64
}

fn part_count(app: &App) -> usize {
    app.nodes.len() + app.streams.len()
}

fn of_parts(app: &App) -> u64 {
    part_count(app).div_ceil(PARTS_PER_UNIT) as u64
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
    let parts = apps.map(|(app, placed_on)| placed_on.as_ref().map_or(1, |_| part_count(app)));
    of_network(named) + parts.sum::<usize>().div_ceil(PARTS_PER_UNIT_IN_PASS) as u64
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
    let servers = problem.network.servers().len() as u64;
    let is_greedy = algorithm.greedy().is_some();
    let tries = match is_greedy {
        true => servers.div_ceil(SERVERS_PER_GREEDY_TRY),
        false => servers * ROUNDS_OF_SEARCH,
    };
    let placed = problem.apps().filter(|&app| !is_greedy || waits(app));
    tries * placed.map(|app| of_parts(&problem.apps[app])).sum::<u64>()
}
