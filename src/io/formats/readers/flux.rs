//! Reads Apache Storm's topologies in the Flux format, as YAML or as JSON.

use crate::core::diagnostic::Result;
use crate::core::keyed::inserted;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Edge, Graph, malformed};
use crate::io::formats::keys::Key;

use crate::io::formats::syntax::{tree::Tree, yaml};
use std::collections::BTreeMap;

const SECTIONS: [&str; 4] = ["spouts", "bolts", "streams", "topologySource"];
/// While the YAML is parsed, a placeholder's ASCII characters are moved this far, into a private-use plane.
const HIDDEN: u32 = 0xf_0000;

pub(super) fn detect(text: &str) -> bool {
    super::lines(text)
        .filter_map(|(line, _)| line.split_once(':'))
        .any(|(key, _)| SECTIONS.contains(&key.trim_matches(['"', '\'', ' '])))
}

pub(super) fn is_topology(top: &Tree) -> bool {
    top.has_list("spouts") || top.has_list("bolts") || top.has_list("streams")
}

pub(super) fn read(text: &str, graph: Graph) -> Result<Graph> {
    let shown =
        |it: char| (it as u32).checked_sub(HIDDEN).and_then(char::from_u32).filter(char::is_ascii);
    let restore = |text: &str| text.chars().map(|it| shown(it).unwrap_or(it)).collect();
    let documents = yaml::parse(&with_placeholders_hidden(text), restore)?;
    let mut topologies = documents.iter().filter(|it| is_topology(it));
    let Some(top) = topologies.next() else {
        let source = documents.iter().find_map(|it| it.get("topologySource"));
        let (line, cause) = source
            .map_or((1, "There are no \"spouts\", \"bolts\" or \"streams\"."), |it| {
                (it.line, "The topology is built by Java code, so its shape is not in this file.")
            });
        return Err(malformed(
            line,
            cause,
            "Use a Flux file that lists spouts, bolts and streams.",
        ));
    };
    let mut graph = read_tree(top, graph)?;
    graph.notes.dropped(topologies.count(), "document", "after the first");
    Ok(graph)
}

/// Hides `${name}` from the YAML parser. Flux fills placeholders in before it parses, so real files
/// have text such as `[${name[0]}]`, which is not valid YAML.
fn with_placeholders_hidden(text: &str) -> String {
    let hidden =
        |it: char| char::from_u32(it as u32 + HIDDEN).filter(|_| it.is_ascii()).unwrap_or(it);
    let mut parts = text.split("${");
    let first = parts.next().unwrap_or("").to_string();
    parts.fold(first, |result, part| match part.split_once('}') {
        Some((name, rest)) if !name.contains('\n') => {
            result + "$" + &String::from_iter(format!("{{{name}}}").chars().map(hidden)) + rest
        }
        _ => result + "${" + part,
    })
}

/// The seconds of one of a topology's `components`, if it is the duration of a window.
fn duration(component: &Tree) -> Option<f64> {
    component.text_of("className").filter(|it| it.ends_with("BaseWindowedBolt$Duration"))?;
    let [count, unit] = component.get("constructorArgs")?.list()? else { return None };
    let units = [
        ("MILLISECONDS", 1e-3),
        ("SECONDS", 1.0),
        ("MINUTES", 60.0),
        ("HOURS", 3600.0),
        ("DAYS", 86_400.0),
    ];
    let (_, seconds) = units.into_iter().find(|it| Some(it.0) == unit.text())?;
    Some(f64::from(count.text()?.parse::<u32>().ok()?) * seconds)
}

/// If a bolt has a window, its seconds, provided that it tumbles by time.
fn window(bolt: &Tree, durations: &BTreeMap<&str, f64>) -> Option<Option<f64>> {
    let methods = bolt.get("configMethods")?.list()?;
    let named = |name| methods.iter().find(|it| it.text_of("name") == Some(name));
    let Some(tumbling) = named("withTumblingWindow") else {
        return named("withWindow").map(|_| None);
    };
    let length = tumbling.get("args").and_then(|it| it.list()?.first()?.text_of("ref"));
    Some(length.and_then(|it| durations.get(it)).copied())
}

pub(super) fn read_tree(top: &Tree, mut graph: Graph) -> Result<Graph> {
    top.note_unread(&mut graph, &["name", "spouts", "bolts", "streams", "includes"]);
    graph.name = top.text_of("name").map(Into::into);
    let mut placeholders = 0;
    let mut other_windows = Vec::new();
    let shared = top.get("components").and_then(Tree::list).unwrap_or_default();
    let durations: BTreeMap<&str, f64> =
        inserted(shared.iter().filter_map(|it| it.text_of("id").zip(duration(it))));
    for (section, kind) in [("spouts", "spout"), ("bolts", "bolt")] {
        for component in top.items(section)? {
            let mut attributes = component.attributes(&mut graph, &["id", "parallelism"]);
            attributes.put(Key::Kind, kind);
            match component.text_of("parallelism") {
                Some(text) if text.contains("${") => placeholders += 1,
                Some(text) => attributes.put(Key::Parallelism, text),
                None => {}
            }
            let id = component.required(&["id"], &format!("The {kind}"))?;
            match window(component, &durations) {
                Some(Some(seconds)) => attributes.put_in(Key::Window, &seconds.to_string(), "s"),
                Some(None) => other_windows.push(id.clone()),
                None => {}
            }
            graph.add_node(&id, component.line, attributes)?;
        }
    }
    graph.notes.left_out_windows(&other_windows);
    let includes: Vec<&str> =
        top.items("includes")?.iter().map(|it| it.text_of("file").unwrap_or("")).collect();
    let declared = graph.nodes.len();
    let mut included = Attributes::default();
    included.put(Key::Kind, "bolt");
    let mut of_storm = Vec::new();
    let mut outputs = Vec::new();
    for stream in top.items("streams")? {
        let line = stream.line;
        // Storm keeps such ids for itself. `__system` is its timer.
        if let Some(from) =
            stream.text_of("from").filter(|it| it.starts_with("__") && graph.find(it).is_none())
        {
            of_storm.push(format!("{from} → {}", stream.text_of("to").unwrap_or("")));
            continue;
        }
        let mut attributes = stream.attributes(&mut graph, &["from", "to", "grouping"]);
        let grouping = stream.get("grouping");
        if let Some(grouping) = grouping {
            grouping.note_unread(&mut graph, &["type", "streamId"]);
            attributes.put_if_some(Key::Grouping, grouping.text_of("type"));
        }
        let output = grouping.and_then(|it| it.text_of("streamId")).unwrap_or("default");
        outputs.push((graph.edges.len(), output));
        let [from, to] = ["from", "to"].map(|end| {
            let id = stream.required(&[end], "The stream")?;
            if includes.is_empty() {
                graph.find_declared(&id, line)
            } else {
                graph.find_or_add(&id, line, &included)
            }
        });
        graph.add_edge(Edge { from: from?, to: to?, line, attributes })?;
    }
    graph.split_outputs_evenly(&outputs);
    let why = "from Storm's own timer or system, which carry no data";
    graph.notes.dropped_these(&of_storm, "stream", why);
    let undeclared: Vec<&str> = graph.nodes[declared..].iter().map(|it| &*it.id).collect();
    graph.notes.took_these(&undeclared, "component", "as declared in an included file");
    graph.notes.dropped_these(&includes, "included file", ", unread");
    graph.notes.gave(placeholders, "component", "a parallelism of 1, in place of a placeholder");
    Ok(graph)
}
