//! The flags of `plan`, and stopping it, as a shell would meet them.

mod support;

use serde_json::{Value, json};

const CAMERA: &str = include_str!("cases/deployment-by-hand.json");

fn run(flags: &str, input: &str) -> std::process::Output {
    let arguments = ["plan", "-", "--json"].into_iter().chain(flags.split(' '));
    support::edgewater_in(".", &arguments.collect::<Vec<_>>(), input)
}

fn plan(flags: &str, input: &str) -> Value {
    let output = run(flags, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_utilisation_is_a_share_or_a_percentage_and_nothing_else() {
    let as_share = plan("--budget 100 --max-utilisation 0.85", CAMERA);
    assert_eq!(as_share["max_utilisation"], 0.85);
    assert_eq!(plan("--budget 100 --max-utilisation 85%", CAMERA), as_share);
    for (flags, words) in [
        ("--max-utilisation 90", "For 90%, write 0.9."),
        ("--max-utilisation -1", "above 0"),
        ("--max-utilisation full", "--max-utilisation"),
        ("--peak 0", "a factor on the rates"),
        ("--survive rack", "server, site, link"),
    ] {
        let output = run(flags, CAMERA);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && errors.contains(words), "{flags}: {errors}");
    }
}

#[test]
fn a_flag_replaces_only_its_own_part_of_a_stored_request() {
    let [scenario, front] = [CAMERA, include_str!("frozen/front-v3.settings.json")]
        .map(|it| serde_json::from_str::<Value>(it).unwrap());
    let document = json!({"version": 1, "scenario": scenario, "attachments": {"front": front}});
    let found = plan("--budget 100 --peak 0.5", &document.to_string());
    let request = ["max_utilisation", "peak", "survive", "seed"].map(|it| found[it].clone());
    assert_eq!(request, [json!(0.8), json!(0.5), json!("server"), json!(3)]);
    assert_eq!(found["survival"]["survive"], "server");
}

/// A steady application, beside one whose bursts on the cheap server the quick estimate does not
/// count against it. Each tuple takes 10 ms.
fn beside_bursts(servers: &[&str]) -> Value {
    let app = |id, rate, burst, deadline_s, pin: Option<&str>| {
        json!({"id": id, "deadline_s": deadline_s, "deadline_share": 0.99, "components": [
            {"id": "in", "kind": "spout", "server": "cheap", "tuples_per_s": rate, "tuple_bytes": 1},
            {"id": "split", "kind": "bolt", "inputs": ["in"], "server": "cheap",
                "cycles_per_tuple": 0, "selectivity": burst, "tuple_bytes": 1},
            {"id": "work", "kind": "bolt", "inputs": ["split"], "server": pin,
                "cycles_per_tuple": 1e7, "selectivity": 1, "tuple_bytes": 1},
            {"id": "out", "kind": "sink", "inputs": ["work"], "server": "cheap"}]})
    };
    let server =
        |id| json!({"id": id, "cycles_per_s": 1e9, "idle_w": 1, "max_w": 2, "cost_per_hour": 1});
    let servers: Vec<Value> = servers.iter().map(server).collect();
    json!({
        "version": 1,
        "sites": [{"id": "site", "lan_bps": 1e9, "servers": servers}],
        "links": [],
        "apps": [app("steady", 20, 1, 0.07, None), app("bursts", 2, 10, 10.0, Some("cheap"))],
    })
}

#[test]
fn a_plan_that_fails_in_the_simulator_is_searched_again_or_not_called_on_time() {
    let alone = plan("--budget 2000", &beside_bursts(&["cheap"]).to_string());
    assert_eq!(alone["metrics"]["missed_deadlines"], 0);
    assert_eq!([&alone["meets_all"], &alone["proven"]], [false, false]);
    assert_eq!(alone["headline"], "The plan misses 1 deadline in a simulation");

    let mut scenario = beside_bursts(&["cheap", "other"]);
    let found = plan("--budget 2000", &scenario.to_string());
    assert_eq!(found["placement"]["steady"]["work"], "other");
    assert_eq!([&found["meets_all"], &found["proven"]], [true, false]);

    scenario["mine"] = found["placement"].clone();
    let simulate = "simulate - --algorithm mine --seconds 300 --seed 5 --json";
    let output =
        support::edgewater_in(".", &simulate.split(' ').collect::<Vec<_>>(), &scenario.to_string());
    let simulated: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(simulated["sinks"][0]["late_share"].as_f64().unwrap() <= 0.015);
}

#[test]
fn even_a_short_search_finds_a_lower_peak_that_an_algorithm_could_carry() {
    let found = plan(
        "--budget 100 --peak 5",
        &std::fs::read_to_string("benches/scenarios/plan-gap.json").unwrap(),
    );
    assert_eq!(found["metrics"]["rejected_apps"], 0);
    assert!(found["rates_factor"].as_f64().unwrap() > 1.4, "{}", found["verdict"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_so_far_and_the_budget_that_repeats_it() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    // It has too many placements for a proof to end the search.
    let file = "tests/cases/paper-size.json";
    let mut child = Command::new(env!("CARGO_BIN_EXE_edgewater"))
        .args(["plan", file, "--json", "--budget", "1000000000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    // The estimate is printed once Ctrl-C is being listened for.
    assert!(notes.next().unwrap().starts_with("This will take"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());

    let stopped: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(stopped["is_final"], true);
    let flag = format!("--budget {}", stopped["budget"]);
    assert!(notes.find(|line| !support::is_progress(line)).unwrap().contains(&flag));
    assert_eq!(plan(&flag, &std::fs::read_to_string(file).unwrap()), stopped);
}
