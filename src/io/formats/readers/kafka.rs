//! Reads the text that Kafka Streams' `Topology.describe()` prints. Its arrows give only the edges
//! within each sub-topology. The other edges are inferred from shared topics and state stores.

use super::{after, lines};
use crate::core::diagnostic::Result;
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{CHECK_WHOLE, Edge, Graph, malformed};
use crate::io::formats::keys::Key;
use crate::io::formats::report::{ImportNoteKind, listed};
use petgraph::graph::DiGraph;
use petgraph::visit::{Dfs, Walker};
use regex_lite::RegexBuilder;
use std::collections::{BTreeMap, BTreeSet};

/// Matching topics with patterns takes time in proportion to the product of these two limits.
const MAX_MATCHED: usize = 500_000;
const PATTERN_BYTES: usize = 16_384;

/// What follows `Source:`, `Processor:` or `Sink:`, and which it was.
fn declaration(line: &str) -> Option<(&'static str, &str)> {
    ["source", "processor", "sink"]
        .into_iter()
        .find_map(|kind| Some((kind, after(after(line, kind)?, ":")?)))
}

pub(super) fn detect(text: &str) -> bool {
    let has = |test: fn(&str) -> bool| lines(text).any(|(line, _)| test(line));
    has(|it| declaration(it).is_some())
        && has(|it| it.starts_with("-->") || after(it, "Sub-topology:").is_some())
}

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(',')
        .map(|it| it.trim_matches([' ', '\u{a0}', '[', ']', ')']))
        .filter(|it| !it.is_empty())
}

pub(super) fn read(text: &str, mut graph: Graph) -> Result<Graph> {
    let mut writers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut stores: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut stateless = BTreeSet::new();
    let mut readers = Vec::new();
    let mut arrows = Vec::new();
    let mut patterns = Vec::new();
    let mut dynamic = Vec::new();
    for (text, line) in lines(text) {
        if let Some((kind, rest)) = declaration(text) {
            let (name, detail) = rest.split_once(" (").unwrap_or((rest, ""));
            let mut attributes = Attributes::default();
            attributes.put(Key::Kind, kind);
            let node = graph.add_node(name.trim(), line, attributes)?;
            let (what, list) = detail.split_once(':').unwrap_or_default();
            let listed = names(list);
            match kind {
                "source" if is_pattern(list) => {
                    patterns.push((node, list.strip_suffix(')').unwrap_or(list).trim()))
                }
                "source" => readers.push((node, listed.collect::<Vec<_>>())),
                "sink" if what.contains("extractor") => dynamic.push(name.trim()),
                "sink" => listed.for_each(|topic| writers.entry(topic).or_default().push(node)),
                _ if names(list).next().is_none() => {
                    stateless.insert(node);
                }
                _ => listed.for_each(|store| stores.entry(store).or_default().push(node)),
            }
        } else if let Some((arrow @ ("-->" | "<--"), others)) = text.split_at_checked(3) {
            let orphan =
                || malformed(line, "This arrow follows no source, processor or sink.", CHECK_WHOLE);
            let node = graph.nodes.len().checked_sub(1).ok_or_else(orphan)?;
            arrows.extend(
                names(others).filter(|it| *it != "none").map(|other| (node, arrow, other, line)),
            );
        }
    }
    // Each edge is listed at both its ends.
    let mut seen = BTreeSet::new();
    for (node, arrow, other, line) in arrows {
        let other = graph.find_declared(other, line)?;
        let (from, to) = if arrow == "-->" { (node, other) } else { (other, node) };
        if seen.insert((from, to)) {
            graph.add_plain_edge(from, to, line)?;
        }
    }
    split_at_branches(&mut graph, &stateless);
    readers.extend(matching(&mut graph, &patterns, &writers)?);
    if !dynamic.is_empty() {
        graph.notes.warn(format!(
            "The topic of {} is chosen at run time, so no source is joined to it. Draw that stream if there is one.",
            listed(&dynamic)
        ));
    }
    join_through_topics(&mut graph, &readers, &writers)?;
    join_through_stores(&mut graph, &stores)?;
    let stores = Vec::from_iter(stores.keys());
    graph.notes.dropped_these(&stores, "state store", ", for which no size is given");
    Ok(graph)
}

/// Divides each branch's tuples among its children. The text does not mark a branch, but a branch
/// and its children are processors without stores, and the children are named after it.
fn split_at_branches(graph: &mut Graph, stateless: &BTreeSet<usize>) {
    let mut branches = stateless.clone();
    for Edge { from, to, .. } in &graph.edges {
        let [parent, child] = [from, to].map(|&it| &graph.nodes[it].id);
        let is_named = child.starts_with(parent) || child.starts_with("KSTREAM-BRANCHCHILD-");
        if !is_named || !stateless.contains(to) {
            branches.remove(from);
        }
    }
    let edges = graph.edges.iter().enumerate().filter(|it| branches.contains(&it.1.from));
    let children: Vec<_> = edges.map(|(at, it)| (at, graph.nodes[it.to].id.clone())).collect();
    graph.split_outputs_evenly(&Vec::from_iter(children.iter().map(|(at, child)| (*at, &**child))));
}

