//! A site's record of the capacity that it has promised, and of the applications that have it.
//!
//! Capacity is taken in two phases, as in a two-phase commit. It is first reserved, and then either
//! confirmed or released. So applications that are placed at the same time never get the same
//! capacity, and one that is refused halfway leaves nothing behind.

use super::local_view::LocalView;
use crate::core::model::{App, NodeIndex, Obstacle, Resource, ServerIndex, SiteIndex};
use std::collections::BTreeMap;

/// Identifies one attempt to place one application. Every reservation and message carries one, so
/// that those of an aborted attempt can be told from those of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AttemptId {
    pub app: usize,
    /// An application's attempts are numbered from 0.
    pub number: u32,
    /// The site of the application's first sink, whose agent starts and ends each attempt.
    pub home: SiteIndex,
}

/// An amount of one resource at one site. A link is reserved at both of its ends, so that each of
/// them knows its load.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reservation {
    /// The number is unique within an attempt.
    pub number: u32,
    pub site: SiteIndex,
    pub holder: Holder,
    pub resource: Resource,
    pub amount: f64,
}

/// The part of an application that a reservation is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Bolt(NodeIndex),
    Stream { from: NodeIndex, to: NodeIndex },
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Refusal {
    pub obstacle: Obstacle,
    /// Whether the refusal would stand even if all other applications released what they have only
    /// reserved. Trying the same again is then of no use.
    pub is_permanent: bool,
}

impl Refusal {
    /// Combines the refusals of two alternatives. The result has the obstacle of the one that came
    /// closer to fitting, or of `first` in a tie, and is permanent only if both are.
    pub(super) fn closest(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (Some(first), Some(second)) = (first, second) else { return first.or(second) };
        let second_is_closer = second.obstacle.share_free() > first.obstacle.share_free();
        Some(Self {
            obstacle: if second_is_closer { second.obstacle } else { first.obstacle },
            is_permanent: first.is_permanent && second.is_permanent,
        })
    }
}

pub(super) struct Entry {
    pub reservation: Reservation,
    /// A bolt runs on the server where the reservation of its cycles is confirmed.
    pub is_confirmed: bool,
    /// What its attempt had reserved of the resource before it, and not confirmed.
    unconfirmed_before: f64,
}

/// The sums of the entries for one resource.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub confirmed: f64,
    pub unconfirmed: f64,
    entries: u32,
}

pub(super) struct ReservationTable {
    /// The key is the attempt and the number of the reservation.
    pub entries: BTreeMap<(AttemptId, u32), Entry>,
    pub totals: BTreeMap<Resource, Totals>,
    /// What each attempt has reserved of each resource, and not confirmed.
    unconfirmed: BTreeMap<(AttemptId, Resource), f64>,
    counts_unconfirmed: bool,
}

impl ReservationTable {
    pub(super) fn new(counts_unconfirmed: bool) -> Self {
        Self {
            entries: BTreeMap::new(),
            totals: BTreeMap::new(),
            unconfirmed: BTreeMap::new(),
            counts_unconfirmed,
        }
    }

    fn check_capacity(
        &self,
        view: LocalView,
        attempt: AttemptId,
        resource: Resource,
        needed: f64,
    ) -> Result<(), Refusal> {
        let totals = self.totals.get(&resource).copied().unwrap_or_default();
        let unconfirmed = if self.counts_unconfirmed { totals.unconfirmed } else { 0.0 };
        let load = totals.confirmed + unconfirmed;
        let capacity = view.capacity(resource);
        if !resource.is_overloaded(load + needed, capacity) {
            return Ok(());
        }
        let own_unconfirmed = self.unconfirmed.get(&(attempt, resource)).unwrap_or(&0.0);
        let lasting_load = totals.confirmed + own_unconfirmed;
        Err(Refusal {
            obstacle: Obstacle::Full { resource, needed, free: capacity - load },
            is_permanent: resource.is_overloaded(lasting_load + needed, capacity),
        })
    }

