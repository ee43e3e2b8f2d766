//! The exercises that come with Edgewater. Each is a document file, like any teacher's.

use crate::core::diagnostic::Result;
use crate::io::share::Document;

const FILES: [&str; 19] = [
    include_str!("rates.json"),
    include_str!("queueing.json"),
    include_str!("critical-path.json"),
    include_str!("idle-power.json"),
    include_str!("stepping.json"),
    include_str!("greedy.json"),
    include_str!("efda.json"),
    include_str!("mbfd.json"),
    include_str!("pareto.json"),
    include_str!("replicas.json"),
    include_str!("upgrade.json"),
    include_str!("own-rule.json"),
    include_str!("peak.json"),
    include_str!("outage.json"),
    include_str!("tail.json"),
    include_str!("stuck.json"),
    include_str!("write-efda.json"),
    include_str!("write-da.json"),
    include_str!("beat-both.json"),
];

/// The exercises, in the order in which they build on each other.
pub(crate) fn course() -> Result<Vec<Document>> {
    FILES.into_iter().map(Document::from_json).collect()
}

/// Lessons as earlier releases had them, the oldest first. Their hand-ins keep their marks, so a
/// lesson whose numbers or goals change leaves a copy here.
const EARLIER: [&str; 1] = [include_str!("pareto-first.json")];

pub(super) fn earlier_lessons() -> Result<Vec<Document>> {
    EARLIER.into_iter().map(Document::from_json).collect()
}
