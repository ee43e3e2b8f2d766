//! Tests that judging a move without scoring the whole placement changes no answer, and saves work.

use super::insert_together::together_on;
use super::total_cost::TotalCost;
use crate::algorithms::papers_four;
use crate::core::model::{Problem, Resource, evaluate};
use crate::core::random::Random;
use crate::core::scenario::{Kind, Scenario};
use crate::search::evaluator::{Evaluator, LinearisedCost};
use crate::search::{Lateness, Objective, Outlay, OutlayModel};
use crate::testing::{Size, mixed_scenario};

fn placed_by_da(problem: &Problem) -> Evaluator<'_> {
    let layout = papers_four()[0].run(problem).layout;
    let total_delay = evaluate(problem, &layout).metrics.total_delay.unwrap();
    let delay_price = problem.apps.len() as f64 / total_delay.max(1e-3);
    let objective = Objective {
        outlay_price: 1e-4,
        delay_price,
        delay_price_with_deadline: delay_price / 2.0,
        lateness: Lateness::Priced(5.0),
        ..Objective::any_fit(OutlayModel::new(problem, Outlay::Energy))
    };
    Evaluator::of_layout(objective, layout)
}

/// Puts an application on a random server. It is left out if it does not fit there.
fn move_at_random(evaluator: &mut Evaluator, app: usize, random: &mut Random) -> bool {
    let problem = evaluator.problem();
    let server = random.below(problem.servers().len()).into();
    evaluator.remove(app);
    evaluator.try_insert(app, &together_on(&problem.apps[app], server, random.below(2)))
}

/// Many light applications, some with threads, and some with a deadline that is close to their delay.
fn problem_near_deadlines(seed: u32) -> Problem {
    let mut scenario: Scenario = mixed_scenario(seed, Size { apps: 24, ..Size::SMALL });
    let random = &mut Random::new(seed, "near deadlines", 0);
    for component in scenario.apps.iter_mut().flat_map(|it| &mut it.components) {
        component.tuples_per_s = component.tuples_per_s.map(|it| it / 8.0);
        if component.kind == Kind::Bolt && seed % 4 == 1 {
            component.threads = Some(1 + random.below(3) as u32);
        }
    }
    let mut problem = Problem::new(&scenario).unwrap();
    let layout = papers_four()[0].run(&problem).layout;
    let slowest: Vec<Option<f64>> = evaluate(&problem, &layout).slowest().collect();
    for (app, delay) in problem.apps.iter_mut().zip(slowest) {
        let factor = random.between([0.99, 1.01]);
        app.deadline_s = delay.filter(|_| random.below(3) == 0).map(|it| it * factor);
        app.deadline_share = app.deadline_s.filter(|_| random.below(4) == 0).map(|_| 0.6);
    }
    problem
}

#[test]
fn the_linearised_cost_is_the_total_cost_but_for_rounding() {
    let mut not_scored = 0;
    for seed in 0..60 {
        let problem = problem_near_deadlines(seed);
        let mut evaluator = placed_by_da(&problem);
        let mut linearised = LinearisedCost::new(&evaluator);
        let random = &mut Random::new(seed, "moves", 0);
        for _ in 0..12 {
            let app = random.below(problem.apps.len());
            move_at_random(&mut evaluator, app, random);
            if let Some((total, scored)) = linearised.total(&mut evaluator, &[app]) {
                let expected = evaluator.total_cost();
                assert!((total - expected).abs() <= 1e-12 * expected.max(1.0), "seed {seed}");
                not_scored += evaluator.layout().0.iter().flatten().count().saturating_sub(scored);
            }
            linearised.update(&evaluator, app);
        }
    }
    assert!(not_scored > 1000, "{not_scored}");
}

#[test]
fn putting_applications_back_leaves_no_trace() {
    let loads = |evaluator: &Evaluator| -> Vec<u64> {
        let network = &evaluator.problem().network;
        let memories = network.servers().keys().map(Resource::Memory);
        network.resources().chain(memories).map(|it| evaluator.loads().load(it).to_bits()).collect()
    };
    for seed in 0..20 {
        let problem = problem_near_deadlines(seed);
        let before = placed_by_da(&problem);
        let mut evaluator = before.clone();
        let apps: Vec<usize> = problem.apps().step_by(2).collect();
        let saved = evaluator.save(&apps);
        let random = &mut Random::new(seed, "moves", 0);
        for &app in &apps {
            move_at_random(&mut evaluator, app, random);
        }
        evaluator.put_back(&saved);
        assert!(evaluator.layout().0 == before.layout().0, "seed {seed}");
        assert_eq!(loads(&evaluator), loads(&before), "seed {seed}");
        assert!(evaluator.deployment.matches_rebuild(), "seed {seed}");
    }
}

#[test]
fn moves_are_judged_as_by_scoring_everything_in_a_fraction_of_the_work() {
    let problem = Problem::new(&crate::generate(1, 120).unwrap()).unwrap();
    let mut evaluator = placed_by_da(&problem);
    let mut total = TotalCost::new(&mut evaluator);
    let mut cost = evaluator.total_cost();
    let random = &mut Random::new(1, "moves", 0);
    let mut accepted = 0;
    let mut work = 0;
    let mut work_of_scoring_everything = 0;
    for turn in 0..200 {
        total.linearise_if_due(&evaluator);
        let app = turn % problem.apps.len();
        let before = evaluator.save(&[app]);
        move_at_random(&mut evaluator, app, random);
        evaluator.work = 0;
        let new_cost = evaluator.total_cost();
        work_of_scoring_everything += std::mem::take(&mut evaluator.work);
        // A move may lose a little, so that many are accepted. At times only rounding decides.
        let least_gain = if turn % 50 == 49 { cost - new_cost } else { -0.3 };
        let is_accepted = total.accept_if_lower(&mut evaluator, &before, least_gain);
        work += evaluator.work;
        assert_eq!(is_accepted, new_cost < cost - least_gain, "turn {turn}");
        if is_accepted {
            cost = new_cost;
            accepted += 1;
        } else {
            evaluator.put_back(&before);
        }
    }
    assert!((20..180).contains(&accepted), "{accepted}");
    assert!(3 * work < work_of_scoring_everything, "{work} of {work_of_scoring_everything}");
}
