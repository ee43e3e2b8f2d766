//! Arguments that name a scenario: a scenario file, a document file or a share link.

use super::io;
use crate::api::{self, OpenScenario};
use crate::core::diagnostic::{Error, Result};
use crate::core::json;
use crate::core::scenario::{self, ContenderId, Scenario, WhatIf};
use crate::io::formats::{Source, text};
use crate::io::share::{self, Document};

/// Reads a scenario, a document or a link. A scenario file's figures are left for `Problem::new` to
/// check.
pub(super) fn read(source: &str) -> Result<Document> {
    read_by(source, |text| {
        // Telling the kinds of file apart takes passes of its own, which a valid scenario is spared.
        let valid = serde_json::from_str::<Scenario>(text).ok();
        match valid.filter(|it| it.version == scenario::VERSION) {
            Some(scenario) => Ok(scenario.into()),
            None => share::document_in(text)
                .unwrap_or_else(|| Scenario::from_json_unchecked(text).map(Document::from)),
        }
    })
}

/// As `read`, with the figures checked.
pub(super) fn read_checked(source: &str) -> Result<Document> {
    read_by(source, Document::read)
}

fn read_by(source: &str, read: impl FnOnce(&str) -> Result<Document>) -> Result<Document> {
    let bytes = io::read_bytes(source)?;
    let document = text::decode(&bytes).and_then(|text| read(&text));
    document.map_err(|error| {
        other_kind(source, &bytes).unwrap_or_else(|| error.within(io::name(source)))
    })
}

/// The error for a file that was never meant as a scenario, where the place of a fault would not
/// help.
fn other_kind(source: &str, bytes: &[u8]) -> Option<Error> {
    let text = text::decode(bytes).unwrap_or_default();
    let cause = match Source::read(source, bytes, &Default::default()) {
        _ if share::document_in_link(&text).is_some() || bytes.trim_ascii().is_empty() => {
            return None;
        }
        Ok(read) if read.document().is_some() => return None,
        Ok(read) => format!("It is no scenario, but {}.", read.format()),
        Err(error)
            if text.trim_start().starts_with('{')
                && error.diagnostics()[0].code != "unknown-format" =>
        {
            return None;
        }
        Err(_) => "It is no scenario.".into(),
    };
    let remedy = "`edgewater import` makes one from a network or an application in another format.";
    Some(Error::new("wrong-kind", io::name(source), cause, remedy))
}

/// As `read`, with the what-if sliders applied, so that a command gives the numbers that the page
/// shows.
pub(super) fn read_with_what_if(source: &str) -> Result<Document> {
    let mut document = read(source)?;
    document.scenario = what_if(&document, source)?.apply(document.scenario);
    Ok(document)
}

/// As `read`, for a command that prints a scenario, which has no place for what-if sliders.
pub(super) fn read_without_what_if(source: &str) -> Result<Scenario> {
    let document = read(source)?;
    if sliders_of(&document, source)? != WhatIf::default() {
        io::note(
            "Its what-if sliders are left out. Press Keep in the page to make them part of it.",
        );
    }
    Ok(document.scenario)
}

/// Opens a scenario, with the contender that is asked for or else its first algorithm.
pub(super) fn open_with_contender(
    source: &str,
    id: Option<String>,
) -> Result<(OpenScenario, ContenderId)> {
    let open = OpenScenario::whole(read_with_what_if(source)?.scenario)
        .map_err(|it| it.within(io::name(source)))?;
    let id = id.unwrap_or_else(|| api::algorithms(&open.scenario).remove(0));
    Ok((open, id.into()))
}

/// The sliders of a link or document, with a note if any is moved or any figure is assumed.
pub(super) fn what_if(document: &Document, source: &str) -> Result<WhatIf> {
    let what_if = sliders_of(document, source)?;
    if what_if != WhatIf::default() {
        io::note("Its what-if sliders are applied, as in the page. `edgewater import` drops them.");
    }
    if let Some(sentence) = document.scenario.assumed_sentence(what_if.apps) {
        io::note(&sentence);
    }
    Ok(what_if)
}

/// For a command that compares all of a scenario's contenders.
pub(super) fn note_programs_left_out(scenario: &Scenario) {
    if let Some(notice) = scenario.programs_left_out() {
        io::note(&notice);
    }
}

fn sliders_of(document: &Document, source: &str) -> Result<WhatIf> {
    let Some(stored) = document.view.get("whatIf") else { return Ok(WhatIf::default()) };
    json::parse(&json::compact(stored))
        .map_err(|error| error.within("view.whatIf").within(io::name(source)))
}
