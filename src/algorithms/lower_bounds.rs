//! Lower bounds on the delay that a bolt or an application would have on each server.
//!
//! A bound is the slowest of some streams between the candidate server and servers that are already
//! fixed. All servers of a site share their routes, so the network is consulted once for each site.
//! Cost: streams × sites to compute the bounds, and then one step per stream for each server asked about.

use super::attempt::lowest;
use crate::core::model::{Loads, Network, PerSite, ServerIndex, SiteIndex, Stream, greater};
use crate::core::scenario::DelayModel;

/// Each stream takes a row as long as the sites are many. Leaving some out only lowers the bounds.
const MAX_STREAMS: usize = 1000;

#[derive(Default)]
pub(super) struct DelayBounds {
    /// Whether the streams leave the candidate, rather than arrive there.
    outward: bool,
    streams: Vec<FixedStream>,
    /// For each stream in turn, its transfer time to each site.
    transfers: Vec<f64>,
    by_site: PerSite<f64>,
    /// Working space for `Loads::transfers`, kept to save allocations.
    scratch: Vec<f64>,
}

/// A stream between the candidate and a fixed server.
struct FixedStream {
    other_end: ServerIndex,
    stream: Stream,
    /// The delay that the same path has already gathered elsewhere.
    before: f64,
    /// The cycles that a tuple on this path takes on the candidate.
    cycles: f64,
}

impl DelayBounds {
    pub(super) fn outward() -> Self {
        Self { outward: true, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.streams.clear();
    }

    pub(super) fn add(
        &mut self,
        other_end: ServerIndex,
        stream: &Stream,
        before: f64,
        cycles: f64,
    ) {
        if self.streams.len() < MAX_STREAMS {
            self.streams.push(FixedStream { other_end, stream: *stream, before, cycles });
        }
    }

    /// Follows each stream to every site. The bounds hold from then until the loads change.
    pub(super) fn compute(&mut self, loads: &Loads) {
        let sites = loads.network.sites().len();
        // No server takes less for a cycle: one unit under the paper's model, and no time in seconds.
        let least_time_per_cycle = f64::from(loads.model.delay == DelayModel::Paper);
        self.transfers.clear();
        self.transfers.reserve(self.streams.len() * sites);
        self.by_site.clear();
        for fixed in &self.streams {
            let site = loads.network.site_of(fixed.other_end);
            let without_transfer = fixed.before + fixed.cycles * least_time_per_cycle;
            let bound_there = self.by_site.get(site).copied().unwrap_or(0.0);
            let start = self.transfers.len();
            loads.transfers(
                site,
                self.outward,
                &fixed.stream,
                &mut self.scratch,
                &mut self.transfers,
            );
            let delays = self.transfers[start..].iter().map(|transfer| without_transfer + transfer);
            if start == 0 {
                self.by_site.extend(delays.map(|it| greater(0.0, it)));
            } else {
                for (bound, delay) in self.by_site.iter_mut().zip(delays) {
                    *bound = greater(*bound, delay);
                }
            }
            // At that site the candidate may be the fixed server itself, which needs no transfer.
            self.by_site[site] = greater(bound_there, without_transfer);
        }
        // Without a stream, every bound is 0.
        self.by_site.resize(sites, 0.0);
    }

    /// The bound for all servers of a site. It is infinite if a stream has no room or no route to
    /// there.
    #[inline(always)]
    pub(super) fn at_site(&self, site: SiteIndex) -> f64 {
        self.by_site[site]
    }

    /// The bound for one server, once that also carries `demand`. It is infinite if the server or a
    /// stream has no room.
    #[inline(always)]
    pub(super) fn on_server(&self, loads: &Loads, index: ServerIndex, demand: f64) -> f64 {
        let server = &loads.network.servers()[index];
        let load = loads.server_load(index);
        if !server.has_room(load, demand) {
            return f64::INFINITY;
        }
        let time_per_cycle = server.processing_time(loads.model.delay, 1.0, load + demand);
        let mut bound = 0.0;
        let mut entry = usize::from(server.site);
        for fixed in &self.streams {
            let transfer = if fixed.other_end == index { 0.0 } else { self.transfers[entry] };
            bound = greater(bound, fixed.before + transfer + fixed.cycles * time_per_cycle);
            entry += self.by_site.len();
        }
        bound
    }
}

/// The server with the lowest bound, at the site with the lowest bound.
#[inline(always)]
pub(super) fn most_promising(
    network: &Network,
    site_bound: impl Fn(SiteIndex) -> f64,
    bound: impl Fn(ServerIndex) -> f64,
) -> Option<ServerIndex> {
    let mut site = None;
    let mut least = f64::INFINITY;
    for (index, candidate) in network.sites().iter_enumerated() {
        if site_bound(index) < least && !candidate.range.is_empty() {
            site = Some(candidate);
            least = site_bound(index);
        }
    }
    lowest(site?.servers().map(|it| (it, bound(it))))
}
