//! Reads YAFS's users, and adds them to a scenario that has its network and applications. The
//! allocation's entries have the same form, so it shares `entries`.

use super::allocation::original;
use crate::core::diagnostic::{Error, Result, counted, quoted};
use crate::core::keyed::inserted;
use crate::core::scenario::{App, Component, Kind, Scenario};
use crate::io::formats::Importer;
use crate::io::formats::application::{Hosts, check_size};
use crate::io::formats::graph::malformed;
use crate::io::formats::report::{ImportNoteKind, listed};
use crate::io::formats::syntax::tree::Tree;
use std::collections::{BTreeMap, BTreeSet};

const USERS: &str = "sources";

pub(crate) fn is_users(top: &Tree) -> bool {
    top.items(USERS).unwrap_or_default().iter().any(|it| it.get("id_resource").is_some())
}

/// One user, or one module's place.
pub(super) struct Entry<'a> {
    pub tree: &'a Tree,
    pub server: String,
}

/// By application's index, and then by the name of the message or module.
type Entries<'a> = BTreeMap<usize, BTreeMap<String, Vec<Entry<'a>>>>;

pub(super) fn lacks(line: usize, what: &str, name: &str) -> Error {
    let cause = format!("The scenario has no {what} {}.", quoted(name));
    let remedy = "Import the experiment's network, add its applications, and then add this file.";
    Error::new("unknown-id", format!("line {line}"), cause, remedy)
}

/// Groups the entries of a list, and finds each one's server. `read` has the keys that the caller
/// reads, of which the first names the message or module.
pub(super) fn entries<'a>(
    list: &'a [Tree],
    read: &[&str],
    scenario: &Scenario,
    importer: &mut Importer,
) -> Result<Entries<'a>> {
    let apps: BTreeMap<&str, usize> = inserted(scenario.apps.iter().map(|it| &*it.id).zip(0..));
    let hosts = Hosts::of(scenario);
    let mut entries = Entries::new();
    let mut unused = BTreeSet::new();
    for tree in list {
        let field = |key| tree.required(&[key], "The entry");
        let app = field("app")?;
        let place = field("id_resource")?;
        let app = *apps.get(&*app).ok_or_else(|| lacks(tree.line, "application", &app))?;
        let server = hosts.find(&place).ok_or_else(|| {
            if scenario.sites.iter().all(|it| it.id != place) {
                return lacks(tree.line, "site", &place);
            }
            let cause = format!("The site {} has no server.", quoted(&place));
            malformed(tree.line, cause, "Give it an IPT, or add one.")
        })?;
        let name = field(read[0])?;
        entries.entry(app).or_default().entry(name).or_default().push(Entry { tree, server });
        let is_unused = |key: &&str| !read.contains(key) && !["app", "id_resource"].contains(key);
        unused.extend(tree.entries().map(|it| it.0).filter(is_unused));
    }
    importer.notes.dropped_these(&Vec::from_iter(unused), "attribute", "of no use here");
    Ok(entries)
}

/// Each user becomes a spout, pinned where the user is. YAFS's `lambda` is the time between messages.
pub(crate) fn add_users(
    top: &Tree,
    importer: &mut Importer,
    mut scenario: Scenario,
) -> Result<Scenario> {
    let list = top.items(USERS)?;
    let time = importer.time_unit()?;
    let mut users = entries(list, &["message", "lambda"], &scenario, importer)?;
    let rate = |user: &Entry| {
        let text = user.tree.required(&["lambda"], "The user")?;
        let seconds = crate::core::units::Unit::Seconds.parse_assuming(&text, time.power).ok();
        let rate =
            seconds.map(|it| 1.0 / (it * time.factor)).filter(|&it| it > 0.0 && it.is_finite());
        rate.ok_or_else(|| {
            let cause = format!("\"lambda\" cannot be {}.", quoted(&text));
            malformed(user.tree.line, cause, "Use a number above 0.")
        })
    };
    let mut unused = Vec::new();
    for (index, app) in scenario.apps.iter_mut().enumerate() {
        let Some(by_message) = users.remove(&index) else {
            unused.push(app.id.clone());
            continue;
        };
        let is_copy = |it: &Component| it.kind == Kind::Bolt && original(&it.id) != it.id;
        if app.components.iter().any(is_copy) {
            let cause =
                format!("The modules of {} are already copied for other users.", quoted(&app.id));
            let remedy = "Add the users first, and then the allocation.";
            return Err(malformed(top.line, cause, remedy));
        }
        for (message, users) in by_message {
            let spouts = users
                .iter()
                .map(|it| Ok((it.server.clone(), rate(it)?)))
                .collect::<Result<Vec<_>>>()?;
            set_spouts(app, &message, spouts, users[0].tree.line)?;
        }
    }
    let read = format!(
        "Read {} of YAFS as spouts, each with its pin and its rate.",
        counted(list.len(), "user")
    );
    importer.notes.add(ImportNoteKind::Read, read);
    importer.notes.took(
        list.len(),
        "lambda",
        &format!("as the time between messages, in {}", time.name),
    );
    importer.used.latency_unit = Some(time.name);
    if scenario.contenders.iter().any(|it| it.name.starts_with("YAFS")) {
        let text = "The allocation was read before these users. Add it again, so that each is \
            served by the nearest copy of a module.";
        importer.notes.warn(text.into());
    }
    if !unused.is_empty() {
        importer.notes.warn(format!(
            "No user is listed for {}. Their spouts stay as they were, though YAFS would send \
            nothing.",
            listed(&unused)
        ));
    }
    Ok(scenario)
}

/// Gives a message one spout for each user, with its server and its rate. The message's own spout
/// becomes the first. Spouts that an earlier file of users added are removed.
fn set_spouts(app: &mut App, message: &str, spouts: Vec<(String, f64)>, line: usize) -> Result<()> {
    let prefix = format!("{message} #");
    let earlier =
        app.components.extract_if(.., |it| it.kind == Kind::Spout && it.id.starts_with(&prefix));
    let earlier: BTreeSet<String> = inserted(earlier.map(|it| it.id));
    let at = app.components.iter().position(|it| it.kind == Kind::Spout && it.id == message);
    let at = at.ok_or_else(|| lacks(line, "spout", message))?;
    let total = app.components.len() + spouts.len() - 1;
    check_size(&app.id, total)?;
    let id = |number: usize| if number == 1 { message.into() } else { format!("{prefix}{number}") };
    for consumer in &mut app.components {
        consumer.inputs.retain(|it| !earlier.contains(it));
        consumer.streams.retain(|it, _| !earlier.contains(it));
        if consumer.inputs.iter().any(|it| it == message) {
            let terms = consumer.streams.get(message).copied();
            let further = (2..=spouts.len()).map(id);
            consumer.streams.extend(further.clone().filter_map(|it| Some((it, terms?))));
            consumer.inputs.extend(further);
        }
    }
    let mut first = app.components[at].clone();
    first.assumed.end("server");
    first.assumed.end("tuples_per_s");
    let spouts = spouts.into_iter().zip(1..).map(|((server, rate), number)| Component {
        id: id(number),
        server: Some(server),
        tuples_per_s: Some(rate),
        position: first.position.filter(|_| number == 1),
        ..first.clone()
    });
    app.components.splice(at..=at, spouts);
    Ok(())
}
