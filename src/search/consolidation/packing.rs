//! A placement that may be overloaded or late, at a penalty. Servers can only be filled completely
//! by passing through such placements.
//!
//! A move is scored in three stages of rising effort: the outlay and the servers, then the channels,
//! then the deadlines. It is dropped as soon as the later stages could not make up for the earlier.

use super::changes::{Bolt, Shift};
use super::lateness::{Lateness, RouteChange, State};
use crate::core::model::{
    App, ChannelIndex, Layout, Loads, Node, NodeIndex, NodeServers, PerChannel, PerServer, PerSite,
    Resource, ServerIndex, Stream, greater,
};
use crate::search::outlay::OutlayModel;
use typed_index_collections::ti_vec;

/// Loads count as too high from this share of their limit, since the evaluator rounds differently.
const NEARLY_ALL: f64 = 1.0 - 1e-9;
/// The least overload counts as this share of a typical load, so that it is worth removing.
const LEAST_OVERLOAD: f64 = 0.1;

const UNKNOWN: [f64; 2] = [-1.0; 2];

/// The penalty, as a rate of outlay, for overloading each resource by a typical bolt or stream, and
/// for each application's lateness.
pub(super) struct Weights {
    cycles: PerServer<f64>,
    memory: PerServer<f64>,
    channels: PerChannel<f64>,
    lateness: Vec<f64>,
}

impl Weights {
    pub(super) fn all(model: OutlayModel, weight: f64) -> Self {
        let network = &model.problem.network;
        Self {
            cycles: ti_vec![weight; network.servers().len()],
            memory: ti_vec![weight; network.servers().len()],
            channels: ti_vec![weight; network.channels().len()],
            lateness: vec![weight; model.problem.apps.len()],
        }
    }
}

/// What all the packings of one problem share.
pub(super) struct Tables {
    /// The reciprocals of a typical bolt's demand and memory, and of a typical stream's traffic.
    per_demand: f64,
    per_memory: f64,
    per_traffic: f64,
    /// The mean idle rate of a server.
    pub idle_rate: f64,
    /// A typical stream on a typical link costs this share of that rate, beside any true charge. So
    /// streams stay short even where that saves nothing, which leaves room on the links and time to spare.
    pub traffic_bias: f64,
    /// What a channel's bias is for each bit a second, before it is divided by the channel's capacity.
    bias_unit: f64,
    /// The rate of one bit a second between two sites, and its bias if `traffic_bias` is 1. A row
    /// is empty, and an entry `UNKNOWN`, until it is asked for.
    route_rates: PerSite<PerSite<[f64; 2]>>,
}

impl Tables {
    pub(super) fn new(model: OutlayModel) -> Self {
        fn per_typical(values: &mut dyn Iterator<Item = f64>) -> f64 {
            let add = |(count, sum), value| (count + 1.0, sum + value);
            let (count, sum) = values.filter(|&it| it > 0.0).fold((0.0, 0.0), add);
            if sum > 0.0 { count / sum } else { 1.0 }
        }
        let apps = &model.problem.apps;
        let nodes = || apps.iter().flat_map(|app| &app.nodes);
        let streams = apps.iter().flat_map(|app| &app.streams);
        let network = &model.problem.network;
        let idle_rates: f64 = model.problem.servers().map(|it| model.idle_rate(it)).sum();
        let idle_rate = idle_rates / network.servers().len() as f64;
        let idle_rate = if idle_rate.is_normal() { idle_rate } else { 1.0 };
        let per_traffic = per_typical(&mut streams.map(|it| it.bps));
        let capacity =
            per_typical(&mut network.link_ends().keys().map(|it| 1.0 / network.channels()[it].bps));
        Self {
            idle_rate,
            traffic_bias: 0.0,
            bias_unit: idle_rate * per_traffic * capacity,
            per_demand: per_typical(&mut nodes().map(|it| it.demand)),
            per_memory: per_typical(&mut nodes().map(Node::memory_bytes)),
            per_traffic,
            route_rates: ti_vec![PerSite::new(); model.problem.network.sites().len()],
        }
    }

