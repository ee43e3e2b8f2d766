//! The changes that a program made to its deployment, which the page shows one by one.
//!
//! The record comes from the program's side, so it is not trusted. It counts only if each change
//! fits and the last leaves the program's placement. Cost: one admission for each change.

use crate::core::json;
use crate::core::keyed::inserted;
use crate::core::model::{Deployment, Layout, NodeIndex, NodeServers, Problem};
use crate::core::model::{ServerIndex, UNPLACED};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A longer record is not replayed, since each step is rebuilt from the first.
const MOST_CHANGES: usize = 20_000;

/// One application's admission, move or removal.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Change {
    pub app: usize,
    /// Its servers afterwards. It is `None` for a removal.
    pub placed_on: Option<NodeServers>,
}

/// Why a program's own changes cannot be shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum RecordFault {
    Missing,
    TooLong,
    /// It cannot be read, has a change that does not fit, or leads to another placement.
    Inconsistent,
}

/// Changes that lead from an empty network to a program's placement.
#[derive(Debug, Clone)]
pub(crate) struct Changes {
    pub list: Vec<Change>,
    /// If this is set, the list only admits the placement's applications, in file order.
    pub fault: Option<RecordFault>,
}

#[derive(Deserialize)]
struct Record {
    /// An application's id, with the servers of the bolts that changed, or with none for a removal.
    changes: Vec<(String, Option<BTreeMap<String, String>>)>,
    complete: bool,
}

impl Changes {
    /// `record` is the JSON that came with the placement `result`, if any did.
    pub(crate) fn checked(problem: &Problem, record: Option<&str>, result: &Layout) -> Self {
        match replay(problem, record, result) {
            Ok(list) => Self { list, fault: None },
            Err(fault) => Self { list: admissions(result).collect(), fault: Some(fault) },
        }
    }

    /// The placement after the first `count` changes.
    pub(crate) fn layout_after(&self, problem: &Problem, count: usize) -> Layout {
        let mut latest = vec![&None; problem.apps.len()];
        for change in self.list.iter().take(count) {
            latest[change.app] = &change.placed_on;
        }
        Layout(latest.into_iter().cloned().collect())
    }
}

fn admissions(layout: &Layout) -> impl Iterator<Item = Change> {
    let admitted = layout.0.iter().enumerate().filter(|(_, placed_on)| placed_on.is_some());
    admitted.map(|(app, placed_on)| Change { app, placed_on: placed_on.clone() })
}

fn replay(
    problem: &Problem,
    record: Option<&str>,
    result: &Layout,
) -> Result<Vec<Change>, RecordFault> {
    let record: Record =
        json::parse(record.ok_or(RecordFault::Missing)?).map_err(|_| RecordFault::Inconsistent)?;
    if !record.complete || record.changes.len() > MOST_CHANGES {
        return Err(RecordFault::TooLong);
    }
    let mut replay = Replay::new(problem);
    for (app, servers) in &record.changes {
        replay.apply(app, servers.as_ref()).ok_or(RecordFault::Inconsistent)?;
    }
    let Replay { deployment, mut list, .. } = replay;
    let mut layout = deployment.into_layout();
    // An application without bolts is admitted wherever it fits, whether or not a program asks.
    for change in admissions(result).filter(|it| problem.apps[it.app].bolts.is_empty()) {
        if layout.0[change.app].is_none() {
            layout.0[change.app].clone_from(&change.placed_on);
            list.push(change);
        }
    }
    if layout == *result { Ok(list) } else { Err(RecordFault::Inconsistent) }
}

struct Replay<'p> {
    apps: BTreeMap<&'p str, usize>,
    servers: BTreeMap<&'p str, ServerIndex>,
    deployment: Deployment<'p>,
    list: Vec<Change>,
}

impl<'p> Replay<'p> {
    fn new(problem: &'p Problem) -> Self {
        let servers = problem.network.servers().iter_enumerated();
        Self {
            apps: inserted(problem.apps.iter().map(|it| &*it.id).zip(0..)),
            servers: inserted(servers.map(|(index, it)| (&*it.id, index))),
            deployment: Deployment::new(problem),
            list: Vec::new(),
        }
    }

    /// It is `None` if an id is unknown, a bolt has no server, or the change does not fit.
    fn apply(&mut self, app_id: &str, servers: Option<&BTreeMap<String, String>>) -> Option<()> {
        let index = *self.apps.get(app_id)?;
        let app = &self.deployment.problem().apps[index];
        let before = self.deployment.layout().0[index].clone();
        if let Some(servers) = servers {
            let mut placed_on = before.clone().unwrap_or_else(|| app.pins.clone());
            let bolts: BTreeMap<&str, NodeIndex> =
                inserted(app.bolts.iter().map(|&it| (&*app.node(it).id, it)));
            for (bolt, server) in servers {
                placed_on[*bolts.get(&**bolt)?] = *self.servers.get(&**server)?;
            }
            if placed_on.contains(&UNPLACED) {
                return None;
            }
            self.deployment.admit(index, |bolt| placed_on[bolt]).ok()?;
        } else {
            self.deployment.remove(index);
        }
        let placed_on = &self.deployment.layout().0[index];
        if *placed_on != before {
            self.list.push(Change { app: index, placed_on: placed_on.clone() });
        }
        Some(())
    }
}
