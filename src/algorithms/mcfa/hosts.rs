//! The servers that MCFA's table has a column for.
//!
//! A row begins with a column for each site, which is that of the site's first server. Most work on a
//! row thus runs straight along a row of route lengths. The columns of further servers follow.

use crate::core::model::{
    App, Loads, Network, Node, PerSite, ServerIndex, Site, SiteIndex, UNPLACED, greater, lesser,
};

pub(super) struct Hosts {
    /// All of them, in file order.
    all: Vec<Host>,
    /// Those that are not known to have room for any one of the bolts.
    uncertain: Vec<Host>,
    /// The site of each further column.
    further: Vec<SiteIndex>,
    /// A row of zeros, except that it is infinite for a site without servers.
    blank: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Host {
    server: ServerIndex,
    column: u32,
}

impl Hosts {
    /// The servers that can win, or else all of them. A server with room for any of the bolts is at
    /// least as good as the later ones of its site, unless a spout or sink is there, and ties go to the first.
    pub(super) fn new(app: &App, loads: &Loads, wants_all: bool) -> Self {
        let network = loads.network;
        let demands = app.bolts.iter().map(|&it| app.node(it).demand);
        let heaviest =
            if wants_all || app.has_needs { f64::INFINITY } else { demands.fold(0.0, greater) };
        let columns = network.sites().len() + app.pins.len();
        let mut hosts = Self {
            all: Vec::with_capacity(columns),
            uncertain: Vec::with_capacity(app.pins.len()),
            further: Vec::with_capacity(app.pins.len()),
            blank: Vec::with_capacity(columns),
        };
        let at_first = |site: &Site| if site.range.is_empty() { f64::INFINITY } else { 0.0 };
        hosts.blank.extend(network.sites().iter().map(at_first));
        for (index, site) in network.sites().iter_enumerated() {
            for server in site.servers() {
                let column =
                    if server == site.range.start { index.0 } else { hosts.add_column(index) };
                hosts.all.push(Host { server, column });
                if network.servers()[server].has_room(loads.server_load(server), heaviest) {
                    break;
                }
                hosts.uncertain.push(Host { server, column });
            }
        }
        for &server in app.pins.iter().filter(|&&it| it != UNPLACED) {
            if let Err(at) = hosts.position(server) {
                let host = Host { server, column: hosts.add_column(network.site_of(server)) };
                hosts.all.insert(at, host);
                hosts.uncertain.push(host);
            }
        }
        hosts
    }

    #[inline(always)]
    fn add_column(&mut self, site: SiteIndex) -> u32 {
        self.further.push(site);
        self.blank.push(0.0);
        self.blank.len() as u32 - 1
    }

    #[inline(always)]
    fn position(&self, server: ServerIndex) -> Result<usize, usize> {
        self.all.binary_search_by_key(&server, |it| it.server)
    }

    pub(super) fn blank_row(&self) -> &[f64] {
        &self.blank
    }

    /// Each host with its entry in a row, in file order.
    #[inline(always)]
    pub(super) fn entries(&self, row: &[f64]) -> impl Iterator<Item = (ServerIndex, f64)> {
        self.all.iter().map(|it| (it.server, row[it.column as usize]))
    }

    /// Makes a row infinite where a bolt may not go.
    pub(super) fn bar(&self, loads: &Loads, bolt: &Node, row: &mut [f64]) {
        for host in self.uncertain.iter().filter(|it| !loads.may_host(it.server, bolt)) {
            row[host.column as usize] = f64::INFINITY;
        }
    }

    /// Adds the traffic of a stream between each host and `other_end`, which is one of them. Without a
    /// route that is infinite or, for an empty stream, NaN. Neither ever wins.
    pub(super) fn add_traffic(
        &self,
        network: &Network,
        bps: f64,
        other_end: ServerIndex,
        row: &mut [f64],
    ) {
        let own = self.all[self.position(other_end).expect("it is a host")].column as usize;
        let without_traffic = row[own];
        let lengths = network.routes().lengths_from(network.site_of(other_end));
        let (at_sites, further) = row.split_at_mut(lengths.len());
        for (entry, &length) in at_sites.iter_mut().zip(lengths) {
            *entry += bps * f64::from(length);
        }
        for (entry, &site) in further.iter_mut().zip(&self.further) {
            *entry += bps * f64::from(lengths[site]);
        }
        row[own] = without_traffic;
    }

    /// Fills `least` with the least entry of each site. That is never NaN.
    pub(super) fn least_by_site(&self, row: &[f64], least: &mut PerSite<f64>) {
        let (at_sites, further) = row.split_at(least.len());
        for (least, &entry) in least.iter_mut().zip(at_sites) {
            *least = lesser(f64::INFINITY, entry);
        }
        for (&entry, &site) in further.iter().zip(&self.further) {
            least[site] = lesser(least[site], entry);
        }
    }

    /// Adds the cost of an input. Its producer is either on the very same server, at the cost in
    /// `producer` and with no traffic, or its stream is `delivered` to the server's site.
    pub(super) fn add_input(&self, producer: &[f64], delivered: &PerSite<f64>, row: &mut [f64]) {
        for ((entry, &here), &delivered) in row.iter_mut().zip(producer).zip(delivered) {
            *entry += lesser(delivered, here);
        }
        for (&site, column) in self.further.iter().zip(delivered.len()..) {
            row[column] += lesser(delivered[site], producer[column]);
        }
    }
}
