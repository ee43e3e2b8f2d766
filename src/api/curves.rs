//! The points of the page's curves, which show every contender's metrics against a what-if factor.

use super::OpenScenario;
use crate::core::diagnostic::Result;
use crate::core::model::{AppStatus, Metrics};
use crate::core::scenario::{ContenderId, WhatIf};
use crate::present::explain::{ContenderResult, caveat};
use serde::Serialize;

/// One contender's result at one load.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct CurvePoint {
    id: ContenderId,
    metrics: Metrics,
    /// What makes the metrics look better than they are.
    caveat: Option<String>,
    /// Only a saved placement can fail to fit.
    fits: bool,
    /// If nothing is admitted, there is no delay or energy to draw.
    admits_any: bool,
}

/// Keeps the last load's work, since the next needs the same routes and often the same first steps.
#[derive(Default)]
pub(crate) struct Curves {
    last: Option<OpenScenario>,
}

impl Curves {
    /// Algorithms place the varied scenario anew, and saved placements are evaluated under it.
    /// With `program`, the point is that program's alone, and there is none where it fails. Without
    /// it the programs are left out, so that a slow one holds up no other curve.
    pub(crate) fn points_at(
        &mut self,
        open: &OpenScenario,
        load: WhatIf,
        program: Option<&ContenderId>,
    ) -> Result<Vec<CurvePoint>> {
        let varied = OpenScenario::after(self.last.take(), open.scenario.clone(), load)?;
        let varied = self.last.insert(varied.using(open.registry().clone()));
        let mut contenders = varied.contenders();
        contenders.retain(|it| program.map_or(!it.id.is_program(), |id| it.id == *id));
        let point = |ContenderResult { contender, report, .. }: &ContenderResult| CurvePoint {
            id: contender.id.clone(),
            metrics: report.metrics,
            caveat: caveat(report),
            fits: report.fits(),
            admits_any: report.statuses.contains(&AppStatus::Admitted),
        };
        Ok(varied.results_of(&contenders).iter().map(point).collect())
    }
}
