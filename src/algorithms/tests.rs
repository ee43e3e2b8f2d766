use super::{Runner, find, papers_four};
use crate::core::model::{Layout, Metrics, Problem, SiteIndex, evaluate};
use crate::core::random::Random;
use crate::core::scenario::{App, Component, Kind, Placement, Scenario};
use crate::testing::plain::{Plain, allows, demand, own_cores};
use crate::testing::{Size, case, close, mixed_scenario, seeded};
use proptest::prelude::*;

fn outcome(scenario: &Scenario, id: &str) -> crate::Outcome {
    crate::run(scenario, id).unwrap()
}

fn ids() -> impl Iterator<Item = String> {
    super::built_in().into_iter().map(|it| it.about().id)
}

fn bolts(app: &App) -> Vec<&Component> {
    fn depth(app: &App, component: &Component) -> usize {
        let inputs = app.components.iter().filter(|it| component.inputs.contains(&it.id));
        inputs.map(|input| depth(app, input) + 1).max().unwrap_or(0)
    }
    let mut bolts: Vec<_> = app.components.iter().filter(|it| it.kind == Kind::Bolt).collect();
    bolts.sort_by_key(|bolt| depth(app, bolt));
    bolts
}

/// DA, EFDA or MBFD by their definitions, with no lower bounds, caches or undo.
fn plainly(scenario: &Scenario, id: &str) -> Placement {
    let mut placement = Placement::new();
    for app in &scenario.apps {
        let mut order = bolts(app);
        if id == "mbfd" {
            order.sort_by(|a, b| demand(app, b).total_cmp(&demand(app, a)));
        }
        let mut start = placement.clone();
        start.insert(app.id.clone(), Default::default());
        let start = Plain::new(scenario, &start).fits().then_some(start.clone());
        let placed =
            order.chunks(if id == "efda" { 1000 } else { 1 }).fold(start, |before, group| {
                let before = before?;
                let mut best = None::<(f64, Placement)>;
                for server in scenario.servers() {
                    let mut tried = before.clone();
                    let host = |bolt: &Component| {
                        bolt.server.clone().filter(|_| id == "efda").unwrap_or(server.id.clone())
                    };
                    tried
                        .get_mut(&app.id)?
                        .extend(group.iter().map(|bolt| (bolt.id.clone(), host(bolt))));
                    let plain = Plain::new(scenario, &tried);
                    let in_reach = id != "mbfd"
                        || app
                            .components
                            .iter()
                            .filter(|it| it.kind != Kind::Bolt)
                            .flat_map(|it| &it.server)
                            .any(|pin| plain.has_route(pin, &server.id));
                    let score = match id {
                        _ if !plain.fits() || !in_reach => continue,
                        "da" => plain.delay(app, group[0]),
                        "efda" => plain.sink_delays(app).iter().sum(),
                        _ => plain.server_watts() - Plain::new(scenario, &before).server_watts(),
                    };
                    if best.as_ref().is_none_or(|(least, _)| score < least * (1.0 - 1e-9)) {
                        best = Some((score, tried));
                    }
                }
                best.map(|(_, placement)| placement)
            });
        placement = placed.unwrap_or(placement);
    }
    placement
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    #[ignore = "slow"]
    fn results_fit_and_a_plain_evaluator_gives_the_same_metrics(seed: u32) {
        let scenario = mixed_scenario(seed, Size::SMALL);
        for id in ids() {
            let crate::Outcome { metrics, placement, rejected, .. } = outcome(&scenario, &id);
            let plain = Plain::new(&scenario, &placement);
            prop_assert!(plain.fits());
            let delays = plain.all_sink_delays();
            prop_assert!(close(metrics.total_delay.unwrap(), delays.iter().sum()));
            prop_assert!(close(metrics.max_delay.unwrap(), delays.iter().copied().fold(0.0, f64::max)));
            prop_assert!(close(metrics.energy_j.unwrap(), plain.watts() * 3600.0));
            prop_assert!(close(metrics.cost.unwrap(), plain.cost_for_an_hour()));
            prop_assert_eq!(metrics.missed_deadlines, Some(plain.missed_deadlines()));
            prop_assert!(close(metrics.network_bps, plain.network_bps));
            let left_out: Vec<_> = scenario.apps.iter().filter(|app| !placement.contains_key(&app.id)).collect();
            prop_assert_eq!(metrics.rejected_bolts, left_out.iter().map(|app| bolts(app).len()).sum::<usize>());
            prop_assert!(rejected.iter().map(|it| &it.app).eq(left_out.iter().map(|app| &app.id)));
            prop_assert_eq!(crate::evaluate(&scenario, &placement).unwrap().metrics, metrics);
        }
    }

    #[test]
    fn any_placement_fits_exactly_when_the_plain_evaluator_says_so(seed: u32) {
        let scenario = mixed_scenario(seed | 1, Size { apps: 2, bolts: 3, fan_out: false, ..Size::SMALL });
        let servers = scenario.servers().collect::<Vec<_>>();
        let mut random = Random::new(seed, "placement", 0);
        let mut anywhere = |it: &Component| (it.id.clone(), servers[random.below(servers.len())].id.clone());
        let placement: Placement =
            scenario.apps.iter().map(|app| (app.id.clone(), bolts(app).into_iter().map(&mut anywhere).collect())).collect();
        prop_assert_eq!(crate::evaluate(&scenario, &placement).unwrap().fits, Plain::new(&scenario, &placement).fits());
    }

    #[test]
    #[ignore = "slow"]
    fn a_rejected_application_leaves_no_trace(seed: u32) {
        let scenario = mixed_scenario(seed, Size::SMALL);
        // A protocol's applications run at once, and meet each other's reservations.
        for id in ids().filter(|it| super::protocols::Protocol::of(it).is_none()) {
            let with = outcome(&scenario, &id);
            let mut only_admitted = scenario.clone();
            only_admitted.apps.retain(|app| with.placement.contains_key(&app.id));
            let without = outcome(&only_admitted, &id);
            prop_assert_eq!(&without.placement, &with.placement);
            prop_assert_eq!(without.metrics.total_delay, with.metrics.total_delay);
            prop_assert_eq!(without.metrics.energy_j, with.metrics.energy_j);
        }
    }

    #[test]
    #[ignore = "slow"]
    fn the_tuned_algorithms_choose_as_their_definitions_do(seed: u32) {
        let scenario = mixed_scenario(seed, Size::SMALL);
        for id in ["da", "efda", "mbfd"] {
            prop_assert_eq!(outcome(&scenario, id).placement, plainly(&scenario, id), "{}", id);
        }
    }

    #[test]
    fn mcfa_equals_brute_force_on_small_trees(seed: u32) {
        let mut scenario = mixed_scenario(seed, Size { sites: 4, servers_per_site: 2, apps: 1, bolts: 3, fan_out: false });
        // MCFA ignores link capacity while it chooses, so here links never decide.
        scenario.links.iter_mut().for_each(|link| (link.bps, link.reverse_bps) = (link.bps * 1e3, None));
        scenario.sites.iter_mut().for_each(|site| site.lan_bps = Some(1e12));
        let app = &scenario.apps[0];
        let servers = scenario.servers().collect::<Vec<_>>();
        let mut placements = vec![std::collections::BTreeMap::new()];
        for bolt in bolts(app) {
            let roomy = || servers.iter().filter(|server| {
                own_cores(&scenario, app, bolt, server).1 < 1.0 && allows(&scenario, bolt, server)
                    && server.memory_bytes.is_none_or(|it| bolt.memory_bytes.unwrap_or(0.0) <= it)
            });
            let extended = |start: &std::collections::BTreeMap<String, String>| -> Vec<_> {
                roomy().map(|it| start.clone().into_iter().chain([(bolt.id.clone(), it.id.clone())]).collect()).collect()
            };
            placements = placements.iter().flat_map(extended).collect();
        }
        let mut traffics = Vec::new();
        for bolts in placements {
            let placement = Placement::from([(app.id.clone(), bolts)]);
            let plain = Plain::new(&scenario, &placement);
            traffics.extend(plain.is_routed().then(|| (plain.network_bps, plain.fits())));
        }
        let least = traffics.iter().map(|it| it.0).fold(f64::INFINITY, f64::min);
        let found = outcome(&scenario, "mcfa");
        prop_assert!(!found.approximate);
        if found.rejected.is_empty() {
            prop_assert!(close(found.metrics.network_bps, least));
        } else {
            prop_assert!(traffics.is_empty() || traffics.iter().any(|&(bps, fits)| close(bps, least) && !fits));
        }
    }

    #[test]
    fn one_run_gives_every_point_along_the_applications(seed: u32) {
        let mut scenario = mixed_scenario(seed, Size::SMALL);
        let whole = Problem::new(&scenario).unwrap();
        scenario.apps.truncate(3);
        for algorithm in papers_four() {
            let mut runner = Runner::new(&whole, algorithm.greedy().unwrap());
            prop_assert_eq!(Metrics::of(runner.advance_to(3), 3), outcome(&scenario, &algorithm.about().id).metrics);
        }
    }
}

