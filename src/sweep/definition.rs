//! A sweep as it is stored in files and links. `docs/reference/sweep-file.md` documents its fields.

use super::parameter::{Level, Parameter};
use super::redraw::Redraw;
use crate::algorithms;
use crate::core::diagnostic::{Result, catalogue};
use crate::core::json;
use crate::core::scenario::{ContenderId, DelayModel, Program, Recipe, Rule, Scenario, Timeline};
use crate::core::typescript::always_written;
use crate::core::units::Unit;
use crate::core::whole;
use crate::present::metrics::Metric;
use crate::timeline::PolicyKind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(super) const VERSION: u32 = 1;

/// Files may leave out any field but `version`, so no default may change within a version.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "SweepAsRead"))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Sweep {
    #[serde(deserialize_with = "whole::number")]
    pub version: u32,
    /// Whether to make the paper's figures and judge its claims, in place of `vary` and `metrics`.
    pub paper: bool,
    /// With `paper`, whether to judge the claims for each shape of tree.
    pub all_shapes: bool,
    /// With `paper`, whether to judge the claims on slower servers too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub all_speeds: bool,
    pub source: SweepSource,
    /// With the source `scenario`, this says what each run draws anew besides the order of the
    /// applications.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redraw: Option<Redraw>,
    /// The first parameter is on the x axis. Each combination of the others has charts of its own.
    pub vary: Vec<Varied>,
    pub algorithms: Vec<String>,
    /// If there are any, each run is played through time under each of these, with each algorithm.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<PolicyKind>,
    /// The timeline to play. Without one, the scenario's own is played, or else a generated day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeline: Option<Timeline>,
    /// The algorithm from which the others' paired differences are taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// A checksum of each `own:NAME`'s program, so that the runs of another are not resumed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, string>"))]
    pub editions: BTreeMap<String, String>,
    pub metrics: Vec<Metric>,
    /// The number of runs at each design point.
    #[serde(deserialize_with = "whole::number")]
    pub runs: u32,
    /// How many generated networks the runs share.
    #[serde(deserialize_with = "whole::number")]
    pub topologies: u32,
    /// The number of evaluations for each search of the Pareto front.
    #[serde(deserialize_with = "whole::number")]
    pub front_budget: u32,
    /// The recipe for what is generated. Its seed is that of the first run.
    pub recipe: Recipe,
    pub view: SweepView,
    /// The rules that `algorithms` names as `rule:NAME`. A link leaves out this field and the next
    /// two, and takes them from its own scenario.
    pub rules: Vec<Rule>,
    /// The programs that `algorithms` names as `program:ID`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<Program>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Scenario | null"))]
    pub scenario: Option<Scenario>,
}
always_written!(Sweep but all_speeds, redraw, baseline, editions, policies, timeline, programs);

/// What differs from one run to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum SweepSource {
    /// Generated networks with generated applications.
    #[default]
    Generated,
    /// The scenario's network with generated applications.
    Network,
    /// The scenario's own applications, in their order in the first run and shuffled in the others.
    Scenario,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Varied {
    pub parameter: Parameter,
    pub values: Vec<Level>,
}

/// How the runs are shown. This changes no run and no verdict.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "SweepViewAsRead"))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct SweepView {
    pub average: Average,
    /// Whether to divide each chart by its greatest value, as the paper does.
    pub normalised: bool,
    pub scale: SweepScale,
}
always_written!(SweepView);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Average {
    #[default]
    Median,
    Mean,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum SweepScale {
    #[default]
    Auto,
    Linear,
    Log,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            version: VERSION,
            paper: false,
            all_shapes: false,
            all_speeds: false,
            source: SweepSource::Generated,
            redraw: None,
            policies: Vec::new(),
            timeline: None,
            baseline: None,
            editions: BTreeMap::new(),
            vary: Vec::new(),
            algorithms: algorithms::PAPERS_FOUR.map(String::from).to_vec(),
            metrics: vec![Metric::TotalDelay, Metric::EnergyJ, Metric::RejectedApps],
            runs: 100,
            topologies: 10,
            front_budget: 200_000,
            recipe: Recipe::default(),
            view: SweepView::default(),
            rules: Vec::new(),
            programs: Vec::new(),
            scenario: None,
        }
    }
}

