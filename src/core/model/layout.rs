//! A placement by index, and its translation from and to ids.

use super::{App, NodeIndex, PerNode, Problem, ServerIndex};
use crate::core::diagnostic::{Diagnostic, Error, Path, Result, catalogue, quoted};
use crate::core::keyed::inserted;
use crate::core::scenario::Placement;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The server of each node of one application, spouts and sinks included.
pub(crate) type NodeServers = PerNode<ServerIndex>;

/// Each application's servers; `None` for one that is left out.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Layout(pub Vec<Option<NodeServers>>);

impl Layout {
    /// Fails on any id that the problem does not have.
    pub(crate) fn from_placement(problem: &Problem, placement: &Placement) -> Result<Self> {
        let (layout, unknown) = Self::from_known_part(problem, placement);
        Error::unless_empty(unknown).map(|()| layout)
    }

    /// Skips unknown ids and lists them: a saved placement may name applications that are left out.
    pub(crate) fn from_known_part(
        problem: &Problem,
        placement: &Placement,
    ) -> (Self, Vec<Diagnostic>) {
        let servers: BTreeMap<&str, ServerIndex> =
            inserted(problem.network.servers().iter_enumerated().map(|(at, it)| (&*it.id, at)));
        let apps: BTreeMap<&str, usize> = inserted(problem.apps.iter().map(|it| &*it.id).zip(0..));
        let mut layout = vec![None; problem.apps.len()];
        let mut unknown = Vec::new();
        let mut report = |path: Path, noun: &str, id: &str| {
            unknown.push(catalogue::unknown_id_in_placement(noun, id).at(path));
        };
        for (app_id, assigned) in placement {
            let Some(&index) = apps.get(&**app_id) else {
                report(Path::from("placement").labelled("The placement"), "application", app_id);
                continue;
            };
            let app = &problem.apps[index];
            let bolts: BTreeMap<&str, NodeIndex> =
                inserted(app.bolts.iter().map(|&it| (&*app.node(it).id, it)));
            let placed_on = layout[index].insert(app.pins.clone());
            for (bolt_id, server_id) in assigned {
                let path = || {
                    let label = format!("Bolt {} of {}", quoted(bolt_id), quoted(app_id));
                    Path::from("placement").id(app_id).id(bolt_id).labelled(&label)
                };
                match (bolts.get(&**bolt_id), servers.get(&**server_id)) {
                    (Some(&bolt), Some(&server)) => placed_on[bolt] = server,
                    (None, _) => report(path(), "bolt", bolt_id),
                    (_, None) => report(path(), "server", server_id),
                }
            }
        }
        (Self(layout), unknown)
    }

    /// The applications that are not left out, with their servers.
    pub(crate) fn placed<'a>(
        &'a self,
        problem: &'a Problem,
    ) -> impl Iterator<Item = (&'a App, &'a NodeServers)> {
        problem
            .apps
            .iter()
            .zip(&self.0)
            .filter_map(|(app, placed_on)| Some((app, placed_on.as_ref()?)))
    }

    pub(crate) fn to_placement(&self, problem: &Problem) -> Placement {
        let assigned = |app, placed_on| {
            inserted(named_servers(problem, app, placed_on).map(|it| (it.0.into(), it.1.into())))
        };
        self.placed(problem).map(|(app, it)| (app.id.clone(), assigned(app, it))).collect()
    }
}

/// The id of each placed bolt, with that of its server.
fn named_servers<'a>(
    problem: &'a Problem,
    app: &'a App,
    placed_on: &'a NodeServers,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    app.bolts.iter().filter_map(|&bolt| {
        let server = problem.network.servers().get(placed_on[bolt])?;
        Some((&*app.node(bolt).id, &*server.id))
    })
}

/// A layout that serialises as a `Placement`, without first copying every id into one.
pub(crate) struct NamedLayout(pub Arc<Problem>, pub Layout);

impl NamedLayout {
    /// Serialises it sorted by id, as a `Placement` is, and not in file order.
    #[cfg(feature = "cli")]
    pub(crate) fn by_id<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let apps =
            self.1.placed(&self.0).map(|(app, on)| (&*app.id, Bolts::<true>(&self.0, app, on)));
        in_order(apps, serializer)
    }

    /// The bytes that its ids take when they are written out.
    pub(crate) fn bytes(&self) -> usize {
        let pairs = self
            .1
            .placed(&self.0)
            .flat_map(|(app, placed_on)| named_servers(&self.0, app, placed_on));
        pairs.fold(0, |sum, (bolt, server)| sum.saturating_add(bolt.len() + server.len()))
    }
}

/// The placed bolts of one application. They serialise sorted by id if `BY_ID` is set.
struct Bolts<'a, const BY_ID: bool>(&'a Problem, &'a App, &'a NodeServers);

impl<const BY_ID: bool> Serialize for Bolts<'_, BY_ID> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = named_servers(self.0, self.1, self.2);
        if BY_ID { in_order(named, serializer) } else { serializer.collect_map(named) }
    }
}

fn in_order<'a, T: Serialize, S: Serializer>(
    entries: impl Iterator<Item = (&'a str, T)>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut sorted = Vec::with_capacity(entries.size_hint().1.unwrap_or(0));
    sorted.extend(entries);
    sorted.sort_unstable_by_key(|it| it.0);
    serializer.collect_map(sorted)
}

impl Serialize for NamedLayout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let apps = self.1.placed(&self.0);
        serializer.collect_map(apps.map(|(app, on)| (&app.id, Bolts::<false>(&self.0, app, on))))
    }
}
