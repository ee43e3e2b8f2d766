//! Makes variations for a fixed amount of work, each from the last that entered the front.
//!
//! Most variations lead nowhere, so they are kept short. A pass visits only the applications that
//! the last one moved, and is given up once its first moves show that it would not reach the front.
//! From the cheap end, a walk may begin with consolidation, which can fill servers far more tightly.

use super::servers_on::ServersOn;
use super::state::State;
use super::variation::{Origin, Start, Variation};
use crate::search::archive::Figures;
use crate::search::consolidation::cheaper_layouts;
use crate::search::evaluator::Evaluator;
use crate::search::local::{AllowedServers, LocalSearch};
use crate::search::objective::Objective;
use crate::search::outlay::OutlayModel;
use crate::search::sampling::once_in;
use crate::search::solution::Solution;
use crate::search::work::WORK_PER_EVALUATION;

/// A walk ends after this much work, but not before it could have scored its placement a few times.
const WORK_OF_A_WALK: u64 = 3_500 * WORK_PER_EVALUATION;
const FEWEST_SCORINGS: u64 = 6;
/// Copying an evaluator is this many times quicker than scoring its placement.
const COPIES_PER_SCORING: u64 = 8;
/// One walk in this many from the cheap end consolidates, for this much work.
const CONSOLIDATION_ODDS: usize = 2;
const WORK_OF_CONSOLIDATION: u64 = 5_000 * WORK_PER_EVALUATION;

/// An application is tried this often on leaving a closed server, since its shortlist is random.
const TRIES_TO_LEAVE: usize = 2;
const MOST_PASSES: usize = 5;
/// A pass must promise to gain this share of the delay, even on the front.
const LEAST_GAIN: f64 = 1e-4;
/// A pass is judged from this many applications on.
const LEAST_SAMPLE: usize = 16;
/// Only this share of the estimated gain counts, since giving up early leaves work for other tries.
const COUNTED_SHARE_OF_GAIN: f64 = 0.4;

struct Walk<'a> {
    state: &'a mut State,
    /// The front from the fastest point to the cheapest, with what this walk has added.
    front: Vec<Figures>,
    /// The last placement that the present variation has added.
    added: Option<Figures>,
}

/// It offers all that it finds to the state's archive.
pub(super) fn walk(model: OutlayModel, origin: Origin, front: Vec<Figures>, state: &mut State) {
    let mut walk = Walk { state, front, added: None };
    let objective = origin.objective(model);
    let Some(mut start) = Solution::of(model, &origin.layout) else { return };
    if origin.start == Start::Cheapest && once_in(CONSOLIDATION_ODDS, &mut walk.state.random) {
        start = walk.consolidate(objective, start);
    }
    let mut figures = Figures::of(&start);
    let mut current = Evaluator::of_layout(objective, start.layout);
    let scoring = current.work_to_score_all();
    walk.state.work += current.work + scoring;
    while walk.state.work < WORK_OF_A_WALK.max(FEWEST_SCORINGS * scoring) {
        let Variation { allowed, opened, verifies_moves } =
            Variation::draw(origin.start, &current, walk.state);
        current.work = scoring / COPIES_PER_SCORING;
        let mut search = LocalSearch::new(current.clone(), allowed);
        if verifies_moves {
            walk.improve_with_verified_moves(&mut search);
        } else {
            let idle_outlay = opened.map_or(0.0, |it| model.idle_rate(it) * model.period());
            walk.improve(&mut search, Figures { outlay: figures.outlay + idle_outlay, ..figures });
        }
        walk.state.work += search.take_work();
        // A walk from an end of the front stays there.
        let may_go_to = |next: &Figures| match origin.start {
            Start::Fastest => next.delay <= figures.delay,
            Start::Cheapest => next.outlay <= figures.outlay,
            _ => true,
        };
        if let Some(added) = walk.added.take().filter(may_go_to) {
            (current, figures) = (search.evaluator, added);
        }
    }
}

