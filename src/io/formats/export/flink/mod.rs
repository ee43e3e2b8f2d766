//! Writes the files that make Apache Flink follow a placement.
//!
//! Flink has no setting that puts an operator on a machine. So each TaskManager offers an external
//! resource of its own, and each operator's slots ask for it. Subtasks that are split over servers
//! ask for a further resource, of which each of those servers offers as many units as it is to run.

mod job;
mod names;
mod notes;
#[cfg(test)]
mod tests;

use crate::core::diagnostic::{Error, Result, counted, printable, quoted};
use crate::core::keyed::inserted;
use crate::core::limits;
use crate::core::model::{Layout, Problem, ServerIndex};
use crate::core::scenario::Scenario;
use crate::core::words::listed;
use job::{Job, Task};
use names::{Distinct, java_string};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};

const PINS_CLASS: &str = include_str!("Pins.java");
/// The line of `PINS_CLASS` that a job's operators replace.
const OPERATORS_LINE: &str = "        // OPERATORS";
/// Java limits the size of the method that lists them.
const MOST_OPERATORS: usize = 3_000;
/// Each slot takes one unit, so this is more than any TaskManager uses.
const UNITS_OF_A_SERVER: usize = 100_000;

const JOB_MANAGER: &str = "\
# Put this in the JobManager's config.yaml, and remove any scheduler-mode from it.
# The adaptive scheduler would ignore the pins without a word.
jobmanager.scheduler: Default
";

const STEPS: &str = "\
These files make Apache Flink run each operator where Edgewater has placed it.

1. Put the settings of jobmanager.yaml in the JobManager's config.yaml.
2. Put those of taskmanagers/SERVER.yaml in the config.yaml of the one TaskManager on that server.
   Start or restart them all.
3. Copy jobs/JOB/Pins.java into the job's sources, as edgewater/Pins.java. In the job:

       Pins pins = new Pins(env);
       pins.pin(\"NAME\", stream);    // for every source, operator and sink, by the names below
       pins.check();                // before env.execute()

4. Submit the job. If it finds no slots, a TaskManager is down or lacks its settings.
";

/// What Flink needs to follow a placement.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct FlinkExport {
    /// Each file's text, by its path. No path leads out of the folder that they are written to.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, string>"))]
    pub files: BTreeMap<String, String>,
    /// Where Flink cannot follow this placement. `README.txt` repeats them.
    pub notes: Vec<String>,
}

impl FlinkExport {
    /// `admitted` has only whole applications. `notes` are what the caller has to say of the placement.
    pub(crate) fn new(
        scenario: &Scenario,
        problem: &Problem,
        admitted: &Layout,
        mut notes: Vec<String>,
    ) -> Result<Self> {
        let placed: BTreeMap<&str, _> =
            inserted(admitted.placed(problem).map(|(app, placed_on)| (&*app.id, placed_on)));
        let ids: Vec<&str> = scenario.apps.iter().map(|it| &*it.id).collect();
        let (mut jobs, mut rejected) = (Vec::new(), Vec::new());
        for (app, word) in scenario.apps.iter().zip(Distinct::words(&ids)) {
            match placed.get(&*app.id) {
                Some(placed_on) => jobs.push(Job::new(app, word, placed_on)),
                None => rejected.push(quoted(app.name())),
            }
        }
        if jobs.is_empty() {
            let cause = "It admits no application, so there is nothing to deploy.";
            let remedy = "Choose another placement, or give the servers and links more capacity.";
            return Err(Error::new("nothing-admitted", "the placement", cause, remedy));
        }
        if !rejected.is_empty() {
            let rejected = listed(rejected);
            notes.push(format!(
                "Rejected applications get no pins, and are not to be run: {rejected}."
            ));
        }
        notes.extend(notes::of_jobs(&jobs, &problem.network));

        let cluster = Cluster::new(problem, &jobs);
        let mut files = BTreeMap::new();
        files.insert("README.txt".into(), cluster.readme(&jobs, &notes));
        files.insert("jobmanager.yaml".into(), JOB_MANAGER.into());
        for it in &cluster.task_managers {
            files.insert(format!("taskmanagers/{}.yaml", it.word), it.settings());
        }
        for job in &jobs {
            files.insert(format!("jobs/{}/Pins.java", job.word), cluster.pins_class(job)?);
        }
        Ok(Self { files, notes })
    }

    /// All the files as one archive.
    pub(crate) fn zip(&self) -> Vec<u8> {
        let archive = || -> zip::result::ZipResult<Vec<u8>> {
            let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (path, text) in &self.files {
                writer.start_file(path, zip::write::SimpleFileOptions::default())?;
                writer.write_all(text.as_bytes())?;
            }
            Ok(writer.finish()?.into_inner())
        };
        archive().expect("the paths differ, and memory takes every write")
    }
}

