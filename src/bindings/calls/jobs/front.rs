//! The calls of the search for the Pareto front, and of the settings that it shares with the plan.

use super::{Job, current, report, start};
use crate::algorithms::Wait;
use crate::api::{FrontJob, FrontProgress, OpenScenario, Searched};
use crate::bindings::calls::Session;
use crate::core::diagnostic::Result;
use crate::core::scenario::DelayModel;
use crate::search::plan::PlanRequest;
use crate::search::{self, EVALUATIONS_PER_STEP, FrontSettings, FrontView, Outlay, Round};
use serde::{Deserialize, Serialize};

calls! {
    front_settings(StoredFront) -> FrontSetup;
    front_start(FrontSettings) -> Option<Wait> = start::<FrontSearchJob>;
    front_resume(FrontSettings) -> bool;
    front_report(FrontQuery) -> FrontReport = report::<FrontSearchJob>;
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct StoredFront {
    /// The document's attachment as JSON, if it has one.
    text: Option<String>,
    model: DelayModel,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct FrontSetup {
    settings: FrontSettings,
    default_budget: u64,
    most_budget: u64,
    most_peak: f64,
    /// What a plan asks for unless it is told. What it saves on depends on the scenario.
    plan_defaults: PlanRequest,
}

fn front_settings(_: &mut Session, StoredFront { text, model }: StoredFront) -> Result<FrontSetup> {
    let settings = text.map(|it| FrontSettings::from_json(&it, model)).transpose()?;
    Ok(FrontSetup {
        settings: settings.unwrap_or_default(),
        default_budget: search::DEFAULT_BUDGET,
        most_budget: search::MOST_BUDGET,
        most_peak: PlanRequest::MOST_PEAK,
        plan_defaults: PlanRequest::new(Outlay::default()),
    })
}

/// A search that runs until its budget of evaluations is spent, or its front is proven.
pub(in crate::bindings::calls) struct FrontSearchJob {
    search: FrontJob,
    settings: FrontSettings,
    /// The budget that the search has been given so far. Any smaller one needs a new search.
    granted: u64,
    /// The evaluations that are spent, or `None` once more would change nothing.
    spent: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct FrontQuery {
    /// Only its limits and its chosen point matter here.
    settings: FrontSettings,
    view: FrontView,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(in crate::bindings::calls) struct FrontReport {
    progress: FrontProgress,
    /// The budget that ends the search after its next step, which may already be running when the
    /// person presses Stop. A new search with this budget finds the same front.
    stopping_budget: u64,
}

impl FrontSearchJob {
    fn budget_after(&self, steps: u32) -> u64 {
        match self.spent {
            Some(spent) => {
                self.settings.budget.min(spent + EVALUATIONS_PER_STEP * u64::from(steps))
            }
            None => self.granted,
        }
    }
}

impl Job for FrontSearchJob {
    type Request = FrontSettings;
    type Query = FrontQuery;
    type Report = FrontReport;

    fn start(open: &mut OpenScenario, settings: FrontSettings) -> Result<Self> {
        let mut search = FrontJob::new(open.problem.clone(), &settings);
        let spent = search.advance(0);
        Ok(Self { search, settings, granted: 0, spent })
    }

    fn estimated_s(&self) -> Option<f64> {
        None
    }

    fn advance(&mut self, steps: u32) -> Result<()> {
        if steps > 0 {
            self.granted = self.budget_after(steps);
            self.spent = self.search.advance_to_round(self.granted);
        }
        Ok(())
    }

    fn open_round(&mut self) -> Option<(Searched, &mut Round)> {
        Some((Searched::Front(self.settings.outlay()), self.search.open_round()?))
    }

    fn progress(&self) -> f64 {
        match self.spent {
            Some(spent) if spent < self.settings.budget => {
                spent as f64 / self.settings.budget as f64
            }
            _ => 1.0,
        }
    }

    fn result(&mut self, query: FrontQuery) -> Result<FrontReport> {
        Ok(FrontReport {
            progress: self.search.progress(&query.settings, &query.view),
            stopping_budget: self.budget_after(1),
        })
    }
}

/// Gives the current search a new budget, if it will then find what a new search with these
/// settings would. Replies whether it did. The caller must know that the problem is the same.
fn front_resume(session: &mut Session, settings: FrontSettings) -> Result<bool> {
    let Ok(job) = current::<FrontSearchJob>(session) else { return Ok(false) };
    let can_resume = job.settings.seed == settings.seed
        && job.settings.sequential == settings.sequential
        && job.settings.outlay() == settings.outlay()
        && job.granted <= settings.budget;
    if can_resume {
        job.settings = settings;
    }
    Ok(can_resume)
}
