//! The one place where an id such as `da`, `rule:NAME` or `program:ID` becomes a [`Contender`].

use super::program::{RunnableProgram, path_of};
use super::{About, Contender, FIRST_R_STORM, HAS_ALL_ALGORITHMS, ProgramRuns, Solver};
use super::{baseline_ids, baselines, built_in, rule, rule_id};
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::scenario::{ContenderId, Program, Rule, Scenario};

/// The algorithms that can be chosen by id: the built-in ones, and any that a caller adds.
///
/// Its methods each ask one question about a contender. Besides the registry's own algorithms, they
/// take the contenders that the scenario brings: `rule:NAME`, `mine` and `kept:NAME`. They never run
/// a scenario's programs, and fail if they are asked for one.
#[derive(Clone)]
pub struct Registry {
    algorithms: Vec<Contender>,
    /// Only the page has these, since only it has a sandbox to run programs in.
    programs: Option<ProgramRuns>,
}

impl Registry {
    /// Edgewater's own algorithms, in the order in which they are shown.
    pub fn built_in() -> Self {
        Self { algorithms: built_in(), programs: None }
    }

    /// The same algorithms, and programs that get their answers from `runs`.
    pub(crate) fn with_programs(self, runs: ProgramRuns) -> Self {
        Self { programs: Some(runs), ..self }
    }

    pub(crate) fn runs_programs(&self) -> bool {
        HAS_ALL_ALGORITHMS && self.programs.is_some()
    }

    /// The contender of a program, which need not be in any scenario.
    pub(crate) fn program(&self, program: &Program) -> Result<Contender> {
        let left_out = || catalogue::program_left_out(&program.id).error_at(path_of(&program.id));
        let runs = self.programs.clone().ok_or_else(left_out)?;
        Ok(Contender::from_program(RunnableProgram { program: program.clone(), runs }))
    }

    /// Adds a solver. It fails if the solver's id is taken, or could be mistaken for a rule's.
    pub fn add(&mut self, solver: impl Solver + 'static) -> Result<(), Error> {
        let id = solver.about().id;
        if self.find_algorithm(&id, &[]).is_ok() {
            return Err(catalogue::solver_id_taken(&id).error_at("solver"));
        }
        if id.is_empty() || id != id.trim() || id.contains([':', ',']) || ContenderId::Mine == *id {
            return Err(catalogue::solver_id_unusable(&id).error_at("solver"));
        }
        self.algorithms.push(Contender::from_solver(solver));
        Ok(())
    }

    /// Each algorithm's description, in order.
    pub fn list(&self) -> Vec<About> {
        self.algorithms.iter().map(Contender::about).collect()
    }

    /// Finds any contender: an algorithm of this registry, or a rule, program or saved placement of
    /// the scenario.
    pub(crate) fn find(&self, id: &str, scenario: &Scenario) -> Result<Contender> {
        if HAS_ALL_ALGORITHMS && let ContenderId::Program(id) = id.into() {
            let program = scenario.programs.iter().find(|it| it.id == id);
            let unknown = || catalogue::unknown_id("program", &id).error_at("algorithm");
            return self.program(program.ok_or_else(unknown)?);
        }
        match saved_placement(id, scenario) {
            Some(saved) => Ok(saved),
            None => self.find_algorithm(id, &scenario.rules),
        }
    }

    /// Finds an algorithm by its id, in any letter case, or one of `rules` by `rule:NAME`.
    pub(crate) fn find_algorithm(&self, id: &str, rules: &[Rule]) -> Result<Contender> {
        if HAS_ALL_ALGORITHMS && let Some(rule) = rules.iter().find(|rule| rule_id(rule) == id) {
            return rule::compile(rule);
        }
        if HAS_ALL_ALGORITHMS && id == FIRST_R_STORM {
            return Ok(Contender::from_greedy(baselines::r_storm::RStorm::FirstVersion));
        }
        let has_id = |algorithm: &&Contender| algorithm.about().id.eq_ignore_ascii_case(id.trim());
        self.algorithms.iter().find(has_id).cloned().ok_or_else(|| self.unknown(id, rules))
    }

    fn unknown(&self, id: &str, rules: &[Rule]) -> Error {
        if HAS_ALL_ALGORITHMS && let ContenderId::Program(id) = id.into() {
            return catalogue::program_left_out(&id).error_at(path_of(&id));
        }
        let baselines = baseline_ids();
        let mut others: Vec<String> = self.list().into_iter().map(|about| about.id).collect();
        others.retain(|id| !baselines.contains(id));
        others.extend(rules.iter().map(rule_id));
        catalogue::algorithm_not_registered(id, others.join(", "), baselines.join(", "))
            .error_at("algorithm")
    }
}

fn saved_placement(id: &str, scenario: &Scenario) -> Option<Contender> {
    let (name, placement) = match ContenderId::from(id) {
        ContenderId::Mine => ("Mine", scenario.mine.as_ref()?),
        ContenderId::Kept(name) => {
            let kept = scenario.contenders.iter().find(|kept| kept.name == name)?;
            (kept.name.as_str(), &kept.placement)
        }
        _ => return None,
    };
    Some(Contender::from_placement(id, name, placement.clone()))
}
