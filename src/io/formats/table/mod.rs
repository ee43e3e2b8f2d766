//! Reads tables. Links, sites, components, traces and measurements all come in this way. See
//! `docs/reference/tables.md`.
//!
//! `split` (for text) or `workbook` turns a file into `Sheet`s, which are rows of cells. `header`
//! finds a sheet's header and its rows of data, and maps each column to a field. The result is a
//! `Table`, whose cells can be read as text, numbers or times. `write` writes CSV.

mod decimal;
mod header;
mod ods;
mod sheet;
mod split;
mod time;
mod workbook;
mod write;
mod xlsx;

#[cfg(test)]
mod tests;

pub(crate) use sheet::Row;
pub(super) use sheet::{Sheet, SheetTest, choose};
pub(super) use time::{DATE_ORDERS, HOURS, Times};
pub(super) use workbook::is_workbook;
pub(super) use write::number;
pub(crate) use write::{Cell, CsvWriter};

use super::cell_text::is_blank;
use super::heading::{Heading, Rank};
use super::keys::{Fields, Key};
use super::mapping::{Mapping, MappingPreview};
use super::options::TableOptions;
use super::report::{Notes, listed};
use super::text;
use crate::core::diagnostic::{Answer, Diagnostic, Error, Result, quoted};
use crate::core::keyed::inserted;
use crate::core::limits;
use std::collections::BTreeSet;
use std::rc::Rc;

/// A question offers no more columns than this.
const MAX_ANSWERS: usize = 8;

pub(crate) struct Table {
    /// The sheet, from which all but the rows of data have been removed.
    sheet: Sheet,
    header_line: usize,
    pub columns: Vec<Column>,
}

pub(crate) struct Column {
    index: usize,
    pub heading: Rc<Heading>,
    /// The decimal mark that the numbers in this column use, or else those in the whole table.
    mark: Option<char>,
    /// The position of a later column that gives each of its numbers a unit.
    units_at: Option<usize>,
}

/// What came of reading a trace or a table of measurements.
pub(crate) struct Reading<T> {
    pub result: Result<T>,
    /// Whole sentences: what each column was read as, and what was left out or assumed.
    pub notes: Vec<String>,
    /// The columns and their fields. This is there even if the reading failed, so that the user can
    /// correct the mapping.
    pub preview: MappingPreview,
}

/// Every table in a workbook or a text.
pub(super) fn sheets(bytes: &[u8], mapping: &Mapping) -> Result<Vec<Sheet>> {
    if is_workbook(bytes) {
        return Ok(workbook::read(bytes)?
            .into_iter()
            .flat_map(|it| it.into_tables(mapping))
            .collect());
    }
    sheets_in_text(&text::normalised(&text::decode(bytes)?), mapping)
}

pub(super) fn sheets_in_text(text: &str, mapping: &Mapping) -> Result<Vec<Sheet>> {
    Ok(split::read(text, mapping)?.into_tables(mapping))
}

/// Finds the one table of a file, and calls `read` to interpret it. `read` may add notes.
pub(crate) fn read<T>(
    bytes: &[u8],
    fields: Fields,
    options: &TableOptions,
    read: impl FnOnce(&Table, &mut Vec<String>) -> Result<T>,
) -> Reading<T> {
    let mut mapping = Mapping::new(fields, &options.map);
    let mut report = Notes::default();
    let mut own_notes = Vec::new();
    let result = limits::check_file_size(bytes.len()).and_then(|()| {
        let mut sheets = sheets(bytes, &mapping)?;
        let is_known = |it: &Sheet, mapping: &Mapping| it.known_header(mapping).is_some();
        let sheet = choose(&mut sheets, options.sheet.as_deref(), &mut mapping, &[&is_known])?;
        note_left_out(&sheets, &mut report);
        let table = Table::new(sheet, &mut mapping, &mut report)?;
        mapping.check(&options.map)?;
        table.ask_about_competing_columns()?;
        read(&table, &mut own_notes)
    });
    mapping.report(&mut report);
    let notes = report.sorted().into_iter().map(|it| it.text).chain(own_notes).collect();
    Reading { preview: mapping.preview(result.is_ok()), result, notes }
}

pub(super) fn note_left_out(sheets: &[Sheet], notes: &mut Notes) {
    for (is_hidden, noun) in [(false, "other sheet"), (true, "hidden sheet")] {
        let names: Vec<&str> = sheets
            .iter()
            .filter(|it| it.is_hidden == is_hidden)
            .flat_map(|it| it.name.as_deref())
            .collect();
        notes.dropped_these(&names, noun, "");
    }
}

impl Table {
    /// Asks which column is meant wherever several could give one field.
    pub(super) fn ask_about_competing_columns(&self) -> Result<()> {
        let keys = self.columns.iter().map(|it| it.heading.key);
        let keys: BTreeSet<Key> = inserted(keys.filter(|it| it.is_field()));
        Error::unless_empty(keys.into_iter().filter_map(|it| self.ask_which_column(it)).collect())
    }

    /// There is no question if one column's name is clearly the best, or all hold the same values.
    fn ask_which_column(&self, key: Key) -> Option<Diagnostic> {
        let best = self.columns_of(key).min_by_key(|it| it.heading.rank)?;
        let is_candidate = |it: &&Column| is_as_good(key, best.heading.rank, it.heading.rank);
        let candidates: Vec<&Column> =
            self.columns_of(key).filter(is_candidate).take(MAX_ANSWERS).collect();
        let equals_best =
            |it: &&Column| self.rows().iter().all(|row| it.cell(row) == best.cell(row));
        if candidates.iter().all(equals_best) {
            return None;
        }
        let answer = |chosen: &&Column| {
            let mut answer = chosen.heading.answer(key);
            // If the user mapped them all to this field, the answer must also unmap the others.
            if best.is_mapped() {
                let others = candidates.iter().filter(|it| it.index != chosen.index);
                answer.values.extend(others.flat_map(|it| it.heading.answer(Key::Ignore).values));
            }
            answer
        };
        let names: Vec<&str> = candidates.iter().map(|it| &*it.heading.text).collect();
        let cause =
            format!("The columns {} could each give {}.", listed(&names), quoted(&key.id()));
        let answers = candidates.iter().map(answer).collect();
        Some(Diagnostic::question(self.header_place(), cause, "Which does?", answers))
    }

