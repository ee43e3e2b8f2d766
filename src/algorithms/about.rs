//! An algorithm's description: its name, its options, and the pseudocode that the page shows.

use super::Effort;
use serde::Serialize;
use std::collections::BTreeMap;

/// A solver's name, and the options that it takes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct About {
    /// The id by which it is chosen. That is usually the name in lower case.
    pub id: String,
    /// The name that tables and charts show.
    pub name: String,
    /// One sentence on what it does.
    pub summary: String,
    /// Each option's default.
    #[serde(skip)]
    pub options: BTreeMap<String, f64>,
    /// A few plain words, to stand beside its name.
    pub(crate) phrase: String,
    /// What the score of a candidate is, in a few words.
    pub(crate) score: String,
    /// It is empty for an algorithm that cannot be watched.
    pub(crate) pseudocode: Vec<CodeLine>,
    /// Whether it is a protocol, which the page shows message by message.
    pub(crate) sends_messages: bool,
    #[serde(skip)]
    pub(crate) effort: Effort,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct CodeLine {
    pub phase: Phase,
    pub text: String,
}

/// The part of a step that a line of pseudocode describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Loop,
    Fit,
    Score,
    Choose,
    Reject,
}

impl About {
    /// A description with no options, whose id is the name in lower case.
    pub fn new(name: &str, summary: &str) -> Self {
        Self {
            id: name.to_lowercase(),
            name: name.into(),
            summary: summary.into(),
            options: BTreeMap::new(),
            phrase: String::new(),
            score: String::new(),
            pseudocode: Vec::new(),
            sends_messages: false,
            effort: Effort::EveryServer,
        }
    }

    /// Declares an option.
    pub fn with_option(mut self, name: &str, default: f64) -> Self {
        self.options.insert(name.into(), default);
        self
    }

    /// Gives it another id, for a name that would be awkward to type.
    pub(super) fn with_id(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    pub(super) fn with_phrase(self, phrase: &str) -> Self {
        Self { phrase: phrase.into(), ..self }
    }

    /// Adds what the page needs to show the algorithm step by step, and the `effort` from which its
    /// running time is estimated.
    pub(super) fn with_steps(
        self,
        effort: Effort,
        score: &str,
        pseudocode: &[(Phase, &str)],
    ) -> Self {
        let line = |&(phase, text): &(Phase, &str)| CodeLine { phase, text: text.into() };
        Self {
            effort,
            score: score.into(),
            pseudocode: pseudocode.iter().map(line).collect(),
            ..self
        }
    }
}
