//! The admissions, moves and removals that led to a deployment, which the page replays.
//!
//! They are read from the history that `undo` uses, so a run that nobody watches pays nothing for
//! them, and tries and undone changes are not among them.

use super::deployment::NamedDeployment;
use super::problem::BoltServers;
use crate::core::json;
use crate::core::model::{NodeServers, UNPLACED};
use serde::Serialize;

pub(super) const MOST_CHANGES: usize = 10_000;
/// The most bytes that the ids in a record may take.
const MOST_BYTES: usize = 2_000_000;

#[derive(Serialize)]
struct Record<'a> {
    /// An application's id, and its bolts that got another server. `None` is a removal.
    changes: Vec<(&'a str, Option<BoltServers>)>,
    /// Whether the changes lead all the way to the deployment.
    complete: bool,
}

impl NamedDeployment {
    /// The changes from an empty network to this deployment, as JSON, as far as the limits allow.
    /// What it started with comes first, as admissions in file order.
    pub fn changes(&self) -> String {
        let named = self.named();
        let mut record = Record { changes: Vec::new(), complete: true };
        let mut bytes = 0;
        let mut now = vec![None; named.problem.apps.len()];
        for (app, after) in self.steps() {
            let before = std::mem::replace(&mut now[app], after);
            if before == after {
                continue;
            }
            let changed = after.map(|after| {
                let mut changed = after.clone();
                for (server, earlier) in changed.iter_mut().zip(before.into_iter().flatten()) {
                    if server == earlier {
                        *server = UNPLACED;
                    }
                }
                named.bolt_servers(app, &changed)
            });
            let id = &*named.problem.apps[app].id;
            let pairs = changed.iter().flatten();
            bytes += pairs.fold(id.len(), |sum, (bolt, server)| sum + bolt.len() + server.len());
            if record.changes.len() == MOST_CHANGES || bytes > MOST_BYTES {
                record.complete = false;
                break;
            }
            record.changes.push((id, changed));
        }
        json::compact(&record)
    }

    /// Each application as it started, and then as each change left it. A partly placed one is absent.
    fn steps(&self) -> Vec<(usize, Option<&NodeServers>)> {
        let mut layout: Vec<_> = self.deployment().layout().0.iter().map(Option::as_ref).collect();
        let mut steps = Vec::new();
        for (app, before) in self.history.iter().rev() {
            let before = before.as_ref().filter(|it| !it.contains(&UNPLACED));
            steps.push((*app, std::mem::replace(&mut layout[*app], before)));
        }
        steps.extend(layout.into_iter().enumerate().rev());
        steps.reverse();
        steps
    }
}
