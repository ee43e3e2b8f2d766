//! Tests of the page's calls, made by name and with JSON as the page makes them.
//!
//! Most use the paper's figure 1 (`tests/cases/by-hand-seconds.json`), which can be worked by hand.
//! Spouts on `w1` and `e1` feed three bolts, whose sink is on `w2`. EFDA puts all three on `m1`.

mod curves;
mod jobs;
mod program_views;
mod programs;
mod short_calls;
mod sweeps;
mod tasks;

use super::Session;
use serde_json::{Value, json};

const FIGURE_1: &str = "cases/by-hand-seconds.json";

fn text_of(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn json_of(path: &str) -> Value {
    serde_json::from_str(&text_of(path)).unwrap()
}

/// Stands for one of the page's workers.
#[derive(Default)]
struct Worker(Session);

impl Worker {
    fn with_scenario(path: &str) -> Self {
        let mut worker = Self::default();
        worker.call("open", json!({"scenario": json_of(path), "what_if": {}}));
        worker
    }

    #[track_caller]
    fn call(&mut self, name: &str, request: Value) -> Value {
        self.call_with_file(name, request, "")
    }

    #[track_caller]
    fn call_with_file(&mut self, name: &str, request: Value, file: &str) -> Value {
        let reply = self.0.call(name, &request.to_string(), file.into());
        serde_json::from_str(&reply.unwrap()).unwrap()
    }

    /// Makes a call as the page does, with `run` in the place of the sandbox. It is given each
    /// wanted run, and returns the answer.
    #[track_caller]
    fn call_running(
        &mut self,
        name: &str,
        request: Value,
        mut run: impl FnMut(&Value) -> Value,
    ) -> Value {
        loop {
            match self.0.call(name, &request.to_string(), Vec::new()) {
                Err(error) if error.is_wanted() => {
                    let wanted = self.call("wanted_runs", Value::Null);
                    let wanted = wanted.as_array().unwrap().iter();
                    let answered = wanted.map(|it| json!({"run": it, "answer": run(it)})).collect();
                    self.call("give_answers", answered);
                }
                reply => return serde_json::from_str(&reply.unwrap()).unwrap(),
            }
        }
    }

    /// The code of the first diagnostic of a call that must fail.
    #[track_caller]
    fn refusal(&mut self, name: &str, request: Value) -> String {
        let error = self.0.call(name, &request.to_string(), Vec::new()).unwrap_err();
        error.diagnostics()[0].code.to_string()
    }

    /// Advances the current job to its end, and returns its progress after each call.
    fn finish_job(&mut self, steps: u32) -> Vec<f64> {
        let mut shares: Vec<f64> = Vec::new();
        while shares.last() != Some(&1.0) {
            let share = self.call("job_advance", json!(steps)).as_f64().unwrap();
            assert!(share <= 1.0 && shares.last() < Some(&share), "{share} after {shares:?}");
            shares.push(share);
        }
        shares
    }
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    let number = found.as_f64().unwrap_or_else(|| panic!("{found} is not a number"));
    assert!(crate::testing::close(number, expected), "{number} is not {expected}");
}
