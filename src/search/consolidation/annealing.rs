//! Repacks the bolts on a set of servers by simulated annealing (Kirkpatrick and others, 1983).
//!
//! Overload and lateness are allowed at a penalty. After each sweep of moves, the weight of every
//! broken constraint rises, and the weights fall again while none of their kind is broken. So the
//! search keeps near the border of what fits, where the cheapest placements are.

use super::changes::{Bolt, Change, Shift};
use super::moves::Moves;
use super::packing::{Packing, Tables, Weights};
use crate::core::model::{Layout, ServerIndex};
use crate::core::random::Random;
use crate::search::outlay::OutlayModel;
use crate::search::sampling::{pick, shuffle};

/// A step ends with the sweep in which it has done this much work.
const WORK_PER_STEP: u64 = 1_500_000;
/// On a larger scenario only some bolts are annealed, beside those that have a part in a fault.
const MOST_BOLTS: usize = 500;
const FEWEST_BOLTS: usize = 50;
/// A bolt of a closed server goes to the best of this many open ones.
const MOST_REFUGES: usize = 24;
/// This many moves are sampled for the scale of the temperatures.
const SAMPLES: usize = 100;
/// A sweep has this many moves for each bolt.
const MOVES_PER_BOLT: usize = 4;
/// The chance that a move is of a bolt with a part in a fault, and then that it may open a server.
const AT_FAULT_CHANCE: f64 = 0.35;

/// The first and the last temperature, the first weight, and the weights' bounds, in `scale`s.
const HOT: f64 = 0.15;
const COLD: f64 = 0.02;
const FIRST_WEIGHT: f64 = 2.0;
const WEIGHTS: [f64; 2] = [0.4, 1e6];
/// A weight can grow by this factor over a run. It takes more to outweigh a server's idle rate.
const MOST_GROWTH: f64 = 100.0;
const MOST_GROWTH_TO_OPEN: f64 = 30_000.0;
const LEAST_GROWTH: f64 = 1.03;
/// While a constraint is broken, the others of its kind grow by this power of its factor.
const SHARED_GROWTH: f64 = 0.15;
/// After this share of a run no weight falls, so that the run ends without a fault if it can.
const DECAY_ENDS: f64 = 0.85;
/// The last two thirds of a run are taken to save at most this share of the channels' rate.
const TRAFFIC_SAVED_BY_COOLING: f64 = 0.3;

/// What an annealing is to do.
pub(super) struct Task {
    /// Every stream has a route, and every bolt suits its server. It may be overloaded.
    pub layout: Layout,
    /// For each application, the delay beyond which it counts as late.
    pub most_delays: Vec<f64>,
    pub change: Change,
    /// Whether it may switch on further servers, once the penalties outweigh their idle rates.
    pub may_open: bool,
    /// Whether the first placement without a fault will do. Then few bolts are annealed beside those
    /// that must move.
    pub only_needs_to_fit: bool,
    /// See [`Tables::traffic_bias`].
    pub traffic_bias: f64,
    pub sweeps: u32,
    /// It gives up after a third of those if this rate seems out of reach, or if the faults add up to
    /// more than `most_fault`.
    pub rate_to_beat: f64,
    pub most_fault: f64,
}

/// The cheapest placement seen that fits and is on time, or else the last.
pub(super) struct Annealed {
    pub layout: Layout,
    pub rate: f64,
    /// The parts of that rate that the servers' loads add, and the channels.
    pub load_rate: f64,
    pub traffic_rate: f64,
    /// Its overload and lateness, in typical bolts.
    pub fault: f64,
}

impl Annealed {
    fn of(packing: &Packing, fault: f64) -> Self {
        Self {
            layout: packing.layout(),
            rate: packing.rate(),
            load_rate: packing.load_rate(),
            traffic_rate: packing.traffic_rate(),
            fault,
        }
    }
}

pub(super) enum Progress {
    Unfinished,
    /// Some bolt of a closed server has nowhere to go.
    Impossible,
    Finished(Annealed),
}

pub(super) struct Annealing {
    task: Task,
    /// What a move typically changes in the rate. Temperatures and weights are multiples of it.
    scale: f64,
    bolts: Vec<Bolt>,
    weights: Weights,
    sweeps_done: u32,
    best: Option<Annealed>,
}

