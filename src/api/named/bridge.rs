//! All that a program in the page's sandbox can ask of the core: one function from text to text.
//!
//! Problems and deployments stay here, and the program knows them by numbers. `_page_core.py` in the
//! Python package is the other end. Every call adds to a count of [work](super::work).

use super::deployment::NamedDeployment;
use super::problem::NamedProblem;
use super::work;
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::json::{self, compact};
use crate::core::scenario::Scenario;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The problems and deployments of one run of a program.
#[derive(Default)]
pub(crate) struct Bridge {
    problems: BTreeMap<u64, Arc<NamedProblem>>,
    deployments: BTreeMap<u64, NamedDeployment>,
    /// No number is given twice, so an object that outlives its run cannot reach one of the next.
    last_number: u64,
    without_algorithms: bool,
    work: u64,
}

fn unknown_call() -> Error {
    catalogue::unknown_program_call().error_at("call")
}

impl Bridge {
    /// Forgets the last run. With `without_algorithms`, the next can call no algorithm or rule.
    pub(crate) fn start(&mut self, without_algorithms: bool) {
        *self = Self { last_number: self.last_number, without_algorithms, ..Self::default() };
    }

    /// The work that this run has asked for so far.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Answers `[method, object's number, [arguments]]` with JSON. For bad input it gives `!` and
    /// then a list with the code, place, cause and remedy of each fault.
    pub(crate) fn call(&mut self, request: &str) -> String {
        let request = json::parse_unlimited::<(String, u64, Vec<String>)>(request);
        let reply = request.and_then(|(method, number, arguments)| {
            let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
            self.answer(&method, number, &arguments)
        });
        let reply = reply.unwrap_or_else(|error| {
            let faults = error.diagnostics().iter();
            let faults = faults.map(|it| (it.code, it.place_in_argument(), &it.cause, &it.remedy));
            format!("!{}", compact(&faults.collect::<Vec<_>>()))
        });
        self.work += work::of_text(reply.len());
        reply
    }

    fn answer(&mut self, method: &str, number: u64, arguments: &[&str]) -> Result<String> {
        // Python decides when it frees an object, so that must not count.
        if method == "free" {
            self.problems.remove(&number);
            self.deployments.remove(&number);
            return Ok(compact(&()));
        }
        self.work += work::CALL + work::of_text(arguments.iter().map(|it| it.len()).sum());
        match (method, arguments) {
            ("completed", [scenario]) => Ok(compact(&Scenario::from_json_unchecked(scenario)?)),
            ("problem", [scenario]) => {
                let named = NamedProblem::read(scenario)?;
                self.work += work::of_routes(&named);
                self.last_number += 1;
                self.problems.insert(self.last_number, named);
                Ok(compact(&self.last_number))
            }
            _ => match self.problems.get(&number) {
                Some(named) => self.ask_problem(named.clone(), method, arguments),
                None => self.ask_deployment(number, method, arguments),
            },
        }
    }

    fn ask_problem(
        &mut self,
        named: Arc<NamedProblem>,
        method: &str,
        arguments: &[&str],
    ) -> Result<String> {
        match (method, arguments) {
            ("facts", []) => Ok(named.facts()),
            ("route", [from, to]) => Ok(compact(&named.route(from, to)?)),
            ("deployment", [start]) => {
                if let Ok(algorithm) = json::parse::<String>(start) {
                    refuse_algorithm_if(self.without_algorithms)?;
                    self.work += work::of_algorithm(&named, &algorithm, |_| true);
                }
                let deployment = NamedDeployment::new(named, start)?;
                Ok(self.keep(deployment))
            }
            _ => Err(unknown_call()),
        }
    }

    fn ask_deployment(&mut self, number: u64, method: &str, arguments: &[&str]) -> Result<String> {
        let it = self.deployments.get_mut(&number).ok_or_else(unknown_call)?;
        self.work += cost(it, method, arguments);
        Ok(match (method, arguments) {
            ("try_put", [app, bolt, server]) => compact(&it.try_put(app, bolt, server)?),
            ("put", [app, bolt, server]) => compact(&it.put(app, bolt, server)?),
            ("try_admit", [app, servers]) => compact(&it.try_admit(app, servers)?),
            ("admit", [app, servers]) => compact(&it.admit(app, servers)?),
            ("try_move", [app, bolt, server]) => compact(&it.try_move(app, bolt, server)?),
            ("move_bolt", [app, bolt, server]) => compact(&it.move_bolt(app, bolt, server)?),
            ("remove", [app]) => compact(&it.remove(app)?),
            ("offer", [algorithm]) => {
                refuse_algorithm_if(self.without_algorithms)?;
                let waits = |app| !it.deployment().is_admitted(app);
                self.work += work::of_algorithm(it.named(), algorithm, waits);
                compact(&it.offer(algorithm)?)
            }
            ("undo", []) => compact(&it.undo()),
            ("metrics", []) => compact(&it.metrics()),
            ("placement", []) => compact(&it.placement()),
            ("server_of", [app, bolt]) => compact(&it.server_of(app, bolt)?),
            ("utilisation", [server]) => compact(&it.utilisation(server)?),
            ("is_on", [server]) => compact(&it.is_on(server)?),
            ("power", []) => compact(&it.power()),
            ("refusal", []) => compact(&it.refusal()),
            ("changes", []) => it.changes(),
            ("state", []) => it.state(),
            ("restore", [state]) => compact(&it.restore(state)?),
            ("copy", []) => {
                let copy = it.clone();
                self.keep(copy)
            }
            _ => return Err(unknown_call()),
        })
    }

    /// Keeps a deployment that has just been built, and replies with its number.
    fn keep(&mut self, deployment: NamedDeployment) -> String {
        self.work += work::of_history(&deployment);
        self.last_number += 1;
        self.deployments.insert(self.last_number, deployment);
        compact(&self.last_number)
    }
}

fn refuse_algorithm_if(without_algorithms: bool) -> Result<()> {
    if without_algorithms {
        return Err(catalogue::algorithms_withheld().error_at("algorithm"));
    }
    Ok(())
}

/// The work of a call to a deployment, besides its text and any algorithm that it runs.
fn cost(deployment: &NamedDeployment, method: &str, arguments: &[&str]) -> u64 {
    let named = deployment.named();
    match (method, arguments) {
        ("try_put" | "put" | "try_admit" | "admit" | "move_bolt" | "remove", [app, ..]) => {
            work::of_app(named, app)
        }
        ("try_move", [app, ..]) => work::of_app(named, app) + work::of_all(deployment),
        ("undo", _) => work::of_undo(deployment),
        ("utilisation" | "is_on", _) => work::of_partial(deployment),
        ("power", _) => work::of_partial(deployment) + work::of_network(named),
        ("metrics" | "placement" | "offer" | "restore", _) => work::of_all(deployment),
        ("state", _) => work::of_history(deployment),
        _ => 0,
    }
}
