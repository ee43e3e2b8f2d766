//! DA, the Delay Aware algorithm (Loukopoulos et al., algorithm 1). Cost: bolts × servers.

use super::attempt::{Candidates, Draft, upstream_of};
use super::floors::{DelayFloors, most_promising};
use super::{About, Attempt, Effort, Greedy, Observer, Phase, Refused, Subject};
use crate::core::model::{NodeIndex, PerNode, ServerIndex, SiteIndex};
use typed_index_collections::ti_vec;

pub(super) struct Da;

impl Greedy for Da {
    fn about(&self) -> About {
        About::new(
            "DA",
            "Delay Aware: places one bolt at a time, where that bolt's own delay is least.",
        )
        .with_phrase("quickest for each bolt")
        .with_steps(
            Effort::Servers,
            "the bolt's delay",
            &[
                (Phase::Loop, "for each bolt, from the spouts onwards:"),
                (Phase::Loop, "  for each server:"),
                (Phase::Fit, "    add the bolt and its streams; skip if full or barred"),
                (Phase::Score, "    score = the bolt's delay there"),
                (Phase::Choose, "  keep the server with the least score"),
                (Phase::Reject, "  if none fits, reject the application"),
            ],
        )
    }

    fn place<O: Observer>(&self, attempt: &mut Attempt<O>) -> Result<(), Refused> {
        let app = attempt.draft.app;
        let delays = ti_vec![0.0; app.nodes.len()];
        let mut candidates = BoltDelay {
            bolt: NodeIndex::default(),
            demand: 0.0,
            upstream: Vec::with_capacity(app.bolts.len()),
            delays,
            inputs: DelayFloors::default(),
        };
        for &bolt in &app.bolts {
            candidates.turn_to(&attempt.draft, bolt);
            attempt.choose(Subject::Bolt(bolt), &mut candidates)?;
        }
        Ok(())
    }
}

struct BoltDelay {
    bolt: NodeIndex,
    demand: f64,
    upstream: Vec<NodeIndex>,
    delays: PerNode<f64>,
    inputs: DelayFloors,
}

impl BoltDelay {
    fn turn_to(&mut self, draft: &Draft, bolt: NodeIndex) {
        let Draft { app, loads, placed_on, .. } = draft;
        (self.bolt, self.demand) = (bolt, app.node(bolt).demand);
        upstream_of(app, bolt, &mut self.upstream);
        loads.update_delays(
            app,
            placed_on,
            &self.upstream[..self.upstream.len() - 1],
            &mut self.delays,
        );
        self.inputs.clear();
        for stream in app.inputs(bolt) {
            let from = stream.from;
            self.inputs.add(
                placed_on[from],
                stream,
                self.delays[from],
                app.node(bolt).cycles_per_tuple,
            );
        }
    }
}

impl Candidates for BoltDelay {
    fn favourite(&mut self, draft: &Draft) -> Option<ServerIndex> {
        self.inputs.survey(draft.loads);
        most_promising(draft.loads.network, |it| self.inputs.at(it), |it| self.floor(draft, it))
    }

    #[inline(always)]
    fn floor(&self, draft: &Draft, server: ServerIndex) -> f64 {
        self.inputs.on(draft.loads, server, self.demand)
    }

    #[inline(always)]
    fn site_floor(&mut self, _: &Draft, site: SiteIndex) -> f64 {
        self.inputs.at(site)
    }

    fn add(&mut self, draft: &mut Draft, server: ServerIndex) -> bool {
        draft.add_bolt(self.bolt, server)
    }

    /// The bolt's own load slows whatever upstream shares its server or links.
    fn score(&mut self, draft: &Draft, _: ServerIndex) -> f64 {
        draft.loads.update_delays(draft.app, &draft.placed_on, &self.upstream, &mut self.delays);
        self.delays[self.bolt]
    }
}
