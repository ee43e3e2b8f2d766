//! Builds the structure of applications from a graph: which nodes belong to which application,
//! which are spouts, bolts and sinks, and which streams join them.

use super::groupings::{Grouping, Groupings, Regrouped};
use super::{cycles, figures};
use crate::core::diagnostic::{Error, Result, counted, quoted};
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::core::scenario::{App, Component, Kind};
use crate::io::formats::Importer;
use crate::io::formats::graph::{Edge, Node};
use crate::io::formats::ids::Ids;
use crate::io::formats::keys::Key;
use crate::io::formats::report::{ImportNoteKind, listed};
use std::collections::{BTreeMap, BTreeSet};

/// The part of the graph that is one application. Each edge comes with its ends as indices into
/// `nodes`.
#[derive(Default)]
struct Part<'a> {
    name: &'a str,
    nodes: Vec<&'a Node>,
    edges: Vec<([usize; 2], &'a Edge)>,
}

/// What was changed, over all the applications.
#[derive(Default)]
struct Changes {
    isolated: Vec<String>,
    closing: Vec<String>,
    to_spouts: Vec<String>,
    to_bolts: Vec<String>,
    repeated: usize,
    sinks: usize,
    figures: figures::Adjustments,
    regrouped: Regrouped,
}

pub(super) fn applications(importer: &mut Importer, name: &str) -> Result<Vec<App>> {
    let mut apps = Vec::new();
    let mut changes = Changes::default();
    for part in parts(importer, name)? {
        apps.extend(application(importer, part, &mut changes)?);
    }
    if apps.is_empty() && !importer.graph.is_own_export {
        let cause = "No edge joins two nodes, so there is no application.";
        let remedy = "Add the streams, or read it as a network.";
        return Err(Error::new("empty", "the input", cause, remedy));
    }
    let Changes { isolated, closing, to_spouts, to_bolts, repeated, sinks, figures, regrouped } =
        changes;
    let notes = &mut importer.notes;
    notes.dropped_these(&isolated, "node", "without edges");
    notes.dropped_these(&closing, "edge", "that closed a cycle");
    notes.took_these(&to_spouts, "node", "as spouts, for having no inputs");
    notes.took_these(&to_bolts, "node", "as bolts, for having both inputs and consumers");
    notes.merged(repeated, "stream", "with another between the same two components");
    notes.added(sinks, "sink", "to take results that had nowhere to go");
    if !importer.graph.directed && importer.graph.holds.is_none() {
        let text = "Took each edge to run from the end that is named first.";
        importer.notes.add(ImportNoteKind::Assumed, text.into());
    }
    figures.note(importer);
    regrouped.note(&mut importer.notes);
    Ok(apps)
}

/// Splits the graph by its nodes' `app` attribute.
fn parts<'a>(importer: &Importer<'a>, name: &'a str) -> Result<Vec<Part<'a>>> {
    let graph = importer.graph;
    let mut parts = Vec::<Part>::new();
    let mut index = BTreeMap::new();
    let mut places = Vec::new();
    for node in &graph.nodes {
        let name = graph.text(&node.attributes, Key::App).unwrap_or(name);
        let at = *index.entry(name).or_insert(parts.len());
        if at == parts.len() {
            parts.push(Part { name, ..Part::default() });
        }
        places.push((at, parts[at].nodes.len()));
        parts[at].nodes.push(node);
    }
    limits::check("the input", "applications", parts.len(), limits::APPS)?;
    for edge in &graph.edges {
        let [(part, from), (other, to)] = [places[edge.from], places[edge.to]];
        if part != other {
            let both = listed(&[parts[part].name, parts[other].name]);
            let cause = format!("The edge joins two applications, {both}.");
            let remedy = "Give both ends the same \"app\".";
            return Err(Error::new("bad-value", graph.place(edge.line), cause, remedy));
        }
        parts[part].edges.push(([from, to], edge));
    }
    Ok(parts)
}

