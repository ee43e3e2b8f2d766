//! The checks of one application: its components' fields, its streams, and the size of its loads.

use super::faults::{Element, Faults, first_choices};
use super::tags::ServerTags;
use super::{CheckedApp, Index};
use crate::core::diagnostic::{Value, catalogue};
use crate::core::keyed::inserted;
use crate::core::scenario::graph::describe_cycle;
use crate::core::scenario::ranges::{Figure, Presence};
use crate::core::scenario::{App, AppGraph, Component, Kind, Rates};
use std::collections::BTreeSet;

/// This is far enough below the largest number that sums over a whole scenario stay finite.
const LARGEST_LOAD: f64 = 1e280;
/// The same holds for one step's seconds, which a nearly full queue can multiply by 1e16.
pub(super) const LONGEST_S: f64 = 1e270;

/// What the check of an application needs to know of the network.
pub(super) struct NetworkFacts<'a> {
    pub servers: Index<'a>,
    pub tags: ServerTags<'a>,
    pub least_capacity: f64,
}

/// Returns `None` if the streams form a cycle, since the rates are then undefined.
pub(super) fn check(
    index: usize,
    app: &App,
    network: &NetworkFacts,
    faults: &mut Faults,
) -> Option<CheckedApp> {
    let element_at = |position| Element::Component(index, app, position);
    let count = app.components.len();
    if count == 0 {
        faults.add(Element::App(index, app), "components", catalogue::no_components());
    }
    faults.check_figures(Element::App(index, app), &app.figures());
    check_wait(Element::App(index, app), "wait_s", app.wait_s, faults);
    if app.deadline_share.is_some() && app.deadline_s.is_none() {
        faults.add(Element::App(index, app), "deadline_s", catalogue::share_without_deadline());
    }
    let ids = index_ids(index, app, faults);
    let mut pins = Vec::with_capacity(count);
    let mut edges = Vec::with_capacity(count);
    // The latest consumer of each component shows both a repeated input and a missing consumer.
    let mut last_consumer = vec![None; count];
    for (position, component) in app.components.iter().enumerate() {
        let element = element_at(position);
        if !has_valid_fields(component) {
            check_fields(element, component, faults);
        }
        check_wait(element, "window_s", component.window_s, faults);
        pins.push(check_pin(element, component, &network.servers, faults));
        if component.kind == Kind::Bolt && component.has_tags() {
            network.tags.check(element, component, faults);
        }
        if component.kind != Kind::Spout && !component.streams.is_empty() {
            check_streams(element, component, faults);
        }
        for input in &component.inputs {
            let Some(from) = faults.resolve(element, "inputs", "component", input, &ids) else {
                continue;
            };
            if app.components[from as usize].kind == Kind::Sink {
                faults.add(element, "inputs", catalogue::sink_as_input(input));
            }
            if last_consumer[from as usize].replace(position) == Some(position) {
                faults.add(element, "inputs", catalogue::duplicate_input(input));
            }
            edges.push((from, position as u32));
        }
    }
    for (position, Component { kind, id, inputs, .. }) in app.components.iter().enumerate() {
        if *kind != Kind::Spout && inputs.is_empty() {
            faults.add(element_at(position), "inputs", catalogue::no_input(kind.noun(), id));
        }
        if *kind != Kind::Sink && last_consumer[position].is_none() {
            faults.add_to_whole(element_at(position), catalogue::no_consumer(kind.noun(), id));
        }
    }

    let graph = AppGraph::new(count, edges);
    let order = match graph.order() {
        Ok(order) => order,
        Err(cycle) => {
            let message = catalogue::cycle(describe_cycle(app, &cycle));
            faults.add(element_at(cycle[0]), "inputs", message);
            return None;
        }
    };
    let rates = graph.rates(app, &order);
    // Only the first is reported, since all that follow it overflow for the same reason.
    if let Some(&position) =
        order.iter().find(|&&at| load_overflows(&app.components[at], rates[at]))
    {
        faults.add_to_whole(element_at(position), catalogue::load_overflows());
    }
    let capacity = network.least_capacity;
    if capacity > 0.0
        && let Some(position) = app.components.iter().position(|it| delay_overflows(it, capacity))
    {
        faults.add_to_whole(element_at(position), catalogue::delay_overflows());
    }
    Some(CheckedApp { graph, order, rates, pins })
}

fn is_too_long(wait_s: Option<f64>) -> bool {
    wait_s.is_some_and(|it| (LONGEST_S..f64::INFINITY).contains(&it))
}

fn check_wait(element: Element, field: &'static str, wait_s: Option<f64>, faults: &mut Faults) {
    if is_too_long(wait_s) {
        faults.add(element, field, catalogue::wait_overflows());
    }
}

