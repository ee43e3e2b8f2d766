//! Sentences for what the model reports as data: why an application was rejected, and why a
//! placement does not fit.

use crate::algorithms::{Cause, Run, Runner, Shortage, Subject, papers_four};
use crate::core::diagnostic::{Target, quoted};
use crate::core::model::{
    App, Deployment, Direction, Network, Obstacle, Overload, Problem, Queue, Report, Resource,
    Restriction, ServerIndex,
};
use crate::core::units::Unit;
use serde::Serialize;

/// Names a resource as a sentence would.
pub(crate) fn resource_name(network: &Network, resource: Resource) -> String {
    match resource {
        Resource::Server(server) => format!("server {}", quoted(network.servers()[server].name())),
        Resource::Memory(server) => {
            format!("the memory of {}", resource_name(network, Resource::Server(server)))
        }
        Resource::Channel(channel) => {
            let Some((link, direction)) = network.link_of(channel) else {
                let site = network.lan_site(channel).map_or("", |it| &it.name);
                return format!("the local network of {}", quoted(site));
            };
            let [from, to] =
                network.link_ends()[link].map(|site| quoted(&network.sites()[site].name));
            match direction {
                None => format!("the link {from}–{to}"),
                Some(Direction::Forward) => format!("the link from {from} to {to}"),
                Some(Direction::Reverse) => format!("the link from {to} to {from}"),
            }
        }
    }
}

/// Names a queue as a sentence would.
pub(crate) fn queue_name(problem: &Problem, queue: Queue) -> String {
    match queue {
        Queue::Shared(resource) => resource_name(&problem.network, resource),
        Queue::Threads { app, bolt } => {
            let app = &problem.apps[app];
            let bolt = app.node(bolt);
            let what = if bolt.threads == Some(1) { "thread" } else { "thread pool" };
            format!("the {what} of bolt {} in {}", quoted(bolt.name()), quoted(app.name()))
        }
    }
}

/// What follows "its": "one thread", or such as "4 threads".
pub(crate) fn threads_name(count: u32) -> String {
    if count == 1 { "one thread".into() } else { format!("{count} threads") }
}

/// Describes an obstacle in a clause, which has no capital and no full stop.
pub(crate) fn obstacle_clause(network: &Network, app: &App, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Full { resource, needed, free } => {
            let unit = resource.unit();
            let name = resource_name(network, resource);
            if needed <= free && !matches!(resource, Resource::Memory(_)) {
                let all = unit.format(free);
                return format!(
                    "{name} had exactly the {all} needed, and would be 100% full, with endless queues"
                );
            }
            // The two figures get enough digits to show that they differ.
            let digits = (3..9).find(|&it| unit.format_to(needed, it) != unit.format_to(free, it));
            let [needed, free] =
                [needed, free].map(|value| unit.format_to(value, digits.unwrap_or(9)));
            format!("{name} had {free} free, and {needed} were needed")
        }
        Obstacle::NoRoute { from, to } => {
            let [from, to] =
                [from, to].map(|server| quoted(&network.sites()[network.site_of(server)].name));
            format!("there is no route between {from} and {to}")
        }
        Obstacle::Restricted { bolt, server, restriction } => {
            let name = |it: ServerIndex| quoted(network.servers()[it].name());
            let threads = threads_name(app.node(bolt).threads.unwrap_or(1));
            let bolt = quoted(app.node(bolt).name());
            let here = name(server);
            let tag = |it: u32| quoted(&network.tags()[it as usize]);
            match restriction {
                Restriction::PinnedTo(pin) => {
                    format!("bolt {bolt} is pinned to {}, not {here}", name(pin))
                }
                Restriction::Requires(it) => {
                    format!("bolt {bolt} requires the tag {}, which {here} lacks", tag(it))
                }
                Restriction::Avoids(it) => {
                    format!("bolt {bolt} avoids the tag {}, which {here} has", tag(it))
                }
                Restriction::Threads { utilisation, limit } => {
                    let [busy, bound] = [utilisation, limit].map(|it| Unit::Percent.format(it));
                    let rule = if limit < 1.0 { "may be at most" } else { "must stay below" };
                    format!(
                        "bolt {bolt} would keep its {threads} {busy} busy on {here}, and that {rule} {bound}"
                    )
                }
            }
        }
    }
}

