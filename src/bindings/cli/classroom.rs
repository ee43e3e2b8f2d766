//! The command `mark`, for an exercise or the course. `mark_placements` handles a folder of instances.

use super::progress::Progress;
use super::{io, mark_placements};
use crate::classroom::{Editions, MarkRow, MarkSheet, Received};
use crate::core::diagnostic::Result;
use crate::core::json;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::path::Path;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Mark a class's hand-ins against your own copy of an exercise, the course, or a folder of instances
    Mark {
        /// Your own copy or what you handed out, as a file or a link; the word `course`; or a folder of scenarios
        exercise: String,
        /// Hand-in files, links, text files of links, or - for standard input; for instances, each student's folder or file
        #[arg(required = true)]
        hand_ins: Vec<String>,
        #[command(flatten)]
        scoring: mark_placements::ScoringFlags,
        /// Print CSV
        #[arg(long, conflicts_with = "json")]
        csv: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn run(Command::Mark { exercise, hand_ins, scoring, csv, json }: Command) -> Result<()> {
    if exercise != "course" && Path::new(&exercise).is_dir() {
        return mark_placements::mark(&exercise, &hand_ins, &scoring, csv, json);
    }
    scoring.refuse_for_an_exercise()?;
    let editions = if exercise == "course" && !Path::new(&exercise).is_file() {
        Editions::of_course()?
    } else {
        Editions::of_copy(&super::document::read_checked(&exercise)?)?
    };
    let sheet = MarkSheet::new(&editions, mark_all(&editions, &hand_ins)?);
    if sheet.rows.iter().any(|row| row.program.is_some()) {
        io::note(
            "This command never runs a student's program, so those goals are unmarked. \
             Mark them in the page, under Learn, Mark hand-ins.",
        );
    }
    io::print(&if json {
        let rows: Vec<Value> = sheet.rows.iter().map(|row| row_json(row, sheet.mixed)).collect();
        json::pretty(&json!({ "out_of": sheet.out_of, "hand_ins": rows }))
    } else if csv {
        sheet.csv.trim_end().into()
    } else {
        table(&sheet)
    })
}

fn mark_all(editions: &Editions, sources: &[String]) -> Result<Vec<MarkRow>> {
    let checking = Progress::start("Checking the exercise");
    editions.check()?;
    drop(checking);
    // This is read first, since a bar would be drawn over what is being typed.
    let mut typed = sources.iter().any(|it| it == "-").then(|| io::read_bytes("-"));
    let in_source = |(source, number): (&String, usize)| {
        if io::is_link(source) {
            return Received::all_in(&format!("hand-in {number}"), source.as_bytes());
        }
        match typed.take_if(|_| source == "-").unwrap_or_else(|| io::read_bytes(source)) {
            Ok(bytes) => Received::all_in(io::name(source), &bytes),
            Err(error) => Box::new(std::iter::once(Received::new(source.clone(), Err(error)))),
        }
    };
    let with_shares = sources.iter().zip(1..).map(in_source).flat_map(|received| {
        let share = 1.0 / (sources.len() * received.size_hint().0) as f64;
        received.map(move |it| (it, share))
    });
    let progress = Progress::start("Marking");
    let mark = |(position, (received, share))| {
        let row = editions.mark(&received, None);
        progress.add(share);
        (position, row)
    };
    // Hand-ins are opened one at a time and marked on all cores, so they finish out of order.
    let mut rows: Vec<(usize, _)> = with_shares.enumerate().par_bridge().map(mark).collect();
    rows.sort_by_key(|&(position, _)| position);
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}

fn row_json(row: &MarkRow, mixed: bool) -> Value {
    let MarkRow { source, student, total, goals, flags, exercise, .. } = row;
    let mut fields = json!({"source": source, "student": student, "total": total, "goals": goals, "flags": flags});
    if mixed {
        fields["exercise"] = json!(exercise.as_ref().map(|it| &it.title));
        fields["out_of"] = json!(exercise.as_ref().map(|it| it.out_of));
    }
    fields
}

fn table(sheet: &MarkSheet) -> String {
    let name =
        |row: &MarkRow| if row.student.is_empty() { &row.source } else { &row.student }.clone();
    let cells = |row: &MarkRow| {
        let points = |points: Option<u32>| points.map_or("-".into(), |it| it.to_string());
        let goals: Vec<String> = row.goals.iter().copied().map(points).collect();
        let mut cells = vec![name(row), points(row.total), goals.join(" + ")];
        if sheet.mixed {
            let of = row.exercise.as_ref().map(|it| [it.out_of.to_string(), it.title.clone()]);
            cells.extend(of.unwrap_or_default());
        }
        cells
    };
    let header = match sheet.out_of.filter(|_| !sheet.mixed) {
        Some(out_of) => vec!["student".into(), format!("of {out_of}"), "by goal".into()],
        None => ["student", "points", "by goal", "out of", "exercise"].map(String::from).into(),
    };
    let rows: Vec<_> = [header].into_iter().chain(sheet.rows.iter().map(cells)).collect();
    let remarks = [String::new()].into_iter().chain(sheet.rows.iter().map(MarkRow::remarks));
    io::table_with_remarks(&rows, remarks)
}
