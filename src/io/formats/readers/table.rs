//! Reads a table as a graph. Its header says whether each row is an edge, a site, a site with its
//! parent, or a component with its inputs. In a workbook, a second sheet may describe the nodes.

use super::matrix;
use crate::core::diagnostic::{Answer, Error, Result, quoted};
use crate::core::keyed::inserted;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::cell_text::{is_blank, is_number};
use crate::io::formats::graph::{Edge, Graph, SHEET_ROWS};
use crate::io::formats::keys::{Fields, Key};
use crate::io::formats::mapping::Mapping;
use crate::io::formats::options::{Holds, ImportOptions};
use crate::io::formats::table::{self, Column, Row, Sheet, SheetTest, Table};
use std::collections::{BTreeMap, BTreeSet};

/// The columns that can name a table's rows, the best first.
const NAMES: [Key; 3] = [Key::Id, Key::Label, Key::Place];

/// Whether a header or a matrix leaves no doubt that these are tables.
pub(super) fn is_certain(sheets: &[Sheet], mapping: &Mapping) -> bool {
    sheets.iter().any(|it| it.known_header(mapping).is_some() || matrix::detect(it))
}

/// Reads the sheets into the graph. An error is kept in the graph, so that the preview can still
/// show the columns.
pub(super) fn read(sheets: Vec<Sheet>, mut graph: Graph, options: &ImportOptions) -> Graph {
    graph.mapping.fields = Fields::GraphTable;
    graph.pending_error = read_sheets(sheets, &mut graph, options).err();
    graph
}

fn read_sheets(mut sheets: Vec<Sheet>, graph: &mut Graph, options: &ImportOptions) -> Result<()> {
    let main = take_main_sheet(&mut sheets, &mut graph.mapping, options)?;
    let nodes = take_sheet_of_nodes(&mut sheets, &main, &mut graph.mapping);
    table::note_left_out(&sheets, &mut graph.notes);
    graph.sheets = [&main].into_iter().chain(&nodes).flat_map(|it| it.name.clone()).collect();
    if let Some(matrix) = matrix::find(&main) {
        describe_nodes(nodes, graph)?;
        return matrix::read(&main, matrix, graph, options);
    }
    if main.known_header(&graph.mapping).is_none() && main.lacks_header() {
        suggest_edges(&main, graph);
    }
    let table = Table::new(main, &mut graph.mapping, &mut graph.notes)?;
    describe_nodes(nodes, graph)?;
    table.ask_about_competing_columns()?;
    let has = |key| table.columns_of(key).next().is_some();
    if has(Key::From)
        && let Some(to) = table.column(&[Key::To])
        && let Some(from) = table.column(&[Key::From])
    {
        return edges(&table, from, to, graph);
    }
    let is_located = has(Key::Lat) && has(Key::Lon) || has(Key::X) && has(Key::Y);
    let has_servers = [Key::Cores, Key::Servers, Key::Mips, Key::CyclesPerS].into_iter().any(has);
    let id = table.column(&NAMES);
    // Beside coordinates, a "parent" that names no row is something else, such as a country.
    let parent = table
        .columns_of(Key::Parent)
        .min_by_key(|it| !it.is_mapped())
        .filter(|it| !is_located || names_rows(&table, it));
    match (id, table.columns_of(Key::Inputs).next(), parent) {
        (Some(id), Some(inputs), _) => components(&table, id, inputs, graph),
        (Some(id), _, Some(parent)) => sites_with_parents(&table, id, parent, graph),
        _ if is_located || id.is_some() && has_servers => sites(&table, id, graph),
        _ => Err(ask_for_ends(&table)),
    }
}

/// Whether the sheet has a header that names any of these keys.
fn has_column(sheet: &Sheet, mapping: &Mapping, keys: &[Key]) -> bool {
    let header = sheet.known_header(mapping).map(|at| &sheet.rows[at]);
    header.is_some_and(|row| row.texts().any(|it| keys.contains(&mapping.look_up(it))))
}

