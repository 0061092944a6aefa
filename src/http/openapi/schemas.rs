//! Gathering the schemas, in the shape that client generators read best: flat objects.

use serde_json::{Map, Value, json};

use super::bridge;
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
    add_aftermaths(&mut schemas);
    suit_generators(&mut schemas);
    let mut used = Map::new();
    copy_used(&document["paths"], &schemas, &mut used);
    document["components"]["schemas"] = used.into();
}

/// The members that a watcher can ask for. They are no part of the log.
fn add_aftermaths(schemas: &mut Map<String, Value>) {
    let mut definitions = Definitions::default();
    let table = Member::new(
        "table",
        &["Only with `steps`: the table after this event."],
        Option::<TableView>::schema(&mut definitions),
    );
    let step = Member::new("step", &["Only with `steps`."], Step::schema(&mut definitions));
    for event in schemas["Event"]["oneOf"].clone().as_array().into_iter().flatten().filter_map(referent) {
        schemas[event]["properties"][table.name] = table.schema.clone();
    }
    schemas["DrewEvent"]["properties"][step.name] = step.schema;
}

/// Says two things in other words, since openapi-generator's TypeScript for the plain ones does not compile.
fn suit_generators(schemas: &mut Map<String, Value>) {
    let players = schemas["Players"].as_object_mut().expect("a schema is an object");
    players.remove("oneOf").map(|choices| players.insert("anyOf".into(), choices));
    let name = referent(&schemas["RulesChoice"]["oneOf"][0]).expect("the names come first");
    schemas["RulesChoice"]["oneOf"][0] = schemas[name].clone();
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
