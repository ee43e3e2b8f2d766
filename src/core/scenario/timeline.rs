//! What happens to a scenario over time, as it is stored. It is checked only when it is played, so
//! a faulty event keeps no file shut.

use crate::core::typescript::always_written;
use crate::core::whole;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "TimelineAsRead"))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Timeline {
    pub duration_s: f64,
    /// What a migration costs besides moving state; 5 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restart_s: Option<f64>,
    /// In any order; those of one time apply in this order.
    #[serde(default)]
    pub events: Vec<TimelineEvent>,
    /// Each stands for the events that it generates, which apply before the listed ones of their time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recipes: Vec<EventRecipe>,
}
always_written!(Timeline: events);

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct TimelineEvent {
    /// From 0 to below `duration_s`.
    pub at_s: f64,
    pub kind: EventKind,
    /// For `rate`, all applications if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<String>,
    /// The spout or sink that moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// A link's `id`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// On the file's rate or capacity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub factor: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum EventKind {
    Arrive,
    Leave,
    #[default]
    Rate,
    Fail,
    Recover,
    Capacity,
    Move,
}

/// What a recipe generates may not change without a new `generator` version.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct EventRecipe {
    /// The version of the generator.
    #[serde(deserialize_with = "whole::number")]
    pub generator: u32,
    pub kind: EventRecipeKind,
    #[serde(default, deserialize_with = "whole::number")]
    pub seed: u32,
    /// The time between steps, the mean time between failures, or the mean time away.
    pub every_s: f64,
    /// The mean time to repair, or the mean lifetime.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts_s: Option<f64>,
    /// `daily`: the factor on the rates in the trough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    /// `daily`: the factor at the peak.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    /// `daily`: the time of the peak.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peak_s: Option<f64>,
    /// `daily`: each step is off the curve by up to this share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noise: Option<f64>,
    /// `travel`: whose spout or sink it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum EventRecipeKind {
    #[default]
    Daily,
    Arrivals,
    ServerFailures,
    SiteFailures,
    LinkFailures,
    Travel,
}

pub(crate) const DAY_S: f64 = 86_400.0;

impl Timeline {
    pub(crate) fn lasting(duration_s: f64) -> Self {
        Self { duration_s, restart_s: None, events: Vec::new(), recipes: Vec::new() }
    }

    pub(crate) fn restart_s(&self) -> f64 {
        self.restart_s.unwrap_or(5.0)
    }
}
