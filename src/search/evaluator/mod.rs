//! The incremental evaluator, which holds the placement that a search is changing.
//!
//! It says what adding one application would cost under an [`Objective`], in time that depends on
//! that application and not on the whole placement. The effect on the other applications comes from
//! running totals: `congestion` has them for delay, and `deadlines` for lateness. Each is kept only
//! if the objective needs it.

mod congestion;
mod deadlines;
mod footprint;
mod linearised;

pub(super) use footprint::Footprint;
pub(super) use linearised::LinearisedCost;

use super::objective::{Congestion, Lateness, Objective};
use super::score::Shortfall;
use super::work::WORK_PER_SOLUTION;
use crate::core::model::{
    App, ChannelIndex, Deployment, Layout, Loads, LoadsCheckpoint, Node, NodeIndex, NodeServers,
    PerNode, Problem, ServerIndex,
};
use congestion::{CongestionWeights, cost_of_load};
use deadlines::{DeadlineWatch, WatchMark};

/// A stream without a route counts as this much overload, which is worse than any full channel.
const OVERLOAD_WITHOUT_ROUTE: f64 = 1e6;

#[derive(Clone)]
pub(crate) struct Evaluator<'p> {
    /// Its prices may change at any time. Its kinds of lateness and congestion must stay.
    pub objective: Objective<'p>,
    /// Applications must come and go through `insert` and `remove`, which keep the totals in step.
    pub(super) deployment: Deployment<'p>,
    /// The work done so far.
    pub(super) work: u64,
    congestion: Option<CongestionWeights>,
    deadlines: DeadlineWatch<'p>,
    /// The work of visiting the whole placement, as it was at the start.
    size: u64,
    /// This list is reused from one application to the next.
    delays: PerNode<f64>,
}

/// What adding an application would cost. The fields are compared in order, so anything that fits
/// is better than anything that does not.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct InsertionCost {
    /// This is 0 if the application fits. Otherwise, the greater it is, the worse the misfit.
    overload: f64,
    pub cost: f64,
}

impl InsertionCost {
    pub(super) fn fits(self) -> bool {
        self.overload == 0.0
    }

    /// The cost, or infinity if the application does not fit.
    pub(super) fn or_infinity(self) -> f64 {
        if self.fits() { self.cost } else { f64::INFINITY }
    }
}

/// A state that the evaluator can return to, until the next `insert` or `remove`.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    loads: LoadsCheckpoint,
    deadlines: WatchMark,
}

/// What it takes to undo any moves of some applications, to the bit.
pub(super) struct SavedApps<'p> {
    pub apps: Vec<usize>,
    placed_on: Vec<Option<NodeServers>>,
    loads: Loads<'p>,
}

impl<'p> Evaluator<'p> {
    pub(crate) fn new(objective: Objective<'p>, deployment: Deployment<'p>) -> Self {
        let problem = objective.problem();
        let network = &problem.network;
        let loads = &deployment.loads;
        let placed = || {
            let apps = deployment.layout().0.iter().enumerate();
            apps.filter_map(|(index, placed_on)| Some((index, placed_on.as_ref()?)))
        };

        let congestion = match objective.congestion {
            Congestion::Ignored => None,
            Congestion::Barrier { weight, packs_servers } => {
                Some(CongestionWeights::barrier(network, weight, packs_servers))
            }
            Congestion::DelayOfOthers => {
                let mut weights = CongestionWeights::zero(problem);
                for (index, placed_on) in placed() {
                    weights.add(loads, index, &problem.apps[index], placed_on);
                }
                Some(weights)
            }
        };

        let resources = (network.servers().len() + network.channels().len()) as u64;
        let mut size = if congestion.is_some() { resources / 4 } else { resources };
        for (index, placed_on) in placed() {
            size += work_to_visit(&objective, &problem.apps[index], placed_on);
        }

        let mut deadlines = DeadlineWatch::default();
        if objective.lateness == Lateness::ComesFirst {
            for (index, placed_on) in placed() {
                deadlines.add(loads, &problem.apps[index], placed_on);
            }
            deadlines.update(loads, Footprint::EVERYTHING, &mut size);
            deadlines.commit();
        }
        let delays = PerNode::new();
        Self { objective, deployment, work: size, congestion, deadlines, size, delays }
    }

