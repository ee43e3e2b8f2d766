//! An agent's role as the home of the applications whose first sink is at its site.
//!
//! The home places its applications one at a time, in file order. It starts each attempt, retries a
//! failed one after a randomised back-off, and records the outcome. When a link is cut, it aborts
//! the applications that are affected and places them again.

use super::context::{AppEvent, Context, RetryTimer};
use super::cost_tables::{CostQuery, Exclusion};
use super::local_view::LocalView;
use super::message::Payload;
use super::request::Request;
use super::reservations::{AttemptId, Refusal, Reservation};
use crate::core::keyed::inserted;
use crate::core::model::{App, ChannelIndex, NodeServers, Obstacle, Resource, SiteIndex, UNPLACED};
use crate::core::random::Random;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

/// An application is rejected once this many attempts in a row have failed.
const MAX_ATTEMPTS: u32 = 6;
/// The back-off grows from the time that the failed attempt took, but from no less than this.
const MIN_BACKOFF_WINDOW_S: f64 = 1e-3;

/// An application's servers, or the reason why it is rejected.
pub(super) type AppOutcome = Result<NodeServers, Obstacle>;

#[derive(Default)]
pub(super) struct Home {
    /// The key is the application's index in the problem.
    apps: BTreeMap<usize, HomeApp>,
    /// The applications still to place. The first is under way, unless an abort is unanswered.
    queue: VecDeque<usize>,
    unanswered_aborts: BTreeSet<(AttemptId, SiteIndex)>,
    retries: RetryState,
}

struct HomeApp {
    app: Rc<App>,
    /// The latest attempt.
    attempt: AttemptId,
    outcome: Option<AppOutcome>,
    /// What the application holds once it is settled, which says whether a cut link affects it.
    held: Vec<Reservation>,
}

/// What the attempts so far have shown about the application that is under way.
#[derive(Default)]
struct RetryState {
    attempts: u32,
    attempt_started_s: f64,
    exclusions: Vec<Exclusion>,
    last_refusal: Option<Refusal>,
}

impl HomeApp {
    /// Whether the application is settled and needs the link that is cut, or a site beyond reach.
    fn is_broken_by_cut(&self, view: LocalView, channels: [ChannelIndex; 2]) -> bool {
        let cut = channels.map(Resource::Channel);
        let has_lost_reservation =
            self.held.iter().any(|it| !view.reaches(it.site) || cut.contains(&it.resource));
        let mut pins = self.app.pins.iter().filter(|&&pin| pin != UNPLACED);
        let has_lost_pin = pins.any(|&pin| !view.reaches(view.site_of(pin)));
        has_lost_reservation || (has_lost_pin && matches!(self.outcome, Some(Ok(_))))
    }
}

impl Home {
    pub(super) fn add_app(&mut self, home: SiteIndex, index: usize, app: App) {
        let attempt = AttemptId { app: index, number: 0, home };
        let app = HomeApp { app: Rc::new(app), attempt, outcome: None, held: Vec::new() };
        self.apps.insert(index, app);
        self.queue.push_back(index);
    }