/// An overload, with the element that it is about and a sentence that describes it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct OverloadNote {
    pub target: Target,
    pub utilisation: Option<f64>,
    pub message: String,
}

/// Says why a placement does not fit, in the few words that a table's cell can hold.
pub(crate) fn misfit_label(report: &Report) -> Option<&'static str> {
    let mut labels = report.overloaded.iter().map(|overload| match overload {
        Overload::Full(Resource::Memory(_)) => "out of memory",
        Overload::Full(_) | Overload::Misplaced { obstacle: Obstacle::Full { .. }, .. } => {
            "overloaded"
        }
        Overload::Misplaced { obstacle: Obstacle::NoRoute { .. }, .. } => "no route",
        Overload::Misplaced { obstacle: Obstacle::Restricted { restriction, .. }, .. } => {
            match restriction {
                Restriction::PinnedTo(_) => "breaks a pin",
                Restriction::Requires(_) => "lacks a tag",
                Restriction::Avoids(_) => "avoided tag",
                Restriction::Threads { .. } => "too few threads",
            }
        }
    });
    let first = labels.next()?;
    Some(if labels.all(|it| it == first) { first } else { "does not fit" })
}

pub(crate) fn overload_notes(report: &Report) -> impl Iterator<Item = OverloadNote> {
    let problem = report.deployment.problem();
    let loads = report.loads();
    let network = &problem.network;
    report.overloaded.iter().map(move |&overload| match overload {
        Overload::Full(resource) => {
            let [load, capacity] = [loads.load(resource), network.capacity(resource)]
                .map(|it| resource.unit().format(it));
            let name = resource_name(network, resource);
            let limit = if matches!(resource, Resource::Memory(_)) {
                "may be at most"
            } else {
                "must stay below"
            };
            OverloadNote {
                target: network.target(resource),
                utilisation: Some(loads.utilisation(resource).min(f64::MAX)),
                message: format!("The load on {name} is {load}, and {limit} {capacity}."),
            }
        }
        Overload::Misplaced { app, obstacle } => {
            let app = &problem.apps[app];
            let name = quoted(app.name());
            let why = obstacle_clause(network, app, obstacle);
            let message = match obstacle {
                Obstacle::Restricted { .. } => format!("In {name}, {why}."),
                _ => format!("A stream of {name} cannot flow: {why}."),
            };
            let utilisation = obstacle.thread_utilisation().map(|it| it.min(f64::MAX));
            OverloadNote { target: Target::App { id: app.id.clone() }, utilisation, message }
        }
    })
}

/// An application that an algorithm rejected, with the reason in a sentence or two.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Rejected {
    pub app: String,
    pub reason: String,
    /// The reason in the few words that a label in the picture can hold.
    pub summary: &'static str,
    /// The server, link or site (for its local network) that was too full where the application
    /// came closest to fitting.
    pub bottleneck: Option<Target>,
    /// Whether the bottleneck was the reverse direction of that link.
    #[serde(skip)]
    pub on_way_back: bool,
}

impl Rejected {
    pub(crate) fn all_of(problem: &Problem, run: &Run) -> Vec<Self> {
        run.rejections().map(|(app, cause)| Self::new(problem, app, cause)).collect()
    }

    /// A program gives no reasons, so these say whether DA can still add each application to its
    /// placement, and else what is in the way.
    pub(crate) fn all_of_program(problem: &Problem, run: &Run) -> Vec<Self> {
        let [da, ..] = papers_four();
        let da = da.greedy().expect("DA is greedy");
        let mut deployment = Deployment::of(problem, run.layout.clone());
        let rejected =
            |(app, untold): (usize, &Cause)| match Runner::refusal(da, &mut deployment, app) {
                Some(cause) => {
                    let by_da = Self::new(problem, app, &cause);
                    let reason =
                        format!("The program left it out, and DA cannot add it. {}", by_da.reason);
                    Self { reason, ..by_da }
                }
                None => Self {
                    reason: "The program left it out, though there is room for it.".into(),
                    summary: "though there is room",
                    ..Self::new(problem, app, untold)
                },
            };
        run.rejections().map(rejected).collect()
    }

