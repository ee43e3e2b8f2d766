//! Marks the placements that students hand in as files, one for each of a set of scenarios, the
//! instances. Each is scored against the lower bound, and compared with a baseline algorithm. The
//! students make them with programs of their own, which are neither handed in nor run.

use super::requirements::highest_win;
use crate::algorithms;
use crate::core::diagnostic::{Result, catalogue, counted, quoted};
use crate::core::model::{Layout, Metrics, Problem, evaluate};
use crate::core::progress;
use crate::core::scenario::Scenario;
use crate::io::formats::table::{Cell, CsvWriter};
use crate::present::metrics::Metric;
use crate::search::Bounds;
use crate::sweep::own::{Answer, misfit, read_answer};
use serde::Serialize;
use std::collections::BTreeMap;

pub(crate) struct PlacementMarking {
    metric: Metric,
    instances: Vec<Instance>,
}

struct Instance {
    name: String,
    problem: Problem,
    bounds: Bounds,
    baseline: Layout,
    to_beat: Metrics,
}

/// One student's marks.
#[derive(Serialize)]
pub(crate) struct StudentMarks {
    pub student: String,
    pub source: String,
    /// The mean of the instances' scores.
    pub score: f64,
    pub valid: usize,
    pub beats_baseline: usize,
    instances: Vec<InstanceMarks>,
    pub remarks: Vec<String>,
}

#[derive(Default, Serialize)]
struct InstanceMarks {
    instance: String,
    /// The bound as a percentage of the value; 0 for a placement that does not count.
    score: f64,
    value: Option<f64>,
    over_baseline: Option<f64>,
    /// The bound is that of the applications which the placement admits.
    over_bound: Option<f64>,
    beats_baseline: bool,
    /// Why it does not count.
    fault: Option<String>,
}

impl PlacementMarking {
    /// The metrics that have a bound.
    pub(crate) const METRICS: [Metric; 3] = [Metric::TotalDelay, Metric::EnergyJ, Metric::Cost];

    pub(crate) fn new(
        scenarios: Vec<(String, Scenario)>,
        baseline: &str,
        metric: Metric,
    ) -> Result<Self> {
        let instance = |(name, scenario): (String, Scenario)| {
            let problem = Problem::new(&scenario).map_err(|error| error.within(&name))?;
            if !Metric::applying_to(&problem).any(|it| it == metric) {
                return Err(catalogue::nothing_has_a_price().error_at(&name));
            }
            let baseline = algorithms::find(baseline, &scenario.rules)?.run(&problem).layout;
            let to_beat = evaluate(&problem, &baseline).metrics;
            Ok(Instance { name, bounds: Bounds::new(&problem), problem, baseline, to_beat })
        };
        let instances = progress::steps(scenarios).map(instance).collect::<Result<_>>()?;
        Ok(Self { metric, instances })
    }

    pub(crate) fn instances(&self) -> impl ExactSizeIterator<Item = &str> {
        self.instances.iter().map(|it| &*it.name)
    }

    /// The marks that the baseline would get as a student.
    pub(crate) fn baseline(&mut self, name: &str) -> StudentMarks {
        let marked =
            self.instances.iter_mut().map(|it| it.mark(self.metric, Ok(it.baseline.clone())));
        StudentMarks::new(name, "", marked.collect(), Vec::new())
    }

    /// Marks one student's answers, which are keyed by the instance's name.
    pub(crate) fn mark(
        &mut self,
        student: &str,
        source: &str,
        mut answers: BTreeMap<String, Answer>,
    ) -> StudentMarks {
        let marked = progress::steps(&mut self.instances).map(|it| {
            let answer = answers.remove(&it.name).unwrap_or(Err("Nothing was handed in.".into()));
            it.mark(self.metric, read_answer(&it.problem, answer))
        });
        let marked = marked.collect();
        let unknown_instances =
            answers.keys().map(|it| format!("There is no instance {}.", quoted(it)));
        StudentMarks::new(student, source, marked, unknown_instances.collect())
    }

