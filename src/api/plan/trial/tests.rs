//! The trial is fair to both sides, and gives the figures of the commands that ask the same.

use super::failures::FailuresTest;
use super::finding::{Trial, TrialFinding, TrialTopic};
use super::sides::{Side, Sides, Test};
use super::timeline::TimelineTest;
use super::{TrialRun, TrialSubject, outlay};
use crate::algorithms::papers_four;
use crate::api::plan::load::Load;
use crate::api::timeline::FailureRanking;
use crate::api::{OpenScenario, PlanQuery};
use crate::core::model::{Layout, Problem};
use crate::core::scenario::{ContenderId, DelayModel, KeptPlacement, Scenario, WhatIf};
use crate::core::units::Unit;
use crate::present::charts::Style;
use crate::search::Outlay;
use crate::search::plan::{PlanRequest, Survive};
use crate::simulation::{CheckedDeadlines, DeadlineCheck, SimulationSettings};
use crate::testing::{Size, case, mixed_scenario};
use crate::timeline::{Player, Schedule};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const STEPS: f64 = 1e5;

/// Two applications that are pinned to a slow server, beside a cheap and a dear one over a link.
/// The cheap one fails for a tenth of the timeline.
fn document() -> Value {
    let server = |id: &str, speed: f64, rent: f64| json!({"id": id, "cycles_per_s": speed, "idle_w": 10, "max_w": 20, "cost_per_hour": rent});
    let app = |id: &str, rate: f64| {
        json!({"id": id, "deadline_s": 0.1, "components": [
            {"id": "in", "kind": "spout", "server": "gate", "tuples_per_s": rate, "tuple_bytes": 100},
            {"id": "work", "kind": "bolt", "inputs": ["in"], "cycles_per_tuple": 10,
             "selectivity": 1, "tuple_bytes": 100},
            {"id": "out", "kind": "sink", "server": "gate", "inputs": ["work"]},
        ]})
    };
    json!({
        "version": 1,
        "sites": [
            {"id": "edge", "lan_bps": 1e9, "servers": [server("gate", 1.0, 0.0)]},
            {"id": "hall", "lan_bps": 1e9, "servers": [server("cheap", 1e3, 1.0), server("dear", 4e3, 5.0)]},
        ],
        "links": [{"from": "edge", "to": "hall", "bps": 1e7, "latency_s": 0.001}],
        "apps": [app("a", 30.0), app("b", 20.0)],
        "timeline": {"duration_s": 1000, "restart_s": 0, "events": [
            {"at_s": 100, "kind": "fail", "server": "cheap"},
            {"at_s": 200, "kind": "recover", "server": "cheap"},
            {"at_s": 500, "kind": "rate", "factor": 1.2},
        ]},
    })
}

fn scenario() -> Scenario {
    Scenario::from_json(&document().to_string()).unwrap()
}

/// Puts the bolt of each of these applications on its server.
fn layout(open: &OpenScenario, servers: &[(&str, &str)]) -> Layout {
    let entry =
        |&(app, server): &(&str, &str)| (app.into(), [("work".into(), server.into())].into());
    Layout::from_placement(&open.problem, &servers.iter().map(entry).collect()).unwrap()
}

const BOTH_CHEAP: [(&str, &str); 2] = [("a", "cheap"), ("b", "cheap")];
const BOTH_DEAR: [(&str, &str); 2] = [("a", "dear"), ("b", "dear")];

fn checked(problem: &Problem, layout: &Layout) -> CheckedDeadlines {
    let mut check = DeadlineCheck::new(problem, layout, 7, STEPS);
    while !check.advance(u64::MAX) {}
    check.result()
}

fn trial_of(open: &OpenScenario, layout: Layout, peak: f64) -> Trial {
    let usual = Load::usual(open);
    let load = usual.times(peak).unwrap();
    let mut run = TrialRun::new(TrialSubject {
        request: PlanRequest { peak, ..PlanRequest::new(Outlay::usual_for(&open.problem)) },
        seed: 7,
        checked: checked(&load.problem, &layout),
        load,
        usual: usual.scenario,
        layout,
        placer: open.placer_of_kept(),
        programs: Vec::new(),
        most_steps: STEPS,
        survival: None,
        placing_s: 0.0,
    });
    while run.advance() {}
    assert_eq!(run.remaining_s(), 0.0);
    run.trial().unwrap()
}

fn on(trial: &Trial, topic: TrialTopic) -> &TrialFinding {
    trial.findings.iter().find(|it| it.topic == topic).unwrap()
}

fn sides(open: &OpenScenario, plan: &[(&str, &str)], rivals: &[&[(&str, &str)]]) -> Sides {
    let side = |name: &str, servers| {
        let placer = open.placer_of_kept();
        Side::new(&open.problem, name.into(), Style::GREY, &layout(open, servers), placer)
    };
    let rivals = ["A", "B", "C"].into_iter().zip(rivals).map(|(name, it)| side(name, it));
    let request = PlanRequest::new(Outlay::Cost);
    Sides::new(open.problem.clone(), request, side("Plan", plan), rivals.collect())
}

