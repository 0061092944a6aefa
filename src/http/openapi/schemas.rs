//! Reshaping derived schemas into what client generators read best: flat objects, and events as a
//! union of named types.

use serde_json::{Map, Value, json};

const PREFIX: &str = "#/components/schemas/";
const EVENT_TYPES: [&str; 7] = ["Created", "Joined", "Left", "Started", "Drew", "Finished", "Abandoned"];

pub fn complete(document: &mut Value) {
    let derived = document["components"]["schemas"].take();
    let mut schemas: Map<_, _> = derived
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, schema)| (name.clone(), flattened(schema, &derived)))
        .collect();
    add_events(&mut schemas);
    for (name, schema) in &mut schemas {
        if name == "NewGame" || name.ends_with("Request") {
            schema["additionalProperties"] = false.into();
        }
    }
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

fn add_events(schemas: &mut Map<String, Value>) {
    let mut mapping = Map::new();
    for name in EVENT_TYPES {
        let (tag, mut event) = (name.to_lowercase(), schemas[name].clone());
        let common = json!({
            "required": ["seq", "type", "at", "hash"],
            "properties": {
                "seq": {"type": "integer", "minimum": 1, "description": "The event's number in the log, from 1."},
                "type": {"type": "string", "enum": [tag]},
                "at": {"$ref": format!("{PREFIX}Timestamp")},
                "hash": {"$ref": format!("{PREFIX}Hash")},
            },
        });
        absorb(&mut event, &common);
        schemas.insert(format!("{name}Event"), event);
        mapping.insert(tag, format!("{PREFIX}{name}Event").into());
    }
    schemas["Event"] = json!({
        "description": "One entry of a game's log. Skip any type that you do not know.",
        "oneOf": EVENT_TYPES.map(|name| json!({"$ref": format!("{PREFIX}{name}Event")})),
        "discriminator": {"propertyName": "type", "mapping": mapping},
    });
}

fn referent(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(PREFIX)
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
