//! The example scenarios. Their notes say what each is, and where its figures come from.
//!
//! What to notice in one is told by its slides, `slides/ID.json`, which are in the form in which
//! documents store them. The page imports those files itself, and gets the scenarios from
//! `www/build/examples.js`, so neither adds to its first Wasm module.
//! `tests/captions.rs` checks each caption against the results of its view.

mod abilene;
mod generated;
mod heavy_bolt;
mod over_time;
mod shops;
mod small;
mod table;
mod town;

#[cfg(test)]
mod tests;

use crate::core::diagnostic::{Error, Result, quoted};
use crate::core::scenario::Scenario;
use serde::Serialize;

/// The page opens on the first.
const EXAMPLES: [&Example; 15] = [
    &town::TOWN,
    &generated::REGION,
    &small::CAMERAS,
    &small::FACTORY,
    &small::METERS,
    &small::WEATHER,
    &small::HOSPITAL,
    &shops::SHOPS,
    &over_time::SHOPS_DAY,
    &over_time::OUTAGE,
    &generated::AGENTS,
    &abilene::ABILENE,
    &heavy_bolt::STADIUM,
    &small::FIGURE_1,
    &generated::PAPER,
];

struct Example {
    listed: ListedExample,
    notes: &'static str,
    build: fn() -> Result<Scenario>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ListedExample {
    pub id: &'static str,
    pub name: &'static str,
    /// One line on what it shows.
    pub summary: &'static str,
}

pub(crate) fn list() -> Vec<ListedExample> {
    EXAMPLES.iter().map(|example| example.listed).collect()
}

pub(crate) fn open(id: &str) -> Result<Scenario> {
    let Some(example) = EXAMPLES.iter().find(|example| example.listed.id == id) else {
        let cause = format!("There is no example {}.", quoted(id));
        let remedy = format!("Choose from {}.", EXAMPLES.map(|it| it.listed.id).join(", "));
        return Err(Error::new("unknown-id", "example", cause, remedy));
    };
    let name = Some(example.listed.name.into());
    let notes = Some(example.notes.into());
    Ok(Scenario { name, notes, ..(example.build)()? })
}
