//! Finds a network for imported applications, and pins their spouts and sinks on it.

use crate::core::diagnostic::Result;
use crate::core::keyed::inserted;
use crate::core::random::Random;
use crate::core::scenario::{App, Kind, Pins, Recipe, Scenario};
use crate::io::formats::report::listed;
use crate::io::formats::{Importer, network};
use crate::io::generate::{self, workload::PinPool};
use std::collections::{BTreeMap, BTreeSet};

/// The given scenario, with servers; or a small network, if there is none or it has no sites.
pub(super) fn network(
    importer: &mut Importer,
    into: Option<Scenario>,
    name: Option<String>,
) -> Result<Scenario> {
    let into = into.unwrap_or_else(|| Scenario { name, ..Scenario::default() });
    if !into.sites.is_empty() {
        return network::with_servers(into, importer.options, &mut importer.notes);
    }
    let servers_per_site = importer.options.servers_per_site.unwrap_or(2);
    let recipe = Recipe {
        seed: importer.options.seed.unwrap_or(0),
        sites: 4,
        servers_per_site,
        apps: 1,
        ..generate::new_recipe()
    };
    let Scenario { mut sites, mut links, .. } = generate::generate(&recipe)?;
    network::mark_generated(&mut sites, &[]);
    for link in &mut links {
        link.assumed.mark("bps", link.bps);
        link.assumed.mark("latency_s", link.latency_s);
    }
    importer.notes.added(sites.len(), "site", "as a small generated network to run on");
    Ok(Scenario { sites, links, ..into })
}

/// Finds the server that a file means: by its id, or a site's first by the site's id.
pub(crate) struct Hosts(BTreeMap<String, String>);

impl Hosts {
    pub(crate) fn of(network: &Scenario) -> Self {
        let by_site = network.sites.iter().filter_map(|it| Some((&it.id, &it.servers.first()?.id)));
        let all = by_site.chain(network.servers().map(|it| (&it.id, &it.id)));
        Self(inserted(all.map(|(name, id)| (name.clone(), id.clone()))))
    }

    pub(crate) fn find(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned()
    }
}

/// Keeps the pins that name a server or site of the network, and draws the rest that are needed.
pub(super) fn pin(importer: &mut Importer, apps: &mut [App], network: &Scenario) {
    let hosts = Hosts::of(network);
    let pool = PinPool::of(network);
    let seed = importer.options.seed.unwrap_or(0);
    let mut drawn = 0;
    let mut unknown = BTreeSet::new();
    for (app, index) in apps.iter_mut().zip(network.apps.len() as u64..) {
        let given: Vec<Option<String>> =
            app.components.iter_mut().map(|it| it.server.take()).collect();
        pool.pin(app, Pins::Anywhere, &mut Random::new(seed, "import", index));
        for (component, given) in app.components.iter_mut().zip(given) {
            match given.as_deref().and_then(|it| hosts.find(it)) {
                Some(id) => component.server = Some(id),
                None => {
                    drawn += usize::from(component.kind != Kind::Bolt);
                    component.mark_pin();
                    unknown.extend(given);
                }
            }
        }
    }
    if drawn > 0 {
        importer.used.seed = Some(seed);
    }
    importer.notes.gave(drawn, "component", "a pin on a server drawn at random");
    if !unknown.is_empty() {
        importer.notes.warn(format!(
            "The network lacks servers that the file pins to: {}.",
            listed(&Vec::from_iter(unknown))
        ));
    }
}
