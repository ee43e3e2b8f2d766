//! A contender is anything that gives a placement: an algorithm, a rule, a program, a protocol, a
//! solver from another crate, or a placement that a person saved.
//!
//! Every question (run, sweep, play, fail, simulate, export) gets its contenders from a
//! [`super::Registry`], and asks them only what this file offers.

use super::program::RunnableProgram;
use super::{
    About, Cause, Greedy, GreedySolver, HAS_ALL_ALGORITHMS, Options, RunOptions, Runner, Solver,
    Trace,
};
use crate::core::diagnostic::{Error, Path, Result, catalogue};
use crate::core::model::{Deployment, Layout, Problem};
use crate::core::progress;
use crate::core::scenario::{ContenderId, Placement, Scenario};
use std::sync::Arc;

/// Something that places applications. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Contender {
    method: Method,
}

#[derive(Clone)]
enum Method {
    /// Decides once for each application in turn, as the built-in algorithms and the rules do.
    /// Only such a run can be watched step by step, or measured along the way.
    Greedy(GreedySolver),
    /// Solves a whole problem at once, as the protocols and the solvers of other crates do.
    Whole(Arc<dyn Solver>),
    /// Repeats a placement that was made earlier. Unlike the others, it may not fit.
    Saved(Arc<SavedPlacement>),
    /// Runs outside the core, on a scenario. Its answer may be yet to come, or be a failure.
    Program(Arc<RunnableProgram>),
}

struct SavedPlacement {
    about: About,
    placement: Placement,
}

/// What a contender made of a problem.
#[derive(Default, Clone)]
pub(crate) struct Run {
    pub layout: Layout,
    pub trace: Trace,
}

impl Contender {
    pub(super) fn from_solver(solver: impl Solver + 'static) -> Self {
        Self { method: Method::Whole(Arc::new(solver)) }
    }

    pub(super) fn from_greedy(greedy: impl Greedy) -> Self {
        Self { method: Method::Greedy(GreedySolver::new(greedy)) }
    }

    pub(crate) fn from_placement(id: &str, name: &str, placement: Placement) -> Self {
        let about = About::new(name, "A saved placement.").with_id(id);
        Self { method: Method::Saved(Arc::new(SavedPlacement { about, placement })) }
    }

    pub(super) fn from_program(program: RunnableProgram) -> Self {
        Self { method: Method::Program(Arc::new(program)) }
    }

    pub(crate) fn about(&self) -> About {
        match &self.method {
            Method::Greedy(greedy) => greedy.about(),
            Method::Whole(solver) => solver.about(),
            Method::Saved(saved) => saved.about.clone(),
            Method::Program(program) => program.about(),
        }
    }

    /// Its id in the usual spelling, whichever spelling it was found by.
    pub(crate) fn id(&self) -> ContenderId {
        self.about().id.into()
    }

