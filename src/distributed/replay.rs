//! A run that can be shown at any step. It is run to its end once, to learn its length and the
//! course of its traffic. After that, going back costs as many steps as lie before the wanted one.

use super::charts::TrafficHistory;
use super::cursor::Cursor;
use super::settings::{FaultKind, ProtocolSettings};
use crate::algorithms::protocols::{Protocol, checked_loss};
use crate::core::diagnostic::{Path, Result, catalogue};
use crate::core::limits;
use crate::core::model::Problem;
use std::sync::Arc;

/// The whole run is made before its first step is shown, and these two limits bound that wait.
const MAX_STEPS: usize = 2_000_000;
const MAX_FAULTS: usize = 100;

pub(crate) struct ProtocolReplay {
    pub(super) problem: Arc<Problem>,
    protocol: Protocol,
    settings: ProtocolSettings,
    pub(super) cursor: Cursor,
    // The remaining fields describe the whole run, wherever the cursor is.
    pub(super) steps: usize,
    pub(super) missed_drops: Vec<usize>,
    pub(super) history: TrafficHistory,
}

impl ProtocolReplay {
    pub(crate) fn new(
        problem: Arc<Problem>,
        protocol: Protocol,
        settings: ProtocolSettings,
    ) -> Result<Self> {
        Self::with_step_limit(MAX_STEPS, problem, protocol, settings)
    }

    pub(super) fn with_step_limit(
        max_steps: usize,
        problem: Arc<Problem>,
        protocol: Protocol,
        settings: ProtocolSettings,
    ) -> Result<Self> {
        let faults_path = Path::from("the protocol").labelled("Faults");
        limits::check(faults_path, "faults", settings.faults.len(), MAX_FAULTS)?;
        for fault in settings.faults.iter().filter(|it| it.kind == FaultKind::Loss) {
            checked_loss(fault.value)?;
        }
        let mut cursor = Cursor::start(&problem, protocol, &settings);
        let mut history = TrafficHistory::new(&cursor, &problem);
        while cursor.advance(&problem, &settings) {
            history.record(&cursor, &problem);
            if cursor.step > max_steps {
                let message =
                    catalogue::too_many_steps_to_watch(max_steps, "`edgewater distribute`");
                return Err(message.error_at("the protocol"));
            }
        }
        history.finish(&cursor, &problem);
        Ok(Self {
            steps: cursor.step + 1,
            missed_drops: cursor.missed_drops,
            history,
            cursor: Cursor::start(&problem, protocol, &settings),
            problem,
            protocol,
            settings,
        })
    }

    /// Moves the cursor to a step, or to the last one if the run has fewer.
    pub(super) fn seek(&mut self, step: usize) {
        if step < self.cursor.step {
            self.cursor = Cursor::start(&self.problem, self.protocol, &self.settings);
        }
        for _ in self.cursor.step..step.min(self.steps - 1) {
            self.cursor.advance(&self.problem, &self.settings);
        }
    }
}
