//! Tests of what the Timeline tab opens on: the suggested day, the outages and the findings.

use super::*;
use crate::api::OpenScenario;
use crate::io::examples;
use crate::timeline::findings::findings;

#[test]
fn every_example_gets_a_day_with_a_peak_and_a_failure_that_does_something() {
    for example in examples::list() {
        let scenario = examples::open(example.id).unwrap();
        let day = OpenScenario::new(scenario.clone()).unwrap().suggested_day().unwrap();
        let scenario = Scenario { timeline: Some(day.timeline), ..scenario };
        let [[failure_s, _]] = schedule(&scenario).outages()[..] else { panic!("{}", example.id) };
        let samples = recorded(&scenario, "stay:da").samples;
        let at = samples.iter().position(|it| it.at_s == failure_s).unwrap();
        let is_felt = samples[at].migrations > 0 || samples[at].running < samples[at - 1].running;
        assert!(is_felt, "{}: {}", example.id, day.description);
        assert!(samples[..at].iter().any(|it| it.power_w != samples[0].power_w), "{}", example.id);
    }
}

#[test]
fn a_day_without_applications_has_no_failure() {
    let scenario = Scenario { apps: Vec::new(), ..examples::open("town").unwrap() };
    let day = OpenScenario::new(scenario).unwrap().suggested_day().unwrap();
    assert_eq!((day.timeline.events.len(), day.timeline.recipes.len()), (0, 1));
}

#[test]
fn failures_that_overlap_are_one_outage_and_the_last_may_never_end() {
    let events = json!([
        {"at_s": 10, "kind": "fail", "server": "m1"},
        {"at_s": 20, "kind": "fail", "link": "east-link"},
        {"at_s": 30, "kind": "recover", "server": "m1"},
        {"at_s": 40, "kind": "recover", "link": "east-link"},
        {"at_s": 900, "kind": "fail", "server": "m1"},
    ]);
    let scenario = with_events(case("timeline-by-hand"), events);
    assert_eq!(schedule(&scenario).outages(), [[10.0, 40.0], [900.0, 1000.0]]);
}

#[test]
fn the_findings_name_the_best_policy_and_call_a_tie_a_tie() {
    let found = |id, policies: [&str; 2]| {
        findings(&policies.map(|it| recorded(&examples::open(id).unwrap(), it)))
    };
    let [delay, _, rejections, migrations] = found("outage", ["stay:da", "replan:da"]);
    assert_eq!(
        [delay, rejections, migrations],
        ["Replan is quickest", "The same for all", "Stay moves least"]
    );
    let [_, energy, rejections, _] = found("shops-day", ["stay:da", "adaptive"]);
    assert_eq!([energy, rejections], ["Adaptive needs least", "None"]);
}

#[test]
fn a_frame_has_all_of_a_few_applications_and_the_chosen_one_of_many() {
    let frame = |id, number, chosen| {
        let mut recording = recorded(&examples::open(id).unwrap(), "stay:da");
        serde_json::to_value(recording.frame(number, chosen).unwrap()).unwrap()
    };
    let outage = frame("outage", 1, None);
    assert_eq!(outage["apps"].as_array().unwrap().len(), 4);
    assert_eq!(outage["stopped"], json!([{"id": "Birds", "reason": "no place found"}]));
    let shops = frame("shops-day", 0, Some("shop-2"));
    assert_eq!([&shops["apps"][0]["id"], &shops["apps"][1]], [&json!("shop-2"), &Value::Null]);
}
