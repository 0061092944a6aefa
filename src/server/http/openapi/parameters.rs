//! A query's parameters, from the schema of the input that reads it.

use serde_json::{Map, Value, json};
use utoipa::openapi::path::{Parameter, ParameterIn};
use utoipa::{IntoParams, ToSchema};

use super::remove;
use super::schemas::{flattened, referent};
use crate::json::{self, Input};
use crate::server::http::query::Query;

/// utoipa's own derive cannot flatten. The order is the input's, because generated clients take parameters by position.
impl<T: Input + ToSchema> IntoParams for Query<T> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let mut named = Vec::new();
        T::schemas(&mut named);
        let named: Map<_, _> = named.into_iter().map(|(name, schema)| (name, json::tree(&schema))).collect();
        let object = flattened(&json::tree(&T::schema()), &named);
        let is_required = |name: &str| object["required"].as_array().is_some_and(|all| all.contains(&name.into()));
        let mut names = T::names();
        // It is too long for an address.
        names.retain(|&name| name != "snapshot");
        names.sort_by_key(|name| !is_required(name));
        let parameters = names.into_iter().map(|name| parameter(name, &object["properties"][name], is_required(name)));
        parameters.map(|parameter| serde_json::from_value(parameter).expect("this is a parameter")).collect()
    }
}

fn parameter(name: &str, member: &Value, is_required: bool) -> Value {
    // A parameter can be left out, but cannot be null.
    let mut schema = member.pointer("/oneOf/0").unwrap_or(member).clone();
    if let Some(given) = schema.pointer_mut("/type/0").map(Value::take) {
        schema["type"] = given;
    }
    let mut parameter = json!({"name": name, "in": "query", "required": is_required});
    for keyword in ["description", "example"] {
        if let Some(value) = remove(&mut schema, keyword) {
            parameter[keyword] = value;
        }
    }
    if let Some((description, example)) = referent(&schema).and_then(as_text) {
        schema = json!({"type": "string"});
        (parameter["description"], parameter["example"]) = (description.into(), example.into());
    }
    parameter["schema"] = schema;
    parameter
}

/// How a query spells what a body may give as a list or an object, with an example.
fn as_text(schema: &str) -> Option<(&'static str, Option<&'static str>)> {
    Some(match schema {
        "GivenSeed" => ("The seed.", Some("new-year")),
        "Players" => ("A count, names separated by commas, or a JSON list.", Some("Aki,Ben,Chie")),
        "RulesChoice" => (
            "The name of a preset or a ready house rule, several with commas, or house rules as JSON.",
            Some("obousan"),
        ),
        "Draws" => ("The deck of each card turned, one digit each.", Some("0413")),
        "Expected" => ("What the script should give, as a JSON object.", None),
        _ => return None,
    })
}