    pub(super) fn of_layout(objective: Objective<'p>, layout: Layout) -> Self {
        Self::new(objective, Deployment::of(objective.problem(), layout))
    }

    /// An evaluator of a network on which nothing runs.
    pub(super) fn empty(objective: Objective<'p>) -> Self {
        Self::new(objective, Deployment::new(objective.problem()))
    }

    pub(super) fn problem(&self) -> &'p Problem {
        self.objective.problem()
    }

    pub(crate) fn deployment(&self) -> &Deployment<'p> {
        &self.deployment
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.deployment.layout()
    }

    pub(crate) fn into_layout(self) -> Layout {
        self.deployment.into_layout()
    }

    #[inline]
    pub(super) fn loads(&self) -> &Loads<'p> {
        &self.deployment.loads
    }

    /// The work of scoring the whole placement from nothing.
    pub(super) fn work_to_score_all(&self) -> u64 {
        self.size + WORK_PER_SOLUTION
    }

    // Changing the placement.

    /// Adds an application that is not admitted. The caller knows that it fits.
    pub(super) fn insert(&mut self, index: usize, placed_on: NodeServers) {
        self.deployment.put(index, placed_on);
        self.add_to_totals(index);
    }

    /// Adds an application that is not admitted if it fits, and says whether it did.
    pub(super) fn try_insert(&mut self, index: usize, placed_on: &NodeServers) -> bool {
        let fits = self.deployment.try_put(index, placed_on).is_ok();
        if fits {
            self.add_to_totals(index);
        }
        fits
    }

    fn add_to_totals(&mut self, index: usize) {
        let app = &self.problem().apps[index];
        let loads = &self.deployment.loads;
        let placed_on = self.deployment.layout().0[index].as_ref().expect("it was just added");
        // Congestion weights need a second pass over the routes.
        let passes = if self.congestion.is_some() { 2 } else { 1 };
        self.work += passes * work_to_visit(&self.objective, app, placed_on);
        if let Some(weights) = &mut self.congestion
            && self.objective.congestion == Congestion::DelayOfOthers
        {
            weights.add(loads, index, app, placed_on);
        }
        if self.objective.lateness == Lateness::ComesFirst {
            let changed = Footprint::of(loads.network, app, placed_on);
            self.deadlines.add(loads, app, placed_on);
            self.deadlines.update(loads, changed, &mut self.work);
            self.deadlines.commit();
        }
    }

    /// Takes an application off, and returns where it was. Returns `None` if it was not admitted.
    pub(super) fn remove(&mut self, index: usize) -> Option<NodeServers> {
        let app = &self.problem().apps[index];
        let placed_on = self.deployment.layout().0[index].as_ref()?;
        if let Some(weights) = &mut self.congestion
            && self.objective.congestion == Congestion::DelayOfOthers
        {
            weights.remove(&self.deployment.loads, index, app, placed_on);
        }
        let placed_on = self.deployment.take(index)?;
        if self.objective.lateness == Lateness::ComesFirst {
            let loads = &self.deployment.loads;
            let changed = Footprint::of(loads.network, app, &placed_on);
            self.deadlines.remove(app);
            self.deadlines.update(loads, changed, &mut self.work);
            self.deadlines.commit();
        }
        Some(placed_on)
    }

    /// Unlike a clone, this takes no time for the other applications.
    pub(super) fn save(&self, apps: &[usize]) -> SavedApps<'p> {
        let placed_on = apps.iter().map(|&app| self.layout().0[app].clone()).collect();
        SavedApps { apps: apps.to_vec(), placed_on, loads: self.loads().clone() }
    }

    /// Puts applications back where they were. No other may have moved since they were saved.
    pub(super) fn put_back(&mut self, saved: &SavedApps<'p>) {
        for (&app, placed_on) in saved.apps.iter().zip(&saved.placed_on) {
            if self.layout().0[app] != *placed_on {
                self.remove(app);
                if let Some(placed_on) = placed_on {
                    self.insert(app, placed_on.clone());
                }
            }
        }
        // Removing subtracts, which leaves rounding errors behind.
        self.deployment.loads.clone_from(&saved.loads);
    }

    // Scoring whole applications.

    /// The cost of the whole placement. It takes time in proportion to all of it.
    pub(super) fn total_cost(&mut self) -> f64 {
        let mut cost = self.outlay_cost();
        for index in self.problem().apps() {
            cost += self.own_cost_of(index);
        }
        cost
    }

    fn outlay_cost(&self) -> f64 {
        let Objective { model, outlay_price, .. } = self.objective;
        outlay_price * model.total(self.loads()) / model.period()
    }

    /// The cost of an admitted application's delay, lateness and migration as things stand. It is 0
    /// for an application that is not admitted.
    pub(super) fn own_cost_of(&mut self, index: usize) -> f64 {
        let Some(placed_on) = &self.deployment.layout().0[index] else { return 0.0 };
        self.work += self.size / self.problem().apps.len() as u64 / 2 + 1;
        own_cost(&self.objective, &self.deployment.loads, index, placed_on, &mut self.delays)
    }

    /// What an application adds to the outlay's rate, without idle rates. It is 0 unless it is admitted.
    pub(super) fn rate_of(&self, index: usize) -> f64 {
        let Some(placed_on) = &self.deployment.layout().0[index] else { return 0.0 };
        self.objective.model.app_rate(self.loads(), &self.problem().apps[index], placed_on)
    }

    /// What it would cost to add an application that is not admitted, on these servers. That leaves
    /// out the idle rate of any server that it would switch on. Nothing changes.
    pub(super) fn insertion_cost(
        &mut self,
        index: usize,
        placed_on: &NodeServers,
    ) -> InsertionCost {
        let app = &self.problem().apps[index];
        let checkpoint = self.deployment.loads.checkpoint();
        self.work += app.streams.len() as u64;
        let mut result = match self.congestion {
            Some(_) => self.add_load_at_marginal_cost(app, placed_on),
            None => self.add_load_at_outlay(app, placed_on),
        };
        if result.fits() {
            let loads = &self.deployment.loads;
            result.cost += own_cost(&self.objective, loads, index, placed_on, &mut self.delays);
        }
        self.deployment.loads.undo(checkpoint);
        result
    }

    fn add_load_at_outlay(&mut self, app: &App, placed_on: &NodeServers) -> InsertionCost {
        if !self.deployment.loads.add_app(app, placed_on) {
            return InsertionCost { overload: 1.0, cost: 0.0 };
        }
        let rate = self.objective.model.app_rate(self.loads(), app, placed_on);
        InsertionCost { overload: 0.0, cost: self.objective.outlay_price * rate }
    }

    /// Adds one bolt or stream at a time, since each raises the cost of congestion for the next.
    fn add_load_at_marginal_cost(&mut self, app: &App, placed_on: &NodeServers) -> InsertionCost {
        let network = &self.problem().network;
        let mut overload = 0.0;
        let mut cost = 0.0;
        for &bolt in &app.bolts {
            let server = placed_on[bolt];
            let bolt = app.node(bolt);
            match self.marginal_cost_of_bolt(server, bolt) {
                Some(added) => cost += added,
                None => overload += 1.0 + bolt.demand / network.servers()[server].cycles_per_s,
            }
            self.deployment.loads.add_work(server, bolt);
        }
        for stream in &app.streams {
            let from = placed_on[stream.from];
            let to = placed_on[stream.to];
            if from == to {
                continue;
            }
            let Some(route) = network.route(from, to) else {
                overload += OVERLOAD_WITHOUT_ROUTE;
                continue;
            };
            self.work += 2 * route.len() as u64;
            for channel in route {
                let capacity = network.channels()[channel].bps;
                let free = capacity - self.loads().channel_load(channel);
                if stream.bps
                    < network.channels()[channel].load_limit - self.loads().channel_load(channel)
                {
                    cost += cost_of_load(self.weight_of_channel(channel), free, stream.bps)
                        + self.objective.cost_per_bps(channel) * stream.bps;
                } else {
                    overload += 1.0 + stream.bps / capacity;
                }
            }
            self.deployment.loads.add_stream(stream, placed_on);
        }
        InsertionCost { overload, cost }
    }

    // Scoring single bolts and streams.

    /// The cost in congestion and outlay of a bolt on a server, or `None` if it does not fit there.
    #[inline]
    pub(super) fn marginal_cost_of_bolt(&self, server: ServerIndex, bolt: &Node) -> Option<f64> {
        let free = self.problem().speed(server) - self.loads().server_load(server);
        // The cost divides by what is left, which can round to nothing even though the bolt fits.
        let fits = self.loads().may_host(server, bolt) && bolt.demand < free;
        fits.then(|| {
            let weight = self.congestion.as_ref().map_or(0.0, |it| it.of_server(server));
            cost_of_load(weight, free, bolt.demand)
                + self.objective.cost_of_demand(self.loads(), server, bolt.demand)
        })
    }

    /// The cost in congestion and outlay of each further bit a second on a channel with this much
    /// free capacity. It holds while the added traffic is small beside that capacity.
    #[inline]
    pub(super) fn marginal_cost_per_bps(&self, channel: ChannelIndex, free: f64) -> f64 {
        self.weight_of_channel(channel) / (free * free) + self.objective.cost_per_bps(channel)
    }

    #[inline]
    fn weight_of_channel(&self, channel: ChannelIndex) -> f64 {
        self.congestion.as_ref().map_or(0.0, |it| it.of_channel(channel))
    }

    /// Whether a node was on a critical path when its application was removed. It is taken to be
    /// if that is not known.
    pub(super) fn was_critical(&self, index: usize, node: NodeIndex) -> bool {
        self.congestion.as_ref().is_none_or(|it| it.was_critical(index, node))
    }

    // Trying partial placements. Branch and bound adds their loads itself, and takes them back.

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { loads: self.loads().checkpoint(), deadlines: self.deadlines.mark() }
    }

    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        self.deployment.loads.undo(checkpoint.loads);
        self.deadlines.undo(checkpoint.deadlines);
    }

    /// How much later the other applications are for the load of this partly placed one.
    pub(super) fn harm_to_others(&mut self, app: &App, placed_on: &NodeServers) -> Shortfall {
        if self.deadlines.count() == 0 {
            return Shortfall::NONE;
        }
        let loads = &self.deployment.loads;
        let changed = Footprint::of(loads.network, app, placed_on);
        self.deadlines.added_shortfall(loads, changed, &mut self.work)
    }

    /// Counts an application that is now wholly among the loads as one of the others, until an
    /// earlier checkpoint is restored.
    pub(super) fn count_as_placed(&mut self, app: &'p App, placed_on: &NodeServers) {
        self.work += 8 + self.deadlines.count() as u64 / 4;
        if self.objective.lateness == Lateness::ComesFirst {
            let loads = &self.deployment.loads;
            let changed = Footprint::of(loads.network, app, placed_on);
            self.deadlines.add(loads, app, placed_on);
            self.deadlines.update(loads, changed, &mut self.work);
        }
    }
}

