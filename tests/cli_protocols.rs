//! `distribute`, and sweeps of protocols.

mod support;

use serde_json::{Value, json};

const CASE: &str = "tests/scenarios/one-operator.json";

fn edgewater(arguments: &[&str], input: &str) -> (bool, String) {
    let output = support::edgewater_in(".", arguments, input);
    let is_ok = output.status.success();
    (is_ok, String::from_utf8(if is_ok { output.stdout } else { output.stderr }).unwrap())
}

#[test]
fn loss_costs_messages_and_time_but_not_the_result() {
    for protocol in ["mcfa", "migration"] {
        let [calm, lossy] = ["0", "0.5"].map(|loss| {
            let scenario = edgewater(&["generate", "--seed", "1", "--apps", "3"], "").1;
            let flags = [
                "distribute",
                "-",
                "--protocol",
                protocol,
                "--loss",
                loss,
                "--seed",
                "4",
                "--json",
            ];
            serde_json::from_str::<Value>(&edgewater(&flags, &scenario).1).unwrap()
        });
        assert_eq!(
            (&calm["placement"], &calm["metrics"]["rejected_apps"]),
            (&lossy["placement"], &json!(0))
        );
        for field in ["messages", "bytes", "settled_s"] {
            assert!(
                0.0 < calm[field].as_f64().unwrap() && calm[field].as_f64() < lossy[field].as_f64(),
                "{field}"
            );
        }
    }
}

#[test]
fn the_table_tells_the_cost_and_a_bad_loss_is_named() {
    assert!(edgewater(&["distribute", CASE], "").1.contains("Settled after"));
    for loss in ["1", "-0.1", "nan"] {
        let (is_ok, message) = edgewater(&["distribute", CASE, "--loss", loss], "");
        assert!(!is_ok && message.contains("from 0 to 0.9"), "{message}");
    }
}

#[test]
fn the_sweep_in_the_docs_plots_messages_and_time_against_sites() {
    let docs = std::fs::read_to_string("docs/reference/protocols.md").unwrap();
    let mut sweep: Value =
        serde_json::from_str(docs.split("```json").nth(1).unwrap().split("```").next().unwrap())
            .unwrap();
    (sweep["runs"], sweep["vary"][0]["values"], sweep["recipe"]["apps"]) =
        (json!(2), json!([4, 8]), json!(2));
    let folder = tempfile::tempdir().unwrap();
    let run = |sweep: &Value| {
        edgewater(&["sweep", "-", "--out", folder.path().to_str().unwrap()], &sweep.to_string())
    };
    let (is_ok, said) = run(&sweep);
    assert!(is_ok, "{said}");
    let summary = std::fs::read_to_string(folder.path().join("summary.csv")).unwrap();
    assert!(
        summary.contains("messages")
            && summary.contains("settled_s")
            && summary.contains("protocol:migration"),
        "{summary}"
    );

    sweep["algorithms"] = json!(["da"]);
    assert!(run(&sweep).1.contains("Only a protocol has messages"));
}
