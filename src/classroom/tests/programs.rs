//! Programming exercises. Rust functions stand in for the students' programs here, and
//! `tests/browser/classroom-programs.spec.js` runs real ones.

use super::marking::{hand_in_for, summary};
use super::*;
use crate::algorithms::{ProgramAnswer, ProgramFailure, rule};
use crate::classroom::marking::MarkFlagKind::{ProgramCutShort, ProgramNotRun};
use crate::classroom::program::{InstanceSeries, students_program};
use crate::core::checksum::CRC32;
use crate::core::model::{Deployment, Layout, Problem, evaluate};
use crate::core::scenario::RuleScope;
use std::sync::Arc;

type StandIn<'a> = &'a dyn Fn(&Problem) -> Layout;

fn built_in(id: &'static str) -> impl Fn(&Problem) -> Layout {
    move |problem| algorithms::find(id, &[]).unwrap().run(problem).layout
}

fn by_rule(scope: RuleScope, formula: &str) -> impl Fn(&Problem) -> Layout + use<> {
    let rule = rule::compile(&Rule { name: "r".into(), formula: formula.into(), scope }).unwrap();
    move |problem| rule.run(problem).layout
}

fn weighing_power() -> impl Fn(&Problem) -> Layout {
    by_rule(RuleScope::Application, "delay + 0.00001 * added_watts")
}

/// EFDA with another score, which is taken from the deployment once the application is in it.
fn scoring_by(score: fn(&Deployment, usize) -> f64) -> impl Fn(&Problem) -> Layout {
    move |problem| {
        let mut deployment = Deployment::new(problem);
        for app in problem.apps() {
            let tried = problem.servers().filter_map(|server| {
                deployment.admit(app, |_| server).ok()?;
                let score = score(&deployment, app);
                deployment.remove(app);
                Some((score, server))
            });
            if let Some((_, best)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) {
                deployment.admit(app, |_| best).unwrap();
            }
        }
        deployment.into_layout()
    }
}

fn slowest_sink(deployment: &Deployment, app: usize) -> f64 {
    let report = evaluate(deployment.problem(), deployment.layout());
    let id = &deployment.problem().apps[app].id;
    let arrivals = report.arrivals().filter(|it| it.app.id == *id);
    arrivals.filter_map(|it| it.delay).fold(0.0, f64::max)
}

fn giving_up_after_a_rejection(id: &'static str) -> impl Fn(&Problem) -> Layout {
    move |problem| {
        let Layout(mut apps) = built_in(id)(problem);
        let first = apps.iter().position(Option::is_none).unwrap_or(apps.len());
        apps[first..].fill(None);
        Layout(apps)
    }
}

fn verdict(task: &Task, source: &str, program: StandIn) -> ProgramVerdict {
    let mut answer_to = |instance: &Scenario| {
        let problem = Problem::new(instance)?;
        let placement = Some(json!(program(&problem).to_placement(&problem)).to_string());
        Ok(Arc::new(ProgramAnswer { placement, work: 7, ..ProgramAnswer::default() }))
    };
    task.verdict_on(source, &mut answer_to).unwrap()
}

fn with_program(task: &Task, source: &str) -> Scenario {
    Scenario { programs: students_program(source), ..task.start.clone() }
}

fn judged(name: &str, program: StandIn) -> ExerciseFeedback {
    let task = task_of(&lesson(name));
    let verdict = verdict(&task, "text", program);
    task.judge_with_verdict(&with_program(&task, "text"), &guesses(""), Some(&verdict))
}

#[test]
fn the_instances_never_change() {
    let checksums = [InstanceSeries::Crowded, InstanceSeries::Roomy].map(|series| {
        let instances = [series.practice(), series.unseen_by("def place(problem): ...")].concat();
        let scenarios: Vec<Scenario> = instances.iter().map(ProgramInstance::scenario).collect();
        CRC32.checksum(json!(scenarios).to_string().as_bytes())
    });
    assert_eq!(checksums, [947381962, 2227465099]);
}

#[test]
fn a_right_program_earns_full_marks_in_each_lesson() {
    let right: [(&str, StandIn); 3] = [
        ("write-efda", &by_rule(RuleScope::Application, "delay")),
        ("write-da", &by_rule(RuleScope::Bolt, "delay")),
        ("beat-both", &weighing_power()),
    ];
    for (name, program) in right {
        let feedback = judged(name, program);
        assert!(feedback.finished && feedback.points == feedback.out_of, "{name}: {feedback:#?}");
    }
}

#[test]
fn the_check_of_a_program_says_how_far_it_is() {
    let task = task_of(&lesson("write-efda"));
    crate::core::progress::assert_steady(|| verdict(&task, "text", &built_in("efda")));
}

