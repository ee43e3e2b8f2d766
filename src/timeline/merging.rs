//! Merges a timeline's listed events with those that its recipes generate.
//!
//! No source may undo another's events: a part stays down until every source that failed it has
//! recovered it, and the sources' factors on the rates multiply.

use crate::core::keyed::inserted;
use crate::core::scenario::{EventKind, Scenario, TimelineEvent};
use crate::core::units::rounded;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Recipe(usize),
    Listed,
}

/// The application, server, site and link that an event names.
type Subject<'a> = [Option<&'a str>; 4];

fn subject_of(event: &TimelineEvent) -> Subject<'_> {
    [&event.app, &event.server, &event.site, &event.link].map(Option::as_deref)
}

/// All events in order of time. A recipe's come before the listed ones of the same time.
pub(super) fn merged(
    scenario: &Scenario,
    generated: &[Vec<TimelineEvent>],
    listed: &[TimelineEvent],
) -> Vec<TimelineEvent> {
    let absences = absences_at_start(generated, listed);
    let of_recipes = generated
        .iter()
        .enumerate()
        .flat_map(|(at, events)| events.iter().map(move |it| (Source::Recipe(at), it)));
    let mut all: Vec<_> = (absences.iter().map(|it| (Source::Listed, it)))
        .chain(of_recipes)
        .chain(listed.iter().map(|it| (Source::Listed, it)))
        .collect();
    // Adding 0 makes -0 the same time as 0.
    all.sort_by(|a, b| (a.1.at_s + 0.0).total_cmp(&(b.1.at_s + 0.0)));
    let mut merger = Merger::new(scenario);
    all.into_iter().filter_map(|(source, event)| merger.effect(source, event)).collect()
}

/// An application whose first listed event is its arrival starts absent. Once a recipe's events
/// stand before that one, only an event of its own can say so.
fn absences_at_start(
    generated: &[Vec<TimelineEvent>],
    listed: &[TimelineEvent],
) -> Vec<TimelineEvent> {
    let is_presence = |it: &&TimelineEvent| matches!(it.kind, EventKind::Arrive | EventKind::Leave);
    let mut of_recipes: BTreeSet<_> =
        inserted(generated.iter().flatten().filter(is_presence).map(|it| &it.app));
    let mut events: Vec<_> = listed.iter().filter(is_presence).collect();
    events.sort_by(|a, b| (a.at_s + 0.0).total_cmp(&(b.at_s + 0.0)));
    let firsts = events.into_iter().filter(|it| of_recipes.remove(&it.app));
    firsts
        .filter(|it| it.kind == EventKind::Arrive)
        .map(|it| TimelineEvent { at_s: 0.0, kind: EventKind::Leave, ..it.clone() })
        .collect()
}

/// An application's id, and that of its spout or sink.
type ComponentId<'a> = (&'a str, &'a str);

/// What each source has set so far.
struct Merger<'a> {
    /// The sources that keep a part down, or an application away.
    down_by: BTreeMap<Subject<'a>, BTreeSet<Source>>,
    /// Each source's factor on the rates of all applications.
    factors: BTreeMap<Source, f64>,
    /// The server that the file pins each spout and sink to.
    original_pins: BTreeMap<ComponentId<'a>, &'a str>,
    /// The spouts and sinks that a listed event has moved from there. Recipes leave them alone.
    moved: BTreeSet<ComponentId<'a>>,
}

impl<'a> Merger<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let original_pins = scenario.apps.iter().flat_map(|app| {
            app.components
                .iter()
                .filter_map(|it| Some(((&*app.id, &*it.id), it.server.as_deref()?)))
        });
        Self {
            down_by: BTreeMap::new(),
            factors: BTreeMap::new(),
            original_pins: original_pins.collect(),
            moved: BTreeSet::new(),
        }
    }

    /// What an event comes to beside the other sources' events. It is `None` if they overrule it.
    fn effect(&mut self, source: Source, event: &'a TimelineEvent) -> Option<TimelineEvent> {
        let mut effect = event.clone();
        match event.kind {
            EventKind::Fail | EventKind::Leave => {
                self.down_by.entry(subject_of(event)).or_default().insert(source);
            }
            EventKind::Recover | EventKind::Arrive => {
                let down_by = self.down_by.entry(subject_of(event)).or_default();
                // With no listed failure to end, a listed recovery is meant for a recipe's.
                if !down_by.remove(&source) && source == Source::Listed {
                    down_by.clear();
                }
                if !down_by.is_empty() {
                    return None;
                }
            }
            EventKind::Rate if event.app.is_none() => {
                self.factors.insert(source, event.factor?);
                if self.factors.len() > 1 {
                    effect.factor = Some(rounded(self.factors.values().product(), 12));
                }
            }
            EventKind::Move => {
                let component = (event.app.as_deref()?, event.component.as_deref()?);
                let is_back =
                    self.original_pins.get(&component).copied() == event.server.as_deref();
                match source {
                    Source::Listed if is_back => {
                        self.moved.remove(&component);
                    }
                    Source::Listed => {
                        self.moved.insert(component);
                    }
                    Source::Recipe(_) if self.moved.contains(&component) => return None,
                    Source::Recipe(_) => {}
                }
            }
            // No recipe sets these.
            EventKind::Rate | EventKind::Capacity => {}
        }
        Some(effect)
    }
}
