//! The capacities that a student may buy more of, and what that costs.

use super::exercise::UpgradePrices;
use crate::core::diagnostic::Target;
use crate::core::keyed::inserted;
use crate::core::scenario::Scenario;
use crate::core::units::Unit;
use serde::Serialize;
use std::collections::BTreeMap;

/// Prices are for a gigabit a second, or a gigahertz.
const PRICED_UNIT: f64 = 1e9;

/// A capacity that has a price.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct PricedCapacity {
    pub target: Target,
    /// The capacity is the link's `reverse_bps`.
    pub way_back: bool,
    pub name: String,
    pub unit: Unit,
    pub price: f64,
    /// The capacity before any upgrade.
    pub given: f64,
    pub cost: f64,
}

impl UpgradePrices {
    pub(super) fn given(&self) -> impl Iterator<Item = f64> {
        [self.link_per_gbps, self.lan_per_gbps, self.server_per_ghz].into_iter().flatten()
    }

    pub(super) fn any(&self) -> bool {
        self.given().next().is_some()
    }

    /// Each priced capacity of a scenario: links, then each site's local network and servers.
    pub(super) fn capacities<'s>(
        &self,
        scenario: &'s mut Scenario,
    ) -> Vec<(PricedCapacity, &'s mut f64)> {
        let mut found = Vec::new();
        let mut offer = |target: Target, way_back, name, capacity: &'s mut f64| {
            let (price, unit) = match target {
                Target::Link { .. } => (self.link_per_gbps, Unit::Bps),
                Target::Site { .. } => (self.lan_per_gbps, Unit::Bps),
                _ => (self.server_per_ghz, Unit::Hertz),
            };
            let Some(price) = price else { return };
            let given = *capacity;
            let priced = PricedCapacity { target, way_back, name, unit, price, given, cost: 0.0 };
            found.push((priced, capacity));
        };
        let names: BTreeMap<&String, &str> =
            inserted(scenario.sites.iter().map(|site| (&site.id, site.name())));
        for (index, link) in scenario.links.iter_mut().enumerate() {
            let [from, to] = [&link.from, &link.to].map(|id| *names.get(id).unwrap_or(&"?"));
            let name = match link.reverse_bps {
                Some(_) => format!("Link from {from} to {to}"),
                None => format!("Link {from}–{to}"),
            };
            offer(Target::Link { index }, false, name, &mut link.bps);
            if let Some(bps) = &mut link.reverse_bps {
                let name = format!("Link from {to} to {from}");
                offer(Target::Link { index }, true, name, bps);
            }
        }
        for site in &mut scenario.sites {
            let name = format!("Local network of {}", site.name());
            if let Some(bps) = site.lan_bps.as_mut().filter(|_| site.servers.len() > 1) {
                offer(Target::Site { id: site.id.clone() }, false, name, bps);
            }
            for server in &mut site.servers {
                let target = Target::Server { id: server.id.clone() };
                let name = format!("Server {}", server.name());
                offer(target, false, name, &mut server.cycles_per_s);
            }
        }
        found
    }

    /// Raises the priced capacities of `scenario` to those of `wanted`. Returns each with its cost.
    pub(super) fn buy(&self, scenario: &mut Scenario, wanted: &Scenario) -> Vec<PricedCapacity> {
        let mut wanted = wanted.clone();
        let mut wanted_capacities = self.capacities(&mut wanted).into_iter();
        let bought = self.capacities(scenario).into_iter().map(|(mut priced, capacity)| {
            if let Some((_, wanted)) = wanted_capacities
                .next()
                .filter(|(it, _)| (&it.target, it.way_back) == (&priced.target, priced.way_back))
            {
                *capacity = capacity.max(*wanted);
            }
            priced.cost = priced.price * (*capacity - priced.given) / PRICED_UNIT;
            priced
        });
        bought.collect()
    }
}

pub(super) fn total(bill: &[PricedCapacity]) -> f64 {
    // Rounding keeps 0.1 + 0.2 within a budget of 0.3.
    crate::core::units::rounded(bill.iter().fold(0.0, |sum, it| sum + it.cost).min(1e300), 12)
}
