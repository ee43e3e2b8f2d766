//! Policies, which decide at each moment what runs where: the public trait, and the three built-in ones.

use super::{Moment, Schedule, adaptive};
use crate::algorithms::{self, About, Contender, Effort, Placer, Size};
use crate::core::diagnostic::Result;
use crate::core::model::Deployment;
use crate::core::progress;
use crate::core::scenario::Rule;
use crate::core::units::Unit;
use crate::present::charts::Style;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The estimated time to keep one bolt where it is, and to score it.
pub(super) const KEEPING_PER_BOLT_S: f64 = 5e-7;

/// The adaptive policy's first moment, in which it places everything, takes as long as about this
/// many later ones.
const ADAPTIVE_FIRST_MOMENT: f64 = 10.0;

/// Decides what runs where as a timeline is played.
///
/// `examples/own_policy.rs` has one, and plays it beside the built-in ones.
pub trait Policy {
    /// Called once for each moment, in order. It must deploy that moment's problem.
    fn act<'p>(&mut self, moment: &Moment<'p>) -> Deployment<'p>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub(crate) enum PolicyKind {
    /// Keeps what still fits, and offers the rest to the algorithm
    Stay,
    /// Has the algorithm place everything anew at each moment
    Replan,
    /// Moves only what pays for its pause, and switches servers off
    Adaptive,
}

impl PolicyKind {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Self; 3] = [Self::Stay, Self::Replan, Self::Adaptive];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stay => "Stay",
            Self::Replan => "Replan",
            Self::Adaptive => "Adaptive",
        }
    }

    pub(crate) fn style(self) -> Style {
        Style::POLICIES[self as usize]
    }
}

/// A built-in policy. None has a memory of its own, so a moment can be played again from what ran
/// before it.
#[derive(Clone)]
pub(crate) enum BuiltInPolicy {
    Stay(Placer),
    Replan(Placer),
    Adaptive,
}

impl BuiltInPolicy {
    /// The policy with a built-in algorithm or one of `rules`. `adaptive` does without either.
    pub(crate) fn new(kind: PolicyKind, algorithm: &str, rules: &[Rule]) -> Result<Self> {
        match kind {
            PolicyKind::Adaptive => Ok(Self::Adaptive),
            _ => Self::with_placer(kind, &algorithms::find(algorithm, rules)?),
        }
    }

    /// `stay` and `replan` fail on a contender that is no placer. `adaptive` does not use it.
    pub(crate) fn with_placer(kind: PolicyKind, contender: &Contender) -> Result<Self> {
        Ok(match kind {
            PolicyKind::Stay => Self::Stay(contender.to_placer()?),
            PolicyKind::Replan => Self::Replan(contender.to_placer()?),
            PolicyKind::Adaptive => Self::Adaptive,
        })
    }

    pub(crate) fn kind(&self) -> PolicyKind {
        match self {
            Self::Stay(_) => PolicyKind::Stay,
            Self::Replan(_) => PolicyKind::Replan,
            Self::Adaptive => PolicyKind::Adaptive,
        }
    }

    pub(crate) fn algorithm(&self) -> Option<About> {
        let (Self::Stay(placer) | Self::Replan(placer)) = self else { return None };
        Some(placer.about())
    }

    /// The estimated time that one bolt takes in one moment.
    pub(crate) fn seconds_per_bolt(&self, size: Size) -> f64 {
        match self {
            Self::Stay(_) => KEEPING_PER_BOLT_S,
            Self::Replan(placer) => placer.about().effort.seconds_per_bolt(size),
            // It tries every server, for some of the bolts.
            Self::Adaptive => Effort::EveryServer.seconds_per_bolt(size) / 3.0,
        }
    }

    /// The time for so many moments from the start, in units of a later one. The first takes
    /// longer, since everything is placed in it.
    fn weight_of_moments(&self, schedule: &Schedule, count: usize) -> f64 {
        let first = match self {
            Self::Stay(placer) => {
                let placing_s = placer.about().effort.seconds_per_bolt(Size::of(&schedule.whole));
                placing_s / KEEPING_PER_BOLT_S
            }
            Self::Replan(_) => 1.0,
            Self::Adaptive => ADAPTIVE_FIRST_MOMENT,
        };
        count.checked_sub(1).map_or(0.0, |later| first + later as f64)
    }

    /// The estimated time for so many moments from the start. It serves only to show progress.
    pub(crate) fn seconds_for_moments(&self, schedule: &Schedule, count: usize) -> f64 {
        let later_s = schedule.estimated_s(self) / schedule.moment_count() as f64;
        later_s.max(KEEPING_PER_BOLT_S) * self.weight_of_moments(schedule, count)
    }

    /// The shares of playing the whole timeline between which a moment lies.
    fn shares_of(&self, moment: &Moment) -> Range<f64> {
        let schedule = moment.schedule;
        let number = schedule.moments.partition_point(|it| it.0 < moment.at_s());
        let [start, end, total] = [number, number + 1, schedule.moment_count()]
            .map(|count| self.weight_of_moments(schedule, count));
        start / total..end / total
    }

    /// Its id, such as `stay:da`.
    pub(crate) fn id(&self) -> String {
        let kind = crate::core::json::stored_name(self.kind());
        self.algorithm().map_or(kind.clone(), |it| format!("{kind}:{}", it.id))
    }

    /// Its name, such as `Stay, DA`.
    pub(crate) fn name(&self) -> String {
        let kind = self.kind().name();
        self.algorithm().map_or(kind.into(), |it| format!("{kind}, {}", it.name))
    }

    pub(crate) fn has_program(&self) -> bool {
        matches!(self, Self::Stay(placer) | Self::Replan(placer) if placer.is_program())
    }

    /// It fails only if its placer is a program that has no placement for the moment.
    pub(crate) fn deploy<'p>(&self, moment: &Moment<'p>) -> Result<Deployment<'p>> {
        let (placer, mut deployment) = match self {
            Self::Stay(placer) => (placer, moment.kept()),
            Self::Replan(placer) => (placer, Deployment::new(moment.problem())),
            Self::Adaptive => return Ok(adaptive::deploy(moment)),
        };
        moment.put_as_started(&mut deployment);
        placer.try_offer_rest(&mut deployment, || moment.scenario()).map_err(|error| {
            let place = format!("At {}", Unit::Duration.format(moment.at_s()));
            error.shown_in_page_at(&place)
        })?;
        Ok(deployment)
    }
}

impl Policy for BuiltInPolicy {
    fn act<'p>(&mut self, moment: &Moment<'p>) -> Deployment<'p> {
        let _step = progress::is_heard().then(|| progress::step(self.shares_of(moment)));
        self.deploy(moment).expect("a policy with a program is played by `Player::try_step`")
    }
}
