//! Tests of what Python and JavaScript can do with a deployment, and of the sandbox's bridge to it.

use super::bridge::Bridge;
use super::changes::MOST_CHANGES;
use super::deployment::NamedDeployment;
use super::problem::NamedProblem;
use crate::algorithms::tries::Ties;
use crate::core::diagnostic::Result;
use crate::core::json::compact;
use crate::core::scenario::Scenario;
use crate::testing::{Size, case, random_scenario, with_requirements};
use serde_json::{Value, json};

const APP: &str = "figure-1";

fn start(scenario: &Scenario, start: Option<&str>) -> NamedDeployment {
    NamedDeployment::new(NamedProblem::read(&compact(scenario)).unwrap(), &compact(&start)).unwrap()
}

fn by_hand() -> NamedDeployment {
    start(&case("by-hand-seconds"), None)
}

/// The first server with the least delay, found with a plain comparison.
fn quickest(
    deployment: &mut NamedDeployment,
    try_on: impl Fn(&mut NamedDeployment, &str) -> Result<Option<f64>>,
) -> Option<String> {
    let named = deployment.named().clone();
    let mut best: Option<(f64, &str)> = None;
    for server in named.problem.network.servers() {
        let delay = try_on(deployment, &server.id).unwrap();
        if let Some(delay) = delay.filter(|&it| best.is_none_or(|(least, _)| it < least)) {
            best = Some((delay, &server.id));
        }
    }
    best.map(|(_, server)| server.into())
}

fn like_da(deployment: &mut NamedDeployment) {
    for app in &deployment.named().clone().problem.apps {
        if app.bolts.is_empty() {
            deployment.admit(&app.id, "{}").unwrap();
        }
        for bolt in app.bolts.iter().map(|&it| &app.node(it).id) {
            let Some(server) = quickest(deployment, |it, server| it.try_put(&app.id, bolt, server))
            else {
                deployment.remove(&app.id).unwrap();
                break;
            };
            assert!(deployment.put(&app.id, bolt, &server).unwrap());
        }
    }
}

fn like_efda(deployment: &mut NamedDeployment) {
    for app in &deployment.named().clone().problem.apps {
        let best = quickest(deployment, |it, server| it.try_admit(&app.id, &compact(server)));
        if let Some(server) = best {
            deployment.admit(&app.id, &compact(&server)).unwrap();
        }
    }
}

#[test]
fn tries_give_the_placements_of_da_and_efda() {
    let plain = (0..60).map(|seed| random_scenario(seed, Size::SMALL));
    let with_needs = (60..120).map(|seed| with_requirements(random_scenario(seed, Size::SMALL)));
    for scenario in plain.chain(with_needs).chain(["corners", "fan-out"].map(case)) {
        for (id, place) in [("da", like_da as fn(&mut NamedDeployment)), ("efda", like_efda)] {
            let mut own = start(&scenario, None);
            place(&mut own);
            let built_in = start(&scenario, Some(id));
            assert_eq!(own.placement(), built_in.placement(), "{id}, seed {}", scenario.seed);
        }
    }
}

#[test]
fn a_score_that_is_barely_lower_ties_with_the_least_so_far() {
    let mut ties = Ties::default();
    let settled = [2.0, 2.0 - 1e-9, 3.0, 2.0 - 3e-9, 2.0 - 4e-9].map(|it| ties.settle(it));
    assert_eq!(settled, [2.0, 2.0, 3.0, 2.0 - 3e-9, 2.0 - 3e-9]);
}

