//! Migration of running bolts towards their traffic, singly or in groups, after Tziritas and others,
//! "Single and Group Agent Migration" (2014).
//!
//! It is a local search that takes the best move of one server at a time. A move is a handshake in
//! three steps: the source offers the bolts, the target reserves capacity and replies, and only then
//! do the bolts stop at the source and start at the target.
//!
//! Each function that handles a phase of the request returns the next phase.

use super::context::{AppEvent, Context};
use super::cost_tables::cheapest;
use super::local_view::LocalView;
use super::moves::{Move, RankedMoves, RemoteState, bps_by_peer, neighbours};
use super::operations::Operation;
use super::request::{Phase, Request};
use super::reservations::{AttemptId, Holder, Refusal, ReservationTable};
use crate::core::keyed::inserted;
use crate::core::model::{NodeIndex, Obstacle, Resource, ServerIndex};
use std::collections::BTreeSet;

/// An application stops migrating after this many refused moves for each of its bolts.
const MAX_REFUSALS_PER_BOLT: usize = 8;

/// Starts the migration of an application that has just begun to run.
pub(super) fn start(context: &mut Context, attempt: AttemptId, request: &mut Request) -> Phase {
    context.log(attempt, AppEvent::Started);
    let app = request.app.clone();
    if context.config.migrates(&app) {
        add_to_worklist(request, app.bolts.iter().copied());
    }
    next_in_worklist(context.view, request)
}

/// At the source, offers the best move of a server's bolts if any saves traffic.
pub(super) fn find_move(context: &Context, request: &mut Request, server: ServerIndex) -> Phase {
    let view = context.view;
    let Request { app, placed_on, remote, ranked_moves, .. } = request;
    ranked_moves.take_if(|it| it.from != server);
    let moves = ranked_moves.get_or_insert_with(|| {
        RankedMoves::new(view, app, placed_on, remote, server, context.config.group_moves)
    });
    if let Some(proposal) = moves.take_best(view, app, placed_on, remote) {
        return Phase::Offer(proposal);
    }
    request.remote.worklist.remove(&server);
    next_in_worklist(view, request)
}

/// At the target, chooses a server for the bolts on offer, and queues the reservations.
pub(super) fn answer_offer(
    context: &mut Context,
    attempt: AttemptId,
    request: &mut Request,
    reservations: &ReservationTable,
    proposal: Move,
) -> Phase {
    let view = context.view;
    let peers = bps_by_peer(&request.app, &request.placed_on, &proposal.bolts);
    let mut options = Vec::new();
    let mut closest_refusal = None;
    let mut most_free_cycles = 0.0f64;
    for server in view.servers() {
        if server == proposal.from || proposal.target.server.is_some_and(|it| it != server) {
            continue;
        }
        match reservations.check_server(view, attempt, server, &request.app, &proposal.bolts) {
            Ok(()) => {
                let traffic = peers.iter().map(|(&peer, &bps)| view.traffic(bps, server, peer));
                options.push((server, traffic.sum()));
            }
            Err(refusal) => {
                most_free_cycles = most_free_cycles.max(free_cycles(refusal));
                closest_refusal = Refusal::closest(Some(refusal), closest_refusal);
            }
        }
    }
    let chosen = cheapest(options).map(|(server, _)| server);
    if let Some(server) = chosen {
        request.queue_reservations(view, &proposal.bolts, server);
    } else {
        context.log_refusal(attempt, closest_refusal);
        request.remote.free_cycles.insert(proposal.target, most_free_cycles);
    }
    Phase::OfferReply(proposal, chosen)
}

/// A refusal for any other reason than a lack of cycles puts no bound on the free cycles.
fn free_cycles(refusal: Refusal) -> f64 {
    match refusal.obstacle {
        Obstacle::Full { resource: Resource::Server(_), free, .. } => free,
        _ => f64::INFINITY,
    }
}

/// At the source, stops the bolts if everything that they need at the target is reserved.
pub(super) fn start_handover(
    view: LocalView,
    attempt: AttemptId,
    request: &mut Request,
    reservations: &mut ReservationTable,
    proposal: Move,
    chosen: Option<ServerIndex>,
) -> Phase {
    let (None, Some(to)) = (request.refusal.take(), chosen) else {
        request.remote.refused.insert((proposal.target, proposal.bolts));
        return next_in_worklist(view, request);
    };
    for reservation in request.held.take(&proposal.bolts, |it| matches!(it, Holder::Bolt(_))) {
        reservations.release(attempt, reservation.number);
    }
    Phase::Handover(proposal, to)
}

/// At the target, starts the bolts, and queues the release of their streams' old routes.
pub(super) fn finish_handover(
    context: &mut Context,
    attempt: AttemptId,
    request: &mut Request,
    Move { bolts, from, .. }: Move,
    to: ServerIndex,
) -> Phase {
    let app = request.app.clone();
    let view = context.view;
    for &bolt in &bolts {
        request.placed_on[bolt] = to;
    }
    request.ranked_moves = None;
    let old_routes = request.held.take(&bolts, |it| matches!(it, Holder::Stream { .. }));
    request.operations.queue(Operation::Confirm, request.tentative.iter().copied());
    request.operations.queue(Operation::Release, old_routes);
    request.held.add(std::mem::take(&mut request.tentative));

    // The bolts that moved, their neighbours and those left behind may all have a better move now.
    let mut affected = bolts.clone();
    affected.extend(bolts.iter().flat_map(|&bolt| neighbours(&app, bolt)).map(|(node, _)| node));
    affected.extend(app.bolts.iter().filter(|&&bolt| request.placed_on[bolt] == from));
    request.remote.worklist.remove(&from);
    add_to_worklist(request, affected);

    let sites_in_use: BTreeSet<_> = inserted(request.placed_on.iter().map(|&it| view.site_of(it)));
    request.remote.hops.retain(|site, _| sites_in_use.contains(site));
    context.log(attempt, AppEvent::Moved { bolts, from, to });
    next_in_worklist(view, request)
}

/// Adds the servers of those nodes that are free to move.
fn add_to_worklist(request: &mut Request, nodes: impl IntoIterator<Item = NodeIndex>) {
    for node in nodes {
        if request.app.pin_of(node).is_none() {
            request.remote.worklist.insert(request.placed_on[node]);
        }
    }
}

/// Goes on with the nearest server of the worklist, or ends the migration.
fn next_in_worklist(view: LocalView, request: &Request) -> Phase {
    let RemoteState { worklist, refused, .. } = &request.remote;
    if refused.len() >= MAX_REFUSALS_PER_BOLT * request.app.bolts.len() {
        return Phase::Done;
    }
    let nearest = worklist.iter().copied().min_by_key(|&server| {
        let site = view.site_of(server);
        (site != view.site(), view.distance_key(site))
    });
    nearest.map_or(Phase::Done, Phase::FindMove)
}
