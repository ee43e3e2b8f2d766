//! Insertion that keeps an application's bolts together on one server, and splits them only if it
//! would otherwise be late or not fit. It takes time in proportion to streams × servers, and draws
//! no random numbers.
//!
//! Stored exercises can ask what the adaptive policy does, so these choices must not change.

use super::allowed::AllowedServers;
use super::insertion::{Insertion, Proposal};
use crate::algorithms::{self, Runner};
use crate::core::model::{App, NodeServers, ServerIndex};
use crate::search::evaluator::Evaluator;

/// A split leaves up to this many bolts at the servers of their inputs.
const MOST_BOLTS_AT_INPUTS: usize = 4;
/// These algorithms are asked as a last resort.
const FALLBACK_ALGORITHMS: [&str; 3] = ["da", "mbfd", "mcfa"];

pub(crate) struct InsertTogether {
    /// These servers, in file order, are tried first. The other allowed ones are tried only if that
    /// fails.
    pub preferred: Vec<ServerIndex>,
}

/// An application with its bolts on one server. The exceptions are pinned bolts, and the first
/// `at_inputs` bolts, each of which goes where its first input is.
pub(super) fn together_on(app: &App, server: ServerIndex, at_inputs: usize) -> NodeServers {
    let mut placed_on = app.pins.clone();
    put_together(app, server, at_inputs, &mut placed_on);
    placed_on
}

fn put_together(app: &App, server: ServerIndex, at_inputs: usize, placed_on: &mut NodeServers) {
    for (position, &bolt) in app.bolts.iter().enumerate() {
        let wanted =
            if position < at_inputs { placed_on[app.inputs(bolt)[0].from] } else { server };
        placed_on[bolt] = app.node(bolt).pin().unwrap_or(wanted);
    }
}

impl Insertion for InsertTogether {
    fn propose(
        &mut self,
        evaluator: &mut Evaluator,
        allowed: &mut AllowedServers,
        index: usize,
        _former: Option<&NodeServers>,
    ) -> Option<Proposal> {
        let app = &evaluator.problem().apps[index];
        let cost_of_being_late = evaluator.objective.cost_of_being_late();
        let mut best = Proposal { placed_on: NodeServers::new(), cost: f64::INFINITY };

        let unsplit = 0..1;
        let split = 1..app.bolts.len().min(MOST_BOLTS_AT_INPUTS + 1);
        let mut others = allowed.servers().to_vec();
        others.retain(|it| self.preferred.binary_search(it).is_err());
        let mut placed_on = app.pins.clone();
        for servers in [&self.preferred, &others] {
            for bolts_at_inputs in [unsplit.clone(), split.clone()] {
                for at_inputs in bolts_at_inputs {
                    for &server in servers {
                        put_together(app, server, at_inputs, &mut placed_on);
                        keep_if_cheaper(&mut best, evaluator, index, &placed_on);
                    }
                }
                if best.cost < cost_of_being_late {
                    return Some(best);
                }
            }
        }

        for id in FALLBACK_ALGORITHMS {
            let algorithm = algorithms::find(id, &[]).expect("it is built in");
            let greedy = algorithm.greedy().expect("it is greedy");
            Runner::offer(greedy, &mut evaluator.deployment, index);
            if let Some(placed_on) = evaluator.deployment.take(index) {
                keep_if_cheaper(&mut best, evaluator, index, &placed_on);
            }
        }
        best.cost.is_finite().then_some(best)
    }
}

fn keep_if_cheaper(
    best: &mut Proposal,
    evaluator: &mut Evaluator,
    index: usize,
    placed_on: &NodeServers,
) {
    // While nothing has fitted, the network is likely to be full, and this test is much quicker.
    if best.cost.is_infinite() && has_stream_without_room(evaluator, index, placed_on) {
        return;
    }
    let mut cost = evaluator.insertion_cost(index, placed_on).or_infinity();
    if cost < best.cost {
        cost += cost_of_switching_on(evaluator, index, placed_on);
    }
    if cost < best.cost {
        best.placed_on.clone_from(placed_on);
        best.cost = cost;
    }
}

/// Whether some stream would not fit even without the application's other streams.
fn has_stream_without_room(evaluator: &Evaluator, index: usize, placed_on: &NodeServers) -> bool {
    let loads = evaluator.loads();
    let channels = loads.network.channels();
    evaluator.problem().apps[index].streams.iter().any(|stream| {
        let is_full = |it| loads.channel_load(it) + stream.bps >= channels[it].load_limit;
        let route = loads.network.route(placed_on[stream.from], placed_on[stream.to]);
        route.is_none_or(|mut it| it.any(is_full))
    })
}

/// The cost of the idle rates of the servers that an application's bolts would switch on.
fn cost_of_switching_on(evaluator: &Evaluator, index: usize, placed_on: &NodeServers) -> f64 {
    let objective = &evaluator.objective;
    let hosts = evaluator.problem().bolts(index).iter().map(|&bolt| placed_on[bolt]);
    let mut switched_on: Vec<ServerIndex> =
        hosts.filter(|&server| objective.must_switch_on(evaluator.loads(), server)).collect();
    switched_on.sort_unstable();
    switched_on.dedup();
    let idle_rate: f64 = switched_on.iter().map(|&it| objective.model.idle_rate(it)).sum();
    objective.outlay_price * idle_rate
}
