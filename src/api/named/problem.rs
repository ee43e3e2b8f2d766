//! A checked scenario that finds its applications, bolts and servers by their ids.

use crate::algorithms::tries::Servers;
use crate::core::diagnostic::{Error, Result, catalogue, quoted};
use crate::core::json;
use crate::core::keyed::inserted;
use crate::core::model::{
    App, Layout, NodeIndex, NodeServers, Problem, ServerIndex, UNPLACED, evaluate,
};
use crate::core::scenario::{Placement, Rule, Scenario};
use crate::sweep::own::misfit;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The id of each placed bolt of one application, with that of its server.
pub(super) type BoltServers = BTreeMap<String, String>;

/// A checked scenario.
pub struct NamedProblem {
    pub(super) problem: Problem,
    pub(super) rules: Vec<Rule>,
    apps: BTreeMap<String, usize>,
    servers: BTreeMap<String, ServerIndex>,
}

fn unknown(what: &str, id: &str) -> Error {
    catalogue::unknown_id_in_argument(what, id).error_at(what)
}

impl NamedProblem {
    /// Reads and checks a scenario file's text.
    pub fn read(text: &str) -> Result<Arc<Self>> {
        let scenario =
            Scenario::from_json_unchecked(text).map_err(|error| error.within("scenario"))?;
        let problem = Problem::new(&scenario)?;
        let servers = problem.network.servers().iter_enumerated();
        Ok(Arc::new(Self {
            apps: inserted(problem.apps.iter().map(|it| it.id.clone()).zip(0..)),
            servers: inserted(servers.map(|(at, it)| (it.id.clone(), at))),
            rules: scenario.rules,
            problem,
        }))
    }

    pub(super) fn app(&self, id: &str) -> Result<(usize, &App)> {
        let &index = self.apps.get(id).ok_or_else(|| unknown("application", id))?;
        Ok((index, &self.problem.apps[index]))
    }

    pub(super) fn bolt(&self, app: &str, id: &str) -> Result<(usize, NodeIndex)> {
        let (index, app) = self.app(app)?;
        let found = app.bolts.iter().find(|&&it| app.node(it).id == id);
        Ok((index, *found.ok_or_else(|| unknown("bolt", id).within(&quoted(&app.id)))?))
    }

    /// An application's servers, on which only the `given` bolts are placed.
    pub(super) fn node_servers(&self, id: &str, given: BoltServers) -> Result<NodeServers> {
        let (_, app) = self.app(id)?;
        let mut placed_on = app.pins.clone();
        for (bolt, server) in given {
            placed_on[self.bolt(id, &bolt)?.1] = self.server(&server)?;
        }
        Ok(placed_on)
    }

    /// The reverse of `node_servers`.
    pub(super) fn bolt_servers(&self, app: usize, placed_on: &NodeServers) -> BoltServers {
        let app = &self.problem.apps[app];
        let named = |&bolt: &NodeIndex| {
            let server = self.problem.network.servers().get(placed_on[bolt])?;
            Some((app.node(bolt).id.clone(), server.id.clone()))
        };
        app.bolts.iter().filter_map(named).collect()
    }

    /// Reads the servers of a whole application from JSON: one server's id, or each bolt's. Pinned
    /// bolts need none.
    pub(super) fn servers(&self, app: &str, servers: &str) -> Result<Servers> {
        if let Value::String(id) = json::parse(servers)? {
            return self.server(&id).map(Servers::One);
        }
        let given = json::parse(servers).map_err(|error| error.within("servers"))?;
        let mut placed_on = self.node_servers(app, given)?;
        fill_in(self.app(app)?.1, &mut placed_on)?;
        Ok(Servers::Each(placed_on))
    }

    pub(super) fn server(&self, id: &str) -> Result<ServerIndex> {
        self.servers.get(id).copied().ok_or_else(|| unknown("server", id))
    }
}

/// Gives each bolt that has no server its pin, and fails if it has none.
fn fill_in(app: &App, placed_on: &mut NodeServers) -> Result<()> {
    for &bolt in &app.bolts {
        if placed_on[bolt] == UNPLACED {
            placed_on[bolt] = app.node(bolt).pin().unwrap_or(UNPLACED);
        }
        if placed_on[bolt] == UNPLACED {
            let message = catalogue::bolt_without_server(&app.node(bolt).id);
            return Err(message.error_at(&quoted(&app.id)));
        }
    }
    Ok(())
}

/// A placement as a layout in which every bolt has a server. It fails if that does not fit, and the
/// error calls it `name`.
pub(crate) fn whole_layout(problem: &Problem, placement: &Placement, name: &str) -> Result<Layout> {
    let mut layout = Layout::from_placement(problem, placement)?;
    for (app, placed_on) in problem.apps.iter().zip(&mut layout.0) {
        if let Some(placed_on) = placed_on {
            fill_in(app, placed_on)?;
        }
    }
    match misfit(&evaluate(problem, &layout)) {
        Some(why) => Err(catalogue::given_placement_does_not_fit(why).error_at(name)),
        None => Ok(layout),
    }
}
