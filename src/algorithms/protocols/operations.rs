//! The operations on reservations that a request has still to carry out. They are kept by site, so
//! that a visit to one site does not read those of the others.

use super::local_view::LocalView;
use super::reservations::Reservation;
use crate::core::model::SiteIndex;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Reserve,
    Confirm,
    Release,
}

#[derive(Default)]
pub(super) struct Operations {
    by_site: BTreeMap<SiteIndex, SiteOperations>,
    ever_queued: usize,
}

struct SiteOperations {
    /// How many operations, at any site, were queued before the first of these.
    queued_before: usize,
    list: Vec<(Operation, Reservation)>,
}

impl Operations {
    pub(super) fn queue(
        &mut self,
        operation: Operation,
        reservations: impl IntoIterator<Item = Reservation>,
    ) {
        for reservation in reservations {
            let empty = SiteOperations { queued_before: self.ever_queued, list: Vec::new() };
            self.by_site
                .entry(reservation.site)
                .or_insert(empty)
                .list
                .push((operation, reservation));
            self.ever_queued += 1;
        }
    }

    /// Removes a site's operations, and returns them in the order in which they were queued.
    pub(super) fn take(&mut self, site: SiteIndex) -> Vec<(Operation, Reservation)> {
        self.by_site.remove(&site).map(|it| it.list).unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        self.by_site.values().map(|it| it.list.len()).sum()
    }

    /// The operation that has waited longest.
    pub(super) fn first(&self) -> Option<Operation> {
        self.by_site.values().min_by_key(|it| it.queued_before).map(|it| it.list[0].0)
    }

    /// The nearest site with an operation. In a tie, it is the one that has waited longest.
    pub(super) fn nearest_site(&self, view: LocalView) -> Option<SiteIndex> {
        let sites = self.by_site.iter();
        let nearest = sites.min_by_key(|&(&site, it)| (view.distance_key(site), it.queued_before));
        nearest.map(|(&site, _)| site)
    }
}
