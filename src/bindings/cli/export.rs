//! The command `export`.

use super::{document, front, io, plan, progress};
use crate::api::export::{self, ExportKind};
use crate::api::{PlanJob, PlanQuery};
use crate::core::diagnostic::{Error, Result, counted, printable};
use crate::core::model::Layout;
use crate::core::scenario::{WhatIf, read_placement};
use crate::io::formats::export::flink::FlinkExport;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A scenario file, - for standard input, or a share link
    scenario: String,
    /// What to export
    #[arg(long, value_name = "KIND")]
    to: Target,
    /// For flink: a new or empty folder for the files [default: they are printed]
    #[arg(long, value_name = "FOLDER")]
    out: Option<String>,
    /// For flink: whose placement to deploy, such as da, rule:NAME, mine or kept:NAME [default: the plan]
    #[arg(long, value_name = "ID")]
    algorithm: Option<String>,
    /// For flink: a placement file to deploy, such as what `plan --json` prints
    #[arg(long, value_name = "FILE", conflicts_with = "algorithm")]
    placement: Option<String>,
}

#[derive(Clone, Copy)]
enum Target {
    File(ExportKind),
    Flink,
}

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let files = ExportKind::value_variants().iter().copied().map(Target::File);
            files.chain([Target::Flink]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::File(kind) => kind.to_possible_value(),
            Self::Flink => Some(PossibleValue::new("flink")),
        }
    }
}

pub(super) fn run(options: Options) -> Result<()> {
    let Target::File(kind) = options.to else { return to_flink(&options) };
    let Options { scenario: source, out, algorithm, placement, .. } = options;
    let flags = [("--out", out), ("--algorithm", algorithm), ("--placement", placement)];
    if let Some((flag, _)) = flags.iter().find(|it| it.1.is_some()) {
        return Err(Error::new("bad-option", *flag, "It is only for --to flink.", "Leave it out."));
    }
    let read = document::read(&source)?;
    let what_if =
        if kind.is_result() { document::what_if(&read, &source)? } else { WhatIf::default() };
    if kind.is_result() && kind != export::ExportKind::TrafficLp {
        document::note_programs_left_out(&read.scenario);
    }
    let text = progress::show("Exporting", || {
        read.scenario.refuse_if_invalid()?;
        export::export(&read.scenario, &what_if, kind)
    });
    io::print_file(text.map_err(|error| error.within(io::name(&source)))?.trim_end_matches('\n'))
}

fn to_flink(options: &Options) -> Result<()> {
    options.out.as_deref().map_or(Ok(()), refuse_used_folder)?;
    let (mut open, stored) = front::open(&options.scenario)?;
    let layout = if let Some(id) = &options.algorithm {
        progress::show("Placing", || open.layout(&id.as_str().into()))?
    } else if let Some(file) = &options.placement {
        Layout::from_placement(&open.problem, &io::read_with(file, read_placement)?)?
    } else {
        let mut job = PlanJob::new(&open, PlanQuery::default().or_stored(&stored))?;
        plan::advance_with_progress(&mut job);
        let plan = job.plan();
        io::note(&format!("This is the plan. {}", plan.verdict));
        Layout::from_placement(&open.problem, &plan.placement)?
    };
    let export = open.flink_export(&layout)?;
    for note in &export.notes {
        io::note(&note.chars().map(printable).collect::<String>());
    }
    match &options.out {
        Some(folder) => write(&export, folder),
        None => {
            export.files.iter().try_for_each(|it| io::print(&format!("==> {} <==\n{}", it.0, it.1)))
        }
    }
}

/// The files of an earlier placement must not stay among the new ones, and may have been edited.
fn refuse_used_folder(folder: &str) -> Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut it| it.next().is_some()) {
        let remedy = "Name a new folder, or remove this one.";
        return Err(Error::new("unwritable", folder, "The folder is not empty.", remedy));
    }
    Ok(())
}

fn write(export: &FlinkExport, folder: &str) -> Result<()> {
    for (path, text) in &export.files {
        let path = Path::new(folder).join(path);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, text))
            .map_err(|error| Error::unwritable(&path.to_string_lossy(), &error))?;
    }
    let readme = Path::new(folder).join("README.txt");
    let files = counted(export.files.len(), "file");
    io::print(&format!("Wrote {files}. {} says what to do with them.", readme.display()))
}