/// Adds edges from the writers of each state store to its readers. The text does not say who writes
/// a store. A processor without successors can do nothing else, so it is taken as a writer. If
/// there is none, the joins are the readers and the other processors are the writers.
fn join_through_stores(graph: &mut Graph, stores: &BTreeMap<&str, Vec<usize>>) -> Result<()> {
    let arrows = graph.edges.len();
    let producers: BTreeSet<usize> = inserted(graph.edges.iter().map(|it| it.from));
    let names: Vec<String> = graph.nodes.iter().map(|it| it.id.to_lowercase()).collect();
    let mut upstream = DiGraph::<(), (), usize>::default();
    for _ in &graph.nodes {
        upstream.add_node(());
    }
    upstream.extend_with_edges(graph.edges.iter().map(|it| (it.to, it.from)));
    for users in stores.values().filter(|it| it.len() > 1) {
        let (mut readers, mut writers): (Vec<usize>, Vec<usize>) =
            users.iter().partition(|it| producers.contains(it));
        if writers.is_empty() {
            (readers, writers) = users.iter().partition(|&&it| names[it].contains("join"));
            // The halves of a join of two streams, or of two tables, have their arrows already.
            readers.retain(|&it| !names[it].contains("this") && !names[it].contains("other"));
        }
        for from in writers {
            graph.count_bytes(upstream.edge_count() + upstream.node_count())?;
            // A reader that leads to the writer would close a cycle.
            let before = Dfs::new(&upstream, from.into()).iter(&upstream);
            let fed = upstream.neighbors_directed(from.into(), petgraph::Incoming);
            let passed: BTreeSet<usize> = inserted(before.chain(fed).map(|it| it.index()));
            for &to in readers.iter().filter(|it| !passed.contains(it)) {
                upstream.add_edge(to.into(), from.into(), ());
                let line = graph.nodes[to].line;
                graph.add_plain_edge(from, to, line)?;
            }
        }
    }
    let joins = graph.edges.len() - arrows;
    graph.notes.added(joins, "stream", "from a table to a processor that reads its store");
    Ok(())
}

/// A source's topics stand in brackets, and a pattern does not.
fn is_pattern(topics: &str) -> bool {
    let list = topics.trim().strip_prefix('[').and_then(|it| it.strip_suffix("])"));
    !topics.trim().is_empty() && list.is_none_or(|it| it.contains(['[', ']', '*', '\\', '|']))
}

/// For each source with a pattern, the topics written here whose whole name it matches.
fn matching<'a>(
    graph: &mut Graph,
    patterns: &[(usize, &str)],
    writers: &BTreeMap<&'a str, Vec<usize>>,
) -> Result<Vec<(usize, Vec<&'a str>)>> {
    let letters: usize = writers.keys().map(|it| it.len()).sum();
    limits::check(
        "the input",
        "letters to match with patterns",
        patterns.len().saturating_mul(letters + 100),
        MAX_MATCHED,
    )?;
    let mut readers = Vec::new();
    let mut unread = Vec::new();
    for &(node, pattern) in patterns {
        match RegexBuilder::new(&format!("^(?:{pattern})$")).size_limit(PATTERN_BYTES).build() {
            Ok(regex) => readers
                .push((node, writers.keys().copied().filter(|it| regex.is_match(it)).collect())),
            Err(_) => unread.push(pattern),
        }
    }
    graph.notes.took(
        readers.len(),
        "pattern",
        "of topics as reading those written here that it matches, or else topics from outside",
    );
    if !unread.is_empty() {
        graph.notes.warn(format!(
            "No sink is joined to these patterns, which could not be read: {}.",
            listed(&unread)
        ));
    }
    Ok(readers)
}

/// Adds an edge from each sink to each source that reads the topic which it writes.
fn join_through_topics(
    graph: &mut Graph,
    readers: &[(usize, Vec<&str>)],
    writers: &BTreeMap<&str, Vec<usize>>,
) -> Result<()> {
    let arrows = graph.edges.len();
    for (to, topics) in readers {
        let (inner, outer): (Vec<&str>, _) =
            topics.iter().partition(|it| writers.contains_key(**it));
        let line = graph.nodes[*to].line;
        let mut producers: Vec<usize> = Vec::new();
        // A source that becomes a bolt must not lose the topics that come from outside.
        for topic in outer.iter().filter(|_| !inner.is_empty()) {
            let id = format!("topic {topic}");
            producers.push(graph.find_or_add(&id, line, &Attributes::default())?);
        }
        for &from in inner.iter().flat_map(|it| &writers[it]).chain(&producers) {
            graph.add_plain_edge(from, *to, line)?;
        }
    }
    if let joins @ 1.. = graph.edges.len() - arrows {
        let text = format!(
            "Joined sinks to sources through their topics, which gave {joins} of the edges."
        );
        graph.notes.add(ImportNoteKind::Merged, text);
    }
    Ok(())
}
