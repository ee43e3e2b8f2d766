//! The times that tuples take between sites, by Dijkstra's algorithm from each site that is asked for.

use crate::core::model::{Channel, PerSite, Problem, SiteIndex, transfer_time};
use crate::core::scenario::DelayModel;
use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use std::sync::{Arc, OnceLock};

/// The usual size of a tuple in the paper.
const TYPICAL_TUPLE_BYTES: f64 = 125.0;

/// The time over a route under fixed loads. In both delay models it is linear in a tuple's size.
#[derive(Clone, Copy)]
pub(super) struct RouteTime {
    fixed: f64,
    per_byte: f64,
}

impl RouteTime {
    pub(super) const ZERO: Self = Self { fixed: 0.0, per_byte: 0.0 };
    pub(super) const NO_ROUTE: Self = Self { fixed: f64::INFINITY, per_byte: 0.0 };

    /// Each channel of the route comes with its load in bits a second.
    #[inline]
    pub(super) fn new(
        model: DelayModel,
        route: impl Iterator<Item = (Channel, f64)> + Clone,
    ) -> Self {
        let without_latency =
            route.clone().map(|(channel, load)| (Channel { latency_s: 0.0, ..channel }, load));
        Self {
            fixed: transfer_time(model, 0.0, route),
            per_byte: transfer_time(model, 1.0, without_latency),
        }
    }

    #[inline]
    pub(super) fn of_tuple(self, bytes: f64) -> f64 {
        self.fixed + bytes * self.per_byte
    }
}

/// The least time of a tuple over any chain of empty links, whether or not that is its route. Each
/// link counts with its wider direction, so no real transfer is faster. Clones share their rows.
#[derive(Clone)]
pub(super) struct Distances {
    graph: Arc<UnGraph<(), f64>>,
    rows: Arc<PerSite<OnceLock<PerSite<f64>>>>,
}

impl Distances {
    /// Distances that serve to say which of two sites is nearer.
    pub(super) fn typical(problem: &Problem) -> Self {
        Self::new(problem, TYPICAL_TUPLE_BYTES)
    }

    pub(super) fn new(problem: &Problem, tuple_bytes: f64) -> Self {
        let network = &problem.network;
        let mut graph = UnGraph::with_capacity(network.sites().len(), network.link_ends().len());
        for _ in network.sites() {
            graph.add_node(());
        }
        for (link, &[from, to]) in network.link_ends().iter_enumerated() {
            let there = network.channels()[link];
            let back = network.channels()[network.way_back(link).unwrap_or(link)];
            let wider = if back.bps > there.bps { back } else { there };
            let time = transfer_time(problem.model.delay, tuple_bytes, [(wider, 0.0)].into_iter());
            graph.add_edge(from.0.into(), to.0.into(), time);
        }
        let rows = network.sites().iter().map(|_| OnceLock::new()).collect();
        Self { graph: Arc::new(graph), rows: Arc::new(rows) }
    }

    /// The distance from one site to each site. It is infinite where no chain of links leads.
    pub(super) fn row(&self, site: SiteIndex) -> &PerSite<f64> {
        self.rows[site].get_or_init(|| {
            let found = dijkstra(&*self.graph, site.0.into(), None, |edge| *edge.weight());
            let distance = |to| found.get(&NodeIndex::new(to)).copied().unwrap_or(f64::INFINITY);
            (0..self.rows.len()).map(distance).collect()
        })
    }
}
