//! Turns the records in a platform's report into hand-ins. A record's work is edits to the handout,
//! so its scenario is made only when it is marked, against the teacher's own editions.

use super::record::{Record, Snapshot};
use crate::classroom::classwork::{ANSWERS, entry};
use crate::classroom::{Classwork, Editions, Received};
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::scenario::Scenario;
use crate::io::share::{self, Document};
use serde::{Deserialize, Serialize};
use serde_json::Map;
use std::borrow::Cow;

const EDITS: &str = "edits";
const EDITS_VERSION: u32 = 1;

/// The attachment that stands for a hand-in's scenario until it is marked.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edits {
    version: u32,
    json: String,
}

/// The best work of each record in a text, with its line. Each is unpacked only when the iterator
/// reaches it.
pub(in crate::classroom) fn hand_ins_in(
    text: &str,
) -> impl ExactSizeIterator<Item = (usize, Result<Document>)> + Send + use<> {
    let hand_in = |record: Record| {
        let Snapshot { answers, edits } = record.best;
        let edits = Edits { version: EDITS_VERSION, json: edits };
        let attachments = Map::from_iter([entry(ANSWERS, &answers), entry(EDITS, &edits)]);
        Document { attachments, ..Document::default() }
    };
    share::packed_in(text).into_iter().map(move |it| (it.line, Record::open(&it).map(hand_in)))
}

impl Editions {
    /// Gives a hand-in from a platform its scenario. Any other stays as it is, and so does one that
    /// answers none of these editions, for marking to flag.
    pub(in crate::classroom) fn with_scenario<'a>(
        &self,
        received: &'a Received,
    ) -> Cow<'a, Received> {
        let restore = |document: &Document| {
            let edits = json::compact(document.attachments.get(EDITS)?);
            let answers = Classwork::of(document).ok()?.answers?;
            let base = &self.answered_by(&Scenario::default(), &answers)?.assignment.base;
            let edits = json::parse_versioned(&edits, EDITS_VERSION, |it: &Edits| it.version);
            let work = edits.and_then(|it| share::with_edits(base, &it.json));
            let attachments = Map::from_iter([entry(ANSWERS, &answers)]);
            Some(work.map(|work| Document { attachments, ..work.into() }))
        };
        match received.document.as_ref().and_then(restore) {
            Some(hand_in) => Cow::Owned(Received::new(received.source.clone(), hand_in)),
            None => Cow::Borrowed(received),
        }
    }
}
