//! What operations have in common, and so need not say each for itself. It goes by their form, never by their names.

use std::collections::{BTreeMap, BTreeSet};

use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Header, HeaderBuilder, Object, OpenApi, Ref, RefOr, ResponseBuilder, Type};

use crate::json::{self, FromJson};
use crate::server::http::problem::{Code, MEDIA_TYPE, Problem};

pub fn complete(document: &mut OpenApi) {
    let token = HttpBuilder::new()
        .scheme(HttpAuthScheme::Bearer)
        .description(Some("The host's or a guest's token; on the operator's routes, the operator's."));
    document.components.get_or_insert_default().add_security_scheme("token", SecurityScheme::Http(token.build()));

    for item in document.paths.paths.values_mut() {
        for operation in item.get.iter_mut().chain(&mut item.delete) {
            complete_operation(operation, &[]);
        }
        if let Some(operation) = &mut item.post {
            // A page may post only from an origin that the operator allows.
            complete_operation(operation, &[Code::Forbidden]);
        }
    }
}

fn complete_operation(operation: &mut Operation, codes_of_method: &[Code]) {
    let mut codes = BTreeSet::from([Code::InvalidRequest, Code::Internal, Code::Overloaded]);
    codes.extend(codes_of_method);
    codes.extend(take_listed_codes(operation));
    if operation.request_body.is_some() {
        codes.extend([Code::MalformedJson, Code::TooLarge]);
    }
    if operation.security.is_some() {
        codes.insert(Code::Unauthorized);
    }
    if has_parameter(operation, "id") {
        codes.extend([Code::NotFound, Code::StoreUnavailable]);
    }
    if has_parameter(operation, "Idempotency-Key") {
        codes.insert(Code::IdempotencyKeyReused);
        mark_as_repeatable(operation);
    }
    add_errors(operation, codes);
}

/// A handler lists its own error codes as `x-errors`.
fn take_listed_codes(operation: &mut Operation) -> Vec<Code> {
    let listed = operation.extensions.as_mut().and_then(|extensions| extensions.remove("x-errors"));
    listed.map(|codes| Vec::from_json(&codes).expect("handlers list real codes")).unwrap_or_default()
}

fn has_parameter(operation: &Operation, name: &str) -> bool {
    operation.parameters.iter().flatten().any(|parameter| matches!(parameter, RefOr::T(it) if it.name == name))
}

fn mark_as_repeatable(operation: &mut Operation) {
    let replayed = header(Type::String, "`true` if this is the reply that the `Idempotency-Key` got before.");
    for response in operation.responses.responses.values_mut() {
        if let RefOr::T(response) = response {
            response.headers.insert("Idempotent-Replayed".into(), RefOr::T(replayed.clone()));
        }
    }
}

fn add_errors(operation: &mut Operation, codes: BTreeSet<Code>) {
    let mut by_status: BTreeMap<u16, Vec<Code>> = BTreeMap::new();
    for code in codes {
        by_status.entry(code.status()).or_default().push(code);
    }
    for (status, codes) in by_status {
        let lines: Vec<_> = codes.iter().map(|code| format!("`{code}`: {}.", code.title())).collect();
        let example = Problem::new(codes[0], codes[0].advice());
        let content = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem")));
        let mut response = ResponseBuilder::new()
            .description(lines.join(" "))
            .content(MEDIA_TYPE, content.example(Some(json::tree(&example))).build());
        if example.extra.retry_after_seconds.is_some() {
            response = response.header("Retry-After", header(Type::Integer, "Seconds to wait."));
        }
        if status == 401 {
            response = response.header("WWW-Authenticate", header(Type::String, "`Bearer`."));
        }
        operation.responses.responses.insert(status.to_string(), RefOr::T(response.build()));
    }
}

fn header(kind: Type, description: &str) -> Header {
    HeaderBuilder::new().schema(Some(Object::with_type(kind))).description(Some(description)).build()
}
