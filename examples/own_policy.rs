//! A policy of one's own, played beside the built-in ones: `cargo run --example own_policy`.

use edgewater::{Deployment, Error, Moment, Policy, Scenario};

/// Leaves everything where it is, and starts afresh only when that would admit more.
pub struct Reluctant;

impl Policy for Reluctant {
    fn act<'p>(&mut self, moment: &Moment<'p>) -> Deployment<'p> {
        let [kept, fresh] = [moment.kept(), Deployment::new(moment.problem())].map(|mut it| {
            it.offer("mcfa").expect("it is built in");
            it
        });
        if fresh.metrics().rejected_apps < kept.metrics().rejected_apps { fresh } else { kept }
    }
}

/// A synthetic day with a peak and failures.
pub fn day() -> Result<Scenario, Error> {
    let timeline = r#"{"timeline": {"duration_s": 86400, "recipes": [
        {"generator": 1, "kind": "daily", "every_s": 7200, "low": 1, "high": 30, "peak_s": 64800},
        {"generator": 1, "kind": "link_failures", "every_s": 200000, "lasts_s": 3600}]},"#;
    Scenario::from_json(&edgewater::generate(7, 30)?.to_json().replacen('{', timeline, 1))
}

fn main() -> Result<(), Error> {
    let scenario = day()?;
    let mut policies: Vec<(&str, Box<dyn Policy>)> = vec![("reluctant", Box::new(Reluctant))];
    for id in ["stay:mcfa", "replan:mcfa", "adaptive"] {
        policies.push((id, edgewater::policy(&scenario, id)?));
    }
    for (name, mut policy) in policies {
        let played = edgewater::play(&scenario, &mut *policy)?;
        println!(
            "{name:12} availability {:.4}, {} migrations",
            played.availability, played.migrations
        );
    }
    Ok(())
}
