//! Reads Apache Flink's plans, from `getExecutionPlan`, the REST API, `flink info`, `EXPLAIN` or
//! `COMPILE PLAN`. Each vertex becomes a component. A job that comes with its counters is read by
//! `cluster` instead.

mod chain;
pub(super) mod cluster;
mod components;
pub(super) mod counters;
mod streams;
mod task_managers;
mod windows;

use crate::core::diagnostic::Result;
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Graph, MAX_EDGES, malformed};
use crate::io::formats::keys::Key;
use crate::io::formats::syntax::{json, tree::Tree};
use chain::Operator;
use std::collections::{BTreeMap, BTreeSet};
use windows::Windows;

const READ: [&str; 8] =
    ["id", "type", "pact", "contents", "description", "parallelism", "inputs", "predecessors"];

fn plan(top: &Tree) -> &Tree {
    top.get("plan").unwrap_or(top)
}

pub(super) fn detect(top: &Tree) -> bool {
    let has = |tree: &Tree, keys: &[&str]| keys.iter().any(|key| tree.get(key).is_some());
    let is_vertex = |node| has(node, &["pact", "predecessors", "operator_strategy", "inputs"]);
    let nodes = plan(top).items("nodes").unwrap_or_default();
    let lists_inputs = !has(top, &["links", "edges"])
        && (has(top, &["plan", "jid"]) || nodes.iter().any(is_vertex));
    !nodes.is_empty() && (lists_inputs || has(top, &["flinkVersion"]))
}

/// Whether it is what a command printed: a plan, with other text around it.
pub(super) fn is_printed(text: &str) -> bool {
    ["Execution Plan ==", "- Execution Plan -"].iter().any(|it| text.contains(it))
        || ["\"nodes\"", "\"pact\""].iter().all(|it| text.contains(it))
}

pub(super) fn read_printed(text: &str, mut graph: Graph) -> Result<Graph> {
    let mut starts = text
        .match_indices("\"nodes\"")
        .filter_map(|(at, _)| text[..at].trim_end().strip_suffix('{'));
    let before = starts.next().ok_or_else(|| {
        let remedy = "Print it with EXPLAIN JSON_EXECUTION_PLAN, or with flink info.";
        malformed(1, "This is Flink's account of a job, but has no plan in JSON.", remedy)
    })?;
    let rest = &text[before.len()..];
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<serde::de::IgnoredAny>();
    let length = values.next().and_then(|it| it.ok()).map_or(rest.len(), |_| values.byte_offset());
    // The line breaks before it stay, so that an error names the file's own line.
    let top = json::parse(&(before.matches('\n').collect::<String>() + &rest[..length]))?;
    graph.mapping.note_unread("the text around the plan");
    graph.notes.dropped(starts.count(), "plan", "after the first");
    read(&top, graph)
}

