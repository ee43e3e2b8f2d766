//! An open scenario: a checked problem, its contenders, and the results that they have given so far.
//!
//! The page keeps one while a person looks at a scenario, and asks it about placements, loads and steps.

use super::reuse::ReusableWork;
use crate::algorithms::{About, Contender, Effort, Registry, Run, Size, Wait, long_wait};
use crate::algorithms::{Changes, HAS_ALL_ALGORITHMS, ProgramAnswer, RunOptions};
use crate::core::diagnostic::{Diagnostic, Error, Result, Target, catalogue};
use crate::core::limits;
use crate::core::model::{AppStatus, Layout, Metrics, NamedLayout, Problem, Report, evaluate};
use crate::core::scenario::{ContenderId, DelayModel, Scenario, WhatIf};
use crate::core::units::Unit;
use crate::present::contenders;
use crate::present::explain::{
    self, AppDetail, Comparison, ContenderResult, LoadDetail, OverloadNote, Rejected, StepDetail,
    Usage,
};
use crate::simulation::{Simulation, SimulationSettings};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A scenario whose estimated time is longer than this counts as large.
const NOTICEABLE_S: f64 = 0.1;
/// Up to this estimated time, one call places with all contenders. Between two calls the worker
/// would have to wait for the page, which is busy drawing the edit.
const ONE_CALL_S: f64 = 0.4;
/// The estimated time to score one bolt of one contender, and to bring it to the page.
const SHOWING_PER_BOLT_S: f64 = 4e-6;
/// The run that is shown is also the one that is watched, since a second might end elsewhere.
const SHOWN_RUN: RunOptions =
    RunOptions { work_budget: None, without_algorithms: false, wants_changes: true };

pub(crate) struct OpenScenario {
    /// The scenario, with the what-if applied.
    pub scenario: Scenario,
    pub what_if: WhatIf,
    /// The problem, without the applications that are unfinished.
    pub problem: Arc<Problem>,
    /// These say what is unfinished.
    diagnostics: Vec<Diagnostic>,
    /// Every contender that is asked about is looked up here.
    registry: Registry,
    /// The contenders that have placed the problem so far, so that none has to run twice.
    runs: BTreeMap<ContenderId, Arc<ContenderRun>>,
    /// The answers of its programs so far. The session may forget them, but these results stand.
    answers: Vec<(ContenderId, Arc<ProgramAnswer>)>,
    reusable: ReusableWork,
}

struct ContenderRun {
    contender: Contender,
    run: Run,
    /// The steps of a program.
    changes: Option<Changes>,
}

impl ContenderRun {
    fn changes(&self) -> Option<&Changes> {
        // The first Wasm module meets no program, and the condition keeps their code out of it.
        self.changes.as_ref().filter(|_| HAS_ALL_ALGORITHMS)
    }
}

/// What the page learns on opening a scenario, before any contender has run.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Opened {
    diagnostics: Vec<Diagnostic>,
    contenders: Vec<contenders::ContenderLabel>,
    /// The algorithms that a timeline's policy can use.
    placers: Vec<String>,
    /// The applications that run, in order; results are listed by these indices.
    apps: Vec<String>,
    /// The applications that every contender rejects, since they are unfinished.
    unfinished: Vec<String>,
    delay_unit: Unit,
    /// Says how deadlines are judged, if there are any.
    deadline_note: Option<String>,
    /// How long its contenders will take, if that is long enough to ask first.
    long_wait: Option<Wait>,
    /// Whether placing it takes a noticeable time.
    is_large: bool,
    /// The estimated time for all its contenders, which each point of the curves takes again.
    estimated_s: f64,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct AllPlaced {
    /// The results, in the order of `Opened.contenders`, which ends with the programs.
    placed: Vec<Placed>,
    comparison: Comparison,
    /// The application that was asked about, if both it and its contender are among these results.
    detail: Option<AppDetail>,
}

