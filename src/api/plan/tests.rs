//! Tests of the plan's request, on small scenarios that can be worked by hand.

use super::{DeploymentPlan, PlanJob, PlanQuery};
use crate::api::OpenScenario;
use crate::core::json::compact;
use crate::core::scenario::{DelayModel, Scenario};
use crate::search::FrontSettings;
use crate::search::plan::Survive;
use crate::testing::{Size, close, mixed_scenario};
use serde_json::{Value, json};

const QUICK: PlanQuery = PlanQuery {
    least: None,
    budget: Some(3_000),
    seed: None,
    max_utilisation: None,
    peak: None,
    survive: None,
    sequential: None,
};

/// One site with servers `s0`, `s1` and so on, of 1,000 cycles a second, each dearer than the last.
/// Each application has one bolt with one of these demands.
fn site(servers: usize, demands: &[f64]) -> Value {
    let server = |at: usize| {
        json!({"id": format!("s{at}"), "cycles_per_s": 1000, "idle_w": 1, "max_w": 2,
               "cost_per_hour": at + 1})
    };
    let app = |(at, demand): (usize, &f64)| {
        json!({"id": format!("a{at}"), "components": [
            {"id": "in", "kind": "spout", "server": "s0", "tuples_per_s": 1, "tuple_bytes": 1},
            {"id": "work", "kind": "bolt", "inputs": ["in"], "cycles_per_tuple": demand,
             "selectivity": 1, "tuple_bytes": 1},
            {"id": "out", "kind": "sink", "server": "s0", "inputs": ["work"]},
        ]})
    };
    json!({
        "version": 1,
        "sites": [{"id": "site", "lan_bps": 1e6, "servers": Vec::from_iter((0..servers).map(server))}],
        "links": [],
        "apps": Vec::from_iter(demands.iter().enumerate().map(app)),
    })
}

fn open(scenario: &Value) -> OpenScenario {
    OpenScenario::whole(Scenario::from_json(&scenario.to_string()).unwrap()).unwrap()
}

fn utilisations(plan: &DeploymentPlan) -> Vec<f64> {
    plan.details.servers.iter().map(|it| (it.utilisation * 1e6).round() / 1e6).collect()
}

#[test]
fn by_default_no_server_is_above_nine_tenths() {
    let open = open(&site(2, &[500.0, 450.0]));
    let plan = open.plan(QUICK);
    assert_eq!((plan.metrics.cost, plan.meets_all, plan.proven), (Some(3.0), true, true));
    let full = open.plan(PlanQuery { max_utilisation: Some(1.0), ..QUICK });
    assert_eq!(utilisations(&full), [0.95, 0.0]);
    let exactly = open.plan(PlanQuery { max_utilisation: Some(0.95), ..QUICK });
    assert_eq!((utilisations(&exactly), exactly.meets_all), (vec![0.95, 0.0], true));
}

#[test]
fn the_bound_holds_for_local_networks_and_links() {
    // The cheap server is elsewhere, and both streams together take 16 of the 17 bits a second.
    let mut over_lan = site(2, &[100.0]);
    over_lan["sites"][0]["servers"][0]["cost_per_hour"] = json!(9);
    let mut over_link = over_lan.clone();
    over_lan["sites"][0]["lan_bps"] = json!(17);
    let cheap = over_link["sites"][0]["servers"].as_array_mut().unwrap().pop();
    let far = json!({"id": "far", "lan_bps": 1e6, "servers": [cheap]});
    over_link["sites"].as_array_mut().unwrap().push(far);
    over_link["links"] = json!([{"from": "site", "to": "far", "bps": 17, "latency_s": 0}]);
    for scenario in [over_lan, over_link] {
        let cost = |max_utilisation| {
            open(&scenario).plan(PlanQuery { max_utilisation, ..QUICK }).metrics.cost
        };
        assert_eq!([cost(None), cost(Some(1.0))], [Some(9.0), Some(2.0)]);
    }
}

#[test]
fn the_peak_multiplies_the_rates_and_the_figures_say_so() {
    let plan = open(&site(2, &[400.0, 300.0])).plan(PlanQuery { peak: Some(2.0), ..QUICK });
    let mut loads = utilisations(&plan);
    loads.sort_by(f64::total_cmp);
    assert_eq!((loads, plan.rates_factor, plan.meets_all), (vec![0.6, 0.8], 2.0, true));
    assert!(plan.verdict.contains("All figures are at the peak, rates × 2."), "{}", plan.verdict);
    let growth = plan.trial.unwrap().findings.into_iter().find(|it| it.title == "Room for growth");
    assert!(growth.unwrap().sentence.ends_with("That is on top of the planned rates × 2."));
}

