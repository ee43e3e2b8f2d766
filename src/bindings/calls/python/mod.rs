//! The calls of the Python package, beside those that it shares with the npm package.

mod experiment;
mod planning;
mod playback;
mod progress;
mod reading;

pub use experiment::Experiment;
pub use planning::Planning;
pub use playback::Playback;
pub use progress::ProgressLines;

use super::programs::checked_placement;
use super::share::package::{self, read};
use super::{Nothing, Session};
use crate::algorithms;
use crate::api::export::{self, ExportKind};
use crate::api::{OpenScenario, Outcome, generating};
use crate::core::diagnostic::{Result, catalogue};
use crate::core::model::{Problem, evaluate};
use crate::core::progress::listen;
use crate::core::scenario::{ContenderId, KeptPlacement, Placement, Recipe, Scenario, WhatIf};
use crate::io::share::{Document, Form};
use crate::sweep::own::{misfit, read_answer};
use serde::{Deserialize, Serialize};

// Scenarios come as text, so that the limits and version checks of a file apply to them.
calls! {
    assumed(String) -> Option<String>;
    baselines(Nothing) -> Vec<String>;
    completed(String) -> Scenario;
    generate(GenerateRequest) -> Scenario;
    export((String, ExportKind)) -> String;
    judge((String, String)) -> Judged;
    given_to_program(String) -> Scenario;
    program_placement((String, String)) -> Result<Placement, String>;
    link((Showing, String)) -> String;
    charts(Showing) -> Vec<String>;
}

/// Answers a call with JSON. `bytes` are the file that the call reads, if any. A long call gives
/// `log` an occasional line on its progress.
pub fn call(
    name: &str,
    request: &str,
    bytes: Vec<u8>,
    log: impl Fn(String) + 'static,
) -> Result<String> {
    let Some(stage) = progress::stage_of(name) else { return answer(name, request, bytes) };
    let mut lines = ProgressLines::start();
    let hear = move |share| lines.line(stage, share).into_iter().for_each(&log);
    listen(hear, || answer(name, request, bytes))
}

fn answer(name: &str, request: &str, bytes: Vec<u8>) -> Result<String> {
    let session = &mut Session { bytes, ..Session::default() };
    let reply = [dispatch, reading::dispatch, package::dispatch]
        .iter()
        .find_map(|it| it(session, name, request));
    reply.unwrap_or_else(|| Err(catalogue::unknown_python_call().error_at(name)))
}

fn assumed(_: &mut Session, scenario: String) -> Result<Option<String>> {
    Ok(read(&scenario)?.assumed_sentence(None))
}

fn baselines(_: &mut Session, (): Nothing) -> Result<Vec<String>> {
    Ok(algorithms::baseline_ids())
}

/// With the defaults of the fields that are left out.
fn completed(_: &mut Session, scenario: String) -> Result<Scenario> {
    read(&scenario)
}

#[derive(Deserialize)]
struct GenerateRequest {
    recipe: Recipe,
    network: Option<String>,
    starters: Vec<String>,
}

fn generate(
    _: &mut Session,
    GenerateRequest { recipe, network, starters }: GenerateRequest,
) -> Result<Scenario> {
    generating::generate(&recipe, network.as_deref().map(read).transpose()?, &starters)
}

fn export(_: &mut Session, (scenario, kind): (String, ExportKind)) -> Result<String> {
    let scenario = read(&scenario)?;
    scenario.refuse_if_invalid()?;
    export::export(&scenario, &WhatIf::default(), kind)
}

/// What a person's own function made of a scenario.
#[derive(Serialize)]
struct Judged {
    /// `None` if it gave no valid placement.
    outcome: Option<Outcome>,
    failure: Option<String>,
}

fn judge(_: &mut Session, (scenario, placement): (String, String)) -> Result<Judged> {
    let problem = Problem::new(&read(&scenario)?)?;
    Ok(match read_answer(&problem, Ok(placement)) {
        Ok(layout) => Judged {
            outcome: Some(Outcome::of_layout(&problem, &layout)),
            failure: misfit(&evaluate(&problem, &layout)),
        },
        Err(failure) => Judged { outcome: None, failure: Some(failure) },
    })
}

fn given_to_program(_: &mut Session, scenario: String) -> Result<Scenario> {
    algorithms::given_to_program(&read(&scenario)?)
}

/// What the page makes of a program's placement: all that the evaluator admits, or why it is refused.
fn program_placement(
    _: &mut Session,
    (scenario, placement): (String, String),
) -> Result<Result<Placement, String>> {
    let problem = Problem::new(&read(&scenario)?)?;
    let layout = read_answer(&problem, checked_placement(&problem, Some(placement)));
    Ok(layout.map(|it| evaluate(&problem, &it).admitted().to_placement(&problem)))
}

/// A scenario with further contenders: an algorithm's id, or a name with its placement.
#[derive(Deserialize)]
struct Showing {
    scenario: String,
    contenders: Vec<(String, Option<Placement>)>,
}

impl Showing {
    /// It opens on the last of them.
    fn document(self) -> Result<Document> {
        let mut document = Document::from(read(&self.scenario)?);
        let scenario = &mut document.scenario;
        for (name, placement) in self.contenders {
            let id = placement
                .as_ref()
                .map_or(name.as_str().into(), |_| ContenderId::Kept(name.clone()));
            if let Some(placement) = placement {
                scenario.contenders.retain(|it| it.name != name);
                scenario.contenders.push(KeptPlacement { name, placement });
            } else if !crate::api::algorithms(scenario).contains(&name) {
                scenario.algorithms = [algorithms::chosen(scenario), vec![name]].concat();
            }
            document.view.insert("contender".into(), id.to_string().into());
        }
        Ok(document)
    }
}

fn link(_: &mut Session, (showing, base): (Showing, String)) -> Result<String> {
    showing.document()?.to_link(&base, Form::Fragment)
}

/// The comparison of the contenders, as SVG.
fn charts(_: &mut Session, showing: Showing) -> Result<Vec<String>> {
    let charts = OpenScenario::new(showing.document()?.scenario)?.bar_charts();
    Ok(charts.iter().map(|it| it.to_svg(340, 90 + 24 * it.series.len() as u32)).collect())
}
