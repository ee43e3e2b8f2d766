//! Lays out and draws a chart of lines and points against two axes.

use super::axes::{Axes, TICKS_HEIGHT};
use super::data::{Axis, AxisScale, Chart, Drawing, Frame, Hit, Point, Series, SeriesMark};
use super::guides::Guides;
use super::labels::Labels;
use super::legend::Legend;
use super::lines;
use super::pen::{Font, Pen, Position, Stroke};
use super::scale::Scale;
use super::text::{LABEL_GAP, LINE_HEIGHT, text_width, widest, wrapped};
use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

/// The space above and below the plot, which a label at its edge reaches into.
const PADDING: f64 = 9.0;
const MIN_PLOT_HEIGHT: f64 = 48.0;
/// Charts that share an x axis leave this much room for the labels of y, so that they line up.
const SHARED_LEFT: f64 = 54.0;
/// The distance between the shapes of series that have the same value at the marker.
const SHAPE_GAP: f64 = 9.0;

/// What stands around a plot. It depends on the chart's width, and not on its height.
pub(super) struct Plot<'c> {
    chart: &'c Chart,
    x_axis: &'c Axis,
    for_print: bool,
    x: Scale,
    y: Scale,
    legend: Legend,
    labels: Labels,
    guides: Guides,
    x_caption: Vec<String>,
    y_caption: Vec<String>,
    /// The number of rows for the labels of x. It is 0 if the page shows them.
    tick_rows: usize,
}

/// The scales of x and y, which cover everything that is drawn.
fn scales(chart: &Chart, x_axis: &Axis) -> (Scale, Scale) {
    let mut xs = Vec::new();
    let mut ys = Vec::new();
    for series in &chart.series {
        for point in series.points.iter().chain(&series.at_marker) {
            let [low, high] = point.interval.unwrap_or([f64::NAN; 2]);
            xs.push(point.x);
            ys.extend_from_slice(&[point.y.unwrap_or(f64::NAN), low, high]);
        }
    }
    for guide in &chart.guides {
        if guide.vertical { &mut xs } else { &mut ys }.push(guide.value);
    }
    xs.push(chart.marker.unwrap_or(f64::NAN));
    (Scale::new(x_axis, &xs, false), Scale::new(&chart.y, &ys, false))
}

/// The lines that name an axis. Ticks that read "× 2" and "× 4" need no word on their scale.
pub(super) fn caption(axis: &Axis, is_log: bool, width: f64) -> Vec<String> {
    let scale = match (is_log && axis.scale != AxisScale::Factor, axis.label.is_empty()) {
        (false, _) => "",
        (true, true) => "log scale",
        (true, false) => " (log scale)",
    };
    wrapped(&(axis.label.clone() + scale), width - 4.0)
}

impl<'c> Plot<'c> {
    pub(super) fn new(chart: &'c Chart, x_axis: &'c Axis, width: f64, for_print: bool) -> Self {
        let (x, y) = scales(chart, x_axis);
        let labels = Labels::new(chart, x_axis, width, for_print);
        let legend = if labels.names_series {
            Legend::default()
        } else {
            Legend::new(chart, width, for_print)
        };
        let is_stacked = chart.shares_x && !for_print;
        let names_width = (widest(&x_axis.names) + LABEL_GAP) * x_axis.names.len() as f64;
        let tick_rows = (names_width / (width - labels.width - SHARED_LEFT).max(40.0)).ceil();
        Self {
            chart,
            x_axis,
            for_print,
            x_caption: if is_stacked { Vec::new() } else { caption(x_axis, x.log, width) },
            // In a stack, the title names the axis and the ticks show its scale.
            y_caption: if is_stacked { Vec::new() } else { caption(&chart.y, y.log, width) },
            tick_rows: if is_stacked { 0 } else { (tick_rows as usize).max(1) },
            guides: Guides::new(chart, x_axis, for_print),
            x,
            y,
            legend,
            labels,
        }
    }

    fn height_above(&self) -> f64 {
        let caption = self.y_caption.len() as f64 * LINE_HEIGHT;
        self.legend.height + caption + self.guides.height() + PADDING
    }

