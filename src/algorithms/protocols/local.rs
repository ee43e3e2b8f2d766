//! All that an agent can see of the network.

use crate::core::model::{
    Bar, Channel, ChannelIndex, Crossing, Needs, Network, Resource, ServerIndex, SiteIndex,
};
use typed_index_collections::TiSlice;

/// One site's servers, links and routing table. Its fields are private, and only an `Own` opens
/// anything about a resource, so an agent cannot look at another site.
#[derive(Clone, Copy)]
pub(super) struct Local<'n> {
    network: &'n Network,
    site: SiteIndex,
}

/// A server, memory, local network or link of the site that was asked for it.
#[derive(Clone, Copy)]
pub(super) struct Own(Resource);

impl<'n> Local<'n> {
    pub(super) fn new(network: &'n Network, site: SiteIndex) -> Self {
        Self { network, site }
    }

    pub(super) fn site(self) -> SiteIndex {
        self.site
    }

    /// A server's address names its site.
    pub(super) fn site_of(self, server: ServerIndex) -> SiteIndex {
        self.network.site_of(server)
    }

    pub(super) fn servers(self) -> impl ExactSizeIterator<Item = ServerIndex> + Clone + use<> {
        self.network.sites()[self.site].servers()
    }

    /// # Panics
    /// If it is another site's.
    pub(super) fn own(self, resource: Resource) -> Own {
        let is_own = match resource {
            Resource::Server(server) | Resource::Memory(server) => {
                self.site_of(server) == self.site
            }
            Resource::Channel(channel) => match self.network.link_of(channel) {
                Some((link, _)) => self.network.link_ends()[link].contains(&self.site),
                None => channel == self.network.lan_of(self.site),
            },
        };
        assert!(is_own, "an agent asked about another site");
        Own(resource)
    }

    pub(super) fn capacity(self, Own(resource): Own) -> f64 {
        self.network.capacity(resource)
    }

    /// Why a server may not take a bolt, however empty it is.
    pub(super) fn bar(self, Own(resource): Own, needs: &Needs) -> Option<Bar> {
        if let Resource::Server(server) = resource { needs.bar(self.network, server) } else { None }
    }

    /// The link that one of its channels is a way of, and that way's speed and latency.
    pub(super) fn link(self, Own(resource): Own) -> Option<(ChannelIndex, Channel)> {
        let Resource::Channel(channel) = resource else { return None };
        Some((self.network.link_of(channel)?.0, self.network.channels()[channel]))
    }

    /// The channels on the route to each site: 1 to its own, infinite without a route.
    pub(super) fn hops(self) -> &'n TiSlice<SiteIndex, f32> {
        self.network.routes().lengths_from(self.site)
    }

    /// The sites that it has a route to, with itself.
    pub(super) fn in_reach(self) -> impl Iterator<Item = SiteIndex> + use<'n> {
        self.hops().iter_enumerated().filter(|it| it.1.is_finite()).map(|it| it.0)
    }

    pub(super) fn reaches(self, site: SiteIndex) -> bool {
        self.hops()[site].is_finite()
    }

    /// Empty without a route.
    pub(super) fn route_to(self, site: SiteIndex) -> Vec<Crossing> {
        self.network
            .route_between_sites(self.site, site)
            .map(|it| it.crossings())
            .unwrap_or_default()
    }

    pub(super) fn route_from(self, site: SiteIndex) -> Vec<Crossing> {
        self.network
            .route_between_sites(site, self.site)
            .map(|it| it.crossings())
            .unwrap_or_default()
    }
}
