use super::*;
use crate::classroom::marking::MarkFlagKind::{self, Changed, Damaged, Duplicate, OtherExercise};
use crate::io::share::Form;

/// A student's hand-in, after `change` has been made to their draft.
fn hand_in(name: &str, student: &str, said: &str, change: impl FnOnce(&mut Document)) -> Document {
    hand_in_for(&lesson(name), student, said, change)
}

pub(super) fn hand_in_for(
    exercise: &Document,
    student: &str,
    said: &str,
    change: impl FnOnce(&mut Document),
) -> Document {
    let assignment = Assignment::of(exercise).unwrap();
    let mut draft = assignment.begin(assignment.handout(), student).unwrap();
    let answers = StudentAnswers {
        guesses: guesses(said),
        ..Classwork::of(&draft).unwrap().answers.unwrap()
    };
    draft.attachments["answers"] = json!(answers);
    change(&mut draft);
    Assignment::of(&draft).unwrap().hand_in(&draft, 1_709_251_140).unwrap()
}

pub(super) fn link(document: &Document) -> String {
    document.to_link("https://example.org/", Form::Fragment).unwrap()
}

fn marks(name: &str, text: &str) -> MarkSheet {
    marks_by(&Editions::of_copy(&lesson(name)).unwrap(), text)
}

pub(super) fn marks_by(editions: &Editions, text: &str) -> MarkSheet {
    let received: Vec<_> = Received::all_in("class", text.as_bytes()).collect();
    MarkSheet::new(editions, received.iter().map(|it| editions.mark(it, None)).collect())
}

pub(super) fn summary(sheet: &MarkSheet) -> Vec<(Option<u32>, Vec<MarkFlagKind>)> {
    sheet.rows.iter().map(|row| (row.total, row.flags.iter().map(|it| it.kind).collect())).collect()
}

