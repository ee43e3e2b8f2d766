//! What people have stored must open in every later release. Never change these files; add new ones.

use super::*;
use serde_json::Value;
use std::fs;

/// Whether `found` has all that `expected` has. Later releases may add fields.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(_), Value::Object(members)) => {
            members.iter().all(|(key, value)| holds(&found[key], value))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len() && found.iter().zip(items).all(|(a, b)| holds(a, b))
        }
        (Value::Number(found), Value::Number(expected)) => found.as_f64() == expected.as_f64(),
        _ => found == expected,
    }
}

#[test]
fn every_frozen_form_opens_whole_and_gives_its_results() {
    let read = |name: &str| {
        fs::read_to_string(format!("{}/tests/frozen/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    for name in [
        "scenario-1.json",
        "scenario-document-1.json",
        "link-1-drawn.txt",
        "link-1-query.txt",
        "link-1-recipe.txt",
        "link-1-recipe-edited.txt",
        "link-1-recipe-options.txt",
        "link-1-recipe-sparse.txt",
        "link-1-recipe-given.txt",
        "link-1-recipe-generator-2.txt",
        "link-1-recipe-labels.txt",
        "scenario-1-engine.json",
        "link-1-engine.txt",
        "scenario-1-programs.json",
        "link-1-recipe-programs.txt",
        "draft-1.json",
    ] {
        let text = read(name);
        let (stem, ending) = name.split_once('.').unwrap();
        let document = match ending {
            "txt" => open(&text),
            _ if stem.starts_with("draft") => {
                let record: Value = serde_json::from_str(&text).unwrap();
                Document::from_draft(record["document"].as_str().unwrap()).unwrap()
            }
            _ => Document::from_json(&text).unwrap(),
        };
        let expected: Value =
            serde_json::from_str(&read(&format!("{stem}.expected.json"))).unwrap();
        assert!(holds(&json!(document), &expected["holds"]), "{name}");
        for algorithm in ["da", "efda", "mbfd", "mcfa"] {
            let metrics = json!(crate::run(&document.scenario, algorithm).unwrap().metrics);
            assert!(
                holds(&metrics, &expected["metrics"][algorithm]),
                "{name}: {algorithm}: {metrics}"
            );
        }
    }
}
