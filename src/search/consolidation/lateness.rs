//! The penalty for the late applications of a packing, kept up to date move by move.
//!
//! A move slows every application on the servers that it fills. Each has an upper bound on its delay
//! that is quick to raise, and only one whose bound passes its deadline is scored again.

use super::changes::{Bolt, Shift};
use crate::core::model::{
    App, ChannelIndex, Layout, Loads, NodeServers, PerNode, PerServer, Problem, ServerIndex,
    greater, lesser, transfer_time,
};
use crate::core::scenario::DelayModel;
use typed_index_collections::ti_vec;

/// Beyond this utilisation a queue gets no slower here, so that overload has a finite delay.
const MOST_UTILISATION: f64 = 0.9999;
/// Being late by a factor of e counts like overloading a server by this many bolts.
const BOLTS_PER_LOG: f64 = 10.0;
/// The least lateness counts as this many, so that it is worth removing.
const LEAST_LATENESS: f64 = 0.1;
/// Changes of traffic that move no delay by this share of its deadline wait for the next `measure`.
const NEGLIGIBLE_SHARE: f64 = 2e-3;
/// A greater ratio of a quantile to the mean comes from an overloaded queue, and means nothing.
const MOST_TAIL_FACTOR: f64 = 30.0;
/// Estimating a quantile takes this much work for each stream.
const WORK_OF_A_QUANTILE: u64 = 10;

/// What delays depend on.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    pub problem: &'a Problem,
    pub loads: &'a Loads<'a>,
    pub placed_on: &'a [NodeServers],
    /// While a move is scored, its bolts are still listed where they were.
    pub bolts_on: &'a PerServer<Vec<Bolt>>,
}

/// By how much a move may have raised and lowered the time of one byte on any route.
#[derive(Clone, Copy, Default)]
pub(super) struct RouteChange {
    rise: f64,
    fall: f64,
}

impl RouteChange {
    /// Counts traffic that is about to be added to a channel. It may be negative.
    #[inline(always)]
    pub(super) fn add_traffic(&mut self, loads: &Loads, at: ChannelIndex, bps: f64) {
        let channel = loads.network.channels()[at];
        let time = |load| {
            let load = lesser(load, channel.bps * MOST_UTILISATION);
            transfer_time(DelayModel::Seconds, 1.0, [(channel, load)].into_iter())
        };
        let change = time(loads.channel_load(at) + bps) - time(loads.channel_load(at));
        self.rise += greater(0.0, change);
        self.fall += greater(0.0, -change);
    }
}

#[derive(Clone, Copy)]
struct Watched {
    /// It is infinite if the application is rejected or has no deadline.
    most_delay: f64,
    /// An upper bound on the delay that is judged. It is exact if the application is late.
    delay: f64,
    /// That delay over the mean, when it was last estimated.
    tail_factor: f64,
    /// The most bytes that a tuple's streams have along any path.
    path_bytes: f64,
    weight: f64,
    penalty: f64,
    /// How the move that is being scored affects it.
    effect: Effect,
}

#[derive(Clone, Copy)]
enum Effect {
    None,
    /// One of its own bolts moves.
    Moved,
    /// Its mean delay rises and falls by no more than this.
    Within {
        rise: f64,
        fall: f64,
    },
}

impl Watched {
    #[inline(always)]
    fn lateness_at(&self, delay: f64) -> f64 {
        if delay <= self.most_delay {
            return 0.0;
        }
        // The logarithm keeps one queue that is nearly full from outweighing everything else.
        LEAST_LATENESS + BOLTS_PER_LOG * libm::log(lesser(f64::MAX, delay / self.most_delay))
    }

    /// The most that its penalty can drop if its mean delay falls by this much.
    #[inline(always)]
    fn most_gain(&self, fall: f64) -> f64 {
        let least_delay = self.delay - fall * self.tail_factor;
        if least_delay <= self.most_delay {
            return self.penalty;
        }
        self.weight * BOLTS_PER_LOG * (self.delay / least_delay - 1.0)
    }

    #[inline(always)]
    fn with_delay(self, delay: f64) -> Self {
        Self { delay, penalty: self.weight * self.lateness_at(delay), effect: Effect::None, ..self }
    }
}

pub(super) struct Lateness {
    apps: Vec<Watched>,
    /// The positions of those with a deadline.
    watched: Vec<usize>,
    penalty: f64,
    /// The most that a second for each byte adds to any delay, as a share of its deadline.
    sensitivity: f64,
    /// The seconds that one cycle takes on each server.
    cycle_times: PerServer<f64>,
    /// These lists are reused from one move to the next.
    cycle_times_before: Vec<(ServerIndex, f64)>,
    affected: Vec<usize>,
    updates: Vec<(usize, Watched)>,
    delays: PerNode<f64>,
}

fn cycle_time(loads: &Loads, at: ServerIndex) -> f64 {
    let server = &loads.network.servers()[at];
    let load = lesser(loads.server_load(at), server.cycles_per_s * MOST_UTILISATION);
    server.processing_time(DelayModel::Seconds, 1.0, load)
}

