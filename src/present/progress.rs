//! What the command line and Python say about running work, and when. The time is always given, so
//! nothing here reads a clock.

use crate::core::units::{Unit, spoken_time};
use std::fmt;

/// Work that is expected to end within this many seconds gets no line.
const LONG_S: f64 = 10.0;
const FIRST_LINE_S: f64 = 5.0;
const SHORTEST_GAP_S: f64 = 10.0;
const LONGEST_GAP_S: f64 = 300.0;

pub(crate) struct Status<'a> {
    pub stage: &'a str,
    pub share: f64,
    pub elapsed_s: f64,
    /// It is `None` while there is nothing to go by.
    pub left_s: Option<f64>,
}

impl fmt::Display for Status<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { stage, share, elapsed_s, left_s } = *self;
        match left_s {
            Some(left_s) => {
                write!(out, "{stage}: {}%, {} left", (100.0 * share).floor(), spoken_time(left_s))
            }
            None => write!(out, "{stage}: {} so far", Unit::Duration.format(elapsed_s.floor())),
        }
    }
}

/// Estimates the time left from the pace in the latter half to three quarters of the time so far.
/// A slow start is thus forgotten, and one slow step does not count for much. indicatif's own
/// estimate looks back only some seconds, and reads the clock itself.
#[derive(Default)]
pub(crate) struct Estimator {
    /// The pace is measured from here.
    older: Sample,
    /// It replaces `older` once the time has doubled.
    newer: Sample,
}

#[derive(Default, Clone, Copy)]
struct Sample {
    elapsed_s: f64,
    share: f64,
}

impl Estimator {
    pub(crate) fn seconds_left(&mut self, elapsed_s: f64, share: f64) -> Option<f64> {
        if elapsed_s >= 2.0 * self.newer.elapsed_s {
            self.older = std::mem::replace(&mut self.newer, Sample { elapsed_s, share });
        }
        // Work whose steps are long may not have advanced since then.
        let since = if share > self.older.share { self.older } else { Sample::default() };
        let seconds_for_all = (elapsed_s - since.elapsed_s) / (share - since.share);
        (share > 0.0 && share < 1.0).then_some((1.0 - share) * seconds_for_all)
    }
}

/// Chooses the statuses that are printed as lines. They come ever more rarely, to keep a log short.
#[derive(Default)]
pub(crate) struct LineSchedule {
    next_s: f64,
}

impl LineSchedule {
    pub(crate) fn takes(&mut self, &Status { elapsed_s, left_s, .. }: &Status) -> bool {
        let is_long = left_s.is_none_or(|left_s| elapsed_s + left_s >= LONG_S);
        let is_due = is_long && elapsed_s >= self.next_s.max(FIRST_LINE_S);
        if is_due {
            self.next_s = elapsed_s + (elapsed_s / 2.0).clamp(SHORTEST_GAP_S, LONGEST_GAP_S);
        }
        is_due
    }
}
