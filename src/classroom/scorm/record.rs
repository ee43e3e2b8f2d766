//! The stored form of a student's work in a course platform. It holds only what the student has
//! changed in the handout, so that it fits the platform's limit.
//!
//! Work is saved as it happens, and trying something out must not cost a student points. So a record
//! keeps the best work, which counts, apart from the latest.

use crate::classroom::exercise::StudentAnswers;
use crate::classroom::{Assignment, Classwork};
use crate::core::diagnostic::{Result, catalogue};
use crate::core::json;
use crate::core::scenario::Scenario;
use crate::io::share::{self, Document, FoundText, Packed};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    version: u32,
    /// The work with the highest score, and of several the last.
    pub(super) best: Snapshot,
    /// What the best work was judged to earn. Marking never reads this.
    pub(super) score: WorkScore,
    /// The work as the student left it, unless that is the best.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) latest: Option<Snapshot>,
}

/// A hand-in, with its scenario as edits to that of the edition which its answers name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snapshot {
    pub answers: StudentAnswers,
    pub edits: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct WorkScore {
    pub points: u32,
    pub out_of: u32,
    /// No goal is open, so there is nothing more to earn.
    pub finished: bool,
}

/// A student's draft, and what the feedback on exactly that draft gave it.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct JudgedDraft {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "SharedDocument"))]
    pub draft: Document,
    pub score: WorkScore,
}

impl WorkScore {
    /// The standard wants a score from 0 to 100. It is rounded to two decimals.
    pub(super) fn percent(self) -> f64 {
        let share = f64::from(self.points) / f64::from(self.out_of.max(1));
        (share.min(1.0) * 10_000.0).round() / 100.0
    }
}

impl Snapshot {
    fn of(draft: &Document, now: u32) -> Result<Self> {
        let assignment = Assignment::of(draft)?;
        let hand_in = assignment.hand_in(draft, now)?;
        let answers = Classwork::of(&hand_in)?.answers;
        let answers = answers.ok_or_else(|| catalogue::no_answers().error_at("the document"))?;
        let work = Scenario { name: assignment.base.name.clone(), ..hand_in.scenario };
        Ok(Self { answers, edits: share::edits_between(&assignment.base, &work) })
    }

    /// Whether the two differ at most in when they were made.
    fn is_same_work(&self, other: &Self) -> bool {
        let answers = StudentAnswers { made: other.answers.made, ..self.answers.clone() };
        self.edits == other.edits && answers == other.answers
    }
}

impl Record {
    /// The record after a change to `draft`, at `now` seconds since 1970. Work that has not changed
    /// keeps its time, and so the record its text.
    pub(crate) fn after_change(
        earlier: Option<Self>,
        draft: &Document,
        judged: Option<&JudgedDraft>,
        now: u32,
    ) -> Result<Self> {
        let snapshot = |draft| -> Result<Snapshot> {
            let new = Snapshot::of(draft, now)?;
            let mut known = earlier.iter().flat_map(|it| [&it.best, it.last()]);
            Ok(known.find(|it| it.is_same_work(&new)).cloned().unwrap_or(new))
        };
        let last = snapshot(draft)?;
        let judged = judged.map(|it| snapshot(&it.draft).map(|new| (new, it.score))).transpose()?;
        let candidates = earlier.map(|it| (it.best, it.score)).into_iter().chain(judged);
        let (best, score) = candidates
            .max_by(|(_, a), (_, b)| a.percent().total_cmp(&b.percent()))
            .unwrap_or_else(|| (last.clone(), WorkScore::default()));
        Ok(Self::new(best, score, last))
    }

    fn new(best: Snapshot, score: WorkScore, last: Snapshot) -> Self {
        let latest = Some(last).filter(|it| !it.is_same_work(&best));
        Self { version: VERSION, best, score, latest }
    }

    /// The work as the student left it.
    pub(super) fn last(&self) -> &Snapshot {
        self.latest.as_ref().unwrap_or(&self.best)
    }

    /// Takes the better of the two records' best work, and the later of their last work.
    pub(super) fn merged(self, other: Self) -> Self {
        let is_later = other.last().answers.made >= self.last().answers.made;
        let (earlier, later) = if is_later { (self, other) } else { (other, self) };
        let last = later.last().clone();
        let better = if earlier.score.percent() > later.score.percent() { earlier } else { later };
        Self::new(better.best, better.score, last)
    }

    pub(super) fn packed(&self) -> Packed {
        Packed::new(&json::compact(self))
    }

    pub(crate) fn to_text(&self) -> String {
        self.packed().whole()
    }

    pub(super) fn open(found: &FoundText) -> Result<Self> {
        json::parse_versioned(&found.open()?, VERSION, |it: &Self| it.version)
    }

    /// An empty text holds no record, and any other must hold one.
    pub(crate) fn from_text(text: &str) -> Result<Option<Self>> {
        match share::packed_in(text).first() {
            Some(found) => Self::open(found).map(Some),
            None if text.trim().is_empty() => Ok(None),
            None => Err(catalogue::parts_missing().error_at("the answers")),
        }
    }
}
