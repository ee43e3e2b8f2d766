//! The questions that another crate can ask about any contender of its [`Registry`].
//!
//! Each answer is what the command of the same name prints, so its fields are documented once, and
//! the Rust types behind it stay free to change.

use super::export::export_with;
use super::timeline::{Answer, FailureRanking};
use super::{OpenScenario, Outcome, results_file};
use crate::algorithms::{Contender, Options, Registry};
use crate::core::diagnostic::{Error, Result};
use crate::core::json;
use crate::core::model::Problem;
use crate::core::scenario::{Scenario, WhatIf};
use crate::sweep::{Plan, Results, Sweep, Table};
use serde_json::Value;

impl Registry {
    /// Places a scenario's applications with one contender. It fails on an option that the
    /// contender does not take. All other questions use each option's default.
    pub fn run(
        &self,
        scenario: &Scenario,
        algorithm: &str,
        options: &Options,
    ) -> Result<Outcome, Error> {
        let problem = Problem::new(scenario)?;
        let contender = self.find(algorithm, scenario)?;
        let run = contender.run_with_options(&problem, options)?;
        Ok(Outcome::of_run(&problem, &contender, &run))
    }

    /// Runs a sweep file on this thread, and returns the text of its `runs.csv`.
    pub fn sweep(&self, sweep_json: &str) -> Result<String, Error> {
        let plan = Plan::with_registry(self, Sweep::from_json(sweep_json)?)?;
        let jobs: Vec<_> = plan.jobs().collect();
        let mut results = Results::new(plan);
        for job in jobs {
            results.record(results.plan.run(job)?);
        }
        Ok(Table::Runs.csv(&results))
    }

    /// Plays the scenario's timeline under a policy such as `stay:da`, `replan:kept:Plan` or
    /// `adaptive`. It returns one of the results of `edgewater play --json --moments`.
    pub fn play(&self, scenario: &Scenario, policy: &str) -> Result<Value, Error> {
        Ok(as_json(self.open(scenario)?.play_by_policy_id(policy, true)?))
    }

    /// Fails each site, server and link in turn under a contender's placement. It returns what
    /// `edgewater failures --json` prints.
    pub fn failures(&self, scenario: &Scenario, contender: &str) -> Result<Value, Error> {
        let mut open = self.open(scenario)?;
        let contender = open.contender(contender)?;
        let subject = open.subject(contender.id())?;
        let placer = open.placer_for(&contender)?.about();
        let study = open.failure_study(&subject.layout, &placer.id)?;
        Ok(as_json(Answer { subject, found: FailureRanking::finish(study)? }))
    }

    /// Finds how far all rates can rise under a contender's placement. It returns what
    /// `edgewater headroom --json` prints.
    pub fn headroom(&self, scenario: &Scenario, contender: &str) -> Result<Value, Error> {
        let mut open = self.open(scenario)?;
        let subject = open.subject(open.contender(contender)?.id())?;
        let found = open.headroom(&subject.layout)?;
        Ok(as_json(Answer { subject, found }))
    }

    /// Sends tuples through a contender's placement. The settings are an object with any of
    /// `arrivals`, `work`, `queue`, `seconds` and `seed`. It returns what `edgewater simulate --json` prints.
    pub fn simulate(
        &self,
        scenario: &Scenario,
        contender: &str,
        settings_json: &str,
    ) -> Result<Value, Error> {
        let settings = json::parse(settings_json).map_err(|error| error.within("settings"))?;
        let simulation = self.open(scenario)?.simulation(&contender.into(), settings)?;
        Ok(as_json(simulation.finish().findings()))
    }

    /// The text of a file with these contenders' results. `kind` is what `edgewater export --to`
    /// takes, such as `placements-csv`.
    pub fn export(
        &self,
        scenario: &Scenario,
        contenders: &[&str],
        kind: &str,
    ) -> Result<String, Error> {
        let kind = json::parse(&json::compact(&kind)).map_err(|error| error.within("kind"))?;
        export_with(scenario, &WhatIf::default(), kind, || {
            let open = self.open(scenario)?;
            let contenders = open.distinct_contenders(contenders)?;
            let ids: Vec<_> = contenders.iter().map(Contender::id).collect();
            results_file::Results::of(open, &ids)
        })
    }

    fn open(&self, scenario: &Scenario) -> Result<OpenScenario> {
        OpenScenario::with_registry(self, scenario.clone())
    }
}

fn as_json(answer: impl serde::Serialize) -> Value {
    serde_json::to_value(answer).expect("every key of an answer is a string")
}
