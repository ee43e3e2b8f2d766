//! Reads a matrix, which has a figure for each pair of nodes. The nodes' names may stand along its
//! top and its side.

use crate::core::diagnostic::{Answer, Diagnostic, Result, counted, quoted};
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Edge, Graph};
use crate::io::formats::heading::{has_word, unit_within};
use crate::io::formats::keys::Key;

use crate::io::formats::cell_text::{is_blank, is_infinite, is_number, is_total_label};
use crate::io::formats::network::nearest_pairs;
use crate::io::formats::options::ImportOptions;
use crate::io::formats::questions::hints;
use crate::io::formats::table::{Row, Sheet};
use std::collections::BTreeSet;

/// What a mapping calls the figures, unless the corner, a title or the sheet names them.
const CELLS: &str = "cells";
const MAX_TITLES: usize = 10;

pub(super) struct Matrix<'a> {
    titles: Vec<&'a Row>,
    /// The names that head the columns, if there are any. Each row then opens with a name too.
    names: Option<Vec<&'a str>>,
    rows: Vec<&'a Row>,
    /// How many rows and columns of totals were cut from its end.
    totals: usize,
}

/// One cell of a matrix, and the two nodes that it is about.
#[derive(Clone, Copy)]
struct Entry<'a> {
    row: &'a Row,
    column: usize,
    from: usize,
    to: usize,
}

fn equals(cell: &str, number: f64) -> bool {
    cell.replace(',', ".").parse() == Ok(number)
}

fn is_no_edge(cell: &str) -> bool {
    is_blank(cell) || is_infinite(cell) || equals(cell, 0.0) || equals(cell, -1.0)
}

/// The names across the top of a matrix, if `header` is such a row. Most of them must come again
/// down the side.
fn names<'a>(header: &'a Row, below: &[&Row]) -> Option<Vec<&'a str>> {
    let has_corner = below.iter().all(|it| it.width() <= header.width());
    // Any symmetric matrix has its first row down its side, so a number in the corner is data.
    if has_corner && is_number(header.cell(0)) {
        return None;
    }
    let across: Vec<&str> = header.texts().skip(has_corner.into()).collect();
    let down: BTreeSet<&str> = inserted(below.iter().map(|it| it.cell(0)));
    let shared = across.iter().filter(|it| down.contains(*it)).count();
    let all_match = shared == across.len() && shared == below.len();
    let most_match = 2 * shared >= across.len().min(below.len())
        && !across.iter().any(|it| is_number(it))
        && below.iter().all(|row| row.texts().skip(1).all(is_figure));
    let fits = down.len() == below.len() && below.iter().all(|it| it.width() <= across.len() + 1);
    (shared >= 2 && (all_match || most_match) && fits).then_some(across)
}

fn is_figure(cell: &str) -> bool {
    is_no_edge(cell) || is_number(cell)
}

/// Whether these rows are a matrix without names. A list of edges can be square too, so the
/// diagonal must be empty. A matrix of over three rows may instead be symmetric, or have the least
/// of each row on its diagonal.
fn is_unlabelled(rows: &[&Row]) -> bool {
    let size = rows.len();
    let value = |cell: &str| cell.replace(',', ".").parse().unwrap_or(f64::INFINITY);
    let is_least = |at: usize| {
        rows[at].texts().all(|it| is_no_edge(it) || value(rows[at].cell(at)) <= value(it))
    };
    let is_symmetric =
        || (0..size).all(|row| (0..row).all(|at| rows[row].cell(at) == rows[at].cell(row)));
    size >= 2
        && rows.iter().all(|it| it.width() == size && it.texts().all(is_figure))
        && ((0..size).all(|at| is_no_edge(rows[at].cell(at)))
            || size > 3 && (is_symmetric() || (0..size).all(is_least)))
}

pub(super) fn find(sheet: &Sheet) -> Option<Matrix<'_>> {
    let all: Vec<&Row> = sheet.data().collect();
    (0..all.len().min(MAX_TITLES)).find_map(|first| {
        let names = names(all[first], &all[first + 1..]);
        let rows = &all[first + usize::from(names.is_some())..];
        let titles =
            sheet.rows.iter().take_while(|it| it.line < rows.first().map_or(0, |it| it.line));
        let is_matrix = names.is_some() || is_unlabelled(rows);
        is_matrix.then(|| Matrix::without_totals(titles.collect(), names, rows.into()))
    })
}

