//! Marks one hand-in against the exercise as it was handed out. A problem with a hand-in becomes a
//! flag on its row, so that it does not stop the rest of the class from being marked.

use super::editions::{Edition, Editions};
use super::exercise::StudentAnswers;
use super::feedback::{ExerciseFeedback, GoalStatus};
use super::program::{ProgramVerdict, source_in};
use super::received::first_cause;
use super::{Assignment, Classwork, Received, listed};
use crate::algorithms::ProgramRuns;
use crate::core::checksum::CRC32;
use crate::core::diagnostic::{Result, catalogue, quoted};
use crate::core::json;
use crate::core::scenario::Scenario;
use crate::io::share::Document;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkRow {
    pub source: String,
    pub student: String,
    /// The points, or `None` if the hand-in or one of its goals could not be marked.
    pub total: Option<u32>,
    /// The points for each goal, or `None` for one that is unmarked.
    pub goals: Vec<Option<u32>>,
    pub flags: Vec<MarkFlag>,
    /// The text of its program, if a goal is unmarked for want of a run.
    pub program: Option<String>,
    /// What it was marked against, or `None` if it could not be marked.
    pub exercise: Option<MarkedExercise>,
    /// When it was handed in, in seconds since 1970, if it says.
    pub made: Option<u32>,
    /// This is equal for hand-ins with the same edition, work and predictions, whenever they were
    /// made.
    pub checksum: u32,
}

/// What a row was marked against.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkedExercise {
    pub id: String,
    pub edition: String,
    pub title: String,
    pub out_of: u32,
}