/// The cost of the delay, lateness and migration of an application that is among the loads.
#[inline]
fn own_cost(
    objective: &Objective,
    loads: &Loads,
    index: usize,
    placed_on: &NodeServers,
    delays: &mut PerNode<f64>,
) -> f64 {
    let app = &objective.problem().apps[index];
    let mut cost = 0.0;
    if objective.depends_on_delay_of(app) {
        loads.app_delays(app, placed_on, delays);
        cost = objective.cost_of_delays(loads, app, placed_on, delays);
    }
    if let Some(prices) = objective.migration {
        cost += prices.per_second_of_pause * prices.migrations.added_pause_s(index, placed_on);
        cost += prices.per_bolt * prices.migrations.moved_bolts(index, placed_on) as f64;
    }
    cost
}

/// The work of one pass over an application. Congestion is weighed channel by channel, so there the
/// length of each route counts.
fn work_to_visit(objective: &Objective, app: &App, placed_on: &NodeServers) -> u64 {
    if objective.congestion == Congestion::Ignored {
        return 4 * app.streams.len() as u64;
    }
    let mut work = 0;
    for stream in &app.streams {
        let route = objective.problem().network.route(placed_on[stream.from], placed_on[stream.to]);
        work += 2 + 2 * route.map_or(0, |it| it.len() as u64);
    }
    work
}
