//! Reads Mermaid's flowcharts. The parser first collects every mention of a node and every link,
//! because a link may name a subgraph that is declared later. `flatten` then builds the graph.

use super::{after, lines};
use crate::core::diagnostic::{Error, Result, quoted};
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Edge, Graph, MAX_EDGES, malformed};
use crate::io::formats::keys::Key;

use crate::io::formats::syntax::html;
use crate::io::formats::syntax::scanner::{Scanner, is_space};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const DIRECTIONS: [&str; 9] = ["TB", "TD", "BT", "RL", "LR", ">", "<", "^", "v"];
/// Statements that only steer the drawing.
const DRAWING: [&str; 5] = ["direction", "style", "classDef", "class", "linkStyle"];
/// What opens a node's text, and what may close it. The longest come first.
const SHAPES: [(&str, &[&str]); 12] = [
    ("(((", &[")))"]),
    ("((", &["))"]),
    ("([", &["])"]),
    ("[[", &["]]"]),
    ("[(", &[")]"]),
    ("{{", &["}}"]),
    ("[/", &["/]", "\\]"]),
    ("[\\", &["/]", "\\]"]),
    ("[", &["]"]),
    ("(", &[")"]),
    ("{", &["}"]),
    (">", &["]"]),
];
const LINK: &str = r"(?:--+[-xo>]|==+[=xo>]|-?\.+-[xo>]?|~~~+)";

/// The line of the header, and what follows it. Front matter and comments may come first, and
/// in Markdown anything before the fence.
fn header(text: &str) -> Option<(usize, &str)> {
    let mut in_front_matter = false;
    let mut in_directive = false;
    let mut is_preamble = |line: &str| {
        let is_directive = in_directive || line.starts_with("%%{");
        in_directive = is_directive && !line.contains("}%%");
        in_front_matter ^= line == "---";
        is_directive
            || in_front_matter
            || line == "---"
            || line.is_empty()
            || line.starts_with("%%")
    };
    let fence = lines(text).find(|it| it.0 == "```mermaid").map_or(0, |it| it.1);
    let (first, line) = lines(text).skip(fence).take(200).find(|it| !is_preamble(it.0))?;
    let (word, rest) = first.split_at(first.find([' ', '\t', ';']).unwrap_or(first.len()));
    let directed = DIRECTIONS.iter().find_map(|it| after(rest.trim_start(), it));
    let after_it = match word {
        "flowchart" | "flowchart-elk" => directed.unwrap_or(rest),
        // GML, DOT and a table's title can be this word alone, too.
        "graph" if ["-->", "---", "==>", ".->"].iter().any(|it| text.contains(it)) => {
            directed.unwrap_or(rest)
        }
        "graph" => directed?,
        _ => return None,
    };
    let start = text.lines().take(line - 1).map(|it| it.len() + 1).sum::<usize>();
    let rest = &text[start + text[start..].find(first)? + first.len() - after_it.len()..];
    let rest = rest.split("\n```").next()?;
    let ends = after_it.is_empty() || after_it.starts_with([';', '%']);
    (ends && !rest.trim_start().starts_with(['{', '[']) && !super::dot::detect(text))
        .then_some((line, rest))
}

pub(super) fn detect(text: &str) -> bool {
    header(text).is_some()
}

struct Parser<'a> {
    input: Scanner<'a>,
    graph: Graph,
    /// Matches a link. Its groups are the arrowhead at the start, a link without text, the text
    /// inside a link, and the end of such a link.
    link: Regex,
    entity: Regex,
    link_ids: BTreeSet<&'a str>,

    mentions: Vec<Mention<'a>>,
    links: Vec<Link>,
}

/// One place where a node or a subgraph is named.
struct Mention<'a> {
    id: &'a str,
    line: usize,
    label: Option<String>,
}

struct Link {
    /// The mentions before the arrow, and those after it.
    ends: [Range<usize>; 2],
    line: usize,
    attributes: Attributes,
}

