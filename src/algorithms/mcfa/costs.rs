//! MCFA's dynamic-programming table, with a row for each bolt and a column for each server that is
//! worth trying.

use super::hosts::Hosts;
use super::min_plus::least_at_each_site;
use super::{kept_stream, tree_inputs};
use crate::algorithms::{Decision, Subject, Verdict};
use crate::core::model::{
    App, Loads, NodeIndex, NodeServers, Obstacle, PerNode, ServerIndex, UNPLACED,
};
use typed_index_collections::ti_vec;

/// The least traffic of the subtree that ends in each bolt, with that bolt on each host.
pub(super) struct CostTable<'a> {
    app: &'a App,
    loads: &'a Loads<'a>,
    hosts: &'a Hosts,
    /// The bolts' rows, one after another.
    cells: Vec<f64>,
    /// Where each bolt's row starts.
    starts: PerNode<usize>,
}

impl<'a> CostTable<'a> {
    pub(super) fn solve(app: &'a App, loads: &'a Loads<'a>, hosts: &'a Hosts) -> Self {
        let network = loads.network;
        let mut cells = Vec::with_capacity(app.bolts.len() * hosts.blank_row().len());
        let mut starts: PerNode<usize> = ti_vec![0; app.nodes.len()];
        let mut producer_costs = ti_vec![f64::INFINITY; network.sites().len()];
        let mut delivered = ti_vec![f64::INFINITY; network.sites().len()];
        for &bolt in &app.bolts {
            starts[bolt] = cells.len();
            cells.extend_from_slice(hosts.blank_row());
            let (earlier, row) = cells.split_at_mut(starts[bolt]);
            hosts.bar(loads, app.node(bolt), row);
            for stream in tree_inputs(app, bolt) {
                if app.is_pinned(stream.from) {
                    hosts.add_traffic(network, stream.bps, app.pins[stream.from], row);
                } else {
                    let producer = &earlier[starts[stream.from]..];
                    hosts.least_by_site(producer, &mut producer_costs);
                    least_at_each_site(network, &producer_costs, stream.bps, &mut delivered);
                    hosts.add_input(producer, &delivered, row);
                }
            }
        }
        Self { app, loads, hosts, cells, starts }
    }

    fn row(&self, bolt: NodeIndex) -> &[f64] {
        &self.cells[self.starts[bolt]..][..self.hosts.blank_row().len()]
    }

    /// Makes `totals` a bolt's row, including its stream to a consumer that is already placed.
    pub(super) fn totals(&self, bolt: NodeIndex, placed_on: &NodeServers, totals: &mut Vec<f64>) {
        let stream = kept_stream(self.app, bolt);
        self.row(bolt).clone_into(totals);
        self.hosts.add_traffic(self.loads.network, stream.bps, placed_on[stream.to], totals);
    }

    /// The table as one decision, for the page. It is about the last bolt, whose cost covers its
    /// whole tree, or else about the bolt that has no server. The hosts must be all servers.
    pub(super) fn decision(
        &self,
        without_server: Option<NodeIndex>,
        placed_on: &NodeServers,
    ) -> Decision {
        let app = self.app;
        let loads = self.loads;
        // A bolt that fits nowhere makes all later rows infinite, so the first such bolt is the cause.
        let nowhere = |&bolt: &NodeIndex| !self.row(bolt).iter().any(|cost| cost.is_finite());
        let first_without_room =
            without_server.and_then(|_| app.bolts.iter().copied().find(nowhere));
        let bolt = first_without_room.or(without_server).unwrap_or(app.bolts[app.bolts.len() - 1]);
        let mut totals = self.row(bolt).to_vec();
        if first_without_room.is_none() {
            self.totals(bolt, placed_on, &mut totals);
        }
        let verdict = |(server, total): (ServerIndex, f64)| {
            if total.is_finite() {
                return Verdict::Score(total);
            }
            let cut_off = |&&pin: &&ServerIndex| {
                pin != UNPLACED && loads.network.route(server, pin).is_none()
            };
            let no_route =
                || app.pins.iter().find(cut_off).map(|&to| Obstacle::NoRoute { from: server, to });
            loads
                .obstacle_to(server, app, bolt)
                .or_else(no_route)
                .map_or(Verdict::Score(total), Verdict::Blocked)
        };
        Decision {
            subject: Subject::Bolt(bolt),
            verdicts: self.hosts.entries(&totals).map(verdict).collect(),
            winner: without_server.is_none().then(|| placed_on[bolt]),
            placed_on: app.pins.clone(),
        }
    }
}
