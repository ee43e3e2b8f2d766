//! The cache of finished runs that a browser keeps. A run's key is a fingerprint of everything that
//! its result depends on, so any sweep that includes the same run finds it again.

use super::plan::{Plan, SweepJob};
use super::results::{FinishedJob, Observation, Results};
use crate::core::json;
use crate::core::scenario::Scenario;
use const_fnv1a_hash::fnv1a_hash_str_128;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredRun {
    version: u32,
    cell: String,
    /// The run's seed and workload. Its number would not identify it, since that depends on the
    /// number of topologies.
    draw: (u32, u32),
    rows: Vec<Observation>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct CachedRun {
    pub cell: String,
    /// This tells it from the other runs of its cell.
    pub name: String,
    pub text: String,
}

/// The keys under which a plan's runs are cached.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct CacheKeys {
    /// This is equal for sweeps that have the same runs, however those are charted.
    pub sweep: String,
    pub cells: Vec<String>,
}

impl CacheKeys {
    pub(crate) fn of(plan: &Plan) -> Self {
        let sweep = &plan.sweep;
        let scenario = sweep.scenario.clone().map(without_appearance);
        // Stored keys depend on exactly these steps. Each part that a sweep may lack is hashed in only
        // if it is there, so that the keys of all other sweeps stay the same.
        let mut common = fingerprint(&(
            sweep.source,
            &sweep.algorithms,
            &sweep.rules,
            sweep.front_budget,
            scenario,
        ));
        if let Some(redraw) = sweep.redraw {
            common = fingerprint(&(common, redraw));
        }
        if let Some(timeline) = sweep.timeline_to_play() {
            common = fingerprint(&(common, &sweep.policies, timeline));
        }
        if !sweep.programs.is_empty() {
            common = fingerprint(&(common, &sweep.programs));
        }
        // Runs of R-Storm's first version must not pass for those of the corrected one.
        if plan.contenders.iter().any(|it| it.id.to_string().ends_with("r-storm")) {
            common = fingerprint(&(common, "r-storm 2"));
        }
        let cells = plan.cells.iter();
        let cells: Vec<String> = cells
            .map(|it| fingerprint(&(&common, &it.levels, &it.loads, plan.recipe(it, 0))))
            .collect();
        Self { sweep: fingerprint(&(&cells, sweep.runs, sweep.clusters())), cells }
    }

    /// Whether a job's result is worth keeping. A program may have failed only because this machine
    /// was too slow or too full, so such a job is run again on the next visit.
    pub(crate) fn keeps(plan: &Plan, job: &FinishedJob) -> bool {
        plan.sweep.programs.is_empty() || job.rows.iter().all(|it| it.failure.is_none())
    }

    /// Returns a finished job as the cache stores it. The job must be one of the plan's.
    pub(crate) fn entry(&self, plan: &Plan, FinishedJob { job, rows }: FinishedJob) -> CachedRun {
        let cell = self.cells[job.cell].clone();
        let draw = plan.sweep.seed_of(job.run);
        let text = json::compact(&StoredRun { version: VERSION, cell: cell.clone(), draw, rows });
        CachedRun { cell, name: format!("{}-{}", draw.0, draw.1), text }
    }

    /// Adds the cached runs that the results lack. One that cannot be read is skipped, and so is
    /// run again.
    pub(crate) fn restore(&self, texts: &[String], results: &mut Results) {
        let key_of = |job: SweepJob| (&*self.cells[job.cell], results.plan.sweep.seed_of(job.run));
        let wanted: BTreeMap<_, SweepJob> = results.pending().map(|it| (key_of(it), it)).collect();
        let stored = texts.iter().filter_map(|it| serde_json::from_str::<StoredRun>(it).ok());
        for StoredRun { cell, draw, rows, .. } in stored.filter(|it| it.version == VERSION) {
            if let Some(&job) = wanted.get(&(&*cell, draw)) {
                results.record(FinishedJob { job, rows });
            }
        }
    }
}

/// Drops positions and labels, since moving or relabelling something changes no run.
fn without_appearance(mut scenario: Scenario) -> Scenario {
    scenario.drop_cosmetics();
    Scenario { name: None, ..scenario }
}

/// Stored keys were made by the 128-bit FNV-1a, so no other hash may take its place.
fn fingerprint(value: &impl Serialize) -> String {
    format!("{:032x}", fnv1a_hash_str_128(&json::compact(value)))
}
