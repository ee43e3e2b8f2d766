//! Finds the nearest plan when the search rejects applications that looser terms would admit.
//!
//! Rejecting an application is the last resort. Before that comes going above the bound on
//! utilisation, and if even full servers cannot carry the peak, planning for a lower one. Either is
//! narrowed by bisection, with a short search for each try. A raised bound is then taken back
//! wherever it is not needed. Cost: at most about one and a half times the first search.

use super::load::Load;
use super::terms::Terms;
use crate::algorithms::papers_four;
use crate::core::model::{Layout, Problem, Queue, evaluate};
use crate::search::EVALUATIONS_PER_STEP;
use crate::search::plan::{DEFAULT_BUDGET, PlanRequest, PlanSearch};

const BISECTIONS: u32 = 6;
/// The most resources to try to bring back within the bound.
const MOST_RESTORED: u32 = 6;
/// A try at loosened terms and the last search get this part of the budget.
const LONG_TRY_DIVISOR: u64 = 4;
/// The tries in between get this part.
const SHORT_TRY_DIVISOR: u64 = 24;
const FEWEST_EVALUATIONS: u64 = 2_000;
/// Each try also starts from the four algorithms, up to this product of bolts and servers.
const MOST_PAIRS_FOR_STARTS: usize = 1_000_000;

/// What a placement fails to do. The order of the fields is that in which a plan avoids them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Shortfall {
    pub rejected: usize,
    pub late: usize,
}

impl Shortfall {
    /// It does not count unfinished applications, which no placement could admit.
    pub(super) fn of(problem: &Problem, layout: &Layout) -> Self {
        let metrics = evaluate(problem, layout).metrics;
        Self {
            rejected: metrics.rejected_apps - problem.left_out.unfinished.len(),
            late: metrics.missed_deadlines.unwrap_or(0),
        }
    }
}

/// A placement, and the terms that it fits under.
#[derive(Clone)]
pub(super) struct Found {
    pub terms: Terms,
    pub layout: Layout,
}

/// What the running search tries.
#[derive(Clone, Copy)]
enum Try {
    /// No bound, at the peak.
    Unbounded,
    /// No bound, at the usual rates.
    UnboundedOffPeak,
    /// The bound, at the usual rates.
    OffPeak,
    /// A peak between one that failed and the one that is kept.
    Peak { fails: f64, round: u32 },
    /// A bound between one that failed and the one that is kept.
    Bound { fails: f64, tried: f64, round: u32 },
    /// The requested bound again, for one of the resources that are above it.
    Restored { round: u32 },
    /// The least outlay under the terms that are kept.
    Cheapest,
}

struct Attempt {
    what: Try,
    terms: Terms,
    search: PlanSearch,
    budget: u64,
}

pub(super) struct NearestSearch {
    request: PlanRequest,
    seed: u32,
    usual: Load,
    kept: Found,
    /// Tighter terms replace those that are kept only if they fall short by no more than this.
    shortfall: Shortfall,
    is_loosened: bool,
    /// The resources that could not be brought back within the bound.
    needed: Vec<Queue>,
    attempt: Option<Attempt>,
    spent: u64,
}

impl NearestSearch {
    /// It is done at once if `found` rejects nothing, or if the request has nothing to loosen.
    pub(super) fn new(request: PlanRequest, seed: u32, usual: Load, found: Found) -> Self {
        let shortfall = Shortfall::of(&found.terms.problem, &found.layout);
        let mut nearest = Self {
            request,
            seed,
            usual,
            kept: found,
            shortfall,
            is_loosened: false,
            needed: Vec::new(),
            attempt: None,
            spent: 0,
        };
        if shortfall.rejected > 0 {
            nearest.attempt = if request.max_utilisation < 1.0 {
                Some(nearest.start(Try::Unbounded, Terms::new(nearest.kept_load(), 1.0)))
            } else {
                nearest.off_peak_if_rejecting()
            };
        }
        nearest
    }

    pub(super) fn is_done(&self) -> bool {
        self.attempt.is_none()
    }

    pub(super) fn found(&self) -> &Found {
        &self.kept
    }

    /// Whether the placement is another than the one that it was given.
    pub(super) fn is_loosened(&self) -> bool {
        self.is_loosened
    }

    pub(super) fn evaluations(&self) -> u64 {
        self.spent + self.attempt.as_ref().map_or(0, |it| it.search.evaluations())
    }

    /// About how many evaluations are still to come.
    pub(super) fn evaluations_left(&self) -> u64 {
        let usual = self.request.budget.min(DEFAULT_BUDGET);
        let running = self.attempt.as_ref();
        let left = running.map_or(0, |it| it.budget.saturating_sub(it.search.evaluations()));
        left.max(usual.saturating_sub(self.evaluations()))
    }

    /// Takes one short step.
    pub(super) fn advance(&mut self) {
        let Some(mut attempt) = self.attempt.take() else { return };
        let Attempt { what, terms, search, budget } = &mut attempt;
        search.advance(&terms.problem, (search.evaluations() + EVALUATIONS_PER_STEP).min(*budget));
        let shortfall = Shortfall::of(&terms.problem, search.best());
        let has_answer = match what {
            Try::Unbounded | Try::UnboundedOffPeak => shortfall == Shortfall::default(),
            Try::Cheapest => false,
            _ => shortfall <= self.shortfall,
        };
        self.attempt = if has_answer || search.is_proven() || search.evaluations() >= *budget {
            self.spent += search.evaluations();
            self.after(attempt, shortfall)
        } else {
            Some(attempt)
        };
    }