fn has_edges(sheet: &Sheet, mapping: &Mapping) -> bool {
    has_column(sheet, mapping, &[Key::To, Key::Inputs])
}

/// Takes the sheet that gives the graph its shape. A list of edges is preferred, then a matrix, and
/// then a list of sites.
fn take_main_sheet(
    sheets: &mut Vec<Sheet>,
    mapping: &mut Mapping,
    options: &ImportOptions,
) -> Result<Sheet> {
    // A matrix may hold the figures that a sheet of links lacks, and then the user is asked.
    let links_lack_figures = sheets.iter().any(|sheet| {
        let has = |keys: &[Key]| has_column(sheet, mapping, keys);
        has(&[Key::To])
            && !(has(&[Key::Bps, Key::Capacity]) && has(&[Key::Latency, Key::RoundTrip]))
    });
    let is_matrix = |sheet: &Sheet, _: &Mapping| matrix::detect(sheet);
    let has_edges_or_their_figures = |sheet: &Sheet, mapping: &Mapping| {
        has_edges(sheet, mapping) || links_lack_figures && matrix::detect(sheet)
    };
    // Links are not made up for a sheet of sites while another sheet has rows that name two of
    // them.
    let with_header = sheets.iter().filter(|it| it.known_header(mapping).is_some());
    let sites: BTreeSet<String> = inserted(with_header.flat_map(|it| names_in(it, mapping)));
    let joins_sites =
        |row: &Row| row.texts().filter(|it| sites.contains(*it) && !is_number(it)).count() > 1;
    let has_sites_or_joins_them = |sheet: &Sheet, mapping: &Mapping| {
        sheet.known_header(mapping).is_some() || sheet.data().any(joins_sites)
    };
    let tests: [SheetTest; 3] = [&has_edges_or_their_figures, &is_matrix, &has_sites_or_joins_them];
    table::choose(sheets, options.sheet.as_deref(), mapping, &tests)
}

/// Takes the sheet that describes the nodes which the `main` sheet's edges join, if there is one.
fn take_sheet_of_nodes(
    sheets: &mut Vec<Sheet>,
    main: &Sheet,
    mapping: &mut Mapping,
) -> Option<Sheet> {
    let main_lists_nodes = has_column(main, mapping, &[Key::Inputs, Key::Parent])
        || main.known_header(mapping).is_some() && !has_edges(main, mapping);
    if sheets.is_empty() || main_lists_nodes {
        return None;
    }
    let cells: BTreeSet<&str> = inserted(main.data().flat_map(Row::texts));
    let at = sheets.iter().position(|sheet| {
        if sheet.is_hidden || has_edges(sheet, mapping) || matrix::detect(sheet) {
            return false;
        }
        names_in(sheet, mapping).iter().any(|it| cells.contains(it.as_str()))
            || heading_over(&cells, sheet, mapping).is_some_and(|it| mapping.suggest(it, "id"))
    })?;
    Some(sheets.remove(at))
}

/// The cells under a heading such as "id" or "name".
fn names_in(sheet: &Sheet, mapping: &Mapping) -> Vec<String> {
    let mut rows = sheet.data().skip_while(|it| it.texts().filter(|it| !it.is_empty()).count() < 2);
    let Some(header) = rows.next() else { return Vec::new() };
    let columns: Vec<usize> = (0..header.width())
        .filter(|&at| NAMES.contains(&mapping.look_up(header.cell(at))))
        .collect();
    rows.flat_map(|row| columns.iter().map(|&at| row.cell(at).to_owned()))
        .filter(|it| !it.is_empty())
        .collect()
}

