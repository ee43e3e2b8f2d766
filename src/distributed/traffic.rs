//! The network traffic at each step of a run. Only the changes of single applications are recorded,
//! since adding up all applications at every step would take time in the square of their number.

use super::cursor::Cursor;
use crate::algorithms::protocols::AppEvent;
use crate::core::model::{App, Network, NodeServers, Problem};
use std::collections::BTreeMap;

pub(super) struct TrafficLog {
    initial_bps: Vec<f64>,
    latest_bps: Vec<f64>,
    changes: Vec<Change>,
}

struct Change {
    step: usize,
    app: usize,
    bps: f64,
}

impl TrafficLog {
    pub(super) fn new(problem: &Problem) -> Self {
        let initial_bps: Vec<_> =
            problem.apps.iter().map(|app| traffic(&problem.network, app, None)).collect();
        Self { latest_bps: initial_bps.clone(), initial_bps, changes: Vec::new() }
    }

    /// Records the cursor's step, and returns whether it has changed any application's traffic.
    pub(super) fn record(&mut self, problem: &Problem, cursor: &Cursor) -> bool {
        // An application may move many times in one step, and only its last event counts.
        let mut is_rejected_by_app = BTreeMap::new();
        for (app, event) in &cursor.run.app_events {
            match event {
                AppEvent::Rejected(_) => is_rejected_by_app.insert(*app, true),
                AppEvent::Started | AppEvent::Moved { .. } | AppEvent::Withdrawn => {
                    is_rejected_by_app.insert(*app, false)
                }
                _ => None,
            };
        }
        let changes_before = self.changes.len();
        for (app, is_rejected) in is_rejected_by_app {
            let placed_on = cursor.running.0[app].as_ref();
            let network = cursor.run.network();
            let bps =
                if is_rejected { 0.0 } else { traffic(network, &problem.apps[app], placed_on) };
            if std::mem::replace(&mut self.latest_bps[app], bps).to_bits() != bps.to_bits() {
                self.changes.push(Change { step: cursor.step, app, bps });
            }
        }
        self.changes.len() > changes_before
    }

    /// The traffic of all applications at the end of a step.
    pub(super) fn total_bps(&self, step: usize) -> f64 {
        let mut bps_by_app = self.initial_bps.clone();
        for change in self.changes.iter().take_while(|it| it.step <= step) {
            bps_by_app[change.app] = change.bps;
        }
        bps_by_app.iter().sum()
    }
}

/// An application that is not placed yet counts as if its free bolts were at its first sink. The
/// total then starts high and falls as the protocol works, where it would otherwise rise from 0.
fn traffic(network: &Network, app: &App, placed_on: Option<&NodeServers>) -> f64 {
    let server_of = |node| match placed_on {
        Some(placed_on) => placed_on[node],
        None => app.pin_of(node).unwrap_or(app.pins[app.sinks[0]]),
    };
    let of_streams = app.streams.iter().filter_map(|stream| {
        let route = network.route(server_of(stream.from), server_of(stream.to))?;
        Some(stream.bps * route.len() as f64)
    });
    of_streams.sum()
}
