//! Enforces an exercise's locks. It takes from a student's scenario only what they were free to
//! change, and lists whatever else they changed.

use super::exercise::{BY_PROGRAM, BY_RULE, BY_STUDENT, Exercise};
use super::program::{source_in, students_program};
use super::upgrades::PricedCapacity;
use crate::core::diagnostic::quoted;
use crate::core::scenario::{App, Component, Scenario, Server, Site};

/// Applies the allowed changes in `theirs` to the start. Also returns what each upgrade costs.
pub(super) fn with_allowed_changes(
    exercise: &Exercise,
    start: &Scenario,
    theirs: &Scenario,
) -> (Scenario, Vec<PricedCapacity>) {
    let mut work = start.clone();
    let bill = exercise.prices.buy(&mut work, theirs);
    match &*exercise.placed_by {
        BY_STUDENT => work.mine.clone_from(&theirs.mine),
        BY_RULE => work.rules = theirs.rules.iter().take(1).cloned().collect(),
        BY_PROGRAM => work.programs = source_in(theirs).map(students_program).unwrap_or_default(),
        _ => {}
    }
    if let Some(most) = exercise.most_replicas {
        let apps = work.apps.iter_mut().zip(&theirs.apps);
        for (ours, theirs) in apps.flat_map(|(a, b)| a.components.iter_mut().zip(&b.components)) {
            let is_same_bolt = ours.id == theirs.id && ours.cycles_per_tuple.is_some();
            if is_same_bolt && theirs.copies() <= most as usize {
                ours.replicas = Some(theirs.copies() as u32);
            }
        }
    }
    (work, bill)
}

/// Names each locked part that differs and could change a result. Labels, notes, marks on assumed
/// figures and the picture are not locked.
pub(super) fn breaches(allowed: &Scenario, theirs: &Scenario) -> Vec<String> {
    let mut allowed = allowed.clone();
    let mut theirs = theirs.clone();
    allowed.drop_marks();
    theirs.drop_marks();
    let mut found = Vec::new();
    if (&allowed.model, allowed.seed) != (&theirs.model, theirs.seed) {
        found.push("the model".to_string());
    }
    compare(&mut found, "sites", &allowed.sites, &theirs.sites, site_breaches);
    compare(&mut found, "links", &allowed.links, &theirs.links, |found, ours, theirs| {
        if ours != theirs {
            found.push(format!("the link {}–{}", quoted(&ours.from), quoted(&ours.to)));
        }
    });
    compare(&mut found, "applications", &allowed.apps, &theirs.apps, app_breaches);
    found
}

/// Compares two lists item by item, or notes that their lengths differ.
fn compare<T>(
    found: &mut Vec<String>,
    what: &str,
    ours: &[T],
    theirs: &[T],
    each: impl Fn(&mut Vec<String>, &T, &T),
) {
    if ours.len() == theirs.len() {
        ours.iter().zip(theirs).for_each(|(ours, theirs)| each(found, ours, theirs));
    } else {
        found.push(format!("the number of {what}"));
    }
}

fn site_breaches(found: &mut Vec<String>, ours: &Site, theirs: &Site) {
    let name = quoted(ours.name());
    if (&ours.id, ours.lan_bps, &ours.tags) != (&theirs.id, theirs.lan_bps, &theirs.tags) {
        found.push(format!("site {name}"));
    }
    let what = format!("servers at {name}");
    let locked_part = |it: &Server| Server { label: None, ..it.clone() };
    compare(found, &what, &ours.servers, &theirs.servers, |found, ours, theirs| {
        if locked_part(ours) != locked_part(theirs) {
            found.push(format!("server {}", quoted(ours.name())));
        }
    });
}

fn app_breaches(found: &mut Vec<String>, ours: &App, theirs: &App) {
    let app = quoted(ours.name());
    if ours.id != theirs.id {
        found.push(format!("application {app}"));
        return;
    }
    if ours.deadline_s != theirs.deadline_s || ours.deadline_share != theirs.deadline_share {
        found.push(format!("the deadline of {app}"));
    }
    if ours.wait_s != theirs.wait_s {
        found.push(format!("the wait in the buffers of {app}"));
    }
    let locked_part = |it: &Component| Component {
        label: None,
        position: None,
        replicas: Some(it.copies() as u32),
        ..it.clone()
    };
    let what = format!("components of {app}");
    compare(found, &what, &ours.components, &theirs.components, |found, ours, theirs| {
        if locked_part(ours) != locked_part(theirs) {
            found.push(format!("{} {} of {app}", ours.kind.noun(), quoted(ours.name())));
        }
    });
}
