//! The project's commands. Each installs what it needs beyond Rust and Node.

mod flink;
mod python;
mod tools;
mod wasm;

use anyhow::{Result, bail, ensure};
use python::Python;
use std::path::Path;
use tools::NpmPackages::{All, Page};
use tools::{beside_wasm, both, cargo, node, run};

const USAGE: &str = "usage: cargo xtask COMMAND [--quick]

  serve [--port N]  build the page quickly, serve it on localhost, and rebuild as www/ changes
  build             write the static site to dist/
  wasm              write only the Wasm modules and their types to pkg/
  python            build the Python package unoptimised, and run its tests
  flink             import a job from a real Flink on loopback, and pin it
  lint              format, lints and types
  test              lint, then the Rust, Python and Flink tests, and the page's unit and browser tests
  test --fast       in under two minutes: format, Biome, tsc, and the quick Rust and unit tests
  bench [NAME...]   print the figures that the docs quote; `bench build` times the builds

--quick builds larger and slower Wasm in much less time, as `serve` always does.";

/// Optimising saves the library's slow tests more time than it takes. It would not for the others.
const LIBRARY_TESTS: &str = "test --lib --config profile.test.package.edgewater.opt-level=1";
const OTHER_TESTS: &str = "test --test * --bins --examples";

fn main() -> Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let quick = arguments.iter().any(|argument| argument == "--quick");
    let arguments: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|it| *it != "--quick").collect();
    match arguments[..] {
        ["serve", ref options @ ..] => {
            wasm::build(true, Page)?;
            run(node("www/build/watch.js").args(options))
        }
        ["build"] => build(quick),
        ["wasm"] => wasm::build(quick, Page),
        ["python"] => {
            wasm::build(quick, All).and_then(|()| run(&mut cargo("build")))?;
            Python::prepare()?.map_or(Ok(()), |it| it.install("dev").and_then(|()| it.test()))
        }
        ["lint"] => {
            wasm::build(quick, All).and_then(|()| lint_native()).and_then(|()| lint_page(quick))?;
            Python::prepare()?.map_or(Ok(()), |it| it.lint())
        }
        ["flink"] => {
            run(&mut cargo("build"))?;
            if flink::prepare(Python::prepare()?.as_ref())? { flink::test() } else { Ok(()) }
        }
        ["test"] => test(quick),
        ["test", "--fast"] => test_fast(),
        // It builds in a copy, so nothing is needed here.
        ["bench", "build"] => run(node("benches/run.js").arg("build")),
        ["bench", ref names @ ..] => {
            build(false)?;
            tools::ensure_test_programs()?;
            run(&mut cargo("build --release --bins --examples"))?;
            let mut benches = node("benches/run.js");
            let wants = |name| names.is_empty() || names.contains(&name);
            let wants_python = wants("python") || wants("simulation") || wants("plan");
            let wants_flink = names.iter().any(|name| name.starts_with("flink"));
            let python = if wants_python || wants_flink { Python::prepare()? } else { None };
            if wants_flink {
                ensure!(
                    flink::prepare(python.as_ref())?,
                    "these benchmarks cannot run without Flink"
                );
            }
            if let Some(python) = python {
                if wants("python") {
                    python.install("python")?;
                }
                benches.env("EDGEWATER_PYTHON", python.program());
            }
            run(benches.args(names))
        }
        _ => bail!("{USAGE}"),
    }
}

fn build(quick: bool) -> Result<()> {
    wasm::build(quick, All)?;
    run(&mut node("www/build/build.js"))
}

fn lint_native() -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut beside_wasm("clippy --workspace --all-targets --all-features -- -D warnings"))
}

fn lint_page(quick: bool) -> Result<()> {
    // Under the Wasm's profile it finds the macros that that build has compiled.
    let profile = wasm::profile(quick);
    let wasm = "--target wasm32-unknown-unknown --no-default-features --features full";
    run(&mut cargo(&format!("clippy --lib --profile {profile} {wasm} -- -D warnings")))?;
    lint_scripts()
}

fn lint_scripts() -> Result<()> {
    run(node("node_modules/@biomejs/biome/bin/biome").args(["ci", "--error-on-warnings"]))?;
    run(&mut node("node_modules/typescript/bin/tsc"))
}

fn test(quick: bool) -> Result<()> {
    tools::ensure_wasm_target()?;
    let mut python = None;
    let mut has_flink = false;
    // The page is built sooner than the native tests, so its core then does all that does not need them.
    let page_and_tools = || {
        both(tools::ensure_test_programs, || build(quick))?;
        lint_page(quick).and_then(|()| test_page_units())?;
        python = Python::prepare()?;
        python.as_ref().map_or(Ok(()), Python::lint)?;
        has_flink = flink::prepare(python.as_ref())?;
        Ok(())
    };
    let build_library_tests = || run(&mut beside_wasm(&format!("{LIBRARY_TESTS} --no-run")));
    both(page_and_tools, || lint_native().and_then(|()| build_library_tests()))?;
    // The steps of each pair keep both cores busy. The second pair needs the binary that the first builds.
    both(
        || run(&mut cargo(&format!("{LIBRARY_TESTS} -- --include-ignored"))),
        || run(&mut cargo(&format!("{OTHER_TESTS} --no-run"))),
    )?;
    both(
        || test_other_rust().and_then(|()| if has_flink { flink::test() } else { Ok(()) }),
        || python.map_or(Ok(()), |it| it.install("dev").and_then(|()| it.test())),
    )?;
    run(node("node_modules/@playwright/test/cli.js").arg("test"))
}

/// Leaves out the Rust tests that are marked as slow, and all that needs Python or a browser.
fn test_fast() -> Result<()> {
    // Building Wasm takes minutes, so the page is checked against the modules that are there.
    if !Path::new("pkg/full").exists() {
        wasm::build(true, All)?;
    }
    tools::ensure_npm_packages(All)?;
    run(&mut cargo("fmt --all --check"))?;
    both(|| lint_scripts().and_then(|()| test_page_units()), || run(&mut cargo("test --tests")))
}

/// These need the Wasm in `pkg/`, but no browser.
fn test_page_units() -> Result<()> {
    run(node("node_modules/vitest/vitest.mjs").arg("run"))
}

fn test_other_rust() -> Result<()> {
    run(&mut cargo(&format!("{OTHER_TESTS} -- --include-ignored")))?;
    run(&mut cargo("test --doc"))?;
    // Not `--workspace`, which would build the libraries of `bindgen` again.
    run(&mut cargo("test --package xtask"))
}
