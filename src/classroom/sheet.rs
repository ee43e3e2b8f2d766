//! Puts a class's marks into one table and its CSV, even if they are for several exercises.

use super::marking::MarkFlagKind;
use super::{Editions, MarkRow, variant};
use crate::io::formats::table::{Cell, CsvWriter};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct MarkSheet {
    /// The rows in the order given, with duplicates flagged.
    pub rows: Vec<MarkRow>,
    /// The points of the teacher's own exercise as it is now.
    pub out_of: Option<u32>,
    /// Not all marks are for that exercise, so each row says what it is for.
    pub mixed: bool,
    /// How many columns the goals need.
    pub goals: usize,
    pub csv: String,
}

impl MarkSheet {
    pub(crate) fn new(editions: &Editions, mut rows: Vec<MarkRow>) -> Self {
        flag_duplicates(&mut rows);
        let own = editions.own();
        let mut marked = rows.iter().filter_map(|row| row.exercise.as_ref());
        let mixed = own.is_none_or(|own| marked.any(|it| it.edition != own.fingerprint));
        let goals = match own.filter(|_| !mixed) {
            Some(own) => own.assignment.exercise.goals.len(),
            None => rows.iter().map(|row| row.goals.len()).max().unwrap_or(0),
        };
        let out_of = own.map(|it| it.summary().out_of);
        let sheet = Self { rows, out_of, mixed, goals, csv: String::new() };
        Self { csv: sheet.to_csv(), ..sheet }
    }

    fn to_csv(&self) -> String {
        let header = ["student", "points", "out_of"].map(String::from).into_iter();
        let header = header.chain((1..=self.goals).map(|number| format!("goal_{number}")));
        let header = header.chain(["flags".into(), "source".into()]);
        let mut csv = CsvWriter::new(header.chain(self.mixed.then(|| "exercise".into())));
        for row in &self.rows {
            let number = |points: Option<u32>| Cell::from(points.map(f64::from));
            let exercise = row.exercise.as_ref();
            let out_of = if self.mixed { exercise.map(|it| it.out_of) } else { self.out_of };
            let mut cells = vec![Cell::from(&row.student), number(row.total), number(out_of)];
            cells.extend((0..self.goals).map(|at| number(row.goals.get(at).copied().flatten())));
            cells.extend([row.remarks().into(), Cell::from(&row.source)]);
            if self.mixed {
                cells.push(exercise.map_or("", |it| &*it.title).into());
            }
            csv.row(cells);
        }
        csv.finish()
    }
}

/// Flags and numbers several hand-ins of one student for one exercise. They are ordered by when
/// they were made, if they all say. Those with the same answers are called identical.
fn flag_duplicates(rows: &mut [MarkRow]) {
    let mut groups: BTreeMap<(String, String), Vec<usize>> = BTreeMap::new();
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| !row.student.is_empty()) {
        if let Some(exercise) = &row.exercise {
            groups.entry((exercise.id.clone(), variant::key(&row.student))).or_default().push(at);
        }
    }
    for mut group in groups.into_values().filter(|group| group.len() > 1) {
        let is_dated = group.iter().all(|&at| rows[at].made.is_some());
        if is_dated {
            group.sort_by_key(|&at| rows[at].made);
        }
        let count = group.len();
        let checksums: Vec<u32> = group.iter().map(|&at| rows[at].checksum).collect();
        for (at, number) in group.into_iter().zip(1..) {
            let which = match rows[at].made.filter(|_| is_dated).map(utc) {
                Some(made) if number == count => format!("the latest, made {made}"),
                Some(made) => format!("number {number}, made {made}"),
                None => format!("number {number} in the order added"),
            };
            let is_identical =
                |other: &usize| *other != number && checksums[other - 1] == rows[at].checksum;
            let identical: Vec<usize> = (1..=count).filter(is_identical).collect();
            let remark = match identical.first() {
                _ if identical.len() + 1 == count => {
                    "They are identical, so any one will do.".into()
                }
                Some(first) => format!("This is {which}. It is identical to number {first}."),
                None => format!("This is {which}."),
            };
            let message = format!("There are {count} hand-ins under this name. {remark}");
            rows[at].flags.push(MarkFlagKind::Duplicate.with_message(message));
        }
    }
}

/// Seconds since 1970, as `2026-03-01 09:05 UTC`.
fn utc(seconds: u32) -> String {
    let time = jiff::Timestamp::from_second(seconds.into()).unwrap_or_default();
    let time = jiff::tz::Offset::UTC.to_datetime(time);
    format!("{} {:02}:{:02} UTC", time.date(), time.hour(), time.minute())
}
