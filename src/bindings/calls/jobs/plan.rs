//! The calls of the plan, for the page and for the npm package.

use super::{Job, SessionJob, current, report, start};
use crate::algorithms::Wait;
use crate::api::{
    DeploymentPlan, OpenScenario, PlanJob, PlanProgress, PlanQuery, PlanReport, Searched,
};
use crate::bindings::calls::share::package::{PackageRequest, read_plan_request};
use crate::bindings::calls::{Nothing, Session};
use crate::core::diagnostic::Result;
use crate::core::scenario::Placement;
use crate::present::explain::AppDetail;
use crate::search::Round;
use serde::Deserialize;

calls! {
    plan_start(PlanQuery) -> Option<Wait> = start::<PlanJob>;
    plan_progress(Nothing) -> PlanProgress;
    plan_stop(Nothing) -> f64;
    plan_report(Nothing) -> PlanReport = report::<PlanJob>;
    plan_html(Option<String>) -> String;
    plan_lp(PlanQuery) -> String;
    app_in_plan(AppInPlan) -> Option<AppDetail>;
    package_plan_start(PackageRequest) -> Nothing;
    package_plan(Nothing) -> DeploymentPlan;
}

impl Job for PlanJob {
    type Request = PlanQuery;
    type Query = Nothing;
    type Report = PlanReport;

    fn start(open: &mut OpenScenario, query: PlanQuery) -> Result<Self> {
        Self::new(open, query)
    }

    fn estimated_s(&self) -> Option<f64> {
        Some(self.status().remaining_s)
    }

    fn advance(&mut self, steps: u32) -> Result<()> {
        for _ in 0..steps {
            self.run_programs()?;
            if !PlanJob::advance(self) {
                break;
            }
        }
        Ok(())
    }

    fn open_round(&mut self) -> Option<(Searched, &mut Round)> {
        PlanJob::open_round(self)
    }

    fn progress(&self) -> f64 {
        PlanJob::progress(self)
    }

    fn result(&mut self, (): Nothing) -> Result<PlanReport> {
        Ok(self.report())
    }
}

fn plan_progress(session: &mut Session, (): Nothing) -> Result<PlanProgress> {
    Ok(current::<PlanJob>(session)?.status())
}

/// Ends the running search or the trial, and replies with the budget as it then stands.
fn plan_stop(session: &mut Session, (): Nothing) -> Result<f64> {
    Ok(current::<PlanJob>(session)?.stop() as f64)
}

/// The plan and its trial as a page to save, under this name or else the scenario's.
fn plan_html(session: &mut Session, name: Option<String>) -> Result<String> {
    Ok(current::<PlanJob>(session)?.html(name.as_deref()))
}

fn plan_lp(session: &mut Session, query: PlanQuery) -> Result<String> {
    session.opened()?.plan_lp(query)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct AppInPlan {
    placement: Placement,
    app: String,
    /// The plan's factor on the rates, or else 1.
    #[serde(default)]
    rates_factor: Option<f64>,
}

fn app_in_plan(session: &mut Session, request: AppInPlan) -> Result<Option<AppDetail>> {
    let AppInPlan { placement, app, rates_factor } = request;
    session.opened()?.app_in(&placement, &app, rates_factor.unwrap_or(1.0))
}

fn package_plan_start(session: &mut Session, request: PackageRequest) -> Result<Nothing> {
    let (open, query) = read_plan_request(&request.scenario, &request.argument)?;
    session.job = Some(PlanJob::new(&open, query)?.into_current());
    Ok(())
}

fn package_plan(session: &mut Session, (): Nothing) -> Result<DeploymentPlan> {
    Ok(current::<PlanJob>(session)?.plan())
}
