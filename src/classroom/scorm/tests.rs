use super::record::WorkScore;
use super::*;
use crate::classroom::{Assignment, Classwork, Editions, MarkRow, Received, course};
use crate::core::random::Random;
use crate::io::share::{self, Document};
use regex_lite::Regex;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

const PAGE: &str = concat!(
    r#"<head><script type="application/json" id="edgewater-document">{"secret":1}</script>"#,
    "</head><body>The page</body>"
);

fn lesson(name: &str) -> Document {
    let id = json!(format!("course/{name}"));
    course().unwrap().into_iter().find(|it| it.attachments["exercise"]["id"] == id).unwrap()
}

/// The lesson on greedy choice, as a teacher's own copy with its solution in it.
fn own_copy() -> Document {
    let mut copy = with_bolts_on(&lesson("greedy"), "floor");
    copy.attachments["exercise"]["id"] = json!("own");
    copy.attachments.insert("author".into(), json!({"version": 2}));
    copy.view.insert("note".into(), json!("secret"));
    copy.scenario.contenders =
        serde_json::from_value(json!([{"name": "secret", "placement": {}}])).unwrap();
    copy.scenario.programs =
        serde_json::from_value(json!([{"id": "solution", "source": "secret"}])).unwrap();
    copy
}

fn handout() -> Document {
    Assignment::of(&own_copy()).unwrap().handout()
}

fn with_bolts_on(draft: &Document, server: &str) -> Document {
    let mut draft = draft.clone();
    draft.scenario.mine =
        serde_json::from_value(json!({"robot": {"clean": server, "plan": server}})).unwrap();
    draft
}

/// An attempt at `handout()` with the right prediction, and both bolts on this server.
fn attempt(student: &str, server: &str) -> Document {
    let mut draft = Assignment::of(&handout()).unwrap().begin(handout(), student).unwrap();
    draft.attachments["answers"]["guesses"] = json!({"1": [{"choice": "cloud"}]});
    with_bolts_on(&draft, server)
}

fn judged(draft: &Document) -> JudgedDraft {
    let guesses = Classwork::of(draft).unwrap().answers.unwrap().guesses;
    let task = Assignment::of(draft).unwrap().plain_task().unwrap();
    let it = task.judge(&draft.scenario, &guesses);
    let score = WorkScore { points: it.points, out_of: it.out_of, finished: it.finished };
    JudgedDraft { draft: draft.clone(), score }
}

fn record_after(earlier: Option<Record>, draft: &Document, now: u32) -> Record {
    Record::after_change(earlier, draft, Some(&judged(draft)), now).unwrap()
}

fn record_of(student: &str, server: &str) -> Record {
    record_after(None, &attempt(student, server), 1_800_000_000)
}

fn platform() -> PlatformState {
    PlatformState { student_id: "ann".into(), ..PlatformState::default() }
}

fn holding(record: &Record) -> PlatformState {
    PlatformState { suspend_data: record.to_text(), ..platform() }
}

fn value<'a>(report: &'a PlatformReport, element: &str) -> Option<&'a str> {
    report.values.iter().find(|it| it.0.ends_with(element)).map(|it| &*it.1)
}

fn responses(report: &PlatformReport) -> Vec<String> {
    let responses = report.optional.iter().filter(|it| it.0.ends_with("student_response"));
    responses.map(|it| it.1.clone()).collect()
}

fn marks(text: &str) -> Vec<MarkRow> {
    let editions = Editions::of_copy(&own_copy()).unwrap();
    Received::all_in("report", text.as_bytes()).map(|it| editions.mark(&it, None)).collect()
}

fn files_of(package: &Package) -> BTreeMap<String, String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(package.zip(PAGE).unwrap())).unwrap();
    let file = |at| {
        let mut file = archive.by_index(at).unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        (file.enclosed_name().unwrap().display().to_string(), text)
    };
    let count = zip::ZipArchive::new(Cursor::new(package.zip(PAGE).unwrap())).unwrap().len();
    (0..count).map(file).collect()
}

