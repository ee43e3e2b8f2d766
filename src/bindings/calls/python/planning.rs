//! The plan's job, which Python advances step by step so that Ctrl-C can stop it.

use crate::api::PlanJob;
use crate::bindings::calls::share::package::read_plan_request;
use crate::core::diagnostic::Result;
use crate::core::json;

/// A plan, as far as it has been made.
pub struct Planning(PlanJob);

impl Planning {
    /// Starts a plan for a scenario, which is given as a file's text, with options in JSON.
    pub fn new(scenario: &str, options: &str) -> Result<Self> {
        let (open, query) = read_plan_request(scenario, options)?;
        Ok(Self(PlanJob::new(&open, query)?))
    }

    /// Takes one short step. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.0.advance()
    }

    /// The stage and the estimated time that is left, as JSON.
    pub fn status(&self) -> String {
        json::compact(&self.0.status())
    }

    /// The share of the work that is done.
    pub fn share(&self) -> f64 {
        self.0.progress()
    }

    /// Ends the running search. Returns the budget as it then stands.
    pub fn stop_searching(&mut self) -> u64 {
        self.0.stop()
    }

    /// The plan and its trial, as one HTML page.
    pub fn html(&self) -> String {
        self.0.html(None)
    }

    /// The plan as it stands, as JSON.
    pub fn plan(&self) -> String {
        json::compact(&self.0.plan())
    }
}
