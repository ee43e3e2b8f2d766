//! What is wrong with an input, as data that the page and the command line each show.
//!
//! A check takes a message from the [`catalogue`], gives it its values, and says at which [`Path`]
//! the fault is. Sentences are made from those in two vocabularies: a file's keys and paths, which
//! fill the public fields, and the page's labels and names. No code reads a sentence afterwards.

pub(crate) mod catalogue;
pub(crate) mod field_names;
mod location;
mod message;

#[cfg(test)]
mod tests;

pub(crate) use location::Path;
pub(crate) use message::{Message, Value};

use location::Location;
use message::Vocabulary;
use serde::{Serialize, Serializer};
use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The place of a fault that is in no particular part of a file.
pub(crate) const WHOLE_INPUT: &str = "the input";

/// One fault in an input: where it is, what caused it and what to do.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault, such as `duplicate-id`.
    pub code: &'static str,
    /// Where it is, such as `line 4` or `apps[0].components[2].inputs`.
    pub place: String,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
    /// Whether the input is only incomplete, like a bolt that is not connected yet. Such a scenario
    /// opens and saves.
    pub(crate) unfinished: bool,
    /// Whether the place is a file as a whole, so that the page can give the file's name instead.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub(crate) whole_input: bool,
    /// The element that the page selects to show the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) target: Option<Target>,
    /// Set if the input is only ambiguous. The remedy is then a question, and these answer it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub(crate) answers: Vec<Answer>,
    /// The same fault in the page's words. It is absent if the fault is in a file.
    #[serde(rename = "page", skip_serializing_if = "Fault::has_no_page_words")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional, type = "Wording"))]
    pub(crate) fault: Box<Fault>,
}

/// What a diagnostic's sentences are made from. It is serialised as its wording for the page.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fault {
    location: Location,
    /// `None` if the sentences were written where the fault was found, as a file reader does.
    message: Option<Message>,
    is_in_file: bool,
}

/// A fault's place, cause and remedy in one vocabulary.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Wording {
    place: String,
    cause: String,
    remedy: String,
}

impl Fault {
    fn has_no_page_words(&self) -> bool {
        self.is_in_file || self.message.is_none()
    }
}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let path = &self.location.path;
        let wording = self.message.as_ref().map(|message| Wording {
            place: self.location.in_page_words(),
            cause: message.cause(path, Vocabulary::Page),
            remedy: message.remedy(path, Vocabulary::Page),
        });
        wording.serialize(serializer)
    }
}

impl Message {
    /// The diagnostic that says this of the value at `path`.
    pub(crate) fn at(self, path: Path) -> Diagnostic {
        let code = self.code();
        let cause = self.cause(&path, Vocabulary::File);
        let remedy = self.remedy(&path, Vocabulary::File);
        let location = Location { path, ..Location::default() };
        Diagnostic::assemble(code, location, cause, remedy, Some(self))
    }

    /// An error of this one fault.
    pub(crate) fn error_at(self, path: impl Into<Path>) -> Error {
        self.at(path.into()).into()
    }
}

/// One answer to a question about a file: the values to give an option of its reading.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Answer {
    pub label: String,
    pub option: &'static str,
    pub values: Vec<String>,
}

impl Answer {
    pub(crate) fn new(
        label: impl Into<String>,
        option: &'static str,
        value: impl Into<String>,
    ) -> Self {
        Self { label: label.into(), option, values: vec![value.into()] }
    }
}

/// An element of a scenario that the page can select.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Target {
    Site { id: String },
    Server { id: String },
    Link { index: usize },
    App { id: String },
    Component { app: String, id: String },
}

/// The derived reader of a tagged enum buffers its input as a tree, and the code for that would be in
/// the first view's Wasm for this type alone.
impl<'de> serde::Deserialize<'de> for Target {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Default, serde::Deserialize)]
        #[serde(default)]
        struct Fields {
            kind: String,
            id: String,
            app: String,
            index: usize,
        }
        let Fields { kind, id, app, index } = Fields::deserialize(deserializer)?;
        match kind.as_str() {
            "site" => Ok(Self::Site { id }),
            "server" => Ok(Self::Server { id }),
            "link" => Ok(Self::Link { index }),
            "app" => Ok(Self::App { id }),
            "component" => Ok(Self::Component { app, id }),
            _ => Err(serde::de::Error::custom("an unknown kind of element")),
        }
    }
}

impl Diagnostic {
    /// A fault in sentences that name no field, and so suit a file and the page alike.
    pub(crate) fn new(
        code: &'static str,
        place: impl Into<String>,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        let location = Location { path: Path::from(&place.into()), ..Location::default() };
        Self::assemble(code, location, cause.into(), remedy.into(), None)
    }

    /// A fault at a line and a column of a JSON text, within the value at `path`.
    pub(crate) fn in_json(
        code: &'static str,
        position: (usize, usize),
        path: Path,
        cause: String,
        remedy: String,
    ) -> Self {
        let location = Location { position: Some(position), path, ..Location::default() };
        Self::assemble(code, location, cause, remedy, None)
    }

