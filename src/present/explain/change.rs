//! What the page shows of one change that a program made: an admission, a move or a removal.

use super::{AppDetail, Usage, few_app_details, reported_app_detail};
use crate::algorithms::{Change, Changes, RecordFault};
use crate::core::diagnostic::{counted, quoted};
use crate::core::keyed::inserted;
use crate::core::model::{Metrics, NodeIndex, NodeServers, Problem, evaluate};
use crate::core::words::listed;
use serde::Serialize;
use std::collections::BTreeSet;

/// A sentence names up to this many servers, and counts any more.
const MOST_NAMED_SERVERS: usize = 3;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ChangeDetail {
    sentence: String,
    /// Says why these steps are not the program's own, if they are not.
    note: Option<&'static str>,
    bolts: Vec<ChangedBolt>,
    /// The applications that run after the change, if the problem has few enough to draw them all.
    apps: Vec<AppDetail>,
    before: Metrics,
    after: Metrics,
}

/// A bolt's name, with the ids of its servers. It has none while its application does not run.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ChangedBolt {
    name: String,
    from: Option<String>,
    to: Option<String>,
}

/// A change, with its application and the loads afterwards. `name` is the program's.
pub(super) fn describe_change(
    problem: &Problem,
    name: &str,
    changes: &Changes,
    index: usize,
) -> Option<(ChangeDetail, AppDetail, Usage)> {
    let change = changes.list.get(index)?;
    let app = &problem.apps[change.app];
    let mut layout = changes.layout_after(problem, index);
    let before = evaluate(problem, &layout).metrics;
    let earlier = std::mem::replace(&mut layout.0[change.app], change.placed_on.clone());
    let report = evaluate(problem, &layout);

    let server = |placed_on: &Option<NodeServers>, bolt: NodeIndex| {
        Some(problem.network.servers()[placed_on.as_ref()?[bolt]].id.clone())
    };
    let has_changed = |&bolt: &NodeIndex| server(&earlier, bolt) != server(&change.placed_on, bolt);
    let bolts: Vec<NodeIndex> = app.bolts.iter().copied().filter(has_changed).collect();
    let describe = |&bolt: &NodeIndex| ChangedBolt {
        name: app.node(bolt).name().into(),
        from: server(&earlier, bolt),
        to: server(&change.placed_on, bolt),
    };
    let drawn = few_app_details(&report, &layout).into_iter().zip(&layout.0);
    let running = drawn.filter(|(_, placed_on)| placed_on.is_some());
    let detail = ChangeDetail {
        sentence: format!("{name} {}.", predicate(problem, change, earlier.as_ref(), &bolts)),
        note: changes.fault.map(note),
        bolts: bolts.iter().map(describe).collect(),
        apps: running.map(|(detail, _)| detail).collect(),
        before,
        after: report.metrics,
    };
    let app = reported_app_detail(&report, &layout, change.app, true);
    Some((detail, app, Usage::of(&report.deployment)))
}

/// What a change does to an application that ran on `earlier`. `bolts` are those that it affects.
fn predicate(
    problem: &Problem,
    change: &Change,
    earlier: Option<&NodeServers>,
    bolts: &[NodeIndex],
) -> String {
    let app = &problem.apps[change.app];
    let name = app.name();
    let Some(placed_on) = &change.placed_on else { return format!("removes {name}") };
    let servers = |placed_on: &NodeServers| {
        let servers: BTreeSet<_> = inserted(bolts.iter().map(|&bolt| placed_on[bolt]));
        if servers.len() > MOST_NAMED_SERVERS {
            return counted(servers.len(), "server");
        }
        listed(servers.into_iter().map(|it| quoted(problem.network.servers()[it].name())))
    };
    let Some(earlier) = earlier else {
        return match bolts {
            [] => format!("admits {name}, which has no bolts"),
            _ => format!("admits {name} on {}", servers(placed_on)),
        };
    };
    let moved = match bolts {
        &[bolt] => quoted(app.node(bolt).name()),
        _ => counted(bolts.len(), "bolt"),
    };
    format!("moves {moved} of {name} from {} to {}", servers(earlier), servers(placed_on))
}

fn note(fault: RecordFault) -> &'static str {
    match fault {
        RecordFault::Missing => {
            "The program returned no Deployment, so these steps only admit what it returned."
        }
        RecordFault::TooLong => {
            "The program made too many changes to show, so these steps only admit what it returned."
        }
        RecordFault::Inconsistent => {
            "The recorded changes do not lead to the program's placement, so these steps only admit what it returned."
        }
    }
}
