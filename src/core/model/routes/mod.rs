//! The fixed route between each pair of sites.
//!
//! A pair's route is read from the shortest-path tree of its lower-numbered site, so it is the
//! same in both directions. Trees are built when first needed, and take 11 bytes a pair.

mod neighbours;
mod shortest_paths;
mod trie;

use super::topology::Topology;
use super::{Channel, ChannelIndex, PerChannel, PerSite, SiteIndex, lesser};
use crate::core::limits;
use crate::core::scenario::DelayModel;
use neighbours::Surroundings;
pub(crate) use neighbours::{Destination, Neighbour, are_few};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;
use shortest_paths::{Hop, Tree};
use std::sync::{Arc, OnceLock};
use trie::RouteTrie;
use typed_index_collections::TiSlice;

/// The routes of one network. A clone shares the tables that are built on demand, even later ones.
#[derive(Clone)]
pub(crate) struct Routes {
    links: Arc<[WeightedLink]>,
    /// The cost of the cheapest link.
    least_cost: f64,
    seed: u32,
    /// The adjacency list of each site.
    adjacent: Arc<[Box<[Adjacent]>]>,
    /// A label for the connected component that each site is in.
    components: PerSite<u32>,
    trees: Arc<[OnceLock<Tree>]>,
    lengths: Arc<OnceLock<Box<[f32]>>>,
    tries: Arc<[OnceLock<RouteTrie>]>,
    surroundings: Arc<OnceLock<Box<[Surroundings]>>>,
}

/// All that the routes depend on of one link.
#[derive(Clone, Copy, PartialEq)]
struct WeightedLink {
    ends: [u32; 2],
    /// The channel from its first site, and the one from its second.
    channels: [u16; 2],
    cost: f64,
}

/// A link as an entry in the adjacency list of one of its sites.
struct Adjacent {
    to: u16,
    /// The channel to that site, and the one back.
    channels: [u16; 2],
    /// Whether that site has more than two links.
    leads_to_junction: bool,
    cost: f64,
}

// Channels and sites are held in 16 bits, to keep the trees small.
const _: () = assert!(2 * limits::LINKS + limits::SITES <= u16::MAX as usize);

/// The channels of a route. They come from the end at the higher-numbered site whichever way a
/// stream goes, so that sums along it round alike; `crossings` has the direction.
#[derive(Clone)]
pub(crate) struct Route<'a> {
    tree: &'a [Hop],
    at: u32,
    left: u32,
    /// Whether the stream runs against the order of the channels.
    reversed: bool,
}

/// A link from one site to the next, or a local network from its site to itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Crossing {
    pub channel: ChannelIndex,
    pub from: SiteIndex,
    pub to: SiteIndex,
}

impl Route<'_> {
    pub(crate) const EMPTY: Self = Self { tree: &[], at: 0, left: 0, reversed: false };

    /// The channels in the order and the direction in which a tuple crosses them.
    pub(crate) fn crossings(mut self) -> Vec<Crossing> {
        let mut crossings = Vec::with_capacity(self.len());
        let mut near = SiteIndex(self.at);
        while let Some(channel) = self.next() {
            let far = SiteIndex(self.at);
            let (from, to) = if self.reversed { (far, near) } else { (near, far) };
            crossings.push(Crossing { channel, from, to });
            near = far;
        }
        if self.reversed {
            crossings.reverse();
        }
        crossings
    }
}

