//! The functions that the Wasm module exports to JavaScript. Nearly everything goes through `call`.
//! Formatting a number and drawing a chart have functions of their own, since they are so frequent.

#[cfg(feature = "full")]
mod deployment;
#[cfg(feature = "full")]
mod program;
#[cfg(feature = "full")]
mod progress;

use crate::bindings::calls::Session;
use crate::core::units::Unit;
use crate::present::charts::{Chart, Frame, SUBPIXELS};
use plotters_canvas::CanvasBackend;
use serde::Serialize;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// `calls!` copies Rust's type names into TypeScript, so these aliases must give them a meaning there.
#[wasm_bindgen(typescript_custom_section)]
const PRIMITIVES: &str = "type Nothing = null; type String = string; type bool = boolean;
type f64 = number; type u32 = number; type usize = number; type Vec<T> = T[]; type Option<T> = T | null;";

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// Answers one of `Calls` with JSON. Bad input throws `{ diagnostics }`.
#[wasm_bindgen]
pub fn call(name: &str, request: &str, bytes: Option<Vec<u8>>) -> Result<String, JsValue> {
    // The session is taken out of its cell, since a panic would leave a borrow in place for ever.
    let mut session = SESSION.take();
    let reply = session.call(name, request, bytes.unwrap_or_default());
    SESSION.set(session);
    reply.map_err(|error| to_js(&error))
}

/// Writes a value with its unit and SI prefix, to `digits` significant digits.
#[wasm_bindgen]
pub fn format(
    value: f64,
    #[wasm_bindgen(unchecked_param_type = "Unit")] unit: JsValue,
    digits: usize,
) -> String {
    serde_wasm_bindgen::from_value::<Unit>(unit)
        .unwrap_or_default()
        .format_to(value, digits.clamp(1, 17))
}

/// Draws a `Chart`, given as JSON, on a canvas that is already sized for the frame's density.
/// It returns where each point was drawn, so that the page can respond to the pointer.
#[wasm_bindgen(unchecked_return_type = "Drawing")]
pub fn draw(
    canvas: HtmlCanvasElement,
    chart: &str,
    #[wasm_bindgen(unchecked_param_type = "Frame")] frame: JsValue,
) -> Result<JsValue, JsValue> {
    let chart: Chart = crate::core::json::parse_unlimited(chart).map_err(|error| to_js(&error))?;
    let frame: Frame = serde_wasm_bindgen::from_value(frame)?;
    // plotters-canvas sets neither a scale nor the ends of lines, and leaves both as it finds them.
    if let Some(context) = canvas.get_context("2d")? {
        let context: CanvasRenderingContext2d = context.unchecked_into();
        context.set_transform(1.0 / SUBPIXELS, 0.0, 0.0, 1.0 / SUBPIXELS, 0.0, 0.0)?;
        context.set_line_cap("round");
        context.set_line_join("round");
    }
    let drawing = CanvasBackend::with_canvas_object(canvas).map(|it| chart.draw(it, frame));
    Ok(to_js(&drawing.unwrap_or_default()))
}
