//! Planning as one job, which advances in short steps: search, loosen the terms if applications are
//! rejected, find the spare servers, and check the result by simulation. If that check fails, it
//! searches again with tighter deadlines. Last comes the trial, which changes nothing.
//!
//! The steps depend only on the scenario, the request and the seed, so the plan is the same however
//! they are divided among calls. Stopping the first search only lowers its budget to what it has
//! spent. No budget repeats a stop in a later stage, so the plan then says that it was stopped.

mod answer;
mod progress;

pub(crate) use progress::PlanProgress;

use super::gap::Gap;
use super::load::Load;
use super::misses::Miss;
use super::nearest::{Found, NearestSearch, Shortfall};
use super::query::PlanQuery;
use super::searched::Searched;
use super::terms::Terms;
use super::trial::{Trial, TrialRun, TrialSubject};
use crate::algorithms::{Contender, PAPERS_FOUR, Placer, papers_four};
use crate::api::OpenScenario;
use crate::core::diagnostic::Result;
use crate::core::model::{Layout, Problem, evaluate};
use crate::core::scenario::{Scenario, WhatIf};
use crate::present::contenders::ContenderLabel;
use crate::search::plan::{DEFAULT_BUDGET, PlanRequest, PlanSearch, Survive};
use crate::search::{EVALUATIONS_PER_STEP, Round};
use crate::simulation::{CheckedDeadlines, DeadlineCheck};
use crate::spares::{SpareSearch, Survival};
use crate::timeline::Schedule;

/// The simulation may take this many steps for each evaluation of the budget, up to its own default.
const CHECK_STEPS_PER_EVALUATION: f64 = 100.0;
const FEWEST_CHECK_STEPS: f64 = 2e5;
/// This many steps of the simulation take about a twentieth of a second.
const CHECK_STEPS_AT_ONCE: u64 = 500_000;
/// After a failed check, the search is repeated with tighter deadlines at most this often.
const MOST_RETRIES: u32 = 3;
/// Each repeated search gets this part of the budget.
const RETRY_DIVISOR: u64 = 4;

/// It keeps what it needs of the scenario, so it outlives the opening of another.
pub(crate) struct PlanJob {
    request: PlanRequest,
    seed: u32,
    /// Whether the first search goes in rounds. The later ones are short, and never do.
    has_rounds: bool,
    what_if: WhatIf,
    usual: Load,
    /// The estimated time for the four algorithms, from whose placements the search starts.
    starts_s: f64,
    /// Places what the trial displaces from the plan.
    placer: Placer,
    /// Only the trial looks at the scenario's programs, so they cannot change the plan.
    programs: Vec<(ContenderLabel, Contender)>,
    stage: Stage,
    /// The best placement so far.
    best: Found,
    /// The budget that the first search has been given so far.
    granted: u64,
    /// What the searches that have ended have spent.
    evaluations: u64,
    /// The first search showed that no placement is better under the requested terms.
    is_exhausted: bool,
    /// The on-time points of the front, as far as the first search has found them.
    front: Vec<Layout>,
    /// The best placement is no longer the one that the first search found.
    is_replaced: bool,
    survival: Option<Survival>,
    /// The problem with the tighter deadlines that failed checks have asked for.
    tightened: Option<Problem>,
    retries: u32,
    /// The best of the placements whose checks have failed.
    best_checked: Option<Checked>,
    settled: Option<Settled>,
    /// The trial, once it has ended.
    trial: Option<Trial>,
    /// The running stage is to end with its next step.
    is_stopping: bool,
    /// A stage after the first search was stopped.
    stopped_early: bool,
    progress: f64,
}

enum Stage {
    Starting(Vec<Layout>),
    Searching(Box<PlanSearch>),
    Loosening(Box<NearestSearch>),
    Sparing(Box<SpareSearch>),
    Checking(Box<DeadlineCheck>),
    SearchingAgain(Box<PlanSearch>),
    Trying(Box<TrialRun>),
    Done,
}

/// A placement whose check has ended.
struct Checked {
    layout: Layout,
    is_replaced: bool,
    survival: Option<Survival>,
    check: CheckedDeadlines,
}

/// What is known once the placement can no longer change.
struct Settled {
    misses: Vec<Miss>,
    check: CheckedDeadlines,
    gap: Option<Gap>,
}

impl PlanJob {
    pub(crate) fn new(open: &OpenScenario, query: PlanQuery) -> Result<Self> {
        let request = query.request(&open.problem);
        request.check()?;
        let usual = Load::usual(open);
        let terms = Terms::requested(&usual, request)?;
        if request.survive != Survive::None {
            // The search for spares starts with this, so its faults show now and not after the search.
            Schedule::timeless(Scenario::clone(&terms.load.scenario))?;
        }
        let layout = Layout(vec![None; open.problem.apps.len()]);
        let mut programs = Vec::new();
        for label in open.program_labels() {
            let program = open.contender(&label.id.to_string())?;
            programs.push((label, program));
        }
        Ok(Self {
            request,
            seed: query.seed.unwrap_or(0),
            has_rounds: query.sequential != Some(true),
            what_if: open.what_if.clone(),
            usual,
            starts_s: open.estimated_s(PAPERS_FOUR.into_iter().map(Into::into)),
            placer: open.placer_of_kept(),
            programs,
            stage: Stage::Starting(Vec::new()),
            best: Found { terms, layout },
            granted: 0,
            evaluations: 0,
            is_exhausted: false,
            front: Vec::new(),
            is_replaced: false,
            survival: None,
            tightened: None,
            retries: 0,
            best_checked: None,
            settled: None,
            trial: None,
            is_stopping: false,
            stopped_early: false,
            progress: 0.0,
        })
    }

