//! The calls of the Lab view, which runs a sweep on several workers.
//!
//! One worker plans the sweep (`lab_plan`), collects its runs (`lab_record`) and reports on them.
//! The others are each given the sweep (`lab_prepare`), and then batches of runs (`lab_work`).

use super::{Nothing, Session};
use crate::algorithms::RunOptions;
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::limits;
use crate::core::scenario::{ContenderId, Program, Rule, Scenario};
use crate::io::formats::text;
use crate::present::contenders::{self, ContenderLabel};
use crate::present::metrics::Metric;
use crate::sweep::{
    self, CacheKeys, CachedRun, FinishedJob, JudgedClaim, Level, Parameter, Plan, Results, Sweep,
    SweepFigure, SweepJob, SweepView, Table, TypicalRun,
};
use serde::{Deserialize, Serialize};

calls! {
    lab_presets(Nothing) -> LabPresets;
    lab_menu(LabMenuRequest) -> LabMenu;
    lab_read(String) -> Sweep;
    lab_read_file(String) -> Sweep;
    lab_plan(LabRequest) -> LabPlan;
    lab_restore(Vec<String>) -> Vec<SweepJob>;
    lab_record(Vec<FinishedJob>) -> Vec<CachedRun>;
    lab_report(SweepView) -> LabReport;
    lab_file(LabFile) -> String;
    lab_typical_run(LabPoint) -> TypicalRun;
    lab_spoken_time(f64) -> String;
    lab_prepare(Sweep) -> Nothing;
    lab_work(Vec<SweepJob>) -> Vec<FinishedJob>;
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabPresets {
    paper: Sweep,
    own: Sweep,
}

fn lab_presets(_: &mut Session, (): Nothing) -> Result<LabPresets> {
    Ok(LabPresets { paper: Sweep::of_the_paper(), own: Sweep::starter() })
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabMenuRequest {
    sweep: Sweep,
    /// The open scenario's rules, its programs and its number of applications.
    rules: Vec<Rule>,
    #[serde(default)]
    programs: Vec<Program>,
    apps: u32,
}

/// What a sweep can choose from.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabMenu {
    contenders: Vec<ContenderLabel>,
    /// The contenders that the sweep compares now.
    compared: Vec<ContenderLabel>,
    metrics: Vec<(Metric, &'static str)>,
    /// The metrics that only a sweep of timeline policies has.
    over_time: Vec<Metric>,
    parameters: Vec<LabParameter>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabParameter {
    id: Parameter,
    label: &'static str,
    /// What its values multiply, if they are factors.
    base: Option<String>,
    needs_generated_network: bool,
    suggestion: Vec<Level>,
}

fn lab_menu(
    session: &mut Session,
    LabMenuRequest { sweep, rules, programs, apps }: LabMenuRequest,
) -> Result<LabMenu> {
    let apps = if sweep.source == sweep::SweepSource::Scenario { apps } else { sweep.recipe.apps };
    let parameter = |id: Parameter| LabParameter {
        id,
        label: id.label(),
        base: sweep.base_of(id),
        needs_generated_network: id.needs_generated_network(),
        suggestion: id.suggestion(apps),
    };
    let is_new = |rule: &Rule| sweep.rules.iter().all(|it| it.name != rule.name);
    let new_rules = rules.into_iter().filter(is_new);
    let rules: Vec<Rule> = sweep.rules.iter().cloned().chain(new_rules).collect();
    let new_programs = programs.into_iter().filter(|it| sweep.program(&it.id).is_none());
    let programs: Vec<Program> = sweep.programs.iter().cloned().chain(new_programs).collect();
    let registry = session.registry();
    Ok(LabMenu {
        contenders: contenders::of_sweep_with(&registry, &rules, &programs, &sweep.algorithms),
        compared: Sweep { rules, programs, ..sweep.clone() }.contenders(&registry),
        over_time: Metric::ALL.into_iter().filter(|it| it.needs_timeline()).collect(),
        metrics: Metric::ALL.map(|it| (it, it.label())).to_vec(),
        parameters: Parameter::ALL.map(parameter).into(),
    })
}

fn lab_read(_: &mut Session, text: String) -> Result<Sweep> {
    Sweep::from_json(&text)
}

fn lab_read_file(session: &mut Session, name: String) -> Result<Sweep> {
    let text =
        limits::check_file_size(session.bytes.len()).and_then(|()| text::decode(&session.bytes));
    text.and_then(|text| Sweep::from_json(&text)).map_err(|error| error.within(&name))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabRequest {
    sweep: Sweep,
    /// The open scenario, if the sweep needs it, its rules or its programs.
    scenario: Option<Scenario>,
    /// The ids of the programs that may not run yet. The others run without them.
    #[serde(default)]
    left_out: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabPlan {
    /// It includes what it needs of the open scenario, so other workers can run it.
    sweep: Sweep,
    /// The jobs that are still to run, in the best order.
    pending: Vec<SweepJob>,
    /// An estimate of one core's time for a job of each cell.
    cell_seconds: Vec<f64>,
    cache_keys: CacheKeys,
}

/// What a worker remembers of sweeps.
#[derive(Default)]
pub(super) struct LabState {
    /// The results of the sweep on screen.
    current: Option<Results>,
    /// The paper's results while a person's own sweep is on screen, and the other way round, so
    /// that switching between the two loses neither.
    aside: Option<Results>,
    /// That sweep with the programs that were left out of it, if any were. It is the one to save.
    unabridged: Option<Sweep>,
    /// The names under which the browser stores the runs of `current`.
    cache_keys: Option<CacheKeys>,
    /// In a worker that runs jobs, the sweep that they belong to.
    prepared: Option<Plan>,
}

/// Replaces the sweep, and keeps the runs that it shares with the one before.
fn lab_plan(
    session: &mut Session,
    LabRequest { mut sweep, scenario, left_out }: LabRequest,
) -> Result<LabPlan> {
    if let Some(scenario) = &scenario {
        sweep = sweep.completed_by(scenario);
    }
    let unabridged = (!left_out.is_empty()).then(|| sweep.clone());
    sweep.leave_out_programs(&left_out);
    let mut results = Results::new(Plan::with_registry(&session.registry(), sweep)?);
    session.lab.unabridged = unabridged;
    let LabState { current, aside, cache_keys, .. } = &mut session.lab;
    if current.as_ref().is_some_and(|it| it.plan.sweep.paper != results.plan.sweep.paper) {
        std::mem::swap(current, aside);
    }
    if let Some(earlier) = current {
        results.inherit(earlier);
    }
    let results = current.insert(results);
    Ok(LabPlan {
        sweep: results.plan.sweep.clone(),
        pending: results.pending().collect(),
        cell_seconds: results.plan.cell_seconds(),
        cache_keys: cache_keys.insert(CacheKeys::of(&results.plan)).clone(),
    })
}

fn no_sweep() -> Error {
    catalogue::no_planned_sweep().error_at("sweep")
}

fn results(session: &mut Session) -> Result<&mut Results> {
    Ok(results_and_keys(session)?.0)
}

fn results_and_keys(session: &mut Session) -> Result<(&mut Results, &CacheKeys)> {
    let LabState { current, cache_keys, .. } = &mut session.lab;
    current.as_mut().zip(cache_keys.as_ref()).ok_or_else(no_sweep)
}

/// Takes in runs that the browser kept, and returns the jobs that are left.
fn lab_restore(session: &mut Session, texts: Vec<String>) -> Result<Vec<SweepJob>> {
    let (results, cache_keys) = results_and_keys(session)?;
    cache_keys.restore(&texts, results);
    Ok(results.pending().collect())
}

/// Adds finished runs to the results, and returns them in the form that the browser stores.
fn lab_record(session: &mut Session, finished: Vec<FinishedJob>) -> Result<Vec<CachedRun>> {
    let (results, cache_keys) = results_and_keys(session)?;
    let mut stored = Vec::new();
    for job in finished {
        if !results.record(job.clone()) {
            return Err(no_sweep());
        }
        if CacheKeys::keeps(&results.plan, &job) {
            stored.push(cache_keys.entry(&results.plan, job));
        }
    }
    Ok(stored)
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabReport {
    figures: Vec<SweepFigure>,
    claims: Vec<JudgedClaim>,
    intervals_over: String,
    /// A sentence for each contender that failed in some run.
    failures: Vec<String>,
}

fn lab_report(session: &mut Session, view: SweepView) -> Result<LabReport> {
    let results = results(session)?;
    results.plan.sweep.view = view;
    Ok(LabReport {
        figures: sweep::figures(results, view),
        claims: sweep::judge_all(results),
        intervals_over: results.intervals_over(),
        failures: results.failures(),
    })
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
enum LabFile {
    Runs,
    Summary,
    Differences,
    Latex,
    Claims,
    Sweep,
}

fn lab_file(session: &mut Session, file: LabFile) -> Result<String> {
    let unabridged = session.lab.unabridged.clone();
    let results = results(session)?;
    Ok(match file {
        LabFile::Runs => Table::Runs.csv(results),
        LabFile::Summary => Table::Summary.csv(results),
        LabFile::Differences => Table::Differences.csv(results),
        LabFile::Latex => sweep::differences_tex(results),
        LabFile::Claims => sweep::claims_json(results),
        LabFile::Sweep => match unabridged {
            Some(sweep) => Sweep { view: results.plan.sweep.view, ..sweep }.to_json(),
            None => results.plan.sweep.to_json(),
        },
    })
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct LabPoint {
    figure: usize,
    series: usize,
    point: usize,
}

/// The run in the middle of those that a point of a figure averages.
fn lab_typical_run(session: &mut Session, at: LabPoint) -> Result<TypicalRun> {
    sweep::typical_run(results(session)?, at.figure, at.series, at.point)
}

fn lab_spoken_time(_: &mut Session, seconds: f64) -> Result<String> {
    Ok(crate::core::units::spoken_time(seconds))
}

fn lab_prepare(session: &mut Session, sweep: Sweep) -> Result<Nothing> {
    session.lab.prepared = Some(Plan::with_registry(&session.registry(), sweep)?);
    Ok(())
}

fn lab_work(session: &mut Session, jobs: Vec<SweepJob>) -> Result<Vec<FinishedJob>> {
    let plan = session.lab.prepared.as_ref().ok_or_else(no_sweep)?;
    let mut run_program = |id: &ContenderId, scenario: &Scenario| {
        let source = plan.source_of(id)?;
        let answer = session.programs.answer(source, scenario, RunOptions::default())?;
        Ok(match &answer.failure {
            Some(failure) => Err(failure.sentence()),
            None => Ok(answer.placement.clone().unwrap_or_default()),
        })
    };
    // Every job is tried before any error counts, so that all of them want their runs at once.
    let tried: Vec<_> =
        jobs.into_iter().map(|job| plan.run_with_programs(job, &mut run_program)).collect();
    tried.into_iter().collect()
}
