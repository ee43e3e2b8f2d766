//! Runs one job, which measures every contender on one instance, at each of its cell's loads.

use super::columns::Column;
use super::design::DesignPoint;
use super::instance::keep_first_apps;
use super::own::{Answer, RunProgram, misfit, read_answer};
use super::plan::{Plan, SweepJob};
use super::results::{FinishedJob, Observation};
use super::{check, played};
use crate::algorithms::{Contender, Runner};
use crate::core::checksum::CRC32;
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::model::{Deployment, Layout, Metrics, Problem, evaluate};
use crate::core::scenario::{ContenderId, KeptPlacement, Scenario};
use crate::present::metrics::Metric;
use crate::timeline::{BuiltInPolicy, Schedule};
use std::cell::LazyCell;
use std::sync::Arc;

impl Plan {
    /// Runs a job without any program or function of a person's own. It is an error if the sweep
    /// names one.
    pub(crate) fn run(&self, job: SweepJob) -> Result<FinishedJob> {
        self.run_with_programs(job, &mut |id, _| Err(missing_program(id)))
    }

    /// The ids of the programs that `run_with_programs` will call.
    #[cfg(feature = "cli")]
    pub(crate) fn program_ids(&self) -> impl Iterator<Item = &ContenderId> {
        self.columns.iter().filter_map(|column| match column {
            Column::Program(id) => Some(id),
            _ => None,
        })
    }

    /// The source of a `program:ID`. It fails for an `own:NAME`, which only the caller can have.
    pub(crate) fn source_of(&self, id: &ContenderId) -> Result<&str> {
        let program = match id {
            ContenderId::Program(id) => self.sweep.program(id),
            _ => None,
        };
        program.map(|it| it.source.as_str()).ok_or_else(|| missing_program(id))
    }

    /// Runs a job, and calls `run_program` for the placement of each program that the sweep names.
    /// If a run of one is wanted, it goes on to ask for the others before it fails.
    pub(crate) fn run_with_programs(
        &self,
        job: SweepJob,
        run_program: RunProgram,
    ) -> Result<FinishedJob> {
        if !self.contains(job) {
            return Err(catalogue::unknown_run().error_at("job"));
        }
        let cell = &self.cells[job.cell];
        let mut scenario = self.scenario(cell, job.run)?;
        let mut problem =
            Problem::new(&scenario).map_err(|error| check::at_levels(error, &cell.levels))?;
        let width = self.columns.len();
        let mut rows = vec![Observation::default(); cell.loads.len() * width];
        // A greedy algorithm places once, and is measured at each load on its way.
        for (column, greedy) in self.columns.iter().map(Column::greedy).enumerate() {
            let Some(greedy) = greedy else { continue };
            let mut runner = Runner::new(&problem, greedy);
            for (row, &apps) in rows.chunks_mut(width).zip(&cell.loads) {
                let apps = problem.apps.len().min(apps as usize);
                row[column] = measure(runner.advance_to(apps), apps);
            }
        }
        let mut wanted = Ok(());
        // The other contenders may move applications, so they start afresh at every load. The loads
        // are taken from the highest down, since that only ever removes applications.
        for (row, &apps) in rows.chunks_mut(width).zip(&cell.loads).rev() {
            problem.apps.truncate(apps as usize);
            keep_first_apps(&mut scenario, apps);
            let points = LazyCell::new(|| self.front_points(&problem, problem.seed));
            let schedule = LazyCell::new(|| {
                Schedule::new(scenario.clone())
                    .map(Arc::new)
                    .map_err(|error| check::at_levels(error, &cell.levels))
            });
            for (measured, column) in row.iter_mut().zip(&self.columns) {
                let observed = match column {
                    _ if column.greedy().is_some() => continue,
                    Column::Contender(contender) => Ok(measure_contender(&problem, contender)),
                    Column::Played(policy) => {
                        measure_policy(schedule.as_ref().map_err(Clone::clone)?, policy)
                    }
                    Column::Front(point) => Ok(measure_layout(&problem, point.among(&points))),
                    Column::Program(id) => {
                        run_program(id, &scenario).map(|it| measure_answer(&problem, it))
                    }
                };
                match observed {
                    Err(error) if error.is_wanted() => wanted = Err(error),
                    _ => *measured = observed?,
                }
            }
        }
        wanted.map(|()| FinishedJob { job, rows })
    }

