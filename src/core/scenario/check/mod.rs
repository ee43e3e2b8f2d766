//! Finds every fault of a scenario at once, and resolves its ids on the way.
//!
//! It takes O(n log n) time in the number of elements, and runs after every edit in the page.

mod app;
mod faults;
mod index;
mod network;
mod tags;

use super::graph::Rates;
use super::{AppGraph, ContenderId, Program, Scenario};
use crate::core::diagnostic::{Diagnostic, Message, Path, Result, catalogue, quoted};
use crate::core::limits;
use faults::{Element, Faults};
use index::Index;
use std::collections::BTreeSet;

/// The faults of a scenario, and the parts of it that have none.
pub(crate) struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// The sites that each link joins; `None` if the network or the model has a fault.
    pub link_ends: Option<Vec<[u32; 2]>>,
    /// `None` for an application with a fault.
    pub apps: Vec<Option<CheckedApp>>,
}

/// What the check has worked out about an application without faults.
pub(crate) struct CheckedApp {
    pub graph: AppGraph,
    /// The components, with producers before consumers.
    pub order: Vec<usize>,
    pub rates: Vec<Rates>,
    /// The server of each spout, sink and pinned bolt.
    pub pins: Vec<Option<u32>>,
}

/// Fails at once on input past the limits; every other fault is listed in the result.
pub(crate) fn check(scenario: &Scenario) -> Result<Checked> {
    check_limits(scenario)?;
    let mut faults = Faults::default();
    let (link_ends, servers) = network::check(scenario, &mut faults);
    let link_ends = (faults.count() == 0).then_some(link_ends);

    let network = app::NetworkFacts {
        servers,
        tags: tags::ServerTags::of(scenario),
        least_capacity: network::least_capacity(scenario),
    };
    let mut ids = Index::default();
    let mut apps = Vec::with_capacity(scenario.apps.len());
    for (index, app) in scenario.apps.iter().enumerate() {
        let count_before = faults.count();
        if !ids.insert(&app.id, index) {
            faults.add_duplicate(Element::App(index, app), "application", &app.id);
        }
        let checked = app::check(index, app, &network, &mut faults);
        apps.push(checked.filter(|_| faults.count() == count_before));
    }
    check_names(scenario, &mut faults);
    check_programs(scenario, &mut faults);
    Ok(Checked { diagnostics: faults.into_diagnostics(), link_ends, apps })
}

/// No name may come twice among the rules, among the kept placements, or among the algorithms.
fn check_names(scenario: &Scenario, faults: &mut Faults) {
    let rules = scenario.rules.iter().map(|rule| ("rules", &rule.name));
    let kept = scenario.contenders.iter().map(|kept| ("contenders", &kept.name));
    let algorithms = scenario.algorithms.iter().map(|id| ("algorithms", id));
    let mut seen = BTreeSet::new();
    for (list, name) in rules.chain(kept).chain(algorithms) {
        if !seen.insert((list, name)) {
            faults.add(Element::Scenario, list, catalogue::duplicate_name(name));
        }
    }
}

/// Only Python can say whether a source is sound, so a faulty one fails when it runs.
fn check_programs(scenario: &Scenario, faults: &mut Faults) {
    // The listed algorithms run unasked, and the first of them must be able to place anything.
    for id in scenario.algorithms.iter().filter(|id| ContenderId::from(id.as_str()).is_program()) {
        faults.add(Element::Scenario, "algorithms", catalogue::program_among_algorithms(id));
    }
    for (index, Program { id, source }) in scenario.programs.iter().enumerate() {
        let mut add = |field: &str, message: Message| {
            let path = Path::from("programs").index(index).of(format!("program {}", quoted(id)));
            faults.add_at(Element::Scenario, path.field(field), message);
        };
        // The command line separates the ids of contenders by commas.
        let is_unusable = id.trim().is_empty()
            || id.chars().count() > limits::PROGRAM_ID_CHARACTERS
            || id.chars().any(|it| it == ',' || it.is_control());
        if is_unusable {
            add("id", catalogue::program_id_unusable(id, limits::PROGRAM_ID_CHARACTERS));
        } else if scenario.programs[..index].iter().any(|it| it.id == *id) {
            add("id", catalogue::duplicate_name(id));
        }
        if source.len() > limits::PROGRAM_BYTES {
            add("source", catalogue::over_limit(source.len(), "bytes", limits::PROGRAM_BYTES));
        }
    }
}

fn check_limits(scenario: &Scenario) -> Result<()> {
    crate::core::json::check_version("version", scenario.version, super::VERSION)?;
    limits::check("sites", "sites", scenario.sites.len(), limits::SITES)?;
    limits::check("links", "links", scenario.links.len(), limits::LINKS)?;
    limits::check("sites", "servers", scenario.servers().count(), limits::SERVERS)?;
    limits::check("apps", "applications", scenario.apps.len(), limits::APPS)?;
    limits::check("algorithms", "algorithms", scenario.algorithms.len(), limits::ALGORITHMS)?;
    limits::check("programs", "programs", scenario.programs.len(), limits::PROGRAMS)?;
    if let Some(timeline) = &scenario.timeline {
        let path = Path::from("timeline").field("events");
        limits::check(path, "events", timeline.events.len(), limits::EVENTS)?;
    }
    check_replica_limits(scenario)
}

/// Replicas multiply components, ids and streams, so a small file could ask for a huge problem.
fn check_replica_limits(scenario: &Scenario) -> Result<()> {
    let mut added_streams = 0usize;
    let mut id_bytes = 0usize;
    for (index, app) in scenario.apps.iter().enumerate() {
        let count = app.components.iter().fold(0usize, |sum, it| sum.saturating_add(it.copies()));
        if count > limits::COMPONENTS {
            let path = Path::from("apps").index(index).field("components");
            let what = "components (counting replicas) in one application";
            return limits::check(path, what, count, limits::COMPONENTS);
        }
        if count == app.components.len() {
            continue;
        }
        for component in &app.components {
            let bytes =
                component.id.len().max(component.name().len()).saturating_mul(component.copies());
            id_bytes = id_bytes.saturating_add(bytes);
        }
        let copies = |position: u32| app.components[position as usize].copies();
        for &(from, to) in AppGraph::of(app).edges() {
            added_streams = added_streams.saturating_add(copies(from) * copies(to) - 1);
        }
    }
    limits::check_id_bytes(id_bytes)?;
    limits::check("apps", "streams added by replicas", added_streams, limits::REPLICA_STREAMS)
}
