mod continuing;
mod course;
mod editions;
mod goals;
mod marking;
mod programs;
mod versions;
mod wording;

use super::exercise::{Guess, StudentAnswers};
use super::feedback::GoalStatus;
use super::*;
use crate::core::scenario::Scenario;
use crate::io::share::Document;
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn lesson(name: &str) -> Document {
    let id = json!(format!("course/{name}"));
    course().unwrap().into_iter().find(|it| it.attachments["exercise"]["id"] == id).unwrap()
}

/// A lesson with some of its exercise's fields replaced.
fn altered(name: &str, fields: Value) -> Document {
    let mut document = lesson(name);
    let exercise = document.attachments["exercise"].as_object_mut().unwrap();
    exercise.extend(fields.as_object().unwrap().clone());
    document
}

fn task_of(document: &Document) -> Task {
    Assignment::of(document).unwrap().plain_task().unwrap()
}

/// The scenario with its bolts, in file order, on these servers; `-` leaves one unplaced.
fn placed(scenario: &Scenario, servers: &str) -> Scenario {
    let mut mine = crate::Placement::new();
    let bolts = scenario.apps.iter().flat_map(|app| {
        app.components.iter().filter(|it| it.cycles_per_tuple.is_some()).map(move |it| (app, it))
    });
    for ((app, bolt), server) in bolts.zip(servers.split(' ')).filter(|(_, server)| *server != "-")
    {
        mine.entry(app.id.clone()).or_default().insert(bolt.id.clone(), server.into());
    }
    Scenario { mine: Some(mine), ..scenario.clone() }
}

/// One try at each of the first goals: a number, an id, or `none`.
fn guesses(answers: &str) -> BTreeMap<String, Vec<Guess>> {
    let guess = |text: &str| match text.parse() {
        Ok(number) => Guess::Number(number),
        Err(_) if text == "none" => Guess::Rejected,
        Err(_) => Guess::Choice(text.into()),
    };
    let numbered = answers.split_whitespace().zip(1..);
    numbered.map(|(text, goal)| (format!("{goal}"), vec![guess(text)])).collect()
}

fn met(feedback: &ExerciseFeedback) -> Vec<bool> {
    feedback.goals.iter().map(|goal| goal.status == GoalStatus::Met).collect()
}
