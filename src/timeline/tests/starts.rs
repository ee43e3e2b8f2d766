//! Timelines that start from a placement, or have applications that can never run.

use super::*;
use crate::core::model::Layout;

const POLICIES: [&str; 3] = ["stay:da", "replan:efda", "adaptive"];

fn from_placement(scenario: &Scenario, placement: &Placement, id: &str) -> Recording {
    let schedule = Schedule::new(scenario.clone()).unwrap();
    let layout = Layout::from_placement(&schedule.whole, placement).unwrap();
    let schedule = schedule.starting_from("Plan".into(), &layout).unwrap();
    let mut recording = Recording::new(schedule.into(), policy(id));
    while recording.advance().unwrap() {}
    recording
}

fn on(server: &str) -> Placement {
    serde_json::from_value(json!({"veteran": {"work": server}})).unwrap()
}

#[test]
fn until_something_happens_every_policy_has_the_figures_of_the_placement() {
    let mut left_out = 0;
    for seed in 0..40 {
        let idle = json!([{"at_s": 1, "kind": "rate", "factor": 1}]);
        let scenario = with_events(mixed_scenario(seed, Size::SMALL), idle);
        let mut placement = crate::run(&scenario, "random").unwrap().placement;
        if seed % 2 == 0 {
            placement.pop_first();
        }
        let expected = crate::evaluate(&scenario, &placement).unwrap().metrics;
        left_out += expected.rejected_apps;
        for id in POLICIES {
            let recording = from_placement(&scenario, &placement, id);
            let found: Vec<_> = recording.samples.iter().map(|it| it.metrics).collect();
            assert_eq!(found, [expected; 2], "{seed}, {id}");
        }
    }
    assert!(left_out > 10, "{left_out}");
}

#[test]
fn the_algorithm_places_only_what_is_displaced_and_replan_returns_to_the_placement() {
    let outage = json!([{"at_s": 100, "kind": "fail", "server": "b3"}, {"at_s": 200, "kind": "recover", "server": "b3"}]);
    let scenario = with_events(case("timeline-long-pause"), outage);
    for (id, servers) in [("stay:efda", ["b3", "b2", "b2"]), ("replan:efda", ["b3", "b2", "b3"])] {
        let mut recording = from_placement(&scenario, &on("b3"), id);
        let kept =
            [0, 1, 2].map(|it| recording.scenario(it).unwrap().unwrap().contenders.remove(0));
        assert!(kept[0].name.ends_with(", Plan"));
        assert_eq!(kept.map(|it| it.placement), servers.map(on), "{id}");
    }
}

#[test]
fn a_late_arrival_takes_its_place_and_the_log_tells_of_one_that_cannot() {
    let arrival = json!([{"at_s": 100, "kind": "arrive", "app": "veteran"}]);
    let mut late =
        from_placement(&with_events(case("timeline-long-pause"), arrival), &on("b3"), "stay:da");
    assert_eq!(late.scenario(1).unwrap().unwrap().contenders[0].placement, on("b3"));
    let displaced = from_placement(&case("timeline-long-pause"), &on("b3"), "stay:da");
    assert_eq!(displaced.entry(0).effects, [r#""veteran" starts elsewhere than in "Plan"."#]);
}

#[test]
fn a_placement_that_does_not_fit_is_refused() {
    let schedule = Schedule::new(case("timeline-long-pause")).unwrap();
    let barred = Layout::from_placement(&schedule.whole, &on("b1")).unwrap();
    let refusal = schedule.starting_from("Plan".into(), &barred).err().unwrap().to_string();
    assert!(refusal.contains("Plan") && refusal.contains("does not fit"), "{refusal}");
}

#[test]
fn an_unfinished_application_is_present_and_never_runs() {
    let events = json!([{"at_s": 500, "kind": "leave", "app": "draft"},
        {"at_s": 600, "kind": "rate", "app": "veteran", "factor": 0.5}]);
    let mut scenario = with_events(case("timeline-long-pause"), events);
    scenario.apps.insert(0, scenario.apps[0].clone());
    scenario.apps[0].id = "draft".into();
    scenario.apps[0].components[1].requires = vec!["gpu".into()];
    let schedule = Arc::new(Schedule::of_finished_part(scenario).unwrap());
    for id in POLICIES {
        let mut recording = Recording::new(schedule.clone(), policy(id));
        while recording.advance().unwrap() {}
        assert!(close(recording.metrics().availability, 1000.0 / 1500.0), "{id}");
        let first = recording.samples[0];
        assert_eq!([first.running, first.present, first.metrics.rejected_bolts], [1, 2, 1]);
        assert!(recording.entry(0).effects[0].starts_with(r#""draft" cannot run"#));
        assert!(recording.entry(2).happened.contains("veteran"));
        assert_eq!(recording.scenario(0).unwrap().unwrap().apps.len(), 2);
    }
}

#[test]
fn the_copy_of_a_moment_keeps_what_cannot_run_as_unfinished() {
    let mut blocked = 0;
    for seed in 0..60 {
        let mut recording = recorded(&eventful(seed), "stay:da");
        for number in 0..recording.played() {
            let copy = recording.scenario(number).unwrap().unwrap();
            assert_eq!(copy.apps.len(), recording.samples[number].present);
            if copy.servers().next().is_some() {
                copy.refuse_if_invalid().unwrap();
                let finished = Problem::of_finished_part(&copy).unwrap().0.apps.len();
                assert_eq!(copy.notes.is_some(), finished < copy.apps.len(), "{seed}");
                blocked += copy.apps.len() - finished;
            }
        }
    }
    assert!(blocked > 50, "{blocked}");
}
