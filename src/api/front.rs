//! The search for a front as a job, which can be advanced in steps and shown between them.

use crate::algorithms::papers_four;
use crate::core::model::{Layout, Problem, evaluate};
use crate::core::progress;
use crate::core::scenario::Placement;
use crate::present::charts::Chart;
use crate::present::explain::Usage;
use crate::search::{
    self, Answers, Bounds, ChartLimits, FrontSearch, FrontSettings, FrontSummary, FrontView, Round,
};
use serde::Serialize;
use std::sync::Arc;

/// It keeps its problem, so it outlives the opening of another scenario.
pub(crate) struct FrontJob {
    problem: Arc<Problem>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    starts: Vec<Layout>,
    search: FrontSearch,
    bounds: Bounds,
}

/// Everything that a view of the front shows, in one value so that its parts always agree.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct FrontProgress {
    summary: FrontSummary,
    /// These two are the points that answer the settings' questions. Each is `None` if its question
    /// is not asked, or if no point will do.
    least_energy: Option<usize>,
    least_delay: Option<usize>,
    chosen: usize,
    misses_limit: bool,
    placement: Placement,
    usage: Usage,
    chart: Chart,
}

/// The result of an algorithm that the search began from. It is compared with the bounds for the
/// applications that this algorithm admitted.
#[cfg(feature = "cli")]
#[derive(Serialize)]
pub(crate) struct FrontStart {
    pub algorithm: &'static str,
    pub metrics: crate::core::model::Metrics,
    pub above_bounds: search::BoundedFigures,
}

impl FrontJob {
    pub(crate) fn new(problem: Arc<Problem>, settings: &FrontSettings) -> Self {
        let starts: Vec<Layout> =
            progress::steps(papers_four()).map(|it| it.run(&problem).layout).collect();
        let search = FrontSearch::new(&problem, settings.outlay(), settings.seed, &starts)
            .with_rounds(!settings.sequential);
        let bounds = Bounds::new(&problem);
        Self { problem, starts, search, bounds }
    }

    /// Searches on until `budget` evaluations are spent in all. Returns those spent, unless more
    /// would change nothing.
    pub(crate) fn advance(&mut self, budget: u64) -> Option<u64> {
        self.search.advance(&self.problem, budget);
        self.spent()
    }

    /// Does the same, but stops once it has drawn a round of tasks, so that others can run those.
    pub(crate) fn advance_to_round(&mut self, budget: u64) -> Option<u64> {
        self.search.advance_to_round(&self.problem, budget);
        self.spent()
    }

    pub(crate) fn open_round(&mut self) -> Option<&mut Round> {
        self.search.open_round()
    }

    fn spent(&self) -> Option<u64> {
        (!self.search.is_proven()).then(|| self.search.evaluations())
    }

    pub(crate) fn summary(&mut self) -> FrontSummary {
        FrontSummary::of(&self.problem, &self.search, &mut self.bounds)
    }

    pub(crate) fn answers(&self, settings: &FrontSettings) -> Answers {
        Answers::of(self.search.points(), settings, &self.problem.model)
    }

    pub(crate) fn placement(&self, point: usize) -> Placement {
        self.search.points()[point].layout.to_placement(&self.problem)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn starts(&mut self) -> Vec<FrontStart> {
        let start = |(algorithm, layout)| {
            let metrics = evaluate(&self.problem, layout).metrics;
            FrontStart {
                algorithm,
                metrics,
                above_bounds: self.bounds.of(&self.problem, layout).excess_of(&metrics),
            }
        };
        crate::algorithms::PAPERS_FOUR.into_iter().zip(&self.starts).map(start).collect()
    }

    pub(crate) fn progress(&mut self, settings: &FrontSettings, view: &FrontView) -> FrontProgress {
        let summary = self.summary();
        let model = &self.problem.model;
        let Answers { least_energy, least_delay, chosen, misses_limit } = self.answers(settings);
        let limits = ChartLimits {
            delay: settings.delay_limits_under(model.delay).total,
            outlay: settings.outlay_limit(model.period_s),
        };
        let report = evaluate(&self.problem, &self.search.points()[chosen].layout);
        FrontProgress {
            chart: search::chart(&summary, chosen, limits, view),
            summary,
            least_energy: least_energy.flatten(),
            least_delay: least_delay.flatten(),
            chosen,
            misses_limit,
            placement: self.placement(chosen),
            usage: Usage::of(&report.deployment),
        }
    }
}

#[test]
fn the_towns_front_opens_on_a_point_that_is_on_time_and_marks_the_late_ones() {
    let town = Problem::new(&crate::io::examples::open("town").unwrap()).unwrap();
    let settings = FrontSettings::default();
    let mut job = FrontJob::new(Arc::new(town), &settings);
    job.advance(50_000);
    let FrontProgress { summary, chosen, chart, .. } =
        job.progress(&settings, &FrontView::default());
    let is_late = |at: usize| summary.points[at].metrics.missed_deadlines != Some(0);
    assert!(is_late(summary.knee) && !is_late(chosen));
    let late = chart.series.iter().find(|it| it.name == "Misses a deadline on average").unwrap();
    assert_eq!(late.points.len(), (0..summary.points.len()).filter(|&it| is_late(it)).count());
}