impl Iterator for Route<'_> {
    type Item = ChannelIndex;

    #[inline(always)]
    fn next(&mut self) -> Option<ChannelIndex> {
        self.left = self.left.checked_sub(1)?;
        let hop = &self.tree[self.at as usize];
        self.at = hop.towards.into();
        Some(ChannelIndex(hop.channels[usize::from(self.reversed)].into()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Route<'_> {}

impl Routes {
    pub(super) fn new(
        topology: &Topology,
        channels: &PerChannel<Channel>,
        model: DelayModel,
        seed: u32,
    ) -> Self {
        let weighted = |(index, ends): (ChannelIndex, &[SiteIndex; 2])| {
            let link = channels[index];
            let back = topology.ways_back[index];
            let bps = link.bps.min(channels[back].bps);
            let cost = match model {
                DelayModel::Seconds => link.latency_s + 1000.0 / bps,
                DelayModel::Paper => 1.0 / bps,
            };
            // The cap keeps the sum along any path finite.
            WeightedLink {
                ends: ends.map(|it| it.0),
                channels: [index.0 as u16, back.0 as u16],
                cost: cost.min(1e300),
            }
        };
        let links = topology.link_ends.iter_enumerated().map(weighted).collect();
        Self::over(links, topology.sites.len(), seed)
    }

    fn over(links: Arc<[WeightedLink]>, sites: usize, seed: u32) -> Self {
        let mut graph = UnGraph::with_capacity(sites, links.len());
        let mut components = UnionFind::new(sites);
        for _ in 0..sites {
            graph.add_node(());
        }
        for weighted @ WeightedLink { ends: [from, to], .. } in links.iter() {
            graph.add_edge(NodeIndex::<u32>::from(*from), (*to).into(), weighted);
            components.union(*from, *to);
        }
        // The seed picks among ties by the order in which the graph lists a site's links.
        let adjacent_to = |site: NodeIndex| {
            let adjacent = graph.edges(site).map(|edge| {
                let &&WeightedLink { ends, channels: [there, back], cost } = edge.weight();
                let channels =
                    if ends[0] as usize == site.index() { [there, back] } else { [back, there] };
                let leads_to_junction = graph.edges(edge.target()).nth(2).is_some();
                Adjacent { to: edge.target().index() as u16, channels, leads_to_junction, cost }
            });
            adjacent.collect()
        };
        fn not_yet_built<T>(count: usize) -> Arc<[OnceLock<T>]> {
            (0..count).map(|_| OnceLock::new()).collect()
        }
        Self {
            adjacent: graph.node_indices().map(adjacent_to).collect(),
            links: links.clone(),
            least_cost: links.iter().map(|it| it.cost).fold(f64::INFINITY, lesser),
            seed,
            components: components.into_labeling().into(),
            trees: not_yet_built(sites),
            lengths: Arc::default(),
            tries: not_yet_built(sites),
            surroundings: Arc::default(),
        }
    }

    /// Routes around a link. It becomes a loop, which no route takes, so that every channel keeps its number.
    pub(super) fn leave_out(&mut self, link: ChannelIndex) {
        let mut links = self.links.to_vec();
        let WeightedLink { ends, .. } = &mut links[usize::from(link)];
        ends[1] = ends[0];
        *self = Self::over(links.into(), self.components.len(), self.seed);
    }

    /// Takes over what another has found, if that has the same routes.
    pub(super) fn learn_from(&mut self, other: &Self) {
        let has_same_sites = self.components.len() == other.components.len();
        if has_same_sites && self.seed == other.seed && self.links == other.links {
            self.clone_from(other);
        }
    }

    /// A label that two sites share exactly when there is a route between them.
    pub(crate) fn part(&self, site: SiteIndex) -> u32 {
        self.components[site]
    }

    #[inline(always)]
    pub(super) fn between(
        &self,
        SiteIndex(from): SiteIndex,
        SiteIndex(to): SiteIndex,
    ) -> Option<Route<'_>> {
        let root = from.min(to);
        let at = from.max(to);
        let tree = &self.tree(root as usize).hops;
        let left = tree[at as usize].length.into();
        (left > 0).then_some(Route { tree, at, left, reversed: from < to })
    }

    /// Whether another path is about as good as the route between two sites, so that the seed chose.
    pub(crate) fn is_tied(&self, from: SiteIndex, to: SiteIndex) -> bool {
        !self.tree(from.min(to).into()).is_unique[usize::from(from.max(to))]
    }

    #[inline(always)]
    fn tree(&self, root: usize) -> &Tree {
        self.trees[root].get_or_init(|| self.build_tree(root))
    }

    /// The number of channels from a site to each site: 1 to itself, infinite without a route.
    pub(crate) fn lengths_from(&self, site: SiteIndex) -> &TiSlice<SiteIndex, f32> {
        let sites = self.components.len();
        TiSlice::from_ref(&self.lengths()[usize::from(site) * sites..][..sites])
    }

    /// The whole table of lengths: the row of `lengths_from` for each site in turn.
    pub(crate) fn lengths(&self) -> &[f32] {
        let sites = self.components.len();
        self.lengths.get_or_init(|| {
            let mut lengths = Vec::with_capacity(sites * sites);
            for from in 0..sites {
                let Tree { hops, is_unique, .. } = self.tree(from);
                let length =
                    |hop: &Hop| if hop.length == 0 { f32::INFINITY } else { hop.length.into() };
                lengths.extend(hops.iter().map(length));
                // Its own tree is read in order, where the others would each miss the cache.
                for to in (0..from).filter(|&to| !is_unique[to]) {
                    lengths[from * sites + to] = length(&self.tree(to).hops[from]);
                }
            }
            lengths.into()
        })
    }
}