    /// Gets the placements of programs that the next step needs. It fails while a run is wanted.
    pub(crate) fn run_programs(&mut self) -> Result<()> {
        match &mut self.stage {
            Stage::Trying(trial) => trial.run_programs(),
            _ => Ok(()),
        }
    }

    /// Takes one short step. Returns whether there is more to do.
    pub(crate) fn advance(&mut self) -> bool {
        let before_s = self.remaining_s();
        let stage = std::mem::replace(&mut self.stage, Stage::Done);
        self.stage = match stage {
            Stage::Starting(starts) => self.start(starts),
            Stage::Searching(search) => self.search(search),
            Stage::Loosening(nearest) => self.loosen(nearest),
            Stage::Sparing(spares) => self.find_spares(spares),
            Stage::Checking(check) => self.check(check),
            Stage::SearchingAgain(search) => self.search_again(search),
            Stage::Trying(trial) => self.try_plan(trial),
            Stage::Done => Stage::Done,
        };
        self.is_stopping = false;
        self.record_progress(before_s);
        !matches!(self.stage, Stage::Done)
    }

    /// The tasks that the next steps will run, unless others do, and the problem that they are about.
    pub(crate) fn open_round(&mut self) -> Option<(Searched, &mut Round)> {
        let Stage::Searching(search) = &mut self.stage else { return None };
        Some((Searched::Plan(self.request), search.open_round()?))
    }

    /// Ends the running search or the trial with its best so far. The later stages still run, and a
    /// check by simulation is never cut short. Returns the budget as it then stands.
    pub(crate) fn stop(&mut self) -> u64 {
        let status = self.status();
        self.request.budget = status.stopping_budget;
        if status.can_stop && !self.is_in_first_search() {
            self.is_stopping = true;
            self.stopped_early = true;
        }
        self.request.budget
    }

    fn is_in_first_search(&self) -> bool {
        matches!(self.stage, Stage::Starting(_) | Stage::Searching(_))
    }

    /// Runs the next of the four algorithms, and after the last one starts the search from them.
    fn start(&mut self, mut starts: Vec<Layout>) -> Stage {
        let problem = &self.best.terms.problem;
        if let Some(algorithm) = papers_four().get(starts.len()) {
            starts.push(algorithm.run(problem).layout);
            return Stage::Starting(starts);
        }
        let search = PlanSearch::new(problem, self.request.least, self.seed, &starts);
        self.best.layout = search.best().clone();
        Stage::Searching(search.with_rounds(self.has_rounds).into())
    }

    fn search(&mut self, mut search: Box<PlanSearch>) -> Stage {
        let budget = self.request.budget;
        self.granted = budget.min(search.evaluations() + EVALUATIONS_PER_STEP);
        search.advance_to_round(&self.best.terms.problem, self.granted);
        self.best.layout.clone_from(search.best());
        self.evaluations = search.evaluations();
        self.is_exhausted = search.is_proven();
        if search.evaluations() < budget && !self.is_exhausted {
            return Stage::Searching(search);
        }
        self.front = search.on_time_points_of_front();
        let nearest =
            NearestSearch::new(self.request, self.seed, self.usual.clone(), self.best.clone());
        if nearest.is_done() { self.after_searching() } else { Stage::Loosening(nearest.into()) }
    }

    fn loosen(&mut self, mut nearest: Box<NearestSearch>) -> Stage {
        nearest.advance();
        self.best.clone_from(nearest.found());
        self.is_replaced = nearest.is_loosened();
        if !nearest.is_done() && !self.is_stopping {
            return Stage::Loosening(nearest);
        }
        self.evaluations += nearest.evaluations();
        self.after_searching()
    }

    /// A budget above the default lengthens only the first search, so that stopping that is quick.
    fn spares_request(&self) -> PlanRequest {
        PlanRequest { budget: self.request.budget.min(DEFAULT_BUDGET), ..self.request }
    }

    fn after_searching(&self) -> Stage {
        if self.request.survive == Survive::None {
            return self.start_check();
        }
        let Found { terms, layout } = &self.best;
        let scenario = Scenario::clone(&terms.load.scenario);
        let spares =
            SpareSearch::new(scenario, self.searched(), self.spares_request(), self.seed, layout);
        Stage::Sparing(spares.expect("the scenario was checked when the job began").into())
    }

    fn find_spares(&mut self, mut spares: Box<SpareSearch>) -> Stage {
        let has_more = spares.advance(self.searched());
        if *spares.layout() != self.best.layout {
            self.is_replaced = true;
            self.best.layout.clone_from(spares.layout());
        }
        if has_more && !self.is_stopping {
            return Stage::Sparing(spares);
        }
        self.survival = Some(spares.survival(self.searched()));
        self.evaluations += spares.evaluations();
        self.start_check()
    }