fn load_overflows(component: &Component, rates: Rates) -> bool {
    let cycles = component.cycles_per_tuple.unwrap_or(0.0);
    let output_bytes = component.tuple_bytes.unwrap_or(0.0);
    let input_bytes =
        component.streams.values().filter_map(|it| it.tuple_bytes).fold(0.0, f64::max);
    let loads = [
        rates.output,
        rates.input * cycles,
        rates.output * output_bytes,
        rates.input * input_bytes,
        cycles,
        output_bytes,
        input_bytes,
        component.memory_bytes.unwrap_or(0.0),
    ];
    !loads.iter().all(|load| load.abs() < LARGEST_LOAD)
}

/// Whether one tuple would take too long at this capacity. `load_overflows` reports the larger amounts.
fn delay_overflows(component: &Component, capacity: f64) -> bool {
    let input_bytes = component.streams.values().filter_map(|terms| terms.tuple_bytes);
    let mut amounts = input_bytes.chain(component.tuple_bytes).chain(component.cycles_per_tuple);
    amounts.any(|amount| (LONGEST_S * capacity..LARGEST_LOAD).contains(&amount))
}

/// Indexes the components. No two may share an id, and none may have the id of another's replica.
fn index_ids<'a>(index: usize, app: &'a App, faults: &mut Faults) -> Index<'a> {
    let element_at = |position| Element::Component(index, app, position);
    let mut ids = Index::default();
    for (position, component) in app.components.iter().enumerate() {
        if !ids.insert(&component.id, position) {
            faults.add_duplicate(element_at(position), "component", &component.id);
        }
    }
    for (position, component) in app.components.iter().enumerate() {
        if component.copies() == 1 {
            continue;
        }
        let mut replica_ids = (0..component.copies()).map(|copy| component.copy_id(copy));
        if let Some(id) = replica_ids.find(|id| ids.get(id).is_some()) {
            faults.add(element_at(position), "replicas", catalogue::replica_id_taken(id));
        }
    }
    ids
}

/// This is the quick test for the usual case. Unlike `check_fields`, it compiles to a few comparisons.
fn has_valid_fields(component: &Component) -> bool {
    let is_valid = |&((_, range, value), presence): &(Figure, Presence)| match value {
        Some(value) => presence != Presence::Never && range.holds(value),
        None => presence != Presence::Needed,
    };
    component.figures().iter().all(is_valid)
        && component.foreign_lists().all(|(_, length)| length == 0)
}

#[cold]
fn check_fields(element: Element, component: &Component, faults: &mut Faults) {
    let kind = component.kind.noun();
    for (figure, presence) in component.figures() {
        let (field, _, value) = figure;
        match (value, presence) {
            (Some(_), Presence::Never) => {
                faults.add(element, field, catalogue::misplaced_field(kind));
            }
            (None, Presence::Needed) => faults.add(element, field, catalogue::missing_field(kind)),
            _ => faults.check_figures(element, &[figure]),
        }
    }
    for (field, length) in component.foreign_lists() {
        if length > 0 {
            faults.add(element, field, catalogue::misplaced_field(kind));
        }
    }
}

fn check_streams(element: Element, component: &Component, faults: &mut Faults) {
    let inputs: BTreeSet<&str> = inserted(component.inputs.iter().map(String::as_str));
    for (input, terms) in &component.streams {
        let path = || element.path().field("streams").id(input);
        if is_too_long(terms.wait_s) {
            faults.add_at(element, path().field("wait_s"), catalogue::wait_overflows());
        }
        if !inputs.contains(input.as_str()) {
            let message = match first_choices(inputs.iter().copied()) {
                Some(inputs) => catalogue::stream_of_no_input(input, &component.id, inputs),
                None => catalogue::stream_without_inputs(input, &component.id),
            };
            faults.add_at(element, path(), message);
        }
        for (field, range, value) in terms.figures() {
            if let Some(value) = value
                && !range.holds(value)
            {
                faults.add_at(
                    element,
                    path().field(field),
                    range.complaint(Value::TheField, value),
                );
            }
        }
    }
}

/// Returns the server that a component is pinned to. Only a bolt may have none.
fn check_pin(
    element: Element,
    component: &Component,
    servers: &Index,
    faults: &mut Faults,
) -> Option<u32> {
    if let Some(id) = &component.server {
        return faults.resolve(element, "server", "server", id, servers);
    }
    if component.kind != Kind::Bolt {
        faults.add(
            element,
            "server",
            catalogue::not_pinned(component.kind.noun(), component.name()),
        );
    }
    None
}
