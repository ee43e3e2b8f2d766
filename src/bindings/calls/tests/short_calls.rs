//! The calls that answer at once.

use super::{FIGURE_1, Worker, assert_close, json_of};
use serde_json::{Value, json};

#[test]
fn placing_gives_the_reference_results_one_by_one_and_all_at_once() {
    let expected = json_of("cases/by-hand-seconds.expected.json");
    let all = Worker::with_scenario(FIGURE_1).call("place_all_if_quick", Value::Null);
    let mut worker = Worker::with_scenario(FIGURE_1);
    for (index, id) in ["da", "efda", "mbfd", "mcfa"].into_iter().enumerate() {
        let placed = worker.call("place", json!(id));
        assert_eq!(placed["placement"], expected[id]["placement"], "{id}");
        for (name, value) in expected[id]["metrics"].as_object().unwrap() {
            assert_close(&placed["metrics"][name], value.as_f64().unwrap());
        }
        assert_eq!(all["placed"][index], placed);
    }
    assert_eq!(all["comparison"], worker.call("compare", Value::Null));
}

#[test]
fn the_results_bring_the_details_of_the_application_that_is_asked_about() {
    let mut worker = Worker::with_scenario(FIGURE_1);
    let app = json_of(FIGURE_1)["apps"][0]["id"].take();
    let [da, efda] = ["da", "efda"].map(|contender| {
        let about = json!({"contender": contender, "app": app});
        let detail = worker.call("place_all_if_quick", about.clone())["detail"].take();
        assert_eq!(detail, worker.call("app_detail", about));
        detail
    });
    assert_ne!(da, efda);
    // An edit may just have removed either of them, which must not cost the results.
    for about in [json!({"contender": "mine", "app": app}), json!({"contender": "da", "app": "?"})]
    {
        let all = worker.call("place_all_if_quick", about);
        assert_eq!(all["placed"].as_array().unwrap().len(), 4);
        assert_eq!(all["detail"], Value::Null);
    }
}

#[test]
fn opening_a_changed_scenario_replaces_the_results() {
    let mut worker = Worker::with_scenario(FIGURE_1);
    // `m1` draws 20 W idle, and a fifth of a further 40 W under the three bolts, for an hour.
    assert_close(&worker.call("place", json!("efda"))["metrics"]["energy_j"], 28.0 * 3600.0);

    let mut scenario = json_of(FIGURE_1);
    scenario["sites"][1]["servers"][0]["idle_w"] = json!(10);
    worker.call("open", json!({"scenario": scenario, "what_if": {}}));
    assert_close(&worker.call("place", json!("efda"))["metrics"]["energy_j"], 20.0 * 3600.0);
}

#[test]
fn a_call_that_the_page_should_not_make_is_an_error_and_harms_nothing() {
    let mut worker = Worker::default();
    assert_eq!(worker.refusal("no_such_call", Value::Null), "internal");
    assert_eq!(worker.refusal("place", json!("da")), "internal");
    assert_eq!(worker.call("read_values", json!("1")), json!([1.0]));
}

#[test]
fn a_typed_list_may_use_decimal_commas_where_that_is_unambiguous() {
    let mut worker = Worker::default();
    assert_eq!(worker.call("read_values", json!("0.5, 1, 2k")), json!([0.5, 1.0, 2000.0]));
    assert_eq!(worker.call("read_values", json!("1,2,3")), json!([1.0, 2.0, 3.0]));
    assert_eq!(worker.call("read_values", json!("0,5; 1")), json!([0.5, 1.0]));
    assert_eq!(worker.refusal("read_values", json!("1,5, 2")), "bad-number");
}

#[test]
fn a_typed_quantity_is_read_in_its_unit_and_kept_to_its_range() {
    let mut worker = Worker::default();
    let typed = |text| json!({"text": text, "unit": "seconds", "min": 0, "above": true, "max": 1});
    assert_close(&worker.call("read_quantity", typed("2.5 ms")), 0.0025);
    for text in ["0", "2 s", "soon"] {
        assert_eq!(worker.refusal("read_quantity", typed(text)), "bad-number", "{text}");
    }
}

