//! MCFA, which finds the placement with the least network traffic (after Lu and Wen, 2012).
//!
//! It is dynamic programming over the application's tree: a table holds the least traffic of each
//! bolt's subtree on each server, and the choices are then read off from the sink backwards. That is
//! exact for a tree. Any other application is cut down to a tree, and the result is improved by moving
//! single bolts. Cost: bolts × sites², and far less on a sparse network.

mod costs;
mod hosts;
mod min_plus;

#[cfg(test)]
mod tests;

use super::attempt::Best;
use super::{About, Attempt, Effort, Greedy, Observer, Phase, Refused};
use crate::core::model::{App, Loads, NodeIndex, NodeServers, Stream};
use crate::core::scenario::DelayModel;
use crate::core::units::Unit;
use costs::CostTable;
use hosts::Hosts;

pub(super) struct Mcfa;

impl Greedy for Mcfa {
    fn about(&self) -> About {
        About::new(
            "MCFA",
            "Least traffic: finds the placement that sends the fewest bits over the network.",
        )
        .with_phrase("least traffic")
        .with_steps(
            Effort::PairsOfSites,
            "the least traffic with the last bolt there",
            &[
                (Phase::Loop, "for each bolt, from the spouts onwards:"),
                (Phase::Fit, "  for each server that may take it:"),
                (Phase::Score, "    cost = least traffic to feed it there"),
                (Phase::Choose, "from the sink back, take the least cost"),
                (Phase::Reject, "if the whole does not fit, reject it"),
            ],
        )
    }

    fn place<O: Observer>(&self, attempt: &mut Attempt<O>) -> Result<(), Refused> {
        let app = attempt.partial.app;
        let loads = &*attempt.partial.loads;
        let is_watched = attempt.observer.watches(attempt.decisions);
        let hosts = Hosts::new(app, loads, is_watched);
        let costs = CostTable::solve(app, loads, &hosts);
        let placed_on = &mut attempt.partial.placed_on;
        let mut without_server = None;
        let mut totals = Vec::new();
        // Consumers come first, so each bolt knows where its stream goes.
        for &bolt in app.bolts.iter().rev() {
            let mut best = Best::NONE;
            costs.totals(bolt, placed_on, &mut totals);
            for (server, total) in hosts.entries(&totals) {
                best.offer(server, total);
            }
            let Some(server) = best.server else {
                without_server = Some(bolt);
                break;
            };
            placed_on[bolt] = server;
        }
        if is_watched {
            attempt.observer.record(costs.decision(without_server, placed_on));
        }
        attempt.decisions += 1;
        if without_server.is_some() {
            return Err(Refused);
        }
        if !app.is_forest() {
            attempt.approximate = true;
            improve(app, loads, &hosts, placed_on);
        }
        Ok(())
    }

    fn score_unit(&self, _: DelayModel) -> Unit {
        Unit::Bps
    }
}

/// A node's first output. If the node has several consumers, the tree keeps only this stream.
pub(super) fn kept_stream(app: &App, node: NodeIndex) -> &Stream {
    app.outputs(node).next().expect("spouts and bolts have a consumer")
}

/// Those of a node's inputs that the tree keeps.
#[inline(always)]
pub(super) fn tree_inputs(app: &App, node: NodeIndex) -> impl Iterator<Item = &Stream> {
    app.inputs(node).iter().filter(move |it| kept_stream(app, it.from).to == node)
}

/// Moves each bolt to the server that most lowers the traffic of all its streams, including those
/// that the tree dropped, until no move helps.
fn improve(app: &App, loads: &Loads, hosts: &Hosts, placed_on: &mut NodeServers) {
    let mut traffic = hosts.blank_row().to_vec();
    let mut moved = true;
    while moved {
        moved = false;
        for &bolt in &app.bolts {
            traffic.fill(0.0);
            for stream in app.inputs(bolt).iter().chain(app.outputs(bolt)) {
                let other = if stream.to == bolt { stream.from } else { stream.to };
                hosts.add_traffic(loads.network, stream.bps, placed_on[other], &mut traffic);
            }
            let current = placed_on[bolt];
            let totals = || hosts.entries(&traffic);
            let mut best = Best::NONE;
            // The current server is offered first, so that it wins a tie.
            let staying = totals().filter(|&(server, _)| server == current);
            let moving = totals().filter(|&(server, _)| loads.may_host(server, app.node(bolt)));
            for (server, total) in staying.chain(moving) {
                best.offer(server, total);
            }
            placed_on[bolt] = best.server.unwrap_or(current);
            moved |= placed_on[bolt] != current;
        }
    }
}
