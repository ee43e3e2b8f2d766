//! Runs a greedy algorithm. It takes the applications in turn, and admits each whole or leaves no
//! trace of it.
//!
//! A run stores no decisions. To show one, [`Runner::step`] rebuilds the state before its application
//! and places that application again with an observer.

use super::attempt::PartialPlacement;
use super::{
    Attempt, Cause, Decision, GreedySolver, Observer, Recorder, Refused, Run, Silent, Trace,
    Verdict,
};
use crate::core::keyed::inserted;
use crate::core::model::{Deployment, Layout, Loads, NodeServers, Obstacle, Problem};
use crate::core::progress;

/// A greedy run in progress. Admitted applications never move, so it can be measured at any point.
pub(crate) struct Runner<'p> {
    greedy: GreedySolver,
    deployment: Deployment<'p>,
    /// How many applications have had their turn.
    done: usize,
    seed: u32,
}

/// One step of a run, replayed in full.
pub(crate) struct Step<'p> {
    /// It is `None` if the application has no bolts, or was rejected before any choice.
    pub decision: Option<Decision>,
    pub app: usize,
    /// The application's servers once this step is taken.
    pub placed_on: NodeServers,
    /// The cause, on the last step of a rejected application.
    pub rejected: Option<Cause>,
    /// The applications before this one, and as much of this one as is placed.
    pub deployment: Deployment<'p>,
}

/// At which point an attempt failed.
enum Failure {
    /// A stream from a spout straight to a sink does not fit.
    DirectStream(Obstacle),
    /// A decision found no server.
    NoServer,
    /// Every bolt has a server, but together they do not fit.
    Whole(Obstacle),
}

struct AttemptResult<O> {
    placed_on: NodeServers,
    failure: Option<Failure>,
    steps: u32,
    approximate: bool,
    observer: O,
}

impl Failure {
    /// The cause as data. That of `NoServer` is known only from `last`, the decision that found no
    /// server.
    fn cause(&self, last: Option<&Decision>, others: &Loads) -> Option<Cause> {
        match *self {
            Self::DirectStream(obstacle) => Some(Cause::DirectStream(obstacle)),
            Self::Whole(obstacle) => Some(Cause::Whole(obstacle)),
            Self::NoServer => last.map(|it| Cause::of(it, others)),
        }
    }
}

impl AttemptResult<Recorder> {
    /// The cause of the failure, provided that the recorded decision was the last one.
    fn cause(&self, others: &Loads) -> Option<Cause> {
        self.failure.as_ref()?.cause(self.observer.decision.as_ref(), others)
    }
}

impl<'p> Runner<'p> {
    pub(crate) fn new(problem: &'p Problem, greedy: &GreedySolver) -> Self {
        let deployment = Deployment::new(problem);
        Self { greedy: greedy.clone(), deployment, done: 0, seed: problem.seed }
    }