/// One contender's result.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Placed {
    metrics: Metrics,
    /// What makes the metrics look better than they are.
    caveat: Option<String>,
    overloaded: Vec<OverloadNote>,
    /// Why it does not fit, in a word or two.
    misfit: Option<&'static str>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Placement"))]
    placement: NamedLayout,
    /// Each application's status, by the indices of `Opened.apps`.
    statuses: Vec<AppStatus>,
    /// Each application's slowest sink, by the same indices; `None` if it has no delay.
    slowest: Vec<Option<f64>>,
    /// The delays that their deadlines are judged by. The list is empty if those are all the means.
    judged: Vec<Option<f64>>,
    /// The applications that miss their deadline, as indices.
    late: Vec<usize>,
    usage: Usage,
    /// Every application's components and streams, if there are few enough to draw them all.
    apps: Vec<AppDetail>,
    servers_on: usize,
    /// It is `None` for a saved placement.
    run: Option<RunSummary>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct RunSummary {
    about: About,
    rejected: Vec<Rejected>,
    /// How many steps each application took; empty unless the contender is greedy.
    steps: Vec<u32>,
    /// For a program, the index of the application that each step changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    changed_apps: Option<Vec<usize>>,
    approximate: bool,
}

impl OpenScenario {
    /// Opens a scenario. It leaves out what is unfinished, so that the rest runs while it is drawn.
    pub(crate) fn new(scenario: Scenario) -> Result<Self> {
        Self::after(None, scenario, WhatIf::default())
    }

    /// As [`Self::new`], under a what-if. It reuses whatever work on `before` an edit has not
    /// outdated.
    pub(crate) fn after(before: Option<Self>, scenario: Scenario, what_if: WhatIf) -> Result<Self> {
        let all_apps = scenario.apps.len();
        let scenario = what_if.apply(scenario);
        let mut reusable = ReusableWork::default();
        if let Some(before) = before {
            // A saved placement takes no work to repeat, and the edit may have changed it. Whether
            // a program's answer still holds is for the session's store of answers to say.
            let computed =
                before.runs.into_iter().filter(|(id, _)| !id.is_saved() && !id.is_program());
            let runs = computed.map(|(id, placed)| (id, placed.run.clone()));
            reusable = ReusableWork::new((&before.scenario, before.problem), runs, &scenario);
        }
        let (mut problem, diagnostics) = Problem::of_finished_part(&scenario)?;
        problem.left_out.by_what_if = all_apps - scenario.apps.len();
        reusable.apply_to(&mut problem);
        Ok(Self {
            scenario,
            what_if,
            problem: Arc::new(problem),
            diagnostics,
            registry: Registry::built_in(),
            runs: BTreeMap::new(),
            answers: Vec::new(),
            reusable,
        })
    }

    /// As [`Self::new`], but it fails if anything is unfinished.
    pub(crate) fn whole(scenario: Scenario) -> Result<Self> {
        Self::new(scenario)?.refuse_unfinished()
    }

    /// As [`Self::whole`], with the algorithms of a caller's registry in place of the built-in ones.
    pub(crate) fn with_registry(registry: &Registry, scenario: Scenario) -> Result<Self> {
        Ok(Self::whole(scenario)?.using(registry.clone()))
    }

