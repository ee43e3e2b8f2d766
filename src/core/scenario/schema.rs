//! The JSON Schema of a scenario file: the types, narrowed by the rules that the checks enforce.

use super::assumed::{NAMES, PIN};
use super::ranges::{Figure, PERIOD, Presence, Range};
use super::{App, Component, Kind, Link, Scenario, Server, Site, StreamTerms, VERSION};
use crate::core::json;
use crate::core::limits;
use serde_json::{Value, json};

pub(crate) fn schema() -> String {
    let mut schema = schemars::schema_for!(Scenario).to_value();
    schema["title"] = "Edgewater scenario".into();
    narrow(&mut schema, [("version", Range::Between(1.0, VERSION.into()), None)]);
    schema["properties"]["seed"]["maximum"] = u32::MAX.into();
    for (list, most) in [
        ("sites", limits::SITES),
        ("links", limits::LINKS),
        ("apps", limits::APPS),
        ("programs", limits::PROGRAMS),
    ] {
        schema["properties"][list]["maxItems"] = most.into();
    }

    let types = &mut schema["$defs"];
    narrow(&mut types["Model"], [("period_s", PERIOD, None)]);
    narrow(&mut types["Site"], Site::default().figures());
    narrow(&mut types["Server"], Server::default().figures());
    narrow(&mut types["Link"], Link::default().figures());
    narrow(&mut types["App"], App::default().figures());
    types["App"]["if"] = json!({"required": ["deadline_share"], "properties": {"deadline_share": {"type": "number"}}});
    types["App"]["then"] =
        json!({"required": ["deadline_s"], "properties": {"deadline_s": {"type": "number"}}});
    narrow(&mut types["Component"], Component::default().figures().map(|it| it.0));
    narrow(&mut types["StreamTerms"], StreamTerms::default().figures());
    for (owner, list, most) in [
        ("Site", "servers", limits::SERVERS),
        ("Site", "tags", limits::TAGS),
        ("Server", "tags", limits::TAGS),
        ("Server", "power_w", limits::POWER_POINTS),
        ("App", "components", limits::COMPONENTS),
        ("Component", "requires", limits::TAGS),
        ("Component", "avoids", limits::TAGS),
    ] {
        types[owner]["properties"][list]["maxItems"] = most.into();
    }
    let program = &mut types["Program"]["properties"];
    program["id"]["minLength"] = 1.into();
    program["id"]["maxLength"] = limits::PROGRAM_ID_CHARACTERS.into();
    program["id"]["pattern"] = "^[^,]*$".into();
    program["source"]["maxLength"] = limits::PROGRAM_BYTES.into();
    let power_curve = &mut types["Server"]["properties"]["power_w"];
    power_curve["minItems"] = 2.into();
    power_curve["items"]["minimum"] = 0.into();
    for owner in ["Site", "Server", "Link", "Component"] {
        let fields = &mut types[owner]["properties"];
        fields["assumed"]["propertyNames"] = json!({"enum": NAMES});
        fields["assumed"]["properties"] = json!({PIN: {"type": "string"}});
    }
    types["Site"]["if"] =
        json!({"required": ["servers"], "properties": {"servers": {"minItems": 1}}});
    types["Site"]["then"] =
        json!({"required": ["lan_bps"], "properties": {"lan_bps": {"type": "number"}}});
    types["Component"]["properties"]["inputs"]["uniqueItems"] = true.into();
    types["Component"]["allOf"] = [Kind::Spout, Kind::Bolt, Kind::Sink].map(fields_of).into();
    json::pretty(&schema)
}

fn narrow(owner: &mut Value, figures: impl IntoIterator<Item = Figure>) {
    for (name, range, _) in figures {
        let field = &mut owner["properties"][name];
        match range {
            Range::Positive => field["exclusiveMinimum"] = 0.into(),
            Range::NotNegative => field["minimum"] = 0.into(),
            Range::Share => {
                field["exclusiveMinimum"] = 0.into();
                field["exclusiveMaximum"] = 1.into();
            }
            Range::Between(low, high) => {
                field["minimum"] = low.into();
                field["maximum"] = high.into();
            }
        }
    }
}

/// What one kind of component needs, and what it cannot have.
fn fields_of(kind: Kind) -> Value {
    let component = Component { kind, ..Component::default() };
    let mut required = Vec::new();
    let mut properties = json!({});
    for ((name, ..), presence) in component.figures() {
        match presence {
            Presence::Needed => {
                required.push(name);
                properties[name] = json!({"type": "number"});
            }
            Presence::Never => properties[name] = json!({"type": "null"}),
            Presence::Optional => {}
        }
    }
    for (name, _) in component.foreign_lists() {
        properties[name] = json!({"maxItems": 0, "maxProperties": 0});
    }
    json!({
        "if": {"properties": {"kind": {"const": kind}}},
        "then": {"required": required, "properties": properties},
    })
}
