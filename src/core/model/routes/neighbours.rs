//! How a site's route lengths compare with its neighbours'.
//!
//! MCFA uses this to rule a site out for all destinations but a few. Each table takes one pass over
//! the sites for each neighbour, and is built when it is first needed.

use super::{Adjacent, Routes};
use crate::core::model::SiteIndex;
use std::sync::OnceLock;

/// A site that can be reached. It carries its route's length, since looking that up would miss the cache.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub site: u16,
    pub length: u16,
}

/// The destinations of one site, grouped by the neighbour that is nearer to them.
pub(crate) struct Surroundings {
    pub neighbours: Vec<Neighbour>,
    /// The destinations in reach that lie beyond none of them.
    pub rest: Group,
}

pub(crate) struct Neighbour {
    pub site: SiteIndex,
    /// The destinations to which it is the first neighbour with a shorter route.
    pub beyond: Group,
    detours: OnceLock<Detours>,
}

pub(crate) struct Group {
    pub count: usize,
    /// It is empty unless they [`are_few`].
    pub listed: Vec<Destination>,
}

/// Whether going through a list of so many destinations is quicker than through the whole row.
#[inline(always)]
pub(crate) fn are_few(destinations: usize, sites: usize) -> bool {
    3 * destinations < sites
}

impl Group {
    /// The destinations whose length in `own` is above that in `floors`.
    #[inline(always)]
    fn above(own: &[f32], floors: impl Iterator<Item = f32> + Clone) -> Self {
        let pairs = own.iter().zip(floors);
        let count = pairs.clone().map(|(&own, floor)| u32::from(own > floor)).sum::<u32>() as usize;
        let mut listed = Vec::new();
        if count > 0 && are_few(count, own.len()) {
            listed.reserve_exact(count);
            for (site, (&own, floor)) in pairs.enumerate() {
                if own > floor {
                    listed.push(Destination { site: site as u16, length: own as u16 });
                }
            }
        }
        Self { count, listed }
    }
}

/// The destinations to which a neighbour's route is more than one link longer. Routes are the quickest
/// and not the shortest, so there are some.
struct Detours {
    /// The longest detours come first.
    destinations: Vec<Destination>,
    /// For each number of links, how many of the detours are longer than that.
    longer_than: Vec<u16>,
}

/// Only this many neighbours are compared, since each further one gains little in a dense network.
const MOST_NEIGHBOURS: usize = 6;

impl Routes {
    /// Those of each site in turn.
    pub(crate) fn surroundings(&self) -> &[Surroundings] {
        let sites = self.components.keys();
        self.surroundings.get_or_init(|| sites.map(|it| self.build_surroundings(it)).collect())
    }

    #[inline(never)]
    fn build_surroundings(&self, site: SiteIndex) -> Surroundings {
        // A destination that is out of reach, or already in a group, gets the length 0.
        let in_reach = |&length: &f32| if length < f32::INFINITY { length } else { 0.0 };
        let mut own: Vec<f32> = self.lengths_from(site).iter().map(in_reach).collect();
        let neighbour = |link: &Adjacent| {
            let site = SiteIndex(link.to.into());
            let theirs = self.lengths_from(site).iter().copied();
            let beyond = Group::above(&own, theirs.clone());
            for (own, theirs) in own.iter_mut().zip(theirs) {
                *own = if *own > theirs { 0.0 } else { *own };
            }
            Neighbour { site, beyond, detours: OnceLock::new() }
        };
        let links = self.adjacent[usize::from(site)].iter();
        let neighbours = links.take(MOST_NEIGHBOURS).map(neighbour).collect();
        Surroundings { neighbours, rest: Group::above(&own, own.iter().map(|_| 0.0)) }
    }

    /// The destinations to which a neighbour's route is longer by more than `links`, which is at least 1.
    #[inline(always)]
    pub(crate) fn detours<'a>(
        &self,
        site: SiteIndex,
        neighbour: &'a Neighbour,
        links: u16,
    ) -> &'a [Destination] {
        let Detours { destinations, longer_than } =
            neighbour.detours.get_or_init(|| self.build_detours(site, neighbour.site));
        &destinations[..longer_than.get(usize::from(links)).map_or(0, |&it| it.into())]
    }

    /// This is a counting sort, by the links that a detour adds.
    #[inline(never)]
    fn build_detours(&self, site: SiteIndex, neighbour: SiteIndex) -> Detours {
        let pairs = self.lengths_from(neighbour).iter().zip(self.lengths_from(site));
        let mut found = Vec::new();
        let mut longer_than = Vec::new();
        for (to, (theirs, &own)) in pairs.enumerate() {
            if theirs - own > 1.0 {
                let added = (theirs - own) as u16 as usize;
                longer_than.resize(longer_than.len().max(added), 0);
                longer_than[added - 1] += 1;
                found.push((Destination { site: to as u16, length: own as u16 }, added));
            }
        }
        for links in (1..longer_than.len()).rev() {
            longer_than[links - 1] += longer_than[links];
        }
        let mut ends = longer_than.clone();
        let mut destinations = vec![Destination { site: 0, length: 0 }; found.len()];
        for (destination, added) in found {
            ends[added - 1] -= 1;
            destinations[usize::from(ends[added - 1])] = destination;
        }
        Detours { destinations, longer_than }
    }
}