struct TaskManager {
    /// The server's id as a word, which differs from those of all other servers.
    word: String,
    id: String,
    /// The name of its server.
    name: String,
    /// The external resources that it offers, with their amounts.
    offers: Vec<(String, usize)>,
}

impl TaskManager {
    fn settings(&self) -> String {
        let resources: Vec<&str> = self.offers.iter().map(|it| &*it.0).collect();
        let mut text = format!(
            "# Put this in the config.yaml of this server's one TaskManager.\n\
             # If that lists external-resources already, join the two lists.\n\
             taskmanager.resource-id: \"{}\"\n\
             external-resources: [{}]\n",
            self.id,
            resources.join(", ")
        );
        for (resource, amount) in &self.offers {
            text += &format!("external-resource.{resource}.amount: {amount}\n");
        }
        text
    }
}

/// A TaskManager for every server, used or not, so that its settings outlast a placement.
struct Cluster {
    task_managers: Vec<TaskManager>,
}

impl Cluster {
    fn new(problem: &Problem, jobs: &[Job]) -> Self {
        let servers = problem.network.servers();
        let ids: Vec<&str> = servers.iter().map(|it| &*it.id).collect();
        let task_managers = servers.iter().zip(Distinct::words(&ids)).map(|(server, word)| {
            // No id that is kept starts with an underscore, so the two kinds never collide.
            let is_kept = names::suits_task_manager(&server.id);
            TaskManager {
                id: if is_kept { server.id.clone() } else { format!("_{word}") },
                name: quoted(server.name()),
                offers: vec![(format!("at-{word}"), UNITS_OF_A_SERVER)],
                word,
            }
        });
        let mut cluster = Self { task_managers: task_managers.collect() };
        for job in jobs {
            for task in job.pinned().filter(|it| it.only_server().is_none()) {
                let resource = cluster.resource(job, task);
                for (&server, &count) in &task.subtasks {
                    cluster.task_managers[usize::from(server)]
                        .offers
                        .push((resource.clone(), count));
                }
            }
        }
        cluster
    }

    fn on(&self, server: ServerIndex) -> &TaskManager {
        &self.task_managers[usize::from(server)]
    }

    /// The external resource that a task's slots ask for.
    fn resource(&self, job: &Job, task: &Task) -> String {
        match task.only_server() {
            Some(server) => format!("at-{}", self.on(server).word),
            None => format!("split-{}-{}", job.word, task.group + 1),
        }
    }

    fn pins_class(&self, job: &Job) -> Result<String> {
        let count = job.pinned().map(|it| it.operators.len()).sum();
        limits::check(&*quoted(&job.app.id), "operators", count, MOST_OPERATORS)?;
        let mut lines = String::new();
        for task in job.pinned() {
            let (group, resource) = (job.group_name(task), self.resource(job, task));
            let subtasks: usize = task.subtasks.values().sum();
            let parallelism = if task.is_bolt() { &subtasks.to_string() } else { "AS_IN_THE_JOB" };
            for name in task.operators.iter().map(|it| java_string(it)) {
                lines +=
                    &format!("        add({name}, \"{group}\", \"{resource}\", {parallelism});\n");
            }
        }
        Ok(PINS_CLASS.replacen(OPERATORS_LINE, lines.trim_end(), 1))
    }

    fn readme(&self, jobs: &[Job], notes: &[String]) -> String {
        let mut text = format!("{STEPS}\nWhere Flink cannot follow the placement\n\n");
        for note in notes.iter().map(String::as_str).chain(notes::ALWAYS) {
            text += &format!("- {}\n", note.chars().map(printable).collect::<String>());
        }
        for job in jobs {
            text += &format!("\njobs/{}/Pins.java is for {}\n\n", job.word, quoted(job.app.name()));
            for task in job.pinned() {
                let places = task.subtasks.iter().map(|(&server, &count)| {
                    let TaskManager { name, word, .. } = self.on(server);
                    let subtasks = if task.is_bolt() { &counted(count, "subtask") } else { "all" };
                    format!("{subtasks} on {name} (taskmanagers/{word}.yaml)")
                });
                let names: Vec<String> = task.operators.iter().map(|it| java_string(it)).collect();
                text += &format!(
                    "    {}: {}\n",
                    names.join(", "),
                    places.collect::<Vec<_>>().join(", ")
                );
                let id = task.component.id.as_str();
                if task.operators != [id] || !id.is_ascii() {
                    text += &format!("        In the scenario: {}\n", quoted(id));
                }
            }
        }
        text
    }
}