    /// For a hand-in of which nothing can be read.
    pub(crate) fn unreadable(&self, student: &str, source: &str, cause: String) -> StudentMarks {
        let blank = |name: &str| InstanceMarks {
            instance: name.into(),
            fault: Some(cause.clone()),
            ..InstanceMarks::default()
        };
        StudentMarks {
            remarks: vec![cause.clone()],
            ..StudentMarks::new(student, source, self.instances().map(blank).collect(), Vec::new())
        }
    }

    /// The marks as CSV, with a row for each student.
    pub(crate) fn csv(&self, entries: &[StudentMarks]) -> String {
        let mut header = ["student", "score", "valid", "beats_baseline"].map(String::from).to_vec();
        for name in self.instances() {
            for figure in [&*self.metric.id(), "over_baseline", "over_bound", "score"] {
                header.push(format!("{name}_{figure}"));
            }
        }
        header.extend(["remarks".into(), "source".into()]);
        let mut csv = CsvWriter::new(header);
        for StudentMarks { student, source, score, valid, beats_baseline, instances, remarks } in
            entries
        {
            let mut cells =
                vec![student.into(), (*score).into(), (*valid).into(), (*beats_baseline).into()];
            for it in instances {
                cells.extend(
                    [it.value, it.over_baseline, it.over_bound, Some(it.score)].map(Cell::from),
                );
            }
            cells.extend([remarks.join(" ").into(), source.into()]);
            csv.row(cells);
        }
        csv.finish()
    }
}

impl Instance {
    fn mark(&mut self, metric: Metric, layout: Result<Layout, String>) -> InstanceMarks {
        let blank = InstanceMarks { instance: self.name.clone(), ..InstanceMarks::default() };
        let layout =
            match layout.and_then(|it| misfit(&evaluate(&self.problem, &it)).map_or(Ok(it), Err)) {
                Ok(layout) => layout,
                Err(fault) => return InstanceMarks { fault: Some(fault), ..blank },
            };
        let report = evaluate(&self.problem, &layout);
        let ours = &report.metrics;
        let theirs = &self.to_beat;
        let bounds = self.bounds.of(&self.problem, report.admitted());
        let bound = match metric {
            Metric::EnergyJ => bounds.energy_j,
            Metric::Cost => bounds.cost,
            _ => bounds.total_delay,
        };
        let value = metric.of(ours);
        let over = |other: Option<f64>| Some(if value? == other? { 1.0 } else { value? / other? });
        let over_baseline = over(metric.of(theirs));
        let over_bound = over(bound);

        // Leaving applications out, or late, would be the easiest way to a low value.
        let failures = |it: &Metrics| (it.rejected_bolts, it.missed_deadlines.unwrap_or(0));
        let fault = (failures(ours) > failures(theirs)).then(|| {
            let [(rejected, late), (their_rejected, their_late)] = [ours, theirs].map(failures);
            if rejected > their_rejected {
                format!(
                    "It leaves out {}, and the baseline {their_rejected}.",
                    counted(rejected, "bolt")
                )
            } else {
                format!("It misses {}, and the baseline {their_late}.", counted(late, "deadline"))
            }
        });
        let is_lower = over_baseline.is_some_and(|it| it <= highest_win(1.0, 0.0));
        InstanceMarks {
            score: over_bound
                .filter(|_| fault.is_none())
                .map_or(0.0, |it| (1e4 / it).round() / 100.0),
            beats_baseline: fault.is_none() && (is_lower || failures(ours) < failures(theirs)),
            value,
            over_baseline,
            over_bound,
            fault,
            ..blank
        }
    }
}

impl StudentMarks {
    fn new(
        student: &str,
        source: &str,
        instances: Vec<InstanceMarks>,
        unknown_instances: Vec<String>,
    ) -> Self {
        let faults = instances
            .iter()
            .filter_map(|it| Some(format!("{}: {}", it.instance, it.fault.as_ref()?)));
        let mean = instances.iter().map(|it| it.score).sum::<f64>() / instances.len() as f64;
        Self {
            student: student.into(),
            source: source.into(),
            score: (mean * 100.0).round() / 100.0,
            valid: instances.iter().filter(|it| it.fault.is_none()).count(),
            beats_baseline: instances.iter().filter(|it| it.beats_baseline).count(),
            remarks: unknown_instances.into_iter().chain(faults).collect(),
            instances,
        }
    }
}
