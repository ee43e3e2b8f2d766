//! Writes a Wasm module's JavaScript glue and types. It shares the crate's lock file, so it cannot
//! fall out of step with `wasm-bindgen`, and it stands apart from xtask to compile beside the Wasm.

use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{Validator, WasmFeatures};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (module, folder, quick) = match &arguments[..] {
        [module, folder] => (module, folder, false),
        [module, folder, flag] if flag == "--quick" => (module, folder, true),
        _ => bail!("usage: xtask-bindgen MODULE FOLDER [--quick]"),
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!quick)
        .remove_producers_section(true)
        .generate(folder)?;
    // The check takes seconds, and a quick module is never published.
    if quick {
        return Ok(());
    }
    // The oldest supported browsers have all of WebAssembly 2.0, and a newer Rust may use more.
    Validator::new_with_features(WasmFeatures::WASM2)
        .validate_all(&fs::read(Path::new(folder).join("edgewater_bg.wasm"))?)
        .context("the module needs more than WebAssembly 2.0")?;
    Ok(())
}
