//! `edgewater sweep`, as a person runs it.

use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use tempfile::{TempDir, tempdir};

const SMALL: &str = r#"{"version": 1, "runs": 6, "recipe": {"link_bps": 5e7},
    "vary": [{"parameter": "apps", "values": [5, 20]}, {"parameter": "rates", "values": [1, 2]}]}"#;

fn edgewater(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_edgewater"));
    command.current_dir(folder).args(arguments.split(' ')).stdin(Stdio::null()).output().unwrap()
}

/// Standard output and standard error.
fn succeeds(folder: &TempDir, arguments: &str) -> [String; 2] {
    let output = edgewater(folder.path(), arguments);
    let texts = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{arguments}: {}", texts[1]);
    texts
}

fn refusal(folder: &TempDir, arguments: &str) -> String {
    let output = edgewater(folder.path(), arguments);
    assert_eq!(output.status.code(), Some(2), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

fn with_sweep(text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("s.json"), text).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// The names and contents of a sweep's results.
fn files(folder: &TempDir, out: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder.path().join(out)).unwrap().map(|it| it.unwrap());
    let names =
        entries.filter(|it| it.path().is_file()).map(|it| it.file_name().into_string().unwrap());
    let mut files: Vec<_> =
        names.map(|it| (it.clone(), read(folder, &format!("{out}/{it}")))).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

fn frozen(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name))
        .unwrap()
}

#[test]
#[ignore = "slow"]
fn the_paper_gives_eight_figures_the_runs_and_the_verdicts() {
    let folder = tempdir().unwrap();
    let [table, _] = succeeds(&folder, "sweep --paper --runs 5 --out out");
    assert!(table.lines().any(|it| it.contains("MBFD uses least energy") && it.contains("holds")));
    for figure in 3..=10 {
        let svg = read(&folder, &format!("out/figure-{figure}.svg"));
        assert!(
            svg.starts_with("<svg")
                && svg.contains(&format!("Figure {figure}."))
                && !svg.contains("No data")
        );
    }
    let runs = read(&folder, "out/runs.csv");
    assert!(runs.starts_with("algorithm,run,seed,workload,apps,selectivity,shape,total_delay,"));
    assert_eq!(runs.lines().count(), 1 + 4 * 5 * 23);
    let claims: Value = serde_json::from_str(&read(&folder, "out/claims.json")).unwrap();
    assert_eq!(claims["claims"].as_array().unwrap().len(), 22);
    assert_eq!(claims["claims"][0]["tests"][0]["margin"], "below 1");
    assert_eq!(claims["sweep"]["recipe"]["model"]["delay"], "paper");

    // The delays are the means of an independent implementation of the model.
    let summary = read(&folder, "out/summary.csv");
    let median = |row: &str| -> f64 {
        let line = summary.lines().find(|it| it.starts_with(row)).unwrap();
        line.split(',').nth(7).unwrap().parse().unwrap()
    };
    for (algorithm, delay) in [("da", 3.1e5), ("efda", 2.3e5), ("mcfa", 2.2e5)] {
        let ours = median(&format!("figure-3,total_delay,{algorithm},200,"));
        assert!((0.7..1.3).contains(&(ours / delay)), "{algorithm}: {ours}");
    }
    let [da, efda, mbfd, mcfa] =
        ["da", "efda", "mbfd", "mcfa"].map(|it| median(&format!("figure-5,energy_j,{it},200,")));
    assert!(mbfd * 20.0 < efda && efda < da.min(mcfa) && (6e7..8e7).contains(&da));
}

#[test]
fn neither_threads_nor_shards_change_a_byte() {
    let folder = with_sweep(SMALL);
    succeeds(&folder, "sweep s.json --out one --threads 1");
    succeeds(&folder, "sweep s.json --out five --threads 5");
    assert_eq!(files(&folder, "one"), files(&folder, "five"));

    succeeds(&folder, "sweep s.json --out a --shard 3/3");
    succeeds(&folder, "sweep s.json --out a --shard 1/3");
    assert!(!folder.path().join("a/runs.csv").exists());
    assert!(
        refusal(&folder, "sweep --merge a --out merged").contains("lack 4 of the sweep's 12 jobs")
    );
    succeeds(&folder, "sweep s.json --out b --shard 2/3");
    succeeds(&folder, "sweep --merge b a --out merged");
    assert_eq!(files(&folder, "one"), files(&folder, "merged"));

    succeeds(&folder, "sweep s.json --out b --seed 5 --shard 2/3");
    assert!(refusal(&folder, "sweep --merge a b --out named").contains("another sweep"));
    succeeds(&folder, "sweep s.json --merge a b --out named");
    assert_eq!(files(&folder, "one"), files(&folder, "named"));
}