#[test]
fn a_class_is_marked_whatever_is_wrong_with_some_hand_ins() {
    let solve = |it: &mut Document| it.scenario = placed(&it.scenario, "east-1 west-1 hall-1");
    let good = link(&hand_in("efda", "s1", "64e6 none", solve));
    let widened = hand_in("efda", "s2", "64e6", |it| {
        it.scenario = placed(&it.scenario, "hall-1 hall-1 hall-1");
        it.scenario.links.iter_mut().for_each(|link| link.bps = 1e12);
    });
    let mut boasting = hand_in("efda", "s3", "", |_| ());
    boasting.attachments.insert(
        "exercise".into(),
        altered("efda", json!({"goals": []})).attachments["exercise"].clone(),
    );
    let lines = [
        format!("First: {good}"),
        link(&widened),
        good[..good.len() - 40].into(),
        link(&boasting),
        link(&hand_in("rates", "s1", "", |_| ())),
        "https://example.org/".into(),
        link(&lesson("efda")),
        link(&hand_in("efda", "=s4", "", solve)),
        link(&hand_in("efda", " =S4", "1 none", |_| ())),
    ];
    let sheet = marks("efda", &lines.join("\r\n"));
    let expected = [
        (Some(5), vec![]),
        (Some(1), vec![Changed]),
        (None, vec![Damaged]),
        (Some(0), vec![]),
        (None, vec![OtherExercise]),
        (None, vec![Damaged]),
        (None, vec![Damaged]),
        (Some(3), vec![Duplicate]),
        (Some(1), vec![Duplicate]),
    ];
    assert_eq!(summary(&sheet), expected);
    let csv: Vec<&str> = sheet.csv.lines().collect();
    assert_eq!(csv[0], "student,points,out_of,goal_1,goal_2,goal_3,goal_4,flags,source");
    assert_eq!(csv[1], r#"s1,5,5,1,1,1,2,,"class, line 1""#);
    assert!(csv[3].starts_with(",,5,,,,,") && csv[8].starts_with("'=s4,3,"), "{csv:#?}");
}

#[test]
fn a_hand_in_file_cut_anywhere_is_flagged() {
    let file = hand_in("rates", "s1", "200", |_| ()).to_json();
    assert_eq!(summary(&marks("rates", &file)), [(Some(1), vec![])]);
    for length in (0..file.len()).step_by(37) {
        assert_eq!(summary(&marks("rates", &file[..length])), [(None, vec![Damaged])], "{length}");
    }
}

#[test]
fn every_change_that_could_help_is_flagged_and_the_picture_is_free() {
    let task = task_of(&lesson("replicas"));
    let breaches = |change: fn(&mut Scenario)| {
        let mut work = task.start.clone();
        change(&mut work);
        task.judge(&work, &guesses("")).breaches
    };
    let locked: [fn(&mut Scenario); 11] = [
        |it| it.model.period_s = 1.0,
        |it| it.seed = 9,
        |it| it.sites[0].lan_bps = Some(1e12),
        |it| it.sites[0].servers[0].idle_w = 0.0,
        |it| it.sites[2].servers.clear(),
        |it| it.links[0].latency_s = 0.0,
        |it| it.links.push(it.links[0].clone()),
        |it| it.apps.clear(),
        |it| it.apps[0].components[0].server = Some("far-1".into()),
        |it| it.apps[0].components[1].beta = Some(2.0),
        |it| it.apps[0].components[1].replicas = Some(9),
    ];
    assert_eq!(locked.map(|change| breaches(change).len()), [1; 11]);
    let free = |it: &mut Scenario| {
        it.name = None;
        it.sites[0].servers[0].label = Some("Mast".into());
        it.apps[0].components[1].label = Some("count".into());
        it.sites[0].position = Some([1.0, 2.0]);
        it.apps[0].components[1].position = Some([0.0; 2]);
        it.apps[0].components[1].replicas = Some(8);
    };
    assert!(breaches(free).is_empty());
}

#[test]
fn a_handout_leaves_out_the_teachers_solution_and_a_preview_keeps_it() {
    let mut draft = lesson("greedy");
    draft.scenario = placed(&draft.scenario, "floor floor");
    draft.attachments.insert("author".into(), json!({"version": 1}));
    let assignment = Assignment::of(&draft).unwrap();
    assert_eq!(assignment.handout().scenario.mine, None);
    assert_eq!(assignment.handout().attachments.keys().collect::<Vec<_>>(), ["exercise"]);

    let again = assignment.begin(assignment.begin(draft.clone(), "a").unwrap(), "b").unwrap();
    assert_eq!(again.scenario.mine, None);
    assert_eq!(Classwork::of(&again).unwrap().answers.unwrap().base, Some(draft.scenario));
}

#[test]
fn an_opened_hand_in_shows_the_marks_of_the_table() {
    let editions = Editions::of_course().unwrap();
    let work =
        hand_in("greedy", "s1", "lab", |it| it.scenario = placed(&it.scenario, "floor floor"));
    let received = Received::new("file".into(), Ok(work));
    let request = crate::core::json::compact(&editions.open(&received).unwrap());
    let reply = crate::bindings::calls::Session::default()
        .call("judge_work", &request, Vec::new())
        .unwrap();
    assert!(reply.starts_with(r#"{"points":3,"out_of":4"#), "{reply}");
    assert_eq!(editions.mark(&received, None).goals, [Some(0), Some(3)]);
}

/// Links in use depend on every student getting the same numbers in every release.
#[test]
fn a_frozen_exercise_sets_the_same_goals() {
    let document = Document::from_json(include_str!("../../../tests/frozen/exercise-v1.json"));
    let task = Assignment::of(&document.unwrap()).unwrap().task("Student 1").unwrap();
    let goals = task.statements().into_iter().zip(task.answer_key());
    let frozen: Vec<(String, Option<String>)> =
        serde_json::from_str(include_str!("../../../tests/frozen/exercise-v1.goals.json")).unwrap();
    assert_eq!(goals.collect::<Vec<_>>(), frozen);
}

#[test]
fn hand_ins_for_several_lessons_make_one_table() {
    let links = [hand_in("rates", "s1", "200", |_| ()), hand_in("greedy", "s1", "cloud", |_| ())];
    let sheet = marks_by(&Editions::of_course().unwrap(), &links.each_ref().map(link).join("\n"));
    let expected = [
        "student,points,out_of,goal_1,goal_2,goal_3,goal_4,flags,source,exercise",
        r#"s1,1,5,1,0,0,0,,"class, line 1",Rates and selectivity"#,
        r#"s1,1,4,1,0,,,,"class, line 2",Where greedy choice goes wrong"#,
    ];
    assert_eq!(sheet.csv.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn duplicates_are_ordered_by_when_they_were_made() {
    let made = |student, made: Value| {
        let mut document = hand_in("rates", student, &made.to_string(), |_| ());
        document.attachments["answers"]["made"] = made;
        link(&document)
    };
    let remarks = |links: [String; 2]| {
        let rows = marks("rates", &links.join("\n")).rows;
        [0, 1].map(|at| rows[at].remarks().replace("There are 2 hand-ins under this name. ", ""))
    };
    assert_eq!(
        remarks([made("s 1", json!(1_709_251_200)), made("S1", json!(1_709_251_140))]),
        [
            "This is the latest, made 2024-03-01 00:00 UTC.",
            "This is number 1, made 2024-02-29 23:59 UTC."
        ]
    );
    assert_eq!(
        remarks([made("s1", json!(5)), made("s1", Value::Null)]),
        ["This is number 1 in the order added.", "This is number 2 in the order added."]
    );
}

#[test]
fn hand_ins_with_the_same_answers_are_called_identical() {
    let made = |said, made: u32| {
        let mut document = hand_in("rates", "s1", said, |_| ());
        document.attachments["answers"]["made"] = json!(made);
        link(&document)
    };
    let remarks = |links: &[String]| -> Vec<String> {
        marks("rates", &links.join("\n")).rows.iter().map(MarkRow::remarks).collect()
    };
    let links = [made("200", 60), made("200", 120), made("100", 180)];
    let all = "There are 2 hand-ins under this name. They are identical, so any one will do.";
    assert_eq!(remarks(&links[..2]), [all, all]);
    let some = remarks(&links);
    assert!(some[0].ends_with("It is identical to number 2."), "{some:?}");
    assert!(some[1].ends_with("It is identical to number 1."), "{some:?}");
    assert!(some[2].ends_with("This is the latest, made 1970-01-01 00:03 UTC."), "{some:?}");
}

#[test]
fn a_hand_in_in_a_page_file_is_marked_unless_it_is_cut() {
    let file = hand_in("rates", "</script>", "200", |_| ()).to_json().replace('<', "\\u003c");
    let page = format!(
        r#"<!doctype html><head><script type="application/json" id="edgewater-document">{file}</script></head><script>"#
    );
    let sheet = marks("rates", &format!("{page}'#ew=1'</script>"));
    assert_eq!(summary(&sheet), [(Some(1), vec![])]);
    assert_eq!(sheet.rows[0].student, "</script>");
    assert_eq!(summary(&marks("rates", &page[..400])), [(None, vec![Damaged])]);
}

#[test]
fn damaged_hand_ins_are_told_apart() {
    let work = hand_in("rates", "s1", "", |_| ());
    let whole = link(&work);
    let text = format!("s7, {}.\nFrom: s8\n\n{}\n{}", &whole[..90], &whole[..120], &whole[..150]);
    let remarks: Vec<_> = marks("rates", &text).rows.iter().map(MarkRow::remarks).collect();
    assert!(
        remarks[0].contains(r#"came with "s7,""#) && remarks[1].contains("From: s8"),
        "{remarks:?}"
    );
    assert!(
        !remarks[2].contains("came with") && remarks[2].contains(&whole[138..150]),
        "{remarks:?}"
    );
    let file = marks("rates", &work.to_json()[..200]).rows[0].remarks();
    assert!(file.ends_with(r#"It is named "Rates and selectivity, s1"."#), "{file}");
}
