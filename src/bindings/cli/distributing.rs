//! The command `distribute`, which runs a protocol.

use super::names::Names;
use super::placing::{metrics_table, note_on_deadlines, rejections};
use super::{document, io, progress};
use crate::algorithms::protocols::{MessageStats, Protocol, checked_loss};
use crate::api::OpenScenario;
use crate::core::diagnostic::Result;
use crate::core::units::Unit;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Place without a coordinator, by messages between the sites
    Distribute {
        /// A scenario file, - for standard input, or a share link
        scenario: String,
        /// What the sites go by
        #[arg(long, value_enum, default_value = "mcfa")]
        protocol: Protocol,
        /// The share of messages that each link loses, up to 0.9; it delays as many, and repeats half as many
        #[arg(long, value_name = "P", default_value_t, allow_negative_numbers = true)]
        loss: f64,
        /// Move one bolt at a time, and never a group
        #[arg(long)]
        singly: bool,
        /// The same seed gives the same run
        #[arg(long, value_name = "N", default_value_t)]
        seed: u32,
        /// Print JSON, with the placement
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn run(command: Command) -> Result<()> {
    let Command::Distribute { scenario: source, protocol, loss, singly, seed, json } = command;
    let scenario = document::read_with_what_if(&source)?.scenario;
    let open = OpenScenario::whole(scenario).map_err(|error| error.within(io::name(&source)))?;
    note_on_deadlines(&open.problem);
    // A message is sent until both it and its receipt get through.
    let tries = (1.0 - checked_loss(loss)?).powi(-2);
    io::note_if_long(tries * open.estimated_s([protocol.id().into()].into_iter()));
    let found = progress::show("Placing", || open.distribute(protocol, loss, !singly, seed))?;
    if json {
        return io::print_json(&found);
    }
    io::print(&metrics_table(&open.problem, [(protocol.id(), &found.metrics)]))?;
    let names = Names::of(&open.problem);
    rejections(protocol.id(), &found.rejected, &names).iter().for_each(|it| io::note(it));
    let MessageStats { messages, bytes, settled_s } = found.message_stats;
    io::print(&format!(
        "Settled after {}, with {messages} messages of {} in all.",
        Unit::Seconds.format(settled_s),
        Unit::Bytes.format(bytes)
    ))
}
