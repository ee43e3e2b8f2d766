//! A played timeline that can be looked at anywhere. It keeps figures and sentences for every
//! moment, but placements only at a bounded number of checkpoints, from which it plays again.

use super::log::{EffectLog, capped, events_in_words};
use super::player::Checkpoint;
use super::scene::Scene;
use super::totals::{MomentSample, Totals};
use super::{BuiltInPolicy, Moment, MomentResult, Player, Schedule, TimelineMetrics};
use crate::core::diagnostic::{Result, quoted};
use crate::core::scenario::{KeptPlacement, Scenario};
use crate::core::units::Unit;
use serde::Serialize;
use std::sync::Arc;

const MAX_CHECKPOINTS: usize = 512;
/// The limit on the size of all checkpoints together, counting each node, server and link.
const MAX_CHECKPOINT_ENTRIES: usize = 2_000_000;
/// How many entries of the log a frame has on either side of its moment.
const NEARBY_LOG_ENTRIES: usize = 15;

pub(crate) struct Recording {
    schedule: Arc<Schedule>,
    pub policy: BuiltInPolicy,
    player: Player,
    effect_log: EffectLog,
    pub(super) samples: Vec<MomentSample>,
    /// The sentences of each moment.
    effects: Vec<Vec<String>>,
    /// There is one checkpoint for every `spacing` moments.
    checkpoints: Vec<Checkpoint>,
    spacing: usize,
    /// A player just after the moment that was last revisited, so that going through the moments in
    /// order is quick.
    cursor: Option<Player>,
}

/// One moment, by the ids and indices of the whole scenario.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct TimelineFrame {
    number: usize,
    sample: MomentSample,
    #[serde(flatten)]
    scene: Scene,
    log: Vec<LogEntry>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct LogEntry {
    number: usize,
    pub at_s: f64,
    pub happened: String,
    pub effects: Vec<String>,
}

impl Recording {
    pub(crate) fn new(schedule: Arc<Schedule>, policy: BuiltInPolicy) -> Self {
        let whole = &schedule.whole;
        let network = &schedule.whole.network;
        let nodes: usize = whole.apps.iter().map(|it| it.nodes.len() + 16).sum();
        let entries = 1 + nodes + network.servers().len() + 2 * network.link_ends().len();
        let spacing = schedule
            .moment_count()
            .div_ceil((MAX_CHECKPOINT_ENTRIES / entries).clamp(1, MAX_CHECKPOINTS));
        Self {
            player: Player::new(schedule.clone()),
            schedule,
            policy,
            effect_log: EffectLog::default(),
            samples: Vec::new(),
            effects: Vec::new(),
            checkpoints: Vec::new(),
            spacing,
            cursor: None,
        }
    }

    /// Plays one more moment, and says whether there was one. After an error it can be tried again.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        if self.player.played() == self.checkpoints.len() * self.spacing {
            self.checkpoints.extend(self.player.checkpoint());
        }
        let observe = |result: &MomentResult| {
            self.samples.push(result.sample);
            self.effects.push(self.effect_log.effects(result));
        };
        Ok(self.player.try_step(&self.policy, observe)?.is_some())
    }

    pub(crate) fn played(&self) -> usize {
        self.player.played()
    }

    pub(crate) fn metrics(&self) -> TimelineMetrics {
        self.player.metrics()
    }

    pub(crate) fn totals(&self) -> Totals {
        self.player.totals()
    }

    /// Plays a moment again, from the nearest checkpoint. It is `None` if the moment has not been
    /// played yet.
    fn revisit<T>(
        &mut self,
        number: usize,
        observe: impl FnOnce(&MomentResult) -> T,
    ) -> Result<Option<T>> {
        let checkpoint =
            self.checkpoints.get(number / self.spacing).filter(|_| number < self.samples.len());
        let Some(checkpoint) = checkpoint else { return Ok(None) };
        let nearer =
            self.cursor.take().filter(|it| (checkpoint.number..=number).contains(&it.played()));
        let cursor =
            nearer.unwrap_or_else(|| Player::resume(self.schedule.clone(), checkpoint.clone()));
        let cursor = self.cursor.insert(cursor);
        while cursor.played() < number {
            cursor.try_step(&self.policy, |_| ())?;
        }
        cursor.try_step(&self.policy, observe)
    }

    /// The log's entry for a moment that has been played.
    pub(crate) fn entry(&self, number: usize) -> LogEntry {
        let happened = events_in_words(&self.schedule, number);
        let effects = self.effects[number].clone();
        LogEntry { number, at_s: self.samples[number].at_s, happened, effects }
    }

    /// Of many applications, the frame has the `chosen` one, or else the first.
    pub(crate) fn frame(
        &mut self,
        number: usize,
        chosen: Option<&str>,
    ) -> Result<Option<TimelineFrame>> {
        let nearby = number.saturating_sub(NEARBY_LOG_ENTRIES)
            ..self.effects.len().min(number.saturating_add(NEARBY_LOG_ENTRIES + 1));
        let log = nearby.map(|it| self.entry(it)).collect();
        self.revisit(number, |result| TimelineFrame {
            number,
            sample: result.sample,
            scene: Scene::of(result, chosen),
            log,
        })
    }

    /// A moment as an ordinary scenario, whose one kept placement is the policy's.
    pub(crate) fn scenario(&mut self, number: usize) -> Result<Option<Scenario>> {
        let name = self.schedule.name_of(&self.policy);
        self.revisit(number, |result| {
            let moment = result.moment;
            let original = &result.moment.schedule.scenario;
            let time = Unit::Duration.format(moment.at_s);
            let &Moment { snapshot, schedule, .. } = moment;
            let cannot_run = snapshot.blocked.iter().map(|(at, blocker)| {
                format!(
                    "{} cannot run: {}.",
                    quoted(original.apps[*at].name()),
                    blocker.clause(schedule)
                )
            });
            let notes = capped(cannot_run, "more application").join(" ");
            let mut scenario = moment.scenario();
            // The applications that cannot run stay in the copy, so that no verdict on it passes
            // over them.
            scenario
                .apps
                .extend(snapshot.blocked.iter().map(|it| snapshot.stored_app(schedule, it.0)));
            Scenario {
                name: Some(format!(
                    "{} at {time}",
                    original.name.as_deref().unwrap_or("The timeline")
                )),
                notes: Some(notes).filter(|it| !it.is_empty()),
                algorithms: original.algorithms.clone(),
                rules: original.rules.clone(),
                programs: original.programs.clone(),
                contenders: vec![KeptPlacement { name, placement: result.placement() }],
                ..scenario
            }
        })
    }
}
