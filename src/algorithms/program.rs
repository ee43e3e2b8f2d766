//! A scenario's programs as contenders, and the answers that they have given.
//!
//! The core never runs Python, and a call cannot wait for the page's sandbox, which does. So a call
//! that needs an answer that [`ProgramRuns`] lacks notes the run as wanted, and fails. The page
//! makes the wanted runs, hands their answers in, and repeats the call.

use super::{About, Run};
use crate::core::diagnostic::{Error, Path, Result, catalogue, quoted};
use crate::core::json;
use crate::core::model::{Layout, Problem, evaluate};
use crate::core::scenario::{self, ContenderId, Placement, Program, Scenario};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard};

/// Between calls, the answers take at most this much. A call itself may use any number of them.
const KEPT_BYTES: usize = 32_000_000;

/// The terms on which a program runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct RunOptions {
    /// The work after which it is stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work_budget: Option<u64>,
    /// Whether it must do without the built-in algorithms.
    pub without_algorithms: bool,
    /// Whether its admissions and moves are recorded.
    pub wants_changes: bool,
}

/// A run of a program that a call needs.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct WantedRun {
    /// A hash of the other fields.
    pub key: String,
    pub source: String,
    /// All that the program is given, as JSON.
    pub scenario: String,
    pub options: RunOptions,
}

/// What came back from a run. All its text is the program's own, and so cannot be trusted.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ProgramAnswer {
    /// The placement, as JSON.
    #[serde(default)]
    pub placement: Option<String>,
    /// The record of its admissions and moves, as JSON.
    #[serde(default)]
    pub changes: Option<String>,
    /// What it printed.
    pub output: String,
    #[serde(default)]
    pub failure: Option<ProgramFailure>,
    pub work: u64,
    /// Whether another run may end otherwise, as when the clock stopped this one. Such an answer
    /// serves only the call that wanted it.
    #[serde(default)]
    pub is_transient: bool,
}

/// Why a program gave no placement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ProgramFailure {
    /// One of the sandbox's kinds, or `placement` if the core refused what the program returned.
    pub kind: String,
    pub message: String,
    /// The line of the source, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl ProgramFailure {
    pub(crate) fn of_placement(message: String) -> Self {
        Self { kind: "placement".into(), message, line: None }
    }

    /// The message with its line, as a sentence.
    pub(crate) fn sentence(&self) -> String {
        let line = self.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        format!("{line}{}.", self.message.trim_end().trim_end_matches('.'))
    }

    /// The failure as an error of the program with this id.
    pub(crate) fn to_error(&self, id: &str) -> Error {
        catalogue::program_failed(id, self.sentence()).error_at(path_of(id))
    }
}

pub(super) fn path_of(id: &str) -> Path {
    Path::from("programs").id(id).labelled(&format!("Program {}", quoted(id)))
}

impl ProgramAnswer {
    /// What the program made of the problem of the scenario that it was given.
    pub(crate) fn checked(&self, problem: &Problem) -> Result<Run, ProgramFailure> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let layout = json::parse::<Placement>(self.placement.as_deref().unwrap_or_default())
            .and_then(|placement| Layout::from_placement(problem, &placement))
            .map_err(|error| ProgramFailure::of_placement(error.to_string()))?;
        // The evaluator admits an application without bolts wherever it fits, so a run must agree.
        Ok(Run { layout: evaluate(problem, &layout).admitted().clone(), ..Run::default() })
    }

    fn bytes(&self) -> usize {
        const OVERHEAD: usize = 256;
        let message = self.failure.as_ref().map(|it| &it.message);
        let texts = [self.placement.as_ref(), self.changes.as_ref(), Some(&self.output), message];
        OVERHEAD + texts.into_iter().flatten().map(String::len).sum::<usize>()
    }
}

/// The answers that one session has been given, and the runs that its current call wants. Clones
/// share them, so a job that keeps a program sees the answers that come after its start.
#[derive(Clone, Default)]
pub(crate) struct ProgramRuns(Arc<Mutex<Store>>);

#[derive(Default)]
struct Store {
    /// Each answer by its run's key, with the count of `reads` when it was last used.
    answers: BTreeMap<String, (Arc<ProgramAnswer>, u64)>,
    wanted: Vec<WantedRun>,
    reads: u64,
    /// The count of `reads` when the last call ended.
    reads_before_call: u64,
}