    /// Sets an attempt's unconfirmed sum back to what it was before one of its reservations. All its
    /// later ones are confirmed or released in the same visit, and subtraction would leave errors.
    fn rewind_unconfirmed(&mut self, attempt: AttemptId, resource: Resource, before: f64) {
        if before == 0.0 {
            self.unconfirmed.remove(&(attempt, resource));
        } else if let Some(sum) = self.unconfirmed.get_mut(&(attempt, resource)) {
            *sum = sum.min(before);
        }
    }

    /// Checks that a local server can take these bolts together: their pins, tags and threads first, then
    /// their cycles, and then their memory.
    pub(super) fn check_server(
        &self,
        view: LocalView,
        attempt: AttemptId,
        server: ServerIndex,
        app: &App,
        bolts: &[NodeIndex],
    ) -> Result<(), Refusal> {
        for &bolt in bolts {
            if let Some(restriction) = view.restriction_on(server, app.node(bolt)) {
                let obstacle = Obstacle::Restricted { bolt, server, restriction };
                return Err(Refusal { obstacle, is_permanent: true });
            }
        }
        let cycles = bolts.iter().map(|&bolt| app.node(bolt).demand).sum();
        self.check_capacity(view, attempt, Resource::Server(server), cycles)?;
        let needs = bolts.iter().filter_map(|&bolt| app.node(bolt).needs.as_ref());
        let memory = needs.map(|it| it.memory_bytes).sum();
        self.check_capacity(view, attempt, Resource::Memory(server), memory)
    }

    pub(super) fn reserve(
        &mut self,
        view: LocalView,
        attempt: AttemptId,
        reservation: Reservation,
    ) -> Result<(), Refusal> {
        self.check_capacity(view, attempt, reservation.resource, reservation.amount)?;
        let totals = self.totals.entry(reservation.resource).or_default();
        totals.unconfirmed += reservation.amount;
        totals.entries += 1;
        let unconfirmed = self.unconfirmed.entry((attempt, reservation.resource)).or_default();
        let entry = Entry { reservation, is_confirmed: false, unconfirmed_before: *unconfirmed };
        *unconfirmed += reservation.amount;
        self.entries.insert((attempt, reservation.number), entry);
        Ok(())
    }

    pub(super) fn confirm(&mut self, attempt: AttemptId, reservation: Reservation) {
        if let Some(entry) = self.entries.get_mut(&(attempt, reservation.number))
            && let Some(totals) = self.totals.get_mut(&reservation.resource)
        {
            entry.is_confirmed = true;
            totals.unconfirmed -= reservation.amount;
            totals.confirmed += reservation.amount;
            let before = entry.unconfirmed_before;
            self.rewind_unconfirmed(attempt, reservation.resource, before);
        }
    }

    pub(super) fn release(&mut self, attempt: AttemptId, number: u32) {
        let Some(entry) = self.entries.remove(&(attempt, number)) else { return };
        let Reservation { resource, amount, .. } = entry.reservation;
        if !entry.is_confirmed {
            self.rewind_unconfirmed(attempt, resource, entry.unconfirmed_before);
        }
        let totals = self.totals.entry(resource).or_default();
        if entry.is_confirmed {
            totals.confirmed -= amount;
        } else {
            totals.unconfirmed -= amount;
        }
        totals.entries -= 1;
        // Subtraction can leave a rounding error, so the sums of an unused resource start afresh.
        if totals.entries == 0 {
            self.totals.remove(&resource);
        }
    }

    /// Releases everything of the application's earlier attempts.
    pub(super) fn release_before(&mut self, attempt: AttemptId) {
        let earlier = (AttemptId { number: 0, ..attempt }, 0)..(attempt, 0);
        while let Some((&(attempt, number), _)) = self.entries.range(earlier.clone()).next() {
            self.release(attempt, number);
        }
    }

    /// Releases everything of each attempt that `is_given_up` picks.
    pub(super) fn release_where(&mut self, is_given_up: impl Fn(AttemptId) -> bool) {
        let keys: Vec<_> = self.entries.keys().copied().collect();
        for (attempt, number) in keys {
            if is_given_up(attempt) {
                self.release(attempt, number);
            }
        }
    }
}
