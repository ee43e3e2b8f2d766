//! The trial as a stage of the plan's job: it runs the four algorithms, and then each test in turn.

use super::failures::FailuresTest;
use super::finding::{Trial, TrialFinding};
use super::growth::GrowthTest;
use super::outlay;
use super::sides::{Side, Sides, Test};
use super::tail::TailTest;
use super::timeline::TimelineTest;
use crate::algorithms::{Contender, PAPERS_FOUR, Placer, papers_four};
use crate::api::plan::load::Load;
use crate::core::diagnostic::{Result, quoted};
use crate::core::model::Layout;
use crate::core::scenario::Scenario;
use crate::core::units::Unit;
use crate::present::charts::Style;
use crate::present::contenders::{self, ContenderLabel};
use crate::search::Outlay;
use crate::search::plan::PlanRequest;
use crate::simulation::CheckedDeadlines;
use crate::spares::Survival;
use crate::timeline::Schedule;
use std::collections::VecDeque;
use std::sync::Arc;

/// On a large scenario, the failures of each side and the timeline each get about this long. The
/// time is estimated from sizes and never measured, so that every machine leaves out the same.
const MOST_TEST_S: f64 = 3.0;
/// What the tests are taken to need before their sizes are known.
const USUAL_TESTS_S: f64 = 1.0;

/// The plan, with all that the earlier stages know of it.
pub(in crate::api::plan) struct TrialSubject {
    pub request: PlanRequest,
    pub seed: u32,
    /// The scenario at its own rates.
    pub usual: Arc<Scenario>,
    /// The load that the plan is for.
    pub load: Load,
    pub layout: Layout,
    /// Places what is displaced from the plan, as it would from a kept placement.
    pub placer: Placer,
    /// The scenario's programs, whose cost and energy are shown beside the plan's.
    pub programs: Vec<(ContenderLabel, Contender)>,
    /// The plan's own check by simulation.
    pub checked: CheckedDeadlines,
    /// The most steps for one run of the simulator.
    pub most_steps: f64,
    pub survival: Option<Survival>,
    /// The estimated time for the four algorithms.
    pub placing_s: f64,
}

pub(in crate::api::plan) struct TrialRun {
    subject: TrialSubject,
    /// The algorithms that have run, until all four have.
    placed: Vec<Side>,
    /// The programs that have given a placement.
    programs: Vec<Side>,
    /// A sentence for each program that has not.
    program_failures: Vec<String>,
    sides: Option<Sides>,
    /// The tests that have not ended.
    tests: VecDeque<Box<dyn Test>>,
    findings: Vec<TrialFinding>,
    /// Why the timeline cannot be played, if it cannot.
    unplayable: Option<String>,
}

impl TrialRun {
    pub(in crate::api::plan) fn new(subject: TrialSubject) -> Self {
        Self {
            subject,
            placed: Vec::new(),
            programs: Vec::new(),
            program_failures: Vec::new(),
            sides: None,
            tests: VecDeque::new(),
            findings: Vec::new(),
            unplayable: None,
        }
    }

    /// About how long a trial takes, if the four algorithms take `placing_s`.
    pub(in crate::api::plan) fn estimated_s(placing_s: f64) -> f64 {
        placing_s + USUAL_TESTS_S
    }

    pub(in crate::api::plan) fn remaining_s(&self) -> f64 {
        if self.sides.is_none() {
            let left = 1.0 - self.placed.len() as f64 / PAPERS_FOUR.len() as f64;
            return Self::estimated_s(left * self.subject.placing_s);
        }
        self.tests.iter().fold(0.0, |sum, it| sum + (1.0 - it.progress()) * it.estimated_s())
    }

    /// Has the programs place the plan's load. It fails only while a run is wanted.
    pub(in crate::api::plan) fn run_programs(&mut self) -> Result<()> {
        let Load { problem, scenario, .. } = &self.subject.load;
        while let Some((label, program)) = self.subject.programs.first() {
            match program.try_run(problem, || Scenario::clone(scenario)) {
                Ok(run) => {
                    let (name, placer) = (label.name.clone(), program.to_placer()?);
                    self.programs.push(Side::new(problem, name, label.style, &run.layout, placer));
                }
                Err(error) if error.is_wanted() => return Err(error),
                Err(_) => self
                    .program_failures
                    .push(format!(" The program {} fails at these rates.", quoted(&label.name))),
            }
            self.subject.programs.remove(0);
        }
        Ok(())
    }

