//! What a person can add to a scenario beyond the first view: servers, workloads and algorithms. The
//! examples and starters are here too, since the page's build writes them out as data.

use super::{Nothing, Session};
use crate::algorithms::Registry;
use crate::algorithms::rule::{self, FormulaFault};
use crate::core::diagnostic::Result;
use crate::core::scenario::{App, Component, Link, Recipe, Scenario, Site};
use crate::io::examples::{self as shipped, ListedExample};
use crate::io::generate::benchmarks::Benchmark;
use crate::io::generate::{self as generator, starters};
use crate::present::contenders::{self, ContenderLabel};
use serde::{Deserialize, Serialize};

calls! {
    equip(Equipment) -> Scenario;
    choosable_algorithms(Nothing) -> Vec<Choosable>;
    benchmarks(Nothing) -> Vec<Benchmark>;
    examples(Nothing) -> Vec<ListedExample>;
    example(String) -> Scenario;
    starters(Nothing) -> Starters;
    check_formula(String) -> Option<FormulaFault>;
}

fn examples(_: &mut Session, (): Nothing) -> Result<Vec<ListedExample>> {
    Ok(shipped::list())
}

fn example(_: &mut Session, id: String) -> Result<Scenario> {
    shipped::open(&id)
}

/// What a new network, application or element starts as.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Starters {
    networks: Vec<(&'static str, Scenario)>,
    apps: Vec<(&'static str, App)>,
    site: Site,
    link: Link,
    /// A spout, a bolt and a sink.
    components: Vec<Component>,
}

fn starters(_: &mut Session, (): Nothing) -> Result<Starters> {
    Ok(Starters {
        networks: starters::NETWORKS.iter().map(|&(name, make)| (name, make())).collect(),
        apps: starters::APPS.iter().map(|&(name, make)| (name, make())).collect(),
        site: starters::blank_site(),
        link: starters::blank_link(),
        components: starters::blank_components(),
    })
}

fn check_formula(_: &mut Session, formula: String) -> Result<Option<FormulaFault>> {
    Ok(rule::parse(&formula).err())
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Equipment {
    network: Scenario,
    /// Its figures are in the paper's ranges, and are scaled to suit the network's links.
    recipe: Recipe,
}

/// Generates servers and applications for a network that a person has drawn or imported.
fn equip(_: &mut Session, Equipment { network, recipe }: Equipment) -> Result<Scenario> {
    let recipe = generator::scaled_to(&network, &recipe);
    generator::equip(network, &recipe)
}

fn benchmarks(_: &mut Session, (): Nothing) -> Result<Vec<Benchmark>> {
    Ok(generator::benchmarks::all().into())
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Choosable {
    contender: ContenderLabel,
    summary: String,
}

fn choosable_algorithms(_: &mut Session, (): Nothing) -> Result<Vec<Choosable>> {
    let summaries = Registry::built_in().list().into_iter().map(|it| it.summary);
    let all = contenders::of_sweep(&[], &[]).into_iter().zip(summaries);
    Ok(all.map(|(contender, summary)| Choosable { contender, summary }).collect())
}
