//! Keeps the editions of an exercise. A teacher may change an exercise after handing it out, so
//! each hand-in names the edition that it answers, and is marked against that.

use super::Assignment;
use super::classwork::{AUTHOR, Author, entry};
use super::course::{course, earlier_lessons};
use super::exercise::{Reveals, StudentAnswers};
use super::task::Task;
use crate::core::checksum::CRC32;
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::scenario::Scenario;
use crate::io::share::Document;
use std::sync::OnceLock;

impl Assignment {
    /// A fingerprint of everything that marks depend on. It leaves out the wording, the starter,
    /// the picture and what is revealed. It only chooses among the teacher's own editions, so
    /// forging one gains nothing.
    pub(super) fn edition(&self) -> String {
        let Self { mut exercise, mut base } = self.clone();
        exercise.title.clear();
        exercise.brief.clear();
        exercise.debrief.clear();
        exercise.reveal = Reveals::default();
        exercise.goals.iter_mut().for_each(|goal| goal.hints.clear());
        exercise.program.iter_mut().for_each(|program| program.starter.clear());
        base.programs.clear();
        base.name = None;
        base.notes = None;
        base.drop_cosmetics();
        format!("{:08x}", CRC32.checksum(json::compact(&(exercise, base)).as_bytes()))
    }
}

/// Records in the teacher's copy that the exercise has been handed out as it now stands.
pub(crate) fn with_handout_noted(mut copy: Document) -> Result<Document> {
    let Some(Author { mut handed_out, .. }) = Author::of(&copy)? else { return Ok(copy) };
    // What cannot be handed out has no edition.
    if let Ok(now) = Assignment::of(&copy) {
        let edition = now.edition();
        let is_same = |it: &Document| Assignment::of(it).is_ok_and(|it| it.edition() == edition);
        if !handed_out.iter().any(is_same) {
            handed_out.push(now.handout());
        }
    }
    copy.attachments.extend([entry(AUTHOR, &Author { version: Author::VERSION, handed_out })]);
    Ok(copy)
}

/// One exercise as some students got it.
pub(super) struct Edition {
    pub assignment: Assignment,
    pub fingerprint: String,
    /// The title, and which edition it is unless it is the present one.
    pub label: String,
    /// The exercise is one of the built-in course.
    pub is_lesson: bool,
    /// The task without a variant. It is kept because working it out can take a search.
    plain_task: OnceLock<Result<Task>>,
}

impl Edition {
    pub(super) fn plain_task(&self) -> Result<&Task> {
        self.plain_task.get_or_init(|| self.assignment.plain_task()).as_ref().map_err(Clone::clone)
    }
}

/// The editions that hand-ins can be marked against. The oldest of each exercise comes first.
pub(crate) struct Editions(Vec<Edition>);

impl Editions {
    pub(crate) fn of_course() -> Result<Self> {
        Self::new(&earlier_lessons()?, &course()?, true)
    }

    /// The editions in a teacher's own copy, or the one in a handout.
    pub(crate) fn of_copy(copy: &Document) -> Result<Self> {
        Self::of_copy_and(copy, &[])
    }

    /// Does what `of_copy` does, and adds handouts of that exercise which were `seen` elsewhere.
    pub(crate) fn of_copy_and(copy: &Document, seen: &[Document]) -> Result<Self> {
        let handed_out = Author::of(copy)?.map(|it| it.handed_out).unwrap_or_default();
        let earlier = [&handed_out[..], seen].concat();
        // A copy that is half rewritten still marks what was handed out before.
        let includes_present = earlier.is_empty() || Assignment::of(copy).is_ok();
        let present = if includes_present { std::slice::from_ref(copy) } else { &[] };
        Self::new(&earlier, present, false)
    }

    /// Each edition's fingerprint and handout.
    pub(crate) fn handouts(&self) -> Vec<(String, Document)> {
        self.0.iter().map(|it| (it.fingerprint.clone(), it.assignment.handout())).collect()
    }

    fn new(earlier: &[Document], present: &[Document], is_lesson: bool) -> Result<Self> {
        let edition = |document| {
            let assignment = Assignment::of(document)?;
            let fingerprint = assignment.edition();
            let label = assignment.exercise.title.clone();
            Ok(Edition { assignment, fingerprint, label, is_lesson, plain_task: OnceLock::new() })
        };
        let present = present.iter().map(edition).collect::<Result<Vec<_>>>()?;
        let mut all: Vec<Edition> = Vec::new();
        for document in earlier {
            let old = edition(document)?;
            if all.iter().any(|it| it.fingerprint == old.fingerprint) {
                continue;
            }
            let number = all.len() + 1;
            let same = present.iter().find(|it| it.fingerprint == old.fingerprint);
            let label =
                same.map_or(format!("{} (edition {number})", old.label), |it| it.label.clone());
            all.push(Edition { label, ..old });
        }
        all.extend(present);
        Ok(Self(all))
    }

    /// Fails if no edition has goals that can be set.
    #[cfg(feature = "cli")]
    pub(crate) fn check(&self) -> Result<()> {
        let checks = self.0.iter().map(|it| it.plain_task().map(drop));
        checks.reduce(Result::or).unwrap_or(Ok(()))
    }

    pub(super) fn has_exercise(&self, exercise: &str) -> bool {
        self.0.iter().any(|it| it.assignment.exercise.id == exercise)
    }

    /// Finds the edition that a hand-in names. A hand-in of version 1 names none. It answers the
    /// oldest edition whose locked parts it matches, or else the oldest of all.
    pub(super) fn answered_by(
        &self,
        work: &Scenario,
        answers: &StudentAnswers,
    ) -> Option<&Edition> {
        let mut editions = self.0.iter().filter(|it| it.assignment.exercise.id == answers.exercise);
        if let Some(named) = &answers.edition {
            return editions.find(|it| it.fingerprint == *named);
        }
        let oldest = editions.clone().next().filter(|_| answers.version == 1)?;
        if editions.clone().all(|it| it.fingerprint == oldest.fingerprint) {
            return Some(oldest);
        }
        let fits = |edition: &&Edition| {
            let task = edition.assignment.task(&answers.student);
            task.is_ok_and(|it| it.judge(work, &answers.guesses).breaches.is_empty())
        };
        editions.find(fits).or(Some(oldest))
    }

    /// The latest edition, if these are a teacher's own.
    pub(super) fn own(&self) -> Option<&Edition> {
        self.0.last().filter(|it| !it.is_lesson)
    }
}
