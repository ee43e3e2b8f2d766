//! Work that takes many placements: sweeps, the front, timelines, simulations, replica plans and exercises.

pub(crate) mod classroom;
pub(crate) mod exchange;
pub(crate) mod front;
pub(crate) mod lab;
pub(crate) mod replicas;
pub(crate) mod simulation;
pub(crate) mod timeline;
