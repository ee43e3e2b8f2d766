//! Single tries of a bolt or an application on a server, for algorithms in Python and JavaScript.
//!
//! They add loads and find delays with the code of DA and EFDA, and in the same order, so an
//! algorithm that chooses as those do gets their placements. No try changes the deployment.
//! Each takes time in proportion to the length of its application's routes.

use super::attempt::{PartialPlacement, score_to_beat, upstream_of};
use crate::core::model::{
    Deployment, Loads, Misfit, NodeIndex, NodeServers, PerNode, ServerIndex, UNPLACED,
};
use typed_index_collections::ti_vec;

/// Where a whole application is to go.
pub(crate) enum Servers {
    /// All its bolts on this one, except those that are pinned.
    One(ServerIndex),
    Each(NodeServers),
}

/// Applies the built-in algorithms' rule for ties to a series of tries.
#[derive(Clone, Default)]
pub(crate) struct Ties {
    least: Option<f64>,
}

impl Ties {
    /// A score that is too little below the least so far to beat it becomes equal to that. The
    /// first of the least scores that this returns is thus the one that a built-in algorithm takes.
    pub(crate) fn settle(&mut self, score: f64) -> f64 {
        match self.least {
            Some(least) if score >= score_to_beat(least) => score.max(least),
            _ => *self.least.insert(score),
        }
    }
}

/// Lets `look` see the loads with as much of an absent application as is placed, if that fits.
pub(crate) fn with_bolts<T>(
    deployment: &mut Deployment,
    app: usize,
    placed_on: &NodeServers,
    look: impl FnOnce(&Loads) -> T,
) -> Result<T, Misfit> {
    let add = |partial: &mut PartialPlacement| add_placed_bolts(partial, placed_on);
    try_with(deployment, app, add, |partial| look(partial.loads))
}

/// DA's score: the delay of a bolt, which must be placed, as must all that it depends on.
pub(crate) fn bolt_delay(
    deployment: &mut Deployment,
    app: usize,
    placed_on: &NodeServers,
    bolt: NodeIndex,
) -> Result<f64, Misfit> {
    let add = |partial: &mut PartialPlacement| add_placed_bolts(partial, placed_on);
    try_with(deployment, app, add, |partial| {
        let mut upstream = Vec::new();
        upstream_of(partial.app, bolt, &mut upstream);
        let mut delays: PerNode<f64> = ti_vec![0.0; placed_on.len()];
        partial.loads.update_delays(partial.app, placed_on, &upstream, &mut delays);
        delays[bolt]
    })
}

/// EFDA's score: the sum of the sinks' delays, if the application ran there and not where it does.
pub(crate) fn sink_delays(
    deployment: &mut Deployment,
    app: usize,
    servers: &Servers,
) -> Result<f64, Misfit> {
    let add = |partial: &mut PartialPlacement| match servers {
        Servers::One(server) => partial.add_all_bolts(*server),
        Servers::Each(placed_on) => add_placed_bolts(partial, placed_on),
    };
    try_with(deployment, app, add, |partial| {
        partial.loads.app_delays(partial.app, &partial.placed_on, &mut PerNode::new())
    })
}

/// The first bolt that a bolt's delay depends on, and that has no server.
pub(crate) fn unplaced_upstream(
    deployment: &Deployment,
    app: usize,
    placed_on: &NodeServers,
    bolt: NodeIndex,
) -> Option<NodeIndex> {
    let mut upstream = Vec::new();
    upstream_of(&deployment.problem().apps[app], bolt, &mut upstream);
    upstream.into_iter().find(|&it| placed_on[it] == UNPLACED)
}

fn add_placed_bolts(partial: &mut PartialPlacement, placed_on: &NodeServers) -> bool {
    let app = partial.app;
    let mut fits = true;
    for &bolt in app.bolts.iter().filter(|&&it| placed_on[it] != UNPLACED) {
        fits &= partial.add_bolt(bolt, placed_on[bolt]);
    }
    fits
}

/// Starts an application's turn as a greedy run does, adds its bolts, looks, and undoes all that.
fn try_with<T>(
    deployment: &mut Deployment,
    index: usize,
    add: impl FnOnce(&mut PartialPlacement) -> bool,
    look: impl FnOnce(&PartialPlacement) -> T,
) -> Result<T, Misfit> {
    let app = &deployment.problem().apps[index];
    let runs_on = deployment.layout().0[index].clone();
    let (loads, occupancy) = deployment.loads_and_occupancy();
    let start = loads.checkpoint();
    if let Some(runs_on) = &runs_on {
        loads.remove_app(app, runs_on);
    }
    let without_it = loads.checkpoint();
    loads.add_pins(app);
    let direct_streams_fit = loads.add_direct_streams(app);
    let mut partial = PartialPlacement { app, loads, occupancy, placed_on: app.pins.clone() };
    let seen = if add(&mut partial) && direct_streams_fit {
        Ok(look(&partial))
    } else {
        let obstacle = partial.loads.obstacle_since(without_it, app, &partial.placed_on);
        Err(Misfit(obstacle.expect("it did not fit")))
    };
    partial.loads.undo(start);
    seen
}
