//! Estimates how long an algorithm will take, before it starts.
//!
//! The constants are rough fits to one core of a current server. They only decide whether to ask
//! first, and how far a progress bar moves. No result depends on them.

use crate::core::model::Problem;
use crate::core::units::spoken_time;
use serde::Serialize;

/// The page asks before work that takes more seconds than this, and the command line says so.
const LONG_WAIT_S: f64 = 20.0;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Wait {
    seconds: f64,
    pub words: String,
}

/// The wait in words, if it is long enough to mention.
pub(crate) fn long_wait(seconds: f64) -> Option<Wait> {
    (seconds > LONG_WAIT_S)
        .then(|| Wait { seconds: seconds.min(f64::MAX), words: spoken_time(seconds) })
}

/// How an algorithm's time for one bolt grows with the network.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// With the servers, but slowly, since cheap lower bounds rule out most of them.
    PrunedByBounds,
    /// With the servers, each of which is tried in full.
    EveryServer,
    /// With the square of the number of sites.
    PairsOfSites,
    /// With the servers and the bolts, since every server is tried for the whole application, in
    /// several rounds.
    Search,
}

/// The figures of a problem that an estimate depends on.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub sites: f64,
    pub servers: f64,
    pub bolts_per_app: f64,
    pub streams_per_bolt: f64,
}

const PER_BOLT_S: f64 = 5e-7;
const PER_SERVER_S: f64 = 8e-9;
const PER_SERVER_IN_FULL_S: f64 = 2e-7;
const PER_PAIR_OF_SITES_S: f64 = 3e-10;
/// The times above allow for this many streams per bolt. Replicas can make hundreds.
pub(crate) const USUAL_STREAMS: f64 = 3.0;
const PER_EXTRA_STREAM_AND_SERVER_S: f64 = 3e-9;
const PER_ROUTE_S: f64 = 1e-7;

impl Size {
    pub(crate) fn of(problem: &Problem) -> Self {
        let Problem { apps, network, .. } = problem;
        let bolts = problem.bolt_count().max(1) as f64;
        let streams: usize = apps.iter().map(|it| it.streams.len()).sum();
        Self {
            sites: network.sites().len() as f64,
            servers: network.servers().len() as f64,
            bolts_per_app: bolts / apps.len().max(1) as f64,
            streams_per_bolt: streams as f64 / bolts,
        }
    }

    /// The time to find the routes of so many bolts' streams. A site's routes are found when they
    /// are first needed.
    pub(crate) fn seconds_to_route(self, bolts: f64) -> f64 {
        PER_ROUTE_S * self.sites * self.sites.min(bolts * self.streams_per_bolt)
    }
}

impl Effort {
    pub(crate) fn seconds_per_bolt(self, size: Size) -> f64 {
        let Size { sites, servers, bolts_per_app, streams_per_bolt } = size;
        let extra = (streams_per_bolt - USUAL_STREAMS).max(0.0) * PER_EXTRA_STREAM_AND_SERVER_S;
        let with_bounds = PER_BOLT_S + (PER_SERVER_S + extra) * servers;
        let in_full = (PER_SERVER_IN_FULL_S + extra) * servers;
        match self {
            Self::PrunedByBounds => with_bounds,
            Self::EveryServer => PER_BOLT_S + in_full,
            Self::Search => 3.0 * bolts_per_app * in_full,
            Self::PairsOfSites => with_bounds + PER_PAIR_OF_SITES_S * sites * sites,
        }
    }
}