impl<'a> Matrix<'a> {
    fn without_totals(
        titles: Vec<&'a Row>,
        mut names: Option<Vec<&'a str>>,
        mut rows: Vec<&'a Row>,
    ) -> Self {
        let mut totals = 0;
        while rows.len() > 2 && rows.pop_if(|it| is_total_label(it.cell(0))).is_some()
            || names.as_mut().and_then(|it| it.pop_if(|name| is_total_label(name))).is_some()
        {
            totals += 1;
        }
        Self { titles, names, rows, totals }
    }
}

/// What a title such as "Round-trip times between regions (ms)" says of the figures: a field, and its unit.
fn meaning_of(title: &str) -> Option<(Key, String)> {
    let by_name = [Key::RoundTrip, Key::Latency, Key::Capacity, Key::Distance];
    let unit = |key| unit_within(title, key).filter(|it| it.len() > 1 || title.ends_with(')'));
    let named = by_name.into_iter().find(|&it| has_word(title, hints(it)));
    let key = named.or_else(|| by_name[1..].iter().copied().find(|&it| unit(it).is_some()))?;
    Some((key, unit(key).unwrap_or_default()))
}

pub(super) fn detect(sheet: &Sheet) -> bool {
    find(sheet).is_some()
}

/// The name under which the figures are mapped. It is the text of the corner, a title or the sheet
/// if that names a field. Otherwise it is `CELLS`, for which a field is suggested.
fn name_of_figures(sheet: &Sheet, matrix: &Matrix, graph: &mut Graph) -> String {
    let corner = matrix.titles.iter().rev().map(|it| it.cell(0).to_owned());
    let titles = matrix.titles.iter().map(|it| it.texts().collect::<Vec<_>>().join(" "));
    let candidates = corner.chain(titles).chain(sheet.name.clone());
    let of_edge = [Key::Bps, Key::Capacity, Key::Latency, Key::RoundTrip, Key::Distance];
    let candidates = Vec::from_iter(candidates.map(|it| it.trim_matches([' ', '#']).to_owned()));
    if let Some(name) = candidates.iter().find(|it| of_edge.contains(&graph.mapping.look_up(it))) {
        return name.clone();
    }
    // The names of the columns are no title.
    let is_title =
        |it: &&String| matrix.names.as_ref().is_none_or(|all| !it.ends_with(&all.join(" ")));
    let mut meanings = candidates.iter().filter(is_title).filter_map(|it| meaning_of(it));
    if let Some((key, unit)) = meanings.next() {
        let further_unit = meanings.find(|it| it.0.unit() == key.unit()).map(|it| it.1);
        let unit = further_unit.filter(|_| unit.is_empty()).unwrap_or(unit);
        graph.mapping.suggest(CELLS, &format!("{}:{unit}", key.id()));
        return CELLS.into();
    }
    let mut figures =
        matrix.rows.iter().flat_map(|it| it.texts().skip(matrix.names.is_some().into()));
    if figures.all(|it| is_no_edge(it) || equals(it, 1.0)) && graph.mapping.suggest(CELLS, "ignore")
    {
        graph.notes.took(1, "matrix", "of ones and noughts as saying only which nodes are joined");
    } else if graph.mapping.suggest(CELLS, "latency") {
        let how = format!("as latencies; map \"{CELLS}\" if it holds something else");
        graph.notes.took(1, "matrix", &how);
    }
    CELLS.into()
}

