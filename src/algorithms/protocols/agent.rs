//! The agent at one site: its state, and the dispatch of each message to the code that handles it.

use super::config::Config;
use super::context::Context;
use super::cost_tables::{CostQuery, CostReply, KnownCost, RoundResult, SiteCosts};
use super::home::Home;
use super::local_view::LocalView;
use super::message::{Message, Payload};
use super::operations::Operation;
use super::request::{Phase, Request};
use super::reservations::{AttemptId, ReservationTable};
use super::transport::{Frame, Received, Transport};
use super::{first_placement, migration};
use crate::core::model::{ChannelIndex, Resource, SiteIndex};
use std::collections::BTreeMap;

pub(super) struct Agent {
    pub transport: Transport,
    pub reservations: ReservationTable,
    pub home: Home,
    /// A home places one application at a time, so only its latest attempt's costs are kept.
    costs_by_home: BTreeMap<SiteIndex, SiteCosts>,
    /// For each application, the attempts with a lower number than this are aborted.
    first_live_attempt: BTreeMap<usize, u32>,
}

/// What an agent knows at one moment, for display.
pub(crate) struct AgentState {
    pub resources: Vec<ResourceLoad>,
    /// The length of the route to each other site that can be reached.
    pub hops: Vec<(SiteIndex, f32)>,
    pub costs: Vec<KnownCost>,
    /// The applications that it has still to place, starting with the one under way.
    pub queued_apps: Vec<usize>,
    pub unacknowledged_frames: usize,
}

pub(crate) struct ResourceLoad {
    pub resource: Resource,
    pub confirmed: f64,
    pub unconfirmed: f64,
}

impl Agent {
    pub(super) fn new(config: Config) -> Self {
        Self {
            transport: Transport::default(),
            reservations: ReservationTable::new(config.honours_reservations),
            home: Home::default(),
            costs_by_home: BTreeMap::new(),
            first_live_attempt: BTreeMap::new(),
        }
    }

    /// Handles a frame, and returns whether it brought a packet that had not come before.
    pub(super) fn on_frame(&mut self, context: &mut Context, frame: Frame) -> bool {
        match self.transport.receive(context.view, frame) {
            Received::Message(message) => {
                self.on_message(context, message);
                true
            }
            Received::Forwarded => true,
            Received::Ack | Received::Duplicate => false,
        }
    }

    /// Sends the messages in the outbox. One to this site itself is handled at once, and is free.
    pub(super) fn flush_outbox(&mut self, context: &mut Context) {
        while let Some(message) = context.outbox.pop_front() {
            if message.to == message.from {
                self.on_message(context, message);
            } else {
                self.transport.send(context.view, message);
            }
        }
    }

    pub(super) fn knows_as_aborted(&self, attempt: AttemptId) -> bool {
        self.first_live_attempt.get(&attempt.app).is_some_and(|&first| attempt.number < first)
    }

    fn on_message(&mut self, context: &mut Context, message: Message) {
        let Message { attempt, from, payload, .. } = message;
        if self.knows_as_aborted(attempt) || !context.view.reaches(attempt.home) {
            return;
        }
        match payload {
            Payload::CostQuery(query) => self.on_cost_query(context, attempt, from, query),
            Payload::CostReply(reply) => self.on_cost_reply(context, attempt, reply),
            Payload::Request(request) => self.on_request(context, attempt, request),
            Payload::Abort => {
                self.abort_before(attempt);
                context.send(attempt, from, Payload::Aborted);
            }
            Payload::Aborted => self.home.on_aborted(context, attempt, from),
        }
    }

    fn on_cost_query(
        &mut self,
        context: &mut Context,
        attempt: AttemptId,
        parent: SiteIndex,
        query: CostQuery,
    ) {
        let view = context.view;
        for &child in query.children_of(view.site()) {
            context.send(attempt, child, Payload::CostQuery(query.clone()));
        }
        let earlier = self.costs_by_home.remove(&attempt.home);
        let mut costs = SiteCosts::start_round(view, attempt, parent, query, earlier);
        let own_reply = costs.compute_local_costs(view, &self.reservations);
        self.costs_by_home.insert(attempt.home, costs);
        self.on_cost_reply(context, attempt, own_reply);
    }

    fn on_cost_reply(&mut self, context: &mut Context, attempt: AttemptId, reply: CostReply) {
        let costs = self.costs_by_home.get_mut(&attempt.home);
        let Some(costs) = costs.filter(|costs| costs.attempt == attempt) else { return };
        let Some(merged) = costs.add_reply(reply) else { return };
        if context.view.site() != attempt.home {
            context.send(attempt, costs.parent, Payload::CostReply(merged));
            return;
        }
        match costs.query.end_round(merged) {
            RoundResult::NextRound(query) => {
                context.send(attempt, attempt.home, Payload::CostQuery(query));
            }
            RoundResult::Complete(app, tables) => {
                let request = Request::new(context.view, app, tables);
                context.send(attempt, attempt.home, Payload::Request(request));
            }
            RoundResult::NoSite(refusal) => self.home.on_failure(context, refusal, None),
        }
    }