    pub(super) fn new(problem: &Problem, index: usize, cause: &Cause) -> Self {
        let app = &problem.apps[index];
        let network = &problem.network;
        let opening = match *cause {
            Cause::DirectStream(_) => {
                "A stream from a spout straight to a sink does not fit: ".into()
            }
            Cause::Whole(_) => "Each bolt found a server, but the whole does not fit: ".into(),
            Cause::Refused(_) => "It did not fit where it was last tried: ".into(),
            Cause::Untold => "The algorithm left it out, and gave no reason".into(),
            Cause::NoServer { subject, counts, passed_over, nearest_miss } => {
                let subject = match subject {
                    Subject::Bolt(bolt) => format!("bolt {}", quoted(app.node(bolt).name())),
                    Subject::Group(bolt) => {
                        format!("bolt {} and those beside it", quoted(app.node(bolt).name()))
                    }
                    Subject::Application => "all of the bolts together".into(),
                };
                let nearest = nearest_miss.map(|(server, obstacle)| match obstacle {
                    _ if obstacle.thread_utilisation().is_some() => ". At best, ".into(),
                    Obstacle::Restricted { .. } => ". For example, ".into(),
                    _ => format!(
                        ". The nearest miss was on {}: ",
                        quoted(network.servers()[server].name())
                    ),
                });
                let considered = if passed_over > 0 { " that the algorithm considers" } else { "" };
                format!(
                    "No server{considered} can take {subject}: {}{}",
                    shortages_clause(&counts),
                    nearest.unwrap_or_default()
                )
            }
        };
        let why = cause.obstacle().map(|it| obstacle_clause(network, app, it)).unwrap_or_default();
        let full = match cause.obstacle() {
            Some(Obstacle::Full { resource, .. }) => Some(resource),
            _ => None,
        };
        Self {
            app: app.id.clone(),
            reason: format!("{opening}{why}."),
            summary: obstacle_summary(network, cause.obstacle()),
            bottleneck: full.map(|it| network.target(it)),
            on_way_back: full.and_then(|it| network.direction(it)) == Some(Direction::Reverse),
        }
    }
}

fn obstacle_summary(network: &Network, obstacle: Option<Obstacle>) -> &'static str {
    match obstacle {
        Some(Obstacle::Full { resource, .. }) => match resource {
            Resource::Server(_) => "no processor has room",
            Resource::Memory(_) => "no room in memory",
            Resource::Channel(channel) if network.link_of(channel).is_some() => "no room on a link",
            Resource::Channel(_) => "no room on a local network",
        },
        Some(Obstacle::NoRoute { .. }) => "no route",
        Some(it) if it.thread_utilisation().is_some() => "too few threads",
        Some(Obstacle::Restricted { .. }) => "a pin or tag in the way",
        None => "no server chosen",
    }
}

/// Says how many servers had each kind of shortage. The counts are in the order of `Shortage::ALL`.
fn shortages_clause(counts: &[usize]) -> String {
    let mut parts = Vec::new();
    for (shortage, &count) in Shortage::ALL.into_iter().zip(counts) {
        let lack = match shortage {
            Shortage::Processor => "too little processor left",
            Shortage::Memory => "too little memory left",
            Shortage::Constraint => "a pin or tag in the way",
            Shortage::Network => "a full link or local network on the way",
            Shortage::Threads => "cores too slow for the bolt's threads",
            Shortage::Route => "no route",
            Shortage::Score => "no finite score",
        };
        match count {
            0 => {}
            1 => parts.push(format!("1 has {lack}")),
            _ => parts.push(format!("{count} have {lack}")),
        }
    }
    parts.join(", ")
}
