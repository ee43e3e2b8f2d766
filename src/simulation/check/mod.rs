//! Checks a placement's deadlines by simulation, under the assumptions of the delay formula.
//!
//! It is a sequential test of up to three runs, each four times as long as the one before. A longer
//! run is made only for the sinks that are still in doubt, and only with the applications that can
//! affect them, so that a fast application elsewhere does not use up the steps.

mod result;
mod sink;

#[cfg(test)]
mod tests;

pub(crate) use result::CheckedDeadlines;
pub(crate) use sink::CheckedSink;
#[cfg(test)]
pub(super) use sink::SinkOutcome;

use super::engine::{CPU_SECONDS_PER_STEP, Simulation, longest_run_s};
use super::queueing_network::QueueingNetwork;
use super::settings::SimulationSettings;
use crate::core::event_queue::NEVER;
use crate::core::keyed::inserted;
use crate::core::model::{Layout, Problem, Resource, evaluate};
use crate::core::units::rounded;
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

/// The steps of each run, as a share of the most that one may take.
const RUN_LENGTHS: [f64; 3] = [1.0 / 16.0, 1.0 / 4.0, 1.0];
/// Most checks end after their first run or their second, which is this share of the longest check.
const USUAL_SHARE: f64 = 0.25;

pub(crate) struct DeadlineCheck {
    problem: Problem,
    layout: Layout,
    seed: u32,
    most_steps: f64,
    /// Each sink as the last finished run with its application found it.
    sinks: Vec<CheckedSink>,
    /// This is `None` once the check is done.
    run: Option<Run>,
}

struct Run {
    /// An index into `RUN_LENGTHS`.
    number: usize,
    /// Whether each application takes part.
    has_app: Vec<bool>,
    simulation: Simulation,
}

impl DeadlineCheck {
    /// The longest run then takes a few seconds to compute.
    pub(crate) const DEFAULT_STEPS: f64 = 4e7;

    /// No run takes much more than `most_steps`. If the placement is beyond the simulator's limits,
    /// the check is done at once, and every deadline for a share of the tuples is unchecked.
    pub(crate) fn new(problem: &Problem, layout: &Layout, seed: u32, most_steps: f64) -> Self {
        let problem = problem.with_max_utilisation(1.0);
        let report = evaluate(&problem, layout);
        let apps = problem.apps().filter(|&app| report.admitted().0[app].is_some());
        let app_of_each_sink =
            apps.flat_map(|app| problem.apps[app].sinks.iter().map(move |_| app));
        let sinks = app_of_each_sink
            .zip(report.arrivals())
            .map(|(app, arrival)| CheckedSink::before_any_run(app, &arrival, problem.model.delay))
            .collect();
        let layout = report.deployment.into_layout();
        let mut check = Self { problem, layout, seed, most_steps, sinks, run: None };
        check.run = check.start_run(0, vec![true; check.problem.apps.len()]);
        check
    }

    /// Simulates about this many steps, and says whether the check is done. The result does not
    /// depend on how the steps are divided among the calls.
    pub(crate) fn advance(&mut self, steps: u64) -> bool {
        if let Some(run) = &mut self.run {
            run.simulation.advance(NEVER, steps);
        }
        if let Some(run) = self.run.take_if(|it| it.simulation.progress() >= 1.0) {
            self.record(&run);
            self.run = self.run_after(&run);
        }
        self.run.is_none()
    }

    /// The share of the greatest possible work that is done. It is exactly 1 once the check is.
    pub(crate) fn progress(&self) -> f64 {
        let Some(Run { number, simulation, .. }) = &self.run else { return 1.0 };
        let earlier: f64 = RUN_LENGTHS[..*number].iter().sum();
        (earlier + RUN_LENGTHS[*number] * simulation.progress()) / RUN_LENGTHS.iter().sum::<f64>()
    }

    /// The seconds of computing that a check with these steps takes if it needs every run.
    pub(crate) fn longest_s(most_steps: f64) -> f64 {
        most_steps * RUN_LENGTHS.iter().sum::<f64>() * CPU_SECONDS_PER_STEP
    }

    /// The seconds that it usually takes.
    pub(crate) fn usual_s(most_steps: f64) -> f64 {
        USUAL_SHARE * Self::longest_s(most_steps)
    }

    /// What the finished runs have found.
    pub(crate) fn result(&self) -> CheckedDeadlines {
        CheckedDeadlines { sinks: self.sinks.clone() }
    }

    fn record(&mut self, run: &Run) {
        let findings = run.simulation.findings();
        let apps = run.simulation.queueing.sinks.iter().map(|it| it.app);
        // An application without bolts is simulated even if the run does not ask for it.
        let found = apps.zip(&findings.sinks).filter(|&(app, _)| run.has_app[app]);
        let sinks = self.sinks.iter_mut().filter(|it| run.has_app[it.app_index]);
        for (sink, (_, found)) in sinks.zip(found) {
            sink.record(found, &findings);
        }
    }

    /// Starts the next run, unless even the longest could settle nothing more.
    fn run_after(&self, run: &Run) -> Option<Run> {
        let number = run.number + 1;
        let length = RUN_LENGTHS.get(number).filter(|_| !run.simulation.has_overflowed())?;
        let in_doubt =
            || self.sinks.iter().filter(|it| run.has_app[it.app_index] && it.is_in_doubt());
        let has_app = self.apps_connected_to(in_doubt().map(|it| it.app_index));
        let next = self.start_run(number, has_app)?;
        let last_s = next.simulation.end_s / length;
        let times_longer = last_s / run.simulation.end_s;
        let can_settle = in_doubt().any(|it| it.could_be_settled_by(times_longer));
        (next.simulation.end_s > run.simulation.end_s && can_settle).then_some(next)
    }

    fn start_run(&self, number: usize, has_app: Vec<bool>) -> Option<Run> {
        let places = self.layout.0.iter().zip(&has_app);
        let layout = Layout(places.map(|(it, &has)| it.clone().filter(|_| has)).collect());
        let layout = evaluate(&self.problem, &layout).deployment.into_layout();
        let queueing = QueueingNetwork::new(&self.problem, &layout).ok()?;
        let longest_s = longest_run_s(&queueing);
        let wanted_s = self.most_steps * RUN_LENGTHS[number] / queueing.steps_per_s;
        let seconds = Some(rounded(wanted_s.min(longest_s), 2).min(longest_s));
        let settings = SimulationSettings { seed: self.seed, seconds, ..Default::default() };
        let simulation = Simulation::new(&self.problem, &layout, settings).ok()?;
        Some(Run { number, has_app, simulation })
    }

    /// Whether each application is one of these, or shares a queue with one, directly or through others.
    fn apps_connected_to(&self, apps: impl Iterator<Item = usize>) -> Vec<bool> {
        let network = &self.problem.network;
        let mut groups = UnionFind::new(self.problem.apps.len());
        let mut first_user = BTreeMap::new();
        for (index, (app, placed_on)) in self.problem.apps.iter().zip(&self.layout.0).enumerate() {
            let Some(placed_on) = placed_on else { continue };
            let servers = app.bolts.iter().map(|&it| Resource::Server(placed_on[it]));
            let routes = app
                .streams
                .iter()
                .flat_map(|it| network.route(placed_on[it.from], placed_on[it.to]));
            for queue in servers.chain(routes.flatten().map(Resource::Channel)) {
                groups.union(index, *first_user.entry(queue).or_insert(index));
            }
        }
        let wanted: BTreeSet<usize> = inserted(apps.map(|app| groups.find(app)));
        self.problem.apps().map(|app| wanted.contains(&groups.find(app))).collect()
    }
}
