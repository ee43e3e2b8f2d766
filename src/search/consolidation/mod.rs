//! The search over the sets of servers that are on. It keeps the best sets so far, each with its
//! best placement. Most of its work tries sets near those, each by a short annealing. The rest
//! anneals the most promising again, for twice as long each time.
//!
//! While the best plan has applications that are rejected or late, some annealings try to mend that.
//! The others keep them as they are.
//!
//! `server_sets` proposes the sets. `annealing` draws `moves`, and scores them with `packing` and `lateness`.

mod annealing;
mod changes;
mod lateness;
mod moves;
mod packing;
mod server_sets;

#[cfg(test)]
mod tests;

use crate::core::model::{App, Layout, Loads, NodeServers, Problem, evaluate};
use crate::core::random::Random;
use crate::search::outlay::OutlayModel;
use crate::search::rounding::is_clearly_less;
use crate::search::sampling::{once_in, pick};
use crate::search::score::Shortfall;
use crate::search::solution::Solution;
use crate::search::work::WORK_PER_SOLUTION;
use annealing::{Annealed, Annealing, Progress, Task};
use changes::Change;
use packing::Tables;
use server_sets::{Preference, ServerSets};

const MOST_CANDIDATES: usize = 24;
/// New sets get this many times the work of annealing the known ones again.
const NEW_SET_WORK_RATIO: u64 = 2;
/// The length of a first annealing, and how often that may double.
const FEWEST_SWEEPS: u32 = 24;
const MOST_DOUBLINGS: u32 = 5;
/// The same for mending, where a doubling is allowed after every few tries.
const MOST_DOUBLINGS_TO_MEND: u32 = 3;
const MENDS_PER_DOUBLING: u32 = 4;

/// A candidate with a fault is credited with this share of what it would save.
const CREDIT_WITH_FAULT: f64 = 0.1;
/// Its rate is then raised by these shares, for having a fault and for each typical bolt of it.
const SURCHARGES: [f64; 2] = [0.005, 0.01];
/// For each round that a candidate has had, it waits for those that are this much dearer.
const WAIT_PER_ROUND: f64 = 0.003;
/// If load and traffic are less than this share of a rate, only other servers can lower it.
const LEAST_VARIABLE_SHARE: f64 = 0.02;

/// A new set comes from a candidate within this factor of the most promising.
const PARENTS_WITHIN: f64 = 1.05;
/// It must be expected within the first factor of the best rate, and is given up beyond the second.
const NEW_SETS_WITHIN: [f64; 2] = [1.01, 1.02];
/// It is given up with more faults than this, in typical bolts.
const MOST_FAULT: f64 = 15.0;
/// The chance that it may open further servers, if it only needs to fit and otherwise.
const CHANCES_TO_OPEN: [f64; 2] = [0.7, 0.15];
/// The bounds of `Pool::stride`, its factors after a failure and a success, and how often it is ignored.
const STRIDES: [f64; 2] = [0.1, 0.9];
const STRIDE_FACTORS: [f64; 2] = [0.6, 1.5];
const ANY_STRIDE_ODDS: usize = 7;
/// Each new set has this share in `Pool::failure_share`.
const SMOOTHING: f64 = 0.1;

/// The values of `Tables::traffic_bias` while looking for a fit, and while lowering the rate of one.
const BIAS_TO_FIT: f64 = 2e-3;
const BIAS_TO_SAVE: f64 = 1e-4;
/// Delays are added up in another order here, so they must keep this far inside their limits.
const DELAY_MARGIN: f64 = 1.0 - 1e-9;

/// A set of servers, with the best placement found on it.
struct Candidate {
    key: u64,
    annealed: Annealed,
    /// How often it has been annealed again.
    rounds: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    NewSet,
    KnownSet,
    Mend,
}

/// All that holds only while the same applications miss by as much.
struct Pool {
    shortfall: Shortfall,
    missing_apps: Vec<usize>,
    most_delays: Vec<f64>,
    sets: ServerSets,
    /// The most promising comes first. There is always one.
    candidates: Vec<Candidate>,
    /// The rate of the best plan that it has been shown.
    best_rate: f64,
    mends: u32,
    /// The share of recent new sets that ended with a fault.
    failure_share: f64,
    /// A new set mostly saves no more than this share of the rate. It follows what succeeds.
    stride: f64,
}

