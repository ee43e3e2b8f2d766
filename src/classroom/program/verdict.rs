//! The stored result of running a program on an exercise's instances.

use super::instances::ProgramInstance;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A student's draft keeps one, so that their points outlast a reload. A teacher's table keeps its
/// own for each hand-in, and never reads the student's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct ProgramVerdict {
    pub version: u32,
    /// A hash of the program and of all that it was judged by. The verdict counts only for those.
    pub fingerprint: String,
    /// By the goal's id.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, GoalVerdict>"))]
    pub goals: BTreeMap<String, GoalVerdict>,
    /// The most work that the program did on one instance.
    pub most_work: u64,
}

impl ProgramVerdict {
    pub(in crate::classroom) const VERSION: u32 = 1;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct GoalVerdict {
    /// It is `None` if a run was cut short for a reason that depends on the machine.
    pub met: Option<bool>,
    pub notes: Vec<String>,
    /// The smallest instance that fails.
    pub instance: Option<ProgramInstance>,
}
