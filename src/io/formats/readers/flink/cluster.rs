//! Imports what Flink's REST API tells of a cluster: a job with its counters, the TaskManagers, and
//! where the job's subtasks run. A file may hold one such answer, or several.

use super::components::{self, DEFAULT_TIMEOUT_S, Settings, Task};
use super::counters::{Job, has_counters};
use super::task_managers::{self, TaskManager};
use crate::core::diagnostic::{Error, Result, counted, quoted};
use crate::core::keyed::inserted;
use crate::core::scenario::{App, Component, KeptPlacement, Kind, Scenario};
use crate::core::units::Unit;
use crate::io::formats::graph::{Graph, malformed};
use crate::io::formats::ids::{self, Ids};
use crate::io::formats::report::{ImportNoteKind, Notes, listed};
use crate::io::formats::syntax::tree::Tree;
use crate::io::formats::{Importer, application, network};
use std::collections::BTreeMap;

pub(crate) struct Cluster {
    /// The TaskManagers as a network. It is empty if the file does not list them.
    pub(in crate::io::formats) graph: Graph,
    task_managers: Vec<TaskManager>,
    job: Option<Job>,
    /// By a vertex's id, the TaskManager of each of its subtasks.
    subtasks: BTreeMap<String, Vec<String>>,
}

fn answers(top: &Tree) -> &[Tree] {
    top.list().unwrap_or(std::slice::from_ref(top))
}

fn lists_task_managers(answer: &Tree) -> bool {
    // A vertex has such a list too, without the hardware.
    answer.has_list("taskmanagers") && answer.get("id").is_none()
}

pub(crate) fn has_job(top: &Tree) -> bool {
    answers(top).iter().any(has_counters)
}

/// Whether it is any other answer of Flink's, if only to say which one is needed.
pub(crate) fn is_answer(top: &Tree) -> bool {
    let has_list =
        |it: &Tree| ["taskmanagers", "subtasks", "jobs"].iter().any(|key| it.has_list(key));
    answers(top).iter().any(|it| has_list(it) && it.get("nodes").is_none())
}

impl Cluster {
    pub(in crate::io::formats) fn read(top: &Tree, mut graph: Graph) -> Result<Self> {
        let only = |test: fn(&Tree) -> bool, what: &str| {
            let mut found = answers(top).iter().filter(|it| test(it));
            match (found.next(), found.next()) {
                (_, Some(second)) => {
                    let cause = format!("A second {what} starts here.");
                    Err(malformed(
                        second.line,
                        cause,
                        "Keep only the latest, or import each alone.",
                    ))
                }
                (first, None) => Ok(first),
            }
        };
        let job = only(has_counters, "job")?.map(Job::read).transpose()?;
        let list = only(lists_task_managers, "list of TaskManagers")?;
        let has_plan = answers(top).iter().any(|it| it.get("plan").is_some());
        if job.is_none() && (list.is_none() || has_plan) {
            let cause = "It comes from Flink, but has no job with counters.";
            let remedy = "Save the answer to /jobs/ID. Add a plan to the TaskManagers on its own.";
            return Err(Error::new("wrong-kind", "the input", cause, remedy));
        }
        let mut task_managers =
            list.map_or(Ok(Vec::new()), |it| task_managers::read(it, &mut graph))?;
        let mut others = BTreeMap::new();
        let mut subtasks = BTreeMap::new();
        for vertex in answers(top).iter().filter(|it| it.has_list("subtasks")) {
            let mut hosts = Vec::new();
            for subtask in vertex.items("subtasks")? {
                let Some(id) = subtask.text_of("taskmanager-id") else { continue };
                if graph.find(id).is_none() {
                    others.insert(id, subtask.text_of("endpoint").or(subtask.text_of("host")));
                }
                hosts.push(id.to_string());
            }
            subtasks.insert(vertex.required(&["id"], "The vertex")?, hosts);
        }
        task_managers
            .extend(others.into_iter().map(|(id, endpoint)| TaskManager::at(id, endpoint)));
        let used = usize::from(job.is_some()) + usize::from(list.is_some()) + subtasks.len();
        graph.notes.dropped(
            answers(top).len().saturating_sub(used),
            "answer",
            "with nothing to read",
        );
        if list.is_some() {
            let count = counted(graph.nodes.len(), "TaskManager");
            let text = format!("Read the cores of {count}, and their memory for operators.");
            graph.notes.add(ImportNoteKind::Read, text);
        }
        graph.name = job.as_ref().and_then(|it| it.name.clone());
        Ok(Self { graph, task_managers, job, subtasks })
    }