pub(super) struct Consolidation {
    random: Random,
    tables: Tables,
    pool: Option<Pool>,
    under_way: Option<(Annealing, Aim)>,
    /// The work spent on each aim.
    work: [u64; 3],
}

impl Consolidation {
    pub(super) fn new(model: OutlayModel, seed: u32) -> Self {
        Self {
            random: Random::new(seed, "plan", 1),
            tables: Tables::new(model),
            pool: None,
            under_way: None,
            work: [0; 3],
        }
    }

    pub(super) fn work(&self) -> u64 {
        self.work.iter().sum()
    }

    /// Takes one step, and replaces `best` if it finds a better plan.
    pub(super) fn step(&mut self, model: OutlayModel, best: &mut Solution) {
        let Self { random, tables, pool, under_way, .. } = self;
        let mut work = WORK_PER_SOLUTION;
        if pool.take_if(|it| !it.holds_for(best)).is_some() {
            *under_way = None;
        }
        let pool = pool.get_or_insert_with(|| Pool::new(model, best, random, &mut work));
        if is_clearly_less(best.outlay / model.period(), pool.best_rate) {
            pool.add_plan(model, best);
        }

        let (mut annealing, aim) = under_way.take().unwrap_or_else(|| {
            let [new_sets, known_sets, mending] = self.work;
            let next_known = pool.next_to_anneal();
            let (task, aim) = if !best.missing_apps.is_empty() && mending <= new_sets + known_sets {
                (pool.mend(model.problem, best, random), Aim::Mend)
            } else if (next_known.is_none() || new_sets <= NEW_SET_WORK_RATIO * known_sets)
                && let Some(task) = pool.try_new_set(model, random, &mut work)
            {
                (task, Aim::NewSet)
            } else {
                (pool.anneal_again(next_known.unwrap_or(0)), Aim::KnownSet)
            };
            (Annealing::new(model, task, tables, random), aim)
        });
        match annealing.step(model, tables, random, &mut work) {
            Progress::Unfinished => *under_way = Some((annealing, aim)),
            Progress::Impossible => {}
            Progress::Finished(annealed) if aim == Aim::Mend => {
                work += work_to_score(model.problem);
                best.keep_better_plan(model, &annealed.layout);
            }
            Progress::Finished(mut annealed) => {
                if annealed.fault == 0.0 && is_clearly_less(annealed.rate, pool.best_rate) {
                    work += work_to_score(model.problem);
                    best.keep_better_plan(model, &annealed.layout);
                    pool.best_rate = best.outlay / model.period();
                    if best.layout != annealed.layout {
                        // The evaluator disagrees, if only by rounding.
                        annealed.fault = f64::MIN_POSITIVE;
                    }
                }
                if aim == Aim::NewSet {
                    pool.learn(annealed.fault == 0.0);
                }
                pool.add(model, annealed);
            }
        }
        self.work[aim as usize] += work;
    }
}

/// Placements of the same applications as `start`, each cheaper than the last, whatever their delays.
/// It adds its work to `work`, and ends once that has reached `least_work`.
pub(super) fn cheaper_layouts(
    model: OutlayModel,
    start: &Solution,
    least_work: u64,
    random: &mut Random,
    work: &mut u64,
) -> Vec<Layout> {
    let mut pool = Pool::new(model, start, random, work);
    pool.most_delays.fill(f64::INFINITY);
    let tables = &mut Tables::new(model);
    let mut found = Vec::new();
    while *work < least_work {
        *work += WORK_PER_SOLUTION;
        let task = pool.try_new_set(model, random, work);
        let task = task.unwrap_or_else(|| pool.anneal_again(0));
        let mut annealing = Annealing::new(model, task, tables, random);
        let mut progress = Progress::Unfinished;
        while matches!(progress, Progress::Unfinished) {
            progress = annealing.step(model, tables, random, work);
        }
        let Progress::Finished(annealed) = progress else { continue };
        pool.learn(annealed.fault == 0.0);
        if annealed.fault == 0.0 && is_clearly_less(annealed.rate, pool.best_rate) {
            pool.best_rate = annealed.rate;
            found.push(annealed.layout.clone());
        }
        pool.add(model, annealed);
    }
    found
}

fn work_to_score(problem: &Problem) -> u64 {
    let streams: usize = problem.apps.iter().map(|it| it.streams.len()).sum();
    (8 * streams + problem.servers().len()) as u64
}

