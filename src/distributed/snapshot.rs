//! Everything that the page shows of one step of a run.

use super::replay::ProtocolReplay;
use super::sentences;
use crate::algorithms::protocols::{
    AppEvent, KnownCost, MessageKind, MessageStats, StepEvent, Transmission,
};
use crate::core::model::{Deployment, Problem, SiteIndex};
use crate::core::units::Unit;
use crate::present::charts::{Chart, Style};
use crate::present::explain::{AppDetail, Usage, app_detail, resource_name};
use serde::Serialize;

const MAX_TRANSMISSIONS: usize = 500;
const MAX_NOTES: usize = 3;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct ProtocolSnapshot {
    /// The index of this step, and the number of steps in the whole run.
    pub index: usize,
    pub steps: usize,
    /// The indices of the faults that drop a message which is not in flight at their step.
    pub missed_drops: Vec<usize>,
    now_s: f64,
    pub message_stats: MessageStats,
    /// What happened in this step.
    pub sentence: String,
    /// What that did to applications.
    pub notes: Vec<String>,
    /// What the whole run has achieved. Only the last step has this.
    pub outcome: Option<String>,
    pub traffic_bps: f64,
    /// The traffic counts each of these as if its bolts were at its first sink.
    pub waiting_apps: usize,
    rejected_apps: usize,
    /// The next to arrive comes first.
    pub in_flight: Vec<TransmissionSnapshot>,
    /// The transmission that has arrived or been lost in this step.
    ended: Option<TransmissionSnapshot>,
    /// The indices of the links that are cut.
    cut: Vec<usize>,
    /// The application that a step was last about.
    app: Option<AppDetail>,
    usage: Usage,
    pub site: Option<AgentSnapshot>,
    pub charts: [Chart; 2],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct TransmissionSnapshot {
    pub id: u64,
    link: usize,
    /// Whether it goes from the link's second site to its first.
    is_backwards: bool,
    sent_s: f64,
    due_s: f64,
    is_lost: bool,
    pub payload: PayloadKind,
    text: String,
}

/// The kinds of message that the page draws differently.
#[derive(Serialize, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum PayloadKind {
    Ack,
    Costs,
    Request,
    Bolts,
}

/// What the agent at one site knows.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct AgentSnapshot {
    name: String,
    /// Each row has a resource's name, the share of it in use, and the share that is reserved.
    resources: Vec<(String, f64, f64)>,
    /// Each row has a reachable site, and the number of links on the route to it.
    routes: Vec<(String, f32)>,
    /// Each row has a bolt, its cost here, and the best cost that the agent has heard of.
    pub costs: Vec<[String; 3]>,
    /// The applications that the agent has still to place.
    waiting: Vec<String>,
    /// How many of its frames have not been acknowledged.
    unanswered: usize,
}

impl ProtocolReplay {
    /// Shows a step, or the last one if the run has fewer. `site` is the id of the site whose
    /// agent is to be shown.
    pub(crate) fn snapshot(
        &mut self,
        step: usize,
        site: Option<&str>,
        style: Style,
    ) -> ProtocolSnapshot {
        self.seek(step);
        let cursor = &self.cursor;
        let run = &cursor.run;
        let problem = self.problem.on(run.network());
        let mut in_flight: Vec<_> = run.in_flight().collect();
        in_flight.sort_by(|a, b| a.due_s.total_cmp(&b.due_s).then(a.id.cmp(&b.id)));
        let shown_in_flight = in_flight.iter().take(MAX_TRANSMISSIONS);
        let ended = match cursor.event {
            StepEvent::Arrived(it) | StepEvent::DuplicateArrived(it) => Some(it),
            StepEvent::Lost(it) => Some(Transmission { is_lost: true, ..it }),
            _ => None,
        };
        let not_running = cursor.running.0.iter().filter(|it| it.is_none()).count();
        let running_apps = cursor.running.0.len() - not_running;
        let rejected_apps = cursor.rejected_apps + problem.left_out.unfinished.len();
        let is_last = cursor.step + 1 == self.steps;
        let site = problem.network.sites().position(|it| Some(&*it.id) == site);
        ProtocolSnapshot {
            index: cursor.step,
            steps: self.steps,
            missed_drops: self.missed_drops.clone(),
            now_s: run.now_s(),
            message_stats: run.stats(),
            sentence: sentences::step_event(&problem, &cursor.event),
            notes: self.notes(&problem),
            outcome: is_last.then(|| sentences::outcome(running_apps, rejected_apps)),
            traffic_bps: self.history.log.total_bps(cursor.step),
            waiting_apps: not_running.saturating_sub(cursor.rejected_apps),
            rejected_apps,
            in_flight: shown_in_flight.map(|it| self.transmission_snapshot(it)).collect(),
            ended: ended.map(|it| self.transmission_snapshot(&it)),
            cut: run.cut_links().map(usize::from).collect(),
            app: cursor.latest_app.map(|app| {
                app_detail(&problem.network, &problem.apps[app], &cursor.reserved[app], None)
            }),
            usage: Usage::of(&Deployment::of(&problem, cursor.running.clone())),
            site: site.map(|site| self.agent_snapshot(site)),
            charts: self.history.charts(cursor, style),
        }
    }

