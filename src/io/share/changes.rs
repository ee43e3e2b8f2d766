//! Writes a scenario as its edits to another one, for a reader who has that other one already.

use super::edits;
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::json;
use crate::core::scenario::Scenario;
use serde::de::IgnoredAny;

/// The edits that turn `base` into `changed`, as JSON.
pub(crate) fn edits_between(base: &Scenario, changed: &Scenario) -> String {
    edits::between(&json::compact(base), &json::compact(changed))
}

/// Applies edits, which may come from anybody. The scenario is checked, and may be unfinished.
pub(crate) fn with_edits(base: &Scenario, edits: &str) -> Result<Scenario> {
    json::parse::<IgnoredAny>(edits)?;
    let base = json::compact(base);
    let changed = edits::apply(&base, edits);
    let changed = changed.ok_or_else(|| catalogue::edits_do_not_match().error_at("the answers"))?;
    let scenario = Scenario::from_json_unchecked(&changed)?;
    scenario.refuse_if_invalid().map_err(Error::in_file)?;
    Ok(scenario)
}