fn has_variable_rate(annealed: &Annealed) -> bool {
    annealed.load_rate + annealed.traffic_rate > LEAST_VARIABLE_SHARE * annealed.rate
}

impl Candidate {
    /// The rate by which it is ranked. A fault counts for more with each round that leaves it.
    fn ranked_rate(&self, best_rate: f64) -> f64 {
        let Annealed { rate, fault, .. } = self.annealed;
        if fault == 0.0 {
            return rate;
        }
        let credited = rate.max(best_rate - CREDIT_WITH_FAULT * (best_rate - rate));
        credited * (1.0 + (SURCHARGES[0] + SURCHARGES[1] * fault) * f64::from(1 + self.rounds))
    }
}

impl Pool {
    fn new(model: OutlayModel, best: &Solution, random: &mut Random, work: &mut u64) -> Self {
        let problem = model.problem;
        *work += 3 * work_to_score(problem);
        let report = evaluate(problem, &best.layout);
        let delays = problem.apps.iter().zip(report.judged());
        let most_delays = delays.map(|(app, it)| most_delay(problem, app, it.unwrap_or(0.0)));
        let mut pool = Self {
            shortfall: best.shortfall,
            missing_apps: best.missing_apps.clone(),
            most_delays: most_delays.collect(),
            sets: ServerSets::new(model, &best.layout, random),
            candidates: Vec::new(),
            best_rate: f64::INFINITY,
            mends: 0,
            failure_share: 0.3,
            stride: 0.5,
        };
        pool.add_plan(model, best);
        pool
    }

    fn holds_for(&self, best: &Solution) -> bool {
        let admitted = self.candidates[0].annealed.layout.0.iter().map(Option::is_some);
        self.shortfall == best.shortfall
            && self.missing_apps == best.missing_apps
            && admitted.eq(best.admits())
    }

    fn add_plan(&mut self, model: OutlayModel, plan: &Solution) {
        let rate = plan.outlay / model.period();
        self.best_rate = rate;
        // Until it is annealed, what its traffic adds counts with its load, and each application
        // counts as if it were alone.
        let empty = Loads::new(model.problem);
        let load_rate = plan
            .layout
            .placed(model.problem)
            .map(|(app, on)| model.app_rate(&empty, app, on))
            .sum();
        let layout = plan.layout.clone();
        self.add(model, Annealed { layout, rate, load_rate, traffic_rate: 0.0, fault: 0.0 });
    }

    fn add(&mut self, model: OutlayModel, annealed: Annealed) {
        let key = self.sets.key_of(model, &annealed.layout);
        match self.candidates.iter_mut().find(|it| it.key == key) {
            Some(Candidate { annealed: known, .. }) => {
                if (annealed.fault, annealed.rate) < (known.fault, known.rate) {
                    *known = annealed;
                } else {
                    (known.load_rate, known.traffic_rate) =
                        (annealed.load_rate, annealed.traffic_rate);
                }
            }
            None => self.candidates.push(Candidate { key, annealed, rounds: 0 }),
        }
        let ranked = |it: &Candidate| it.ranked_rate(self.best_rate);
        self.candidates.sort_by(|a, b| ranked(a).total_cmp(&ranked(b)));
        self.candidates.truncate(MOST_CANDIDATES);
    }

    fn learn(&mut self, has_succeeded: bool) {
        self.failure_share += SMOOTHING * (f64::from(!has_succeeded) - self.failure_share);
        self.stride *= STRIDE_FACTORS[usize::from(has_succeeded)];
        self.stride = self.stride.clamp(STRIDES[0], STRIDES[1]);
    }

    fn task(&self, layout: &Layout, doublings: u32) -> Task {
        Task {
            layout: layout.clone(),
            most_delays: self.most_delays.clone(),
            change: Change::default(),
            may_open: false,
            only_needs_to_fit: false,
            traffic_bias: BIAS_TO_FIT,
            sweeps: FEWEST_SWEEPS << doublings.min(MOST_DOUBLINGS),
            rate_to_beat: f64::INFINITY,
            most_fault: f64::INFINITY,
        }
    }

