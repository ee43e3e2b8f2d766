//! Charts as data, drawn by plotters on any backend: canvas in the page, SVG elsewhere.

mod bars;
mod pen;
mod plot;
mod print;
mod scale;
mod style;

#[cfg(test)]
mod tests;

pub(crate) use style::{Style, Swatch, Theme};

use crate::core::units::Unit;
use pen::Pen;
use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};
use serde::{Deserialize, Serialize};

/// Any data will do, even none: what cannot be drawn is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Chart {
    /// Lines after the first are remarks, in smaller type: what a picture must say away from the page.
    pub title: String,
    /// Without one, each series' first point is drawn as a horizontal bar.
    pub x: Option<Axis>,
    pub y: Axis,
    pub series: Vec<Series>,
    #[serde(default)]
    pub guides: Vec<Guide>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Axis {
    pub label: String,
    pub unit: Unit,
    #[serde(default)]
    pub scale: AxisScale,
    /// Ticks fall on whole numbers only.
    #[serde(default)]
    pub whole: bool,
    /// For things that are not numbers: what stands at 1, 2, 3 and so on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

impl Axis {
    fn text(&self, value: f64, digits: usize) -> String {
        let named = self.names.iter().zip(1..).find(|&(_, at)| f64::from(at) == value);
        named.map_or_else(|| self.unit.format_to(value, digits), |(name, _)| name.clone())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AxisScale {
    /// Logarithmic where one value dwarfs another, else `Linear`.
    #[default]
    Auto,
    /// Includes 0.
    Linear,
    /// Linear, over the range of the data only.
    Tight,
    /// Values of 0 or less are drawn hollow on the axis' lower end.
    Log,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Series {
    /// An empty name stays out of the legend.
    pub name: String,
    /// `edgewater sweep --json` has published it as `look`.
    #[serde(rename = "look")]
    pub style: Style,
    #[serde(default)]
    pub mark: SeriesMark,
    pub points: Vec<Point>,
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
    /// Drawn as whiskers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// Added to the text on hover, and shown beside a bar.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Drawn with a ring around it.
    #[serde(default)]
    pub chosen: bool,
}

/// A dashed line across the chart, such as a bound or a limit. A vertical one without a label is a tick.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Guide {
    /// At this `x` if true, else at this `y`.
    pub vertical: bool,
    pub value: f64,
    pub label: String,
}

/// Where a point or bar was drawn, for hover and click, in the units of the chart's size.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Hit {
    pub series: usize,
    pub point: usize,
    /// Left, top, right and bottom; all at the centre for a point.
    pub bounds: [f64; 4],
    pub text: String,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Frame {
    pub width: f64,
    pub height: f64,
    /// Backend pixels for each unit of width and height.
    pub density: f64,
    pub theme: Theme,
}

impl Point {
    pub(crate) fn new(x: f64, y: f64) -> Self {
        Self { x, y: Some(y), ..Self::default() }
    }
}

impl Chart {
    /// `font_factor` undoes a backend's own scaling of text.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn draw<B: DrawingBackend>(
        &self,
        backend: B,
        frame: Frame,
        font_factor: f64,
    ) -> Vec<Hit> {
        let area = backend.into_drawing_area();
        self.draw_with(&Pen::new(&area, frame, font_factor))
    }

    fn draw_with<B: DrawingBackend>(&self, pen: &Pen<B>) -> Vec<Hit> {
        let hits = match &self.x {
            Some(x) => plot::draw(self, x, pen),
            None => bars::draw(self, pen),
        };
        pen.finish();
        hits
    }

    /// A standalone picture on white, of a size in pixels.
    #[cfg(any(test, feature = "disk"))]
    pub(crate) fn to_svg(&self, width: u32, height: u32) -> String {
        self.svg([width, height], [width, height].map(|it| it.to_string()), false)
    }

    /// `size` is what the file says; `[width, height]` are the chart's own units.
    fn svg(&self, [width, height]: [u32; 2], size: [String; 2], for_print: bool) -> String {
        // plotters rounds to whole pixels, so draw finely and let the view box scale it back.
        const DENSITY: u32 = 4;
        let frame = Frame {
            width: width.into(),
            height: height.into(),
            density: DENSITY.into(),
            theme: Theme::Light,
        };
        let fine = [width, height].map(|it| it.saturating_mul(DENSITY));
        let mut svg = String::new();
        {
            let area = SVGBackend::with_string(&mut svg, fine.into()).into_drawing_area();
            self.draw_with(&Pen::new(&area, frame, 1.24).printing(for_print));
        }
        let attributes =
            |[width, height]: [String; 2]| format!("width=\"{width}\" height=\"{height}\"");
        svg.replacen(&attributes(fine.map(|it| it.to_string())), &attributes(size), 1)
    }
}