impl Sweep {
    pub(crate) fn of_the_paper() -> Self {
        let mut sweep = Self { paper: true, ..Self::default() };
        sweep.recipe.model.delay = DelayModel::Paper;
        sweep
    }

    /// Returns a small sweep from which a person can start their own.
    pub(crate) fn starter() -> Self {
        let parameter = Parameter::LinkCapacity;
        let vary = vec![Varied { parameter, values: parameter.suggestion(200) }];
        Self { vary, runs: 30, recipe: crate::io::generate::new_recipe(), ..Self::default() }
    }

    /// Every stored sweep comes in through here, so this is where a migration would go.
    pub(crate) fn from_json(text: &str) -> Result<Self> {
        let mut sweep = json::parse_versioned(text, VERSION, |sweep: &Self| sweep.version)?;
        let stated: serde_json::Value = json::parse(text)?;
        if stated.get("version").is_none() {
            return Err(catalogue::sweep_without_version().error_at("version").in_file());
        }
        // A recipe's own default is `seconds`, which is not what the paper's figures mean.
        if sweep.paper && stated.pointer("/recipe/model/delay").is_none() {
            sweep.recipe.model.delay = DelayModel::Paper;
        }
        Ok(sweep)
    }

    pub(crate) fn to_json(&self) -> String {
        let readable = json::pretty(self);
        // Indentation must not push a file past the size that can be read back.
        if readable.len() < crate::core::limits::FILE_BYTES {
            readable + "\n"
        } else {
            json::compact(self)
        }
    }

    /// Copies the rules, the programs and the scenario that the sweep needs and does not have yet,
    /// so that it can be run on its own.
    pub(crate) fn completed_by(mut self, scenario: &Scenario) -> Self {
        for rule in &scenario.rules {
            let known = self.rules.iter().any(|it| it.name == rule.name);
            if !known && self.algorithms.contains(&algorithms::rule_id(rule)) {
                self.rules.push(rule.clone());
            }
        }
        for program in &scenario.programs {
            if self.program(&program.id).is_none() && self.named_programs().contains(&program.id) {
                self.programs.push(program.clone());
            }
        }
        if self.source != SweepSource::Generated && self.scenario.is_none() {
            self.scenario = Some(scenario.clone());
        }
        self
    }

    pub(crate) fn program(&self, id: &str) -> Option<&Program> {
        self.programs.iter().find(|it| it.id == id)
    }

    /// The ID of each `program:ID` among its algorithms.
    pub(crate) fn named_programs(&self) -> Vec<String> {
        let id_of = |id: &String| match ContenderId::from(id.as_str()) {
            ContenderId::Program(id) => Some(id),
            _ => None,
        };
        self.algorithms.iter().filter_map(id_of).collect()
    }

    /// Takes these programs out, so that the other contenders can run without them.
    pub(crate) fn leave_out_programs(&mut self, ids: &[String]) {
        for id in ids {
            let contender = ContenderId::Program(id.clone()).to_string();
            self.algorithms.retain(|it| *it != contender);
            // Under policies, the baseline has an id such as `stay:program:ID`.
            let is_played = |it: &str| it.split_once(':').is_some_and(|it| it.1 == contender);
            self.baseline.take_if(|it| *it == contender || is_played(it));
        }
        self.programs.retain(|it| !ids.contains(&it.id));
    }

    /// Returns the timeline that each run plays, or `None` if the sweep has no policies.
    pub(super) fn timeline_to_play(&self) -> Option<Timeline> {
        if self.policies.is_empty() {
            return None;
        }
        let scenario = self.scenario.as_ref().filter(|_| self.source == SweepSource::Scenario);
        let given = self.timeline.as_ref().or(scenario.and_then(|it| it.timeline.as_ref()));
        Some(given.cloned().unwrap_or_else(Timeline::usual_day))
    }

