//! Works out one student's task. Each goal becomes a sentence and a criterion, with limits and
//! answers for this student's numbers. Relative limits and budgets need a `search`.

use super::assignment::check_range;
use super::exercise::{BEST, BY_PROGRAM, BY_RULE, BY_STUDENT, Exercise, GoalAim};
use super::peak::Peak;
use super::program::ProgramGoal;
use super::question::Prediction;
use super::requirements::{Limit, Requirements, highest_win, rounded_up};
use super::search::{ExerciseSearch, Found};
use super::work::Work;
use super::{GoalMetric, find_chosen, listed, locks, upgrades};
use crate::core::diagnostic::{Path, Result, catalogue, counted};
use crate::core::model::{AppStatus, Metrics, Problem, Report, evaluate};
use crate::core::scenario::Scenario;
use crate::core::units::Unit;
use std::collections::BTreeMap;

pub(crate) struct Task {
    pub(super) exercise: Exercise,
    /// The scenario that the student starts from.
    pub start: Scenario,
    /// There is one for each goal of the exercise, in the same order.
    pub(super) goals: Vec<Goal>,
}

/// A goal in this student's numbers.
pub(super) struct Goal {
    /// What the student is asked to do.
    pub statement: String,
    pub criterion: Criterion,
}

/// What a goal is judged by.
pub(super) enum Criterion {
    Work(Requirements),
    Prediction(Prediction),
    Program(ProgramGoal),
}

impl Task {
    pub(super) fn new(exercise: &Exercise, start: Scenario) -> Result<Self> {
        let exercise = &exercise.with_algorithms_of_its_version();
        let problem = Problem::new(&start)?;
        if ![BY_STUDENT, BY_RULE, BY_PROGRAM].contains(&&*exercise.placed_by) {
            find_chosen(&exercise.placed_by, &start.rules, "Who places the bolts")?;
        }
        let search = ExerciseSearch::new(exercise, &start);
        let builder = GoalBuilder { problem: &problem, search: &search };
        let goals = exercise.goals.iter().zip(1..).map(|(goal, number)| {
            builder.goal(&goal.aim).map_err(|error| error.within(&format!("Goal {number}")))
        });
        let mut goals = goals.collect::<Result<Vec<_>>>()?;
        // Goals without a budget of their own are held to the largest.
        let budgets = requirements(&goals).map(|it| it.budget).filter(|it| it.is_finite());
        let largest = budgets.reduce(f64::max);
        if largest.is_none() && exercise.prices.any() {
            return Err(catalogue::prices_without_budget().error_at("What students may change"));
        }
        for goal in &mut goals {
            if let Criterion::Work(requirements) = &mut goal.criterion {
                requirements.budget = requirements.budget.min(largest.unwrap_or(0.0));
            }
        }
        Ok(Self { exercise: exercise.clone(), start, goals })
    }

    pub(crate) fn statements(&self) -> Vec<String> {
        self.goals.iter().map(|goal| goal.statement.clone()).collect()
    }

    pub(crate) fn is_programming(&self) -> bool {
        self.exercise.programming().is_some()
    }

    /// The right answer to each goal that is a prediction.
    pub(crate) fn answer_key(&self) -> Vec<Option<String>> {
        let answer = |goal: &Goal| match &goal.criterion {
            Criterion::Prediction(prediction) => Some(prediction.show(&prediction.answer)),
            Criterion::Work(_) | Criterion::Program(_) => None,
        };
        self.goals.iter().map(answer).collect()
    }

    pub(super) fn budget(&self) -> f64 {
        requirements(&self.goals).map(|it| it.budget).fold(0.0, f64::max)
    }

    /// Whether a scenario meets every goal that is neither a prediction nor for a program.
    fn is_solved_by(&self, theirs: &Scenario) -> bool {
        let (scenario, bill) = locks::with_allowed_changes(&self.exercise, &self.start, theirs);
        let work = Work::new(&scenario, &self.exercise.placed_by);
        let report = work.as_ref().ok().map(|work| evaluate(&work.problem, &work.layout));
        requirements(&self.goals).all(|requirements| {
            report.as_ref().is_some_and(|it| requirements.are_met(it, upgrades::total(&bill)))
        })
    }

    pub(crate) fn is_solved_at_start(&self) -> bool {
        requirements(&self.goals).next().is_some() && self.is_solved_by(&self.start)
    }

