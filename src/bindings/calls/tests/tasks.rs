//! A search finds the same whether it runs its tasks itself, or any number of workers do.

use super::Worker;
use serde_json::{Value, json};

/// It is just too large for a proof, so its searches go in rounds.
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

#[test]
#[ignore = "slow"]
fn seven_workers_give_the_same_plan_as_none() {
    let start = || {
        let mut job = worker();
        job.call("plan_start", json!({"budget": 1_020_000, "peak": 1.5, "max_utilisation": 0.5}));
        job
    };
    let mut alone = start();
    while alone.call("job_advance", json!(1000)) != 1.0 {}
    let plan = alone.call("package_plan", Value::Null);
    let mut job = start();
    assert!(finish_with_helpers(&mut job, 7) > 7);
    assert_eq!(job.call("package_plan", Value::Null), plan);
}