#[test]
fn stream_rates_follow_the_selectivities() {
    let request = json!({"app": json_of(FIGURE_1)["apps"][0], "what_if": {}});
    let rates = Worker::default().call("stream_rates", request);
    assert_eq!(rates, json!([1000.0, 2000.0, 500.0, 500.0, 1000.0]));
}

#[test]
fn applications_that_a_slider_cuts_off_are_not_called_unfinished() {
    let caveats =
        Worker::default().call("caveats", json!({"what_if": {"apps": 3}, "apps": 5, "ran": 2}));
    assert_eq!(caveats["unfinished"], "Left out: 1 unfinished application.");
}

#[test]
fn rates_can_rise_until_the_fullest_link_is_full() {
    // The eastern spout sends 2,000 tuples of 100 bytes a second over a link of 2 Mbit/s.
    let headroom = Worker::with_scenario(FIGURE_1).call("headroom", json!("efda"));
    assert_close(&headroom["factor"], 1.25);
}

#[test]
fn a_link_reads_back_as_its_document() {
    let mut worker = Worker::default();
    let scenario = worker.call("example", json!("figure-1"));
    let document = json!({"scenario": scenario, "view": {"contender": "efda"}, "attachments": {}});
    let made =
        worker.call("make_link", json!({"document": document, "base": "https://example.org/"}));
    for form in ["link", "query_link"] {
        let read = worker.call("read_document", made[form].clone());
        assert_eq!(read["scenario"], scenario);
        assert_eq!(read["view"]["contender"], "efda");
    }
}

#[test]
fn measurements_from_a_file_are_fitted() {
    let mut worker = Worker::default();
    // These are exactly 120 / replicas + 500 × delay.
    let file = "replicas,delay_ms,time_s\n1,0,120\n2,0,60\n4,0,30\n4,20,40\n8,10,20\n";
    let source = json!({"unnamed": "detect", "options": {}});
    let operators = worker.call_with_file("read_measurements", source, file)["operators"].take();
    let reply = worker.call("calibrate", json!({"operators": operators, "name": "detect"}));
    for (parameter, expected) in [("alpha", 120.0), ("beta", 1.0), ("gamma", 500.0)] {
        let fitted = reply["fit"]["model"][parameter].as_f64().unwrap();
        assert!((fitted / expected - 1.0).abs() < 1e-3, "{parameter} is {fitted}");
    }
}

#[test]
fn one_exercise_is_not_judged_by_the_task_of_the_one_before() {
    let mut worker = Worker::default();
    let course = worker.call("course", Value::Null);
    let mut judged = Vec::new();
    for lesson in [&course[0], &course[1]] {
        let work = worker.call("begin_exercise", json!({"document": lesson, "student": "Ada"}));
        let feedback = worker.call("judge_work", work.clone());
        assert_eq!(feedback, Worker::default().call("judge_work", work));
        assert_eq!(feedback["finished"], false);
        judged.push(feedback);
    }
    assert_ne!(judged[0], judged[1]);
}

#[test]
fn an_update_takes_the_unchanged_elements_from_the_last_scenario_without_its_what_if() {
    let mut edited = json_of(FIGURE_1);
    edited["sites"][1]["servers"][0]["idle_w"] = json!(10);
    let mut whole = Worker::default();
    whole.call("open", json!({"scenario": edited, "what_if": {}}));

    let mut worker = Worker::default();
    worker.call("open", json!({"scenario": json_of(FIGURE_1), "what_if": {"rates": 2}}));
    let count = |list: &str| edited[list].as_array().unwrap().len();
    let unchanged = json!({
        "sites": [1, count("sites") - 2],
        "links": [count("links"), 0],
        "apps": [0, count("apps")],
    });
    let mut part = edited.clone();
    part["sites"] = json!([edited["sites"][1]]);
    part["links"] = json!([]);
    part["apps"] = json!([]);
    let update = json!({"scenario": part, "what_if": {}, "unchanged": unchanged});
    worker.call("open", update.clone());

    let [expected, found] =
        [whole, worker].map(|mut it| it.call("place_all_if_quick", Value::Null));
    assert_eq!(found, expected);
    let mut without_scenario = Worker::default();
    let not_opened = without_scenario.refusal("compare", Value::Null);
    assert_eq!(without_scenario.refusal("open", update), not_opened);
}
