//! Small inputs that ask for much. Each runs under a cap on memory.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Runs the binary on a file with this text, named `FILE` in the arguments. Gives what it prints, or its errors.
fn capped(megabytes: u32, arguments: &str, text: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("FILE"), text).unwrap();
    let script = format!("ulimit -d {}; exec \"$0\" {arguments}", megabytes * 1024);
    let mut command = Command::new("sh");
    command
        .args(["-c", &script, env!("CARGO_BIN_EXE_edgewater")])
        .current_dir(&folder)
        .env("RAYON_NUM_THREADS", "2");
    let output = command.output().unwrap();
    let [printed, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(matches!(output.status.code(), Some(0 | 2)), "{said}");
    if output.status.success() { Ok(printed + &said) } else { Err(said) }
}

/// Applications whose bolts can only go on the server with this id.
fn scenario(server: &str, apps: usize, bolts: &[(&str, u32)]) -> Value {
    let machine =
        |id: &str, speed: f64| json!({"id": id, "cycles_per_s": speed, "idle_w": 1, "max_w": 2});
    let mut components = vec![
        json!({"id": "in", "kind": "spout", "server": "pin", "tuples_per_s": 10, "tuple_bytes": 1}),
    ];
    for (id, replicas) in bolts {
        let input = &components.last().unwrap()["id"];
        components.push(json!({"id": id, "kind": "bolt", "inputs": [input], "cycles_per_tuple": 1e4, "selectivity": 1, "tuple_bytes": 1, "replicas": replicas}));
    }
    components.push(json!({"id": "out", "kind": "sink", "server": "pin", "inputs": [components.last().unwrap()["id"]]}));
    let apps: Vec<_> =
        (0..apps).map(|at| json!({"id": format!("a{at}"), "components": components})).collect();
    json!({"version": 1, "sites": [{"id": "s", "lan_bps": 1e12, "servers": [machine("pin", 1.0), machine(server, 1e15)]}], "apps": apps})
}

#[test]
fn a_long_id_is_not_copied_for_each_bolt() {
    let long = "x".repeat(100_000);
    let table =
        capped(100, "run FILE --algorithm mbfd", &scenario(&long, 10, &[("b", 500)]).to_string());
    assert!(table.unwrap().contains("mbfd"));
    assert!(
        capped(100, "run FILE", &scenario("m", 10, &[(&long, 500)]).to_string())
            .unwrap_err()
            .contains("Shorten the longest ids")
    );
}

#[test]
#[ignore = "slow"]
fn memory_does_not_grow_with_the_rules() {
    let mut many = scenario(&"x".repeat(1000), 100, &[("b", 4)]);
    many["rules"] =
        (0..200).map(|at| json!({"name": format!("r{at}"), "formula": "added_watts"})).collect();
    assert!(capped(40, "run FILE", &many.to_string()).unwrap().contains("rule:r199"));
    capped(40, "run FILE --json > /dev/null", &many.to_string()).unwrap();
}

#[test]
#[ignore = "slow"]
fn hand_ins_are_opened_one_at_a_time() {
    let large = capped(100, "generate --apps 600", "").unwrap();
    let links = capped(100, "link FILE", &large).unwrap().repeat(100);
    let sheet = capped(160, "mark course FILE --csv", &links).unwrap();
    assert_eq!(sheet.matches("It is not a hand-in").count(), 100);
}

#[test]
fn a_sweep_over_many_streams_is_not_started_unasked() {
    let mut dense = scenario("m", 1, &[("b", 499), ("c", 499)]);
    let servers = dense["sites"][0]["servers"].as_array_mut().unwrap();
    servers.extend(
        (0..200).map(
            |at| json!({"id": format!("m{at}"), "cycles_per_s": 1e12, "idle_w": 1, "max_w": 2}),
        ),
    );
    let sweep = json!({"version": 1, "source": "scenario", "scenario": dense, "vary": [{"parameter": "rates", "values": [1]}], "runs": 9000});
    let said = capped(400, "sweep FILE --out out --threads 1", &sweep.to_string()).unwrap_err();
    assert!(said.contains("9000 jobs will take") && said.contains("--yes"), "{said}");
}

#[test]
#[ignore = "slow"]
fn a_file_that_could_not_be_read_again_comes_with_a_warning() {
    let mut quoted = scenario("m", 1, &[("b", 1)]);
    // Each becomes five bytes in XML.
    quoted["sites"][0]["label"] = "&".repeat(7_000_000).into();
    let said =
        capped(400, "export FILE --to network-graphml > /dev/null", &quoted.to_string()).unwrap();
    assert!(said.contains("reads at most 32 MB"), "{said}");
}