impl Edition {
    pub(super) fn summary(&self) -> MarkedExercise {
        let exercise = &self.assignment.exercise;
        MarkedExercise {
            id: exercise.id.clone(),
            edition: self.fingerprint.clone(),
            title: self.label.clone(),
            out_of: exercise.goals.iter().map(|goal| goal.points).sum(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkFlag {
    pub kind: MarkFlagKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum MarkFlagKind {
    Damaged,
    OtherExercise,
    OtherEdition,
    FaultyExercise,
    Changed,
    Duplicate,
    Unnamed,
    ProgramNotRun,
    ProgramCutShort,
}

impl MarkFlagKind {
    pub(super) fn with_message(self, message: impl Into<String>) -> MarkFlag {
        MarkFlag { kind: self, message: message.into() }
    }
}

/// The work and the answers in a hand-in.
fn unpack(received: &Received) -> Result<(&Scenario, StudentAnswers), MarkFlag> {
    const OPENING: &str = "It cannot be read";
    let damaged = |cause: &str| {
        MarkFlagKind::Damaged.with_message(if cause.starts_with(OPENING) {
            cause.into()
        } else {
            format!("{OPENING}. {cause}")
        })
    };
    let document = received.document.as_ref();
    let document =
        document.ok_or_else(|| damaged(received.fault.as_deref().unwrap_or_default()))?;
    let classwork = Classwork::of(document).map_err(|error| damaged(&first_cause(&error)))?;
    let mut answers = classwork.answers.ok_or_else(|| {
        let message = format!(
            "It is not a hand-in: there are no answers in it.{}",
            named(&document.scenario)
        );
        MarkFlagKind::Damaged.with_message(message)
    })?;
    // A student's draft names no edition, but holds the exercise that it began with.
    if answers.edition.is_none() && classwork.exercise.is_some() {
        let begun = Assignment::of(document).map_err(|error| damaged(&first_cause(&error)))?;
        answers.edition = Some(begun.edition());
    }
    Ok((&document.scenario, answers))
}

fn checksum(edition: &Edition, work: &Scenario, answers: &StudentAnswers) -> u32 {
    let mut work = Scenario { name: None, ..work.clone() };
    work.drop_cosmetics();
    CRC32.checksum(json::compact(&(&edition.fingerprint, work, &answers.guesses)).as_bytes())
}

fn named(work: &Scenario) -> String {
    work.name.as_ref().map(|name| format!(" It is named {}.", quoted(name))).unwrap_or_default()
}

/// Says which goals are unmarked and why, if any are.
fn unchecked_flag(feedback: &ExerciseFeedback) -> Option<MarkFlag> {
    let goals = feedback.goals.iter().zip(1..);
    let unchecked: Vec<_> = goals.filter(|(it, _)| it.status == GoalStatus::Unchecked).collect();
    let numbers = listed(unchecked.iter().map(|(_, number)| format!("{number}")));
    let unmarked = match unchecked.len() {
        1 => format!("goal {numbers} is unmarked"),
        _ => format!("goals {numbers} are unmarked"),
    };
    Some(match unchecked.first()?.0.notes.last() {
        None => MarkFlagKind::ProgramNotRun
            .with_message(format!("Its program has not been run, so {unmarked}.")),
        Some(note) => MarkFlagKind::ProgramCutShort
            .with_message(format!("Its program did not finish here, so {unmarked}. {note}")),
    })
}

impl Editions {
    fn edition_for(&self, work: &Scenario, answers: &StudentAnswers) -> Result<&Edition, MarkFlag> {
        self.answered_by(work, answers).ok_or_else(|| {
            if !self.has_exercise(&answers.exercise) {
                MarkFlagKind::OtherExercise.with_message(format!("It answers another exercise.{}", named(work)))
            } else if answers.edition.is_some() {
                MarkFlagKind::OtherEdition.with_message(
                    "It answers another edition of the exercise. Mark it against the link that this student got.",
                )
            } else {
                MarkFlagKind::OtherEdition.with_message(
                    "It does not say which edition of the exercise it answers. Ask the student to hand in again.",
                )
            }
        })
    }

    /// Takes from the hand-in only the name, the guesses and the changes that were allowed. The
    /// goals for a program are unmarked without the `verdict` that `check_program` gave.
    pub(crate) fn mark(&self, received: &Received, verdict: Option<&ProgramVerdict>) -> MarkRow {
        let received = &*self.with_scenario(received);
        let mut row = MarkRow { source: received.source.clone(), ..MarkRow::default() };
        if let Err(flag) = self.fill(&mut row, received, verdict) {
            row.flags.push(flag);
        }
        row
    }

    /// Fills in a row. The error says why there are no marks.
    fn fill(
        &self,
        row: &mut MarkRow,
        received: &Received,
        verdict: Option<&ProgramVerdict>,
    ) -> Result<(), MarkFlag> {
        let (work, answers) = unpack(received)?;
        row.student = answers.student.trim().chars().take(200).collect();
        row.made = answers.made;
        let edition = self.edition_for(work, &answers)?;
        row.checksum = checksum(edition, work, &answers);
        let variant = edition.assignment.variant_for(&answers.student);
        let task = variant.as_ref().map_or_else(|| edition.plain_task(), Ok).map_err(|error| {
            let message = format!("Your copy of the exercise has a fault. {}", first_cause(&error));
            MarkFlagKind::FaultyExercise.with_message(message)
        })?;
        if row.student.is_empty() {
            row.flags.push(MarkFlagKind::Unnamed.with_message("It has no name."));
        }
        let feedback = task.judge_with_verdict(work, &answers.guesses, verdict);
        row.flags.extend(unchecked_flag(&feedback));
        row.program = source_in(work).filter(|_| feedback.unchecked).map(Into::into);
        if !feedback.breaches.is_empty() {
            let what = listed(feedback.breaches);
            // Without an edition to go by, the change may as well be the teacher's.
            let message = if answers.edition.is_some() || edition.is_lesson {
                format!("It changed what was locked: {what}. It is marked without that.")
            } else {
                format!(
                    "It differs from your copy in what was locked: {what}. It is marked without that. \
                     If you have edited the exercise, mark it against the link that you handed out."
                )
            };
            row.flags.push(MarkFlagKind::Changed.with_message(message));
        }
        let goals = edition.assignment.exercise.goals.iter().zip(&feedback.goals);
        row.goals = goals
            .map(|(goal, it)| match it.status {
                GoalStatus::Met => Some(goal.points),
                GoalStatus::Open | GoalStatus::Missed => Some(0),
                GoalStatus::Unchecked => None,
            })
            .collect();
        row.total = (!feedback.unchecked).then_some(feedback.points);
        row.exercise = Some(edition.summary());
        Ok(())
    }

    /// Runs a hand-in's program, as `Task::check_program` does. The instances are the same in every
    /// variant.
    pub(crate) fn check_program(
        &self,
        received: &Received,
        runs: &ProgramRuns,
    ) -> Result<ProgramVerdict> {
        let received = &*self.with_scenario(received);
        let (edition, work, _) = self.unpacked(received)?;
        edition.plain_task()?.check_program(work, runs)
    }

    /// The hand-in as a document that the page can open.
    pub(crate) fn open(&self, received: &Received) -> Result<Document> {
        let received = &*self.with_scenario(received);
        let (edition, work, answers) = self.unpacked(received)?;
        Ok(edition.assignment.reopen(work.clone(), answers))
    }

    fn unpacked<'a>(
        &self,
        received: &'a Received,
    ) -> Result<(&Edition, &'a Scenario, StudentAnswers)> {
        let opened = unpack(received)
            .and_then(|(work, answers)| Ok((self.edition_for(work, &answers)?, work, answers)));
        opened.map_err(|flag| {
            catalogue::hand_in_cannot_be_opened(flag.message).error_at(&received.source).in_file()
        })
    }
}

impl MarkRow {
    pub(crate) fn remarks(&self) -> String {
        self.flags.iter().map(|flag| &*flag.message).collect::<Vec<_>>().join(" ")
    }
}