fn finish(mut test: impl Test, sides: &Sides) -> TrialFinding {
    std::iter::repeat_with(|| test.advance(sides)).flatten().next().unwrap()
}

#[test]
fn its_figures_are_those_of_the_commands_on_the_kept_plan() {
    let open = OpenScenario::whole(scenario()).unwrap();
    let plan = layout(&open, &BOTH_CHEAP);
    let trial = trial_of(&open, plan.clone(), 1.25);
    let mut kept = scenario();
    kept.contenders =
        vec![KeptPlacement { name: "Plan".into(), placement: plan.to_placement(&open.problem) }];
    let peak = WhatIf { rates: Some(1.25), ..WhatIf::default() };
    let mut at_peak = OpenScenario::after(None, kept.clone(), peak).unwrap();

    let rival = trial.rival.to_lowercase();
    for (side, id, placer) in [(0, "kept:Plan", "da"), (1, &*rival, &*rival)] {
        let figure = |topic| [&on(&trial, topic).plan, &on(&trial, topic).rival][side].value;
        let id = ContenderId::from(id);
        let layout = at_peak.layout(&id).unwrap();
        assert_eq!(figure(TrialTopic::Growth), at_peak.headroom(&layout).unwrap().factor);

        let seconds = checked(&at_peak.problem, &layout).sinks[0].seconds.into();
        let settings = SimulationSettings { seed: 7, seconds, ..Default::default() };
        let sinks = at_peak.simulation(&id, settings).unwrap().finish().findings().sinks;
        let worst = sinks.iter().filter_map(|it| it.ages.p99_s).reduce(f64::max);
        assert_eq!(figure(TrialTopic::Tail), worst);

        let ranking =
            FailureRanking::finish(at_peak.failure_study(&layout, placer).unwrap()).unwrap();
        let rows = &on(&trial, TrialTopic::Failures).table.rows;
        for row in rows.iter().filter(|_| side == 0) {
            let found = ranking.failures.iter().find(|it| it.name == row[0]).unwrap();
            let counts = [found.lost_apps.len(), found.missed_deadlines, found.moved_bolts];
            assert_eq!([&row[1], &row[3], &row[4]], counts.map(|it| it.to_string()).each_ref());
        }
        assert_eq!(rows.len(), 5);
    }

    // The timeline has its own rates, so the peak is not in it.
    let mut played =
        OpenScenario::whole(kept).unwrap().play_by_policy_id("stay:kept:Plan", false).unwrap();
    let metrics = Player::new(played.schedule).finish(&mut played.policy);
    let timeline = on(&trial, TrialTopic::Timeline);
    assert_eq!((timeline.plan.value, metrics.late_app_s), (Some(0.0), 0.0));
    let cell = |name: &str| &timeline.table.rows.iter().find(|it| it[0] == name).unwrap()[1];
    assert_eq!(*cell("Cost"), Unit::Plain.format(metrics.cost));
    assert_eq!(*cell("Mean delay"), Unit::Seconds.format(metrics.mean_delay));
    assert_eq!((&**cell("Migrations"), metrics.migrations), ("2", 2));
}

#[test]
fn a_rival_that_leaves_work_out_is_never_called_cheaper() {
    let open = OpenScenario::whole(scenario()).unwrap();
    let half: &[_] = &[("a", "cheap")];
    for (plan, rivals, expected) in [
        (
            &BOTH_DEAR[..],
            &[half][..],
            "A rejects 1 application and the plan none, so their cost is not for the same work.",
        ),
        (
            half,
            &[&BOTH_DEAR],
            "A rejects none and the plan 1 application, so their cost is not for the same work.",
        ),
        (&BOTH_CHEAP, &[half, &BOTH_DEAR], "The plan costs 80% less than B."),
        (&BOTH_CHEAP, &[&BOTH_DEAR, &BOTH_CHEAP], "The plan has the same cost as B."),
    ] {
        assert_eq!(
            outlay::finding(&sides(&open, plan, rivals), Outlay::Cost, None).sentence,
            expected
        );
    }
}

#[test]
fn a_cheaper_rival_is_shown_with_what_it_gives_up() {
    let rates = WhatIf { rates: Some(1.9), ..WhatIf::default() };
    let open = OpenScenario::after(None, scenario(), rates).unwrap();
    let finding = outlay::finding(&sides(&open, &BOTH_DEAR, &[&BOTH_CHEAP]), Outlay::Cost, None);
    assert_eq!(
        finding.sentence,
        "A costs 80% less than the plan, but misses 2 deadlines and fills a server or link to 95%."
    );
}