pub(super) fn read(top: &Tree, mut graph: Graph) -> Result<Graph> {
    for part in [top, plan(top)] {
        part.note_unread(&mut graph, &["name", "plan", "vertices", "nodes", "edges"]);
    }
    graph.name = plan(top).text_of("name").map(Into::into);
    let vertices = top.items("vertices")?.iter();
    let names: BTreeMap<&str, &str> =
        inserted(vertices.filter_map(|it| it.text_of("id").zip(it.text_of("name"))));
    let nodes = plan(top).items("nodes")?;
    let ids = nodes.iter().map(|node| node.required(&["id"], "The node"));
    let ids: Vec<String> = ids.collect::<Result<_>>()?;
    let mut inputs = Vec::new();
    for (node, id) in nodes.iter().zip(&ids) {
        node.note_unread(&mut graph, &READ);
        for input in node.items("inputs")?.iter().chain(node.items("predecessors")?) {
            let from = input
                .text()
                .map_or_else(|| input.required(&["id"], "The input"), |it| Ok(it.into()))?;
            input.note_unread(&mut graph, &["id", "ship_strategy"]);
            inputs.push(Input { from, to: id, tree: input });
        }
    }
    let edges = top.items("edges")?;
    let targets = edges.iter().map(|it| it.required(&["target"], "The edge"));
    let targets: Vec<String> = targets.collect::<Result<_>>()?;
    for (tree, to) in edges.iter().zip(&targets) {
        tree.note_unread(&mut graph, &["source", "target"]);
        inputs.push(Input { from: tree.required(&["source"], "The edge")?, to, tree });
    }
    let exchanges = bypass_exchanges(nodes, &ids, &mut inputs);
    graph.notes.merged(exchanges.len(), "Exchange node", "into the streams that they partition");
    let chains =
        nodes.iter().zip(&ids).map(|(node, id)| operators(node, names.get(&**id).copied()));
    let chains: Vec<Vec<Operator>> = chains.collect();
    let loop_ends = close_loops(&ids, &chains, &mut inputs)?;
    let connected: BTreeSet<&str> = inserted(inputs.iter().flat_map(|it| [&*it.from, it.to]));
    let mut joined = 0;
    let mut all_windows = Vec::new();
    for ((node, id), operators) in nodes.iter().zip(&ids).zip(&chains) {
        if loop_ends.contains(&**id) || exchanges.contains_key(&**id) {
            continue;
        }
        if operators.len() > 1 && !connected.contains(&**id) {
            unchain(&mut graph, node, id, operators)?;
            continue;
        }
        joined += usize::from(operators.len() > 1);
        let sinks = operators.iter().filter(|it| is_sink(&it.name)).count();
        let has_sink = node.text_of("pact") == Some("Data Sink") || sinks > 0;
        let only_sink = has_sink && (operators.len() <= 1 || sinks == operators.len());
        let name = chain::written(operators);
        let mut attributes = attributes(node, &name, only_sink);
        let windows = Windows::in_description(description(node));
        if let Some(seconds) = windows.seconds {
            attributes.put_in(Key::Window, &seconds.to_string(), "s");
        }
        all_windows.push((name, windows));
        let at = graph.add_node(id, node.line, attributes)?;
        graph.nodes[at].feeds_sink = has_sink && !only_sink;
    }
    for Input { from, to, tree } in &inputs {
        let mut attributes = Attributes::default();
        attributes.put_if_some(Key::Grouping, tree.text_of("ship_strategy"));
        graph.connect([from, to], tree.line, attributes)?;
    }
    windows::note(&all_windows, &mut graph.notes);
    graph.notes.took(joined, "chain", "of operators as one component each");
    let iterations = loop_ends.len() / 2;
    graph.notes.took(iterations, "iteration", "as a stream from its tail back to its head");
    Ok(graph)
}

struct Input<'a> {
    from: String,
    to: &'a str,
    tree: &'a Tree,
}

/// A compiled plan has a node where a stream is partitioned, though no operator runs there. This
/// joins what stands on either side, and returns each such node's id with its producer's.
fn bypass_exchanges<'a>(
    nodes: &[Tree],
    ids: &[String],
    inputs: &mut Vec<Input<'a>>,
) -> BTreeMap<&'a str, String> {
    let is_exchange =
        |node: &Tree| node.text_of("type").is_some_and(|it| it.contains("-exec-exchange"));
    let all: BTreeSet<&str> =
        inserted(nodes.iter().zip(ids).filter(|it| is_exchange(it.0)).map(|it| it.1.as_str()));
    let entering = inputs.extract_if(.., |it| all.contains(it.to) && !all.contains(&*it.from));
    let producers: BTreeMap<&str, String> = inserted(entering.map(|it| (it.to, it.from)));
    for input in inputs {
        if let Some(producer) = producers.get(&*input.from) {
            input.from.clone_from(producer);
        }
    }
    producers
}

