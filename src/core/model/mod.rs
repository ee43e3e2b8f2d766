//! The checked problem, and what a placement on it costs. See `docs/reference/model.md`.
//!
//! The innermost functions are `#[inline(always)]`, because the Wasm is built with little inlining.

mod app;
mod cost;
mod delay;
mod deployment;
mod energy;
mod indices;
mod layout;
mod left_out;
mod loads;
mod needs;
mod network;
mod obstacle;
mod problem;
mod queue;
mod report;
mod routes;
mod tail;
mod threads;
mod topology;

#[cfg(test)]
mod tests;

pub(crate) use app::{App, Node, Stream};
pub(crate) use cost::HOUR_S;
pub(crate) use delay::{greater, lesser, transfer_time};
pub(crate) use deployment::Occupancy;
pub use deployment::{Deployment, Misfit};
pub(crate) use energy::PowerCurve;
pub(crate) use indices::{
    ChannelIndex, PerChannel, PerNode, PerServer, PerSite, SiteIndex, UNPLACED,
};
pub use indices::{NodeIndex, ServerIndex};
pub(crate) use layout::{Layout, NamedLayout, NodeServers};
pub(crate) use left_out::LeftOut;
pub(crate) use loads::{Loads, LoadsCheckpoint};
pub(crate) use needs::{Needs, Restriction};
pub(crate) use network::{Channel, Direction, Network, Resource};
pub(crate) use obstacle::Obstacle;
pub use problem::Problem;
pub(crate) use queue::Queue;
pub use report::Metrics;
pub(crate) use report::{AppStatus, Arrival, Overload, Report, evaluate};
pub(crate) use routes::{Crossing, Destination, Neighbour, are_few};
#[cfg(feature = "cli")]
pub(crate) use tail::deadline_basis;
pub(crate) use threads::Threads;
pub(crate) use topology::{Server, Site};
