//! Chooses which servers to switch off and on. These are the drop, add and swap moves of facility
//! location, for any number of servers at once. A set is only proposed if it could hold the bolts.
//!
//! That is judged in several *dimensions*, which each add up over bolts and over servers. One is the
//! lesser of memory and θ × cycles, for some θ: on any server that fits, the bolts' sum of that is
//! no more than the server's own. Others count only the bolts that share the same tags.

use super::annealing::Annealed;
use super::changes::Change;
use crate::core::model::{Layout, Node, PerServer, Resource, ServerIndex, lesser};
use crate::core::random::Random;
use crate::search::bounds::always_on;
use crate::search::outlay::OutlayModel;
use crate::search::sampling::{once_in, pick};
use std::collections::BTreeSet;
use std::ops::Range;
use typed_index_collections::ti_vec;

/// The values of θ, as multiples of all the bolts' memory over their cycles.
const MEMORY_RATIOS: [f64; 4] = [0.4, 1.0, 2.5, 1e3];
/// Only this many sets of tags get dimensions of their own.
const MOST_TAG_SETS: usize = 4;
/// A server counts as meeting a need no more than this many times, even a need of 0.
const MOST_SUPPLY: f64 = 1e3;
/// Cycles that no dimension lacks count for this share of those that one does.
const SPARE_CYCLES_WORTH: f64 = 0.05;
/// A proposal is the most promising of one of these numbers of draws.
const DRAWS: [usize; 4] = [4, 20, 100, 400];
/// A draw closes one of these numbers of servers, or at times a random share of all.
const CLOSED_COUNTS: [usize; 8] = [0, 1, 1, 1, 1, 2, 2, 3];
const ANY_SHARE_ODDS: usize = 4;
/// Each server that it opens is the best value among one of these numbers of servers.
const TOURNAMENTS: [usize; 4] = [1, 2, 5, 20];
/// One draw in this many first opens servers at the sites of those that it closes.
const SAME_SITES_ODDS: usize = 3;
/// One proposal in this many may be of a set that was proposed before.
const REPEAT_ODDS: usize = 10;
/// A new server may save up to this many times an average server's share of the channels' rate.
const MOST_HOPE: f64 = 2.0;

/// Which of several changes is proposed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Preference {
    Cheapest,
    /// The one with the most cycles. Deadlines and full links need more than the bolts take.
    Roomiest,
}

/// It holds for one set of admitted applications.
pub(super) struct ServerSets {
    /// The share of the need that each server can meet, in each dimension. The first is cycles.
    supplies: PerServer<Vec<f64>>,
    /// These are on anyway, or have no idle rate.
    is_free: PerServer<bool>,
    /// A set's key is the exclusive or of its servers' keys.
    keys: PerServer<u64>,
    proposed: BTreeSet<u64>,
}

impl ServerSets {
    pub(super) fn new(model: OutlayModel, admitted: &Layout, random: &mut Random) -> Self {
        let problem = model.problem;
        let network = &problem.network;
        let apps = admitted.placed(problem);
        let bolts: Vec<&Node> =
            apps.flat_map(|(app, _)| app.bolts.iter().map(|&it| app.node(it))).collect();

        let all: PerServer<bool> = ti_vec![true; network.servers().len()];
        let mut groups = vec![(all, bolts.clone())];
        let mut tag_sets = Vec::new();
        for needs in bolts.iter().filter_map(|it| it.needs.as_deref()) {
            let tags = needs.tags();
            let is_new = tags.iter().any(|it| !it.is_empty()) && !tag_sets.contains(&tags);
            if is_new && needs.pin.is_none() && tag_sets.len() < MOST_TAG_SETS {
                tag_sets.push(tags);
                let allowed =
                    problem.servers().map(|it| needs.restriction_on(network, it).is_none());
                let has_them = |it: &&Node| it.needs.as_ref().is_some_and(|it| it.tags() == tags);
                groups.push((allowed.collect(), bolts.iter().copied().filter(has_them).collect()));
            }
        }

        let mut supplies: PerServer<Vec<f64>> = ti_vec![Vec::new(); network.servers().len()];
        for (allowed, group) in groups {
            let total = |size: &dyn Fn(f64, f64) -> f64| -> f64 {
                group.iter().map(|it| size(it.demand, it.memory_bytes())).sum()
            };
            let mut add_dimension = |size: &dyn Fn(f64, f64) -> f64| {
                let need = total(size);
                for (server, supply) in supplies.iter_mut_enumerated() {
                    let cycles = network.load_limit(Resource::Server(server));
                    let own = size(cycles, network.load_limit(Resource::Memory(server)));
                    supply.push(if allowed[server] {
                        lesser(MOST_SUPPLY, own / need)
                    } else {
                        0.0
                    });
                }
            };
            add_dimension(&|cycles, _| cycles);
            let ratio = total(&|_, memory| memory) / total(&|cycles, _| cycles);
            for factor in MEMORY_RATIOS.into_iter().filter(|_| ratio.is_normal()) {
                add_dimension(&|cycles, memory| lesser(memory, factor * ratio * cycles));
            }
        }

        let mut is_free = always_on(problem, admitted);
        for server in problem.servers() {
            is_free[server] |= model.idle_rate(server) == 0.0;
        }
        let key = |_| u64::from(random.word()) << u32::BITS | u64::from(random.word());
        let keys = problem.servers().map(key).collect();
        Self { supplies, is_free, keys, proposed: BTreeSet::new() }
    }

