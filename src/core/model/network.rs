//! The network as the algorithms see it: a fixed topology, with its present capacities and routes.

use super::routes::{Route, Routes};
use super::topology::Topology;
use super::{ChannelIndex, PerChannel, PerServer, PerSite, Server, ServerIndex, Site, SiteIndex};
use crate::core::diagnostic::Target;
use crate::core::scenario::{Link, Scenario};
use crate::core::units::Unit;

#[derive(Clone)]
pub(crate) struct Network {
    topology: Topology,
    conditions: Conditions,
    /// How busy a bolt may keep its own threads. It is 1, unless a plan has bounded the utilisation.
    pub max_thread_utilisation: f64,
}

/// What can change while the topology stays: capacities and latencies, and the routes that follow.
#[derive(Clone)]
struct Conditions {
    channels: PerChannel<Channel>,
    usage_costs: PerChannel<UsageCost>,
    routes: Routes,
}

/// A local network, a link, or one way of a link that has a capacity each way.
#[derive(Clone, Copy)]
pub(crate) struct Channel {
    pub bps: f64,
    pub latency_s: f64,
    /// Its load fits while it is below this. See [`Network::load_limit`].
    pub load_limit: f64,
}

impl Channel {
    fn new(bps: f64, latency_s: f64) -> Self {
        Self { bps, latency_s, load_limit: bps }
    }
}

/// The energy and the money that a channel takes for what it carries.
#[derive(Clone, Copy, Default)]
pub(crate) struct UsageCost {
    pub joules_per_bit: f64,
    pub cost_per_gb: f64,
}

/// One way of a link that has a capacity each way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Reverse,
}

/// Something with a capacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resource {
    /// A server's processors.
    Server(ServerIndex),
    Memory(ServerIndex),
    Channel(ChannelIndex),
}

impl Conditions {
    fn new(topology: &Topology, scenario: &Scenario) -> Self {
        let links = scenario.links.iter().map(|it| Channel::new(it.bps, it.latency_s));
        let lans =
            scenario.sites.iter().map(|it| Channel::new(it.lan_bps.unwrap_or(f64::INFINITY), 0.0));
        let two_way = || scenario.links.iter().filter_map(|it| Some((it, it.reverse_bps?)));
        let back = two_way().map(|(link, bps)| Channel::new(bps, link.latency_s));
        let channels = links.chain(lans).chain(back).collect();
        let usage_cost = |link: &Link| UsageCost {
            joules_per_bit: link.joules_per_bit.unwrap_or(0.0),
            cost_per_gb: link.cost_per_gb.unwrap_or(0.0),
        };
        let usage_costs = (scenario.links.iter().map(usage_cost))
            .chain(scenario.sites.iter().map(|_| UsageCost::default()))
            .chain(two_way().map(|(link, _)| usage_cost(link)));
        Self {
            usage_costs: usage_costs.collect(),
            routes: Routes::new(topology, &channels, scenario.model.delay, scenario.seed),
            channels,
        }
    }
}

impl Network {
    pub(crate) fn new(scenario: &Scenario, link_ends: &[[u32; 2]]) -> Self {
        let topology = Topology::new(scenario, link_ends);
        let conditions = Conditions::new(&topology, scenario);
        Self { conditions, topology, max_thread_utilisation: 1.0 }
    }

    #[inline(always)]
    pub(crate) fn sites(&self) -> &PerSite<Site> {
        &self.topology.sites
    }

    #[inline(always)]
    pub(crate) fn servers(&self) -> &PerServer<Server> {
        &self.topology.servers
    }

    #[inline(always)]
    pub(crate) fn link_ends(&self) -> &PerChannel<[SiteIndex; 2]> {
        &self.topology.link_ends
    }

    #[inline(always)]
    pub(crate) fn channels(&self) -> &PerChannel<Channel> {
        &self.conditions.channels
    }

    #[inline(always)]
    pub(crate) fn usage_costs(&self) -> &PerChannel<UsageCost> {
        &self.conditions.usage_costs
    }

    pub(crate) fn stop_routing_over(&mut self, link: ChannelIndex) {
        self.conditions.routes.leave_out(link);
    }

    /// Spares finding again the routes that another network has found, if they are this one's too.
    pub(crate) fn learn_routes_from(&mut self, other: &Self) {
        self.conditions.routes.learn_from(other.routes());
    }

    pub(crate) fn tags(&self) -> &[String] {
        &self.topology.tags
    }

