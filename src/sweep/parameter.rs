//! The parameters that a sweep can vary, which are the factors of its experiment, and how each
//! changes a recipe or a scenario.

use crate::core::keyed::inserted;
use crate::core::scenario::{ComponentFigure, Recipe, Scenario, Server, Topology};
use crate::core::units::Unit;
use serde::de::value::StrDeserializer;
use serde::de::{Deserializer, Error, Unexpected, Visitor};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The levels of selectivity, rates, cycles, speed and link capacity are multipliers, so that they
/// make sense for a scenario whose bolts and links all differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Parameter {
    Apps,
    Selectivity,
    Rates,
    Cycles,
    LinkCapacity,
    Sites,
    ServersPerSite,
    Topology,
    ServerSpeed,
}

/// One value of a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub(crate) enum Level {
    Number(f64),
    Model(Topology),
}

/// This is not derived, since serde's error for an untagged enum says nothing of use.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(LevelVisitor)
    }
}

struct LevelVisitor;

impl Visitor<'_> for LevelVisitor {
    type Value = Level;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .write_str("a number without quotes or units, or a topology model such as \"waxman\"")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Level, E> {
        Ok(Level::Number(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Level, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Level, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Level, E> {
        let model = Topology::deserialize(StrDeserializer::<E>::new(name));
        model.map(Level::Model).map_err(|_| E::invalid_value(Unexpected::Str(name), &self))
    }
}

impl Level {
    /// A topology model has the number 0, since an axis shows it by name.
    pub(super) fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { 0.0 }
    }

    pub(super) fn text(self) -> String {
        match self {
            Self::Number(number) => Unit::Plain.format_to(number, 6),
            Self::Model(Topology::Waxman) => "Waxman".into(),
            Self::Model(Topology::SparseWaxman) => "sparse Waxman".into(),
            Self::Model(Topology::BarabasiAlbert) => "Barabási–Albert".into(),
            Self::Model(Topology::Given) => "given".into(),
        }
    }
}

impl Parameter {
    pub(crate) const ALL: [Self; 9] = [
        Self::Apps,
        Self::Selectivity,
        Self::Rates,
        Self::Cycles,
        Self::ServerSpeed,
        Self::LinkCapacity,
        Self::Sites,
        Self::ServersPerSite,
        Self::Topology,
    ];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Apps => "Applications",
            Self::Selectivity => "Selectivity",
            Self::Rates => "Rates",
            Self::Cycles => "Cycles a tuple",
            Self::LinkCapacity => "Link capacity",
            Self::ServerSpeed => "Server speed",
            Self::Sites => "Sites",
            Self::ServersPerSite => "Servers a site",
            Self::Topology => "Topology model",
        }
    }

    pub(super) fn is_count(self) -> bool {
        matches!(self, Self::Apps | Self::Sites | Self::ServersPerSite)
    }

    /// These parameters cannot be varied on a network that is given.
    pub(crate) fn needs_generated_network(self) -> bool {
        matches!(self, Self::Sites | Self::Topology)
    }

    /// Suggests levels to start from, where `apps` applications are the usual load.
    pub(crate) fn suggestion(self, apps: u32) -> Vec<Level> {
        let numbers = match self {
            Self::Apps => {
                let share = |share: f64| (f64::from(apps) * share).ceil().max(1.0);
                let mut counts = [0.05, 0.25, 0.5, 0.75, 1.0].map(share).to_vec();
                counts.dedup();
                counts
            }
            Self::Selectivity => vec![0.4, 0.6, 0.8, 1.0],
            Self::Rates => vec![0.5, 1.0, 2.0, 4.0, 8.0],
            Self::Cycles => vec![1.0, 10.0, 100.0, 1000.0, 10_000.0],
            Self::LinkCapacity => vec![0.1, 0.25, 0.5, 1.0, 2.0],
            Self::ServerSpeed => vec![0.0002, 0.0004, 0.001, 0.01, 1.0],
            Self::Sites => vec![5.0, 10.0, 20.0, 40.0],
            Self::ServersPerSite => vec![1.0, 2.0, 5.0, 10.0],
            Self::Topology => {
                let models = [Topology::Waxman, Topology::SparseWaxman, Topology::BarabasiAlbert];
                return models.map(Level::Model).to_vec();
            }
        };
        numbers.into_iter().map(Level::Number).collect()
    }

    pub(super) fn set_in_recipe(self, level: Level, recipe: &mut Recipe) {
        let number = level.number();
        match (self, level) {
            (_, Level::Model(model)) => recipe.topology = model,
            (Self::Selectivity, _) => recipe.selectivity *= number,
            (Self::Rates, _) => recipe.tuples_per_s = recipe.tuples_per_s.map(|it| it * number),
            (Self::Cycles, _) => {
                recipe.cycles_per_tuple = recipe.cycles_per_tuple.map(|it| it * number);
            }
            (Self::LinkCapacity, _) => recipe.link_bps *= number,
            (Self::ServerSpeed, _) => {
                recipe.server_speed = Some(recipe.server_speed.unwrap_or(1.0) * number);
            }
            (Self::Sites, _) => recipe.sites = number as u32,
            (Self::ServersPerSite, _) => recipe.servers_per_site = number as u32,
            (Self::Apps | Self::Topology, _) => {}
        }
    }

    pub(super) fn set_in_scenario(self, level: Level, scenario: &mut Scenario) {
        let number = level.number();
        match self {
            Self::Selectivity => scenario.scale_components(ComponentFigure::SELECTIVITY, number),
            Self::Rates => scenario.scale_components(ComponentFigure::RATE, number),
            Self::Cycles => scenario.scale_components(ComponentFigure::CYCLES, number),
            Self::LinkCapacity => scenario.scale_links(number),
            Self::ServerSpeed => scenario.scale_servers(number),
            Self::ServersPerSite => resize_sites(scenario, number as usize),
            Self::Apps | Self::Sites | Self::Topology => {}
        }
    }
}

/// Gives every site that has servers this many. A site grows by copying its own servers in turn.
/// Where it shrinks, the pins on the servers that go are spread over those that stay.
fn resize_sites(scenario: &mut Scenario, count: usize) {
    let mut taken: BTreeSet<String> = inserted(scenario.servers().map(|it| it.id.clone()));
    let mut moved = BTreeMap::new();
    for site in scenario.sites.iter_mut().filter(|site| !site.servers.is_empty()) {
        let own = site.servers.len();
        let servers = &mut site.servers;
        for at in count..own {
            moved.insert(servers[at].id.clone(), servers[at % count].id.clone());
        }
        servers.truncate(count);
        for at in own..count {
            let original = &servers[at % own];
            let of_copy = |name: &str| format!("{name} copy {}", at / own);
            let label = original.label.as_deref().map(of_copy);
            let mut id = of_copy(&original.id);
            while !taken.insert(id.clone()) {
                id.push('+');
            }
            servers.push(Server { id, label, ..original.clone() });
        }
    }
    let components = scenario.apps.iter_mut().flat_map(|app| &mut app.components);
    for pin in components.filter_map(|it| it.server.as_mut()) {
        if let Some(remaining_server) = moved.get(pin) {
            pin.clone_from(remaining_server);
        }
    }
}
