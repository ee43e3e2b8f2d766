//! What a network is made of, and how it is joined. None of it changes while the network runs.

use super::energy::PowerCurve;
use super::{ChannelIndex, PerChannel, PerServer, PerSite, ServerIndex, SiteIndex, lesser};
use crate::core::scenario::Scenario;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Topology {
    pub sites: PerSite<Site>,
    pub servers: PerServer<Server>,
    /// This has entries only for the channels that are links, which come first.
    pub link_ends: PerChannel<[SiteIndex; 2]>,
    pub link_ids: PerChannel<Option<String>>,
    /// For each link, the channel from its second site to its first: its own, if both ways share it.
    pub ways_back: PerChannel<ChannelIndex>,
    /// The links that have a capacity each way, in the order of their ways back.
    pub two_way_links: Vec<ChannelIndex>,
    /// Every tag that a server has, sorted.
    pub tags: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Site {
    pub id: String,
    pub name: String,
    /// Its servers, which are consecutive in every table of servers.
    pub range: Range<ServerIndex>,
    /// The least idle power of its servers, which is infinite if it has none.
    pub least_idle_w: f64,
}

#[derive(Clone)]
pub(crate) struct Server {
    pub id: String,
    label: Option<String>,
    pub site: SiteIndex,
    pub cycles_per_s: f64,
    /// Its load fits while it is below this. See `Network::load_limit`.
    pub load_limit: f64,
    pub idle_w: f64,
    pub max_w: f64,
    /// Without one, power rises in a straight line from `idle_w` to `max_w`.
    pub power_curve: Option<PowerCurve>,
    pub cores: u32,
    /// It is infinite if the server has no limit.
    pub memory_bytes: f64,
    pub cost_per_hour: f64,
    /// Its own tags and its site's, sorted.
    pub tags: Box<[Tag]>,
}

/// A position among the network's tags.
pub(crate) type Tag = u32;

impl Site {
    #[inline(always)]
    pub(crate) fn servers(&self) -> impl ExactSizeIterator<Item = ServerIndex> + Clone + use<> {
        (self.range.start.0..self.range.end.0).map(ServerIndex)
    }
}

impl Topology {
    pub(super) fn new(scenario: &Scenario, link_ends: &[[u32; 2]]) -> Self {
        let mut sites = PerSite::new();
        let mut servers = PerServer::new();
        let tags: Vec<String> = scenario.tags_in_use().into_iter().map(String::from).collect();
        for site in &scenario.sites {
            let first = servers.next_key();
            servers.extend(site.servers.iter().map(|server| Server {
                id: server.id.clone(),
                label: server.label.clone(),
                site: sites.next_key(),
                cycles_per_s: server.cycles_per_s,
                load_limit: server.cycles_per_s,
                idle_w: server.idle_w,
                max_w: server.max_w,
                power_curve: server.power_w.as_deref().and_then(PowerCurve::new),
                cores: server.cores.unwrap_or(1),
                memory_bytes: server.memory_bytes.unwrap_or(f64::INFINITY),
                cost_per_hour: server.cost_per_hour.unwrap_or(0.0),
                tags: find_tags(&tags, site.tags_of(server)),
            }));
            let range = first..servers.next_key();
            let least_idle_w = site.servers.iter().map(|it| it.idle_w).fold(f64::INFINITY, lesser);
            sites.push(Site { id: site.id.clone(), name: site.name().into(), range, least_idle_w });
        }
        let mut ways_back = PerChannel::new();
        let mut two_way_links = Vec::new();
        for link in &scenario.links {
            let own = ways_back.next_key();
            if link.reverse_bps.is_some() {
                let first_way_back = link_ends.len() + sites.len();
                ways_back.push((first_way_back + two_way_links.len()).into());
                two_way_links.push(own);
            } else {
                ways_back.push(own);
            }
        }
        let link_ends = link_ends.iter().map(|it| it.map(SiteIndex)).collect();
        let link_ids = scenario.links.iter().map(|it| it.id.clone()).collect();
        Self { sites, servers, link_ends, link_ids, ways_back, two_way_links, tags }
    }
}

/// The positions of some names among `all`, which is sorted. A name that it lacks is left out.
pub(super) fn find_tags<'a>(all: &[String], names: impl Iterator<Item = &'a str>) -> Box<[Tag]> {
    let mut found = Vec::new();
    for name in names {
        let Ok(tag) = all.binary_search_by(|it| it.as_str().cmp(name)) else { continue };
        let tag = tag as Tag;
        if let Err(at) = found.binary_search(&tag) {
            found.insert(at, tag);
        }
    }
    found.into()
}

impl Server {
    /// What sentences call it.
    pub(crate) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.id)
    }

    /// The cycles a second that one tuple gets.
    pub(crate) fn core_speed(&self) -> f64 {
        self.cycles_per_s / f64::from(self.cores)
    }

    /// Whether its processors could take `demand` on top of `load`.
    #[inline(always)]
    pub(crate) fn has_room(&self, load: f64, demand: f64) -> bool {
        load + demand < self.load_limit
    }
}