    /// Takes a request through all that can be done at this site, and then sends it on.
    fn on_request(&mut self, context: &mut Context, attempt: AttemptId, mut request: Box<Request>) {
        let view = context.view;
        loop {
            self.apply_operations(context, attempt, &mut request);
            if context.config.migrates(&request.app) {
                request.record_routes(view);
            }
            let next_site = request.next_site(view, attempt);
            if next_site != view.site() {
                context.send(attempt, next_site, Payload::Request(request));
                return;
            }
            let reservations = &mut self.reservations;
            request.phase = match std::mem::replace(&mut request.phase, Phase::Done) {
                Phase::ChooseServer => {
                    let costs = self.costs_by_home.get_mut(&attempt.home);
                    first_placement::choose_server(
                        context,
                        attempt,
                        &mut request,
                        reservations,
                        costs,
                    )
                }
                Phase::CheckChoice => first_placement::check_choice(context, attempt, &mut request),
                Phase::Started => migration::start(context, attempt, &mut request),
                Phase::FindMove(server) => migration::find_move(context, &mut request, server),
                Phase::Offer(proposal) => {
                    migration::answer_offer(context, attempt, &mut request, reservations, proposal)
                }
                Phase::OfferReply(proposal, to) => migration::start_handover(
                    view,
                    attempt,
                    &mut request,
                    reservations,
                    proposal,
                    to,
                ),
                Phase::Handover(proposal, to) => {
                    migration::finish_handover(context, attempt, &mut request, proposal, to)
                }
                Phase::Done => return self.home.on_success(context, *request),
                Phase::Failed(refusal, exclusion) => {
                    return self.home.on_failure(context, Some(refusal), exclusion);
                }
            };
        }
    }

    /// Carries out those of a request's operations that are for this site.
    fn apply_operations(
        &mut self,
        context: &mut Context,
        attempt: AttemptId,
        request: &mut Request,
    ) {
        let view = context.view;
        for (operation, reservation) in request.operations.take(view.site()) {
            match operation {
                Operation::Confirm => self.reservations.confirm(attempt, reservation),
                Operation::Release => self.reservations.release(attempt, reservation.number),
                Operation::Reserve => match self.reservations.reserve(view, attempt, reservation) {
                    Ok(()) => request.tentative.push(reservation),
                    Err(refusal) => {
                        context.log_refusal(attempt, Some(refusal));
                        request.roll_back(refusal);
                        // Some of the releases that this has queued may be for this site.
                        return self.apply_operations(context, attempt, request);
                    }
                },
            }
        }
    }

    /// Releases all that the application's earlier attempts hold, and ignores their messages from now on.
    fn abort_before(&mut self, attempt: AttemptId) {
        self.first_live_attempt.insert(attempt.app, attempt.number);
        self.reservations.release_before(attempt);
    }

    /// Reacts to a cut link, which the routing table already leaves out. `channels` are its two
    /// directions, and the first of them identifies the link.
    pub(super) fn on_link_cut(&mut self, context: &mut Context, channels: [ChannelIndex; 2]) {
        let view = context.view;
        self.transport.close(channels[0]);
        // A home that cannot be reached can never send its abort.
        self.reservations.release_where(|attempt| !view.reaches(attempt.home));
        self.costs_by_home.clear();
        for attempt in self.home.on_link_cut(context, channels) {
            self.abort_before(attempt);
        }
    }

    pub(super) fn state(&self, view: LocalView) -> AgentState {
        let mut totals = self.reservations.totals.clone();
        // Idle servers are listed too.
        for server in view.servers() {
            totals.entry(Resource::Server(server)).or_default();
        }
        let resources = totals.into_iter().map(|(resource, totals)| ResourceLoad {
            resource,
            confirmed: totals.confirmed.max(0.0),
            unconfirmed: totals.unconfirmed.max(0.0),
        });
        let other_sites = view.reachable_sites().filter(|&site| site != view.site());
        AgentState {
            resources: resources.collect(),
            hops: other_sites.map(|site| (site, view.hops()[site])).collect(),
            costs: self.costs_by_home.values().flat_map(SiteCosts::known_costs).collect(),
            queued_apps: self.home.queued_apps().collect(),
            unacknowledged_frames: self.transport.unacknowledged().count(),
        }
    }
}
