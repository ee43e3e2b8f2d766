//! Builds the two Wasm modules into `pkg/`: `first` for the first view, and `full` with every call.

use crate::tools::{self, NpmPackages, beside_wasm, cargo, run};
use anyhow::Result;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const STAMP: &str = "pkg/sources.hash";
const BINDGEN: &str = "--package xtask-bindgen --profile bindgen";

/// The first module is built for size, and leaves large scenarios to the full one.
const SMALL: &str =
    "-- -C opt-level=z -C llvm-args=-inline-threshold=25 -C llvm-args=-unroll-runtime=false";
/// Nearly the speed of the default at nearly the size of `opt-level=s`: see docs/development/performance.md.
const FAST: &str = "-- -C opt-level=2 -C target-feature=+simd128 \
    -C llvm-args=-inline-threshold=50 -C llvm-args=-unroll-runtime=false";
/// LLVM only inlines and tidies up, and `optnone` then has it write the code at once. That takes a third
/// of the time of `opt-level=1`, and the Wasm is as fast, since browsers optimise it again.
const QUICK: &str = "-- -C no-prepopulate-passes \
    -C passes=cgscc(inline,function(sroa,early-cse,simplifycfg)),forceattrs \
    -C llvm-args=-inline-threshold=25 -C llvm-args=-inlinehint-threshold=50 \
    -C llvm-args=-enable-noalias-to-md-conversion=false -C llvm-args=-force-attribute=optnone \
    -C llvm-args=-force-attribute=noinline -C llvm-args=-force-remove-attribute=alwaysinline";

pub fn build(quick: bool, packages: NpmPackages) -> Result<()> {
    tools::both(|| tools::ensure_npm_packages(packages), || modules(quick))
}

fn modules(quick: bool) -> Result<()> {
    // Both modules are one crate with one output file, so cargo alone would always rebuild.
    let stamp = hash_of_sources(quick)?;
    if fs::read_to_string(STAMP).is_ok_and(|built| built == stamp) {
        return Ok(());
    }
    tools::ensure_wasm_target()?;
    _ = fs::remove_file(STAMP);
    let name = if quick { "full" } else { "first" };
    // Much of compiling the crate keeps to one core, so the glue's writer is saved for that time.
    compile_dependencies(name, quick)?;
    tools::both(|| run(&mut beside_wasm(&format!("build {BINDGEN}"))), || compile(name, quick))?;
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

fn rustc(name: &str, quick: bool) -> Command {
    let mut rustc = cargo(
        "rustc --lib --crate-type cdylib --target wasm32-unknown-unknown --no-default-features",
    );
    rustc.args(["--profile", profile(quick)]);
    if name == "full" {
        rustc.args(["--features", "full"]);
    }
    rustc
}

fn compiled_module(quick: bool) -> PathBuf {
    tools::target().join("wasm32-unknown-unknown").join(profile(quick)).join("edgewater.wasm")
}

/// Cargo has no command for this, but rustc compiles nothing if it is asked for our crate's name.
fn compile_dependencies(name: &str, quick: bool) -> Result<()> {
    run(rustc(name, quick).args(["--", "--print=crate-name"]).stdout(Stdio::null()))
}

fn compile(name: &str, quick: bool) -> Result<()> {
    let mut rustc = rustc(name, quick);
    // A cache for the next build slows this one, and only those who change the Rust will build again.
    if !compiled_module(quick).exists() {
        rustc.env("CARGO_INCREMENTAL", "0");
    }
    let flags = match name {
        _ if quick => QUICK,
        "full" => FAST,
        _ => SMALL,
    };
    run(rustc.args(flags.split(' ')))
}

fn bind(name: &str, quick: bool) -> Result<()> {
    let mut bindgen = cargo(&format!("run --quiet {BINDGEN} --"));
    bindgen.arg(compiled_module(quick)).arg(Path::new("pkg").join(name));
    run(bindgen.args(quick.then_some("--quick")))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// No other check builds the quick module, and a newer LLVM may rename a pass or an option.
    #[test]
    fn rustc_accepts_the_quick_flags() -> Result<()> {
        tools::ensure_wasm_target()?;
        let mut rustc = Command::new("rustc");
        rustc.args("- --crate-type lib --target wasm32-unknown-unknown --emit asm=-".split(' '));
        rustc.args(["-C", "opt-level=2"]).args(QUICK.split(' ').skip(1));
        run(rustc.stdin(Stdio::null()).stdout(Stdio::null()))
    }
}
