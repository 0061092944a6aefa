//! Gathering the schemas, in the shape that client generators read best: flat objects.

use serde_json::{Map, Value, json};

use super::bridge;
use crate::json::referent;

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
    let mut used = Map::new();
    copy_used(&document["paths"], &schemas, &mut used);
    document["components"]["schemas"] = used.into();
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
