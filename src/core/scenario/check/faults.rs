//! Collects the faults that the checks of a scenario find, each with its path and its element.

use super::Index;
use crate::core::diagnostic::{Diagnostic, Message, Path, Target, Value, catalogue, quoted};
use crate::core::limits;
use crate::core::scenario::ranges::Figure;
use crate::core::scenario::{App, Server, Site};

/// Beyond this many, more diagnostics only cost memory.
const MOST_DIAGNOSTICS: usize = 200;

/// The codes of faults that drawing passes through, such as a tag that is required before any
/// server has it.
const UNFINISHED: [&str; 3] = ["unfinished", "unknown-tag", "tag-conflict"];

/// The element that is being checked. It is cheap to make, since its path is built only for a fault.
#[derive(Clone, Copy)]
pub(super) enum Element<'a> {
    Scenario,
    Site(usize, &'a Site),
    /// The position of the site, the position of the server in it, and the server.
    Server(usize, usize, &'a Server),
    Link(usize),
    App(usize, &'a App),
    /// The position of the application, the application, and the position of the component in it.
    Component(usize, &'a App, usize),
}

impl Element<'_> {
    pub(super) fn path(self) -> Path {
        let name = |noun: &str, name: &str| format!("{noun} {}", quoted(name));
        match self {
            Self::Scenario => Path::default(),
            Self::Site(index, site) => {
                Path::from("sites").index(index).of(name("site", site.name()))
            }
            Self::Server(site, index, server) => {
                let servers = Path::from("sites").index(site).field("servers");
                servers.index(index).of(name("server", server.name()))
            }
            Self::Link(index) => Path::from("links").index(index),
            Self::App(index, app) => {
                Path::from("apps").index(index).of(name("application", app.name()))
            }
            Self::Component(app_index, app, index) => {
                let component = &app.components[index];
                let own_name = name(component.kind.noun(), component.name());
                let components = Path::from("apps").index(app_index).field("components");
                components.index(index).of(format!("{own_name} of {}", quoted(app.name())))
            }
        }
    }

    fn target(self) -> Option<Target> {
        Some(match self {
            Self::Scenario => return None,
            Self::Site(_, site) => Target::Site { id: site.id.clone() },
            Self::Server(_, _, server) => Target::Server { id: server.id.clone() },
            Self::Link(index) => Target::Link { index },
            Self::App(_, app) => Target::App { id: app.id.clone() },
            Self::Component(_, app, index) => {
                Target::Component { app: app.id.clone(), id: app.components[index].id.clone() }
            }
        })
    }
}

/// The faults found so far. The two kinds are counted apart, so that one cannot crowd out the other.
#[derive(Default)]
pub(super) struct Faults {
    diagnostics: Vec<Diagnostic>,
    invalid: usize,
    unfinished: usize,
}

impl Faults {
    /// How many were found, including those that are too many to list.
    pub(super) fn count(&self) -> usize {
        self.invalid + self.unfinished
    }

    pub(super) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// Adds a fault in one field of an element.
    #[cold]
    pub(super) fn add(&mut self, element: Element, field: &str, message: Message) {
        self.add_at(element, element.path().field(field), message);
    }

    /// Adds a fault of an element as a whole.
    #[cold]
    pub(super) fn add_to_whole(&mut self, element: Element, message: Message) {
        self.add_at(element, element.path(), message);
    }

    /// Adds a fault at any path within an element.
    #[cold]
    pub(super) fn add_at(&mut self, element: Element, path: Path, message: Message) {
        let is_unfinished = UNFINISHED.contains(&message.code());
        let count = if is_unfinished { &mut self.unfinished } else { &mut self.invalid };
        *count += 1;
        if *count <= MOST_DIAGNOSTICS {
            let mut diagnostic = message.at(path);
            diagnostic.unfinished = is_unfinished;
            diagnostic.target = element.target();
            self.diagnostics.push(diagnostic);
        }
    }

    #[cold]
    pub(super) fn add_duplicate(&mut self, element: Element, noun: &str, id: &str) {
        self.add(element, "id", catalogue::duplicate_id(noun, id));
    }

    /// Looks up the id that a field holds, and adds a fault if no `noun` has it.
    pub(super) fn resolve(
        &mut self,
        element: Element,
        field: &str,
        noun: &str,
        id: &str,
        index: &Index,
    ) -> Option<u32> {
        let found = index.get(id);
        if found.is_none() {
            self.add(element, field, catalogue::unknown_id(noun, id));
        }
        found
    }

    /// Adds a fault for each figure that is outside its range.
    #[inline]
    pub(super) fn check_figures(&mut self, element: Element, figures: &[Figure]) {
        for &(field, range, value) in figures {
            if let Some(value) = value
                && !range.holds(value)
            {
                self.add(element, field, range.complaint(Value::TheField, value));
            }
        }
    }

    #[inline]
    pub(super) fn check_tag_count(&mut self, element: Element, field: &str, tags: &[String]) {
        if tags.len() > limits::TAGS {
            self.add(element, field, catalogue::too_many_tags(tags.len(), limits::TAGS));
        }
    }
}

/// The first few of the ids that a person could have meant, or `None` if there are none.
pub(super) fn first_choices<'a>(mut ids: impl Iterator<Item = &'a str>) -> Option<String> {
    let first: Vec<String> = ids.by_ref().take(6).map(quoted).collect();
    let more = if ids.next().is_some() { " and others" } else { "" };
    (!first.is_empty()).then(|| first.join(", ") + more)
}