impl ProgramRuns {
    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().expect("nothing panics while it holds the store")
    }

    /// The answer of a source on a scenario. If there is none yet, the run is noted as wanted, and
    /// the error [is wanted](Error::is_wanted). The whole call then fails, whatever becomes of that
    /// error, so a caller can ask for many answers before it gives up.
    pub(crate) fn answer(
        &self,
        source: &str,
        scenario: &Scenario,
        options: RunOptions,
    ) -> Result<Arc<ProgramAnswer>> {
        let run = WantedRun::new(source, scenario, options)?;
        self.read(&run.key).ok_or_else(|| {
            let wanted = &mut self.store().wanted;
            if wanted.iter().all(|it| it.key != run.key) {
                wanted.push(run);
            }
            catalogue::runs_wanted().error_at("programs")
        })
    }

    fn read(&self, key: &str) -> Option<Arc<ProgramAnswer>> {
        let Store { answers, reads, .. } = &mut *self.store();
        let (answer, last_read) = answers.get_mut(key)?;
        *reads += 1;
        *last_read = *reads;
        Some(answer.clone())
    }

    /// Keeps an answer. The caller has made a placement that is invalid, or does not fit, a failure.
    pub(crate) fn give(&self, run: &WantedRun, answer: ProgramAnswer) {
        let store = &mut *self.store();
        store.answers.insert(run.key.clone(), (Arc::new(answer), store.reads));
    }

    /// Ends a call, and returns the runs that it wanted. Answers are forgotten only after a call
    /// that had all it needed, since any other is about to be repeated.
    pub(crate) fn end_call(&self) -> Vec<WantedRun> {
        let store = &mut *self.store();
        if store.wanted.is_empty() && store.reads > store.reads_before_call {
            store.trim(KEPT_BYTES);
        }
        store.reads_before_call = store.reads;
        std::mem::take(&mut store.wanted)
    }
}

impl Store {
    /// Forgets the transient answers, and then those that have gone unused for longest.
    fn trim(&mut self, kept_bytes: usize) {
        self.answers.retain(|_, (answer, _)| !answer.is_transient);
        let mut uses: Vec<_> = self.answers.values().map(|it| (it.1, it.0.bytes())).collect();
        uses.sort_unstable();
        let mut bytes = 0;
        let first_too_many = uses.iter().rev().find(|(_, own)| {
            bytes += own;
            bytes > kept_bytes
        });
        if let Some(&(oldest, _)) = first_too_many {
            self.answers.retain(|_, (_, last_read)| *last_read > oldest);
        }
    }
}

impl WantedRun {
    fn new(source: &str, scenario: &Scenario, options: RunOptions) -> Result<Self> {
        let scenario = json::compact(&given_to_program(scenario)?);
        // Two halves make 128 bits, so that no two runs share a key by chance.
        let [high, low] = [0u8, 1].map(|half| {
            let mut hasher = DefaultHasher::new();
            (half, source, &scenario, options).hash(&mut hasher);
            hasher.finish()
        });
        Ok(Self { key: format!("{high:016x}{low:016x}"), source: source.into(), scenario, options })
    }
}

/// What a program is given of a scenario: the network, the model and the finished applications.
/// An edit of anything else therefore runs no program again, and no program can copy a placement.
pub(crate) fn given_to_program(scenario: &Scenario) -> Result<Scenario> {
    let checked = scenario::check(scenario)?.apps;
    let finished = scenario.apps.iter().zip(checked).filter(|(_, checked)| checked.is_some());
    let mut given = Scenario {
        seed: scenario.seed,
        model: scenario.model.clone(),
        sites: scenario.sites.clone(),
        links: scenario.links.clone(),
        apps: finished.map(|(app, _)| app.clone()).collect(),
        ..Scenario::default()
    };
    given.drop_marks();
    given.sites.iter_mut().for_each(|site| site.position = None);
    let components = given.apps.iter_mut().flat_map(|app| &mut app.components);
    components.for_each(|component| component.position = None);
    Ok(given)
}

/// A program, with the session's answers.
pub(crate) struct RunnableProgram {
    pub(super) program: Program,
    pub(super) runs: ProgramRuns,
}

impl RunnableProgram {
    pub(crate) fn id(&self) -> &str {
        &self.program.id
    }

    pub(super) fn about(&self) -> About {
        let id = ContenderId::Program(self.program.id.clone());
        About::new(&self.program.id, "A program in Python.").with_id(&id.to_string())
    }

    /// See [`ProgramRuns::answer`].
    pub(crate) fn answer(
        &self,
        scenario: &Scenario,
        options: RunOptions,
    ) -> Result<Arc<ProgramAnswer>> {
        self.runs.answer(&self.program.source, scenario, options)
    }

    /// The answer if it is there. This wants no run.
    pub(crate) fn known_answer(
        &self,
        scenario: &Scenario,
        options: RunOptions,
    ) -> Option<Arc<ProgramAnswer>> {
        let run = WantedRun::new(&self.program.source, scenario, options).ok()?;
        self.runs.read(&run.key)
    }
}

#[test]
fn the_answers_that_were_used_last_are_kept() {
    let runs = ProgramRuns::default();
    let scenario = Scenario::default();
    let ask = |source: &str| runs.answer(source, &scenario, RunOptions::default());
    for source in ["a", "b", "c"] {
        assert!(ask(source).unwrap_err().is_wanted());
    }
    for run in runs.end_call() {
        runs.give(&run, ProgramAnswer { output: "x".repeat(1000), ..ProgramAnswer::default() });
    }
    for source in ["b", "c", "a"] {
        ask(source).unwrap();
    }
    runs.store().trim(3000);
    assert_eq!(["a", "b", "c"].map(|source| ask(source).is_ok()), [true, false, true]);
}
