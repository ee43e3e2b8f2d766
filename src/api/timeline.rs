//! Playing a timeline, and the two questions about one placement: what if a part fails, and how
//! much more load can it take?
//!
//! A contender takes part in one of two ways. An algorithm, a rule, a program or an added solver is
//! a *placer*: it places everything, at the start and whenever something arrives or is displaced. A
//! saved placement or a protocol gives only the start, and the scenario's first placer does the
//! rest. Every result then names both.

use super::OpenScenario;
use crate::algorithms::protocols::Protocol;
use crate::algorithms::{Contender, Placer};
use crate::core::diagnostic::{Error, Result, catalogue};
use crate::core::model::{Layout, evaluate};
use crate::core::progress;
use crate::core::scenario::{ContenderId, Placement, Scenario};
use crate::present::contenders::ContenderLabel;
use crate::timeline::{
    self, BuiltInPolicy, Failure, FailureStudy, Headroom, MomentSample, Player, Policy, PolicyKind,
    Schedule, SuggestedDay, TimelineMetrics,
};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::RefCell;
use std::sync::Arc;

/// Plays a scenario's timeline. Without one, a single moment lasts the model's period.
pub fn play(scenario: &Scenario, policy: &mut dyn Policy) -> Result<TimelineMetrics, Error> {
    Ok(Player::new(Arc::new(Schedule::new(scenario.clone())?)).finish(policy))
}

/// A built-in policy: `adaptive`, or `stay` or `replan` with an algorithm or one of the scenario's
/// rules, as in `stay:da`.
pub fn policy(scenario: &Scenario, id: &str) -> Result<Box<dyn Policy>, Error> {
    Ok(Box::new(built_in_policy(scenario, id)?))
}

pub(crate) fn built_in_policy(scenario: &Scenario, id: &str) -> Result<BuiltInPolicy> {
    match split_policy_id(id)? {
        Some((kind, algorithm)) => BuiltInPolicy::new(kind, algorithm, &scenario.rules),
        None => Ok(BuiltInPolicy::Adaptive),
    }
}

/// The kind and the contender of an id such as `stay:da`. It is `None` for `adaptive`, which has no contender.
fn split_policy_id(id: &str) -> Result<Option<(PolicyKind, &str)>> {
    match id.split_once(':') {
        Some(("stay", contender)) => Ok(Some((PolicyKind::Stay, contender))),
        Some(("replan", contender)) => Ok(Some((PolicyKind::Replan, contender))),
        _ if id == "adaptive" => Ok(None),
        _ => Err(catalogue::unknown_policy(id).error_at("policy")),
    }
}

/// One policy's result. It is played as it is written, so that no two moments are ever held at once.
pub(crate) struct Played {
    pub schedule: Arc<Schedule>,
    pub policy: BuiltInPolicy,
    pub with_moments: bool,
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const PLAYED: &str = "export interface Played { policy: PolicyKind; algorithm: string | null; starts_from?: string;
  metrics: TimelineMetrics; moments?: (MomentSample & { placement: Placement })[]; assumed?: string; }";

#[derive(serde::Serialize)]
pub(crate) struct PlayedMoment {
    #[serde(flatten)]
    sample: MomentSample,
    placement: Placement,
}

impl PlayedMoment {
    pub(crate) fn of(result: &timeline::MomentResult) -> Self {
        Self { sample: result.sample, placement: result.placement() }
    }
}

impl Serialize for Played {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// Plays the timeline while it is being serialised. That needs a `RefCell`, as serde only lends it.
        struct Moments(RefCell<(Player, BuiltInPolicy)>);
        impl Serialize for Moments {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let (player, policy) = &mut *self.0.borrow_mut();
                serializer.collect_seq(std::iter::from_fn(|| player.step(policy, PlayedMoment::of)))
            }
        }
        let moments =
            Moments(RefCell::new((Player::new(self.schedule.clone()), self.policy.clone())));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("policy", &self.policy.kind())?;
        map.serialize_entry("algorithm", &self.policy.algorithm().map(|it| it.id))?;
        if let Some(name) = self.schedule.placement_name() {
            map.serialize_entry("starts_from", name)?;
        }
        if self.with_moments {
            map.serialize_entry("moments", &moments)?;
        }
        let (mut player, mut policy) = moments.0.into_inner();
        map.serialize_entry("metrics", &player.finish(&mut policy))?;
        if let Some(sentence) = &self.schedule.whole.assumed {
            map.serialize_entry("assumed", sentence)?;
        }
        map.end()
    }
}

/// The placement that a question about failures or headroom is asked of.
#[derive(serde::Serialize)]
pub(crate) struct Subject {
    /// The contender that made it. It is `None` for a placement from a file.
    algorithm: Option<ContenderId>,
    /// The answer leaves these applications out.
    pub rejected_apps: usize,
    #[serde(skip)]
    pub layout: Layout,
}

impl Subject {
    pub(crate) fn new(open: &OpenScenario, algorithm: Option<ContenderId>, layout: Layout) -> Self {
        let rejected_apps = evaluate(&open.problem, &layout).metrics.rejected_apps;
        Self { algorithm, rejected_apps, layout }
    }
}

