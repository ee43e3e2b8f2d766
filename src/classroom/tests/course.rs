//! Each lesson's answers here were worked from its brief, not taken from the search.

use super::*;
use crate::core::scenario::{Rule, RuleScope};

/// A lesson, then the predictions and the work of a solution, then those of a plausible mistake.
const LESSONS: [(&str, [&str; 2], [&str; 2]); 16] = [
    ("rates", ["200 700 56e3", "shed shed office"], ["20000 2500 7000", "shed shed shed"]),
    (
        "queueing",
        ["450e6 0.9 0.0045", "left right right"],
        ["450e3 0.45 0.00045", "left left right"],
    ),
    ("critical-path", ["gauge 0.0166", "rack rack rack"], ["rain 0.0056", "rack hut rack"]),
    ("idle-power", ["130 360e3", "medium medium medium"], ["60 100", "small-1 small-2 small-2"]),
    ("stepping", ["pole cabinet cloud 0.0167", ""], ["cloud cloud cabinet 0.0107", ""]),
    ("greedy", ["cloud", "floor floor"], ["floor", "cloud cloud"]),
    ("efda", ["64e6 none", "east-1 west-1 hall-1"], ["8e6 hall-1", "hall-1 hall-1 hall-1"]),
    ("mbfd", ["frugal 0.96", "frugal mall-1 mall-1"], ["mall-1 0.32", "mall-1 mall-2 mall-1"]),
    ("pareto", ["", "crane crane office office"], ["", "giant giant giant giant"]),
    ("replicas", ["5e9", "5"], ["5e6", "8"]),
    ("upgrade", ["", "2.1e9 1e8 1e9 2.1e8"], ["", "2.1e9 1e8 8.1e9 1e8"]),
    ("own-rule", ["", "delay + delay_ahead + 0.0001 * added_watts"], ["", "added_watts"]),
    ("peak", ["1.6", "big small big big"], ["0.625", "big big big small"]),
    ("outage", ["1 0.79 2", ""], ["2 0.8 3", ""]),
    ("tail", ["0.01 0.046", "rack"], ["0.005 0.025", "pole"]),
    ("stuck", ["1.6e6", "mill mill"], ["8e5", "mill office"]),
];

fn worked(name: &str, start: &Scenario, work: &str) -> Scenario {
    let mut scenario = start.clone();
    match name {
        "replicas" => scenario.apps[0].components[1].replicas = work.parse().ok(),
        "own-rule" => {
            scenario.rules =
                vec![Rule { name: "r".into(), formula: work.into(), scope: RuleScope::Bolt }];
        }
        "upgrade" => {
            let numbers: Vec<f64> = work.split(' ').map(|it| it.parse().unwrap()).collect();
            for (branch, site) in [0, 2].into_iter().enumerate() {
                scenario.sites[site].servers[0].cycles_per_s = numbers[2 * branch];
                scenario.links[branch].bps = numbers[2 * branch + 1];
            }
        }
        _ => scenario = placed(start, work),
    }
    scenario
}

#[test]
fn each_lesson_passes_a_solution_and_fails_its_start_and_a_plausible_mistake() {
    // The three lessons that ask for a program are tested in `programs`.
    assert_eq!(course().unwrap().len(), LESSONS.len() + 3);
    for (name, right, wrong) in LESSONS {
        let task = task_of(&lesson(name));
        let judge =
            |[said, work]: [&str; 2]| task.judge(&worked(name, &task.start, work), &guesses(said));
        let solved = judge(right);
        assert!(solved.points == solved.out_of && solved.finished, "{name}: {solved:#?}");
        assert!(solved.breaches.is_empty(), "{name}");
        assert_eq!(task.judge(&task.start, &guesses("")).points, 0, "{name}");

        let mistaken = judge(wrong);
        let predictions = wrong[0].split_whitespace().count();
        assert!(!met(&mistaken)[..predictions].contains(&true), "{name}: {mistaken:#?}");
        let last = mistaken.goals.last().unwrap();
        assert!(last.status != GoalStatus::Met && !last.notes.is_empty(), "{name}: {last:#?}");
        assert!(task.solution(None).is_some(), "{name}");
    }
}

#[test]
fn the_simulated_tail_is_near_that_of_an_exponential_delay() {
    let task::Criterion::Prediction(tail) = &task_of(&lesson("tail")).goals[1].criterion else {
        panic!("the second goal is a prediction");
    };
    let Guess::Number(found) = tail.answer else { panic!("a tail is a number") };
    // The mean is 10 ms, and ln 100 is 4.605.
    assert!((found / 0.04605 - 1.0).abs() < 0.03, "{found}");
}

#[test]
fn the_working_of_an_availability_has_its_two_times() {
    let task = task_of(&lesson("outage"));
    let notes = task.judge(&task.start, &guesses("1 0.79")).goals[1].notes.join(" ");
    assert!(notes.contains("for 1580 s, of the 2000 s that they are present"), "{notes}");
}

#[test]
#[ignore = "slow"]
fn variants_differ_and_stay_solvable_over_many_students() {
    for (name, ..) in LESSONS {
        let document = altered(name, json!({"variants": {"rates": 0.2, "pins": true}}));
        let assignment = Assignment::of(&document).unwrap();
        let mut seen = std::collections::BTreeSet::new();
        for student in 0..60 {
            let task = assignment.task(&format!("s{student}")).unwrap();
            let right = task.exercise.goals.iter().zip(&task.goals);
            let right = right.filter_map(|(goal, task::Goal { criterion, .. })| match criterion {
                task::Criterion::Prediction(it) => Some((goal.id.clone(), vec![it.answer.clone()])),
                _ => None,
            });
            let feedback = task.judge(&task.solution(None).unwrap(), &right.collect());
            assert_eq!(feedback.points, feedback.out_of, "{name}, {student}");
            assert!(
                feedback.breaches.is_empty() && !task.is_solved_at_start(),
                "{name}, {student}"
            );
            seen.insert(task.start.to_json());
        }
        assert!(seen.len() >= 30, "{name} has {} variants", seen.len());
    }
}

#[test]
fn a_variant_follows_the_name_but_not_its_capitals_or_spacing() {
    let document = altered("rates", json!({"variants": {"rates": 0.3, "pins": false}}));
    let start = |name| Assignment::of(&document).unwrap().task(name).unwrap().start;
    assert_eq!(start("Student Å 7"), start("  student  å 7 "));
    assert_ne!(start("Student 7"), start("Student 8"));
    let spout = &start("Student 7").apps[0].components[0];
    assert!((1400.0..=2600.0).contains(&spout.tuples_per_s.unwrap()));
    assert_eq!(spout.server.as_deref(), Some("shed"));
}

#[test]
fn only_a_new_exercise_takes_a_name_without_its_space_for_the_same() {
    let is_same = |version: u32| {
        let fields = json!({"version": version, "variants": {"rates": 0.3, "pins": false}});
        let assignment = Assignment::of(&altered("rates", fields)).unwrap();
        assignment.task("Student Seven").unwrap().start
            == assignment.task("studentseven").unwrap().start
    };
    assert_eq!([1, 2].map(is_same), [false, true]);
}

#[test]
fn the_knee_of_the_front_solves_the_lesson_about_it() {
    let task = task_of(&lesson("pareto"));
    let problem = crate::core::model::Problem::new(&task.start).unwrap();
    let [_, knee] = crate::search::fastest_and_knee(&problem, 0, 100_000);
    let work = Scenario { mine: Some(knee.layout.to_placement(&problem)), ..task.start.clone() };
    assert_eq!(met(&task.judge(&work, &guesses(""))), [true; 3]);
}
