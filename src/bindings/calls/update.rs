//! Lets the page send only the sites, links and applications that an edit has changed. Writing and
//! reading a whole scenario as JSON takes about as long as placing it.

use super::Session;
use crate::core::diagnostic::Result;
use crate::core::scenario::{Scenario, WhatIf};
use serde::Deserialize;

/// A `Setting` whose scenario may leave out what it shares with the session's last one.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(super) struct SettingUpdate {
    scenario: Scenario,
    what_if: WhatIf,
    #[serde(default)]
    unchanged: Unchanged,
}

/// For each list, how many elements are left out at its start and at its end.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Unchanged {
    sites: (usize, usize),
    links: (usize, usize),
    apps: (usize, usize),
}

impl SettingUpdate {
    /// The whole scenario and its what-if. The session keeps the scenario for the next update.
    pub(super) fn apply(self, session: &mut Session) -> Result<(&Scenario, WhatIf)> {
        let Self { mut scenario, what_if, unchanged } = self;
        let last = session.last_sent.take().unwrap_or_default();
        let is_whole = restore_ends(&mut scenario.sites, last.sites, unchanged.sites)
            && restore_ends(&mut scenario.links, last.links, unchanged.links)
            && restore_ends(&mut scenario.apps, last.apps, unchanged.apps);
        if !is_whole {
            return Err(super::not_opened());
        }
        Ok((session.last_sent.insert(scenario), what_if))
    }
}

/// Puts the ends of `last` around `changed`. It returns false if `last` is too short to have them.
fn restore_ends<T>(changed: &mut Vec<T>, mut last: Vec<T>, (start, end): (usize, usize)) -> bool {
    if start.saturating_add(end) > last.len() {
        return false;
    }
    let mut after = last.split_off(last.len() - end);
    last.truncate(start);
    last.append(changed);
    last.append(&mut after);
    *changed = last;
    true
}
