//! Watching a protocol's run one step at a time, with faults that the person watching injects.
//!
//! The protocols themselves are in `algorithms::protocols`. A run is deterministic given its
//! settings, so only its traffic is recorded: going back to a step replays the run from its
//! start.

mod charts;
mod cursor;
mod replay;
mod sentences;
mod settings;
mod snapshot;
mod traffic;

#[cfg(test)]
mod tests;

pub(crate) use replay::ProtocolReplay;
pub(crate) use settings::ProtocolSettings;
pub(crate) use snapshot::ProtocolSnapshot;
