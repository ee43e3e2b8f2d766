//! The load on every server and channel, with exact undo.
//!
//! Algorithms try a choice by adding its loads, and then keep or undo it. An undo log holds the values
//! that were overwritten, so undoing costs no more than adding did.

use super::{
    App, ChannelIndex, Network, Node, NodeIndex, NodeServers, Problem, Resource, ServerIndex,
    Stream, UNPLACED,
};
use crate::core::scenario::{Kind, Model, Powered};

#[derive(Clone)]
pub(crate) struct Loads<'p> {
    pub network: &'p Network,
    pub model: &'p Model,
    /// Each channel's bits a second, each server's cycles a second, 1 for each server that is on,
    /// then each server's bytes of memory. One list lets one journal undo them all.
    slots: Vec<f64>,
    /// The undo log. It holds earlier values, since subtracting would leave rounding errors behind.
    journal: Vec<(u32, f64)>,
}

/// A point that the loads can return to.
#[derive(Clone, Copy)]
pub(crate) struct LoadsCheckpoint(usize);

impl<'p> Loads<'p> {
    pub(crate) fn new(problem: &'p Problem) -> Self {
        let network = &problem.network;
        let mut slots = vec![0.0; network.channels().len() + network.servers().len()];
        let on = f64::from(problem.model.powered == Powered::All);
        slots.resize(slots.len() + network.servers().len(), on);
        slots.resize(slots.len() + network.servers().len(), 0.0);
        Self { network, model: &problem.model, slots, journal: Vec::new() }
    }

    #[inline(always)]
    fn demand_slot(&self, server: ServerIndex) -> usize {
        self.network.channels().len() + usize::from(server)
    }

    #[inline(always)]
    fn power_slot(&self, server: ServerIndex) -> usize {
        self.demand_slot(server) + self.network.servers().len()
    }

    fn memory_slot(&self, server: ServerIndex) -> usize {
        self.power_slot(server) + self.network.servers().len()
    }

    #[inline(always)]
    pub(crate) fn channel_load(&self, channel: ChannelIndex) -> f64 {
        self.slots[usize::from(channel)]
    }

    #[inline(always)]
    pub(super) fn channel_loads(&self) -> &[f64] {
        &self.slots[..self.network.channels().len()]
    }

    #[inline(always)]
    pub(crate) fn server_load(&self, server: ServerIndex) -> f64 {
        self.slots[self.demand_slot(server)]
    }

    /// Whether each server is on, in file order.
    pub(crate) fn servers_on(&self) -> impl Iterator<Item = bool> {
        self.slots[self.power_slot(ServerIndex(0))..self.memory_slot(ServerIndex(0))]
            .iter()
            .map(|&on| on > 0.0)
    }

    pub(crate) fn count_on(&self) -> usize {
        self.servers_on().filter(|&on| on).count()
    }

    #[inline(always)]
    pub(crate) fn is_on(&self, server: ServerIndex) -> bool {
        self.slots[self.power_slot(server)] > 0.0
    }

    pub(crate) fn load(&self, resource: Resource) -> f64 {
        match resource {
            Resource::Server(server) => self.server_load(server),
            Resource::Memory(server) => self.slots[self.memory_slot(server)],
            Resource::Channel(channel) => self.channel_load(channel),
        }
    }

    pub(crate) fn utilisation(&self, resource: Resource) -> f64 {
        // A server may have no memory at all.
        let load = self.load(resource);
        if load == 0.0 { 0.0 } else { load / self.network.capacity(resource) }
    }

    /// The one check of whether a bolt may go on a server: cycles, memory, pin, tags and threads.
    #[inline(always)]
    pub(crate) fn may_host(&self, server: ServerIndex, bolt: &Node) -> bool {
        self.network.servers()[server].has_room(self.server_load(server), bolt.demand)
            && (bolt.needs.is_none() || self.meets(server, bolt))
    }

    #[inline(never)]
    fn meets(&self, server: ServerIndex, bolt: &Node) -> bool {
        bolt.has_needs_met(self.network, server, self.slots[self.memory_slot(server)])
    }

    #[inline(always)]
    pub(crate) fn checkpoint(&self) -> LoadsCheckpoint {
        LoadsCheckpoint(self.journal.len())
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self, checkpoint: LoadsCheckpoint) {
        for &(slot, earlier) in self.journal[checkpoint.0..].iter().rev() {
            self.slots[slot as usize] = earlier;
        }
        self.journal.truncate(checkpoint.0);
    }

    /// Makes everything so far permanent, and every earlier checkpoint invalid.
    pub(crate) fn commit(&mut self) {
        self.journal.clear();
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, amount: f64) -> f64 {
        let earlier = self.slots[slot];
        self.journal.push((slot as u32, earlier));
        self.slots[slot] = earlier + amount;
        earlier + amount
    }

    #[inline(always)]
    fn switch_on(&mut self, server: ServerIndex) {
        if !self.is_on(server) {
            self.add(self.power_slot(server), 1.0);
        }
    }

    pub(super) fn switch_off(&mut self, server: ServerIndex) {
        if self.is_on(server) {
            self.add(self.power_slot(server), -1.0);
        }
    }

    /// Like the other `add_` methods, this adds the load even if it does not fit, and says whether it does.
    #[inline(always)]
    pub(crate) fn add_demand(&mut self, server: ServerIndex, demand: f64) -> bool {
        let fits = self.network.servers()[server].has_room(self.server_load(server), demand);
        self.switch_on(server);
        self.add(self.demand_slot(server), demand);
        fits
    }

