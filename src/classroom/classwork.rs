//! Reads and writes the classroom's attachments to a document. Which of them it has says whether it
//! is a teacher's copy, a handout, an attempt or a hand-in.

use super::exercise::{EXERCISE_VERSION, Exercise, StudentAnswers, VERSION};
use super::program::ProgramVerdict;
use crate::core::diagnostic::{Result, quoted};
use crate::core::json;
use crate::io::share::Document;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const EXERCISE: &str = "exercise";
pub(super) const ANSWERS: &str = "answers";
pub(super) const AUTHOR: &str = "author";
pub(super) const HANDOUT: &str = "handout";
const VISIT: &str = "visit";
const VERDICT: &str = "verdict";
/// The page's editor keeps here the text of a program that has not been run yet.
pub(super) const TYPED: &str = "typed";

/// A document's classroom attachments, read and typed.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Classwork {
    pub exercise: Option<Exercise>,
    pub answers: Option<StudentAnswers>,
    /// The document is the teacher's own copy.
    pub author: bool,
    pub visit: Option<TeacherVisit>,
}

/// Marks the teacher's own copy.
#[derive(Serialize, Deserialize)]
pub(super) struct Author {
    pub version: u32,
    /// Each edition that students may have, the oldest first. Version 1 kept no such record.
    #[serde(default)]
    pub handed_out: Vec<Document>,
}

impl Author {
    pub(super) const VERSION: u32 = 2;

    pub(super) fn of(document: &Document) -> Result<Option<Self>> {
        attachment(document, AUTHOR, Self::VERSION, |it: &Self| it.version)
    }
}

/// In a hand-in: the exercise as its student got it, for them to go on with elsewhere. A student
/// could have changed it, so it never counts for marks.
#[derive(Serialize, Deserialize)]
pub(super) struct CarriedHandout {
    pub version: u32,
    pub document: Document,
}

impl CarriedHandout {
    pub(super) const VERSION: u32 = 1;

    pub(super) fn of(hand_in: &Document) -> Result<Option<Document>> {
        let carried = attachment(hand_in, HANDOUT, Self::VERSION, |it: &Self| it.version)?;
        Ok(carried.map(|it| it.document))
    }
}

/// Marks work that a teacher has opened in place of their own document.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct TeacherVisit {
    pub version: u32,
    /// It is a hand-in, to be looked at only, and not a preview.
    pub marking: bool,
    /// The draft to go back to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
}

impl Classwork {
    pub(crate) fn of(document: &Document) -> Result<Self> {
        Ok(Self {
            exercise: attachment(document, EXERCISE, EXERCISE_VERSION, |it: &Exercise| it.version)?,
            answers: attachment(document, ANSWERS, VERSION, |it: &StudentAnswers| it.version)?,
            author: Author::of(document)?.is_some(),
            visit: attachment(document, VISIT, 1, |it: &TeacherVisit| it.version)?,
        })
    }
}

impl ProgramVerdict {
    /// The verdict that a draft keeps. One that cannot be read only means running the program again.
    pub(crate) fn kept_in(draft: &Document) -> Option<Self> {
        attachment(draft, VERDICT, Self::VERSION, |it: &Self| it.version).ok()?
    }
}

/// Whether a document is a teacher's side of an exercise, and so may hold its answers: their own
/// copy, a preview, or a hand-in that they are marking.
#[cfg(feature = "cli")]
pub(crate) fn is_teachers(document: &Document) -> bool {
    let has = |name| document.attachments.contains_key(name);
    has(EXERCISE) && (has(AUTHOR) || has(VISIT) || !has(ANSWERS))
}

fn attachment<T: DeserializeOwned>(
    document: &Document,
    name: &str,
    newest: u32,
    version_of: fn(&T) -> u32,
) -> Result<Option<T>> {
    let read = |value| json::parse_versioned(&json::compact(value), newest, version_of);
    let read = document.attachments.get(name).map(read).transpose();
    read.map_err(|error| error.within(&format!("the attachment {}", quoted(name))))
}

pub(super) fn entry(name: &str, value: &impl Serialize) -> (String, Value) {
    (name.into(), serde_json::to_value(value).expect("our types have text keys only"))
}
