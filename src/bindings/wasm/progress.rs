//! A call that says how far it is while it runs. A worker cannot be asked that, but it can post it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ hear(share: number): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn hear(this: &Listener, share: f64);
}

/// As `call`. The listener hears the share of the call that is done, and in `job_advance` that of a
/// whole timeline or study of failures. A call that runs several algorithms must make each a step,
/// or the share reaches its end with the first.
#[wasm_bindgen]
pub fn call_with_progress(
    name: &str,
    request: &str,
    to: Listener,
    bytes: Option<Vec<u8>>,
) -> Result<String, JsValue> {
    crate::core::progress::listen(move |share| to.hear(share), || super::call(name, request, bytes))
}
