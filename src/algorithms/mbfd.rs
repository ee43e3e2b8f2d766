//! MBFD, Modified Best Fit Decreasing (Beloglazov, Abawajy and Buyya, 2012).
//!
//! It places the heaviest bolt first, each on the server where it adds the least power.
//! Cost: bolts × servers.

use super::attempt::{Candidates, PartialPlacement, lowest};
use super::lower_bounds::DelayBounds;
use super::{About, Attempt, Effort, Greedy, Observer, Phase, Refused, Subject};
use crate::core::model::{
    App, Loads, Network, NodeIndex, PerSite, ServerIndex, SiteIndex, UNPLACED,
};
use crate::core::scenario::DelayModel;
use crate::core::units::Unit;

/// After this many servers where a bolt did not fit, it pays to find the sites that its streams can reach.
const MANY_MISSES: u32 = 12;

pub(super) struct Mbfd;

impl Greedy for Mbfd {
    fn about(&self) -> About {
        About::new(
            "MBFD",
            "Modified Best Fit Decreasing: puts bolts, heaviest first, where they add least power.",
        )
        .with_phrase("least added power")
        .with_steps(
            Effort::PrunedByBounds,
            "the rise in power",
            &[
                (Phase::Loop, "for each bolt, heaviest first:"),
                (Phase::Loop, "  for each server within reach:"),
                (Phase::Fit, "    add the bolt and its streams; skip if full or barred"),
                (Phase::Score, "    score = added watts, idle power if it was off"),
                (Phase::Choose, "  keep the server with the least score"),
                (Phase::Reject, "  if none fits, reject the application"),
            ],
        )
    }

    fn place<O: Observer>(&self, attempt: &mut Attempt<O>) -> Result<(), Refused> {
        let app = attempt.partial.app;
        let network = attempt.partial.loads.network;
        let mut parts: Vec<u32> = app
            .pins
            .iter()
            .filter(|&&pin| pin != UNPLACED)
            .map(|&pin| connected_part(network, pin))
            .collect();
        parts.dedup();
        let mut candidates = AddedPower::new(attempt.partial.loads, &parts);
        for bolt in heaviest_first(app) {
            candidates.bolt = bolt;
            candidates.demand = app.node(bolt).demand;
            let winner = attempt.choose(Subject::Bolt(bolt), &mut candidates)?;
            candidates.likely_winner = Some(winner);
            candidates.to_switch_on_w[network.site_of(winner)] = 0.0;
        }
        Ok(())
    }

    fn score_unit(&self, _: DelayModel) -> Unit {
        Unit::Watts
    }
}

/// Equally heavy bolts keep their order.
fn heaviest_first(app: &App) -> Vec<NodeIndex> {
    let mut bolts = Vec::with_capacity(app.bolts.len());
    for &bolt in &app.bolts {
        let at = bolts.partition_point(|&it| app.node(it).demand >= app.node(bolt).demand);
        bolts.insert(at, bolt);
    }
    bolts
}

/// The connected part of the network that a server is in.
fn connected_part(network: &Network, server: ServerIndex) -> u32 {
    network.routes().part(network.site_of(server))
}

/// Scores a server by the watts that one bolt would add there.
#[derive(Default)]
struct AddedPower<'a> {
    bolt: NodeIndex,
    demand: f64,
    /// The connected parts of the network in which the application has a pin.
    parts: &'a [u32],
    /// What `add` found for the latest server, before it switched that on.
    watts: f64,
    /// The last winner, or at first the most efficient server that is on. One that is on already is
    /// hard to beat.
    likely_winner: Option<ServerIndex>,
    /// For each site, the least idle power of its servers. It is 0 if one of them is on.
    to_switch_on_w: PerSite<f64>,
    /// On how many servers the bolt did not fit.
    misses: u32,
    /// The sites that the bolt's streams cannot reach. It is filled once there have been many misses.
    is_blocked: PerSite<bool>,
}

impl<'a> AddedPower<'a> {
    fn new(loads: &Loads, parts: &'a [u32]) -> Self {
        let network = loads.network;
        let mut to_switch_on_w: PerSite<f64> =
            network.sites().iter().map(|it| it.least_idle_w).collect();
        let on = loads.servers_on().enumerate().filter(|&(_, is_on)| is_on);
        let watts_per_cycle = on.map(|(index, _)| {
            to_switch_on_w[network.site_of(index.into())] = 0.0;
            (index.into(), loads.added_watts(index.into(), 1.0))
        });
        Self { parts, likely_winner: lowest(watts_per_cycle), to_switch_on_w, ..Self::default() }
    }

    #[cold]
    fn rule_out_blocked_sites(
        &mut self,
        PartialPlacement { app, loads, placed_on, .. }: &PartialPlacement,
    ) {
        let mut inputs = DelayBounds::default();
        let mut outputs = DelayBounds::outward();
        for stream in app.inputs(self.bolt).iter().filter(|it| placed_on[it.from] != UNPLACED) {
            inputs.add(placed_on[stream.from], stream, 0.0, 0.0);
        }
        for stream in app.outputs(self.bolt).filter(|it| placed_on[it.to] != UNPLACED) {
            outputs.add(placed_on[stream.to], stream, 0.0, 0.0);
        }
        inputs.compute(loads);
        outputs.compute(loads);
        let sites = loads.network.sites().keys();
        self.is_blocked
            .extend(sites.map(|it| (inputs.at_site(it) + outputs.at_site(it)).is_infinite()));
    }
}

impl Candidates for AddedPower<'_> {
    fn likely_winner(&mut self, _: &PartialPlacement) -> Option<ServerIndex> {
        self.misses = 0;
        self.is_blocked.clear();
        self.likely_winner
    }

    #[inline(always)]
    fn lower_bound(&self, partial: &PartialPlacement, server: ServerIndex) -> f64 {
        partial.loads.added_watts(server, self.demand)
    }

    #[inline(always)]
    fn site_lower_bound(&mut self, partial: &PartialPlacement, site: SiteIndex) -> f64 {
        if self.misses >= MANY_MISSES {
            if self.is_blocked.is_empty() {
                self.rule_out_blocked_sites(partial);
            }
            if self.is_blocked[site] {
                return f64::INFINITY;
            }
        }
        self.to_switch_on_w[site]
    }

    fn add(&mut self, partial: &mut PartialPlacement, server: ServerIndex) -> bool {
        self.watts = partial.loads.added_watts(server, self.demand);
        partial.placed_on[self.bolt] = server;
        let fits = self.parts.contains(&connected_part(partial.loads.network, server))
            && partial.add_bolt(self.bolt, server);
        self.misses += u32::from(!fits);
        fits
    }

    fn score(&mut self, _: &PartialPlacement, _: ServerIndex) -> f64 {
        self.watts
    }
}