#[test]
fn an_interrupted_sweep_resumes_where_it_was() {
    let folder = with_sweep(SMALL);
    succeeds(&folder, "sweep s.json --out out");
    let whole = files(&folder, "out");
    let journal =
        fs::read_dir(folder.path().join("out/progress")).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(&journal).unwrap();
    let (after_five_jobs, _) = text.match_indices('\n').nth(5).unwrap();
    fs::write(&journal, &text[..after_five_jobs + 40]).unwrap();

    let [_, notes] = succeeds(&folder, "sweep s.json --out out");
    assert!(
        notes.contains("5 of 12 jobs are done already") && notes.contains("7 jobs will take"),
        "{notes}"
    );
    assert_eq!(files(&folder, "out"), whole);
    let [_, notes] = succeeds(&folder, "sweep s.json --out out --runs 8");
    assert!(notes.contains("12 of 16 jobs are done already"), "{notes}");
    let [_, notes] = succeeds(&folder, "sweep s.json --out out --delay paper --force");
    assert!(!notes.contains("Resuming"), "another sweep's runs are not this one's");
}

#[test]
fn a_link_carries_its_sweep_and_its_scenario() {
    let sweep = json!({"version": 1, "source": "scenario", "runs": 2, "vary": [{"parameter": "rates", "values": [1, 9]}]});
    let folder = with_sweep(&sweep.to_string());
    let [scenario, _] = succeeds(&folder, "generate --apps 6");
    fs::write(folder.path().join("scenario.json"), &scenario).unwrap();
    let scenario: Value = serde_json::from_str(&scenario).unwrap();
    let document = json!({"version": 1, "scenario": scenario, "attachments": {"sweep": sweep}});
    fs::write(folder.path().join("document.json"), document.to_string()).unwrap();
    let [link, _] = succeeds(&folder, "link document.json");

    assert!(refusal(&folder, "sweep s.json --out out").contains("--scenario"));
    let [table, _] = succeeds(&folder, "sweep s.json --scenario scenario.json --out given");
    assert!(table.contains("Total delay (median)") && table.contains("Rates, × each spout's own"));
    for (source, out) in [(link.trim(), "a"), ("document.json", "b"), ("given/sweep.json", "c")] {
        succeeds(&folder, &format!("sweep {source} --out {out}"));
        assert_eq!(files(&folder, out), files(&folder, "given"));
    }
    let [bare, _] = succeeds(&folder, "link scenario.json");
    assert!(refusal(&folder, &format!("sweep {} --out d", bare.trim())).contains("no sweep"));
}

#[test]
fn a_huge_sweep_is_refused_with_its_time() {
    let folder = with_sweep(
        r#"{"version": 1, "runs": 5000, "recipe": {"apps": 20000}, "vary": [{"parameter": "sites", "values": [2000]}]}"#,
    );
    let message = refusal(&folder, "sweep s.json --out out --threads 1");
    assert!(
        message.contains("5000 jobs will take about")
            && message.contains("days")
            && message.contains("--yes")
    );
    assert!(!folder.path().join("out").exists());
}

#[test]
fn bad_input_names_its_place() {
    let folder = with_sweep("{\"version\": 1,\n \"runs\": \"many\"}");
    assert!(refusal(&folder, "sweep s.json --out out").contains("s.json, line 2"));
    assert!(refusal(&folder, "sweep --paper --out out --shard 0/4").contains("from 1 to N"));
    assert!(refusal(&folder, "sweep --paper --runs 1 --out s.json").contains("cannot be written"));
    assert!(refusal(&folder, "sweep --merge . --out out").contains("hold no shard"));
    assert!(refusal(&folder, "sweep --out out").contains("--paper"));
}

#[test]
fn a_frozen_sweep_and_its_journal_give_their_frozen_runs() {
    let folder = with_sweep(&frozen("sweep-1.json"));
    succeeds(&folder, "sweep s.json --out fresh");
    fs::create_dir_all(folder.path().join("old/progress")).unwrap();
    fs::write(folder.path().join("old/progress/a.jsonl"), frozen("sweep-1.journal.jsonl")).unwrap();
    succeeds(&folder, "sweep --merge old --out merged");
    for out in ["fresh", "merged"] {
        for name in ["runs.csv", "summary.csv"] {
            let ours = read(&folder, &format!("{out}/{name}"));
            let frozen = frozen(&format!("sweep-1.{name}"));
            assert!(ours.lines().eq(frozen.lines()), "{out}/{name}");
        }
    }
}

#[test]
fn a_sweeps_program_in_python_is_left_out_with_a_note() {
    let folder = with_sweep(include_str!("frozen/sweep-1-programs.json"));
    let [_, notes] = succeeds(&folder, "sweep s.json --out out");
    assert!(notes.contains("Left out: the program \"first-fit\""), "{notes}");
    let runs = read(&folder, "out/runs.csv");
    assert!(runs.contains("efda") && !runs.contains("first-fit"), "{runs}");
}
