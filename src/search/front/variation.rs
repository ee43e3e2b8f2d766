//! The phase that lasts as long as the budget does. It is a Pareto local search: take a point of
//! the front, switch a server off or on, and improve the result under a weighted sum of delay and
//! outlay. The order of the tables below is part of what a seed means.

use super::servers_on::ServersOn;
use super::state::State;
use crate::core::model::{Layout, PerServer, ServerIndex};
use crate::core::random::Random;
use crate::search::archive::Archive;
use crate::search::encoding;
use crate::search::evaluator::Evaluator;
use crate::search::knee::knee;
use crate::search::local::{AllowedServers, LocalSearch};
use crate::search::objective::Objective;
use crate::search::outlay::OutlayModel;
use crate::search::sampling::{once_in, pick, pick_weighted};
use crate::search::solution::Solution;
use serde::{Deserialize, Serialize};
use typed_index_collections::ti_vec;

/// If no server is switched, one variation in this many still does without verified moves.
const UNVERIFIED_ODDS: usize = 3;
/// One replacement in this many must be at the site of the server that it replaces.
const SAME_SITE_ODDS: usize = 3;
/// A server's chance of being switched on falls with its idle rate, raised to one of these powers.
const POWERS_OF_IDLE_RATE: [u32; 2] = [1, 3];
/// The price of outlay is the front's slope, times ten to a power between these two.
const LEAST_PRICE_EXPONENT: f64 = -1.0;
const MOST_PRICE_EXPONENT: f64 = 1.0;
/// At the cheap end it may be far higher, so that the front can grow longer.
const MOST_PRICE_EXPONENT_AT_THE_END: f64 = 4.0;

/// The point of the front that a variation starts from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Start {
    Fastest,
    Cheapest,
    Knee,
    Any,
    /// A point that adds much hypervolume, which deserves more effort than a flat stretch.
    Corner,
}

const STARTS: [(Start, usize); 5] = [
    (Start::Fastest, 3),
    (Start::Cheapest, 3),
    (Start::Knee, 1),
    (Start::Any, 2),
    (Start::Corner, 11),
];

/// Walks make more variations, and so can spare more of them for the flat stretches.
pub(super) const STARTS_OF_WALKS: [(Start, usize); 5] = [
    (Start::Fastest, 4),
    (Start::Cheapest, 3),
    (Start::Knee, 1),
    (Start::Any, 8),
    (Start::Corner, 11),
];

/// What a variation does to the set of servers that are on.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Nothing,
    Drop,
    Swap,
    Add,
}

const CHANGES: [(Change, usize); 4] =
    [(Change::Nothing, 2), (Change::Drop, 3), (Change::Swap, 3), (Change::Add, 2)];

/// A point of the front, and the objective under which it is to be varied.
#[derive(Serialize, Deserialize)]
pub(super) struct Origin {
    pub start: Start,
    #[serde(with = "encoding")]
    pub layout: Layout,
    #[serde(with = "encoding")]
    outlay_price: f64,
}

/// The servers that a local search may use, and how it moves.
pub(super) struct Variation<'p> {
    pub allowed: AllowedServers<'p>,
    /// The server that is allowed now, and was off.
    pub opened: Option<ServerIndex>,
    pub verifies_moves: bool,
}

impl Origin {
    pub(super) fn draw(model: OutlayModel, starts: &[(Start, usize)], state: &mut State) -> Self {
        let State { archive, random, .. } = state;
        let start = pick_weighted(starts, random);
        let point = index_of(start, archive, random);
        let outlay_price = match start {
            Start::Fastest => 0.0,
            _ => delay_per_outlay(&archive.points, point, random) * model.period(),
        };
        Self { start, layout: archive.points[point].layout.clone(), outlay_price }
    }

    pub(super) fn objective<'p>(&self, model: OutlayModel<'p>) -> Objective<'p> {
        Objective::total_delay(model, self.outlay_price)
    }
}

impl<'p> Variation<'p> {
    pub(super) fn draw(start: Start, evaluator: &Evaluator<'p>, state: &mut State) -> Self {
        let State { random, work, .. } = state;
        let model = evaluator.objective.model;
        let network = &model.problem.network;
        if start == Start::Fastest {
            let verifies_moves = !once_in(UNVERIFIED_ODDS, random);
            return Self { allowed: AllowedServers::all(network), opened: None, verifies_moves };
        }
        let mut servers = ServersOn::of(model.problem, evaluator.layout());
        let Switched { off, on } = switch_servers(model, &mut servers, random);
        *work += network.servers().len() as u64;
        let recommended = on.or_else(|| an_efficient_server(model, &servers, random));
        let mut allowed = AllowedServers::new(network, servers.is_on);
        allowed.recommended.extend(recommended);
        let verifies_moves = off.is_none() && on.is_none() && !once_in(UNVERIFIED_ODDS, random);
        Self { allowed, opened: on, verifies_moves }
    }
}

