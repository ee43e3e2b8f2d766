//! The adaptive policy. It keeps what still fits, finds room for the rest, and then moves
//! applications and switches servers on and off for as long as that lowers one burden, in which
//! delay, lateness, power and the pauses of moves all count.

mod bench;
mod prices;
mod proposals;

use super::Moment;
use crate::core::model::Deployment;
use bench::Bench;
use proposals::Proposal;

/// A round that changes nothing ends the search, as the first mostly does.
const MOST_ROUNDS: usize = 12;

pub(super) fn deploy<'p>(moment: &Moment<'p>) -> Deployment<'p> {
    let mut bench = Bench::new(moment);
    let problem = moment.problem();
    // Those that ran choose first, so that a newcomer cannot take the room of one that was displaced.
    for ran in [true, false] {
        for app in problem.apps().filter(|&it| moment.before(it).is_some() == ran) {
            if bench.deployment.layout().0[app].is_none() {
                bench.settle(app, &problem.servers().collect::<Vec<_>>(), &Proposal::default());
            }
        }
    }
    for _ in 0..MOST_ROUNDS {
        bench.reprice();
        let mut improved = false;
        for proposal in proposals::promising(&mut bench) {
            improved |= bench.try_out(&proposal);
        }
        if !improved {
            break;
        }
    }
    bench.deployment
}