    fn front_points(&self, problem: &Problem, seed: u32) -> [Layout; 2] {
        let budget = self.sweep.front_budget.into();
        crate::search::fastest_and_knee(problem, seed, budget).map(|point| point.layout)
    }

    /// Returns one run at one design point as a scenario of its own, and the id that the contender
    /// has in it.
    pub(super) fn reopen(
        &self,
        point: DesignPoint,
        run: u32,
        column: usize,
    ) -> Result<(Scenario, String)> {
        let apps = self.apps_at(point);
        let mut scenario = self.labelled_scenario(&self.cells[point.cell], run)?;
        keep_first_apps(&mut scenario, apps);
        scenario.rules = self.sweep.rules.clone();
        scenario.programs = self.sweep.programs.clone();
        scenario.name = Some(self.name_of_run(point, run, scenario.seed));
        let chosen = crate::algorithms::chosen(&scenario);
        if self.algorithm_ids.iter().any(|id| !chosen.contains(id)) {
            scenario.algorithms = self.algorithm_ids.clone();
        }
        let contender = &self.contenders[column];
        let front_point = match &self.columns[column] {
            Column::Contender(_) | Column::Program(ContenderId::Program(_)) => {
                return Ok((scenario, contender.id.to_string()));
            }
            Column::Played(policy) => return Ok((scenario, played::placer_of(policy))),
            Column::Program(id) => return Err(missing_program(id)),
            Column::Front(front_point) => front_point,
        };
        let problem = Problem::new(&scenario)?;
        let points = self.front_points(&problem, scenario.seed);
        let placement = front_point.among(&points).to_placement(&problem);
        scenario.contenders.push(KeptPlacement { name: contender.name.clone(), placement });
        Ok((scenario, ContenderId::Kept(contender.name.clone()).to_string()))
    }
}

pub(crate) fn missing_program(id: &ContenderId) -> Error {
    let message = match id {
        ContenderId::Own(name) => catalogue::own_algorithm_not_given(name, "`edgewater sweep`"),
        _ => catalogue::program_left_out(id.to_string()),
    };
    message.error_at("algorithms")
}

/// A program that fails at some moment fails that run alone.
fn measure_policy(schedule: &Arc<Schedule>, policy: &BuiltInPolicy) -> Result<Observation> {
    played::measure(schedule, policy).or_else(|error| match &error.diagnostics()[0] {
        fault if fault.code == "program-failed" => Ok(failed(fault.cause.clone())),
        _ => Err(error),
    })
}

fn measure_contender(problem: &Problem, contender: &Contender) -> Observation {
    let run = contender.run(problem);
    let mut measured = measure_layout(problem, &run.layout);
    if let Some(stats) = run.trace.message_stats {
        measured.extra_metrics =
            vec![(Metric::Messages, stats.messages as f64), (Metric::SettledS, stats.settled_s)];
    }
    measured
}

fn measure_answer(problem: &Problem, answer: Answer) -> Observation {
    match read_answer(problem, answer) {
        Ok(layout) => measure_layout(problem, &layout),
        Err(failure) => failed(failure),
    }
}

/// A placement that does not fit is that run's failure, and counts in no figure.
fn measure_layout(problem: &Problem, layout: &Layout) -> Observation {
    let report = evaluate(problem, layout);
    match misfit(&report) {
        Some(failure) => failed(failure),
        None => measure(&report.deployment, problem.apps.len()),
    }
}

fn failed(failure: String) -> Observation {
    Observation { failure: Some(failure.into()), ..Observation::default() }
}

/// Measures the first `apps` applications.
fn measure(deployment: &Deployment, apps: usize) -> Observation {
    let problem = deployment.problem();
    let layout = deployment.layout();
    let mut rejected = CRC32.digest();
    let mut admitted_bolts = 0;
    for ((app, placed_on), index) in problem.apps.iter().zip(&layout.0).zip(0..apps as u32) {
        match placed_on {
            Some(_) => admitted_bolts += app.bolts.len() as u32,
            None => rejected.update(&index.to_le_bytes()),
        }
    }
    Observation {
        metrics: Metrics::of(deployment, apps),
        admitted_bolts,
        rejected_set: rejected.finalize(),
        ..Observation::default()
    }
}
