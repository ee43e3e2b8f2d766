//! Judges a student's work against each goal. The student's own panel and the teacher's marks both
//! use this.

use super::exercise::{Guess, Reveal};
use super::program::{ProgramInstance, ProgramVerdict, source_in};
use super::question::{GuessOption, Prediction};
use super::task::Criterion;
use super::upgrades::{self, PricedCapacity};
use super::work::Work;
use super::{Task, explain, locks};
use crate::core::model::evaluate;
use crate::core::scenario::Scenario;
use crate::core::units::Unit;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ExerciseFeedback {
    pub points: u32,
    pub out_of: u32,
    pub goals: Vec<GoalFeedback>,
    /// What was locked and has been changed. The goals are judged without those changes.
    pub breaches: Vec<String>,
    /// A prediction is open. Other work waits, since its results would give the answer away.
    pub predicting: bool,
    /// No goal is open any more.
    pub finished: bool,
    /// The student's program has not been run on the instances since it last changed.
    pub awaits_check: bool,
    /// Some goal is unchecked, so the points may be too few.
    pub unchecked: bool,
    /// The student's program is shown on an instance, and not on the exercise's scenario.
    pub shows_instance: bool,
    pub show_results: bool,
    pub show_steps: bool,
    pub show_front: bool,
    /// The application and id of each bolt, replicas spelled out.
    pub bolts: Vec<(String, String)>,
    pub upgrades: Vec<PricedCapacity>,
    pub spent: f64,
    pub budget: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct GoalFeedback {
    pub statement: String,
    pub status: GoalStatus,
    /// Why it is not met, or the working of a prediction that is settled.
    pub notes: Vec<String>,
    /// Set while a prediction is open.
    pub prompt: Option<GuessPrompt>,
    /// The smallest instance on which the student's program fails this goal.
    pub instance: Option<ProgramInstance>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum GoalStatus {
    Open,
    Met,
    /// A prediction whose answer has been shown.
    Missed,
    /// A goal for a program that has not been run, or whose run was cut short.
    Unchecked,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct GuessPrompt {
    pub unit: Unit,
    /// Empty if the answer is a number.
    pub options: Vec<GuessOption>,
    pub tries_left: usize,
    pub tolerance: f64,
}

impl Task {
    /// Leaves the goals for a program unchecked.
    pub(crate) fn judge(
        &self,
        theirs: &Scenario,
        guesses: &BTreeMap<String, Vec<Guess>>,
    ) -> ExerciseFeedback {
        self.judge_with_verdict(theirs, guesses, None)
    }

    /// A verdict on another program, or under other goals, counts as none.
    pub(crate) fn judge_with_verdict(
        &self,
        theirs: &Scenario,
        guesses: &BTreeMap<String, Vec<Guess>>,
        verdict: Option<&ProgramVerdict>,
    ) -> ExerciseFeedback {
        let exercise = &self.exercise;
        let verdict = verdict.filter(|it| self.is_current(it, theirs));
        let (allowed, bill) = locks::with_allowed_changes(exercise, &self.start, theirs);
        let spent = upgrades::total(&bill);
        let work = Work::new(&allowed, &exercise.placed_by);
        let judged = work.as_ref().map(|work| (work, evaluate(&work.problem, &work.layout)));
        let mut goals = Vec::new();
        for (stored, goal) in exercise.goals.iter().zip(&self.goals) {
            let mut feedback = GoalFeedback {
                statement: goal.statement.clone(),
                status: GoalStatus::Open,
                notes: Vec::new(),
                prompt: None,
                instance: None,
            };
            match (&goal.criterion, &judged) {
                (Criterion::Prediction(prediction), _) => {
                    prediction.judge(guesses.get(&stored.id).map_or(&[], |it| it), &mut feedback);
                }
                (Criterion::Program(_), _) if source_in(theirs).is_none() => {
                    feedback.notes.push("There is no program.".into());
                }
                (Criterion::Program(_), _) => {
                    let found = verdict.and_then(|it| it.goals.get(&stored.id));
                    feedback.status = match found.and_then(|it| it.met) {
                        Some(true) => GoalStatus::Met,
                        Some(false) => GoalStatus::Open,
                        None => GoalStatus::Unchecked,
                    };
                    feedback.notes = found.map(|it| it.notes.clone()).unwrap_or_default();
                    feedback.instance = found.and_then(|it| it.instance);
                }
                (Criterion::Work(requirements), Ok((work, report))) => {
                    if requirements.are_met(report, spent) {
                        feedback.status = GoalStatus::Met;
                    } else {
                        feedback.notes = explain::misses(work, report, requirements, spent);
                    }
                }
                (Criterion::Work(_), Err(error)) => {
                    let faults = error.diagnostics().iter();
                    feedback.notes.extend(faults.map(|it| format!("{} {}", it.cause, it.remedy)));
                }
            }
            goals.push(feedback);
        }
        let earned =
            exercise.goals.iter().zip(&goals).filter(|(_, it)| it.status == GoalStatus::Met);
        let predicting = goals.iter().any(|it| it.prompt.is_some());
        let unchecked = goals.iter().any(|it| it.status == GoalStatus::Unchecked);
        let finished = !unchecked && goals.iter().all(|it| it.status != GoalStatus::Open);
        // Only its text counts of a program, so it may be shown on any scenario.
        let breaches = locks::breaches(&allowed, theirs);
        let shows_instance = self.is_programming() && !breaches.is_empty();
        let shown = |reveal| match reveal {
            Reveal::Always => true,
            Reveal::AfterPredictions => !predicting,
            Reveal::WhenFinished => finished,
            Reveal::Never => false,
        };
        ExerciseFeedback {
            points: earned.map(|(goal, _)| goal.points).sum(),
            out_of: exercise.goals.iter().map(|goal| goal.points).sum(),
            goals,
            breaches: if shows_instance { Vec::new() } else { breaches },
            predicting,
            finished,
            awaits_check: unchecked && verdict.is_none(),
            unchecked,
            shows_instance,
            show_results: shown(exercise.reveal.results),
            // The last step shows the results, so the steps must wait for those.
            show_steps: shown(exercise.reveal.steps) && shown(exercise.reveal.results),
            show_front: shown(exercise.reveal.front),
            bolts: work.as_ref().map(Work::bolts).unwrap_or_default(),
            upgrades: bill,
            spent,
            budget: self.budget(),
        }
    }
}

impl Prediction {
    /// Fills in the feedback on these tries. Only the allowed number count, and none after giving
    /// up.
    fn judge(&self, guesses: &[Guess], feedback: &mut GoalFeedback) {
        let guesses = &guesses[..guesses.len().min(self.tries)];
        feedback.status = match guesses.iter().find(|&it| self.accepts(it) || *it == Guess::Pass) {
            Some(guess) if self.accepts(guess) => GoalStatus::Met,
            None if guesses.len() < self.tries => GoalStatus::Open,
            _ => GoalStatus::Missed,
        };
        let wrong = guesses.iter().take_while(|&it| !self.accepts(it) && *it != Guess::Pass);
        let wrong = wrong.map(|guess| {
            let verdict = match (guess, &self.answer) {
                (Guess::Number(guess), Guess::Number(answer)) if guess > answer => "too high",
                (Guess::Number(_), Guess::Number(_)) => "too low",
                _ => "not it",
            };
            format!("You said {}, which is {verdict}.", self.show(guess))
        });
        feedback.notes.extend(wrong);
        if feedback.status == GoalStatus::Open {
            feedback.prompt = Some(GuessPrompt {
                unit: self.unit,
                options: self.options.clone(),
                tries_left: self.tries - guesses.len(),
                tolerance: self.tolerance,
            });
        } else {
            let answer = format!("The answer is {}. {}", self.show(&self.answer), self.working);
            feedback.notes.push(answer.trim_end().into());
        }
    }
}