    /// Keeps a finished attempt's placement if it is nearer, and chooses the next attempt.
    fn after(&mut self, attempt: Attempt, shortfall: Shortfall) -> Option<Attempt> {
        let Attempt { what, terms, search, .. } = attempt;
        let factor = terms.load.factor;
        let works = match what {
            Try::Unbounded | Try::UnboundedOffPeak => shortfall.rejected < self.shortfall.rejected,
            _ => shortfall <= self.shortfall,
        };
        if works {
            self.kept = Found { terms, layout: search.best().clone() };
            self.shortfall = shortfall;
            self.is_loosened = true;
        }
        let bound = self.request.max_utilisation;
        match what {
            Try::Unbounded => self.off_peak_if_rejecting().or_else(|| self.narrow_bound(bound, 0)),
            Try::UnboundedOffPeak if works => {
                Some(self.start(Try::OffPeak, Terms::new(self.usual.clone(), bound)))
            }
            Try::OffPeak if works => self.narrow_peak(self.request.peak, 0),
            Try::UnboundedOffPeak | Try::OffPeak => self.narrow_bound(bound, 0),
            Try::Peak { fails, round } => {
                self.narrow_peak(if works { fails } else { factor }, round + 1)
            }
            Try::Bound { fails, tried, round } => {
                self.narrow_bound(if works { fails } else { tried }, round + 1)
            }
            Try::Restored { round } => {
                if works {
                    self.needed.pop();
                }
                self.restore_bound(round + 1)
            }
            Try::Cheapest => None,
        }
    }

    fn off_peak_if_rejecting(&self) -> Option<Attempt> {
        (self.shortfall.rejected > 0 && self.request.peak > 1.0)
            .then(|| self.start(Try::UnboundedOffPeak, Terms::new(self.usual.clone(), 1.0)))
    }

    /// Goes on with the bisection of the peak, in hundredths so that a person can type the result.
    fn narrow_peak(&self, fails: f64, round: u32) -> Option<Attempt> {
        let works = self.kept.terms.load.factor;
        // The geometric mean narrows a peak that is far too high in few rounds.
        let tried = ((works * fails).sqrt() * 100.0).round() / 100.0;
        let is_open = round < 2 * BISECTIONS && works < tried && tried < fails;
        let bounded = |load| Terms::new(load, self.request.max_utilisation);
        Some(match is_open.then(|| self.usual.times(tried)) {
            Some(Ok(load)) => self.start(Try::Peak { fails, round }, bounded(load)),
            _ => self.start(Try::Cheapest, bounded(self.kept_load())),
        })
    }

    /// Goes on with the bisection of the bound. It ends the search if no looser terms have helped.
    fn narrow_bound(&mut self, fails: f64, round: u32) -> Option<Attempt> {
        if !self.is_loosened {
            return None;
        }
        let fullest = self.requested_terms().exceeded_by(&self.kept.layout).first().map(|it| it.1);
        match fullest {
            Some(fullest) if round < BISECTIONS && fails < fullest => {
                let tried = (fails + fullest) / 2.0;
                let terms = Terms::new(self.kept_load(), tried);
                Some(self.start(Try::Bound { fails, tried, round }, terms))
            }
            None if self.kept.terms.load.factor < self.request.peak => {
                self.narrow_peak(self.request.peak, 0)
            }
            _ => self.restore_bound(0),
        }
    }

    /// Tries the requested bound on the next queue that is above it, from the least full.
    fn restore_bound(&mut self, round: u32) -> Option<Attempt> {
        let requested = self.requested_terms();
        let exceeded = requested.exceeded_by(&self.kept.layout);
        let fullest = exceeded.first().map_or(0.0, |it| it.1);
        let mut exceptions: Vec<Queue> = exceeded.into_iter().map(|it| it.0).collect();
        let untried = exceptions.iter().rposition(|it| !self.needed.contains(it));
        let what = match untried.filter(|_| round < MOST_RESTORED && exceptions.len() > 1) {
            Some(at) => {
                self.needed.push(exceptions.remove(at));
                Try::Restored { round }
            }
            None => Try::Cheapest,
        };
        Some(self.start(what, requested.with_exceptions(&exceptions, fullest)))
    }

    fn kept_load(&self) -> Load {
        self.kept.terms.load.clone()
    }

    /// The requested bound, at the load that is kept.
    fn requested_terms(&self) -> Terms {
        Terms::new(self.kept_load(), self.request.max_utilisation)
    }

    fn start(&self, what: Try, terms: Terms) -> Attempt {
        let divisor = match what {
            Try::Unbounded | Try::UnboundedOffPeak | Try::Cheapest => LONG_TRY_DIVISOR,
            _ => SHORT_TRY_DIVISOR,
        };
        let budget = (self.request.budget.min(DEFAULT_BUDGET) / divisor).max(FEWEST_EVALUATIONS);
        let problem = &terms.problem;
        let mut starts = vec![self.kept.layout.clone()];
        // The kept placement is packed for other terms, and a short search may not repair it.
        if problem.bolt_count().saturating_mul(problem.servers().len()) <= MOST_PAIRS_FOR_STARTS {
            starts.extend(papers_four().map(|it| it.run(problem).layout));
        }
        let search = PlanSearch::new(problem, self.request.least, self.seed, &starts);
        Attempt { what, terms, search, budget }
    }
}