#[test]
fn the_random_scenarios_run_into_every_obstacle() {
    let runs = (0..80).map(|seed| outcome(&mixed_scenario(seed, Size::SMALL), "da"));
    let reasons: Vec<String> = runs.flat_map(|it| it.rejected).map(|it| it.reason).collect();
    for words in [
        "too little processor",
        "a full link",
        "no route",
        "straight to a sink",
        "too little memory",
        "a pin or tag",
    ] {
        assert!(reasons.iter().any(|reason| reason.contains(words)), "{words}");
    }
}

#[test]
fn a_reason_names_the_bolt_the_obstacle_and_the_amounts() {
    let mut scenario = case("by-hand-seconds");
    scenario.links[1].bps = 1.5e5;
    assert_eq!(
        outcome(&scenario, "da").rejected[0].reason,
        "No server can take bolt \"t5\": 4 have a full link or local network on the way. The nearest miss was on \
         \"w1\": the link \"middle\"–\"east\" had 150 kbit/s free, and 200 kbit/s were needed."
    );
}

#[test]
fn a_full_server_and_a_missing_route_are_told_apart() {
    let rejected = outcome(&case("corners"), "da").rejected;
    assert!(
        rejected[0].reason.contains("server \"b1\" had exactly the 2 MHz needed"),
        "{}",
        rejected[0].reason
    );
    assert!(rejected[1].reason.contains("there is no route between"), "{}", rejected[1].reason);
}

