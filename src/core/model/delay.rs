//! How long a tuple takes, under both delay models.
//!
//! The `paper` model is equations 6, 8 and 9 of the paper. The `seconds` model treats each channel as
//! an M/M/1 queue and each server as an M/M/c queue, and adds the waits of streams and windows.
//! An application's delays take one pass over its routes.

use super::{
    App, Channel, ChannelIndex, Loads, Node, NodeIndex, NodeServers, PerNode, Server, ServerIndex,
    SiteIndex, Stream, Threads,
};
use crate::core::scenario::DelayModel;
use crate::core::units::Unit;

impl Server {
    /// The time to process one tuple while the server carries `load` cycles a second.
    #[inline(always)]
    pub(crate) fn processing_time(&self, model: DelayModel, cycles: f64, load: f64) -> f64 {
        let free_share = 1.0 - load / self.cycles_per_s;
        match model {
            DelayModel::Seconds if self.cores > 1 => {
                time_on_one_core(self.cores, self.cycles_per_s, cycles, load / self.cycles_per_s)
            }
            DelayModel::Seconds => cycles / (self.cycles_per_s * free_share),
            DelayModel::Paper => cycles / free_share,
        }
    }

    pub(crate) fn chance_all_busy(&self, utilisation: f64) -> f64 {
        chance_all_busy(self.cores, utilisation)
    }
}

impl Node {
    /// The time to process one of its tuples on a server that carries `load` cycles a second. That
    /// is set by the server's queue or by that of its own threads, whichever is slower.
    #[inline(always)]
    pub(crate) fn processing_on(&self, server: &Server, model: DelayModel, load: f64) -> f64 {
        let on_server = server.processing_time(model, self.cycles_per_tuple, load);
        if self.threads.is_none() {
            on_server
        } else {
            greater(on_server, self.time_on_threads(server))
        }
    }

    /// The mean time until its window closes.
    #[inline(always)]
    pub(crate) fn window_wait_s(&self) -> f64 {
        0.5 * self.window_s
    }

    /// All that it adds to a tuple's delay: its processing and its window.
    #[inline(always)]
    pub(crate) fn delay_on(&self, server: &Server, model: DelayModel, load: f64) -> f64 {
        self.processing_on(server, model, load) + self.window_wait_s()
    }
}

/// The time of a tuple in an M/M/c queue whose cores have `cycles_per_s` in all.
#[inline(never)]
pub(super) fn time_on_one_core(
    cores: u32,
    cycles_per_s: f64,
    cycles: f64,
    utilisation: f64,
) -> f64 {
    let count = f64::from(cores);
    let waiting = chance_all_busy(cores, utilisation) / (count * (1.0 - utilisation));
    cycles * count / cycles_per_s * (1.0 + waiting)
}

/// Erlang's C formula, from 1 / B = Σ c! / ((c − k)! aᵏ) with a = c × u. The terms rise and then
/// fall, and only about √c of them matter.
pub(super) fn chance_all_busy(cores: u32, utilisation: f64) -> f64 {
    const NEGLIGIBLE: f64 = 1e-20;
    if utilisation <= 0.0 {
        return 0.0;
    }
    let per_busy_core = 1.0 / (f64::from(cores) * utilisation);
    let mut term = 1.0;
    let mut sum = 1.0;
    for cores in (1..=cores).rev() {
        term *= f64::from(cores) * per_busy_core;
        sum += term;
        if sum > 1.0 / NEGLIGIBLE {
            return 0.0;
        }
        if term < sum * NEGLIGIBLE {
            break;
        }
    }
    1.0 / (sum * (1.0 - utilisation) + utilisation)
}

/// The time to move one tuple over channels, each given with its load in bits a second.
#[inline(always)]
pub(crate) fn transfer_time(
    model: DelayModel,
    bytes: f64,
    route: impl Iterator<Item = (Channel, f64)>,
) -> f64 {
    let mut so_far = without_channels(model);
    for (channel, load) in route {
        so_far = with_channel(model, so_far, bytes, channel, load);
    }
    time_of(model, so_far, bytes)
}

