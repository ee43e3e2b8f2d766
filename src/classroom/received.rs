//! Finds the hand-ins in what a teacher pastes or drops.

use super::scorm;
use crate::core::diagnostic::{Diagnostic, Error, Result, catalogue, quoted};
use crate::core::keyed::inserted;
use crate::io::formats::text;
use crate::io::share::{self, Document};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::iter::once;

/// One hand-in as it arrived. It has either its document, or the reason why that cannot be read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Received {
    /// The file, or the line of a text.
    pub source: String,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "SharedDocument | null"))]
    pub document: Option<Document>,
    pub fault: Option<String>,
}

impl Received {
    /// The hand-ins in a file. That is the file itself if it is a document or a page file, and
    /// otherwise each link in its text, and each record from a course platform. There is always at
    /// least one, if only to carry an error. A short link can hold a large scenario, so each is
    /// opened only when the iterator reaches it.
    pub(crate) fn all_in(name: &str, bytes: &[u8]) -> Box<dyn Iterator<Item = Self> + Send> {
        let only = |document| Self::new(name.into(), document);
        let text = match text::decode(bytes) {
            Ok(text) => share::file_in_page(&text).unwrap_or(&text).to_string(),
            Err(error) => return Box::new(once(only(Err(error)))),
        };
        let links = share::links_in(&text);
        if Document::is_file(&text) || (links.is_empty() && text.trim_start().starts_with('{')) {
            let named = || name_in(&text).map(|it| format!(" It is named {}.", quoted(&it)));
            return Box::new(once(
                only(Document::from_json(&text)).with_hint(|| named().unwrap_or_default()),
            ));
        }
        let file = name.to_owned();
        let records = scorm::hand_ins_in(&text)
            .map(move |(line, hand_in)| Self::new(format!("{file}, line {line}"), hand_in));
        let linked: BTreeSet<usize> = inserted(links.iter().map(|it| it.line));
        let mut found: Vec<_> = links.into_iter().map(|it| (it.line, Ok(it))).collect();
        // A link that lost all of its payload must not drop out of the list unseen.
        for (line, number) in text.lines().zip(1..).filter(|it| !linked.contains(&it.1)) {
            if let Some(Err(error)) =
                line.split_whitespace().last().and_then(share::document_in_link)
            {
                found.push((number, Err(error)));
            }
        }
        found.sort_by_key(|(line, _)| *line);
        if found.is_empty() && records.len() == 0 {
            let error = catalogue::no_hand_in().error_at(name).in_file();
            return Box::new(once(only(Err(error))));
        }
        let name = name.to_owned();
        let links = found.into_iter().map(move |(line, link)| {
            let received = Self::new(format!("{name}, line {line}"), link.and_then(|it| it.open()));
            received
                .with_hint(|| locating_hint(&text.lines().take(line).collect::<Vec<_>>(), line - 1))
        });
        Box::new(links.chain(records))
    }

    /// Refuses the hand-in if it has more components than there is `room` for, and otherwise takes
    /// them from the room. The page needs this because it keeps every hand-in in memory.
    pub(crate) fn within(self, room: &mut usize) -> Self {
        let apps = self.document.iter().flat_map(|it| &it.scenario.apps);
        match room.checked_sub(apps.map(|it| it.components.len()).sum()) {
            Some(left) => *room = left,
            None => {
                let cause =
                    "It is too large to keep beside the others. Mark it on the command line.";
                return Self { document: None, fault: Some(cause.into()), ..self };
            }
        }
        self
    }

    fn with_hint(self, locating_hint: impl FnOnce() -> String) -> Self {
        Self { fault: self.fault.map(|fault| fault + &locating_hint()), ..self }
    }

    pub(crate) fn new(source: String, document: Result<Document>) -> Self {
        let fault = document.as_ref().err().map(first_cause);
        Self { source, document: document.ok(), fault }
    }
}

pub(super) fn first_cause(error: &Error) -> String {
    let Diagnostic { place, cause, .. } = &error.diagnostics()[0];
    // The row already names the file or link.
    if place.contains("line ") { format!("At {place}: {cause}") } else { cause.clone() }
}

/// Helps the teacher to find a damaged link, by quoting the words beside or above it, and its end.
fn locating_hint(lines: &[&str], at: usize) -> String {
    let is_link = |word: &&str| word.contains("://") || word.contains("ew=");
    let Some(line) = lines.get(at) else { return String::new() };
    let mut words: Vec<&str> = line.split_whitespace().filter(|it| !is_link(it)).collect();
    if words.is_empty() {
        let above = lines[..at].iter().rev().find(|line| !line.trim().is_empty());
        words = above.map(|line| line.split_whitespace().collect()).unwrap_or_default();
        // A line with a link, or with the end of a wrapped one, is somebody else's.
        if words.iter().any(|word| is_link(word) || word.len() > 40) {
            words.clear();
        }
    }
    let link: Vec<char> =
        line.split_whitespace().find(is_link).unwrap_or_default().chars().collect();
    let end = quoted(&String::from_iter(&link[link.len().saturating_sub(12)..]));
    match &*words.join(" ") {
        "" => format!(" Search for {end} to find it."),
        words => format!(" It came with {}. Search for {end} to find it.", quoted(words)),
    }
}

/// Finds the student's name in a damaged file. A hand-in starts with its scenario, whose name ends
/// in the student's.
fn name_in(damaged_file: &str) -> Option<String> {
    let (_, rest) = damaged_file.split_once("\"name\":")?;
    serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()
}
