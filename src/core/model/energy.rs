//! The power that a placement draws. A server's follows its measured curve, or else rises linearly with
//! its load, as in equations 11 and 12 of the paper. A link's is in proportion to the bits that it carries.

use super::{Loads, Server, ServerIndex, greater};

/// The watts that a server draws above its idle power, at evenly spaced utilisations from 0 to 1.
/// Straight segments join them, and the last goes on above 1.
#[derive(Clone, PartialEq)]
pub(crate) struct PowerCurve(Box<[f64]>);

impl PowerCurve {
    /// Two points are the straight line that a server has without a curve, so they give `None`.
    pub(super) fn new(power_w: &[f64]) -> Option<Self> {
        (power_w.len() > 2).then(|| Self(power_w.iter().map(|it| it - power_w[0]).collect()))
    }

    pub(crate) fn points(&self) -> &[f64] {
        &self.0
    }

    pub(crate) fn segments(&self) -> usize {
        self.0.len() - 1
    }

    /// The segment that a utilisation lies on, from 0.
    pub(crate) fn segment_at(&self, utilisation: f64) -> usize {
        ((utilisation * self.segments() as f64) as usize).min(self.segments() - 1)
    }

    /// The watts that a segment adds for each unit of utilisation.
    pub(crate) fn slope(&self, segment: usize) -> f64 {
        (self.0[segment + 1] - self.0[segment]) * self.segments() as f64
    }

    pub(crate) fn at(&self, utilisation: f64) -> f64 {
        let segment = self.segment_at(utilisation);
        let along = utilisation * self.segments() as f64 - segment as f64;
        self.0[segment] + along * (self.0[segment + 1] - self.0[segment])
    }

    /// The watts that `more` utilisation adds. Within one segment it does not depend on where it
    /// starts, not even by rounding, so that equal servers tie.
    #[inline(never)]
    fn rise(&self, from: f64, more: f64) -> f64 {
        let segment = self.segment_at(from);
        if segment == self.segment_at(from + more) {
            return more * self.slope(segment);
        }
        greater(self.at(from + more) - self.at(from), 0.0)
    }
}

impl Server {
    /// Watts that `demand` cycles a second add to a server that is on and has `load` already.
    #[inline(always)]
    pub(crate) fn load_watts(&self, load: f64, demand: f64) -> f64 {
        let more = demand / self.cycles_per_s;
        match &self.power_curve {
            None => more * (self.max_w - self.idle_w),
            Some(curve) => curve.rise(load / self.cycles_per_s, more),
        }
    }
}

impl Loads<'_> {
    pub(crate) fn watts(&self, server: ServerIndex) -> f64 {
        let is_on = self.is_on(server);
        let load = self.server_load(server);
        let server = &self.network.servers()[server];
        if is_on { server.idle_w + server.load_watts(0.0, load) } else { 0.0 }
    }

    /// The rise in power if `demand` were put on a server, idle power included if it is off.
    #[inline(always)]
    pub(crate) fn added_watts(&self, server: ServerIndex, demand: f64) -> f64 {
        let is_on = self.is_on(server);
        let load = self.server_load(server);
        let server = &self.network.servers()[server];
        server.load_watts(load, demand) + if is_on { 0.0 } else { server.idle_w }
    }

    /// The power of all servers and links.
    pub(crate) fn power_w(&self) -> f64 {
        let servers = self.network.servers().keys();
        servers.fold(0.0, |sum, server| sum + self.watts(server)) + self.link_watts()
    }

    pub(crate) fn energy_j(&self) -> f64 {
        self.power_w() * self.model.period_s
    }

    pub(crate) fn link_watts(&self) -> f64 {
        let usage_costs = self.network.usage_costs().iter_enumerated();
        usage_costs.fold(0.0, |sum, (channel, usage_cost)| {
            sum + self.channel_load(channel) * usage_cost.joules_per_bit
        })
    }
}
