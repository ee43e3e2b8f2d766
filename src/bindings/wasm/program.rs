//! The functions behind a Python program in the page's sandbox. Only `program_call` may be handed to
//! the program, which can therefore neither reset its work nor lift a ban on algorithms.

use crate::api::named::bridge::Bridge;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static BRIDGE: RefCell<Bridge> = RefCell::default();
}

/// Starts a run: forgets the problems and deployments of the last one, and sets the work to 0.
#[wasm_bindgen]
pub fn program_start(without_algorithms: bool) {
    BRIDGE.with_borrow_mut(|it| it.start(without_algorithms));
}

/// Answers one call of the program. Bad input is a reply too, so nothing is thrown into Python.
#[wasm_bindgen]
pub fn program_call(request: &str) -> String {
    BRIDGE.with_borrow_mut(|it| it.call(request))
}

/// The units of work that the run has asked of the core so far.
#[wasm_bindgen]
pub fn program_work() -> f64 {
    BRIDGE.with_borrow(|it| it.work() as f64)
}