impl Annealing {
    pub(super) fn new(
        model: OutlayModel,
        task: Task,
        tables: &mut Tables,
        random: &mut Random,
    ) -> Self {
        let bolts = bolts_to_anneal(model, &task, random);
        tables.traffic_bias = task.traffic_bias;
        let change = typical_change(model, &task.layout, &bolts, tables, random);
        let scale = change.max(task.traffic_bias * tables.idle_rate);
        let weights = Weights::all(model, scale * FIRST_WEIGHT);
        Self { task, scale, bolts, weights, sweeps_done: 0, best: None }
    }

    /// Runs some sweeps, and adds their work to `work`.
    pub(super) fn step(
        &mut self,
        model: OutlayModel,
        tables: &mut Tables,
        random: &mut Random,
        work: &mut u64,
    ) -> Progress {
        let Self { task, scale, bolts, weights, sweeps_done, best } = self;
        let Change { closed, opened } = &task.change;
        let layout = std::mem::take(&mut task.layout);
        let mut packing = Packing::new(model, layout, &task.most_delays, opened, tables, weights);
        let is_open = |it: &ServerIndex| packing.is_open(*it) && !closed.contains(it);
        let open: Vec<ServerIndex> = model.problem.servers().filter(is_open).collect();
        let mut moves = Moves { random, open, shifts: Vec::new() };
        let mut faults = packing.review(&|_, _, _| {});
        if *sweeps_done == 0 {
            packing.work += (4 * bolts.len() + 10 * SAMPLES) as u64;
            if bolts.is_empty()
                || moves.open.is_empty()
                || !vacate(&mut packing, closed, &mut moves)
            {
                *work += packing.work;
                return Progress::Impossible;
            }
            faults = packing.review(&|_, _, _| {});
        }

        // The weights can rise by the same factor in a run of any length, unless it is very long.
        let most_growth = if task.may_open { MOST_GROWTH_TO_OPEN } else { MOST_GROWTH };
        let growth = libm::pow(most_growth, 1.0 / f64::from(task.sweeps)).max(LEAST_GROWTH);
        let (shared_growth, decay) = (libm::pow(growth, SHARED_GROWTH), 1.0 / growth.sqrt());
        let (least_weight, most_weight) = (*scale * WEIGHTS[0], *scale * WEIGHTS[1]);
        loop {
            let elapsed = f64::from(*sweeps_done) / f64::from(task.sweeps);
            let temperature = *scale * HOT * libm::pow(COLD / HOT, elapsed);
            for _ in 0..MOVES_PER_BOLT * bolts.len() {
                let is_at_fault = !faults.bolts.is_empty() && moves.chance(AT_FAULT_CHANCE);
                let among = if is_at_fault { &faults.bolts } else { &*bolts };
                let bolt = among[moves.below(among.len())];
                let may_open = task.may_open && is_at_fault && moves.chance(AT_FAULT_CHANCE);
                packing.work += 2;
                if moves.draw(&packing, bolt, may_open) {
                    let most = temperature * roughly_exponential(moves.random);
                    packing.try_move(&moves.shifts, most);
                }
            }
            faults = packing.review(&|weight, is_broken, is_any_broken| {
                let factor = match (is_broken, is_any_broken) {
                    (true, _) => growth,
                    (false, true) => shared_growth,
                    (false, false) if elapsed < DECAY_ENDS => decay,
                    (false, false) => 1.0,
                };
                *weight = (*weight * factor).max(least_weight).min(most_weight);
            });
            if faults.amount == 0.0 && best.as_ref().is_none_or(|it| packing.rate() < it.rate) {
                packing.work += 2 * packing.placed_on.len() as u64;
                *best = Some(Annealed::of(&packing, 0.0));
            }
            *sweeps_done += 1;
            let is_hopeless = *sweeps_done == task.sweeps / 3
                && (packing.rate() - TRAFFIC_SAVED_BY_COOLING * packing.traffic_rate()
                    > task.rate_to_beat
                    || best.is_none() && faults.amount > task.most_fault);
            if is_hopeless || task.only_needs_to_fit && best.is_some() {
                *sweeps_done = task.sweeps;
            }
            if *sweeps_done == task.sweeps || packing.work >= WORK_PER_STEP {
                break;
            }
        }
        *work += packing.work;
        if *sweeps_done < task.sweeps {
            task.layout = packing.layout();
            return Progress::Unfinished;
        }
        Progress::Finished(best.take().unwrap_or_else(|| Annealed::of(&packing, faults.amount)))
    }
}