#[test]
fn if_nothing_fits_under_the_bound_the_nearest_exceeds_it_least_and_only_where_it_must() {
    // The two small bolts would fit on one server at 93%, which is cheaper but needless.
    let plan = open(&site(3, &[960.0, 500.0, 430.0])).plan(QUICK);
    assert_eq!((plan.metrics.rejected_apps, plan.meets_all, plan.proven), (0, false, false));
    assert!(matches!(&plan.over_bound[..], [only] if close(only.utilisation, 0.96)));
    assert_eq!(plan.headline, "The plan exceeds 90% utilisation");
    let reason = plan.reason.unwrap();
    assert!(
        reason.starts_with("No placement admits everything within 90% utilisation."),
        "{reason}"
    );
    assert!(reason.ends_with("at 96%."), "{reason}");

    // The cheapest split is 99% and 85%, and the most even one is 92% twice.
    let plan = open(&site(2, &[500.0, 490.0, 430.0, 420.0])).plan(QUICK);
    assert_eq!(utilisations(&plan), [0.92, 0.92]);
}

#[test]
fn pinned_load_above_the_bound_is_admitted_and_named() {
    let mut scenario = site(3, &[950.0, 20.0, 900.0]);
    scenario["apps"][0]["components"][1]["server"] = json!("s0");
    let plan = open(&scenario).plan(QUICK);
    assert_eq!((utilisations(&plan)[0], plan.over_bound.len(), plan.meets_all), (0.95, 1, false));
    assert_eq!(
        plan.reason.unwrap(),
        "No placement admits everything within 90% utilisation, because pinned load alone exceeds \
         that. This one has server \"s0\" at 95%."
    );
}

#[test]
fn if_nothing_carries_the_peak_the_nearest_is_for_the_highest_that_does() {
    let plan = open(&site(2, &[400.0, 300.0])).plan(PlanQuery { peak: Some(10.0), ..QUICK });
    assert_eq!((plan.rates_factor, plan.metrics.rejected_apps, plan.meets_all), (2.25, 0, false));
    assert_eq!(
        plan.reason.unwrap(),
        "No placement admits everything at rates × 10. The nearest found is for rates × 2.25."
    );
}

#[test]
fn an_application_that_fits_nowhere_loosens_nothing_for_the_others() {
    let plan = open(&site(2, &[1500.0, 500.0, 450.0])).plan(QUICK);
    assert_eq!((plan.metrics.rejected_apps, plan.over_bound.len(), plan.proven), (1, 0, true));
}

#[test]
fn a_plan_that_is_said_to_be_within_the_bound_is() {
    let mut exceeding = 0;
    for seed in 0..12 {
        let mut scenario = mixed_scenario(seed, Size::SMALL);
        scenario.model.delay = DelayModel::Paper;
        let query = PlanQuery { max_utilisation: Some(0.3), budget: Some(500), ..QUICK };
        let plan = OpenScenario::whole(scenario).unwrap().plan(query);
        let details = &plan.details;
        let links =
            details.links.iter().flat_map(|it| [Some(it.utilisation), it.reverse_utilisation]);
        let all = (details.servers.iter().map(|it| it.utilisation))
            .chain(details.lans.iter().map(|it| it.utilisation))
            .chain(links.flatten());
        assert_eq!(all.filter(|&it| it > 0.3).count(), plan.over_bound.len(), "seed {seed}");
        assert!(plan.over_bound.is_empty() || !plan.meets_all, "seed {seed}");
        exceeding += u32::from(!plan.over_bound.is_empty());
    }
    assert!((1..12).contains(&exceeding), "{exceeding}");
}

#[test]
fn a_stopped_search_gives_the_plan_of_the_budget_that_it_names() {
    let mut shops = crate::io::examples::open("shops").unwrap();
    shops.model.delay = DelayModel::Paper;
    let open = OpenScenario::whole(shops).unwrap();
    let mut job = PlanJob::new(&open, PlanQuery { budget: Some(1_000_000_000), ..QUICK }).unwrap();
    while job.status().stopping_budget == 0 {
        assert!(job.advance());
    }
    let so_far = job.plan();
    assert!(!so_far.is_final && !so_far.meets_all && !so_far.placement.is_empty());
    let budget = job.stop();
    let mut progress = job.progress();
    while job.advance() {
        assert!((progress..1.0).contains(&job.progress()));
        progress = job.progress();
    }
    assert_eq!((job.progress(), job.plan().meets_all), (1.0, true));
    let again = open.plan(PlanQuery { budget: Some(budget), ..QUICK });
    assert_eq!(compact(&job.plan()), compact(&again));
}

