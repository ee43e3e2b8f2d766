//! In `timeline-long-pause`, replanning with EFDA moves 5 GB over 100 Mbit/s at 100 s: 405 s in all.

use super::*;

fn long_pause(more: Value) -> Scenario {
    let mut scenario = case("timeline-long-pause");
    let more: Vec<TimelineEvent> = serde_json::from_value(more).unwrap();
    scenario.timeline.as_mut().unwrap().events.extend(more);
    scenario
}

#[test]
fn a_pause_runs_on_through_later_moments_in_the_totals_the_log_and_any_frame() {
    let mut recording = recorded(&long_pause(json!([])), "replan:efda");
    assert!(close(recording.metrics().availability, 0.595));
    let paused: Vec<f64> = recording.samples.iter().map(|it| it.paused_s).collect();
    assert_eq!(paused, [0.0, 1.0, 99.0, 305.0]);
    for (number, words) in [
        (1, "moves 1 bolt and pauses for 6 min 45 s"),
        (2, "still pauses for 6 min 44 s"),
        (3, "moves 1 bolt and pauses for 5 min 5 s"),
    ] {
        let effects = recording.entry(number).effects.join(" ");
        assert!(effects.contains(words), "{effects}");
    }
    for number in [3, 1, 2] {
        let frame = serde_json::to_value(recording.frame(number, None).unwrap()).unwrap();
        assert_eq!(frame["sample"]["paused_s"], paused[number]);
    }
}

#[test]
fn a_pause_ends_when_the_application_stops() {
    let away = long_pause(json!([{"at_s": 300, "kind": "leave", "app": "veteran"},
        {"at_s": 310, "kind": "arrive", "app": "veteran"}, {"at_s": 0, "kind": "arrive", "app": "veteran"}]));
    assert!(close(recorded(&away, "replan:efda").metrics().availability, 790.0 / 990.0));
}

#[test]
fn a_move_during_a_pause_costs_only_what_it_adds() {
    let mut player = Player::new(schedule(&long_pause(json!([]))));
    let mut replan = policy("replan:efda");
    for _ in 0..2 {
        player.step(&mut replan, |_| ());
    }
    // Moving back at 101 s would end at 506 s, one second after the pause that is running.
    let moment = player.moment().unwrap();
    let first = moment.problem().servers().next().unwrap();
    assert_eq!([moment.pause_s(0, |_| first), moment.added_pause_s(0, |_| first)], [405.0, 1.0]);
}