    /// Looks its contenders up in this registry, and not in the built-in one, which runs no program.
    pub(crate) fn using(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn refuse_unfinished(mut self) -> Result<Self> {
        Error::unless_empty(std::mem::take(&mut self.diagnostics)).map(|()| self)
    }

    /// Its contenders, without the programs unless they can run.
    pub(crate) fn contenders(&self) -> Vec<contenders::ContenderLabel> {
        let mut all = contenders::of_scenario(&self.scenario);
        all.retain(|it| self.registry.runs_programs() || !it.id.is_program());
        all
    }

    /// Finds a contender by its id, without running it.
    pub(crate) fn contender(&self, id: &str) -> Result<Contender> {
        self.registry.find(id, &self.scenario)
    }

    /// Finds each contender once, however often and in whatever spelling `ids` names it.
    pub(crate) fn distinct_contenders(&self, ids: &[impl AsRef<str>]) -> Result<Vec<Contender>> {
        let mut seen = BTreeSet::new();
        let mut contenders = Vec::new();
        for id in ids {
            let contender = self.contender(id.as_ref())?;
            if seen.insert(contender.id()) {
                contenders.push(contender);
            }
        }
        Ok(contenders)
    }

    pub(crate) fn summary(&self) -> Opened {
        let contenders = self.contenders();
        let seconds = self.seconds_to_show(&contenders);
        Opened {
            diagnostics: self.diagnostics.clone(),
            contenders,
            placers: self.placer_ids(),
            apps: self.problem.apps.iter().map(|app| app.id.clone()).collect(),
            unfinished: self.problem.left_out.unfinished.clone(),
            delay_unit: self.problem.model.delay.unit(),
            deadline_note: self.problem.deadline_note(),
            long_wait: long_wait(seconds),
            is_large: seconds > NOTICEABLE_S,
            estimated_s: seconds,
        }
    }

    fn seconds_to_show(&self, contenders: &[contenders::ContenderLabel]) -> f64 {
        let bolts = (contenders.len() * self.problem.bolt_count()) as f64;
        bolts * SHOWING_PER_BOLT_S + self.estimated_s(contenders.iter().map(|it| it.id.clone()))
    }

    /// The estimated time for these contenders to place the problem.
    pub(crate) fn estimated_s(&self, contenders: impl Iterator<Item = ContenderId>) -> f64 {
        let size = Size::of(&self.problem);
        let per_bolt_s = |id: ContenderId| {
            let effort = match id {
                ContenderId::Algorithm(id) => {
                    self.registry.find_algorithm(&id, &[]).ok().map(|it| it.about().effort)
                }
                ContenderId::Rule(_) => Some(Effort::EveryServer),
                _ => None,
            };
            effort.map_or(0.0, |it| it.seconds_per_bolt(size))
        };
        self.problem.bolt_count() as f64 * contenders.map(per_bolt_s).sum::<f64>()
    }

    /// Any contender's placement.
    pub(crate) fn layout(&mut self, id: &ContenderId) -> Result<Layout> {
        Ok(self.run_of(id)?.run.layout.clone())
    }

    pub(crate) fn place(&mut self, id: &ContenderId) -> Result<Placed> {
        let placed = self.run_of(id)?;
        self.describe(&placed, &evaluate(&self.problem, &placed.run.layout))
    }

    fn describe(&self, placed: &ContenderRun, report: &Report) -> Result<Placed> {
        let ContenderRun { contender, run, .. } = placed;
        let placement = NamedLayout(self.problem.clone(), run.layout.clone());
        limits::check_id_bytes(placement.bytes())?;
        Ok(Placed {
            late: report.late().enumerate().filter(|it| it.1).map(|it| it.0).collect(),
            slowest: report.slowest().collect(),
            judged: if self.problem.has_deadline_shares() {
                report.judged().collect()
            } else {
                Vec::new()
            },
            metrics: report.metrics,
            caveat: explain::caveat(report),
            placement,
            usage: Usage::of(&report.deployment),
            apps: explain::few_app_details(report, &run.layout),
            servers_on: report.loads().count_on(),
            overloaded: explain::overload_notes(report).collect(),
            misfit: explain::misfit_label(report),
            statuses: report.statuses.clone(),
            run: (!contender.is_saved()).then(|| RunSummary {
                about: contender.about(),
                rejected: if contender.is_program() {
                    Rejected::all_of_program(&self.problem, run)
                } else {
                    Rejected::all_of(&self.problem, run)
                },
                steps: run.trace.steps.clone(),
                changed_apps: placed.changes().map(|it| it.list.iter().map(|it| it.app).collect()),
                approximate: run.trace.approximate,
            }),
        })
    }

    /// The results of all contenders but the programs, at once, with one application's details under
    /// one of them. It is `None` if that would be a long wait, or if a contender has a fault.
    pub(crate) fn place_all_if_quick(
        &mut self,
        wanted: Option<(&ContenderId, &str)>,
    ) -> Option<AllPlaced> {
        let mut contenders =
            Some(self.contenders()).filter(|it| self.seconds_to_show(it) <= ONE_CALL_S)?;
        contenders.retain(|it| !it.id.is_program());
        for contender in &contenders {
            self.run_of(&contender.id).ok()?;
        }
        let results = self.contender_results(&contenders);
        let mut placed = Vec::new();
        let mut detail = None;
        for ContenderResult { contender, report, .. } in &results {
            let own = self.runs.get(&contender.id)?;
            placed.push(self.describe(own, report).ok()?);
            if let Some((_, app)) = wanted.filter(|it| *it.0 == contender.id) {
                detail = self.detail_in(report, &own.run.layout, app);
            }
        }
        Some(AllPlaced { placed, comparison: explain::compare(&results, &self.problem), detail })
    }

    /// Runs all contenders, and scores them. A rule with a faulty formula takes no part; `place`
    /// gives its error. So it is with a program that fails, and one that has yet to run is wanted.
    pub(super) fn results_of<'a>(
        &'a mut self,
        all: &'a [contenders::ContenderLabel],
    ) -> Vec<ContenderResult<'a>> {
        for label in all {
            _ = self.run_of(&label.id);
        }
        self.contender_results(all)
    }

    /// Compares all contenders but the programs.
    pub(crate) fn compare(&mut self) -> Comparison {
        self.compare_with(&[])
    }

    /// Compares them with these programs too.
    pub(crate) fn compare_with(&mut self, programs: &[ContenderId]) -> Comparison {
        let (mut all, problem) = (self.contenders(), self.problem.clone());
        all.retain(|it| !it.id.is_program() || programs.contains(&it.id));
        explain::compare(&self.results_of(&all), &problem)
    }

    #[cfg(feature = "python")]
    pub(crate) fn bar_charts(&mut self) -> Vec<crate::present::charts::Chart> {
        let (all, model) = (self.contenders(), self.problem.model.delay);
        explain::bar_charts(&self.results_of(&all), model)
    }

    /// Compares all contenders, with gaps for those that have not run yet.
    pub(crate) fn compare_so_far(&self) -> Comparison {
        let all = self.contenders();
        explain::compare_so_far(&self.contender_results(&all), &all, &self.problem)
    }

    fn contender_results<'a>(
        &'a self,
        contenders: &'a [contenders::ContenderLabel],
    ) -> Vec<ContenderResult<'a>> {
        let standing = |contender: &'a contenders::ContenderLabel| {
            let run = &self.runs.get(&contender.id)?.run;
            let report = evaluate(&self.problem, &run.layout);
            Some(ContenderResult {
                contender,
                report,
                run: (!contender.id.is_saved()).then_some(run),
            })
        };
        contenders.iter().filter_map(standing).collect()
    }

    /// One application's delays and streams under a contender's placement. Without a contender, no
    /// bolt is placed.
    pub(crate) fn app_detail(
        &mut self,
        id: Option<&ContenderId>,
        app: &str,
    ) -> Result<Option<AppDetail>> {
        let nothing = Layout(vec![None; self.problem.apps.len()]);
        let layout = id.map_or(Ok(nothing), |id| self.layout(id))?;
        Ok(self.detail_in(&evaluate(&self.problem, &layout), &layout, app))
    }

    fn detail_in(&self, report: &Report, layout: &Layout, app: &str) -> Option<AppDetail> {
        let index = self.problem.apps.iter().position(|it| it.id == app)?;
        Some(explain::reported_app_detail(report, layout, index, true))
    }

    /// The loads on a server or link after one step of the contender's run, or else at its end.
    pub(crate) fn loads(
        &mut self,
        id: &ContenderId,
        target: &Target,
        step: Option<usize>,
    ) -> Result<Vec<LoadDetail>> {
        let placed @ ContenderRun { contender, run, .. } = &*self.run_of(id)?;
        if let (Some(changes), Some(step)) = (placed.changes(), step) {
            let layout = changes.layout_after(&self.problem, step.saturating_add(1));
            return Ok(explain::loads_on(&evaluate(&self.problem, &layout).deployment, target));
        }
        Ok(match step.filter(|_| !contender.is_saved()) {
            Some(step) => explain::loads_at_step(&self.problem, contender, run, step, target),
            None => explain::loads_on(&evaluate(&self.problem, &run.layout).deployment, target),
        })
    }

    /// One step of a contender's run. It is `None` past the end, and if the run cannot be watched.
    pub(crate) fn step(&mut self, id: &ContenderId, index: usize) -> Result<Option<StepDetail>> {
        let placed @ ContenderRun { contender, run, .. } = &*self.run_of(id)?;
        Ok(match placed.changes() {
            Some(changes) => {
                explain::change_detail(&self.problem, &contender.about().name, changes, index)
            }
            None => explain::step_detail(&self.problem, contender, run, index),
        })
    }

    /// Prepares to send tuples through a contender's placement.
    pub(crate) fn simulation(
        &mut self,
        id: &ContenderId,
        settings: SimulationSettings,
    ) -> Result<Simulation> {
        let layout = self.layout(id)?;
        self.simulation_of(&layout, settings)
    }

    /// The same for any placement.
    pub(crate) fn simulation_of(
        &self,
        layout: &Layout,
        settings: SimulationSettings,
    ) -> Result<Simulation> {
        if self.scenario.model.delay == DelayModel::Seconds {
            return Simulation::new(&self.problem, layout, settings);
        }
        // A problem under `paper` has no threads, windows or waits, but tuples still meet them.
        let mut in_seconds = self.scenario.clone();
        in_seconds.model.delay = DelayModel::Seconds;
        let mut problem = self.problem.on(&self.problem.network);
        problem.apps = Problem::of_finished_part(&in_seconds)?.0.apps;
        Simulation::new(&problem, layout, settings)
    }

    /// What one of its programs gave. If that is not known yet, the run is wanted.
    pub(crate) fn program_answer(&mut self, id: &ContenderId) -> Result<Arc<ProgramAnswer>> {
        if let Some(known) = self.known_answer(id) {
            return Ok(known);
        }
        let contender = self.contender(&id.to_string())?;
        let no_program = || catalogue::unknown_id("program", id.to_string()).error_at("algorithm");
        contender.program().ok_or_else(no_program)?.answer(&self.scenario, SHOWN_RUN)
    }

    /// What one of its programs gave, if it has run. This wants no run.
    pub(crate) fn known_answer(&mut self, id: &ContenderId) -> Option<Arc<ProgramAnswer>> {
        if let Some((_, known)) = self.answers.iter().find(|it| it.0 == *id) {
            return Some(known.clone());
        }
        let answer = self
            .contender(&id.to_string())
            .ok()?
            .program()?
            .known_answer(&self.scenario, SHOWN_RUN)?;
        self.answers.push((id.clone(), answer.clone()));
        Some(answer)
    }

    /// Runs a contender, unless it has run already.
    fn run_of(&mut self, id: &ContenderId) -> Result<Arc<ContenderRun>> {
        if let Some(known) = self.runs.get(id) {
            return Ok(known.clone());
        }
        let contender = self.contender(&id.to_string())?;
        let (run, changes) = match contender.program() {
            Some(program) => {
                let answer = self.program_answer(id)?;
                let run = answer.checked(&self.problem).map_err(|it| it.to_error(program.id()))?;
                let changes =
                    Changes::checked(&self.problem, answer.changes.as_deref(), &run.layout);
                (run, Some(changes))
            }
            None => (self.reusable.run(id, &contender, &self.problem), None),
        };
        let placed = Arc::new(ContenderRun { contender, run, changes });
        self.runs.insert(id.clone(), placed.clone());
        Ok(placed)
    }
}
