//! Reads GraphML, as the Topology Zoo, networkx, Gephi and yEd write it.

use crate::core::diagnostic::{Result, quoted};
use crate::core::keyed::inserted;
use crate::io::formats::attributes::Attributes;
use crate::io::formats::graph::{Graph, malformed};
use crate::io::formats::heading::Heading;
use crate::io::formats::keys::Key;
use crate::io::formats::syntax::xml::{self, Lines, child, descendant, is};
use roxmltree::Node;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) fn detect(text: &str) -> bool {
    text.trim_start().starts_with('<') && (text.contains("<graphml") || text.contains(":graphml "))
}

pub(super) fn read(text: &str, graph: Graph) -> Result<Graph> {
    xml::parse(text, |root, lines| {
        let Some(top) = child(root, "graph").filter(|_| is(root, "graphml")) else {
            let cause = format!(
                "The XML is {}, with no GraphML graph in it.",
                quoted(root.tag_name().name())
            );
            return Err(malformed(lines.of(root), cause, "Export the graph as GraphML."));
        };
        let mut reader = Reader { graph, lines, keys: BTreeMap::new() };
        reader.read(root, top)?;
        let others = root.children().filter(|it| is(*it, "graph")).count() - 1;
        reader.graph.notes.dropped(others, "graph", "after the first");
        Ok(reader.graph)
    })
}

struct Reader<'a> {
    graph: Graph,
    lines: &'a Lines,
    /// By id: the attribute's name, and what it stands for.
    keys: BTreeMap<&'a str, (&'a str, Option<Rc<Heading>>)>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, root: Node<'a, '_>, top: Node<'a, '_>) -> Result<()> {
        let [node_defaults, edge_defaults] = self.declare_keys(root)?;
        for data in top.children().filter(|it| is(*it, "data")) {
            let id = data.attribute("key").unwrap_or("");
            let name = self.keys.get(id).map_or(id, |key| key.0);
            let name = name.get(..20).unwrap_or(name);
            self.graph.set_graph_attribute(name, &text_of(data), self.lines.of(data))?;
        }
        // Nested graphs are flattened. A drawing's own markup may use the same names, so look only in graphs.
        let named = |name| {
            top.descendants()
                .filter(move |it| is(*it, name) && it.parent().is_some_and(|it| is(it, "graph")))
        };
        let ends = named("edge").flat_map(|it| [it.attribute("source"), it.attribute("target")]);
        let ends: std::collections::BTreeSet<&str> = inserted(ends.flatten());
        let mut groups = 0;
        for node in named("node") {
            let id = self.lines.required(node, "id")?;
            if child(node, "graph").is_some() && !ends.contains(id) {
                groups += 1;
                continue;
            }
            let attributes = self.attributes(node, &node_defaults);
            self.graph.add_node(id, self.lines.of(node), attributes)?;
        }
        for edge in named("edge") {
            let ends = [self.lines.required(edge, "source")?, self.lines.required(edge, "target")?];
            let mut attributes = self.attributes(edge, &edge_defaults);
            match edge.attribute("directed").or(top.attribute("edgedefault")).map(str::trim) {
                Some("true" | "True" | "1" | "directed") => self.graph.directed = true,
                Some(_) => attributes.put(Key::Arrows, "none"),
                None => {}
            }
            self.graph.connect(ends, self.lines.of(edge), attributes)?;
        }
        self.graph.notes.dropped(groups, "group", "around other nodes");
        let hyperedges = named("hyperedge").count();
        self.graph.notes.dropped(hyperedges, "hyperedge", ", since a link has two ends");
        Ok(())
    }

    /// Reads the declarations of attributes. Returns the defaults for nodes and those for edges.
    fn declare_keys(&mut self, root: Node<'a, '_>) -> Result<[Attributes; 2]> {
        let mut defaults = [Attributes::default(), Attributes::default()];
        for key in root.children().filter(|it| is(*it, "key")) {
            let id = self.lines.required(key, "id")?;
            let name = key.attribute("attr.name").unwrap_or(id);
            let applies = ["node", "edge"]
                .map(|it| key.attribute("for").is_none_or(|to| to == it || to == "all"));
            let is_data = applies.contains(&true) && !key.has_attribute("yfiles.type");
            let heading = if is_data { self.graph.mapping.heading(name) } else { None };
            if let (Some(heading), Some(default)) = (&heading, child(key, "default")) {
                let defaults = defaults.iter_mut().zip(applies).filter(|it| it.1);
                defaults.for_each(|(attributes, _)| attributes.set(heading, &text_of(default)));
            }
            self.keys.insert(id, (name, heading));
        }
        Ok(defaults)
    }

    fn attributes(&mut self, element: Node, defaults: &Attributes) -> Attributes {
        let mut attributes = defaults.clone();
        let data = || element.children().filter(|it| is(*it, "data"));
        for data in data().filter(|it| it.first_element_child().is_none()) {
            let id = data.attribute("key").unwrap_or("");
            let heading = self
                .keys
                .get(id)
                .map_or_else(|| self.graph.mapping.heading(id), |key| key.1.clone());
            if let Some(heading) = heading {
                attributes.set(&heading, &text_of(data));
            }
        }
        for drawing in data().filter_map(|it| it.first_element_child()) {
            add_yed(drawing, &mut attributes);
        }
        attributes
    }
}

/// yEd keeps labels, positions and arrowheads in its drawing instructions.
fn add_yed(drawing: Node, attributes: &mut Attributes) {
    let labels = drawing
        .descendants()
        .filter(|&it| is(it, "NodeLabel") || is(it, "EdgeLabel") || is(it, "Label.Text"));
    let label = labels.map(text_of).find(|it| !it.trim().is_empty());
    let geometry = descendant(drawing, "Geometry");
    let [x, y] = ["x", "y"].map(|name| geometry.and_then(|it| it.attribute(name)));
    let arrows = descendant(drawing, "Arrows");
    let two_way =
        arrows.filter(|it| it.attribute("source") == it.attribute("target")).map(|_| "both");
    for (key, text) in
        [(Key::Label, label.as_deref()), (Key::X, x), (Key::Y, y), (Key::Arrows, two_way)]
    {
        if attributes.get(key).is_none() {
            attributes.put_if_some(key, text);
        }
    }
}

fn text_of(element: Node) -> String {
    element.children().filter(Node::is_text).filter_map(|it| it.text()).collect()
}
