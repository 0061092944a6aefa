//! Gathering the schemas, in the shape that client generators read best: flat objects.

use serde_json::{Map, Value, json};

use super::bridge;
use crate::audit::Receipt;
use crate::json::{Definitions, Member, Schema, referent};
use crate::replay::Step;
use crate::table::TableView;

pub fn complete(document: &mut Value) {
    let derived = document["components"]["schemas"].take();
    let mut schemas: Map<_, _> = derived
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, schema)| (name.clone(), flattened(schema, &derived)))
        .collect();
    schemas.extend(bridge::definitions().0);
    // A record is a reply too, and a reply's schema leaves room for later members.
    schemas["Record"].as_object_mut().map(|record| record.remove("additionalProperties"));
    schemas["Record"]["properties"]["receipt"] =
        Member::new("receipt", &["Only for an audit."], Receipt::schema(&mut Definitions::default())).schema;
    complete_events(&mut schemas);
    keep_absent_members_absent(&mut schemas);
    suit_generators(&mut schemas);
    let mut used = Map::new();
    copy_used(&document["paths"], &schemas, &mut used);
    document["components"]["schemas"] = used.into();
}

fn complete_events(schemas: &mut Map<String, Value>) {
    let mut definitions = Definitions::default();
    let (table, step) = (TableView::schema(&mut definitions), Step::schema(&mut definitions));
    let table = Member::new(
        "table",
        &["Only for a watcher that asks for `steps`, from the start on: the table after this event."],
        table,
    );
    for event in schemas["Event"]["oneOf"].clone().as_array().into_iter().flatten().filter_map(referent) {
        schemas[event]["properties"]["table"] = table.schema.clone();
        // Generated clients write a `date-time` back in their own way, which breaks the event's hash.
        schemas[event]["properties"]["at"] = json!({
            "type": "string",
            "description": "UTC, to the millisecond, as in `2026-01-02T03:04:05.678Z`. It is hashed, so keep it as text.",
        });
    }
    schemas["DrewEvent"]["properties"]["step"] =
        Member::new("step", &["Only for a watcher that asks for `steps`."], step).schema;
}

/// openapi-generator's Python writes an absent member as null if it may be null, which breaks an event's hash.
fn keep_absent_members_absent(schemas: &mut Map<String, Value>) {
    let mut in_events = Map::new();
    copy_used(&schemas["Event"], schemas, &mut in_events);
    for (name, schema) in &in_events {
        let is_required = |member: &str| schema["required"].as_array().is_some_and(|all| all.contains(&member.into()));
        for (member, shape) in schema["properties"].as_object().into_iter().flatten() {
            if !is_required(member) && shape["oneOf"][1]["type"] == "null" {
                schemas[name]["properties"][member] = shape["oneOf"][0].clone();
            }
        }
    }
}

/// openapi-generator's TypeScript does not compile for a `oneOf` that has a named enum, or a list of another `oneOf`.
fn suit_generators(schemas: &mut Map<String, Value>) {
    let named = schemas.clone();
    let choices = schemas.values_mut().filter_map(|schema| schema.get_mut("oneOf")?.as_array_mut()).flatten();
    for choice in choices {
        if let Some(words) = referent(choice).map(|name| &named[name]).filter(|schema| schema["enum"].is_array()) {
            *choice = words.clone();
        }
    }
    let players = schemas["Players"].as_object_mut().expect("a schema is an object");
    players.remove("oneOf").map(|choices| players.insert("anyOf".into(), choices));
}

/// Serde's `flatten` comes out as `allOf`; this makes one object of it.
fn flattened(schema: &Value, all: &Value) -> Value {
    let Some(parts) = schema["allOf"].as_array() else { return schema.clone() };
    let mut object = json!({"type": "object", "properties": {}, "required": []});
    if let Some(description) = schema.get("description") {
        object["description"] = description.clone();
    }
    for part in parts {
        absorb(&mut object, &flattened(referent(part).map_or(part, |name| &all[name]), all));
    }
    object
}

fn absorb(object: &mut Value, part: &Value) {
    for (name, property) in part["properties"].as_object().into_iter().flatten() {
        object["properties"][name] = property.clone();
    }
    let required = [&object["required"], &part["required"]].into_iter().filter_map(Value::as_array).flatten();
    object["required"] = required.cloned().collect();
}

/// Leaves out the parts that flattening has absorbed.
fn copy_used(value: &Value, schemas: &Map<String, Value>, used: &mut Map<String, Value>) {
    if let Some(name) = referent(value)
        && used.insert(name.into(), schemas[name].clone()).is_none()
    {
        copy_used(&schemas[name], schemas, used);
    }
    let members = value.as_object().into_iter().flat_map(Map::values);
    members.chain(value.as_array().into_iter().flatten()).for_each(|inner| copy_used(inner, schemas, used));
}
