//! The shortest-path tree from all sites to one, by Dijkstra's algorithm in O(links × log sites).
//!
//! Among equally short paths the seed picks one uniformly, by counting the paths through each neighbour.

use super::{Adjacent, Routes};
use crate::core::model::{greater, lesser};
use crate::core::random::Random;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Paths whose lengths differ by less than this share are equally good.
const TIE: f64 = 1e-9;

/// The shortest paths to one root. The first two lists have an entry for each site.
pub(super) struct Tree {
    pub hops: Box<[Hop]>,
    /// Whether no other path comes near a tie with the site's. Its own tree then has the same path.
    pub is_unique: Box<[bool]>,
    /// The other sites in reach. Each comes after the site that its first step leads to.
    pub order: Box<[u16]>,
}

/// A site's first step towards the root of a tree. The root's own is its local network.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    /// The channel towards the root, and the one away from it.
    pub channels: [u16; 2],
    pub towards: u16,
    /// The number of channels on the whole path, or 0 if there is no path.
    pub length: u16,
}

/// What is known of the paths from one site to the root.
#[derive(Clone, Copy)]
struct Label {
    distance: f64,
    /// The least distance over any other of its links.
    runner_up: f64,
    /// How many shortest paths it has. It is 0 until one of them has been picked.
    paths: f64,
    /// The first step of the path that was picked, and until then that of any shortest path.
    hop: Hop,
}

/// Sites, to be taken by distance and then by number. An entry has a distance's bits above a site's
/// number, so that one comparison orders both.
#[derive(Default)]
struct NearestFirst(BinaryHeap<Reverse<u128>>);

impl NearestFirst {
    #[inline(always)]
    fn push(&mut self, site: usize, distance: f64) {
        self.0.push(Reverse(u128::from(distance.to_bits()) << 64 | site as u128));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, f64)> {
        let Reverse(entry) = self.0.pop()?;
        Some((entry as usize, f64::from_bits((entry >> 64) as u64)))
    }
}

/// A tree whose sites get their paths one by one.
struct GrowingTree {
    labels: Vec<Label>,
    is_unique: Vec<bool>,
    order: Vec<u16>,
}

impl GrowingTree {
    /// Gives a site the path that begins with its label's hop.
    #[inline(always)]
    fn attach(&mut self, site: usize, paths_if_tied: Option<f64>) {
        let towards = usize::from(self.labels[site].hop.towards);
        let Label { paths, hop, .. } = self.labels[towards];
        let label = &mut self.labels[site];
        label.hop.length = hop.length + 1;
        label.paths = paths_if_tied.unwrap_or(paths);
        self.is_unique[site] = paths_if_tied.is_none() && self.is_unique[towards];
        self.order.push(site as u16);
    }

    /// Whether no other path is within `margin` of a site's, and the next site on it is attached.
    #[inline(always)]
    fn has_no_choice(&self, site: usize, margin: f64) -> bool {
        let Label { distance, runner_up, hop, .. } = self.labels[site];
        runner_up > distance + margin && self.is_attached(hop.towards.into())
    }

    #[inline(always)]
    fn is_attached(&self, site: usize) -> bool {
        self.labels[site].paths > 0.0
    }
}

impl Routes {
    /// Finds each site's distance, and lists the sites as it visits them. Most sites of a real network lie on
    /// chains between junctions. Only junctions need the priority queue, since a chain can be followed, at
    /// most once from each end. `petgraph`'s Dijkstra would hash every site, and forget the paths.
    #[inline(never)]
    fn dijkstra(&self, root: usize) -> (Vec<Label>, Vec<u16>) {
        let far = f64::INFINITY;
        let unreached = Label { distance: far, runner_up: far, paths: 0.0, hop: Hop::default() };
        let mut labels = vec![unreached; self.adjacent.len()];
        let mut visited = Vec::with_capacity(2 * labels.len());
        let mut junctions = NearestFirst::default();
        let mut on_chains = vec![(root, 0.0)];
        labels[root].distance = 0.0;
        while let Some((site, own)) = on_chains.pop().or_else(|| junctions.pop()) {
            if own > labels[site].distance {
                continue;
            }
            visited.push(site as u16);
            for link in &self.adjacent[site] {
                let next = &mut labels[usize::from(link.to)];
                let through = own + link.cost;
                next.runner_up = lesser(next.runner_up, greater(through, next.distance));
                if through < next.distance {
                    let [there, back] = link.channels;
                    next.hop = Hop { channels: [back, there], towards: site as u16, length: 0 };
                    next.distance = through;
                    if link.leads_to_junction {
                        junctions.push(link.to.into(), through);
                    } else {
                        on_chains.push((link.to.into(), through));
                    }
                }
            }
        }
        (labels, visited)
    }

    /// Among equally good paths to a site, each is as likely as any other.
    #[inline(never)]
    pub(super) fn build_tree(&self, root: usize) -> Tree {
        let (mut labels, visited) = self.dijkstra(root);
        let sites = labels.len();
        // This margin is more than ties could add up to along any path.
        let farthest =
            visited.iter().map(|&it| labels[usize::from(it)].distance).fold(0.0, greater);
        let margin = 2.0 * TIE * sites as f64 * farthest;
        labels[root].paths = 1.0;
        let order = Vec::with_capacity(sites - 1);
        let mut tree = GrowingTree { labels, is_unique: vec![false; sites], order };
        tree.is_unique[root] = true;

        // Ties are broken in order of distance, and the other sites need not wait for that. But if a link is
        // too cheap to keep its ends apart, a site's choices depend on which sites have had their turn.
        let may_go_first = self.least_cost > margin;
        let mut waiting = NearestFirst::default();
        for site in visited.into_iter().map(usize::from) {
            if tree.is_attached(site) {
                continue;
            }
            if may_go_first && tree.has_no_choice(site, margin) {
                tree.attach(site, None);
            } else {
                waiting.push(site, tree.labels[site].distance);
            }
        }

        let mut random = Random::new(self.seed, "route ties", root as u64);
        let mut choices = Vec::<&Adjacent>::new();
        let mut weights = Vec::new();
        // Such a link also leaves two sites at one distance, and one may have to wait for another round.
        while !waiting.0.is_empty() {
            let mut round = std::mem::take(&mut waiting);
            let mut last = root;
            while let Some((site, distance)) = round.pop() {
                // A site that was visited twice comes twice in a row.
                if std::mem::replace(&mut last, site) == site || tree.is_attached(site) {
                    continue;
                }
                if tree.has_no_choice(site, margin) {
                    tree.attach(site, None);
                    continue;
                }
                choices.clear();
                weights.clear();
                for link in &self.adjacent[site] {
                    let next = &tree.labels[usize::from(link.to)];
                    if next.distance + link.cost <= distance * (1.0 + TIE) && next.paths > 0.0 {
                        choices.push(link);
                        weights.push(next.paths);
                    }
                }
                let choice = if choices.len() == 1 { Some(0) } else { random.weighted(&weights) };
                let Some(&Adjacent { channels, to, .. }) = choice.map(|it| choices[it]) else {
                    waiting.push(site, distance);
                    continue;
                };
                tree.labels[site].hop = Hop { channels, towards: to, length: 0 };
                tree.attach(site, Some(weights.iter().sum::<f64>().min(1e300)));
            }
        }
        let lan = (self.links.len() + root) as u16;
        tree.labels[root].hop = Hop { channels: [lan; 2], towards: root as u16, length: 1 };
        let hops = tree.labels.iter().map(|it| it.hop).collect();
        Tree { hops, is_unique: tree.is_unique.into(), order: tree.order.into() }
    }
}
