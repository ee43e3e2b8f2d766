//! The settings of a front's search, and the questions that a person has asked of it. A link or a
//! file stores only these, and the front is searched afresh when it is opened.

use super::outlay::Outlay;
use super::plan::{PlanRequest, check_budget};
use super::work::DEFAULT_BUDGET;
use crate::core::diagnostic::{Path, Result, catalogue};
use crate::core::json;
use crate::core::scenario::DelayModel;
use crate::core::whole;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 4;
/// From this version on, a plan has a bound on utilisation unless it says otherwise.
const FIRST_VERSION_WITH_BOUND: u32 = 3;
/// From this version on, the front's search goes in rounds unless it is `sequential`.
const FIRST_VERSION_WITH_ROUNDS: u32 = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct FrontSettings {
    #[serde(deserialize_with = "whole::number")]
    pub version: u32,
    #[serde(deserialize_with = "whole::number")]
    pub seed: u32,
    /// The most evaluations to spend.
    #[serde(deserialize_with = "whole::number")]
    pub budget: u64,
    /// The front's search takes one step after another, on one core, and so finds other results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sequential: bool,
    /// What the front trades against delay. It is energy if this is absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Outlay>,
    /// Asks for the least outlay with at most this total delay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay_limit: Option<f64>,
    /// Asks for the same with no sink slower than this. With both limits, both hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slowest_limit: Option<f64>,
    /// The model that those limits were given under. They mean nothing under the other one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay_model: Option<DelayModel>,
    /// Asks for the least delay with at most this many watts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub power_limit_w: Option<f64>,
    /// This does the same for a front against cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_limit: Option<f64>,
    /// Shows the point nearest to this energy, and not the knee.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_energy_j: Option<f64>,
    /// This does the same for a front against cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_cost: Option<f64>,
    /// Shows this question's answer while it is asked, wherever the search takes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_answer: Option<FrontQuestion>,
    /// Asks for the cheapest placement that admits everything and meets every deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<PlanRequest>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FrontQuestion {
    LeastEnergy,
    LeastDelay,
}

/// Upper limits on the sum of the sinks' delays, and on the slowest sink's delay.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct DelayLimits {
    pub total: Option<f64>,
    pub slowest: Option<f64>,
}

impl Default for FrontSettings {
    fn default() -> Self {
        Self {
            version: VERSION,
            seed: 0,
            budget: DEFAULT_BUDGET,
            sequential: false,
            delay_limit: None,
            delay_model: None,
            power_limit_w: None,
            chosen_energy_j: None,
            chosen_answer: None,
            against: None,
            slowest_limit: None,
            cost_limit: None,
            chosen_cost: None,
            plan: None,
        }
    }
}

impl FrontSettings {
    /// Version 1 did not name its limit's model, which is then taken to be the document's. Up to
    /// version 2 a plan could fill its servers, and it still may, so that it stays as it was asked.
    pub(crate) fn from_json(text: &str, model: DelayModel) -> Result<Self> {
        let stored = json::parse_versioned(text, VERSION, |it: &Self| it.version)?;
        let has_delay_limit = stored.delay_limits() != DelayLimits::default();
        let delay_model = has_delay_limit.then(|| stored.delay_model.unwrap_or(model));
        let sequential = stored.sequential || stored.version < FIRST_VERSION_WITH_ROUNDS;
        let mut settings = Self { version: VERSION, delay_model, sequential, ..stored };
        if let Some(plan) = &mut settings.plan
            && stored.version < FIRST_VERSION_WITH_BOUND
        {
            let written: serde_json::Value = json::parse(text)?;
            plan.max_utilisation = written["plan"]["max_utilisation"].as_f64().unwrap_or(1.0);
        }
        settings.check()?;
        Ok(settings)
    }

    pub(crate) fn outlay(&self) -> Outlay {
        self.against.unwrap_or_default()
    }

    /// The limits as they are stored, whichever model they were given under.
    pub(crate) fn delay_limits(&self) -> DelayLimits {
        DelayLimits { total: self.delay_limit, slowest: self.slowest_limit }
    }

    /// The limits that hold under this model.
    pub(crate) fn delay_limits_under(&self, model: DelayModel) -> DelayLimits {
        if self.delay_model == Some(model) { self.delay_limits() } else { DelayLimits::default() }
    }

    /// The limit on the outlay, in joules or in money.
    pub(crate) fn outlay_limit(&self, period_s: f64) -> Option<f64> {
        match self.outlay() {
            Outlay::Energy => self.power_limit_w.map(|watts| watts * period_s),
            Outlay::Cost => self.cost_limit,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_budget(self.budget)?;
        self.plan.as_ref().map_or(Ok(()), PlanRequest::check)?;
        for (place, label, limit) in [
            ("delay limit", "Least energy with a total delay of at most", self.delay_limit),
            ("slowest limit", "The slowest sink", self.slowest_limit),
            ("power budget", "Least delay with a power of at most", self.power_limit_w),
            ("cost budget", "Least delay with a cost of at most", self.cost_limit),
        ] {
            if limit.is_some_and(|limit| limit < 0.0) {
                return Err(
                    catalogue::limit_below_zero().error_at(Path::from(place).labelled(label))
                );
            }
        }
        Ok(())
    }
}
