//! The command `simulate`.

use super::names::Names;
use super::{document, io, progress};
use crate::core::diagnostic::Result;
use crate::core::model::Layout;
use crate::core::scenario::read_placement;
use crate::core::units::Unit;
use crate::simulation::{Arrivals, Discipline, Findings, SimulationSettings, Work};

/// The table lists this many of the longest queues; `--json` has them all.
const QUEUES_SHOWN: usize = 5;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Send tuples through a placement one by one, and set their ages beside the formula
    Simulate {
        /// A scenario file, - for standard input, or a share link
        scenario: String,
        /// Whose placement: an algorithm, rule:NAME, mine or kept:NAME [default: the scenario's first]
        #[arg(long, value_name = "ID")]
        algorithm: Option<String>,
        /// A placement of your own, as for `evaluate`; it need not fit
        #[arg(long, value_name = "FILE", conflicts_with = "algorithm")]
        placement: Option<String>,
        /// How spouts emit
        #[arg(long, value_enum, default_value_t)]
        arrivals: Arrivals,
        /// What a tuple takes at a server or link
        #[arg(long, value_enum, default_value_t)]
        work: Work,
        /// How servers and links serve
        #[arg(long, value_enum, default_value_t)]
        queue: Discipline,
        /// Simulated time, of which the first tenth is a warm-up [default: as much as takes a few seconds]
        #[arg(long, value_name = "S")]
        seconds: Option<f64>,
        /// The same seed gives the same run
        #[arg(long, value_name = "N", default_value_t)]
        seed: u32,
        /// Print JSON, with each spout's tuples and every queue
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn run(command: Command) -> Result<()> {
    let Command::Simulate {
        scenario,
        algorithm,
        placement,
        arrivals,
        work,
        queue,
        seconds,
        seed,
        json,
    } = command;
    let (mut open, id) = document::open_with_contender(&scenario, algorithm)?;
    let settings = SimulationSettings { arrivals, work, queue, seconds, seed };
    let simulation = match placement {
        Some(file) => {
            let layout =
                Layout::from_placement(&open.problem, &io::read_with(&file, read_placement)?)?;
            open.simulation_of(&layout, settings)?
        }
        None => progress::show("Placing", || open.simulation(&id, settings))?,
    };
    io::note_if_long(simulation.estimated_s());
    let findings = progress::show("Simulating", || simulation.finish().findings());
    findings.notes.iter().for_each(|it| io::note(it));
    if json {
        io::print_json(&findings)
    } else {
        print_tables(&findings, &Names::of(&open.problem))
    }
}

fn print_tables(findings: &Findings, names: &Names) -> Result<()> {
    let header = ["sink", "tuples", "formula", "mean", "±", "median", "95%", "99%", "late"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for (_, sink) in findings.worst_first() {
        let it = sink.ages;
        let margin = it.mean_interval_s.zip(it.mean_s).map(|([_, high], mean)| high - mean);
        let times = [it.formula_s, it.mean_s, margin, it.p50_s, it.p95_s, it.p99_s];
        let name = names.component(&sink.app, &sink.sink).in_table();
        let app = names.app(&sink.app).in_table();
        let mut row = vec![format!("{name} of {app}"), it.tuples.to_string()];
        row.extend(times.map(|it| io::figure(Unit::Seconds, it, 3)));
        row.push(it.late_share.map(|it| Unit::Percent.format(it)).unwrap_or_default());
        rows.push(row);
    }
    io::print(&format!(
        "{}\n{} simulated.\n\n{}",
        findings.summary,
        Unit::Seconds.format(findings.seconds),
        io::table(&rows)
    ))?;
    if let [only] = &findings.sinks[..] {
        io::print(&only.why)?;
    }
    let mut rows = vec![["longest queues", "utilisation", "tuples"].map(String::from).to_vec()];
    for it in findings.longest_queues().iter().take(QUEUES_SHOWN) {
        rows.push(vec![
            it.name.clone(),
            Unit::Percent.format(it.utilisation),
            Unit::Plain.format(it.queue),
        ]);
    }
    io::print(&format!("\n{}", io::table(&rows)))
}
