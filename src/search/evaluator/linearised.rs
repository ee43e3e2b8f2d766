//! The total cost of a placement after a small change, without scoring every application again.
//!
//! Moving one application changes the delay of all that share a server or a channel with it. But
//! each queue changes the times of all its tuples by one factor, so the total is linear in those
//! factors for as long as no critical path changes and no deadline is crossed. Each application has
//! a *radius* within which that is certain, like a certificate of a kinetic data structure (Basch,
//! Guibas and Hershberger, 1997). Only the applications whose radius is passed are scored in full,
//! so the result differs from [`Evaluator::total_cost`] by rounding alone.

use super::{Evaluator, own_cost};
use crate::core::model::{
    App, Channel, ChannelIndex, Loads, Node, NodeServers, PerNode, ServerIndex, Stream, greater,
    lesser, transfer_time,
};
use crate::core::scenario::DelayModel;
use crate::search::objective::DelayMeasure;
use std::collections::BTreeSet;
use typed_index_collections::ti_vec;

/// If a queue's times rise or fall by a greater factor than this, the sums could lose their
/// precision. On a link that is all but full, one move changes them several times over.
const MOST_FACTOR: f64 = 32.0;
/// Rounding could decide whether a delay within this share of its deadline is late.
const NEAR_DEADLINE: f64 = 1e-9;

/// Queues are numbered with the channels first, and then the servers.
type QueueIndex = usize;

pub(in crate::search) struct LinearisedCost<'p> {
    /// The loads around which it is linearised.
    loads: Loads<'p>,
    /// The `unit_times` under those loads.
    unit_times: Vec<f64>,
    apps: Vec<AppCost>,
    /// The sum of the applications' costs.
    cost: f64,
    /// The part of that sum that is due to each queue.
    of_queue: Vec<f64>,
    /// The applications by the bits of their radius, which sort as the radii do.
    by_radius: BTreeSet<(u64, usize)>,
}

/// An application's own cost under the loads of a [`LinearisedCost`].
#[derive(Clone, Default)]
struct AppCost {
    cost: f64,
    of_queue: Vec<(QueueIndex, f64)>,
    /// The cost is linear while every queue's times change by less than this share.
    radius: f64,
}

impl<'p> LinearisedCost<'p> {
    /// It holds while the objective's prices stay as they are.
    pub(in crate::search) fn new(evaluator: &Evaluator<'p>) -> Self {
        let loads = evaluator.loads().clone();
        let unit_times: Vec<f64> = unit_times(&loads).collect();
        let mut linearised = Self {
            loads,
            apps: vec![AppCost::default(); evaluator.problem().apps.len()],
            cost: 0.0,
            of_queue: vec![0.0; unit_times.len()],
            unit_times,
            by_radius: BTreeSet::new(),
        };
        for index in evaluator.problem().apps() {
            linearised.update(evaluator, index);
        }
        linearised
    }

    /// Takes note of where an application is now.
    pub(in crate::search) fn update(&mut self, evaluator: &Evaluator, index: usize) {
        let new = AppCost::new(evaluator, &self.loads, index);
        let old = &self.apps[index];
        self.by_radius.remove(&(old.radius.to_bits(), index));
        self.by_radius.insert((new.radius.to_bits(), index));
        for (app, sign) in [(old, -1.0), (&new, 1.0)] {
            self.cost += sign * app.cost;
            for &(queue, cost) in &app.of_queue {
                self.of_queue[queue] += sign * cost;
            }
        }
        self.apps[index] = new;
    }

    /// The total cost, and how many applications were scored in full for it. `moved` has those that
    /// may have moved since their last `update`. It is `None` if the loads have changed too much.
    pub(in crate::search) fn total(
        &self,
        evaluator: &mut Evaluator,
        moved: &[usize],
    ) -> Option<(f64, usize)> {
        let times = unit_times(evaluator.loads()).zip(&self.unit_times);
        let growths: Vec<f64> =
            times.map(|(now, &then)| if now == then { 0.0 } else { (now - then) / then }).collect();
        if !growths.iter().all(|it| (1.0 / MOST_FACTOR..=MOST_FACTOR).contains(&(1.0 + it))) {
            return None;
        }
        let drift = growths.iter().map(|it| it.abs()).fold(0.0, greater);
        let past_radius = self.by_radius.range(..=(drift.to_bits(), usize::MAX));
        let mut scored: Vec<usize> = past_radius.map(|it| it.1).chain(moved.to_vec()).collect();
        scored.sort_unstable();
        scored.dedup();

        let mut change: f64 = self.of_queue.iter().zip(&growths).map(|(cost, by)| cost * by).sum();
        for &index in &scored {
            let AppCost { cost, of_queue, .. } = &self.apps[index];
            let assumed: f64 = of_queue.iter().map(|&(queue, cost)| cost * growths[queue]).sum();
            change += evaluator.own_cost_of(index) - cost - assumed;
        }
        let total = evaluator.outlay_cost() + self.cost + change;
        total.is_finite().then_some((total, scored.len()))
    }
}

/// The time that each queue takes for one byte or one cycle.
fn unit_times(loads: &Loads) -> impl Iterator<Item = f64> {
    let channels = loads.network.channels().keys().map(|it| time_at_channel(loads, it, 1.0));
    channels.chain(loads.network.servers().keys().map(|it| loads.processing(1.0, it)))
}

