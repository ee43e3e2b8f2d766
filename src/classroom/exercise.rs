//! The stored forms of an exercise and of a student's answers.

use crate::core::scenario::{Placement, Scenario};
use crate::core::typescript::always_written;
use crate::core::whole;
use crate::timeline::PolicyKind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The version of a student's answers. Version 2 added `edition` and `made` to hand-ins.
pub(super) const VERSION: u32 = 2;
/// The version of an exercise. Marks are recomputed, so it also fixes how variants are drawn and
/// searched for. Version 2 draws them from a name without its spaces. In version 3, `r-storm` is
/// the corrected R-Storm. Version 4 added programs, and fixes the instances that they are judged on.
pub(super) const EXERCISE_VERSION: u32 = 4;

/// Values of `placed_by`, besides an algorithm's id.
pub(super) const BY_STUDENT: &str = "student";
pub(super) const BY_RULE: &str = "rule";
pub(super) const BY_PROGRAM: &str = "program";
/// The value of `relative_to` that names no algorithm, but the best that the search finds.
pub(super) const BEST: &str = "best";

/// An exercise without its scenario, which the document holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ExerciseAsRead"))]
#[serde(deny_unknown_fields)]
pub(crate) struct Exercise {
    #[serde(deserialize_with = "whole::number")]
    pub version: u32,
    /// It ties hand-ins to the exercise, and seeds the variants.
    pub id: String,
    pub title: String,
    #[serde(default)]
    pub brief: String,
    /// This text is shown once the student has finished.
    #[serde(default)]
    pub debrief: String,
    /// Who places the bolts: `student` by hand, the student's `rule` or `program`, or an algorithm.
    pub placed_by: String,
    /// It is needed if the student's program places the bolts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramSettings>,
    /// Students start from the scenario's placement by hand, and not from nothing.
    #[serde(default)]
    pub keep_placement: bool,
    /// Students may give any bolt up to this many replicas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole::optional")]
    pub most_replicas: Option<u32>,
    #[serde(default)]
    pub prices: UpgradePrices,
    #[serde(default)]
    pub reveal: Reveals,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variants: Option<Variation>,
    pub goals: Vec<ExerciseGoal>,
}
always_written!(Exercise: brief, debrief, keep_placement, prices, reveal);

impl Exercise {
    /// The settings for the student's program, if they write one.
    pub(super) fn programming(&self) -> Option<&ProgramSettings> {
        self.program.as_ref().filter(|_| self.placed_by == BY_PROGRAM)
    }

