//! Lets work that is one long call say how far it is, without knowing who asks.
//!
//! A caller [listens](listen) on its own thread. The work calls [`report`], or loops over [`steps`].
//! A report within a step is scaled to that step, so an algorithm reports from 0 to 1 whether it
//! runs alone, as one of four, or in one moment of a timeline. Whoever listens must therefore see
//! to it that no two things report within the same step.
//!
//! Nothing here reads a clock, and no result depends on it. Without a listener it does nothing.

use std::cell::RefCell;
use std::ops::Range;

struct Listener {
    hear: Box<dyn FnMut(f64)>,
    /// The shares of the whole work between which the current step lies.
    step: Range<f64>,
    heard: f64,
}

thread_local! {
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// A smaller advance is not passed on, so that hearing may be dearer than reporting.
const LEAST_ADVANCE: f64 = 1e-5;

/// Does the work, and lets `hear` know the share of it that is done whenever that rises.
#[cfg(any(feature = "disk", all(feature = "full", target_arch = "wasm32"), test))]
pub(crate) fn listen<T>(hear: impl FnMut(f64) + 'static, work: impl FnOnce() -> T) -> T {
    let listener = Listener { hear: Box::new(hear), step: 0.0..1.0, heard: 0.0 };
    let outer = LISTENER.replace(Some(listener));
    let result = work();
    LISTENER.set(outer);
    result
}

fn with_listener<T>(act: impl FnOnce(&mut Listener) -> T) -> Option<T> {
    // Nothing listens in the first Wasm module, and the condition keeps this code out of it.
    if cfg!(feature = "full") { LISTENER.with_borrow_mut(|it| it.as_mut().map(act)) } else { None }
}

/// Whether anyone listens. Work asks this if its share takes time to work out.
pub(crate) fn is_heard() -> bool {
    with_listener(|_| ()).is_some()
}

impl Listener {
    fn share_of_whole(&self, share: f64) -> f64 {
        self.step.start + share.clamp(0.0, 1.0) * (self.step.end - self.step.start)
    }
}

/// Says that this share of the current step is done.
pub(crate) fn report(share: f64) {
    let advanced = with_listener(|listener| {
        Some(listener.share_of_whole(share)).filter(|&it| it >= listener.heard + LEAST_ADVANCE)
    });
    // The listener is out of its cell while it hears, so that it may itself call work that reports.
    if let Some(share) = advanced.flatten()
        && let Some(mut listener) = LISTENER.take()
    {
        listener.heard = share;
        (listener.hear)(share);
        LISTENER.set(Some(listener));
    }
}

/// A part of the work. It is the current step until it is dropped.
#[must_use]
pub(crate) struct Step {
    outer: Option<Range<f64>>,
}

/// Begins a step that lies between two shares of the current one.
pub(crate) fn step(shares: Range<f64>) -> Step {
    report(shares.start);
    let outer = with_listener(|listener| {
        let inner = listener.share_of_whole(shares.start)..listener.share_of_whole(shares.end);
        std::mem::replace(&mut listener.step, inner)
    });
    Step { outer }
}

impl Drop for Step {
    fn drop(&mut self) {
        if let Some(outer) = self.outer.take() {
            with_listener(|listener| listener.step = outer);
        }
    }
}

/// Yields the items, and makes the work on each a step of the same length.
pub(crate) fn steps<T>(items: impl IntoIterator<Item = T>) -> Steps<T> {
    weighted_steps(items, |_| 1.0)
}

/// As [`steps`], with each step as long as its item's weight, such as its estimated time.
pub(crate) fn weighted_steps<T>(
    items: impl IntoIterator<Item = T>,
    weight: impl Fn(&T) -> f64,
) -> Steps<T> {
    // Items without any weight then still share the work equally.
    let weighed = |item: T| (weight(&item).max(f64::MIN_POSITIVE), item);
    let items: Vec<(f64, T)> = items.into_iter().map(weighed).collect();
    let total = items.iter().map(|it| it.0).sum();
    Steps { items: items.into_iter(), total, done: 0.0, current: None }
}

pub(crate) struct Steps<T> {
    /// Each item that is left, after its weight.
    items: std::vec::IntoIter<(f64, T)>,
    total: f64,
    done: f64,
    current: Option<Step>,
}

impl<T> Iterator for Steps<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        drop(self.current.take());
        let (weight, item) = self.items.next()?;
        let start = self.done / self.total;
        self.done += weight;
        self.current = Some(step(start..self.done / self.total));
        Some(item)
    }
}

/// The shares that a listener to this work hears.
#[cfg(test)]
pub(crate) fn heard_during<T>(work: impl FnOnce() -> T) -> Vec<f64> {
    let (sender, shares) = std::sync::mpsc::channel();
    listen(move |share| sender.send(share).unwrap(), work);
    shares.iter().collect()
}

/// The share must rise from 0 to 1 in steps of less than a quarter.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_steady<T>(work: impl FnOnce() -> T) {
    let shares = [vec![0.0], heard_during(work), vec![1.0]].concat();
    assert!(shares.windows(2).all(|it| (0.0..0.25).contains(&(it[1] - it[0]))), "{shares:?}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_scaled_to_the_steps_around_it() {
        let heard = heard_during(|| {
            for _ in weighted_steps([1.0, 3.0], |it| *it) {
                steps(0..2).for_each(|_| report(0.5));
            }
        });
        assert_eq!(heard, [0.0625, 0.125, 0.1875, 0.25, 0.4375, 0.625, 0.8125]);
    }

    #[test]
    fn the_share_never_falls_and_stays_within_its_step() {
        let heard = heard_during(|| {
            let first_half = step(0.0..0.5);
            [0.5, 0.25, f64::NAN, 7.0].into_iter().for_each(report);
            drop(first_half);
            report(0.75);
        });
        assert_eq!(heard, [0.25, 0.5, 0.75]);
    }

    #[test]
    fn work_that_a_listener_calls_is_not_heard() {
        let (sender, shares) = std::sync::mpsc::channel();
        let hear = move |share| {
            report(0.9);
            sender.send(share).unwrap();
        };
        listen(hear, || [0.25, 0.5].map(report));
        assert_eq!(Vec::from_iter(shares), [0.25, 0.5]);
    }

    #[test]
    fn steps_without_weight_are_equal() {
        assert_eq!(heard_during(|| weighted_steps(0..4, |_| 0.0).count()), [0.25, 0.5, 0.75]);
    }
}