    /// Takes one short step. Returns whether there is more to do.
    pub(in crate::api::plan) fn advance(&mut self) -> bool {
        let Some(sides) = &self.sides else {
            if self.placed.len() < PAPERS_FOUR.len() {
                self.run_next_algorithm();
            } else {
                self.start_tests();
            }
            return true;
        };
        if let Some(finding) = self.tests.front_mut().and_then(|test| test.advance(sides)) {
            self.findings.push(finding);
            self.tests.pop_front();
        }
        !self.tests.is_empty()
    }

    /// The algorithms run as everywhere else, without the plan's bound on utilisation.
    fn run_next_algorithm(&mut self) {
        let problem = &self.subject.load.problem;
        let algorithm = &papers_four()[self.placed.len()];
        let label = contenders::of_sweep(&[], &[]).swap_remove(self.placed.len());
        let placer = algorithm.to_placer().expect("the four algorithms are placers");
        let layout = algorithm.run(problem).layout;
        self.placed.push(Side::new(problem, label.name, label.style, &layout, placer));
    }

    fn start_tests(&mut self) {
        let TrialSubject {
            request,
            seed,
            usual,
            load,
            layout,
            placer,
            checked,
            most_steps,
            survival,
            ..
        } = &mut self.subject;
        let problem = &load.problem;
        let plan = Side::new(problem, "Plan".into(), Style::FRONT, layout, placer.clone());
        let request = PlanRequest { peak: load.factor, ..*request };
        let mut sides =
            Sides::new(problem.clone(), request, plan, std::mem::take(&mut self.placed));
        sides.programs = std::mem::take(&mut self.programs);

        let mut outlays = vec![Outlay::Energy];
        if problem.has_prices() {
            outlays.insert(usize::from(request.least == Outlay::Energy), Outlay::Cost);
        }
        let with_spares = survival.as_ref().filter(|it| !it.spares.is_empty());
        for outlay in outlays {
            let is_cost = outlay == Outlay::Cost;
            let spares =
                with_spares.map(|it| if is_cost { it.spare_cost } else { it.spare_energy_j });
            self.findings.push(outlay::finding(&sides, outlay, spares));
        }

        let schedule = Schedule::timeless(Scenario::clone(&load.scenario))
            .expect("the plan's problem was made from this scenario");
        let failures = FailuresTest::new(&schedule.into(), &sides, survival.as_ref(), MOST_TEST_S);
        self.tests.push_back(Box::new(TailTest::new(
            &sides,
            std::mem::take(checked),
            *seed,
            *most_steps,
        )));
        self.tests.push_back(Box::new(GrowthTest::new(&sides)));
        self.tests.push_back(Box::new(failures));
        if usual.timeline.is_some() {
            match TimelineTest::new(usual, &sides, MOST_TEST_S) {
                Ok(test) => self.tests.push_back(Box::new(test)),
                Err(error) => self.unplayable = Some(error.diagnostics()[0].cause.clone()),
            }
        }
        self.sides = Some(sides);
    }

    /// The findings so far. It is `None` until the rival is known.
    pub(in crate::api::plan) fn trial(&self) -> Option<Trial> {
        let sides = self.sides.as_ref()?;
        let rival = sides.rival();
        let load = match sides.request.peak {
            1.0 => "the same rates".into(),
            factor => format!("rates × {}", Unit::Plain.format_to(factor, 6)),
        };
        let mut about = format!(
            "The plan is tried beside {}, the best of the four algorithms, with both at {load}.",
            rival.name
        );
        about += &self.program_failures.concat();
        if let Some(fault) = &self.unplayable {
            about += &format!(" The timeline could not be played. {fault}");
        }
        Some(Trial {
            rival: rival.name.clone(),
            rival_style: rival.style,
            about,
            findings: self.findings.clone(),
        })
    }
}
