//! Reads YAFS's allocation, which becomes a kept placement. A module may run on several nodes, so
//! its bolt is copied. Each sender uses the copy that is the fewest links away, as in YAFS's
//! `DeviceSpeedAwareRouting`.

use super::users::{Entry, entries, lacks};
use crate::core::diagnostic::{Result, counted, quoted};
use crate::core::keyed::inserted;

use crate::core::scenario::{App, AppGraph, Component, KeptPlacement, Kind, Placement, Scenario};
use crate::io::formats::Importer;
use crate::io::formats::application::{check_size, sink_after};
use crate::io::formats::ids::Ids;
use crate::io::formats::report::ImportNoteKind;
use crate::io::formats::syntax::tree::Tree;
use petgraph::graph::{NodeIndex, UnGraph};
use std::collections::{BTreeMap, BTreeSet};

const ALLOCATION: &str = "initialAllocation";

pub(crate) fn detect(top: &Tree) -> bool {
    top.has_list(ALLOCATION)
}

pub(crate) fn add(top: &Tree, importer: &mut Importer, mut scenario: Scenario) -> Result<Scenario> {
    let list = top.items(ALLOCATION)?;
    let mut network = Network::of(&scenario);
    let mut placement = Placement::new();
    let mut counts = Counts::default();
    for (index, places) in entries(list, &["module_name"], &scenario, importer)? {
        let app = &mut scenario.apps[index];
        if let Some((module, at)) =
            places.iter().find(|(module, _)| app.components.iter().all(|it| it.id != **module))
        {
            return Err(lacks(at[0].tree.line, "module", module));
        }
        let mut copies = copies(app, &places, &mut network, &mut counts)?;
        let bolts = placement.entry(app.id.clone()).or_default();
        for original in std::mem::take(&mut app.components) {
            let Some(copies) = copies.remove(&original.id) else {
                app.components.push(original);
                continue;
            };
            for (copy, host) in copies {
                // An earlier placement keeps all the work of a bolt where it was.
                for kept in
                    scenario.contenders.iter_mut().filter_map(|it| it.placement.get_mut(&app.id))
                {
                    kept.extend(kept.get(&original.id).cloned().map(|it| (copy.id.clone(), it)));
                }
                if let Some(host) = host
                    && copy.kind == Kind::Bolt
                {
                    bolts.insert(copy.id.clone(), host);
                }
                app.components.push(copy);
            }
        }
    }
    let kept = scenario.contenders.iter().map(|it| &it.name);
    let rules = scenario.rules.iter().map(|it| &it.name);
    let name = Ids::taken(kept.chain(rules)).claim("YAFS");
    let read = format!(
        "Read YAFS's allocation of {} as the placement {}.",
        counted(list.len(), "module"),
        quoted(&name)
    );
    importer.notes.add(ImportNoteKind::Read, read);
    importer.notes.added(
        counts.bolts,
        "bolt",
        "for further copies of modules, each serving the senders that are nearest to it",
    );
    importer.notes.dropped(
        list.len() - counts.places,
        "place",
        "of a module, since no sender is nearer to that copy than to another",
    );
    importer.notes.gave(
        counts.pins,
        "component",
        "a pin on its module's server, where YAFS's delay ends",
    );
    let sharing = "Took the modules on a node to share its IPT, though YAFS gives each all of it.";
    importer.notes.add(ImportNoteKind::Assumed, sharing.into());
    scenario.contenders.push(KeptPlacement { name, placement });
    Ok(scenario)
}

#[derive(Default)]
struct Counts {
    /// The entries of the allocation that got any work.
    places: usize,
    bolts: usize,
    pins: usize,
}

/// By a component's id, those that take its place, each with the server that the allocation gives it.
type Copies = BTreeMap<String, Vec<(Component, Option<String>)>>;

