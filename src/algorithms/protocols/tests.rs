use super::message::Payload;
use super::request::Phase;
use super::reservations::Holder;
use super::*;
use crate::algorithms::{self, Cause};
use crate::core::model::{
    ChannelIndex, Layout, Loads, NodeIndex, NodeServers, Obstacle, Resource, evaluate,
};
use crate::core::random::Random;
use crate::core::scenario::{Recipe, Scenario};
use crate::testing::{Size, close, mixed_scenario};
use serde_json::json;
use std::collections::BTreeSet;

const TIGHT: Size = Size { sites: 6, servers_per_site: 2, apps: 8, bolts: 4, fan_out: true };

fn layout(problem: &Problem, id: &str, options: &[(&str, f64)]) -> Layout {
    let values = options.iter().map(|&(name, value)| (name.into(), value)).collect();
    algorithms::find(id, &[])
        .unwrap()
        .run_with_options(problem, &Options { seed: 0, values })
        .unwrap()
        .layout
}

fn traffic(problem: &Problem, id: &str, options: &[(&str, f64)]) -> f64 {
    let metrics = evaluate(problem, &layout(problem, id, options)).metrics;
    assert_eq!(metrics.rejected_apps, 0);
    metrics.network_bps
}

/// Checks the safety invariants from outside, by reading the state of every agent.
#[derive(Default)]
struct InvariantChecker {
    has_started: BTreeSet<(usize, NodeIndex)>,
}

impl InvariantChecker {
    /// Returns where each application runs. A bolt in a handover counts as being at its target.
    fn running(
        &mut self,
        problem: &Problem,
        run: &ProtocolRun,
    ) -> Result<Vec<NodeServers>, String> {
        let mut found = Vec::new();
        for agent in &run.agents {
            for (&(attempt, _), entry) in
                agent.reservations.entries.iter().filter(|it| it.1.is_confirmed)
            {
                if let (Holder::Bolt(bolt), Resource::Server(server)) =
                    (entry.reservation.holder, entry.reservation.resource)
                {
                    found.push((attempt.app, bolt, server));
                }
            }
            for frame in agent
                .transport
                .unacknowledged()
                .filter(|it| !run.agents[it.to].transport.has_received(it))
            {
                let message = frame.packet.as_ref().unwrap().message.borrow();
                let message = message.as_ref().unwrap();
                if let Payload::Request(request) = &message.payload
                    && let Phase::Handover(moved, to) = &request.phase
                {
                    found.extend(moved.bolts.iter().map(|&it| (message.attempt.app, it, *to)));
                }
            }
        }
        let mut placed_on: Vec<_> = problem.apps.iter().map(|it| it.pins.clone()).collect();
        let mut now = BTreeSet::new();
        for (app, bolt, server) in found {
            placed_on[app][bolt] = server;
            if !now.insert((app, bolt)) {
                return Err(format!("{bolt:?} of {app} runs twice"));
            }
        }
        let before = std::mem::replace(&mut self.has_started, now);
        match before.difference(&self.has_started).next() {
            Some(bolt) => Err(format!("{bolt:?} has vanished")),
            None => Ok(placed_on),
        }
    }

    fn check(&mut self, problem: &Problem, run: &ProtocolRun) -> Result<(), String> {
        let mut loads = Loads::new(problem);
        for (index, placed_on) in self.running(problem, run)?.iter().enumerate() {
            if self.has_started.iter().any(|it| it.0 == index)
                && !loads.add_app(&problem.apps[index], placed_on)
            {
                return Err(format!("{index} is over capacity"));
            }
        }
        Ok(())
    }
}

/// Checks that every application has an outcome, and that the sites hold exactly what the admitted
/// ones use.
fn check_end(problem: &Problem, run: &ProtocolRun) -> Result<(), String> {
    let outcomes = run.outcomes();
    let mut loads = Loads::new(problem);
    assert_eq!(outcomes.len(), problem.apps.len());
    for (app, placed_on) in outcomes.iter().filter_map(|it| Some((it.0, it.1.as_ref().ok()?))) {
        if !loads.add_app(&problem.apps[app], placed_on) {
            return Err(format!("{app} is over capacity"));
        }
    }
    for (site, agent) in run.agents.iter_enumerated() {
        if agent.reservations.entries.values().any(|it| !it.is_confirmed)
            || agent.transport.unacknowledged().count() > 0
        {
            return Err("a reservation or a message is left over".into());
        }
        let network = &problem.network;
        let is_own = |it: &Resource| match *it {
            Resource::Server(server) | Resource::Memory(server) => network.site_of(server) == site,
            Resource::Channel(it) => network
                .link_of(it)
                .map_or(it == network.lan_of(site), |it| network.link_ends()[it.0].contains(&site)),
        };
        for resource in
            network.resources().chain(network.servers().keys().map(Resource::Memory)).filter(is_own)
        {
            let held = agent.reservations.totals.get(&resource).map_or(0.0, |it| it.confirmed);
            if (held - loads.load(resource)).abs() > 1e-6 * held.max(1.0) {
                return Err(format!(
                    "{resource:?} has {held} held, and {} used",
                    loads.load(resource)
                ));
            }
        }
    }
    Ok(())
}

