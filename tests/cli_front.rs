//! `edgewater front`.

mod support;

use serde_json::{Value, json};
use std::process::Output;

const FROZEN: &str = "tests/frozen/front-v1.json";

fn edgewater(arguments: &[&str], input: &str) -> Output {
    support::edgewater_in(".", arguments, input)
}

fn json_of(arguments: &[&str], input: &str) -> Value {
    let output = edgewater(arguments, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn file(path: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn evaluate_gives_every_point_its_metrics() {
    let scenario = "tests/cases/by-hand-seconds.json";
    let front = json_of(&["front", scenario, "--json"], "");
    assert_eq!(front["proven"], true);
    let points = front["points"].as_array().unwrap();
    assert!(points.len() > 1);
    for point in points {
        let scored =
            json_of(&["evaluate", scenario, "--placement", "-", "--json"], &point.to_string());
        assert_eq!((&scored["fits"], &scored["metrics"]), (&json!(true), &point["metrics"]));
        assert!(
            point["metrics"]["total_delay"].as_f64().unwrap()
                >= front["delay_bound"].as_f64().unwrap()
        );
        assert!(
            point["metrics"]["energy_j"].as_f64().unwrap()
                >= front["energy_bound"].as_f64().unwrap()
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_saved_search_gives_its_frozen_front() {
    assert_frozen(json_of(&["front", FROZEN, "--json"], ""), "tests/frozen/front-v1.expected.json");
}

#[test]
#[ignore = "slow"]
fn a_saved_search_in_rounds_gives_its_frozen_front() {
    let mut document = file(FROZEN);
    document["attachments"]["front"] = file("tests/frozen/front-v4.settings.json");
    let front = json_of(&["front", "-", "--json"], &document.to_string());
    assert_frozen(front, "tests/frozen/front-v4.expected.json");
}

fn assert_frozen(mut front: Value, expected: &str) {
    let frozen = file(expected);
    // Later releases may add metrics.
    let as_then = |point: &Value| -> Value {
        let names = frozen["points"][0].as_object().unwrap().keys();
        names.map(|it| (it.clone(), point["metrics"][it].clone())).collect()
    };
    front["points"] = front["points"].as_array().unwrap().iter().map(as_then).collect();
    for (field, expected) in frozen.as_object().unwrap() {
        assert_eq!(&front[field], expected, "{field}");
    }
}

#[test]
fn flags_go_before_what_was_saved() {
    let front = json_of(&["front", FROZEN, "--seed", "9", "--budget", "0", "--json"], "");
    assert_eq!(
        (&front["seed"], &front["evaluations"], &front["proven"]),
        (&json!(9), &json!(0), &json!(false))
    );
}

#[test]
fn the_table_answers_both_questions() {
    let arguments = [
        "front",
        "tests/cases/by-hand-seconds.json",
        "--delay-limit",
        "1 ns",
        "--power-budget",
        "1 MW",
    ];
    let text = String::from_utf8(edgewater(&arguments, "").stdout).unwrap();
    for expected in [
        "above bound",
        "efda",
        "Proven",
        "delay limit: no point keeps to it",
        "power budget: point 1,",
    ] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
}

#[test]
fn bad_input_names_its_place() {
    let saved_with = |settings: Value| {
        let mut document = file(FROZEN);
        document["attachments"]["front"] = settings;
        document.to_string()
    };
    let cases = [
        (&["front", FROZEN, "--power-budget", "3 ms"][..], String::new(), "--power-budget"),
        (&["front", FROZEN, "--delay-limit", "-1"], String::new(), "delay limit"),
        (&["front", FROZEN, "--budget", "1000000001"], String::new(), "the limit is 1000000000"),
        (&["front", "-"], saved_with(json!({"version": 5, "effort": 1})), "version 5"),
        (&["front", "-"], saved_with(json!({"version": 1, "seed": "x", "budget": 1})), "seed"),
    ];
    for (arguments, input, expected) in cases {
        let output = edgewater(arguments, &input);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(expected), "{message}");
    }
}

#[test]
#[ignore = "slow"]
fn a_delay_limit_holds_only_under_the_model_that_it_was_given_under() {
    let mut document = file(FROZEN);
    document["attachments"]["front"] = file("tests/frozen/front-v2.settings.json");
    let expected = file("tests/frozen/front-v1.expected.json");
    let front = json_of(&["front", "-", "--json"], &document.to_string());
    assert_eq!(front["least_energy"], expected["least_energy"]);

    document["view"]["whatIf"]["delay"] = json!("paper");
    let output = edgewater(&["front", "-", "--budget", "0"], &document.to_string());
    assert!(!String::from_utf8_lossy(&output.stdout).contains("delay limit"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the other delay model"));
    let asked = ["front", "-", "--budget", "0", "--delay-limit", "1e9", "--json"];
    assert!(json_of(&asked, &document.to_string())["least_energy"].is_number());
}

#[test]
fn nothing_is_proven_of_a_scenario_without_applications() {
    let mut scenario = file("tests/cases/by-hand-seconds.json");
    scenario["apps"] = json!([]);
    assert_eq!(json_of(&["front", "-", "--json"], &scenario.to_string())["proven"], false);
    let text = String::from_utf8(edgewater(&["front", "-"], &scenario.to_string()).stdout).unwrap();
    assert_eq!(text.trim(), "There is no application to place, so there is no front.");
}
