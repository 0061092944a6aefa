//! What every operation gets: its errors, its common parameters, its examples and its links.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{examples, remove};
use crate::json::FromJson;
use crate::server::http::problem::{Code, MEDIA_TYPE, Problem};
use crate::server::http::routes::{self, Endpoint, Lane};

pub fn complete(document: &mut Value) {
    let (examples, endpoints) = (examples::by_operation(), routes::documented());
    let mut links = json!({});
    for (path, methods) in document["paths"].as_object_mut().into_iter().flatten() {
        let is_about_a_game = path.contains("{id}");
        for (method, operation) in methods.as_object_mut().into_iter().flatten() {
            let id = operation["operationId"].as_str().unwrap_or_default().to_owned();
            add_example(operation, examples.get(id.as_str()).expect("every operation has an example"));
            if matches!(&*id, "draw" | "join" | "leave" | "start" | "abandon" | "rematch") {
                operation["requestBody"]["required"] = false.into();
            }
            let mut codes = error_codes(method, operation, is_about_a_game);
            let is_this = |it: &&Endpoint| it.path == *path && it.method.as_str().eq_ignore_ascii_case(method);
            if endpoints.iter().find(is_this).is_some_and(|endpoint| endpoint.lane != Lane::Quick) {
                codes.insert(Code::RateLimited);
            }
            if codes.contains(&Code::IdempotencyKeyReused) {
                add_parameter(operation, idempotency_key(matches!(&*id, "createGame" | "join")));
                for success in operation["responses"].as_object_mut().into_iter().flat_map(|all| all.values_mut()) {
                    let description = "`true` if this is the reply that the `Idempotency-Key` got before.";
                    success["headers"]["Idempotent-Replayed"] =
                        json!({"description": description, "schema": {"type": "string"}});
                }
            }
            add_errors(operation, &codes);
            if is_about_a_game {
                let schema = json!({"$ref": "#/components/schemas/GameId"});
                add_parameter(
                    operation,
                    json!({"name": "id", "in": "path", "required": true, "description": "The game's id.", "schema": schema}),
                );
                links[&id] = link_to(&id, operation);
            }
        }
    }
    document["paths"]["/v1/games/{id}/join"]["post"]["responses"]["200"]["links"] =
        json!({"draw": links["draw"], "leave": links["leave"]});
    remove(&mut links, "deleteGame");
    document["paths"]["/v1/games"]["post"]["responses"]["201"]["links"] = links;
}

/// The codes that the handler lists, and those that follow from the operation's form.
fn error_codes(method: &str, operation: &mut Value, is_about_a_game: bool) -> BTreeSet<Code> {
    let listed = remove(operation, "x-errors").unwrap_or(json!([]));
    let mut codes = BTreeSet::from_iter(Vec::from_json(&listed).expect("handlers list real codes"));
    codes.extend([Code::InvalidRequest, Code::Internal, Code::Overloaded]);
    if operation.get("requestBody").is_some() {
        codes.extend([Code::MalformedJson, Code::TooLarge]);
    }
    if method == "post" {
        codes.insert(Code::Forbidden);
    }
    if operation.get("security").is_some() {
        codes.insert(Code::Unauthorized);
    }
    if is_about_a_game {
        codes.extend([Code::NotFound, Code::StoreUnavailable]);
    }
    codes
}

fn add_errors(operation: &mut Value, codes: &BTreeSet<Code>) {
    let mut by_status: BTreeMap<u16, Vec<Code>> = BTreeMap::new();
    codes.iter().for_each(|&code| by_status.entry(code.status()).or_default().push(code));
    for (status, codes) in by_status {
        let lines: Vec<_> = codes.iter().map(|code| format!("`{code}`: {}.", code.title())).collect();
        let example = Problem::new(codes[0], codes[0].advice());
        let mut response = json!({
            "description": lines.join(" "),
            "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}, "example": example}},
        });
        if example.extra.retry_after_seconds.is_some() {
            response["headers"]["Retry-After"] =
                json!({"description": "Seconds to wait.", "schema": {"type": "integer"}});
        }
        if status == 401 {
            response["headers"]["WWW-Authenticate"] = json!({"description": "`Bearer`.", "schema": {"type": "string"}});
        }
        operation["responses"][status.to_string()] = response;
    }
}

/// Before the errors are added, the only replies with content are the successes.
fn add_example(operation: &mut Value, (request, reply): &examples::Example) {
    let show = |holder: &mut Value, example: &Value| {
        let media_types = holder.get_mut("content").and_then(Value::as_object_mut);
        media_types
            .into_iter()
            .flat_map(|types| types.values_mut())
            .for_each(|media| media["example"] = example.clone());
    };
    operation.get_mut("requestBody").into_iter().for_each(|body| show(body, request));
    operation["responses"].as_object_mut().into_iter().flatten().for_each(|(_, response)| show(response, reply));
}

fn add_parameter(operation: &mut Value, parameter: Value) {
    let others = operation["parameters"].as_array().cloned().unwrap_or_default();
    operation["parameters"] = std::iter::once(parameter).chain(others).collect();
}

fn idempotency_key(gives_token: bool) -> Value {
    let secrecy = if gives_token {
        " The repeated reply includes the token, so make this value random and keep it secret. A placeholder is refused."
    } else {
        ""
    };
    json!({
        "name": "Idempotency-Key",
        "in": "header",
        "required": false,
        "description": format!("Makes a retry safe. For 24 hours, a request with the same idempotency key and body gets the first reply again and changes nothing.{secrecy}"),
        "schema": {"type": "string", "minLength": if gives_token { 16 } else { 1 }, "maxLength": 255},
    })
}

fn link_to(id: &str, operation: &Value) -> Value {
    let mut link = json!({"operationId": id, "parameters": {"id": "$response.body#/game/id"}});
    if operation.get("security").is_some() {
        link["parameters"]["header.Authorization"] = "Bearer {$response.body#/token}".into();
    }
    link
}
