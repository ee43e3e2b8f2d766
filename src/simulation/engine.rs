//! The event loop of the simulation.
//!
//! Each spout, station, window and buffer keeps its own future events, and puts only the time of its next one
//! in the event queue. So an event costs O(log n) for n stations and spouts, however many tuples are in
//! the network.

use super::age_stats::{AgeStats, BATCHES};
use super::exponential::Exponentials;
use super::hold::Hold;
use super::queueing_network::{MAX_TUPLES, QueueingNetwork, Step};
use super::sample::Sample;
use super::settings::{Arrivals, BURST_SIZE, Discipline, SimulationSettings, Work};
use super::station::{Station, Totals, Tuple};
use super::threads::ThreadPool;
use crate::core::diagnostic::{Path, Result, catalogue};
use crate::core::event_queue::{EventQueue, NEVER};
use crate::core::model::{Layout, Problem, evaluate};
use crate::core::progress;
use crate::core::random::Random;
use crate::core::scenario::{DelayModel, Range};
use crate::core::units::{Unit, rounded};

/// This share of the simulated time passes before measuring starts, so that the queues have filled.
pub(super) const WARM_UP_SHARE: f64 = 0.1;
/// A run takes about this many steps unless its settings give the seconds.
const DEFAULT_STEPS: f64 = 2e7;
/// A rough figure, from which a run's duration is estimated.
pub(super) const CPU_SECONDS_PER_STEP: f64 = 1e-7;
/// This many steps take about an hour to compute.
const MAX_STEPS: f64 = 5e10;
/// After more simulated time than this, the clock would round away microseconds.
const MAX_SECONDS: f64 = 1e7;

pub(crate) struct Simulation {
    /// The problem has the delay model `seconds`, but keeps the routes that the placement was made
    /// for.
    pub(super) problem: Problem,
    pub(super) layout: Layout,
    pub(super) settings: SimulationSettings,
    pub(super) queueing: QueueingNetwork,
    pub(super) stations: Vec<Station>,
    pub(super) holds: Vec<Hold>,
    pub(super) pools: Vec<ThreadPool>,
    pub(super) age_stats: Vec<AgeStats>,
    pub(super) now: f64,
    pub(crate) end_s: f64,
    /// Each station's totals at the end of the warm-up, once that has passed.
    pub(super) totals_after_warm_up: Option<Vec<Totals>>,
    pub(super) tuples_in_network: usize,
    /// The tuples that the picture shows. Only a run that is watched has it.
    pub(super) sample: Option<Sample>,
    /// The slots are in four ranges: each station's next departure, each spout's next emission, each
    /// station's next finish, and each hold's next release. The third is left out if no station needs it.
    event_queue: EventQueue,
    first_hold_slot: usize,
    random: Random,
    exponentials: Exponentials,
    steps: u64,
    batches_per_s: f64,
}

impl Simulation {
    pub(crate) fn new(
        problem: &Problem,
        layout: &Layout,
        settings: SimulationSettings,
    ) -> Result<Self> {
        Self::of_steps(problem, layout, settings, DEFAULT_STEPS)
    }

