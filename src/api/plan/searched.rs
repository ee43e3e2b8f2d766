//! Names the problem of a search, so that a worker with the same scenario can run its tasks.

use super::load::Load;
use super::terms::Terms;
use crate::api::OpenScenario;
use crate::core::diagnostic::Result;
use crate::core::model::Problem;
use crate::search::Outlay;
use crate::search::plan::PlanRequest;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Searched {
    /// The scenario as it is, for a front against this outlay.
    Front(Outlay),
    /// The scenario under the terms of this request.
    Plan(PlanRequest),
}

impl Searched {
    pub(crate) fn outlay(self) -> Outlay {
        match self {
            Self::Front(outlay) => outlay,
            Self::Plan(request) => request.least,
        }
    }

    pub(crate) fn problem(self, open: &OpenScenario) -> Result<Arc<Problem>> {
        Ok(match self {
            Self::Front(_) => open.problem.clone(),
            Self::Plan(request) => Terms::requested(&Load::usual(open), request)?.problem,
        })
    }
}
