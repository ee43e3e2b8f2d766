//! `edgewater mark`, on an exercise and hand-ins that every release must mark alike.

use serde_json::{Value, json};
use std::process::{Command, Output};

const EXERCISE: &str = "tests/frozen/exercise-v1.json";
const FILE: &str = "tests/frozen/hand-in-v1.json";
const LINKS: &str = "tests/frozen/hand-in-v1.txt";

fn mark(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_edgewater")).arg("mark").args(arguments).output().unwrap()
}

#[test]
#[ignore = "slow"]
fn frozen_hand_ins_keep_their_marks() {
    let output = mark(&[EXERCISE, FILE, LINKS, "--json"]);
    let row = |source: &str, student, total, goals| json!({"source": source, "student": student, "total": total, "goals": goals, "flags": []});
    let rows = [
        row(FILE, "Student 1", 17, [1, 1, 1, 2, 3, 4, 5]),
        row(&format!("{LINKS}, line 1"), "Student 2", 10, [0, 1, 0, 0, 0, 4, 5]),
    ];
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed, json!({"out_of": 17, "hand_ins": rows}));
}

#[test]
#[ignore = "slow"]
fn a_missing_file_and_a_cut_link_are_flagged_and_stop_nothing() {
    let link = std::fs::read_to_string(LINKS).unwrap();
    let arguments = [EXERCISE, "no-such-file.json", &link[..200], link.trim()];
    let output = mark(&arguments);
    let table = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<&str> = table.lines().collect();
    assert!(output.status.success());
    assert!(lines[1].starts_with("no-such-file.json") && lines[1].contains("cannot be read"));
    assert!(lines[2].contains("cut short") && lines[3].starts_with("Student 2"), "{table}");

    let csv = String::from_utf8(mark(&[&arguments[..], &["--csv"]].concat()).stdout).unwrap();
    assert!(csv.lines().nth(3).unwrap().starts_with("Student 2,10,17,0,1,"), "{csv}");
}

#[test]
fn a_document_without_an_exercise_is_bad_input() {
    let output = mark(&[FILE, FILE]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("It holds no exercise."));
}

#[test]
fn a_frozen_copy_marks_against_the_edition_that_it_handed_out() {
    let output = mark(&["tests/frozen/exercise-v2.json", "tests/frozen/hand-in-v2.json", "--json"]);
    let row = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["hand_ins"][0];
    assert_eq!(
        [&row["goals"], &row["out_of"], &row["flags"]],
        [&json!([1, 3]), &json!(4), &json!([])]
    );
}

#[test]
fn frozen_hand_ins_for_the_course_keep_their_marks() {
    let output = mark(&["course", "tests/frozen/hand-in-v1-course.txt", FILE, "--json"]);
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    let rows = printed["hand_ins"].as_array().unwrap().iter();
    let rows =
        rows.map(|it| json!([it["exercise"], it["total"], it["out_of"], it["flags"][0]["kind"]]));
    let expected = [
        json!(["The Pareto front (edition 1)", 5, 5, null]),
        json!(["Where greedy choice goes wrong", 4, 4, null]),
        json!([null, null, null, "other_exercise"]),
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn a_program_is_never_run_and_its_goals_are_unmarked() {
    let files = ["tests/frozen/exercise-v4.json", "tests/frozen/hand-in-v2-program.json"];
    let output = mark(&[files[0], files[1], "--json"]);
    let row = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["hand_ins"][0];
    assert_eq!(
        [&row["total"], &row["goals"], &row["flags"][0]["kind"]],
        [&json!(null), &json!([1, null, null]), &json!("program_not_run")]
    );
    assert!(String::from_utf8(output.stderr).unwrap().contains("never runs a student's program"));
    let table = printed(&["mark", files[0], files[1]]);
    assert!(table.contains("1 + - + -") && table.contains("goals 2 and 3 are unmarked"), "{table}");
}

#[test]
fn a_course_platforms_report_is_marked() {
    let marks = printed(&["mark", "course", "tests/frozen/scorm-record-1.txt", "--csv"]);
    let rows: Vec<&str> = marks.lines().skip(1).collect();
    assert!(matches!(rows[..], [row] if row.starts_with("ann,4,4,1,3,,")), "{marks}");
}

fn printed(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_edgewater")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

#[test]
fn a_link_to_a_teachers_copy_has_its_answers_only_when_asked() {
    let text = std::fs::read_to_string("tests/frozen/exercise-v2.json").unwrap();
    let mut copy: Value = serde_json::from_str(&text).unwrap();
    copy["scenario"]["mine"] = json!({"robot": {"clean": "floor", "plan": "floor"}});
    let path = format!("{}/teachers-copy.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, copy.to_string()).unwrap();
    let placement_in = |link: &str| {
        serde_json::from_str::<Value>(&printed(&["import", link])).unwrap()["mine"].clone()
    };
    let handout = printed(&["link", &path]);
    assert_eq!(placement_in(&handout), Value::Null);
    assert_eq!(printed(&["link", &handout]), handout);
    let own = printed(&["link", &path, "--with-answers"]);
    assert_eq!(placement_in(&own), copy["scenario"]["mine"]);
    assert_eq!(printed(&["link", &own]), handout);
}

#[test]
fn a_frozen_page_file_is_marked_and_read_as_any_document() {
    const PAGE: &str = "tests/frozen/page-1.html";
    let marks = printed(&["mark", "tests/frozen/exercise-v2.json", PAGE, "--csv"]);
    assert!(marks.lines().nth(1).unwrap().starts_with("Student 4,4,4,1,3,,"), "{marks}");
    let link = printed(&["link", PAGE]);
    assert_eq!(printed(&["run", PAGE, "--json"]), printed(&["run", &link, "--json"]));
    assert_eq!(printed(&["import", PAGE]), printed(&["import", &link]));
}
