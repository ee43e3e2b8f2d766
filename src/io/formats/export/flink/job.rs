//! A placed application as a Flink job: its operators, their slot sharing groups, and the servers
//! of their subtasks.
//!
//! Each component has a group of its own. Flink chains operators only within a group, so its tasks
//! are then the components that the model has scored.

use super::names::{self, Distinct};
use crate::core::keyed::inserted;
use crate::core::model::{NodeServers, ServerIndex};
use crate::core::scenario::{App, Component, Kind};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Job<'a> {
    pub app: &'a App,
    /// The application's id as a word, which differs from those of all other jobs.
    pub word: String,
    /// One for each component, in file order.
    pub tasks: Vec<Task<'a>>,
    /// Each stream's producer and consumer, as indices of `tasks`.
    pub streams: Vec<(usize, usize)>,
}

pub(super) struct Task<'a> {
    pub component: &'a Component,
    /// The names by which the job pins its operators. A component that is only a part of another
    /// has none.
    pub operators: Vec<String>,
    /// The task that it is a part of, if Flink cannot place it apart from that one.
    pub part_of: Option<usize>,
    /// How many of its subtasks each server runs. A spout or sink counts as one.
    pub subtasks: BTreeMap<ServerIndex, usize>,
    /// The index of the task after which its slot sharing group is named.
    pub group: usize,
}

impl Task<'_> {
    /// Its server, unless its subtasks run on several.
    pub(super) fn only_server(&self) -> Option<ServerIndex> {
        self.subtasks.keys().next().copied().filter(|_| self.subtasks.len() == 1)
    }

    pub(super) fn is_bolt(&self) -> bool {
        self.component.kind == Kind::Bolt
    }
}

impl<'a> Job<'a> {
    pub(super) fn new(app: &'a App, word: String, placed_on: &NodeServers) -> Self {
        let mut servers = placed_on.iter();
        let task = |(group, component): (usize, &'a Component)| {
            let mut subtasks = BTreeMap::new();
            for &server in servers.by_ref().take(component.copies()) {
                *subtasks.entry(server).or_default() += 1;
            }
            let operators = names::operators(&component.id);
            Task { component, operators, part_of: None, subtasks, group }
        };
        let tasks = app.components.iter().enumerate().map(task).collect();
        let index: BTreeMap<&str, usize> =
            inserted(app.components.iter().map(|it| &*it.id).zip(0..));
        let mut streams = Vec::new();
        for (to, consumer) in app.components.iter().enumerate() {
            streams.extend(consumer.inputs.iter().map(|from| (index[&**from], to)));
        }
        let mut job = Self { app, word, tasks, streams };
        job.find_parts();
        job.join_numbered_replicas(&index);
        job.keep_ends_chained();
        let mut distinct = Distinct::default();
        for name in job.tasks.iter_mut().flat_map(|it| &mut it.operators) {
            *name = distinct.take(name, ' ');
        }
        job
    }

    /// The wait that a stream has of its own.
    pub(super) fn own_wait_s(&self, (from, to): (usize, usize)) -> Option<f64> {
        self.tasks[to].component.streams.get(&self.tasks[from].component.id)?.wait_s
    }

    /// Finds the components that are no operators: the import adds a bolt for the work of a busy
    /// source or sink, and a sink after a last operator that is none.
    fn find_parts(&mut self) {
        for &(from, to) in &self.streams {
            for (part, whole) in [(to, from), (from, to)] {
                let [own, other] = [part, whole].map(|it| self.tasks[it].component);
                let [own_id, other_id] = [own, other].map(|it| names::without_vertex_id(&it.id));
                let is_added = match own_id.strip_prefix(other_id) {
                    Some(" (work)") => own.kind == Kind::Bolt && other.kind != Kind::Bolt,
                    Some(" out") => own.kind == Kind::Sink,
                    _ => false,
                };
                let is_committer = part == to && names::operators(&own.id).is_empty();
                if is_added || is_committer {
                    self.tasks[part].operators.clear();
                    self.tasks[part].part_of = Some(whole);
                }
            }
        }
    }

    /// Joins the bolts `ID 1`, `ID 2` and so on, which the import makes of an operator whose
    /// subtasks do not share their input evenly.
    fn join_numbered_replicas(&mut self, index: &BTreeMap<&str, usize>) {
        let consumers = |producer: usize| -> BTreeSet<usize> {
            self.streams.iter().filter(|it| it.0 == producer).map(|it| it.1).collect()
        };
        for (first, component) in self.app.components.iter().enumerate() {
            let Some(id) = component.id.strip_suffix(" 1") else { continue };
            let is_replica = |&at: &usize| {
                let other = &self.app.components[at];
                [component, other].iter().all(|it| it.kind == Kind::Bolt && it.copies() == 1)
                    && other.inputs.iter().all(|it| component.inputs.contains(it))
                    && other.cycles_per_tuple == component.cycles_per_tuple
                    && consumers(at) == consumers(first)
            };
            let numbered = (2..).map_while(|number| index.get(&*format!("{id} {number}")).copied());
            for other in numbered.take_while(is_replica) {
                for (server, count) in std::mem::take(&mut self.tasks[other].subtasks) {
                    *self.tasks[first].subtasks.entry(server).or_default() += count;
                }
                self.tasks[other].operators.clear();
                self.tasks[other].group = first;
                self.tasks[first].operators = names::operators(id);
            }
        }
    }

    /// Puts the work that was chained to a source or sink in that one's group, so that it stays
    /// chained. The import pins such work, and gives its stream no wait.
    fn keep_ends_chained(&mut self) {
        let mut groups = UnionFind::new(self.tasks.len());
        for (at, task) in self.tasks.iter().enumerate() {
            groups.union(task.group, at);
        }
        for &(from, to) in &self.streams {
            let ends = [&self.tasks[from], &self.tasks[to]];
            if self.own_wait_s((from, to)) == Some(0.0)
                && ends.iter().any(|it| !it.is_bolt())
                && ends.iter().all(|it| it.component.server.is_some())
                && ends[0].only_server().is_some_and(|it| Some(it) == ends[1].only_server())
            {
                groups.union(from, to);
            }
        }
        for (task, group) in self.tasks.iter_mut().zip(groups.into_labeling()) {
            task.group = group;
        }
    }

    /// The tasks that have operators to pin.
    pub(super) fn pinned(&self) -> impl Iterator<Item = &Task<'a>> {
        self.tasks.iter().filter(|it| !it.operators.is_empty())
    }

    /// The name of a task's slot sharing group. Its number tells apart ids that give one word.
    pub(super) fn group_name(&self, task: &Task) -> String {
        format!("{}-{}", names::word(&self.tasks[task.group].component.id), task.group + 1)
    }
}
