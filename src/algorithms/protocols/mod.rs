//! Placement without a coordinator. Each site has an agent, and the agents exchange messages over
//! the scenario's own links. `docs/reference/protocols.md` describes the two protocols.
//!
//! A `ProtocolRun` simulates the agents and the links, and it alone has the whole network. Each
//! file uses only those above it in this list:
//!
//! - `config`, `sizes` and `local_view` have the settings, the sizes of messages, and the part of
//!   the network that an agent may read.
//! - `reservations` records the capacity that a site has promised.
//! - `held` and `operations` list an application's reservations, and what is to be done with them.
//! - `cost_tables` computes MCFA's tables, and `moves` ranks the migrations from a server.
//! - `request` is the message that makes all changes to one application.
//! - `message`, `transport` and `context` define messages, deliver them reliably, and collect the
//!   effects of handling one.
//! - `first_placement`, `migration` and `home` have the rules that agents follow.
//! - `agent` hands each message to those rules, and `run` drives the agents.

mod agent;
mod config;
mod context;
mod cost_tables;
mod first_placement;
mod held;
mod home;
mod local_view;
mod message;
mod migration;
mod moves;
mod operations;
mod request;
mod reservations;
mod run;
mod sizes;
mod transport;

#[cfg(test)]
mod tests;

pub(crate) use config::{Config, MAX_LOSS, Protocol, checked_loss};
pub(crate) use context::AppEvent;
pub(crate) use cost_tables::KnownCost;
pub(crate) use message::MessageKind;
pub(crate) use run::{MessageStats, ProtocolRun, StepEvent, Transmission};

use super::{About, Cause, Effort, Options, Solver, Trace};
use crate::core::model::{Deployment, Problem};
use crate::core::progress;

impl Solver for Protocol {
    fn about(&self) -> About {
        let about = match self {
            Self::Mcfa => About::new(
                "MCFA protocol",
                "Without a coordinator: the sites work out MCFA's placement by messages.",
            )
            .with_phrase("tables, by messages"),
            Self::Migration => About::new(
                "Migration",
                "Without a coordinator: bolts start at their sink, and move towards their traffic.",
            )
            .with_phrase("moves, by messages"),
        };
        let about = about.with_id(self.id()).with_option("loss", 0.0).with_option("groups", 1.0);
        About { effort: Effort::Search, sends_messages: true, ..about }
    }

    fn solve<'p>(
        &self,
        problem: &'p Problem,
        options: &Options,
        trace: &mut Trace,
    ) -> Deployment<'p> {
        let option = |name: &str| options.values.get(name).copied();
        let group_moves = option("groups") != Some(0.0);
        let mut run = ProtocolRun::new(problem, Config::new(*self, group_moves, options.seed));
        run.set_loss(option("loss").unwrap_or(0.0));
        let mut decided = 0;
        while run.step().is_some() {
            for (_, event) in &run.app_events {
                if matches!(event, AppEvent::Settled | AppEvent::Rejected(_)) {
                    decided += 1;
                    progress::report(f64::from(decided) / problem.apps.len() as f64);
                }
            }
        }
        trace.message_stats = Some(run.stats());

        let mut deployment = Deployment::new(problem);
        for (app, outcome) in run.outcomes() {
            // The sites add up their loads in another order than the evaluator does, so at the very
            // limit of a capacity the two can disagree. The evaluator's check then decides.
            let admitted = outcome.and_then(|placed_on| {
                deployment.admit(app, |bolt| placed_on[bolt]).map_err(|refusal| refusal.0)
            });
            match admitted {
                Ok(()) => {
                    trace.approximate |= *self == Self::Mcfa && !problem.apps[app].is_forest();
                }
                Err(obstacle) => {
                    trace.causes.insert(app, Cause::Refused(obstacle));
                }
            }
        }
        deployment
    }
}
