//! The calls through which the page runs programs for the core, and asks what came of them.
//!
//! Any call may fail with the code `runs-wanted`. The page then asks for the `wanted_runs`, makes
//! them in its sandbox, gives the answers, and repeats the call.

use super::{Nothing, Session, curves};
use crate::algorithms::{ProgramAnswer, ProgramFailure, WantedRun};
use crate::api::CurvePoint;
use crate::core::diagnostic::{Result, quoted};
use crate::core::json;
use crate::core::model::{AppStatus, Problem, evaluate};
use crate::core::scenario::{ContenderId, WhatIf};
use crate::present::explain::Comparison;
use crate::sweep::own::{misfit, read_answer};
use serde::{Deserialize, Serialize};

calls! {
    wanted_runs(Nothing) -> Vec<WantedRun>;
    give_answers(Vec<AnsweredRun>) -> Nothing;
    program_report(ContenderId) -> ProgramReport;
    has_program_answered(ContenderId) -> bool;
    compare_with_programs(Vec<ContenderId>) -> Comparison;
    program_curve_points(ProgramAtLoad) -> Vec<CurvePoint>;
}

fn wanted_runs(session: &mut Session, (): Nothing) -> Result<Vec<WantedRun>> {
    Ok(std::mem::take(&mut session.wanted_runs))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct AnsweredRun {
    run: WantedRun,
    answer: ProgramAnswer,
}

/// This is the only way in for an answer, so each placement is checked here, once.
fn give_answers(session: &mut Session, answered: Vec<AnsweredRun>) -> Result<Nothing> {
    for AnsweredRun { run, mut answer } in answered {
        if answer.failure.is_none() {
            let problem = Problem::new(&json::parse_unlimited(&run.scenario)?)?;
            match checked_placement(&problem, answer.placement.take()) {
                Ok(placement) => answer.placement = Some(placement),
                Err(message) => answer.failure = Some(ProgramFailure::of_placement(message)),
            }
        }
        session.programs.give(&run, answer);
    }
    Ok(())
}

/// The placement in its plain form, or what is wrong with it.
pub(super) fn checked_placement(problem: &Problem, text: Option<String>) -> Result<String, String> {
    let layout = read_answer(problem, text.ok_or_else(|| "It gave no placement.".into()))?;
    let report = evaluate(problem, &layout);
    if let Some(app) = report.statuses.iter().position(|it| *it == AppStatus::Unfinished) {
        let name = quoted(problem.apps[app].name());
        return Err(format!("Its placement has a server for only some of the bolts of {name}."));
    }
    misfit(&report).map_or_else(|| Ok(json::compact(&layout.to_placement(problem))), Err)
}

/// How a program's run on the open scenario ended.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ProgramReport {
    /// What it printed.
    output: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<ProgramFailure>,
}

fn program_report(session: &mut Session, id: ContenderId) -> Result<ProgramReport> {
    let answer = session.opened()?.program_answer(&id)?;
    Ok(ProgramReport { output: answer.output.clone(), failure: answer.failure.clone() })
}

/// Whether its report and its placement can be had without a run.
fn has_program_answered(session: &mut Session, id: ContenderId) -> Result<bool> {
    Ok(session.opened()?.known_answer(&id).is_some())
}

fn compare_with_programs(session: &mut Session, programs: Vec<ContenderId>) -> Result<Comparison> {
    Ok(session.opened()?.compare_with(&programs))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ProgramAtLoad {
    program: ContenderId,
    load: WhatIf,
}

/// As `curve_points`, for one program. The list is empty if the program fails at this load.
fn program_curve_points(session: &mut Session, request: ProgramAtLoad) -> Result<Vec<CurvePoint>> {
    curves::points_at(session, request.load, Some(&request.program))
}
