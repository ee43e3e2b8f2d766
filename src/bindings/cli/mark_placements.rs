//! The command `mark`, for a programming assignment: each student hands in a placement for each
//! scenario of a folder, and is scored against a baseline.

use super::progress::show;
use super::{document, io};
use crate::classroom::placement_marking::{PlacementMarking, StudentMarks};
use crate::core::diagnostic::{Diagnostic, Error, Result};
use crate::core::json;
use crate::core::progress;
use crate::present::metrics::Metric;
use crate::sweep::own::Answer;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(clap::Args)]
pub(super) struct ScoringFlags {
    /// For a folder of instances: the algorithm to beat [default: da]
    #[arg(long, value_name = "ID")]
    baseline: Option<String>,
    /// For a folder of instances: total_delay, energy_j or cost [default: total_delay]
    #[arg(long, value_parser = metric)]
    metric: Option<Metric>,
}

fn metric(id: &str) -> Result<Metric, String> {
    let found = PlacementMarking::METRICS.into_iter().find(|it| it.id() == id);
    found.ok_or_else(|| {
        format!("choose from {}", PlacementMarking::METRICS.map(Metric::id).join(", "))
    })
}

impl ScoringFlags {
    /// Refuses these flags for an exercise, which has its goals within it.
    pub(super) fn refuse_for_an_exercise(&self) -> Result<()> {
        let given =
            self.baseline.as_ref().map(|_| "--baseline").or(self.metric.map(|_| "--metric"));
        let cause = "It is for a folder of instances, and this is an exercise.";
        given.map_or(Ok(()), |flag| Err(Error::new("bad-value", flag, cause, "Leave it out.")))
    }
}

pub(super) fn mark(
    folder: &str,
    hand_ins: &[String],
    scoring: &ScoringFlags,
    csv: bool,
    as_json: bool,
) -> Result<()> {
    let read =
        |(name, path): (String, String)| Ok((name, document::read_with_what_if(&path)?.scenario));
    let scenarios: Vec<_> = json_files(folder)?.into_iter().map(read).collect::<Result<_>>()?;
    if scenarios.is_empty() {
        let remedy = "Put each instance there as a scenario file, NAME.json.";
        return Err(Error::new("empty", folder, "It holds no instance.", remedy));
    }
    let baseline = scoring.baseline.as_deref().unwrap_or("da");
    let metric = scoring.metric.unwrap_or(Metric::TotalDelay);
    let mut assignment =
        show("Running the baseline", || PlacementMarking::new(scenarios, baseline, metric))?;
    let entry = |source: &String| {
        let path = Path::new(source).canonicalize().unwrap_or(source.into());
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let student = name.unwrap_or_default().to_string_lossy();
        match answers(source) {
            Ok(answers) => assignment.mark(&student, source, answers),
            Err(error) => assignment.unreadable(&student, source, first_fault(&error)),
        }
    };
    let entries: Vec<StudentMarks> =
        show("Marking", || progress::steps(hand_ins).map(entry).collect());
    if csv {
        return io::print(assignment.csv(&entries).trim_end());
    }
    let baseline = assignment.baseline(&format!("({baseline})"));
    if as_json {
        return io::print(&json::pretty(
            &serde_json::json!({ "metric": metric, "baseline": baseline, "hand_ins": entries }),
        ));
    }
    io::print(&table(assignment.instances().len(), entries.iter().chain([&baseline])))
}

/// A folder's JSON files, by their names without the extension.
fn json_files(folder: &str) -> Result<BTreeMap<String, String>> {
    let unreadable = |error| {
        Error::new("unreadable", folder, format!("It cannot be read: {error}."), "Check the path.")
    };
    let mut files = BTreeMap::new();
    for entry in std::fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
            && !name.starts_with('.')
        {
            files.insert(name.into(), path.to_string_lossy().into());
        }
    }
    Ok(files)
}

/// A student's placements, from a folder with a file for each instance, or from one file that maps
/// instances to placements.
fn answers(source: &str) -> Result<BTreeMap<String, Answer>> {
    if Path::new(source).is_dir() {
        let text = |path: &str| {
            io::read_with(path, |text| Ok(text.into())).map_err(|error| first_fault(&error))
        };
        return Ok(json_files(source)?
            .into_iter()
            .map(|(name, path)| (name, text(&path)))
            .collect());
    }
    let all: BTreeMap<String, serde_json::Value> = io::read_with(source, json::parse)?;
    let named = |name: &str| name.strip_suffix(".json").unwrap_or(name).into();
    Ok(all.iter().map(|(name, placement)| (named(name), Ok(json::pretty(placement)))).collect())
}

fn first_fault(error: &Error) -> String {
    let Diagnostic { place, cause, .. } = &error.diagnostics()[0];
    format!("At {place}: {cause}")
}

fn table<'a>(instances: usize, entries: impl Iterator<Item = &'a StudentMarks>) -> String {
    let mut rows = vec![["student", "score", "valid", "beats baseline"].map(String::from).to_vec()];
    let mut remarks = vec![String::new()];
    for it in entries {
        let [valid, beats] =
            [it.valid, it.beats_baseline].map(|count| format!("{count} of {instances}"));
        rows.push(vec![it.student.clone(), format!("{:.1}", it.score), valid, beats]);
        remarks.push(match &it.remarks[..] {
            [] => String::new(),
            [only] => only.clone(),
            [first, rest @ ..] => format!("{first} And {} more; --csv has all.", rest.len()),
        });
    }
    io::table_with_remarks(&rows, remarks)
}
