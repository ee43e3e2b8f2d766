//! The placement algorithms, and the registry that finds them by id.
//!
//! An algorithm only chooses servers; `model::evaluate` scores what it chose. Callers see every
//! algorithm as a [`Contender`]. To add one, write a file here and list it in [`built_in`].

mod about;
mod attempt;
mod baselines;
mod cause;
mod changes;
mod contender;
mod da;
mod efda;
mod effort;
mod greedy;
mod lower_bounds;
mod mbfd;
mod mcfa;
mod observer;
mod program;
pub(crate) mod protocols;
mod registry;
pub(crate) mod rule;
mod runner;
mod solver;
#[cfg(all(feature = "full", any(target_arch = "wasm32", feature = "python", test)))]
pub(crate) mod tries;

#[cfg(test)]
mod tests;

pub use about::About;
pub(crate) use about::Phase;
use attempt::{Attempt, Refused};
pub(crate) use cause::{Cause, Shortage};
pub(crate) use changes::{Change, Changes, RecordFault};
pub(crate) use contender::{Contender, Placer, Run};
pub(crate) use effort::{Effort, Size, USUAL_STREAMS, Wait, long_wait};
use greedy::Greedy;
pub(crate) use greedy::GreedySolver;
pub(crate) use observer::{Decision, Subject, Verdict};
use observer::{Observer, Recorder, Silent};
#[cfg(feature = "python")]
pub(crate) use program::given_to_program;
pub(crate) use program::{ProgramAnswer, ProgramFailure, ProgramRuns, RunOptions, WantedRun};
pub use registry::Registry;
pub(crate) use runner::{Runner, Step};
pub use solver::{Options, Solver, Trace};

use crate::core::diagnostic::{Error, Result};
use crate::core::model::Deployment;
use crate::core::scenario::{ContenderId, Rule, Scenario};

/// The page's first Wasm module has only the algorithms of its first view, to stay small.
pub(crate) const HAS_ALL_ALGORITHMS: bool =
    cfg!(any(feature = "full", not(target_arch = "wasm32")));

/// Edgewater's own algorithms, in the order in which they are shown.
/// `Contender::from_solver` takes any [`Solver`].
fn built_in() -> Vec<Contender> {
    let mut all = vec![
        Contender::from_greedy(da::Da),
        Contender::from_greedy(efda::Efda),
        Contender::from_greedy(mbfd::Mbfd),
        Contender::from_greedy(mcfa::Mcfa),
        Contender::from_greedy(baselines::cloud_only::CloudOnly),
    ];
    if HAS_ALL_ALGORITHMS {
        all.extend([
            Contender::from_greedy(baselines::edge_ward::EdgeWard),
            Contender::from_greedy(baselines::round_robin::RoundRobin),
            Contender::from_greedy(baselines::r_storm::RStorm::AsInStorm),
            Contender::from_greedy(baselines::relaxation::Relaxation),
            Contender::from_greedy(baselines::random::AtRandom),
            Contender::from_greedy(baselines::local_search::LocalSearch),
        ]);
        all.extend(protocols::Protocol::ALL.map(Contender::from_solver));
    }
    all
}

/// The paper's four. Version 1 of fronts, sweeps and exercises starts from just these, so a stored
/// one keeps its results when an algorithm is added.
pub(crate) const PAPERS_FOUR: [&str; 4] = ["da", "efda", "mbfd", "mcfa"];

pub(crate) fn papers_four() -> [Contender; 4] {
    PAPERS_FOUR.map(|id| find(id, &[]).expect("it is built in"))
}

/// The baselines are the built-in algorithms that are neither the paper's nor protocols.
pub(crate) fn baseline_ids() -> Vec<String> {
    let others = built_in().into_iter().skip(PAPERS_FOUR.len()).map(|other| other.about());
    others.filter(|about| !about.sends_messages).map(|about| about.id).collect()
}

/// The ids of the algorithms that stand in a scenario's comparison.
pub(crate) fn chosen(scenario: &Scenario) -> Vec<String> {
    if scenario.algorithms.is_empty() {
        PAPERS_FOUR.map(String::from).into()
    } else {
        scenario.algorithms.clone()
    }
}

/// R-Storm before its correction. It is in no list, since only stored exercises need it.
pub(crate) const FIRST_R_STORM: &str = "r-storm-1";

/// Finds a built-in algorithm or one of `rules`. This is for code whose results must not depend on
/// what a caller has added, such as marking an exercise. All other code is handed a [`Registry`].
pub(crate) fn find(id: &str, rules: &[Rule]) -> Result<Contender> {
    Registry::built_in().find_algorithm(id, rules)
}

impl Deployment<'_> {
    /// Offers the applications that are not admitted to a built-in algorithm, such as `"da"`, in
    /// file order. Those that are admitted stay where they are.
    pub fn offer(&mut self, algorithm: &str) -> Result<(), Error> {
        find(algorithm, &[])?.to_placer()?.offer_rest(self);
        Ok(())
    }
}

pub(crate) fn rule_id(rule: &Rule) -> String {
    ContenderId::Rule(rule.name.clone()).to_string()
}