/// Checks the rules of SCORM 1.2's Content Aggregation Model, and gives the items' titles.
fn titles_in_valid_manifest(files: &BTreeMap<String, String>) -> Vec<String> {
    const ADL: &str = "http://www.adlnet.org/xsd/adlcp_rootv1p2";
    let xml = roxmltree::Document::parse(&files["imsmanifest.xml"]).unwrap();
    let root = xml.root_element();
    let all = |name: &'static str| xml.descendants().filter(move |it| it.has_tag_name(name));
    assert!(root.has_tag_name(("http://www.imsproject.org/xsd/imscp_rootv1p1p2", "manifest")));
    let sections = root.children().filter(|it| it.is_element()).map(|it| it.tag_name().name());
    assert_eq!(sections.collect::<Vec<_>>(), ["metadata", "organizations", "resources"]);
    assert_eq!(all("schemaversion").next().unwrap().text(), Some("1.2"));

    let ids: Vec<&str> = xml.descendants().filter_map(|it| it.attribute("identifier")).collect();
    let name = Regex::new("^[A-Za-z_][A-Za-z0-9_.-]*$").unwrap();
    assert!(ids.iter().all(|id| name.is_match(id)));
    assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
    let default = all("organizations").next().unwrap().attribute("default");
    assert_eq!(default, all("organization").next().unwrap().attribute("identifier"));

    let resource = |from: roxmltree::Node| {
        all("resource").find(|it| it.attribute("identifier") == from.attribute("identifierref"))
    };
    for sco in all("item").map(|it| resource(it).unwrap()) {
        assert_eq!(sco.attribute((ADL, "scormtype")), Some("sco"));
        assert_eq!(sco.attribute("type"), Some("webcontent"));
        assert!(files.contains_key(sco.attribute("href").unwrap()));
    }
    assert!(all("dependency").all(|it| resource(it).is_some()));
    let listed = all("file").filter_map(|it| it.attribute("href")).chain(["imsmanifest.xml"]);
    assert_eq!(BTreeSet::from_iter(listed), files.keys().map(String::as_str).collect());
    assert!(all("title").all(|it| (1..=200).contains(&it.text().unwrap().chars().count())));
    all("title").skip(1).map(|it| it.text().unwrap().into()).collect()
}

#[test]
fn the_course_has_a_content_object_for_each_lesson_and_one_page() {
    let files = files_of(&Package::of_course().unwrap());
    let titles = titles_in_valid_manifest(&files);
    assert_eq!(titles.len(), course().unwrap().len());
    assert_eq!(titles[0], "1. Rates and selectivity");
    assert!(files["lesson-2.html"].contains("\"#2\""));
    assert_eq!(files.values().filter(|it| it.contains("The page")).count(), 1);
}

#[test]
fn a_title_stays_text_in_the_manifest_and_in_the_page() {
    let mut copy = own_copy();
    let title = "</title></script> & \"Zoë\" ]]>";
    copy.attachments["exercise"]["title"] = json!(format!("{title}\u{1}{}", "é".repeat(300)));
    copy.attachments["exercise"]["id"] = json!("1 \"<");
    let files = files_of(&Package::of_exercise(&copy).unwrap());
    assert!(titles_in_valid_manifest(&files)[0].starts_with(&format!("{title}é")));
    assert_eq!(files["index.html"].matches("</script>").count(), 1);
}

#[test]
fn a_package_holds_the_handout_and_no_more_of_the_teachers_copy() {
    let package = Package::of_exercise(&own_copy()).unwrap();
    let files = files_of(&package);
    let held = share::file_in_page(&files["index.html"]).unwrap();
    let expected = json!({"scorm": 1, "handouts": [handout()]});
    assert_eq!(serde_json::from_str::<Value>(held).unwrap(), expected);
    for secret in ["secret", "\"mine\"", "\"author\""] {
        assert!(files.values().all(|it| !it.contains(secret)), "{secret}");
    }
    assert!(package.zip("<html>Not found</html>").is_err());
}

#[test]
fn an_attempt_resumes_as_it_was_left() {
    let fresh = Resumed::new(&handout(), &platform(), "", false).unwrap();
    assert_eq!(fresh.attempt.attachments["answers"]["student"], "ann");
    assert_eq!((fresh.record, fresh.notice), (None, None));

    let record = record_of("ann", "floor");
    let resumed = Resumed::new(&handout(), &holding(&record), "", false).unwrap();
    assert_eq!(resumed.attempt, attempt("ann", "floor"));
    // Judging it again, later, changes nothing that the platform holds.
    assert_eq!(record_after(Some(record.clone()), &resumed.attempt, 1_900_000_000), record);
}

#[test]
fn worse_work_is_resumed_but_the_best_counts() {
    let best = record_of("ann", "floor");
    let record = record_after(Some(best.clone()), &attempt("ann", "cloud"), 1_800_000_001);
    assert!(judged(&attempt("ann", "cloud")).score.points < best.score.points);
    assert_eq!(value(&platform().report(Some(&record), false, 0), "raw"), Some("100"));
    assert_eq!(marks(&record.to_text())[0].total, Some(best.score.points));
    let open = |best| Resumed::new(&handout(), &holding(&record), "", best).unwrap().attempt;
    assert_eq!([open(false), open(true)], [attempt("ann", "cloud"), attempt("ann", "floor")]);
}

