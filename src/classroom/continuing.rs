//! Lets a student go on with earlier work. That is either an attempt at an exercise that has since
//! changed, or a hand-in that is opened on another device.

use super::classwork::{ANSWERS, CarriedHandout, EXERCISE, entry};
use super::exercise::{BY_PROGRAM, BY_RULE, BY_STUDENT, StudentAnswers};
use super::work::Work;
use super::{Assignment, Classwork, Editions, Task};
use crate::core::diagnostic::{Result, catalogue};
use crate::core::scenario::Scenario;
use crate::io::share::Document;
use serde::Serialize;

/// How the exercise that a student has opened differs from the one that their attempt began with.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ExerciseChange {
    None,
    /// Only the wording changed, or something else on which marks do not depend.
    Words,
    /// The numbers or the goals changed.
    Edition,
}

fn answers_in(document: &Document) -> Result<StudentAnswers> {
    Classwork::of(document)?.answers.ok_or_else(|| catalogue::no_answers().error_at("the document"))
}

impl Assignment {
    pub(crate) fn change_since(&self, attempt: &Document) -> Result<ExerciseChange> {
        let begun = Self::of(attempt)?;
        Ok(if begun == *self {
            ExerciseChange::None
        } else if begun.edition() == self.edition() {
            ExerciseChange::Words
        } else {
            ExerciseChange::Edition
        })
    }

    /// Moves an earlier attempt to this assignment. `name` is used if the attempt has no student's
    /// name.
    pub(crate) fn carry_over(&self, attempt: &Document, name: &str) -> Result<Document> {
        let begun = Self::of(attempt)?;
        let mut answers = answers_in(attempt)?;
        answers.base = Some(self.base.clone());
        let mut carried = attempt.clone();
        if begun.edition() != self.edition() {
            let before = begun.task(&answers.student)?;
            if answers.student.trim().is_empty() {
                answers.student = name.trim().into();
            }
            if answers.student.is_empty() && self.exercise.variants.is_some() {
                return Err(catalogue::variant_needs_name().error_at("the exercise"));
            }
            let now = self.task(&answers.student)?;
            answers.guesses.retain(|goal, _| before.question(goal) == now.question(goal));
            carried.scenario = now.with_work(&before, &attempt.scenario);
        }
        carried.attachments.extend([entry(EXERCISE, &self.exercise), entry(ANSWERS, &answers)]);
        Ok(carried)
    }
}

impl Task {
    /// What a goal asks, and its answer. If either has changed, earlier tries must not count.
    fn question(&self, goal: &str) -> Option<(String, Option<String>)> {
        let at = self.exercise.goals.iter().position(|it| it.id == goal)?;
        self.statements().into_iter().zip(self.answer_key()).nth(at)
    }

    /// Applies what a student changed in the task `before` to this task's start, as far as it is
    /// still allowed. What they left alone takes the teacher's new value.
    fn with_work(&self, before: &Task, work: &Scenario) -> Scenario {
        let mut carried = self.start.clone();
        let bill = before.exercise.prices.buy(&mut before.start.clone(), work);
        let mut theirs = work.clone();
        let mut bought = Vec::new();
        for ((_, wanted), old) in
            before.exercise.prices.capacities(&mut theirs).into_iter().zip(bill)
        {
            if *wanted > old.given {
                bought.push((old.name, *wanted));
            }
        }
        for (priced, capacity) in self.exercise.prices.capacities(&mut carried) {
            // A link's index may have changed, so capacities are matched by name.
            if let Some(&(_, wanted)) = bought.iter().find(|(name, _)| *name == priced.name) {
                *capacity = capacity.max(wanted);
            }
        }
        if let Some(most) = self.exercise.most_replicas {
            for app in &mut carried.apps {
                for bolt in app.components.iter_mut().filter(|it| it.cycles_per_tuple.is_some()) {
                    let chosen = replicas_in(work, &app.id, &bolt.id);
                    if chosen != replicas_in(&before.start, &app.id, &bolt.id) {
                        bolt.replicas = chosen.map(|it| it.min(most));
                    }
                }
            }
        }
        match &*self.exercise.placed_by {
            BY_RULE if before.exercise.placed_by == BY_RULE => carried.rules = work.rules.clone(),
            // A starter that was left alone gives way to the teacher's new one.
            BY_PROGRAM if work.programs != before.start.programs => {
                carried.programs = work.programs.clone();
            }
            BY_STUDENT if work.mine != before.start.mine => {
                carried.mine = work.mine.clone();
                drop_unknown_places(&mut carried);
            }
            _ => {}
        }
        carried
    }
}

fn replicas_in(scenario: &Scenario, app: &str, bolt: &str) -> Option<u32> {
    let app = scenario.apps.iter().find(|it| it.id == app)?;
    Some(app.components.iter().find(|it| it.id == bolt)?.copies() as u32)
}

/// Removes from the placement by hand any bolt or server that the teacher has deleted.
fn drop_unknown_places(scenario: &mut Scenario) {
    let bolts = Work::new(scenario, BY_STUDENT).map(|it| it.bolts()).unwrap_or_default();
    let servers: Vec<String> = scenario.servers().map(|it| it.id.clone()).collect();
    let Some(mine) = &mut scenario.mine else { return };
    mine.retain(|app, placed| {
        placed.retain(|bolt, server| {
            servers.contains(server) && bolts.contains(&(app.clone(), bolt.clone()))
        });
        !placed.is_empty()
    });
}

/// Turns a hand-in into an attempt to go on with. Its exercise is the `given` one, or else the one
/// that the hand-in carries, or else one of the course. Returns `None` if the student must still
/// give it.
pub(crate) fn attempt_from(
    hand_in: &Document,
    given: Option<Document>,
) -> Result<Option<Document>> {
    let answers = answers_in(hand_in)?;
    let is_given = given.is_some();
    let editions = match given.or(CarriedHandout::of(hand_in)?) {
        Some(handout) => Editions::of_copy(&handout)?,
        None => Editions::of_course()?,
    };
    let Some(edition) = editions.answered_by(&hand_in.scenario, &answers) else {
        let error = catalogue::hand_in_of_other_exercise().error_at("the exercise");
        return if is_given { Err(error) } else { Ok(None) };
    };
    let work = Scenario { name: edition.assignment.base.name.clone(), ..hand_in.scenario.clone() };
    let answers = StudentAnswers { edition: None, made: None, ..answers };
    Ok(Some(edition.assignment.reopen(work, answers)))
}
