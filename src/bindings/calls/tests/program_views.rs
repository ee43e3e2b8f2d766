//! Programs in Watch, the timeline, the lab, the plan and exports. A built-in algorithm stands in
//! for the sandbox.

use super::programs::as_algorithm;
use super::{FIGURE_1, Worker, assert_close, json_of};
use serde_json::{Value, json};

const PROGRAM: &str = "program:p";

/// A worker on a scenario whose program does as EFDA does.
fn with_program(path: &str) -> Worker {
    let mut scenario = json_of(path);
    scenario["programs"] = json!([{"id": "p", "source": "efda"}]);
    let mut worker = Worker::default();
    worker.call("open", json!({"scenario": scenario, "what_if": {}}));
    worker
}

fn failure(_: &Value) -> Value {
    let failure = json!({"kind": "error", "message": "KeyError: 'm1'", "line": 3});
    json!({"output": "", "work": 0, "failure": failure})
}

/// Advances the job to its end, and returns how many calls that took.
fn finish_job(worker: &mut Worker, mut run: impl FnMut(&Value) -> Value) -> usize {
    let is_done = |_: &usize| worker.call_running("job_advance", json!(1000), &mut run) == 1.0;
    (1..).find(is_done).unwrap()
}

/// The steps of a program that ends with all three bolts on `m1`, and gives this record.
fn watched(record: Option<Value>) -> (Worker, Vec<Value>) {
    let mut worker = with_program(FIGURE_1);
    let placed = worker.call_running("place", json!(PROGRAM), |run| {
        let mut answer = as_algorithm(run);
        answer["changes"] = json!(record.as_ref().map(Value::to_string));
        answer
    });
    let step = |index| worker.call("step", json!({"contender": PROGRAM, "index": index}));
    let steps: Vec<Value> = (0..).map(step).take_while(|it| !it.is_null()).collect();
    assert_eq!(placed["run"]["changed_apps"], json!(vec![0; steps.len()]));
    assert_eq!(steps.last().unwrap()["usage"], placed["usage"]);
    (worker, steps)
}

fn record(changes: &[Value]) -> Option<Value> {
    let changes: Vec<_> = changes.iter().map(|it| json!(["figure-1", it])).collect();
    Some(json!({"changes": changes, "complete": true}))
}

fn all_on(server: &str) -> Value {
    json!({"t3": server, "t4": server, "t5": server})
}

#[test]
fn watch_replays_admissions_moves_and_removals() {
    let as_da = json!({"t3": "w1", "t4": "e1", "t5": "m1"});
    let changes =
        [as_da.clone(), Value::Null, as_da, json!({"t5": "m1"}), json!({"t5": "w2"}), all_on("m1")];
    let (mut worker, steps) = watched(record(&changes));
    let sentences: Vec<_> = steps.iter().map(|it| &it["change"]["sentence"]).collect();
    let admission = r#"p admits figure-1 on "w1", "m1" and "e1"."#;
    let expected = [
        admission,
        "p removes figure-1.",
        admission,
        r#"p moves "t5" of figure-1 from "m1" to "w2"."#,
        r#"p moves 3 bolts of figure-1 from "w1", "w2" and "e1" to "m1"."#,
    ];
    assert_eq!(sentences, expected);

    // The move turns DA's placement into MCFA's, whose figures the reference case has.
    let change = &steps[3]["change"];
    assert_eq!(change["note"], Value::Null);
    assert_eq!(change["bolts"], json!([{"name": "t5", "from": "m1", "to": "w2"}]));
    assert_close(&change["before"]["energy_j"], 410_400.0);
    assert_close(&change["after"]["energy_j"], 700_200.0);
    for (step, load) in [(1, 0.0), (2, 1e5), (4, 4e5)] {
        let target = json!({"kind": "server", "id": "m1"});
        let loads =
            worker.call("loads", json!({"contender": PROGRAM, "target": target, "step": step}));
        assert_eq!(loads[0]["load"], load);
    }
}