/// What `edgewater failures` and `edgewater headroom` print as JSON.
#[derive(serde::Serialize)]
pub(crate) struct Answer<T> {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(flatten)]
    pub found: T,
}

#[derive(serde::Serialize)]
pub(crate) struct FailureRanking {
    /// The id of the algorithm that placed what each failure displaced.
    placer: String,
    /// The worst comes first.
    pub failures: Vec<Failure>,
}

impl FailureRanking {
    /// Tries every part that the study has not tried yet.
    pub(crate) fn finish(mut study: FailureStudy) -> Result<Self> {
        while study.advance()? {}
        Ok(Self { placer: study.placer().id, failures: study.ranking() })
    }
}

impl OpenScenario {
    /// The ids of the scenario's algorithms and rules that are placers, or else DA's alone. Its
    /// programs follow, so that none is ever the first placer, which is used unasked.
    pub(crate) fn placer_ids(&self) -> Vec<String> {
        // This goes by the id, since the page's first Wasm module cannot look every algorithm up.
        let mut ids = super::algorithms(&self.scenario);
        ids.retain(|id| Protocol::of(id).is_none());
        if ids.is_empty() {
            ids.push("da".into());
        }
        ids.extend(self.program_labels().map(|label| label.id.to_string()));
        ids
    }

    /// The programs that take part, which is none outside the page.
    pub(crate) fn program_labels(&self) -> impl Iterator<Item = ContenderLabel> + use<> {
        self.contenders().into_iter().filter(|label| label.id.is_program())
    }

    /// Who places what is displaced from a contender's placement: the contender itself if it is a
    /// placer, or else the scenario's first placer.
    pub(crate) fn placer_for(&self, contender: &Contender) -> Result<Contender> {
        if contender.is_placer() {
            return Ok(contender.clone());
        }
        self.contender(&self.placer_ids()[0])
    }

    /// Who places what is displaced from a kept placement. If that is a faulty rule, DA stands in.
    pub(crate) fn placer_of_kept(&self) -> Placer {
        let placer = |id: &str| self.contender(id)?.to_placer();
        placer(&self.placer_ids()[0]).or_else(|_| placer("da")).expect("DA is built in")
    }

    /// The timeline as a contender plays it. Unless that is a placer, it starts from the contender's placement.
    pub(crate) fn schedule_for(&mut self, id: &ContenderId) -> Result<Schedule> {
        let schedule = Schedule::of_finished_part(self.scenario.clone())?;
        let contender = self.contender(&id.to_string())?;
        if contender.is_placer() {
            return Ok(schedule);
        }
        schedule.starting_from(contender.about().name, &self.layout(id)?)
    }

    /// The timeline under `adaptive`, or under `stay` or `replan` with any contender, as in `stay:da`.
    pub(crate) fn play_by_policy_id(&mut self, id: &str, with_moments: bool) -> Result<Played> {
        let Some((kind, contender_id)) = split_policy_id(id)? else {
            let schedule = Arc::new(Schedule::of_finished_part(self.scenario.clone())?);
            return Ok(Played { schedule, policy: BuiltInPolicy::Adaptive, with_moments });
        };
        let contender = self.contender(contender_id)?;
        let policy = BuiltInPolicy::with_placer(kind, &self.placer_for(&contender)?)?;
        let schedule = Arc::new(self.schedule_for(&contender.id())?);
        if policy.has_program() {
            // The result is played while it is written, which is too late to fail.
            let mut player = Player::new(schedule.clone());
            while player.try_step(&policy, |_| ())?.is_some() {}
        }
        Ok(Played { schedule, policy, with_moments })
    }

    /// Does some work on a contender's placement. Placing and that work are two steps of its progress.
    pub(crate) fn with_layout<T>(
        &mut self,
        id: &ContenderId,
        work: impl FnOnce(&Self, &Layout) -> Result<T>,
    ) -> Result<T> {
        // The work's own time is not known yet. It is taken to be about the least that shows progress.
        const WORK_S: f64 = 10.0;
        let placing_s = self.estimated_s(std::iter::once(id.clone()));
        let share_of_placing = placing_s / (placing_s + WORK_S);
        let placing = progress::step(0.0..share_of_placing);
        let layout = self.layout(id)?;
        drop(placing);
        let _working = progress::step(share_of_placing..1.0);
        work(self, &layout)
    }

    pub(crate) fn subject(&mut self, id: ContenderId) -> Result<Subject> {
        let layout = self.layout(&id)?;
        Ok(Subject::new(self, Some(id), layout))
    }

    /// `placer` is the id of the contender that places what each failure displaces.
    pub(crate) fn failure_study(&self, layout: &Layout, placer: &str) -> Result<FailureStudy> {
        let placer = self.contender(placer)?.to_placer()?;
        FailureStudy::new(Arc::new(Schedule::timeless(self.scenario.clone())?), layout, placer)
    }

    /// A synthetic day to play in place of a timeline. It is chosen under DA, so that it
    /// stays the same whichever contender plays it.
    pub(crate) fn suggested_day(&self) -> Result<SuggestedDay> {
        SuggestedDay::new(&self.scenario, self.contender("da")?.to_placer()?)
    }

    pub(crate) fn headroom(&self, layout: &Layout) -> Result<Headroom> {
        timeline::headroom(&evaluate(&self.problem, layout))
    }
}