    fn notes(&self, problem: &Problem) -> Vec<String> {
        let events = &self.cursor.run.app_events;
        // When not all events fit, what became of each application matters more than the way there.
        let is_shown = |event: &AppEvent| {
            events.len() <= MAX_NOTES
                || !matches!(
                    event,
                    AppEvent::Reserved { .. } | AppEvent::Started | AppEvent::Refused(_)
                )
        };
        let shown = events.iter().filter(|(_, event)| is_shown(event)).take(MAX_NOTES);
        shown.map(|(app, event)| sentences::app_event(problem, *app, event)).collect()
    }

    fn transmission_snapshot(&self, transmission: &Transmission) -> TransmissionSnapshot {
        let &Transmission { id, link, from, to, sent_s, due_s, is_lost, message } = transmission;
        let payload = match message.map(|it| it.kind) {
            None => PayloadKind::Ack,
            Some(MessageKind::CostQuery | MessageKind::CostReply) => PayloadKind::Costs,
            Some(MessageKind::Handover) => PayloadKind::Bolts,
            Some(_) => PayloadKind::Request,
        };
        let network = &self.problem.network;
        let sites = network.sites();
        let contents = sentences::contents(&self.problem, transmission);
        TransmissionSnapshot {
            id,
            link: link.into(),
            is_backwards: network.link_ends()[link][0] != from,
            sent_s,
            due_s,
            is_lost,
            payload,
            text: format!("{} to {}: {contents}", sites[from].name, sites[to].name),
        }
    }

    fn agent_snapshot(&self, site: SiteIndex) -> AgentSnapshot {
        let state = self.cursor.run.agent_state(site);
        let network = &self.problem.network;
        let name = |site: SiteIndex| network.sites()[site].name.clone();
        let resources = state.resources.iter().map(|it| {
            let share = |load| if load > 0.0 { load / network.capacity(it.resource) } else { 0.0 };
            (resource_name(network, it.resource), share(it.confirmed), share(it.unconfirmed))
        });
        AgentSnapshot {
            name: name(site),
            resources: resources.collect(),
            routes: state.hops.iter().map(|&(site, hops)| (name(site), hops)).collect(),
            costs: state.costs.iter().map(|cost| cost_row(&self.problem, cost)).collect(),
            waiting: state.queued_apps.iter().map(|&it| self.problem.apps[it].id.clone()).collect(),
            unanswered: state.unacknowledged_frames,
        }
    }
}

fn cost_row(problem: &Problem, cost: &KnownCost) -> [String; 3] {
    let app = &problem.apps[cost.app];
    let bolt = format!("{} of {}", app.node(cost.bolt).name(), app.name());
    let here = if cost.here.is_finite() { Unit::Bps.format(cost.here) } else { "no room".into() };
    let best = match cost.best {
        Some((site, bps)) => {
            format!("{} at {}", Unit::Bps.format(bps), problem.network.sites()[site].name)
        }
        None => "–".into(),
    };
    [bolt, here, best]
}