/// How often the hard cases came up. A run without them would prove little.
#[derive(Default)]
struct Coverage {
    moves: usize,
    refusals: usize,
}

/// Runs a protocol, and checks the invariants after every step.
fn checked_run(config: Config, coverage: &mut Coverage) -> Result<(), String> {
    let problem = Problem::new(&mixed_scenario(config.seed, TIGHT)).unwrap();
    let mut run = ProtocolRun::new(&problem, config);
    run.set_loss(f64::from(config.seed / 2 % 4) / 10.0);
    let mut checker = InvariantChecker::default();
    while run.step().is_some() {
        checker.check(&problem, &run)?;
        for (_, event) in &run.app_events {
            coverage.moves += usize::from(matches!(event, AppEvent::Moved { .. }));
            coverage.refusals += usize::from(matches!(event, AppEvent::Refused(_)));
        }
    }
    check_end(&problem, &run)
}

fn assert_safe(seeds: u32) {
    for protocol in Protocol::ALL {
        let mut coverage = Coverage::default();
        for seed in 0..seeds {
            let result = checked_run(Config::new(protocol, true, seed), &mut coverage);
            assert_eq!(result, Ok(()), "{protocol:?}, seed {seed}");
        }
        let Coverage { moves, refusals } = coverage;
        assert!(
            moves > seeds as usize / 20 && refusals > seeds as usize,
            "{moves} moves, {refusals} refusals"
        );
    }
}

#[test]
#[ignore = "slow"]
fn after_every_message_all_fits_and_each_bolt_runs_once() {
    assert_safe(seeds());
}

