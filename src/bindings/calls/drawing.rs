//! The calls that the editor makes while a person draws: checks, renames and copies. They are
//! quick enough to run on the page's own thread.

use super::results::Setting;
use super::update::SettingUpdate;
use super::{Nothing, Session};
use crate::core::diagnostic::{Result, Target, quoted};
use crate::core::limits;
use crate::core::random::Random;
use crate::core::scenario::{
    self, AfterKeeping, App, AppGraph, Component, Link, Model, Pins, Rename, Scenario, Server,
    Site, WhatIf,
};
use crate::io::generate::{catalogue, workload::PinPool};
use crate::present::contenders::namesake;
use serde::{Deserialize, Serialize};

calls! {
    check_scenario(SettingUpdate) -> Nothing;
    edit_scenario(Edit) -> Edited;
    lacks_cores(Server) -> bool;
    read_power_curve(String) -> Vec<f64>;
    stretch_power_curve(Server) -> Vec<f64>;
    refuse_contender_name(NewName) -> Option<String>;
    varied_scenario(Setting) -> Scenario;
    what_ifs_after_keeping(KeepRequest) -> Vec<AfterKeeping>;
    stream_rates(VariedApp) -> Vec<f64>;
    refuse_connection(NewStream) -> Option<String>;
    pinned_copies(CopyRequest) -> Vec<App>;
    read_clipboard(String) -> ClipboardContent;
}

fn check_scenario(session: &mut Session, update: SettingUpdate) -> Result<Nothing> {
    let (scenario, _) = update.apply(session)?;
    scenario.refuse_if_invalid()
}

/// An edit of elements that other parts of the scenario refer to.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Edit {
    scenario: Scenario,
    /// The scenario as it was, if the page has already taken elements out of `scenario`.
    #[serde(default)]
    before: Option<Scenario>,
    #[serde(default)]
    renames: Vec<Rename>,
    #[serde(default)]
    removals: Vec<Target>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Edited {
    scenario: Scenario,
    /// The positions that the removed links had, since a view names links by position.
    removed_links: Vec<usize>,
}

/// Checks the result as `check_scenario` does.
fn edit_scenario(_: &mut Session, edit: Edit) -> Result<Edited> {
    let Edit { mut scenario, before, renames, removals } = edit;
    if let Some(before) = before {
        scenario.drop_references_to_removed(&before);
    }
    scenario.rename(&renames);
    let removed_links = if removals.is_empty() { Vec::new() } else { scenario.remove(&removals) };
    scenario.refuse_if_invalid()?;
    Ok(Edited { scenario, removed_links })
}

fn lacks_cores(_: &mut Session, server: Server) -> Result<bool> {
    Ok(catalogue::lacks_cores(&server))
}

fn read_power_curve(_: &mut Session, text: String) -> Result<Vec<f64>> {
    scenario::read_power_curve(&text)
}

/// The curve of a server whose idle or full power has just been changed.
fn stretch_power_curve(_: &mut Session, server: Server) -> Result<Vec<f64>> {
    let watts = server.power_w.unwrap_or_default();
    Ok(scenario::stretched_power_curve(watts, [server.idle_w, server.max_w]))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct NewName {
    name: String,
    /// The names of the other rules and kept placements.
    others: Vec<String>,
}

/// Says why a new name cannot be used, if it cannot. A stored scenario is never checked for this, so
/// it opens whatever its contenders are called.
fn refuse_contender_name(_: &mut Session, new: NewName) -> Result<Option<String>> {
    if new.name.trim().is_empty() {
        return Ok(Some("Give it a name.".into()));
    }
    Ok(namesake(&new.name, new.others).map(|it| format!("The name {} is taken.", quoted(&it))))
}

/// The scenario with the what-if's changes written into it.
fn varied_scenario(_: &mut Session, Setting { scenario, what_if }: Setting) -> Result<Scenario> {
    Ok(what_if.apply(scenario))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct KeepRequest {
    /// The what-if that is being written into the scenario.
    kept: WhatIf,
    /// The what-ifs of the slides, which are relative to the scenario and so must be adjusted.
    others: Vec<WhatIf>,
    /// These two are the scenario's, before the what-if is written into it.
    model: Model,
    apps: usize,
}

fn what_ifs_after_keeping(_: &mut Session, request: KeepRequest) -> Result<Vec<AfterKeeping>> {
    let KeepRequest { kept, others, model, apps } = request;
    Ok(others.iter().map(|it| it.after_keeping(&kept, &model, apps)).collect())
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct VariedApp {
    app: App,
    what_if: WhatIf,
}

/// Tuples a second on each stream, by consumer and then input, even of an unfinished application.
fn stream_rates(_: &mut Session, VariedApp { app, what_if }: VariedApp) -> Result<Vec<f64>> {
    let alone = Scenario { apps: vec![app], ..Scenario::default() };
    let app = &WhatIf { apps: None, ..what_if }.apply(alone).apps[0];
    let graph = AppGraph::of(app);
    let rates = graph.rates(app, &graph.order().unwrap_or_default());
    let rate = |&(from, to): &(u32, u32)| {
        let (share, _) = app.components[to as usize].stream_from(&app.components[from as usize]);
        (rates[from as usize].output * share).min(f64::MAX)
    };
    Ok(graph.edges().iter().map(rate).collect())
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct NewStream {
    app: App,
    from: String,
    to: String,
}

fn refuse_connection(
    _: &mut Session,
    NewStream { app, from, to }: NewStream,
) -> Result<Option<String>> {
    Ok(scenario::refuse_connection(&app, &from, &to))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct CopyRequest {
    /// Only its sites and servers are used, so the page leaves its applications out.
    network: Scenario,
    app: App,
    count: usize,
    /// How many applications there are already.
    existing: usize,
    seed: u32,
}

/// Copies an application, with its spouts and sinks pinned at random.
/// The copies keep the original's id, for the editor to number.
fn pinned_copies(_: &mut Session, request: CopyRequest) -> Result<Vec<App>> {
    limits::check(
        "copies",
        "applications",
        request.count.saturating_add(request.existing),
        limits::APPS,
    )?;
    let pool = PinPool::of(&request.network);
    let mut random = Random::new(request.seed, "copies", 0);
    let mut copies = vec![request.app; request.count];
    for copy in &mut copies {
        let assumed: Vec<bool> = copy.components.iter().map(Component::has_assumed_pin).collect();
        pool.pin(copy, Pins::Anywhere, &mut random);
        // A new pin counts as assumed exactly if the pin that it replaces did.
        for (component, was_assumed) in copy.components.iter_mut().zip(assumed) {
            if was_assumed { component.mark_pin() } else { component.assumed.end("server") }
        }
    }
    Ok(copies)
}

/// Part of a scenario on the clipboard.
#[derive(Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
struct ClipboardContent {
    edgewater_clipping: u32,
    sites: Vec<Site>,
    links: Vec<Link>,
    apps: Vec<App>,
    components: Vec<Component>,
}

fn read_clipboard(_: &mut Session, text: String) -> Result<ClipboardContent> {
    crate::core::json::parse_versioned(&text, 1, |clipping: &ClipboardContent| {
        clipping.edgewater_clipping
    })
}