    fn height_below(&self) -> f64 {
        match self.tick_rows {
            0 => PADDING,
            rows => TICKS_HEIGHT + (rows - 1 + self.x_caption.len()) as f64 * LINE_HEIGHT + 2.0,
        }
    }

    /// The height under the heading that leaves at least `plot_height` between the axes, and room
    /// for all labels.
    pub(super) fn height_for(&self, plot_height: f64) -> f64 {
        let needed = (self.labels.height() - LINE_HEIGHT).max(MIN_PLOT_HEIGHT);
        self.height_above() + plot_height.max(needed) + self.height_below()
    }

    /// Draws everything under the heading, which ends at `top`.
    pub(super) fn draw<B: DrawingBackend>(mut self, top: f64, pen: &Pen<B>) -> Drawing {
        let Self { chart, x_axis, for_print, .. } = self;
        let Frame { width, height, theme, .. } = pen.frame;
        let least_height = top + self.height_for(0.0);
        let height = height.max(least_height);
        self.legend.draw(chart, top, for_print, pen);
        pen.paragraph(&self.y_caption, (2.0, top + self.legend.height), theme.muted(), Font::PLAIN);

        let top = top + self.height_above();
        let bottom = height - self.height_below();
        let has_data = chart
            .series
            .iter()
            .any(|it| it.points.iter().chain(&it.at_marker).any(Point::is_drawn));
        if has_data {
            self.y.add_ticks(&chart.y, bottom - top, true);
        }
        let least_left = if chart.shares_x { SHARED_LEFT } else { 10.0 };
        let left = self.y.ticks.iter().map(|it| text_width(&it.1) + 9.0).fold(least_left, f64::max);
        let right = (width - self.labels.width).max(left + 1.0);
        if self.tick_rows > 0 {
            self.x.add_ticks(x_axis, right - left, false);
        }
        let middle = left.midpoint(right);
        for (line, text) in self.x_caption.iter().rev().enumerate() {
            let half = text_width(text) / 2.0;
            let at =
                (middle.max(half).min(width - half), height - (line as f64 + 0.5) * LINE_HEIGHT);
            pen.note(text, at, HPos::Center);
        }
        let axes = Axes::new(self.x, self.y, [left, top, right, bottom], pen);
        axes.draw(self.tick_rows, pen);

        let paths = lines::paths(chart, &axes);
        if has_data {
            self.guides.draw(chart, &axes, pen);
        } else {
            pen.note("No data yet", (middle, top.midpoint(bottom)), HPos::Center);
        }
        // All lines come first, so that no line hides a marker.
        for index in drawing_order(chart) {
            let series = &chart.series[index];
            if series.mark != SeriesMark::Points {
                let stroke = lines::stroke(chart, series, theme, for_print);
                lines::draw(series, &paths[index], stroke, pen);
            }
        }
        let mut hits = draw_points(chart, x_axis, for_print, &axes, pen);
        draw_values_at_marker(chart, &axes, pen);

        let mut ends = Vec::new();
        for (series, path) in chart.series.iter().zip(&paths) {
            // A label that gives a value stands at that value, so the labels are in its order.
            let end = match &series.at_marker {
                Some(point) => point.xy().map(|(x, y)| axes.position(x, y)),
                None => path.iter().rev().find_map(|it| *it),
            };
            ends.push(end.map_or(bottom, |it| it.1));
        }
        // A label stands for the value that it prints.
        for (index, bounds) in self.labels.draw(chart, &ends, &axes, pen) {
            let series = &chart.series[index];
            if let Some(point) = &series.at_marker {
                let text = tooltip(series, point, x_axis, &chart.y);
                hits.push(Hit { series: index, point: series.points.len(), bounds, text });
            }
        }
        Drawing { hits, plot_area: axes.bounds, least_height }
    }
}

/// The indices of the series, with the emphasised ones last, so that they lie on top.
#[inline(never)]
fn drawing_order(chart: &Chart) -> Vec<usize> {
    let mut order = Vec::new();
    for emphasised in [false, true] {
        order.extend(
            (0..chart.series.len()).filter(|&it| chart.series[it].emphasised == emphasised),
        );
    }
    order
}

