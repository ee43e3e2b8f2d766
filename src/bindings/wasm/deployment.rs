//! The Wasm objects behind the npm package's `Problem` and `Deployment`. Each method forwards to
//! `api::named`, with structured values as JSON text. Bad input throws `{ diagnostics }`.

use super::to_js;
use crate::api::named::{NamedDeployment, NamedProblem};
use crate::core::diagnostic::Result;
use crate::core::json;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct CoreProblem(Arc<NamedProblem>);

#[wasm_bindgen]
pub struct CoreDeployment(NamedDeployment);

fn or_throw<T>(result: Result<T>) -> Result<T, JsValue> {
    result.map_err(|error| to_js(&error))
}

#[wasm_bindgen]
impl CoreProblem {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Self, JsValue> {
        or_throw(NamedProblem::read(scenario)).map(Self)
    }

    pub fn facts(&self) -> String {
        self.0.facts()
    }

    pub fn route(&self, from: &str, to: &str) -> Result<String, JsValue> {
        or_throw(self.0.route(from, to).map(|it| json::compact(&it)))
    }
}

#[wasm_bindgen]
impl CoreDeployment {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: &CoreProblem, start: &str) -> Result<Self, JsValue> {
        or_throw(NamedDeployment::new(problem.0.clone(), start)).map(Self)
    }

    pub fn admit(&mut self, app: &str, servers: &str) -> Result<bool, JsValue> {
        or_throw(self.0.admit(app, servers))
    }

    pub fn try_admit(&mut self, app: &str, servers: &str) -> Result<Option<f64>, JsValue> {
        or_throw(self.0.try_admit(app, servers))
    }

    pub fn put(&mut self, app: &str, bolt: &str, server: &str) -> Result<bool, JsValue> {
        or_throw(self.0.put(app, bolt, server))
    }

    pub fn try_put(&mut self, app: &str, bolt: &str, server: &str) -> Result<Option<f64>, JsValue> {
        or_throw(self.0.try_put(app, bolt, server))
    }

    pub fn offer(&mut self, algorithm: &str) -> Result<(), JsValue> {
        or_throw(self.0.offer(algorithm))
    }

    pub fn remove(&mut self, app: &str) -> Result<(), JsValue> {
        or_throw(self.0.remove(app))
    }

    pub fn move_bolt(&mut self, app: &str, bolt: &str, server: &str) -> Result<bool, JsValue> {
        or_throw(self.0.move_bolt(app, bolt, server))
    }

    pub fn try_move(&mut self, app: &str, bolt: &str, server: &str) -> Result<String, JsValue> {
        or_throw(self.0.try_move(app, bolt, server).map(|it| json::compact(&it)))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn metrics(&self) -> String {
        json::compact(&self.0.metrics())
    }

    pub fn placement(&self) -> String {
        json::compact(&self.0.placement())
    }

    pub fn server_of(&self, app: &str, bolt: &str) -> Result<Option<String>, JsValue> {
        or_throw(self.0.server_of(app, bolt))
    }

    pub fn utilisation(&mut self, server: &str) -> Result<f64, JsValue> {
        or_throw(self.0.utilisation(server))
    }

    pub fn is_on(&mut self, server: &str) -> Result<bool, JsValue> {
        or_throw(self.0.is_on(server))
    }

    pub fn power(&mut self) -> f64 {
        self.0.power()
    }

    pub fn refusal(&self) -> Option<String> {
        self.0.refusal()
    }
}
