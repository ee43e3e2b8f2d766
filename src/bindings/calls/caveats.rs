//! How results differ from those of the whole scenario, in words for notices and exported pictures.

use super::Session;
use super::update::SettingUpdate;
use crate::core::diagnostic::{Result, counted};
use crate::core::scenario::WhatIf;
use serde::{Deserialize, Serialize};

calls! {
    caveats(CaveatsRequest) -> Caveats;
    assumed_sentence(SettingUpdate) -> Option<String>;
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct CaveatsRequest {
    what_if: WhatIf,
    /// How many applications the scenario has.
    apps: usize,
    /// How many of them took part in the run.
    ran: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Caveats {
    what_if: Option<String>,
    unfinished: Option<String>,
}

fn caveats(
    _: &mut Session,
    CaveatsRequest { what_if, apps, ran }: CaveatsRequest,
) -> Result<Caveats> {
    // The what-if's own sentence names the applications that its slider cuts off.
    let offered = what_if.apps.map_or(apps, |limit| apps.min(limit as usize));
    let left_out = offered.saturating_sub(ran);
    let unfinished = (left_out > 0)
        .then(|| format!("Left out: {}.", counted(left_out, "unfinished application")));
    Ok(Caveats { what_if: what_if.sentence(apps), unfinished })
}

fn assumed_sentence(session: &mut Session, update: SettingUpdate) -> Result<Option<String>> {
    let (scenario, what_if) = update.apply(session)?;
    Ok(scenario.assumed_sentence(what_if.apps))
}
