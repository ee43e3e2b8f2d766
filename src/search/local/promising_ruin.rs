//! Finds the ruins that look worth trying. Each is judged from a table of what each application
//! would cost on each server while all the others stay, which takes time in proportion to
//! streams × servers.
//!
//! Stored exercises can ask what the adaptive policy does, so these choices must not change.

use super::insert_together::together_on;
use super::ruin::Ruin;
use crate::core::model::ServerIndex;
use crate::core::progress;
use crate::core::scenario::Powered;
use crate::search::evaluator::Evaluator;
use crate::search::objective::Objective;

/// A change must gain more than this, which is more than rounding could.
pub(super) const LEAST_GAIN: f64 = 1e-6;

/// What an admitted application costs where it is, and on each server of the table.
struct Row {
    app: usize,
    hosts: Vec<ServerIndex>,
    cost_here: f64,
    cost_on: Vec<f64>,
}

struct CostTable<'p> {
    objective: Objective<'p>,
    /// The server of each column.
    servers: Vec<ServerIndex>,
    columns_on: Vec<usize>,
    columns_off: Vec<usize>,
    rows: Vec<Row>,
}

struct Estimate {
    ruin: Ruin,
    gain: f64,
}

/// The ruins that are estimated to gain, with the greatest gain first.
pub(super) fn promising_ruins(evaluator: &mut Evaluator) -> Vec<Ruin> {
    let table = CostTable::new(evaluator);
    let mut estimates: Vec<Estimate> = table.rows.iter().map(|row| table.moving(row)).collect();
    estimates.extend(table.columns_off.iter().map(|&column| table.opening(column)));
    if evaluator.problem().model.powered != Powered::All {
        estimates.extend(table.columns_on.iter().flat_map(|&column| table.closing(column)));
    }
    estimates.retain(|it| it.gain > LEAST_GAIN && !it.ruin.apps.is_empty());
    estimates.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    estimates.into_iter().map(|it| it.ruin).collect()
}

/// The servers that host bolts, and of each site's other servers the cheapest and the fastest.
fn servers_to_compare(evaluator: &Evaluator) -> Vec<ServerIndex> {
    let problem = evaluator.problem();
    let model = evaluator.objective.model;
    let mut chosen = Vec::new();
    for site in problem.network.sites() {
        let (used, unused): (Vec<ServerIndex>, Vec<ServerIndex>) =
            site.servers().partition(|&it| evaluator.deployment.bolt_count(it) > 0);
        let unused = || unused.iter().copied();
        let cheapest = unused().min_by(|&a, &b| model.idle_rate(a).total_cmp(&model.idle_rate(b)));
        let fastest = unused().min_by(|&a, &b| problem.speed(b).total_cmp(&problem.speed(a)));
        chosen.extend(used);
        chosen.extend(cheapest);
        if fastest != cheapest {
            chosen.extend(fastest);
        }
    }
    chosen
}

impl<'p> CostTable<'p> {
    fn new(evaluator: &mut Evaluator<'p>) -> Self {
        let problem = evaluator.problem();
        let servers = servers_to_compare(evaluator);
        let mut rows = Vec::new();
        for (index, app) in problem.apps.iter().enumerate() {
            progress::report(index as f64 / problem.apps.len() as f64);
            if app.bolts.is_empty() {
                continue;
            }
            let Some(placed_on) = evaluator.remove(index) else { continue };
            let mut cost_on = Vec::with_capacity(servers.len());
            for &server in &servers {
                let together = together_on(app, server, 0);
                cost_on.push(evaluator.insertion_cost(index, &together).or_infinity());
            }
            rows.push(Row {
                app: index,
                hosts: app.bolts.iter().map(|&bolt| placed_on[bolt]).collect(),
                cost_here: evaluator.insertion_cost(index, &placed_on).or_infinity(),
                cost_on,
            });
            evaluator.insert(index, placed_on);
        }
        let (columns_on, columns_off) =
            (0..servers.len()).partition(|&column| evaluator.deployment.is_on(servers[column]));
        Self { objective: evaluator.objective, servers, columns_on, columns_off, rows }
    }

    fn cost_of_idling(&self, column: usize) -> f64 {
        self.objective.cost_of_idling(self.servers[column])
    }

    /// An application's least cost on a server that is on, other than the closed one.
    fn least_cost(&self, row: &Row, closed: Option<usize>) -> f64 {
        let columns = self.columns_on.iter().filter(|&&column| Some(column) != closed);
        columns.map(|&column| row.cost_on[column]).fold(f64::INFINITY, f64::min)
    }

    /// Moves one application to another server that is on.
    fn moving(&self, row: &Row) -> Estimate {
        let cost_of_being_late = self.objective.cost_of_being_late();
        // An application that is late may be on time once it is split, which the table cannot show.
        let is_on_time = row.cost_here < cost_of_being_late;
        let gain = if is_on_time {
            row.cost_here - self.least_cost(row, None)
        } else {
            cost_of_being_late
        };
        Estimate { ruin: Ruin { apps: vec![row.app], ..Ruin::default() }, gain }
    }

    /// Switches a server on for all the applications that would cost less there.
    fn opening(&self, column: usize) -> Estimate {
        let gainers = || self.rows.iter().filter(|row| row.cost_on[column] < row.cost_here);
        let gains: f64 = gainers().map(|row| row.cost_here - row.cost_on[column]).sum();
        let apps = gainers().map(|row| row.app).collect();
        Estimate {
            ruin: Ruin { apps, closed: None, opened: Some(self.servers[column]) },
            gain: gains - self.cost_of_idling(column),
        }
    }

    /// Empties a server, both without a replacement and with the best one that is off.
    fn closing(&self, column: usize) -> Vec<Estimate> {
        let server = self.servers[column];
        let displaced: Vec<&Row> =
            self.rows.iter().filter(|it| it.hosts.contains(&server)).collect();
        let least_costs: Vec<f64> =
            displaced.iter().map(|row| self.least_cost(row, Some(column))).collect();
        let gain_with = |replacement: Option<usize>| {
            let mut losses = 0.0;
            for (row, &least) in displaced.iter().zip(&least_costs) {
                let least = replacement.map_or(least, |it| least.min(row.cost_on[it]));
                // An application that no single server takes in time may yet be split at no loss.
                if least < row.cost_here + self.objective.cost_of_being_late() / 2.0 {
                    losses += least - row.cost_here;
                }
            }
            let added_idling = replacement.map_or(0.0, |it| self.cost_of_idling(it));
            self.cost_of_idling(column) - added_idling - losses
        };
        let estimate = |replacement: Option<usize>, gain: f64| {
            let apps = displaced.iter().map(|row| row.app).collect();
            let opened = replacement.map(|it| self.servers[it]);
            Estimate { ruin: Ruin { apps, closed: Some(server), opened }, gain }
        };

        let mut estimates = vec![estimate(None, gain_with(None))];
        let replacements = self.columns_off.iter().map(|&it| (it, gain_with(Some(it))));
        if let Some((best, gain)) = replacements.max_by(|(_, a), (_, b)| a.total_cmp(b)) {
            estimates.push(estimate(Some(best), gain));
        }
        estimates
    }
}