#[test]
fn each_usual_mistake_fails_on_a_small_practice_instance() {
    let mistakes: [(&str, StandIn, u32); 9] = [
        ("write-efda", &by_rule(RuleScope::Application, "0"), 1),
        ("write-efda", &built_in("da"), 2),
        ("write-efda", &giving_up_after_a_rejection("efda"), 4),
        ("write-efda", &scoring_by(|it, _| it.metrics().total_delay.unwrap()), 5),
        ("write-efda", &scoring_by(slowest_sink), 6),
        ("write-da", &built_in("efda"), 2),
        ("write-da", &by_rule(RuleScope::Bolt, "0"), 2),
        ("write-da", &by_rule(RuleScope::Bolt, "server_utilisation"), 2),
        ("write-da", &giving_up_after_a_rejection("da"), 4),
    ];
    for (name, program, latest) in mistakes {
        let goal = &judged(name, program).goals[0];
        let is_named = |number| goal.notes[0].contains(&format!("on practice instance {number} "));
        assert!(goal.status == GoalStatus::Open && (1..=latest).any(is_named), "{name}: {goal:?}");
    }
}

#[test]
fn feedback_words_the_first_decision_that_differs() {
    let note = |program: StandIn| judged("write-da", program).goals.remove(0).notes.remove(0);
    assert_eq!(
        note(&built_in("efda")),
        "It first differs on practice instance 2 (1 application, 2 servers). \
         DA puts \"bolt1\" of \"app1\" on \"hub-1\", and the program on \"east-1\"."
    );
    assert_eq!(
        note(&giving_up_after_a_rejection("da")),
        "It first differs on practice instance 4 (4 applications, 2 servers). \
         DA admits \"app4\", and the program leaves it out. Before that, both reject \"app3\"."
    );
}

#[test]
fn beating_takes_both_goals_and_is_not_won_by_rejecting() {
    assert_eq!(met(&judged("beat-both", &built_in("efda"))), [true, false]);
    assert_eq!(met(&judged("beat-both", &built_in("mbfd"))), [false, true]);
    let leaving_one_out = |problem: &Problem| {
        let mut layout = weighing_power()(problem);
        layout.0[1] = None;
        layout
    };
    let feedback = judged("beat-both", &leaving_one_out);
    assert_eq!(met(&feedback), [false, false]);
    assert!(feedback.goals[1].notes[0].ends_with("it leaves out \"app2\", which EFDA admits."));
}

#[test]
fn answers_written_in_for_the_instances_that_were_shown_gain_nothing() {
    let task = task_of(&lesson("write-da"));
    let series = InstanceSeries::Crowded;
    let shown = [series.practice(), series.unseen_by("first")].concat();
    let shown: Vec<Scenario> = shown.iter().map(ProgramInstance::scenario).collect();
    let met_by = |source| {
        let mut recalling = |instance: &Scenario| {
            let problem = Problem::new(instance)?;
            let known = built_in("da")(&problem).to_placement(&problem);
            let placement = if shown.contains(instance) { json!(known) } else { json!({}) };
            let placement = Some(placement.to_string());
            Ok(Arc::new(ProgramAnswer { placement, ..ProgramAnswer::default() }))
        };
        task.verdict_on(source, &mut recalling).unwrap().goals["1"].met
    };
    assert_eq!([met_by("first"), met_by("first, and the answers")], [Some(true), Some(false)]);
}

#[test]
#[ignore = "slow"]
fn the_solution_of_the_last_lesson_wins_whichever_instances_its_text_draws() {
    let task = task_of(&lesson("beat-both"));
    for text in 0..100 {
        let verdict = verdict(&task, &format!("# {text}"), &weighing_power());
        assert!(verdict.goals.values().all(|it| it.met == Some(true)), "{verdict:#?}");
    }
}

fn failing(task: &Task, kind: &str, is_transient: bool) -> ProgramVerdict {
    let failure = ProgramFailure { kind: kind.into(), message: "Stopped.".into(), line: Some(3) };
    let answer = ProgramAnswer { failure: Some(failure), is_transient, ..ProgramAnswer::default() };
    task.verdict_on("text", &mut |_| Ok(Arc::new(answer.clone()))).unwrap()
}

#[test]
fn a_hand_in_is_marked_only_by_the_teachers_verdict_on_its_own_text() {
    let exercise = lesson("write-da");
    let task = task_of(&exercise);
    let right = verdict(&task, "text", &built_in("da"));
    let mut draft = Document::default();
    let hand_in = hand_in_for(&exercise, "Ann", "", |it| {
        let instance = InstanceSeries::Crowded.practice()[3];
        it.scenario = task.on_instance(&with_program(&task, "text"), Some(instance));
        it.attachments.insert("verdict".into(), json!(right));
        draft = it.clone();
    });
    assert_eq!(hand_in.scenario.apps, task.start.apps);
    assert!(!hand_in.attachments.contains_key("verdict"));

    let editions = Editions::of_course().unwrap();
    let mark = |document: &Document, verdict: Option<&ProgramVerdict>| {
        let row = editions.mark(&Received::new("class".into(), Ok(document.clone())), verdict);
        MarkSheet::new(&editions, vec![row])
    };
    let of_other_text = verdict(&task, "other text", &built_in("da"));
    let out_of_work = failing(&task, "work", false);
    let out_of_time = failing(&task, "time", true);
    for (document, verdict, total, flags) in [
        (&hand_in, Some(&right), Some(3), vec![]),
        (&draft, Some(&right), Some(3), vec![]),
        (&hand_in, Some(&out_of_work), Some(0), vec![]),
        (&hand_in, Some(&out_of_time), None, vec![ProgramCutShort]),
        (&hand_in, Some(&of_other_text), None, vec![ProgramNotRun]),
        (&draft, None, None, vec![ProgramNotRun]),
    ] {
        assert_eq!(summary(&mark(document, verdict)), [(total, flags)]);
    }
    let csv = mark(&hand_in, None).csv;
    assert!(
        csv.contains("Ann,,3,,\"Its program has not been run, so goal 1 is unmarked."),
        "{csv}"
    );
}

