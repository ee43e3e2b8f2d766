//! The job that simulates a placement tuple by tuple, and the chart that compares several such runs.

use super::{Job, current, report, start};
use crate::algorithms::Wait;
use crate::api::OpenScenario;
use crate::bindings::calls::{Nothing, Session};
use crate::core::diagnostic::Result;
use crate::core::event_queue::NEVER;
use crate::core::scenario::ContenderId;
use crate::present::charts::{Chart, Style};
use crate::present::contenders::ContenderLabel;
use crate::simulation::{
    Findings, Simulation, SimulationSettings, SinkFindings, TupleSnapshot, tails_chart,
};
use serde::{Deserialize, Serialize};

calls! {
    simulation_start(SimulationRequest) -> SimulationStart;
    simulation_report(SinkChoice) -> SimulationReport = report::<SimulationJob>;
    simulation_watch(f64) -> TupleSnapshot;
    simulation_tails_reset(Nothing) -> Nothing;
    simulation_tails_add(SimulatedContender) -> Chart;
}

const EVENTS_PER_STEP: u64 = 20_000;
const QUEUES_SHOWN: usize = 5;

pub(in crate::bindings::calls) struct SimulationJob {
    simulation: Simulation,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct SimulationRequest {
    contender: ContenderId,
    settings: SimulationSettings,
}

/// The sink to report on in detail.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct SinkChoice {
    app: Option<String>,
    sink: Option<String>,
    style: Style,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct SimulationReport {
    /// The simulated time at which the run ends.
    end_s: f64,
    summary: String,
    notes: Vec<String>,
    /// Each sink's application and id.
    sinks: Vec<(String, String)>,
    chosen: Option<SinkFindings>,
    histogram: Option<Chart>,
    against_formula: Chart,
    /// The longest queues, each with its name, utilisation and mean length.
    queues: Vec<(String, f64, f64)>,
}

impl SinkChoice {
    /// The index of the named sink. If that is not simulated, it is the application's worst sink,
    /// or else the worst of all.
    fn index_in(&self, findings: &Findings) -> usize {
        let is_of_app = |sink: &SinkFindings| Some(&sink.app) == self.app.as_ref();
        let is_named =
            |sink: &SinkFindings| is_of_app(sink) && Some(&sink.sink) == self.sink.as_ref();
        if let Some(index) = findings.sinks.iter().position(is_named) {
            return index;
        }
        let ranked = findings.worst_first();
        let worst = ranked.iter().find(|(_, sink)| is_of_app(sink)).or(ranked.first());
        worst.map_or(0, |(index, _)| *index)
    }
}

impl Job for SimulationJob {
    type Request = SimulationRequest;
    type Query = SinkChoice;
    type Report = SimulationReport;

    fn start(open: &mut OpenScenario, request: SimulationRequest) -> Result<Self> {
        Ok(Self { simulation: open.simulation(&request.contender, request.settings)? })
    }

    fn estimated_s(&self) -> Option<f64> {
        Some(self.simulation.estimated_s())
    }

    fn advance(&mut self, steps: u32) -> Result<()> {
        self.simulation.advance(NEVER, EVENTS_PER_STEP * u64::from(steps));
        Ok(())
    }

    fn progress(&self) -> f64 {
        self.simulation.progress()
    }

    fn result(&mut self, choice: SinkChoice) -> Result<SimulationReport> {
        let simulation = &mut self.simulation;
        let findings = simulation.findings();
        let index = choice.index_in(&findings);
        let chosen = findings.sinks.get(index).cloned();
        let queues = findings.longest_queues().into_iter().take(QUEUES_SHOWN);
        Ok(SimulationReport {
            end_s: simulation.end_s,
            sinks: findings.sinks.iter().map(|it| (it.app.clone(), it.sink.clone())).collect(),
            histogram: chosen.as_ref().map(|sink| simulation.histogram(index, sink, choice.style)),
            chosen,
            against_formula: findings.against_formula(index, choice.style),
            queues: queues.map(|it| (it.name.clone(), it.utilisation, it.queue)).collect(),
            summary: findings.summary,
            notes: findings.notes,
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct SimulationStart {
    /// The simulated seconds in one second on screen at which single tuples can be followed by eye.
    pace: f64,
    long_wait: Option<Wait>,
}

fn simulation_start(session: &mut Session, request: SimulationRequest) -> Result<SimulationStart> {
    let long_wait = start::<SimulationJob>(session, request)?;
    Ok(SimulationStart { pace: simulation(session)?.watchable_pace(), long_wait })
}

fn simulation(session: &mut Session) -> Result<&mut Simulation> {
    Ok(&mut current::<SimulationJob>(session)?.simulation)
}

/// Runs for some simulated seconds, and replies with where the tuples then are.
fn simulation_watch(session: &mut Session, seconds: f64) -> Result<TupleSnapshot> {
    Ok(simulation(session)?.watch(seconds))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct SimulatedContender {
    contender: ContenderLabel,
    rejected_apps: usize,
}

/// One finished run in the chart that compares the contenders' tail latencies.
pub(in crate::bindings::calls) struct ComparedSimulation {
    simulated: SimulatedContender,
    findings: Findings,
}

fn simulation_tails_reset(session: &mut Session, (): Nothing) -> Result<Nothing> {
    session.compared_simulations.clear();
    Ok(())
}

/// Adds the run that has just ended to the comparison, and replies with the chart so far.
fn simulation_tails_add(session: &mut Session, simulated: SimulatedContender) -> Result<Chart> {
    let findings = simulation(session)?.findings();
    session.compared_simulations.push(ComparedSimulation { simulated, findings });
    let runs = session.compared_simulations.iter();
    Ok(tails_chart(
        runs.map(|run| (&run.simulated.contender, &run.findings, run.simulated.rejected_apps)),
    ))
}
