//! An exercise together with its scenario. It makes the documents that pass between teacher and
//! student: the handout, the student's attempt, and the hand-in.

use super::classwork::{ANSWERS, CarriedHandout, EXERCISE, HANDOUT, TYPED, entry};
use super::exercise::{BY_PROGRAM, BY_RULE, BY_STUDENT, Exercise, StudentAnswers, VERSION};
use super::program::students_program;
use super::{Classwork, Task, variant};
use crate::core::diagnostic::{Path, Result, catalogue};
use crate::core::limits;
use crate::core::scenario::Scenario;
use crate::io::share::Document;
use serde_json::Map;
use std::collections::{BTreeMap, BTreeSet};

const MAX_GOALS: usize = 30;
const MAX_REPLICAS: u32 = 32;
const MIN_WORK_BUDGET: f64 = 1e4;
/// With more, the sandbox's limit on time would end runs first on a slow machine.
const MAX_WORK_BUDGET: f64 = 2e7;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Assignment {
    pub exercise: Exercise,
    /// The scenario before any variant is drawn, and without the teacher's own solution.
    pub base: Scenario,
}

impl Assignment {
    /// Reads the assignment from the teacher's draft, a handout, or a student's draft.
    pub(crate) fn of(document: &Document) -> Result<Self> {
        let Classwork { exercise, answers, .. } = Classwork::of(document)?;
        let exercise = exercise.ok_or_else(|| catalogue::no_exercise().error_at("the document"))?;
        check(&exercise)?;
        let mut base = answers.and_then(|it| it.base).unwrap_or_else(|| document.scenario.clone());
        base.name = Some(exercise.title.clone());
        base.contenders.clear();
        if !exercise.keep_placement || exercise.placed_by != BY_STUDENT {
            base.mine = None;
        }
        if exercise.placed_by == BY_RULE {
            base.rules.clear();
        }
        // The teacher's own programs may be solutions, so students get none but the starter.
        base.programs =
            exercise.programming().map(|it| students_program(&it.starter)).unwrap_or_default();
        Ok(Self { exercise, base })
    }

    pub(crate) fn handout(&self) -> Document {
        let attachments = Map::from_iter([entry(EXERCISE, &self.exercise)]);
        Document { attachments, ..self.base.clone().into() }
    }

    /// Starts or restarts a student's attempt in `document`. Its other attachments stay, so that a
    /// teacher's preview is still known as one.
    pub(crate) fn begin(&self, mut document: Document, student: &str) -> Result<Document> {
        let earlier = Classwork::of(&document)?.answers.and_then(|it| it.base);
        let start = std::mem::replace(&mut document.scenario, self.task(student)?.start);
        let answers = StudentAnswers {
            version: VERSION,
            exercise: self.exercise.id.clone(),
            student: student.trim().into(),
            edition: None,
            made: None,
            base: earlier.or(Some(start)),
            guesses: BTreeMap::new(),
            hints: BTreeMap::new(),
        };
        document.attachments.remove(TYPED);
        document.attachments.extend([entry(ANSWERS, &answers)]);
        Ok(document)
    }

    /// Makes a hand-in from a student's draft. It holds the work and the answers, and also the
    /// handout unless the exercise is one of the course.
    pub(crate) fn hand_in(&self, draft: &Document, made: u32) -> Result<Document> {
        let answers = Classwork::of(draft)?.answers.filter(|it| !it.student.trim().is_empty());
        let answers =
            answers.ok_or_else(|| catalogue::hand_in_without_name().error_at("the hand-in"))?;
        // The scenario's name becomes the file's, and a teacher must tell many files apart.
        let name = Some(format!("{}, {}", self.exercise.title, answers.student.trim()));
        let work = match self.exercise.programming() {
            // The student may be looking at an instance, which is no part of their work.
            Some(_) => self.task(&answers.student)?.on_instance(&draft.scenario, None),
            None => draft.scenario.clone(),
        };
        let edition = Some(self.edition());
        let made = Some(made);
        let answers = StudentAnswers { version: VERSION, edition, made, base: None, ..answers };
        let mut attachments = Map::from_iter([entry(ANSWERS, &answers)]);
        if !self.exercise.id.starts_with("course/") {
            let handout =
                CarriedHandout { version: CarriedHandout::VERSION, document: self.handout() };
            attachments.extend([entry(HANDOUT, &handout)]);
        }
        Ok(Document { attachments, ..Scenario { name, ..work }.into() })
    }