    /// Returns the scenario, and how many applications were added to it.
    pub(in crate::io::formats) fn import(
        &self,
        importer: &mut Importer,
        into: Option<Scenario>,
    ) -> Result<(Scenario, usize)> {
        let (into, servers) = task_managers::network(&self.task_managers, importer, into)?;
        let Some(job) = &self.job else {
            let network = into.unwrap_or_default();
            return Ok((
                network::with_servers_and_workload(network, importer.options, &mut importer.notes)?,
                0,
            ));
        };
        let hosts: Vec<Vec<&String>> =
            job.vertices.iter().map(|it| self.hosts(&it.id, &servers)).collect();
        check_core_speed(importer.options.core_speed)?;
        let core_speeds = core_speeds(importer, into.as_ref(), &hosts);
        let settings = Settings {
            core_speeds: &core_speeds,
            timeout_s: importer.options.buffer_timeout,
            uncounted_rate: uncounted_rate(job, importer)?,
        };
        importer.used.buffer_timeout = Some(settings.timeout_s.unwrap_or(DEFAULT_TIMEOUT_S));
        note_measurement(job, &mut importer.notes);
        let mut taken = Ids::default();
        let (tasks, groupings) = components::tasks(job, &settings, &mut taken, &mut importer.notes);

        let name = ids::name(importer.graph).or(importer.options.name.clone());
        let id = name.clone().unwrap_or_else(|| "application".into());
        let components = pinned(&tasks, &hosts, &mut importer.notes);
        let mut app = App { id, components, ..App::default() };
        application::check_size(&app.id, app.components.len())?;
        let mut scenario =
            application::complete(importer, std::slice::from_mut(&mut app), into, name)?;
        keep_chains_together(&mut app, &tasks);
        let mut regrouped = application::Regrouped::default();
        app.components = regrouped.apply(&app.id, app.components, &groupings, &mut taken)?;
        regrouped.note(&mut importer.notes);
        let placement = placement(&app, &tasks, &hosts);
        application::add(importer, &mut scenario, vec![app]);
        match placement {
            Some(placement) => keep(&mut scenario, placement, &mut importer.notes),
            None if self.subtasks.is_empty() && hosts.iter().any(Vec::is_empty) => {
                let text = "These answers do not tell where the job runs. For that, add those to \
                    /taskmanagers and to each /jobs/ID/vertices/VERTEX.";
                importer.notes.add(ImportNoteKind::Assumed, text.into());
            }
            None => {}
        }
        Ok((scenario, 1))
    }

    /// The server of each of a vertex's subtasks, or none unless all are known.
    fn hosts<'a>(&self, vertex: &str, servers: &'a BTreeMap<String, String>) -> Vec<&'a String> {
        match (self.subtasks.get(vertex), &self.task_managers[..]) {
            (Some(all), _) => {
                all.iter().map(|it| servers.get(it)).collect::<Option<_>>().unwrap_or_default()
            }
            (None, [only]) if !self.graph.nodes.is_empty() => Vec::from_iter(servers.get(&only.id)),
            (None, _) => Vec::new(),
        }
    }
}

/// The server with the most of these subtasks, or the first of those.
fn main_host<'a>(hosts: &[&'a String]) -> Option<&'a String> {
    let mut counts = BTreeMap::new();
    hosts.iter().for_each(|&it| *counts.entry(it).or_insert(0) += 1);
    hosts.iter().copied().rev().max_by_key(|it| counts[it])
}

/// A speed that lacks its prefix would make the job's work all but vanish.
fn check_core_speed(core_speed: Option<f64>) -> Result<()> {
    const SLOWEST_HZ: f64 = 1e6;
    let Some(hertz) = core_speed.filter(|&it| it < SLOWEST_HZ) else { return Ok(()) };
    let cause = format!("No core that runs Flink is as slow as {}.", Unit::Hertz.format(hertz));
    Err(Error::new("bad-number", "the speed of a core", cause, "Give its unit, as in 3GHz."))
}

/// The speed at which each vertex's busy time becomes cycles. Unless the user gives it, it is that
/// of the server that the vertex ran on, so that the same work takes the same time there.
fn core_speeds(
    importer: &mut Importer,
    network: Option<&Scenario>,
    hosts: &[Vec<&String>],
) -> Vec<f64> {
    let servers = network.into_iter().flat_map(Scenario::servers);
    let of_servers: BTreeMap<&String, f64> = inserted(
        servers
            .filter(|it| it.cycles_per_s > network::TERMINAL_HZ)
            .map(|it| (&it.id, it.cycles_per_s / f64::from(it.cores.unwrap_or(1)))),
    );
    let common = of_servers
        .values()
        .copied()
        .next()
        .filter(|first| of_servers.values().all(|it| it == first));
    let speed = |hosts: &Vec<&String>| {
        let own = main_host(hosts).and_then(|it| of_servers.get(it)).copied();
        importer.options.core_speed.or(own).or(common).unwrap_or(network::DEFAULT_CORE_HZ)
    };
    let speeds: Vec<f64> = hosts.iter().map(speed).collect();
    let first = speeds.first().copied().unwrap_or(network::DEFAULT_CORE_HZ);
    let cores = if speeds.iter().all(|&it| it == first) {
        format!("a core of {}", Unit::Hertz.format(first))
    } else {
        "a core of the server that each task ran on".into()
    };
    importer.used.core_speed = Some(first);
    let text = format!(
        "Took busy time as work on {cores}, though it includes any waiting for I/O or a core."
    );
    importer.notes.add(ImportNoteKind::Assumed, text);
    speeds
}