/// Makes a copy of each component for every place of its module that is the nearest to some sender.
/// Components are taken from the spouts onwards, so that the senders' copies are known.
fn copies(
    app: &App,
    places: &BTreeMap<String, Vec<Entry>>,
    network: &mut Network,
    counts: &mut Counts,
) -> Result<Copies> {
    let mut ids = Ids::taken(app.components.iter().map(|it| &it.id));
    let mut copies = Copies::new();
    let mut used = BTreeSet::new();
    let mut total = app.components.len();
    for at in AppGraph::of(app).order().unwrap_or_default() {
        let component = &app.components[at];
        let module = module_of(component, places);
        let hosts = module.map_or(&[][..], |it| &places[it]);
        // In YAFS a message's way ends at its last module, so each copy of that has its own sink.
        let is_added = matches!(&component.inputs[..], [bolt] if component.id == sink_after(bolt));
        let blank = Component { inputs: Vec::new(), streams: BTreeMap::new(), ..component.clone() };
        let mut own = BTreeMap::new();
        for input in &component.inputs {
            for (index, (sender, from)) in copies.get(input).into_iter().flatten().enumerate() {
                let nearest = network.nearest(from.as_ref().or(sender.server.as_ref()), hosts);
                let (key, host) = if is_added {
                    (index, from)
                } else {
                    (nearest, &hosts.get(nearest).map(|it| it.server.clone()))
                };
                let (copy, _) = own.entry(key).or_insert_with(|| (blank.clone(), host.clone()));
                copy.inputs.push(sender.id.clone());
                copy.streams
                    .extend(component.streams.get(input).map(|it| (sender.id.clone(), *it)));
            }
        }
        if own.is_empty() {
            own.insert(0, (component.clone(), hosts.first().map(|it| it.server.clone())));
        }
        total += own.len() - 1;
        check_size(&app.id, total)?;
        for (index, (copy, host)) in own.values_mut().enumerate() {
            used.extend(module.zip(host.clone()));
            if copy.kind != Kind::Bolt && host.is_some() {
                copy.server.clone_from(host);
                copy.assumed.end("server");
                counts.pins += 1;
            }
            if index == 0 {
                continue;
            }
            copy.position = None;
            copy.id = if is_added {
                ids.claim(&sink_after(&copy.inputs[0]))
            } else {
                let numbered = (2..).map(|number| format!("{} #{number}", original(&component.id)));
                ids.claim_first(numbered)
            };
            counts.bolts += usize::from(copy.kind == Kind::Bolt);
        }
        copies.insert(component.id.clone(), own.into_values().collect());
    }
    counts.places += used.len();
    Ok(copies)
}

/// The id without the number of a copy, as in "sum #2".
pub(super) fn original(id: &str) -> &str {
    id.rsplit_once(" #").filter(|it| it.1.parse::<usize>().is_ok()).map_or(id, |it| it.0)
}

/// The module that a component belongs to. A bolt's id may have the number of a copy, or the name
/// of the message that it works on, as "front (reply)" has.
fn module_of<'a>(
    component: &'a Component,
    places: &BTreeMap<String, Vec<Entry>>,
) -> Option<&'a str> {
    let id = &*component.id;
    let parts =
        id.match_indices(" (").filter(|_| component.kind == Kind::Bolt).map(|it| &id[..it.0]);
    [id, original(id)].into_iter().chain(parts).find(|it| places.contains_key(*it))
}

struct Network {
    sites: UnGraph<(), ()>,
    site_of_server: BTreeMap<String, NodeIndex>,
    /// From each site that has sent a message, the number of links to every site.
    hops: BTreeMap<NodeIndex, Vec<u32>>,
}

impl Network {
    fn of(scenario: &Scenario) -> Self {
        let mut sites = UnGraph::default();
        let index: BTreeMap<&String, NodeIndex> =
            inserted(scenario.sites.iter().map(|it| (&it.id, sites.add_node(()))));
        sites.extend_with_edges(
            scenario
                .links
                .iter()
                .filter_map(|it| Some((*index.get(&it.from)?, *index.get(&it.to)?))),
        );
        let servers = scenario
            .sites
            .iter()
            .flat_map(|site| site.servers.iter().map(|it| (it.id.clone(), index[&site.id])));
        Self { sites, site_of_server: servers.collect(), hops: BTreeMap::new() }
    }

    /// The index of the host that is the fewest links from the sender. Of equally near hosts, and
    /// for a sender without a server, it is the first.
    fn nearest(&mut self, sender: Option<&String>, hosts: &[Entry]) -> usize {
        let Some(&from) = sender.and_then(|it| self.site_of_server.get(it)) else { return 0 };
        let hops = self.hops.entry(from).or_insert_with(|| {
            let found = petgraph::algo::dijkstra(&self.sites, from, None, |_| 1);
            self.sites
                .node_indices()
                .map(|it| found.get(&it).copied().unwrap_or(u32::MAX))
                .collect()
        });
        (0..hosts.len())
            .min_by_key(|&at| hops[self.site_of_server[&hosts[at].server].index()])
            .unwrap_or(0)
    }
}