/// `docs/reference/protocols.md` has the command for a longer run.
fn seeds() -> u32 {
    std::env::var("FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

#[test]
fn without_reservations_two_agents_take_the_same_room() {
    for protocol in Protocol::ALL {
        let fault = (0..150).find_map(|seed| {
            let config =
                Config { honours_reservations: false, ..Config::new(protocol, true, seed) };
            checked_run(config, &mut Coverage::default()).err()
        });
        assert!(fault.unwrap().contains("over capacity"));
    }
}

fn assert_cuts_are_survived(seeds: u32) {
    for (seed, protocol) in (0..seeds).flat_map(|seed| Protocol::ALL.map(|it| (seed, it))) {
        let mut problem = Problem::new(&mixed_scenario(seed, TIGHT)).unwrap();
        let mut run = ProtocolRun::new(&problem, Config::new(protocol, true, seed));
        let mut random = Random::new(seed, "cuts", 0);
        run.set_loss(0.2);
        let links = problem.network.link_ends().len();
        for _ in 0..links.min(3) {
            for _ in 0..=random.below(120) {
                run.step();
            }
            run.cut_link(ChannelIndex::from(random.below(links)));
        }
        while run.step().is_some() {}
        problem.network = run.network().clone();
        assert_eq!(check_end(&problem, &run), Ok(()), "{protocol:?}, seed {seed}");
    }
}

#[test]
fn after_links_are_cut_what_is_admitted_fits_the_routes_that_are_left() {
    assert_cuts_are_survived(seeds());
}

#[test]
fn with_ample_room_the_tables_reach_the_central_traffic_with_and_without_loss() {
    let mut compared = 0;
    for seed in 0..120 {
        let mut scenario =
            mixed_scenario(seed, Size { sites: 8, bolts: 6, apps: 3, fan_out: false, ..TIGHT });
        for link in &mut scenario.links {
            link.bps *= 1e6;
            link.reverse_bps = None;
        }
        for site in &mut scenario.sites {
            site.lan_bps = Some(1e15);
            for server in &mut site.servers {
                server.cycles_per_s = 1e15;
                server.memory_bytes = None;
            }
        }
        let problem = Problem::new(&scenario).unwrap();
        let central = evaluate(&problem, &layout(&problem, "mcfa", &[])).metrics;
        for loss in [0.0, 0.3] {
            let found =
                evaluate(&problem, &layout(&problem, "protocol:mcfa", &[("loss", loss)])).metrics;
            assert!(
                close(found.network_bps, central.network_bps)
                    && found.rejected_apps == central.rejected_apps,
                "seed {seed}"
            );
        }
        compared += usize::from(central.network_bps > 0.0);
    }
    assert!(compared > 60);
}

#[test]
fn migration_comes_within_six_percent_and_groups_matter() {
    for (sites, selectivity) in [(10, 0.5), (10, 1.0), (30, 0.5), (30, 1.0)] {
        let recipe = json!({"seed": 1, "sites": sites, "apps": 25, "selectivity": selectivity});
        let problem = Problem::new(
            &crate::io::generate::generate(&serde_json::from_value::<Recipe>(recipe).unwrap())
                .unwrap(),
        )
        .unwrap();
        let least = traffic(&problem, "mcfa", &[]);
        let [singly, in_groups] =
            [0.0, 1.0].map(|it| traffic(&problem, "protocol:migration", &[("groups", it)]) / least);
        assert!(
            (1.0 - 1e-9..1.06).contains(&in_groups) && singly > in_groups,
            "{sites}, {selectivity}: {singly}, {in_groups}"
        );
    }
}

/// A spout at `a` feeds two bolts and a sink at `b`. The first bolt doubles the traffic, and the second leaves a tenth.
fn pair(links: serde_json::Value) -> Scenario {
    let site = |id: &str| json!({"id": id, "lan_bps": 1e9, "servers": [{"id": format!("{id}1"), "cycles_per_s": 1e9, "idle_w": 1, "max_w": 2}]});
    let bolt = |id: &str, input: &str, bytes: u32| json!({"id": id, "kind": "bolt", "inputs": [input], "cycles_per_tuple": 1, "selectivity": 1, "tuple_bytes": bytes});
    serde_json::from_value(json!({"version": 1, "sites": [site("a"), site("b")], "links": links, "apps": [{"id": "app", "components": [
        {"id": "in", "kind": "spout", "server": "a1", "tuples_per_s": 1, "tuple_bytes": 100}, bolt("unpack", "in", 200), bolt("sum", "unpack", 10),
        {"id": "out", "kind": "sink", "server": "b1", "inputs": ["sum"]}]}]}))
    .unwrap()
}

#[test]
fn single_moves_get_stuck_where_a_group_does_not() {
    let problem =
        Problem::new(&pair(json!([{"from": "a", "to": "b", "bps": 1e9, "latency_s": 0.01}])))
            .unwrap();
    assert_eq!(
        [0.0, 1.0].map(|it| traffic(&problem, "protocol:migration", &[("groups", it)])),
        [800.0, 80.0]
    );
}

#[test]
fn a_network_in_two_parts_gives_a_rejection_with_its_reason() {
    let problem = Problem::new(&pair(json!([]))).unwrap();
    for protocol in Protocol::ALL {
        let run = algorithms::find(protocol.id(), &[]).unwrap().run_with_causes(&problem);
        assert!(matches!(
            run.rejections().next(),
            Some((0, Cause::Refused(Obstacle::NoRoute { .. })))
        ));
    }
}

#[test]
fn frames_are_lost_repeated_and_overtaken_by_seed() {
    let problem = Problem::new(&crate::generate(3, 20).unwrap()).unwrap();
    let steps_with = |seed| {
        let mut run = ProtocolRun::new(&problem, Config::new(Protocol::Mcfa, true, seed));
        run.set_loss(0.3);
        std::iter::from_fn(|| run.step()).collect::<Vec<_>>()
    };
    let steps = steps_with(1);
    assert!(
        steps.iter().any(|it| matches!(it, StepEvent::Lost(_)))
            && steps.iter().any(|it| matches!(it, StepEvent::DuplicateArrived(_)))
    );
    let arrived: Vec<_> = steps
        .iter()
        .filter_map(|it| if let StepEvent::Arrived(it) = it { Some(it) } else { None })
        .collect();
    let overtakes = |a: &Transmission, b: &Transmission| {
        (a.link, a.to) == (b.link, b.to) && a.sent_s > b.sent_s
    };
    assert!(
        (0..arrived.len())
            .any(|at| arrived[at..].iter().any(|later| overtakes(arrived[at], later)))
    );
    assert_eq!(format!("{steps:?}"), format!("{:?}", steps_with(1)));
    assert_ne!(format!("{steps:?}"), format!("{:?}", steps_with(2)));
}
