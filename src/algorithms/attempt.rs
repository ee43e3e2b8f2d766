//! One greedy algorithm's attempt to place one application, and the choice among servers that all of
//! them share.
//!
//! An algorithm says how to score a server by implementing [`Candidates`], and [`Attempt::choose`]
//! finds the server with the lowest score. That takes one trial per server at most. It takes far
//! fewer if the algorithm also gives lower bounds, which rule servers out without a trial.

use super::{Decision, Observer, Subject, Verdict};
use crate::core::model::{
    App, Loads, NodeIndex, NodeServers, Obstacle, Occupancy, PerNode, PerServer, Resource,
    ServerIndex, SiteIndex, UNPLACED,
};
use typed_index_collections::ti_vec;

/// A later candidate wins only if it is lower by more than this share, so ties keep the first.
const TOLERANCE: f64 = 1e-9;
/// A lower bound adds its terms in another order than the score does, so it may round a little
/// higher than the score. It is multiplied by this before it rules a server out.
const BOUND_SLACK: f64 = 1.0 - 1e-12;

/// No server could take the subject of a decision, so the application is rejected.
pub(super) struct Refused;

pub(super) struct Attempt<'a, 'p, O> {
    pub partial: PartialPlacement<'a, 'p>,
    pub observer: O,
    pub seed: u32,
    /// How many decisions have been made for this application so far.
    pub decisions: u32,
    /// Set by an algorithm that is exact for some applications, but was not for this one.
    pub approximate: bool,
}

/// An application as far as it is placed. The loads include what it has added so far.
pub(super) struct PartialPlacement<'a, 'p> {
    pub app: &'p App,
    pub loads: &'a mut Loads<'p>,
    /// What the applications that were admitted before this one have on each server.
    pub occupancy: &'a PerServer<Occupancy>,
    pub placed_on: NodeServers,
}

/// How an algorithm judges each server in one decision.
pub(super) trait Candidates {
    /// Computes the lower bounds for this decision, and names a server that is likely to win.
    fn likely_winner(&mut self, _partial: &PartialPlacement) -> Option<ServerIndex> {
        None
    }

    /// A value that the server's score cannot be below. It only saves time: a server whose bound
    /// cannot win is not tried. The subject may be on the likely winner meanwhile, so of the present
    /// loads the bound may read only those of this server.
    fn lower_bound(&self, _partial: &PartialPlacement, _server: ServerIndex) -> f64 {
        f64::NEG_INFINITY
    }

    /// A lower bound for all servers of a site together.
    fn site_lower_bound(&mut self, _partial: &PartialPlacement, _site: SiteIndex) -> f64 {
        f64::NEG_INFINITY
    }

    /// Whether the algorithm does not consider a server at all. Its lower bound must then be
    /// infinite.
    fn passes_over(&self, _server: ServerIndex) -> bool {
        false
    }

    /// Puts the subject on the server, adds its load, and says whether that fits.
    fn add(&mut self, partial: &mut PartialPlacement, server: ServerIndex) -> bool;

    /// The server's score, once `add` has put the subject there. Lower is better.
    fn score(&mut self, partial: &PartialPlacement, server: ServerIndex) -> f64;

    /// Why `add` failed, if neither a full resource nor a stream without a route was the cause.
    fn other_obstacle(&self, partial: &PartialPlacement, server: ServerIndex) -> Obstacle {
        let pin = partial.app.pins.iter().find(|&&pin| pin != UNPLACED);
        Obstacle::NoRoute { from: server, to: *pin.unwrap_or(&server) }
    }
}

/// What a later candidate's score must be below, to replace a candidate with this score.
#[inline(always)]
pub(super) fn score_to_beat(score: f64) -> f64 {
    score - TOLERANCE * score.abs()
}

/// The server with the lowest finite score so far.
pub(super) struct Best {
    pub server: Option<ServerIndex>,
    to_beat: f64,
}

