//! The improving search: local search with ruin and recreate (Schrimpf and others, 2000), which is
//! also known as large neighbourhood search.
//!
//! Every change takes whole applications off and inserts them again. `search` has those moves. As is
//! usual in this method, there are several ways to choose what to take off, and several to insert:
//!
//! | what to take off | |
//! | --- | --- |
//! | `random_ruin` | a few applications, a late one and its neighbours, or all on some servers |
//! | `promising_ruin` | whatever is estimated to gain, which needs no random numbers |
//!
//! | how to insert | suits |
//! | --- | --- |
//! | `insert_by_dp` | delay and congestion, among many applications |
//! | `insert_exactly` | the least outlay within deadlines |
//! | `insert_together` | migration, where few bolts should move and the answer must be quick |

mod allowed;
mod descent;
mod insert_by_dp;
mod insert_exactly;
mod insert_together;
mod insertion;
mod promising_ruin;
mod proposer;
mod random_ruin;
mod ruin;
mod search;
mod shortlist;
mod total_cost;

#[cfg(test)]
mod tests;

pub(crate) use allowed::AllowedServers;
pub(crate) use descent::try_promising_ruins;
pub(super) use insert_by_dp::InsertByDp;
pub(super) use insert_exactly::InsertExactly;
pub(crate) use insert_together::InsertTogether;
pub(super) use insertion::Insertion;
pub(super) use proposer::Proposer;
pub(super) use random_ruin::random_ruin;
pub(crate) use search::LocalSearch;
