//! Builds the two Wasm modules into `pkg/`: `first` for the first view, and `full` with every call.

use crate::tools::{self, cargo, run};
use anyhow::Result;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

const STAMP: &str = "pkg/sources.hash";
const BINDGEN: &str = "--package xtask-bindgen --profile bindgen";

/// The first module is built for size, and leaves large scenarios to the full one.
const SMALL: &str =
    "-- -C opt-level=z -C llvm-args=-inline-threshold=25 -C llvm-args=-unroll-runtime=false";
/// Nearly the speed of the default at nearly the size of `opt-level=s`: see docs/development/performance.md.
const FAST: &str = "-- -C opt-level=2 -C target-feature=+simd128 \
    -C llvm-args=-inline-threshold=50 -C llvm-args=-unroll-runtime=false";

pub fn build(quick: bool) -> Result<()> {
    tools::both(tools::ensure_npm_packages, || modules(quick))
}

fn modules(quick: bool) -> Result<()> {
    // Both modules are one crate with one output file, so cargo alone would always rebuild.
    let stamp = hash_of_sources(quick)?;
    if fs::read_to_string(STAMP).is_ok_and(|built| built == stamp) {
        return Ok(());
    }
    tools::ensure_wasm_target()?;
    _ = fs::remove_file(STAMP);
    // Much of compiling the crate keeps to one core, which leaves another for the glue's writer.
    let name = if quick { "full" } else { "first" };
    tools::both(|| run(&mut cargo(&format!("build {BINDGEN}"))), || compile(name, quick))?;
    bind(name, quick)?;
    if quick {
        fs::create_dir_all("pkg/first")?;
        for file in files("pkg/full".as_ref())? {
            fs::copy(&file, Path::new("pkg/first").join(file.strip_prefix("pkg/full")?))?;
        }
    } else {
        compile("full", quick)?;
        bind("full", quick)?;
    }
    Ok(fs::write(STAMP, stamp)?)
}

pub fn profile(quick: bool) -> &'static str {
    if quick { "quick" } else { "wasm" }
}

fn compile(name: &str, quick: bool) -> Result<()> {
    let mut compile = cargo(
        "rustc --lib --crate-type cdylib --target wasm32-unknown-unknown --no-default-features",
    );
    compile.args(["--profile", profile(quick)]);
    if name == "full" {
        compile.args(["--features", "full"]);
    }
    if !quick {
        compile.args(if name == "full" { FAST } else { SMALL }.split(' '));
    }
    run(&mut compile)
}

fn bind(name: &str, quick: bool) -> Result<()> {
    let target = tools::target();
    let folder = Path::new("pkg").join(name);
    let module = target.join("wasm32-unknown-unknown").join(profile(quick)).join("edgewater.wasm");
    let mut bindgen = cargo(&format!("run --quiet {BINDGEN} --"));
    run(bindgen.arg(module).arg(&folder).args(quick.then_some("--keep-names")))
}

fn hash_of_sources(quick: bool) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    quick.hash(&mut hasher);
    let settings = ["Cargo.toml", "Cargo.lock", "xtask/src/wasm.rs", "xtask/bindgen/src/main.rs"]
        .map(PathBuf::from);
    for file in files("src".as_ref())?.into_iter().chain(settings) {
        (fs::read(&file)?, file).hash(&mut hasher);
    }
    Ok(format!("{:x}", hasher.finish()))
}

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { found.extend(files(&path)?) } else { found.push(path) }
    }
    found.sort();
    Ok(found)
}
