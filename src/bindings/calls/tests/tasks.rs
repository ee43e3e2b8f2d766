//! A search finds the same whether it runs its tasks itself, or any number of workers do.

use super::Worker;
use serde_json::{Value, json};

/// It is just too large for a proof, so its front is searched in rounds.
fn worker() -> Worker {
    let mut worker = Worker::default();
    let scenario = worker.call("generate", json!({"seed": 1, "apps": 3}));
    worker.call("open", json!({"scenario": scenario, "what_if": {}}));
    worker
}

/// Ends the job as the page does, with the tasks run in a scrambled order. Returns how many there were.
fn finish_with_helpers(job: &mut Worker, helper_count: usize) -> usize {
    let mut helpers: Vec<Worker> = (0..helper_count).map(|_| worker()).collect();
    let mut handed_out = 0;
    while job.call("job_advance", json!(1)) != 1.0 {
        let mut round = job.call("job_tasks", Value::Null);
        let Some(tasks) = round["tasks"].as_array().cloned() else { continue };
        let mut order: Vec<usize> = (0..tasks.len()).collect();
        order.sort_by_key(|at| (at * 7 + helper_count) % 5);
        let mut outcomes = vec![Value::Null; tasks.len()];
        for at in order {
            round["tasks"] = json!([tasks[at]]);
            outcomes[at] = helpers[at % helper_count].call("run_tasks", round.clone())[0].take();
        }
        handed_out += outcomes.len();
        job.call("job_outcomes", outcomes.into());
    }
    handed_out
}

#[test]
fn one_two_and_seven_workers_give_the_same_front() {
    let settings = json!({"version": 4, "seed": 1, "budget": 6_000});
    let start = || {
        let mut job = worker();
        job.call("front_start", settings.clone());
        job
    };
    let query = json!({"settings": settings, "view": {"zoom": "all", "rivals": []}});
    let report = |job: &mut Worker| job.call("front_report", query.clone())["progress"].take();
    let mut alone = start();
    alone.finish_job(1);
    for helper_count in [1, 2, 7] {
        let mut job = start();
        assert!(finish_with_helpers(&mut job, helper_count) > 7);
        assert_eq!(report(&mut job), report(&mut alone), "{helper_count} workers");
    }
}

#[test]
fn a_sequential_search_hands_out_nothing() {
    let mut job = worker();
    job.call("front_start", json!({"version": 4, "seed": 1, "budget": 6_000, "sequential": true}));
    assert_eq!(finish_with_helpers(&mut job, 2), 0);
}

/// A plan hands out its first tasks too late for a test, so those of a front stand in for them.
#[test]
fn the_tasks_of_a_plan_are_run_at_its_peak_and_under_its_bound() {
    let mut job = worker();
    job.call("front_start", json!({"version": 4, "seed": 1, "budget": 6_000}));
    job.call("job_advance", json!(1));
    let round = job.call("job_tasks", Value::Null);
    let outcomes = |searched: Value| {
        worker().call("run_tasks", json!({"searched": searched, "tasks": [round["tasks"][0]]}))
    };
    let of_plan = |peak: f64, bound: f64| {
        let request =
            json!({"least": "energy", "budget": 1, "peak": peak, "max_utilisation": bound});
        outcomes(json!({"plan": request}))
    };
    let of_front = outcomes(round["searched"].clone());
    assert_eq!(of_plan(1.0, 1.0), of_front);
    assert_ne!(of_plan(100.0, 1.0), of_front);
    assert_ne!(of_plan(1.0, 0.01), of_front);
}
