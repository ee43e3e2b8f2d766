//! The lines that Python logs about long work. They are those that the command line writes to a file.

use crate::present::progress::{Estimator, LineSchedule, Status};
use std::time::Instant;

/// The lines of one piece of work.
pub struct ProgressLines {
    began: Instant,
    estimator: Estimator,
    schedule: LineSchedule,
}

impl ProgressLines {
    /// Starts the clock.
    pub fn start() -> Self {
        Self {
            began: Instant::now(),
            estimator: Estimator::default(),
            schedule: LineSchedule::default(),
        }
    }

    /// Takes note of the share of the work that is done, and gives a line if one is due.
    pub fn line(&mut self, stage: &str, share: f64) -> Option<String> {
        let elapsed_s = self.began.elapsed().as_secs_f64();
        let left_s = self.estimator.seconds_left(elapsed_s, share);
        let status = Status { stage, share, elapsed_s, left_s };
        self.schedule.takes(&status).then(|| status.to_string())
    }
}

/// What a call is said to be doing, if it can take long.
pub(super) fn stage_of(call: &str) -> Option<&'static str> {
    Some(match call {
        "package_run" => "Placing",
        "package_play" => "Playing",
        "package_simulate" => "Simulating",
        "export" | "package_export_flink" => "Exporting",
        "fit" => "Fitting",
        _ => return None,
    })
}
