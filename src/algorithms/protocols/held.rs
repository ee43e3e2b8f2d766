//! The reservations that a request holds, indexed by node. A handover then takes time in proportion
//! to the streams of the bolts that move, however many the application has.

use super::reservations::{Holder, Reservation};
use crate::core::model::{NodeIndex, PerNode};
use typed_index_collections::ti_vec;

pub(super) struct HeldReservations {
    /// They are in the order in which they were added. A removed one leaves its slot empty.
    slots: Vec<Option<Reservation>>,
    /// The slots of each node's own reservations, and of those of its streams.
    slots_by_node: PerNode<Vec<u32>>,
    len: usize,
}

impl HeldReservations {
    pub(super) fn new(nodes: usize) -> Self {
        Self { slots: Vec::new(), slots_by_node: ti_vec![Vec::new(); nodes], len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn to_vec(&self) -> Vec<Reservation> {
        self.slots.iter().flatten().copied().collect()
    }

    pub(super) fn add(&mut self, reservations: Vec<Reservation>) {
        for reservation in reservations {
            let slot = self.slots.len() as u32;
            match reservation.holder {
                Holder::Bolt(bolt) => self.slots_by_node[bolt].push(slot),
                Holder::Stream { from, to } => {
                    self.slots_by_node[from].push(slot);
                    self.slots_by_node[to].push(slot);
                }
            }
            self.slots.push(Some(reservation));
            self.len += 1;
        }
    }

    pub(super) fn take_all(&mut self) -> Vec<Reservation> {
        std::mem::replace(self, Self::new(self.slots_by_node.len())).to_vec()
    }

    /// Removes those reservations of some bolts and their streams that `is_wanted` picks, and returns
    /// them in the order in which they were added.
    pub(super) fn take(
        &mut self,
        bolts: &[NodeIndex],
        is_wanted: impl Fn(Holder) -> bool,
    ) -> Vec<Reservation> {
        let mut taken = Vec::new();
        for &bolt in bolts {
            self.slots_by_node[bolt].retain(|&slot| {
                let entry = &mut self.slots[slot as usize];
                taken.extend(entry.take_if(|it| is_wanted(it.holder)).map(|it| (slot, it)));
                entry.is_some()
            });
        }
        self.len -= taken.len();
        // Empty slots are dropped now and then, so that memory does not grow with every move.
        if self.slots.len() > 2 * self.len {
            let remaining = self.take_all();
            self.add(remaining);
        }
        taken.sort_unstable_by_key(|&(slot, _)| slot);
        taken.into_iter().map(|(_, reservation)| reservation).collect()
    }
}