    /// The rate of one bit a second between two servers. It is infinite without a route.
    #[inline(always)]
    pub(super) fn route_rate(
        &mut self,
        model: OutlayModel,
        from: ServerIndex,
        to: ServerIndex,
    ) -> f64 {
        let network = &model.problem.network;
        let [rate, bias] = match self.route_rates[network.site_of(from)].get(network.site_of(to)) {
            Some(&rates) if rates[0] >= 0.0 => rates,
            _ => self.find_route_rate(model, from, to),
        };
        rate + self.traffic_bias * bias
    }

    #[cold]
    fn find_route_rate(
        &mut self,
        model: OutlayModel,
        from: ServerIndex,
        to: ServerIndex,
    ) -> [f64; 2] {
        let network = &model.problem.network;
        let route = network.route(from, to);
        let mut rates = [if route.is_some() { 0.0 } else { f64::INFINITY }, 0.0];
        for channel in route.into_iter().flatten().filter(|&it| network.link_of(it).is_some()) {
            rates[0] += model.rate_per_bps(channel);
            rates[1] += self.bias_unit / network.channels()[channel].bps;
        }
        let row = &mut self.route_rates[network.site_of(from)];
        row.resize(network.sites().len(), UNKNOWN);
        row[network.site_of(to)] = rates;
        rates
    }
}

/// How far a load is above its limit, in typical loads.
#[inline(always)]
fn overload(load: f64, limit: f64, per_typical: f64) -> f64 {
    if load > limit { LEAST_OVERLOAD + (load - limit) * per_typical } else { 0.0 }
}

/// The running totals of one server.
#[derive(Clone, Copy, Default)]
struct Host {
    demand: f64,
    memory: f64,
    bolts: i32,
    /// What it costs to have any bolt here. It is 0 if the server is on anyway.
    idle_rate: f64,
    /// Its rate and its penalties.
    cost: f64,
}

/// What is wrong with a packing.
pub(super) struct Faults {
    /// All overload and lateness, in typical bolts. It is 0 if the packing fits and is on time.
    pub amount: f64,
    /// The bolts that have a part in it.
    pub bolts: Vec<Bolt>,
}

pub(super) struct Packing<'p> {
    pub model: OutlayModel<'p>,
    /// A rejected application has no servers here.
    pub placed_on: Vec<NodeServers>,
    pub bolts_on: PerServer<Vec<Bolt>>,
    pub work: u64,
    tables: &'p mut Tables,
    weights: &'p mut Weights,
    hosts: PerServer<Host>,
    is_always_on: PerServer<bool>,
    loads: Loads<'p>,
    channel_penalty: f64,
    lateness: Lateness,
    /// The hosts as they were before the move that is being scored.
    hosts_before: Vec<(ServerIndex, Host)>,
    /// The traffic that this move adds to each channel, and the channels where that may not be 0.
    added_traffic: PerChannel<f64>,
    crossed: Vec<ChannelIndex>,
}

impl<'p> Packing<'p> {
    /// Every stream must have a route. Each application is late beyond its entry in `most_delays`.
    /// The `prepaid` servers count as on, so that the first bolt on one need not pay for all.
    pub(super) fn new(
        model: OutlayModel<'p>,
        layout: Layout,
        most_delays: &[f64],
        prepaid: &[ServerIndex],
        tables: &'p mut Tables,
        weights: &'p mut Weights,
    ) -> Self {
        let problem = model.problem;
        let network = &problem.network;
        let mut loads = Loads::new(problem);
        for (app, _) in layout.placed(problem) {
            loads.add_pins(app);
        }
        let is_always_on: PerServer<bool> = loads.servers_on().collect();
        let mut hosts = ti_vec![Host::default(); network.servers().len()];
        for server in problem.servers().filter(|&it| !is_always_on[it]) {
            hosts[server].idle_rate = model.idle_rate(server);
        }
        for &server in prepaid {
            hosts[server].idle_rate = 0.0;
        }

        let mut work = (2 * hosts.len() + network.channels().len()) as u64;
        let mut bolts_on: PerServer<Vec<Bolt>> = ti_vec![Vec::new(); hosts.len()];
        for (index, (app, placed_on)) in problem.apps.iter().zip(&layout.0).enumerate() {
            let Some(placed_on) = placed_on else { continue };
            loads.add_app(app, placed_on);
            loads.commit();
            work += (4 + network.sites().len() as u64 / 100) * app.streams.len() as u64;
            for &node in &app.bolts {
                let host = &mut hosts[placed_on[node]];
                host.demand += app.node(node).demand;
                host.memory += app.node(node).memory_bytes();
                host.bolts += 1;
                bolts_on[placed_on[node]].push(Bolt { app: index, node });
            }
        }
        Self {
            model,
            lateness: Lateness::new(problem, &layout, most_delays),
            placed_on: layout.0.into_iter().map(Option::unwrap_or_default).collect(),
            bolts_on,
            work,
            tables,
            weights,
            hosts,
            is_always_on,
            loads,
            channel_penalty: 0.0,
            hosts_before: Vec::new(),
            added_traffic: ti_vec![0.0; network.channels().len()],
            crossed: Vec::new(),
        }
    }

