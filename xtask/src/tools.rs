//! Running other programs, and installing the ones that are missing.

use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' '));
    without_own_settings(command)
}

/// Compiling the Wasm takes longest and mostly uses one core, so that one is left to it.
pub fn beside_wasm(arguments: &str) -> Command {
    let cores = thread::available_parallelism().map_or(1, |all| (all.get() - 1).max(1));
    let mut command = cargo(arguments);
    command.env("CARGO_BUILD_JOBS", cores.to_string());
    command
}

/// `cargo run` sets these for xtask itself; build scripts that watch them would run again.
pub fn without_own_settings(mut command: Command) -> Command {
    let inherited = env::vars().map(|(name, _)| name);
    for name in inherited
        .filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        command.env_remove(name);
    }
    command
}

pub fn target() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()).into()
}

pub fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(script);
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Does two jobs at once, and fails if either does.
pub fn both(
    one: impl FnOnce() -> Result<()> + Send,
    other: impl FnOnce() -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let one = scope.spawn(one);
        let other = other();
        one.join().expect("jobs report errors and do not panic").and(other)
    })
}

pub fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output =
        Command::new(program).args(arguments).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

pub fn ensure_wasm_target() -> Result<()> {
    const TARGET: &str = "wasm32-unknown-unknown";
    let libraries = output("rustc", &["--print", "target-libdir", "--target", TARGET]);
    if libraries.is_some_and(|folder| Path::new(&folder).exists()) {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", TARGET]))
        .context("install Rust's wasm32 target")
}

#[derive(Clone, Copy, PartialEq)]
pub enum NpmPackages {
    /// What bundles the page, and what is in it.
    Page,
    /// Also the linters and what the tests use, which `xtask/package.json` lists. They double the time.
    All,
}

pub fn ensure_npm_packages(packages: NpmPackages) -> Result<()> {
    const INSTALLED: &str = "node_modules/.edgewater-lock.json";
    // npm sets this when it runs our `prepare` script, by which time it has installed everything.
    let within_npm = env::var("npm_lifecycle_event").is_ok_and(|event| event == "prepare");
    let wanted = fs::read("package-lock.json").ok();
    let is_enough = packages == NpmPackages::Page || Path::new("node_modules/vitest").exists();
    let is_installed = is_enough && fs::read(INSTALLED).ok() == wanted;
    if within_npm && Path::new("node_modules").exists() || is_installed {
        return Ok(());
    }
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
    run(npm.args((packages == NpmPackages::Page).then_some("--workspaces=false")))?;
    Ok(fs::write(INSTALLED, wanted.unwrap_or_default())?)
}

/// What the tests run, by their setting, their usual names and their Debian package.
const PROGRAMS: [(&str, &[&str], &str); 3] = [
    (
        "CHROMIUM",
        &["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
        "chromium-headless-shell",
    ),
    ("FIREFOX", &["firefox-esr", "firefox"], "firefox-esr"),
    ("GVPR", &["gvpr"], "graphviz"),
];

pub fn has_jdk() -> bool {
    output("javac", &["--release", "17", "--version"]).is_some()
}

pub fn ensure_test_programs() -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = |name: &&str| env::split_paths(&path).any(|folder| folder.join(name).is_file());
    let missing = PROGRAMS
        .iter()
        .filter(|(setting, names, _)| env::var_os(setting).is_none() && !names.iter().any(on_path));
    let mut packages: Vec<&str> = missing.map(|&(.., package)| package).collect();
    // Elsewhere, the test that needs Java is skipped without it.
    if env::var_os("CI").is_some() && !has_jdk() {
        packages.push("default-jdk-headless");
    }
    if packages.is_empty() {
        return Ok(());
    }
    if output("id", &["-u"]).as_deref() != Some("0") || !on_path(&"apt-get") {
        bail!(
            "install {}, or set CHROMIUM, FIREFOX, GVPR and DOT to the programs' paths",
            packages.join(" and ")
        );
    }
    run(Command::new("apt-get").args(["update", "-qq"]))?;
    let mut install = Command::new("apt-get");
    install.env("DEBIAN_FRONTEND", "noninteractive").args([
        "install",
        "-y",
        "-qq",
        "--no-install-recommends",
    ]);
    run(install.args(packages).arg("fonts-dejavu-core"))
}

#[test]
fn both_fails_if_either_job_does() {
    assert!(both(|| Ok(()), || Ok(())).is_ok());
    assert!(both(|| bail!("one"), || Ok(())).is_err());
    assert!(both(|| Ok(()), || bail!("other")).is_err());
}
