//! Tests of the objective and the incremental evaluator, and scenarios that the other tests share.

use super::evaluator::Evaluator;
use super::objective::{Lateness, Objective};
use super::outlay::{Outlay, OutlayModel};
use super::sampling::pick;
use super::score::Shortfall;
use super::solution::Solution;
use crate::algorithms::papers_four;
use crate::core::model::{Layout, Loads, Problem, evaluate};
use crate::core::random::Random;
use crate::core::scenario::{DelayModel, Scenario, Server};
use crate::testing::{
    Size, all_layouts, close, mixed_scenario, random_scenario, with_power_curves, with_requirements,
};

pub(super) const TINY: Size =
    Size { sites: 3, servers_per_site: 2, apps: 3, bolts: 3, fan_out: true };

/// Mostly in seconds, with deadlines near what each application takes under EFDA. Some of them
/// are for a share of the tuples.
pub(super) fn tiny_with_deadlines(seed: u32) -> Scenario {
    let mut scenario = with_requirements(tiny_scenario(seed));
    if !seed.is_multiple_of(5) {
        scenario.model.delay = DelayModel::Seconds;
        let mut random = Random::new(seed, "deadlines", 0);
        for app in scenario.apps.iter_mut().filter(|_| seed % 4 < 2) {
            app.deadline_s.get_or_insert(1.0);
            app.deadline_share = Some(pick(&[0.5, 0.9, 0.99], &mut random));
        }
        let sinks = crate::run(&scenario, "efda").unwrap().details.sinks;
        for app in &mut scenario.apps {
            let delay = sinks
                .iter()
                .find(|it| it.app == app.id)
                .and_then(|it| it.tail_delay.or(it.delay))
                .filter(|&it| it > 0.0);
            app.deadline_s = delay.map(|it| it * random.between([0.7, 2.0])).or(app.deadline_s);
        }
    }
    scenario
}

/// Every third has sites of like servers, so that there are symmetries and ties.
pub(super) fn tiny_scenario(seed: u32) -> Scenario {
    if !seed.is_multiple_of(3) {
        return random_scenario(seed, TINY);
    }
    let mut scenario =
        random_scenario(seed, Size { sites: 2, servers_per_site: 5, apps: 2, ..TINY });
    for site in &mut scenario.sites {
        let Some(first) = site.servers.first().cloned() else { continue };
        for server in &mut site.servers {
            *server = Server { id: server.id.clone(), ..first.clone() };
        }
    }
    scenario
}

/// Problems in which the power curves decide: idle power is small, the network is ample, and the
/// demand is enough to pass the bends. Each comes with its seed, and its layouts that admit all and fit.
pub(super) fn bent_problems(seeds: u32) -> impl Iterator<Item = (u32, Problem, Vec<Layout>)> {
    (0..seeds).filter_map(|seed| {
        let mut scenario =
            random_scenario(seed, Size { sites: 1, servers_per_site: 3, apps: 2, ..TINY });
        let problem = Problem::new(&scenario).unwrap();
        if problem.servers().len() < 2 || !(3..=4).contains(&problem.bolt_count()) {
            return None;
        }
        let demand: f64 = problem.apps.iter().flat_map(|it| &it.nodes).map(|it| it.demand).sum();
        scenario.sites[0].lan_bps = Some(1e12);
        for server in &mut scenario.sites[0].servers {
            server.cycles_per_s = 1.0 + demand * (0.9 + server.idle_w / 100.0);
            (server.idle_w, server.max_w) = (1.0, 100.0);
        }
        let problem = Problem::new(&with_power_curves(scenario)).unwrap();
        let mut layouts = all_layouts(&problem)?;
        layouts.retain(|it| it.0.iter().all(Option::is_some) && evaluate(&problem, it).fits());
        (!layouts.is_empty()).then_some((seed, problem, layouts))
    })
}