#[test]
fn mcfa_says_when_it_is_not_proven_least() {
    assert!(outcome(&case("fan-out"), "mcfa").approximate);
    assert!(!outcome(&case("fan-out"), "da").approximate);
}

#[test]
fn a_placement_that_does_not_fit_has_no_delay_or_energy() {
    let scenario = case("by-hand-seconds");
    let on = |servers: &[&str]| {
        let bolts = ["t3", "t4", "t5"]
            .into_iter()
            .zip(servers)
            .map(|(bolt, &server)| (bolt.into(), server.into()));
        crate::evaluate(&scenario, &Placement::from([("figure-1".into(), bolts.collect())]))
            .unwrap()
    };
    let crossed = on(&["e1", "w1", "w1"]);
    assert!(!crossed.fits);
    assert_eq!((crossed.metrics.total_delay, crossed.metrics.energy_j), (None, None));
    assert_eq!(
        crossed.overloaded.iter().map(|it| it.utilisation).collect::<Vec<_>>(),
        [Some(1.3), Some(1.3)]
    );

    let partly = on(&["w1"]);
    assert_eq!((partly.fits, partly.metrics.rejected_bolts), (true, 3));
    assert_eq!(partly.unfinished, ["figure-1"]);
    assert!(on(&[]).unfinished.is_empty());
}

#[test]
fn the_seed_picks_among_equal_routes_and_both_directions_agree() {
    let mut scenario = crate::io::generate::starters::NETWORKS[1].1();
    let mut ways = std::collections::BTreeSet::new();
    for seed in 0..20 {
        scenario.seed = seed;
        let network = Problem::new(&scenario).unwrap().network;
        let mut back = network.sites_between(SiteIndex(3), SiteIndex(0));
        back.reverse();
        assert_eq!(network.sites_between(SiteIndex(0), SiteIndex(3)), back);
        ways.insert(back);
    }
    assert_eq!(ways, [[0, 1, 2, 3], [0, 5, 4, 3]].map(|it| it.map(SiteIndex).to_vec()).into());
}

