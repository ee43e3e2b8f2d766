mod idle_events;
mod opening;
mod pauses;
mod recipes;
mod starts;

use super::*;
use crate::algorithms::{self, PAPERS_FOUR};
use crate::core::model::{Problem, evaluate};
use crate::core::random::Random;
use crate::core::scenario::{
    EventKind, EventRecipe, EventRecipeKind, Kind, Placement, Scenario, Timeline, TimelineEvent,
};
use crate::io::generate::events::name_links;
use crate::testing::{Size, case, close, mixed_scenario};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Gives the notes on what it did to the timeline.
fn add_trace(
    scenario: &mut Scenario,
    bytes: &[u8],
) -> crate::core::diagnostic::Result<Vec<String>> {
    let added = crate::io::formats::trace::add_trace(scenario, bytes, &Default::default());
    added.into_result().map(|((), notes)| notes[1..].into())
}

fn schedule(scenario: &Scenario) -> Arc<Schedule> {
    Schedule::new(scenario.clone()).unwrap().into()
}

fn policy(id: &str) -> BuiltInPolicy {
    crate::api::timeline::built_in_policy(&Scenario::default(), id).unwrap()
}

fn recorded(scenario: &Scenario, id: &str) -> Recording {
    let mut recording = Recording::new(schedule(scenario), policy(id));
    while recording.advance().unwrap() {}
    recording
}

/// Each moment's time, scenario and placement.
fn moments(scenario: &Scenario, id: &str) -> Vec<(MomentSample, Scenario, Placement)> {
    let mut player = Player::new(schedule(scenario));
    let mut policy = policy(id);
    std::iter::from_fn(|| {
        player.step(&mut policy, |it| (it.sample, it.moment.scenario(), it.placement()))
    })
    .collect()
}

fn with_events(mut scenario: Scenario, events: Value) -> Scenario {
    scenario.timeline =
        serde_json::from_value(json!({"duration_s": 1000, "events": events})).unwrap();
    scenario
}

fn random_event(scenario: &Scenario, random: &mut Random) -> TimelineEvent {
    use EventKind::*;
    let servers: Vec<_> = scenario.servers().collect();
    let server = Some(servers[random.below(servers.len())].id.clone());
    let site = Some(scenario.sites[random.below(scenario.sites.len())].id.clone());
    let link = scenario.links.get(random.below(scenario.links.len())).and_then(|it| it.id.clone());
    let owner = &scenario.apps[random.below(scenario.apps.len())];
    let component =
        owner.components.iter().find(|it| it.kind != Kind::Bolt).map(|it| it.id.clone());
    let app = Some(owner.id.clone());
    let factor = Some(random.between([0.1, 3.0]));
    let base = TimelineEvent {
        at_s: 50.0 * random.below(20) as f64,
        kind: [Fail, Recover][random.below(2)],
        ..Default::default()
    };
    match random.below(9) {
        0 | 1 => TimelineEvent { server, ..base },
        2 => TimelineEvent { site, ..base },
        3 if link.is_some() => TimelineEvent { link, ..base },
        4 if link.is_some() => TimelineEvent { kind: Capacity, link, factor, ..base },
        5 => TimelineEvent { kind: [Arrive, Leave][random.below(2)], app, ..base },
        6 => TimelineEvent { kind: Move, app, component, server, ..base },
        7 => TimelineEvent { kind: Rate, app, factor, ..base },
        _ => TimelineEvent { kind: Rate, factor, ..base },
    }
}

fn eventful(seed: u32) -> Scenario {
    let mut scenario = mixed_scenario(seed, Size::SMALL);
    let random = &mut Random::new(seed, "events", 0);
    name_links(&mut scenario);
    let events = (0..14).map(|_| random_event(&scenario, random)).collect();
    Scenario { timeline: Some(Timeline { events, ..Timeline::lasting(1000.0) }), ..scenario }
}

