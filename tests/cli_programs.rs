//! The command line and the library never run a scenario's programs, and say that they left them out.

mod support;

use serde_json::Value;

const WITH_PROGRAMS: &str = "tests/frozen/scenario-1-programs.json";
const LEFT_OUT: &str = "Left out the program \"All on m1\"";

/// The exit status, and what was printed on standard output and standard error.
fn edgewater(arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = support::edgewater_in(".", arguments, "");
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_command_that_compares_all_contenders_says_that_it_left_a_program_out() {
    for command in [&["run", "--json"][..], &["export", "--to", "metrics-csv"], &["play"]] {
        let (status, results, notes) = edgewater(&[command, &[WITH_PROGRAMS]].concat());
        assert_eq!(status, Some(0), "{notes}");
        assert!(notes.contains(LEFT_OUT), "{command:?}: {notes}");
        assert!(
            results.to_lowercase().contains("mcfa") && !results.contains("All on m1"),
            "{results}"
        );
    }
    let (_, _, notes) = edgewater(&["run", WITH_PROGRAMS, "--algorithm", "da"]);
    assert_eq!(notes, "");
}

#[test]
fn asking_for_a_program_says_where_it_can_run() {
    for command in ["run", "simulate", "play", "failures", "headroom"] {
        let (status, _, error) =
            edgewater(&[command, WITH_PROGRAMS, "--algorithm", "program:All on m1"]);
        assert_eq!(status, Some(2), "{command}");
        assert!(error.contains("in the page, or get it with the Python package"), "{error}");
    }
    let text = std::fs::read_to_string(WITH_PROGRAMS).unwrap();
    let scenario = edgewater::Scenario::from_json(&text).unwrap();
    let error = edgewater::run(&scenario, "program:All on m1").unwrap_err();
    assert_eq!(error.diagnostics()[0].code, "program-left-out");
    assert_eq!(edgewater::algorithms(&scenario), ["da", "efda", "mbfd", "mcfa"]);
    assert!(scenario.programs_left_out().unwrap().starts_with(LEFT_OUT));
}

#[test]
fn programs_survive_a_link_and_an_import_into_their_scenario() {
    let programs_in = |text: &str| serde_json::from_str::<Value>(text).unwrap()["programs"].take();
    let programs = programs_in(&std::fs::read_to_string(WITH_PROGRAMS).unwrap());
    let (_, link, _) = edgewater(&["link", WITH_PROGRAMS]);
    assert_eq!(programs_in(&edgewater(&["import", link.trim()]).1), programs);
    let application = "tests/frozen/export-1-apps.dot";
    let (_, joined, notes) = edgewater(&["import", application, "--into", WITH_PROGRAMS]);
    assert_eq!(programs_in(&joined), programs, "{notes}");
}