pub(super) fn read(text: &str, mut graph: Graph) -> Result<Graph> {
    let (line, rest) = header(text).ok_or_else(|| {
        malformed(1, "This is no flowchart.", "Start with a line such as \"flowchart LR\".")
    })?;
    let title = lines(text).take(line).find_map(|(it, _)| after(it, "title:"));
    graph.directed = true;
    graph.name = title.map(|it| it.trim_matches('"').into());
    let link =
        format!(r#"^(?:\w+@)?([xo<]?)(?:({LINK})|(?:--|==|-\.)\s*("[^"]*"|[^\n]*?)\s*({LINK}))"#);
    let [link, entity] =
        [&*link, r"#(\w{1,8});"].map(|it| Regex::new(it).expect("the pattern is fixed"));
    let mut parser = Parser {
        input: Scanner::new(rest, line),
        graph,
        link,
        entity,
        link_ids: BTreeSet::new(),
        mentions: Vec::new(),
        links: Vec::new(),
    };
    let subgraphs = parser.statements()?;
    let mut graph = flatten(parser, subgraphs)?;
    let later = lines(text).skip(line).filter(|it| it.0 == "```mermaid").count();
    graph.notes.dropped(later, "diagram", "after the first");
    Ok(graph)
}

/// Builds the graph without its subgraphs. A link to a subgraph leads to its first nodes, and a
/// link from it leaves its last. Each subgraph comes with the range of mentions inside it, and an
/// inner one comes before the outer.
fn flatten(parser: Parser, mut subgraphs: Vec<(&str, Range<usize>)>) -> Result<Graph> {
    let Parser { mut graph, mentions, links, .. } = parser;
    let named: BTreeSet<&str> = inserted(mentions.iter().map(|it| it.id));
    subgraphs.retain(|(id, inside)| named.contains(id) && !inside.is_empty());
    graph.count_bytes(subgraphs.len().saturating_mul(mentions.len()))?;
    subgraphs.retain(|(id, inside)| mentions[inside.clone()].iter().all(|it| it.id != *id));
    // For each id, this has the nodes that a link from it leaves, and those that a link to it
    // enters.
    let mut sides: BTreeMap<&str, [Vec<usize>; 2]> = BTreeMap::new();
    let groups: BTreeSet<&str> = inserted(subgraphs.iter().map(|it| it.0));
    for Mention { id, line, label } in mentions.iter().filter(|it| !groups.contains(it.id)) {
        let node = graph.find_or_add(id, *line, &Attributes::default())?;
        graph.nodes[node].attributes.put_if_some(Key::Label, label.as_deref());
        sides.insert(id, [vec![node], vec![node]]);
    }
    let nodes = |graph: &mut Graph,
                 sides: &BTreeMap<&str, [Vec<usize>; 2]>,
                 ends: &[Range<usize>; 2]| {
        let [from, to] = [0, 1].map(|side| {
            Vec::from_iter(
                mentions[ends[side].clone()].iter().filter_map(|it| Some(&sides.get(it.id)?[side])),
            )
        });
        graph.count_bytes(from.iter().chain(&to).map(|it| it.len()).sum())?;
        Ok::<_, Error>([from, to].map(|it| Vec::from_iter(it.into_iter().flatten().copied())))
    };
    for (id, inside) in subgraphs {
        let line = mentions[inside.start].line;
        let mut members =
            BTreeSet::from_iter(nodes(&mut graph, &sides, &[inside.clone(), inside])?.concat());
        if members.is_empty() {
            members.insert(graph.find_or_add(id, line, &Attributes::default())?);
        }
        let mut outer = [members.clone(), members.clone()];
        for link in links.iter().filter(|it| it.attributes.peek(Key::Style).is_none()) {
            let ends = nodes(&mut graph, &sides, &link.ends)?;
            if ends.iter().all(|end| end.iter().any(|it| members.contains(it))) {
                for (outer, end) in outer.iter_mut().zip(ends) {
                    for node in &end {
                        outer.remove(node);
                    }
                }
            }
        }
        // A ring has neither a first node nor a last, so the one that is named first stands in.
        let or_first = |it: BTreeSet<usize>| {
            if it.is_empty() {
                Vec::from_iter(members.first().copied())
            } else {
                Vec::from_iter(it)
            }
        };
        sides.insert(id, outer.map(or_first));
    }
    for Link { ends, line, attributes } in links {
        let [producers, consumers] = nodes(&mut graph, &sides, &ends)?;
        for from in producers {
            for &to in &consumers {
                graph.add_edge(Edge { from, to, line, attributes: attributes.clone() })?;
            }
        }
    }
    let how = "as entered at the first nodes and left at the last";
    graph.notes.took_these(&Vec::from_iter(groups), "linked subgraph", how);
    Ok(graph)
}

/// A hyphen or point is part of an id, unless it starts a link.
fn id_length(text: &str) -> usize {
    let ends = |&(at, character): &(usize, char)| match character {
        '-' | '.' => !text[at + 1..].starts_with(|it: char| it.is_alphanumeric() || it == '_'),
        _ => !character.is_alphanumeric() && character != '_',
    };
    text.char_indices().find(ends).map_or(text.len(), |it| it.0)
}

impl<'a> Parser<'a> {
    /// Reads to the end of the flowchart. Returns each subgraph's id, with the mentions inside it.
    fn statements(&mut self) -> Result<Vec<(&'a str, Range<usize>)>> {
        let in_statement = |it| it != '\n' && it != ';';
        let mut open = Vec::new();
        let mut subgraphs = Vec::new();
        loop {
            self.input.skip_while(|it| is_space(it) || it == ';');
            let rest = self.input.rest;
            let (word, after) = rest.split_at(id_length(rest));
            let stands_alone = after.chars().next().is_none_or(|it| " \t\n;:".contains(it));
            let opens_block = word == "accDescr" && after.trim_start().starts_with('{')
                || self.link_ids.contains(word) && after.starts_with("@{");
            match word {
                _ if rest.is_empty() => break,
                _ if rest.starts_with("%%{") => {
                    self.until(&["}%%"])?;
                }
                _ if rest.starts_with("%%") => self.input.skip_line(),
                _ if opens_block => {
                    self.until(&["}"])?;
                }
                "subgraph" if stands_alone => {
                    self.input.take(word.len());
                    self.input.skip_while(|it| it == ' ');
                    let id = self.input.take(id_length(self.input.rest));
                    self.input.skip_while(|it| it == ' ');
                    // Several words are a title, which no link can name.
                    let id = if id_length(self.input.rest) == 0 { id } else { "" };
                    open.push((id, self.input.line, self.mentions.len()));
                    self.input.skip_while(in_statement);
                }
                "end" if stands_alone => {
                    if let Some((id, _, start)) = open.pop() {
                        subgraphs.push((id, start..self.mentions.len()));
                    }
                    self.input.skip_while(in_statement);
                }
                "click" | "accTitle" | "accDescr" if stands_alone => self.input.skip_line(),
                _ if stands_alone && DRAWING.contains(&word) => self.input.skip_while(in_statement),
                _ => self.chain()?,
            }
        }
        match open.pop() {
            Some((_, line, _)) => {
                Err(malformed(line, "This subgraph is never closed.", "Add \"end\"."))
            }
            None => Ok(subgraphs),
        }
    }

    /// Reads groups of nodes, and the link from each group to the next.
    fn chain(&mut self) -> Result<()> {
        let mut producers = self.group()?;
        while let Some(attributes) = self.link()? {
            let line = self.input.line;
            let consumers = self.group()?;
            self.links.push(Link { ends: [producers, consumers.clone()], line, attributes });
            producers = consumers;
        }
        match self.input.rest.chars().next() {
            None | Some('\n' | ';' | '%') => Ok(()),
            _ => Err(self.expected("a link, such as -->,")),
        }
    }

    /// Reads one node, or several as in `a & b`.
    fn group(&mut self) -> Result<Range<usize>> {
        let start = self.mentions.len();
        loop {
            self.input.skip_while(char::is_whitespace);
            self.node()?;
            self.input.skip_while(|it| it.is_whitespace() && it != '\n');
            if !self.input.eat("&") {
                return Ok(start..self.mentions.len());
            }
        }
    }

    fn node(&mut self) -> Result<()> {
        let id = self.input.take(id_length(self.input.rest));
        if id.is_empty() {
            return Err(self.expected("a node's id"));
        }
        let line = self.input.line;
        self.input.skip_while(|it| it == ' ');
        let text = match SHAPES.iter().find(|(open, _)| self.input.eat(open)) {
            Some((_, closers)) => Some(self.until(closers)?),
            None if self.input.eat("@{") => {
                self.until(&["}"])?.split_once("label:").map(|(_, it)| {
                    it.trim_start()
                        .strip_prefix('"')
                        .map_or(it.split(',').next(), |it| it.split('"').next())
                        .unwrap_or("")
                })
            }
            None => None,
        };
        self.mentions.push(Mention { id, line, label: text.map(|it| self.plain(it)) });
        if self.input.eat(":::") {
            self.input.take(id_length(self.input.rest));
        }
        limits::check("the input", "names of nodes", self.mentions.len(), 2 * MAX_EDGES)
    }

    fn link(&mut self) -> Result<Option<Attributes>> {
        let Some(found) = self.link.captures(self.input.rest) else { return Ok(None) };
        let part = |at| found.get(at).map_or("", |it| it.as_str());
        let start = part(1);
        let mut text = part(3);
        let end = found.get(2).map_or(part(4), |it| it.as_str());
        self.link_ids.extend(part(0).split_once('@').map(|it| it.0));
        self.input.take(part(0).len());
        self.input.skip_while(|it| it == ' ');
        if self.input.eat("|") {
            text = self.until(&["|"])?;
        }
        let mut attributes = Attributes::default();
        if !text.is_empty() {
            let label = self.plain(text);
            self.graph.set(&mut attributes, "link label", &label);
        }
        if end.starts_with('~') {
            attributes.put(Key::Style, "invis");
        } else if !end.ends_with(['>', 'x', 'o']) {
            attributes.put(Key::Arrows, "none");
        } else if !start.is_empty() {
            attributes.put(Key::Arrows, "both");
        }
        Ok(Some(attributes))
    }

    /// A label without its quotes, Markdown marks, tags, or entities such as `#quot;`.
    fn plain(&self, text: &str) -> String {
        let text = text.trim().trim_matches('"');
        let text = text.strip_prefix('`').map_or(text.into(), |it| it.replace(['`', '*'], ""));
        let as_html = |found: &regex_lite::Captures| match found[1].parse::<u32>() {
            Ok(number) => format!("&#{number};"),
            Err(_) => format!("&{};", &found[1]),
        };
        let text = self.entity.replace_all(&text, as_html);
        if text.contains("<br") || text.contains("</") {
            html::without_tags(&text)
        } else {
            text.into()
        }
    }

    /// Takes the text up to one of the `closers`, and that closer. A closer within quotes does not
    /// count.
    fn until(&mut self, closers: &[&str]) -> Result<&'a str> {
        let mut in_quotes = false;
        let end = self.input.rest.char_indices().find_map(|(at, character)| {
            in_quotes ^= character == '"';
            let closer =
                closers.iter().find(|it| !in_quotes && self.input.rest[at..].starts_with(**it))?;
            Some((at, closer.len()))
        });
        let (at, length) = end.ok_or_else(|| {
            let cause = format!("A text here is never closed by {}.", quoted(closers[0]));
            malformed(self.input.line, cause, "Close it.")
        })?;
        Ok(&self.input.take(at + length)[..at])
    }

    fn expected(&self, what: &str) -> Error {
        let found = self.input.rest.lines().next().map_or("The file's end".into(), quoted);
        let remedy = "Put a node's text in brackets after its id, as in a[\"Some text\"].";
        malformed(self.input.line, format!("{found} stands where {what} should."), remedy)
    }
}
