//! Reads the data sets of the simulator EdgeSimPy. Each switch becomes a site, with the servers
//! that are attached to it.

use crate::core::diagnostic::{Result, quoted};
use crate::core::keyed::inserted;
use crate::core::units::rounded;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Graph, Node, malformed};
use crate::io::formats::keys::Key;
use crate::io::formats::syntax::tree::Tree;
use crate::io::formats::units::CapacityUnit;
use std::collections::BTreeMap;

const READ: [&str; 3] = ["NetworkSwitch", "NetworkLink", "EdgeServer"];
const MAX_POWER: &str = "max_power_consumption";
const STATIC_POWER: &str = "static_power_percentage";

pub(super) fn detect(top: &Tree) -> bool {
    READ.iter().any(|it| top.has_list(it))
}

/// An object's own figures, which EdgeSimPy keeps apart from its relationships.
fn own(object: &Tree) -> &Tree {
    object.get("attributes").unwrap_or(object)
}

fn related<'a>(object: &'a Tree, name: &str) -> Option<&'a Tree> {
    object.get("relationships")?.get(name)
}

fn switch_id(reference: &Tree) -> Result<String> {
    Ok(format!("switch {}", reference.required(&["id"], "The switch")?))
}

pub(super) fn read(top: &Tree, mut graph: Graph) -> Result<Graph> {
    graph.undirected = true;
    graph.degrees = Some(false);
    graph.units.capacity =
        Some(CapacityUnit::OfFormat("MB/s", "as EdgeSimPy moves that many megabytes a step"));
    for switch in top.items("NetworkSwitch")?.iter().map(own) {
        let mut attributes = switch.attributes(&mut graph, &["id", "coordinates"]);
        attributes.put_if_some(Key::Pos, switch.get("coordinates").and_then(Tree::flat).as_deref());
        graph.add_node(&switch_id(switch)?, switch.line, attributes)?;
    }
    for link in top.items("NetworkLink")? {
        let Some([from, to]) = related(link, "nodes").and_then(Tree::list) else {
            let cause = "The link does not have two \"nodes\".";
            return Err(malformed(link.line, cause, "Name both switches."));
        };
        let attributes = own(link).attributes(&mut graph, &["id"]);
        graph.connect([&switch_id(from)?, &switch_id(to)?], link.line, attributes)?;
    }
    add_servers(top, &mut graph)?;
    for (class, objects) in top.entries().filter(|it| !READ.contains(&it.0)) {
        if objects.list().is_none_or(|it| !it.is_empty()) {
            graph.mapping.note_unread(class);
        }
    }
    Ok(graph)
}

fn add_servers(top: &Tree, graph: &mut Graph) -> Result<()> {
    let stations = top.items("BaseStation")?.iter();
    let stations: BTreeMap<&str, &Tree> =
        inserted(stations.filter_map(|it| Some((own(it).text_of("id")?, it))));
    let switch_of = |object| related(object, "network_switch").filter(|it| it.get("id").is_some());
    let mut curved = 0;
    let mut in_watts = 0;
    graph.mapping.suggest("cpu", "cores");
    for server in top.items("EdgeServer")? {
        let id = format!("server {}", own(server).required(&["id"], "The server")?);
        let through_station =
            || switch_of(stations.get(related(server, "base_station")?.text_of("id")?)?);
        let switch = switch_of(server).or_else(through_station).ok_or_else(|| {
            malformed(server.line, format!("{} has no \"network_switch\".", quoted(&id)), "Add it.")
        })?;
        let site = graph.find_declared(&switch_id(switch)?, switch.line)?;
        let mut attributes = own(server).attributes(graph, &["id", "power_model_parameters"]);
        attributes.put(Key::Servers, "1");
        if let Some(parameters) = own(server).get("power_model_parameters") {
            parameters.note_unread(graph, &[MAX_POWER, STATIC_POWER]);
            in_watts += usize::from(add_power(parameters, &mut attributes)?);
        }
        let model = related(server, "power_model").and_then(Tree::text);
        curved += usize::from(model.is_some_and(|it| !it.starts_with("Linear")));
        graph.count_bytes(id.len() + attributes.bytes())?;
        graph.nodes[site].servers.push(Node::new(&id, server.line, attributes));
    }
    graph.notes.gave(
        curved,
        "server",
        "a straight line from idle to full power, in place of another power model",
    );
    graph.notes.took(in_watts, "figure", &format!("of {STATIC_POWER} as watts, for being above 1"));
    Ok(())
}

/// Sets a server's idle and full power. Returns whether the static power was in watts, as some data
/// sets have it, and not a share.
fn add_power(model: &Tree, server: &mut Attributes) -> Result<bool> {
    let number = |name| model.text_of(name)?.parse::<f64>().ok();
    let Some(most) = number(MAX_POWER) else { return Ok(false) };
    server.put(Key::MaxW, &most.to_string());
    let Some(given) = number(STATIC_POWER) else { return Ok(false) };
    let idle = if given > 1.0 { given } else { rounded(given * most, 12) };
    if !(0.0..=most).contains(&idle) {
        let cause = format!("{} cannot be {given}.", quoted(STATIC_POWER));
        return Err(malformed(model.line, cause, "Write a share, such as 0.6."));
    }
    server.put(Key::IdleW, &idle.to_string());
    Ok(given > 1.0)
}
