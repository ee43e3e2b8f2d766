//! Generates the instances on which a student's program is judged. They are synthetic.
//!
//! An instance is a tree of sites around a hub with fast servers, and applications whose spouts
//! are at the other sites. Marks depend on every draw, so this may change only with the exercise's
//! version, and does not use `io::generate`, which is free to grow.

use crate::core::diagnostic::counted;
use crate::core::random::Random;
use crate::core::scenario::{App, Component, Link, Scenario, Server, Site};
use crate::core::units::rounded;
use const_fnv1a_hash::fnv1a_hash_str_128;
use serde::{Deserialize, Serialize};

/// The seed of the practice instances. With it, each usual mistake fails on a small one.
const PRACTICE_SEED: [u32; 3] = [589, 0, 0];
/// A program's own instances have only this many of the sizes, which are the largest.
const UNSEEN_COUNT: usize = 4;
const SITE_IDS: [&str; 5] = ["hub", "east", "west", "north", "south"];
/// A bolt of this many cycles takes about as long at the edge as a tuple takes to reach the hub, so
/// neither place is always the better one.
const MEAN_CYCLES: f64 = 1e7;

/// A series of instances, from tiny to moderate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum InstanceSeries {
    /// Several of these ask for more than the servers have, so that applications are rejected.
    Crowded,
    /// Everything fits with ease, so that placements can be compared by their delay or energy.
    Roomy,
}

/// Names one instance, which can be generated again from it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct ProgramInstance {
    series: InstanceSeries,
    /// The index of its size in the series.
    size: usize,
    seed: [u32; 3],
}

#[derive(Clone, Copy)]
struct Size {
    sites: usize,
    servers_per_site: usize,
    apps: usize,
    most_bolts: usize,
    /// The demand of all bolts over the speed of all servers, roughly.
    load: f64,
}

impl Size {
    const fn new(sites: usize, servers: usize, apps: usize, most_bolts: usize, load: f64) -> Self {
        Self { sites, servers_per_site: servers, apps, most_bolts, load }
    }
}

const CROWDED: [Size; 8] = [
    Size::new(2, 1, 1, 1, 0.1),
    Size::new(2, 1, 1, 2, 0.2),
    Size::new(2, 1, 2, 2, 0.4),
    Size::new(2, 1, 4, 3, 1.5),
    Size::new(3, 1, 7, 3, 1.5),
    Size::new(3, 2, 10, 3, 0.5),
    Size::new(3, 2, 14, 4, 1.5),
    Size::new(4, 2, 20, 5, 1.5),
];

const ROOMY: [Size; 5] = [
    Size::new(2, 2, 4, 2, 0.03),
    Size::new(3, 4, 16, 3, 0.03),
    Size::new(4, 4, 22, 3, 0.03),
    Size::new(5, 4, 28, 3, 0.03),
    Size::new(5, 4, 32, 4, 0.03),
];

impl InstanceSeries {
    fn sizes(self) -> &'static [Size] {
        match self {
            Self::Crowded => &CROWDED,
            Self::Roomy => &ROOMY,
        }
    }

    /// The instances that are the same for every program, the smallest first. One that fails
    /// therefore stays the same while a student mends their program.
    pub(in crate::classroom) fn practice(self) -> Vec<ProgramInstance> {
        self.drawn(PRACTICE_SEED, 0)
    }

    /// The instances that are drawn from a program's own text. Writing their answers into the
    /// program changes them.
    pub(in crate::classroom) fn unseen_by(self, source: &str) -> Vec<ProgramInstance> {
        let hash = fnv1a_hash_str_128(source);
        let seed = [0, 32, 96].map(|shift| (hash >> shift) as u32);
        self.drawn(seed, self.sizes().len() - UNSEEN_COUNT)
    }

    fn drawn(self, seed: [u32; 3], smallest: usize) -> Vec<ProgramInstance> {
        let sizes = smallest..self.sizes().len();
        sizes.map(|size| ProgramInstance { series: self, size, seed }).collect()
    }
}

impl ProgramInstance {
    pub(super) fn is_practice(&self) -> bool {
        self.seed == PRACTICE_SEED
    }

    /// A stored instance may name a size that does not exist, and then gets the largest.
    fn size(&self) -> Size {
        let sizes = self.series.sizes();
        sizes[self.size.min(sizes.len() - 1)]
    }

    /// The pairs of an application and a server, with which a program's time mostly grows.
    pub(super) fn relative_time(&self) -> f64 {
        let Size { sites, servers_per_site, apps, .. } = self.size();
        (sites * servers_per_site * apps) as f64
    }