    /// Finds work that meets all the goals at once. It tries the teacher's `own` work first.
    pub(crate) fn solution(&self, own: Option<&Scenario>) -> Option<Scenario> {
        if let Some(known) = own.into_iter().chain([&self.start]).find(|it| self.is_solved_by(it)) {
            return Some(locks::with_allowed_changes(&self.exercise, &self.start, known).0);
        }
        let shortfall = |report: &Report| {
            [requirements(&self.goals).fold(0.0, |sum, it| sum + it.shortfall(report)), 0.0]
        };
        let found = ExerciseSearch::new(&self.exercise, &self.start).until_met(&shortfall)?;
        Some(found.scenario).filter(|scenario| self.is_solved_by(scenario))
    }
}

fn requirements(goals: &[Goal]) -> impl Iterator<Item = &Requirements> {
    goals.iter().filter_map(|goal| match &goal.criterion {
        Criterion::Work(requirements) => Some(requirements),
        Criterion::Prediction(_) | Criterion::Program(_) => None,
    })
}

/// Works out each goal's statement and criterion.
struct GoalBuilder<'a> {
    problem: &'a Problem,
    search: &'a ExerciseSearch<'a>,
}

impl GoalBuilder<'_> {
    fn goal(&self, aim: &GoalAim) -> Result<Goal> {
        if self.search.exercise.programming().is_some() && !matches!(aim, GoalAim::Predict { .. }) {
            let goal = ProgramGoal::new(aim, &self.search.start.rules)?;
            return Ok(Goal { statement: goal.statement(), criterion: Criterion::Program(goal) });
        }
        let (statement, requirements) = match aim {
            GoalAim::Equal { .. } => {
                return Err(catalogue::goal_needs_program().error_at("Kind of goal"));
            }
            GoalAim::Limits { at_most, relative_to } => {
                self.limits(at_most, relative_to.as_deref())?
            }
            GoalAim::Beat { algorithm, metric, margin } => {
                self.beat(algorithm, *metric, *margin)?
            }
            GoalAim::Upgrade { budget, relative } => self.upgrade(*budget, *relative)?,
            GoalAim::Withstand { factor } => self.withstand(*factor)?,
            GoalAim::Predict { question, tolerance, tries } => {
                check_range("Tolerance", "The tolerance", *tolerance, 0.0, 0.5)?;
                check_range("Tries", "The number of tries", (*tries).into(), 1.0, 10.0)?;
                let posed = question.pose(self.problem, self.search.start)?;
                let prediction =
                    Prediction { tolerance: *tolerance, tries: *tries as usize, ..posed };
                let statement = prediction.text.clone();
                return Ok(Goal { statement, criterion: Criterion::Prediction(prediction) });
            }
        };
        Ok(Goal { statement, criterion: Criterion::Work(requirements) })
    }

    /// An algorithm's metrics, and the applications that it admits.
    fn result_of(&self, algorithm: &str) -> Result<(Metrics, Vec<usize>)> {
        find_chosen(algorithm, &self.search.start.rules, "Limits")?;
        let work = Work::new(self.search.start, algorithm)?;
        let report = evaluate(&work.problem, &work.layout);
        let apps = 0..report.statuses.len();
        let admitted = apps.filter(|&it| report.statuses[it] == AppStatus::Admitted).collect();
        Ok((report.metrics, admitted))
    }

    fn limits(
        &self,
        at_most: &BTreeMap<GoalMetric, f64>,
        relative_to: Option<&str>,
    ) -> Result<(String, Requirements)> {
        at_most.values().try_for_each(|&it| check_range("Limits", "A limit", it, 0.0, 1e30))?;
        let mut costs = at_most.clone();
        let rejected = costs.remove(&GoalMetric::RejectedApps).unwrap_or(0.0).floor();
        let missed = costs.remove(&GoalMetric::MissedDeadlines).map(f64::floor);
        let reference = match relative_to.filter(|_| !costs.is_empty()) {
            Some(BEST) => Some(self.best(&costs, missed)?.metrics),
            Some(algorithm) => Some(self.result_of(algorithm)?.0),
            None => None,
        };
        let model = self.problem.model.delay;
        let limit = |(&metric, &value): (&GoalMetric, &f64)| {
            let most = reference.map_or(value, |it| rounded_up(value * metric.of(&it)));
            Limit::at_most(metric, most, model)
        };
        let mut limits: Vec<Limit> = costs.iter().map(limit).collect();
        limits.extend(missed.map(|it| Limit::at_most(GoalMetric::MissedDeadlines, it, model)));
        let clauses =
            listed(limits.iter().map(|it| format!("{} {}", it.metric.name(), it.wording)));
        let admit = match (rejected as usize, self.problem.apps.len()) {
            (0, 1) => "Get the application admitted".into(),
            (0, _) => "Get every application admitted".into(),
            (most, _) => format!("Leave out at most {}", counted(most, "application")),
        };
        limits.insert(0, Limit::at_most(GoalMetric::RejectedApps, rejected, model));
        let with = if clauses.is_empty() { "" } else { ", with " };
        let requirements =
            Requirements { limits, budget: f64::INFINITY, ..Requirements::default() };
        Ok((format!("{admit}{with}{clauses}."), requirements))
    }

    /// Searches for the best work. That has the fewest rejections, then the fewest missed deadlines
    /// beyond `missed`, and then the least product of the metrics. For two metrics, the least
    /// product is a knee of their front.
    fn best(&self, metrics: &BTreeMap<GoalMetric, f64>, missed: Option<f64>) -> Result<Found> {
        let cost = |report: &Report| {
            let logs = metrics.keys().map(|it| libm::log(it.of(&report.metrics).max(1e-300)));
            let beyond = missed
                .map_or(0.0, |it| (GoalMetric::MissedDeadlines.of(&report.metrics) - it).max(0.0));
            [
                report.metrics.rejected_apps as f64 + beyond / (report.statuses.len() + 1) as f64,
                logs.sum(),
            ]
        };
        self.search
            .least(&cost)
            .ok_or_else(|| catalogue::no_reference_placement().error_at("Limits"))
    }

    fn beat(
        &self,
        algorithm: &str,
        metric: GoalMetric,
        margin: f64,
    ) -> Result<(String, Requirements)> {
        check_range("By more than", "The margin", margin, 0.0, 0.99)?;
        let name = find_chosen(algorithm, &self.search.start.rules, "Algorithm")?.about().name;
        let (to_beat, mut admit) = self.result_of(algorithm)?;
        let value = metric.of(&to_beat);
        let unit = metric.unit(self.problem.model.delay);
        let mut wording = format!("below {name}'s {}", unit.format(value));
        if margin > 0.0 {
            wording = format!("more than {} {wording}", Unit::Percent.format(margin));
        }
        let statement = if metric == GoalMetric::RejectedApps {
            admit.clear();
            format!("Beat {name}: bring the {} {wording}.", metric.name())
        } else {
            format!("Beat {name}: admit all that it admits, with {} {wording}.", metric.name())
        };
        let limits = vec![Limit { metric, most: highest_win(value, margin), wording }];
        Ok((statement, Requirements { limits, admit, budget: f64::INFINITY, peak: None }))
    }

    fn withstand(&self, factor: f64) -> Result<(String, Requirements)> {
        let path = Path::from("Rates").labelled("Factor on all rates");
        check_range(path, "The factor", factor, 1.0, 1000.0)?;
        let (_, requirements) = self.limits(&BTreeMap::new(), None)?;
        let statement = format!(
            "Get everything admitted, so that nothing would be full or late with all rates × {}.",
            Unit::Plain.format_to(factor, 6)
        );
        Ok((statement, Requirements { peak: Some(Peak { factor }), ..requirements }))
    }

    fn upgrade(&self, budget: f64, relative: bool) -> Result<(String, Requirements)> {
        check_range("Budget", "The budget", budget, 0.0, 1e15)?;
        if !self.search.exercise.prices.any() {
            return Err(catalogue::nothing_to_upgrade().error_at("Budget"));
        }
        let mut budget = budget;
        if relative {
            let (_, cheapest) = self
                .search
                .cheapest_upgrade()
                .ok_or_else(|| catalogue::no_upgrade_suffices().error_at("Budget"))?;
            budget = rounded_up(budget * cheapest);
        }
        let limits = vec![Limit::at_most(GoalMetric::RejectedApps, 0.0, self.problem.model.delay)];
        let statement = format!(
            "Upgrade the network until every application is admitted, spending at most {}.",
            Unit::Plain.format_to(budget, 9)
        );
        Ok((statement, Requirements { limits, budget, ..Requirements::default() }))
    }
}