fn application(
    importer: &mut Importer,
    mut part: Part,
    changes: &mut Changes,
) -> Result<Option<App>> {
    let graph = importer.graph;
    let own = importer.graph.is_own_export;
    let mut taken = Ids::default();
    let ids = if own {
        let labels =
            part.nodes.iter().map(|it| graph.text(&it.attributes, Key::Label).unwrap_or(&it.id));
        labels.map(|it| taken.claim(it)).collect()
    } else {
        taken.claim_all(&part.nodes)
    };
    break_cycles(importer, &mut part, &ids, changes)?;
    let mut incident = vec![figures::IncidentEdges::default(); ids.len()];
    for &([from, to], edge) in &part.edges {
        incident[to].entering.push((from, edge));
        incident[from].leaving.push((to, edge));
    }
    let mut components = Vec::new();
    // A wait that stands on a component holds for the streams into it.
    let mut waits = Vec::new();
    let mut sinks = Vec::new();
    let mut streams: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    let mut groupings = Groupings::new();
    for ((node, id), edges) in part.nodes.iter().zip(&ids).zip(&incident) {
        let figures::IncidentEdges { entering, leaving } = edges;
        if entering.is_empty() && leaving.is_empty() && !own {
            changes.isolated.push(id.clone());
            continue;
        }
        let kind = match declared_kind(node) {
            Some(kind) if own => kind,
            _ => kind(node, id, !entering.is_empty(), !leaving.is_empty(), changes),
        };
        let mut seen = BTreeSet::new();
        let inputs: Vec<String> =
            entering.iter().filter(|it| seen.insert(it.0)).map(|it| ids[it.0].clone()).collect();
        changes.repeated += entering.len() - inputs.len();
        let server = graph.text(&node.attributes, Key::Server).map(Into::into);
        let mut component =
            Component { id: id.clone(), kind, inputs, server, ..Component::default() };
        figures::read(importer, node, edges, &mut component, &mut changes.figures)?;
        for (consumer, terms) in figures::streams(importer, leaving, &mut component)? {
            streams.entry(&ids[consumer]).or_default().insert(id.clone(), terms);
        }
        for (producer, edge) in entering.iter().filter(|_| component.replicas > Some(1)) {
            if let Some(grouping) = Grouping::of(edge) {
                groupings.entry(id.clone()).or_default().insert(ids[*producer].clone(), grouping);
            }
        }
        components.push(component);
        waits.push(importer.time(node.line, &node.attributes, Key::Wait)?);
        if !own && kind != Kind::Sink && (leaving.is_empty() || node.feeds_sink) {
            sinks.push(Component::sink(&taken.claim(&sink_after(id)), vec![id.clone()], None));
        }
    }
    for (component, wait_s) in components.iter_mut().zip(waits) {
        component.streams = streams.remove(&component.id).unwrap_or_default();
        for input in component.inputs.iter().filter(|_| wait_s.is_some()) {
            let terms = component.streams.entry(input.clone()).or_default();
            terms.wait_s = terms.wait_s.or(wait_s);
        }
    }
    changes.sinks += sinks.len();
    components.extend(sinks);
    super::check_size(part.name, components.len())?;
    let components = changes.regrouped.apply(part.name, components, &groupings, &mut taken)?;
    let (deadline_s, deadline_share) = deadline(importer, &part)?;
    let wait_s = wait(importer, &part)?;
    Ok((!components.is_empty()).then(|| App {
        id: part.name.into(),
        label: None,
        deadline_s,
        deadline_share,
        wait_s,
        components,
    }))
}

/// The id of the sink that is added after a bolt.
pub(crate) fn sink_after(bolt: &str) -> String {
    format!("{bolt} out")
}

/// The earliest deadline that the graph, or any of the application's nodes or edges, gives, and the
/// greatest share of the tuples that it is for.
fn deadline(importer: &mut Importer, part: &Part) -> Result<(Option<f64>, Option<f64>)> {
    let whole = (importer.graph.attributes_line, &importer.graph.attributes);
    let nodes = part.nodes.iter().map(|it| (it.line, &it.attributes));
    let edges = part.edges.iter().map(|(_, it)| (it.line, &it.attributes));
    let places = nodes.chain(edges).chain([whole]);
    let deadline_s = importer.deadline(places.clone())?;
    Ok((deadline_s, importer.deadline_share(places)?.filter(|_| deadline_s.is_some())))
}

