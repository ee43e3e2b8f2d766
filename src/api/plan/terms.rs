//! The terms under which a plan is searched for: a load, and how full each queue may be.

use super::load::Load;
use crate::core::diagnostic::Result;
use crate::core::model::{Layout, Loads, Problem, Queue, Resource, UNPLACED, evaluate};
use crate::search::plan::PlanRequest;
use std::sync::Arc;

/// Sums of the same loads in another order may differ by this share.
const ROUNDING: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Terms {
    pub load: Load,
    /// The problem at that load, with these limits.
    pub problem: Arc<Problem>,
}

impl Terms {
    /// It fails if a rate overflows at the peak.
    pub(super) fn requested(usual: &Load, request: PlanRequest) -> Result<Self> {
        Ok(Self::new(usual.times(request.peak)?, request.max_utilisation))
    }

    /// Bounds every server and channel. One that the pinned load alone takes above the bound may
    /// carry that load and no more, since refusing it would only reject applications.
    pub(super) fn new(load: Load, max_utilisation: f64) -> Self {
        let mut problem = load.problem.with_max_utilisation(max_utilisation);
        let pinned = pinned_loads(&load.problem);
        for resource in above(&pinned, max_utilisation) {
            if pinned.utilisation(resource) < 1.0 {
                problem.network.allow_load(resource, pinned.load(resource) * (1.0 + ROUNDING));
            }
        }
        Self { load: load.clone(), problem: problem.into() }
    }

    /// Lets these queues be as full as `utilisation`, unless they may be fuller already. The threads
    /// of all bolts have one limit.
    pub(super) fn with_exceptions(self, queues: &[Queue], utilisation: f64) -> Self {
        let mut problem = self.problem.on(&self.problem.network);
        let network = &mut problem.network;
        for &queue in queues {
            let Queue::Shared(resource) = queue else {
                network.max_thread_utilisation = utilisation.max(network.max_thread_utilisation);
                continue;
            };
            let load = utilisation * network.capacity(resource) * (1.0 + ROUNDING);
            if load > network.load_limit(resource) {
                network.allow_load(resource, load);
            }
        }
        Self { problem: problem.into(), ..self }
    }

    /// The queues that a placement takes beyond these terms, each with its utilisation. The
    /// fullest comes first.
    pub(super) fn exceeded_by(&self, layout: &Layout) -> Vec<(Queue, f64)> {
        let report = evaluate(&self.load.problem, layout);
        let loads = report.loads();
        let network = &self.problem.network;
        let mut exceeded = report.utilisations();
        exceeded.retain(|&(queue, utilisation)| match queue {
            Queue::Shared(it) => loads.load(it) >= network.load_limit(it),
            Queue::Threads { app, bolt } => {
                utilisation > self.problem.apps[app].node(bolt).thread_limit(network)
            }
        });
        exceeded.sort_by(|a, b| b.1.total_cmp(&a.1));
        exceeded
    }
}

/// The loads that every placement of all applications has: those of the pinned bolts, and of the
/// streams that are pinned at both ends.
pub(super) fn pinned_loads(problem: &Problem) -> Loads<'_> {
    let mut loads = Loads::new(problem);
    for app in &problem.apps {
        let pins = app.nodes.keys().map(|node| app.pin_of(node).unwrap_or(UNPLACED));
        loads.add_app(app, &pins.collect());
    }
    loads
}

/// The servers and channels that are fuller than `utilisation`.
fn above(loads: &Loads, utilisation: f64) -> impl Iterator<Item = Resource> {
    let network = loads.network;
    network.resources().filter(move |&it| loads.load(it) > utilisation * network.capacity(it))
}
