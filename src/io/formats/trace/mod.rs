//! Reads a trace, which is a table of rates over time, and adds it to a timeline as `rate` events.
//! See `docs/reference/timeline.md`.

mod times;

use super::keys::{Fields, Key};
use super::options::{Repeats, TableOptions};
use super::table::{self, Reading, Row, Table};
use crate::core::diagnostic::{Answer, Diagnostic, Error, Result, counted, quoted};
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::core::scenario::{
    App, DAY_S, EventKind, EventRecipeKind, Range, Scenario, Timeline, TimelineEvent,
};
use crate::core::units::Unit;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

struct RateTrace {
    events: Vec<TimelineEvent>,
    /// Its figures were tuples a second, and not factors.
    has_rates: bool,
}

/// Adds the trace to the scenario's timeline, which grows to hold it. The notes say which events it
/// replaced, and which others still change its rates.
pub(crate) fn add_trace(
    scenario: &mut Scenario,
    bytes: &[u8],
    options: &TableOptions,
) -> Reading<()> {
    table::read(bytes, Fields::Trace, options, |table, notes| {
        let trace = read(table, &scenario.apps, options.repeats, notes)?;
        add(scenario, trace).map(|told| notes.extend(told))
    })
}

fn add(scenario: &mut Scenario, RateTrace { events, has_rates }: RateTrace) -> Result<Vec<String>> {
    let mut times: Vec<f64> = events.iter().map(|it| it.at_s).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    // The last row holds for as long as the one before it.
    let (last_s, end_s) = match times[..] {
        [.., before, last] => (last, last + (last - before)),
        _ => (times[0], times[0] + DAY_S),
    };
    let mut timeline = scenario.timeline.clone().unwrap_or_else(|| Timeline::lasting(end_s));
    let mut notes = remove_replaced(&mut timeline, &events);
    let end = Unit::Duration.format_to(end_s, 6);
    if scenario.timeline.is_none() {
        notes.push(format!("The timeline lasts {end}, as the trace does."));
    } else if timeline.duration_s <= last_s {
        let before = Unit::Duration.format_to(timeline.duration_s, 6);
        notes.push(format!("The timeline grows from {before} to {end}, to hold the trace."));
        timeline.duration_s = end_s;
    }
    if has_rates && is_multiplied(&timeline, events[0].app.is_none()) {
        notes.push(
            "The factor for all and an application's own multiply, so the timeline's other rates \
             will change those of the trace."
                .into(),
        );
    }
    timeline.events.extend(events);
    limits::check("the table", "events", timeline.events.len(), limits::EVENTS)?;
    scenario.timeline = Some(timeline);
    Ok(notes)
}

/// Removes the events and recipes that would set the same factors during the trace, and returns
/// notes that say so.
fn remove_replaced(timeline: &mut Timeline, trace: &[TimelineEvent]) -> Vec<String> {
    let mut spans = BTreeMap::new();
    for TimelineEvent { app, at_s, .. } in trace {
        let [first, last] = spans.entry(app).or_insert([*at_s; 2]);
        *first = at_s.min(*first);
        *last = at_s.max(*last);
    }
    let is_covered = |it: &mut TimelineEvent| {
        it.kind == EventKind::Rate
            && spans.get(&it.app).is_some_and(|&[first, last]| (first..=last).contains(&it.at_s))
    };
    let events = timeline.events.extract_if(.., is_covered).count();
    let is_for_all = spans.contains_key(&None);
    let curves =
        timeline.recipes.extract_if(.., |it| is_for_all && it.kind == EventRecipeKind::Daily);
    [(curves.count(), "daily load curve"), (events, "rate event")]
        .into_iter()
        .filter(|it| it.0 > 0)
        .map(|(count, noun)| format!("The trace takes the place of {}.", counted(count, noun)))
        .collect()
}

/// A rate is multiplied by a factor for all applications and by one for its own. The trace sets one
/// of the two, and this says whether the timeline sets the other.
fn is_multiplied(timeline: &Timeline, is_for_all: bool) -> bool {
    let sets_other = |it: &TimelineEvent| {
        it.kind == EventKind::Rate && it.app.is_some() == is_for_all && it.factor != Some(1.0)
    };
    timeline.events.iter().any(sets_other)
        || !is_for_all && timeline.recipes.iter().any(|it| it.kind == EventRecipeKind::Daily)
}