#[test]
fn a_try_gives_the_delay_that_the_change_then_has() {
    let mut it = by_hand();
    for servers in [r#""w1""#, r#"{"t3": "w1", "t4": "w1", "t5": "w2"}"#] {
        let before = it.metrics();
        let tried = it.try_admit(APP, servers).unwrap().unwrap();
        assert_eq!(it.metrics(), before);
        assert!(it.admit(APP, servers).unwrap());
        assert!(crate::testing::close(tried, it.metrics().total_delay.unwrap()));
    }
    assert_eq!(it.try_admit(APP, r#"{"t3": "e1", "t4": "w1", "t5": "w1"}"#), Ok(None));
    assert!(it.refusal().unwrap().contains("the link"));
}

#[test]
fn a_partly_placed_application_loads_its_servers_but_is_not_admitted() {
    let mut it = by_hand();
    let empty = (it.metrics(), it.power());
    assert!(it.put(APP, "t3", "w2").unwrap());
    assert_eq!((it.metrics(), it.placement().len()), (empty.0, 0));
    assert!(it.is_on("w2").unwrap() && it.utilisation("w2").unwrap() > 0.0 && it.power() > empty.1);

    let mut restored = by_hand();
    restored.restore(&it.state()).unwrap();
    for mut twin in [it.clone(), restored] {
        assert!(twin.put(APP, "t4", "w2").unwrap() && twin.put(APP, "t5", "w2").unwrap());
        assert_eq!(twin.metrics().rejected_apps, 0);
        assert!(twin.undo());
        let servers = ["t4", "t5"].map(|bolt| twin.server_of(APP, bolt).unwrap());
        assert_eq!((servers, twin.metrics()), ([Some("w2".into()), None], empty.0));
    }

    it.remove(APP).unwrap();
    assert_eq!((it.server_of(APP, "t3"), it.power()), (Ok(None), empty.1));
    assert!(it.undo());
    assert_eq!(it.server_of(APP, "t3"), Ok(Some("w2".into())));
}

#[test]
fn bolts_out_of_turn_are_errors_that_say_what_to_do() {
    let mut it = by_hand();
    it.put(APP, "t3", "w1").unwrap();
    for (error, words) in [
        (it.try_put(APP, "t5", "w1").unwrap_err(), r#"depends on "t4""#),
        (it.put(APP, "t3", "w2").unwrap_err(), "has a server already"),
        (it.admit(APP, r#""w1""#).unwrap_err(), "only partly placed"),
        (it.offer("da").unwrap_err(), "only partly placed"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_record_has_whole_changes_that_were_not_undone() {
    let mut it = by_hand();
    it.put(APP, "t3", "w2").unwrap();
    it.remove(APP).unwrap();
    for bolt in ["t3", "t4", "t5"] {
        it.put(APP, bolt, "w1").unwrap();
    }
    it.try_move(APP, "t4", "w2").unwrap();
    it.move_bolt(APP, "t5", "w2").unwrap();
    it.move_bolt(APP, "t4", "w2").unwrap();
    it.undo();
    it.remove(APP).unwrap();
    let admission = json!({"t3": "w1", "t4": "w1", "t5": "w1"});
    let changes = json!([[APP, admission], [APP, {"t5": "w2"}], [APP, null]]);
    let record = |it: &NamedDeployment| serde_json::from_str::<Value>(&it.changes()).unwrap();
    assert_eq!(record(&it), json!({"changes": changes, "complete": true}));

    let mut it = start(&case("by-hand-seconds"), Some("efda"));
    let started = it.placement();
    for _ in 0..MOST_CHANGES / 2 {
        it.remove(APP).unwrap();
        it.admit(APP, r#""w1""#).unwrap();
    }
    let long = record(&it);
    assert_eq!(long["changes"][0], json!([APP, started[APP]]));
    assert_eq!(long["changes"].as_array().unwrap().len(), MOST_CHANGES);
    assert_eq!(long["complete"], false);
}

/// Makes a call, and gives its reply and its work.
fn ask(bridge: &mut Bridge, method: &str, number: &str, arguments: &[&str]) -> (String, u64) {
    let before = bridge.work();
    let reply = bridge.call(&format!(r#"["{method}", {number}, {}]"#, compact(arguments)));
    (reply, bridge.work() - before)
}

#[test]
fn work_grows_with_what_a_call_does_and_not_with_earlier_runs() {
    let mut bridge = Bridge::default();
    let [few, many, again] = [2, 20, 2].map(|apps| {
        bridge.start(false);
        let scenario = compact(&crate::generate(1, apps).unwrap());
        let (problem, _) = ask(&mut bridge, "problem", "0", &[&scenario]);
        let (empty, _) = ask(&mut bridge, "deployment", &problem, &["null"]);
        let (_, start) = ask(&mut bridge, "deployment", &problem, &[r#""efda""#]);
        let (_, offer) = ask(&mut bridge, "offer", &empty, &["efda"]);
        let (_, metrics) = ask(&mut bridge, "metrics", &empty, &[]);
        [start, offer, metrics, bridge.work()]
    });
    assert_eq!(few, again);
    assert!(few.iter().zip(many).all(|(few, many)| many > 2 * few), "{few:?} and {many:?}");
}

/// A program near its budget would get another mark if one of these changed.
#[test]
fn the_work_of_each_call_stays_the_same() {
    let bridge = &mut Bridge::default();
    let (problem, _) = ask(bridge, "problem", "0", &[&compact(&case("by-hand-seconds"))]);
    let (_, facts) = ask(bridge, "facts", &problem, &[]);
    let (deployment, empty) = ask(bridge, "deployment", &problem, &["null"]);
    let calls: [(&str, &[&str]); 12] = [
        ("try_put", &[APP, "t3", "w1"]),
        ("put", &[APP, "t3", "w1"]),
        ("utilisation", &["w1"]),
        ("power", &[]),
        ("undo", &[]),
        ("try_admit", &[APP, r#""w1""#]),
        ("admit", &[APP, r#""w1""#]),
        ("try_move", &[APP, "t5", "w2"]),
        ("metrics", &[]),
        ("placement", &[]),
        ("copy", &[]),
        ("remove", &[APP]),
    ];
    let work = calls.map(|(method, arguments)| ask(bridge, method, &deployment, arguments).1);
    assert_eq!(([facts, empty], work), ([14, 5], [7, 7, 7, 7, 7, 7, 7, 13, 9, 6, 6, 7]));
}

#[test]
fn a_run_without_algorithms_reaches_none_and_nothing_of_an_earlier_run() {
    let mut bridge = Bridge::default();
    let scenario = compact(&case("by-hand-seconds"));
    let (earlier, _) = ask(&mut bridge, "problem", "0", &[&scenario]);
    bridge.start(true);
    let (problem, _) = ask(&mut bridge, "problem", "0", &[&scenario]);
    let (deployment, _) = ask(&mut bridge, "deployment", &problem, &["null"]);
    for (method, number, argument, words) in [
        ("deployment", &problem, r#""da""#, "cannot call another algorithm"),
        ("deployment", &problem, r#" "\u0064a" "#, "cannot call another algorithm"),
        ("offer", &deployment, "efda", "cannot call another algorithm"),
        ("deployment", &earlier, "null", "no such call"),
        ("package_run", &problem, "da", "no such call"),
    ] {
        let (reply, _) = ask(&mut bridge, method, number, &[argument]);
        assert!(reply.starts_with('!') && reply.contains(words), "{method}: {reply}");
    }
    assert!(bridge.call("[").starts_with('!'));
    assert_eq!(ask(&mut bridge, "admit", &deployment, &[APP, r#""w1""#]).0, "true");
}
