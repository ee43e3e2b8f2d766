//! The placement request, which is the one message that may change an application.
//!
//! The request travels from site to site like the token of a mutual exclusion algorithm. It carries
//! all that is known about its application, and only the site that has it may reserve, confirm or
//! release capacity for that application. So two changes to one application never overlap.

use super::cost_tables::{CostTable, Exclusion, bytes_of_tables};
use super::held::HeldReservations;
use super::local_view::LocalView;
use super::moves::{Move, RankedMoves, RemoteState};
use super::operations::{Operation, Operations};
use super::reservations::{AttemptId, Holder, Refusal, Reservation};
use super::sizes;
use crate::core::model::{
    App, NodeIndex, NodeServers, PerNode, Resource, ServerIndex, SiteIndex, UNPLACED,
};
use std::rc::Rc;

pub(super) struct Request {
    pub app: Rc<App>,
    pub placed_on: NodeServers,
    pub phase: Phase,
    pub progress: PlacementProgress,
    pub remote: RemoteState,
    /// The source of a move keeps this while it waits for the reply, so it adds nothing to the size.
    pub ranked_moves: Option<RankedMoves>,
    /// The cost tables of the last round, which the sinks' sites need and only the home has seen.
    pub tables: Vec<CostTable>,
    /// The reservations of all the steps that have succeeded.
    pub held: HeldReservations,
    /// The reservations that the present step has made so far. A refusal releases them.
    pub tentative: Vec<Reservation>,
    /// The refusal that the present step has met, if any.
    pub refusal: Option<Refusal>,
    /// These are carried out, each at its reservation's site, before the phase is.
    pub operations: Operations,
    reservations_made: u32,
}

/// What is to be done with a request once it has no operations left.
pub(super) enum Phase {
    /// Choose a server for the current node of the first placement.
    ChooseServer,
    /// Go on to the next node if the choice could be reserved, or else deal with the refusal.
    CheckChoice,
    /// The first placement is confirmed, so the application runs and its bolts may migrate.
    Started,
    /// Look for the best move of the bolts on this server.
    FindMove(ServerIndex),
    /// The target's site chooses a server for the move, and reserves it.
    Offer(Move),
    /// The source's site learns which server was chosen, if any was.
    OfferReply(Move, Option<ServerIndex>),
    /// The bolts have stopped at the source, and travel in the request to this server.
    Handover(Move, ServerIndex),
    /// Tell the home that the application is settled.
    Done,
    /// Tell the home that the attempt has failed, and which site the next should leave out.
    Failed(Refusal, Option<Exclusion>),
}

/// How far the first placement has come. It takes the sinks first, and then the bolts from the last
/// to the first, so that each bolt's consumers are placed before it is.
pub(super) struct PlacementProgress {
    pub nodes_placed: usize,
    /// The site at which each node is to be tried.
    pub sites: PerNode<SiteIndex>,
    /// The reachable sites, from the home outwards. Without cost tables, a bolt tries them in turn.
    pub candidates: Vec<SiteIndex>,
    /// An index into `candidates`. A bolt starts where the bolt before it fitted.
    pub candidate: usize,
    /// How many sites have refused the current node, and the closest of their refusals.
    pub refusals: usize,
    pub closest_refusal: Option<Refusal>,
}

impl PlacementProgress {
    fn new(view: LocalView, app: &App) -> Self {
        let mut candidates: Vec<_> = view.reachable_sites().collect();
        candidates.sort_by_key(|&site| (site != view.site(), view.distance_key(site)));
        let first_site = |node| app.pin_of(node).map_or(view.site(), |pin| view.site_of(pin));
        Self {
            nodes_placed: 0,
            sites: app.nodes.keys().map(first_site).collect(),
            candidates,
            candidate: 0,
            refusals: 0,
            closest_refusal: None,
        }
    }

    /// Returns the node that is being placed, or `None` once all are placed.
    pub(super) fn current_node(&self, app: &App) -> Option<NodeIndex> {
        app.sinks.iter().chain(app.bolts.iter().rev()).nth(self.nodes_placed).copied()
    }
}

impl Request {
    /// Makes the request of a new attempt, at the home.
    pub(super) fn new(view: LocalView, app: Rc<App>, tables: Vec<CostTable>) -> Box<Self> {
        Box::new(Self {
            placed_on: app.pins.clone(),
            phase: Phase::ChooseServer,
            progress: PlacementProgress::new(view, &app),
            remote: RemoteState::default(),
            ranked_moves: None,
            held: HeldReservations::new(app.nodes.len()),
            app,
            tables,
            tentative: Vec::new(),
            refusal: None,
            operations: Operations::default(),
            reservations_made: 0,
        })
    }

