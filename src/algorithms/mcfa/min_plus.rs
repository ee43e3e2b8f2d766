//! The least cost of delivering a stream to each site, from a producer that may be at any site.
//!
//! That is the min-plus product of the producer's costs with the matrix of route lengths, which takes
//! sites² steps. On a large network most sources are dominated by a cheaper neighbour, and are
//! skipped for all destinations where that neighbour is sure to win.

use crate::core::model::{Destination, Neighbour, Network, PerSite, SiteIndex, are_few, lesser};

/// Below this, trying every pair of sites is quicker than ruling some out.
const MANY_SITES: usize = 40;
/// This share is far above any rounding error, so that ruling a site out changes no bit.
const MARGIN: f64 = 1e-9;

/// Fills `least` with each site's minimum, over all sources, of the producer's cost at the source
/// plus the traffic of its stream from there.
pub(super) fn least_at_each_site(
    network: &Network,
    costs: &PerSite<f64>,
    bps: f64,
    least: &mut PerSite<f64>,
) {
    let routes = network.routes();
    if costs.len() < MANY_SITES {
        // A route has the same length both ways, so a destination's row has its lengths from all sources.
        for (least, lengths) in least.iter_mut().zip(routes.lengths().chunks_exact(costs.len())) {
            let totals = costs.iter().zip(lengths).map(|(cost, &it)| cost + bps * f64::from(it));
            *least = totals.fold(f64::INFINITY, lesser);
        }
        return;
    }
    least.fill(f64::INFINITY);
    let least = &mut least.raw[..costs.len()];
    let longest_route = bps * costs.len() as f64;
    for (site, (&cost, around)) in costs.iter().zip(routes.surroundings()).enumerate() {
        if cost == f64::INFINITY {
            continue;
        }
        let site = SiteIndex::from(site);
        // A neighbour's advantage is by how much its cost is lower. Each `bps` of that pays for one
        // more link on its routes.
        let safe_cost = cost - MARGIN * (cost + longest_route);
        let advantage = |it: &Neighbour| safe_cost - costs[it.site];
        let mut best_neighbour = None;
        let mut best_advantage = bps;
        let mut contested = around.rest.count;
        for neighbour in &around.neighbours {
            if advantage(neighbour) > best_advantage {
                best_neighbour = Some(neighbour);
                best_advantage = advantage(neighbour);
            } else if advantage(neighbour) <= -bps {
                contested += neighbour.beyond.count;
            }
        }
        if let Some(best_neighbour) = best_neighbour {
            // A neighbour that is a whole link ahead wins everywhere, except where its route is a detour.
            let links = (best_advantage / bps) as u16;
            offer_to(least, cost, bps, routes.detours(site, best_neighbour, links));
        } else if are_few(contested, costs.len()) {
            // A neighbour wins for all sites that lie beyond it, unless it is a whole link behind.
            offer_to(least, cost, bps, &around.rest.listed);
            if contested > around.rest.count {
                for neighbour in around.neighbours.iter().filter(|it| advantage(it) <= -bps) {
                    offer_to(least, cost, bps, &neighbour.beyond.listed);
                }
            }
        } else {
            offer_to_all(least, cost, bps, &routes.lengths_from(site).raw);
        }
    }
}

#[inline(always)]
fn offer_to(least: &mut [f64], cost: f64, bps: f64, destinations: &[Destination]) {
    for to in destinations {
        let least = &mut least[usize::from(to.site)];
        *least = lesser(*least, cost + bps * f64::from(to.length));
    }
}

#[inline(always)]
fn offer_to_all(least: &mut [f64], cost: f64, bps: f64, lengths: &[f32]) {
    for (least, &length) in least.iter_mut().zip(lengths) {
        *least = lesser(*least, cost + bps * f64::from(length));
    }
}
