//! The sizes above which input is refused at once.

use crate::core::diagnostic::{Error, Path, Result, WHOLE_INPUT, catalogue};

pub(crate) const FILE_BYTES: usize = 32 * 1024 * 1024;
pub(crate) const NESTING: usize = 64;
pub(crate) const SITES: usize = 2_000;
pub(crate) const LINKS: usize = 20_000;
pub(crate) const SERVERS: usize = 20_000;
pub(crate) const APPS: usize = 20_000;
pub(crate) const COMPONENTS: usize = 1_000;
pub(crate) const CORES: usize = 100_000;
/// The points of a server's power curve: one for each percent of utilisation.
pub(crate) const POWER_POINTS: usize = 101;
/// The events of a timeline, listed and generated together.
pub(crate) const EVENTS: usize = 100_000;
pub(crate) const EVENT_RECIPES: usize = 100;
/// The algorithms of one comparison or sweep.
pub(crate) const ALGORITHMS: usize = 32;
pub(crate) const PROGRAMS: usize = 32;
pub(crate) const PROGRAM_ID_CHARACTERS: usize = 60;
pub(crate) const PROGRAM_BYTES: usize = 100_000;
/// The tags in one list. Each is looked up whenever a bolt is tried on a server.
pub(crate) const TAGS: usize = 100;
/// Replicas multiply streams, so a small file could otherwise ask for billions.
pub(crate) const REPLICA_STREAMS: usize = 2_000_000;

/// Refuses `count` of `what` (a plural noun) if that is above `limit`.
pub(crate) fn check(path: impl Into<Path>, what: &str, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(catalogue::over_limit(count, what, limit).error_at(path))
}

pub(crate) fn check_file_size(bytes: usize) -> Result<()> {
    if bytes <= FILE_BYTES {
        return Ok(());
    }
    let cause = "It is larger than the limit of 32 MB.";
    Err(Error::new("limit", WHOLE_INPUT, cause, "Use a smaller file, or split it."))
}

/// A warning, if a file that is being written is too large to be read back.
pub(crate) fn unreadable_size(bytes: usize) -> Option<String> {
    let megabytes = bytes.div_ceil(1024 * 1024);
    (bytes > FILE_BYTES).then(|| format!("This file has {megabytes} MB, and Edgewater reads at most 32 MB. Keep a link or the recipe too."))
}

/// Ids are repeated for each replica and each placed bolt, so a small file could ask for gigabytes.
pub(crate) fn check_id_bytes(bytes: usize) -> Result<()> {
    if bytes <= 4 * FILE_BYTES {
        return Ok(());
    }
    let cause = "Written out for every bolt, the ids are larger than the limit of 128 MB.";
    Err(Error::new("limit", "the ids", cause, "Shorten the longest ids of servers and bolts."))
}

pub(crate) fn too_deep(place: impl Into<String>) -> Error {
    let cause = format!("It is nested deeper than the limit of {NESTING} levels.");
    Error::new("limit", place, cause, "Flatten it, or check that it is the right file.")
}
