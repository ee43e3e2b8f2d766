//! Plays a timeline one moment at a time, and adds up the metrics.

use super::conditions::Conditions;
use super::moment::Running;
use super::snapshot::Snapshot;
use super::totals::{MomentSample, Totals};
use super::{BuiltInPolicy, Moment, Policy, Schedule, TimelineMetrics};
use crate::core::diagnostic::Result;
use crate::core::model::{Layout, NodeIndex, Problem, Report, evaluate};
use crate::core::scenario::{Kind, Placement};
use std::convert::Infallible;
use std::sync::Arc;

pub(crate) struct Player {
    schedule: Arc<Schedule>,
    /// The number of the moment that is played next.
    number: usize,
    /// The problem of that moment. It is `None` after the last.
    snapshot: Option<Snapshot>,
    running: Running,
    totals: Totals,
}

/// All that is needed to play on from a moment.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub number: usize,
    conditions: Conditions,
    running: Running,
    is_unchanged: bool,
}

/// A moment with what the policy made of it.
pub(crate) struct MomentResult<'a, 'p> {
    pub moment: &'a Moment<'p>,
    pub(super) report: Report<'p>,
    pub(super) migrations: Vec<Migration>,
    /// When each application's pause ends, which may be past. It is 0 if the application does not
    /// run.
    pub(super) resumes_s: Vec<f64>,
    pub sample: MomentSample,
}

pub(super) struct Migration {
    pub app: usize,
    pub bolts: Vec<NodeIndex>,
}

impl Player {
    pub(crate) fn new(schedule: Arc<Schedule>) -> Self {
        let mut conditions = schedule.start.clone();
        let (_, first_changes) = &schedule.moments[0];
        for &change in first_changes {
            conditions.apply(change);
        }
        let running = Running::of(Layout(vec![None; conditions.apps.len()]));
        Self::resume(schedule, Checkpoint { number: 0, conditions, running, is_unchanged: false })
    }

    /// Plays on from a checkpoint. The totals count from there.
    pub(super) fn resume(
        schedule: Arc<Schedule>,
        Checkpoint { number, conditions, running, is_unchanged }: Checkpoint,
    ) -> Self {
        let snapshot =
            Some(Snapshot { is_unchanged, ..Snapshot::new(&schedule, conditions, None) });
        Self { schedule, number, snapshot, running, totals: Totals::default() }
    }

    pub(super) fn checkpoint(&self) -> Option<Checkpoint> {
        let snapshot = self.snapshot.as_ref()?;
        Some(Checkpoint {
            number: self.number,
            conditions: snapshot.conditions.clone(),
            running: self.running.clone(),
            is_unchanged: snapshot.is_unchanged,
        })
    }

    pub(crate) fn played(&self) -> usize {
        self.number
    }

    /// The metrics of the moments that have been played.
    pub(crate) fn metrics(&self) -> TimelineMetrics {
        self.totals.metrics()
    }

    pub(crate) fn totals(&self) -> Totals {
        self.totals
    }

    /// The moment that is played next.
    pub(crate) fn moment(&self) -> Option<Moment<'_>> {
        let snapshot = self.snapshot.as_ref()?;
        Some(Moment::new(
            &self.schedule,
            snapshot,
            &self.running,
            self.schedule.moments[self.number].0,
        ))
    }

    pub(crate) fn finish(&mut self, policy: &mut dyn Policy) -> TimelineMetrics {
        while self.step(policy, |_| ()).is_some() {}
        self.metrics()
    }

    /// Plays one moment, if one is left, and gives what `observe` makes of it.
    pub(crate) fn step<T>(
        &mut self,
        policy: &mut dyn Policy,
        observe: impl FnOnce(&MomentResult) -> T,
    ) -> Option<T> {
        let act = |moment: &Moment| {
            let deployment = policy.act(moment);
            assert!(
                std::ptr::eq(deployment.problem(), moment.problem()),
                "a policy must deploy the problem of its moment"
            );
            debug_assert!(deployment.matches_rebuild());
            deployment.into_layout()
        };
        self.step_with(act, observe)
    }

    /// As `step`, for a policy whose placer may be a program. If that has no placement for the
    /// moment, nothing changes, so the step can be taken again.
    pub(crate) fn try_step<T>(
        &mut self,
        policy: &BuiltInPolicy,
        observe: impl FnOnce(&MomentResult) -> T,
    ) -> Result<Option<T>> {
        let act = |moment: &Moment| {
            let deployment = policy.deploy(moment)?;
            debug_assert!(deployment.matches_rebuild());
            Ok(deployment.into_layout())
        };
        self.try_step_with(act, observe)
    }

    /// As `step`, with a layout from `act` in place of a policy.
    pub(crate) fn step_with<T>(
        &mut self,
        act: impl FnOnce(&Moment) -> Layout,
        observe: impl FnOnce(&MomentResult) -> T,
    ) -> Option<T> {
        let Ok(observed) = self.try_step_with(|it| Ok::<_, Infallible>(act(it)), observe);
        observed
    }

    fn try_step_with<T, E>(
        &mut self,
        act: impl FnOnce(&Moment) -> Result<Layout, E>,
        observe: impl FnOnce(&MomentResult) -> T,
    ) -> Result<Option<T>, E> {
        let Some(moment) = self.moment() else { return Ok(None) };
        let result = MomentResult::new(&moment, act(&moment)?, self.schedule.length_s(self.number));
        let observed = observe(&result);
        let running = result.running();
        let sample = result.sample;
        let sinks = result.report.arrivals().count();
        self.totals.add(&sample, sinks, self.schedule.whole.model.period_s);
        self.running = running;
        self.number += 1;
        if let Some(ended) = self.snapshot.take()
            && let Some((_, changes)) = self.schedule.moments.get(self.number)
        {
            let mut conditions = ended.conditions.clone();
            for &change in changes {
                conditions.apply(change);
            }
            self.snapshot = Some(Snapshot::new(&self.schedule, conditions, Some(ended)));
        }
        Ok(Some(observed))
    }
}

