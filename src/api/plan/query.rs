//! The options of a plan as a caller gives them, where any may be left out.

use crate::core::model::Problem;
use crate::core::whole;
use crate::search::plan::{PlanRequest, Survive};
use crate::search::{FrontSettings, Outlay};
use serde::Deserialize;

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlanQuery {
    /// Without it, the plan saves money if anything has a price, and otherwise energy.
    pub least: Option<Outlay>,
    #[serde(deserialize_with = "budget")]
    pub budget: Option<u64>,
    #[serde(deserialize_with = "whole::optional")]
    pub seed: Option<u32>,
    pub max_utilisation: Option<f64>,
    pub peak: Option<f64>,
    pub survive: Option<Survive>,
    /// See [`FrontSettings::sequential`].
    pub sequential: Option<bool>,
}

fn budget<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<Option<u64>, D::Error> {
    Ok(whole::optional(reader)?.map(u64::from))
}

impl PlanQuery {
    /// Takes what is left out from a document's settings.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn or_stored(self, stored: &FrontSettings) -> Self {
        let plan = stored.plan;
        Self {
            least: self.least.or(plan.map(|it| it.least)),
            budget: self.budget.or(plan.map(|it| it.budget)),
            seed: self.seed.or(Some(stored.seed)),
            max_utilisation: self.max_utilisation.or(plan.map(|it| it.max_utilisation)),
            peak: self.peak.or(plan.map(|it| it.peak)),
            survive: self.survive.or(plan.map(|it| it.survive)),
            sequential: self.sequential.or(Some(stored.sequential)),
        }
    }

    /// The request, with the defaults for what is left out.
    pub(super) fn request(self, problem: &Problem) -> PlanRequest {
        let default = PlanRequest::new(Outlay::usual_for(problem));
        PlanRequest {
            least: self.least.unwrap_or(default.least),
            budget: self.budget.unwrap_or(default.budget),
            max_utilisation: self.max_utilisation.unwrap_or(default.max_utilisation),
            peak: self.peak.unwrap_or(default.peak),
            survive: self.survive.unwrap_or(default.survive),
        }
    }
}