fn policy_for(seed: u32) -> &'static str {
    ["stay:da", "adaptive", "replan:efda", "stay:mcfa", "adaptive", "stay:random", "replan:mbfd"]
        [seed as usize % 7]
}

/// The servers that are down at a time, read straight from the events.
fn down_at(scenario: &Scenario, at_s: f64) -> BTreeSet<String> {
    let mut events = scenario.timeline.clone().unwrap().events;
    events.retain(|it| it.at_s <= at_s && matches!(it.kind, EventKind::Fail | EventKind::Recover));
    events.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
    let has_failed = |names: &dyn Fn(&TimelineEvent) -> bool| {
        events.iter().rfind(|it| names(it)).is_some_and(|it| it.kind == EventKind::Fail)
    };
    let mut down = BTreeSet::new();
    for site in &scenario.sites {
        let is_down = |id: &String| {
            has_failed(&|it| it.site.as_ref() == Some(&site.id))
                || has_failed(&|it| it.server.as_ref() == Some(id))
        };
        down.extend(site.servers.iter().map(|it| it.id.clone()).filter(is_down));
    }
    down
}

#[test]
fn every_moment_is_an_ordinary_scenario_that_fits_and_nothing_runs_on_what_is_down() {
    let mut migrations = 0;
    let mut outages = 0;
    for seed in 0..210 {
        let scenario = eventful(seed);
        for (sample, ordinary, placement) in moments(&scenario, policy_for(seed)) {
            let found = crate::evaluate(&ordinary, &placement).unwrap();
            assert!(found.fits, "{seed} at {}", sample.at_s);
            assert_eq!(
                (found.metrics.total_delay, found.metrics.energy_j),
                (sample.metrics.total_delay, sample.metrics.energy_j)
            );
            let down = down_at(&scenario, sample.at_s);
            let pins = ordinary
                .apps
                .iter()
                .flat_map(|it| &it.components)
                .filter_map(|it| it.server.as_ref());
            let mut used = placement.values().flat_map(|it| it.values()).chain(pins);
            assert!(used.all(|it| !down.contains(it)), "{seed} at {}", sample.at_s);
            assert_eq!(ordinary.servers().count() + down.len(), scenario.servers().count());
            migrations += sample.migrations;
            outages += down.len();
        }
    }
    assert!(migrations > 100 && outages > 200, "{migrations}, {outages}");
}

