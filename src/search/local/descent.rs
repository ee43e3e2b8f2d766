//! One round of ruin and recreate that accepts only improvements, and draws no random numbers.
//!
//! Stored exercises can ask what the adaptive policy does, so these choices must not change.

use super::insert_together::InsertTogether;
use super::promising_ruin::{LEAST_GAIN, promising_ruins};
use super::ruin::Ruin;
use super::search::LocalSearch;
use super::total_cost::TotalCost;
use crate::core::model::ServerIndex;
use crate::core::progress;

/// A ruin is recreated up to this many times, each time without the servers that the last try filled.
const MOST_TRIES: usize = 3;
/// About how much of a round's time goes into finding the ruins.
const SHARE_OF_FINDING: f64 = 0.25;

/// Tries every promising ruin, and keeps each result that lowers the total cost. Says whether any did.
pub(crate) fn try_promising_ruins(search: &mut LocalSearch) -> bool {
    let mut cost = TotalCost::new(&mut search.evaluator);
    let mut has_improved = false;
    let finding = progress::step(0.0..SHARE_OF_FINDING);
    let ruins = promising_ruins(&mut search.evaluator);
    drop(finding);
    let _trying = progress::step(SHARE_OF_FINDING..1.0);
    for ruin in progress::weighted_steps(ruins, |ruin| ruin.apps.len() as f64) {
        cost.linearise_if_due(&search.evaluator);
        has_improved |= try_ruin(search, &ruin, &mut cost);
    }
    // An empty ruin allows every server again.
    search.ruin(&Ruin::default());
    has_improved
}

/// Says whether it lowered the cost. Otherwise the placement stays as it was.
fn try_ruin<'p>(search: &mut LocalSearch<'p>, ruin: &Ruin, cost: &mut TotalCost<'p>) -> bool {
    let before = search.evaluator.save(&ruin.apps);
    let servers = search.evaluator.problem().servers();
    let is_open = |&server: &ServerIndex| {
        let is_on = search.evaluator.deployment.is_on(server) || Some(server) == ruin.opened;
        is_on && Some(server) != ruin.closed
    };
    let mut insertion = InsertTogether { preferred: servers.filter(is_open).collect() };
    for _ in 0..MOST_TRIES {
        search.ruin(ruin);
        let all_fit = ruin.apps.iter().all(|&app| search.admit(app, None, &mut insertion));
        let evaluator = &mut search.evaluator;
        if all_fit && cost.accept_if_lower(evaluator, &before, LEAST_GAIN) {
            return true;
        }
        // Each application chose what is best for itself, which may cost the others more than it
        // gains. The next try avoids the servers that they chose.
        let tried: Vec<(ServerIndex, u32)> = insertion
            .preferred
            .iter()
            .map(|&it| (it, evaluator.deployment.bolt_count(it)))
            .collect();
        evaluator.put_back(&before);
        let not_chosen = tried.iter().filter(|it| it.1 <= evaluator.deployment.bolt_count(it.0));
        insertion.preferred = not_chosen.map(|it| it.0).collect();
        if !all_fit || insertion.preferred.len() == tried.len() || insertion.preferred.is_empty() {
            break;
        }
    }
    false
}