    /// Turns a hand-in's work and answers back into an attempt at this assignment.
    pub(super) fn reopen(&self, work: Scenario, answers: StudentAnswers) -> Document {
        let answers = StudentAnswers { base: Some(self.base.clone()), ..answers };
        let attachments =
            Map::from_iter([entry(EXERCISE, &self.exercise), entry(ANSWERS, &answers)]);
        Document { attachments, ..work.into() }
    }

    /// The task with the teacher's own numbers.
    pub(crate) fn plain_task(&self) -> Result<Task> {
        Task::new(&self.exercise, self.base.clone())
    }

    pub(crate) fn task(&self, student: &str) -> Result<Task> {
        self.variant_for(student).map_or_else(|| self.plain_task(), Ok)
    }

    /// The first of a student's draws that can be solved, and is not solved already.
    pub(crate) fn variant_for(&self, student: &str) -> Option<Task> {
        let tasks = variant::draws(&self.exercise, &self.base, student);
        let mut tasks = tasks.filter_map(|start| Task::new(&self.exercise, start).ok());
        tasks.find(|task| !task.is_solved_at_start() && task.solution(None).is_some())
    }
}

/// Checks what does not depend on the scenario. `Task::new` checks each goal against that.
fn check(exercise: &Exercise) -> Result<()> {
    if exercise.goals.is_empty() {
        return Err(catalogue::no_goals().error_at("Goals"));
    }
    limits::check("Goals", "goals", exercise.goals.len(), MAX_GOALS)?;
    let mut ids = BTreeSet::new();
    if let Some(goal) = exercise.goals.iter().find(|goal| !ids.insert(&goal.id)) {
        return Err(catalogue::goal_id_twice(&goal.id).error_at("Goals"));
    }
    for goal in &exercise.goals {
        check_range("Points", "A goal's points", goal.points.into(), 0.0, 1000.0)?;
    }
    let most = exercise.most_replicas.unwrap_or(1).into();
    check_range("Replicas of any bolt", "The number of replicas", most, 1.0, MAX_REPLICAS.into())?;
    let rates = exercise.variants.as_ref().map_or(0.0, |it| it.rates);
    check_range("Variants", "The share by which rates vary", rates, 0.0, 0.9)?;
    for price in exercise.prices.given() {
        check_range("What students may change", "A price", price, 0.0, 1e12)?;
    }
    if exercise.placed_by == BY_PROGRAM {
        check_programming(exercise)?;
    }
    Ok(())
}

fn check_programming(exercise: &Exercise) -> Result<()> {
    let Some(settings) = &exercise.program else {
        return Err(catalogue::no_program_settings().error_at("program"));
    };
    if exercise.most_replicas.is_some() || exercise.prices.any() {
        return Err(catalogue::program_is_all_that_changes().error_at("What students may change"));
    }
    let budget = settings.work_budget.into();
    check_range("Work for each instance", "The work", budget, MIN_WORK_BUDGET, MAX_WORK_BUDGET)
}

pub(super) fn check_range(
    path: impl Into<Path>,
    what: &str,
    value: f64,
    low: f64,
    high: f64,
) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    let [value, low, high] =
        [value, low, high].map(|it| crate::core::units::Unit::Plain.format(it));
    Err(catalogue::setting_not_between(what, value, low, high).error_at(path))
}
