//! The plan of a sweep, which turns a checked definition into a list of independent jobs.

use super::columns::{self, Column};
use super::definition::{Sweep, SweepSource};
use super::design::{Cell, DesignPoint, Panel, Variant};
use super::{check, factorial, paper};
use crate::algorithms::Registry;
use crate::core::diagnostic::{Result, catalogue};
use crate::core::limits;
use crate::core::scenario::{ContenderId, Model, Recipe, Scenario};
use crate::io::generate;
use crate::present::contenders::ContenderLabel;
use serde::{Deserialize, Serialize};

pub(crate) struct Plan {
    pub sweep: Sweep,
    pub contenders: Vec<ContenderLabel>,
    /// What is measured under each of the `contenders`' names.
    pub(super) columns: Vec<Column>,
    /// The algorithms that the sweep names, which a run shows when it is opened as a scenario.
    pub(super) algorithm_ids: Vec<String>,
    /// The baseline's position among the contenders.
    pub(super) baseline: Option<usize>,
    pub(super) cells: Vec<Cell>,
    pub(super) panels: Vec<Panel>,
}

/// A job is one run of one cell, by every contender.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct SweepJob {
    pub cell: usize,
    pub run: u32,
}

impl Plan {
    /// Plans a sweep of the built-in algorithms.
    #[cfg(any(feature = "disk", test))]
    pub(crate) fn new(sweep: Sweep) -> Result<Self> {
        Self::with_registry(&Registry::built_in(), sweep)
    }

    pub(crate) fn with_registry(registry: &Registry, mut sweep: Sweep) -> Result<Self> {
        if let Some(scenario) = sweep.scenario.take() {
            scenario.refuse_if_invalid().map_err(|error| error.within("scenario"))?;
            sweep = sweep.completed_by(&scenario);
            let timeline = scenario.timeline.clone().filter(|_| !sweep.policies.is_empty());
            sweep.scenario = Some(Scenario {
                timeline,
                ..without_irrelevant_parts(scenario, &sweep.algorithms)
            });
        }
        check::check(&sweep)?;
        let (contenders, columns): (Vec<_>, _) =
            columns::all(registry, &sweep)?.into_iter().unzip();
        let mut algorithm_ids = Vec::new();
        for label in columns::labels(registry, &sweep)? {
            if let ContenderId::Algorithm(id) = label.id {
                algorithm_ids.push(id);
            }
        }
        let is_repeated =
            |&index: &usize| contenders[..index].iter().any(|it| it.id == contenders[index].id);
        if let Some(index) = (0..contenders.len()).find(is_repeated) {
            let twice = &contenders[index];
            return Err(
                catalogue::algorithm_named_twice(twice.id.to_string()).error_at("algorithms")
            );
        }
        let baseline =
            sweep.baseline.as_ref().map(|id| columns::position(id, &contenders, "baseline"));
        let baseline = baseline.transpose()?;
        let (cells, panels) =
            if sweep.paper { paper::design(&sweep) } else { factorial::design(&sweep) };
        let plan = Self { sweep, contenders, columns, algorithm_ids, baseline, cells, panels };
        let what = "rows (runs × points × algorithms)";
        limits::check("runs", what, plan.rows(), check::MAX_ROWS)?;
        plan.check_cells()?;
        Ok(plan)
    }

    /// Finds the errors in the cells' recipes now, which would otherwise stop the sweep halfway.
    fn check_cells(&self) -> Result<()> {
        generate::check_recipe(&self.sweep.recipe)?;
        if self.sweep.source != SweepSource::Generated {
            return Ok(());
        }
        for cell in &self.cells {
            generate::check_recipe(&self.recipe(cell, 0))
                .map_err(|error| check::at_levels(error, &cell.levels))?;
        }
        Ok(())
    }

    pub(crate) fn rows(&self) -> usize {
        let points: usize = self.cells.iter().map(|cell| cell.loads.len()).sum();
        (points * self.contenders.len()).saturating_mul(self.sweep.runs as usize)
    }

    pub(crate) fn job_count(&self) -> usize {
        self.cells.len() * self.sweep.runs as usize
    }

