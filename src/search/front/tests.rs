//! Worked examples, and properties checked against brute force.

use super::*;
use crate::core::model::{Metrics, evaluate};
use crate::core::scenario::{DelayModel, Model, Recipe, Scenario};
use crate::io::generate::generate;
use crate::search::answers::{cheapest_within, fastest_within};
use crate::search::settings::DelayLimits;
use crate::search::tests::{TINY, tiny_scenario};
use crate::search::{Bounds, DEFAULT_BUDGET};
use crate::testing::{
    Size, all_layouts, mixed_scenario, random_scenario, with_power_curves, with_requirements,
};

struct Front {
    points: Vec<Solution>,
    proven: bool,
}

fn find(problem: &Problem, seed: u32, budget: u64) -> Front {
    find_against(problem, Outlay::Energy, seed, budget)
}

fn find_against(problem: &Problem, against: Outlay, seed: u32, budget: u64) -> Front {
    let mut search = FrontSearch::from_papers_four(problem, against, seed);
    search.advance(problem, budget);
    Front { proven: search.is_proven(), points: search.points().to_vec() }
}

/// The front that the exact search finds with no start and no local search.
fn proven_unaided(model: OutlayModel) -> Vec<Solution> {
    let mut archive = Archive::new(model);
    loop {
        let mut proof = Proof::new(model.problem, &archive).unwrap();
        let generation = archive.generation;
        while generation == archive.generation {
            if proof.step(model, &mut archive) {
                return archive.points;
            }
        }
    }
}

fn total_delay_within(limit: f64) -> DelayLimits {
    DelayLimits { total: Some(limit), slowest: None }
}

/// A spout and sink on a fast, hungry server; a slow, thrifty one is 1 ms away.
fn two_servers(delay: &str, powered: &str) -> Problem {
    let text = format!(
        r#"{{"version": 1, "model": {{"delay": "{delay}", "powered": "{powered}", "period_s": 10}},
        "sites": [
          {{"id": "a", "lan_bps": 1e9, "servers": [{{"id": "fast", "cycles_per_s": 1e6, "idle_w": 100, "max_w": 200}}]}},
          {{"id": "b", "lan_bps": 1e9, "servers": [{{"id": "slow", "cycles_per_s": 2e5, "idle_w": 10, "max_w": 50}}]}}],
        "links": [{{"from": "a", "to": "b", "bps": 2.4e6, "latency_s": 0.001}}],
        "apps": [{{"id": "app", "components": [
          {{"id": "in", "kind": "spout", "server": "fast", "tuples_per_s": 1000, "tuple_bytes": 100}},
          {{"id": "work", "kind": "bolt", "inputs": ["in"], "cycles_per_tuple": 100, "selectivity": 1, "tuple_bytes": 100}},
          {{"id": "out", "kind": "sink", "server": "fast", "inputs": ["work"]}}]}}]}}"#
    );
    Problem::new(&Scenario::from_json(&text).unwrap()).unwrap()
}