    /// Its name within a sentence, as in `practice instance 2 (1 application, 2 servers)`.
    pub(super) fn name(&self) -> String {
        let Size { sites, servers_per_site, apps, .. } = self.size();
        let which = if self.is_practice() {
            format!("practice instance {}", self.size.saturating_add(1))
        } else {
            "an unseen instance".into()
        };
        let servers = counted(sites * servers_per_site, "server");
        format!("{which} ({}, {servers})", counted(apps, "application"))
    }

    pub(in crate::classroom) fn scenario(&self) -> Scenario {
        let size = self.size();
        let [seed, high, low] = self.seed;
        let purpose = format!("instance {} {}", size.apps, size.most_bolts);
        let random = &mut Random::new(seed, &purpose, (u64::from(high) << 32) | u64::from(low));
        let sites: Vec<Site> = (0..size.sites).map(|at| site(at, size, random)).collect();
        let links = (1..size.sites).map(|at| link(at, random)).collect();
        let servers: Vec<&Server> = sites.iter().flat_map(|site| &site.servers).collect();
        let speed: f64 = servers.iter().map(|server| server.cycles_per_s).sum();
        // Bolts pass on fewer tuples than they get, which the last factor makes up for.
        let rate = size.load * speed / (size.apps * size.most_bolts) as f64 / MEAN_CYCLES * 1.3;
        let apps = (1..=size.apps).map(|number| app(number, size, rate, &servers, random));
        let apps = apps.collect();
        Scenario { sites, links, apps, ..Scenario::default() }
    }
}

fn draw(range: [f64; 2], random: &mut Random) -> f64 {
    rounded(random.between(range), 3)
}

fn site(index: usize, size: Size, random: &mut Random) -> Site {
    let id = SITE_IDS[index];
    let server = |at: usize| {
        // Each server of a site draws from a band of its own. Equal speeds would give ties, which a
        // right program could break otherwise than the algorithm does.
        let band = (at as f64 + random.between([0.05, 0.95])) / size.servers_per_site as f64;
        let gigahertz = (3.0 + band) * if index == 0 { 4.0 } else { 1.0 };
        let idle_w = (10.0 + gigahertz * random.between([6.0, 12.0])).round();
        Server {
            id: format!("{id}-{}", at + 1),
            cycles_per_s: rounded(gigahertz * 1e9, 3),
            idle_w,
            max_w: idle_w + (gigahertz * random.between([6.0, 12.0])).round(),
            ..Server::default()
        }
    };
    let servers = (0..size.servers_per_site).map(server).collect();
    Site { id: id.into(), lan_bps: Some(1e9), servers, ..Site::default() }
}

/// Joins a site to an earlier one. In a tree, no two routes are equally good.
fn link(site: usize, random: &mut Random) -> Link {
    Link {
        from: SITE_IDS[random.below(site) / 2].into(),
        to: SITE_IDS[site].into(),
        bps: draw([2e8, 4e8], random),
        latency_s: draw([0.002, 0.003], random),
        ..Link::default()
    }
}

/// A chain of bolts from a spout to a sink on the same server. Some have a second spout that joins
/// the second bolt, and some a second sink that the first bolt feeds.
fn app(number: usize, size: Size, rate: f64, servers: &[&Server], random: &mut Random) -> App {
    let bolts = size.most_bolts - random.below(size.most_bolts.min(3));
    let has_second_spout = bolts > 1 && random.below(3) == 0;
    let has_second_sink = random.below(3) == 0;
    let rate = draw([0.3 * rate, 1.7 * rate], random);
    let at_edge = &servers[size.servers_per_site..];
    let home = &*at_edge[random.below(at_edge.len())].id;
    let mut components =
        vec![Component::spout("spout1", Some(home), rate, draw([500.0, 2000.0], random))];
    if has_second_spout {
        let server = &*at_edge[random.below(at_edge.len())].id;
        let bytes = draw([500.0, 2000.0], random);
        components.push(Component::spout("spout2", Some(server), rate, bytes));
    }
    let mut previous = "spout1".to_string();
    for bolt in 1..=bolts {
        let mut inputs = vec![previous];
        if bolt == 2 && has_second_spout {
            inputs.push("spout2".into());
        }
        previous = format!("bolt{bolt}");
        let cycles = draw([0.2 * MEAN_CYCLES, 1.8 * MEAN_CYCLES], random);
        let selectivity = rounded(random.between([0.5, 1.0]), 2);
        let bytes = draw([200.0, 2000.0], random);
        components.push(Component::bolt(&previous, inputs, cycles, selectivity, bytes));
    }
    components.push(Component::sink("sink1", vec![previous], Some(home)));
    if has_second_sink {
        let server = &*servers[random.below(servers.len())].id;
        components.push(Component::sink("sink2", vec!["bolt1".into()], Some(server)));
    }
    App { id: format!("app{number}"), components, ..App::default() }
}
