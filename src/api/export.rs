//! Every file that a scenario can be exported as.

use super::OpenScenario;
use super::results_file::Results;
use crate::algorithms::Registry;
use crate::core::diagnostic::{Result, quoted};
use crate::core::model::{Layout, Problem, evaluate};
use crate::core::scenario::{ContenderId, Scenario, WhatIf};
use crate::core::words::listed;
use crate::io::formats::export::flink::FlinkExport;
use crate::io::formats::export::{ExportGraph, dot, graphml, lp};
use crate::present::explain::overload_notes;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ExportKind {
    ScenarioJson,
    NetworkGraphml,
    NetworkDot,
    AppsGraphml,
    AppsDot,
    MetricsCsv,
    MetricsJson,
    PlacementsCsv,
    PlacementsJson,
    SinksCsv,
    UtilisationCsv,
    TrafficLp,
}

impl ExportKind {
    /// Results follow a what-if, so that they are those on screen; the other kinds never do.
    #[cfg(feature = "cli")]
    pub(crate) fn is_result(self) -> bool {
        !matches!(
            self,
            Self::ScenarioJson
                | Self::NetworkGraphml
                | Self::NetworkDot
                | Self::AppsGraphml
                | Self::AppsDot
        )
    }
}

/// The file's text. A file of results has all of the scenario's contenders, and follows and records
/// the what-if.
#[cfg(any(feature = "cli", feature = "python", test))]
pub(crate) fn export(scenario: &Scenario, what_if: &WhatIf, kind: ExportKind) -> Result<String> {
    export_using(Registry::built_in(), scenario, what_if, kind)
}

/// As [`export`]. It has the scenario's programs too if `registry` runs them.
pub(crate) fn export_using(
    registry: Registry,
    scenario: &Scenario,
    what_if: &WhatIf,
    kind: ExportKind,
) -> Result<String> {
    export_with(scenario, what_if, kind, || {
        let open = OpenScenario::after(None, scenario.clone(), what_if.clone())?.using(registry);
        let mut ids: Vec<ContenderId> =
            open.contenders().into_iter().map(|label| label.id).collect();
        // The algorithms, rules and programs come before the saved placements.
        ids.sort_by_key(ContenderId::is_saved);
        Results::of(open, &ids)
    })
}

/// As [`export`], with the caller's choice of `results`. They are computed only for a file that shows them.
pub(super) fn export_with(
    scenario: &Scenario,
    what_if: &WhatIf,
    kind: ExportKind,
    results: impl FnOnce() -> Result<Results>,
) -> Result<String> {
    Ok(match kind {
        ExportKind::ScenarioJson => scenario.to_json(),
        ExportKind::NetworkGraphml => graphml::write(&ExportGraph::of_network(scenario)),
        ExportKind::NetworkDot => dot::write(&ExportGraph::of_network(scenario)),
        ExportKind::AppsGraphml => graphml::write(&ExportGraph::of_apps(scenario)),
        ExportKind::AppsDot => dot::write(&ExportGraph::of_apps(scenario)),
        ExportKind::MetricsCsv => results()?.metrics_csv(),
        ExportKind::MetricsJson => results()?.metrics_json(),
        ExportKind::PlacementsCsv => results()?.placements_csv(),
        ExportKind::PlacementsJson => results()?.placements_json(),
        ExportKind::SinksCsv => results()?.sinks_csv(),
        ExportKind::UtilisationCsv => results()?.utilisation_csv(),
        ExportKind::TrafficLp => {
            lp::least_traffic(&Problem::new(&what_if.apply(scenario.clone()))?)?
        }
    })
}

impl OpenScenario {
    /// The files that make Flink follow a placement. The notes begin with any what-if, and
    /// say if it does not fit or is late.
    pub(crate) fn flink_export(&self, layout: &Layout) -> Result<FlinkExport> {
        let report = evaluate(&self.problem, layout);
        let all_apps = self.scenario.apps.len() + self.problem.left_out.by_what_if;
        let mut notes = Vec::from_iter(self.what_if.sentence(all_apps));
        let misfit = overload_notes(&report).next();
        notes.extend(misfit.map(|it| format!("The placement does not fit. {}", it.message)));
        let late = self.problem.apps.iter().zip(report.late()).filter(|it| it.1);
        let late = listed(late.map(|it| quoted(it.0.name())));
        if !late.is_empty() {
            notes.push(format!("The placement misses the deadline of {late}."));
        }
        FlinkExport::new(&self.scenario, &self.problem, report.admitted(), notes)
    }
}

#[cfg(feature = "cli")]
pub(crate) use crate::core::scenario::schema;
