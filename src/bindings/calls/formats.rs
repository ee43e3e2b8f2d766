//! The calls that import other programs' files, and that export scenarios and charts.

use super::Session;
use crate::api::export::{self, ExportKind};
use crate::core::diagnostic::{Diagnostic, Result};
use crate::core::model::Layout;
use crate::core::scenario::{Placement, Scenario, WhatIf};
use crate::io::formats::table::Reading;
use crate::io::formats::{Holds, ImportOptions, Imported, MappingPreview, Source, text};
use crate::io::share::Document as SharedDocument;
use crate::present::charts::Chart;
use crate::sweep::Sweep;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

calls! {
    import_file(ImportRequest) -> ImportPreview;
    export_file(ExportRequest) -> String;
    export_flink(Placement) -> FlinkArchive;
    size_warning(usize) -> Option<String>;
    chart_figure(PrintedChart) -> String;
}

/// A warning if an exported file is too large for Edgewater to read back.
fn size_warning(_: &mut Session, bytes: usize) -> Result<Option<String>> {
    Ok(crate::core::limits::unreadable_size(bytes))
}

/// The file's bytes come with the call.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ImportRequest {
    file_name: String,
    /// If the bytes are those of several files, the length of each. Only Flink's answers are read
    /// together, and of other files only the first is read.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    lengths: Option<Vec<usize>>,
    options: ImportOptions,
    /// The scenario that applications are added to.
    into: Option<Scenario>,
    /// Whether a list of sites is added to `into` too. Otherwise it starts a network of its own.
    adds_sites: bool,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant)]
enum ImportPreview {
    /// Edgewater's own file or link, which leaves nothing to choose.
    Whole { document: SharedDocument },
    Graph {
        format: &'static str,
        holds: Holds,
        holds_either: bool,
        /// This is `None` if there are faults, which other options may remove.
        imported: Option<Imported>,
        faults: Vec<Diagnostic>,
        /// Whether the file lists sites, which can be added to a network.
        lists_sites: bool,
        /// Whether it holds answers of Flink's REST API, to which further ones can be added.
        is_from_flink: bool,
        mapping: MappingPreview,
    },
}

/// How a trace or a table of measurements was read.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(super) struct TablePreview {
    mapping: MappingPreview,
    /// Reading the table with other options may remove these.
    faults: Vec<Diagnostic>,
    notes: Vec<String>,
}

impl TablePreview {
    /// Splits a reading into what was read, if there were no faults, and its preview.
    pub(super) fn of<T>(
        Reading { result, notes, preview: mapping }: Reading<T>,
    ) -> (Option<T>, Self) {
        match result {
            Ok(read) => (Some(read), Self { mapping, faults: Vec::new(), notes }),
            Err(error) => {
                (None, Self { mapping, faults: error.diagnostics().into(), notes: Vec::new() })
            }
        }
    }
}

fn import_file(session: &mut Session, request: ImportRequest) -> Result<ImportPreview> {
    let mut rest = &session.bytes[..];
    let lengths = request.lengths.iter().flatten();
    let files: Vec<&[u8]> = lengths.map_while(|&length| rest.split_off(..length)).collect();
    let first = files.first().copied().unwrap_or(&session.bytes);
    let together = (files.len() > 1).then(|| Source::read_together(&files, &request.options));
    let alone = || Source::read(&request.file_name, first, &request.options);
    let source = match together.flatten().unwrap_or_else(alone) {
        Ok(source) => source,
        Err(error) => return preview_of_sweep(first, request.into).ok_or(error),
    };
    if let Some(document) = source.document() {
        return Ok(ImportPreview::Whole { document: document.clone() });
    }
    let lists_sites = source.lists_sites();
    let into = request.into.filter(|_| request.adds_sites || !lists_sites);
    let (imported, faults) = match source.import(&request.options, into) {
        Ok(imported) => (Some(imported), Vec::new()),
        Err(error) => (None, error.diagnostics().to_vec()),
    };
    let holds = request.options.holds.or(source.holds()).unwrap_or(Holds::Network);
    let format = source.format();
    let holds_either = source.holds_either();
    let mapping = source.mapping(imported.is_some());
    Ok(ImportPreview::Graph {
        format,
        holds,
        holds_either,
        imported,
        faults,
        lists_sites,
        is_from_flink: source.is_from_flink(),
        mapping,
    })
}

/// A sweep file opens in the lab, beside the scenario that is open.
fn preview_of_sweep(bytes: &[u8], open: Option<Scenario>) -> Option<ImportPreview> {
    let sweep = Sweep::from_json(&text::decode(bytes).ok()?).ok()?;
    // A sweep's fields have defaults, so a file that varies nothing is more likely something else.
    if !sweep.paper && sweep.vary.is_empty() {
        return None;
    }
    let mut document = SharedDocument::from(open.unwrap_or_default());
    document.view.insert("tab".into(), "lab".into());
    document.attachments.insert("sweep".into(), serde_json::to_value(sweep).ok()?);
    Some(ImportPreview::Whole { document })
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ExportRequest {
    scenario: Scenario,
    what_if: WhatIf,
    kind: ExportKind,
}

fn export_file(
    session: &mut Session,
    ExportRequest { scenario, what_if, kind }: ExportRequest,
) -> Result<String> {
    export::export_using(session.registry(), &scenario, &what_if, kind)
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct FlinkArchive {
    zip_base64: String,
    notes: Vec<String>,
}

/// The files that make Flink follow a placement of the open scenario.
fn export_flink(session: &mut Session, placement: Placement) -> Result<FlinkArchive> {
    let open = session.opened()?;
    let export = open.flink_export(&Layout::from_placement(&open.problem, &placement)?)?;
    Ok(FlinkArchive { zip_base64: BASE64_STANDARD.encode(export.zip()), notes: export.notes })
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct PrintedChart {
    chart: Chart,
    width_pt: f64,
}

fn chart_figure(_: &mut Session, PrintedChart { chart, width_pt }: PrintedChart) -> Result<String> {
    Ok(chart.to_figure(width_pt))
}
