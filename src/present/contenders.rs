//! The name and the style under which each contender is shown. They are the same in every table,
//! chart and view.

use crate::algorithms::{self, Registry};
use crate::core::checksum::CRC32;
use crate::core::scenario::{ContenderId, Program, Rule, Scenario};
use crate::present::charts::Style;
use serde::{Deserialize, Serialize};

/// How a contender is shown. `algorithms::Contender` is the one that places.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ContenderLabel {
    pub id: ContenderId,
    pub name: String,
    pub style: Style,
}

/// Any other algorithm gets one of `Style::FURTHER`, chosen by its id.
const STYLES: [(&str, Style); 12] = [
    ("da", Style::BLUE),
    ("efda", Style::GREEN),
    ("mbfd", Style::AMBER),
    ("mcfa", Style::PINK),
    ("mine", Style::INK),
    ("cloud", Style::BASELINES[0]),
    ("edge-ward", Style::BASELINES[1]),
    ("round-robin", Style::BASELINES[2]),
    ("r-storm", Style::BASELINES[3]),
    ("relaxation", Style::BASELINES[4]),
    ("random", Style::BASELINES[5]),
    ("local-search", Style::BASELINES[6]),
];

/// Lists a scenario's chosen algorithms, then Mine, the rules, the kept placements and the programs.
/// The programs come last, so that the others have the same styles where programs are left out.
pub(crate) fn of_scenario(scenario: &Scenario) -> Vec<ContenderLabel> {
    let chosen = algorithms::chosen(scenario).into_iter().map(ContenderId::Algorithm);
    let mine = scenario.mine.as_ref().map(|_| ContenderId::Mine);
    let kept = scenario.contenders.iter().map(|it| ContenderId::Kept(it.name.clone()));
    let mut ids: Vec<_> = chosen.chain(mine).chain(rule_ids(&scenario.rules)).chain(kept).collect();
    for program in &scenario.programs {
        ids.push(ContenderId::Program(program.id.clone()));
    }
    labelled(&Registry::built_in(), ids)
}

/// All that a sweep of the built-in algorithms can choose from.
pub(crate) fn of_sweep(rules: &[Rule], named: &[String]) -> Vec<ContenderLabel> {
    of_sweep_with(&Registry::built_in(), rules, &[], named)
}

/// All that a sweep with these algorithms, rules and programs can choose from. A caller's own
/// functions and saved placements cannot be listed in advance, so they are included only if `named`
/// has their ids.
pub(crate) fn of_sweep_with(
    registry: &Registry,
    rules: &[Rule],
    programs: &[Program],
    named: &[String],
) -> Vec<ContenderLabel> {
    let algorithms = registry.list().into_iter().map(|about| ContenderId::Algorithm(about.id));
    let named = named.iter().map(|id| ContenderId::from(id.as_str()));
    let own = named.filter(|id| id.is_saved() || matches!(id, ContenderId::Own(_)));
    let front = [ContenderId::FrontsFastest, ContenderId::FrontsKnee];
    let programs = programs.iter().map(|it| ContenderId::Program(it.id.clone()));
    let ids = algorithms.chain(own).chain(rule_ids(rules)).chain(programs).chain(front);
    labelled(registry, ids.collect())
}

/// Returns the name that a new one could be mistaken for, if there is one. It looks among `names`,
/// and among the names that every scenario may show.
pub(crate) fn namesake(name: &str, names: Vec<String>) -> Option<String> {
    let always = Registry::built_in().list().into_iter().map(|it| it.name).chain(["Mine".into()]);
    always.chain(names).find(|it| looks_like(it, name))
}

fn looks_like(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn rule_ids(rules: &[Rule]) -> impl Iterator<Item = ContenderId> {
    rules.iter().map(|rule| ContenderId::Rule(rule.name.clone()))
}

fn labelled(registry: &Registry, ids: Vec<ContenderId>) -> Vec<ContenderLabel> {
    let mut algorithms = registry.list();
    algorithms.retain(|about| ids.iter().any(|it| *it == *about.id));
    // A rule or program that is named like an algorithm gets its kind added, so that it cannot pass
    // for that algorithm.
    let distinct_name = |name: &String, kind: &str| {
        let is_taken =
            looks_like("Mine", name) || algorithms.iter().any(|it| looks_like(&it.name, name));
        if is_taken { format!("{name} ({kind})") } else { name.clone() }
    };
    // Rules, programs and kept placements take the spare styles in turn, so that neighbours always
    // differ.
    let mut spares = Style::SPARE.into_iter().cycle();
    let contender = |id: ContenderId| {
        let name = match &id {
            ContenderId::Algorithm(id) => {
                algorithms.iter().find(|it| it.id == *id).map_or(id, |it| &it.name).clone()
            }
            ContenderId::Rule(name) => distinct_name(name, "rule"),
            ContenderId::Program(id) => distinct_name(id, "program"),
            ContenderId::Own(name) => distinct_name(name, "own"),
            ContenderId::Kept(name) => name.clone(),
            ContenderId::Mine => "Mine".into(),
            ContenderId::FrontsFastest => "Front's fastest".into(),
            ContenderId::FrontsKnee => "Front's knee".into(),
        };
        let style = match (STYLES.iter().find(|it| id == *it.0), &id) {
            (Some(&(_, style)), _) => style,
            (None, ContenderId::Algorithm(id)) => {
                Style::FURTHER[CRC32.checksum(id.as_bytes()) as usize % Style::FURTHER.len()]
            }
            (None, _) => spares.next().expect("a cycle never ends"),
        };
        ContenderLabel { id, name, style }
    };
    ids.into_iter().map(contender).collect()
}

#[test]
fn a_contenders_style_does_not_depend_on_the_algorithms_before_it() {
    let styles = |ids: &[&str]| -> Vec<Style> {
        let all = labelled(&Registry::built_in(), ids.iter().map(|&it| it.into()).collect());
        all[all.len() - 3..].iter().map(|it| it.style).collect()
    };
    let expected = [Style::INK, Style::ORANGE, Style::VIOLET];
    assert_eq!(styles(&["mine", "rule:a", "kept:b"]), expected);
    assert_eq!(styles(&["fifth", "cloud", "mine", "rule:a", "kept:b"]), expected);
    assert!(Style::FURTHER.contains(&styles(&["da", "efda", "fifth"])[2]));
}