#[test]
fn a_delay_that_would_overflow_is_refused() {
    let mut slow = scenario("m", 1, &[("b", 1)]);
    let mut far = slow.clone();
    slow["sites"][0]["servers"][1]["cycles_per_s"] = 1e-300.into();
    far["sites"].as_array_mut().unwrap().push(json!({"id": "t", "servers": []}));
    far["links"] = json!([{"from": "s", "to": "t", "bps": 1e9, "latency_s": 1.7e308}]);
    for (command, scenario) in [("run FILE", slow), ("front FILE", far)] {
        assert!(
            capped(100, command, &scenario.to_string())
                .unwrap_err()
                .contains("too large to compute")
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_class_is_marked_on_a_large_exercise_with_prices() {
    let lesson = include_str!("../src/classroom/course/upgrade.json");
    let mut exercise: Value = serde_json::from_str(lesson).unwrap();
    let apps = exercise["scenario"]["apps"].as_array_mut().unwrap();
    let idle = |at| {
        json!({"id": format!("idle{at}"), "components": [
        {"id": "in", "kind": "spout", "server": "gate", "tuples_per_s": 1, "tuple_bytes": 1},
        {"id": "out", "kind": "sink", "server": "gate", "inputs": ["in"]}]})
    };
    apps.extend((0..1600).map(idle));
    // It is the teacher's copy, and every student's hand-in too.
    let base = exercise["scenario"].clone();
    exercise["attachments"]["answers"] =
        json!({"version": 1, "exercise": "course/upgrade", "student": "s", "base": base});
    let sheet =
        capped(200, &format!("mark FILE {} --json", "FILE ".repeat(8)), &exercise.to_string());
    assert_eq!(sheet.unwrap().matches("\"total\": 0").count(), 8);
}

#[test]
fn a_long_wait_is_announced_before_it_begins() {
    let mut slow = scenario("m", 200, &[("b", 20)]);
    let events: Vec<_> =
        (1..50_000).map(|at| json!({"at_s": at, "kind": "rate", "factor": 1 + at % 2})).collect();
    slow["timeline"] = json!({"duration_s": 50_000, "events": events});
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("slow.json"), slow.to_string()).unwrap();
    for arguments in ["play slow.json", "simulate slow.json --seconds 2e5"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_edgewater"));
        command.args(arguments.split(' ')).current_dir(&folder).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let first = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        let first = first.unwrap().unwrap();
        assert!(
            first.starts_with("This will take about") && first.ends_with("minutes."),
            "{first}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn long_work_says_how_far_it_is_on_standard_error() {
    let file = "tests/cases/paper-size.json";
    let start = |(arguments, stage): (&str, &'static str)| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_edgewater"));
        command.args(arguments.split(' ')).args([file, "--json"]);
        (command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), stage)
    };
    let commands = [
        ("front --budget 1000000000", "Searching: "),
        ("plan --budget 1000000000", "Searching: "),
        ("simulate --seconds 1000", "Simulating: "),
    ];
    let outcomes = commands.map(start).map(|(mut child, stage)| {
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let line = notes.find(|it| it.starts_with(stage) && it.ends_with(" left"));
        child.kill().unwrap();
        (line, child.wait_with_output().unwrap().stdout)
    });
    for (line, printed) in outcomes {
        assert!(line.unwrap().contains("%, about ") && printed.is_empty());
    }
}

#[test]
fn memory_does_not_grow_as_streams_times_sites() {
    let mut wide = scenario("m", 1, &[("b", 300), ("c", 1)]);
    let components = wide["apps"][0]["components"].as_array_mut().unwrap();
    for at in 0..300 {
        let mut spout = components[0].clone();
        spout["id"] = format!("in{at}").into();
        components[1]["inputs"].as_array_mut().unwrap().push(spout["id"].clone());
        components.push(spout);
    }
    let empty = (0..400).map(|at| json!({"id": format!("t{at}"), "servers": []}));
    wide["sites"].as_array_mut().unwrap().extend(empty);
    let outcome = capped(160, "run FILE --algorithm efda --json", &wide.to_string()).unwrap();
    assert!(outcome.contains(r#""rejected_apps":0"#));
}
