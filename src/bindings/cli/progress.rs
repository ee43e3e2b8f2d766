//! Shows how far a command's long work is, on standard error: as a bar on a terminal, and elsewhere
//! as an occasional line. Short work shows nothing.
//!
//! A thread of its own does the showing, so it goes on however long one step of the work takes.

use super::io;
use crate::core::progress::listen;
use crate::present::progress::{Estimator, LineSchedule, Status};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(200);
/// Work that ends within this many seconds gets no bar.
const BAR_AFTER_S: f64 = 1.0;
const BAR_LENGTH: u64 = 1000;

/// Work that is shown until this is dropped.
pub(super) struct Progress {
    state: Arc<Mutex<State>>,
    /// It is `None` if no thread could be started. The work then goes on unshown.
    display: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Clone, Copy)]
struct State {
    stage: &'static str,
    share: f64,
}

/// Shows work that reports through [`crate::core::progress`].
pub(super) fn show<T>(stage: &'static str, work: impl FnOnce() -> T) -> T {
    let progress = Progress::start(stage);
    listen(move |share| progress.set(stage, share), work)
}

impl Progress {
    /// `stage` says what is being done, such as "Searching".
    pub(super) fn start(stage: &'static str) -> Self {
        let state = Arc::new(Mutex::new(State { stage, share: 0.0 }));
        let (stop, stopped) = mpsc::channel();
        let began = Instant::now();
        let shared = state.clone();
        let ticks = std::iter::from_fn(move || {
            let goes_on = stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout);
            goes_on.then(|| (began.elapsed().as_secs_f64(), *shared.lock().unwrap()))
        });
        let thread = thread::Builder::new().spawn(move || display(statuses(ticks)));
        Self { state, display: thread.ok().map(|thread| (stop, thread)) }
    }

    /// Says what is being done now, and which share of the whole work is done.
    pub(super) fn set(&self, stage: &'static str, share: f64) {
        *self.state.lock().unwrap() = State { stage, share };
    }

    /// Says that a further share of the work is done. Several threads may call it.
    pub(super) fn add(&self, share: f64) {
        self.state.lock().unwrap().share += share;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.display.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

/// Each tick is the seconds since the work began, with its state then.
fn statuses(ticks: impl Iterator<Item = (f64, State)>) -> impl Iterator<Item = Status<'static>> {
    let mut estimator = Estimator::default();
    ticks.map(move |(elapsed_s, State { stage, share })| Status {
        stage,
        share,
        elapsed_s,
        left_s: estimator.seconds_left(elapsed_s, share),
    })
}

fn display(statuses: impl Iterator<Item = Status<'static>>) {
    let mut statuses = statuses.skip_while(|it| it.elapsed_s < BAR_AFTER_S).peekable();
    if statuses.peek().is_none() {
        return;
    }
    if ProgressDrawTarget::stderr().is_hidden() {
        return lines(statuses).for_each(|line| io::note(&line));
    }
    let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::new(BAR_LENGTH).with_style(style);
    io::print_above(Some(bar.clone()));
    for status in statuses {
        bar.set_message(status.to_string());
        bar.set_position((status.share * BAR_LENGTH as f64) as u64);
    }
    bar.finish_and_clear();
    io::print_above(None);
}

fn lines(statuses: impl Iterator<Item = Status<'static>>) -> impl Iterator<Item = String> {
    let mut schedule = LineSchedule::default();
    statuses.filter(move |it| schedule.takes(it)).map(|it| it.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of work that lasts so many seconds, by a clock that ticks once a second.
    fn lines_of(seconds: u32, share_at: impl Fn(f64) -> f64) -> Vec<String> {
        let tick = |at_s: f64| (at_s, State { stage: "Playing", share: share_at(at_s) });
        lines(statuses((1..seconds).map(f64::from).map(tick))).collect()
    }

    #[test]
    fn work_of_under_ten_seconds_is_silent() {
        assert_eq!(lines_of(9, |at_s| at_s / 9.0), [""; 0]);
    }

    #[test]
    fn longer_work_gets_a_line_with_the_time_left() {
        assert_eq!(lines_of(12, |at_s| at_s / 12.0), ["Playing: 41%, about 7 seconds left"]);
        assert_eq!(
            lines_of(32, |at_s| at_s / 32.0),
            [
                "Playing: 15%, about 27 seconds left",
                "Playing: 46%, about 17 seconds left",
                "Playing: 78%, about 7 seconds left"
            ]
        );
    }

    #[test]
    fn an_hour_of_work_does_not_fill_a_log() {
        assert!((12..25).contains(&lines_of(3600, |at_s| at_s / 3600.0).len()));
    }

    #[test]
    fn a_step_that_reports_nothing_gets_no_made_up_estimate() {
        let unknown = ["Playing: 5 s so far", "Playing: 15 s so far"];
        assert_eq!(lines_of(20, |_| 0.0), unknown);
        assert_eq!(lines_of(20, |_| 1.0), unknown);
    }

    #[test]
    fn a_slow_start_is_forgotten() {
        let lines = lines_of(80, |at_s| (at_s - 16.0).max(0.0) / 64.0);
        assert_eq!(lines[4], "Playing: 64%, about 23 seconds left");
    }

    #[test]
    fn the_estimate_rises_while_the_work_stands_still() {
        let lines = lines_of(40, |at_s| at_s.min(8.0) / 16.0);
        assert_eq!(lines[0], "Playing: 31%, about 11 seconds left");
        assert_eq!(lines[3], "Playing: 50%, about 38 seconds left");
    }
}
