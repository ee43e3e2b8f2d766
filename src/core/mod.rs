//! The scenario as it is saved, the checked problem, deployments on it, and what they cost.

pub(crate) mod checksum;
pub(crate) mod diagnostic;
pub(crate) mod event_queue;
pub(crate) mod json;
pub(crate) mod keyed;
pub(crate) mod limits;
pub(crate) mod model;
pub(crate) mod progress;
pub(crate) mod random;
pub(crate) mod scenario;
pub(crate) mod typescript;
pub(crate) mod units;
pub(crate) mod whole;
pub(crate) mod words;
