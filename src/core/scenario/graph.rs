//! An application's directed graph, with ids resolved to indices: its topological order, its cycles
//! and the rates along it. Each takes about one pass over the streams.

use super::{App, Kind};
use crate::core::diagnostic::quoted;
use crate::core::keyed::inserted;
use petgraph::algo::{astar, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

pub(crate) struct AppGraph {
    /// Each is a producer and a consumer. They are sorted by consumer.
    edges: Vec<(u32, u32)>,
    /// The position of each component's first input among the edges, and then the number of edges.
    first_input: Vec<u32>,
    components: usize,
}

/// Tuples a second into and out of a component, over all its replicas.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rates {
    pub input: f64,
    pub output: f64,
}

impl AppGraph {
    pub(super) fn new(components: usize, edges: Vec<(u32, u32)>) -> Self {
        let mut first_input = vec![0; components + 1];
        for &(_, to) in &edges {
            first_input[to as usize + 1] += 1;
        }
        for at in 0..components {
            first_input[at + 1] += first_input[at];
        }
        Self { edges, first_input, components }
    }

    /// Leaves out inputs that name no component.
    pub(crate) fn of(app: &App) -> Self {
        let index: std::collections::BTreeMap<&str, u32> =
            inserted(app.components.iter().map(|it| &*it.id).zip(0..));
        let mut edges = Vec::new();
        for (component, to) in app.components.iter().zip(0..) {
            edges.extend(component.inputs.iter().filter_map(|id| Some((*index.get(&**id)?, to))));
        }
        Self::new(app.components.len(), edges)
    }

    pub(crate) fn edges(&self) -> &[(u32, u32)] {
        &self.edges
    }

    pub(crate) fn inputs(&self, component: usize) -> impl Iterator<Item = usize> {
        let own = self.first_input[component] as usize..self.first_input[component + 1] as usize;
        self.edges[own].iter().map(|&(from, _)| from as usize)
    }

    fn petgraph(&self) -> DiGraph<(), ()> {
        let mut graph = DiGraph::with_capacity(self.components, self.edges.len());
        for _ in 0..self.components {
            graph.add_node(());
        }
        graph.extend_with_edges(&self.edges);
        graph
    }

    /// Components with producers before consumers, or else the members of one cycle in order.
    pub(crate) fn order(&self) -> Result<Vec<usize>, Vec<usize>> {
        if self.edges.iter().all(|(from, to)| from < to) {
            return Ok((0..self.components).collect());
        }
        let graph = self.petgraph();
        match toposort(&graph, None) {
            Ok(order) => Ok(order.into_iter().map(NodeIndex::index).collect()),
            Err(cycle) => {
                let member = cycle.node_id().index();
                let way_round = self.inputs(member).find_map(|input| self.path(member, input));
                Err(way_round.unwrap_or(vec![member]))
            }
        }
    }

    /// The components along the streams from one to another, both included.
    fn path(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        let found =
            astar(&self.petgraph(), NodeIndex::new(from), |at| at.index() == to, |_| 1, |_| 0);
        found.map(|(_, path)| path.into_iter().map(NodeIndex::index).collect())
    }

    /// Each component's rates, by equations 1 and 2 of the paper. A missing number counts as 0.
    pub(crate) fn rates(&self, app: &App, order: &[usize]) -> Vec<Rates> {
        self.rates_at(app, order, 1.0)
    }

    /// The rates with every spout's rate multiplied by `factor`.
    pub(crate) fn rates_at(&self, app: &App, order: &[usize], factor: f64) -> Vec<Rates> {
        let mut rates = vec![Rates::default(); self.components];
        for &at in order {
            let component = &app.components[at];
            let received =
                |from: usize| rates[from].output * component.stream_from(&app.components[from]).0;
            let input = self.inputs(at).fold(0.0, |sum, from| sum + received(from));
            let output = match component.kind {
                Kind::Spout => component.tuples_per_s.unwrap_or(0.0) * factor,
                Kind::Bolt => input * component.selectivity.unwrap_or(0.0),
                Kind::Sink => 0.0,
            };
            rates[at] = Rates { input, output };
        }
        rates
    }
}

pub(super) fn describe_cycle(app: &App, cycle: &[usize]) -> String {
    let ids = cycle.iter().chain(cycle.first()).map(|&at| quoted(app.components[at].name()));
    ids.collect::<Vec<_>>().join(" → ")
}

/// Why a stream cannot be drawn between two components, if it cannot.
pub(crate) fn refuse_connection(app: &App, from: &str, to: &str) -> Option<String> {
    let find = |id: &str| app.components.iter().position(|component| component.id == id);
    let (Some(producer), Some(consumer)) = (find(from), find(to)) else {
        return Some("Both ends of a stream must be in the same application.".into());
    };
    if app.components[producer].kind == Kind::Sink {
        return Some(format!("{} is a sink, and a sink emits nothing.", quoted(from)));
    }
    if app.components[consumer].kind == Kind::Spout {
        return Some(format!("{} is a spout, and a spout takes no input.", quoted(to)));
    }
    if app.components[consumer].inputs.iter().any(|input| input == from) {
        return Some(format!("{} already receives the output of {}.", quoted(to), quoted(from)));
    }
    let cycle = describe_cycle(app, &AppGraph::of(app).path(consumer, producer)?);
    Some(format!("That would close a cycle ({cycle}), and tuples would go round for ever."))
}