/// In a sheet of sites, an unknown heading such as "Router" under which most cells are among the `ids`.
fn heading_over<'a>(ids: &BTreeSet<&str>, sheet: &'a Sheet, mapping: &Mapping) -> Option<&'a str> {
    let (header, rows) = sheet.rows[sheet.known_header(mapping)?..].split_first()?;
    let holds_ids =
        |at: usize| 2 * rows.iter().filter(|it| ids.contains(it.cell(at))).count() > rows.len();
    let mut names = header.texts().enumerate().filter(|it| !it.1.is_empty());
    names.find(|&(at, name)| mapping.look_up(name) == Key::Unknown && holds_ids(at)).map(|it| it.1)
}

/// Maps the columns of a table without a header. Rows such as `a b 3` are edges, and a figure's own
/// unit says what its column holds.
fn suggest_edges(sheet: &Sheet, graph: &mut Graph) {
    let Some(last) = sheet.data().last() else { return };
    let is_id = |it: &str| !is_number(it) || it.bytes().all(|it| it.is_ascii_digit());
    let [from, to] = [last.cell(0), last.cell(1)];
    if !is_id(from) || !is_id(to) || is_number(from) != is_number(to) {
        return;
    }
    graph.mapping.suggest("column 1", "from");
    graph.mapping.suggest("column 2", "to");
    for (cell, number) in last.texts().zip(1..).skip(2) {
        let key = [Key::Latency, Key::Capacity].into_iter().find(|it| it.read(cell, "", 0).is_ok());
        if let Some(key) = key
            && cell.ends_with(char::is_alphabetic)
        {
            graph.mapping.suggest(&format!("column {number}"), &key.id());
        }
    }
    if is_number(last.cell(2)) && graph.mapping.suggest("column 3", "latency") {
        graph.notes.took(1, "column", "as latencies; map \"column 3\" if it holds something else");
    }
}

/// Asks which two columns are the ends of an edge, or a site's coordinates. It offers pairs of
/// neighbouring columns, those of names before those of numbers.
fn ask_for_ends(table: &Table) -> Error {
    let is_free = |it: &&Column| it.heading.key != Key::Ignore && it.heading.key <= Key::Label;
    let free: Vec<&Column> = table.columns.iter().filter(is_free).collect();
    let mut pairs: Vec<&[&Column]> = free.windows(2).collect();
    let numbers = |pair: &[&Column]| pair.iter().filter(|it| it.heading.holds_numbers()).count();
    pairs.retain(|it| numbers(it) != 1);
    pairs.sort_by_key(|it| numbers(it));
    let answer = |pair: &&[&Column]| {
        let [first, second] = [0, 1].map(|at| quoted(&pair[at].heading.text));
        let has_fractions = numbers(pair) == 2
            && table.rows().iter().any(|it| pair[0].cell(it).contains(['.', ',']));
        let (label, keys) = if has_fractions {
            let label = format!("Each row is a site at latitude {first} and longitude {second}");
            (label, [Key::Lat, Key::Lon])
        } else {
            (format!("Each row leads from {first} to {second}"), [Key::From, Key::To])
        };
        let values =
            pair.iter().zip(keys).flat_map(|(it, key)| it.heading.answer(key).values).collect();
        Answer { label, option: "map", values }
    };
    let cause = "No names say what the table holds: \"from\" and \"to\" for links or streams, \"lat\" and \
        \"lon\" for sites, or \"id\" and \"inputs\" for components.";
    table.missing(cause.into(), pairs.iter().take(3).map(answer).collect())
}

/// Reads a row's attributes, and switches the graph to the scope of the row's application.
fn attributes(table: &Table, row: &Row, graph: &mut Graph) -> Result<Attributes> {
    let mut attributes = Attributes::default();
    for column in table.columns.iter().filter(|it| it.heading.key.is_attribute()) {
        attributes.insert(&column.heading, &table.text(row, column)?);
    }
    graph.enter_scope(attributes.text(Key::App).unwrap_or(""));
    Ok(attributes)
}

fn id_in(table: &Table, row: &Row, column: &Column) -> Result<String> {
    column.heading.count_as_used();
    let id = table.text(row, column)?;
    if id.is_empty() {
        let place = table.place(row, column);
        let remedy = "Fill it, or remove the row.";
        return Err(Error::new("missing-field", place, "The cell is empty.", remedy));
    }
    Ok(id)
}