impl Best {
    pub(super) const NONE: Self = Self { server: None, to_beat: f64::INFINITY };

    #[inline(always)]
    pub(super) fn offer(&mut self, server: ServerIndex, score: f64) {
        if score < self.to_beat && score > f64::NEG_INFINITY {
            *self = Self::of(server, score);
        }
    }

    /// Few offers win, and marking that keeps this work off the path of the others.
    #[cold]
    fn of(server: ServerIndex, score: f64) -> Self {
        Self { server: Some(server), to_beat: score_to_beat(score) }
    }
}

impl<O: Observer> Attempt<'_, '_, O> {
    /// Tries the subject on every server, and leaves it added on the best.
    #[inline]
    pub(super) fn choose(
        &mut self,
        subject: Subject,
        candidates: &mut impl Candidates,
    ) -> Result<ServerIndex, Refused> {
        let winner = if self.observer.watches(self.decisions) {
            let winner = self.try_every_server(subject, candidates);
            winner.inspect(|&it| _ = candidates.add(&mut self.partial, it))
        } else {
            self.add_on_best_server(candidates)
        };
        self.decisions += 1;
        winner.ok_or(Refused)
    }

    /// Records a verdict on every server, for the observer.
    fn try_every_server(
        &mut self,
        subject: Subject,
        candidates: &mut impl Candidates,
    ) -> Option<ServerIndex> {
        let partial = &mut self.partial;
        let placed_on = partial.placed_on.clone();
        let checkpoint = partial.loads.checkpoint();
        let mut verdicts = PerServer::with_capacity(partial.loads.network.servers().len());
        let mut best = Best::NONE;
        let network = partial.loads.network;
        // The latest site that a full channel keeps the subject from.
        let mut cut_off: Option<(SiteIndex, Obstacle)> = None;
        for server in network.servers().keys() {
            let site = network.site_of(server);
            verdicts.push(if candidates.passes_over(server) {
                Verdict::PassedOver
            } else if let Some((blocked, obstacle)) = cut_off
                && blocked == site
                && partial.only_routes_matter(subject, server)
            {
                Verdict::Blocked(obstacle)
            } else if candidates.add(partial, server) {
                let score = candidates.score(partial, server);
                partial.loads.undo(checkpoint);
                best.offer(server, score);
                Verdict::Score(score)
            } else {
                let obstacle =
                    partial.loads.obstacle_since(checkpoint, partial.app, &partial.placed_on);
                partial.loads.undo(checkpoint);
                if let Some(full @ Obstacle::Full { resource: Resource::Channel(_), .. }) = obstacle
                    && partial.only_routes_matter(subject, server)
                {
                    cut_off = Some((site, full));
                }
                Verdict::Blocked(
                    obstacle.unwrap_or_else(|| candidates.other_obstacle(partial, server)),
                )
            });
        }
        self.observer.record(Decision { subject, verdicts, winner: best.server, placed_on });
        best.server
    }

    /// Finds the same winner as `try_every_server`, and adds the subject there. It scores the likely
    /// winner first, since a good score rules out most other servers by their lower bounds.
    #[inline]
    fn add_on_best_server(&mut self, candidates: &mut impl Candidates) -> Option<ServerIndex> {
        let partial = &mut self.partial;
        let network = partial.loads.network;
        let start = partial.loads.checkpoint();
        let likely_winner = candidates.likely_winner(partial);
        let likely_score =
            likely_winner.map_or(f64::INFINITY, |it| add_and_score(candidates, partial, it));
        // Mostly no other server needs a trial, so the subject stays there until one does.
        let mut added_on = likely_winner;
        if !likely_score.is_finite() {
            partial.loads.undo(start);
            added_on = None;
        }
        // Near-ties can chain from server to server, so the margin allows one tolerance for each.
        let margin = likely_score.abs() * 2.0 * TOLERANCE * network.servers().len() as f64;
        let ceiling = if likely_score.is_finite() { likely_score + margin } else { f64::INFINITY };
        let mut best = Best::NONE;
        let can_win = |lower_bound: f64, best: &Best| {
            lower_bound <= ceiling && lower_bound * BOUND_SLACK < best.to_beat
        };
        for (index, site) in network.sites().iter_enumerated() {
            if !can_win(candidates.site_lower_bound(partial, index), &best) {
                continue;
            }
            for server in site.servers() {
                if Some(server) == likely_winner {
                    best.offer(server, likely_score);
                } else if can_win(candidates.lower_bound(partial, server), &best) {
                    partial.loads.undo(start);
                    added_on = None;
                    best.offer(server, add_and_score(candidates, partial, server));
                    partial.loads.undo(start);
                }
            }
        }
        if best.server != added_on {
            partial.loads.undo(start);
            candidates.add(partial, best.server?);
        }
        best.server
    }
}

