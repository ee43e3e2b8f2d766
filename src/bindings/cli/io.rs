//! What all commands share: reading arguments that are files or links, and printing lines, notes and tables.

use crate::core::diagnostic::{Answer, Error, Result, printable};
use crate::core::limits;
use crate::core::scenario::Model;
use crate::core::units::Unit;
use crate::io::formats;
use crate::io::share;
use crate::present::metrics::Metric;
use indicatif::ProgressBar;
use std::io::{ErrorKind, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use unicode_width::UnicodeWidthStr;

/// Whether an argument is a link, whole or damaged, and not the name of a file.
pub(super) fn is_link(source: &str) -> bool {
    !Path::new(source).exists() && share::document_in_link(source).is_some()
}

/// A file's bytes, standard input's for `-`, or a link's own. Stops reading at the size limit.
pub(super) fn read_bytes(source: &str) -> Result<Vec<u8>> {
    if is_link(source) {
        return Ok(source.into());
    }
    let mut bytes = Vec::new();
    let most = limits::FILE_BYTES as u64 + 1;
    let outcome = if source == "-" {
        std::io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(source).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(most) as usize);
            file.take(most).read_to_end(&mut bytes)
        })
    };
    let unreadable = |error| {
        Error::new("unreadable", source, format!("It cannot be read: {error}."), "Check the path.")
    };
    outcome.map_err(unreadable)?;
    limits::check_file_size(bytes.len()).map_err(|error| error.within(name(source)))?;
    Ok(bytes)
}

/// Reads those bytes as text in any encoding, and names the source in any error of `read`.
pub(super) fn read_with<T>(source: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let bytes = read_bytes(source)?;
    formats::text::decode(&bytes)
        .and_then(|text| read(&text))
        .map_err(|error| error.within(name(source)))
}

/// Writes the answers to any question as flags, quoted for a shell.
pub(super) fn with_flags(error: Error) -> Error {
    error.with_answers_written(|Answer { option, values, .. }| {
        let flag = |value: &String| {
            let value: String = value.chars().map(printable).collect();
            format!("--{option} {}", shlex::try_quote(&value).unwrap_or_default())
        };
        values.iter().map(flag).collect::<Vec<_>>().join(" ")
    })
}

/// What an error calls an argument. A link is too long to repeat.
pub(super) fn name(source: &str) -> &str {
    match source {
        "-" => "standard input",
        _ if Path::new(source).exists() => source,
        _ => "the link",
    }
}

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Names the bar that is on the terminal, if any, so that no line is printed into it.
pub(super) fn print_above(bar: Option<ProgressBar>) {
    *BAR.lock().unwrap() = bar;
}

fn write_line(mut out: impl Write, text: &str) -> Result<()> {
    let mut write = || writeln!(out, "{text}");
    printed(match &*BAR.lock().unwrap() {
        Some(bar) => bar.suspend(write),
        None => write(),
    })
}

/// Prints a line on standard output. A reader that stops early, as `head` does, is no error.
pub(super) fn print(text: &str) -> Result<()> {
    write_line(std::io::stdout(), text)
}

/// As `print`, for what Edgewater may be asked to read again.
pub(super) fn print_file(text: &str) -> Result<()> {
    if let Some(warning) = limits::unreadable_size(text.len() + 1) {
        note(&format!("warning: {warning}"));
    }
    print(text)
}

/// As `print`, for JSON that is too long to be held whole.
pub(super) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    // A bar would be drawn over the part of the line that is already on the terminal.
    if std::io::stdout().is_terminal() {
        return print(&crate::core::json::compact(value));
    }
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let written = serde_json::to_writer(&mut out, value).map_err(std::io::Error::from);
    printed(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

/// Turns a failure to print into an error, unless the reader has merely stopped reading.
pub(super) fn printed(outcome: std::io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::unwritable("standard output", &error))
        }
        _ => Ok(()),
    }
}

static HAS_LOST_A_NOTE: AtomicBool = AtomicBool::new(false);

/// Prints a line on standard error. If that fails the work goes on, and the exit status tells.
pub(super) fn note(text: &str) {
    if write_line(std::io::stderr(), text).is_err() {
        HAS_LOST_A_NOTE.store(true, Ordering::Relaxed);
    }
}

pub(super) fn has_lost_a_note() -> bool {
    HAS_LOST_A_NOTE.load(Ordering::Relaxed)
}

/// Announces a long wait. A command cannot ask first, since a program may be running it.
pub(super) fn note_if_long(seconds: f64) {
    if let Some(wait) = crate::algorithms::long_wait(seconds) {
        note(&format!("This will take {}.", wait.words));
    }
}

/// A metric's label as a column's heading: in small letters, except for its currency.
pub(super) fn heading(metric: Metric, model: &Model) -> String {
    metric.label_under(model).replacen(metric.label(), &metric.label().to_lowercase(), 1)
}

pub(super) fn figure(unit: Unit, value: Option<f64>, digits: usize) -> String {
    value.map_or("undefined".into(), |value| unit.format_to(value, digits))
}

/// Lines up rows, the first of which is the header: the first column left, the rest right.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let printed = |text: &String| text.chars().map(printable).collect::<String>();
    let width =
        |column: usize| rows.iter().filter_map(|row| Some(printed(row.get(column)?).width())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let text = printed(text);
        let padding = " ".repeat(widths[column].min(200).saturating_sub(text.width()));
        if column == 0 { text + &padding } else { padding + &text }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// As `table`, with words of any length after each row.
pub(super) fn table_with_remarks(
    rows: &[Vec<String>],
    remarks: impl IntoIterator<Item = String>,
) -> String {
    let table = table(rows);
    let lines = table.lines().zip(remarks).map(|(line, remarks)| {
        format!("{line}  {remarks}").trim_end().chars().map(printable).collect::<String>()
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn wide_letters_and_accents_keep_a_tables_columns_in_line() {
    let rows = [["name", "n"], ["東京", "1"], ["e\u{301}", "22"]]
        .map(|row| row.map(String::from).to_vec());
    assert_eq!(table(&rows), "name   n\n東京   1\ne\u{301}     22");
}
