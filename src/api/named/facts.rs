//! What an algorithm in Python or JavaScript may want to know of its problem.

use super::problem::NamedProblem;
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::model::App;
use serde::Serialize;

/// These are lists of pairs and not maps, so that they arrive in order.
#[derive(Serialize)]
struct Facts<'a> {
    seed: u32,
    /// Each server with its cycles a second.
    servers: Vec<(&'a str, f64)>,
    apps: Vec<AppFacts<'a>>,
}

#[derive(Serialize)]
struct AppFacts<'a> {
    id: &'a str,
    /// Each bolt with its cycles a second. A bolt comes after those that feed it.
    bolts: Vec<(&'a str, f64)>,
    /// Each pinned component with its server.
    pins: Vec<(&'a str, &'a str)>,
    /// Each stream with its two ends and its bits a second.
    streams: Vec<(&'a str, &'a str, f64)>,
}

impl NamedProblem {
    /// The seed, the servers, and the applications with their replicas spelled out, as JSON.
    pub fn facts(&self) -> String {
        let servers = self.problem.network.servers().iter();
        json::compact(&Facts {
            seed: self.problem.seed,
            servers: servers.map(|it| (&*it.id, it.cycles_per_s)).collect(),
            apps: self.problem.apps.iter().map(|it| self.facts_of(it)).collect(),
        })
    }

    fn facts_of<'a>(&'a self, app: &'a App) -> AppFacts<'a> {
        let id = |node| &*app.node(node).id;
        let pinned =
            |node| Some((id(node), &*self.problem.network.servers()[app.pin_of(node)?].id));
        AppFacts {
            id: &app.id,
            bolts: app.bolts.iter().map(|&it| (id(it), app.node(it).demand)).collect(),
            pins: app.nodes.keys().filter_map(pinned).collect(),
            streams: app.streams.iter().map(|it| (id(it.from), id(it.to), it.bps)).collect(),
        }
    }

    /// The number of links or local networks between two servers, and the sum of their latencies.
    pub fn route(&self, from: &str, to: &str) -> Result<Option<(usize, f64)>> {
        let network = &self.problem.network;
        let Some(route) = network.route(self.server(from)?, self.server(to)?) else {
            return Ok(None);
        };
        let hops = route.len();
        let latency_s = route.fold(0.0, |sum, channel| sum + network.channels()[channel].latency_s);
        Ok(Some((hops, latency_s)))
    }
}
