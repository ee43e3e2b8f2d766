//! The moves that would lower an application's traffic, ranked by what they save.
//!
//! Replicas of a bolt have the same neighbours and the same rates, so those on one server would all
//! save the same. Only the first of them is rated, and the next takes its place when it is refused.
//! A refusal changes no gain, so a ranking lasts until some bolts have moved. Making one takes time
//! in proportion to the server's groups of bolts, times their peers, times the sites.

use super::local_view::LocalView;
use super::sizes;
use crate::core::model::{App, NodeIndex, NodeServers, PerNode, PerSite, ServerIndex, SiteIndex};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::rc::Rc;
use typed_index_collections::ti_vec;

/// A move must save more than this share of its bolts' traffic, so that rounding errors cannot
/// send them back and forth for ever.
const MIN_GAIN: f64 = 1e-9;

/// A proposal to migrate some bolts that share a server.
pub(super) struct Move {
    /// They are in ascending order.
    pub bolts: Vec<NodeIndex>,
    pub from: ServerIndex,
    pub target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    pub site: SiteIndex,
    /// This is `None` if any server of the site will do.
    pub server: Option<ServerIndex>,
}

/// What a request has learnt at the sites that it has visited. Migration decides by this, since no
/// agent may read another's state.
#[derive(Default)]
pub(super) struct RemoteState {
    /// The route lengths from each site that has a part of the application.
    pub hops: BTreeMap<SiteIndex, PerSite<f32>>,
    /// The moves that were refused, and are not proposed again.
    pub refused: BTreeSet<(Target, Vec<NodeIndex>)>,
    /// The cycles a second that were free at each target that had too few.
    pub free_cycles: BTreeMap<Target, f64>,
    /// The servers whose bolts have not looked for a move since something next to them changed.
    pub worklist: BTreeSet<ServerIndex>,
}

impl RemoteState {
    pub(super) fn bytes(&self) -> usize {
        let routes: usize = self.hops.values().map(|it| it.len()).sum();
        sizes::ROUTE_LENGTH * routes
            + sizes::REFUSAL * (self.refused.len() + self.free_cycles.len())
    }
}

/// The moves from one server that save traffic, and have not been proposed yet.
pub(super) struct RankedMoves {
    pub from: ServerIndex,
    candidates: BinaryHeap<Candidate>,
    /// These need more cycles than their target had free. A later refusal may show that it has more.
    too_large: Vec<Candidate>,
}

struct Candidate {
    group: Rc<Group>,
    target: Target,
    /// The target's place in the order in which a group's targets are rated.
    target_index: usize,
    gain: f64,
}

/// Bolts that may leave a server together.
struct Group {
    /// They are in ascending order.
    bolts: Vec<NodeIndex>,
    /// The bolt that the others feed, which another of its replicas may stand in for.
    last: Option<NodeIndex>,
    demand: f64,
}

impl RankedMoves {
    /// Rates every group of the server's bolts at each of its peers, and at each site.
    pub(super) fn new(
        view: LocalView,
        app: &App,
        placed_on: &NodeServers,
        remote: &RemoteState,
        from: ServerIndex,
        group_moves: bool,
    ) -> Self {
        let mut candidates = Vec::new();
        for group in movable_groups(app, placed_on, from, group_moves) {
            let peers: Vec<_> = bps_by_peer(app, placed_on, &group.bolts)
                .into_iter()
                .map(|(peer, bps)| (peer, bps, &remote.hops[&view.site_of(peer)]))
                .collect();
            let traffic_at = |target: Target| -> f64 {
                let elsewhere = peers.iter().filter(|&&(peer, ..)| Some(peer) != target.server);
                elsewhere.map(|(_, bps, hops)| bps * f64::from(hops[target.site])).sum()
            };
            let present_traffic = traffic_at(Target { site: view.site(), server: Some(from) });
            let peer_servers = peers
                .iter()
                .map(|&(peer, ..)| Target { site: view.site_of(peer), server: Some(peer) });
            let whole_sites = view.reachable_sites().map(|site| Target { site, server: None });
            let group = Rc::new(group);
            for (target_index, target) in peer_servers.chain(whole_sites).enumerate() {
                let gain = present_traffic - traffic_at(target);
                if gain > MIN_GAIN * present_traffic {
                    candidates.push(Candidate { group: group.clone(), target, target_index, gain });
                }
            }
        }
        let too_large = candidates.extract_if(.., |it| !it.may_fit(remote)).collect();
        Self { from, candidates: candidates.into(), too_large }
    }

    /// Takes the move that saves the most traffic, among those not known to fail.
    pub(super) fn take_best(
        &mut self,
        view: LocalView,
        app: &App,
        placed_on: &NodeServers,
        remote: &RemoteState,
    ) -> Option<Move> {
        self.candidates.extend(self.too_large.extract_if(.., |it| it.may_fit(remote)));
        loop {
            let candidate = self.candidates.pop()?;
            if !candidate.may_fit(remote) {
                self.too_large.push(candidate);
                continue;
            }
            let target = candidate.target;
            // A link may have been cut since the moves were ranked.
            if target.server.is_none() && !view.reaches(target.site) {
                continue;
            }
            let proposal = (target, candidate.group.bolts.clone());
            if let Some(group) = candidate.group.with_next_replica(app, placed_on) {
                self.candidates.push(Candidate { group: Rc::new(group), ..candidate });
            }
            if !remote.refused.contains(&proposal) {
                return Some(Move { bolts: proposal.1, from: self.from, target });
            }
        }
    }
}

impl Candidate {
    fn may_fit(&self, remote: &RemoteState) -> bool {
        remote.free_cycles.get(&self.target).is_none_or(|&free| self.group.demand < free)
    }
}

