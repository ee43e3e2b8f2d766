use super::{Scenario, WhatIf, refuse_connection};
use crate::core::limits;
use crate::core::model::Problem;
use crate::testing::case;
use serde_json::{Value, json};

/// The by-hand case with one value set, or with `null` removed.
fn with(pointer: &str, value: Value) -> String {
    let mut document = serde_json::to_value(case("by-hand-seconds")).unwrap();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let fields = document.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    if value.is_null() {
        fields.remove(key)
    } else {
        fields.insert(key.into(), value)
    };
    serde_json::to_string_pretty(&document).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, code: &str, place: &str, cause: &str) {
    let error = Scenario::from_json(text).unwrap_err();
    let fault = &error.diagnostics()[0];
    assert_eq!(fault.code, code, "{error}");
    assert!(fault.place.contains(place) && fault.cause.contains(cause), "{error}");
    assert!(fault.remedy.ends_with('.'), "{error}");
}

#[test]
fn each_fault_is_named_with_its_place_cause_and_remedy() {
    let bolt = "/apps/0/components/2";
    for (pointer, value, code, place, cause) in [
        ("/sites/0/lan", json!(1), "unknown-field", "sites[0].lan", "\"lan\" is unknown"),
        ("/links/0/bps", Value::Null, "missing-field", "links[0]", "\"bps\" is missing"),
        ("/links/0/bps", json!("1 Gbps"), "bad-value", "links[0].bps", "1 Gbps"),
        ("/links/0/bps", json!(0), "bad-number", "links[0].bps", "cannot be 0"),
        ("/links/1/latency_s", json!(-1), "bad-number", "links[1].latency_s", "cannot be -1"),
        (
            "/links/0/to",
            json!("north"),
            "unknown-id",
            "links[0].to",
            "no site with the id \"north\"",
        ),
        ("/links/0/to", json!("west"), "self-link", "links[0]", "to itself"),
        ("/sites/1/id", json!("west"), "duplicate-id", "sites[1].id", "earlier site"),
        (
            "/sites/1/servers/0/id",
            json!("w1"),
            "duplicate-id",
            "sites[1].servers[0].id",
            "earlier server",
        ),
        ("/sites/1/servers/0/max_w", json!(1), "bad-number", "server \"m1\"", "below idle_w"),
        ("/sites/1/lan_bps", Value::Null, "missing-field", "sites[1].lan_bps", "local network"),
        ("/sites/1/lat", json!(91), "bad-number", "sites[1].lat", "91"),
        ("/model/delay", json!("fast"), "bad-value", "model.delay", "fast"),
        ("/seed", json!(-1), "bad-value", "seed", "-1"),
        ("/version", json!(2), "newer-version", "version", "version 2"),
        ("/apps/0/components/0/server", json!("x"), "unknown-id", "spout \"t1\"", "no server"),
        (
            "/apps/0/components/0/tuples_per_s",
            json!(1e300),
            "overflow",
            "components[0]",
            "too large",
        ),
        (
            &format!("{bolt}/selectivity"),
            Value::Null,
            "missing-field",
            "bolt \"t3\"",
            "needs selectivity",
        ),
        (
            "/apps/0/components/0/memory_bytes",
            json!(1),
            "misplaced-field",
            "components[0].memory_bytes",
            "has no memory_bytes",
        ),
        (
            &format!("{bolt}/replicas"),
            json!(0),
            "bad-number",
            "components[2].replicas",
            "cannot be 0",
        ),
        (
            &format!("{bolt}/inputs"),
            json!(["t1", "t1"]),
            "duplicate-input",
            "components[2].inputs",
            "twice",
        ),
        (
            &format!("{bolt}/inputs"),
            json!(["t6"]),
            "sink-as-input",
            "components[2].inputs",
            "is a sink",
        ),
        (&format!("{bolt}/inputs"), json!(["t1", "t5"]), "cycle", ".inputs", "\"t3\" → \"t5\""),
        (&format!("{bolt}/inputs"), json!(["t1", "t3"]), "cycle", ".inputs", "\"t3\" → \"t3\""),
    ] {
        assert_refused(&with(pointer, value), code, place, cause);
    }
}

