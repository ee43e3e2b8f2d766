//! Imports run one way only: downwards between the layers, and without a cycle among the files of
//! a folder.

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the lowest. Each may use only those before it.
const ORDER: [&str; 37] = [
    "core::checksum",
    "core::typescript",
    "core::diagnostic",
    "core::limits",
    "core::keyed",
    "core::whole",
    "core::words",
    "core::json",
    "core::progress",
    "core::random",
    "core::event_queue",
    "core::units",
    "core::scenario",
    "core::model",
    "algorithms",
    "io::generate",
    "io::examples",
    "io::share",
    "io::formats",
    "present::progress",
    "present::charts",
    "present::metrics",
    "present::contenders",
    "present::explain",
    "search",
    "timeline",
    "simulation",
    "spares",
    "distributed",
    "sweep",
    "replicas",
    "classroom",
    "api",
    "bindings::calls",
    "bindings::wasm",
    "bindings::cli",
    "bin",
];

fn rank(path: &str) -> Option<usize> {
    let is_within = |module: &&str| {
        path.strip_prefix(*module)
            .is_some_and(|rest| !rest.starts_with(|it: char| it.is_alphanumeric() || it == '_'))
    };
    ORDER.iter().position(is_within)
}

/// The lines of a module's code that name a higher module, or an item of the crate's root.
fn upward_lines<'a>(module: &str, code: &'a str) -> Vec<&'a str> {
    let own = rank(module).unwrap_or_else(|| panic!("{module} has no place in the order"));
    let runs_upwards = |line: &&str| {
        line.split("crate::").skip(1).any(|used| rank(used).is_none_or(|it| it > own))
    };
    code.lines().filter(|line| !line.trim_start().starts_with("//")).filter(runs_upwards).collect()
}

fn is_for_tests(module: &str) -> bool {
    module.split("::").any(|part| ["tests", "tests.rs", "testing"].contains(&part))
}

fn check(folder: &Path, faults: &mut Vec<String>) {
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = path.to_string_lossy().replace(['/', '\\'], "::");
        let module = &name["src::".len()..];
        // Tests may look from above, and a layer's own file only lists its modules.
        let lists = module == "lib.rs" || module.ends_with("::mod.rs") && rank(module).is_none();
        if is_for_tests(module) || lists {
            continue;
        }
        if path.is_dir() {
            check(&path, faults);
        } else if module.ends_with(".rs") {
            let code = fs::read_to_string(&path).unwrap();
            faults
                .extend(upward_lines(module, &code).iter().map(|line| format!("{module}: {line}")));
        }
    }
}

#[test]
fn no_import_runs_upwards() {
    let mut faults = Vec::new();
    check(Path::new("src"), &mut faults);
    assert_eq!(faults, [""; 0]);
}

#[test]
fn an_import_that_runs_upwards_is_found() {
    let code =
        "use crate::core::model::Problem;\nuse crate::api::run;\ncrate::run(a);\n// crate::api";
    assert_eq!(
        upward_lines("io::formats::export", code),
        ["use crate::api::run;", "crate::run(a);"]
    );
}

#[test]
fn only_tests_are_exempt() {
    assert!(is_for_tests("sweep::tests::runs.rs") && is_for_tests("search::tests.rs"));
    assert!(!is_for_tests("classroom::contest.rs"));
}

/// The folders in `src` whose files, and those of their subfolders, must not form a cycle.
const FOLDERS_WITHOUT_CYCLES: &[&str] = &[
    "algorithms/protocols",
    "distributed",
    "present",
    "replicas",
    "search",
    "simulation",
    "spares",
    "sweep",
];

/// The code of each file, by its path under `src`, such as `sweep/plan.rs`.
type Sources = BTreeMap<String, String>;

/// Reads every file that is not for tests, without its comments and its inline test module.
fn read_sources(folder: &Path, sources: &mut Sources) {
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = path.strip_prefix("src").unwrap().to_string_lossy().replace('\\', "/");
        if is_for_tests(&name.replace('/', "::")) {
            continue;
        }
        if path.is_dir() {
            read_sources(&path, sources);
        } else if name.ends_with(".rs") {
            let code = fs::read_to_string(&path).unwrap();
            let lines = code.lines().take_while(|&line| line != "mod tests {");
            let lines: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.insert(name, lines.join("\n"));
        }
    }
}

