//! Describes a network or its applications as nodes and edges with attributes. The GraphML and DOT
//! writers both start from this, so they hold the same figures.

use crate::core::keyed::inserted;
use crate::core::scenario::{App, Assumed, Component, Kind, Scenario, Site};
use crate::io::formats::graph::{OWN_MARK, OWN_VERSION};
use crate::io::formats::ids::Ids;
use crate::io::formats::table::number;
use std::collections::BTreeMap;

/// The attribute that holds an element's `assumed`.
pub(super) const MARKS: &str = "assumed_figures";

pub(crate) struct ExportGraph {
    pub directed: bool,
    pub(super) about: Vec<Attribute>,
    /// A network is one group, and each application is one.
    pub(super) groups: Vec<Group>,
}

pub(super) struct Group {
    pub name: Option<String>,
    pub nodes: Vec<Node>,
    pub edges: Vec<([String; 2], Vec<Attribute>)>,
}

pub(super) struct Node {
    pub id: String,
    pub kind: Option<Kind>,
    pub attributes: Vec<Attribute>,
}

pub(super) struct Attribute {
    pub name: &'static str,
    pub text: String,
    pub is_number: bool,
}

fn attributes(
    texts: &[(&'static str, Option<&str>)],
    numbers: &[(&'static str, Option<f64>)],
) -> Vec<Attribute> {
    let texts = texts.iter().filter_map(|&(name, text)| {
        Some(Attribute { name, text: escape(text?), is_number: false })
    });
    let numbers = numbers.iter().filter_map(|&(name, value)| {
        Some(Attribute { name, text: number(value?), is_number: true })
    });
    texts.chain(numbers).collect()
}

impl ExportGraph {
    fn new(scenario: &Scenario, holds: &str, groups: Vec<Group>) -> Self {
        let version = OWN_VERSION.to_string();
        let about = [
            (OWN_MARK, Some(&*version)),
            ("holds", Some(holds)),
            ("name", scenario.name.as_deref()),
        ];
        Self { directed: holds == "application", about: attributes(&about, &[]), groups }
    }

    pub(crate) fn of_network(scenario: &Scenario) -> Self {
        let edges = scenario.links.iter().map(|link| {
            let figures = link.figures().map(|(name, _, value)| (name, value));
            let marks = marks(&link.assumed);
            let texts = [("link_id", link.id.as_deref()), (MARKS, marks.as_deref())];
            ([escape(&link.from), escape(&link.to)], attributes(&texts, &figures))
        });
        let group = Group {
            name: None,
            nodes: scenario.sites.iter().map(site).collect(),
            edges: edges.collect(),
        };
        Self::new(scenario, "network", vec![group])
    }

    pub(crate) fn of_apps(scenario: &Scenario) -> Self {
        let mut taken = Ids::default();
        let groups = scenario.apps.iter().map(|app| {
            let ids = app
                .components
                .iter()
                .map(|it| (&*it.id, taken.claim(&escape(&format!("{}/{}", app.id, it.id)))));
            let ids: BTreeMap<&str, String> = inserted(ids);
            let mut group =
                Group { name: Some(escape(&app.id)), nodes: Vec::new(), edges: Vec::new() };
            for consumer in &app.components {
                let to = &ids[&*consumer.id];
                group.nodes.push(component(app, consumer, to.clone()));
                for input in &consumer.inputs {
                    let Some(from) = ids.get(&**input) else { continue };
                    let terms = consumer.streams.get(input).copied().unwrap_or_default();
                    let share = if terms.has_assumed_share() { "assumed_share" } else { "share" };
                    let wait = if terms.has_assumed_wait() { "assumed_wait_s" } else { "wait_s" };
                    let figures = [
                        (share, terms.share),
                        ("tuple_bytes", terms.tuple_bytes),
                        (wait, terms.wait_s),
                    ];
                    group.edges.push(([from.clone(), to.clone()], attributes(&[], &figures)));
                }
            }
            group
        });
        Self::new(scenario, "application", groups.collect())
    }
}

fn as_json(list: &[impl serde::Serialize]) -> Option<String> {
    (!list.is_empty()).then(|| crate::core::json::compact(list))
}

fn marks(assumed: &Assumed) -> Option<String> {
    (!assumed.is_empty()).then(|| crate::core::json::compact(assumed))
}

fn site(site: &Site) -> Node {
    let marks = marks(&site.assumed);
    let servers = as_json(&site.servers);
    let tags = as_json(&site.tags);
    let texts = [
        ("label", site.label.as_deref()),
        ("servers", servers.as_deref()),
        ("tags", tags.as_deref()),
        (MARKS, marks.as_deref()),
    ];
    let numbers = [
        ("lan_bps", site.lan_bps),
        ("lat", site.lat),
        ("lon", site.lon),
        ("x", site.plane.map(|it| it[0])),
        ("y", site.plane.map(|it| it[1])),
        ("position_x", site.position.map(|it| it[0])),
        ("position_y", site.position.map(|it| it[1])),
    ];
    Node { id: escape(&site.id), kind: None, attributes: attributes(&texts, &numbers) }
}

fn component(app: &App, it: &Component, id: String) -> Node {
    let marks = marks(&it.assumed);
    let requires = as_json(&it.requires);
    let avoids = as_json(&it.avoids);
    let texts = [
        ("label", Some(&*it.id)),
        ("app", Some(&*app.id)),
        ("kind", Some(it.kind.noun())),
        ("server", it.server.as_deref()),
        ("requires", requires.as_deref()),
        ("avoids", avoids.as_deref()),
        (MARKS, marks.as_deref()),
    ];
    let numbers = [
        ("tuples_per_s", it.tuples_per_s),
        ("cycles_per_tuple", it.cycles_per_tuple),
        ("selectivity", it.selectivity),
        ("tuple_bytes", it.tuple_bytes),
        ("replicas", it.replicas.map(f64::from)),
        ("beta", it.beta),
        ("memory_bytes", it.memory_bytes),
        ("state_bytes", it.state_bytes),
        ("threads", it.threads.map(f64::from)),
        ("window_s", it.window_s),
        ("app_wait_s", app.wait_s),
        ("deadline_s", app.deadline_s),
        ("deadline_share", app.deadline_share),
        ("position_x", it.position.map(|it| it[0])),
        ("position_y", it.position.map(|it| it[1])),
    ];
    Node { id, kind: Some(it.kind), attributes: attributes(&texts, &numbers) }
}

/// Ids are any text, but XML cannot hold control characters, nor DOT every backslash. Those become
/// `%` and four hexadecimal digits, and so does a `%` that would look like that.
fn escape(text: &str) -> String {
    let awkward = |at: usize, it: char| {
        crate::core::diagnostic::printable(it) != it || it == '\\' || escaped(&text[at..]).is_some()
    };
    let write = |(at, it): (usize, char)| {
        if awkward(at, it) { format!("%{:04X}", it as u32) } else { it.into() }
    };
    text.char_indices().map(write).collect()
}

/// The character of an escape at the start of the text.
fn escaped(text: &str) -> Option<char> {
    let digits = text
        .strip_prefix('%')?
        .get(..4)
        .filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

pub(crate) fn unescape(text: &str) -> String {
    let mut result = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (character, length) = escaped(rest).map_or((first, first.len_utf8()), |it| (it, 5));
        result.push(character);
        rest = &rest[length..];
    }
    result
}
