//! Random variations of a person's own applications, so that each run of a sweep has another
//! instance.

use crate::core::keyed::inserted;
use crate::core::random::Random;
use crate::core::scenario::Scenario;
use crate::core::typescript::always_written;
use crate::io::generate::workload::PinPool;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "RedrawAsRead"))]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Redraw {
    /// Whether each pin moves to a random server that has the same tags.
    pub pins: bool,
    /// Each spout's rate changes by up to this share, either way.
    pub rates: f64,
}
always_written!(Redraw);

impl Redraw {
    pub(super) fn apply(self, scenario: &mut Scenario, seed: u32) {
        let mut apps = std::mem::take(&mut scenario.apps);
        let equivalents = EquivalentServers::of(scenario);
        for (app, index) in apps.iter_mut().zip(0..) {
            // With a generator each, turning one of the two on does not change the other's draws.
            let mut for_pins = Random::new(seed, "redrawn pins", index);
            let mut for_rates = Random::new(seed, "redrawn rates", index);
            // Components that share a server, like a camera and its first filter, move together.
            let mut moved = BTreeMap::new();
            for component in &mut app.components {
                if let Some(pin) = component.server.as_mut().filter(|_| self.pins) {
                    let drawn = moved
                        .entry(pin.clone())
                        .or_insert_with(|| equivalents.draw(pin, &mut for_pins));
                    if let Some(server) = drawn {
                        *pin = server.to_string();
                    }
                }
                if let Some(rate) = &mut component.tuples_per_s {
                    *rate *= for_rates.between([1.0 - self.rates, 1.0 + self.rates]);
                }
            }
        }
        scenario.apps = apps;
    }
}

/// Servers can stand in for each other if they have the same tags, and are in the largest connected
/// part of the network.
struct EquivalentServers<'a> {
    tags: BTreeMap<&'a str, BTreeSet<&'a str>>,
    groups: BTreeMap<BTreeSet<&'a str>, Vec<&'a str>>,
}

impl<'a> EquivalentServers<'a> {
    fn of(network: &'a Scenario) -> Self {
        let mut tags = BTreeMap::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for site in &network.sites {
            tags.extend(
                site.servers.iter().map(|it| (&*it.id, site.tags_of(it).collect::<BTreeSet<_>>())),
            );
        }
        let connected: BTreeSet<&str> = inserted(PinPool::of(network).ids());
        tags.retain(|id, _| connected.contains(id));
        for id in network.servers().map(|it| &*it.id).filter(|it| connected.contains(it)) {
            groups.entry(tags[id].clone()).or_default().push(id);
        }
        Self { tags, groups }
    }

    /// Draws a server that can stand in for this one. Returns `None` for a server outside that part
    /// of the network, whose pins then stay.
    fn draw(&self, server: &str, random: &mut Random) -> Option<&'a str> {
        let group = &self.groups[self.tags.get(server)?];
        Some(group[random.below(group.len())])
    }
}
