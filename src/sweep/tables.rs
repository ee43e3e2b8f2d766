//! A sweep's results as tables: the runs, the plotted points, and the paired differences.

use super::definition::{Average, SweepSource};
use super::design::{Cell, DesignPoint};
use super::differences::differences;
use super::figures;
use super::parameter::Level;
use super::plan::Plan;
use super::results::Results;
use super::statistics::Bootstrap;
use crate::core::json::stored_name;
use crate::core::scenario::ContenderId;
use crate::io::formats::table::{Cell as Field, CsvWriter};
use crate::present::metrics::Metric;

#[derive(Clone, Copy)]
pub(crate) enum Table {
    /// A row for each algorithm, run and point.
    Runs,
    /// A row for each point of each chart, in absolute values.
    Summary,
    /// A row for each point of each chart, in paired differences from the baseline.
    Differences,
}

type RowSink<'a> = &'a mut dyn FnMut(Vec<Field>);

const AVERAGE_COLUMNS: [&str; 7] =
    ["runs", "median", "median_low", "median_high", "mean", "mean_low", "mean_high"];

impl Table {
    pub(crate) fn header(self, plan: &Plan) -> Vec<String> {
        let mut header: Vec<String> = match self {
            Self::Runs => vec!["algorithm", "run", "seed", "workload"],
            Self::Summary => vec!["chart", "metric", "algorithm"],
            Self::Differences => vec!["chart", "metric", "algorithm", "baseline"],
        }
        .into_iter()
        .map(String::from)
        .collect();
        header.extend(setting_names(plan));
        match self {
            Self::Runs => {
                header.extend(metrics(plan).map(Metric::id));
                header.push("admitted_bolts".into());
                if can_fail(plan) {
                    header.push("failure".into());
                }
            }
            Self::Summary => header.extend(AVERAGE_COLUMNS.map(String::from)),
            Self::Differences => {
                header.extend(AVERAGE_COLUMNS.map(String::from));
                header.extend(["lower", "equal", "higher", "admitted_others"].map(String::from));
            }
        }
        header
    }

    pub(crate) fn rows(self, results: &Results, write_row: RowSink) {
        match self {
            Self::Runs => runs(results, write_row),
            Self::Summary => summary(results, write_row),
            Self::Differences => paired(results, write_row),
        }
    }

    pub(crate) fn csv(self, results: &Results) -> String {
        let mut table = CsvWriter::new(self.header(&results.plan));
        self.rows(results, &mut |row| table.row(row));
        table.finish()
    }
}

fn metrics(plan: &Plan) -> impl Iterator<Item = Metric> {
    Metric::ALL.into_iter().filter(|it| it.is_in_every_sweep() || plan.sweep.metrics.contains(it))
}

/// Only a program or a saved placement can give a placement that does not fit.
fn can_fail(plan: &Plan) -> bool {
    let is_given = |id: &ContenderId| id.is_saved() || matches!(id, ContenderId::Own(_));
    !plan.sweep.named_programs().is_empty() || plan.contenders.iter().any(|it| is_given(&it.id))
}

fn runs(results: &Results, write_row: RowSink) {
    let plan = &results.plan;
    let can_fail = can_fail(&results.plan);
    for (index, cell) in plan.cells.iter().enumerate() {
        for point in (0..cell.loads.len()).map(|load| DesignPoint { cell: index, load }) {
            for (run, rows) in results.runs_at(point) {
                let (seed, workload) = plan.reported_seed(run);
                for (contender, row) in plan.contenders.iter().zip(rows) {
                    let admitted = (row.failure.is_none() && plan.sweep.policies.is_empty())
                        .then(|| f64::from(row.admitted_bolts));
                    let fields = std::iter::once(Field::from(contender.id.to_string()))
                        .chain([run + 1, seed, workload].map(Field::from))
                        .chain(setting(plan, point))
                        .chain(metrics(plan).map(|it| row.of(it).into()))
                        .chain([admitted.into()])
                        .chain(can_fail.then(|| row.failure.as_deref().unwrap_or_default().into()));
                    write_row(fields.collect());
                }
            }
        }
    }
}

fn summary(results: &Results, write_row: RowSink) {
    let plan = &results.plan;
    let bootstrap = Bootstrap::new(plan.sweep.clusters());
    for panel in &plan.panels {
        for (column, contender) in plan.contenders.iter().enumerate() {
            for &(_, point) in &panel.points {
                let values = figures::values(results, panel, point, column);
                let names = [panel.id.clone(), panel.metric.id(), contender.id.to_string()];
                let fields = names.map(Field::from).into_iter().chain(setting(plan, point));
                let runs_vary = results.varies(point, column, panel.metric);
                write_row(fields.chain(averages(&bootstrap, &values, runs_vary)).collect());
            }
        }
    }
}

fn paired(results: &Results, write_row: RowSink) {
    let plan = &results.plan;
    let Some(baseline) = plan.baseline else { return };
    let bootstrap = Bootstrap::new(plan.sweep.clusters());
    for panel in &plan.panels {
        for it in differences(results, panel, baseline) {
            let [id, baseline] = [it.column, baseline].map(|at| plan.contenders[at].id.to_string());
            let names = [panel.id.clone(), panel.metric.id(), id, baseline].map(Field::from);
            let counts =
                it.signs().into_iter().chain([it.runs_with_different_admissions]).map(Field::from);
            let fields = names.into_iter().chain(setting(plan, it.point));
            write_row(
                fields
                    .chain(averages(&bootstrap, &it.values, it.runs_vary))
                    .chain(counts)
                    .collect(),
            );
        }
    }
}

/// Returns the fields under `AVERAGE_COLUMNS`.
fn averages(bootstrap: &Bootstrap, values: &[(u32, f64)], runs_vary: bool) -> Vec<Field> {
    let mut fields = vec![values.len().into()];
    for average in [Average::Median, Average::Mean] {
        let estimate = bootstrap.average(average, values).map(|it| it.with_interval_if(runs_vary));
        let interval = estimate.and_then(|it| it.interval);
        fields.push(estimate.map(|it| it.value).into());
        fields.push(interval.map(|[low, _]| low).into());
        fields.push(interval.map(|[_, high]| high).into());
    }
    fields
}

/// Only generated applications have a shape that the sweep chooses.
fn has_shape(plan: &Plan) -> bool {
    plan.sweep.source != SweepSource::Scenario
}

/// The names of the columns that say which design point a row is about.
fn setting_names(plan: &Plan) -> Vec<String> {
    let mut names = vec!["apps".into()];
    names.extend(plan.cells[0].levels.iter().map(|(parameter, _)| stored_name(parameter)));
    if has_shape(plan) {
        names.push("shape".into());
    }
    if plan.sweep.all_speeds {
        names.push("server_speed".into());
    }
    names
}

fn setting(plan: &Plan, point: DesignPoint) -> impl Iterator<Item = Field> {
    let Cell { levels, variant, .. } = &plan.cells[point.cell];
    let varied = levels.iter().map(|it| match it.1 {
        Level::Number(value) => value.into(),
        Level::Model(model) => stored_name(model).into(),
    });
    let shape = has_shape(plan).then(|| stored_name(variant.shape).into());
    let speed = plan.sweep.all_speeds.then(|| variant.speed().into());
    std::iter::once(plan.apps_at(point).into()).chain(varied).chain(shape).chain(speed)
}