#[test]
fn a_plan_that_is_to_survive_names_its_spares_and_says_so_far_what_it_has_tried() {
    let query = PlanQuery { survive: Some(Survive::Server), peak: Some(1.2), ..QUICK };
    let roomy = open(&site(3, &[400.0, 400.0]));
    let mut job = PlanJob::new(&roomy, query).unwrap();
    while job.plan().survival.is_none() {
        assert!(job.advance());
    }
    assert!(job.plan().verdict.contains("Only 1 of 3 server failures were tried"));
    while job.advance() {}
    // Only at the peak are the two bolts too much for one server.
    let plan = job.plan();
    assert!(plan.meets_all && !plan.proven, "{}", plan.verdict);
    assert_eq!((plan.metrics.cost, plan.survival.unwrap().spare_cost), (Some(3.0), 3.0));

    let tight = open(&site(2, &[400.0, 400.0])).plan(query);
    let reason = tight.reason.unwrap();
    assert!(!tight.meets_all && reason.contains("No spare could help"));
    assert!(!reason.contains("Its recoveries") && tight.verdict.contains("Its recoveries"));
}

/// Runs a job, and stops it once as soon as it is in this stage.
fn stopped_in(stage: &str, open: &OpenScenario, query: PlanQuery) -> DeploymentPlan {
    let mut job = PlanJob::new(open, query).unwrap();
    while job.status().stage != stage {
        assert!(job.advance(), "it never reaches {stage}");
    }
    assert!(job.status().can_stop);
    assert_eq!(Some(job.stop()), query.budget);
    job.advance();
    assert_ne!(job.status().stage, stage);
    while job.advance() {}
    let plan = job.plan();
    assert!(plan.is_final && plan.stopped_early && plan.verdict.contains("stopped early"));
    plan
}

#[test]
fn the_later_searches_and_the_trial_can_be_stopped_and_claim_no_more_than_they_did() {
    let surviving = PlanQuery { survive: Some(Survive::Server), peak: Some(1.2), ..QUICK };
    let roomy = open(&site(3, &[400.0, 400.0]));
    let plan = stopped_in("Finding spare servers", &roomy, surviving);
    assert_eq!((&*plan.headline, plan.meets_all), ("The plan is not tried for 1 failure", false));

    let plan = stopped_in("Trying the plan", &roomy, QUICK);
    let whole = roomy.plan(QUICK);
    assert_eq!((&plan.placement, plan.meets_all), (&whole.placement, true));
    assert!(plan.trial.is_none() && !whole.stopped_early);

    let tight = open(&site(2, &[500.0, 490.0, 430.0, 420.0]));
    let plan = stopped_in("Searching for the nearest plan", &tight, QUICK);
    assert_eq!((plan.metrics.rejected_apps, plan.meets_all), (0, false));
    assert!(!plan.over_bound.is_empty());
}

#[test]
fn a_bound_far_below_the_plan_promises_no_saving() {
    // The free server has the cycles for both bolts, but is too slow for their deadlines.
    let mut scenario = site(2, &[100.0, 100.0]);
    scenario["sites"][0]["servers"][0]["cost_per_hour"] = json!(0);
    scenario["sites"][0]["servers"][1]["cycles_per_s"] = json!(1e5);
    for app in 0..2 {
        scenario["apps"][app]["deadline_s"] = json!(0.05);
    }
    let plan = open(&scenario).plan(PlanQuery { budget: Some(0), ..QUICK });
    assert!(plan.gap > Some(0.9), "{}", plan.verdict);
    assert!(plan.verdict.contains("too low to show how good"), "{}", plan.verdict);
}

#[test]
fn a_miss_that_the_simulation_does_not_bear_out_is_put_down_to_the_estimate() {
    // The estimate takes a thread's work to vary, and here every tuple takes 0.2 s.
    let mut scenario = site(1, &[100.0]);
    scenario["sites"][0]["servers"][0]["cores"] = json!(2);
    let app = &mut scenario["apps"][0];
    app["components"][1]["threads"] = json!(1);
    app["deadline_s"] = json!(0.8);
    app["deadline_share"] = json!(0.99);
    let plan = open(&scenario).plan(QUICK);
    assert_eq!(plan.headline, "The plan misses 1 deadline by the quick estimate");
    assert!(plan.reason.unwrap().contains("for 99% of tuples by the quick estimate, within"));
    assert!(plan.verdict.contains("finds the quick estimate too late"), "{}", plan.verdict);
}