#[test]
fn unsent_work_joins_later_work_from_another_computer() {
    let unsent = record_of("ann", "floor");
    let elsewhere = record_after(None, &attempt("ann", "cloud"), 1_800_000_100);
    let resumed = Resumed::new(&handout(), &holding(&elsewhere), &unsent.to_text(), false).unwrap();
    assert_eq!(resumed.attempt, attempt("ann", "cloud"));
    assert_eq!(Record::from_text(&resumed.record.unwrap()).unwrap().unwrap().best, unsent.best);
}

#[test]
fn another_edition_or_damaged_answers_are_explained_and_cost_no_score() {
    let record = record_of("ann", "floor");
    let mut changed = handout();
    changed.scenario.sites[0].servers[0].idle_w += 1.0;
    let resumed = Resumed::new(&changed, &holding(&record), "", false).unwrap();
    assert!(resumed.notice.unwrap().contains("changed the exercise"));
    assert_eq!(resumed.attempt.scenario.mine, attempt("ann", "floor").scenario.mine);
    assert_eq!(resumed.record, Some(record.to_text()));

    let suspend_data = record.to_text()[..60].into();
    let damaged = PlatformState { suspend_data, score: "100".into(), ..platform() };
    let resumed = Resumed::new(&handout(), &damaged, "", false).unwrap();
    assert!(resumed.notice.unwrap().contains("cannot be read"));
    let report = damaged.report(Some(&record_of("ann", "cloud")), false, 0);
    assert_eq!(value(&report, "raw"), Some("100"));
}

#[test]
fn an_attempt_ends_only_when_it_is_finished_or_handed_in() {
    let [partial, full] = ["cloud", "floor"].map(|server| record_of("ann", server));
    for (record, is_handed_in, before, mastery, expected) in [
        (None, false, "not attempted", "", "incomplete"),
        (Some(&partial), false, "incomplete", "80", "incomplete"),
        (Some(&partial), true, "incomplete", "", "completed"),
        (Some(&partial), true, "incomplete", "80", "failed"),
        (Some(&partial), false, "completed", "", "completed"),
        (None, false, "passed", "80", "passed"),
        (Some(&full), false, "incomplete", "", "completed"),
        (Some(&full), false, "failed", "80", "passed"),
    ] {
        let state = PlatformState {
            lesson_status: before.into(),
            mastery_score: mastery.into(),
            ..platform()
        };
        let report = state.report(record, is_handed_in, 3725);
        assert_eq!(value(&report, "lesson_status"), Some(expected), "{before} {mastery}");
        assert_eq!(value(&report, "raw").is_some(), record.is_some());
        assert_eq!(value(&report, "exit"), Some("suspend"));
        assert_eq!(value(&report, "session_time"), Some("01:02:05"));
    }
}

#[test]
fn a_review_a_preview_and_a_session_without_credit_record_nothing() {
    let record = record_of("ann", "floor");
    for (mode, credit, before, expected) in [
        ("review", "credit", "completed", None),
        ("browse", "no-credit", "not attempted", Some("browsed")),
        ("normal", "no-credit", "incomplete", None),
    ] {
        let state = PlatformState {
            lesson_mode: mode.into(),
            credit: credit.into(),
            lesson_status: before.into(),
            ..platform()
        };
        let report = state.report(Some(&record), true, 0);
        assert_eq!(value(&report, "lesson_status"), expected);
        assert_eq!([value(&report, "raw"), value(&report, "suspend_data")], [None, None]);
        assert!(report.optional.is_empty() && report.before_retry.is_empty());
    }
}

/// Synthetic Python of about 55 characters a line. It repeats less than real programs do.
fn program(lines: usize, seed: u32) -> String {
    const WORDS: [&str; 16] = [
        "deployment",
        "problem",
        "server",
        "bolt",
        "delay",
        "best",
        "app",
        "name",
        "power",
        "try_put",
        "servers",
        "lowest",
        "undo",
        "energy",
        "choices",
        "order",
    ];
    let mut random = Random::new(seed, "program", 0);
    let line = |_| {
        let [a, b, c, d, e] = [(); 5].map(|()| WORDS[random.below(WORDS.len())]);
        format!(
            "{}{a} = {b}.{c}({d}, {e}) * {}\n",
            "    ".repeat(random.below(4)),
            random.below(99)
        )
    };
    (0..lines).map(line).collect()
}

