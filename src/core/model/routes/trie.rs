//! All routes between one site and the others, as a trie: routes that begin alike share their nodes.
//!
//! A sum along every route then takes one pass over the trie, which has at most three nodes a site,
//! and not a walk for each route.

use super::{Hop, Routes, Tree};
use crate::core::model::{ChannelIndex, SiteIndex};

/// The routes of one site, called its home.
///
/// A site's route ends at the node that has the site's number, unless it is in `other_ends`. The
/// home's own number is that of the root, which stands for no channel at all.
pub(crate) struct RouteTrie {
    /// All nodes but the root. Each comes after its parent.
    pub nodes: Vec<TrieNode>,
    /// Every node's number is below this.
    pub numbers: usize,
    /// The sites whose routes end elsewhere, each with that node. It is `None` without a route, and for
    /// some routes of a network with so many ties that they have little in common.
    pub other_ends: Vec<(SiteIndex, Option<u16>)>,
}

/// One channel of a route.
#[derive(Clone, Copy)]
pub(crate) struct TrieNode {
    pub number: u16,
    pub parent: u16,
    /// The channel towards the home site, and the one away from it.
    channels: [u16; 2],
}

impl TrieNode {
    #[inline(always)]
    pub(crate) fn channel(&self, is_inward: bool) -> ChannelIndex {
        ChannelIndex(self.channels[usize::from(!is_inward)].into())
    }
}

impl RouteTrie {
    /// Adds a node that has no site's number, and returns the number that it gets.
    fn branch(&mut self, parent: u16, channels: [u16; 2]) -> u16 {
        let number = self.numbers as u16;
        self.nodes.push(TrieNode { number, parent, channels });
        self.numbers += 1;
        number
    }
}

impl Routes {
    /// The trie of a site's routes, which is built when it is first needed.
    #[inline(always)]
    pub(crate) fn trie(&self, home: SiteIndex) -> &RouteTrie {
        self.tries[usize::from(home)].get_or_init(|| self.build_trie(home.into()))
    }

    #[inline(never)]
    fn build_trie(&self, home: usize) -> RouteTrie {
        let Tree { hops: own, is_unique, order } = self.tree(home);
        let sites = own.len();
        // The routes to higher-numbered sites follow the home's own tree, and most others do too.
        let node_of = |&number: &u16| {
            let Hop { channels, towards, .. } = own[usize::from(number)];
            TrieNode { number, parent: towards, channels }
        };
        let mut nodes = Vec::with_capacity(sites);
        nodes.extend(order.iter().map(node_of));
        let mut trie = RouteTrie { nodes, numbers: sites, other_ends: Vec::new() };
        // The route from the home to itself is its local network.
        let lan = trie.branch(home as u16, own[home].channels);
        trie.other_ends.push((home.into(), Some(lan)));

        for site in (0..sites).filter(|&site| !is_unique[site]) {
            if own[site].length == 0 {
                trie.other_ends.push((site.into(), None));
            }
            if own[site].length == 0 || site > home {
                continue;
            }
            // Where paths tie, a lower-numbered site's own tree decides the route, and may differ.
            let theirs = &self.tree(site).hops;
            let mut at = home;
            let mut last = home as u16;
            while at != site && trie.numbers < 3 * sites {
                let Hop { channels: [away, back], towards, .. } = theirs[at];
                at = towards.into();
                let is_shared = own[at].towards == last && own[at].channels == [back, away];
                last = if is_shared { towards } else { trie.branch(last, [back, away]) };
            }
            if usize::from(last) != site {
                trie.other_ends.push((site.into(), (at == site).then_some(last)));
            }
        }
        trie.nodes.shrink_to_fit();
        trie
    }
}