/// A tuple's time at one channel, without the latency, which no load changes.
fn time_at_channel(loads: &Loads, index: ChannelIndex, bytes: f64) -> f64 {
    let channel = Channel { latency_s: 0.0, ..loads.network.channels()[index] };
    transfer_time(loads.model.delay, bytes, [(channel, loads.channel_load(index))].into_iter())
}

impl AppCost {
    fn new(evaluator: &Evaluator, loads: &Loads, index: usize) -> Self {
        let objective = &evaluator.objective;
        let Some(placed_on) = &evaluator.layout().0[index] else {
            return Self { radius: f64::INFINITY, ..Self::default() };
        };
        let app = &evaluator.problem().apps[index];
        // A quantile of the delay is not linear in the queues' times. With a radius of 0, the
        // application is always scored in full.
        if app.share_under(loads.model.delay).is_some()
            || !matches!(objective.delay_measure, DelayMeasure::SumOfSinks)
        {
            return Self::default();
        }
        let mut delays = PerNode::new();
        let cost = own_cost(objective, loads, index, placed_on, &mut delays);
        let mut finder = PathFinder { loads, radius: f64::INFINITY };
        let paths = finder.critical_paths(app, placed_on);

        let mut all_sinks = Path::default();
        for &sink in &app.sinks {
            all_sinks.add(&paths[sink], objective.delay_price_of(app));
            if let Some(deadline) = app.deadline_under(loads.model.delay) {
                let margin = (deadline - paths[sink].delay).abs() - NEAR_DEADLINE * deadline;
                finder.limit_radius(margin, &paths[sink]);
            }
        }
        Self { cost, of_queue: all_sinks.in_queue, radius: finder.radius }
    }
}

/// A delay, and the part of it that is spent in each queue.
#[derive(Clone, Default)]
struct Path {
    delay: f64,
    in_queue: Vec<(QueueIndex, f64)>,
}

impl Path {
    fn through(queue: QueueIndex, time: f64) -> Self {
        Self { delay: time, in_queue: vec![(queue, time)] }
    }

    fn add(&mut self, other: &Self, factor: f64) {
        self.delay += factor * other.delay;
        for &(queue, time) in &other.in_queue {
            self.add_to_queue(queue, factor * time);
        }
    }

    fn add_to_queue(&mut self, queue: QueueIndex, time: f64) {
        match self.in_queue.iter_mut().find(|it| it.0 == queue) {
            Some((_, so_far)) => *so_far += time,
            None => self.in_queue.push((queue, time)),
        }
    }
}

/// Finds an application's critical paths, and the radius within which they stay critical.
struct PathFinder<'a> {
    loads: &'a Loads<'a>,
    radius: f64,
}

impl PathFinder<'_> {
    fn critical_paths(&mut self, app: &App, placed_on: &NodeServers) -> PerNode<Path> {
        let mut paths: PerNode<Path> = ti_vec![Path::default(); app.nodes.len()];
        for &node in app.bolts.iter().chain(&app.sinks) {
            let mut arrival = None;
            for stream in app.inputs(node) {
                let mut path = self.transfer(stream, placed_on);
                path.add(&paths[stream.from], 1.0);
                arrival = Some(self.slower(arrival, path));
            }
            paths[node] = arrival.unwrap_or_default();
            paths[node].add(&self.processing(app.node(node), placed_on[node]), 1.0);
        }
        paths
    }

    fn transfer(&mut self, stream: &Stream, placed_on: &NodeServers) -> Path {
        let loads = self.loads;
        let route = loads.network.route(placed_on[stream.from], placed_on[stream.to]);
        let times = (route.into_iter().flatten())
            .map(|it| (usize::from(it), time_at_channel(loads, it, stream.tuple_bytes)));
        let in_queue = match loads.model.delay {
            DelayModel::Seconds => times.collect(),
            // Only the busiest channel counts.
            DelayModel::Paper => {
                let paths = times.map(|(queue, time)| Path::through(queue, time));
                let busiest = paths.fold(None, |so_far, it| Some(self.slower(so_far, it)));
                busiest.unwrap_or_default().in_queue
            }
        };
        Path { delay: loads.stream_delay(stream, placed_on), in_queue }
    }

    fn processing(&mut self, node: &Node, server: ServerIndex) -> Path {
        let network = self.loads.network;
        let queue = network.channels().len() + usize::from(server);
        let on_server = Path::through(queue, self.loads.processing(node.cycles_per_tuple, server));
        let on_threads = node.threads.map(|_| Path {
            delay: node.time_on_threads(&network.servers()[server]),
            in_queue: Vec::new(),
        });
        let in_queue = self.slower(on_threads, on_server).in_queue;
        Path { delay: self.loads.node_delay(node, server), in_queue }
    }

    /// The slower of two paths. The queues that they share cancel, so replicas that tie on one
    /// server do not limit the radius.
    fn slower(&mut self, first: Option<Path>, second: Path) -> Path {
        let Some(first) = first else { return second };
        let mut difference = first.clone();
        difference.add(&second, -1.0);
        self.limit_radius(difference.delay.abs(), &difference);
        if difference.delay < 0.0 { second } else { first }
    }

    /// Keeps the radius so small that a path's delay changes by less than `margin` within it.
    fn limit_radius(&mut self, margin: f64, path: &Path) {
        let in_queues: f64 = path.in_queue.iter().map(|it| it.1.abs()).sum();
        if in_queues != 0.0 {
            self.radius = lesser(self.radius, greater(0.0, margin / in_queues));
        }
    }
}
