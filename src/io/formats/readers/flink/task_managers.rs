//! Reads Flink's answer to `/taskmanagers`. TaskManagers become a network of their own, or are
//! matched by name to the servers of another.

use super::counters::number;
use crate::core::diagnostic::{Error, Result};
use crate::core::keyed::inserted;
use crate::core::scenario::{Kind, Scenario};
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Graph, Node};
use crate::io::formats::keys::Key;
use crate::io::formats::report::listed;
use crate::io::formats::syntax::tree::Tree;
use crate::io::formats::{Importer, network};
use std::collections::BTreeMap;

/// Above this many, a link for each pair would be too many to edit, so all are joined to one switch.
const MOST_IN_A_MESH: usize = 16;

pub(super) struct TaskManager {
    pub id: String,
    host: Option<String>,
    /// The names in its external resources `at-NAME`, by which operators are pinned to it.
    pins: Vec<String>,
}

impl TaskManager {
    /// One that is known only from a subtask's entry, which has its id and its `HOST:PORT`.
    pub(super) fn at(id: &str, endpoint: Option<&str>) -> Self {
        // Unless it is configured, an id starts with the endpoint.
        let host = endpoint.unwrap_or(id).rsplit_once(':').map(|it| it.0.into());
        Self { id: id.into(), host, pins: Vec::new() }
    }

    /// What a network may call it, the surest name first.
    fn names(&self) -> impl Iterator<Item = &str> {
        let host = self.host.as_deref();
        let short = host.and_then(|it| it.split('.').next()).filter(|it| it.parse::<u8>().is_err());
        [&self.id].into_iter().chain(&self.pins).map(|it| &**it).chain(host).chain(short)
    }
}

/// Adds a site with one server for each TaskManager, and links whose figures are left open.
pub(super) fn read(answer: &Tree, graph: &mut Graph) -> Result<Vec<TaskManager>> {
    let mut all = Vec::new();
    graph.keeps_ids = true;
    for tree in answer.items("taskmanagers")? {
        let id = tree.required(&["id"], "The TaskManager")?;
        let address = tree.text_of("path").and_then(|it| it.split_once('@')?.1.split('/').next());
        let resources = tree.get("totalResource").and_then(|it| it.get("extendedResources"));
        let resources = resources.into_iter().flat_map(Tree::entries);
        let pins = resources.filter_map(|it| Some(it.0.strip_prefix("at-")?.into())).collect();
        all.push(TaskManager { pins, ..TaskManager::at(&id, address) });
        let at = graph.add_node(&id, tree.line, Attributes::default())?;
        graph.nodes[at].servers.push(Node::new(&id, tree.line, server(tree)?));
    }
    if all.is_empty() {
        let remedy = "Start one, and ask Flink again.";
        return Err(Error::new("empty", "the input", "The cluster has no TaskManager.", remedy));
    }
    if all.len() <= MOST_IN_A_MESH {
        for (from, to) in (0..all.len()).flat_map(|to| (0..to).map(move |from| (from, to))) {
            graph.add_plain_edge(from, to, answer.line)?;
        }
    } else {
        let switch = graph.add_node("(switch)", answer.line, Attributes::default())?;
        (0..all.len()).try_for_each(|it| graph.add_plain_edge(it, switch, answer.line))?;
    }
    Ok(all)
}

/// The machine's cores, and the memory that the TaskManager has for operators.
fn server(tree: &Tree) -> Result<Attributes> {
    let figure = |part, key| tree.get(part).map_or(Ok(None), |it| number(it, key));
    let mut attributes = Attributes::default();
    let cores = figure("hardware", "cpuCores")?.or(number(tree, "slotsNumber")?);
    attributes.put(Key::Cores, &cores.unwrap_or(1.0).ceil().max(1.0).to_string());
    let mut for_operators = None;
    for key in ["taskHeap", "taskOffHeap", "managedMemory"] {
        if let Some(bytes) = figure("memoryConfiguration", key)? {
            *for_operators.get_or_insert(0.0) += bytes;
        }
    }
    let limits = [for_operators, figure("hardware", "physicalMemory")?];
    if let Some(bytes) = limits.into_iter().flatten().filter(|&it| it > 0.0).reduce(f64::min) {
        attributes.put_in(Key::Memory, &bytes.to_string(), "B");
    }
    Ok(attributes)
}