/// Adds a node for each row, which other rows can name by its id or its label. Returns each node's
/// scope.
fn add_nodes(
    table: &Table,
    id: &Column,
    first_line: usize,
    graph: &mut Graph,
) -> Result<Vec<usize>> {
    let mut scopes = Vec::new();
    for row in table.rows() {
        let attributes = attributes(table, row, graph)?;
        graph.add_node(&id_in(table, row, id)?, first_line + row.line, attributes)?;
        scopes.push(graph.scope);
    }
    for (node, &scope) in scopes.iter().enumerate() {
        graph.scope = scope;
        if let Some(label) = graph.nodes[node].attributes.peek(Key::Label).cloned() {
            graph.alias(&label.text, node);
        }
    }
    Ok(scopes)
}

/// Adds the nodes that a second sheet describes.
fn describe_nodes(sheet: Option<Sheet>, graph: &mut Graph) -> Result<()> {
    let Some(sheet) = sheet else { return Ok(()) };
    let name = quoted(sheet.name.as_deref().unwrap_or_default());
    graph.notes.took(1, "sheet", &format!("as describing the nodes: {name}"));
    let table = Table::new(sheet, &mut graph.mapping, &mut graph.notes)?;
    table.ask_about_competing_columns()?;
    table.column(&NAMES).map_or(Ok(()), |id| add_nodes(&table, id, SHEET_ROWS, graph).map(drop))
}

fn note_figure_columns(table: &Table, graph: &mut Graph) {
    // A first column without a name numbers the rows.
    let names = table.columns.iter().map(|it| it.heading.text.clone());
    graph.figure_columns = names.filter(|it| !matches!(&**it, "#" | "column 1")).collect();
}

/// Reads a table in which each row is a link or a stream.
fn edges(table: &Table, from: &Column, to: &Column, graph: &mut Graph) -> Result<()> {
    note_figure_columns(table, graph);
    if from.heading.has_word(&["producer", "upstream"]) {
        graph.holds = Some(Holds::Application);
    }
    for row in table.rows() {
        let attributes = attributes(table, row, graph)?;
        let mut end = |id: &Column, coordinates: [Key; 2]| {
            let mut of_node = Attributes::default();
            of_node.put_if_some(Key::App, attributes.text(Key::App));
            for (of_end, key) in coordinates.into_iter().zip([Key::Lat, Key::Lon]) {
                if let Some(column) = table.column(&[of_end]) {
                    of_node.put(key, &table.text(row, column)?);
                }
            }
            graph.find_or_add(&id_in(table, row, id)?, row.line, &of_node)
        };
        let from = end(from, [Key::FromLat, Key::FromLon])?;
        let to = end(to, [Key::ToLat, Key::ToLon])?;
        graph.add_edge(Edge { from, to, line: row.line, attributes })?;
    }
    warn_of_similar_ids(graph);
    Ok(())
}

/// Warns of the first two ids that differ only in case, spaces or a final point. In a table that
/// was typed by hand, "Paris" and "paris" are probably one node.
fn warn_of_similar_ids(graph: &mut Graph) {
    let mut seen = BTreeMap::new();
    for node in &graph.nodes {
        let letters = node.id.to_lowercase().trim_end_matches('.').replace(char::is_whitespace, "");
        if let Some(earlier) = seen.insert(letters, &node.id)
            && *earlier != node.id
        {
            let both = format!("{} and {}", quoted(earlier), quoted(&node.id));
            graph.notes.warn(format!("{both} are nearly alike, but count as two nodes."));
            return;
        }
    }
}

/// Whether a column's cells name other rows of its table.
fn names_rows(table: &Table, column: &Column) -> bool {
    let own = |row| NAMES.iter().flat_map(|&key| table.columns_of(key)).map(move |it| it.cell(row));
    let names: BTreeSet<&str> = inserted(table.rows().iter().flat_map(own));
    table.rows().iter().any(|row| {
        let name = parent_in(row, column);
        names.contains(name) && !name.is_empty() && own(row).all(|it| it != name)
    })
}

