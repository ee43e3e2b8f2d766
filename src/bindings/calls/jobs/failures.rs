//! The job that fails each part of the network in turn, and ranks the parts by the harm done.

use super::timeline::PlayedContender;
use super::{Job, report, start, steps_at_once};
use crate::algorithms::Wait;
use crate::api::OpenScenario;
use crate::bindings::calls::Nothing;
use crate::core::diagnostic::Result;
use crate::timeline::{Failure, FailureStudy};

calls! {
    failures_start(PlayedContender) -> Option<Wait> = start::<FailuresJob>;
    failures_report(Nothing) -> Vec<Failure> = report::<FailuresJob>;
}

/// One step fails one site, server or link.
pub(in crate::bindings::calls) struct FailuresJob {
    study: FailureStudy,
}

impl Job for FailuresJob {
    type Request = PlayedContender;
    type Query = Nothing;
    type Report = Vec<Failure>;

    fn start(open: &mut OpenScenario, chosen: PlayedContender) -> Result<Self> {
        let layout = open.layout(&chosen.contender)?;
        Ok(Self { study: open.failure_study(&layout, &chosen.placer)? })
    }

    fn estimated_s(&self) -> Option<f64> {
        Some(self.study.estimated_s())
    }

    fn advance(&mut self, steps: u32) -> Result<()> {
        for _ in 0..steps_at_once(steps, self.study.has_program()) {
            if !self.study.advance()? {
                break;
            }
        }
        Ok(())
    }

    fn progress(&self) -> f64 {
        self.study.progress()
    }

    fn result(&mut self, (): Nothing) -> Result<Vec<Failure>> {
        Ok(self.study.ranking())
    }
}
