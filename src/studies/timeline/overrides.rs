//! Finds the listed events that a recipe undoes, which the list alone does not show.

use super::conditions::{Change, Part};
use crate::core::diagnostic::counted;
use crate::core::units::Unit;
use std::collections::BTreeMap;

pub(super) struct TimedChange {
    pub at_s: f64,
    pub change: Change,
    /// It is not a recipe's.
    pub is_listed: bool,
}

/// What a change sets, of the things that a recipe can.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Presence(usize),
    RateOfAll,
    Health(Part),
    Pin(usize, usize),
}

/// A sentence on them, if there are any. The changes are in order of time.
pub(super) fn overridden(changes: &[TimedChange]) -> Option<String> {
    // Each with the time of the listed event that holds it away from the usual.
    let mut held = BTreeMap::new();
    let mut undone = Vec::new();
    for &TimedChange { at_s, change, is_listed } in changes {
        let (subject, is_back) = match change {
            Change::Present(app, is_back) => (Subject::Presence(app), Some(is_back)),
            Change::Up(part, is_back) => (Subject::Health(part), Some(is_back)),
            Change::Rate(None, _) => (Subject::RateOfAll, None),
            Change::Move { app, component, .. } => (Subject::Pin(app, component), None),
            Change::Rate(Some(_), _) | Change::Capacity(..) => continue,
        };
        match (is_listed, is_back) {
            (true, Some(true)) => _ = held.remove(&subject),
            (true, _) => _ = held.insert(subject, at_s),
            (false, Some(false)) => {}
            (false, _) => undone.extend(held.remove(&subject).map(|since_s| [since_s, at_s])),
        }
    }
    let [since, until] = undone.first()?.map(|it| Unit::Duration.format(it));
    Some(format!(
        "A recipe undoes {}, since the later event always holds. What is set at {since} lasts only \
         until {until}.",
        counted(undone.len(), "listed event")
    ))
}
