use super::*;
use crate::algorithms;
use crate::core::model::{Layout, Problem, Resource, evaluate};
use crate::core::scenario::{Placement, Scenario};
use crate::testing::{Size, mixed_scenario, random_scenario};
use Arrivals::*;
use Discipline::*;
use Work::*;
use serde_json::{Value, json};

/// One operator of 20 ms on each of `cores`, behind a link of 5 ms, at this utilisation.
fn operator(cores: u32, utilisation: f64) -> Value {
    let server = |id: &str, cores: u32| json!({"id": id, "cycles_per_s": 1e9 * f64::from(cores), "cores": cores, "idle_w": 1, "max_w": 2});
    json!({"version": 1,
        "sites": [{"id": "a", "lan_bps": 1e9, "servers": [server("a1", 1)]}, {"id": "b", "lan_bps": 1e9, "servers": [server("b1", cores)]}],
        "links": [{"from": "a", "to": "b", "bps": 1e12, "latency_s": 0.005}],
        "apps": [{"id": "app", "deadline_s": 0.105, "components": [
            {"id": "in", "kind": "spout", "server": "a1", "tuples_per_s": 50.0 * utilisation * f64::from(cores), "tuple_bytes": 1},
            {"id": "work", "kind": "bolt", "inputs": ["in"], "cycles_per_tuple": 2e7, "selectivity": 1, "tuple_bytes": 1},
            {"id": "out", "kind": "sink", "server": "b1", "inputs": ["work"]}]}]})
}

fn settings(arrivals: Arrivals, work: Work, queue: Discipline) -> SimulationSettings {
    SimulationSettings { arrivals, work, queue, ..SimulationSettings::default() }
}

/// With every bolt on `b1`.
fn start(scenario: Value, settings: SimulationSettings, steps: f64) -> Simulation {
    let problem = Problem::new(&serde_json::from_value(scenario).unwrap()).unwrap();
    let bolts =
        problem.apps[0].bolts.iter().map(|&it| (problem.apps[0].node(it).id.clone(), "b1".into()));
    let layout =
        Layout::from_placement(&problem, &Placement::from([("app".into(), bolts.collect())]))
            .unwrap();
    Simulation::of_steps(&problem, &layout, settings, steps).unwrap()
}

fn run(scenario: Value, settings: SimulationSettings) -> Findings {
    start(scenario, settings, 8e5).finish().findings()
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64, share: f64) {
    assert!((found.unwrap() - expected).abs() <= share * expected, "{found:?} is not {expected}");
}

#[test]
fn evenly_spaced_tuples_of_fixed_work_never_wait() {
    for queue in [Shared, Fifo] {
        let found =
            start(operator(1, 0.9), settings(Periodic, Fixed, queue), 1e5).finish().findings();
        let SinkFindings { ages, why, .. } = &found.sinks[0];
        [ages.mean_s, ages.p50_s, ages.p99_s]
            .into_iter()
            .for_each(|it| assert_near(it, 0.025, 1e-6));
        assert_near(ages.formula_s, 0.205, 1e-6);
        assert_near(Some(found.servers[1].utilisation), 0.9, 1e-3);
        assert!(
            why.contains("Evenly spaced") && ages.trusted && ages.late_share == Some(0.0),
            "{why}"
        );
    }
}

#[test]
fn m_d_1_has_the_mean_of_pollaczek_and_khinchine() {
    let found = run(operator(1, 0.7), settings(Poisson, Fixed, Fifo));
    assert_near(found.sinks[0].ages.mean_s, 0.005 + 0.02 + 0.7 * 0.02 / (2.0 * 0.3), 0.02);
    assert!(found.sinks[0].why.contains("half as long"));
}

#[test]
fn m_m_1_has_exponential_ages_and_littles_queue() {
    let found = run(operator(1, 0.6), settings(Poisson, Exponential, Fifo));
    let (ages, sojourn) = (found.sinks[0].ages, 0.02 / 0.4);
    assert_near(ages.mean_s, 0.005 + sojourn, 0.02);
    for (found, beyond) in [(ages.p50_s, 0.5f64), (ages.p95_s, 0.05), (ages.p99_s, 0.01)] {
        assert_near(found, 0.005 - sojourn * beyond.ln(), 0.04);
    }
    assert_near(ages.late_share, (-2.0f64).exp(), 0.04);
    assert_near(Some(found.servers[1].queue), 0.6 / 0.4, 0.03);
    assert_near(Some(found.servers[1].utilisation), 0.6, 0.01);
}

