//! The Timeline view's short calls: editing a scenario's events, and how far its rates can rise.
//! Playing the timeline and failing each part are in `jobs`.

use super::formats::TablePreview;
use super::{Nothing, Session};
use crate::api::OpenScenario;
use crate::core::diagnostic::Result;
use crate::core::scenario::{ContenderId, EventRecipe, EventRecipeKind, Scenario};
use crate::io::formats::TableOptions;
use crate::io::formats::trace::add_trace;
use crate::io::generate::events::{EventRecipeField, name_links};
use crate::timeline::{self, Headroom, SuggestedDay};
use serde::{Deserialize, Serialize};

calls! {
    suggested_day(Nothing) -> SuggestedDay;
    timeline_recipe(EventRecipeKind) -> EventRecipe;
    timeline_recipe_fields(EventRecipeKind) -> Vec<EventRecipeField>;
    timeline_written_out(Scenario) -> Scenario;
    timeline_with_trace(TraceRequest) -> TracedScenario;
    link_ids(Scenario) -> Vec<String>;
    headroom(ContenderId) -> Headroom;
}

fn suggested_day(session: &mut Session, (): Nothing) -> Result<SuggestedDay> {
    session.opened()?.suggested_day()
}

fn timeline_recipe(_: &mut Session, kind: EventRecipeKind) -> Result<EventRecipe> {
    Ok(EventRecipe::suggested(kind))
}

fn timeline_recipe_fields(_: &mut Session, kind: EventRecipeKind) -> Result<Vec<EventRecipeField>> {
    Ok(kind.fields())
}

fn timeline_written_out(_: &mut Session, scenario: Scenario) -> Result<Scenario> {
    timeline::written_out(scenario)
}

/// The file's bytes come with the call.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct TraceRequest {
    scenario: Scenario,
    options: TableOptions,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct TracedScenario {
    /// `None` if the table has faults.
    scenario: Option<Scenario>,
    table: TablePreview,
}

fn timeline_with_trace(
    session: &mut Session,
    TraceRequest { mut scenario, options }: TraceRequest,
) -> Result<TracedScenario> {
    let (added, table) = TablePreview::of(add_trace(&mut scenario, &session.bytes, &options));
    Ok(TracedScenario { scenario: added.map(|()| scenario), table })
}

/// Each link's own id, or the one that it gets when an event first names it.
fn link_ids(_: &mut Session, mut scenario: Scenario) -> Result<Vec<String>> {
    name_links(&mut scenario);
    Ok(scenario.links.into_iter().filter_map(|it| it.id).collect())
}

fn headroom(session: &mut Session, id: ContenderId) -> Result<Headroom> {
    session.opened()?.with_layout(&id, OpenScenario::headroom)
}
