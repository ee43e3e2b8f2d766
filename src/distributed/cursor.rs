//! A run that has come to some step. It injects the faults as their steps come, and follows the
//! run's events to know where each application's bolts are, which no single agent knows.

use super::settings::{FaultKind, InjectedFault, ProtocolSettings};
use crate::algorithms::protocols::{AppEvent, Config, Protocol, ProtocolRun, StepEvent};
use crate::core::model::{Layout, NodeServers, Problem};

pub(super) struct Cursor {
    pub run: ProtocolRun,
    pub step: usize,
    pub event: StepEvent,
    /// The application that a step was last about.
    pub latest_app: Option<usize>,
    pub running: Layout,
    /// Each application's servers, counting those that are only reserved so far.
    pub reserved: Vec<NodeServers>,
    pub rejected_apps: usize,
    /// The indices of the faults that were to drop a transmission which was not in flight.
    pub missed_drops: Vec<usize>,
}

impl Cursor {
    pub(super) fn start(
        problem: &Problem,
        protocol: Protocol,
        settings: &ProtocolSettings,
    ) -> Self {
        let seed = problem.seed.wrapping_add(settings.seed);
        let mut run = ProtocolRun::new(problem, Config::new(protocol, !settings.singly, seed));
        // A loss that is set at step 0 also holds for the messages which that step sends.
        for fault in &settings.faults {
            if fault.step == 0 && fault.kind == FaultKind::Loss {
                run.set_loss(fault.value);
            }
        }
        run.step();
        let apps = &problem.apps;
        let mut cursor = Self {
            run,
            step: 0,
            event: StepEvent::Started,
            latest_app: None,
            running: Layout(vec![None; apps.len()]),
            reserved: apps.iter().map(|app| app.pins.clone()).collect(),
            rejected_apps: 0,
            missed_drops: Vec::new(),
        };
        cursor.inject_faults(problem, &settings.faults);
        cursor.apply_app_events(problem);
        cursor
    }

    /// Takes the next step, and returns whether there was one.
    pub(super) fn advance(&mut self, problem: &Problem, settings: &ProtocolSettings) -> bool {
        let Some(event) = self.run.step() else { return false };
        self.step += 1;
        self.event = event;
        self.latest_app = event.app().or(self.latest_app);
        self.inject_faults(problem, &settings.faults);
        self.apply_app_events(problem);
        true
    }

    fn inject_faults(&mut self, problem: &Problem, faults: &[InjectedFault]) {
        for (index, fault) in faults.iter().enumerate().filter(|(_, it)| it.step == self.step) {
            match fault.kind {
                FaultKind::Loss => self.run.set_loss(fault.value),
                FaultKind::Drop => {
                    if !self.run.drop_transmission(fault.value as u64) {
                        self.missed_drops.push(index);
                    }
                }
                FaultKind::Cut => {
                    if let Some(link) = problem.network.link_ends().keys().nth(fault.value as usize)
                    {
                        self.run.cut_link(link);
                    }
                }
            }
        }
    }

    fn apply_app_events(&mut self, problem: &Problem) {
        for &(index, ref event) in &self.run.app_events {
            let app = &problem.apps[index];
            let reserved = &mut self.reserved[index];
            let running = &mut self.running.0[index];
            match event {
                &AppEvent::Reserved { bolt, server } => reserved[bolt] = server,
                AppEvent::Started => *running = Some(reserved.clone()),
                AppEvent::Moved { bolts, to, .. } => {
                    for &bolt in bolts {
                        reserved[bolt] = *to;
                    }
                    *running = Some(reserved.clone());
                }
                AppEvent::WillRetry => reserved.clone_from(&app.pins),
                AppEvent::Withdrawn => {
                    reserved.clone_from(&app.pins);
                    *running = None;
                }
                AppEvent::Rejected(_) => {
                    reserved.clone_from(&app.pins);
                    *running = None;
                    self.rejected_apps += 1;
                }
                AppEvent::Refused(_) | AppEvent::Settled => {}
            }
        }
    }
}