    /// The cycles a second that a layout puts on each server, or `None` if it puts no bolt there.
    fn demands(model: OutlayModel, layout: &Layout) -> PerServer<Option<f64>> {
        let mut demands = ti_vec![None; model.problem.servers().len()];
        for (app, placed_on) in layout.placed(model.problem) {
            for &bolt in &app.bolts {
                *demands[placed_on[bolt]].get_or_insert(0.0) += app.node(bolt).demand;
            }
        }
        demands
    }

    /// A number that two layouts share if they pay for the same servers.
    pub(super) fn key_of(&self, model: OutlayModel, layout: &Layout) -> u64 {
        let demands = Self::demands(model, layout);
        let paid = demands.keys().filter(|&it| demands[it].is_some() && !self.is_free[it]);
        paid.fold(0, |key, server| key ^ self.keys[server])
    }

    /// A change to a layout's servers that may raise its rate by less than `most_added`. It mostly
    /// leads to a set that was not proposed before.
    pub(super) fn propose(
        &mut self,
        model: OutlayModel,
        Annealed { layout, traffic_rate, .. }: &Annealed,
        (added_range, preference): (Range<f64>, Preference),
        random: &mut Random,
        work: &mut u64,
    ) -> Option<Change> {
        let demands = Self::demands(model, layout);
        let (mut on, mut off) = (Vec::new(), Vec::new());
        let mut supply = vec![0.0; self.supplies.first()?.len()];
        let (mut demand, mut load_rate, mut limit) = (0.0, 0.0, 0.0);
        let limit_of = |server| model.problem.network.load_limit(Resource::Server(server));
        for server in model.problem.servers() {
            if demands[server].is_some() || self.is_free[server] {
                add(&mut supply, &self.supplies[server], 1.0);
            }
            if let Some(own) = demands[server] {
                demand += own;
                load_rate += model.load_rate(server, own);
                limit += limit_of(server);
            }
            if !self.is_free[server] {
                if demands[server].is_some() { &mut on } else { &mut off }.push(server);
            }
        }
        // A server's price includes what a usual load costs on it more than on the others.
        let price = |server| {
            let usual = lesser(demand, limit_of(server) * demand / limit);
            let elsewhere = if demand > 0.0 { load_rate * usual / demand } else { 0.0 };
            model.idle_rate(server) + model.load_rate(server, usual) - elsewhere
        };
        let prices: PerServer<f64> = model.problem.servers().map(price).collect();
        *work += (2 * prices.len() + model.problem.bolt_count()) as u64;

        let surplus: Vec<f64> = supply.iter().map(|it| it - 1.0).collect();
        // A new server may shorten routes, which only annealing can tell.
        let hope = MOST_HOPE * random.unit() * traffic_rate / on.len().max(1) as f64;
        let key = self.key_of(model, layout);
        let may_repeat = once_in(REPEAT_ODDS, random);
        let draws = pick(&DRAWS, random);
        let mut best = (f64::INFINITY, None);
        for drawn in 0..DRAWS[DRAWS.len() - 1] {
            if drawn >= draws && best.1.is_some() {
                break;
            }
            let servers = [&mut on[..], &mut off];
            let drawn =
                self.draw(model, servers, &prices, (surplus.clone(), preference), random, work);
            let Some(change) = drawn else { continue };
            let sum = |servers: &[ServerIndex]| servers.iter().map(|&it| prices[it]).sum::<f64>();
            let hoped = if change.opened.is_empty() { 0.0 } else { hope * random.unit() };
            let added = sum(&change.opened) - sum(&change.closed) - hoped;
            let changed = change.closed.iter().chain(&change.opened);
            let new_key = changed.fold(key, |key, &server| key ^ self.keys[server]);
            let rank = match preference {
                Preference::Cheapest => added,
                Preference::Roomiest => {
                    let cycles =
                        |it: &[ServerIndex]| it.iter().map(|&it| limit_of(it)).sum::<f64>();
                    cycles(&change.closed) - cycles(&change.opened)
                }
            };
            let is_new = new_key != key && (may_repeat || !self.proposed.contains(&new_key));
            let is_in_range =
                added < added_range.end && (added > added_range.start || change.closed.len() <= 1);
            if is_in_range && rank < best.0 && is_new {
                best = (rank, Some((change, new_key)));
            }
        }
        let (change, key) = best.1?;
        self.proposed.insert(key);
        Some(change)
    }

