//! The two sides of a trial, which are the plan and its rival, and the trait of a test of both.

use super::finding::TrialFinding;
use crate::algorithms::Placer;
use crate::core::diagnostic::counted;
use crate::core::model::{Layout, Metrics, Problem, Report};
use crate::present::charts::Style;
use crate::present::explain::caveat;
use crate::search::plan::PlanRequest;
use crate::timeline::evaluate_what_fits;
use std::sync::Arc;

/// A test of both sides, which is done in short steps.
pub(super) trait Test: Send + Sync {
    /// Does one step, and gives the finding with the last.
    fn advance(&mut self, sides: &Sides) -> Option<TrialFinding>;

    /// The share of the steps that is done.
    fn progress(&self) -> f64;

    /// About how long all steps take.
    fn estimated_s(&self) -> f64;
}

/// A placement that is tried.
pub(super) struct Side {
    pub name: String,
    pub style: Style,
    /// It has only the admitted applications.
    pub layout: Layout,
    /// Places what a failure or an event displaces.
    pub placer: Placer,
    pub metrics: Metrics,
    pub servers_on: usize,
    pub fullest: f64,
    /// Counts the applications that it rejects or makes late.
    pub caveat: Option<String>,
}

pub(super) struct Sides {
    /// The problem at the peak. It has no bound on utilisation, as the algorithms have none.
    pub problem: Arc<Problem>,
    pub request: PlanRequest,
    pub plan: Side,
    pub algorithms: Vec<Side>,
    /// The scenario's programs. Only their cost and energy are compared, and none is the rival.
    pub programs: Vec<Side>,
    /// The position of the best algorithm.
    rival: usize,
}

/// The greatest utilisation of any server, local network, link or bolt's threads.
pub(super) fn fullest(report: &Report) -> f64 {
    report.fullest().map_or(0.0, |(_, utilisation)| utilisation.max(0.0))
}

/// What the fullest part can be, without an article.
pub(super) fn kinds_of_part(problem: &Problem) -> &'static str {
    let has_threads = problem.apps.iter().flat_map(|it| &it.nodes).any(|it| it.threads.is_some());
    if has_threads { "server, link or thread" } else { "server or link" }
}

impl Side {
    pub(super) fn new(
        problem: &Problem,
        name: String,
        style: Style,
        layout: &Layout,
        placer: Placer,
    ) -> Self {
        let report = evaluate_what_fits(problem, layout.clone());
        Self {
            name,
            style,
            layout: report.admitted().clone(),
            placer,
            metrics: report.metrics,
            servers_on: report.loads().count_on(),
            fullest: fullest(&report),
            caveat: caveat(&report),
        }
    }

    pub(super) fn late_apps(&self) -> usize {
        self.metrics.missed_deadlines.unwrap_or(0)
    }

    /// The caveat of a figure that counts late applications itself.
    pub(super) fn rejection_caveat(&self) -> Option<String> {
        let rejected = self.metrics.rejected_apps;
        (rejected > 0).then(|| format!("{} rejected", counted(rejected, "app")))
    }

    pub(super) fn admits_the_same_as(&self, other: &Self) -> bool {
        self.layout.0.iter().map(Option::is_some).eq(other.layout.0.iter().map(Option::is_some))
    }
}

impl Sides {
    /// The rival is the algorithm that rejects fewest, then is late least often, and then is cheapest.
    pub(super) fn new(
        problem: Arc<Problem>,
        request: PlanRequest,
        plan: Side,
        algorithms: Vec<Side>,
    ) -> Self {
        let shortfall = |side: &Side| (side.metrics.rejected_apps, side.late_apps());
        let outlay = |side: &Side| request.least.of(&side.metrics).unwrap_or(f64::INFINITY);
        let best = algorithms.iter().enumerate().min_by(|(_, a), (_, b)| {
            shortfall(a).cmp(&shortfall(b)).then(outlay(a).total_cmp(&outlay(b)))
        });
        let (rival, _) = best.expect("there are four algorithms");
        Self { problem, request, plan, algorithms, programs: Vec::new(), rival }
    }

    pub(super) fn rival(&self) -> &Side {
        &self.algorithms[self.rival]
    }

    /// The plan, and then its rival.
    pub(super) fn both(&self) -> [&Side; 2] {
        [&self.plan, self.rival()]
    }
}
