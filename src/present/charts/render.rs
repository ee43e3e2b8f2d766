//! Draws a chart on a backend of plotters, or writes it as SVG. A figure for a paper is such an SVG
//! of a given width, which can be read without colour and without the page around it.

use super::bars::Bars;
use super::data::{Chart, Drawing, Frame};
use super::pen::{Pen, SUBPIXELS};
use super::plot::Plot;
use super::style::Theme;
use super::text::{FONT_SIZE, Heading};
use plotters::prelude::{DrawingBackend, SVGBackend};

/// The SVG backend divides every font size by this, so it is multiplied in beforehand.
const SVG_FONT_FACTOR: f64 = 1.24;
/// A narrower chart is laid out at this width, since its text would have no room at all.
const MIN_WIDTH: f64 = 120.0;

/// The size in points of a figure's ordinary text.
const FONT_SIZE_PT: f64 = 7.5;
const MIN_WIDTH_PT: f64 = 100.0;
const MAX_WIDTH_PT: f64 = 2000.0;
/// In a figure, a plot's height is this share of the width, up to a limit in the chart's own units.
const PLOT_ASPECT: f64 = 0.45;
const MAX_PLOT_HEIGHT: f64 = 270.0;
const PRINTED_ROW_PADDING: f64 = 6.0;

impl Chart {
    /// Draws the chart for the screen, on a backend that scales it down by `SUBPIXELS` and rounds
    /// the ends of lines.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn draw<B: DrawingBackend>(&self, backend: B, frame: Frame) -> Drawing {
        self.draw_with(backend, frame, 1.0, false)
    }

    fn draw_with<B: DrawingBackend>(
        &self,
        backend: B,
        frame: Frame,
        font_factor: f64,
        for_print: bool,
    ) -> Drawing {
        let width = frame.width.max(MIN_WIDTH);
        let pen = Pen::new(backend, Frame { width, ..frame }, font_factor);
        let heading = Heading::new(self, width, for_print);
        pen.heading(&heading);
        let drawing = match &self.x {
            Some(x) => Plot::new(self, x, width, for_print).draw(heading.height(), &pen),
            None => Bars::new(self, width, for_print).draw(heading.height(), &pen),
        };
        pen.finish();
        drawing
    }

    /// The height that the chart takes with a plot of this height, or this padding around its bars.
    fn height(&self, width: f64, for_print: bool, plot_height: f64, row_padding: f64) -> f64 {
        let body = match &self.x {
            Some(x) => Plot::new(self, x, width, for_print).height_for(plot_height),
            None => Bars::new(self, width, for_print).height_for(row_padding),
        };
        (Heading::new(self, width, for_print).height() + body).ceil()
    }

    /// Returns a standalone picture on white, with this size in pixels. It is higher if its text
    /// needs that.
    #[cfg(any(test, feature = "disk"))]
    pub(crate) fn to_svg(&self, width: u32, height: u32) -> String {
        let width = f64::from(width).max(MIN_WIDTH);
        let size = [width, self.height(width, false, 0.0, 0.0).max(height.into())];
        self.svg(size, size.map(|it| it.to_string()), false)
    }

    /// Returns a figure for a paper. It is as high as its text needs, and an empty title takes no
    /// room.
    pub(crate) fn to_figure(&self, width_pt: f64) -> String {
        let pt_per_unit = FONT_SIZE_PT / FONT_SIZE;
        let width = (width_pt.clamp(MIN_WIDTH_PT, MAX_WIDTH_PT) / pt_per_unit).floor();
        let plot_height = (width * PLOT_ASPECT).min(MAX_PLOT_HEIGHT);
        let size = [width, self.height(width, true, plot_height, PRINTED_ROW_PADDING)];
        self.svg(size, size.map(|it| format!("{:.1}pt", it * pt_per_unit)), true)
    }

    /// `size` is in the chart's own units, and `declared` is what the file says.
    fn svg(&self, size: [f64; 2], declared: [String; 2], for_print: bool) -> String {
        let [width, height] = size;
        let frame = Frame { width, height, density: 1.0, theme: Theme::Light, wants_hits: false };
        let view_box = size.map(|it| (it * SUBPIXELS) as u32);
        let mut svg = String::new();
        let backend = SVGBackend::with_string(&mut svg, view_box.into());
        self.draw_with(backend, frame, SVG_FONT_FACTOR, for_print);
        let attributes =
            |[width, height]: [String; 2]| format!("width=\"{width}\" height=\"{height}\"");
        // plotters has no style for the ends and corners of lines, so they inherit one.
        let root = attributes(declared) + " stroke-linecap=\"round\" stroke-linejoin=\"round\"";
        svg.replacen(&attributes(view_box.map(|it| it.to_string())), &root, 1)
    }
}