fn teachers_copy(starter: &str, work_budget: u32) -> Document {
    let program = json!({"starter": starter, "work_budget": work_budget});
    let mut copy = altered("write-da", json!({"id": "own", "program": program}));
    copy.scenario.programs = students_program("the solution");
    copy.attachments.insert("author".into(), json!({"version": 2}));
    copy.attachments.insert("typed".into(), json!("the solution, half typed"));
    copy
}

#[test]
fn students_get_the_starter_and_never_the_teachers_program() {
    let copy = teachers_copy("the starter", 100_000);
    let assignment = Assignment::of(&copy).unwrap();
    let preview = assignment.begin(copy.clone(), "Ann").unwrap();
    assert!(!preview.attachments.contains_key("typed"));
    let from_preview = Assignment::of(&preview).unwrap();
    let hand_in = from_preview.hand_in(&preview, 0).unwrap();
    for document in [assignment.handout(), from_preview.handout(), hand_in] {
        assert_eq!(document.scenario.programs, students_program("the starter"));
        assert!(!json!(document).to_string().contains("the solution"));
    }
}

#[test]
fn a_new_budget_is_a_new_edition_and_the_students_program_comes_along() {
    let of = |starter, budget| Assignment::of(&teachers_copy(starter, budget)).unwrap();
    let first = of("old", 100_000);
    let mut attempt = first.begin(first.handout(), "Ann").unwrap();
    assert_eq!(of("new", 100_000).change_since(&attempt).unwrap(), ExerciseChange::Words);
    let second = of("new", 200_000);
    assert_eq!(second.change_since(&attempt).unwrap(), ExerciseChange::Edition);
    let carried = |attempt: &Document| second.carry_over(attempt, "").unwrap().scenario.programs;
    assert_eq!(carried(&attempt), students_program("new"));
    attempt.scenario.programs = students_program("mine");
    assert_eq!(carried(&attempt), students_program("mine"));
}

#[test]
fn a_variant_keeps_the_starter_and_the_verdict() {
    let document = altered("write-da", json!({"variants": {"rates": 0.2, "pins": true}}));
    let plain = task_of(&document);
    let variant = Assignment::of(&document).unwrap().variant_for("Ann").unwrap();
    assert_ne!(variant.start.apps, plain.start.apps);
    assert_eq!(variant.start.programs, plain.start.programs);
    assert!(variant.is_current(&failing(&plain, "work", false), &with_program(&variant, "text")));
}

#[test]
fn settings_that_a_program_cannot_be_judged_by_are_refused() {
    let goal = |aim: Value| json!({"goals": [{"id": "1", "points": 1, "aim": aim}]});
    let on_cost = json!({"kind": "beat", "algorithm": "da", "metric": "cost", "margin": 0});
    for (fields, cause) in [
        (json!({"placed_by": "student"}), "Only a program can equal"),
        (json!({"program": null}), "it has no settings"),
        (json!({"program": {"starter": "", "work_budget": 5}}), "The work cannot be 5"),
        (json!({"most_replicas": 2}), "nothing else can be changed"),
        (goal(json!({"kind": "withstand", "factor": 2})), "this kind of goal"),
        (goal(on_cost), "neither prices nor deadlines"),
        (goal(json!({"kind": "equal", "algorithm": "program:My program"})), "cannot run here"),
    ] {
        let assignment = Assignment::of(&altered("write-da", fields));
        let error = assignment.and_then(|it| it.plain_task()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_frozen_hand_in_and_its_verdict_keep_their_marks() {
    let copy = Document::from_json(include_str!("../../../tests/frozen/exercise-v4.json")).unwrap();
    let hand_in = include_str!("../../../tests/frozen/hand-in-v2-program.json");
    let verdict = include_str!("../../../tests/frozen/verdict-1.json");
    let received = Received::new("class".into(), Document::from_json(hand_in));
    let verdict = serde_json::from_str(verdict).unwrap();
    let row = Editions::of_copy(&copy).unwrap().mark(&received, Some(&verdict));
    assert_eq!((row.total, row.goals), (Some(3), vec![Some(1), Some(2), Some(0)]));
}