    pub(super) fn layout(&self) -> Layout {
        Layout(self.placed_on.iter().map(|it| (!it.is_empty()).then(|| it.clone())).collect())
    }

    #[inline(always)]
    pub(super) fn app(&self, bolt: Bolt) -> &'p App {
        &self.model.problem.apps[bolt.app]
    }

    #[inline(always)]
    pub(super) fn node(&self, bolt: Bolt) -> &'p Node {
        self.app(bolt).node(bolt.node)
    }

    #[inline(always)]
    pub(super) fn server_of(&self, bolt: Bolt) -> ServerIndex {
        self.placed_on[bolt.app][bolt.node]
    }

    /// Whether a bolt can go on a server without paying for switching it on.
    #[inline(always)]
    pub(super) fn is_open(&self, server: ServerIndex) -> bool {
        self.hosts[server].bolts > 0 || self.hosts[server].idle_rate == 0.0
    }

    /// Whether a server would be overloaded with this much more.
    #[inline(always)]
    pub(super) fn lacks_room(&self, server: ServerIndex, demand: f64, memory: f64) -> bool {
        let host = &self.hosts[server];
        self.server_overloads(server, host.demand + demand, host.memory + memory) != [0.0; 2]
    }

    /// The rate of the outlay, without any penalty.
    pub(super) fn rate(&self) -> f64 {
        let mut rate = self.traffic_rate();
        for (server, host) in self.hosts.iter_enumerated() {
            if host.bolts > 0 || self.is_always_on[server] {
                rate += self.model.idle_rate(server) + self.model.load_rate(server, host.demand);
            }
        }
        rate
    }

    /// The part of that which the servers' loads add.
    pub(super) fn load_rate(&self) -> f64 {
        self.hosts
            .iter_enumerated()
            .map(|(server, host)| self.model.load_rate(server, host.demand))
            .sum()
    }

    /// The channels' part of that.
    pub(super) fn traffic_rate(&self) -> f64 {
        let channels = self.added_traffic.keys();
        channels.map(|it| self.loads.channel_load(it) * self.model.rate_per_bps(it)).sum()
    }

    // Penalties.

    /// The overloads of a server's processors and of its memory.
    #[inline(always)]
    fn server_overloads(&self, server: ServerIndex, demand: f64, memory: f64) -> [f64; 2] {
        let limit = |resource| self.loads.network.load_limit(resource);
        [
            overload(demand, limit(Resource::Server(server)) * NEARLY_ALL, self.tables.per_demand),
            overload(memory, limit(Resource::Memory(server)), self.tables.per_memory),
        ]
    }

    #[inline(always)]
    fn channel_overload(&self, channel: ChannelIndex) -> f64 {
        let limit = self.loads.network.load_limit(Resource::Channel(channel)) * NEARLY_ALL;
        overload(self.loads.channel_load(channel), limit, self.tables.per_traffic)
    }

    #[inline(always)]
    fn cost_of_host(&self, server: ServerIndex, host: &Host) -> f64 {
        if host.bolts == 0 {
            return 0.0;
        }
        let [cycles, memory] = self.server_overloads(server, host.demand, host.memory);
        host.idle_rate
            + self.model.load_rate(server, host.demand)
            + cycles * self.weights.cycles[server]
            + memory * self.weights.memory[server]
    }

    /// Finds what is wrong, and lets `adapt` change each weight. That is told whether the weight's
    /// own constraint is broken, and whether any of its kind is. No move is scored before this.
    pub(super) fn review(&mut self, adapt: &dyn Fn(&mut f64, bool, bool)) -> Faults {
        let overloads =
            |(server, host): (_, &Host)| self.server_overloads(server, host.demand, host.memory);
        let (cycles, memory): (Vec<f64>, Vec<f64>) =
            self.hosts.iter_enumerated().map(overloads).map(Into::into).unzip();
        let channels: Vec<f64> =
            self.added_traffic.keys().map(|it| self.channel_overload(it)).collect();
        let Self { model, lateness, loads, placed_on, bolts_on, work, .. } = self;
        let state = State { problem: model.problem, loads, placed_on, bolts_on };
        let lateness = lateness.measure(state, work);

        let mut amount = 0.0;
        for (weights, faults) in [
            (&mut self.weights.cycles.raw, &cycles),
            (&mut self.weights.memory.raw, &memory),
            (&mut self.weights.channels.raw, &channels),
            (&mut self.weights.lateness, &lateness),
        ] {
            let sum: f64 = faults.iter().sum();
            for (weight, &fault) in weights.iter_mut().zip(faults) {
                adapt(weight, fault > 0.0, sum > 0.0);
            }
            amount += sum;
            self.work += faults.len() as u64 / 2;
        }
        for server in self.hosts.keys() {
            self.hosts[server].cost = self.cost_of_host(server, &self.hosts[server]);
        }
        self.channel_penalty =
            channels.iter().zip(&self.weights.channels).map(|(it, weight)| it * weight).sum();
        self.lateness.weigh(&self.weights.lateness);

        let mut bolts = Vec::new();
        for (server, hosted) in self.bolts_on.iter().enumerate().filter(|_| amount > 0.0) {
            let is_overloaded = cycles[server] + memory[server] > 0.0;
            self.work += hosted.len() as u64 * if self.channel_penalty > 0.0 { 4 } else { 1 } / 2;
            bolts.extend(hosted.iter().filter(|&&bolt| {
                is_overloaded
                    || lateness[bolt.app] > 0.0
                    || self.channel_penalty > 0.0 && self.crosses_any(bolt, &channels)
            }));
        }
        Faults { amount, bolts }
    }

    /// Whether one of a bolt's streams crosses a channel whose overload is above 0.
    fn crosses_any(&self, bolt: Bolt, overloads: &[f64]) -> bool {
        let app = self.app(bolt);
        let placed_on = &self.placed_on[bolt.app];
        let route = |it: &Stream| self.loads.network.route(placed_on[it.from], placed_on[it.to]);
        let routes = app.inputs(bolt.node).iter().chain(app.outputs(bolt.node)).filter_map(route);
        routes.flatten().any(|channel| overloads[usize::from(channel)] > 0.0)
    }

    // Moves. No bolt may be in a move twice.

    /// What a move would add to the outlay's rate and to the servers' penalties. It is not finite
    /// if a stream would have no route.
    pub(super) fn estimate(&mut self, shifts: &[Shift]) -> f64 {
        let added = self.shift_bolts(shifts);
        self.take_back(shifts);
        added
    }

    /// Makes a move if it adds less than `most` to the rate and the penalties. Says whether it did.
    #[inline]
    pub(super) fn try_move(&mut self, shifts: &[Shift], most: f64) -> bool {
        let left = most - self.shift_bolts(shifts);
        let is_made = left + self.channel_penalty + self.lateness.penalty() > 0.0
            && self.try_loads(shifts, left);
        if !is_made {
            self.take_back(shifts);
            return false;
        }
        for &Shift { bolt, from, to } in shifts {
            let hosted = &mut self.bolts_on[from];
            self.work += 1 + hosted.len() as u64 / 64;
            let at = hosted.iter().position(|&it| it == bolt).expect("the bolt was there");
            hosted.swap_remove(at);
            self.bolts_on[to].push(bolt);
        }
        true
    }

    /// The first stage. Returns what it adds.
    #[inline(always)]
    fn shift_bolts(&mut self, shifts: &[Shift]) -> f64 {
        self.hosts_before.clear();
        let mut added = 0.0;
        for &Shift { bolt, from, to } in shifts {
            let app = self.app(bolt);
            let node = app.node(bolt.node);
            added += self.add_to_host(from, node, -1) + self.add_to_host(to, node, 1);
            let placed_on = &mut self.placed_on[bolt.app];
            placed_on[bolt.node] = to;
            let mut streams = 0;
            let mut reroute = |other: NodeIndex, bps: f64| {
                let mut rate = |end| self.tables.route_rate(self.model, placed_on[other], end);
                added += bps * (rate(to) - rate(from));
                streams += 1;
            };
            app.inputs(bolt.node).iter().for_each(|it| reroute(it.from, it.bps));
            app.outputs(bolt.node).for_each(|it| reroute(it.to, it.bps));
            self.work += 2 + streams / 3;
        }
        // Subtracting one infinite rate from another must not pass for a gain.
        if added.is_finite() { added } else { f64::INFINITY }
    }

    #[inline(always)]
    fn add_to_host(&mut self, server: ServerIndex, node: &Node, count: i32) -> f64 {
        let before = self.hosts[server];
        self.hosts_before.push((server, before));
        let mut host = Host {
            demand: before.demand + f64::from(count) * node.demand,
            memory: before.memory + f64::from(count) * node.memory_bytes(),
            bolts: before.bolts + count,
            ..before
        };
        host.cost = self.cost_of_host(server, &host);
        self.hosts[server] = host;
        host.cost - before.cost
    }

    #[inline(always)]
    fn take_back(&mut self, shifts: &[Shift]) {
        for &(server, host) in self.hosts_before.iter().rev() {
            self.hosts[server] = host;
        }
        for shift in shifts {
            self.placed_on[shift.bolt.app][shift.bolt.node] = shift.from;
        }
    }

    /// The other two stages. The loads change only if these add less than `most`.
    fn try_loads(&mut self, shifts: &[Shift], most: f64) -> bool {
        let checkpoint = self.loads.checkpoint();
        for shift in shifts {
            self.placed_on[shift.bolt.app][shift.bolt.node] = shift.from;
        }
        for &Shift { bolt, from, to } in shifts {
            self.loads.add_demand(from, -self.node(bolt).demand);
            self.loads.add_demand(to, self.node(bolt).demand);
            self.add_streams(bolt, -1.0);
            self.placed_on[bolt.app][bolt.node] = to;
            self.add_streams(bolt, 1.0);
        }

        let mut penalty = 0.0;
        let mut routes = RouteChange::default();
        self.work += self.crossed.len() as u64 / 2;
        while let Some(channel) = self.crossed.pop() {
            let traffic = std::mem::take(&mut self.added_traffic[channel]);
            let before = self.channel_overload(channel);
            if self.lateness.has_deadlines() {
                routes.add_traffic(&self.loads, channel, traffic);
            }
            self.loads.add_traffic(channel, traffic);
            penalty += (self.channel_overload(channel) - before) * self.weights.channels[channel];
        }

        let Self { model, lateness, loads, placed_on, bolts_on, work, .. } = self;
        let state = State { problem: model.problem, loads, placed_on, bolts_on };
        let left = most - penalty;
        let is_made =
            left + lateness.penalty() > 0.0 && lateness.try_move(state, shifts, routes, left, work);
        if is_made {
            self.channel_penalty = greater(0.0, self.channel_penalty + penalty);
            self.loads.commit();
        } else {
            self.loads.undo(checkpoint);
        }
        is_made
    }

    #[inline(always)]
    fn add_streams(&mut self, bolt: Bolt, sign: f64) {
        let app = self.app(bolt);
        let placed_on = &self.placed_on[bolt.app];
        let mut add = |stream: &Stream| {
            let route = self.loads.network.route(placed_on[stream.from], placed_on[stream.to]);
            let Some(route) = route else { return };
            self.work += 1 + route.len() as u64 / 4;
            for channel in route {
                if self.added_traffic[channel] == 0.0 {
                    self.crossed.push(channel);
                }
                self.added_traffic[channel] += sign * stream.bps;
            }
        };
        app.inputs(bolt.node).iter().for_each(&mut add);
        app.outputs(bolt.node).for_each(add);
    }
}