    /// Like `new`, but unless the settings give the seconds, the run takes about this many steps.
    pub(crate) fn of_steps(
        problem: &Problem,
        layout: &Layout,
        settings: SimulationSettings,
        steps: f64,
    ) -> Result<Self> {
        let mut problem = problem.with_rates(1.0);
        problem.model.delay = DelayModel::Seconds;
        let layout = evaluate(&problem, layout).deployment.into_layout();
        let queueing = QueueingNetwork::new(&problem, &layout)?;
        let end_s = settings
            .seconds
            .unwrap_or(rounded((steps / queueing.steps_per_s).min(MAX_SECONDS / 100.0), 1));
        let path = Path::from("seconds").labelled("Run for");
        Range::Positive.check(path.clone(), "The simulated time", end_s)?;
        let longest_s = longest_run_s(&queueing);
        if end_s > longest_s {
            let wanted = Unit::Seconds.format(end_s);
            let most = Unit::Seconds.format(longest_s);
            return Err(catalogue::simulation_too_long(wanted, most).error_at(path));
        }
        let mut random = Random::new(settings.seed, "tuples", 0);
        let mut exponentials = Exponentials::new(settings.seed);
        let stations: Vec<_> =
            queueing.stations.iter().map(|&it| Station::new(&problem.network, it)).collect();
        let needs_finish_slots =
            settings.queue == Discipline::Shared || !stations.iter().all(Station::has_one_core);
        let finish_slots = if needs_finish_slots { stations.len() } else { 0 };
        let first_hold_slot = stations.len() + queueing.spouts.len() + finish_slots;
        let mut event_queue = EventQueue::new(first_hold_slot + queueing.holds.len());
        for (index, spout) in queueing.spouts.iter().enumerate().filter(|(_, it)| it.rate > 0.0) {
            // Evenly spaced spouts start at random, or they would all emit at the same moments.
            let first = if settings.arrivals == Arrivals::Periodic {
                random.unit()
            } else {
                interarrival_time(settings.arrivals, &mut exponentials)
            };
            event_queue.set(stations.len() + index, first / spout.rate);
        }
        let mut age_stats = Vec::new();
        for sink in &queueing.sinks {
            let deadline_s = problem.apps[sink.app].deadline_s.unwrap_or(NEVER);
            age_stats.resize(sink.age_stats.end, AgeStats::new(deadline_s));
        }
        Ok(Self {
            stations,
            holds: queueing.holds.iter().copied().map(Hold::new).collect(),
            pools: queueing.pools.iter().map(|&(at, count)| ThreadPool::new(at, count)).collect(),
            first_hold_slot,
            age_stats,
            problem,
            layout,
            settings,
            queueing,
            now: 0.0,
            end_s,
            totals_after_warm_up: None,
            tuples_in_network: 0,
            sample: None,
            event_queue,
            random,
            exponentials,
            steps: 0,
            batches_per_s: BATCHES as f64 / (end_s - WARM_UP_SHARE * end_s),
        })
    }

    /// Estimates how many seconds of computing the whole run takes.
    pub(crate) fn estimated_s(&self) -> f64 {
        self.end_s * self.queueing.steps_per_s * CPU_SECONDS_PER_STEP
    }

    pub(super) fn warm_up_s(&self) -> f64 {
        WARM_UP_SHARE * self.end_s
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.tuples_in_network >= MAX_TUPLES
    }

    /// Returns the share of the run that is done, which is 1 once it has stopped early.
    pub(crate) fn progress(&self) -> f64 {
        if self.has_overflowed() { 1.0 } else { self.now / self.end_s }
    }

    pub(crate) fn finish(mut self) -> Self {
        const STEPS_PER_REPORT: u64 = 100_000;
        while self.progress() < 1.0 {
            self.advance(NEVER, STEPS_PER_REPORT);
            progress::report(self.progress());
        }
        self
    }

    /// Runs up to a simulated time or to the end, but for no more than about this many steps.
    pub(crate) fn advance(&mut self, until_s: f64, steps: u64) {
        let until_s = until_s.min(self.end_s);
        let last_step = self.steps.saturating_add(steps);
        if self.totals_after_warm_up.is_none() {
            self.run(until_s.min(self.warm_up_s()), last_step);
            if self.now < self.warm_up_s() {
                return;
            }
            self.totals_after_warm_up = Some(
                self.stations.iter().map(|it| it.totals(self.now, self.settings.queue)).collect(),
            );
        }
        self.run(until_s, last_step);
    }

    fn run(&mut self, until_s: f64, last_step: u64) {
        let spouts = self.stations.len()..self.finish_slot(0);
        while self.steps < last_step && !self.has_overflowed() {
            let (time, slot) = self.event_queue.first();
            if time >= until_s {
                self.now = self.now.max(until_s);
                return;
            }
            self.now = time;
            if spouts.contains(&slot) {
                self.on_spout_due(slot, slot - spouts.start);
            } else if slot >= self.first_hold_slot {
                self.on_hold_due(slot);
            } else if let Some(tuple) = self.take_due_tuple(slot) {
                self.tuples_in_network -= 1;
                match self.queueing.steps[tuple.step as usize] {
                    Step::Cross { next, .. } => self.start_step(Tuple { step: next, ..tuple }),
                    Step::Process { emitter, .. } => self.emit(emitter, tuple),
                    _ => {}
                }
            }
        }
    }