/// A problem with prices and deadlines, and a placement of it that fits.
fn placed_problem(seed: u32) -> (Problem, Layout) {
    let mut scenario = mixed_scenario(2 * seed + 1, Size::SMALL);
    scenario.model.period_s = 500.0;
    let problem = Problem::new(&scenario).unwrap();
    let layout = papers_four()[seed as usize % 4].run(&problem).layout;
    (problem, layout)
}

#[test]
fn the_rates_add_up_to_the_energy_and_to_the_cost() {
    let mut with_a_cost = 0;
    for seed in 0..40 {
        let (problem, layout) = placed_problem(seed);
        let report = evaluate(&problem, &layout);
        for outlay in [Outlay::Energy, Outlay::Cost] {
            let model = OutlayModel::new(&problem, outlay);
            let servers_on = problem.servers().filter(|&it| report.loads().is_on(it));
            let idle: f64 = servers_on.map(|it| model.idle_rate(it)).sum();
            let (mut loads, mut load) = (Loads::new(&problem), 0.0);
            for (app, placed_on) in report.admitted().placed(&problem) {
                loads.add_app(app, placed_on);
                load += model.app_rate(&loads, app, placed_on);
            }
            let expected = outlay.of(&report.metrics).unwrap();
            assert!(close((idle + load) * model.period(), expected), "seed {seed}");
        }
        with_a_cost += u32::from(report.metrics.cost.unwrap() > 0.0);
    }
    assert!(with_a_cost > 20, "{with_a_cost}");
}

#[test]
fn the_total_cost_weighs_the_metrics_as_the_objective_says() {
    let mut with_late_apps = 0;
    for seed in 0..40 {
        let (problem, layout) = placed_problem(seed);
        let report = evaluate(&problem, &layout);
        let objective = Objective {
            outlay_price: 3.0,
            delay_price: 7.0,
            delay_price_with_deadline: 7.0,
            lateness: Lateness::Priced(11.0),
            ..Objective::any_fit(OutlayModel::new(&problem, Outlay::Energy))
        };
        let late_apps = report.metrics.missed_deadlines.unwrap();
        let expected = 3.0 * report.metrics.energy_j.unwrap() / 500.0
            + 7.0 * report.metrics.total_delay.unwrap()
            + 11.0 * late_apps as f64;
        let total = Evaluator::of_layout(objective, report.admitted().clone()).total_cost();
        assert!(close(total, expected), "seed {seed}");
        with_late_apps += u32::from(late_apps > 0);
    }
    assert!(with_late_apps > 0);
}

#[test]
fn the_harm_to_others_is_the_rise_in_their_shortfall() {
    let mut harmful = 0;
    for seed in 0..60 {
        let (mut problem, layout) = placed_problem(seed);
        // With deadlines just below the delays, any more load on an application shows.
        let slowest: Vec<Option<f64>> = evaluate(&problem, &layout).slowest().collect();
        for (app, delay) in problem.apps.iter_mut().zip(&slowest) {
            app.deadline_s = delay.map(|it| it * (1.0 - 1e-7));
        }
        let model = OutlayModel::new(&problem, Outlay::Energy);
        let all = Solution::of(model, &layout).unwrap();
        let mut evaluator =
            Evaluator::of_layout(Objective::outlay_on_time(model), all.layout.clone());
        for (index, app) in problem.apps.iter().enumerate() {
            let Some(placed_on) = evaluator.remove(index).filter(|_| !app.bolts.is_empty()) else {
                break;
            };
            let without = Solution::of(model, evaluator.layout()).unwrap();
            let own = Shortfall::of(app, problem.model.delay, slowest[index].unwrap());
            let expected = (all.shortfall - own) - (without.shortfall - Shortfall::ONE_REJECTED);

            let before = evaluator.checkpoint();
            evaluator.deployment.loads.add_app(app, &placed_on);
            assert_eq!(evaluator.harm_to_others(app, &placed_on), expected, "seed {seed}");
            evaluator.restore(before);
            evaluator.insert(index, placed_on);
            harmful += u32::from(expected != Shortfall::NONE);
        }
    }
    assert!(harmful > 10, "{harmful}");
}
