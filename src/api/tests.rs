use super::export::{ExportKind, export};
use super::{FrontJob, OpenScenario, PlanQuery};
use crate::core::json::compact;
use crate::core::model::{Layout, Obstacle};
use crate::core::progress::{assert_steady, heard_during};
use crate::core::scenario::{App, DelayModel, Rule, RuleScope, Scenario, WhatIf};
use crate::io::examples;
use crate::search::{FrontSettings, Outlay};
use crate::simulation::SimulationSettings;
use crate::testing::{Size, case, close, mixed_scenario};
use serde_json::{Value, json};

fn quick_plan() -> PlanQuery {
    PlanQuery { least: Some(Outlay::Energy), budget: Some(20_000), ..PlanQuery::default() }
}

fn value(it: impl serde::Serialize) -> Value {
    serde_json::to_value(it).unwrap()
}

/// The town, in which a bolt of its first application requires a tag that no server has.
fn town_with_an_unfinished_app() -> (Scenario, String, usize) {
    let mut town = examples::open("town").unwrap();
    let app = &mut town.apps[0];
    let mut bolts: Vec<_> =
        app.components.iter_mut().filter(|it| it.cycles_per_tuple.is_some()).collect();
    bolts[0].requires = vec!["gpu".into()];
    let count = bolts.len();
    let id = app.id.clone();
    (town, id, count)
}

#[test]
fn an_unfinished_application_is_rejected_in_every_verdict_and_chart() {
    let (town, id, bolts) = town_with_an_unfinished_app();
    let all = town.apps.len();
    let opening = format!("\"{id}\" is unfinished, and counts as rejected. ");
    let mut open = OpenScenario::new(town).unwrap();
    let comparison = value(open.compare());
    let winners = comparison["winners"].as_str().unwrap();
    assert!(winners.starts_with(&opening) && !winners.contains("every"), "{winners}");
    for column in comparison["columns"].as_array().unwrap() {
        for series in column["chart"]["series"].as_array().into_iter().flatten() {
            let note = series["points"][0]["note"].as_str().unwrap();
            assert!(note.starts_with(&format!("1 of {all} apps rejected")), "{note}");
        }
    }
    for contender in open.contenders() {
        let metrics = value(open.place(&contender.id).unwrap())["metrics"].take();
        assert_eq!([&metrics["rejected_apps"], &metrics["rejected_bolts"]], [1, bolts]);
    }

    let plan = value(open.plan(quick_plan()));
    let verdict = plan["verdict"].as_str().unwrap();
    assert!(verdict.starts_with(&opening) && !verdict.contains("every"), "{verdict}");
    assert_eq!([&plan["meets_all"], &plan["metrics"]["rejected_apps"]], [&json!(false), &json!(1)]);

    for against in [Outlay::Energy, Outlay::Cost] {
        let settings = FrontSettings { against: Some(against), ..FrontSettings::default() };
        let mut front = FrontJob::new(open.problem.clone(), &settings);
        front.advance(5_000);
        assert!(front.summary().points.iter().all(|it| it.metrics.rejected_bolts == bolts));
    }
}

#[test]
fn an_unfinished_application_is_in_every_exported_result() {
    let (town, id, bolts) = town_with_an_unfinished_app();
    let file = |kind| export(&town, &WhatIf::default(), kind).unwrap();
    let rows = |kind| {
        let own = format!("da,{id},");
        file(kind).lines().filter(|it| it.starts_with(&own) && it.contains(",unfinished,")).count()
    };
    assert_eq!([rows(ExportKind::PlacementsCsv), rows(ExportKind::SinksCsv)], [bolts, 1]);
    let results: Value = serde_json::from_str(&file(ExportKind::MetricsJson)).unwrap();
    assert_eq!(results["unfinished"], json!([id]));
    assert_eq!(results["results"][0]["metrics"]["rejected_apps"], 1);
}

#[test]
fn a_verdict_under_the_sliders_says_so() {
    let what_if = WhatIf { apps: Some(10), rates: Some(0.5), ..WhatIf::default() };
    let mut open = OpenScenario::after(None, examples::open("shops").unwrap(), what_if).unwrap();
    let plan = value(open.plan(quick_plan()));
    let verdict = plan["verdict"].as_str().unwrap();
    let opening = "What if: rates × 0.5. The slider leaves out 10 of 20 applications. \
                   This placement admits the rest";
    assert!(verdict.starts_with(opening), "{verdict}");
    assert_eq!([&plan["meets_all"], &plan["metrics"]["rejected_apps"]], [&json!(false), &json!(0)]);
    let winners = value(open.compare())["winners"].take();
    assert!(winners.as_str().unwrap().starts_with("The slider leaves out 10 of 20"), "{winners}");
}