    /// Replaces each algorithm by the one that had its id when the exercise's version was current,
    /// so that old exercises keep their marks.
    pub(super) fn with_algorithms_of_its_version(&self) -> Self {
        let mut exercise = self.clone();
        let of_goals = exercise.goals.iter_mut().filter_map(|goal| match &mut goal.aim {
            GoalAim::Limits { relative_to, .. } => relative_to.as_mut(),
            GoalAim::Beat { algorithm, .. } | GoalAim::Equal { algorithm } => Some(algorithm),
            GoalAim::Predict { question, .. } => question.algorithm.as_mut(),
            GoalAim::Upgrade { .. } | GoalAim::Withstand { .. } => None,
        });
        for id in of_goals.chain([&mut exercise.placed_by]) {
            if self.version < 3 && id.trim().eq_ignore_ascii_case("r-storm") {
                *id = crate::algorithms::FIRST_R_STORM.into();
            }
        }
        exercise
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct ProgramSettings {
    /// The text that a student starts from.
    pub starter: String,
    /// The work that a program may do on one instance.
    #[serde(deserialize_with = "whole::number")]
    pub work_budget: u32,
}

/// Students may raise the capacities that have a price.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct UpgradePrices {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link_per_gbps: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lan_per_gbps: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server_per_ghz: Option<f64>,
}

/// When students see what could give the answer away.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Reveals {
    pub results: Reveal,
    pub steps: Reveal,
    pub front: Reveal,
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reveal {
    Always,
    AfterPredictions,
    WhenFinished,
    #[default]
    Never,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Variation {
    /// Each spout's rate moves by up to this share, up or down.
    pub rates: f64,
    /// Spouts and sinks move to other servers.
    pub pins: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ExerciseGoalAsRead"))]
#[serde(deny_unknown_fields)]
pub(crate) struct ExerciseGoal {
    /// Answers and hints are kept under it, so goals can be reordered.
    pub id: String,
    #[serde(deserialize_with = "whole::number")]
    pub points: u32,
    #[serde(default)]
    pub hints: Vec<String>,
    pub aim: GoalAim,
}
always_written!(ExerciseGoal: hints);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum GoalAim {
    /// No application may be rejected unless `at_most` says so.
    Limits {
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<GoalMetric, number>>"))]
        at_most: BTreeMap<GoalMetric, f64>,
        /// An algorithm or `best`. The limits, except on rejections and missed deadlines, are then factors on its result.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        relative_to: Option<String>,
    },
    /// Admit all that an algorithm admits, and come in lower by more than the share `margin`. A
    /// program must do so over the instances.
    Beat { algorithm: String, metric: GoalMetric, margin: f64 },
    /// A program places every instance exactly as an algorithm does.
    Equal { algorithm: String },
    /// Admit everything. A `relative` budget is a factor on the cheapest upgrade found.
    Upgrade { budget: f64, relative: bool },
    /// Admit everything, so that it would fit and be on time with all rates multiplied by `factor`.
    Withstand { factor: f64 },
    /// A number may be off by the share `tolerance`.
    Predict { question: PredictionQuestion, tolerance: f64, tries: u32 },
}

/// The metrics that a goal can name. For each, a student can be told what adds most to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum GoalMetric {
    TotalDelay,
    MaxDelay,
    EnergyJ,
    NetworkBps,
    RejectedApps,
    Cost,
    MissedDeadlines,
}

/// A question about the scenario as the student gets it. `Ask::ALL` says which fields each kind of
/// question needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct PredictionQuestion {
    pub ask: Ask,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// The link's index in the file, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole::optional")]
    pub link: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metric: Option<GoalMetric>,
    /// Whose placement is meant, if there is no `placement`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placement: Option<Placement>,
    /// The timeline's policy, which is `stay` if none is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub policy: Option<PolicyKind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    InputRate,
    OutputRate,
    OutputBps,
    Demand,
    ServerUtilisation,
    LinkUtilisation,
    ServerWatts,
    Delay,
    CriticalSpout,
    Metric,
    Choice,
    TailDelay,
    LostApps,
    Headroom,
    Availability,
    Migrations,
}

/// What a student has done, besides the work in the document's scenario.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "StudentAnswersAsRead"))]
#[serde(deny_unknown_fields)]
pub(crate) struct StudentAnswers {
    #[serde(deserialize_with = "whole::number")]
    pub version: u32,
    /// The exercise's id.
    pub exercise: String,
    pub student: String,
    /// In a hand-in: the fingerprint of the exercise as this student got it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
    /// In a hand-in: when it was made by the student's clock, in seconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole::optional")]
    pub made: Option<u32>,
    /// The scenario as it was handed out. Hand-ins leave it out: the teacher has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<Scenario>,
    /// Each prediction's tries in order, by goal.
    #[serde(default)]
    pub guesses: BTreeMap<String, Vec<Guess>>,
    /// How many hints were asked for, by goal.
    #[serde(default)]
    pub hints: BTreeMap<String, u32>,
}
always_written!(StudentAnswers: guesses, hints);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Guess {
    Number(f64),
    /// The id of a server or a spout.
    Choice(String),
    /// The algorithm finds no server.
    Rejected,
    /// The student gave up, and was shown the answer.
    Pass,
}