    pub(super) fn queued_apps(&self) -> impl Iterator<Item = usize> {
        self.queue.iter().copied()
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = (usize, AppOutcome)> {
        self.apps.iter().filter_map(|(&index, app)| Some((index, app.outcome.clone()?)))
    }

    fn current(&mut self) -> Option<&mut HomeApp> {
        self.apps.get_mut(self.queue.front()?)
    }

    /// Starts an attempt for the first application of the queue. One with a pin that cannot be
    /// reached is rejected at once, and the next takes its place.
    pub(super) fn start_attempt(&mut self, context: &mut Context) {
        let view = context.view;
        while let Some(current) = self.current() {
            let app = current.app.clone();
            let attempt = current.attempt;
            if let Some(obstacle) = unreachable_pin(view, &app) {
                self.record_outcome(context, Err(obstacle), Vec::new());
                continue;
            }
            self.retries.attempts += 1;
            self.retries.attempt_started_s = context.now_s;
            let payload = if context.config.uses_cost_tables() && !app.bolts.is_empty() {
                Payload::CostQuery(CostQuery::first(view, app, self.retries.exclusions.clone()))
            } else {
                Payload::Request(Request::new(view, app, Vec::new()))
            };
            context.send(attempt, attempt.home, payload);
            return;
        }
    }

    /// Starts the attempt that a timer was set for, and returns whether it did. It does not if a
    /// cut link has aborted that attempt in the meantime.
    pub(super) fn on_retry_timer(&mut self, context: &mut Context, attempt: AttemptId) -> bool {
        let is_due = self.current().is_some_and(|current| current.attempt == attempt);
        if is_due {
            self.start_attempt(context);
        }
        is_due
    }

    pub(super) fn on_success(&mut self, context: &mut Context, request: Request) {
        self.record_outcome(context, Ok(request.placed_on), request.held.to_vec());
        self.start_attempt(context);
    }

    /// Retries or rejects the application, whose attempt has released everything by now. An attempt
    /// without a refusal of its own has failed because earlier ones excluded all suitable sites.
    pub(super) fn on_failure(
        &mut self,
        context: &mut Context,
        refusal: Option<Refusal>,
        exclusion: Option<Exclusion>,
    ) {
        let retries = &mut self.retries;
        let refusal =
            refusal.or(retries.last_refusal).expect("a site is excluded only after a refusal");
        retries.last_refusal = Some(refusal);
        if refusal.is_permanent {
            retries.exclusions.extend(exclusion);
        }
        let retry_may_differ = !refusal.is_permanent || exclusion.is_some();
        if retry_may_differ && retries.attempts < MAX_ATTEMPTS {
            self.schedule_retry(context);
        } else {
            self.record_outcome(context, Err(refusal.obstacle), Vec::new());
            self.start_attempt(context);
        }
    }

    /// The delay is random, so that two applications which blocked each other do not meet again.
    fn schedule_retry(&mut self, context: &mut Context) {
        let took_s = context.now_s - self.retries.attempt_started_s;
        let window_s = took_s.max(MIN_BACKOFF_WINDOW_S) * f64::from(self.retries.attempts);
        let Some(current) = self.current() else { return };
        current.attempt.number += 1;
        let attempt = current.attempt;
        let stream = (attempt.app as u64) << 32 | u64::from(attempt.number);
        let delay_s = Random::new(context.config.seed, "back off", stream).unit() * window_s;
        context.retry_timer = Some(RetryTimer { delay_s, attempt });
        context.log(attempt, AppEvent::WillRetry);
    }

    fn record_outcome(
        &mut self,
        context: &mut Context,
        outcome: AppOutcome,
        held: Vec<Reservation>,
    ) {
        let Some(current) = self.current() else { return };
        let event = match outcome {
            Ok(_) => AppEvent::Settled,
            Err(obstacle) => AppEvent::Rejected(obstacle),
        };
        context.log(current.attempt, event);
        current.outcome = Some(outcome);
        current.held = held;
        self.queue.pop_front();
        self.retries = RetryState::default();
    }

    /// Aborts the applications that a cut link affects, and returns their next attempts. Those start
    /// only when every reachable site has answered the abort.
    pub(super) fn on_link_cut(
        &mut self,
        context: &mut Context,
        channels: [ChannelIndex; 2],
    ) -> Vec<AttemptId> {
        let view = context.view;
        // The cut may have lost an earlier abort, or the request of the application under way.
        let unanswered = std::mem::take(&mut self.unanswered_aborts);
        let mut affected: BTreeSet<usize> = inserted(unanswered.iter().map(|(it, _)| it.app));
        affected.extend(self.queue.front());
        for (&index, app) in &self.apps {
            if app.is_broken_by_cut(view, channels) {
                affected.insert(index);
            }
        }
        self.queue.retain(|index| !affected.contains(index));
        self.retries = RetryState::default();

        let mut next_attempts = Vec::new();
        // Each goes to the front of the queue, so taking them in reverse keeps them in file order.
        for &index in affected.iter().rev() {
            let Some(app) = self.apps.get_mut(&index) else { continue };
            app.attempt.number += 1;
            app.outcome = None;
            app.held = Vec::new();
            self.queue.push_front(index);
            next_attempts.push(app.attempt);
            context.log(app.attempt, AppEvent::Withdrawn);
            for site in view.reachable_sites() {
                self.unanswered_aborts.insert((app.attempt, site));
                context.send(app.attempt, site, Payload::Abort);
            }
        }
        next_attempts
    }

    pub(super) fn on_aborted(
        &mut self,
        context: &mut Context,
        attempt: AttemptId,
        site: SiteIndex,
    ) {
        if self.unanswered_aborts.remove(&(attempt, site)) && self.unanswered_aborts.is_empty() {
            self.start_attempt(context);
        }
    }
}

fn unreachable_pin(view: LocalView, app: &App) -> Option<Obstacle> {
    let mut pins = app.nodes.keys().filter_map(|node| app.pin_of(node));
    let from = pins.find(|&pin| !view.reaches(view.site_of(pin)))?;
    Some(Obstacle::NoRoute { from, to: app.pins[app.sinks[0]] })
}