    /// Places applications until `count` of them, or all, have had their turn.
    pub(crate) fn advance_to(&mut self, count: usize) -> &Deployment<'p> {
        while self.done < count.min(self.deployment.problem().apps.len()) {
            self.place_next();
        }
        &self.deployment
    }

    /// Gives one application that is not admitted its turn, beside all that are. Says whether it got in.
    pub(crate) fn offer(greedy: &GreedySolver, deployment: &mut Deployment, app: usize) -> bool {
        let seed = deployment.problem().seed;
        try_app(app, deployment, seed, Silent, |it| greedy.0.place_silently(it)).failure.is_none()
    }

    /// Why the algorithm could not add an application to a deployment. It is `None` if it could.
    pub(crate) fn refusal(
        greedy: &GreedySolver,
        deployment: &mut Deployment,
        app: usize,
    ) -> Option<Cause> {
        let seed = deployment.problem().seed;
        let tried = try_app(app, deployment, seed, Silent, |it| greedy.0.place_silently(it));
        if tried.failure.is_none() {
            deployment.remove(app);
            return None;
        }
        let recorder = Recorder { wanted: tried.steps - 1, decision: None };
        try_app(app, deployment, seed, recorder, |it| greedy.0.place_recorded(it))
            .cause(&deployment.loads)
    }

    /// Gives every remaining application its turn, and notes each in the trace.
    pub(super) fn finish(mut self, seed: u32, trace: &mut Trace) -> Deployment<'p> {
        self.seed = seed;
        let problem = self.deployment.problem();
        for app in problem.apps().skip(self.done) {
            progress::report(app as f64 / problem.apps.len() as f64);
            let AttemptResult { failure, steps, approximate, .. } = self.place_next();
            trace.steps.push(steps);
            trace.approximate |= failure.is_none() && approximate;
            if let Some(failure) = failure.filter(|_| trace.wants_causes) {
                // Nothing watched the decision that found no server, so it is made once more.
                let cause = failure
                    .cause(None, &self.deployment.loads)
                    .or_else(|| self.watch(app, steps - 1).cause(&self.deployment.loads));
                trace.causes.extend(cause.map(|cause| (app, cause)));
            }
        }
        self.deployment
    }

    /// A runner in the state that an earlier run had after its first `count` applications.
    fn after(problem: &'p Problem, greedy: &GreedySolver, run: &Run, count: usize) -> Self {
        let deployment = Deployment::of(problem, Layout(run.layout.0[..count].to_vec()));
        Self { greedy: greedy.clone(), deployment, done: count, seed: problem.seed }
    }

    /// Gives what a run from the start would, but reuses the first `count` applications of an
    /// earlier run. That run must have had the same network and the same first `count`
    /// applications.
    pub(crate) fn resume(
        problem: &'p Problem,
        greedy: &GreedySolver,
        earlier: Run,
        count: usize,
    ) -> Run {
        // The trace does not say which application made the run approximate, so none is reused.
        let count = if earlier.trace.approximate { 0 } else { count };
        let runner = Self::after(problem, greedy, &earlier, count);
        let mut trace = Trace { approximate: false, ..earlier.trace };
        trace.steps.truncate(count);
        trace.causes = inserted(trace.causes.into_iter().take_while(|&(app, _)| app < count));
        let deployment = runner.finish(problem.seed, &mut trace);
        Run { layout: deployment.into_layout(), trace }
    }

    /// Replays step `number` of application `app` of a finished run.
    pub(crate) fn step(
        problem: &'p Problem,
        greedy: &GreedySolver,
        run: &Run,
        app: usize,
        number: u32,
    ) -> Step<'p> {
        let mut runner = Self::after(problem, greedy, run, app);
        let mut deployment = runner.deployment.clone();
        let result = runner.watch(app, number);
        let is_last = number + 1 == result.steps;
        let rejected = result.cause(&deployment.loads).filter(|_| is_last);
        let mut decision = result.observer.decision;
        // This step shows the loads without the application, so its figures must be against those.
        if let Some(decision) = &mut decision
            && rejected.is_some()
        {
            for verdict in &mut decision.verdicts {
                if let Verdict::Blocked(obstacle) = verdict {
                    *obstacle = obstacle.for_whole_app(&deployment.loads);
                }
            }
        }
        let placed_on = match &decision {
            Some(Decision { subject, winner: Some(winner), placed_on: before, .. }) if !is_last => {
                let app = &problem.apps[app];
                let mut placed_on = before.clone();
                for &bolt in &app.bolts {
                    if subject.covers(app, before, bolt) {
                        placed_on[bolt] = *winner;
                    }
                }
                placed_on
            }
            Some(Decision { winner: None, placed_on, .. }) => placed_on.clone(),
            _ => result.placed_on,
        };
        if rejected.is_none() {
            deployment.put(app, placed_on.clone());
        }
        Step { decision, app, placed_on, rejected, deployment }
    }

    fn place_next(&mut self) -> AttemptResult<Silent> {
        self.done += 1;
        try_app(self.done - 1, &mut self.deployment, self.seed, Silent, |it| {
            self.greedy.0.place_silently(it)
        })
    }

    fn watch(&mut self, app: usize, wanted: u32) -> AttemptResult<Recorder> {
        let recorder = Recorder { wanted, decision: None };
        try_app(app, &mut self.deployment, self.seed, recorder, |it| {
            self.greedy.0.place_recorded(it)
        })
    }
}

/// Admits the application if it can, and else leaves the deployment as it was.
fn try_app<O: Observer>(
    index: usize,
    deployment: &mut Deployment,
    seed: u32,
    observer: O,
    place: impl FnOnce(&mut Attempt<O>) -> Result<(), Refused>,
) -> AttemptResult<O> {
    let app = &deployment.problem().apps[index];
    let (loads, occupancy) = deployment.loads_and_occupancy();
    let start = loads.checkpoint();
    loads.add_pins(app);
    let mut failure = None;
    if !loads.add_direct_streams(app) {
        let obstacle = loads.obstacle_since(start, app, &app.pins).expect("it did not fit");
        failure = Some(Failure::DirectStream(obstacle));
    }

    let partial = PartialPlacement { app, loads, occupancy, placed_on: app.pins.clone() };
    let mut attempt = Attempt { partial, observer, seed, decisions: 0, approximate: false };
    if failure.is_none() && !app.bolts.is_empty() && place(&mut attempt).is_err() {
        failure = Some(Failure::NoServer);
    }
    let Attempt {
        partial: PartialPlacement { placed_on, loads, .. },
        observer,
        decisions,
        approximate,
        ..
    } = attempt;
    // The application is loaded again in the evaluator's order, so that both round alike.
    loads.undo(start);
    if failure.is_none() {
        failure = deployment.try_put(index, &placed_on).err().map(Failure::Whole);
    }
    AttemptResult { placed_on, failure, steps: decisions.max(1), approximate, observer }
}