    /// Asks which column gives `what`, since none has a name of any of these keys.
    pub(crate) fn ask_for(&self, keys: &[Key], what: &str) -> Error {
        let fits = |key: Key, it: &Heading| {
            let has_clocks = it.samples().iter().any(|it| it.contains(':'));
            let is_time = key == Key::TraceTime || key == Key::MeasuredTime && has_clocks;
            key.is_text() || it.holds_numbers() || is_time
        };
        let free = self
            .columns
            .iter()
            .filter(|it| !it.heading.was_used() && it.heading.key != Key::Ignore);
        let answers = free.flat_map(|it| {
            keys.iter().filter(|&&key| fits(key, &it.heading)).map(|&key| it.heading.answer(key))
        });
        self.missing(format!("No column is named as {what}."), answers.take(MAX_ANSWERS).collect())
    }

    /// The error for a column that is needed, but not found.
    pub(super) fn missing(&self, cause: String, answers: Vec<Answer>) -> Error {
        let remedy =
            if answers.is_empty() { "Add such a column, or map one." } else { "Which is it?" };
        Diagnostic {
            code: "missing-column",
            ..Diagnostic::question(self.header_place(), cause, remedy, answers)
        }
        .into()
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.sheet.rows
    }

    pub(crate) fn columns_of(&self, key: Key) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |it| it.heading.key == key)
    }

    /// Finds the column for one of several keys that give the same figure in different ways, and
    /// marks it as used. One that the user mapped is preferred, and otherwise the best column of
    /// the first key that has any.
    pub(crate) fn column(&self, keys: &[Key]) -> Option<&Column> {
        let best =
            keys.iter().filter_map(|&key| self.columns_of(key).min_by_key(|it| it.heading.rank));
        best.min_by_key(|it| !it.is_mapped()).inspect(|it| it.heading.count_as_used())
    }

    /// A cell's text, with any doubt about its decimal mark settled if its column holds figures.
    pub(crate) fn text(&self, row: &Row, column: &Column) -> Result<String> {
        let place = || self.place(row, column);
        let text = if column.heading.key.is_text() {
            row.text(column.index, place)?.into()
        } else {
            self.sheet.number_text(row, column.index, column.mark, place)?
        };
        let unit = column
            .units_at
            .map(|at| row.cell(at))
            .filter(|it| !is_blank(it) && text.ends_with(char::is_numeric));
        Ok(unit.map(|unit| format!("{text} {unit}")).unwrap_or(text))
    }

    /// A cell's number in the field's base unit, and whether it or its heading had a unit. If not, it
    /// is multiplied by ten to the `power`. `None` if the cell is empty.
    pub(crate) fn number(
        &self,
        row: &Row,
        column: &Column,
        power: i32,
    ) -> Result<Option<(f64, bool)>> {
        let Heading { key, unit, .. } = &*column.heading;
        let text = self.text(row, column)?;
        if is_blank(&text) {
            return Ok(None);
        }
        let read = match key {
            Key::MeasuredTime if text.contains(':') => {
                time::stopwatch_time(&text, key.scale(unit) == Some(HOURS)).map(|it| (it, true))
            }
            Key::MeasuredTime => key
                .read(&text, unit, power)
                .or_else(|cause| time::duration_in_parts(&text).map(|it| (it, true)).ok_or(cause)),
            _ => key.read(&text, unit, power),
        };
        let read = read.map_err(|cause| sheet::bad_number(self.place(row, column), cause))?;
        column.heading.record_reading(&text, || key.format(read.0));
        Ok(Some(read))
    }

    /// `row 7, column "Latency (ms)"`, for an error.
    pub(crate) fn place(&self, row: &Row, column: &Column) -> String {
        format!("{}, column {}", self.sheet.place(row.line), quoted(&column.heading.text))
    }

    pub(super) fn header_place(&self) -> String {
        self.sheet.place(self.header_line)
    }
}

impl<T> Reading<T> {
    /// The result and the notes to print with it, for a caller that shows no preview.
    #[cfg(feature = "disk")]
    pub(crate) fn into_result(self) -> Result<(T, Vec<String>)> {
        self.result.map(|it| (it, self.notes))
    }
}

impl Column {
    pub(crate) fn is_mapped(&self) -> bool {
        self.heading.rank == Rank::Mapped
    }

    /// Its cell in a row, as it is written.
    pub(crate) fn cell<'a>(&self, row: &'a Row) -> &'a str {
        row.cell(self.index)
    }
}

/// Whether a heading of rank `other` could be meant as well as the `best` one for this key.
fn is_as_good(key: Key, best: Rank, other: Rank) -> bool {
    match (best, other) {
        // Several columns together may name an operator.
        (Rank::Mapped, Rank::Mapped) => key != Key::MeasuredOperator,
        (
            Rank::Named { statistic, name },
            Rank::Named { statistic: other_statistic, name: other_name },
        ) => {
            // The field's own name wins, except that beside a "duration", a "time" is as likely
            // to be when the run was made.
            let is_decisive = name == 0 && key != Key::MeasuredTime || key.is_text();
            statistic == other_statistic && (name == other_name || !is_decisive)
        }
        _ => false,
    }
}
