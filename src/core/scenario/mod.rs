//! The saved document, its checks and its version.

mod assumed;
mod check;
mod contender_id;
mod document;
mod edit;
mod graph;
mod placement;
mod power_curve;
mod ranges;
mod recipe;
mod replica_study;
#[cfg(feature = "cli")]
mod schema;
mod timeline;
mod what_if;

#[cfg(test)]
mod tests;

pub(crate) use assumed::{Assumed, AssumedShare};
pub(crate) use check::{Checked, CheckedApp, check};
pub(crate) use contender_id::ContenderId;
pub(crate) use document::{
    App, Component, DelayModel, KeptPlacement, Kind, Link, Model, Powered, Program, Rule,
    RuleScope, Server, Site, StreamTerms,
};
pub use document::{Placement, Scenario};
pub(crate) use edit::Rename;
pub(crate) use graph::{AppGraph, Rates, refuse_connection};
pub(crate) use placement::read_placement;
pub(crate) use power_curve::{read_power_curve, stretched_power_curve};
pub(crate) use ranges::{Range, range_of_field};
pub(crate) use recipe::{AppTypes, Pins, Recipe, ServerMix, Shape, Topology};
pub(crate) use replica_study::*;
#[cfg(feature = "cli")]
pub(crate) use schema::schema;
pub(crate) use timeline::{
    DAY_S, EventKind, EventRecipe, EventRecipeKind, Timeline, TimelineEvent,
};
pub(crate) use what_if::{AfterKeeping, WhatIf};

use crate::core::diagnostic::{Error, Result, quoted};
use crate::core::json;
use crate::core::keyed::inserted;
use crate::core::words::listed;
use std::collections::BTreeSet;

pub(crate) const VERSION: u32 = 1;

impl Default for Scenario {
    fn default() -> Self {
        Self {
            schema: None,
            version: VERSION,
            name: None,
            notes: None,
            seed: 0,
            model: Model::default(),
            sites: Vec::new(),
            links: Vec::new(),
            apps: Vec::new(),
            recipe: None,
            algorithms: Vec::new(),
            mine: None,
            contenders: Vec::new(),
            rules: Vec::new(),
            programs: Vec::new(),
            replica_study: None,
            timeline: None,
        }
    }
}

impl Scenario {
    /// Reads a scenario file. A half-drawn scenario is accepted here, and refused when it is run.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let scenario = Self::from_json_unchecked(text)?;
        scenario.refuse_if_invalid().map_err(Error::in_file)?;
        Ok(scenario)
    }

    /// Every stored scenario comes in through here, so this is where a migration would go.
    pub(crate) fn from_json_unchecked(text: &str) -> Result<Self> {
        // No scenario is nested deeply, so a valid one is spared the pass that checks that.
        crate::core::limits::check_file_size(text.len())?;
        match json::parse_unlimited::<Self>(text) {
            Ok(scenario) if scenario.version == VERSION => Ok(scenario),
            _ => json::parse_versioned(text, VERSION, |scenario: &Self| scenario.version),
        }
    }

    /// Fails on anything worse than being unfinished.
    pub(crate) fn refuse_if_invalid(&self) -> Result<()> {
        let mut diagnostics = check(self)?.diagnostics;
        diagnostics.retain(|diagnostic| !diagnostic.unfinished);
        Error::unless_empty(diagnostics)
    }

    /// The scenario file.
    pub fn to_json(&self) -> String {
        let readable = json::pretty(self);
        // Indentation must not push a file past the size that can be read back.
        if readable.len() < crate::core::limits::FILE_BYTES {
            readable
        } else {
            json::compact(self)
        }
    }

    /// A notice that its programs are not run, if it has any. Show it wherever all of its
    /// contenders are compared, since only the page and the Python package can run a program.
    pub fn programs_left_out(&self) -> Option<String> {
        let noun = if self.programs.len() == 1 { "program" } else { "programs" };
        let names = listed(self.programs.iter().map(|it| quoted(&it.id)));
        (!self.programs.is_empty()).then(|| {
            format!(
                "Left out the {noun} {names}. A program runs only in the page, or when the Python package is asked for it by its id."
            )
        })
    }

    pub(crate) fn servers(&self) -> impl Iterator<Item = &Server> {
        self.sites.iter().flat_map(|site| &site.servers)
    }

    /// Mine, if there is one, and the kept placements.
    #[cfg(feature = "cli")]
    pub(crate) fn saved_ids(&self) -> impl Iterator<Item = ContenderId> {
        let kept = self.contenders.iter().map(|it| ContenderId::Kept(it.name.clone()));
        self.mine.iter().map(|_| ContenderId::Mine).chain(kept)
    }

    /// The tags that some server has, by itself or through its site.
    pub(crate) fn tags_in_use(&self) -> BTreeSet<&str> {
        let sites = self.sites.iter().filter(|site| !site.servers.is_empty());
        let lists = sites.map(|site| &site.tags).chain(self.servers().map(|it| &it.tags));
        inserted(lists.flatten().map(String::as_str))
    }

    /// Multiplies one figure of every component that has it.
    pub(crate) fn scale_components(
        &mut self,
        ComponentFigure(name, slot): ComponentFigure,
        factor: f64,
    ) {
        for component in self.apps.iter_mut().flat_map(|app| &mut app.components) {
            if let Some(mut value) = *slot(component) {
                component.assumed.scale(name, &mut value, factor);
                *slot(component) = Some(value);
            }
        }
    }

    /// Multiplies the speed of every server.
    pub(crate) fn scale_servers(&mut self, factor: f64) {
        for server in self.sites.iter_mut().flat_map(|site| &mut site.servers) {
            server.assumed.scale("cycles_per_s", &mut server.cycles_per_s, factor);
        }
    }

    /// Multiplies the capacity of every link, both ways.
    pub(crate) fn scale_links(&mut self, factor: f64) {
        for link in &mut self.links {
            link.assumed.scale("bps", &mut link.bps, factor);
            if let Some(bps) = &mut link.reverse_bps {
                link.assumed.scale("reverse_bps", bps, factor);
            }
        }
    }

    /// Keeps the front of the queue, and the events that name no other application.
    pub(crate) fn keep_first_apps(&mut self, count: usize) {
        let dropped = self.apps.split_off(count.min(self.apps.len()));
        let dropped: BTreeSet<&str> = inserted(dropped.iter().map(|it| &*it.id));
        let stays = |app: &Option<String>| app.as_deref().is_none_or(|it| !dropped.contains(it));
        if let Some(timeline) = &mut self.timeline {
            timeline.events.retain(|it| stays(&it.app));
            timeline.recipes.retain(|it| stays(&it.app));
        }
    }

    /// Forgets labels, positions and marks, on which no result depends.
    pub(crate) fn drop_cosmetics(&mut self) {
        self.drop_marks();
        for site in &mut self.sites {
            site.label = None;
            site.position = None;
            site.servers.iter_mut().for_each(|server| server.label = None);
        }
        for app in &mut self.apps {
            app.label = None;
            for component in &mut app.components {
                component.label = None;
                component.position = None;
            }
        }
        if let Some(recipe) = &mut self.recipe {
            recipe.labels = false;
        }
    }
}

