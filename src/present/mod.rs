//! What people see of a result: its metrics, charts and sentences.

pub(crate) mod charts;
pub(crate) mod contenders;
pub(crate) mod explain;
pub(crate) mod metrics;
#[cfg(feature = "disk")]
pub(crate) mod progress;