    /// Puts a tuple into a window or a buffer.
    #[inline(never)]
    fn hold(&mut self, index: u32, tuple: Tuple) {
        let hold = &mut self.holds[index as usize];
        hold.add(self.now, tuple, &mut self.random);
        self.tuples_in_network += 1;
        if hold.len() == 1 {
            self.event_queue.set(self.first_hold_slot + index as usize, hold.next_release());
        }
    }

    /// Sends on the first tuple of a window or a buffer.
    #[inline(never)]
    fn on_hold_due(&mut self, slot: usize) {
        let hold = &mut self.holds[slot - self.first_hold_slot];
        let tuple = hold.release();
        self.event_queue.set(slot, hold.next_release());
        let Some(tuple) = tuple else { return };
        self.tuples_in_network -= 1;
        match self.queueing.steps[tuple.step as usize] {
            Step::Buffer { next, .. } => self.start_step(Tuple { step: next, ..tuple }),
            Step::Window { emitter, .. } => {
                self.send(self.queueing.emitters[emitter as usize].consumers.clone(), tuple);
            }
            _ => {}
        }
    }

    /// Starts the tuple's step once it has a thread.
    #[inline(never)]
    fn await_thread(&mut self, pool: u32, tuple: Tuple) {
        let pool = &mut self.pools[pool as usize];
        if pool.admit(self.now, tuple) {
            return self.start_step(tuple);
        }
        self.stations[pool.station].count_awaiting_thread(self.now, 1);
        self.tuples_in_network += 1;
    }

    #[inline(never)]
    fn free_thread(&mut self, pool: u32) {
        let pool = &mut self.pools[pool as usize];
        if let Some(tuple) = pool.pass_on() {
            self.stations[pool.station].count_awaiting_thread(self.now, -1);
            self.tuples_in_network -= 1;
            self.start_step(tuple);
        }
    }

    /// The event queue's slot for the time at which a station's next tuple finishes.
    #[inline(always)]
    fn finish_slot(&self, station: usize) -> usize {
        self.stations.len() + self.queueing.spouts.len() + station
    }

    /// Emits a spout's tuple or burst, and schedules its next.
    fn on_spout_due(&mut self, slot: usize, index: usize) {
        let spout = &self.queueing.spouts[index];
        let arrivals = self.settings.arrivals;
        self.event_queue
            .set(slot, self.now + interarrival_time(arrivals, &mut self.exponentials) / spout.rate);
        let emitter = spout.emitter;
        let tuple = Tuple { born_s: self.now, step: 0, spout: index as u32 };
        let count = if arrivals == Arrivals::Bursty { BURST_SIZE } else { 1 };
        for _ in 0..count {
            self.steps += 1;
            self.emit(emitter, tuple);
        }
    }

    /// Handles a station's slot, and returns the tuple that goes on to its next step now. A tuple
    /// that finishes on a link with latency is not returned yet, and joins the link's departures.
    #[inline(always)]
    fn take_due_tuple(&mut self, slot: usize) -> Option<Tuple> {
        if let Some(station) = self.stations.get_mut(slot) {
            let (_, tuple) = station.departures.pop_front()?;
            self.event_queue.set(slot, station.next_departure());
            return Some(tuple);
        }
        let index = slot - self.finish_slot(0);
        let station = &mut self.stations[index];
        let (tuple, next) = station.finish_next(self.now, self.settings.queue);
        self.event_queue.set(slot, next);
        if station.latency_s == 0.0 {
            return tuple;
        }
        self.add_departure(index, self.now, tuple?);
        None
    }

    #[inline(always)]
    fn add_departure(&mut self, index: usize, finish_s: f64, tuple: Tuple) {
        let station = &mut self.stations[index];
        if station.departures.is_empty() {
            self.event_queue.set(index, finish_s + station.latency_s);
        }
        station.departures.push_back((finish_s + station.latency_s, tuple));
    }