#[test]
fn a_request_out_of_range_is_refused_with_the_cause() {
    let open = open(&site(1, &[1.0]));
    for (query, words) in [
        (PlanQuery { max_utilisation: Some(90.0), ..QUICK }, "For 90%, write 0.9."),
        (PlanQuery { max_utilisation: Some(0.0), ..QUICK }, "above 0 and at most 1"),
        (PlanQuery { max_utilisation: Some(f64::NAN), ..QUICK }, "above 0 and at most 1"),
        (PlanQuery { peak: Some(-1.0), ..QUICK }, "a factor on the rates"),
        (PlanQuery { peak: Some(1e300), ..QUICK }, "a factor on the rates"),
    ] {
        let error = PlanJob::new(&open, query).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_stored_request_keeps_its_meaning() {
    let read = |text: &str| FrontSettings::from_json(text, DelayModel::Seconds).unwrap();
    let options = |text: &str| read(text).plan.map(|it| (it.max_utilisation, it.peak, it.survive));
    let stored = |version| {
        json!({"version": version, "seed": 0, "budget": 1, "plan": {"least": "cost", "budget": 1}})
            .to_string()
    };
    assert_eq!(options(&stored(2)), Some((1.0, 1.0, Survive::None)));
    assert_eq!(options(&compact(&read(&stored(2)))), options(&stored(2)));
    assert_eq!(options(&stored(3)), Some((0.9, 1.0, Survive::None)));
    let frozen = include_str!("../../../tests/frozen/front-v3.settings.json");
    assert_eq!(options(frozen), Some((0.8, 1.5, Survive::Server)));

    assert!(read(frozen).sequential && read(&compact(&read(frozen))).sequential);
    assert!(!read(include_str!("../../../tests/frozen/front-v4.settings.json")).sequential);
}

#[test]
fn a_plan_comes_with_its_gap_and_is_proven_once_that_is_closed() {
    // Two servers have the cycles for all three bolts, but no server has room for two of them.
    let open = open(&site(3, &[600.0; 3]));
    let at = |max_utilisation, budget| {
        open.plan(PlanQuery {
            max_utilisation: Some(max_utilisation),
            budget: Some(budget),
            ..QUICK
        })
    };
    let unsearched = at(1.0, 0);
    assert_eq!((unsearched.metrics.cost, unsearched.proven), (Some(6.0), false));
    assert!(close(unsearched.bound.unwrap(), 3.0) && close(unsearched.gap.unwrap(), 0.5));
    assert!(unsearched.verdict.contains("so at most 50% can be saved."), "{}", unsearched.verdict);
    for plan in [at(1.0, 3_000), at(0.8, 0)] {
        assert_eq!((plan.bound, plan.gap, plan.proven), (Some(6.0), Some(0.0), true));
    }
}

#[test]
fn the_lp_file_follows_the_request_and_says_what_it_leaves_out() {
    let open = open(&site(2, &[250.0]));
    let query = PlanQuery { max_utilisation: Some(0.75), peak: Some(2.0), ..QUICK };
    let text = open.plan_lp(query).unwrap();
    assert!(text.contains(" cost: + on_0 + 2 on_1\n"), "{text}");
    assert!(text.contains(" cycles_0: + 0.5 x_0_1_0 - 0.75"), "{text}");
    let surviving = open.plan_lp(PlanQuery { survive: Some(Survive::Server), ..query }).unwrap();
    assert!(surviving.contains("may not survive") && !text.contains("may not survive"));
    assert!(open.plan_lp(PlanQuery { peak: Some(-1.0), ..query }).is_err());
}

#[test]
fn the_bound_holds_for_a_bolts_threads() {
    // One thread is 95% busy on the cheap server's cores, and half as busy on the dear one's.
    let mut scenario = site(2, &[237.5]);
    scenario["sites"][0]["servers"][0]["cores"] = json!(4);
    scenario["sites"][0]["servers"][1]["cores"] = json!(2);
    scenario["apps"][0]["components"][1]["threads"] = json!(1);
    let plan = open(&scenario).plan(QUICK);
    assert_eq!((plan.metrics.cost, plan.meets_all, plan.proven), (Some(2.0), true, true));
    let full = open(&scenario).plan(PlanQuery { max_utilisation: Some(1.0), ..QUICK });
    assert_eq!(full.metrics.cost, Some(1.0));

    scenario["sites"][0]["servers"][1]["cores"] = json!(4);
    for pin in [Value::Null, json!("s0")] {
        scenario["apps"][0]["components"][1]["server"] = pin;
        let nearest = open(&scenario).plan(QUICK);
        assert_eq!((nearest.metrics.cost, nearest.meets_all), (Some(1.0), false));
        let reason = nearest.reason.unwrap();
        assert!(reason.ends_with("has the thread of bolt \"work\" in \"a0\" at 95%."), "{reason}");
    }
}