/// A figure of components: its name in the file, and its field.
#[derive(Clone, Copy)]
pub(crate) struct ComponentFigure(pub &'static str, pub fn(&mut Component) -> &mut Option<f64>);

impl ComponentFigure {
    pub(crate) const RATE: Self = Self("tuples_per_s", |it| &mut it.tuples_per_s);
    pub(crate) const BYTES: Self = Self("tuple_bytes", |it| &mut it.tuple_bytes);
    pub(crate) const CYCLES: Self = Self("cycles_per_tuple", |it| &mut it.cycles_per_tuple);
    pub(crate) const SELECTIVITY: Self = Self("selectivity", |it| &mut it.selectivity);
}

impl Site {
    /// A server's own tags, and then this site's.
    pub(crate) fn tags_of<'a>(&'a self, server: &'a Server) -> impl Iterator<Item = &'a str> {
        server.tags.iter().chain(&self.tags).map(String::as_str)
    }

    pub(crate) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.id)
    }
}

impl Server {
    /// What sentences call it.
    pub(crate) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.id)
    }
}

impl App {
    /// What sentences call it.
    pub(crate) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.id)
    }
}

impl Kind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Spout => "spout",
            Self::Bolt => "bolt",
            Self::Sink => "sink",
        }
    }
}

impl Component {
    /// What sentences call it.
    pub(crate) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.id)
    }

    pub(crate) fn spout(id: &str, server: Option<&str>, tuples_per_s: f64, bytes: f64) -> Self {
        Self {
            id: id.into(),
            kind: Kind::Spout,
            server: server.map(Into::into),
            tuples_per_s: Some(tuples_per_s),
            tuple_bytes: Some(bytes),
            ..Self::default()
        }
    }

    pub(crate) fn bolt(
        id: &str,
        inputs: Vec<String>,
        cycles: f64,
        selectivity: f64,
        bytes: f64,
    ) -> Self {
        Self {
            id: id.into(),
            inputs,
            cycles_per_tuple: Some(cycles),
            selectivity: Some(selectivity),
            tuple_bytes: Some(bytes),
            ..Self::default()
        }
    }

    pub(crate) fn sink(id: &str, inputs: Vec<String>, server: Option<&str>) -> Self {
        Self {
            id: id.into(),
            kind: Kind::Sink,
            inputs,
            server: server.map(Into::into),
            ..Self::default()
        }
    }

    /// The share of a producer's tuples that this component receives, and their size.
    pub(crate) fn stream_from(&self, producer: &Self) -> (f64, f64) {
        let StreamTerms { share, tuple_bytes, .. } =
            self.streams.get(&producer.id).copied().unwrap_or_default();
        (share.unwrap_or(1.0), tuple_bytes.or(producer.tuple_bytes).unwrap_or(0.0))
    }

    pub(crate) fn has_tags(&self) -> bool {
        !self.requires.is_empty() || !self.avoids.is_empty()
    }

    /// How many replicas it has, which is at least 1.
    pub(crate) fn copies(&self) -> usize {
        self.replicas.map_or(1, |replicas| replicas.max(1) as usize)
    }

    /// The id of one of this bolt's copies, counted from 0.
    pub(crate) fn copy_id(&self, copy: usize) -> String {
        self.numbered(&self.id, copy)
    }

    /// The label of one of this bolt's copies, counted from 0.
    pub(crate) fn copy_label(&self, copy: usize) -> Option<String> {
        self.label.as_ref().map(|label| self.numbered(label, copy))
    }

    fn numbered(&self, name: &str, copy: usize) -> String {
        if self.copies() == 1 { name.into() } else { format!("{name}#{}", copy + 1) }
    }

    /// Whether `id` is what `copy_id` gives for one of its copies.
    pub(crate) fn has_copy(&self, id: &str) -> bool {
        let Some(suffix) = id.strip_prefix(&self.id) else { return false };
        if self.copies() == 1 {
            return suffix.is_empty();
        }
        let number = suffix.strip_prefix('#').and_then(|digits| digits.parse::<u32>().ok());
        number.is_some_and(|number| (1..=self.copies()).contains(&(number as usize)))
    }
}
