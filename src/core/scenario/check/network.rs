//! The checks of a scenario's sites, servers and links, and of its model's period.

use super::Index;
use super::app::LONGEST_S;
use super::faults::{Element, Faults};
use crate::core::diagnostic::catalogue;
use crate::core::scenario::power_curve::power_curve_fault;
use crate::core::scenario::ranges::PERIOD;
use crate::core::scenario::{Link, Scenario, Server, Site};
use crate::core::units::Unit;

const PERIOD_FIELD: &str = "model.period_s";

/// The smallest capacity of any core, local network or link.
pub(super) fn least_capacity(scenario: &Scenario) -> f64 {
    let cores = scenario.servers().map(|it| it.cycles_per_s / f64::from(it.cores.unwrap_or(1)));
    let links = scenario.links.iter().map(|it| it.bps.min(it.reverse_bps.unwrap_or(it.bps)));
    let local_networks = scenario.sites.iter().filter_map(|site| site.lan_bps);
    cores.chain(links).chain(local_networks).fold(f64::INFINITY, f64::min)
}

/// Returns the sites that each link joins, and the servers by id.
pub(super) fn check<'a>(scenario: &'a Scenario, faults: &mut Faults) -> (Vec<[u32; 2]>, Index<'a>) {
    let period = (PERIOD_FIELD, PERIOD, Some(scenario.model.period_s));
    faults.check_figures(Element::Scenario, &[period]);
    let mut sites = Index::default();
    let mut servers = Index::default();
    for (index, site) in scenario.sites.iter().enumerate() {
        let element = Element::Site(index, site);
        if !sites.insert(&site.id, index) {
            faults.add_duplicate(element, "site", &site.id);
        }
        check_site(element, site, faults);
        for (position, server) in site.servers.iter().enumerate() {
            let element = Element::Server(index, position, server);
            if !servers.insert(&server.id, servers.len()) {
                faults.add_duplicate(element, "server", &server.id);
            }
            check_server(element, server, faults);
        }
    }
    check_totals(scenario, faults);
    (check_links(&scenario.links, &sites, faults), servers)
}

fn check_site(element: Element, site: &Site, faults: &mut Faults) {
    if site.lan_bps.is_none() && !site.servers.is_empty() {
        faults.add(element, "lan_bps", catalogue::site_without_lan());
    }
    faults.check_figures(element, &site.figures());
    faults.check_tag_count(element, "tags", &site.tags);
}

fn check_server(element: Element, server: &Server, faults: &mut Faults) {
    faults.check_figures(element, &server.figures());
    faults.check_tag_count(element, "tags", &server.tags);
    if (0.0..server.idle_w).contains(&server.max_w) {
        let full = Unit::Plain.format_to(server.max_w, 15);
        let idle = Unit::Plain.format_to(server.idle_w, 15);
        faults.add(element, "max_w", catalogue::full_power_below_idle(full, idle));
    }
    if let Some(watts) = &server.power_w
        && let Some(fault) = power_curve_fault(watts, [server.idle_w, server.max_w])
    {
        faults.add(element, "power_w", fault);
    }
}

/// Energy and cost must stay finite even with every server and link at full load.
fn check_totals(scenario: &Scenario, faults: &mut Faults) {
    let period_s = scenario.model.period_s;
    let watts: f64 = scenario.servers().map(|server| server.max_w).sum();
    if !(watts * period_s).is_finite() {
        faults.add(Element::Scenario, PERIOD_FIELD, catalogue::energy_overflows());
    }

    let of_servers: f64 = scenario.servers().filter_map(|server| server.cost_per_hour).sum();
    let mut of_links = 0.0;
    for link in &scenario.links {
        // Only the order of magnitude matters here, so joules and money share one sum.
        let for_a_bit = link.joules_per_bit.unwrap_or(0.0) + link.cost_per_gb.unwrap_or(0.0);
        of_links += for_a_bit * link.bps + for_a_bit * link.reverse_bps.unwrap_or(0.0);
    }
    if ((of_servers + of_links) * period_s).is_infinite() {
        faults.add(Element::Scenario, PERIOD_FIELD, catalogue::cost_overflows());
    }
}

/// Returns the ends of the links whose sites exist.
fn check_links(links: &[Link], sites: &Index, faults: &mut Faults) -> Vec<[u32; 2]> {
    let mut ids = Index::default();
    let mut ends = Vec::with_capacity(links.len());
    for (index, link) in links.iter().enumerate() {
        let element = Element::Link(index);
        let from = faults.resolve(element, "from", "site", &link.from, sites);
        let to = faults.resolve(element, "to", "site", &link.to, sites);
        if link.from == link.to {
            faults.add(element, "to", catalogue::link_to_itself(&link.from));
        }
        if let Some(id) = &link.id
            && !ids.insert(id, index)
        {
            faults.add_duplicate(element, "link", id);
        }
        faults.check_figures(element, &link.figures());
        if (LONGEST_S..f64::INFINITY).contains(&link.latency_s) {
            faults.add(element, "latency_s", catalogue::latency_overflows());
        }
        if let (Some(from), Some(to)) = (from, to) {
            ends.push([from, to]);
        }
    }
    ends
}