    fn assemble(
        code: &'static str,
        location: Location,
        cause: String,
        remedy: String,
        message: Option<Message>,
    ) -> Self {
        Self {
            code,
            place: location.in_file_words(),
            cause,
            remedy,
            unfinished: false,
            whole_input: location.path.key() == WHOLE_INPUT,
            target: None,
            answers: Vec::new(),
            fault: Box::new(Fault { location, message, is_in_file: false }),
        }
    }

    /// The place, for a caller whose arguments became one line of JSON on their way here. That line
    /// was never a file, so only the path within it means anything.
    #[cfg(feature = "full")]
    #[doc(hidden)]
    pub fn place_in_argument(&self) -> String {
        let mut location = self.fault.location.clone();
        if !location.path.is_empty() {
            location.position.take_if(|(line, _)| *line == 1);
        }
        location.in_file_words()
    }

    /// An input that is only ambiguous, with the answers that would settle it.
    pub(crate) fn question(
        place: impl Into<String>,
        cause: impl Into<String>,
        question: &str,
        answers: Vec<Answer>,
    ) -> Self {
        Self { answers, ..Self::new("question", place, cause, question) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} {}", self.place, self.cause, self.remedy)
    }
}

/// Bad input, with every fault that was found in it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// An error of one fault. `cause` and `remedy` are whole sentences.
    pub(crate) fn new(
        code: &'static str,
        place: impl Into<String>,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Diagnostic::new(code, place, cause, remedy).into()
    }

    #[cfg(feature = "disk")]
    pub(crate) fn unwritable(place: &str, error: &std::io::Error) -> Self {
        let cause = format!("It cannot be written: {error}.");
        Self::new("unwritable", place, cause, "Check the path, its permissions and the free space.")
    }

    /// Fails with these faults, if there are any.
    pub(crate) fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<()> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { diagnostics }) }
    }

    /// Says which file or document the places refer to.
    pub(crate) fn within(mut self, source: &str) -> Self {
        for diagnostic in &mut self.diagnostics {
            diagnostic.fault.location.put_within(source);
            diagnostic.place = diagnostic.fault.location.in_file_words();
        }
        self
    }

    /// Has the page name this place instead, where a path would lead into something that it never shows.
    pub(crate) fn shown_in_page_at(mut self, place: &str) -> Self {
        for diagnostic in &mut self.diagnostics {
            diagnostic.fault.location.page_place = Some(place.into());
        }
        self
    }

    /// Has the page say `message` of the field `label` instead. A file's words stay as they are.
    pub(crate) fn shown_in_page_as(mut self, label: &str, message: &Message) -> Self {
        for Diagnostic { fault, .. } in &mut self.diagnostics {
            fault.location.path = std::mem::take(&mut fault.location.path).labelled(label);
            fault.message = Some(message.clone());
        }
        self
    }

    /// Says that the faults are in a file or a link, so that the page too gives their keys and paths.
    pub(crate) fn in_file(mut self) -> Self {
        for diagnostic in &mut self.diagnostics {
            diagnostic.fault.is_in_file = true;
        }
        self
    }

    /// Adds a line for each answer to the remedies, with its option as `written` spells it.
    #[cfg(feature = "disk")]
    pub(crate) fn with_answers_written(mut self, written: impl Fn(&Answer) -> String) -> Self {
        for Diagnostic { remedy, answers, .. } in &mut self.diagnostics {
            for answer in std::mem::take(answers) {
                *remedy += &format!("\n  {}: {}", answer.label, written(&answer));
            }
        }
        self
    }

    /// Replaces each question by `remedy`, for a file that is read where no option can be given.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn unanswerable(mut self, remedy: &str) -> Self {
        for diagnostic in self.diagnostics.iter_mut().filter(|it| !it.answers.is_empty()) {
            diagnostic.answers.clear();
            diagnostic.remedy = remedy.into();
        }
        self
    }

    /// Whether it only says that a program has yet to run. Nothing may be concluded from that.
    pub(crate) fn is_wanted(&self) -> bool {
        self.diagnostics[0].code == catalogue::runs_wanted().code()
    }

    /// The faults; there is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The first fault as the page shows it, in the form that `Display` has for a file.
    #[cfg(test)]
    pub(crate) fn in_page_words(&self) -> String {
        let sent = serde_json::to_value(&self.diagnostics[0]).unwrap();
        let text = |key: &str| sent["page"][key].as_str().unwrap();
        format!("{}: {} {}", text("place"), text("cause"), text("remedy"))
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// A user's text in quotes, cut short so that a huge id cannot flood a message.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let shown: String = text.chars().take(MOST).map(printable).collect();
    let ellipsis = if text.chars().nth(MOST).is_some() { "…" } else { "" };
    format!("\"{shown}{ellipsis}\"")
}

/// Replaces a control character by a space, since it would move a terminal's cursor or make an SVG invalid.
pub(crate) fn printable(character: char) -> char {
    if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
        ' '
    } else {
        character
    }
}

/// A count with its noun: `1 bolt`, `2 bolts`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
