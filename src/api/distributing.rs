//! Placing by a protocol, with what that cost.

use super::{LeanOutcome, OpenScenario, Rejection};
use crate::algorithms::protocols::{Chatter, Protocol, checked_loss};
use crate::algorithms::{self, Options};
use crate::core::diagnostic::Result;
use crate::core::model::{Metrics, NamedLayout};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Distributed {
    #[serde(serialize_with = "NamedLayout::by_id")]
    placement: NamedLayout,
    pub metrics: Metrics,
    pub rejected: Vec<Rejection>,
    #[serde(flatten)]
    pub chatter: Chatter,
}

impl OpenScenario {
    pub(crate) fn distribute(
        &self,
        protocol: Protocol,
        loss: f64,
        groups: bool,
        seed: u32,
    ) -> Result<Distributed> {
        let values =
            [("loss".into(), checked_loss(loss)?), ("groups".into(), f64::from(groups))].into();
        let algorithm = algorithms::find(protocol.id(), &[])?;
        let run = algorithm.run_with_options(&self.problem, &Options { seed, values })?;
        let LeanOutcome { placement, metrics, rejected, .. } =
            LeanOutcome::new(&self.problem, &algorithm, &run);
        Ok(Distributed {
            placement,
            metrics,
            rejected,
            chatter: run.trace.chatter.unwrap_or_default(),
        })
    }
}
