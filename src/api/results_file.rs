//! Every contender's results, as CSV and JSON.

use super::OpenScenario;
use super::details::{Details, LanUse, LinkUse, ServerUse, SinkResult};
use crate::core::diagnostic::Result;
use crate::core::json;
use crate::core::keyed::inserted;
use crate::core::model::{Direction, Metrics, evaluate};
use crate::core::progress;
use crate::core::scenario::{App, ContenderId, DelayModel, Kind, Model, Placement, WhatIf};
use crate::io::formats::table::{Cell, CsvWriter};
use crate::present::metrics::Metric;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

const VERSION: u32 = 1;
const WHAT_IF: [&str; 5] = [
    "what_if_apps",
    "what_if_selectivity",
    "what_if_link_capacity",
    "what_if_delay",
    "what_if_powered",
];

pub(super) struct Results {
    open: OpenScenario,
    entries: Vec<Entry>,
}

#[derive(Serialize)]
struct File<'a> {
    version: u32,
    model: &'a Model,
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<&'a WhatIf>,
    /// The applications that every result counts as rejected.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unfinished: &'a [String],
    results: &'a [Entry],
}

/// One contender's results. They are as in `run --json`, so that `evaluate --placement` takes them
/// as they are.
#[derive(Serialize)]
struct Entry {
    algorithm: String,
    metrics: Metrics,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement: Option<Placement>,
    #[serde(flatten)]
    details: Details,
}

/// A CSV file of results. Each row has the algorithm, the file's own columns, the what-if's if a
/// slider is moved, and last what is assumed.
struct Table<'a> {
    csv: CsvWriter,
    what_if: Option<&'a WhatIf>,
}

impl<'a> Table<'a> {
    fn new(results: &'a Results, columns: &[&str]) -> Self {
        let what_if = results.what_if();
        let assumed = results.open.problem.assumed.as_ref().map(|_| &"assumed");
        let sliders = what_if.iter().flat_map(|_| &WHAT_IF);
        let rates = what_if.and_then(|it| it.rates).map(|_| &"what_if_rates");
        let header = ["algorithm"].iter().chain(columns).chain(sliders).chain(rates);
        Self { csv: CsvWriter::new(header.chain(assumed).copied()), what_if }
    }

    fn row(&mut self, entry: &Entry, cells: impl IntoIterator<Item = Cell>) {
        let sliders = self.what_if.into_iter().flat_map(|it| {
            [
                it.apps.map(f64::from).into(),
                it.selectivity.into(),
                it.link_capacity.into(),
                it.delay.map(json::stored_name).unwrap_or_default().into(),
                it.powered.map(json::stored_name).unwrap_or_default().into(),
            ]
        });
        let rates = self.what_if.and_then(|it| it.rates).map(Cell::from);
        let name = Cell::from(&entry.algorithm);
        let cells = [name].into_iter().chain(cells).chain(sliders).chain(rates);
        self.csv.row(cells.chain(entry.details.assumed.as_ref().map(Cell::from)));
    }
}

impl Results {
    pub(super) fn of(mut open: OpenScenario, contenders: &[ContenderId]) -> Result<Self> {
        let mut entries = Vec::new();
        for id in progress::weighted_steps(contenders, |&id| open.estimated_s(once(id.clone()))) {
            let layout = open.layout(id)?;
            let report = evaluate(&open.problem, &layout);
            entries.push(Entry {
                algorithm: id.to_string(),
                metrics: report.metrics,
                placement: Some(report.admitted().to_placement(&open.problem)),
                details: Details::of(&report),
            });
        }
        Ok(Self { open, entries })
    }

    /// It is `None` if no slider is moved, and the files then do not mention it.
    fn what_if(&self) -> Option<&WhatIf> {
        Some(&self.open.what_if).filter(|what_if| **what_if != WhatIf::default())
    }

    /// Each unfinished application, with the id of each of its components of one kind, replicas
    /// spelled out. One that has none yet comes with an empty id, so that it still gets a row.
    fn unfinished(&self, kind: Kind) -> Vec<(&App, String)> {
        let ids: BTreeSet<&String> = inserted(self.open.problem.left_out.unfinished.iter());
        let mut rows = Vec::new();
        for app in self.open.scenario.apps.iter().filter(|it| ids.contains(&it.id)) {
            let components = app.components.iter().filter(|it| it.kind == kind);
            let mut own: Vec<String> =
                components.flat_map(|it| (0..it.copies()).map(|copy| it.copy_id(copy))).collect();
            own.resize(own.len().max(1), String::new());
            rows.extend(own.into_iter().map(|id| (app, id)));
        }
        rows
    }