    /// Whether a stream meets the same channels whichever way it goes.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.topology.two_way_links.is_empty()
    }

    pub(crate) fn lan_of(&self, site: SiteIndex) -> ChannelIndex {
        (self.link_ends().len() + usize::from(site)).into()
    }

    pub(crate) fn link_id(&self, link: ChannelIndex) -> Option<&str> {
        self.topology.link_ids[link].as_deref()
    }

    /// The channel from a link's second site to its first, if that has a capacity of its own.
    pub(crate) fn way_back(&self, link: ChannelIndex) -> Option<ChannelIndex> {
        Some(self.topology.ways_back[link]).filter(|&it| it != link)
    }

    /// The link that a channel is, or is one way of; `None` for a local network.
    pub(crate) fn link_of(
        &self,
        channel: ChannelIndex,
    ) -> Option<(ChannelIndex, Option<Direction>)> {
        let Topology { link_ends, sites, two_way_links, .. } = &self.topology;
        if usize::from(channel) < link_ends.len() {
            return Some((channel, self.way_back(channel).map(|_| Direction::Forward)));
        }
        let at = usize::from(channel).checked_sub(link_ends.len() + sites.len())?;
        Some((two_way_links[at], Some(Direction::Reverse)))
    }

    pub(crate) fn direction(&self, resource: Resource) -> Option<Direction> {
        if let Resource::Channel(channel) = resource { self.link_of(channel)?.1 } else { None }
    }

    #[inline(always)]
    pub(crate) fn routes(&self) -> &Routes {
        &self.conditions.routes
    }

    #[inline(always)]
    pub(crate) fn site_of(&self, server: ServerIndex) -> SiteIndex {
        self.servers()[server].site
    }

    /// The channels that a stream between two servers loads, or `None` if there is no route.
    #[inline(always)]
    pub(crate) fn route(&self, from: ServerIndex, to: ServerIndex) -> Option<Route<'_>> {
        if from == to {
            return Some(Route::EMPTY);
        }
        self.route_between_sites(self.site_of(from), self.site_of(to))
    }

    /// The route between two different servers at these sites, which may be the same site.
    #[inline(always)]
    pub(crate) fn route_between_sites(&self, from: SiteIndex, to: SiteIndex) -> Option<Route<'_>> {
        self.routes().between(from, to)
    }

    /// The sites along the route from one to another, both included; empty if there is none.
    pub(crate) fn sites_between(&self, from: SiteIndex, to: SiteIndex) -> Vec<SiteIndex> {
        let Some(route) = self.route_between_sites(from, to) else { return Vec::new() };
        let onward = route.crossings().into_iter().filter(|it| it.from != it.to).map(|it| it.to);
        std::iter::once(from).chain(onward).collect()
    }

    /// The resources at which tuples queue. Memory is not one of them.
    pub(crate) fn resources(&self) -> impl Iterator<Item = Resource> + use<> {
        self.servers()
            .keys()
            .map(Resource::Server)
            .chain(self.channels().keys().map(Resource::Channel))
    }

    pub(crate) fn capacity(&self, resource: Resource) -> f64 {
        match resource {
            Resource::Server(server) => self.servers()[server].cycles_per_s,
            Resource::Memory(server) => self.servers()[server].memory_bytes,
            Resource::Channel(channel) => self.channels()[channel].bps,
        }
    }

    /// What every check of fit compares a load with. It is the capacity, unless a plan has bounded
    /// the utilisation. Delays and utilisations are always reckoned from the capacity.
    pub(crate) fn load_limit(&self, resource: Resource) -> f64 {
        match resource {
            Resource::Server(server) => self.servers()[server].load_limit,
            Resource::Memory(server) => self.servers()[server].memory_bytes,
            Resource::Channel(channel) => self.channels()[channel].load_limit,
        }
    }

    /// Lets a server or channel carry up to this load, and no more. Its capacity still holds.
    pub(crate) fn allow_load(&mut self, resource: Resource, load: f64) {
        let limit = load.next_up().min(self.capacity(resource));
        match resource {
            Resource::Server(server) => self.topology.servers[server].load_limit = limit,
            Resource::Memory(_) => {}
            Resource::Channel(channel) => self.conditions.channels[channel].load_limit = limit,
        }
    }

    /// Bounds every server, local network and link, and every bolt's threads. At 1, a load only has
    /// to be below the capacity.
    pub(crate) fn set_max_utilisation(&mut self, max_utilisation: f64) {
        self.max_thread_utilisation = max_utilisation;
        for resource in self.resources() {
            self.allow_load(resource, max_utilisation * self.capacity(resource));
        }
    }

    /// Makes a server free to have on: it has no rent, and no idle power. Its load costs as before.
    pub(crate) fn prepay(&mut self, server: ServerIndex) {
        let server = &mut self.topology.servers[server];
        server.cost_per_hour = 0.0;
        server.max_w -= server.idle_w;
        server.idle_w = 0.0;
        self.topology.sites[server.site].least_idle_w = 0.0;
    }

    /// Replaces every price: the servers have these rents, and the links charge nothing.
    pub(crate) fn charge_only(&mut self, rents: &PerServer<f64>) {
        for (server, &rent) in self.topology.servers.iter_mut().zip(rents) {
            server.cost_per_hour = rent;
        }
        for usage_cost in &mut self.conditions.usage_costs {
            usage_cost.cost_per_gb = 0.0;
        }
    }

    /// The site whose local network this channel is, if it is one.
    pub(crate) fn lan_site(&self, channel: ChannelIndex) -> Option<&Site> {
        self.sites().raw.get(usize::from(channel).checked_sub(self.link_ends().len())?)
    }

    pub(crate) fn target(&self, resource: Resource) -> Target {
        match resource {
            Resource::Server(server) | Resource::Memory(server) => {
                Target::Server { id: self.servers()[server].id.clone() }
            }
            Resource::Channel(channel) => match self.lan_site(channel) {
                Some(site) => Target::Site { id: site.id.clone() },
                None => Target::Link { index: self.link_of(channel).map_or(0, |it| it.0.into()) },
            },
        }
    }
}

impl Direction {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Reverse => "reverse",
        }
    }
}

impl Resource {
    pub(crate) fn unit(self) -> Unit {
        match self {
            Self::Server(_) => Unit::Hertz,
            Self::Memory(_) => Unit::Bytes,
            Self::Channel(_) => Unit::Bps,
        }
    }

    /// Memory may be filled to the last byte; anything else would then have an endless queue.
    pub(crate) fn is_overloaded(self, load: f64, capacity: f64) -> bool {
        if matches!(self, Self::Memory(_)) { load > capacity } else { load >= capacity }
    }
}
