//! The calls on a scenario with programs. A built-in algorithm stands in for the sandbox.

use super::{FIGURE_1, Worker, json_of};
use crate::Scenario;
use serde_json::{Value, json};

/// What the sandbox would answer if the run's source were the algorithm with that id.
pub(super) fn as_algorithm(run: &Value) -> Value {
    let scenario = Scenario::from_json(run["scenario"].as_str().unwrap()).unwrap();
    let outcome = crate::run(&scenario, run["source"].as_str().unwrap()).unwrap();
    answer_with(&json!(outcome.placement))
}

fn answer_with(placement: &Value) -> Value {
    json!({"placement": placement.to_string(), "output": "Done.\n", "work": 1})
}

fn with_programs() -> Value {
    let mut scenario = json_of(FIGURE_1);
    scenario["programs"] = json!([{"id": "a", "source": "efda"}, {"id": "b", "source": "da"}]);
    scenario
}

fn opened(scenario: &Value) -> Worker {
    let mut worker = Worker::default();
    worker.call("open", json!({"scenario": scenario, "what_if": {}}));
    worker
}

fn compared_count(worker: &mut Worker, programs: &[&str]) -> usize {
    worker.call("compare_with_programs", json!(programs))["columns"][0]["values"]
        .as_array()
        .unwrap()
        .len()
}

#[test]
fn a_program_is_scored_as_an_algorithm_is_and_the_others_do_not_wait_for_it() {
    let mut worker = opened(&with_programs());
    assert_eq!(compared_count(&mut worker, &[]), 4);
    assert_eq!(
        worker.call("place_all_if_quick", Value::Null)["placed"].as_array().unwrap().len(),
        4
    );
    assert_eq!(worker.call("has_program_answered", json!("program:a")), false);
    assert_eq!(worker.refusal("place", json!("program:a")), "runs-wanted");

    let placed = worker.call_running("place", json!("program:a"), as_algorithm);
    let efda = worker.call("place", json!("efda"));
    assert_eq!((&placed["metrics"], &placed["placement"]), (&efda["metrics"], &efda["placement"]));
    assert_eq!(worker.call("program_report", json!("program:a")), json!({"output": "Done.\n"}));
    assert_eq!(compared_count(&mut worker, &["program:a"]), 5);
    assert_eq!(worker.refusal("place", json!("program:c")), "unknown-id");
}

#[test]
fn a_program_runs_again_only_after_an_edit_of_what_it_is_given() {
    let mut scenario = with_programs();
    let mut worker = Worker::default();
    let mut runs_on = |scenario: &Value, what_if: Value| {
        worker.call("open", json!({"scenario": scenario, "what_if": what_if}));
        let mut count = 0;
        worker.call_running("place", json!("program:a"), |run| {
            let given: Value = serde_json::from_str(run["scenario"].as_str().unwrap()).unwrap();
            let keys: Vec<_> = given.as_object().unwrap().keys().collect();
            assert_eq!(keys, ["apps", "links", "model", "seed", "sites", "version"]);
            count += 1;
            as_algorithm(run)
        });
        count
    };
    assert_eq!(runs_on(&scenario, json!({})), 1);
    scenario["name"] = json!("Renamed");
    scenario["mine"] = json!({});
    scenario["sites"][0]["position"] = json!([1, 2]);
    scenario["programs"][1]["source"] = json!("mcfa");
    let unfinished = json!({"id": "new", "components": [{"id": "spout", "kind": "spout"}]});
    scenario["apps"].as_array_mut().unwrap().push(unfinished);
    assert_eq!(runs_on(&scenario, json!({})), 0);
    assert_eq!(runs_on(&scenario, json!({"rates": 0.5})), 1);
    assert_eq!(runs_on(&scenario, json!({})), 0);
    scenario["programs"][0]["source"] = json!("mbfd");
    assert_eq!(runs_on(&scenario, json!({})), 1);
}

#[test]
fn a_bad_placement_is_the_failure_of_that_program_alone() {
    let efda = json_of("cases/by-hand-seconds.expected.json")["efda"]["placement"].take();
    let (app, bolts) = efda.as_object().unwrap().iter().next().unwrap();
    let (bolt, server) = bolts.as_object().unwrap().iter().next().unwrap();
    for (answer, rates, said) in [
        (json!({"output": "", "work": 0}), 1, "It gave no placement."),
        (answer_with(&json!([1])), 1, "It gave no valid placement."),
        (answer_with(&json!({app: {bolt: "nowhere"}})), 1, "nowhere"),
        (answer_with(&json!({app: {bolt: server}})), 1, "only some of the bolts"),
        (answer_with(&efda), 2, "Its placement does not fit. The load on"),
    ] {
        let mut worker = Worker::default();
        worker.call("open", json!({"scenario": with_programs(), "what_if": {"rates": rates}}));
        let report = worker.call_running("program_report", json!("program:a"), |_| answer.clone());
        assert_eq!(report["failure"]["kind"], "placement");
        assert!(report["failure"]["message"].as_str().unwrap().contains(said), "{report}");
        assert_eq!(worker.refusal("place", json!("program:a")), "program-failed");
        worker.call_running("place", json!("program:b"), as_algorithm);
        assert_eq!(compared_count(&mut worker, &["program:a", "program:b"]), 5);
    }
}

#[test]
fn a_run_that_the_clock_ended_is_made_again_when_the_scenario_is_next_opened() {
    let scenario = with_programs();
    let mut worker = opened(&scenario);
    let failure = json!({"kind": "time", "message": "It took too long."});
    let late = json!({"output": "", "work": 0, "failure": failure, "is_transient": true});
    worker.call_running("program_report", json!("program:a"), |_| late.clone());
    assert_eq!(worker.call("program_report", json!("program:a"))["failure"], failure);
    worker.call("open", json!({"scenario": scenario, "what_if": {}}));
    assert_eq!(worker.refusal("program_report", json!("program:a")), "runs-wanted");
}

#[test]
fn a_programs_curve_is_traced_apart_from_the_others() {
    let mut worker = opened(&with_programs());
    let request = json!({"program": "program:a", "load": {"rates": 0.5}});
    let own = worker.call_running("program_curve_points", request, as_algorithm);
    let others = worker.call("curve_points", json!({"rates": 0.5}));
    assert_eq!((own.as_array().unwrap().len(), others.as_array().unwrap().len()), (1, 4));
    assert_eq!((&own[0]["id"], &own[0]["metrics"]), (&json!("program:a"), &others[1]["metrics"]));
}

#[test]
fn an_application_that_a_program_leaves_out_is_explained_by_the_room_that_is_left() {
    let reason_at = |rates: f64| {
        let mut worker = Worker::default();
        worker.call("open", json!({"scenario": with_programs(), "what_if": {"rates": rates}}));
        let placed = worker.call_running("place", json!("program:a"), |_| answer_with(&json!({})));
        assert_eq!(placed["metrics"]["rejected_apps"], 1);
        let by_da = worker.call("place", json!("da"));
        [placed, by_da].map(|it| it["run"]["rejected"][0]["reason"].as_str().map(String::from))
    };
    let [own, by_da] = reason_at(1.0);
    assert_eq!(
        (&*own.unwrap(), by_da),
        ("The program left it out, though there is room for it.", None)
    );
    let [own, by_da] = reason_at(1e6).map(Option::unwrap);
    assert_eq!(own, format!("The program left it out, and DA cannot add it. {by_da}"));
}
