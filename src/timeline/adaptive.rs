//! The adaptive policy. It keeps what still fits, and finds room for the rest. It then runs the local
//! search for as long as that lowers one weighted sum of delay, lateness, power and migration.
//!
//! The unit of that sum is an average application's delay. `docs/reference/timeline.md` lists the
//! weights. Stored exercises can ask what this policy does, so its choices must not change.

use super::moment::Moment;
use crate::core::model::{Deployment, Metrics, NodeServers};
use crate::core::progress;
use crate::search::local::{AllowedServers, InsertTogether, LocalSearch, try_promising_ruins};
use crate::search::{
    Evaluator, Lateness, MigrationPrices, Migrations, Objective, Outlay, OutlayModel,
};

/// A round that changes nothing ends the search sooner, and the first one mostly does.
const MOST_ROUNDS: usize = 12;
/// About how much of a moment's time passes before the first round.
const SHARE_OF_ADMITTING: f64 = 0.05;

/// Without a deadline, 1% of power is worth only this many percent of delay. An application with a
/// deadline asks only to be on time, so for it delay is the lesser concern, by the same factor.
const LESSER_CONCERN: f64 = 0.015;
const PRICE_OF_BEING_LATE: f64 = 50.0;
/// Even a migration without a pause is a disturbance.
const PRICE_OF_MOVING_A_BOLT: f64 = 0.015;
/// A second of pause weighs as much as this many seconds at twice the delay.
const WEIGHT_OF_PAUSE: f64 = 220.0;
/// A gain is expected to last this long.
const HORIZON_S: f64 = 3600.0;
/// While something is down it is expected to last less long, since repairs will follow.
const HORIZON_IN_AN_OUTAGE_S: f64 = 600.0;

pub(super) fn deploy<'p>(moment: &Moment<'p>) -> Deployment<'p> {
    let mut deployment = moment.kept();
    // With nothing new to answer, a second search would only make the result depend on idle events.
    if moment.snapshot.is_unchanged {
        return deployment;
    }
    let starts_from_placement =
        moment.at_s() == 0.0 && moment.schedule.starting_placement.is_some();
    if starts_from_placement {
        moment.put_as_started(&mut deployment);
    }
    let problem = moment.problem();
    let evaluator = Evaluator::new(objective(moment, &deployment), deployment);
    let mut search = LocalSearch::new(evaluator, AllowedServers::all(&problem.network));
    let admitting = progress::step(0.0..SHARE_OF_ADMITTING);
    admit_waiting(moment, &mut search);
    drop(admitting);

    // Moves are free at time 0, so a search would replace a starting placement before it had run.
    let rounds = if starts_from_placement { 0 } else { MOST_ROUNDS };
    let _searching = progress::step(SHARE_OF_ADMITTING..1.0);
    // A long moment takes most of its rounds, so its progress counts on all of them.
    for _ in progress::steps(0..rounds) {
        search.evaluator.objective = objective(moment, search.evaluator.deployment());
        if !try_promising_ruins(&mut search) {
            break;
        }
        // The moves may have made room.
        admit_waiting(moment, &mut search);
    }
    Deployment::of(problem, search.evaluator.into_layout())
}

/// Admits the applications that find room. Those that ran before choose first, so that a newcomer
/// cannot take the room of one that was displaced.
fn admit_waiting(moment: &Moment, search: &mut LocalSearch) {
    let problem = moment.problem();
    let mut insertion = InsertTogether { preferred: problem.servers().collect() };
    let mut waiting: Vec<usize> =
        problem.apps().filter(|&app| search.evaluator.layout().0[app].is_none()).collect();
    waiting.sort_by_key(|&app| moment.before(app).is_none());
    for app in progress::steps(waiting) {
        search.admit(app, None, &mut insertion);
    }
}

/// Prices delay and power in inverse proportion to what the deployment has now. So only relative
/// changes count, and no unit matters.
fn objective<'m>(moment: &'m Moment, deployment: &Deployment) -> Objective<'m> {
    let problem = moment.problem();
    let metrics = Metrics::of(deployment, problem.apps.len());
    let mut running_apps = 0.0;
    let mut weight_of_power = 0.0;
    for (app, _) in deployment.layout().placed(problem) {
        let has_deadline = app.deadline_under(problem.model.delay).is_some();
        running_apps += 1.0;
        weight_of_power += if has_deadline { 1.0 } else { LESSER_CONCERN };
    }
    let delay_price = ratio(running_apps, metrics.total_delay).unwrap_or(1.0);
    let price_of_a_watt = ratio(weight_of_power * problem.model.period_s, metrics.energy_j);
    let horizon_s = if moment.has_outage() { HORIZON_IN_AN_OUTAGE_S } else { HORIZON_S };
    Objective {
        outlay_price: price_of_a_watt.unwrap_or(0.0),
        delay_price,
        delay_price_with_deadline: LESSER_CONCERN * delay_price,
        lateness: Lateness::Priced(PRICE_OF_BEING_LATE),
        migration: Some(MigrationPrices {
            per_bolt: PRICE_OF_MOVING_A_BOLT,
            per_second_of_pause: WEIGHT_OF_PAUSE / horizon_s.min(moment.remaining_s()),
            migrations: moment,
        }),
        ..Objective::any_fit(OutlayModel::new(problem, Outlay::Energy))
    }
}

/// Returns `None` if the quotient is 0 or undefined, as it is while nothing runs.
fn ratio(weight: f64, amount: Option<f64>) -> Option<f64> {
    let quotient = weight / amount?;
    quotient.is_normal().then_some(quotient)
}

impl Migrations for Moment<'_> {
    fn moved_bolts(&self, app: usize, placed_on: &NodeServers) -> usize {
        self.migrating_bolts(app, |bolt| placed_on[bolt]).count()
    }

    fn added_pause_s(&self, app: usize, placed_on: &NodeServers) -> f64 {
        Moment::added_pause_s(self, app, |bolt| placed_on[bolt])
    }
}
