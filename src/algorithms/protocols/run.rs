//! One run of a protocol, as a discrete-event simulation of the agents and the links between them.
//!
//! The links lose, duplicate and delay frames at random. All of that comes from one seeded
//! generator, so the same seed gives the same run.

use super::agent::{Agent, AgentState};
use super::config::{Config, MAX_LOSS};
use super::context::{AppEvent, Context};
use super::home::AppOutcome;
use super::local_view::LocalView;
use super::message::MessageSummary;
use super::reservations::AttemptId;
use super::transport::Frame;
use crate::core::event_queue::Pending;
use crate::core::model::{ChannelIndex, Network, PerSite, Problem, SiteIndex};
use crate::core::random::Random;
use serde::Serialize;
use std::collections::BTreeSet;

/// A frame that is delayed takes up to this many times its usual transit time.
const MAX_DELAY_FACTOR: f64 = 4.0;

pub(crate) struct ProtocolRun {
    config: Config,
    network: Network,
    pub(super) agents: PerSite<Agent>,
    events: Pending<Event>,
    random: Random,
    loss: f64,
    cut_links: BTreeSet<ChannelIndex>,
    /// The ids of the transmissions that were dropped by hand.
    dropped: BTreeSet<u64>,
    transmissions_made: u64,
    now_s: f64,
    stats: MessageStats,
    has_started: bool,
    /// What the latest step, and any cut since, did to applications, each with its index.
    pub(crate) app_events: Vec<(usize, AppEvent)>,
}

/// What a run has cost so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct MessageStats {
    /// A message counts once for each link, and so do acknowledgements and retransmissions.
    pub messages: u64,
    pub bytes: f64,
    /// The time at which the last application was settled or rejected.
    pub settled_s: f64,
}

enum Event {
    /// A frame reaches the end of its link, or the point where it is lost.
    Arrival(Transmission, Frame),
    Timeout {
        transmission: Transmission,
        sequence: u32,
    },
    RetryTimer(AttemptId),
}

/// One copy of a frame on its way over a link.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Transmission {
    pub id: u64,
    pub link: ChannelIndex,
    pub from: SiteIndex,
    pub to: SiteIndex,
    pub sent_s: f64,
    pub due_s: f64,
    /// A frame that is lost vanishes halfway.
    pub is_lost: bool,
    /// An acknowledgement has no message.
    pub message: Option<MessageSummary>,
}

/// What happened in one step of a run.
#[derive(Debug, Clone, Copy)]
pub(crate) enum StepEvent {
    /// Every home started on its first application.
    Started,
    Arrived(Transmission),
    DuplicateArrived(Transmission),
    Lost(Transmission),
    /// No acknowledgement came in time, so the frame was sent again.
    TimedOut(Transmission),
    /// The back-off of this application ended, and its next attempt started.
    Retried(usize),
}

impl StepEvent {
    /// The application that the step is about, if it is about one.
    pub(crate) fn app(self) -> Option<usize> {
        match self {
            Self::Started => None,
            Self::Retried(app) => Some(app),
            Self::Arrived(it)
            | Self::DuplicateArrived(it)
            | Self::Lost(it)
            | Self::TimedOut(it) => it.message.map(|message| message.app),
        }
    }
}

impl ProtocolRun {
    pub(crate) fn new(problem: &Problem, config: Config) -> Self {
        let network = problem.network.clone();
        let mut agents: PerSite<_> = network.sites().iter().map(|_| Agent::new(config)).collect();
        for (index, app) in problem.apps.iter().enumerate() {
            let home = network.site_of(app.pins[app.sinks[0]]);
            agents[home].home.add_app(home, index, app.clone());
        }
        Self {
            config,
            network,
            agents,
            events: Pending::default(),
            // The label is part of the seed, so another would change every run that has loss.
            random: Random::new(config.seed, "mishaps", 0),
            loss: 0.0,
            cut_links: BTreeSet::new(),
            dropped: BTreeSet::new(),
            transmissions_made: 0,
            now_s: 0.0,
            stats: MessageStats::default(),
            has_started: false,
            app_events: Vec::new(),
        }
    }

    /// Runs up to the next event that a person would want to see, or returns `None` at the end of
    /// the run. An acknowledgement that arrives is no such event, and nor is a timer that is moot.
    pub(crate) fn step(&mut self) -> Option<StepEvent> {
        self.app_events.clear();
        if !self.has_started {
            self.has_started = true;
            for site in self.agents.keys() {
                self.run_agent(site, |agent, context| agent.home.start_attempt(context));
            }
            return Some(StepEvent::Started);
        }
        let last_step_s = self.now_s;
        loop {
            self.now_s = self.events.first_time();
            let Some(event) = self.events.pop() else {
                self.now_s = last_step_s;
                return None;
            };
            if let Some(step) = self.handle(event) {
                return Some(step);
            }
        }
    }

    fn handle(&mut self, event: Event) -> Option<StepEvent> {
        match event {
            Event::Arrival(transmission, frame) => self.on_arrival(transmission, frame),
            Event::Timeout { transmission, sequence } => {
                let Transmission { link, from, .. } = transmission;
                let is_sent_again = !self.cut_links.contains(&link)
                    && self.run_agent(from, |agent, _| agent.transport.retransmit(link, sequence));
                is_sent_again.then_some(StepEvent::TimedOut(transmission))
            }
            Event::RetryTimer(attempt) => {
                let has_retried = self.run_agent(attempt.home, |agent, context| {
                    agent.home.on_retry_timer(context, attempt)
                });
                has_retried.then_some(StepEvent::Retried(attempt.app))
            }
        }
    }