#[test]
fn a_failure_that_no_placement_helps_with_is_told_apart() {
    let open = OpenScenario::whole(scenario()).unwrap();
    let trial = trial_of(&open, layout(&open, &BOTH_CHEAP), 1.0);
    let failures = on(&trial, TrialTopic::Failures);
    assert_eq!(
        failures.sentence,
        r#"Losing site "hall" stops 2 applications. Losing server "gate" stops 2 applications under any placement."#
    );
    assert_eq!((failures.plan.value, failures.is_warning), (Some(2.0), true));
    let moved = failures.scenes.iter().find(|it| it.name == r#"Server "cheap""#).unwrap();
    assert_eq!(moved.caption, r#"Server "cheap" fails. 2 bolts move to "dear"."#);
    assert_eq!(json!(moved.scene.down), json!([{"kind": "server", "id": "cheap"}]));
}

#[test]
fn a_plan_that_survives_is_shown_with_its_own_recoveries() {
    // DA would put what is displaced on this server, where it is late.
    let mut document = document();
    let slow =
        json!({"id": "slow", "cycles_per_s": 520, "idle_w": 1, "max_w": 2, "cost_per_hour": 9});
    document["sites"][1]["servers"].as_array_mut().unwrap().insert(0, slow);
    let open = OpenScenario::whole(Scenario::from_json(&document.to_string()).unwrap()).unwrap();
    let query =
        PlanQuery { budget: Some(2000), survive: Some(Survive::Server), ..Default::default() };
    let plan = open.plan(query);
    let survival = plan.survival.unwrap();
    assert!(survival.survives_all);
    let trial = plan.trial.unwrap();
    let failures = on(&trial, TrialTopic::Failures);
    assert_eq!((failures.plan.value, failures.is_warning), (Some(0.0), false));
    assert_eq!(failures.plan.caveat.as_deref(), Some("2 unavoidably"));
    let names = BTreeSet::from_iter(survival.recoveries.iter().map(|it| &it.failure.name));
    assert_eq!(BTreeSet::from_iter(failures.table.rows.iter().map(|it| &it[0])), names);
    let recovery = &failures.scenes[0];
    assert_eq!(json!(recovery.marked), json!([{"kind": "server", "id": "dear"}]));
    assert_eq!(recovery.marked, recovery.spares);
    assert!(on(&trial, TrialTopic::Cost).note.contains("spare servers would add 5 "));
}

#[test]
fn the_percentile_says_when_no_deadline_is_judged() {
    let mut without = scenario();
    without.apps.iter_mut().for_each(|it| it.deadline_s = None);
    let mut paper = scenario();
    paper.model.delay = DelayModel::Paper;
    for (scenario, opening) in
        [(without, "There is no deadline"), (paper, "The paper's delay model judges no")]
    {
        let open = OpenScenario::whole(scenario).unwrap();
        let trial = trial_of(&open, layout(&open, &BOTH_CHEAP), 1.0);
        let tail = on(&trial, TrialTopic::Tail);
        assert!(tail.sentence.starts_with(opening), "{}", tail.sentence);
        assert!(tail.plan.value > Some(0.02) && !tail.is_warning && tail.chart.guides.is_empty());
    }
}

#[test]
fn what_is_left_out_for_lack_of_time_is_named() {
    let open = OpenScenario::whole(scenario()).unwrap();
    let sides = sides(&open, &BOTH_CHEAP, &[&BOTH_DEAR]);
    let schedule = Schedule::timeless(scenario()).unwrap().into();
    let failures = finish(FailuresTest::new(&schedule, &sides, None, 0.0), &sides);
    assert!(
        failures.note.ends_with("leaves out 4 parts for the plan and 4 parts for A."),
        "{}",
        failures.note
    );
    let timeline = finish(TimelineTest::new(&scenario(), &sides, 0.0).unwrap(), &sides);
    assert!(timeline.note.contains("only the first 1 min 40 s of"), "{}", timeline.note);
}

#[test]
fn any_placement_of_any_scenario_gets_every_finding() {
    let random = (0..8).map(|seed| mixed_scenario(seed, Size::SMALL));
    for (index, scenario) in random.chain([case("timeline-mixed")]).enumerate() {
        let has_timeline = scenario.timeline.is_some();
        let open = OpenScenario::whole(scenario).unwrap();
        let trial = trial_of(&open, papers_four()[index % 4].run(&open.problem).layout, 1.0);
        let expected = 4 + usize::from(open.problem.has_prices()) + usize::from(has_timeline);
        assert_eq!(trial.findings.len(), expected);
        for TrialFinding { sentence, table, .. } in &trial.findings {
            assert!(
                !["undefined", "∞", "NaN"].iter().any(|it| sentence.contains(it)),
                "{sentence}"
            );
            assert!(table.rows.iter().all(|it| it.len() == table.columns.len()));
        }
    }
}
