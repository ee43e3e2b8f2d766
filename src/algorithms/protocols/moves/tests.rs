use super::*;
use crate::core::model::Problem;
use crate::core::random::Random;
use crate::core::scenario::Kind;
use crate::testing::{Size, mixed_scenario};

/// Every move from a server that saves traffic, the best first, with each replica rated on its own.
fn plain_ranking(
    view: LocalView,
    app: &App,
    placed_on: &NodeServers,
    remote: &RemoteState,
    from: ServerIndex,
) -> Vec<(Target, Vec<NodeIndex>)> {
    let may_move = |node: NodeIndex| placed_on[node] == from && app.pin_of(node).is_none();
    let grow = |bolt, takes_consumers: bool| {
        let mut group = BTreeSet::from([bolt]);
        for stream in app.bolts.iter().flat_map(|_| &app.streams) {
            if group.contains(&stream.to) && may_move(stream.from) {
                group.insert(stream.from);
            } else if takes_consumers && group.contains(&stream.from) && may_move(stream.to) {
                group.insert(stream.to);
            }
        }
        Vec::from_iter(group)
    };
    let movable = app.nodes.keys().filter(|&node| may_move(node));
    let groups: BTreeSet<_> =
        movable.flat_map(|bolt| [vec![bolt], grow(bolt, false), grow(bolt, true)]).collect();
    let mut moves = Vec::new();
    for bolts in groups {
        let mut peers: BTreeMap<ServerIndex, f64> = BTreeMap::new();
        let streams = bolts.iter().flat_map(|&bolt| neighbours(app, bolt));
        for (other, bps) in streams.filter(|(other, _)| !bolts.contains(other)) {
            *peers.entry(placed_on[other]).or_default() += bps;
        }
        let traffic_at = |target: Target| -> f64 {
            let elsewhere = peers.iter().filter(|&(&peer, _)| Some(peer) != target.server);
            let hops = |peer| f64::from(remote.hops[&view.site_of(peer)][target.site]);
            elsewhere.map(|(&peer, bps)| bps * hops(peer)).sum()
        };
        let on_server = |server| Target { site: view.site_of(server), server: Some(server) };
        let present = traffic_at(on_server(from));
        let whole_sites = view.reachable_sites().map(|site| Target { site, server: None });
        for target in peers.keys().map(|&peer| on_server(peer)).chain(whole_sites) {
            let gain = present - traffic_at(target);
            if gain > MIN_GAIN * present {
                moves.push((gain, (target, bolts.clone())));
            }
        }
    }
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    moves.into_iter().map(|(_, it)| it).collect()
}

fn with_replicas(seed: u32, mut replicas: impl FnMut() -> u32) -> Problem {
    let size = Size { sites: 3, servers_per_site: 2, apps: 1, bolts: 4, fan_out: true };
    let mut scenario = mixed_scenario(seed, size);
    for bolt in scenario.apps[0].components.iter_mut().filter(|it| it.kind == Kind::Bolt) {
        bolt.replicas = Some(replicas());
    }
    Problem::new(&scenario).unwrap()
}

#[test]
fn refused_moves_are_followed_by_the_next_best_of_the_plain_definition() {
    let mut compared = 0;
    for seed in 0..200 {
        let mut random = Random::new(seed, "moves", 0);
        let problem = with_replicas(seed, || 1 + random.below(4) as u32);
        let network = &problem.network;
        let app = &problem.apps[0];
        let from = ServerIndex(0);
        let mut any_server =
            || ServerIndex::from(random.below(2) * random.below(network.servers().len()));
        let placed_on: NodeServers =
            app.nodes.keys().map(|node| app.pin_of(node).unwrap_or_else(&mut any_server)).collect();
        let hops_of = |site| (site, LocalView::new(network, site).hops().to_vec());
        let hops = network.sites().keys().map(hops_of).collect();
        let mut remote = RemoteState { hops, ..RemoteState::default() };
        let view = LocalView::new(network, network.site_of(from));

        let mut moves = RankedMoves::new(view, app, &placed_on, &remote, from, true);
        for expected in plain_ranking(view, app, &placed_on, &remote, from) {
            let found = moves.take_best(view, app, &placed_on, &remote).unwrap();
            assert!((found.target, found.bolts) == expected, "seed {seed}");
            remote.refused.insert(expected);
            compared += 1;
        }
        assert!(moves.take_best(view, app, &placed_on, &remote).is_none(), "seed {seed}");
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn more_replicas_on_a_server_give_no_more_groups_to_rate() {
    let groups_with = |replicas| -> usize {
        let count = |seed| {
            let app = &with_replicas(seed, || replicas).apps[0];
            let server = ServerIndex(0);
            movable_groups(app, &ti_vec![server; app.nodes.len()], server, true).len()
        };
        (0..10).map(count).sum()
    };
    assert!(groups_with(1) > 10);
    assert_eq!(groups_with(30), groups_with(1));
}
