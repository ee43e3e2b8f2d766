//! Reads YAFS's applications. In YAFS, modules exchange messages. A message has a size and an
//! amount of work, and a transmission says which message causes which, and how often. A bolt has
//! only one amount of work, so a module becomes one bolt for each kind of work that it does.

use crate::core::diagnostic::{Result, quoted};
use crate::core::keyed::inserted;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Edge, Graph, malformed};
use crate::io::formats::ids::Ids;
use crate::io::formats::keys::Key;

use crate::io::formats::syntax::tree::Tree;
use std::collections::{BTreeMap, BTreeSet};

/// The sender of a user's message.
const USER: &str = "None";

fn applications(top: &Tree) -> &[Tree] {
    top.list().unwrap_or(std::slice::from_ref(top))
}

pub(crate) fn detect(top: &Tree) -> bool {
    applications(top).first().is_some_and(|app| app.has_list("module"))
}

/// The id of a bolt that does a module's work on one of its messages.
fn part_of(module: &str, message: &str) -> String {
    format!("{module} ({message})")
}

struct Message<'a> {
    tree: &'a Tree,
    from: &'a str,
    to: String,
    /// The messages that its receiver sends on, each with its chance.
    causes: Vec<(usize, f64)>,
}

#[derive(Default)]
struct Adjustments {
    users: usize,
    divided: Vec<String>,
}

pub(crate) fn read(top: &Tree, mut graph: Graph) -> Result<Graph> {
    let mut names = Ids::default();
    let mut adjustments = Adjustments::default();
    for app in applications(top) {
        let name = names.claim(app.text_of("name").or(app.text_of("id")).unwrap_or("application"));
        graph.enter_scope(&name);
        let mut common =
            app.attributes(&mut graph, &["id", "name", "module", "message", "transmission"]);
        common.put(Key::App, &name);
        let messages = messages(app, &mut graph)?;
        add(app, &messages, &common, &mut graph, &mut adjustments)?;
    }
    let Adjustments { users, divided } = adjustments;
    graph.notes.took(users, "message", "from \"None\" as coming from a user, who counts as a node");
    graph.notes.took_these(&divided, "module", "as several bolts, one for each kind of work");
    Ok(graph)
}

fn messages<'a>(app: &'a Tree, graph: &mut Graph) -> Result<Vec<Message<'a>>> {
    let mut messages = Vec::new();
    let mut by_name = BTreeMap::new();
    for tree in app.items("message")? {
        by_name.insert(tree.text_of("name"), messages.len());
        let from = tree.text_of("s").unwrap_or(USER);
        let to = tree.required(&["d"], "The message")?;
        messages.push(Message { tree, from, to, causes: Vec::new() });
    }
    for transmission in app.items("transmission")? {
        transmission.note_unread(graph, &["module", "message_in", "message_out", "fractional"]);
        let refuse = |cause| malformed(transmission.line, cause, "Correct it.");
        let [cause, effect] = ["message_in", "message_out"].map(|key| {
            let unknown = |name| refuse(format!("There is no message {}.", quoted(name)));
            let name = transmission.text_of(key).filter(|it| !it.is_empty());
            name.map(|it| by_name.get(&Some(it)).copied().ok_or_else(|| unknown(it))).transpose()
        });
        let text = transmission.text_of("fractional").unwrap_or("1");
        let chance = text.parse().ok().filter(|&it: &f64| it >= 0.0);
        let chance =
            chance.ok_or_else(|| refuse(format!("\"fractional\" cannot be {}.", quoted(text))))?;
        if let (Some(cause), Some(effect)) = (cause?, effect?) {
            messages[cause].causes.push((effect, chance.min(1.0)));
        }
    }
    // If no transmission causes a message, its sender sends it after every message that it
    // receives.
    let caused: BTreeSet<usize> =
        inserted(messages.iter().flat_map(|it| &it.causes).map(|it| it.0));
    let mut sent: BTreeMap<&str, Vec<(usize, f64)>> = BTreeMap::new();
    for (at, message) in messages.iter().enumerate().filter(|(at, _)| !caused.contains(at)) {
        sent.entry(message.from).or_default().push((at, 1.0));
    }
    for message in &mut messages {
        message.causes.extend(sent.get(&*message.to).into_iter().flatten());
        graph.count_bytes(16 * message.causes.len())?;
    }
    Ok(messages)
}