#[test]
fn m_m_c_has_erlangs_mean_whether_served_in_turn_or_sharing() {
    // With 4 cores at 75%, all are busy with a chance of 13.5 / 26.5.
    let sojourn = 0.02 * (1.0 + 13.5 / 26.5);
    for (work, queue) in [(Exponential, Fifo), (Exponential, Shared), (Fixed, Shared)] {
        let found = run(operator(4, 0.75), settings(Poisson, work, queue));
        assert_near(found.sinks[0].ages.mean_s, 0.005 + sojourn, 0.025);
        assert_near(Some(found.servers[1].queue), 150.0 * sojourn, 0.035);
        assert_near(Some(found.servers[1].utilisation), 0.75, 0.01);
        assert!(found.sinks[0].why.contains("agrees"), "{}", found.sinks[0].why);
    }
}

#[test]
fn bursts_wait_as_a_queue_of_batches_does() {
    // M^X/M/1 with batches of 10 takes (10 + 1) / 2 times as long as M/M/1.
    let found = run(operator(1, 0.3), settings(Bursty, Exponential, Fifo));
    assert_near(found.sinks[0].ages.mean_s, 0.005 + 5.5 * 0.02 / 0.7, 0.04);
    assert!(found.sinks[0].why.contains("burst"));
}

#[test]
fn the_interval_holds_the_true_mean_about_as_often_as_it_says() {
    let holds = |&seed: &u32| {
        let found = start(
            operator(1, 0.5),
            SimulationSettings { seed, ..settings(Poisson, Exponential, Fifo) },
            2e4,
        );
        let [low, high] = found.finish().findings().sinks[0].ages.mean_interval_s.unwrap();
        (low..=high).contains(&0.045)
    };
    let count = (0..100).filter(holds).count();
    assert!((87..100).contains(&count), "{count}");
}

/// Placed by DA, and at rates that keep everything under half full, so that a short run settles.
fn placed(scenario: &Scenario) -> (Problem, Layout) {
    let problem = Problem::new(scenario).unwrap();
    let layout = algorithms::find("da", &[]).unwrap().run(&problem).layout;
    (problem.with_rates(0.5), layout)
}

#[test]
fn each_paths_mean_agrees_with_the_formula_on_random_trees() {
    let mut paths = 0;
    for seed in 0..24 {
        let mut scenario = random_scenario(seed, Size { fan_out: false, apps: 4, ..Size::SMALL });
        let components = scenario.apps.iter_mut().flat_map(|it| &mut it.components);
        components.flat_map(|it| &mut it.selectivity).for_each(|it| *it = it.min(1.0));
        scenario
            .sites
            .iter_mut()
            .flat_map(|it| &mut it.servers)
            .for_each(|it| it.cores = Some(1 + seed % 3));
        let (problem, layout) = placed(&scenario);
        let settings = SimulationSettings {
            seed,
            work: [Fixed, Exponential][seed as usize % 2],
            ..Default::default()
        };
        for sink in Simulation::of_steps(&problem, &layout, settings, 2e5)
            .unwrap()
            .finish()
            .findings()
            .sinks
        {
            for ages in sink.spouts.iter().map(|it| it.ages).filter(|it| it.trusted) {
                assert_near(
                    ages.mean_s,
                    ages.formula_s.unwrap(),
                    0.02 + 2.0 / (ages.tuples as f64).sqrt(),
                );
                paths += 1;
            }
            // The formula's own figure is its slowest path's.
            let slowest = sink
                .spouts
                .iter()
                .map(|it| it.ages.formula_s)
                .try_fold(0.0f64, |most, it| Some(most.max(it?)));
            slowest.into_iter().for_each(|it| assert_near(sink.ages.formula_s, it, 1e-9));
        }
    }
    assert!(paths > 50, "{paths}");
}