    fn delay_unit(&self) -> &'static str {
        if self.open.scenario.model.delay == DelayModel::Seconds { "s" } else { "none" }
    }

    pub(super) fn metrics_csv(&self) -> String {
        // The delays' unit has a column of its own, after them.
        const UNIT_AT: usize = 2;
        let metrics: Vec<Metric> = Metric::applying_to(&self.open.problem).collect();
        let ids: Vec<String> = metrics.iter().map(|metric| metric.id()).collect();
        let mut header: Vec<&str> = ids.iter().map(String::as_str).collect();
        header.insert(UNIT_AT, "delay_unit");
        let problem = &self.open.problem;
        let basis = problem.has_deadline_shares().then(|| problem.deadline_basis());
        header.extend(basis.is_some().then_some("deadlines_judged"));
        let mut table = Table::new(self, &header);
        for entry in &self.entries {
            let mut cells: Vec<Cell> =
                metrics.iter().map(|it| it.of(&entry.metrics).into()).collect();
            cells.insert(UNIT_AT, self.delay_unit().into());
            cells.extend(basis.as_ref().map(Cell::from));
            table.row(entry, cells);
        }
        table.csv.finish()
    }

    /// A row for each bolt; those of rejected applications have no server.
    pub(super) fn placements_csv(&self) -> String {
        let sites = self.open.scenario.sites.iter();
        let site_of: BTreeMap<&str, &str> =
            inserted(sites.flat_map(|site| site.servers.iter().map(|it| (&*it.id, &*site.id))));
        let mut table = Table::new(self, &["app", "status", "bolt", "server", "site"]);
        for entry in &self.entries {
            for app in &self.open.problem.apps {
                let bolts = entry.placement.as_ref().and_then(|it| it.get(&app.id));
                let status = if bolts.is_some() { "admitted" } else { "rejected" };
                for bolt in app.bolts.iter().map(|&it| &*app.node(it).id) {
                    let server = bolts.and_then(|it| it.get(bolt));
                    let site = server.map_or("", |it| site_of[&**it]);
                    let cells = [&*app.id, status, bolt, server.map_or("", |it| it), site];
                    table.row(entry, cells.map(Cell::from));
                }
            }
            for (app, bolt) in self.unfinished(Kind::Bolt) {
                let cells = [&*app.id, "unfinished", &bolt, "", ""];
                table.row(entry, cells.map(Cell::from));
            }
        }
        table.csv.finish()
    }

    /// A row for each sink; those of rejected applications have no delay.
    pub(super) fn sinks_csv(&self) -> String {
        let header = [
            "app",
            "sink",
            "status",
            "delay",
            "delay_unit",
            "deadline_s",
            "deadline_share",
            "tail_delay",
        ];
        // The last two columns are there only if some deadline is for a share of the tuples.
        let columns = header.len() - if self.open.problem.has_deadline_shares() { 0 } else { 2 };
        let mut table = Table::new(self, &header[..columns]);
        for entry in &self.entries {
            let mut admitted = entry.details.sinks.iter().peekable();
            for app in &self.open.problem.apps {
                for &sink in &app.sinks {
                    let result = admitted.next_if(|it| it.app == app.id);
                    let status = match result {
                        None => "rejected",
                        Some(SinkResult { late: true, .. }) => "late",
                        Some(_) => "admitted",
                    };
                    let cells = [
                        (&app.id).into(),
                        (&app.node(sink).id).into(),
                        status.into(),
                        result.and_then(|it| it.delay).into(),
                        self.delay_unit().into(),
                        app.deadline_under(self.open.problem.model.delay).into(),
                        app.deadline_share.into(),
                        result.and_then(|it| it.tail_delay).into(),
                    ];
                    table.row(entry, cells.into_iter().take(columns));
                }
            }
            for (app, sink) in self.unfinished(Kind::Sink) {
                let cells = [&*app.id, &sink, "unfinished", "", self.delay_unit()];
                let cells = cells
                    .map(Cell::from)
                    .into_iter()
                    .chain([app.deadline_s, app.deadline_share, None].map(Cell::from));
                table.row(entry, cells.take(columns));
            }
        }
        table.csv.finish()
    }

    /// A row for each server, memory, link and local network. `kind`, `id` and `direction` are as
    /// under `overloaded`.
    pub(super) fn utilisation_csv(&self) -> String {
        let header = ["kind", "id", "link_id", "from", "to", "direction", "utilisation"];
        let mut table = Table::new(self, &header);
        for entry in &self.entries {
            let Details { servers, links, lans, .. } = &entry.details;
            let mut row = |names: [&str; 6], share: Option<f64>| {
                if let Some(share) = share {
                    table.row(entry, names.map(Cell::from).into_iter().chain([share.into()]));
                }
            };
            for ServerUse { id, utilisation, memory_utilisation, .. } in servers {
                row(["server", id, "", "", "", ""], Some(*utilisation));
                row(["memory", id, "", "", "", ""], *memory_utilisation);
            }
            for (index, LinkUse { id, from, to, utilisation, reverse_utilisation }) in
                links.iter().enumerate()
            {
                let index = &index.to_string();
                let id = id.as_deref().unwrap_or("");
                let way = reverse_utilisation.map_or("", |_| Direction::Forward.name());
                row(["link", index, id, from, to, way], Some(*utilisation));
                row(["link", index, id, from, to, Direction::Reverse.name()], *reverse_utilisation);
            }
            for LanUse { site, utilisation } in lans {
                row(["lan", site, "", "", "", ""], Some(*utilisation));
            }
        }
        table.csv.finish()
    }

    pub(super) fn metrics_json(mut self) -> String {
        for entry in &mut self.entries {
            entry.placement = None;
        }
        self.placements_json()
    }

    pub(super) fn placements_json(&self) -> String {
        json::pretty(&File {
            version: VERSION,
            model: &self.open.scenario.model,
            what_if: self.what_if(),
            unfinished: &self.open.problem.left_out.unfinished,
            results: &self.entries,
        })
    }
}
