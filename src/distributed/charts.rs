//! The charts of how a run lowers the traffic, against time and against the messages sent.

use super::cursor::Cursor;
use super::traffic::TrafficLog;
use crate::algorithms;
use crate::core::model::{Metrics, Problem, evaluate};
use crate::core::units::Unit;
use crate::present::charts::{Axis, AxisScale, Chart, Guide, Point, Series, SeriesMark, Style};

/// A longer history is thinned to about this many samples.
const MAX_SAMPLES: usize = 200;

#[derive(Clone, Copy)]
struct Sample {
    step: usize,
    seconds: f64,
    messages: f64,
    /// This is added up only for the samples that are drawn, and is 0 until then.
    traffic_bps: f64,
}

impl Sample {
    fn at(cursor: &Cursor) -> Self {
        Self {
            step: cursor.step,
            seconds: cursor.run.now_s(),
            messages: cursor.run.stats().messages as f64,
            traffic_bps: 0.0,
        }
    }

    fn with_traffic(self, log: &TrafficLog) -> Self {
        Self { traffic_bps: log.total_bps(self.step), ..self }
    }
}

pub(super) struct TrafficHistory {
    pub log: TrafficLog,
    /// There is a sample at the start, at each step that changes the traffic, and at the end.
    samples: Vec<Sample>,
    /// What the central MCFA achieves on the links that are left at the end, for comparison.
    central: Metrics,
}

impl TrafficHistory {
    pub(super) fn new(start: &Cursor, problem: &Problem) -> Self {
        let mut log = TrafficLog::new(problem);
        log.record(problem, start);
        Self { log, samples: vec![Sample::at(start)], central: Metrics::default() }
    }

    pub(super) fn record(&mut self, cursor: &Cursor, problem: &Problem) {
        if self.log.record(problem, cursor) {
            self.samples.push(Sample::at(cursor));
        }
    }

    pub(super) fn finish(&mut self, end: &Cursor, problem: &Problem) {
        let stride = self.samples.len().div_ceil(MAX_SAMPLES);
        let drawn = self.samples.iter().copied().step_by(stride).chain([Sample::at(end)]);
        self.samples = drawn.map(|sample| sample.with_traffic(&self.log)).collect();
        let left = problem.on(end.run.network());
        let [.., mcfa] = algorithms::papers_four();
        self.central = evaluate(&left, &mcfa.run(&left).layout).metrics;
    }

    pub(super) fn charts(&self, cursor: &Cursor, style: Style) -> [Chart; 2] {
        let linear = Axis { scale: AxisScale::Linear, ..Axis::default() };
        let time = Axis { label: "Time".into(), unit: Unit::Seconds, ..linear.clone() };
        let messages = Axis { label: "Messages".into(), unit: Unit::Score, whole: true, ..linear };
        [
            self.chart(cursor, style, time, |sample| sample.seconds),
            self.chart(cursor, style, messages, |sample| sample.messages),
        ]
    }

    /// The rest of the run is drawn too, dashed, so that the axes stay still from step to step.
    fn chart(&self, cursor: &Cursor, style: Style, x: Axis, x_of: fn(&Sample) -> f64) -> Chart {
        let steps_past = self.samples.partition_point(|sample| sample.step < cursor.step);
        let (past, future) = self.samples.split_at(steps_past);
        let now = [Sample::at(cursor).with_traffic(&self.log)];
        let series = |samples: &[Sample], style, mark| Series {
            name: String::new(),
            style,
            mark,
            points: staircase(samples, x_of),
            ..Series::default()
        };
        let label = match self.central.rejected_apps {
            0 => "central MCFA".into(),
            count => format!("central MCFA, which rejects {count}"),
        };
        Chart {
            title: format!("Traffic against {}", x.label.to_lowercase()),
            x: Some(x),
            y: Axis { unit: Unit::Bps, scale: AxisScale::Linear, ..Axis::default() },
            series: vec![
                series(&[past, &now].concat(), style, SeriesMark::Curve),
                series(&[&now, future].concat(), Style::GREY, SeriesMark::Dashed),
                series(&now, style, SeriesMark::Points),
            ],
            guides: vec![Guide { vertical: false, value: self.central.network_bps, label }],
            ..Chart::default()
        }
    }
}

/// The corners of a line that keeps each sample's traffic until the next sample.
fn staircase(samples: &[Sample], x_of: fn(&Sample) -> f64) -> Vec<Point> {
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for sample in samples {
        if let Some(&(_, traffic_before)) = corners.last() {
            corners.push((x_of(sample), traffic_before));
        }
        corners.push((x_of(sample), sample.traffic_bps));
    }
    corners.dedup();
    corners.into_iter().map(|(x, y)| Point::new(x, y)).collect()
}