/// Draws the markers and error bars of all points, and returns where they are.
fn draw_points<B: DrawingBackend>(
    chart: &Chart,
    x_axis: &Axis,
    for_print: bool,
    axes: &Axes,
    pen: &Pen<B>,
) -> Vec<Hit> {
    // Where dashes cannot tell curves apart in print, markers do.
    let marks_curves = for_print && lines::has_dots(chart);
    let mut hits = Vec::new();
    for (index, series) in chart.series.iter().enumerate() {
        let radius = match series.mark {
            SeriesMark::Line => Some(3.6),
            SeriesMark::Points => Some(5.0),
            SeriesMark::Steps => Some(2.8),
            SeriesMark::Curve if marks_curves => Some(2.6),
            SeriesMark::Curve | SeriesMark::Dashed => None,
        };
        for (number, point) in series.points.iter().chain(&series.at_marker).enumerate() {
            let Some((x, y)) = point.xy() else { continue };
            let position = axes.position(x, y);
            draw_interval(series, point, axes, pen);
            if let Some(radius) = radius {
                pen.marker(series.style, position, radius, axes.is_off_scale(x, y));
            }
            if point.chosen {
                pen.ring(position, 9.0);
            }
            if !pen.frame.wants_hits {
                continue;
            }
            hits.push(Hit {
                series: index,
                point: number,
                bounds: [position.0, position.1, position.0, position.1],
                text: tooltip(series, point, x_axis, &chart.y),
            });
        }
    }
    hits
}

/// plotters' own error bar has a disc in its middle, which would hide the series' marker.
fn draw_interval<B: DrawingBackend>(series: &Series, point: &Point, axes: &Axes, pen: &Pen<B>) {
    if let Some(interval) = point.interval.filter(|it| it.iter().all(|end| end.is_finite())) {
        let stroke = Stroke::solid(pen.frame.theme.series(series.style), 1.0);
        let ends = interval.map(|end| axes.position(point.x, end));
        pen.line(&ends, stroke);
        for (x, y) in ends {
            pen.line(&[(x - 2.5, y), (x + 2.5, y)], stroke);
        }
    }
}

/// Draws each series' shape on the marker. Shapes that would hide each other stand side by side.
fn draw_values_at_marker<B: DrawingBackend>(chart: &Chart, axes: &Axes, pen: &Pen<B>) {
    let [left, _, right, _] = axes.bounds;
    let mut taken: Vec<Position> = Vec::new();
    // The emphasised series chooses first, so that it keeps its place on the line.
    for &index in drawing_order(chart).iter().rev() {
        let Series { style, emphasised, at_marker: Some(ref point), .. } = chart.series[index]
        else {
            continue;
        };
        let Some((x, y)) = point.xy().map(|(x, y)| axes.position(x, y)) else { continue };
        let is_free = |&x: &f64| {
            let touches = |it: &Position| (it.0 - x).abs() < 5.0 && (it.1 - y).abs() < 6.0;
            (left - 1.0..=right + 1.0).contains(&x) && !taken.iter().any(touches)
        };
        // The places are tried in the order 0, 1, -1, 2, -2 and so on.
        let place = |at: i32| x + f64::from(if at % 2 == 0 { at / 2 } else { -at / 2 }) * SHAPE_GAP;
        let position = ((1..24).map(place).find(is_free).unwrap_or(x), y);
        let radius = if emphasised { 4.6 } else { 3.8 };
        pen.shape(style, position, radius + 1.3, pen.frame.theme.background());
        pen.marker(style, position, radius, point.dotted);
        taken.push(position);
    }
}

#[inline(never)]
fn tooltip(series: &Series, point: &Point, x: &Axis, y: &Axis) -> String {
    let value = |value: f64| y.unit.format_to(value, 4);
    let interval =
        point.interval.map(|[low, high]| format!(" ({} to {})", value(low), value(high)));
    let lines = [
        series.name.clone(),
        format!("{}: {}", x.label, x.text(point.x, 4)),
        format!(
            "{}{}{}{}",
            y.label,
            if y.label.is_empty() { "" } else { ": " },
            point.y.map(value).unwrap_or_default(),
            interval.unwrap_or_default()
        ),
        point.note.clone().unwrap_or_default(),
    ];
    lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
