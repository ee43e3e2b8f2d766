use super::*;
use crate::testing::{Size, random_scenario};

fn goals(aims: &[Value]) -> Value {
    let numbered = aims.iter().zip(1..);
    numbered.map(|(aim, id)| json!({"id": format!("{id}"), "points": 1, "aim": aim})).collect()
}

#[test]
fn feedback_says_what_is_unmet_and_why() {
    let task = task_of(&lesson("efda"));
    let notes =
        |servers| task.judge(&placed(&task.start, servers), &guesses("")).goals[3].notes.join(" ");
    assert_eq!(notes("east-1 - -"), r#""crowd" still needs a server for "count-w" and "total"."#);
    assert!(
        notes("hall-1 west-1 hall-1")
            .contains(r#""east"–"hall" is 64 Mbit/s, and must stay below 50"#)
    );
    let slow = notes("east-1 west-1 east-1");
    assert!(slow.starts_with("The total delay is 9.3 ms, and must be at most 2.97 ms."), "{slow}");
    assert!(slow.contains(r#"processing in "total" (its server is 60% full)"#), "{slow}");
}

#[test]
fn only_the_allowed_tries_count_and_none_after_the_answer_is_shown() {
    let task = task_of(&lesson("rates"));
    let status = |tries: &[Guess]| {
        task.judge(&task.start, &[("1".into(), tries.to_vec())].into()).goals[0].status
    };
    let right = || Guess::Number(204.0);
    let wrong = || Guess::Number(205.0);
    assert_eq!(status(&[wrong(), wrong()]), GoalStatus::Open);
    assert_eq!(status(&[wrong(), wrong(), right()]), GoalStatus::Met);
    assert_eq!(status(&[wrong(), wrong(), wrong(), right()]), GoalStatus::Missed);
    assert_eq!(status(&[Guess::Pass, right()]), GoalStatus::Missed);
}

#[test]
fn what_is_hidden_appears_when_the_teacher_said() {
    let reveal =
        json!({"results": "after_predictions", "steps": "when_finished", "front": "never"});
    let task = task_of(&altered("greedy", json!({ "reveal": reveal })));
    let shown = |servers, said| {
        let it = task.judge(&placed(&task.start, servers), &guesses(said));
        [it.show_results, it.show_steps, it.show_front]
    };
    assert_eq!(shown("floor floor", ""), [false; 3]);
    assert_eq!(shown("-", "lab"), [true, false, false]);
    assert_eq!(shown("floor floor", "lab"), [true, true, false]);
}

#[test]
fn an_algorithm_is_not_beaten_by_a_tie_or_by_leaving_work_out() {
    let aim = json!({"kind": "beat", "algorithm": "mbfd", "metric": "total_delay", "margin": 0});
    let task = task_of(&altered("mbfd", json!({"goals": goals(&[aim])})));
    let wins = |servers| met(&task.judge(&placed(&task.start, servers), &guesses("")))[0];
    assert!(wins("frugal frugal mall-1"));
    assert!(!wins("frugal frugal frugal") && !wins("mall-1 mall-2 -"));
}

#[test]
fn confirming_an_assumed_figure_breaks_no_lock() {
    let mut task = task_of(&lesson("upgrade"));
    let work = task.start.clone();
    task.start.sites[0].servers[0].mark_as_generated();
    task.start.links[0].assumed.mark("bps", work.links[0].bps);
    task.start.apps[0].components[0].mark_pin();
    assert!(task.judge(&work, &guesses("")).breaches.is_empty());
}

#[test]
fn upgrades_are_billed_at_the_teachers_prices_and_nothing_is_refunded() {
    let aims = [
        json!({"kind": "upgrade", "budget": 220, "relative": false}),
        json!({"kind": "limits", "at_most": {}}),
    ];
    let task = task_of(&altered("upgrade", json!({"goals": goals(&aims)})));
    let mut work = task.start.clone();
    work.sites[0].servers[0].cycles_per_s = 2.1e9;
    work.links[1].bps = 2.1e8;
    let feedback = task.judge(&work, &guesses(""));
    assert_eq!((feedback.spent, met(&feedback)), (220.0, vec![true, true]));

    work.links[1].bps = 2.2e8;
    work.sites[1].servers[0].cycles_per_s = 20e9;
    let feedback = task.judge(&work, &guesses(""));
    assert_eq!((feedback.spent, met(&feedback)), (230.0, vec![false, false]));
    assert_eq!(feedback.goals[0].notes, ["The upgrades cost 230, and the budget is 220."]);
    assert_eq!(feedback.breaches, [r#"server "core""#]);
}

#[test]
fn limits_are_rounded_up_to_what_is_shown() {
    let rounded = [0.0, 1.0, 1.001, 0.012301, 999.1, 57120.0].map(requirements::rounded_up);
    assert_eq!(rounded, [0.0, 1.0, 1.01, 0.0124, 1000.0, 57200.0]);
}

#[test]
fn no_solution_is_claimed_for_goals_that_conflict() {
    let least =
        |metric: &str| json!({"kind": "limits", "at_most": {metric: 1}, "relative_to": "best"});
    let solvable = |aims: &[Value]| {
        task_of(&altered("pareto", json!({"goals": goals(aims)}))).solution(None).is_some()
    };
    assert!(solvable(&[least("total_delay")]) && solvable(&[least("energy_j")]));
    assert!(!solvable(&[least("total_delay"), least("energy_j")]));
}

#[test]
#[ignore = "slow"]
fn the_best_found_is_never_worse_than_an_algorithm() {
    let aim = json!({"kind": "limits", "at_most": {"total_delay": 1}, "relative_to": "best"});
    let mut document = altered("pareto", json!({"goals": goals(&[aim])}));
    let mut compared = 0;
    for seed in 0..25 {
        document.scenario = random_scenario(seed, Size { apps: 3, ..Size::SMALL });
        let task = task_of(&document);
        let da = crate::run(&task.start, "da").unwrap().metrics;
        let task::Criterion::Work(requirements) = &task.goals[0].criterion else { unreachable!() };
        if da.rejected_apps == 0 {
            assert!(
                requirements.limits[1].most <= requirements::rounded_up(da.total_delay.unwrap()),
                "{seed}"
            );
            assert!(task.solution(None).is_some(), "{seed}");
            compared += 1;
        }
    }
    assert!(compared >= 8);
}

#[test]
#[ignore = "slow"]
fn every_question_is_answered_or_refused_on_any_scenario() {
    let mut document = lesson("rates");
    let mut answered = [0; Ask::ALL.len()];
    for seed in 0..120 {
        document.scenario = random_scenario(seed, Size::SMALL);
        for ((ask, ..), count) in Ask::ALL.iter().zip(&mut answered) {
            let question = json!({
                "ask": ask, "app": "app0", "server": "s0-0", "link": 0,
                "component": (["b0", "b1", "in0", "out"][seed as usize % 4]),
                "metric": GoalMetric::ALL[seed as usize % GoalMetric::ALL.len()],
                "algorithm": (["da", "efda", "mcfa"][seed as usize % 3]),
            });
            let aim = json!({"kind": "predict", "question": question, "tolerance": 0, "tries": 1});
            document.attachments["exercise"]["goals"] = goals(&[aim]);
            match Assignment::of(&document).unwrap().plain_task() {
                Ok(task) => *count += usize::from(task.answer_key()[0].is_some()),
                Err(error) => assert!(error.to_string().starts_with("Goal 1, "), "{error}"),
            }
        }
    }
    assert!(answered.iter().all(|&count| count > 10), "{answered:?}");
}

#[test]
fn a_faulty_exercise_names_the_place_and_the_cause() {
    let one = |aim| json!({"goals": goals(&[aim])});
    let faults = [
        (json!({"version": 5, "novelty": 1}), "This is version 5"),
        (json!({"goals": []}), "has no goal"),
        (json!({"placed_by": "nobody"}), r#"no algorithm "nobody""#),
        (
            json!({"most_replicas": 4000}),
            "Replicas of any bolt: The number of replicas cannot be 4000",
        ),
        (json!({"prices": {"link_per_gbps": 5}}), "no goal sets a budget"),
        (json!({"variants": {"rates": 2, "pins": false}}), "Variants: The share"),
        (
            one(json!({"kind": "upgrade", "budget": 5, "relative": false})),
            "Nothing can be upgraded",
        ),
        (one(json!({"kind": "limits", "at_most": {"energy_j": -1}})), "Goal 1, Limits"),
        (one(json!({"kind": "guess"})), "goals[0].aim.kind"),
    ];
    for (fields, words) in faults {
        let error =
            Assignment::of(&altered("rates", fields)).and_then(|it| it.plain_task()).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}