/// Adds one channel to a route's summary, which is its seconds or the utilisation of its busiest channel.
#[inline(always)]
fn with_channel(model: DelayModel, so_far: f64, bytes: f64, channel: Channel, load: f64) -> f64 {
    match model {
        DelayModel::Seconds => so_far + (channel.latency_s + 8.0 * bytes / (channel.bps - load)),
        DelayModel::Paper => greater(so_far, load / channel.bps),
    }
}

/// The summary of an empty route. For `paper` it is negative, to tell it from an idle channel.
#[inline(always)]
fn without_channels(model: DelayModel) -> f64 {
    if model == DelayModel::Seconds { 0.0 } else { -1.0 }
}

/// Turns a route's summary into a tuple's time.
#[inline(always)]
fn time_of(model: DelayModel, sum: f64, bytes: f64) -> f64 {
    match model {
        DelayModel::Seconds => sum,
        DelayModel::Paper if sum < 0.0 => 0.0,
        DelayModel::Paper => bytes / (1.0 - sum),
    }
}

/// `f64::max` without its handling of NaN, which costs time in the innermost loops.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// The same for `f64::min`. It keeps `a` if `b` is NaN.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

impl DelayModel {
    pub(crate) fn unit(self) -> Unit {
        match self {
            Self::Seconds => Unit::Seconds,
            Self::Paper => Unit::Score,
        }
    }
}