fn path_bytes(app: &App) -> f64 {
    let mut bytes: PerNode<f64> = ti_vec![0.0; app.nodes.len()];
    for &node in app.bolts.iter().chain(&app.sinks) {
        let inputs = app.inputs(node).iter();
        bytes[node] = inputs.map(|it| bytes[it.from] + it.tuple_bytes).fold(0.0, greater);
    }
    app.slowest(&bytes)
}

impl Lateness {
    pub(super) fn new(problem: &Problem, layout: &Layout, most_delays: &[f64]) -> Self {
        let mut apps = Vec::with_capacity(most_delays.len());
        let mut watched = Vec::new();
        for (index, &most_delay) in most_delays.iter().enumerate() {
            let is_watched = most_delay.is_finite() && layout.0[index].is_some();
            watched.extend(is_watched.then_some(index));
            apps.push(Watched {
                most_delay: if is_watched { most_delay } else { f64::INFINITY },
                delay: 0.0,
                tail_factor: 1.0,
                path_bytes: if is_watched { path_bytes(&problem.apps[index]) } else { 0.0 },
                weight: 0.0,
                penalty: 0.0,
                effect: Effect::None,
            });
        }
        Self {
            apps,
            watched,
            penalty: 0.0,
            sensitivity: 0.0,
            cycle_times: PerServer::new(),
            cycle_times_before: Vec::new(),
            affected: Vec::new(),
            updates: Vec::new(),
            delays: PerNode::new(),
        }
    }

    #[inline(always)]
    pub(super) fn has_deadlines(&self) -> bool {
        !self.watched.is_empty()
    }

    #[inline(always)]
    pub(super) fn penalty(&self) -> f64 {
        self.penalty
    }

    /// Scores every application afresh, and returns how late each is, in typical bolts.
    pub(super) fn measure(&mut self, state: State, work: &mut u64) -> Vec<f64> {
        if self.has_deadlines() {
            let servers = state.loads.network.servers().keys();
            self.cycle_times = servers.map(|it| cycle_time(state.loads, it)).collect();
            *work += self.cycle_times.len() as u64;
        }
        self.sensitivity = 0.0;
        for at in 0..self.watched.len() {
            let index = self.watched[at];
            let scored = self.scored(state, index, work);
            let app = self.with_new_tail_factor(state, index, scored, work);
            self.apps[index] = app;
            let sensitivity = app.tail_factor * app.path_bytes / app.most_delay;
            self.sensitivity = greater(self.sensitivity, sensitivity);
        }
        self.apps.iter().map(|it| it.lateness_at(it.delay)).collect()
    }

    pub(super) fn weigh(&mut self, weights: &[f64]) {
        for (app, &weight) in self.apps.iter_mut().zip(weights) {
            *app = Watched { weight, ..*app }.with_delay(app.delay);
        }
        self.penalty = self.apps.iter().map(|it| it.penalty).sum();
    }

    /// An application with its delay under the present loads.
    fn scored(&mut self, state: State, index: usize, work: &mut u64) -> Watched {
        let State { loads, .. } = state;
        let app = &state.problem.apps[index];
        let placed_on = &state.placed_on[index];
        self.delays.clear();
        self.delays.resize(app.nodes.len(), 0.0);
        let mut visits = 0;
        for &node in app.bolts.iter().chain(&app.sinks) {
            let mut arrival = 0.0;
            for stream in app.inputs(node) {
                let mut delay = self.delays[stream.from] + stream.wait_s;
                if let Some(route) = loads.network.route(placed_on[stream.from], placed_on[node]) {
                    visits += 2 + route.len() as u64;
                    let loaded = route.map(|at| {
                        let channel = loads.network.channels()[at];
                        (channel, lesser(loads.channel_load(at), channel.bps * MOST_UTILISATION))
                    });
                    delay += transfer_time(DelayModel::Seconds, stream.tuple_bytes, loaded);
                }
                arrival = greater(arrival, delay);
            }
            let (it, server) = (app.node(node), placed_on[node]);
            let mut processing = it.cycles_per_tuple * self.cycle_times[server];
            if it.threads.is_some() {
                processing =
                    greater(processing, it.time_on_threads(&loads.network.servers()[server]));
            }
            self.delays[node] = arrival + processing + it.window_wait_s();
        }
        *work += 1 + visits / 4;
        let watched = self.apps[index];
        watched.with_delay(app.slowest(&self.delays) * watched.tail_factor)
    }

    /// A quantile takes long to estimate, so in between it is taken to be in proportion to the mean.
    fn with_new_tail_factor(
        &mut self,
        state: State,
        index: usize,
        watched: Watched,
        work: &mut u64,
    ) -> Watched {
        let app = &state.problem.apps[index];
        if app.deadline_share.is_none() {
            return watched;
        }
        *work += WORK_OF_A_QUANTILE * app.streams.len() as u64;
        let placed_on = &state.placed_on[index];
        state.loads.app_delays(app, placed_on, &mut self.delays);
        let delay = state.loads.judged_delay(app, placed_on, &self.delays);
        let tail_factor = delay / (watched.delay / watched.tail_factor);
        if (1.0..MOST_TAIL_FACTOR).contains(&tail_factor) {
            Watched { tail_factor, ..watched }.with_delay(delay)
        } else {
            watched
        }
    }