/// Makes one variation of a point, with whole passes of the local search.
pub(super) fn vary(model: OutlayModel, state: &mut State) {
    let origin = Origin::draw(model, &STARTS, state);
    let evaluator = Evaluator::of_layout(origin.objective(model), origin.layout);
    let variation = Variation::draw(origin.start, &evaluator, state);
    let mut search = LocalSearch::new(evaluator, variation.allowed);
    if variation.verifies_moves {
        state.improve_with_verified_moves(&mut search);
    } else {
        state.improve(search);
    }
}

fn index_of(start: Start, archive: &Archive, random: &mut Random) -> usize {
    match start {
        Start::Fastest => 0,
        Start::Cheapest => archive.points.len() - 1,
        Start::Knee => knee(&archive.points),
        Start::Any => random.below(archive.points.len()),
        Start::Corner => {
            let areas = archive.hypervolume_contributions();
            let weights: Vec<f64> = areas.into_iter().map(f64::sqrt).collect();
            random.weighted(&weights).unwrap_or(0)
        }
    }
}

/// How much delay one unit of outlay is worth near a point, with a random factor.
fn delay_per_outlay(points: &[Solution], point: usize, random: &mut Random) -> f64 {
    let last = points.len() - 1;
    let faster = &points[point.saturating_sub(1)];
    let slower = &points[(point + 1).min(last)];
    let mut slope = (slower.delay() - faster.delay()) / (faster.outlay - slower.outlay);
    if !slope.is_finite() {
        slope = faster.delay() / faster.outlay;
    }
    let most = if point == last { MOST_PRICE_EXPONENT_AT_THE_END } else { MOST_PRICE_EXPONENT };
    let price = slope * libm::exp10(random.between([LEAST_PRICE_EXPONENT, most]));
    if price.is_finite() { price } else { 1.0 }
}

struct Switched {
    off: Option<ServerIndex>,
    on: Option<ServerIndex>,
}

/// May switch a wasteful server off, and may switch a cheap one on.
fn switch_servers(model: OutlayModel, servers: &mut ServersOn, random: &mut Random) -> Switched {
    let network = &model.problem.network;
    let change = pick_weighted(&CHANGES, random);

    let mut wastes: PerServer<f64> = ti_vec![0.0; network.servers().len()];
    for server in servers.optional() {
        wastes[server] = servers.waste(model, server);
    }
    let wasteful = random.weighted(&wastes.raw).map(ServerIndex::from);
    let off = wasteful.filter(|_| matches!(change, Change::Drop | Change::Swap));

    let only_site = off.map(|it| network.site_of(it)).filter(|_| once_in(SAME_SITE_ODDS, random));
    let power = pick(&POWERS_OF_IDLE_RATE, random);
    let appeal = |server: ServerIndex| {
        if servers.is_on[server] || only_site.is_some_and(|it| it != network.site_of(server)) {
            return 0.0;
        }
        // `powi` may round differently from one platform to another.
        let drawback: f64 = (0..power).map(|_| 1.0 + model.idle_rate(server)).product();
        1.0 / drawback
    };
    let appeals: Vec<f64> = model.problem.servers().map(appeal).collect();
    let appealing = random.weighted(&appeals).map(ServerIndex::from);
    let on = appealing.filter(|_| matches!(change, Change::Swap | Change::Add));

    if let Some(server) = off {
        servers.is_on[server] = false;
    }
    if let Some(server) = on {
        servers.is_on[server] = true;
    }
    Switched { off, on }
}

/// Of a random half of the servers that are on, the one whose load adds the least to the outlay.
fn an_efficient_server(
    model: OutlayModel,
    servers: &ServersOn,
    random: &mut Random,
) -> Option<ServerIndex> {
    let half = model.problem.servers().filter(|&it| servers.is_on[it] && once_in(2, random));
    half.min_by(|&a, &b| model.mean_slope(a).total_cmp(&model.mean_slope(b)))
}
