//! Draws variants of an exercise, so that each student gets their own numbers. The student's name
//! is the seed. Hand-ins are marked by drawing again, so the draws must never change.

use super::exercise::Exercise;
use crate::core::checksum::CRC32;
use crate::core::keyed::inserted;
use crate::core::random::Random;
use crate::core::scenario::Scenario;
use crate::core::units::rounded;

/// If none of this many draws can be solved, the student gets the teacher's own numbers.
const MAX_DRAWS: u64 = 12;

/// A name in the form in which names are compared, without capitals or spaces.
pub(super) fn key(student: &str) -> String {
    student.split_whitespace().collect::<String>().to_lowercase()
}

/// Version 1 told "annlee" from "Ann Lee", and its hand-ins must keep their numbers.
fn seeding_name(exercise: &Exercise, student: &str) -> String {
    match exercise.version {
        1 => student.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
        _ => key(student),
    }
}

/// The student's candidate scenarios, in order. There are none if the exercise has no variants.
pub(super) fn draws<'a>(
    exercise: &'a Exercise,
    base: &'a Scenario,
    student: &str,
) -> impl Iterator<Item = Scenario> + use<'a> {
    let name = seeding_name(exercise, student);
    let seed = CRC32.checksum(format!("{}\n{name}", exercise.id).as_bytes());
    (0..MAX_DRAWS).filter_map(move |draw| {
        let variation = exercise.variants.as_ref()?;
        let mut random = Random::new(seed, "variant", draw);
        let mut scenario = base.clone();
        // Spouts and sinks that share a server move together, which keeps the exercise's shape.
        let servers: Vec<&str> = base.servers().map(|server| &*server.id).collect();
        let mut shuffled = servers.clone();
        if variation.pins {
            for last in (1..servers.len()).rev() {
                shuffled.swap(last, random.below(last + 1));
            }
        }
        let moves: std::collections::BTreeMap<_, _> = inserted(servers.into_iter().zip(shuffled));
        for component in scenario.apps.iter_mut().flat_map(|app| &mut app.components) {
            if let Some(rate) = component.tuples_per_s.as_mut().filter(|_| variation.rates > 0.0) {
                *rate = rounded(*rate * (1.0 + variation.rates * random.between([-1.0, 1.0])), 3);
            }
            if let Some(&moved) = component.server.as_deref().and_then(|pin| moves.get(pin)) {
                component.server = Some(moved.into());
            }
        }
        Some(scenario)
    })
}