fn read(
    table: &Table,
    apps: &[App],
    repeats: Option<Repeats>,
    notes: &mut Vec<String>,
) -> Result<RateTrace> {
    let value = table.column(&[Key::TraceFactor, Key::TraceRate]);
    let time = [Key::TraceTime, Key::TraceMinute, Key::TraceDate]
        .iter()
        .find_map(|&it| table.column(&[it]));
    let app = table.column(&[Key::TraceApp]);
    let time = time.ok_or_else(|| table.ask_for(&[Key::TraceTime], "the time"))?;
    let value = value.ok_or_else(|| {
        table.ask_for(&[Key::TraceRate, Key::TraceFactor], "the rate or its factor")
    })?;
    let has_rates = value.heading.key == Key::TraceRate;
    let spouts = |app: &App| app.components.iter().filter_map(|it| it.tuples_per_s).sum::<f64>();
    let by_id: BTreeMap<String, &App> = inserted(apps.iter().map(|it| (it.id.nfc().collect(), it)));
    let of_all: f64 = apps.iter().map(spouts).sum();
    let mut rows = Vec::new();
    let mut events: Vec<TimelineEvent> = Vec::new();
    for row in table.rows() {
        // Monitoring leaves gaps, over which the rate before holds.
        let Some((figure, _)) = table.number(row, value, 0)? else { continue };
        let named = app.filter(|it| !it.cell(row).is_empty()).map(|column| {
            by_id.get(column.cell(row)).ok_or_else(|| {
                let cause =
                    format!("There is no application with the id {}.", quoted(column.cell(row)));
                let remedy = "Correct it, or leave it empty for all.";
                Error::new("unknown-id", table.place(row, column), cause, remedy)
            })
        });
        let named = named.transpose()?;
        let usual = named.map_or(of_all, |it| spouts(it));
        let place = table.place(row, value);
        if has_rates && events.first().is_some_and(|it| it.app.is_some() != named.is_some()) {
            let cause =
                "Some rows give the rate of all applications together, and some that of one.";
            let remedy = "Name an application in every row or in none, or give factors.";
            return Err(Error::new("bad-value", place, cause, remedy));
        }
        if has_rates && usual == 0.0 {
            let cause = "The spouts emit nothing, so no factor gives this rate.";
            return Err(Error::new("bad-value", place, cause, "Give them a rate first."));
        }
        Range::NotNegative.check(&place, "It", figure)?;
        rows.push(row);
        events.push(TimelineEvent {
            app: named.map(|it| it.id.clone()),
            factor: Some(if has_rates { figure / usual } else { figure }),
            ..TimelineEvent::default()
        });
    }
    if events.is_empty() {
        return Err(Error::new("unfinished", "the table", "It has no rates.", "Add some rows."));
    }
    let series = Vec::from_iter(events.iter().map(|it| it.app.as_deref()));
    let times = times::seconds(table, &rows, time, &series, notes)?;
    for ((event, row), at_s) in events.iter_mut().zip(&rows).zip(times) {
        event.at_s = Range::NotNegative.check(&table.place(row, time), "A time", at_s)?;
        time.heading.record_reading(time.cell(row), || Unit::Duration.format_to(at_s, 6));
    }
    let events = merge_repeats(table, &rows, events, repeats, &by_id)?;
    Ok(RateTrace { events, has_rates })
}

/// Merges the rows that set the same factor at the same time. `repeats` says whether to add or
/// average them. Without it, identical rows count once, and the user is asked about others.
fn merge_repeats(
    table: &Table,
    rows: &[&Row],
    events: Vec<TimelineEvent>,
    repeats: Option<Repeats>,
    apps: &BTreeMap<String, &App>,
) -> Result<Vec<TimelineEvent>> {
    let mut index = BTreeMap::new();
    let mut merged: Vec<(TimelineEvent, &Row, f64)> = Vec::new();
    for (event, &row) in events.into_iter().zip(rows) {
        let at = *index.entry((event.at_s.to_bits(), event.app.clone())).or_insert(merged.len());
        let Some((first, first_row, count)) = merged.get_mut(at) else {
            merged.push((event, row, 1.0));
            continue;
        };
        let differing = table
            .columns
            .iter()
            .find(|it| it.heading.key == Key::Unknown && it.cell(row) != it.cell(first_row));
        if repeats.is_some() {
            first.factor = first.factor.zip(event.factor).map(|(sum, more)| sum + more);
            *count += 1.0;
        } else if differing.is_some() || first.factor != event.factor {
            let mut answers = vec![
                Answer::new("They are parts of the load: add them", "repeats", "add"),
                Answer::new("They measure the same load: take their mean", "repeats", "mean"),
            ];
            let names_apps = differing.filter(|it| apps.contains_key(it.cell(row)));
            answers.splice(..0, names_apps.map(|it| it.heading.answer(Key::TraceApp)));
            let how = differing
                .map(|it| format!(", and differ in {}", quoted(&it.heading.text)))
                .unwrap_or_default();
            let cause =
                format!("Rows {} and {} have the same time{how}.", first_row.line, row.line);
            return Err(Diagnostic::question("the table", cause, "What are they?", answers).into());
        }
    }
    let finish = |(mut event, _, count): (TimelineEvent, _, f64)| {
        if repeats == Some(Repeats::Mean) {
            event.factor = event.factor.map(|sum| sum / count);
        }
        event
    };
    Ok(merged.into_iter().map(finish).collect())
}