/// Flink counts tuples only between tasks, so the rate of a chain without streams must be given.
fn uncounted_rate(job: &Job, importer: &mut Importer) -> Result<Option<f64>> {
    let mut feeds = vec![false; job.vertices.len()];
    job.vertices.iter().flat_map(|it| &it.inputs).for_each(|it| feeds[it.from] = true);
    let Some((alone, _)) =
        job.vertices.iter().zip(feeds).find(|it| it.0.inputs.is_empty() && !it.1)
    else {
        return Ok(None);
    };
    importer.used.tuples_per_s = importer.options.tuples_per_s;
    importer.options.tuples_per_s.map(Some).ok_or_else(|| {
        let cause = format!(
            "{} is one chain from source to sink, and Flink counts tuples only between chains.",
            quoted(&alone.name())
        );
        let remedy = "Run the job with disableOperatorChaining(), or give the spouts' rate.";
        Error::new("uncounted", "the input", cause, remedy)
    })
}

fn note_measurement(job: &Job, notes: &mut Notes) {
    let since = match (job.is_running, job.has_restarted) {
        (false, _) => "until the job ended",
        (true, true) => "since the job's last restart",
        (true, false) => "since the job started",
    };
    let text = format!(
        "Measured the rates, selectivities, shares, sizes and busy time of {}, as means over the {} \
         {since}. Each subtask is a replica with one thread.",
        counted(job.vertices.len(), "task"),
        Unit::Duration.format(job.seconds.round()),
    );
    notes.add(ImportNoteKind::Read, text);
}

/// All components, with the spouts and sinks pinned where they are known to run.
fn pinned(tasks: &[Task], hosts: &[Vec<&String>], notes: &mut Notes) -> Vec<Component> {
    let mut components = Vec::new();
    let mut spread = Vec::new();
    for (task, hosts) in tasks.iter().zip(hosts) {
        for mut component in task.components.iter().cloned() {
            if component.kind != Kind::Bolt {
                component.server = main_host(hosts).cloned();
                if hosts.iter().any(|it| *it != hosts[0]) {
                    spread.push(component.id.clone());
                }
            }
            components.push(component);
        }
    }
    if !spread.is_empty() {
        notes.warn(format!(
            "A spout or sink has one server, so these are pinned where most of their subtasks run: {}.",
            listed(&spread)
        ));
    }
    components
}

/// Gives all components of a task the pin of its spout or sink, since they share a thread.
fn keep_chains_together(app: &mut App, tasks: &[Task]) {
    let mut rest = &mut app.components[..];
    for task in tasks {
        let chain;
        (chain, rest) = rest.split_at_mut(task.components.len());
        let Some(end) = chain.iter().find(|it| it.kind != Kind::Bolt).cloned() else { continue };
        for component in chain {
            component.server.clone_from(&end.server);
            if end.has_assumed_pin() {
                component.mark_pin();
            }
        }
    }
}

/// The server of every replica, if Flink tells them all.
fn placement(
    app: &App,
    tasks: &[Task],
    hosts: &[Vec<&String>],
) -> Option<BTreeMap<String, String>> {
    if hosts.iter().any(Vec::is_empty) {
        return None;
    }
    let by_id = tasks
        .iter()
        .zip(hosts)
        .flat_map(|(task, hosts)| task.components.iter().map(move |it| (&*it.id, hosts)));
    let by_id: BTreeMap<&str, &Vec<&String>> = inserted(by_id);
    let mut placement = BTreeMap::new();
    for bolt in app.components.iter().filter(|it| it.kind == Kind::Bolt) {
        // A bolt that stands for one replica has its number after the id.
        let (hosts, first) = by_id.get(&*bolt.id).map(|it| (it, 0)).or_else(|| {
            let (id, number) = bolt.id.rsplit_once(' ')?;
            Some((by_id.get(id)?, number.parse::<usize>().ok()?.checked_sub(1)?))
        })?;
        for replica in 0..bolt.copies() {
            let host = bolt.server.as_ref().unwrap_or(hosts[(first + replica) % hosts.len()]);
            placement.insert(bolt.copy_id(replica), host.clone());
        }
    }
    Some(placement).filter(|it| !it.is_empty())
}

/// Keeps the placement of the scenario's last application, to be compared with the algorithms'.
fn keep(scenario: &mut Scenario, bolts: BTreeMap<String, String>, notes: &mut Notes) {
    const NAME: &str = "Flink";
    let Some(app) = scenario.apps.last().map(|it| it.id.clone()) else { return };
    let is_first = scenario.apps.len() == 1 && scenario.rules.iter().all(|it| it.name != NAME);
    match scenario.contenders.iter_mut().find(|it| it.name == NAME) {
        Some(kept) => drop(kept.placement.insert(app, bolts)),
        None if is_first => {
            scenario
                .contenders
                .push(KeptPlacement { name: NAME.into(), placement: [(app, bolts)].into() });
        }
        // It would leave the other applications unplaced, and so compare with nothing.
        None => return,
    }
    notes.add(
        ImportNoteKind::Read,
        format!("Kept where the job runs as the placement {}.", quoted(NAME)),
    );
}