    /// Closes some servers at random, and opens others until no dimension's surplus is below 0.
    fn draw(
        &self,
        model: OutlayModel,
        [on, off]: [&mut [ServerIndex]; 2],
        prices: &PerServer<f64>,
        (mut surplus, preference): (Vec<f64>, Preference),
        random: &mut Random,
        work: &mut u64,
    ) -> Option<Change> {
        let count = if once_in(ANY_SHARE_ODDS, random) {
            (libm::pow(on.len() as f64 + 1.0, random.unit()) as usize).min(on.len())
        } else {
            pick(&CLOSED_COUNTS, random).min(on.len())
        };
        for at in 0..count {
            on.swap(at, at + random.below(on.len() - at));
            add(&mut surplus, &self.supplies[on[at]], -1.0);
        }
        *work += 8 + count as u64;

        let tournament = pick(&TOURNAMENTS, random);
        let least_opened = match preference {
            _ if count == 0 => 1,
            Preference::Cheapest => usize::from(once_in(4, random)),
            Preference::Roomiest => random.below(count + 2),
        };
        let mut opened = 0;
        // Deadlines and links often need a server at a certain site, but no certain one.
        if once_in(SAME_SITES_ODDS, random) {
            for &closed in &on[..count] {
                let network = &model.problem.network;
                let site = &network.sites()[network.site_of(closed)];
                let drawn = site.servers().nth(random.below(site.servers().len()));
                *work += off.len() as u64 / 32;
                if let Some(at) = off[opened..].iter().position(|&it| Some(it) == drawn) {
                    off.swap(opened, opened + at);
                    add(&mut surplus, &self.supplies[off[opened]], 1.0);
                    opened += 1;
                }
            }
        }
        while opened < least_opened || surplus.iter().any(|&it| it < 0.0) {
            if opened == off.len() || opened > 2 * count + 2 {
                return None;
            }
            let price_per_use = |server: ServerIndex| {
                let supplies = self.supplies[server].iter().zip(&surplus);
                let used: f64 = supplies.map(|(&own, &left)| lesser(own, -left).max(0.0)).sum();
                prices[server] / (used + SPARE_CYCLES_WORTH * self.supplies[server][0])
            };
            let mut best = (f64::INFINITY, opened);
            for _ in 0..tournament {
                let at = opened + random.below(off.len() - opened);
                let value = price_per_use(off[at]);
                if value < best.0 {
                    best = (value, at);
                }
            }
            *work += 1 + tournament as u64 * (1 + surplus.len() as u64 / 12);
            off.swap(opened, best.1);
            add(&mut surplus, &self.supplies[off[opened]], 1.0);
            opened += 1;
        }
        Some(Change { closed: on[..count].to_vec(), opened: off[..opened].to_vec() })
    }
}

fn add(sums: &mut [f64], terms: &[f64], sign: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += sign * term;
    }
}
