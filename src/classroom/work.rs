//! Places a student's scenario in the way that the exercise says: by hand, by the student's rule,
//! or by an algorithm.

use super::exercise::{BY_PROGRAM, BY_RULE, BY_STUDENT};
use crate::algorithms::{self, rule};
use crate::core::diagnostic::{Path, Result, catalogue};
use crate::core::model::{Layout, Problem};
use crate::core::scenario::Scenario;
use crate::present::explain::Rejected;

pub(super) struct Work {
    pub problem: Problem,
    pub layout: Layout,
    /// The applications that an algorithm or a rule rejected, with the reasons.
    pub rejected: Vec<Rejected>,
}

impl Work {
    /// The application's id and the bolt's id of every bolt, with each replica on its own.
    pub(super) fn bolts(&self) -> Vec<(String, String)> {
        let apps = self.problem.apps.iter();
        apps.flat_map(|app| app.bolts.iter().map(|&it| (app.id.clone(), app.node(it).id.clone())))
            .collect()
    }

    pub(super) fn new(scenario: &Scenario, placed_by: &str) -> Result<Self> {
        let problem = Problem::new(scenario)?;
        let algorithm = match (placed_by, scenario.rules.first()) {
            // A program is judged on instances, so it leaves this scenario without a placement.
            (BY_STUDENT | BY_PROGRAM, _) => {
                let mine = scenario.mine.clone().unwrap_or_default();
                let (layout, _) = Layout::from_known_part(&problem, &mine);
                return Ok(Self { problem, layout, rejected: Vec::new() });
            }
            (BY_RULE, Some(written)) => rule::compile(written)?,
            (BY_RULE, None) => {
                return Err(catalogue::no_rule_yet().error_at(Path::from("rule").labelled("Rule")));
            }
            (id, _) => algorithms::find(id, &scenario.rules)?,
        };
        let run = algorithm.run_with_causes(&problem);
        Ok(Self { rejected: Rejected::all_of(&problem, &run), problem, layout: run.layout })
    }
}