    fn on_arrival(&mut self, transmission: Transmission, frame: Frame) -> Option<StepEvent> {
        if self.cut_links.contains(&transmission.link) {
            return None;
        }
        if transmission.is_lost || self.dropped.contains(&transmission.id) {
            return Some(StepEvent::Lost(transmission));
        }
        let is_new =
            self.run_agent(transmission.to, |agent, context| agent.on_frame(context, frame));
        match transmission.message {
            None => None,
            Some(_) if is_new => Some(StepEvent::Arrived(transmission)),
            Some(_) => Some(StepEvent::DuplicateArrived(transmission)),
        }
    }

    /// Lets one agent handle something, and then carries out the effects that it has asked for.
    fn run_agent<T>(
        &mut self,
        site: SiteIndex,
        handler: impl FnOnce(&mut Agent, &mut Context) -> T,
    ) -> T {
        let agent = &mut self.agents[site];
        let view = LocalView::new(&self.network, site);
        let mut context = Context::new(self.config, view, self.now_s);
        let result = handler(agent, &mut context);
        agent.flush_outbox(&mut context);
        let outgoing = std::mem::take(&mut agent.transport.outgoing);
        for (attempt, event) in context.app_events {
            // A request goes on working until the abort catches up with it. Its application is
            // already withdrawn, and must not be reported as running or moving.
            if self.agents[attempt.home].knows_as_aborted(attempt) {
                continue;
            }
            if matches!(event, AppEvent::Settled | AppEvent::Rejected(_)) {
                self.stats.settled_s = self.now_s;
            }
            self.app_events.push((attempt.app, event));
        }
        if let Some(timer) = context.retry_timer {
            self.events.push(self.now_s + timer.delay_s, Event::RetryTimer(timer.attempt));
        }
        for frame in outgoing {
            self.send(&frame);
        }
        result
    }

    /// Puts a frame on its link. A duplicate is the link's doing, so the sender neither pays for it
    /// nor sets a timer for it.
    fn send(&mut self, frame: &Frame) {
        self.stats.messages += 1;
        self.stats.bytes += frame.bytes();
        let is_duplicated = self.happens_with_chance(self.loss / 2.0);
        let transmission = self.transmit(frame);
        if let Some(timeout_s) = frame.timeout_s() {
            let timeout = Event::Timeout { transmission, sequence: frame.sequence };
            self.events.push(self.now_s + timeout_s, timeout);
        }
        if is_duplicated {
            self.transmit(frame);
        }
    }

    /// Schedules the arrival of one copy of a frame, which may be delayed and may be lost.
    fn transmit(&mut self, frame: &Frame) -> Transmission {
        let mut transit_s = frame.transit_s;
        if self.happens_with_chance(self.loss) {
            transit_s *= self.random.between([1.0, MAX_DELAY_FACTOR]);
        }
        let is_lost = self.happens_with_chance(self.loss);
        self.transmissions_made += 1;
        let transmission = Transmission {
            id: self.transmissions_made,
            link: frame.link,
            from: frame.from,
            to: frame.to,
            sent_s: self.now_s,
            due_s: self.now_s + transit_s,
            is_lost,
            message: frame.packet.as_ref().map(|packet| packet.summary),
        };
        let ends_after_s = if is_lost { transit_s / 2.0 } else { transit_s };
        self.events.push(self.now_s + ends_after_s, Event::Arrival(transmission, frame.clone()));
        transmission
    }

    fn happens_with_chance(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.random.unit() < chance
    }

    pub(crate) fn set_loss(&mut self, loss: f64) {
        self.loss = loss.min(MAX_LOSS);
    }

    /// Makes a transmission get lost, and returns whether it was in flight. An id that is not in
    /// use yet is ignored, since it would hit a message that the caller has never seen.
    pub(crate) fn drop_transmission(&mut self, id: u64) -> bool {
        self.in_flight().any(|it| it.id == id) && self.dropped.insert(id)
    }

    /// Cuts a link for the rest of the run. Every routing table changes at once, since the routing
    /// protocol by which sites would learn of the cut is not simulated.
    pub(crate) fn cut_link(&mut self, link: ChannelIndex) {
        if !self.cut_links.insert(link) {
            return;
        }
        self.network.stop_routing_over(link);
        let channels = [link, self.network.way_back(link).unwrap_or(link)];
        for site in self.agents.keys() {
            self.run_agent(site, |agent, context| agent.on_link_cut(context, channels));
        }
    }

    pub(crate) fn cut_links(&self) -> impl Iterator<Item = ChannelIndex> {
        self.cut_links.iter().copied()
    }

    /// The transmissions that are on their links now, in no particular order.
    pub(crate) fn in_flight(&self) -> impl Iterator<Item = Transmission> {
        let scheduled = self.events.iter().filter_map(|(_, event)| match event {
            Event::Arrival(transmission, _) => Some(*transmission),
            Event::Timeout { .. } | Event::RetryTimer(_) => None,
        });
        scheduled.filter(|it| !self.cut_links.contains(&it.link) && !self.dropped.contains(&it.id))
    }

    /// The network, with routes that avoid the links that are cut.
    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    pub(crate) fn now_s(&self) -> f64 {
        self.now_s
    }

    pub(crate) fn stats(&self) -> MessageStats {
        self.stats
    }

    pub(crate) fn agent_state(&self, site: SiteIndex) -> AgentState {
        self.agents[site].state(LocalView::new(&self.network, site))
    }

    /// The outcomes of the applications that are settled or rejected, in file order.
    pub(super) fn outcomes(&self) -> Vec<(usize, AppOutcome)> {
        let mut outcomes: Vec<_> = self.agents.iter().flat_map(|it| it.home.outcomes()).collect();
        outcomes.sort_unstable_by_key(|&(app, _)| app);
        outcomes
    }
}
