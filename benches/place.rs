//! The native side of `core.js`: the calls that the page makes to place the paper-size case.
//! Prints their median time in milliseconds.

use edgewater::internal::Session;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scenario = std::fs::read_to_string("tests/cases/paper-size.json")?;
    let setting = format!(r#"{{"scenario": {scenario}, "what_if": {{}}}}"#);
    let mut times = Vec::new();
    for _ in 0..301 {
        // A session would reuse its last runs.
        let mut session = Session::default();
        session.call("open", &setting, Vec::new())?;
        let started = Instant::now();
        for id in ["\"da\"", "\"efda\"", "\"mbfd\"", "\"mcfa\""] {
            session.call("place", id, Vec::new())?;
        }
        times.push(started.elapsed());
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64() * 1e3);
    Ok(())
}