#[test]
fn extreme_numbers_neither_hang_nor_panic() {
    for (bps, latency_s, cycles_per_s) in
        [(1e-260, 1e269, 1e-260), (1e308, 0.0, 1e308), (1e-250, 0.0, 1e-250)]
    {
        let mut scenario = case("thin-links-seconds");
        scenario
            .links
            .iter_mut()
            .step_by(2)
            .for_each(|link| (link.bps, link.latency_s) = (bps, latency_s));
        scenario.sites[0].servers[0].cycles_per_s = cycles_per_s;
        let problem = Problem::new(&scenario).unwrap();
        for id in ids() {
            let layout: Layout = find(&id, &[]).unwrap().run_with_causes(&problem).layout;
            assert!(evaluate(&problem, &layout).metrics.total_delay.is_some_and(f64::is_finite));
        }
    }
}

#[test]
fn ruling_servers_out_chooses_as_trying_them_all_does() {
    use crate::core::scenario::{DelayModel, Recipe};
    let mut rejections = 0;
    for seed in 0..4 {
        let mut recipe = Recipe {
            seed,
            sites: 45,
            servers_per_site: 3,
            apps: 12,
            link_bps: 2e7,
            ..Recipe::default()
        };
        recipe.model.delay = if seed < 2 { DelayModel::Seconds } else { DelayModel::Paper };
        let problem = Problem::new(&crate::io::generate::generate(&recipe).unwrap()).unwrap();
        for algorithm in papers_four() {
            let run = algorithm.run(&problem);
            let greedy = algorithm.greedy().unwrap();
            rejections += run.rejections().count();
            for (app, &steps) in run.trace.steps.iter().enumerate() {
                for number in 0..steps {
                    // A watched decision tries every server.
                    let watched = Runner::step(&problem, greedy, &run, app, number);
                    let Some(placed_on) = &run.layout.0[app] else {
                        assert_eq!(watched.rejected.is_some(), number + 1 == steps);
                        continue;
                    };
                    let mut pairs = watched.placed_on.iter().zip(placed_on);
                    assert!(pairs.all(|(a, b)| a == b || *a == crate::core::model::UNPLACED));
                }
            }
        }
    }
    assert!((10..150).contains(&rejections), "{rejections}");
}

#[test]
fn a_fan_has_every_route_of_its_site_even_among_ties() {
    use crate::core::model::{Loads, Stream};
    for (side, has_ties) in [(5, false), (5, true), (14, true)] {
        let mut random = Random::new(1, "grid", 0);
        let id = |at: usize| format!("s{at}");
        let sites: Vec<_> = (0..=side * side)
            .map(|at| serde_json::json!({"id": id(at), "lan_bps": 1e6, "servers": []}))
            .collect();
        let ends = (0..side * side).flat_map(|at| {
            [(at, at + 1, (at + 1) % side > 0), (at, at + side, at + side < side * side)]
        });
        let links: Vec<_> = ends.filter(|it| it.2).map(|(from, to, _)| {
            let latency = if has_ties { 0.01 } else { random.unit() };
            serde_json::json!({"from": id(from), "to": id(to), "bps": 1e6, "reverse_bps": random.between([1e6, 9e6]), "latency_s": latency})
        }).collect();
        let problem = Problem::new(
            &serde_json::from_value(
                serde_json::json!({"version": 1, "sites": sites, "links": links}),
            )
            .unwrap(),
        )
        .unwrap();
        let loads = Loads::new(&problem);
        let network = &problem.network;
        let stream = Stream {
            from: 0.into(),
            to: 0.into(),
            tuples_per_s: 1.0,
            tuple_bytes: 1e4,
            bps: 8e4,
            wait_s: 0.0,
        };
        for (home, is_inward) in network.sites().keys().flat_map(|it| [(it, false), (it, true)]) {
            let mut times = Vec::new();
            loads.transfers(home, is_inward, &stream, &mut Vec::new(), &mut times);
            assert_eq!(times.len(), network.sites().len());
            for (other, found) in network.sites().keys().zip(times) {
                let route = if is_inward {
                    network.route_between_sites(other, home)
                } else {
                    network.route_between_sites(home, other)
                };
                assert!(route.map_or(found.is_infinite(), |it| close(
                    found,
                    loads.transfer_beside(it, 1e4, 8e4).unwrap()
                )));
            }
        }
    }
}