    /// Sends the outputs that one tuple causes at a spout or a bolt to their consumers, or into
    /// its window.
    #[inline(always)]
    fn emit(&mut self, emitter: u32, tuple: Tuple) {
        let emitter = &self.queueing.emitters[emitter as usize];
        let consumers = emitter.consumers.clone();
        let extra =
            emitter.extra_output_chance > 0.0 && self.random.unit() < emitter.extra_output_chance;
        let outputs = emitter.whole_outputs + u32::from(extra);
        let window_step = emitter.window_step;
        if let Some(pool) = emitter.pool {
            self.free_thread(pool);
        }
        match window_step {
            Some(step) => self.fill_window(outputs, Tuple { step, ..tuple }),
            None => {
                for _ in 0..outputs {
                    self.send(consumers.clone(), tuple);
                }
            }
        }
    }

    #[inline(never)]
    fn fill_window(&mut self, outputs: u32, tuple: Tuple) {
        for _ in 0..outputs {
            if !self.has_overflowed() {
                self.start_step(tuple);
            }
        }
    }

    /// Sends one output to each of these consumers that its share allows.
    #[inline(always)]
    fn send(&mut self, consumers: std::ops::Range<usize>, tuple: Tuple) {
        for consumer in consumers {
            let consumer = &self.queueing.consumers[consumer];
            if consumer.share < 1.0 && self.random.unit() >= consumer.share {
                continue;
            }
            let first = consumer.replicas.start;
            let count = consumer.replicas.len();
            let replica = if count > 1 { self.random.below(count) } else { 0 };
            if let Some(step) = self.queueing.first_steps[first + replica]
                && !self.has_overflowed()
            {
                if let Some(sample) = &mut self.sample {
                    sample.offer(first + replica, self.now, tuple.born_s);
                }
                self.start_step(Tuple { step, ..tuple });
            }
        }
    }

    /// Puts a tuple where its step has it wait, or records it if it has reached a sink.
    #[inline(always)]
    fn start_step(&mut self, tuple: Tuple) {
        self.steps += 1;
        let (index, mean_s) = match self.queueing.steps[tuple.step as usize] {
            Step::Cross { station, work_s, .. } | Step::Process { station, work_s, .. } => {
                (station as usize, work_s)
            }
            Step::Buffer { hold, .. } | Step::Window { hold, .. } => return self.hold(hold, tuple),
            Step::AwaitThread { pool, next } => {
                return self.await_thread(pool, Tuple { step: next, ..tuple });
            }
            Step::Arrive { first_stats } => return self.record_arrival(first_stats, tuple),
        };
        let work_s = if self.settings.work == Work::Fixed {
            mean_s
        } else {
            mean_s * self.exponentials.draw()
        };
        let finish_slot = self.finish_slot(index);
        let station = &mut self.stations[index];
        self.tuples_in_network += 1;
        if self.settings.queue == Discipline::Shared {
            let next_finish_s = station.add_shared(self.now, work_s, tuple);
            self.event_queue.set(finish_slot, next_finish_s);
            return;
        }
        let finish_s = station.schedule_fifo(self.now, work_s);
        if station.has_one_core() {
            // No tuple can overtake another here, so this one needs no event for its finish.
            self.add_departure(index, finish_s, tuple);
        } else {
            station.unfinished.push(finish_s, tuple);
            self.event_queue.set(finish_slot, station.unfinished.first_time());
        }
    }

    fn record_arrival(&mut self, first_stats: u32, tuple: Tuple) {
        if self.totals_after_warm_up.is_some() {
            let batch = (self.now - self.warm_up_s()) * self.batches_per_s;
            let stats = first_stats + self.queueing.spouts[tuple.spout as usize].rank;
            self.age_stats[stats as usize].add(self.now - tuple.born_s, batch as usize);
        }
    }
}

/// The most simulated time that is allowed for a network.
pub(super) fn longest_run_s(queueing: &QueueingNetwork) -> f64 {
    MAX_SECONDS.min(MAX_STEPS / queueing.steps_per_s)
}

/// Draws the time to a spout's next emission, as a multiple of the mean time between its tuples.
#[inline(always)]
fn interarrival_time(arrivals: Arrivals, exponentials: &mut Exponentials) -> f64 {
    match arrivals {
        Arrivals::Poisson => exponentials.draw(),
        Arrivals::Periodic => 1.0,
        Arrivals::Bursty => f64::from(BURST_SIZE) * exponentials.draw(),
    }
}