#[test]
fn counts_and_utilisations_agree_with_the_model_with_shares_fan_out_and_replicas() {
    let mut compared = 0;
    for seed in 0..36 {
        let mut scenario = mixed_scenario(seed, Size::SMALL);
        let bolt = scenario.apps[0].components.iter_mut().find(|it| it.selectivity.is_some());
        bolt.into_iter().for_each(|it| (it.replicas, it.selectivity) = (Some(3), Some(2.3)));
        let (problem, layout) = placed(&scenario);
        let settings = settings(
            [Poisson, Periodic][seed as usize % 2],
            Fixed,
            [Shared, Fifo][seed as usize / 2 % 2],
        );
        let found =
            Simulation::of_steps(&problem, &layout, settings, 1e5).unwrap().finish().findings();
        for ages in
            found.sinks.iter().flat_map(|it| it.spouts.iter().map(|it| it.ages).chain([it.ages]))
        {
            let expected = ages.formula_tuples_per_s * (found.seconds - found.warm_up_s);
            assert!(
                (ages.tuples as f64 - expected).abs() <= 8.0 * expected.sqrt(),
                "{seed}: {ages:?}"
            );
            compared += usize::from(expected > 1000.0);
        }
        let report = evaluate(&problem, &layout);
        for (at, server) in found.servers.iter().enumerate() {
            assert!(
                (server.utilisation - report.loads().utilisation(Resource::Server(at.into())))
                    .abs()
                    < 0.03,
                "{seed}"
            );
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_merge_is_named_as_the_reason() {
    let mut scenario = operator(1, 0.05);
    let components = scenario["apps"][0]["components"].as_array_mut().unwrap();
    components[2]["inputs"] = json!(["work", "near"]);
    components.push(json!({"id": "near", "kind": "spout", "server": "b1", "tuples_per_s": 2.5, "tuple_bytes": 1}));
    let sink =
        start(scenario, SimulationSettings::default(), 1e5).finish().findings().sinks.remove(0);
    assert!(sink.why.ends_with("the slowest path; over all paths it gives 13 ms."), "{}", sink.why);
    assert_eq!(sink.spouts[1].ages.p99_s, Some(0.0));
}

#[test]
fn a_placement_that_does_not_fit_stops_at_the_limit_and_names_its_queue() {
    let found =
        start(operator(1, 1000.0), settings(Periodic, Fixed, Fifo), 1e8).finish().findings();
    assert!(
        found.stopped && found.sinks[0].ages.formula_s.is_none() && !found.sinks[0].ages.trusted
    );
    assert!(
        found.notes[1].starts_with("The run stopped after 20 s")
            && found.notes[1].ends_with(r#"at server "b1"."#),
        "{:?}",
        found.notes
    );
    let slow = start(operator(1, 1.2), SimulationSettings::default(), 1e4).finish().findings();
    assert!(
        !slow.stopped
            && slow.notes[1].starts_with("Queues grow")
            && slow.servers[1].utilisation > 0.99
    );
}

#[test]
fn a_short_run_says_so_and_an_endless_one_is_refused() {
    let short =
        run(operator(1, 0.9), SimulationSettings { seconds: Some(30.0), ..Default::default() });
    assert!(!short.sinks[0].ages.trusted && short.notes[0].contains("too short to trust"));
    let problem = Problem::new(&serde_json::from_value(operator(1, 0.5)).unwrap()).unwrap();
    for seconds in [0.0, -1.0, f64::NAN, 1e300] {
        let settings = SimulationSettings { seconds: Some(seconds), ..Default::default() };
        assert!(Simulation::new(&problem, &Layout(vec![None]), settings).is_err());
    }
    let nothing =
        Simulation::new(&problem, &Layout(vec![None]), SimulationSettings::default()).unwrap();
    assert!(nothing.finish().findings().sinks.is_empty());
}

#[test]
fn a_run_in_pieces_equals_one_in_a_single_go() {
    let begun = || start(operator(2, 0.8), settings(Bursty, Exponential, Shared), 3e4);
    let mut pieces = begun();
    while pieces.progress() < 1.0 {
        pieces.advance(f64::INFINITY, 777);
        pieces.watch(0.3);
    }
    let [pieces, whole] =
        [pieces, begun().finish()].map(|it| crate::core::json::compact(&it.findings()));
    assert_eq!(pieces, whole);
}