#[test]
fn without_a_sound_record_watch_admits_the_final_placement_and_says_so() {
    let elsewhere = "do not lead to the program's placement";
    for (record, said) in [
        (None, "returned no Deployment"),
        (Some(json!({"changes": [], "complete": false})), "too many changes"),
        (Some(json!([1])), elsewhere),
        (record(&[all_on("w2")]), elsewhere),
        (record(&[all_on("nowhere"), all_on("m1")]), elsewhere),
        (record(&[json!({"t3": "m1"}), all_on("m1")]), elsewhere),
        (record(&[all_on("m1"), json!({"t1": "m1"})]), elsewhere),
    ] {
        let (_, steps) = watched(record);
        let [step] = &steps[..] else { panic!("there are {} steps", steps.len()) };
        assert_eq!(step["change"]["sentence"], r#"p admits figure-1 on "m1"."#);
        assert!(step["change"]["note"].as_str().unwrap().contains(said), "{step}");
    }
}

fn start_timeline(placer: &str) -> Worker {
    let mut worker = with_program("cases/timeline-by-hand.json");
    let chosen = json!({"contender": placer, "placer": placer});
    worker.call("timeline_start", json!({"policies": ["stay", "replan"], "chosen": chosen}));
    worker
}

#[test]
fn a_program_plays_a_timeline_a_moment_a_call() {
    let mut built_in = start_timeline("efda");
    built_in.finish_job(1000);
    let mut worker = start_timeline(PROGRAM);
    let mut runs = 0;
    let calls = finish_job(&mut worker, |run| {
        runs += 1;
        as_algorithm(run)
    });
    assert_eq!(calls, 8);
    assert!((2..=8).contains(&runs), "{runs}");
    let totals = |worker: &mut Worker| worker.call("timeline_report", Value::Null)["totals"].take();
    assert_eq!(totals(&mut worker), totals(&mut built_in));
    for (run, number) in [(1, 5), (0, 1), (1, 0)] {
        let moment = json!({"run": run, "number": number});
        let frame = worker.call("timeline_frame", moment.clone());
        assert_eq!(frame, built_in.call("timeline_frame", moment));
    }
}

#[test]
fn a_program_that_fails_at_a_moment_says_when() {
    let mut worker = start_timeline(PROGRAM);
    worker.call_running("job_advance", json!(1), as_algorithm);
    assert_eq!(worker.refusal("job_advance", json!(1)), "runs-wanted");
    let run = worker.call("wanted_runs", Value::Null)[0].take();
    worker.call("give_answers", json!([{"answer": failure(&run), "run": run}]));
    let words = worker.0.call("job_advance", "1", Vec::new()).unwrap_err().in_page_words();
    assert!(words.starts_with("At 1") && words.contains("Line 3: KeyError: 'm1'."), "{words}");
}

#[test]
fn a_program_places_what_a_failure_displaces() {
    let ranking = |id: &str| {
        let mut worker = with_program(FIGURE_1);
        worker.call_running("failures_start", json!({"contender": id, "placer": id}), as_algorithm);
        finish_job(&mut worker, as_algorithm);
        worker.call("failures_report", Value::Null)
    };
    assert_eq!(ranking(PROGRAM), ranking("efda"));
}

#[test]
fn a_program_is_never_the_placer_that_is_used_unasked() {
    let mut scenario = json_of(FIGURE_1);
    scenario["algorithms"] = json!(["protocol:mcfa"]);
    scenario["programs"] = json!([{"id": "p", "source": ""}]);
    let opened = Worker::default().call("open", json!({"scenario": scenario, "what_if": {}}));
    assert_eq!(opened["placers"], json!(["da", PROGRAM]));
}

/// The frozen sweep, with a program that does as EFDA does.
fn sweep() -> Value {
    let mut sweep = json_of("frozen/sweep-1-programs.json");
    sweep["programs"][0]["source"] = json!("efda");
    sweep
}

/// The worker that holds the results, the runs that it would store, and its table of runs.
fn run_sweep(request: Value, run: impl FnMut(&Value) -> Value) -> (Worker, usize, Vec<String>) {
    let (mut results, mut runner) = (Worker::default(), Worker::default());
    let plan = results.call("lab_plan", request);
    runner.call("lab_prepare", plan["sweep"].clone());
    let finished = runner.call_running("lab_work", plan["pending"].clone(), run);
    let stored = results.call("lab_record", finished).as_array().unwrap().len();
    let table = results.call("lab_file", json!("runs"));
    (results, stored, table.as_str().unwrap().lines().skip(1).map(Into::into).collect())
}

#[test]
fn in_a_sweep_a_program_gets_the_rows_of_the_algorithm_that_it_copies() {
    let mut played = sweep();
    played["policies"] = json!(["replan"]);
    played["baseline"] = Value::Null;
    played["timeline"] =
        json!({"duration_s": 9, "events": [{"at_s": 5, "kind": "rate", "factor": 2}]});
    for sweep in [sweep(), played] {
        let (_, stored, rows) = run_sweep(json!({"sweep": sweep}), as_algorithm);
        assert_eq!((stored, rows.len()), (2, 8));
        for pair in rows.chunks(2) {
            assert_eq!(pair[1].replace("program:first-fit", "efda"), pair[0]);
        }
    }
}

#[test]
fn a_sweep_reports_a_programs_failures_and_does_not_store_them() {
    let fails_on_many = |run: &Value| {
        let given: Value = serde_json::from_str(run["scenario"].as_str().unwrap()).unwrap();
        let fails = given["seed"] == 7 && given["apps"].as_array().unwrap().len() == 5;
        if fails { failure(run) } else { as_algorithm(run) }
    };
    let (mut results, stored, _) = run_sweep(json!({"sweep": sweep()}), fails_on_many);
    let said = "first-fit failed in 1 of 4 runs. The first: Line 3: KeyError: 'm1'.";
    assert_eq!(results.call("lab_report", json!({}))["failures"], json!([said]));
    assert_eq!(stored, 1);
}

#[test]
fn a_sweep_takes_a_source_from_the_scenario_and_reuses_runs_only_for_the_same() {
    let mut bare = sweep();
    let programs = bare.as_object_mut().unwrap().remove("programs").unwrap();
    let mut scenario = json_of(FIGURE_1);
    scenario["programs"] = programs;
    let request = |scenario: &Value| json!({"sweep": bare, "scenario": scenario});
    let (mut results, ..) = run_sweep(request(&scenario), as_algorithm);
    let same = results.call("lab_plan", json!({"sweep": sweep()}));
    scenario["programs"][0]["source"] = json!("da");
    let other = results.call("lab_plan", request(&scenario));
    assert_eq!((&same["pending"], other["pending"].as_array().unwrap().len()), (&json!([]), 2));
    assert_ne!(same["cache_keys"]["cells"], other["cache_keys"]["cells"]);
    assert_eq!(results.refusal("lab_plan", json!({"sweep": bare})), "unknown-id");
}

#[test]
fn a_sweep_runs_without_a_program_that_waits_and_is_saved_with_it() {
    let request = json!({"sweep": sweep(), "left_out": ["first-fit"]});
    let (mut results, _, rows) = run_sweep(request, |_| panic!("it may not run"));
    assert_eq!(rows.len(), 4);
    let file = results.call("lab_file", json!("sweep"));
    let saved: Value = serde_json::from_str(file.as_str().unwrap()).unwrap();
    for field in ["algorithms", "baseline", "programs"] {
        assert_eq!(saved[field], sweep()[field]);
    }
}

#[test]
fn a_program_stands_beside_the_plan_and_changes_nothing_else() {
    let plan = |mut worker: Worker, run: fn(&Value) -> Value| {
        worker.call("plan_start", json!({"budget": 2000, "peak": 1.1}));
        finish_job(&mut worker, run);
        worker.call("plan_report", Value::Null)["plan"].take()
    };
    let alone = plan(Worker::with_scenario(FIGURE_1), as_algorithm);
    let mut beside = plan(with_program(FIGURE_1), as_algorithm);
    let energy = &mut beside["trial"]["findings"][0];
    let rows = energy["table"]["rows"].as_array_mut().unwrap();
    let row = rows.pop().unwrap();
    assert_eq!((&row[0], &row[3]), (&json!("p"), &rows[2][3]));
    energy["chart"]["series"].as_array_mut().unwrap().pop();
    assert_eq!(beside, alone);

    let failed = plan(with_program(FIGURE_1), failure);
    assert_eq!(failed["trial"]["findings"], alone["trial"]["findings"]);
    assert!(failed["trial"]["about"].as_str().unwrap().ends_with("\"p\" fails at these rates."));
}

#[test]
fn exported_results_have_the_programs() {
    let mut scenario = json_of(FIGURE_1);
    scenario["programs"] = json!([{"id": "p", "source": "efda"}]);
    let request = json!({"scenario": scenario, "what_if": {}, "kind": "metrics-csv"});
    let file = Worker::default().call_running("export_file", request, as_algorithm);
    let rows: Vec<&str> = file.as_str().unwrap().lines().collect();
    assert_eq!(rows[5], rows[2].replace("efda", PROGRAM));
}
