//! Writes a text as parts that fit short fields, and finds the parts again in a table of those
//! fields, whatever their order and whatever stands between them.
//!
//! A part is `ew.CHECKSUM.NUMBER.COUNT.CHARACTERS.`, where the characters of all parts together are
//! a link's payload, and the checksum is that payload's.

use super::payload::{self, CHECKSUM_LENGTH};
use crate::core::checksum::CRC32;
use crate::core::diagnostic::{Result, catalogue};
use regex_lite::Regex;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// What a part needs besides its characters, if there are fewer than 100 parts.
const FRAME_LENGTH: usize = "ew.12345678.99.99..".len();

/// It also matches a part that has been cut short, so that the damage is reported.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"ew\.([0-9a-f]{8})\.([0-9]{1,6})\.([0-9]{1,6})\.([0-9A-Za-z_-]*)";
    Regex::new(pattern).expect("the pattern is valid")
});

/// A text that has been compressed.
pub(crate) struct Packed(String);

impl Packed {
    pub(crate) fn new(text: &str) -> Self {
        Self(payload::encode(text))
    }

    /// The text as a single part of any length.
    pub(crate) fn whole(&self) -> String {
        self.parts(usize::MAX).concat()
    }

    /// The text as parts of at most `length` characters.
    pub(crate) fn parts(&self, length: usize) -> Vec<String> {
        let (body, checksum) = self.0.split_at(self.0.len() - CHECKSUM_LENGTH);
        let chunks = body.as_bytes().chunks(length - FRAME_LENGTH);
        let count = chunks.len();
        let chunks = chunks.map(String::from_utf8_lossy).zip(1..);
        chunks.map(|(chunk, number)| format!("ew.{checksum}.{number}.{count}.{chunk}.")).collect()
    }
}

/// A packed text that was found, and is not yet unpacked.
pub(crate) struct FoundText {
    /// The line on which it is first seen, counted from 1.
    pub line: usize,
    checksum: String,
    /// The characters of each part, by the count of parts and then by the part's number. A text may
    /// be there both whole and in parts.
    parts: BTreeMap<usize, BTreeMap<usize, String>>,
}

impl FoundText {
    fn body(&self) -> Option<String> {
        let mut bodies = self.parts.values().map(|it| it.values().cloned().collect::<String>());
        bodies.find(|body| payload::checksum(CRC32.checksum(body.as_bytes())) == self.checksum)
    }

    pub(crate) fn open(&self) -> Result<String> {
        let body = self.body().ok_or_else(|| catalogue::parts_missing().error_at("the answers"))?;
        payload::decode(&body)
    }
}

/// Every packed text in `table`, whole or damaged, once each and in order.
pub(crate) fn packed_in(table: &str) -> Vec<FoundText> {
    let mut found: BTreeMap<&str, FoundText> = BTreeMap::new();
    for (text, line) in table.lines().zip(1..).filter(|(text, _)| text.contains("ew.")) {
        for part in PART.captures_iter(text) {
            let (_, [checksum, number, count, characters]) = part.extract();
            let [number, count] = [number, count].map(|it| it.parse().unwrap_or(0));
            let new = || FoundText { line, checksum: checksum.into(), parts: BTreeMap::new() };
            let parts = found.entry(checksum).or_insert_with(new).parts.entry(count).or_default();
            parts.insert(number, characters.into());
        }
    }
    let mut found: Vec<FoundText> = found.into_values().collect();
    // A shorter text that overwrites a longer one leaves that one's last parts behind.
    if found.iter().any(|it| it.body().is_some()) {
        found.retain(|it| it.parts.values().any(|parts| parts.contains_key(&1)));
    }
    found.sort_by_key(|it| it.line);
    found
}