#[test]
fn changing_a_later_event_never_changes_an_earlier_placement() {
    let mut compared = 0;
    for seed in 0..140 {
        let scenario = eventful(seed);
        let random = &mut Random::new(seed, "later", 0);
        let mut changed = scenario.clone();
        for event in
            changed.timeline.iter_mut().flat_map(|it| &mut it.events).filter(|it| it.at_s >= 500.0)
        {
            *event = TimelineEvent {
                at_s: random.between([500.0, 1000.0]),
                ..random_event(&scenario, random)
            };
        }
        if schedule(&scenario).start == schedule(&changed).start {
            let early = |it| {
                moments(it, policy_for(seed))
                    .into_iter()
                    .filter(|it| it.0.at_s < 500.0)
                    .map(|it| it.2)
            };
            assert!(early(&scenario).eq(early(&changed)), "{seed}");
            compared += 1;
        }
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn without_events_stay_and_replan_equal_run() {
    for seed in 0..40 {
        let scenario = mixed_scenario(seed, Size::SMALL);
        for id in PAPERS_FOUR.map(String::from).into_iter().chain(algorithms::baseline_ids()) {
            let run = crate::run(&scenario, &id).unwrap();
            for kind in ["stay", "replan"] {
                let [(sample, _, placement)] = &moments(&scenario, &format!("{kind}:{id}"))[..]
                else {
                    panic!()
                };
                assert_eq!(
                    (placement, sample.metrics),
                    (&run.placement, run.metrics),
                    "{seed}, {id}"
                );
            }
            assert_eq!(
                Some(recorded(&scenario, &format!("stay:{id}")).metrics().energy_j),
                run.metrics.energy_j
            );
        }
    }
}

#[test]
fn a_recording_shows_any_moment_in_any_order_as_it_was_played() {
    let mut scenario = eventful(5);
    let busy = EventRecipe {
        every_s: 30.0,
        lasts_s: Some(5.0),
        ..EventRecipe::suggested(EventRecipeKind::ServerFailures)
    };
    let daily = EventRecipe {
        every_s: 0.9,
        noise: Some(0.9),
        ..EventRecipe::suggested(EventRecipeKind::Daily)
    };
    scenario.timeline.as_mut().unwrap().recipes = vec![busy, daily];
    let played = moments(&scenario, "stay:da");
    let mut recording = recorded(&scenario, "stay:da");
    assert!(played.len() > 1100);
    for number in [700, 701, 701, 5, 0, played.len() - 1, 704, 702] {
        assert_eq!(
            recording.scenario(number).unwrap().unwrap().contenders[0].placement,
            played[number].2
        );
    }
    assert!(recording.frame(played.len(), None).unwrap().is_none());
    let (all, _) = charts(&schedule(&scenario), &[recording]);
    let drawn = all[1].series[0].points.iter().filter_map(|it| it.y).fold(0.0, f64::max);
    assert_eq!(drawn, played.iter().map(|it| it.0.power_w).fold(0.0, f64::max));
    assert!(all[1].series[0].points.len() <= 1600);
}

#[test]
fn the_log_says_what_was_displaced_and_why() {
    let recording = recorded(&case("timeline-by-hand"), "stay:da");
    let told = |number| {
        let entry = recording.entry(number);
        format!("{} {}", entry.happened, entry.effects.join(" "))
    };
    assert!(
        told(1).starts_with(
            r#"Server "m1" fails. "figure-1" moves 1 bolt and pauses for 5 s: server "m1" is down."#
        ),
        "{}",
        told(1)
    );
    assert!(told(5).contains(r#""figure-1" stops: there is no route between"#), "{}", told(5));
    assert!(!told(5).contains("place"), "{}", told(5));
    assert!(told(6).contains(r#"recovers. "figure-1" starts."#), "{}", told(6));
}

#[test]
fn the_log_blames_a_missing_route_and_not_a_lack_of_room() {
    for (event, words) in [
        (json!({"at_s": 0, "kind": "fail", "link": "east-link"}), "cannot run: there is no route"),
        (json!({"at_s": 9, "kind": "fail", "site": "middle"}), "stops: there is no route"),
    ] {
        let recording = recorded(&with_events(case("timeline-by-hand"), json!([event])), "stay:da");
        let effects = recording.entry(recording.played() - 1).effects.join(" ");
        assert!(effects.contains(words) && !effects.contains("place"), "{effects}");
    }
}

#[test]
fn a_faulty_event_is_named_and_keeps_no_file_shut() {
    for (event, words) in [
        (
            json!({"at_s": 5, "kind": "fail", "site": "north"}),
            r#"events[1].site (fail at 5 s): There is no site with the id "north"."#,
        ),
        (
            json!({"at_s": 5, "kind": "fail", "link": "west–middle"}),
            "events[1].link (fail at 5 s): There is no link",
        ),
        (
            json!({"at_s": 1000, "kind": "rate", "factor": 2}),
            "events[1].at_s (rate at 16 min 40 s): This time is outside the timeline, which lasts 16 min 40 s.",
        ),
        (json!({"at_s": -1, "kind": "rate", "factor": 2}), "events[1].at_s"),
        (
            json!({"at_s": 5, "kind": "rate", "factor": -2}),
            "events[1].factor (rate at 5 s): The factor cannot be -2.",
        ),
        (json!({"at_s": 5, "kind": "rate", "factor": 1e300}), "events[1].factor"),
        (
            json!({"at_s": 5, "kind": "capacity", "link": "east-link", "factor": 0}),
            "Use a number above 0.",
        ),
        (json!({"at_s": 5, "kind": "rate"}), "names a factor"),
        (
            json!({"at_s": 5, "kind": "fail", "site": "west", "server": "w1"}),
            "this one has server, site",
        ),
        (
            json!({"at_s": 5, "kind": "move", "app": "figure-1", "component": "t3", "server": "w1"}),
            r#""t3" is a bolt"#,
        ),
    ] {
        let scenario = with_events(
            case("timeline-by-hand"),
            json!([{"at_s": 0, "kind": "rate", "factor": 0}, event]),
        );
        let error = Schedule::new(scenario.clone()).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario);
        assert_eq!(crate::run(&scenario, "da"), crate::run(&case("timeline-by-hand"), "da"));
    }
}

#[test]
fn with_everything_down_nothing_runs_and_nothing_breaks() {
    let fail = |site| json!({"at_s": 250, "kind": "fail", "site": site});
    let scenario =
        with_events(case("timeline-by-hand"), json!(["west", "middle", "east"].map(fail)));
    for id in ["stay:da", "replan:mcfa", "stay:cloud", "adaptive"] {
        assert_eq!(recorded(&scenario, id).metrics().availability, 0.25, "{id}");
    }
}

#[test]
fn generated_events_have_their_recipes_statistics_and_play_as_they_are_written_out() {
    let mut scenario = crate::generate(3, 10).unwrap();
    let kinds = [EventRecipeKind::Daily, EventRecipeKind::Arrivals, EventRecipeKind::LinkFailures];
    let mut recipes = kinds.map(EventRecipe::suggested).to_vec();
    let app = Some(scenario.apps[0].id.clone());
    let component = Some(scenario.apps[0].components[0].id.clone());
    recipes.push(EventRecipe { app, component, ..EventRecipe::suggested(EventRecipeKind::Travel) });
    scenario.timeline = Some(Timeline { recipes: recipes.clone(), ..Timeline::lasting(86_400.0) });
    assert_eq!(
        recorded(&scenario, "stay:da").metrics(),
        recorded(&written_out(scenario.clone()).unwrap(), "stay:da").metrics()
    );

    let days = 200.0;
    scenario.timeline = Some(Timeline { recipes, ..Timeline::lasting(days * 86_400.0) });
    let events = written_out(scenario.clone()).unwrap().timeline.unwrap().events;
    let of = |kind| events.iter().filter(move |it| it.kind == kind);
    let near = |count: usize, expected: f64| (count as f64 / expected - 1.0).abs() < 0.1;
    assert!(near(of(EventKind::Arrive).count(), 10.0 * days * 24.0 / 16.0));
    assert!(near(of(EventKind::Fail).count(), scenario.links.len() as f64 * days * 24.0 / 120.5));
    let factor_at = |hour: usize| of(EventKind::Rate).nth(hour).unwrap().factor.unwrap();
    assert!((factor_at(18) / 1.5 - 1.0).abs() < 0.051 && (factor_at(6) / 0.3 - 1.0).abs() < 0.051);
    let site_of = |it: &TimelineEvent| {
        &scenario
            .sites
            .iter()
            .find(|site| site.servers.iter().any(|own| Some(&own.id) == it.server.as_ref()))
            .unwrap()
            .id
    };
    let are_linked =
        |(a, b)| scenario.links.iter().any(|it| [(a, b), (b, a)].contains(&(&it.from, &it.to)));
    assert!(
        of(EventKind::Move)
            .map(site_of)
            .zip(of(EventKind::Move).skip(1).map(site_of))
            .all(are_linked)
    );

    scenario.timeline.as_mut().unwrap().recipes[0].every_s = 1e-9;
    assert!(
        Schedule::new(scenario)
            .err()
            .unwrap()
            .to_string()
            .contains("recipes[0]: It takes the timeline past the limit")
    );
}

#[test]
fn a_trace_gives_the_same_events_however_its_times_and_rates_are_written() {
    let read = |text: &str| {
        let mut scenario = Scenario { timeline: None, ..case("timeline-by-hand") };
        add_trace(&mut scenario, text.as_bytes()).map_err(|it| it.to_string())?;
        let Timeline { duration_s, events, .. } = scenario.timeline.unwrap();
        Ok::<_, String>((
            duration_s,
            events.iter().map(|it| (it.at_s, it.factor.unwrap())).collect::<Vec<_>>(),
        ))
    };
    for text in [
        "at_s,factor\n0,1\n1800,2.5\n",
        "Time (min);Factor\r\n0;1\r\n30;2,5\r\n45;\r\n",
        "hour,rate\n0,3000\n0.5,7.5k\n",
        "time\tapp\tfactor\n0:00\tfigure-1\t1\n0:30\t\t2.5\n",
        "Time,Rate\n2026-03-01 23:45:00,3000\n2026-03-02T00:15,7500\n",
        "timestamp,rate\n2026-03-01T10:00:00+01:00,3000\n2026-03-01T09:30:00Z,7500\n",
        "timestamp,rate\n1772000000000,3000\n1772001800000,7500\n",
    ] {
        assert_eq!(read(text), Ok((3600.0, vec![(0.0, 1.0), (1800.0, 2.5)])), "{text}");
    }
    for (text, words) in [
        ("a,b\n1,2\n", "No column is named as the time"),
        ("time,factor\n", "It has no rates"),
        ("time,factor\n0,-1\n", r#"row 2, column "factor": It cannot be -1"#),
        ("time,factor\n13/13/2026 10:00,1\n", r#"row 2, column "time""#),
        ("time,app,rate\n0,,1000\n60,figure-1,500\n", r#"row 3, column "rate": Some rows give"#),
        ("time,factor,app\n0,1,other\n", r#"no application with the id "other""#),
    ] {
        assert!(read(text).unwrap_err().contains(words), "{text}: {:?}", read(text));
    }
}

#[test]
fn a_trace_takes_the_place_of_what_sets_its_factor_and_tells_what_multiplies_it() {
    let rate =
        |at_s: u32, app: Value| json!({"at_s": at_s, "kind": "rate", "factor": 7, "app": app});
    let traced = |text: &str| {
        let events = json!([rate(20, Value::Null), rate(21, json!("figure-1")), rate(40, Value::Null),
            {"at_s": 22, "kind": "fail", "site": "middle"}]);
        let mut scenario = with_events(case("timeline-by-hand"), events);
        let daily = EventRecipe::suggested(EventRecipeKind::Daily);
        scenario.timeline.as_mut().unwrap().recipes.push(daily);
        let notes = add_trace(&mut scenario, text.as_bytes()).unwrap();
        let Timeline { events, recipes, .. } = scenario.timeline.unwrap();
        (events.iter().map(|it| it.at_s).collect::<Vec<_>>(), recipes.len(), notes)
    };
    let (times, recipes, notes) = traced("time,factor\n10,2\n30,1\n");
    assert_eq!((times, recipes), (vec![21.0, 40.0, 22.0, 10.0, 30.0], 0));
    assert_eq!(
        notes,
        ["daily load curve", "rate event"]
            .map(|it| format!("The trace takes the place of 1 {it}."))
    );
    let (times, recipes, notes) = traced("time,app,factor\n10,figure-1,2\n30,figure-1,1\n");
    assert_eq!((times, recipes, notes.len()), (vec![20.0, 40.0, 22.0, 10.0, 30.0], 1, 1));
    for rates in ["time,rate\n50,100\n", "time,app,rate\n50,figure-1,100\n"] {
        assert!(traced(rates).2.last().unwrap().contains("multiply"), "{rates}");
    }
    let mut calm = with_events(case("timeline-by-hand"), json!([]));
    assert!(add_trace(&mut calm, b"time,rate\n50,100\n").unwrap().is_empty());
}

#[test]
fn a_trace_says_how_long_it_makes_the_timeline() {
    let mut scenario = with_events(case("timeline-by-hand"), json!([]));
    let trace = b"time,factor\n0:00,1\n12:00,2\n";
    assert_eq!(
        add_trace(&mut scenario, trace).unwrap(),
        ["The timeline grows from 16 min 40 s to 24 h, to hold the trace."]
    );
    scenario.timeline = None;
    assert_eq!(
        add_trace(&mut scenario, trace).unwrap(),
        ["The timeline lasts 24 h, as the trace does."]
    );
}

#[test]
fn each_failure_does_what_stay_would_make_of_it() {
    let mut harmful = 0;
    for seed in 0..60 {
        let mut scenario = mixed_scenario(seed, Size::SMALL);
        name_links(&mut scenario);
        let admitted = crate::run(&scenario, "da").unwrap().placement;
        scenario.apps.retain(|it| admitted.contains_key(&it.id));
        let whole = schedule(&scenario);
        let layout = algorithms::find("da", &[]).unwrap().run(&whole.whole).layout;
        let mut study = FailureStudy::new(
            whole,
            &layout,
            algorithms::find("da", &[]).unwrap().to_placer().unwrap(),
        )
        .unwrap();
        while study.advance().unwrap() {}
        let ranking = study.ranking();
        assert_eq!(
            ranking.len(),
            scenario.sites.len() + scenario.links.len() + scenario.servers().count()
        );
        assert!(ranking.is_sorted_by(|a, b| a.lost_apps.len() >= b.lost_apps.len()));
        for failure in ranking {
            let part = serde_json::to_value(&failure.part).unwrap();
            let id = part["index"]
                .as_u64()
                .map_or(part["id"].clone(), |it| json!(scenario.links[it as usize].id));
            let event = json!([{"at_s": 1, "kind": "fail", part["kind"].as_str().unwrap(): id}]);
            let [(before, ..), (after, ..)] =
                moments(&with_events(scenario.clone(), event), "stay:da")[..]
            else {
                panic!()
            };
            assert_eq!(
                (failure.lost_apps.len(), failure.moved_bolts),
                (before.running - after.running, after.migrations),
                "{seed}: {}",
                failure.name
            );
            harmful += usize::from(failure.moved_bolts > 0);
        }
    }
    assert!(harmful > 20, "{harmful}");
}

#[test]
fn headroom_ends_where_a_queue_makes_it_late_or_else_where_it_fills() {
    // 1 ms of work at 250 tuples a second: full at × 4, and 1 ms / (1 − u) is 2 ms at × 2.
    let headroom_at = |tuples_per_s: u32, deadline_s: Value| {
        let scenario = json!({"version": 1,
            "sites": [{"id": "a", "lan_bps": 1e9, "servers": [{"id": "s", "cycles_per_s": 1e6, "idle_w": 1, "max_w": 2}]}],
            "apps": [{"id": "app", "deadline_s": deadline_s, "components": [
                {"id": "in", "kind": "spout", "server": "s", "tuples_per_s": tuples_per_s, "tuple_bytes": 1},
                {"id": "work", "kind": "bolt", "inputs": ["in"], "cycles_per_tuple": 1000, "selectivity": 1, "tuple_bytes": 1},
                {"id": "out", "kind": "sink", "server": "s", "inputs": ["work"]}]}]});
        let problem = Problem::new(&serde_json::from_value(scenario).unwrap()).unwrap();
        headroom(&evaluate(&problem, &algorithms::find("da", &[]).unwrap().run(&problem).layout))
            .unwrap()
    };
    let headroom_with = |deadline_s| headroom_at(250, deadline_s);
    assert!(headroom_at(2000, Value::Null).verdict.starts_with("Applications are rejected"));
    assert_eq!(
        headroom_with(Value::Null).verdict,
        r#"All rates can rise to just under × 4. Then server "s" is full."#
    );
    for (deadline_s, factor) in [(0.002, 2.0), (0.00125, 0.8), (0.0005, 0.0)] {
        let found = headroom_with(json!(deadline_s));
        assert!(
            close(found.factor.unwrap(), factor) && found.fills.unwrap().factor == 4.0,
            "{:?}",
            found.factor
        );
    }
}
