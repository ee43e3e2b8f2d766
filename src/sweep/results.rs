//! The observations of a sweep, kept by the position of their job in its plan.

use super::design::DesignPoint;
use super::plan::{Plan, SweepJob};
use crate::core::model::Metrics;
use crate::present::metrics::Metric;
use serde::{Deserialize, Serialize};

/// What was measured of one contender at one load of one run. Journals and browsers store this, so
/// its names in JSON must stay as they are.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Observation {
    pub metrics: Metrics,
    pub admitted_bolts: u32,
    /// A checksum of which applications were rejected, to tell whether two contenders admitted the
    /// same.
    pub rejected_set: u32,
    /// Why a person's own algorithm gave no placement that fits. The figures then mean nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub failure: Option<Box<str>>,
    /// Figures that no single placement has, such as those of a timeline or a protocol. They take
    /// the place of the same ones in `metrics`.
    #[serde(rename = "further", default, skip_serializing_if = "Vec::is_empty")]
    pub extra_metrics: Vec<(Metric, f64)>,
}

impl Observation {
    pub(super) fn of(&self, metric: Metric) -> Option<f64> {
        if self.failure.is_some() {
            return None;
        }
        match self.extra_metrics.iter().find(|&&(other, _)| other == metric) {
            Some(&(_, value)) => Some(value),
            None => metric.of(&self.metrics),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct FinishedJob {
    pub job: SweepJob,
    /// The observations are ordered by load, and then by contender.
    pub rows: Vec<Observation>,
}

pub(crate) struct Results {
    pub plan: Plan,
    /// The jobs are ordered by cell, and then by run. One that has not finished is `None`.
    jobs: Vec<Option<Box<[Observation]>>>,
}

impl Results {
    pub(crate) fn new(plan: Plan) -> Self {
        Self { jobs: vec![None; plan.job_count()], plan }
    }

    /// Copies the finished jobs that an earlier sweep has in common with this one.
    pub(crate) fn inherit(&mut self, earlier: &Self) {
        let equivalent = self.plan.equivalent_jobs(&earlier.plan);
        for job in earlier.plan.jobs() {
            if let (Some(equivalent), Some(rows)) = (equivalent(job), earlier.rows(job)) {
                self.jobs[index_of(&self.plan, equivalent)] = Some(rows.into());
            }
        }
    }

    /// Stores a finished job. Returns false, and changes nothing, if it is not a job of this plan.
    pub(crate) fn record(&mut self, FinishedJob { job, rows }: FinishedJob) -> bool {
        let plan = &self.plan;
        let fits = plan.contains(job)
            && rows.len() == plan.cells[job.cell].loads.len() * plan.contenders.len();
        if fits {
            self.jobs[index_of(plan, job)] = Some(rows.into());
        }
        fits
    }

    pub(crate) fn has(&self, job: SweepJob) -> bool {
        self.rows(job).is_some()
    }

    #[cfg(feature = "python")]
    pub(crate) fn finished(&self) -> impl Iterator<Item = FinishedJob> {
        self.plan.jobs().filter_map(|job| Some(FinishedJob { job, rows: self.rows(job)?.into() }))
    }

    pub(crate) fn pending(&self) -> impl Iterator<Item = SweepJob> {
        self.plan.jobs().filter(|&job| !self.has(job))
    }

    fn rows(&self, job: SweepJob) -> Option<&[Observation]> {
        self.jobs[index_of(&self.plan, job)].as_deref()
    }

    /// Returns every contender's observation at one design point of one run.
    pub(super) fn at(&self, point: DesignPoint, run: u32) -> Option<&[Observation]> {
        self.rows(SweepJob { cell: point.cell, run })?
            .chunks(self.plan.contenders.len())
            .nth(point.load)
    }

    /// Returns the finished runs at a design point, in order.
    pub(super) fn runs_at(
        &self,
        point: DesignPoint,
    ) -> impl Iterator<Item = (u32, &[Observation])> {
        (0..self.plan.sweep.runs).filter_map(move |run| Some((run, self.at(point, run)?)))
    }

    pub(super) fn is_complete_at(&self, point: DesignPoint) -> bool {
        self.runs_at(point).count() == self.plan.sweep.runs as usize
    }

    /// The mean share of its applications that an algorithm rejects at a point.
    pub(super) fn rejected_share(&self, point: DesignPoint, column: usize) -> f64 {
        let counts =
            self.runs_at(point).filter_map(|(_, rows)| rows[column].of(Metric::RejectedApps));
        let counts: Vec<f64> = counts.collect();
        let rejected: f64 = counts.iter().sum();
        let runs = counts.len() as f64;
        if rejected == 0.0 { 0.0 } else { rejected / (runs * f64::from(self.plan.apps_at(point))) }
    }

    /// Returns a sentence for each contender that failed in some run, with its first failure.
    pub(crate) fn failures(&self) -> Vec<String> {
        let width = self.plan.contenders.len();
        let sentence =
            |(column, contender): (usize, &crate::present::contenders::ContenderLabel)| {
                let rows = || self.jobs.iter().flatten().flatten().skip(column).step_by(width);
                let mut failures = rows().filter_map(|it| it.failure.as_ref());
                let first = failures.next()?;
                let count = 1 + failures.count();
                let all = rows().count();
                Some(format!(
                    "{} failed in {count} of {all} runs. The first: {first}",
                    contender.name
                ))
            };
        self.plan.contenders.iter().enumerate().filter_map(sentence).collect()
    }
}

fn index_of(plan: &Plan, job: SweepJob) -> usize {
    job.cell * plan.sweep.runs as usize + job.run as usize
}