/// Scores the layout of a solver or a policy, which adds loads in its own order. On a resource that
/// is all but full they can round the other way here, and then the last applications are dropped
/// until the rest fit.
pub(crate) fn evaluate_what_fits(problem: &Problem, mut layout: Layout) -> Report<'_> {
    let mut report = evaluate(problem, &layout);
    while !report.fits() && layout.0.iter_mut().rev().find_map(Option::take).is_some() {
        report = evaluate(problem, &layout);
    }
    report
}

impl<'a, 'p> MomentResult<'a, 'p> {
    pub(super) fn new(moment: &'a Moment<'p>, layout: Layout, length_s: f64) -> Self {
        let problem = moment.problem();
        let snapshot = moment.snapshot;
        let report = evaluate_what_fits(problem, layout);
        let mut migrations = Vec::new();
        let mut resumes_s = vec![0.0; problem.apps.len()];
        for (app, placed_on) in report.admitted().0.iter().enumerate() {
            let Some(placed_on) = placed_on else { continue };
            resumes_s[app] = moment.resumes_s(app);
            let bolts: Vec<NodeIndex> = moment.migrating_bolts(app, |it| placed_on[it]).collect();
            if !bolts.is_empty() {
                let end_s = moment.at_s + moment.pause_s(app, |it| placed_on[it]);
                resumes_s[app] = resumes_s[app].max(end_s);
                migrations.push(Migration { app, bolts });
            }
        }
        let paused_s = resumes_s.iter().map(|it| (it - moment.at_s).clamp(0.0, length_s));
        let mut metrics = report.metrics;
        let running = report.admitted().0.iter().flatten().count();
        for &(app, _) in &snapshot.blocked {
            let components = &moment.schedule.scenario.apps[app].components;
            let bolts = components.iter().filter(|it| it.kind == Kind::Bolt);
            metrics.rejected_apps += 1;
            metrics.rejected_bolts +=
                bolts.map(|it| it.replicas.unwrap_or(1) as usize).sum::<usize>();
        }
        let sinks = report.arrivals().count();
        let sample = MomentSample {
            at_s: moment.at_s,
            length_s,
            metrics,
            power_w: report.loads().energy_j() / problem.model.period_s,
            mean_delay: metrics.total_delay.filter(|_| sinks > 0).map(|it| it / sinks as f64),
            present: running + metrics.rejected_apps,
            running,
            migrations: migrations.iter().map(|it| it.bolts.len()).sum(),
            paused_s: paused_s.fold(0.0, |sum, it| sum + it),
        };
        Self { moment, report, migrations, resumes_s, sample }
    }

    pub(crate) fn placement(&self) -> Placement {
        self.report.admitted().to_placement(self.moment.problem())
    }

    /// What runs after this moment. An application that stayed keeps its age, and all others follow
    /// in file order.
    fn running(&self) -> Running {
        let Moment { snapshot, running, kept, .. } = self.moment;
        let mut layout = Layout(vec![None; running.layout.0.len()]);
        let mut has_stayed = vec![false; layout.0.len()];
        for ((placed_on, as_kept), &at) in
            self.report.admitted().0.iter().zip(&kept.layout().0).zip(&snapshot.apps)
        {
            layout.0[at] = placed_on
                .as_ref()
                .map(|it| it.iter().map(|&it| snapshot.parts.servers[it]).collect());
            has_stayed[at] = placed_on.is_some() && placed_on == as_kept;
        }
        let stayed = running.oldest_first.iter().filter(|&&it| has_stayed[it]);
        let placed = snapshot.apps.iter().filter(|&&it| layout.0[it].is_some() && !has_stayed[it]);
        let mut resumes_s = vec![0.0; layout.0.len()];
        for (&at, &end_s) in snapshot.apps.iter().zip(&self.resumes_s) {
            resumes_s[at] = end_s;
        }
        Running { oldest_first: stayed.chain(placed).copied().collect(), layout, resumes_s }
    }
}