    /// Follows a move if it adds less than `most` to the penalty, and says whether it did.
    #[inline]
    pub(super) fn try_move(
        &mut self,
        state: State,
        shifts: &[Shift],
        routes: RouteChange,
        most: f64,
        work: &mut u64,
    ) -> bool {
        if !self.has_deadlines() {
            return true;
        }
        for server in shifts.iter().flat_map(|it| [it.from, it.to]) {
            if self.cycle_times_before.iter().all(|it| it.0 != server) {
                self.cycle_times_before.push((server, self.cycle_times[server]));
                self.cycle_times[server] = cycle_time(state.loads, server);
                *work += 2;
            }
        }
        let added = self.score_move(state, shifts, routes, most, work);
        while let Some(index) = self.affected.pop() {
            self.apps[index].effect = Effect::None;
        }
        if let Some(added) = added {
            self.penalty = greater(0.0, self.penalty + added);
            for &(index, app) in &self.updates {
                self.apps[index] = app;
            }
        } else {
            for &(server, time) in &self.cycle_times_before {
                self.cycle_times[server] = time;
            }
        }
        self.updates.clear();
        self.cycle_times_before.clear();
        added.is_some()
    }

    /// Fills `updates`, and returns what they add to the penalty unless that reaches `most`.
    fn score_move(
        &mut self,
        state: State,
        shifts: &[Shift],
        routes: RouteChange,
        most: f64,
        work: &mut u64,
    ) -> Option<f64> {
        let mut added = 0.0;
        let mut penalty_of_others = self.penalty;
        for &Shift { bolt: Bolt { app: index, .. }, .. } in shifts {
            let before = self.apps[index];
            if before.most_delay.is_finite() && matches!(before.effect, Effect::None) {
                self.apps[index].effect = Effect::Moved;
                self.affected.push(index);
                let after = self.scored(state, index, work);
                self.updates.push((index, after));
                added += after.penalty - before.penalty;
                penalty_of_others -= before.penalty;
            }
        }
        if added - penalty_of_others >= most {
            return None;
        }
        let moved = self.affected.len();
        self.find_effects(state, routes, work);

        let most_gain = |app: &Watched| match app.effect {
            Effect::Within { fall, .. } if app.penalty > 0.0 => app.most_gain(fall),
            _ => 0.0,
        };
        let mut gain_left: f64 = self.affected.iter().map(|&it| most_gain(&self.apps[it])).sum();
        // Those that are late come first, since after them the sum can only rise.
        for is_late in [true, false] {
            for at in moved..self.affected.len() {
                let index = self.affected[at];
                let before = self.apps[index];
                let Effect::Within { rise, .. } = before.effect else { continue };
                if (before.penalty > 0.0) != is_late {
                    continue;
                }
                if added - gain_left >= most {
                    return None;
                }
                let bound = before.delay + rise * before.tail_factor;
                let after = if bound <= before.most_delay {
                    before.with_delay(bound)
                } else {
                    self.scored(state, index, work)
                };
                self.updates.push((index, after));
                added += after.penalty - before.penalty;
                gain_left -= most_gain(&before);
            }
        }
        for at in 0..moved {
            if added >= most {
                return None;
            }
            let (index, guess) = self.updates[at];
            self.updates[at].1 = self.with_new_tail_factor(state, index, guess, work);
            added += self.updates[at].1.penalty - guess.penalty;
        }
        (added < most).then_some(added)
    }

    /// Notes the applications that a move may slow, and the late ones that it may speed up.
    fn find_effects(&mut self, state: State, routes: RouteChange, work: &mut u64) {
        let mut note = |index: usize, app: &mut Watched, change: f64| {
            let matters = app.most_delay.is_finite() && (change > 0.0 || app.penalty > 0.0);
            if matters && matches!(app.effect, Effect::None) {
                app.effect = Effect::Within { rise: 0.0, fall: 0.0 };
                self.affected.push(index);
            }
            if let Effect::Within { rise, fall } = &mut app.effect {
                *if change > 0.0 { rise } else { fall } += change.abs();
            }
        };
        for &(server, before) in &self.cycle_times_before {
            let change = self.cycle_times[server] - before;
            if change > 0.0 || self.penalty > 0.0 {
                *work += state.bolts_on[server].len() as u64 / 3;
                for &Bolt { app, node } in &state.bolts_on[server] {
                    let cycles = state.problem.apps[app].node(node).cycles_per_tuple;
                    note(app, &mut self.apps[app], change * cycles);
                }
            }
        }
        if greater(routes.rise, routes.fall) * self.sensitivity > NEGLIGIBLE_SHARE {
            *work += self.watched.len() as u64 / 2;
            for &index in &self.watched {
                let app = &mut self.apps[index];
                note(index, app, routes.rise * app.path_bytes);
                note(index, app, -routes.fall * app.path_bytes);
            }
        }
    }
}
