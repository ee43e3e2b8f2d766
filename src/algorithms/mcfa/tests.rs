use super::min_plus::least_at_each_site;
use crate::core::model::{PerSite, Problem, SiteIndex};
use crate::core::scenario::Recipe;

#[test]
fn ruling_sites_out_changes_no_bit() {
    for seed in 0..8 {
        let sites = if seed < 6 { 70 } else { 12 };
        let recipe =
            Recipe { seed, sites, links_per_site: 1 + seed % 2, apps: 0, ..Recipe::default() };
        let network =
            Problem::new(&crate::io::generate::generate(&recipe).unwrap()).unwrap().network;
        let hops = |from, to: SiteIndex| f64::from(network.routes().lengths_from(from)[to]);
        let cost = |at: SiteIndex| match at.0 % 11 {
            0 => f64::INFINITY,
            _ => 0.1 + 2.3 * hops(SiteIndex(seed), at) + hops(SiteIndex(9), at),
        };
        let costs: PerSite<f64> = network.sites().keys().map(cost).collect();
        let mut least = costs.clone();
        for bps in [0.0, 0.4, 1.0, 1.3, 2.0, 3.3, 5.0, 20.0] {
            least_at_each_site(&network, &costs, bps, &mut least);
            let plainly = |to| {
                costs.keys().map(|it| costs[it] + bps * hops(it, to)).fold(f64::INFINITY, f64::min)
            };
            assert_eq!(least, costs.keys().map(plainly).collect::<PerSite<f64>>());
        }
    }
}
