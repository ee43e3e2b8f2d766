//! Adds a list of sites to a network that has its links already.

use super::geography::{GREAT_CIRCLE_LATENCY, latency_between};
use crate::core::diagnostic::{Error, Result, quoted};
use crate::core::keyed::inserted;
use crate::core::scenario::{Scenario, Site};
use crate::io::formats::Importer;
use crate::io::formats::report::listed;
use std::collections::BTreeMap;

/// Each site of the file gives its place, tags and servers to the network's site of that id or label.
pub(crate) fn add_sites(importer: &mut Importer, mut network: Scenario) -> Result<Scenario> {
    let mut index = BTreeMap::new();
    for (at, site) in network.sites.iter().enumerate() {
        index.extend(site.label.clone().map(|label| (label, at)));
    }
    index.extend(network.sites.iter().enumerate().map(|(at, site)| (site.id.clone(), at)));
    let mut described = vec![None; network.sites.len()];
    let mut added = Vec::new();
    for (site, node) in super::sites(importer)?.into_iter().zip(&importer.graph.nodes) {
        let names = [Some(&node.id), Some(&site.id), site.label.as_ref()];
        let Some(&at) = names.into_iter().flatten().find_map(|it| index.get(it)) else {
            added.push(site);
            continue;
        };
        let known = &mut network.sites[at];
        if let Some(earlier) = described[at].replace(node.line) {
            let cause = format!(
                "{} is described on {} too.",
                quoted(&known.id),
                importer.graph.place(earlier)
            );
            let place = importer.graph.place(node.line);
            return Err(Error::new("duplicate-id", place, cause, "Remove one of the two."));
        }
        if site.id != known.id && known.label.is_none() {
            known.label = Some(site.id);
        }
        if site.lat.is_some() || site.plane.is_some() {
            known.lat = site.lat;
            known.lon = site.lon;
            known.plane = site.plane;
            known.position = None;
        }
        if !site.tags.is_empty() {
            known.tags = site.tags;
        }
        // Applications may be pinned to the servers that a site has, so those are never replaced.
        if known.servers.is_empty() {
            known.servers = site.servers;
            // An assumed local network must not replace one that is known.
            if site.lan_bps.is_some() && (site.assumed.is_empty() || known.lan_bps.is_none()) {
                known.lan_bps = site.lan_bps;
                known.assumed = site.assumed;
            }
        } else if !site.servers.is_empty() {
            importer.notes.warn(format!("{} keeps the servers that it had.", quoted(&known.id)));
        }
    }
    let count = described.iter().flatten().count();
    if count == 0 {
        let cause = "None of its sites is in the network that it is added to.";
        let remedy = "Give them the same names in both.";
        return Err(Error::new("unknown-id", "the input", cause, remedy));
    }
    importer.notes.merged(count, "site", "with those of the network");
    if !added.is_empty() {
        let names: Vec<&str> = added.iter().map(|it| &*it.id).collect();
        importer
            .notes
            .warn(format!("No link leads to {}, which the network lacked.", listed(&names)));
    }
    network.sites.extend(added);
    let measured = measure_links(&mut network);
    importer.notes.gave(measured, "link", GREAT_CIRCLE_LATENCY);
    Ok(network)
}

/// Replaces the assumed latencies of links whose ends have coordinates, and counts them.
fn measure_links(Scenario { sites, links, .. }: &mut Scenario) -> usize {
    let by_id: BTreeMap<&String, &Site> = inserted(sites.iter().map(|it| (&it.id, it)));
    let mut count = 0;
    for link in links.iter_mut().filter(|it| it.assumed.holds("latency_s", it.latency_s)) {
        let ends = by_id.get(&link.from).zip(by_id.get(&link.to));
        if let Some(latency_s) = ends.and_then(|(from, to)| latency_between(from, to)) {
            link.latency_s = latency_s;
            link.assumed.end("latency_s");
            count += 1;
        }
    }
    count
}
