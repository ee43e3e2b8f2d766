//! The Pareto archive: the placements found so far that no other beats on both delay and outlay.
//!
//! Delays and outlays can only be compared between placements of the same applications. So all the
//! points admit the same set, and a placement that admits more replaces them all.

use super::encoding;
use super::knee::normalised;
use super::outlay::OutlayModel;
use super::rounding::at_most;
use super::solution::Solution;
use crate::core::model::Layout;
use serde::{Deserialize, Serialize};

/// A point that saves less than this share of the front's range of outlay is not worth showing.
const RESOLUTION: f64 = 3e-4;

/// The two figures that a front trades against each other.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Figures {
    #[serde(with = "encoding")]
    pub delay: f64,
    #[serde(with = "encoding")]
    pub outlay: f64,
}

impl Figures {
    pub(super) fn of(solution: &Solution) -> Self {
        Self { delay: solution.delay(), outlay: solution.outlay }
    }

    /// Whether both are at least as good as the other's, which is called weak dominance.
    pub(super) fn dominate(self, other: Self) -> bool {
        at_most(self.delay, other.delay) && at_most(self.outlay, other.outlay)
    }
}

pub(super) struct Archive {
    /// Sorted by rising delay, and so by falling outlay. It is never empty.
    pub points: Vec<Solution>,
    /// This rises whenever a placement that admits more replaces all the points.
    pub generation: u32,
    /// The figures of the search's starts. Some point must always dominate each of them.
    starts: Vec<Figures>,
}

impl Archive {
    pub(super) fn new(model: OutlayModel) -> Self {
        Self { points: vec![Solution::empty(model)], generation: 0, starts: Vec::new() }
    }

    pub(super) fn fastest(&self) -> &Solution {
        &self.points[0]
    }

    /// The index of the fastest point with at most this outlay. It is past the end if there is none.
    fn fastest_within(&self, outlay: f64) -> usize {
        self.points.partition_point(|it| !at_most(it.outlay, outlay))
    }

    /// The least delay of any point with at most this outlay. It is infinite if there is none.
    pub(super) fn delay_at(&self, outlay: f64) -> f64 {
        self.points.get(self.fastest_within(outlay)).map_or(f64::INFINITY, Solution::delay)
    }

    /// Keeps a placement unless a point dominates it. Returns its figures, whether it is kept or
    /// not, if it fits and admits the front's set of applications.
    pub(super) fn offer(&mut self, model: OutlayModel, layout: &Layout) -> Option<Figures> {
        let solution = Solution::of(model, layout)?;
        if solution.rejections < self.fastest().rejections {
            self.points.clear();
            self.starts.clear();
            self.generation += 1;
        } else if !solution.admits().eq(self.fastest().admits()) {
            return None;
        }
        let figures = Figures::of(&solution);
        let rival = self.points.get(self.fastest_within(figures.outlay));
        if !rival.is_some_and(|it| Figures::of(it).dominate(figures)) {
            self.points.retain(|it| !figures.dominate(Figures::of(it)));
            let position = self.points.partition_point(|it| it.delay() < figures.delay);
            self.points.insert(position, solution);
        }
        Some(figures)
    }

    /// Offers a placement that some point must still dominate after any thinning.
    pub(super) fn offer_start(&mut self, model: OutlayModel, layout: &Layout) {
        if let Some(figures) = self.offer(model, layout) {
            self.starts.push(figures);
        }
    }

    /// Drops the points that save almost nothing, and then those that add the least hypervolume,
    /// until at most `most_points` are left.
    pub(super) fn thin(&mut self, most_points: usize) {
        // Choosing one at a time from the thousands of an abandoned proof would take seconds.
        if self.points.len() > 4 * most_points {
            self.keep_one_in(self.points.len() / (2 * most_points));
        }
        while self.points.len() > 2 {
            let outlays = normalised(&self.points, |it| it.outlay);
            let contributions = self.hypervolume_contributions();
            let last = self.points.len() - 1;
            let has_too_many = self.points.len() > most_points;
            let may_drop = |&at: &usize| {
                let saves_little = outlays[at - 1] - outlays[at] < RESOLUTION;
                (saves_little || has_too_many && at < last) && !self.is_needed_for_a_start(at)
            };
            let least_useful = (1..=last)
                .filter(may_drop)
                .min_by(|&a, &b| contributions[a].total_cmp(&contributions[b]));
            let Some(at) = least_useful else { return };
            self.points.remove(at);
        }
    }

    /// Keeps every `stride`-th point, the last one, and those that dominate the starts.
    fn keep_one_in(&mut self, stride: usize) {
        let mut needed: Vec<usize> =
            self.starts.iter().map(|start| self.fastest_within(start.outlay)).collect();
        needed.push(self.points.len() - 1);
        let numbered = std::mem::take(&mut self.points).into_iter().enumerate();
        let kept = numbered.filter(|(at, _)| at % stride == 0 || needed.contains(at));
        self.points = kept.map(|(_, point)| point).collect();
    }

    /// For each point, the share of the chart that it alone dominates. It is 0 for the two ends.
    pub(super) fn hypervolume_contributions(&self) -> Vec<f64> {
        let delays = normalised(&self.points, |it| it.delay());
        let outlays = normalised(&self.points, |it| it.outlay);
        let mut areas = vec![0.0; self.points.len()];
        for at in 1..areas.len() - 1 {
            areas[at] = (outlays[at - 1] - outlays[at]) * (delays[at + 1] - delays[at]);
        }
        areas
    }

    /// Whether this point dominates a start that the point before it does not.
    fn is_needed_for_a_start(&self, at: usize) -> bool {
        let point = Figures::of(&self.points[at]);
        let previous = Figures::of(&self.points[at - 1]);
        self.starts.iter().any(|&start| point.dominate(start) && !previous.dominate(start))
    }
}
