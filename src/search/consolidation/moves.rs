//! Draws the moves of an annealing. A move takes one bolt, or some that are joined by streams, to
//! another server. That server may then eject bolts, which makes a swap or a short ejection chain.

use super::changes::{Bolt, Shift};
use super::packing::Packing;
use crate::core::model::ServerIndex;
use crate::core::random::Random;

/// A group grows to no more than this many bolts.
const LARGEST_GROUP: usize = 12;
/// The chance that a move is of a group, and again that such a group gathers from several servers.
const GROUP_CHANCE: f64 = 0.25;
/// The chance that a neighbour of a group joins it.
const FOLLOWING_CHANCE: f64 = 0.75;
/// The chance that a server ejects a bolt if it is overloaded, if it still is, and if it has room.
const EJECTION_CHANCES: [f64; 3] = [0.85, 0.5, 0.2];
/// The chance that an ejected bolt goes to where the first came from.
const SWAP_CHANCE: f64 = 0.7;
/// The chance that a bolt goes to a neighbour's site, and then that it goes to that very server.
const NEAR_CHANCES: [f64; 2] = [0.6, 0.6];

pub(super) struct Moves<'a> {
    pub random: &'a mut Random,
    /// The servers that were open when the annealing's step began. There is at least one.
    pub open: Vec<ServerIndex>,
    pub shifts: Vec<Shift>,
}

impl Moves<'_> {
    #[inline(always)]
    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.random.word()) * count as u64) >> u32::BITS) as usize
    }

    #[inline(always)]
    pub(super) fn chance(&mut self, chance: f64) -> bool {
        f64::from(self.random.word()) < chance * f64::from(u32::MAX)
    }

    /// Fills `shifts` with a move of this bolt, and says whether one was found. Only if it
    /// `may_open` one can the move use a server that is off.
    #[inline]
    pub(super) fn draw(&mut self, packing: &Packing, bolt: Bolt, may_open: bool) -> bool {
        self.shifts.clear();
        let from = packing.server_of(bolt);
        let to = self.target(packing, bolt, may_open);
        if !self.add(packing, bolt, to) {
            return false;
        }
        if self.chance(GROUP_CHANCE) {
            self.add_group(packing, from, to);
        }

        let (mut demand, mut memory) = (0.0, 0.0);
        for shift in &self.shifts {
            demand += packing.node(shift.bolt).demand;
            memory += packing.node(shift.bolt).memory_bytes();
        }
        let hosted = &packing.bolts_on[to];
        for ejections in 0..self.shifts.len() + 2 {
            let chance = match (packing.lacks_room(to, demand, memory), ejections) {
                (true, 0) => EJECTION_CHANCES[0],
                (true, _) => EJECTION_CHANCES[1],
                (false, 0) => EJECTION_CHANCES[2],
                (false, _) => break,
            };
            if hosted.is_empty() || !self.chance(chance) {
                break;
            }
            let ejected = hosted[self.below(hosted.len())];
            let onward =
                if self.chance(SWAP_CHANCE) { from } else { self.target(packing, ejected, false) };
            if self.add(packing, ejected, onward) {
                demand -= packing.node(ejected).demand;
                memory -= packing.node(ejected).memory_bytes();
            }
        }
        true
    }

    /// The server of a neighbour in the application, another at that site, or any that is open.
    #[inline(always)]
    fn target(&mut self, packing: &Packing, bolt: Bolt, may_open: bool) -> ServerIndex {
        let network = &packing.model.problem.network;
        if self.chance(NEAR_CHANCES[0]) {
            let app = packing.app(bolt);
            let inputs = app.inputs(bolt.node);
            let drawn = self.below(inputs.len() + app.outputs(bolt.node).size_hint().0);
            let node = match inputs.get(drawn) {
                Some(stream) => stream.from,
                None => {
                    app.outputs(bolt.node).nth(drawn - inputs.len()).map_or(bolt.node, |it| it.to)
                }
            };
            let beside = packing.server_of(Bolt { node, ..bolt });
            let is_of_use = |it| it != packing.server_of(bolt) && (may_open || packing.is_open(it));
            if is_of_use(beside) && self.chance(NEAR_CHANCES[1]) {
                return beside;
            }
            let at_site = &network.sites()[network.site_of(beside)].range;
            for _ in 0..2 {
                let offset = self.below((at_site.end.0 - at_site.start.0) as usize);
                let server = ServerIndex(at_site.start.0 + offset as u32);
                if is_of_use(server) {
                    return server;
                }
            }
        }
        if may_open {
            return self.below(network.servers().len()).into();
        }
        let drawn = self.below(self.open.len());
        self.open[drawn]
    }

    /// Adds a shift, unless it is none, its bolt is moving already, or a pin or tag forbids it.
    #[inline(always)]
    fn add(&mut self, packing: &Packing, bolt: Bolt, to: ServerIndex) -> bool {
        let from = packing.server_of(bolt);
        let is_possible = from != to
            && self.shifts.iter().all(|it| it.bolt != bolt)
            && packing.node(bolt).suits(&packing.model.problem.network, to);
        if is_possible {
            self.shifts.push(Shift { bolt, from, to });
        }
        is_possible
    }

    /// Lets some neighbours of the moving bolts follow them, mostly those from the same server.
    fn add_group(&mut self, packing: &Packing, from: ServerIndex, to: ServerIndex) {
        let from_anywhere = self.chance(GROUP_CHANCE);
        let mut next = 0;
        while let Some(&Shift { bolt, .. }) = self.shifts.get(next) {
            next += 1;
            let app = packing.app(bolt);
            let producers = app.inputs(bolt.node).iter().map(|it| it.from);
            let neighbours = producers.chain(app.outputs(bolt.node).map(|it| it.to));
            for node in neighbours.take(LARGEST_GROUP).filter(|&it| !app.is_pinned(it)) {
                let neighbour = Bolt { node, ..bolt };
                if (from_anywhere || packing.server_of(neighbour) == from)
                    && self.shifts.len() < LARGEST_GROUP
                    && self.chance(FOLLOWING_CHANCE)
                {
                    self.add(packing, neighbour, to);
                }
            }
        }
    }
}