#[test]
fn malformed_json_is_placed_by_line() {
    assert_refused(
        "{\n\"version\": 1,\n\"sites\": [}",
        "malformed-json",
        "line 3",
        "not valid JSON",
    );
    assert_refused("{\"version\": 1, \"sites\": [", "malformed-json", "line 1", "ends too early");
    assert_refused("", "malformed-json", "line 1", "ends too early");
    assert_refused("{\"version\": 1, \"sites\": []} x", "malformed-json", "column 29", "trailing");
    let three = r#"{"version": 1, "sites": [{"id": "a", "plane": [1, 2, 3]}]}"#;
    assert_refused(three, "bad-value", "sites[0].plane", "too many values");
    assert_refused("{\"version\": 1, \"seed\": 1e999}", "bad-number", "seed", "too large");
}

#[test]
fn a_newer_version_is_named_before_the_fields_that_it_adds() {
    assert_refused("{\"clouds\": [], \"version\": 3}", "newer-version", "version", "version 3");
}

#[test]
fn all_faults_come_at_once() {
    let text = with("/links/0/bps", json!(-1)).replace("\"t4\",\n", "\"t9\",\n");
    assert_eq!(Scenario::from_json(&text).unwrap_err().diagnostics().len(), 2);
}

#[test]
fn a_half_drawn_scenario_opens_but_runs_only_its_finished_part() {
    let scenario = Scenario::from_json(&with("/apps/0/components/0/server", Value::Null)).unwrap();
    let error = Problem::new(&scenario).err().unwrap();
    assert_eq!(error.diagnostics()[0].cause, "The spout \"t1\" is not pinned.");
    let (problem, diagnostics) = Problem::of_finished_part(&scenario).unwrap();
    assert_eq!((problem.apps.len(), diagnostics.len()), (0, 1));
}

