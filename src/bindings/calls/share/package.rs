//! The functions of the npm and Python packages, whose results are the JSON of the command line.

use crate::api::timeline::Played;
use crate::api::{self, Evaluation, OpenScenario, Outcome, PlanQuery};
use crate::bindings::calls::{Nothing, Session};
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::model::Layout;
use crate::core::scenario::Scenario;
use crate::io::formats::export::flink::FlinkExport;
use crate::simulation::Findings;
use serde::Deserialize;

calls! {
    package_algorithms(String) -> Vec<String>;
    package_programs_left_out(String) -> Option<String>;
    package_generator(Nothing) -> u32;
    package_run(PackageRequest) -> Outcome;
    package_evaluate(PackageRequest) -> Evaluation;
    package_export_flink(PackageRequest) -> FlinkExport;
    package_plan_lp(PackageRequest) -> String;
    package_play(PlayRequest) -> Played;
    package_simulate(PackageSimulation) -> Findings;
}

/// The scenario comes as text, so that the limits and version checks of a file apply to it.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct PackageRequest {
    pub scenario: String,
    /// An algorithm's id, or as JSON a contender's id, a placement or a plan's options.
    pub argument: String,
}

pub(in crate::bindings::calls) fn read(scenario: &str) -> Result<Scenario> {
    Scenario::from_json_unchecked(scenario).map_err(|error| error.within("scenario"))
}

/// Opens a scenario, and reads a plan's options from JSON.
pub(in crate::bindings::calls) fn read_plan_request(
    scenario: &str,
    options: &str,
) -> Result<(OpenScenario, PlanQuery)> {
    let query = json::parse(options).map_err(|error| error.within("options"))?;
    Ok((OpenScenario::whole(read(scenario)?)?, query))
}

fn package_algorithms(_: &mut Session, scenario: String) -> Result<Vec<String>> {
    Ok(api::algorithms(&read(&scenario)?))
}

fn package_programs_left_out(_: &mut Session, scenario: String) -> Result<Option<String>> {
    Ok(read(&scenario)?.programs_left_out())
}

/// The version that a recipe gets when a caller names none.
fn package_generator(_: &mut Session, (): Nothing) -> Result<u32> {
    Ok(crate::io::generate::VERSION)
}

fn package_run(_: &mut Session, request: PackageRequest) -> Result<Outcome> {
    api::run(&read(&request.scenario)?, &request.argument)
}

fn package_evaluate(_: &mut Session, request: PackageRequest) -> Result<Evaluation> {
    let placement = json::parse(&request.argument).map_err(|error| error.within("placement"))?;
    api::evaluate(&read(&request.scenario)?, &placement)
}

fn package_plan_lp(_: &mut Session, request: PackageRequest) -> Result<String> {
    let (open, query) = read_plan_request(&request.scenario, &request.argument)?;
    open.plan_lp(query)
}

/// A scenario as text, a policy's id, and whether each moment is wanted.
#[cfg_attr(target_arch = "wasm32", tsify::declare)]
type PlayRequest = (String, String, bool);

fn package_play(_: &mut Session, (scenario, policy, with_moments): PlayRequest) -> Result<Played> {
    OpenScenario::whole(read(&scenario)?)?.play_by_policy_id(&policy, with_moments)
}

/// All three are JSON.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct PackageSimulation {
    scenario: String,
    /// A contender's id, or a placement.
    placed_by: String,
    settings: String,
}

fn package_simulate(_: &mut Session, request: PackageSimulation) -> Result<Findings> {
    let settings = json::parse(&request.settings).map_err(|it| it.within("settings"))?;
    with_placement(&request.scenario, &request.placed_by, |open, layout| {
        Ok(open.simulation_of(layout, settings)?.finish().findings())
    })
}

fn package_export_flink(_: &mut Session, request: PackageRequest) -> Result<FlinkExport> {
    with_placement(&request.scenario, &request.argument, OpenScenario::flink_export)
}

/// `placed_by` is JSON: a contender's id, or a placement.
fn with_placement<T>(
    scenario: &str,
    placed_by: &str,
    work: impl FnOnce(&OpenScenario, &Layout) -> Result<T>,
) -> Result<T> {
    let mut open = OpenScenario::whole(read(scenario)?)?;
    if let Ok(id) = json::parse::<String>(placed_by) {
        return open.with_layout(&id.into(), work);
    }
    let placement = json::parse(placed_by).map_err(|it| it.within("placement"))?;
    work(&open, &Layout::from_placement(&open.problem, &placement)?)
}