/// A plan hides an iteration's way back behind a sink and a source with the same number. This
/// joins what feeds the one to what the other feeds, and returns the ids of both.
fn close_loops<'a>(
    ids: &'a [String],
    chains: &[Vec<Operator>],
    inputs: &mut Vec<Input>,
) -> Result<BTreeSet<&'a str>> {
    let numbered = |prefix: &str| -> BTreeMap<&str, &'a str> {
        let alone = chains.iter().zip(ids).filter(|it| it.0.len() == 1);
        inserted(alone.filter_map(|(it, id)| Some((it[0].name.strip_prefix(prefix)?, &**id))))
    };
    let heads = numbered("IterationSource-");
    let tails = numbered("IterationSink-");
    let tail_of: BTreeMap<&str, &str> =
        inserted(heads.iter().filter_map(|(number, &id)| Some((id, *tails.get(number)?))));
    let mut feeding: BTreeMap<&str, Vec<String>> =
        inserted(tail_of.values().map(|&it| (it, Vec::new())));
    for input in std::mem::take(inputs) {
        match feeding.get_mut(input.to) {
            Some(producers) => producers.push(input.from),
            None => inputs.push(input),
        }
    }
    for input in std::mem::take(inputs) {
        match tail_of.get(&*input.from) {
            Some(tail) => {
                inputs.extend(feeding[tail].iter().map(|it| Input { from: it.clone(), ..input }))
            }
            None => inputs.push(input),
        }
        limits::check("the input", "edges", inputs.len(), MAX_EDGES)?;
    }
    Ok(tail_of.into_iter().flat_map(<[&str; 2]>::from).collect())
}

/// A job that is one chain has no edges, so its operators become the components.
fn unchain(graph: &mut Graph, node: &Tree, id: &str, operators: &[Operator]) -> Result<()> {
    let first = graph.nodes.len();
    let line = node.line;
    for (index, Operator { name, parent }) in operators.iter().enumerate() {
        let attributes = attributes(node, name, is_sink(name));
        let to = graph.add_node(&format!("{index}-{id}"), line, attributes)?;
        if let Some(parent) = parent {
            graph.add_plain_edge(first + parent, to, line)?;
        }
    }
    graph.notes.took(operators.len(), "operator", "of a lone chain as components of their own");
    Ok(())
}

fn attributes(node: &Tree, name: &str, sink: bool) -> Attributes {
    let mut attributes = Attributes::default();
    attributes.put(Key::Label, name);
    let source = node.text_of("pact") == Some("Data Source")
        || name.split(" → ").next().is_some_and(|it| it.contains("Source"));
    let kind = match (sink, source) {
        (true, _) => "sink",
        (false, true) => "source",
        (false, false) => "operator",
    };
    attributes.put(Key::Kind, kind);
    // A plan has -1 where the cluster's default applies.
    if let Some(parallelism) = node.text_of("parallelism").filter(|it| !it.starts_with('-')) {
        attributes.put(Key::Parallelism, parallelism);
    }
    attributes
}

/// The operators of a vertex. Its name gives shorter labels than its description does, but a comma
/// in the name can hide the tree. So the name is used only if both agree on the number.
fn operators(node: &Tree, name: Option<&str>) -> Vec<Operator> {
    let shortest = ["description", "type", "contents"].iter().find_map(|it| node.text_of(it));
    let described = chain::operators(shortest.unwrap_or(""));
    let named = name.map(chain::operators);
    named.filter(|it| described.len() <= 1 || it.len() == described.len()).unwrap_or(described)
}

/// The fullest account of a vertex's operators.
fn description(node: &Tree) -> &str {
    ["description", "contents", "type"].iter().find_map(|it| node.text_of(it)).unwrap_or("")
}

fn is_sink(operator: &str) -> bool {
    operator == "Sink"
        || operator.contains("Sink: ")
        || operator.ends_with(": Writer")
        || operator.ends_with(": Committer")
}
