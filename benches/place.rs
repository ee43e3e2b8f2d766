//! The native side of the comparison in `core.js`. It prints two median times in milliseconds: of
//! placing and scoring with the four algorithms, and of four runs from the scenario's text to JSON.

use edgewater::{Deployment, Problem, Scenario};
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 101;

fn median_ms(work: impl Fn(&str) -> Result<(), Box<dyn Error>>) -> Result<f64, Box<dyn Error>> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let started = Instant::now();
        for algorithm in ["da", "efda", "mbfd", "mcfa"] {
            work(algorithm)?;
        }
        times.push(started.elapsed());
    }
    times.sort();
    Ok(times[ROUNDS / 2].as_secs_f64() * 1e3)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string("tests/cases/paper-size.json")?;
    let problem = Problem::new(&Scenario::from_json(&text)?)?;
    let placing = median_ms(|algorithm| {
        let mut deployment = Deployment::new(&problem);
        deployment.offer(algorithm)?;
        black_box(serde_json::to_string(&deployment.metrics())?);
        Ok(())
    })?;
    let running = median_ms(|algorithm| {
        let outcome = edgewater::run(&Scenario::from_json(&text)?, algorithm)?;
        black_box(serde_json::to_string(&outcome)?);
        Ok(())
    })?;
    println!("[{placing}, {running}]");
    Ok(())
}
