//! The four jobs: what they find, and that it does not depend on how they are advanced.

use super::{FIGURE_1, Worker, assert_close, json_of};
use serde_json::{Value, json};

const TIMELINE: &str = "cases/timeline-by-hand.json";

fn efda() -> Value {
    json!({"contender": "efda", "placer": "efda"})
}

fn start_timeline() -> Worker {
    let mut worker = Worker::with_scenario(TIMELINE);
    let wait =
        worker.call("timeline_start", json!({"policies": ["stay", "replan"], "chosen": efda()}));
    assert_eq!(wait, Value::Null);
    worker
}

#[test]
fn a_timeline_is_played_moment_by_moment_to_its_reference_totals() {
    let mut worker = start_timeline();
    let shares = worker.finish_job(1);
    // The first of the eight moments counts for more, since everything is placed in it.
    assert!(shares.len() == 8 && shares.is_sorted() && shares[0] > 0.125, "{shares:?}");
    let report = worker.call("timeline_report", Value::Null);
    assert_eq!(report["times"], json!([0.0, 100.0, 200.0, 300.0, 400.0, 500.0, 600.0, 900.0]));
    let total = |metric: &str| {
        let totals = report["totals"].as_array().unwrap();
        totals.iter().find(|total| total["metric"] == metric).unwrap()["values"].clone()
    };
    // These are the values in `timeline-by-hand.expected.json`.
    assert_eq!(total("migrations"), json!(["3", "6"]));
    assert_eq!(total("energy_j"), json!(["36 kJ", "27.8 kJ"]));

    let mut in_one_call = start_timeline();
    assert_eq!(in_one_call.finish_job(1000), [1.0]);
    assert_eq!(in_one_call.call("timeline_report", Value::Null), report);
}

#[test]
fn any_moment_of_a_played_timeline_can_be_shown_in_any_order() {
    let mut worker = start_timeline();
    worker.finish_job(1000);
    let outage = worker.call("timeline_frame", json!({"run": 0, "number": 1}));
    assert_eq!(outage["down"], json!([{"kind": "server", "id": "m1"}]));
    let start = worker.call("timeline_frame", json!({"run": 0, "number": 0}));
    assert_eq!(start["down"], json!([]));
    assert_close(&start["sample"]["power_w"], 28.0);
    assert_eq!(worker.refusal("timeline_frame", json!({"run": 2, "number": 0})), "internal");
}

#[test]
fn failing_a_spouts_server_loses_the_application_and_failing_the_bolts_moves_them() {
    let mut worker = Worker::with_scenario(FIGURE_1);
    worker.call("failures_start", efda());
    worker.finish_job(1);
    let ranking = worker.call("failures_report", Value::Null);
    let of_server = |id: &str| {
        let part = json!({"kind": "server", "id": id});
        ranking.as_array().unwrap().iter().find(|failure| failure["part"] == part).unwrap()
    };
    assert_eq!(of_server("w1")["lost_apps"], json!(["figure-1"]));
    assert_eq!(of_server("m1")["lost_apps"], json!([]));
    assert_eq!(of_server("m1")["moved_bolts"], 3);
}

#[test]
fn a_simulation_delivers_the_streams_rate_however_it_is_advanced() {
    let simulate = |steps| {
        let mut worker = Worker::with_scenario(FIGURE_1);
        let settings = json!({"arrivals": "periodic", "seconds": 10});
        worker.call("simulation_start", json!({"contender": "efda", "settings": settings}));
        let calls = worker.finish_job(steps).len();
        let choice = json!({"app": null, "sink": null, "style": 0});
        (calls, worker.call("simulation_report", choice))
    };
    let (calls, report) = simulate(1);
    assert!(calls > 1);
    assert_eq!(report["sinks"], json!([["figure-1", "t6"]]));
    // Half of 1,000 tuples a second and a quarter of 2,000 reach the sink.
    let rate = report["chosen"]["tuples_per_s"].as_f64().unwrap();
    assert!((rate - 1000.0).abs() < 30.0, "{rate}");
    assert_eq!(simulate(1000), (1, report));
}

fn front_settings(seed: u32, budget: u64) -> Value {
    let setup = Worker::default().call("front_settings", json!({"text": null, "model": "seconds"}));
    let mut settings = setup["settings"].clone();
    settings["seed"] = json!(seed);
    settings["budget"] = json!(budget);
    settings
}

fn front_report(worker: &mut Worker, settings: &Value) -> Value {
    worker
        .call("front_report", json!({"settings": settings, "view": {"zoom": "all", "rivals": []}}))
}

fn start_search(scenario: &str, settings: &Value) -> Worker {
    let mut worker = Worker::with_scenario(scenario);
    worker.call("front_start", settings.clone());
    worker
}

#[test]
fn a_small_front_is_proven_and_reaches_the_least_energy() {
    let settings = front_settings(1, 1_000_000);
    let mut worker = start_search(FIGURE_1, &settings);
    worker.finish_job(1);
    let summary = &front_report(&mut worker, &settings)["progress"]["summary"];
    assert_eq!(summary["proven"], true);
    let points = summary["points"].as_array().unwrap();
    // No server idles on less than `m1`, which has room for all three bolts.
    assert_close(&points.last().unwrap()["metrics"]["energy_j"], 100_800.0);
    let mcfa = &json_of("cases/by-hand-seconds.expected.json")["mcfa"]["metrics"]["total_delay"];
    let fastest = points[0]["metrics"]["total_delay"].as_f64().unwrap();
    assert!(fastest <= mcfa.as_f64().unwrap() * (1.0 + 1e-9));
}

#[test]
fn a_search_that_is_stopped_during_a_step_is_repeated_by_its_budget() {
    const SCENARIO: &str = "cases/busy-servers.json";
    let long = front_settings(1, 1_000_000);
    let mut stopped = start_search(SCENARIO, &long);
    let budget = front_report(&mut stopped, &long)["stopping_budget"].as_u64().unwrap();
    assert!(stopped.call("job_advance", json!(1)).as_f64().unwrap() < 1.0);

    // Another seed, or less than has been spent, needs a new search.
    assert_eq!(stopped.call("front_resume", front_settings(2, budget)), false);
    assert_eq!(stopped.call("front_resume", front_settings(1, budget - 1)), false);
    let short = front_settings(1, budget);
    assert_eq!(stopped.call("front_resume", short.clone()), true);
    // The step has ended early, where it drew a round, so a little of that budget is left.
    stopped.finish_job(1);

    let mut repeated = start_search(SCENARIO, &short);
    repeated.finish_job(1000);
    assert_eq!(front_report(&mut repeated, &short), front_report(&mut stopped, &short));
}

#[test]
fn starting_a_job_drops_the_one_before_even_if_it_fails() {
    let mut worker = start_timeline();
    worker.call("failures_start", efda());
    assert_eq!(worker.refusal("timeline_report", Value::Null), "internal");
    assert_eq!(worker.call("front_resume", front_settings(1, 1)), false);

    worker.refusal("failures_start", json!({"contender": "no-such-algorithm", "placer": "efda"}));
    assert_eq!(worker.refusal("job_advance", json!(1)), "internal");
}

#[test]
fn a_job_outlives_the_opening_of_another_scenario() {
    let mut worker = start_timeline();
    worker.call("open", json!({"scenario": json_of(FIGURE_1), "what_if": {}}));
    worker.finish_job(1000);
    assert_eq!(worker.call("timeline_report", Value::Null)["duration_s"], 1000.0);
}
