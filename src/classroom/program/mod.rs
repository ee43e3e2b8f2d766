//! Exercises in which the student writes a program.
//!
//! Running a program takes time and a person's consent, so it is a step of its own.
//! `Task::check_program` runs it on generated instances and gives a verdict, and `Task::judge` only
//! reads that verdict. Without one, the program's goals are neither met nor failed.

mod goal;
mod instances;
mod verdict;

pub(super) use goal::ProgramGoal;
#[cfg(test)]
pub(super) use instances::InstanceSeries;
pub(crate) use instances::ProgramInstance;
pub(crate) use verdict::ProgramVerdict;

use super::Task;
use super::task::Criterion;
use crate::algorithms::{ProgramRuns, RunOptions};
use crate::core::diagnostic::{Result, catalogue};
use crate::core::json;
use crate::core::progress;
use crate::core::scenario::{Program, Scenario};
use const_fnv1a_hash::fnv1a_hash_str_128;
use goal::AnswerTo;
use std::collections::BTreeMap;

/// The student's program, under the id that the page shows as its name.
pub(super) fn students_program(source: &str) -> Vec<Program> {
    vec![Program { id: "My program".into(), source: source.into() }]
}

/// The text of the program that counts in a student's work, or in a teacher's own copy.
pub(super) fn source_in(work: &Scenario) -> Option<&str> {
    work.programs.first().map(|program| &*program.source)
}

impl Task {
    /// Runs the program in `work` on the instances of every goal, one run at a time. It fails for
    /// as long as `runs` lacks the next answer.
    pub(crate) fn check_program(
        &self,
        work: &Scenario,
        runs: &ProgramRuns,
    ) -> Result<ProgramVerdict> {
        let (Some(settings), Some(source)) = (self.exercise.programming(), source_in(work)) else {
            return Err(catalogue::no_program_yet().error_at("the exercise"));
        };
        let work_budget = Some(settings.work_budget.into());
        let options = RunOptions { work_budget, without_algorithms: true, wants_changes: false };
        self.verdict_on(source, &mut |instance| runs.answer(source, instance, options))
    }

    pub(super) fn verdict_on(&self, source: &str, answer_to: AnswerTo) -> Result<ProgramVerdict> {
        let mut most_work = 0;
        let mut measured = |instance: &Scenario| {
            answer_to(instance).inspect(|answer| most_work = answer.work.max(most_work))
        };
        let mut goals = BTreeMap::new();
        for (stored, goal) in progress::steps(self.exercise.goals.iter().zip(&self.goals)) {
            if let Criterion::Program(goal) = &goal.criterion {
                goals.insert(stored.id.clone(), goal.judge(source, &mut measured)?);
            }
        }
        let fingerprint = self.fingerprint_with(source);
        Ok(ProgramVerdict { version: ProgramVerdict::VERSION, fingerprint, goals, most_work })
    }

    fn fingerprint_with(&self, source: &str) -> String {
        let exercise = &self.exercise;
        let aims: Vec<_> = exercise.goals.iter().map(|goal| (&goal.id, &goal.aim)).collect();
        let budget = exercise.programming().map(|it| it.work_budget);
        let judged = (exercise.version, aims, budget, &self.start.rules, source);
        format!("{:032x}", fnv1a_hash_str_128(&json::compact(&judged)))
    }

    /// Whether a verdict is about the program in `work`, under this task's goals.
    pub(super) fn is_current(&self, verdict: &ProgramVerdict, work: &Scenario) -> bool {
        verdict.version == ProgramVerdict::VERSION
            && source_in(work).is_some_and(|it| verdict.fingerprint == self.fingerprint_with(it))
    }

    /// Puts the program in `work` on an instance, for the student to look at. Without an instance,
    /// it goes back on the exercise's own scenario.
    pub(crate) fn on_instance(
        &self,
        work: &Scenario,
        instance: Option<ProgramInstance>,
    ) -> Scenario {
        let scenario = instance.map_or_else(
            || self.start.clone(),
            |instance| Scenario {
                notes: Some(format!("This is {}.", instance.name())),
                algorithms: self.start.algorithms.clone(),
                rules: self.start.rules.clone(),
                ..instance.scenario()
            },
        );
        Scenario { name: work.name.clone(), programs: work.programs.clone(), ..scenario }
    }
}