/// The delays under these loads. They mean something only if the loads fit.
impl Loads<'_> {
    /// The time that a server's queue takes for so many cycles. A bolt's threads can make it longer.
    #[inline(always)]
    pub(crate) fn processing(&self, cycles: f64, server: ServerIndex) -> f64 {
        let load = self.server_load(server);
        self.network.servers()[server].processing_time(self.model.delay, cycles, load)
    }

    #[inline(always)]
    pub(crate) fn node_processing(&self, node: &Node, server: ServerIndex) -> f64 {
        let load = self.server_load(server);
        node.processing_on(&self.network.servers()[server], self.model.delay, load)
    }

    /// A bolt's threads, if they and not its server set its processing time.
    #[inline(always)]
    pub(crate) fn limiting_threads(&self, node: &Node, server: ServerIndex) -> Option<Threads> {
        let spec = &self.network.servers()[server];
        let threads = node.threads_on(spec)?;
        (node.time_on_threads(spec) > self.processing(node.cycles_per_tuple, server))
            .then_some(threads)
    }

    /// A node's processing and the wait for its window.
    #[inline(always)]
    pub(crate) fn node_delay(&self, node: &Node, server: ServerIndex) -> f64 {
        self.node_processing(node, server) + node.window_wait_s()
    }

    /// A stream's transfer and its wait.
    #[inline(always)]
    pub(crate) fn stream_delay(&self, stream: &Stream, placed_on: &NodeServers) -> f64 {
        self.transfer(stream, placed_on) + stream.wait_s
    }

    #[inline(always)]
    pub(crate) fn transfer(&self, stream: &Stream, placed_on: &NodeServers) -> f64 {
        let from = placed_on[stream.from];
        let to = placed_on[stream.to];
        if from == to {
            return 0.0;
        }
        let Some(route) = self.network.route(from, to) else { return f64::INFINITY };
        let loaded = route.map(|at| (self.network.channels()[at], self.channel_load(at)));
        transfer_time(self.model.delay, stream.tuple_bytes, loaded)
    }

    /// The time over a route if it also carried `added` bits a second; `None` without room for them.
    #[inline(always)]
    pub(crate) fn transfer_beside(
        &self,
        route: impl Iterator<Item = ChannelIndex>,
        bytes: f64,
        added: f64,
    ) -> Option<f64> {
        let mut fits = true;
        let loaded = route.map(|at| {
            let channel = self.network.channels()[at];
            let load = self.channel_load(at) + added;
            fits &= load < channel.load_limit;
            (channel, load)
        });
        let time = transfer_time(self.model.delay, bytes, loaded);
        fits.then_some(time)
    }

    /// Appends to `times`, for each site, `transfer_beside` for a stream from `home` to there, or back if it
    /// `is_inward`: infinite without room or a route, and equal up to rounding. `sums` is room to work in.
    pub(crate) fn transfers(
        &self,
        home: SiteIndex,
        is_inward: bool,
        stream: &Stream,
        sums: &mut Vec<f64>,
        times: &mut Vec<f64>,
    ) {
        // The body is compiled once for each model, so that its loops need not ask which it is.
        match self.model.delay {
            DelayModel::Seconds => {
                self.transfers_under(DelayModel::Seconds, home, is_inward, stream, sums, times)
            }
            DelayModel::Paper => {
                self.transfers_under(DelayModel::Paper, home, is_inward, stream, sums, times)
            }
        }
    }

    #[inline(always)]
    fn transfers_under(
        &self,
        model: DelayModel,
        home: SiteIndex,
        is_inward: bool,
        stream: &Stream,
        sums: &mut Vec<f64>,
        times: &mut Vec<f64>,
    ) {
        let network = self.network;
        let bytes = stream.tuple_bytes;
        let bps = stream.bps;
        let channels = network.channels().as_slice();
        let loads = self.channel_loads();
        let trie = network.routes().trie(home);
        if sums.len() < trie.numbers {
            sums.resize(trie.numbers, f64::INFINITY);
        }
        let sums = sums.as_mut_slice();
        sums[usize::from(home)] = without_channels(model);
        for node in &trie.nodes {
            let index = node.channel(is_inward);
            let channel = channels[index];
            let load = loads[usize::from(index)] + bps;
            sums[usize::from(node.number)] = if load < channel.load_limit {
                with_channel(model, sums[usize::from(node.parent)], bytes, channel, load)
            } else {
                f64::INFINITY
            };
        }
        let time = |&sum: &f64| match model {
            DelayModel::Seconds => sum,
            // The second term is the greater only for an infinite sum, and needs no branch.
            DelayModel::Paper => greater(time_of(model, sum, bytes), sum - 1.0),
        };
        let start = times.len();
        times.extend(sums[..network.sites().len()].iter().map(time));
        for &(site, end) in &trie.other_ends {
            times[start + usize::from(site)] = match end {
                Some(node) => time(&sums[usize::from(node)]),
                None if is_inward => self.transfer_between(site, home, stream),
                None => self.transfer_between(home, site, stream),
            };
        }
    }

    #[inline(never)]
    fn transfer_between(&self, from: SiteIndex, to: SiteIndex, stream: &Stream) -> f64 {
        let route = self.network.route_between_sites(from, to);
        route
            .and_then(|it| self.transfer_beside(it, stream.tuple_bytes, stream.bps))
            .unwrap_or(f64::INFINITY)
    }

    /// Fills in `delays` for `nodes`, which must come after their inputs. A spout's stays 0.
    #[inline]
    pub(crate) fn update_delays(
        &self,
        app: &App,
        placed_on: &NodeServers,
        nodes: &[NodeIndex],
        delays: &mut PerNode<f64>,
    ) {
        for &node in nodes {
            let mut arrival = 0.0;
            for stream in app.inputs(node) {
                let delay = delays[stream.from] + self.stream_delay(stream, placed_on);
                arrival = greater(arrival, delay);
            }
            delays[node] = arrival + self.node_delay(app.node(node), placed_on[node]);
        }
    }

    /// Writes every node's delay into a list that is reused between calls. Returns the sum over the sinks.
    #[inline]
    pub(crate) fn app_delays(
        &self,
        app: &App,
        placed_on: &NodeServers,
        delays: &mut PerNode<f64>,
    ) -> f64 {
        delays.clear();
        delays.resize(app.nodes.len(), 0.0);
        self.update_delays(app, placed_on, &app.bolts, delays);
        self.update_delays(app, placed_on, &app.sinks, delays);
        app.sinks.iter().fold(0.0, |sum, &sink| sum + delays[sink])
    }

    /// The streams that set a node's delay, from a spout to the node.
    pub(crate) fn critical_path(
        &self,
        app: &App,
        placed_on: &NodeServers,
        delays: &PerNode<f64>,
        node: NodeIndex,
    ) -> Vec<Stream> {
        let arrival = |stream: &Stream| delays[stream.from] + self.stream_delay(stream, placed_on);
        let latest = |node| {
            app.inputs(node).iter().reduce(|a, b| if arrival(b) > arrival(a) { b } else { a })
        };
        let mut path: Vec<Stream> =
            std::iter::successors(latest(node), |it| latest(it.from)).copied().collect();
        path.reverse();
        path
    }
}