#[test]
fn a_plan_says_how_many_tuples_miss_a_deadline_that_their_mean_meets() {
    let text = include_str!("../../tests/scenarios/deadline-for-the-mean.json");
    let open = OpenScenario::whole(Scenario::from_json(text).unwrap()).unwrap();
    let plan = value(open.plan(quick_plan()));
    let share = plan["late_tuples"][0]["late_share"].as_f64().unwrap();
    assert!((0.33..0.37).contains(&share), "{share}");
    let verdict = plan["verdict"].as_str().unwrap();
    assert!(verdict.contains("meets every deadline on average"), "{verdict}");
    let percent = (100.0 * share).round();
    let tail = format!("{percent}% of the tuples at \"out\" of \"queue\" are late.");
    assert!(verdict.ends_with(&tail), "{verdict}");
}

#[test]
fn a_placement_that_does_not_fit_is_labelled_by_its_cause() {
    let label = |edit: fn(&mut Scenario)| {
        let mut scenario = case("by-hand-seconds");
        scenario.mine = Some(crate::run(&scenario, "efda").unwrap().placement);
        edit(&mut scenario);
        let placed = OpenScenario::whole(scenario).unwrap().place(&"mine".into()).unwrap();
        value(placed)["misfit"].take()
    };
    fn require_a_new_server(scenario: &mut Scenario) {
        let mut server = scenario.sites[0].servers[0].clone();
        server.id = "new".into();
        server.tags = vec!["gpu".into()];
        scenario.sites[0].servers.push(server);
        let mut components = scenario.apps[0].components.iter_mut();
        components.find(|it| it.cycles_per_tuple.is_some()).unwrap().requires = vec!["gpu".into()];
    }
    assert_eq!(label(|_| ()), Value::Null);
    assert_eq!(label(|it| it.scale_links(1e-6)), "overloaded");
    assert_eq!(label(|it| it.links.clear()), "no route");
    assert_eq!(label(require_a_new_server), "lacks a tag");
    let both = |it: &mut Scenario| {
        require_a_new_server(it);
        it.links.clear();
    };
    assert_eq!(label(both), "does not fit");
}

