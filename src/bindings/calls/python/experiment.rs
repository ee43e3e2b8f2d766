//! A sweep that Python runs a few jobs at a time, so that it can be interrupted, can ask for
//! placements, and can share the jobs among workers.

use crate::api::SweepFolder;
use crate::core::diagnostic::{Result, catalogue};
use crate::core::json;
use crate::core::scenario::ContenderId;
use crate::io::formats::table::Cell;
use crate::sweep::{self, FinishedJob, Plan, Results, Sweep, SweepFile, SweepJob, Table};
use serde_json::{Value, json};
use std::ops::Range;
use std::path::Path;

/// A sweep with its runs so far.
pub struct Experiment {
    results: Results,
    jobs: Vec<SweepJob>,
}

impl Experiment {
    /// Plans a sweep, which is given as a file's text.
    pub fn new(sweep: &str) -> Result<Self> {
        let results = Results::new(Plan::new(Sweep::from_json(sweep)?)?);
        Ok(Self { jobs: results.plan.jobs().collect(), results })
    }

    /// The sweep file's text and the finished runs, from which `new` and `restore` make it again.
    pub fn state(&self) -> (String, String) {
        let finished: Vec<FinishedJob> = self.results.finished().collect();
        (json::compact(&self.results.plan.sweep), json::compact(&finished))
    }

    /// Takes in the runs that `state` or `run` gave.
    pub fn restore(&mut self, runs: &str) -> Result<()> {
        for finished in json::parse::<Vec<FinishedJob>>(runs)? {
            self.results.record(finished);
        }
        Ok(())
    }

    /// The estimated time of each job, without that of a person's own functions.
    pub fn job_seconds(&self) -> Vec<f64> {
        let seconds = self.results.plan.cell_seconds();
        self.jobs.iter().map(|job| seconds[job.cell]).collect()
    }

    /// Runs the jobs with these numbers, and gives their runs for `restore`. `ask` gets a function's
    /// name and a scenario, and gives a placement or what went wrong; with `None` it abandons the
    /// jobs. A `program:ID` is an error.
    pub fn run(
        &self,
        numbers: Range<usize>,
        mut ask: impl FnMut(&str, &str) -> Option<Result<String, String>>,
    ) -> Result<String> {
        let jobs =
            self.jobs.get(numbers).ok_or_else(|| catalogue::unknown_run().error_at("job"))?;
        let abandoned = || catalogue::sweep_interrupted().error_at("the sweep");
        let mut finished = Vec::new();
        for &job in jobs {
            finished.push(self.results.plan.run_with_programs(job, &mut |id, scenario| {
                let ContenderId::Own(name) = id else { return Err(sweep::missing_program(id)) };
                ask(name, &json::compact(scenario)).ok_or_else(abandoned)
            })?);
        }
        Ok(json::compact(&finished))
    }

    /// The tables, figures and verdicts, as JSON.
    pub fn report(&self) -> String {
        let results = &self.results;
        let sweep = &self.results.plan.sweep;
        let figures = sweep::figures(results, sweep.view);
        let svg = |(at, figure): (usize, &sweep::SweepFigure)| {
            json!([figure.id, SweepFile::Figure(at).text(results, &figures)])
        };
        json::compact(&json!({
            "rows": self.table(Table::Runs),
            "summary": self.table(Table::Summary),
            "differences": self.table(Table::Differences),
            "latex": sweep::differences_tex(results),
            "figures": figures.iter().enumerate().map(svg).collect::<Vec<_>>(),
            "claims": sweep::judge_all(results),
            "intervals_over": results.intervals_over(),
            "failures": results.failures(),
        }))
    }

    /// The header, and then the rows.
    fn table(&self, table: Table) -> Vec<Value> {
        let value = |cell| match cell {
            Cell::Text(text) => json!(Some(text).filter(|it| !it.is_empty())),
            // Python is to get counts and seeds as `int`.
            Cell::Number(it) if it.fract() == 0.0 && it.abs() < 1e15 => json!(it as i64),
            Cell::Number(it) => json!(it),
        };
        let mut rows = vec![json!(table.header(&self.results.plan))];
        table.rows(&self.results, &mut |row| rows.push(row.into_iter().map(value).collect()));
        rows
    }

    /// Writes what `edgewater sweep` would, and returns the files' names.
    pub fn save(&self, path: &Path, force: bool) -> Result<Vec<String>> {
        let folder = SweepFolder { path, input: None, force, force_is_called: "force=True" };
        folder.write(&self.results, &sweep::figures(&self.results, self.results.plan.sweep.view))
    }
}