/// The longest wait that the graph, or any of the application's nodes or edges, gives for all its
/// streams.
fn wait(importer: &mut Importer, part: &Part) -> Result<Option<f64>> {
    let whole = (importer.graph.attributes_line, &importer.graph.attributes);
    let mut longest = importer.time(whole.0, whole.1, Key::Wait)?;
    let nodes = part.nodes.iter().map(|it| (it.line, &it.attributes));
    let edges = part.edges.iter().map(|(_, it)| (it.line, &it.attributes));
    for (line, attributes) in nodes.chain(edges).chain([whole]) {
        let own = importer.time(line, attributes, Key::AppWait)?;
        longest = if own > longest { own } else { longest };
    }
    Ok(longest)
}

/// Drops the edges that close cycles if the options allow that, and otherwise refuses the first
/// cycle.
fn break_cycles(
    importer: &mut Importer,
    part: &mut Part,
    ids: &[String],
    changes: &mut Changes,
) -> Result<()> {
    let ends: Vec<[usize; 2]> = part.edges.iter().map(|it| it.0).collect();
    let (closing, cycle) = cycles::back_edges(ids.len(), &ends);
    let Some(&first) = closing.first() else { return Ok(()) };
    if importer.options.drop_cycles != Some(true) {
        let mut names: Vec<String> = cycle.iter().take(12).map(|&it| quoted(&ids[it])).collect();
        names.extend((cycle.len() > names.len()).then(|| "…".into()));
        let [from, to] = ends[first].map(|it| quoted(&ids[it]));
        let cause = format!("The streams form a cycle: {} → {to}.", names.join(" → "));
        let more = if closing.len() > 1 {
            format!(", and {}", counted(closing.len() - 1, "other"))
        } else {
            String::new()
        };
        let remedy = format!("Drop the edge that closes it, {from} → {to}{more}.");
        return Err(Error::new(
            "cycle",
            importer.graph.place(part.edges[first].1.line),
            cause,
            remedy,
        ));
    }
    importer.used.drop_cycles = Some(true);
    for &edge in &closing {
        let [from, to] = ends[edge];
        changes.closing.push(format!("{} → {}", ids[from], ids[to]));
    }
    let closing: BTreeSet<usize> = inserted(closing);
    let kept = (0..ends.len()).filter(|it| !closing.contains(it));
    part.edges = kept.map(|it| part.edges[it]).collect();
    Ok(())
}

fn declared_kind(node: &Node) -> Option<Kind> {
    match &*node.attributes.text(Key::Kind)?.to_lowercase() {
        "spout" | "source" => Some(Kind::Spout),
        "bolt" | "operator" | "processor" => Some(Kind::Bolt),
        "sink" => Some(Kind::Sink),
        _ => None,
    }
}

/// Decides a node's kind by its edges. A node without consumers is a sink, unless the file calls it
/// something else or gives it work to do.
fn kind(
    node: &Node,
    id: &str,
    has_inputs: bool,
    has_consumers: bool,
    changes: &mut Changes,
) -> Kind {
    let declared = declared_kind(node);
    let works = node.attributes.has_any(&[Key::CyclesPerTuple]);
    let kind = match (has_inputs, has_consumers, declared) {
        (false, ..) => Kind::Spout,
        (_, false, Some(Kind::Sink)) => Kind::Sink,
        (_, false, None) if !works => Kind::Sink,
        _ => Kind::Bolt,
    };
    match (declared, kind) {
        (Some(Kind::Bolt | Kind::Sink), Kind::Spout) => changes.to_spouts.push(id.into()),
        (Some(Kind::Spout | Kind::Sink), Kind::Bolt) => changes.to_bolts.push(id.into()),
        _ => {}
    }
    kind
}