/// The better move is the greater. In a tie, that has the earlier bolts, and then the earlier target.
impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_gain = self.gain.total_cmp(&other.gain);
        by_gain
            .then_with(|| other.group.bolts.cmp(&self.group.bolts))
            .then(other.target_index.cmp(&self.target_index))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

impl Group {
    fn new(app: &App, bolts: Vec<NodeIndex>, last: Option<NodeIndex>) -> Self {
        Self { demand: bolts.iter().map(|&bolt| app.node(bolt).demand).sum(), bolts, last }
    }

    /// The same group, but with the next replica of its last bolt that is on the same server.
    fn with_next_replica(&self, app: &App, placed_on: &NodeServers) -> Option<Self> {
        let last = self.last?;
        let next = (last.0 + 1..app.nodes.len() as u32)
            .map(NodeIndex)
            .take_while(|&node| app.node(node).replica > 0)
            .find(|&node| placed_on[node] == placed_on[last])?;
        let bolts = self.bolts.iter().map(|&bolt| if bolt == last { next } else { bolt }).collect();
        Some(Self { bolts, last: Some(next), demand: self.demand })
    }
}

/// Replicas are consecutive nodes, so the first of them identifies their bolt.
fn first_replica(app: &App, node: NodeIndex) -> NodeIndex {
    NodeIndex(node.0 - app.node(node).replica)
}

/// Splits nodes that are in ascending order into the replicas of each bolt.
fn by_bolt<'n>(app: &App, nodes: &'n [NodeIndex]) -> impl Iterator<Item = &'n [NodeIndex]> {
    nodes.chunk_by(|&a, &b| first_replica(app, a) == first_replica(app, b))
}

/// The groups around the first replica that a server has of each bolt. Every bolt may go alone. With
/// `group_moves` it may also take along all the bolts there that feed it, or all the bolts there
/// that are connected to it.
fn movable_groups(
    app: &App,
    placed_on: &NodeServers,
    server: ServerIndex,
    group_moves: bool,
) -> Vec<Group> {
    let may_move = |node: NodeIndex| placed_on[node] == server && app.pin_of(node).is_none();
    let movable: Vec<_> = app.nodes.keys().filter(|&node| may_move(node)).collect();
    let mut groups = Vec::new();
    let mut in_connected_group = BTreeSet::new();
    for bolt in by_bolt(app, &movable).map(|replicas| replicas[0]) {
        groups.push(Group::new(app, vec![bolt], Some(bolt)));
        if !group_moves {
            continue;
        }
        let producers = |node| app.inputs(node).iter().map(|stream| stream.from);
        let upstream = reachable_from(app, bolt, producers, may_move);
        if upstream.len() > 1 {
            groups.push(Group::new(app, upstream, Some(bolt)));
        }
        if !in_connected_group.contains(&bolt) {
            let adjacent = |node| neighbours(app, node).map(|(other, _)| other);
            let connected = reachable_from(app, bolt, adjacent, may_move);
            if connected.len() > 1 {
                in_connected_group.extend(connected.iter().copied());
                groups.push(Group::new(app, connected, None));
            }
        }
    }
    groups
}

/// A depth-first search that enters only the nodes that are allowed, and follows the streams of one
/// replica of each bolt. The result is in ascending order.
fn reachable_from<Nodes: Iterator<Item = NodeIndex>>(
    app: &App,
    start: NodeIndex,
    successors: impl Fn(NodeIndex) -> Nodes,
    is_allowed: impl Fn(NodeIndex) -> bool,
) -> Vec<NodeIndex> {
    let mut is_reached: PerNode<bool> = ti_vec![false; app.nodes.len()];
    let mut is_followed = is_reached.clone();
    is_reached[start] = true;
    let mut reached = Vec::new();
    let mut stack = vec![start];
    while let Some(node) = stack.pop() {
        reached.push(node);
        if std::mem::replace(&mut is_followed[first_replica(app, node)], true) {
            continue;
        }
        for next in successors(node) {
            if !is_reached[next] && is_allowed(next) {
                is_reached[next] = true;
                stack.push(next);
            }
        }
    }
    reached.sort_unstable();
    reached
}

/// The nodes at the other ends of a node's streams, each with the stream's bits a second.
pub(super) fn neighbours(app: &App, node: NodeIndex) -> impl Iterator<Item = (NodeIndex, f64)> {
    let inputs = app.inputs(node).iter().map(|stream| (stream.from, stream.bps));
    inputs.chain(app.outputs(node).map(|stream| (stream.to, stream.bps)))
}

/// The bits a second between a group of bolts and each of its peers. A peer is a server that has a
/// neighbour of the group. The bolts must be in ascending order.
pub(super) fn bps_by_peer(
    app: &App,
    placed_on: &NodeServers,
    bolts: &[NodeIndex],
) -> BTreeMap<ServerIndex, f64> {
    let mut is_member: PerNode<bool> = ti_vec![false; app.nodes.len()];
    for &bolt in bolts {
        is_member[bolt] = true;
    }
    let mut peers = BTreeMap::new();
    let mut streams = Vec::new();
    for replicas in by_bolt(app, bolts) {
        let outside = neighbours(app, replicas[0]).filter(|&(other, _)| !is_member[other]);
        streams.clear();
        streams.extend(outside.map(|(other, bps)| (placed_on[other], bps)));
        streams.sort_by_key(|&(peer, _)| peer);
        for of_peer in streams.chunk_by(|a, b| a.0 == b.0) {
            let total = peers.entry(of_peer[0].0).or_default();
            // A product would round differently, and the last bit decides between equal moves.
            for _ in replicas {
                *total = of_peer.iter().fold(*total, |sum: f64, (_, bps)| sum + bps);
            }
        }
    }
    peers
}

#[cfg(test)]
mod tests;