    fn try_new_set(
        &mut self,
        model: OutlayModel,
        random: &mut Random,
        work: &mut u64,
    ) -> Option<Task> {
        let most = PARENTS_WITHIN * self.candidates[0].ranked_rate(self.best_rate);
        let near = self.candidates.iter().take_while(|it| it.ranked_rate(self.best_rate) <= most);
        // The better a candidate, the likelier it is to be drawn.
        let rank = libm::pow(random.unit(), 3.0) * self.candidates.len() as f64;
        let parent = &near.take(rank as usize + 1).last()?.annealed;

        let (most_rate, preference) = if random.unit() < self.failure_share {
            (self.best_rate * random.between([0.99, 1.0]), Preference::Roomiest)
        } else {
            (self.best_rate * NEW_SETS_WITHIN[0], Preference::Cheapest)
        };
        let stride = if once_in(ANY_STRIDE_ODDS, random) { 1.0 } else { self.stride };
        let added = -stride * parent.rate..most_rate - parent.rate;
        let change = self.sets.propose(model, parent, (added, preference), random, work)?;
        let only_needs_to_fit = !has_variable_rate(parent);
        let may_open = random.unit() < CHANCES_TO_OPEN[usize::from(!only_needs_to_fit)];
        Some(Task {
            change,
            may_open,
            only_needs_to_fit,
            rate_to_beat: self.best_rate * NEW_SETS_WITHIN[1],
            most_fault: if may_open { f64::INFINITY } else { MOST_FAULT },
            ..self.task(&parent.layout, 0)
        })
    }

    /// The position of the candidate whose turn it is, among those that another round could improve.
    fn next_to_anneal(&self) -> Option<usize> {
        let can_gain = |it: &Annealed| it.fault > 0.0 || has_variable_rate(it);
        let turn = |it: &Candidate| {
            it.ranked_rate(self.best_rate) * (1.0 + WAIT_PER_ROUND * f64::from(it.rounds))
        };
        let candidates = self.candidates.iter().enumerate().filter(|it| can_gain(&it.1.annealed));
        candidates.min_by(|a, b| turn(a.1).total_cmp(&turn(b.1))).map(|it| it.0)
    }

    fn anneal_again(&mut self, at: usize) -> Task {
        self.candidates[at].rounds += 1;
        let Candidate { annealed, rounds, .. } = &self.candidates[at];
        let traffic_bias = if annealed.fault == 0.0 { BIAS_TO_SAVE } else { BIAS_TO_FIT };
        Task { traffic_bias, ..self.task(&annealed.layout, *rounds) }
    }

    /// Asks that all the applications that miss, or one of them, be admitted and on time.
    fn mend(&mut self, problem: &Problem, best: &Solution, random: &mut Random) -> Task {
        let most_doublings = MOST_DOUBLINGS_TO_MEND.min(self.mends / MENDS_PER_DOUBLING);
        let doublings = random.below(1 + most_doublings as usize) as u32;
        let mut task = Task { may_open: true, ..self.task(&best.layout, doublings) };
        let one = [pick(&best.missing_apps, random)];
        let apps = if self.mends.is_multiple_of(3) { &best.missing_apps[..] } else { &one };
        self.mends += 1;
        let mut admits_more = false;
        for &index in apps {
            let app = &problem.apps[index];
            task.most_delays[index] = most_delay(problem, app, 0.0);
            if task.layout.0[index].is_none() {
                task.layout.0[index] = anywhere(problem, app, random);
                admits_more |= task.layout.0[index].is_some();
            }
        }
        // Admission comes before any deadline.
        if admits_more && once_in(2, random) {
            task.most_delays.fill(f64::INFINITY);
        }
        task
    }
}

/// The most that an application may take without being any later than it is with this delay.
fn most_delay(problem: &Problem, app: &App, delay: f64) -> f64 {
    Shortfall::most_delay_like(app, problem.model.delay, delay) * DELAY_MARGIN
}

/// Servers that suit an application's bolts and have routes between them, whatever their load.
fn anywhere(problem: &Problem, app: &App, random: &mut Random) -> Option<NodeServers> {
    let network = &problem.network;
    let has_route = |from, to| network.route(from, to).is_some();
    let mut placed_on = app.pins.clone();
    for &bolt in &app.bolts {
        let source = placed_on[app.inputs(bolt).first()?.from];
        let servers = problem.servers().cycle().skip(random.below(problem.servers().len()));
        let mut servers = std::iter::once(source).chain(servers.take(problem.servers().len()));
        placed_on[bolt] =
            servers.find(|&it| app.node(bolt).suits(network, it) && has_route(source, it))?;
    }
    let is_connected = app.streams.iter().all(|it| has_route(placed_on[it.from], placed_on[it.to]));
    is_connected.then_some(placed_on)
}