/// Returns the network to run on, and by each TaskManager's id the server that stands for it.
/// `importer.graph` has a node for each of the first of `all`, those that `/taskmanagers` listed.
pub(super) fn network(
    all: &[TaskManager],
    importer: &mut Importer,
    into: Option<Scenario>,
) -> Result<(Option<Scenario>, BTreeMap<String, String>)> {
    let is_listed = !importer.graph.nodes.is_empty();
    let mut into = into;
    if let Some(network) = into.as_mut().filter(|it| !it.sites.is_empty()) {
        let servers = matched(all, importer, network)?;
        if !(servers.is_empty() && is_listed && is_made_up(network)) {
            let unknown =
                Vec::from_iter(all.iter().map(|it| &it.id).filter(|it| !servers.contains_key(*it)));
            importer.notes.merged(
                servers.len(),
                "TaskManager",
                "with the network's servers, by name",
            );
            if !unknown.is_empty() {
                importer.notes.warn(format!(
                    "The network has no server or site for these TaskManagers: {}. Give each \
                     server its TaskManager's id or host, as its id or label.",
                    listed(&unknown)
                ));
            }
            return Ok((into, servers));
        }
    }
    if !is_listed {
        return Ok((into, BTreeMap::new()));
    }
    let own = network::build(importer)?;
    warn_of_shared_hosts(all, importer);
    let servers = inserted(own.servers().map(|it| (it.id.clone(), it.id.clone())));
    Ok((Some(into.map_or_else(|| own.clone(), |it| moved(it, &own, importer))), servers))
}

/// Finds each TaskManager's server, or else its site. A site without servers gets the TaskManager's.
fn matched(
    all: &[TaskManager],
    importer: &mut Importer,
    network: &mut Scenario,
) -> Result<BTreeMap<String, String>> {
    let mut places = BTreeMap::new();
    // Later entries win, so an id goes before a label, and a server before a site.
    for by_label in [true, false] {
        let name = |id: &String, label: &Option<String>| {
            if by_label { label.as_ref() } else { Some(id) }.map(|it| it.to_lowercase())
        };
        for (at, site) in network.sites.iter().enumerate() {
            let first = site.servers.first().map(|it| it.id.clone());
            places.extend(name(&site.id, &site.label).map(|name| (name, (at, first))));
        }
        for (at, site) in network.sites.iter().enumerate() {
            for it in &site.servers {
                places
                    .extend(name(&it.id, &it.label).map(|name| (name, (at, Some(it.id.clone())))));
            }
        }
    }
    let mut servers = BTreeMap::new();
    let mut described = None;
    for (index, manager) in all.iter().enumerate() {
        match manager.names().find_map(|it| places.get(&it.to_lowercase())) {
            Some((_, Some(server))) => servers.insert(manager.id.clone(), server.clone()),
            Some(&(at, None)) if index < importer.graph.nodes.len() => {
                let sites = match &mut described {
                    Some(sites) => sites,
                    none => none.insert(network::sites(importer)?),
                };
                let site = &mut network.sites[at];
                site.servers.append(&mut sites[index].servers);
                if site.lan_bps.is_none() {
                    site.lan_bps = sites[index].lan_bps;
                    site.mark_lan();
                }
                servers.insert(manager.id.clone(), manager.id.clone())
            }
            _ => None,
        };
    }
    Ok(servers)
}

/// Whether the network is only what an earlier import generated for its applications to run on.
fn is_made_up(it: &Scenario) -> bool {
    let mut pinned = it.apps.iter().flat_map(|it| &it.components).filter(|it| it.server.is_some());
    let is_placed = it.mine.is_some() || !it.contenders.is_empty() || it.timeline.is_some();
    !it.apps.is_empty()
        && !is_placed
        && pinned.all(|it| it.has_assumed_pin())
        && it.servers().all(|it| it.assumed.holds("cycles_per_s", it.cycles_per_s))
        && it.links.iter().all(|it| it.assumed.holds("bps", it.bps))
}

/// Moves a scenario's applications to another network. What shared a server still does.
fn moved(mut scenario: Scenario, to: &Scenario, importer: &mut Importer) -> Scenario {
    let pairs = scenario.servers().zip(to.servers().collect::<Vec<_>>().into_iter().cycle());
    let successors: BTreeMap<String, String> =
        inserted(pairs.map(|(old, new)| (old.id.clone(), new.id.clone())));
    let mut ends = 0;
    for component in scenario.apps.iter_mut().flat_map(|it| &mut it.components) {
        component.server = component.server.as_ref().and_then(|it| successors.get(it)).cloned();
        component.mark_pin();
        ends += usize::from(component.kind != Kind::Bolt);
    }
    importer.notes.dropped(scenario.sites.len(), "generated site", "in favour of the TaskManagers");
    importer.notes.gave(ends, "component", "a pin on one of the TaskManagers");
    Scenario { sites: to.sites.clone(), links: to.links.clone(), ..scenario }
}

fn warn_of_shared_hosts(all: &[TaskManager], importer: &mut Importer) {
    let mut counts = BTreeMap::new();
    all.iter().filter_map(|it| it.host.as_ref()).for_each(|it| *counts.entry(it).or_insert(0) += 1);
    let shared = Vec::from_iter(counts.into_iter().filter(|it| it.1 > 1).map(|it| it.0));
    if !shared.is_empty() {
        importer.notes.warn(format!(
            "Several TaskManagers run on {}, and each counts all the cores there.",
            listed(&shared)
        ));
    }
}
