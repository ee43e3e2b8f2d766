//! A chart as plain data, which says what to show and nothing about where to draw it.

use super::style::{Style, Theme};
use crate::core::units::Unit;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// A chart may hold any data, even none. What cannot be drawn is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Chart {
    /// The lines after the first are remarks, in smaller type. They say what a reader must know who
    /// sees the picture without the page.
    pub title: String,
    /// What the chart shows, in a few words. It stands beside the title.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub finding: String,
    /// Without an x axis, the first point of each series is drawn as a horizontal bar.
    pub x: Option<Axis>,
    pub y: Axis,
    pub series: Vec<Series>,
    #[serde(default)]
    pub guides: Vec<Guide>,
    /// The x of a vertical line, on which each series shows its `at_marker`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marker: Option<f64>,
    /// Whether the chart is one of a stack with one x axis, which the page labels. Such charts have
    /// the same margins if their series have the same names, and no captions on screen.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub shares_x: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Axis {
    pub label: String,
    pub unit: Unit,
    #[serde(default)]
    pub scale: AxisScale,
    /// Whether ticks may fall only on whole numbers.
    #[serde(default)]
    pub whole: bool,
    /// On a categorical axis, these are the names at the positions 1, 2, 3 and so on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The exact ends of the axis. Without them, it covers the data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
}

impl Axis {
    /// Formats a value on this axis, or returns its name if it has one.
    pub(super) fn text(&self, value: f64, digits: usize) -> String {
        match self.names.iter().zip(1..).find(|&(_, position)| f64::from(position) == value) {
            Some((name, _)) => name.clone(),
            None if self.scale == AxisScale::Factor => {
                format!("× {}", self.unit.format_to(value, digits))
            }
            None => self.unit.format_to(value, digits),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AxisScale {
    /// The axis is logarithmic if its values differ by a large factor, and otherwise `Linear`.
    #[default]
    Auto,
    /// The axis is linear, and includes 0.
    Linear,
    /// The axis is linear, and covers only the range of the data.
    Tight,
    /// The axis is logarithmic. Values of 0 or less are drawn hollow at its lower end.
    Log,
    /// The ticks read "× 2". The axis is logarithmic with ticks at powers of two, unless its `range`
    /// starts at 0.
    Factor,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Series {
    /// A series with an empty name is not labelled.
    pub name: String,
    pub style: Style,
    #[serde(default)]
    pub mark: SeriesMark,
    pub points: Vec<Point>,
    /// An emphasised series has a thicker line, which lies over the others.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub emphasised: bool,
    /// The value at the chart's marker, which is also printed after the name. It may be known
    /// before any of the points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_marker: Option<Point>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum SeriesMark {
    /// Markers joined by a line.
    #[default]
    Line,
    /// Markers only.
    Points,
    /// A line only.
    Curve,
    Dashed,
    /// Small markers on a staircase, as for a Pareto front.
    Steps,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Point {
    pub x: f64,
    /// `None` breaks the line, or leaves a bar out.
    pub y: Option<f64>,
    /// A confidence interval of `y`, which is drawn as an error bar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// This is added to the tooltip, and shown beside a bar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// A chosen point is drawn with a ring around it.
    #[serde(default)]
    pub chosen: bool,
    /// The line is dotted on both sides of this point, as where an algorithm rejects applications.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub dotted: bool,
}

/// A dashed line across the chart, such as a bound or a limit. A vertical one without a label is a tick.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Guide {
    /// A vertical guide is at x = `value`, and a horizontal one at y = `value`.
    pub vertical: bool,
    pub value: f64,
    pub label: String,
}

/// The place where a point or a bar was drawn, for hit testing on hover and click. It is in the
/// same units as the frame's size.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Hit {
    pub series: usize,
    /// The value at the marker counts as the point after the last.
    pub point: usize,
    /// The left, top, right and bottom edges. For a point, all four are at its centre.
    pub bounds: [f64; 4],
    pub text: String,
}

/// What the page needs to know of a chart that was drawn, in the same units as the frame's size.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Drawing {
    pub hits: Vec<Hit>,
    /// The left, top, right and bottom edges of the area between the axes.
    pub plot_area: [f64; 4],
    /// In a lower frame, the chart is cut off.
    pub least_height: f64,
}

/// The surface that a chart is drawn on.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Frame {
    pub width: f64,
    pub height: f64,
    /// The number of the device's pixels for each unit of width and height.
    pub density: f64,
    pub theme: Theme,
    /// Without this, a plot's points get no hits. Wording them is over a third of drawing curves.
    pub wants_hits: bool,
}

impl Point {
    pub(crate) fn new(x: f64, y: f64) -> Self {
        Self { x, y: Some(y), ..Self::default() }
    }

    /// The point's values, if it can be drawn.
    pub(super) fn xy(&self) -> Option<(f64, f64)> {
        Some((self.x, self.y?)).filter(|(x, y)| x.is_finite() && y.is_finite())
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.xy().is_some()
    }
}