    /// Says in a sentence what differs between the runs at a design point, which is what an
    /// interval is over. A second sentence follows if some figures are only assumed.
    pub(crate) fn intervals_over(&self) -> String {
        let Redraw { pins, rates } = self.redraw.unwrap_or_default();
        let spread = format!("their rates (±{})", Unit::Percent.format(rates));
        let what = match (self.source, pins, rates > 0.0) {
            (SweepSource::Generated, ..) => "generated networks and their workloads".into(),
            (SweepSource::Network, ..) => "generated workloads, on one network".into(),
            (_, false, false) => "the order of the applications alone".into(),
            (_, true, false) => "the applications' order and pins".into(),
            (_, false, true) => format!("the applications' order and {spread}"),
            (_, true, true) => format!("the applications' order, their pins and {spread}"),
        };
        let draws = self.timeline_to_play().is_some_and(|it| !it.recipes.is_empty());
        let events = if draws { ", with generated events" } else { "" };
        let assumed = self.assumed_sentence().map(|it| format!(" {it}")).unwrap_or_default();
        format!("Intervals are over {what}{events}.{assumed}")
    }

    /// Says what a parameter's factor multiplies, or returns `None` if its values stand on their
    /// own.
    pub(crate) fn base_of(&self, parameter: Parameter) -> Option<String> {
        let recipe = &self.recipe;
        let own_apps = self.source == SweepSource::Scenario;
        let generated = self.source == SweepSource::Generated;
        let range = |[low, high]: [f64; 2], unit: Unit| {
            format!("{} to {}", Unit::Score.format(low), unit.format(high))
        };
        Some(match parameter {
            Parameter::Selectivity | Parameter::Cycles if own_apps => "each bolt's own".into(),
            Parameter::Selectivity if recipe.selectivity != 1.0 => {
                Unit::Plain.format(recipe.selectivity)
            }
            Parameter::Rates if generated => range(recipe.tuples_per_s, Unit::TuplesPerS),
            Parameter::Rates => "each spout's own".into(),
            Parameter::Cycles => range(recipe.cycles_per_tuple, Unit::Score),
            Parameter::LinkCapacity if generated => Unit::Bps.format(recipe.link_bps),
            Parameter::LinkCapacity => "each link's own".into(),
            Parameter::ServerSpeed if generated && recipe.server_speed.is_none() => {
                "cores × clock".into()
            }
            Parameter::ServerSpeed => "each server's own".into(),
            _ => return None,
        })
    }

    /// Describes a level in words that can follow a title, such as `, rates × 2`.
    pub(super) fn level_phrase(&self, parameter: Parameter, level: Level) -> String {
        let label = parameter.label().to_lowercase();
        let value = level.text();
        match parameter {
            Parameter::Topology => format!(", {value}"),
            _ if parameter.is_count() => format!(", {value} {label}"),
            _ if self.base_of(parameter).is_some() => format!(", {label} × {value}"),
            _ => format!(", {label} {value}"),
        }
    }

    fn assumed_sentence(&self) -> Option<String> {
        match self.source {
            SweepSource::Generated => None,
            SweepSource::Network => self.scenario.as_ref()?.assumed_sentence(Some(0)),
            SweepSource::Scenario => self.scenario.as_ref()?.assumed_sentence(None),
        }
    }

    /// The number of independent clusters of runs. Runs that share a topology are not independent,
    /// and so form one cluster.
    pub(super) fn clusters(&self) -> u32 {
        match self.source {
            SweepSource::Generated => self.topologies.min(self.runs),
            SweepSource::Network | SweepSource::Scenario => self.runs,
        }
    }

    /// Returns a run's seed, and which of that seed's workloads it has. Successive runs take the
    /// topologies in turn, so that the first few already cover them all.
    pub(super) fn seed_of(&self, run: u32) -> (u32, u32) {
        let Recipe { seed, workload, .. } = self.recipe;
        let cluster = run % self.clusters();
        let round = run / self.clusters();
        (seed.wrapping_add(cluster), workload.wrapping_add(round))
    }
}
