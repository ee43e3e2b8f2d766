//! The plan against brute force, and against the algorithms.

use super::*;
use crate::algorithms::papers_four;
use crate::core::model::evaluate;
use crate::core::scenario::Scenario;
use crate::search::tests::tiny_with_deadlines;
use crate::testing::plain::Plain;
use crate::testing::{Size, all_layouts, case, close, mixed_scenario};

fn starts(problem: &Problem) -> [Layout; 4] {
    papers_four().map(|it| it.run(problem).layout)
}

fn find(problem: &Problem, least: Outlay, starts: &[Layout], seed: u32, budget: u64) -> PlanSearch {
    let mut search = PlanSearch::new(problem, least, seed, starts);
    search.advance(problem, budget);
    search
}

fn benchmark(text: &str) -> Problem {
    Problem::new(&Scenario::from_json(text).unwrap()).unwrap()
}

#[test]
#[ignore = "slow"]
fn the_plan_equals_brute_force() {
    // How often nothing, a deadline and admission stood in the way.
    let mut seen = [0; 3];
    for seed in 0..500 {
        let problem = Problem::new(&tiny_with_deadlines(seed)).unwrap();
        let Some(layouts) = all_layouts(&problem) else { continue };
        let outlay = [Outlay::Cost, Outlay::Energy][seed as usize % 2];
        let model = OutlayModel::new(&problem, outlay);
        let rank = |layout: &Layout| {
            let metrics = evaluate(&problem, layout).metrics;
            let missed = metrics.missed_deadlines?;
            let shortfall = Solution::of(model, layout)?.shortfall;
            Some(((metrics.rejected_apps, missed, shortfall), outlay.of(&metrics)?))
        };
        let best =
            layouts.iter().filter_map(rank).min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();

        let found = find(&problem, outlay, &starts(&problem), seed, DEFAULT_BUDGET);
        assert!(found.is_proven(), "seed {seed}");
        // With no start and no local search, the proof must find it too, in many short turns.
        let mut unaided = Solution::empty(model);
        let mut proof = Proof::new(&problem).unwrap();
        while !proof.is_complete() {
            proof.advance(model, &mut unaided, 500);
        }
        for layout in [found.best(), &unaided.layout] {
            let (nearness, spent) = rank(layout).unwrap();
            assert!(
                nearness == best.0 && close(spent, best.1),
                "seed {seed}: {nearness:?} {spent} {best:?}"
            );
        }
        seen[if best.0.0 > 0 { 2 } else { best.0.1.min(1) }] += 1;
    }
    assert!(seen.iter().all(|&it| it > 30), "{seen:?}");
}

#[test]
fn what_is_said_of_an_application_in_isolation_equals_brute_force() {
    let mut seen = [0; 3];
    for seed in 0..400 {
        let mut scenario = tiny_with_deadlines(seed);
        scenario.apps.truncate(1);
        let problem = Problem::new(&scenario).unwrap();
        let Some(layouts) = all_layouts(&problem) else { continue };
        let fastest = layouts
            .iter()
            .map(|it| evaluate(&problem, it))
            .filter_map(|it| it.judged().next().flatten().zip(it.metrics.missed_deadlines))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        seen[match (in_isolation(&problem, &[0])[0], fastest) {
            (InIsolation::OnTime(delay), Some((least, 0))) if close(delay, least) => 0,
            (InIsolation::TooSlow(delay), Some((least, 1))) if close(delay, least) => 1,
            (InIsolation::NoRoom, None) => 2,
            other => panic!("seed {seed}: {other:?}"),
        }] += 1;
    }
    assert!(seen.iter().all(|&it| it > 20), "{seen:?}");
}

#[test]
#[ignore = "slow"]
fn a_plan_keeps_every_constraint_and_no_algorithm_or_smaller_budget_beats_it() {
    for seed in 0..40 {
        let scenario = mixed_scenario(2 * seed + 1, Size { sites: 9, apps: 16, ..Size::SMALL });
        let problem = Problem::new(&scenario).unwrap();
        let starts = starts(&problem);
        let [short, long] = [2_000, 8_000]
            .map(|budget| find(&problem, Outlay::Energy, &starts, seed, budget).best.layout);
        assert!(Plain::new(&scenario, &long.to_placement(&problem)).fits(), "seed {seed}");
        let model = OutlayModel::new(&problem, Outlay::Energy);
        let plan = Solution::of(model, &long).unwrap();
        for rival in starts.iter().chain([&short]) {
            assert!(!Solution::of(model, rival).unwrap().is_better_plan_than(&plan), "seed {seed}");
        }
    }
}