#[test]
fn input_at_each_limit_opens_and_one_more_is_refused() {
    let list = |count: usize, item: &dyn Fn(usize) -> String| {
        (0..count).map(item).collect::<Vec<_>>().join(",")
    };
    let server = |at| format!(r#"{{"id":"{at}","cycles_per_s":1,"idle_w":0,"max_w":0}}"#);
    let sink = |at| format!(r#"{{"id":"{at}","kind":"sink"}}"#);
    let documents: [(usize, &dyn Fn(usize) -> String); 5] = [
        (limits::SITES, &|n| {
            format!(r#""sites":[{}]"#, list(n, &|at| format!(r#"{{"id":"{at}"}}"#)))
        }),
        (limits::SERVERS, &|n| {
            format!(r#""sites":[{{"id":"a","lan_bps":1,"servers":[{}]}}]"#, list(n, &server))
        }),
        (limits::LINKS, &|n| {
            format!(
                r#""sites":[{{"id":"a"}},{{"id":"b"}}],"links":[{}]"#,
                list(n, &|_| r#"{"from":"a","to":"b","bps":1}"#.into())
            )
        }),
        (limits::APPS, &|n| {
            format!(
                r#""sites":[],"apps":[{}]"#,
                list(n, &|at| format!(r#"{{"id":"{at}","components":[]}}"#))
            )
        }),
        (limits::COMPONENTS, &|n| {
            format!(r#""sites":[],"apps":[{{"id":"a","components":[{}]}}]"#, list(n, &sink))
        }),
    ];
    for (limit, fields) in documents {
        let text = |count| format!(r#"{{"version":1,{}}}"#, fields(count));
        Scenario::from_json(&text(limit)).unwrap();
        assert_refused(&text(limit + 1), "limit", "", &format!("the limit is {limit}"));
    }
    let padded = |bytes: usize| format!("{{\"version\":1,\"sites\":[]{}}}", " ".repeat(bytes - 24));
    Scenario::from_json(&padded(limits::FILE_BYTES)).unwrap();
    assert_refused(&padded(limits::FILE_BYTES + 1), "limit", "", "32 MB");
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    crate::core::json::parse::<Value>(&nested(limits::NESTING)).unwrap();
    assert_refused(&nested(limits::NESTING + 1), "limit", "line 1", "64 levels");
}

#[test]
fn a_connection_that_closes_a_cycle_is_refused_with_the_cycle() {
    let app = &case("by-hand-seconds").apps[0];
    assert!(refuse_connection(app, "t5", "t3").unwrap().contains("\"t3\" → \"t5\" → \"t3\""));
    for (from, to, words) in [
        ("t3", "t3", "cycle"),
        ("t6", "t3", "sink"),
        ("t3", "t1", "spout"),
        ("t1", "t3", "already"),
    ] {
        assert!(refuse_connection(app, from, to).unwrap().contains(words));
    }
    assert_eq!(refuse_connection(app, "t3", "t4"), None);
}

#[test]
fn a_what_if_takes_the_first_applications_and_scales_the_rest() {
    let what_if = WhatIf {
        apps: Some(2),
        selectivity: Some(0.5),
        link_capacity: Some(3.0),
        ..WhatIf::default()
    };
    let varied = what_if.apply(case("corners"));
    assert_eq!(
        varied.apps.iter().map(|app| &*app.id).collect::<Vec<_>>(),
        ["exactly-full", "equal-demands"]
    );
    assert_eq!((varied.apps[0].components[1].selectivity, varied.links[0].bps), (Some(0.5), 3e5));
    assert_eq!(WhatIf::default().apply(case("corners")), case("corners"));
}

#[test]
fn a_slide_shows_the_same_after_other_sliders_are_kept() {
    let scenario = case("corners");
    let what_ifs: Vec<WhatIf> = serde_json::from_value(json!([
        {},
        { "rates": 4 },
        { "rates": 0.5, "link_capacity": 2, "delay": "paper" },
        { "apps": 2, "selectivity": 2, "powered": "all", "delay": "seconds" },
        { "apps": 1, "selectivity": 0 },
    ]))
    .unwrap();
    let mut lost = 0;
    for (kept, slide) in what_ifs.iter().flat_map(|a| what_ifs.iter().map(move |b| (a, b))) {
        let after = slide.after_keeping(kept, &scenario.model, scenario.apps.len());
        let shown = after.what_if.apply(kept.apply(scenario.clone()));
        assert_eq!(shown == slide.apply(scenario.clone()), after.is_same, "{kept:?} {slide:?}");
        lost += usize::from(!after.is_same);
    }
    // Only the two that delete applications lose anything.
    assert_eq!(lost, 3 + 4);
}

#[test]
fn a_file_may_name_its_schema() {
    let scenario = Scenario::from_json(&with("/$schema", json!("scenario.schema.json"))).unwrap();
    assert!(scenario.to_json().starts_with("{\n  \"$schema\": \"scenario.schema.json\","));
}

#[test]
fn a_fault_is_placed_in_its_field() {
    for (sites, path) in [
        (r#"[{"id": "a,]\"}"}, {"id": 1}]"#, "sites[1].id"),
        (r#"[{"id": "é", "plane": [1, "2"]}]"#, "sites[0].plane[1]"),
        (r#"[{"id": "a", "plane": [1]}]"#, "sites[0].plane"),
        (r#"[{"id": "a", "lat": {"deg": 1}}]"#, "sites[0].lat"),
        (r#"[{"id": "a", "lat": 1e999}]"#, "sites[0].lat"),
        (r#"[{"id": "a", "colour": 1}]"#, "sites[0].colour"),
        (r#"[{"id": "a"}, {"lat": 1}]"#, "sites[1]"),
        (r#"[{"id": "a"} {"id": "b"}]"#, "sites"),
        ("[\r\n{\"id\": \"a\",\n}]", "sites[0]"),
    ] {
        let error =
            Scenario::from_json(&format!(r#"{{"version": 1, "sites": {sites}}}"#)).unwrap_err();
        let place = &error.diagnostics()[0].place;
        assert!(place.ends_with(&format!("({path})")), "{place}");
    }
}

#[test]
fn a_program_needs_a_usable_id_of_its_own_and_a_source_within_the_limit() {
    let with_ids = |ids: &[&str]| {
        with("/programs", ids.iter().map(|id| json!({"id": id, "source": "("})).collect())
    };
    // Its source is Python's to judge, so one that is half written still opens.
    Scenario::from_json(&with_ids(&["da", "First fit: 2"])).unwrap();
    assert_refused(&with_ids(&["a", "a"]), "duplicate-id", "programs[1].id", "used twice");
    for id in ["", " ", "a,b", "a\nb", &"x".repeat(61)] {
        assert_refused(&with_ids(&[id]), "bad-value", "programs[0].id", "cannot be called");
    }
    assert_refused(&with_ids(&["a"; limits::PROGRAMS + 1]), "limit", "programs", "33 programs");
    let long = json!([{"id": "a", "source": "#".repeat(limits::PROGRAM_BYTES + 1)}]);
    assert_refused(&with("/programs", long), "limit", "programs[0].source", "100001 bytes");
}

#[test]
fn a_program_cannot_be_listed_among_the_algorithms() {
    let listed = with("/algorithms", json!(["program:a", "da"]));
    assert_refused(&listed, "bad-value", "algorithms", "without being listed");
}
