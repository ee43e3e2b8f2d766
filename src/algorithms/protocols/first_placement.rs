//! An application's first placement, one node at a time from its sinks back to its spouts.
//!
//! With cost tables, this is the backward pass of the dynamic programme: the site of each node
//! chooses the sites of the bolts that feed it. Without them it is a next fit over the sites, from
//! the home outwards. No bolt starts until all are reserved.
//!
//! Each function that handles a phase of the request returns the next phase.

use super::context::{AppEvent, Context};
use super::cost_tables::{Exclusion, SiteCosts, cheapest};
use super::local_view::LocalView;
use super::operations::Operation;
use super::request::{Phase, Request};
use super::reservations::{AttemptId, Refusal, ReservationTable};
use crate::algorithms::mcfa::{kept_stream, tree_inputs};
use crate::core::model::{ServerIndex, UNPLACED};

/// Chooses a local server for the current node, and the sites of the bolts that feed it.
pub(super) fn choose_server(
    context: &mut Context,
    attempt: AttemptId,
    request: &mut Request,
    reservations: &ReservationTable,
    costs: Option<&mut SiteCosts>,
) -> Phase {
    let view = context.view;
    let node = request.current_node();
    let choice = if request.app.is_pinned(node) {
        Ok(request.app.pins[node])
    } else {
        cheapest_server(view, attempt, request, reservations, costs.as_deref())
    };
    let server = match choice {
        Ok(server) => server,
        Err(refusal) => {
            context.log_refusal(attempt, refusal);
            request.refusal = refusal;
            return Phase::CheckChoice;
        }
    };
    if let Some(costs) = costs {
        costs.add_tables(&request.tables);
        for stream in tree_inputs(&request.app, node) {
            if let Some(site) = costs.producer_site(view, stream, server) {
                request.progress.sites[stream.from] = site;
            }
        }
    }
    request.queue_reservations(view, &[node], server);
    request.placed_on[node] = server;
    Phase::CheckChoice
}

/// Finds the local server with room for the current bolt where its inputs and its output cause the
/// least traffic. The error is the closest refusal, or `None` at a site without servers.
fn cheapest_server(
    view: LocalView,
    attempt: AttemptId,
    request: &Request,
    reservations: &ReservationTable,
    costs: Option<&SiteCosts>,
) -> Result<ServerIndex, Option<Refusal>> {
    let bolt = request.current_node();
    let output = kept_stream(&request.app, bolt);
    let mut options = Vec::new();
    let mut closest_refusal = None;
    for server in view.servers() {
        if let Err(it) = reservations.check_server(view, attempt, server, &request.app, &[bolt]) {
            closest_refusal = Refusal::closest(Some(it), closest_refusal);
            continue;
        }
        let input_cost = match costs {
            Some(costs) => costs.local_cost(bolt, server).unwrap_or(f64::INFINITY),
            None => 0.0,
        };
        let output_cost = view.traffic(output.bps, server, request.placed_on[output.to]);
        options.push((server, input_cost + output_cost));
    }
    cheapest(options).map(|(server, _)| server).ok_or(closest_refusal)
}

/// Looks at whether the current node got all its reservations, and decides where to go from there.
pub(super) fn check_choice(
    context: &mut Context,
    attempt: AttemptId,
    request: &mut Request,
) -> Phase {
    let uses_tables = context.config.uses_cost_tables();
    let refusal = request.refusal.take();
    if refusal.is_none() && request.placed_on[request.current_node()] != UNPLACED {
        accept_choice(context, attempt, request);
    } else if let Some(failure) = reject_choice(request, refusal, uses_tables) {
        return failure;
    }
    let progress = &mut request.progress;
    let Some(next) = progress.current_node(&request.app) else {
        request.operations.queue(Operation::Confirm, request.held.to_vec());
        return Phase::Started;
    };
    if !uses_tables && request.app.pin_of(next).is_none() {
        progress.sites[next] = progress.candidates[progress.candidate];
    }
    Phase::ChooseServer
}

fn accept_choice(context: &mut Context, attempt: AttemptId, request: &mut Request) {
    let node = request.current_node();
    if !request.app.is_pinned(node) {
        context.log(attempt, AppEvent::Reserved { bolt: node, server: request.placed_on[node] });
    }
    request.held.add(std::mem::take(&mut request.tentative));
    let progress = &mut request.progress;
    progress.nodes_placed += 1;
    progress.refusals = 0;
    progress.closest_refusal = None;
    // Only the sinks' sites need the last tables, so the request need not carry them further.
    if progress.nodes_placed >= request.app.sinks.len() {
        request.tables.clear();
    }
}

/// Moves on to the next candidate site, or returns `Phase::Failed` if the node has no other to try.
fn reject_choice(
    request: &mut Request,
    refusal: Option<Refusal>,
    uses_tables: bool,
) -> Option<Phase> {
    let node = request.current_node();
    request.placed_on[node] = request.app.pins[node];
    let progress = &mut request.progress;
    progress.closest_refusal = Refusal::closest(refusal, progress.closest_refusal);
    progress.refusals += 1;
    progress.candidate = (progress.candidate + 1) % progress.candidates.len();

    let is_movable = request.app.pin_of(node).is_none();
    if !uses_tables && is_movable && progress.refusals < progress.candidates.len() {
        return None;
    }
    // The tables led here, so they have to be made again without this site.
    let exclusion =
        (uses_tables && is_movable).then(|| Exclusion { bolt: node, site: progress.sites[node] });
    let refusal = progress.closest_refusal.expect("the home and each pin have a server");
    request.operations.queue(Operation::Release, request.held.take_all());
    Some(Phase::Failed(refusal, exclusion))
}