/// Reads a table in which each row is a site, without its links.
fn sites(table: &Table, id: Option<&Column>, graph: &mut Graph) -> Result<()> {
    let could_be_links = |it: &&Column| {
        it.heading.key == Key::Unknown && !it.heading.holds_numbers() && names_rows(table, it)
    };
    if let Some(column) = table.columns.iter().find(could_be_links) {
        let cause = format!(
            "{} names other sites, and links would otherwise be made up.",
            quoted(&column.heading.text)
        );
        return Err(column.heading.question("column", cause, &[Key::Parent]).into());
    }
    graph.holds = Some(Holds::Network);
    graph.needs_links = true;
    for (row, number) in table.rows().iter().zip(1..) {
        let mut attributes = attributes(table, row, graph)?;
        let given = id.map(|it| table.text(row, it)).transpose()?.unwrap_or_default();
        // Nothing refers to these ids, so names may repeat.
        if attributes.get(Key::Label).is_none() {
            attributes.put(Key::Label, &given);
        }
        let is_new = !given.is_empty() && graph.find(&given).is_none();
        graph.add_node(&if is_new { given } else { format!("#{number}") }, row.line, attributes)?;
    }
    Ok(())
}

/// The parent that a row names. pandas writes 3 as 3.0 in a column with an empty cell, such as the
/// root's, so that is undone.
fn parent_in<'a>(row: &'a Row, column: &Column) -> &'a str {
    column.cell(row).strip_suffix(".0").unwrap_or(column.cell(row))
}

/// Reads a table in which each row is a site, with its parent and the figures of the link to it.
fn sites_with_parents(
    table: &Table,
    id: &Column,
    parent: &Column,
    graph: &mut Graph,
) -> Result<()> {
    parent.heading.count_as_used();
    graph.holds = Some(Holds::Network);
    let scopes = add_nodes(table, id, 0, graph)?;
    for (from, (row, scope)) in table.rows().iter().zip(scopes).enumerate() {
        graph.scope = scope;
        let name = Some(parent.cell(row))
            .filter(|it| graph.find(it).is_some())
            .unwrap_or(parent_in(row, parent));
        if graph.find(name).is_some() || !(is_blank(name) || name == "-1") {
            let mut attributes = graph.nodes[from].attributes.clone();
            attributes.remove(Key::Label);
            let to = graph.find_declared(name, row.line)?;
            graph.add_edge(Edge { from, to, line: row.line, attributes })?;
        }
    }
    Ok(())
}

/// Reads a table in which each row is a component, with its inputs.
fn components(table: &Table, id: &Column, inputs: &Column, graph: &mut Graph) -> Result<()> {
    inputs.heading.count_as_used();
    note_figure_columns(table, graph);
    graph.holds = Some(Holds::Application);
    let scopes = add_nodes(table, id, 0, graph)?;
    for (to, (row, scope)) in table.rows().iter().zip(scopes).enumerate() {
        graph.scope = scope;
        // Ids may hold spaces and commas, so a text is split only if it is no id as it stands.
        let split = |text, marks: &[char]| -> Vec<&str> {
            if graph.find(text).is_some() {
                vec![text]
            } else {
                str::split(text, marks)
                    .map(|it| it.trim_matches([' ', '[', ']', '"', '\'']))
                    .collect()
            }
        };
        let names = split(inputs.cell(row), &[',', ';', '|', '\n'])
            .into_iter()
            .flat_map(|it| split(it, &[' ']));
        for name in names.filter(|it| !matches!(*it, "" | "-")).collect::<Vec<_>>() {
            let from = graph.find_declared(name, row.line)?;
            graph.add_plain_edge(from, to, row.line)?;
        }
    }
    Ok(())
}