impl Walk<'_> {
    /// Looks for cheaper placements, and lowers the delay of each. Returns the cheapest.
    fn consolidate(&mut self, objective: Objective, mut cheapest: Solution) -> Solution {
        let Objective { model, .. } = objective;
        let (random, mut work) = (&mut self.state.random, 0);
        let layouts = cheaper_layouts(model, &cheapest, WORK_OF_CONSOLIDATION, random, &mut work);
        // Its work takes half as long again as that of the local search.
        self.state.work += work + work / 2;
        for layout in layouts {
            // The annealing adds loads in another order, so what it takes to fit may not.
            let Some(cheaper) = Solution::of(model, &layout) else { continue };
            cheapest = cheaper;
            let is_on = ServersOn::of(model.problem, &layout).is_on;
            let allowed = AllowedServers::new(&model.problem.network, is_on);
            let mut search = LocalSearch::new(Evaluator::of_layout(objective, layout), allowed);
            self.offer(&mut search);
            self.improve_with_verified_moves(&mut search);
        }
        self.added = None;
        cheapest
    }

    fn offer(&mut self, search: &mut LocalSearch) -> Option<Figures> {
        self.state.offer(search).inspect(|&it| self.add(it))
    }

    fn improve_with_verified_moves(&mut self, search: &mut LocalSearch) {
        if let Some(figures) = self.state.improve_with_verified_moves(search) {
            self.add(figures);
        }
    }

    fn add(&mut self, point: Figures) {
        if !self.front.iter().any(|it| it.dominate(point)) {
            self.front.retain(|&it| !point.dominate(it));
            self.front.insert(self.front.partition_point(|it| it.delay < point.delay), point);
            self.added = Some(point);
        }
    }

    /// How much a point must gain to enter the front, in delay and in outlay at this price.
    fn distance_to_front(&self, point: Figures, price: f64) -> f64 {
        // It must pass one of the corners between the points, or beyond an end.
        let delays = self.front.iter().map(|it| it.delay).chain([f64::INFINITY]);
        let outlays = [f64::INFINITY].into_iter().chain(self.front.iter().map(|it| it.outlay));
        let corners = delays.zip(outlays).filter(|&(_, it)| price > 0.0 || point.outlay <= it);
        let distance = |(delay, outlay): (f64, f64)| {
            (point.delay - delay).max(0.0) + price * (point.outlay - outlay).max(0.0)
        };
        corners.map(distance).fold(f64::INFINITY, f64::min)
    }

    /// Moves applications off the servers that are not allowed, and then runs passes for as long as
    /// the front seems within reach. `figures` are those that hold if nothing has to move.
    fn improve(&mut self, search: &mut LocalSearch, mut figures: Figures) {
        let Objective { model, outlay_price, .. } = search.evaluator.objective;
        let (problem, price) = (model.problem, outlay_price / model.period());
        let count_stuck =
            |search: &LocalSearch| problem.apps().filter(|&app| search.must_move(app)).count();
        let mut apps = self.state.apps_in_random_order(problem);
        apps.retain(|&app| search.must_move(app));
        for &app in &apps.repeat(TRIES_TO_LEAVE) {
            if search.must_move(app) {
                search.relocate(app, &mut self.state.insertion());
            }
        }
        if !apps.is_empty() {
            let Some(cleared) = self.offer(search) else { return };
            figures = cleared;
        }
        let mut stuck = count_stuck(search);
        for pass in 0..MOST_PASSES {
            // Others may have to make room for what is stuck, and at the fast end any gain counts.
            let is_thorough = stuck > 0 || price == 0.0;
            if is_thorough || apps.is_empty() {
                apps = self.state.apps_in_random_order(problem);
            }
            let distance = self.distance_to_front(figures, price).max(LEAST_GAIN * figures.delay);
            let is_whole =
                self.run_pass(search, &mut apps, if is_thorough { 0.0 } else { distance });
            if apps.is_empty() || !is_whole && self.added.is_none() {
                return;
            }
            let Some(after) = self.offer(search) else { return };
            let saved = (price * (figures.outlay - after.outlay)).min(search.gain).max(0.0);
            let gain = figures.delay - after.delay + saved;
            let stuck_before = std::mem::replace(&mut stuck, count_stuck(search));
            let is_promising = if stuck_before > 0 {
                pass == 0 || 2 * stuck <= stuck_before
            } else {
                // Another gain like the last would have to reach the front.
                gain > self.distance_to_front(after, price).max(LEAST_GAIN * after.delay)
            };
            if !is_whole || !is_promising {
                return;
            }
            figures = after;
        }
    }

    /// Relocates applications while it seems that all of them would gain `needed` together. Leaves
    /// those that have moved in `apps`, and says whether it has tried all.
    fn run_pass(&mut self, search: &mut LocalSearch, apps: &mut Vec<usize>, needed: f64) -> bool {
        let order = std::mem::take(apps);
        search.gain = 0.0;
        for (tried, &app) in order.iter().enumerate() {
            if tried >= LEAST_SAMPLE {
                let expected =
                    COUNTED_SHARE_OF_GAIN * search.gain * order.len() as f64 / tried as f64;
                // A small sample gets the benefit of the doubt.
                if expected * (1.0 + LEAST_SAMPLE as f64 / tried as f64) < needed {
                    return false;
                }
            }
            apps.extend(search.relocate(app, &mut self.state.insertion()).map(|_| app));
        }
        true
    }
}