/// Adds one application's modules and users as nodes, and its messages as edges.
fn add(
    app: &Tree,
    messages: &[Message],
    common: &Attributes,
    graph: &mut Graph,
    adjustments: &mut Adjustments,
) -> Result<()> {
    let mut by_receiver: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, message) in messages.iter().enumerate() {
        by_receiver.entry(&message.to).or_default().push(at);
    }
    // For each message, this has the node that receives it.
    let mut receivers = vec![None; messages.len()];
    // This has each of those nodes, with one of the messages that it receives.
    let mut workers = Vec::new();
    for module in app.items("module")? {
        let name = module.required(&["name"], "The module")?;
        let mut attributes = common.clone();
        attributes.extend(&module.attributes(graph, &["id", "name", "type"]));
        let kind = module.text_of("type").filter(|it| !it.eq_ignore_ascii_case("module"));
        attributes.put(Key::Kind, kind.unwrap_or("bolt"));
        if kind.is_none() && !attributes.has_any(&[Key::Selectivity]) {
            attributes.put(Key::Selectivity, "1");
        }
        let mut kinds_of_work = BTreeMap::new();
        for &at in by_receiver.get(&*name).into_iter().flatten() {
            let Message { tree, causes, .. } = &messages[at];
            let work = (
                tree.text_of("instructions"),
                Vec::from_iter(causes.iter().map(|it| (it.0, it.1.to_bits()))),
            );
            if !kinds_of_work.contains_key(&work) {
                let id = match kinds_of_work.len() {
                    0 => name.clone(),
                    _ => part_of(&name, tree.text_of("name").unwrap_or(&at.to_string())),
                };
                kinds_of_work
                    .insert(work.clone(), graph.add_node(&id, module.line, attributes.clone())?);
                workers.push((graph.nodes.len() - 1, at));
                // The module's memory is needed once.
                attributes.remove(Key::Memory);
            }
            receivers[at] = kinds_of_work.get(&work).copied();
        }
        match kinds_of_work.len() {
            0 => {
                graph.add_node(&name, module.line, attributes)?;
            }
            1 => {}
            _ => adjustments.divided.push(name),
        }
    }
    let send = |graph: &mut Graph, from: usize, at: usize, chance: f64| {
        let Message { tree, to, .. } = &messages[at];
        if receivers[at].is_none() && to == USER {
            graph.nodes[from].feeds_sink = true;
            return Ok(());
        }
        let to = receivers[at].map_or_else(|| graph.find_declared(to, tree.line), Ok)?;
        let mut attributes = tree.attributes(graph, &["s", "d", "id", "name"]);
        attributes.put(Key::Share, &chance.to_string());
        graph.add_edge(Edge { from, to, line: tree.line, attributes })
    };
    for (node, at) in workers {
        for &(effect, chance) in &messages[at].causes {
            send(graph, node, effect, chance)?;
        }
    }
    for (at, Message { tree, from, .. }) in messages.iter().enumerate() {
        if *from == USER && graph.find(USER).is_none() {
            adjustments.users += 1;
            let mut user = common.clone();
            user.put(Key::Kind, "spout");
            user.put(Key::Label, tree.text_of("name").unwrap_or("user"));
            let node = graph.add_node(&format!("user {}", adjustments.users), tree.line, user)?;
            send(graph, node, at, 1.0)?;
        } else if !by_receiver.contains_key(from) {
            let node = graph.find_declared(from, tree.line)?;
            send(graph, node, at, 1.0)?;
        }
    }
    Ok(())
}
