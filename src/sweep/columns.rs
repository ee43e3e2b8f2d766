//! The columns of a sweep: what is measured in every run, and under which name.

use super::definition::{Sweep, SweepSource};
use crate::algorithms::{Contender, GreedySolver, Registry};
use crate::core::diagnostic::{Result, catalogue, quoted};
use crate::core::model::Layout;
use crate::core::scenario::{ContenderId, Scenario};
use crate::present::charts::Style;
use crate::present::contenders;
use crate::timeline::{BuiltInPolicy, PolicyKind};

/// Most columns are a contender from the registry. The other kinds need something that only a run
/// of the sweep has.
pub(super) enum Column {
    Contender(Contender),
    /// A policy, which plays each run's timeline.
    Played(BuiltInPolicy),
    /// A point of each run's Pareto front. Both points come from one search.
    Front(FrontPoint),
    /// A person's own program or function. Whoever runs the sweep is asked for its placement.
    Program(ContenderId),
}

pub(super) enum FrontPoint {
    Fastest,
    Knee,
}

impl FrontPoint {
    pub(super) fn among<'a>(&self, [fastest, knee]: &'a [Layout; 2]) -> &'a Layout {
        match self {
            Self::Fastest => fastest,
            Self::Knee => knee,
        }
    }
}

impl Column {
    pub(super) fn greedy(&self) -> Option<&GreedySolver> {
        match self {
            Self::Contender(contender) => contender.greedy(),
            _ => None,
        }
    }
}

impl Sweep {
    /// The names and styles of its columns, for the page. It is empty if one of them is unknown.
    pub(crate) fn contenders(&self, registry: &Registry) -> Vec<contenders::ContenderLabel> {
        let columns = all(registry, self).unwrap_or_default();
        columns.into_iter().map(|(label, _)| label).collect()
    }
}

/// A sweep's columns in order, each with its name and style.
pub(super) fn all(
    registry: &Registry,
    sweep: &Sweep,
) -> Result<Vec<(contenders::ContenderLabel, Column)>> {
    let scenario = own_contenders(sweep);
    let find = |id: &ContenderId| registry.find(&id.to_string(), &scenario);
    let labels = labels(registry, sweep)?;
    if !sweep.policies.is_empty() {
        return played(&sweep.policies, &labels, find);
    }
    let mut columns = Vec::new();
    for label in labels {
        let column = match &label.id {
            ContenderId::FrontsFastest => Column::Front(FrontPoint::Fastest),
            ContenderId::FrontsKnee => Column::Front(FrontPoint::Knee),
            ContenderId::Own(_) | ContenderId::Program(_) => Column::Program(label.id.clone()),
            id => Column::Contender(find(id)?),
        };
        columns.push((label, column));
    }
    Ok(columns)
}

/// The name and style of each contender that the sweep lists under `algorithms`.
pub(super) fn labels(
    registry: &Registry,
    sweep: &Sweep,
) -> Result<Vec<contenders::ContenderLabel>> {
    let choosable =
        contenders::of_sweep_with(registry, &sweep.rules, &sweep.programs, &sweep.algorithms);
    let label = |id: &String| Ok(choosable[position(id, &choosable, "algorithms")?].clone());
    sweep.algorithms.iter().map(label).collect()
}

/// What the sweep adds to a registry's algorithms. A saved placement counts only if the sweep runs
/// the applications that it was made for.
fn own_contenders(sweep: &Sweep) -> Scenario {
    let own = sweep.scenario.as_ref().filter(|_| sweep.source == SweepSource::Scenario);
    Scenario {
        rules: sweep.rules.clone(),
        programs: sweep.programs.clone(),
        mine: own.and_then(|scenario| scenario.mine.clone()),
        contenders: own.map(|scenario| scenario.contenders.clone()).unwrap_or_default(),
        ..Scenario::default()
    }
}

/// Each policy with each placer, under ids such as `stay:da`. `adaptive` uses no placer, and comes once.
fn played(
    policies: &[PolicyKind],
    placers: &[contenders::ContenderLabel],
    find: impl Fn(&ContenderId) -> Result<Contender>,
) -> Result<Vec<(contenders::ContenderLabel, Column)>> {
    let mut columns = Vec::new();
    let mut add = |policy: BuiltInPolicy, style: Style| {
        let id = ContenderId::Algorithm(policy.id());
        let label = contenders::ContenderLabel { id, name: policy.name(), style };
        columns.push((label, Column::Played(policy)));
    };
    let mut spare_styles = Style::BASELINES.into_iter().rev().cycle();
    for (index, &kind) in policies.iter().enumerate() {
        if kind == PolicyKind::Adaptive {
            add(BuiltInPolicy::Adaptive, kind.style());
            continue;
        }
        for placer in placers {
            let style = if placers.len() == 1 {
                kind.style()
            } else if index == 0 {
                placer.style
            } else {
                spare_styles.next().expect("a cycle never ends")
            };
            add(BuiltInPolicy::with_placer(kind, &find(&placer.id)?)?, style);
        }
    }
    Ok(columns)
}

/// Where an id stands among some contenders. `field` is the sweep's field that has the id. Outside
/// `algorithms`, a person's own program is also found by its bare name.
pub(super) fn position(
    id: &str,
    among: &[contenders::ContenderLabel],
    field: &str,
) -> Result<usize> {
    let is_list = field == "algorithms";
    let ids = || among.iter().map(|label| &label.id);
    let exact = ids().position(|known| known == id);
    let in_any_case = ids().position(|known| known.to_string().eq_ignore_ascii_case(id.trim()));
    let by_name = ids().position(|known| !is_list && *known == ContenderId::Own(id.into()));
    exact.or(in_any_case).or(by_name).ok_or_else(|| {
        let known: Vec<String> = ids().map(|known| quoted(&known.to_string())).collect();
        let choices = known.join(", ");
        let message = match ContenderId::from(id) {
            _ if !is_list => catalogue::algorithm_not_in_sweep(id, choices),
            ContenderId::Rule(name) => catalogue::unknown_rule(id, name, choices),
            ContenderId::Program(name) => catalogue::unknown_program_in_sweep(id, name, choices),
            _ => catalogue::unknown_algorithm(id, choices),
        };
        message.error_at(field)
    })
}

#[test]
fn a_missing_rule_is_an_id_in_a_file_and_a_box_to_untick_in_the_page() {
    let error = position("rule:wary", &[], "algorithms").unwrap_err();
    let fault = serde_json::to_value(&error.diagnostics()[0]).unwrap();
    assert_eq!(fault["cause"], "There is no algorithm \"rule:wary\".");
    let in_page = serde_json::json!({
        "place": "Algorithms",
        "cause": "There is no rule \"wary\".",
        "remedy": "Untick it.",
    });
    assert_eq!(fault["page"], in_page);
}
