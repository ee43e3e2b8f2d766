//! Estimates how long a sweep will take, before it starts.

use super::columns::Column;
use super::definition::SweepSource;
use super::design::Cell;
use super::parameter::Parameter;
use super::plan::Plan;
use crate::algorithms::{Effort, Size, USUAL_STREAMS};
use crate::core::scenario::{AppGraph, AppTypes, ContenderId, Kind};

const GENERATION_S_PER_BOLT: f64 = 2e-6;
const SECONDS_PER_EVALUATION: f64 = 1e-6;
/// A program is taken to try every server for each bolt, and each try from Python to take this long.
const PROGRAM_S_PER_TRY: f64 = 2e-5;
/// The time to hand a scenario to a program, however small.
const PROGRAM_S_PER_RUN: f64 = 0.02;

impl Plan {
    /// Estimates, for each cell, the seconds that one of its jobs takes on one core.
    pub(crate) fn cell_seconds(&self) -> Vec<f64> {
        self.cells.iter().map(|cell| self.seconds(cell)).collect()
    }

    fn seconds(&self, cell: &Cell) -> f64 {
        let size @ Size { sites, servers, bolts_per_app, .. } = self.size(cell);
        let mut seconds_per_bolt = GENERATION_S_PER_BOLT;
        let mut search_s = 0.0;
        let mut programs_s = 0.0;
        let run_s = |&apps: &u32| {
            PROGRAM_S_PER_RUN + f64::from(apps) * bolts_per_app * servers * PROGRAM_S_PER_TRY
        };
        let program_s: f64 = cell.loads.iter().map(run_s).sum();
        for column in &self.columns {
            match column {
                Column::Front(_) => {
                    // A search starts from all four algorithms, and then spends its budget.
                    let start = bolts_per_app * 4.0 * Effort::PairsOfSites.seconds_per_bolt(size);
                    let budget = f64::from(self.sweep.front_budget) * SECONDS_PER_EVALUATION;
                    search_s = cell.loads.iter().map(|&it| f64::from(it) * start + budget).sum();
                }
                Column::Program(ContenderId::Program(_)) => programs_s += program_s,
                Column::Program(_) => {}
                Column::Contender(contender) if contender.is_saved() => {}
                Column::Played(policy) => {
                    let apps = f64::from(cell.max_apps());
                    let moments = self
                        .sweep
                        .timeline_to_play()
                        .map_or(1.0, |it| it.expected_events(apps, servers, sites));
                    seconds_per_bolt +=
                        moments * policy.seconds_per_bolt(size) * cell.loads.len() as f64;
                    if policy.has_program() {
                        programs_s += moments * program_s;
                    }
                }
                Column::Contender(contender) => {
                    let each = contender.about().effort.seconds_per_bolt(size);
                    // One that is not greedy starts afresh at every load.
                    let all_loads: f64 = cell.loads.iter().copied().map(f64::from).sum();
                    let rounds = all_loads / f64::from(cell.max_apps().max(1));
                    seconds_per_bolt +=
                        each * if contender.greedy().is_some() { 1.0 } else { rounds };
                }
            }
        }
        let bolts = f64::from(cell.max_apps()) * bolts_per_app;
        bolts * seconds_per_bolt + size.seconds_to_route(bolts) + search_s + programs_s
    }

    fn size(&self, cell: &Cell) -> Size {
        let recipe = self.recipe(cell, 0);
        // These are the mean numbers of bolts in the generator's applications.
        let mut bolts_per_app = match recipe.app_types {
            AppTypes::Random | AppTypes::InTurn => 5.5,
            AppTypes::Small => 3.0,
            AppTypes::Large => 8.0,
        };
        let mut streams_per_bolt = USUAL_STREAMS;
        let Some(scenario) = &self.sweep.scenario else {
            let sites = f64::from(recipe.sites);
            return Size {
                sites,
                servers: sites * f64::from(recipe.servers_per_site),
                bolts_per_app,
                streams_per_bolt,
            };
        };
        if self.sweep.source == SweepSource::Scenario {
            let components = scenario.apps.iter().flat_map(|app| &app.components);
            let bolts: usize =
                components.filter(|it| it.kind == Kind::Bolt).map(|it| it.copies()).sum();
            bolts_per_app = bolts as f64 / scenario.apps.len().max(1) as f64;
            let streams = scenario.apps.iter().map(|app| {
                let copies = |at: u32| app.components[at as usize].copies() as f64;
                AppGraph::of(app)
                    .edges()
                    .iter()
                    .map(|&(from, to)| copies(from) * copies(to))
                    .sum::<f64>()
            });
            streams_per_bolt = streams.sum::<f64>() / bolts.max(1) as f64;
        }
        let sites = scenario.sites.len() as f64;
        let resized = cell.levels.iter().find(|it| it.0 == Parameter::ServersPerSite);
        let servers = match (resized, scenario.servers().count()) {
            (Some((_, level)), _) => sites * level.number(),
            (None, 0) => sites * f64::from(recipe.servers_per_site),
            (None, count) => count as f64,
        };
        Size { sites, servers, bolts_per_app, streams_per_bolt }
    }
}
