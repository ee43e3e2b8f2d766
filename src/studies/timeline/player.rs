//! Goes from one moment to the next, and keeps the score.

use super::conditions::Conditions;
use super::moment::Running;
use super::stage::Stage;
use super::totals::{MomentSample, Totals};
use super::{Moment, Policy, Script, TimelineMetrics};
use crate::core::model::{Layout, NodeIndex, Report, evaluate};
use crate::core::scenario::Placement;
use std::sync::Arc;

pub(crate) struct Player {
    script: Arc<Script>,
    /// The moment that is played next, and its stage; `None` after the last.
    number: usize,
    stage: Option<Stage>,
    running: Running,
    totals: Totals,
}

/// All that is needed to play on from a moment.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub number: usize,
    conditions: Conditions,
    running: Running,
}

/// A moment with what the policy made of it.
pub(crate) struct Passage<'a, 'p> {
    pub moment: &'a Moment<'p>,
    pub(super) report: Report<'p>,
    pub(super) migrations: Vec<Migration>,
    pub sample: MomentSample,
}

pub(super) struct Migration {
    pub app: usize,
    pub bolts: Vec<NodeIndex>,
    pub pause_s: f64,
}

impl Player {
    pub(crate) fn new(script: Arc<Script>) -> Self {
        let mut conditions = script.start.clone();
        script.moments[0].1.iter().for_each(|&it| conditions.apply(it));
        let running =
            Running { layout: Layout(vec![None; conditions.apps.len()]), seniority: Vec::new() };
        Self::resume(script, Checkpoint { number: 0, conditions, running })
    }

    /// Its totals count from there.
    pub(super) fn resume(
        script: Arc<Script>,
        Checkpoint { number, conditions, running }: Checkpoint,
    ) -> Self {
        let stage = Some(Stage::new(&script, conditions, None));
        Self { script, number, stage, running, totals: Totals::default() }
    }

    pub(super) fn checkpoint(&self) -> Option<Checkpoint> {
        let conditions = self.stage.as_ref()?.conditions.clone();
        Some(Checkpoint { number: self.number, conditions, running: self.running.clone() })
    }

    pub(crate) fn played(&self) -> usize {
        self.number
    }

    /// Of the moments so far.
    pub(crate) fn metrics(&self) -> TimelineMetrics {
        self.totals.metrics()
    }

    pub(super) fn totals(&self) -> Totals {
        self.totals
    }

    /// The one that is played next.
    pub(crate) fn moment(&self) -> Option<Moment<'_>> {
        let stage = self.stage.as_ref()?;
        Some(Moment::new(&self.script, stage, &self.running, self.script.moments[self.number].0))
    }

    pub(crate) fn finish(&mut self, policy: &mut dyn Policy) -> TimelineMetrics {
        while self.step(policy, |_| ()).is_some() {}
        self.metrics()
    }

    /// Plays one moment, if one is left, and gives what `observe` makes of it.
    pub(crate) fn step<T>(
        &mut self,
        policy: &mut dyn Policy,
        observe: impl FnOnce(&Passage) -> T,
    ) -> Option<T> {
        let act = |moment: &Moment| {
            let deployment = policy.act(moment);
            assert!(
                std::ptr::eq(deployment.problem(), moment.problem()),
                "a policy must deploy the problem of its moment"
            );
            deployment.into_layout()
        };
        self.step_with(act, observe)
    }

    pub(crate) fn step_with<T>(
        &mut self,
        act: impl FnOnce(&Moment) -> Layout,
        observe: impl FnOnce(&Passage) -> T,
    ) -> Option<T> {
        let moment = self.moment()?;
        let passage = Passage::new(&moment, act(&moment), self.script.length_s(self.number));
        let (seen, running) = (observe(&passage), passage.running());
        let (sample, sinks) = (passage.sample, passage.report.arrivals().count());
        self.totals.add(&sample, sinks, self.script.whole.model.period_s);
        (self.running, self.number) = (running, self.number + 1);
        self.stage = self.stage.take().zip(self.script.moments.get(self.number)).map(
            |(stage, (_, changes))| {
                let mut conditions = stage.conditions.clone();
                changes.iter().for_each(|&it| conditions.apply(it));
                Stage::new(&self.script, conditions, Some(stage))
            },
        );
        Some(seen)
    }
}

impl<'a, 'p> Passage<'a, 'p> {
    pub(super) fn new(moment: &'a Moment<'p>, mut layout: Layout, length_s: f64) -> Self {
        let (problem, stage) = (moment.problem(), moment.stage);
        let mut report = evaluate(problem, &layout);
        // A policy adds loads in its own order. At the very brim they can round the other way here.
        while !report.fits() && layout.0.iter_mut().rev().find_map(Option::take).is_some() {
            report = evaluate(problem, &layout);
        }
        let migration = |(app, placed_on): (usize, &Option<crate::core::model::NodeServers>)| {
            let placed_on = placed_on.as_ref()?;
            let bolts: Vec<NodeIndex> = moment.migrants(app, |it| placed_on[it]).collect();
            let pause_s = || moment.pause_s(app, |it| placed_on[it]).min(length_s);
            (!bolts.is_empty()).then(|| Migration { app, pause_s: pause_s(), bolts })
        };
        let migrations: Vec<Migration> =
            report.admitted().0.iter().enumerate().filter_map(migration).collect();
        let mut metrics = report.metrics;
        let running = problem.apps.len() - metrics.rejected_apps;
        for &(app, _) in &stage.stranded {
            metrics.rejected_apps += 1;
            metrics.rejected_bolts += moment.script.whole.apps[app].bolts.len();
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
            paused_s: migrations.iter().fold(0.0, |sum, it| sum + it.pause_s),
        };
        Self { moment, report, migrations, sample }
    }

    pub(crate) fn placement(&self) -> Placement {
        self.report.admitted().to_placement(self.moment.problem())
    }

    /// One that was kept keeps its rank, and all others follow in file order.
    fn running(&self) -> Running {
        let Moment { stage, running, kept, .. } = self.moment;
        let mut layout = Layout(vec![None; running.layout.0.len()]);
        let mut has_stayed = vec![false; layout.0.len()];
        for ((placed_on, as_kept), &at) in
            self.report.admitted().0.iter().zip(&kept.layout().0).zip(&stage.apps)
        {
            layout.0[at] =
                placed_on.as_ref().map(|it| it.iter().map(|&it| stage.parts.servers[it]).collect());
            has_stayed[at] = placed_on.is_some() && placed_on == as_kept;
        }
        let stayed = running.seniority.iter().filter(|&&it| has_stayed[it]);
        let placed = stage.apps.iter().filter(|&&it| layout.0[it].is_some() && !has_stayed[it]);
        Running { seniority: stayed.chain(placed).copied().collect(), layout }
    }
}