#[test]
fn a_deadline_that_is_met_exactly_is_met() {
    let mut scenario = case("deployment-by-hand");
    let delay = crate::run(&scenario, "da").unwrap().metrics.max_delay.unwrap();
    for (deadline, missed) in [(delay, 0), (delay.next_down(), 1)] {
        scenario.apps[0].deadline_s = Some(deadline);
        let problem = Problem::new(&scenario).unwrap();
        let found = find(&problem, Outlay::Energy, &[], 0, DEFAULT_BUDGET);
        assert!(found.is_proven());
        assert_eq!(evaluate(&problem, found.best()).metrics.missed_deadlines, Some(missed));
    }
}

#[test]
fn the_shops_are_on_time_for_under_half_of_what_any_algorithm_on_time_costs() {
    let problem = Problem::new(&crate::io::examples::open("shops").unwrap()).unwrap();
    let starts = starts(&problem);
    let plan = find(&problem, Outlay::Cost, &starts, 0, 50_000).best.metrics;
    assert_eq!((plan.rejected_apps, plan.missed_deadlines), (0, Some(0)));
    let on_time = starts
        .iter()
        .map(|it| evaluate(&problem, it).metrics)
        .filter(|it| it.missed_deadlines == Some(0));
    assert!(plan.cost.unwrap() < on_time.filter_map(|it| it.cost).reduce(f64::min).unwrap() / 2.0);
}

#[test]
fn a_short_search_comes_within_two_percent_of_an_optimum_that_fills_servers_completely() {
    // A MILP solver has proven this cost. Five of its seven servers are over 99% full.
    const OPTIMUM: f64 = 9.8995;
    let problem = benchmark(include_str!("../../../benches/scenarios/plan-gap.json"));
    let plan = find(&problem, Outlay::Cost, &starts(&problem), 0, 40_000).best;
    assert_eq!(plan.shortfall, Shortfall::NONE);
    assert!(plan.outlay < 1.02 * OPTIMUM, "{}", plan.outlay);
}

#[test]
#[ignore = "slow"]
fn no_point_of_the_front_is_a_better_plan() {
    let problem = benchmark(include_str!("../../../benches/scenarios/plan-under-front.json"));
    let mut search = PlanSearch::new(&problem, Outlay::Cost, 0, &starts(&problem));
    // The other searches are denied their turns, so only the front's can make this true.
    search.improvement_work = FRONT_STARTS_AT * WORK_PER_EVALUATION;
    search.advance(&problem, FRONT_STARTS_AT + EVALUATIONS_PER_STEP);
    let mut front = FrontSearch::from_papers_four(&problem, Outlay::Cost, 0);
    front.advance(&problem, EVALUATIONS_PER_STEP);
    assert_eq!(search.front.points(), front.points());
    assert!(front.points().iter().all(|it| !it.is_better_plan_than(&search.best)));
    const { assert!(FRONT_STARTS_AT + FRONT_BUDGET < DEFAULT_BUDGET) };
}

#[test]
fn the_result_does_not_depend_on_how_the_work_is_cut_into_calls() {
    let problem = benchmark(include_str!("../../../benches/scenarios/plan-under-front.json"));
    let whole = find(&problem, Outlay::Cost, &[], 1, 8_000);
    let mut sliced = PlanSearch::new(&problem, Outlay::Cost, 1, &[]);
    for evaluations in (500..=8_000).step_by(500) {
        let before = sliced.best.clone();
        sliced.advance(&problem, evaluations);
        assert!(!before.is_better_plan_than(&sliced.best));
    }
    assert_eq!((sliced.best(), sliced.evaluations()), (whole.best(), whole.evaluations()));
}

#[test]
fn the_proof_finds_the_least_energy_under_power_curves() {
    let mut checked = 0;
    for (seed, problem, layouts) in crate::search::tests::bent_problems(300) {
        let model = OutlayModel::new(&problem, Outlay::Energy);
        let mut plans: Vec<_> = layouts.iter().filter_map(|it| Solution::of(model, it)).collect();
        plans.sort_by(|a, b| a.outlay.total_cmp(&b.outlay));
        // From the second best, any bound that is too high hides the best.
        let Some(mut best) = plans.iter().find(|it| it.outlay > 1.001 * plans[0].outlay).cloned()
        else {
            continue;
        };
        let mut proof = Proof::new(&problem).unwrap();
        while !proof.is_complete() {
            proof.step(model, &mut best);
        }
        assert!(close(best.outlay, plans[0].outlay), "seed {seed}");
        checked += 1;
    }
    assert!(checked > 30, "{checked}");
}