    /// Lists the jobs in the order in which to run them. Among cells of the same `run_order`, every
    /// cell has its first run before any has its second, so that all curves appear at once.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = SweepJob> {
        let mut next = 0;
        self.cells.chunk_by(|a, b| a.run_order == b.run_order).flat_map(move |group| {
            let cells = next..next + group.len();
            next = cells.end;
            (0..self.sweep.runs)
                .flat_map(move |run| cells.clone().map(move |cell| SweepJob { cell, run }))
        })
    }

    pub(crate) fn contains(&self, job: SweepJob) -> bool {
        job.cell < self.cells.len() && job.run < self.sweep.runs
    }

    pub(super) fn apps_at(&self, point: DesignPoint) -> u32 {
        self.cells[point.cell].loads[point.load]
    }

    pub(super) fn model(&self) -> &Model {
        self.sweep.scenario.as_ref().map_or(&self.sweep.recipe.model, |it| &it.model)
    }

    /// Returns the recipe that a run generates from. On a given network, the cell's levels are
    /// applied to the scenario instead.
    pub(super) fn recipe(&self, cell: &Cell, run: u32) -> Recipe {
        let (seed, workload) = self.sweep.seed_of(run);
        let apps = cell.max_apps();
        let Variant { shape, server_speed } = cell.variant;
        // Labels change no result, so they must neither slow a run down nor change its key in the cache.
        let settings = Recipe { labels: false, ..self.sweep.recipe.clone() };
        let mut recipe = Recipe { seed, workload, apps, shape, server_speed, ..settings };
        if self.sweep.source == SweepSource::Generated {
            for &(parameter, level) in &cell.levels {
                parameter.set_in_recipe(level, &mut recipe);
            }
        }
        recipe
    }

    /// Whether this sweep is the same as the other, or only adds runs, levels or metrics to it.
    #[cfg(feature = "disk")]
    pub(crate) fn extends(&self, other: &Self) -> bool {
        let equivalent = self.equivalent_jobs(other);
        let ours = &self.sweep;
        let theirs = &other.sweep;
        (0..other.cells.len()).all(|cell| equivalent(SweepJob { cell, run: 0 }).is_some())
            && ours.paper == theirs.paper
            && ours.topologies == theirs.topologies
            && ours.runs >= theirs.runs
            && theirs.metrics.iter().all(|it| ours.metrics.contains(it))
    }

    /// Returns a function that maps a job of another plan to the job of this one that computes the
    /// same, if there is one.
    pub(crate) fn equivalent_jobs(
        &self,
        other: &Self,
    ) -> impl Fn(SweepJob) -> Option<SweepJob> + use<> {
        let ours = &self.sweep;
        let theirs = &other.sweep;
        let same_inputs = ours.source == theirs.source
            && ours.algorithms == theirs.algorithms
            && ours.rules == theirs.rules
            && ours.programs == theirs.programs
            && ours.policies == theirs.policies
            && ours.timeline == theirs.timeline
            && ours.redraw == theirs.redraw
            && ours.editions == theirs.editions
            && ours.front_budget == theirs.front_budget
            && ours.scenario == theirs.scenario;
        let our_cell_for = |their_cell: &Cell| {
            self.cells.iter().position(|cell| {
                cell.levels == their_cell.levels
                    && cell.loads == their_cell.loads
                    && self.recipe(cell, 0) == other.recipe(their_cell, 0)
            })
        };
        let cells: Vec<Option<usize>> =
            if same_inputs { other.cells.iter().map(our_cell_for).collect() } else { Vec::new() };
        // Cells with equal recipes start from the same seed. If the numbers of clusters differ, their
        // runs agree only until the one with fewer comes back to its first topology.
        let shared_runs = if ours.clusters() == theirs.clusters() {
            ours.runs
        } else {
            ours.clusters().min(theirs.clusters())
        };
        move |SweepJob { cell, run }| {
            let cell = cells.get(cell).copied().flatten()?;
            (run < shared_runs).then_some(SweepJob { cell, run })
        }
    }
}

/// Drops what no run depends on, so that editing it does not outdate finished runs. That includes
/// each saved placement that the sweep does not name.
fn without_irrelevant_parts(mut scenario: Scenario, named: &[String]) -> Scenario {
    let is_named = |id: ContenderId| named.contains(&id.to_string());
    scenario.contenders.retain(|kept| is_named(ContenderId::Kept(kept.name.clone())));
    let mine = scenario.mine.take().filter(|_| is_named(ContenderId::Mine));
    // The sweep has its own copy of each program that it names.
    scenario.programs.clear();
    Scenario { algorithms: Vec::new(), mine, replica_study: None, notes: None, ..scenario }
}