    /// Adds a bolt's cycles and memory, without its streams.
    #[inline(always)]
    pub(crate) fn add_work(&mut self, server: ServerIndex, bolt: &Node) -> bool {
        self.add_demand(server, bolt.demand)
            & (bolt.needs.is_none() || self.add_needs(server, bolt))
    }

    #[inline(never)]
    fn add_needs(&mut self, server: ServerIndex, bolt: &Node) -> bool {
        let are_met = self.meets(server, bolt);
        if bolt.memory_bytes() > 0.0 {
            self.add(self.memory_slot(server), bolt.memory_bytes());
        }
        are_met
    }

    /// Puts a bolt on a server, with its demand and each of its streams whose other end is placed.
    #[inline(always)]
    pub(crate) fn add_bolt(
        &mut self,
        app: &App,
        placed_on: &mut NodeServers,
        bolt: NodeIndex,
        server: ServerIndex,
    ) -> bool {
        placed_on[bolt] = server;
        let mut fits = self.add_work(server, app.node(bolt));
        for stream in app.inputs(bolt) {
            fits &= placed_on[stream.from] == UNPLACED || self.add_stream(stream, placed_on);
        }
        for stream in app.outputs(bolt) {
            fits &= placed_on[stream.to] == UNPLACED || self.add_stream(stream, placed_on);
        }
        fits
    }

    /// Adds the streams from a spout straight to a sink, which no choice can change.
    pub(crate) fn add_direct_streams(&mut self, app: &App) -> bool {
        let direct = app.streams.iter().filter(|it| app.is_pinned(it.from) && app.is_pinned(it.to));
        let mut fits = true;
        for stream in direct {
            fits &= self.add_stream(stream, &app.pins);
        }
        fits
    }

    #[inline(always)]
    pub(crate) fn add_stream(&mut self, stream: &Stream, placed_on: &NodeServers) -> bool {
        let [from, to] = [placed_on[stream.from], placed_on[stream.to]];
        if from == to {
            return true;
        }
        let Some(route) = self.network.route(from, to) else { return false };
        let bps = stream.bps;
        let channels = &self.network.channels().raw[..];
        let loads = &mut self.slots[..channels.len()];
        let mut fits = true;
        for ChannelIndex(slot) in route {
            let load = &mut loads[slot as usize];
            self.journal.push((slot, *load));
            *load += bps;
            fits &= *load < channels[slot as usize].load_limit;
        }
        fits
    }

    /// Adds bits a second to one channel, or takes them off if they are negative.
    #[inline(always)]
    pub(crate) fn add_traffic(&mut self, channel: ChannelIndex, bps: f64) {
        self.add(channel.into(), bps);
    }

    /// Switches on the servers of an application's spouts and sinks, if the model counts them.
    pub(crate) fn add_pins(&mut self, app: &App) {
        if self.model.powered == Powered::Components {
            for &pin in app.pins.iter().filter(|&&pin| pin != UNPLACED) {
                self.switch_on(pin);
            }
        }
    }

    /// Adds as much of an application as is placed. Algorithms and the evaluator both finish with
    /// this, so their sums round alike and they agree on what fits.
    pub(crate) fn add_app(&mut self, app: &App, placed_on: &NodeServers) -> bool {
        self.add_pins(app);
        let mut fits = true;
        for (node, &server) in app.nodes.iter().zip(placed_on) {
            fits &= node.kind != Kind::Bolt || server == UNPLACED || self.add_work(server, node);
        }
        for stream in &app.streams {
            // `UNPLACED` is the largest index, so one comparison tests both ends.
            let placed = placed_on[stream.from].max(placed_on[stream.to]) != UNPLACED;
            fits &= !placed || self.add_stream(stream, placed_on);
        }
        fits
    }

    /// Subtracts a wholly placed application. What stays equals a sum from nothing up to rounding.
    pub(crate) fn remove_app(&mut self, app: &App, placed_on: &NodeServers) {
        for &bolt in &app.bolts {
            self.add(self.demand_slot(placed_on[bolt]), -app.node(bolt).demand);
            if let Some(needs) = &app.node(bolt).needs {
                self.add(self.memory_slot(placed_on[bolt]), -needs.memory_bytes);
            }
        }
        for stream in &app.streams {
            let route = self.network.route(placed_on[stream.from], placed_on[stream.to]);
            for channel in route.into_iter().flatten() {
                self.add(channel.into(), -stream.bps);
            }
        }
    }

    /// The resources that what was added since `checkpoint` overloads, had they this share of their
    /// limit. Each comes with its load at that time, in the order of the slots.
    pub(super) fn overloaded_since(
        &self,
        checkpoint: LoadsCheckpoint,
        share: f64,
    ) -> Vec<(Resource, f64)> {
        let channels = &self.network.channels().raw;
        let servers = self.network.servers().len();
        let rank = |it: Resource| (!matches!(it, Resource::Channel(_)), it);
        let mut found: Vec<(Resource, f64)> = Vec::new();
        for &(slot, earlier) in &self.journal[checkpoint.0..] {
            let slot = slot as usize;
            let load = self.slots[slot];
            let resource = match slot.checked_sub(channels.len()) {
                // Most of a journal is channels with room, and they are passed over quickly.
                None if load < channels[slot].load_limit * share => continue,
                None => Resource::Channel(slot.into()),
                Some(at) if at < servers => Resource::Server(at.into()),
                Some(at) if at < 2 * servers => continue,
                Some(at) => Resource::Memory((at - 2 * servers).into()),
            };
            if resource.is_overloaded(load, self.network.load_limit(resource) * share)
                && let Err(at) = found.binary_search_by_key(&rank(resource), |it| rank(it.0))
            {
                found.insert(at, (resource, earlier));
            }
        }
        found
    }
}