pub(super) fn read(
    sheet: &Sheet,
    matrix: Matrix,
    graph: &mut Graph,
    options: &ImportOptions,
) -> Result<()> {
    graph.directed = true;
    let name = name_of_figures(sheet, &matrix, graph);
    let heading = graph.mapping.heading_read_as(&name, &name);
    let Matrix { names, rows, totals, .. } = matrix;
    graph.notes.dropped(totals, "total", "at the end of the matrix");
    let size = rows.len().max(names.as_ref().map_or(0, Vec::len));
    limits::check("the input", "sites", size, limits::SITES)?;
    let first_column = usize::from(names.is_some());
    let ids: Vec<String> = match &names {
        Some(names) => names.iter().map(|it| it.to_string()).collect(),
        None => (0..rows.len()).map(|it| it.to_string()).collect(),
    };
    let mut node = |id: &str, line| graph.find_or_add(id, line, &Attributes::default());
    let across: Vec<usize> = ids.iter().map(|id| node(id, rows[0].line)).collect::<Result<_>>()?;
    let down: Vec<usize> = match names {
        Some(_) => rows.iter().map(|row| node(row.cell(0), row.line)).collect::<Result<_>>()?,
        None => across.clone(),
    };
    let sites = graph.nodes.len();
    limits::check("the input", "sites", sites, limits::SITES)?;

    let off_diagonal = || {
        let all = rows.iter().zip(&down).flat_map(|(&row, &from)| {
            across.iter().zip(first_column..).map(move |(&to, column)| Entry {
                row,
                column,
                from,
                to,
            })
        });
        all.filter(|it| it.from != it.to)
    };
    let zeros = off_diagonal().filter(|it| equals(it.row.cell(it.column), 0.0)).count();
    if zeros > 0 && heading.key != Key::Ignore {
        graph.notes.warn(format!(
            "Took {} off the diagonal as no link. For a link without delay, write a small number.",
            counted(zeros, "zero")
        ));
    }
    let edges = || off_diagonal().filter(|it| !is_no_edge(it.row.cell(it.column)));
    let mark = sheet.decimal_mark(0..across.len() + 1);
    let text_of = |&Entry { row, column, .. }: &Entry| {
        let id = &ids[column - first_column];
        let place = || format!("{}, column {}", sheet.place(row.line), quoted(id));
        sheet.number_text(row, column, mark, place)
    };

    // The distance of two sites is the worse of their two directions. NaN means no link.
    let mut distances = vec![f64::NAN; sites * sites];
    let pair = |a: usize, b: usize| a.min(b) * sites + a.max(b);
    for edge in edges() {
        let figure = match options.neighbours {
            Some(_) => heading.key.read(&text_of(&edge)?, &heading.unit, 0).map_or(0.0, |it| it.0),
            None => 0.0,
        };
        let distance = if heading.key.unit() == Key::Capacity.unit() { -figure } else { figure };
        let worst = &mut distances[pair(edge.from, edge.to)];
        *worst = worst.max(distance);
    }
    let links = distances.iter().filter(|it| !it.is_nan()).count();
    let mut kept = None;
    if let Some(wanted) = options.neighbours {
        // `min` turns NaN into infinity, at which `nearest_pairs` makes no link.
        let distance = |a, b| distances[pair(a, b)].min(f64::INFINITY);
        let nearest = nearest_pairs(sites, wanted as usize, distance)?;
        let why = "to keep only each site's nearest, and all in one network";
        graph.notes.dropped(links - nearest.len(), "link", why);
        graph.keeps_only_nearest = true;
        kept = Some(nearest);
    } else if links > limits::LINKS {
        return Err(ask_how_many_neighbours(links).into());
    }
    for edge @ Entry { row, from, to, .. } in edges() {
        if kept.as_ref().is_none_or(|it| it.contains(&[from.min(to), from.max(to)])) {
            let mut attributes = Attributes::default();
            attributes.set(&heading, &text_of(&edge)?);
            graph.add_edge(Edge { from, to, line: row.line, attributes })?;
        }
    }
    Ok(())
}

fn ask_how_many_neighbours(links: usize) -> Diagnostic {
    let cause = format!("The matrix has {links} links, and the limit is {}.", limits::LINKS);
    let answer = |count: u32| {
        Answer::new(format!("Keep each site's {count} nearest"), "neighbours", count.to_string())
    };
    let answers = [8, 4].map(answer).into();
    let question = Diagnostic::question("the input", cause, "How many are to be kept?", answers);
    Diagnostic { code: "limit", ..question }
}