/// A number above 0 that is distributed much like an exponential one with a mean of 1. It reads a
/// logarithm off the bits of a float, since a true one would take as long as scoring the move.
#[inline(always)]
fn roughly_exponential(random: &mut Random) -> f64 {
    const ONE_DOUBLING: f64 = (1u64 << 52) as f64;
    let drawn = f64::from(random.word()) + 0.5;
    let doublings = (f64::from(u32::MAX) + 1.0).to_bits() - drawn.to_bits();
    doublings as i64 as f64 * (std::f64::consts::LN_2 / ONE_DOUBLING)
}

/// All the bolts that can move, or on a large scenario those of some applications. The ones on
/// closed servers come first.
fn bolts_to_anneal(model: OutlayModel, task: &Task, random: &mut Random) -> Vec<Bolt> {
    let problem = model.problem;
    let mut apps: Vec<usize> = problem.apps().collect();
    shuffle(&mut apps, random);
    let (mut bolts, mut others) = (Vec::new(), Vec::new());
    for index in apps {
        let Some(placed_on) = &task.layout.0[index] else { continue };
        let app = &problem.apps[index];
        let is_displaced = app.bolts.iter().any(|&it| task.change.closed.contains(&placed_on[it]));
        let movable = app.bolts.iter().filter(|&&node| app.node(node).pin().is_none());
        let list = if is_displaced { &mut bolts } else { &mut others };
        list.extend(movable.map(|&node| Bolt { app: index, node }));
    }
    let count = if task.only_needs_to_fit { 2 * bolts.len() + FEWEST_BOLTS } else { MOST_BOLTS };
    bolts.append(&mut others);
    bolts.truncate(count.min(MOST_BOLTS));
    bolts
}

/// The mean change in the rate when a bolt goes to another's server, without idle rates.
fn typical_change(
    model: OutlayModel,
    layout: &Layout,
    bolts: &[Bolt],
    tables: &mut Tables,
    random: &mut Random,
) -> f64 {
    let servers_of = |bolt: Bolt| layout.0[bolt.app].as_ref().expect("it is admitted");
    let mut sum = 0.0;
    for _ in 0..SAMPLES.min(SAMPLES * bolts.len()) {
        let (bolt, other) = (pick(bolts, random), pick(bolts, random));
        let (app, placed_on) = (&model.problem.apps[bolt.app], servers_of(bolt));
        let (from, to) = (placed_on[bolt.node], servers_of(other)[other.node]);
        let demand = app.node(bolt.node).demand;
        let mut added = model.load_rate(to, demand) - model.load_rate(from, demand);
        let producers = app.inputs(bolt.node).iter().map(|it| (it.from, it.bps));
        for (node, bps) in producers.chain(app.outputs(bolt.node).map(|it| (it.to, it.bps))) {
            let mut rate = |end| tables.route_rate(model, placed_on[node], end);
            added += bps * (rate(to) - rate(from));
        }
        sum += if added.is_finite() { added.abs() } else { 0.0 };
    }
    sum / SAMPLES as f64
}

/// Moves every bolt off the closed servers, each to where it adds least. Says whether all could go.
fn vacate(packing: &mut Packing, closed: &[ServerIndex], moves: &mut Moves) -> bool {
    let problem = packing.model.problem;
    for &from in closed {
        while let Some(&bolt) = packing.bolts_on[from].last() {
            let node = packing.node(bolt);
            let (before, after) = moves.open.split_at(moves.random.below(moves.open.len()));
            let refuges =
                after.iter().chain(before).filter(|&&to| node.suits(&problem.network, to));
            let mut best = (f64::INFINITY, None);
            for &to in refuges.take(MOST_REFUGES) {
                let shift = Shift { bolt, from, to };
                let added = packing.estimate(&[shift]);
                if added < best.0 {
                    best = (added, Some(shift));
                }
            }
            if !best.1.is_some_and(|shift| packing.try_move(&[shift], f64::INFINITY)) {
                return false;
            }
        }
    }
    true
}
