//! Opens a student's attempt from what the platform has kept of it.

use super::record::{Record, Snapshot};
use super::report::PlatformState;
use crate::classroom::exercise::StudentAnswers;
use crate::classroom::{Assignment, locks};
use crate::core::diagnostic::Result;
use crate::io::share::{self, Document};
use serde::Serialize;
use std::iter::once;

const UNREADABLE: &str = "The answers that the course platform has kept cannot be read, so the \
    exercise begins again. Your score stays. Tell your teacher before you go on.";
const OTHER_EDITION: &str = "Your teacher has changed the exercise since you worked on it. Your \
    score stays, and your work has come along as far as it still applies.";

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Resumed {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "SharedDocument"))]
    pub attempt: Document,
    /// The text of the record, unless the student has done nothing yet.
    pub record: Option<String>,
    /// Whether work in this session is recorded.
    pub counts: bool,
    /// Tells the student why the attempt is not as they left it.
    pub notice: Option<&'static str>,
}

impl Resumed {
    /// `unsent` is a record that this browser has kept for this student, since the platform may lack
    /// it. The attempt has the last work, unless the best is wanted or the session does not count.
    pub(crate) fn new(
        handout: &Document,
        platform: &PlatformState,
        unsent: &str,
        wants_best: bool,
    ) -> Result<Self> {
        let assignment = Assignment::of(handout)?;
        let counts = platform.counts();
        let stored = Record::from_text(&platform.suspend_data);
        let mut notice = stored.is_err().then_some(UNREADABLE);
        let unsent = Record::from_text(unsent).ok().flatten().filter(|_| counts);
        let record = (stored.ok().flatten().into_iter().chain(unsent))
            .filter(|it| it.best.answers.exercise == assignment.exercise.id)
            .reduce(Record::merged);
        let shown = record.as_ref().map(|it| match wants_best || !counts {
            true => &it.best,
            false => it.last(),
        });
        let begin = |student| assignment.begin(assignment.handout(), student);
        let attempt = match shown {
            None => begin(&platform.student_id)?,
            Some(snapshot) if snapshot.answers.edition != Some(assignment.edition()) => {
                notice = Some(OTHER_EDITION);
                with_what_applies(&assignment, begin(&snapshot.answers.student)?, snapshot)
            }
            Some(snapshot) => {
                // Text that was only typed may be beyond a scenario's limits.
                let mut choices = once(snapshot).chain(record.as_ref().map(|it| &it.best));
                let reopened = choices.find_map(|it| reopened(&assignment, it));
                notice = reopened.is_none().then_some(UNREADABLE);
                reopened.map_or_else(|| begin(&snapshot.answers.student), Ok)?
            }
        };
        Ok(Self { attempt, record: record.map(|it| it.to_text()), counts, notice })
    }
}

fn reopened(assignment: &Assignment, Snapshot { answers, edits }: &Snapshot) -> Option<Document> {
    let work = share::with_edits(&assignment.base, edits).ok()?;
    Some(assignment.reopen(work, StudentAnswers { edition: None, made: None, ..answers.clone() }))
}

/// Adds work on another edition to a new attempt. The package does not hold that edition, so the
/// edits are tried on this one, and what students may change is taken from the result.
fn with_what_applies(assignment: &Assignment, mut attempt: Document, old: &Snapshot) -> Document {
    if let Ok(work) = share::with_edits(&assignment.base, &old.edits) {
        let (allowed, _) =
            locks::with_allowed_changes(&assignment.exercise, &attempt.scenario, &work);
        if allowed.refuse_if_invalid().is_ok() {
            attempt.scenario = allowed;
        }
    }
    attempt
}