#[test]
fn a_rejections_reason_gives_what_its_bottleneck_had_free() {
    let mut checked = 0;
    let mixed = (0..40).map(|seed| mixed_scenario(seed, Size::SMALL));
    for scenario in mixed.chain([examples::open("weather").unwrap()]) {
        let mut open = OpenScenario::new(scenario).unwrap();
        let problem = open.problem.clone();
        for algorithm in crate::algorithms::papers_four() {
            let run = algorithm.run_with_causes(&problem);
            for (app, cause) in run.rejections() {
                let Some(Obstacle::Full { resource, needed, free }) = cause.obstacle() else {
                    continue;
                };
                let step = run.trace.steps[..=app].iter().sum::<u32>() as usize - 1;
                let target = problem.network.target(resource);
                let shown = open.loads(&algorithm.about().id.into(), &target, Some(step)).unwrap();
                let has_that_free = |it: &Value| {
                    close(it["capacity"].as_f64().unwrap(), it["load"].as_f64().unwrap() + free)
                };
                assert!(value(shown).as_array().unwrap().iter().any(has_that_free));
                assert!(needed >= free * (1.0 - 1e-9));
                checked += 1;
            }
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
#[ignore = "slow"]
fn results_after_any_edits_are_those_of_a_fresh_start() {
    let edits: [fn(&mut Scenario); 11] = [
        |it| it.sites.iter_mut().for_each(|it| it.label = Some(format!("{} renamed", it.id))),
        |it| _ = it.apps.pop(),
        |it| it.apps.push(App { id: "more".into(), ..it.apps[0].clone() }),
        |it| {
            it.apps[1]
                .components
                .iter_mut()
                .flat_map(|it| &mut it.tuples_per_s)
                .for_each(|it| *it *= 3.0)
        },
        |it| it.apps[0].components.clear(),
        |it| it.rules[0].formula = "added_watts".into(),
        |it| {
            it.sites
                .iter_mut()
                .flat_map(|it| &mut it.servers)
                .step_by(2)
                .for_each(|it| it.cycles_per_s /= 4.0)
        },
        |it| it.links.iter_mut().step_by(2).for_each(|it| it.latency_s += 1.0),
        |it| it.scale_links(0.3),
        |it| it.seed += 1,
        |it| it.model.delay = DelayModel::Paper,
    ];
    let results = |open: &mut OpenScenario| -> Vec<String> {
        open.contenders().iter().map(|it| compact(&open.place(&it.id).unwrap())).collect()
    };
    for seed in 0..12 {
        let mut scenario = mixed_scenario(seed, Size::SMALL);
        let others = mixed_scenario(seed, Size::SMALL).apps.into_iter().cycle().take(3).zip(0..);
        scenario.apps.extend(others.map(|(app, at)| App { id: format!("copy{at}"), ..app }));
        scenario.algorithms =
            crate::Registry::built_in().list().into_iter().map(|it| it.id).collect();
        scenario.rules =
            vec![Rule { name: "r".into(), formula: "delay".into(), scope: RuleScope::Bolt }];
        if scenario.apps.is_empty() {
            continue;
        }
        let mut open = OpenScenario::new(scenario.clone()).unwrap();
        results(&mut open);
        for (number, edit) in edits.iter().enumerate() {
            edit(&mut scenario);
            open = OpenScenario::after(Some(open), scenario.clone(), WhatIf::default()).unwrap();
            let fresh = results(&mut OpenScenario::new(scenario.clone()).unwrap());
            assert_eq!(results(&mut open), fresh, "seed {seed}, edit {number}");
        }
    }
}

#[test]
fn work_that_is_one_call_says_how_far_it_is() {
    let mut scenario = case("paper-size");
    scenario.apps.truncate(12);
    let mut open = OpenScenario::new(scenario.clone()).unwrap();
    for contender in ["da", "protocol:migration"] {
        assert_steady(|| open.layout(&contender.into()).unwrap());
    }
    assert_steady(|| export(&scenario, &WhatIf::default(), ExportKind::MetricsCsv));
    assert_steady(|| FrontJob::new(open.problem.clone(), &FrontSettings::default()));
    let mut front = FrontJob::new(open.problem.clone(), &FrontSettings::default());
    assert_steady(|| front.summary());
    let layout = open.layout(&"da".into()).unwrap();
    let study = open.failure_study(&layout, "da").unwrap();
    assert_steady(|| super::timeline::FailureRanking::finish(study));
    // There is no timeline, so all the work is in one moment.
    for policy in ["stay:da", "replan:mcfa"] {
        assert_steady(|| compact(&open.play_by_policy_id(policy, false).unwrap()));
    }
}

#[test]
fn placing_and_the_work_on_its_placement_share_the_progress() {
    let town = || OpenScenario::new(examples::open("town").unwrap()).unwrap();
    assert_steady(|| town().with_layout(&"da".into(), OpenScenario::headroom).unwrap());
    let simulate = |open: &OpenScenario, layout: &Layout| {
        let settings = SimulationSettings { seconds: Some(0.02), ..SimulationSettings::default() };
        Ok(open.simulation_of(layout, settings)?.finish())
    };
    let mut open = OpenScenario::new(case("paper-size")).unwrap();
    let shares = heard_during(|| open.with_layout(&"efda".into(), simulate).unwrap());
    assert!(shares[0] < 0.01 && shares.iter().any(|it| (0.2..0.9).contains(it)), "{shares:?}");
}

#[test]
fn the_adaptive_policy_says_how_far_it_is_within_one_moment() {
    let mut scenario = case("paper-size");
    scenario.apps.truncate(12);
    let played = OpenScenario::new(scenario).unwrap().play_by_policy_id("adaptive", false).unwrap();
    let shares = heard_during(|| compact(&played));
    let is_heard_within = |part: std::ops::Range<f64>| shares.iter().any(|it| part.contains(it));
    // These lie within the admitting, and within the first round.
    assert!(is_heard_within(0.01..0.045) && is_heard_within(0.055..0.12), "{shares:?}");
}