    pub(crate) fn greedy(&self) -> Option<&GreedySolver> {
        match &self.method {
            Method::Greedy(greedy) => Some(greedy),
            Method::Whole(_) | Method::Saved(_) | Method::Program(_) => None,
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        matches!(self.method, Method::Saved(_))
    }

    pub(crate) fn program(&self) -> Option<&RunnableProgram> {
        match &self.method {
            // The first Wasm module meets no program, and the condition keeps their code out of it.
            Method::Program(program) if HAS_ALL_ALGORITHMS => Some(program),
            _ => None,
        }
    }

    pub(crate) fn is_program(&self) -> bool {
        self.program().is_some()
    }

    /// As [`Self::run`], for any contender. A program is given `scenario`, which must be that of
    /// the problem. The error is that program's failure, or else [is wanted](Error::is_wanted).
    pub(crate) fn try_run(
        &self,
        problem: &Problem,
        scenario: impl FnOnce() -> Scenario,
    ) -> Result<Run> {
        let Some(program) = self.program() else { return Ok(self.run(problem)) };
        let answer = program.answer(&scenario(), RunOptions::default())?;
        answer.checked(problem).map_err(|failure| failure.to_error(program.id()))
    }

    /// Places a problem with the default options. It does not look for the causes of rejections.
    /// What may be a program needs [`Self::try_run`].
    pub(crate) fn run(&self, problem: &Problem) -> Run {
        self.solve(problem, &self.default_options(problem), Trace::default())
    }

    /// As [`Self::run`], and also finds why each rejected application did not fit.
    pub(crate) fn run_with_causes(&self, problem: &Problem) -> Run {
        self.solve(problem, &self.default_options(problem), Trace::with_causes())
    }

    /// As [`Self::run_with_causes`]. It fails on an option that the contender does not take.
    pub(crate) fn run_with_options(&self, problem: &Problem, given: &Options) -> Result<Run> {
        let mut options = self.default_options(problem);
        options.seed = options.seed.wrapping_add(given.seed);
        for (option, &value) in &given.values {
            match options.values.get_mut(option) {
                Some(default) => *default = value,
                None => return Err(unknown_option(&self.about(), option)),
            }
        }
        Ok(self.solve(problem, &options, Trace::with_causes()))
    }

    /// Whether it can add applications to a network that is in use. A saved placement has no answer
    /// to a changed network, and a protocol's agents can only start on an empty one.
    pub(crate) fn is_placer(&self) -> bool {
        !self.is_saved() && !self.about().sends_messages
    }

    /// Fails unless it [is a placer](Self::is_placer).
    pub(crate) fn to_placer(&self) -> Result<Placer> {
        if !self.is_placer() {
            let path = Path::from("algorithm").labelled("Algorithm");
            return Err(catalogue::cannot_place_singly(self.about().name).error_at(path));
        }
        Ok(Placer(self.clone()))
    }

    fn default_options(&self, problem: &Problem) -> Options {
        Options { seed: problem.seed, values: self.about().options }
    }

    fn solve(&self, problem: &Problem, options: &Options, mut trace: Trace) -> Run {
        let mut deployment = match &self.method {
            Method::Greedy(greedy) => greedy.solve(problem, options, &mut trace),
            Method::Whole(solver) => solver.solve(problem, options, &mut trace),
            Method::Saved(saved) => {
                // It may name applications that are unfinished, or that a what-if leaves out.
                let (layout, _unknown_ids) = Layout::from_known_part(problem, &saved.placement);
                return Run { layout, trace };
            }
            Method::Program(_) => unreachable!("a program needs a scenario, and may fail"),
        };
        assert!(
            std::ptr::eq(deployment.problem(), problem),
            "a solver must deploy the problem that it was given"
        );
        // The evaluator admits an application without bolts wherever it fits, so a result must agree.
        for (index, app) in problem.apps.iter().enumerate() {
            if app.bolts.is_empty() && !deployment.is_admitted(index) {
                _ = deployment.admit(index, |node| app.pins[node]);
            }
        }
        debug_assert!(deployment.matches_rebuild());
        Run { layout: deployment.into_layout(), trace }
    }
}

fn unknown_option(about: &About, option: &str) -> Error {
    let known: Vec<&str> = about.options.keys().map(String::as_str).collect();
    let message = if known.is_empty() {
        catalogue::algorithm_takes_no_options(&about.name, option)
    } else {
        catalogue::unknown_option(&about.name, option, known.join(", "))
    };
    message.error_at("options")
}

/// A contender that can place applications beside others that already run. Timelines and failure
/// studies need one for what arrives or is displaced. [`Contender::to_placer`] makes it.
#[derive(Clone)]
pub(crate) struct Placer(Contender);

impl Placer {
    pub(crate) fn about(&self) -> About {
        self.0.about()
    }

    pub(crate) fn is_program(&self) -> bool {
        self.0.is_program()
    }

    /// As [`Self::try_offer_rest`], for a placer that is no program.
    pub(crate) fn offer_rest(&self, deployment: &mut Deployment) {
        self.try_offer_rest(deployment, || unreachable!("only a program asks for the scenario"))
            .expect("only a program can fail");
    }

    /// Gives each application that is not admitted a turn, in file order. The others stay put.
    ///
    /// A greedy contender sees the loads as they are. A program or a solver of whole problems
    /// cannot, so it solves the problem afresh, and each waiting application goes where that
    /// solution has it if there is room. It fails as [`Contender::try_run`] does, and then changes nothing.
    pub(crate) fn try_offer_rest(
        &self,
        deployment: &mut Deployment,
        scenario: impl FnOnce() -> Scenario,
    ) -> Result<()> {
        let problem = deployment.problem();
        let waiting: Vec<usize> =
            problem.apps().filter(|&app| !deployment.is_admitted(app)).collect();
        if let Some(greedy) = self.0.greedy() {
            for app in progress::steps(waiting) {
                Runner::offer(greedy, deployment, app);
            }
        } else if !waiting.is_empty() {
            let solution = self.0.try_run(problem, scenario)?.layout;
            for app in waiting {
                if let Some(placed_on) = &solution.0[app] {
                    // If it does not fit beside what already runs, it keeps waiting.
                    _ = deployment.try_put(app, placed_on);
                }
            }
        }
        Ok(())
    }
}

impl Run {
    /// The applications that were left out, in file order, each with what is known of why.
    pub(crate) fn rejections(&self) -> impl Iterator<Item = (usize, &Cause)> {
        let left_out = (0..self.layout.0.len()).filter(|&app| self.layout.0[app].is_none());
        left_out.map(|app| (app, self.trace.causes.get(&app).unwrap_or(&Cause::Untold)))
    }

    /// The application that a step of the whole run belongs to, and the step's number within it.
    pub(crate) fn locate_step(&self, mut index: usize) -> Option<(usize, u32)> {
        for (app, &steps) in self.trace.steps.iter().enumerate() {
            match index.checked_sub(steps as usize) {
                Some(rest) => index = rest,
                None => return Some((app, index as u32)),
            }
        }
        None
    }
}