/// The paths in some code that start with one of `roots`, with `a::{b, c}` expanded to two.
fn paths_from<'a>(roots: &[&str], code: &'a str) -> Vec<Vec<&'a str>> {
    fn expand<'a>(
        tokens: &[&'a str],
        at: &mut usize,
        mut path: Vec<&'a str>,
        paths: &mut Vec<Vec<&'a str>>,
    ) {
        if tokens[*at] == "{" {
            *at += 1;
            while tokens[*at] != "}" {
                expand(tokens, at, path.clone(), paths);
                // This skips a new name after `as`, and the comma.
                while tokens[*at] != "}" && tokens[*at - 1] != "," {
                    *at += 1;
                }
            }
            *at += 1;
            return;
        }
        path.push(tokens[*at]);
        *at += 1;
        if tokens.get(*at) == Some(&"::") {
            *at += 1;
            expand(tokens, at, path, paths);
        } else {
            paths.push(path);
        }
    }
    let token = Regex::new(r"\w+|::|\S").unwrap();
    let tokens: Vec<_> = token.find_iter(code).map(|it| it.as_str()).collect();
    let mut paths = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let starts_path = at == 0 || tokens[at - 1] != "::";
        if starts_path && roots.contains(&tokens[at]) && tokens.get(at + 1) == Some(&"::") {
            expand(&tokens, &mut at, Vec::new(), &mut paths);
        } else {
            at += 1;
        }
    }
    paths
}

/// Returns each group of members of a folder that import each other in a cycle. A member is a file,
/// or a subfolder as a whole. An item that `mod.rs` only passes on counts for the file that has it.
fn cycles_in(folder: &str, sources: &Sources) -> Vec<BTreeSet<String>> {
    let folder_path: Vec<_> = folder.split('/').collect();
    let files = sources.iter().filter_map(|(name, code)| {
        let inside = name.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".rs")?;
        Some((inside.split('/').collect::<Vec<_>>(), code))
    });
    let files: Vec<_> = files.collect();
    let members = Vec::from_iter(files.iter().map(|(it, _)| it[0]).collect::<BTreeSet<_>>());
    let mod_file = sources.get(&format!("{folder}/mod.rs")).map_or("", String::as_str);
    let passed_on = paths_from(&members, mod_file);
    let member_with = |item: &str| {
        let source = passed_on.iter().find(|path| path.last() == Some(&item));
        let name = source.map_or(item, |path| path[0]);
        members.iter().position(|&it| it == name).or(members.iter().position(|&it| it == "mod"))
    };

    let mut imports = BTreeSet::new();
    for (file, code) in &files {
        let user = members.iter().position(|&it| it == file[0]).unwrap();
        let mut items = Vec::new();
        for path in paths_from(&["crate", "super"], code) {
            let mut absolute = folder_path.clone();
            absolute.extend(file.iter().filter(|&&it| it != "mod"));
            for segment in path {
                match segment {
                    "crate" => absolute.clear(),
                    "super" => absolute.truncate(absolute.len() - 1),
                    _ => absolute.push(segment),
                }
            }
            items
                .extend(absolute.strip_prefix(&folder_path[..]).and_then(|it| it.first()).copied());
        }
        // A `mod.rs` names its members, and what it passes on from them, without a path.
        let own_code = Regex::new(r"(?m)^pub\S* use [^;]*;").unwrap().replace_all(code, "");
        if file[..] == ["mod"] {
            items.extend(paths_from(&members, &own_code).iter().map(|path| path[0]));
            let words: BTreeSet<_> =
                own_code.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
            items.extend(
                passed_on.iter().filter(|it| words.contains(it[it.len() - 1])).map(|it| it[0]),
            );
        }
        imports.extend(items.into_iter().filter_map(member_with).map(|used| (user, used)));
    }
    let graph = DiGraph::<(), (), usize>::from_edges(imports);
    let cycles = tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1);
    cycles.map(|group| group.iter().map(|it| members[it.index()].into()).collect()).collect()
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_cycle() {
    let mut sources = Sources::new();
    read_sources(Path::new("src"), &mut sources);
    let folders: BTreeSet<_> =
        sources.keys().filter_map(|it| Some(it.rsplit_once('/')?.0)).collect();
    let mut faults = Vec::new();
    for top in FOLDERS_WITHOUT_CYCLES {
        assert!(folders.contains(top), "src/{top} does not exist");
        for folder in folders.iter().filter(|it| Path::new(it).starts_with(top)) {
            faults.extend(cycles_in(folder, &sources).iter().map(|it| format!("{folder}: {it:?}")));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_cycle_is_found_however_its_imports_are_written() {
    let cycles_with = |code_of_c: &str| {
        let files = [
            ("x/mod.rs", "mod a;\npub(crate) use a::{A, Other};\nfn top() { b::run() }"),
            ("x/a.rs", "use super::b::B;"),
            ("x/b/mod.rs", "mod inner;"),
            ("x/b/inner.rs", "use super::super::c::C;"),
            ("x/c.rs", code_of_c),
            ("x/leaf.rs", ""),
        ];
        let sources = files.map(|(name, code)| (name.into(), code.into())).into();
        let cycles = cycles_in("x", &sources).into_iter();
        cycles.map(|it| Vec::from_iter(it).join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(cycles_with("use super::leaf::L;\nuse crate::y::a::A;"), [""; 0]);
    assert_eq!(cycles_with("use super::a::A;"), ["a b c"]);
    assert_eq!(cycles_with("use super::{leaf::{L, M as N}, Other};"), ["a b c"]);
    assert_eq!(cycles_with("fn f() { crate::x::b::run() }"), ["b c"]);
    assert_eq!(cycles_with("use super::top;"), ["b c mod"]);
}
