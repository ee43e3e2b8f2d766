//! The id of whoever takes part in a comparison, as links, sweeps and exports write it.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(type = "string"))]
#[serde(from = "String", into = "String")]
pub(crate) enum ContenderId {
    /// By its id in a registry.
    Algorithm(String),
    /// `rule:NAME`
    Rule(String),
    /// `program:ID`
    Program(String),
    /// `mine`
    Mine,
    /// `kept:NAME`
    Kept(String),
    /// `own:NAME`: a function or program of a person's own, in a sweep.
    Own(String),
    /// `front:fastest`
    FrontsFastest,
    /// `front:knee`
    FrontsKnee,
}

impl ContenderId {
    /// Whether it is a placement in the scenario, and nothing that runs.
    pub(crate) fn is_saved(&self) -> bool {
        matches!(self, Self::Mine | Self::Kept(_))
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(self, Self::Program(_))
    }
}

impl From<&str> for ContenderId {
    fn from(text: &str) -> Self {
        match text.split_once(':') {
            Some(("rule", name)) => Self::Rule(name.into()),
            Some(("program", id)) => Self::Program(id.into()),
            Some(("kept", name)) => Self::Kept(name.into()),
            Some(("own", name)) => Self::Own(name.into()),
            Some(("front", "fastest")) => Self::FrontsFastest,
            Some(("front", "knee")) => Self::FrontsKnee,
            _ if text == "mine" => Self::Mine,
            _ => Self::Algorithm(text.into()),
        }
    }
}

impl fmt::Display for ContenderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Algorithm(id) => f.write_str(id),
            Self::Rule(name) => write!(f, "rule:{name}"),
            Self::Program(id) => write!(f, "program:{id}"),
            Self::Mine => f.write_str("mine"),
            Self::Kept(name) => write!(f, "kept:{name}"),
            Self::Own(name) => write!(f, "own:{name}"),
            Self::FrontsFastest => f.write_str("front:fastest"),
            Self::FrontsKnee => f.write_str("front:knee"),
        }
    }
}

impl From<String> for ContenderId {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<ContenderId> for String {
    fn from(id: ContenderId) -> Self {
        id.to_string()
    }
}

impl PartialEq<str> for ContenderId {
    fn eq(&self, text: &str) -> bool {
        let other = Self::from(text);
        *self == other
    }
}

#[test]
fn every_id_reads_back_as_it_was_written() {
    for text in [
        "da",
        "mine",
        "rule:mine",
        "rule:a:b",
        "program:a",
        "kept:",
        "own:x",
        "front:knee",
        "front:other",
    ] {
        assert_eq!(ContenderId::from(text).to_string(), text);
    }
    assert_eq!(ContenderId::from("kept:rule:x"), ContenderId::Kept("rule:x".into()));
}
