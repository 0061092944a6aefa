//! Putting the derived schemas in the shape that client generators read best: flat objects, and unions of named ones.

use serde_json::{Map, Value, json};

use super::remove;
use super::shapes::UNNAMED;

const PREFIX: &str = "#/components/schemas/";

type Schemas = Map<String, Value>;

pub fn complete(document: &mut Value) {
    let Value::Object(derived) = document["components"]["schemas"].take() else { return };
    let mut schemas = Schemas::new();
    for (name, schema) in &derived {
        let mut schema = flattened(schema, &derived);
        name_variants(name, &mut schema, &mut schemas);
        allow_null_in_request(&mut schema);
        // The rest of a doc comment is for Rust's readers.
        if let Some((summary, _)) = schema["description"].as_str().and_then(|text| text.split_once("\n\n")) {
            schema["description"] = summary.into();
        }
        schemas.insert(name.clone(), schema);
    }
    suit_generators(&mut schemas);
    allow_no_body(&mut document["paths"], &schemas);
    let mut used = Schemas::new();
    copy_used(&document["paths"], &schemas, &mut used);
    document["components"]["schemas"] = used.into();
}

/// The name that a reference refers to.
pub fn referent(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(PREFIX)
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("{PREFIX}{name}")})
}

/// Serde's `flatten` and `tag` come out as `allOf`. This makes one object of it, or one for each variant.
pub fn flattened(schema: &Value, named: &Schemas) -> Value {
    let mut flat = schema.clone();
    let parts = remove(&mut flat, "allOf").unwrap_or_default();
    for part in parts.as_array().into_iter().flatten() {
        let mut part = flattened(referent(part).map_or(part, |name| &named[name]), named);
        if flat["description"].is_string() {
            part["description"] = flat["description"].clone();
        }
        match flat.get_mut("oneOf").and_then(Value::as_array_mut) {
            Some(variants) => variants.iter_mut().for_each(|variant| absorb(variant, &part)),
            None if part.get("oneOf").is_some() => flat = part,
            None => absorb(&mut flat, &part),
        }
    }
    for variant in flat.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
        *variant = flattened(variant, named);
    }
    write_out_unnamed(&mut flat, named);
    flat
}

fn absorb(object: &mut Value, part: &Value) {
    object["type"] = "object".into();
    for (name, property) in part["properties"].as_object().into_iter().flatten() {
        // A variant's own member comes before one that all variants are given.
        if object["properties"][name].is_null() {
            object["properties"][name] = property.clone();
        }
    }
    if part.get("required").is_some() {
        let required = [&object["required"], &part["required"]].into_iter().filter_map(Value::as_array).flatten();
        object["required"] = required.cloned().collect();
    }
    if let Some(others) = part.get("additionalProperties") {
        object["additionalProperties"] = others.clone();
    }
}

fn write_out_unnamed(schema: &mut Value, named: &Schemas) {
    let is_nullable = schema["oneOf"][1]["type"] == "null";
    let usage = if is_nullable { &schema["oneOf"][0] } else { &*schema };
    if let Some(name) = referent(usage).filter(|name| name.starts_with(UNNAMED)) {
        let members = [&named[name], schema, usage].into_iter().filter_map(Value::as_object).flatten();
        let kept = members.filter(|(keyword, _)| !["$ref", "oneOf"].contains(&keyword.as_str()));
        *schema = kept.map(|(keyword, value)| (keyword.clone(), value.clone())).collect();
        if is_nullable {
            allow_null(schema);
        }
    }
    // utoipa describes a map's keys by their Rust type, but in JSON they are text.
    if let Some(keys) = schema.get_mut("propertyNames") {
        *keys = json!({"type": "string"});
    }
    match schema {
        Value::Object(members) => members.values_mut().for_each(|inner| write_out_unnamed(inner, named)),
        Value::Array(items) => items.iter_mut().for_each(|inner| write_out_unnamed(inner, named)),
        _ => {}
    }
}

/// utoipa gives a `discriminator` only to a union of named types, so each variant of a tagged enum becomes one.
fn name_variants(name: &str, union: &mut Value, schemas: &mut Schemas) {
    let is_tag = |(_, member): &(&String, &Value)| member["enum"].as_array().is_some_and(|words| words.len() == 1);
    let Some((tag, _)) = union["oneOf"][0]["properties"].as_object().and_then(|members| members.iter().find(is_tag))
    else {
        return;
    };
    let (tag, mut mapping) = (tag.clone(), Map::new());
    for variant in union["oneOf"].as_array_mut().into_iter().flatten() {
        let word = variant["properties"][&tag]["enum"][0].as_str().unwrap_or_default().to_owned();
        let title: String =
            word.split('_').map(|part| part[..1].to_uppercase() + &part[1..]).chain([name.into()]).collect();
        // Replies have these too, and may gain members.
        remove(variant, "additionalProperties");
        schemas.insert(title.clone(), std::mem::replace(variant, reference(&title)));
        mapping.insert(word, variant["$ref"].clone());
    }
    union["discriminator"] = json!({"propertyName": tag, "mapping": mapping});
}

/// Only a request refuses unknown members, and in one an optional member may be null.
fn allow_null_in_request(object: &mut Value) {
    if object["additionalProperties"] != false {
        return;
    }
    let required = object["required"].as_array().cloned().unwrap_or_default();
    for (name, member) in object.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        if !required.contains(&name.as_str().into()) && member["type"] != "object" {
            allow_null(member);
        }
    }
}

fn allow_null(schema: &mut Value) {
    if schema["type"].is_string() {
        schema["type"] = json!([schema["type"], "null"]);
    } else if referent(schema).is_some() {
        *schema = json!({"oneOf": [schema, {"type": "null"}]});
    }
}

/// openapi-generator's TypeScript does not compile for a `oneOf` that has a named enum.
fn suit_generators(schemas: &mut Schemas) {
    let named = schemas.clone();
    let choices = schemas.values_mut().filter_map(|schema| schema.get_mut("oneOf")?.as_array_mut()).flatten();
    for choice in choices {
        if let Some(words) = referent(choice).map(|name| &named[name]).filter(|schema| schema["enum"].is_array()) {
            *choice = words.clone();
        }
    }
}

/// An empty body is `{}`, so it will do wherever no member is required. utoipa could say that only with a null.
fn allow_no_body(paths: &mut Value, schemas: &Schemas) {
    let operations = paths.as_object_mut().into_iter().flatten().filter_map(|(_, item)| item.get_mut("post"));
    for body in operations.filter_map(|operation| operation.get_mut("requestBody")) {
        let schema = referent(&body["content"]["application/json"]["schema"]).map(|name| &schemas[name]);
        if schema.is_some_and(|schema| schema["type"] == "object" && schema["required"].is_null()) {
            body["required"] = false.into();
        }
    }
}

/// Leaves out the parts that flattening has absorbed.
fn copy_used(value: &Value, schemas: &Schemas, used: &mut Schemas) {
    if let Some(name) = referent(value)
        && used.insert(name.into(), schemas[name].clone()).is_none()
    {
        copy_used(&schemas[name], schemas, used);
    }
    let members = value.as_object().into_iter().flat_map(Map::values);
    members.chain(value.as_array().into_iter().flatten()).for_each(|inner| copy_used(inner, schemas, used));
}