fn with_program(server: &str, source: &str) -> Document {
    let mut draft = attempt("ann", server);
    draft.scenario.programs =
        serde_json::from_value(json!([{"id": "mine", "source": source}])).unwrap();
    draft
}

#[test]
fn values_keep_to_the_data_model_and_what_does_not_fit_is_said() {
    let is_plain = |text: &str| text.bytes().all(|it| it.is_ascii_graphic());
    for (best_lines, latest_lines, left_out) in [
        (100, 100, None),
        (100, 600, Some("Your latest changes are too large")),
        (600, 20, Some("Your work is too large")),
    ] {
        let best = record_after(None, &with_program("floor", &program(best_lines, 1)), 1);
        let latest = with_program("cloud", &program(latest_lines, 2));
        let record = record_after(Some(best.clone()), &latest, 2);
        let report = platform().report(Some(&record), false, u32::MAX);
        assert_eq!(report.left_out.is_some(), left_out.is_some());
        assert!(report.left_out.unwrap_or("").starts_with(left_out.unwrap_or("")));
        assert_eq!(value(&report, "session_time"), Some("9999:59:59"));
        for (element, value) in
            report.values.iter().chain(&report.optional).chain(&report.before_retry)
        {
            let limit = if element == "cmi.suspend_data" { 4096 } else { 255 };
            assert!(value.len() <= limit && is_plain(value), "{element}");
        }
        let stored = Record::from_text(value(&report, "suspend_data").unwrap_or("")).unwrap();
        let fits = best_lines == 100;
        assert_eq!(stored.map(|it| it.best), fits.then_some(best.best));
        assert_eq!(value(&report, "raw").is_some(), fits);
    }
}

#[test]
fn a_platforms_report_is_marked_afresh() {
    let mut forged = record_of("bob", "cloud");
    let earned = forged.score.points;
    forged.score.points = forged.score.out_of;
    let long = record_after(None, &with_program("floor", &program(30, 1)), 1);
    let report = |record: &Record| platform().report(Some(record), false, 0);
    let [ann, bob, cy] =
        [&long, &forged, &record_of("cy", "floor")].map(|it| responses(&report(it)));
    assert!(ann.len() > bob.len());
    let mut reversed = ann.clone();
    reversed.reverse();
    // Ann's answers are there twice, Bob's row ends in the parts of a longer record, and Cy's is cut.
    let stale = responses(&report(&record_after(None, &with_program("floor", &program(30, 2)), 1)));
    let table = format!(
        "Name\tScore\nAnn\t100\t{}\t{}\n\"Bob\",100,\"{}\",{}\nCy\t100\t{}\n",
        long.to_text(),
        reversed.join("\t"),
        bob.join("\",\""),
        stale[bob.len()..].join(","),
        &cy[0][..100],
    );
    let rows = marks(&table);
    let summary: Vec<_> = rows.iter().map(|it| (&*it.source, &*it.student, it.total)).collect();
    let expected = [
        ("report, line 2", "ann", Some(long.score.out_of)),
        ("report, line 3", "bob", Some(earned)),
        ("report, line 4", "", None),
    ];
    assert_eq!(summary, expected);
    assert_eq!(rows[1].remarks(), "");
    assert!(rows[2].remarks().contains("missing or cut short"));
}

#[test]
fn a_record_with_edits_that_do_not_apply_is_flagged() {
    for edits in ["", "7", "{", r#"{"apps":["list",[9,9]]}"#, r#"{"sites":[[{"id":1}]]}"#] {
        let mut record = record_of("ann", "floor");
        record.best.edits = edits.into();
        let row = marks(&record.to_text()).remove(0);
        assert!(row.total.is_none() && row.remarks().contains("cannot be read"), "{edits}");
        assert!(Resumed::new(&handout(), &holding(&record), "", false).unwrap().notice.is_some());
    }
}

#[test]
fn a_frozen_record_keeps_its_marks_and_resumes() {
    let text = include_str!("../../../tests/frozen/scorm-record-1.txt");
    let editions = Editions::of_course().unwrap();
    let rows: Vec<_> =
        Received::all_in("", text.as_bytes()).map(|it| editions.mark(&it, None)).collect();
    assert_eq!((rows.len(), &*rows[0].student, rows[0].total), (1, "ann", Some(4)));
    let stored = PlatformState { suspend_data: text.into(), ..platform() };
    let resumed = Resumed::new(&lesson("greedy"), &stored, "", false).unwrap();
    assert_eq!(resumed.attempt.scenario, attempt("ann", "cloud").scenario);
}