    fn check_steps(&self) -> f64 {
        let steps = self.request.budget as f64 * CHECK_STEPS_PER_EVALUATION;
        steps.clamp(FEWEST_CHECK_STEPS, DeadlineCheck::DEFAULT_STEPS)
    }

    fn start_check(&self) -> Stage {
        let (load, layout) = self.best();
        let check = DeadlineCheck::new(&load.problem, layout, self.seed, self.check_steps());
        Stage::Checking(check.into())
    }

    /// Once the check ends, it either searches again, or settles on the best that has been checked.
    fn check(&mut self, mut running: Box<DeadlineCheck>) -> Stage {
        if !running.advance(CHECK_STEPS_AT_ONCE) {
            return Stage::Checking(running);
        }
        let check = running.result();
        let mut tighter = self.searched().on(&self.searched().network);
        let may_retry =
            self.retries < MOST_RETRIES && !self.stopped_early && check.tighten(&mut tighter);
        let latest = Checked {
            layout: self.best.layout.clone(),
            is_replaced: self.is_replaced,
            survival: self.survival.take(),
            check,
        };
        let kept = match self.best_checked.take() {
            Some(earlier) if self.faults(&earlier) <= self.faults(&latest) => earlier,
            _ => latest,
        };
        if !may_retry {
            return self.settle(kept);
        }
        // The repeated search is too short to find the front again, and must not be dearer than it.
        let starts = [std::slice::from_ref(&self.best.layout), &self.front[..]].concat();
        let search = PlanSearch::new(&tighter, self.request.least, self.seed, &starts);
        self.best_checked = Some(kept);
        self.tightened = Some(tighter);
        self.retries += 1;
        Stage::SearchingAgain(search.into())
    }

    /// What a checked placement fails to do by the true deadlines, from the worst fault to the least.
    fn faults(&self, checked: &Checked) -> impl Ord + use<> {
        let Checked { layout, survival, check, .. } = checked;
        (
            Shortfall::of(&self.best.terms.problem, layout),
            check.late_apps().len(),
            survival.as_ref().map_or(0, |it| it.failures - it.survived),
            check.unchecked_apps().len(),
        )
    }

    fn retry_budget(&self) -> u64 {
        self.request.budget.min(DEFAULT_BUDGET) / RETRY_DIVISOR
    }

    fn search_again(&mut self, mut search: Box<PlanSearch>) -> Stage {
        let budget = self.retry_budget();
        search.advance(self.searched(), budget.min(search.evaluations() + EVALUATIONS_PER_STEP));
        if search.evaluations() < budget && !search.is_proven() && !self.is_stopping {
            return Stage::SearchingAgain(search);
        }
        self.evaluations += search.evaluations();
        if *search.best() == self.best.layout
            && let Some(kept) = self.best_checked.take()
        {
            return self.settle(kept);
        }
        self.best.layout.clone_from(search.best());
        self.is_replaced = true;
        self.after_searching()
    }

    /// Makes a checked placement the plan.
    fn settle(&mut self, Checked { layout, is_replaced, survival, check }: Checked) -> Stage {
        let terms = &self.best.terms;
        let misses = Miss::all_with_causes(&evaluate(&terms.load.problem, &layout), &terms.problem);
        let is_cheapest = self.is_exhausted && !is_replaced && misses.is_empty();
        let gap = Gap::of(&terms.problem, self.request, &layout, is_cheapest);
        self.best.layout = layout;
        self.is_replaced = is_replaced;
        self.survival = survival;
        self.settled = Some(Settled { misses, check: check.clone(), gap });
        self.start_trial(check)
    }

    /// The problem that the searches are given now.
    fn searched(&self) -> &Problem {
        self.tightened.as_ref().unwrap_or(&self.best.terms.problem)
    }

    fn start_trial(&self, checked: CheckedDeadlines) -> Stage {
        if self.usual.problem.apps.is_empty() {
            return Stage::Done;
        }
        let trial = TrialRun::new(TrialSubject {
            request: self.request,
            seed: self.seed,
            usual: self.usual.scenario.clone(),
            load: self.best.terms.load.clone(),
            layout: self.best.layout.clone(),
            placer: self.placer.clone(),
            programs: self.programs.clone(),
            checked,
            most_steps: self.check_steps(),
            survival: self.survival.clone(),
            placing_s: self.starts_s,
        });
        Stage::Trying(trial.into())
    }

    fn try_plan(&mut self, mut trial: Box<TrialRun>) -> Stage {
        if trial.advance() && !self.is_stopping {
            return Stage::Trying(trial);
        }
        self.trial = trial.trial();
        Stage::Done
    }
}

#[cfg(test)]
impl OpenScenario {
    /// Runs a whole job.
    pub(crate) fn plan(&self, query: PlanQuery) -> super::DeploymentPlan {
        let mut job = PlanJob::new(self, query).unwrap();
        while job.advance() {}
        job.plan()
    }
}