    /// # Panics
    /// If the first placement has ended.
    pub(super) fn current_node(&self) -> NodeIndex {
        self.progress.current_node(&self.app).expect("a node is left to place")
    }

    /// Copies this site's route lengths into the request, if it has a part of the application.
    pub(super) fn record_routes(&mut self, view: LocalView) {
        let is_here =
            |&server: &ServerIndex| server != UNPLACED && view.site_of(server) == view.site();
        if !self.remote.hops.contains_key(&view.site()) && self.placed_on.iter().any(is_here) {
            self.remote.hops.insert(view.site(), view.hops().to_vec());
        }
    }

    /// Queues the reservations that it takes to put some nodes on a local server: their cycles and
    /// memory, and the routes of their streams to the nodes that are already placed elsewhere. The nodes
    /// must be in ascending order.
    pub(super) fn queue_reservations(
        &mut self,
        view: LocalView,
        nodes: &[NodeIndex],
        server: ServerIndex,
    ) {
        let app = self.app.clone();
        for &node in nodes {
            if !app.is_pinned(node) {
                self.queue_bolt(view.site(), node, server);
            }
            for stream in app.inputs(node).iter().chain(app.outputs(node)) {
                let is_input = stream.to == node;
                let other = if is_input { stream.from } else { stream.to };
                let other_server = self.placed_on[other];
                let is_elsewhere = other_server != UNPLACED && other_server != server;
                if !is_elsewhere || nodes.binary_search(&other).is_ok() {
                    continue;
                }
                let other_site = view.site_of(other_server);
                let route =
                    if is_input { view.route_from(other_site) } else { view.route_to(other_site) };
                let holder = Holder::Stream { from: stream.from, to: stream.to };
                for crossing in route {
                    let channel = Resource::Channel(crossing.channel);
                    self.queue_reserve(crossing.from, holder, channel, stream.bps);
                    // A local network starts and ends at one site, and is reserved only once.
                    if crossing.to != crossing.from {
                        self.queue_reserve(crossing.to, holder, channel, stream.bps);
                    }
                }
            }
        }
    }

    fn queue_bolt(&mut self, site: SiteIndex, bolt: NodeIndex, server: ServerIndex) {
        let node = self.app.node(bolt);
        let memory = node.needs.as_ref().map_or(0.0, |needs| needs.memory_bytes);
        self.queue_reserve(site, Holder::Bolt(bolt), Resource::Server(server), node.demand);
        if memory > 0.0 {
            self.queue_reserve(site, Holder::Bolt(bolt), Resource::Memory(server), memory);
        }
    }

    fn queue_reserve(&mut self, site: SiteIndex, holder: Holder, resource: Resource, amount: f64) {
        self.reservations_made += 1;
        let number = self.reservations_made;
        let reservation = Reservation { number, site, holder, resource, amount };
        self.operations.queue(Operation::Reserve, [reservation]);
    }

    /// Ends the present step with a refusal. Its remaining operations are dropped, and what it has
    /// reserved is queued for release.
    pub(super) fn roll_back(&mut self, refusal: Refusal) {
        self.refusal = Some(refusal);
        self.operations = Operations::default();
        let tentative = std::mem::take(&mut self.tentative);
        self.operations.queue(Operation::Release, tentative);
    }

    /// Returns the nearest site with an operation, or else the site that carries out the phase.
    pub(super) fn next_site(&self, view: LocalView, attempt: AttemptId) -> SiteIndex {
        if let Some(nearest) = self.operations.nearest_site(view) {
            return nearest;
        }
        match &self.phase {
            Phase::ChooseServer => self.progress.sites[self.current_node()],
            Phase::CheckChoice | Phase::Started => view.site(),
            Phase::FindMove(server) | Phase::Handover(_, server) => view.site_of(*server),
            Phase::Offer(proposal) => proposal.target.site,
            Phase::OfferReply(proposal, _) => view.site_of(proposal.from),
            Phase::Done | Phase::Failed(..) => attempt.home,
        }
    }

    /// During a handover, the size includes the state of the bolts that travel.
    pub(super) fn bytes(&self) -> f64 {
        let reservations = self.held.len() + self.tentative.len() + self.operations.len();
        let own_bytes = sizes::of_app(&self.app)
            + sizes::RESERVATION * reservations
            + bytes_of_tables(&self.tables)
            + self.remote.bytes();
        let state_bytes = match &self.phase {
            Phase::Handover(proposal, _) => {
                proposal.bolts.iter().map(|&bolt| self.app.node(bolt).state_bytes).sum()
            }
            _ => 0.0,
        };
        own_bytes as f64 + state_bytes
    }
}
