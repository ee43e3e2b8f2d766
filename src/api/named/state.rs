//! A deployment as text, for Python's `pickle`.

use super::deployment::{NamedDeployment, Refusal};
use super::problem::{BoltServers, whole_layout};
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::model::NodeServers;
use crate::core::scenario::Placement;
use serde::{Deserialize, Serialize};

/// A deployment without its problem, by ids.
#[derive(Serialize, Deserialize)]
struct State {
    placement: Placement,
    partial: Option<(String, BoltServers)>,
    history: Vec<(String, Option<BoltServers>)>,
    refusal: Option<String>,
}

impl NamedDeployment {
    /// JSON from which `restore` makes it again, with the changes that can be undone.
    pub fn state(&self) -> String {
        let named = self.named();
        let id = |app: usize| named.problem.apps[app].id.clone();
        let by_ids = |(app, before): &(usize, Option<NodeServers>)| {
            (id(*app), before.as_ref().map(|it| named.bolt_servers(*app, it)))
        };
        json::compact(&State {
            placement: self.placement(),
            partial: self
                .partial
                .as_ref()
                .map(|(app, it)| (id(*app), named.bolt_servers(*app, it))),
            history: self.history.iter().map(by_ids).collect(),
            refusal: self.refusal(),
        })
    }

    /// Takes on the `state` of a deployment of the same problem.
    pub fn restore(&mut self, state: &str) -> Result<()> {
        let State { placement, partial, history, refusal } = json::parse(state)?;
        let named = self.named().clone();
        let layout = whole_layout(&named.problem, &placement, "state")?;
        let mut restored = Self::of(named.clone(), layout);
        if let Some((app, servers)) = partial {
            restored.partial = Some((named.app(&app)?.0, named.node_servers(&app, servers)?));
        }
        for (app, before) in history {
            let placed_on = before.map(|it| named.node_servers(&app, it)).transpose()?;
            restored.history.push((named.app(&app)?.0, placed_on));
        }
        restored.refusal = refusal.map(Refusal::Restored);
        *self = restored;
        Ok(())
    }
}