fn paper_size(seed: u32, apps: u32, delay: DelayModel) -> Problem {
    let model = Model { delay, ..Model::default() };
    Problem::new(&generate(&Recipe { seed, apps, model, ..Recipe::default() }).unwrap()).unwrap()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

fn objectives(metrics: &Metrics) -> [f64; 2] {
    [metrics.total_delay.unwrap(), metrics.energy_j.unwrap()]
}

fn covers(a: [f64; 2], b: [f64; 2]) -> bool {
    (0..2).all(|at| a[at] <= b[at] || close(a[at], b[at]))
}

fn everything(problem: &Problem) -> Layout {
    Layout(problem.apps.iter().map(|app| Some(app.pins.clone())).collect())
}

fn check_points(problem: &Problem, points: &[Solution]) {
    let least = Bounds::new(problem).of(problem, &points[0].layout);
    for point in points {
        let report = evaluate(
            problem,
            &Layout::from_placement(problem, &point.layout.to_placement(problem)).unwrap(),
        );
        assert!(report.fits());
        assert_eq!(report.metrics, point.metrics);
        assert!(point.admits().eq(points[0].admits()));
        assert!(
            point.delay() >= least.total_delay.unwrap() && point.outlay >= least.energy_j.unwrap()
        );
    }
    assert!(points.is_sorted_by(|a, b| a.delay() < b.delay() && a.outlay > b.outlay));
    for algorithm in algorithms::papers_four() {
        let metrics = evaluate(problem, &algorithm.run(problem).layout).metrics;
        assert!(points[0].metrics.rejected_bolts <= metrics.rejected_bolts);
        let matched = points.iter().any(|it| covers(objectives(&it.metrics), objectives(&metrics)));
        assert!(matched || metrics.rejected_apps > 0);
    }
}

#[test]
fn two_servers_by_hand() {
    let problem = two_servers("seconds", "bolts");
    let front = find(&problem, 0, DEFAULT_BUDGET);
    assert!(front.proven);
    // On the slow server: 1 ms of latency and 1 ms of transfer each way, and 1 ms of processing.
    let expected = [[100.0 / 9e5, 1100.0], [0.005, 300.0]];
    assert_eq!(front.points.len(), 2);
    for (point, [delay, energy]) in front.points.iter().zip(expected) {
        assert!(close(point.delay(), delay) && close(point.outlay, energy), "{:?}", point.metrics);
    }
    let points = &front.points;
    assert_eq!(
        [1e-4, 0.001, 0.006].map(|it| cheapest_within(points, total_delay_within(it))),
        [None, Some(0), Some(1)]
    );
    assert_eq!(
        [29.0, 30.0, 110.0].map(|it| fastest_within(points, it * 10.0)),
        [None, Some(1), Some(0)]
    );
}

#[test]
fn bounds_by_hand() {
    // The demand adds 10 W on the fast server. Idle power is the slow one's, the pinned one's or both.
    for (delay, powered, expected) in [
        ("seconds", "bolts", [1e-4, 200.0]),
        ("paper", "components", [100.0, 1100.0]),
        ("paper", "all", [100.0, 1200.0]),
    ] {
        let problem = two_servers(delay, powered);
        let least = Bounds::new(&problem).of(&problem, &everything(&problem));
        assert!(close(least.total_delay.unwrap(), expected[0]), "{least:?}");
        assert!(close(least.energy_j.unwrap(), expected[1]), "{least:?}");
    }
}

#[test]
fn the_knee_is_the_best_bargain() {
    let problem = two_servers("seconds", "bolts");
    let point = |[delay, energy]: [f64; 2]| Solution {
        metrics: Metrics { total_delay: Some(delay), energy_j: Some(energy), ..Metrics::default() },
        outlay: energy,
        ..Solution::empty(OutlayModel::new(&problem, Outlay::Energy))
    };
    assert_eq!(knee(&[[1.0, 100.0], [1.1, 60.0], [1.2, 12.0], [9.0, 10.0]].map(point)), 2);
    assert_eq!(knee(&[[0.0, 100.0], [1.0, 10.0], [9.0, 0.0]].map(point)), 1);
    assert_eq!(knee(&[[1.0, 1.0]].map(point)), 0);
}

#[test]
#[ignore = "slow"]
fn the_proven_front_equals_brute_force_and_nothing_beats_a_bound() {
    let mut checked = 0;
    let mut rejecting = 0;
    let mut trade_offs = 0;
    for seed in 0..1100 {
        let scenario = match seed {
            0..300 => tiny_scenario(seed),
            300..600 => with_power_curves(tiny_scenario(seed)),
            _ => with_requirements(tiny_scenario(seed)),
        };
        let problem = Problem::new(&scenario).unwrap();
        let Some(layouts) = all_layouts(&problem) else { continue };
        let unaided = proven_unaided(OutlayModel::new(&problem, Outlay::Energy));
        let front = find(&problem, seed, DEFAULT_BUDGET);
        assert!(front.proven, "seed {seed}");
        check_points(&problem, &front.points);
        let mut bounds = Bounds::new(&problem);
        for report in layouts.iter().map(|it| evaluate(&problem, it)).filter(|it| it.fits()) {
            let values = objectives(&report.metrics);
            let least = bounds.of(&problem, report.admitted());
            assert!(
                values[0] >= least.total_delay.unwrap() && values[1] >= least.energy_j.unwrap(),
                "seed {seed}"
            );
            assert!(report.metrics.cost.unwrap() >= least.cost.unwrap(), "seed {seed}");
            for points in [&front.points, &unaided] {
                assert!(
                    (points[0].rejections.bolts, points[0].rejections.apps)
                        <= (report.metrics.rejected_bolts, report.metrics.rejected_apps),
                    "seed {seed}"
                );
                let same_set =
                    points[0].admits().eq(report.admitted().0.iter().map(Option::is_some));
                assert!(
                    !same_set || points.iter().any(|it| covers(objectives(&it.metrics), values)),
                    "seed {seed}"
                );
            }
        }
        checked += 1;
        rejecting += u32::from(front.points[0].metrics.rejected_bolts > 0);
        trade_offs += u32::from(front.points.len() > 2);
    }
    assert!(
        checked > 550 && rejecting > 30 && trade_offs > 30,
        "{checked} {rejecting} {trade_offs}"
    );
}

#[test]
fn the_proven_front_against_cost_equals_brute_force() {
    let mut trade_offs = 0;
    for seed in 600..800 {
        let problem = Problem::new(&with_requirements(tiny_scenario(seed))).unwrap();
        let Some(layouts) = all_layouts(&problem) else { continue };
        let front = find_against(&problem, Outlay::Cost, seed, DEFAULT_BUDGET);
        assert!(front.proven, "seed {seed}");
        assert!(front.points.iter().all(|it| Some(it.outlay) == it.metrics.cost));
        let unaided = proven_unaided(OutlayModel::new(&problem, Outlay::Cost));
        for report in layouts.iter().map(|it| evaluate(&problem, it)).filter(|it| it.fits()) {
            let values = [report.metrics.total_delay.unwrap(), report.metrics.cost.unwrap()];
            for points in [&front.points, &unaided] {
                let admitted = report.admitted().0.iter().map(Option::is_some);
                let is_covered = points.iter().any(|it| covers([it.delay(), it.outlay], values));
                assert!(is_covered || !points[0].admits().eq(admitted), "seed {seed}");
            }
        }
        trade_offs += u32::from(front.points.len() > 1);
    }
    assert!(trade_offs > 10, "{trade_offs}");
}

#[test]
fn the_delay_bound_is_reached_by_a_tree_without_load() {
    let mut checked = 0;
    for seed in 0..600 {
        let mut scenario =
            mixed_scenario(seed, Size { sites: 6, apps: 1, bolts: 4, fan_out: false, ..TINY });
        let components = scenario.apps[0].components.iter_mut();
        components.filter_map(|it| it.tuples_per_s.as_mut()).for_each(|rate| *rate = 0.0);
        // The bound takes each bolt's memory alone.
        scenario.apps[0].components.iter_mut().skip(1).for_each(|it| it.memory_bytes = None);
        let problem = Problem::new(&scenario).unwrap();
        let Some(layouts) = all_layouts(&problem) else { continue };
        let metrics = layouts.iter().map(|it| evaluate(&problem, it).metrics);
        let least = metrics
            .filter(|it| it.rejected_apps == 0)
            .filter_map(|it| it.total_delay)
            .reduce(f64::min);
        let bound = Bounds::new(&problem).of(&problem, &everything(&problem)).total_delay;
        assert!(
            least.zip(bound).map_or(least == bound, |(a, b)| close(a, b)),
            "seed {seed}: {least:?} {bound:?}"
        );
        checked += u32::from(least.is_some());
    }
    assert!(checked > 400, "{checked}");
}

#[test]
#[ignore = "slow"]
fn every_point_fits_and_matches_the_evaluator_on_tight_scenarios() {
    for seed in 0..120 {
        let problem =
            Problem::new(&mixed_scenario(seed, Size { sites: 9, apps: 16, ..Size::SMALL }))
                .unwrap();
        let mut search = FrontSearch::from_papers_four(&problem, Outlay::Energy, seed)
            .with_rounds(seed.is_multiple_of(8));
        search.advance(&problem, 20_000);
        check_points(&problem, search.points());
    }
}

#[test]
#[ignore = "slow"]
fn in_rounds_it_reaches_cheaper_points_where_servers_must_be_packed_tightly() {
    let text = include_str!("../../../benches/scenarios/plan-gap.json");
    let problem = Problem::new(&Scenario::from_json(text).unwrap()).unwrap();
    let least_cost = |has_rounds| {
        let mut search =
            FrontSearch::from_papers_four(&problem, Outlay::Cost, 0).with_rounds(has_rounds);
        search.advance(&problem, 200_000);
        search.points().last().unwrap().outlay
    };
    assert!(least_cost(true) < 0.99 * least_cost(false));
}

#[test]
#[ignore = "slow"]
fn the_front_depends_on_seed_and_budget_but_not_on_the_calls() {
    let small = Problem::new(&random_scenario(3, Size::SMALL)).unwrap();
    for problem in [paper_size(1, 20, DelayModel::Paper), small] {
        let mut search = FrontSearch::from_papers_four(&problem, Outlay::Energy, 5);
        (0..=40).for_each(|call| search.advance(&problem, call * 1_000));
        assert_eq!(search.points(), find(&problem, 5, 40_000).points);
        // What a link stores when the search is stopped.
        assert_eq!(search.points(), find(&problem, 5, search.evaluations()).points);
    }
    let problem = paper_size(1, 20, DelayModel::Paper);
    assert_ne!(find(&problem, 5, 10_000).points, find(&problem, 6, 10_000).points);
}

#[test]
#[ignore = "slow"]
fn at_the_papers_size_it_comes_close_to_the_bound() {
    for (delay, most_excess, most_energy) in
        [(DelayModel::Seconds, 0.002, 0.1), (DelayModel::Paper, 0.05, f64::INFINITY)]
    {
        let problem = paper_size(1, 200, delay);
        let points = find(&problem, 0, 300_000).points;
        check_points(&problem, &points);
        let bound = Bounds::new(&problem).of(&problem, &points[0].layout).total_delay.unwrap();
        let efda = algorithms::find("efda", &[]).unwrap().run(&problem).layout;
        let chosen = &points
            [cheapest_within(&points, total_delay_within(bound * (1.0 + most_excess))).unwrap()];
        assert!(chosen.outlay <= most_energy * evaluate(&problem, &efda).metrics.energy_j.unwrap());
    }
}

#[test]
#[ignore = "slow"]
fn a_crowded_network_admits_more_than_any_algorithm() {
    let problem = paper_size(1, 800, DelayModel::Paper);
    let mut search = FrontSearch::from_papers_four(&problem, Outlay::Energy, 0);
    let start = search.points()[0].metrics.rejected_bolts;
    search.advance(&problem, 300_000);
    check_points(&problem, search.points());
    assert!(start > 0 && search.points()[0].metrics.rejected_bolts < start);
}

#[test]
fn a_scenario_without_anything_has_one_proven_point() {
    let front = find(&Problem::new(&Scenario::default()).unwrap(), 0, DEFAULT_BUDGET);
    assert!(front.proven);
    assert_eq!(
        front.points.iter().map(|it| objectives(&it.metrics)).collect::<Vec<_>>(),
        [[0.0, 0.0]]
    );
}

#[test]
fn the_proven_front_equals_brute_force_under_power_curves() {
    let mut trade_offs = 0;
    for (seed, problem, layouts) in crate::search::tests::bent_problems(500) {
        let model = OutlayModel::new(&problem, Outlay::Energy);
        let points = proven_unaided(model);
        // With every other placement known, any bound that is too high hides the missing point.
        for missing in points.iter().map(|it| objectives(&it.metrics)) {
            let mut archive = Archive::new(model);
            for layout in &layouts {
                if !covers(objectives(&evaluate(&problem, layout).metrics), missing) {
                    archive.offer(model, layout);
                }
            }
            let mut proof = Proof::new(&problem, &archive).unwrap();
            while !proof.step(model, &mut archive) {}
            let mut found = archive.points.iter().map(|it| objectives(&it.metrics));
            assert!(found.any(|it| covers(it, missing)), "seed {seed}");
        }
        for layout in &layouts {
            let values = objectives(&evaluate(&problem, layout).metrics);
            assert!(points.iter().any(|it| covers(objectives(&it.metrics), values)), "seed {seed}");
        }
        trade_offs += u32::from(points.len() > 2);
    }
    assert!(trade_offs > 10, "{trade_offs}");
}
