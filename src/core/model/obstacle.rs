//! Why a bolt or an application does not fit, as data. `present` puts it into words.

use super::{
    App, Loads, LoadsCheckpoint, NodeIndex, NodeServers, Resource, Restriction, ServerIndex,
    UNPLACED,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Obstacle {
    Full { resource: Resource, needed: f64, free: f64 },
    NoRoute { from: ServerIndex, to: ServerIndex },
    Restricted { bolt: NodeIndex, server: ServerIndex, restriction: Restriction },
}

impl Obstacle {
    /// The share of what was needed that was free, which is near 1 for a near miss. The other kinds of
    /// obstacle get negative values, so that they rank as worse than any shortage.
    pub(crate) fn share_free(&self) -> f64 {
        match *self {
            Self::Full { needed, free, .. } => free / needed,
            Self::Restricted {
                restriction: Restriction::Threads { utilisation, limit }, ..
            } => limit / utilisation,
            Self::NoRoute { .. } => -1.0,
            Self::Restricted { .. } => -2.0,
        }
    }

    /// How busy a bolt's threads would be, if that is the obstacle.
    pub(crate) fn thread_utilisation(&self) -> Option<f64> {
        match *self {
            Self::Restricted { restriction: Restriction::Threads { utilisation, .. }, .. } => {
                Some(utilisation)
            }
            _ => None,
        }
    }

    /// The same shortage for the whole application: what it had already taken counts as needed,
    /// and not as used up. `others` are the loads without it.
    pub(crate) fn for_whole_app(self, others: &Loads) -> Self {
        let Self::Full { resource, needed, free } = self else { return self };
        let free_for_app = others.network.load_limit(resource) - others.load(resource);
        Self::Full { resource, needed: needed + (free_for_app - free), free: free_for_app }
    }
}

impl Loads<'_> {
    /// The shortages that the loads added since `checkpoint` would meet, if each resource had only this
    /// share of its limit.
    pub(super) fn shortages_since(
        &self,
        checkpoint: LoadsCheckpoint,
        share: f64,
    ) -> impl Iterator<Item = Obstacle> {
        self.overloaded_since(checkpoint, share).into_iter().map(|(resource, earlier)| {
            Obstacle::Full {
                resource,
                needed: self.load(resource) - earlier,
                free: self.network.load_limit(resource) - earlier,
            }
        })
    }

    /// Why what was added since `checkpoint` does not fit: a pin, tag or threads, a missing route, or else the
    /// worst shortage.
    pub(crate) fn obstacle_since(
        &self,
        checkpoint: LoadsCheckpoint,
        app: &App,
        placed_on: &NodeServers,
    ) -> Option<Obstacle> {
        let full = self.shortages_since(checkpoint, 1.0);
        let worst = || full.min_by(|a, b| a.share_free().total_cmp(&b.share_free()));
        self.broken_restrictions(app, placed_on)
            .chain(self.missing_routes(app, placed_on))
            .next()
            .or_else(worst)
    }

    /// Why `may_host` refuses, if it does.
    pub(crate) fn obstacle_to(
        &self,
        server: ServerIndex,
        app: &App,
        bolt: NodeIndex,
    ) -> Option<Obstacle> {
        let node = app.node(bolt);
        if let Some(restriction) = node.restriction_on(self.network, server) {
            return Some(Obstacle::Restricted { bolt, server, restriction });
        }
        let memory = node.memory_bytes();
        let wanted = [(Resource::Server(server), node.demand), (Resource::Memory(server), memory)];
        wanted.into_iter().find_map(|(resource, needed)| {
            let load = self.load(resource);
            let limit = self.network.load_limit(resource);
            let full = Obstacle::Full { resource, needed, free: limit - load };
            resource.is_overloaded(load + needed, limit).then_some(full)
        })
    }

    /// The placed bolts that are where their pins, tags or threads do not allow.
    pub(super) fn broken_restrictions(
        &self,
        app: &App,
        placed_on: &NodeServers,
    ) -> impl Iterator<Item = Obstacle> {
        app.bolts.iter().filter_map(|&bolt| {
            let server = Some(placed_on[bolt]).filter(|&it| it != UNPLACED)?;
            let restriction = app.node(bolt).restriction_on(self.network, server)?;
            Some(Obstacle::Restricted { bolt, server, restriction })
        })
    }

    /// The streams with both ends placed and no route between them.
    pub(super) fn missing_routes(
        &self,
        app: &App,
        placed_on: &NodeServers,
    ) -> impl Iterator<Item = Obstacle> {
        app.streams.iter().filter_map(move |stream| {
            let from = placed_on[stream.from];
            let to = placed_on[stream.to];
            let part = |server| self.network.routes().part(self.network.site_of(server));
            let missing = from != UNPLACED && to != UNPLACED && part(from) != part(to);
            missing.then_some(Obstacle::NoRoute { from, to })
        })
    }
}
