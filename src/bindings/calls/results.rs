//! Opening a scenario, and the questions that can be asked about its results.

use super::update::SettingUpdate;
use super::{Nothing, Session};
use crate::api::{AllPlaced, OpenScenario, Opened, Placed};
use crate::core::diagnostic::{Result, Target};
use crate::core::scenario::{ContenderId, Scenario, WhatIf};
use crate::present::explain::{AppDetail, Comparison, LoadDetail, StepDetail};
use serde::Deserialize;

calls! {
    open(SettingUpdate) -> Opened;
    place(ContenderId) -> Placed;
    place_all_if_quick(Option<AboutApp>) -> Option<AllPlaced>;
    compare(Nothing) -> Comparison;
    compare_so_far(Nothing) -> Comparison;
    app_detail(AboutApp) -> Option<AppDetail>;
    loads(AboutTarget) -> Vec<LoadDetail>;
    step(AboutStep) -> Option<StepDetail>;
}

/// What results are computed from: a scenario, and the changes that the page's sliders make to it.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(super) struct Setting {
    pub scenario: Scenario,
    pub what_if: WhatIf,
}

/// The scenario that was open is handed on, so that what the edit has not outdated is reused.
fn open(session: &mut Session, update: SettingUpdate) -> Result<Opened> {
    let (scenario, what_if) = update.apply(session)?;
    let scenario = scenario.clone();
    let open =
        OpenScenario::after(session.open.take(), scenario, what_if)?.using(session.registry());
    Ok(session.open.insert(open).summary())
}

fn place(session: &mut Session, id: ContenderId) -> Result<Placed> {
    session.opened()?.place(&id)
}

fn place_all_if_quick(session: &mut Session, about: Option<AboutApp>) -> Result<Option<AllPlaced>> {
    let wanted = about.as_ref().and_then(|it| Some((it.contender.as_ref()?, &*it.app)));
    Ok(session.opened()?.place_all_if_quick(wanted))
}

fn compare(session: &mut Session, (): Nothing) -> Result<Comparison> {
    Ok(session.opened()?.compare())
}

fn compare_so_far(session: &mut Session, (): Nothing) -> Result<Comparison> {
    Ok(session.opened()?.compare_so_far())
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct AboutApp {
    contender: Option<ContenderId>,
    app: String,
}

fn app_detail(
    session: &mut Session,
    AboutApp { contender, app }: AboutApp,
) -> Result<Option<AppDetail>> {
    session.opened()?.app_detail(contender.as_ref(), &app)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct AboutTarget {
    contender: ContenderId,
    target: Target,
    #[serde(default)]
    step: Option<usize>,
}

fn loads(
    session: &mut Session,
    AboutTarget { contender, target, step }: AboutTarget,
) -> Result<Vec<LoadDetail>> {
    session.opened()?.loads(&contender, &target, step)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct AboutStep {
    contender: ContenderId,
    index: usize,
}

fn step(
    session: &mut Session,
    AboutStep { contender, index }: AboutStep,
) -> Result<Option<StepDetail>> {
    session.opened()?.step(&contender, index)
}