/// A server's score, which is infinite if the subject does not fit there.
fn add_and_score(
    candidates: &mut impl Candidates,
    partial: &mut PartialPlacement,
    server: ServerIndex,
) -> f64 {
    if candidates.add(partial, server) { candidates.score(partial, server) } else { f64::INFINITY }
}

/// The first item with the least finite value.
#[inline(always)]
pub(super) fn lowest<T>(values: impl Iterator<Item = (T, f64)>) -> Option<T> {
    let mut found = None;
    let mut least = f64::INFINITY;
    for (item, value) in values {
        if value < least {
            found = Some(item);
            least = value;
        }
    }
    found
}

impl PartialPlacement<'_, '_> {
    /// Whether the subject is a bolt that a server may host, and would be the application's only node
    /// there. On all such servers of a site, its streams load the same channels.
    fn only_routes_matter(&self, subject: Subject, server: ServerIndex) -> bool {
        let Subject::Bolt(bolt) = subject else { return false };
        self.loads.may_host(server, self.app.node(bolt))
            && self.placed_on.iter_enumerated().all(|(node, &it)| node == bolt || it != server)
    }

    #[inline(always)]
    pub(super) fn add_bolt(&mut self, bolt: NodeIndex, server: ServerIndex) -> bool {
        self.loads.add_bolt(self.app, &mut self.placed_on, bolt, server)
    }

    /// Puts pinned bolts on their pins and all others on one server, with their streams.
    #[inline]
    pub(super) fn add_all_bolts(&mut self, server: ServerIndex) -> bool {
        let app = self.app;
        if app.has_needs {
            self.placed_on.clone_from(&app.pins);
            let mut fits = true;
            for &bolt in &app.bolts {
                fits &= self.add_bolt(bolt, app.node(bolt).pin().unwrap_or(server));
            }
            return fits;
        }
        // With all bolts on one server, only their total demand and the streams to pins count.
        let mut demand = 0.0;
        for &bolt in &app.bolts {
            self.placed_on[bolt] = server;
            demand += app.node(bolt).demand;
        }
        let mut fits = self.loads.add_demand(server, demand);
        for stream in &app.streams {
            if app.is_pinned(stream.from) != app.is_pinned(stream.to) {
                fits &= self.loads.add_stream(stream, &self.placed_on);
            }
        }
        fits
    }
}

/// Fills `found` with the bolts that a bolt's delay depends on. Producers come before their
/// consumers, so the bolt itself is last.
pub(super) fn upstream_of(app: &App, bolt: NodeIndex, found: &mut Vec<NodeIndex>) {
    found.clear();
    if app.inputs(bolt).iter().all(|it| app.is_pinned(it.from)) {
        found.push(bolt);
        return;
    }
    let mut needed: PerNode<bool> = ti_vec![false; app.nodes.len()];
    needed[bolt] = true;
    for &node in app.bolts.iter().rev() {
        if needed[node] {
            found.push(node);
            for stream in app.inputs(node) {
                needed[stream.from] = true;
            }
        }
    }
    found.reverse();
}

#[cfg(test)]
mod tests;
