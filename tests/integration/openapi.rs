//! The OpenAPI document, and its agreement with the routes.

use serde_json::json;

use crate::support::{Server, assert_golden, repository, run};

#[test]
fn the_committed_document_is_the_generated_one() {
    let generated = run(&["openapi"], "").out;
    assert_golden(&repository("openapi/openapi.json"), &generated);
    let server = Server::start(&[]);
    assert!(server.get("/openapi.json").text == generated.replace("127.0.0.1:8080", &server.address));
}

#[test]
fn every_operation_is_routed_takes_its_example_and_refuses_an_unknown_parameter() {
    let server = Server::start(&["--admin-token", "admin"]);
    let host = server.create(json!({"players": 3}));
    for (pattern, operations) in server.get("/openapi.json").ok()["paths"].as_object().unwrap() {
        let path = pattern.replace("{id}", &host.id).replace("{number}", "1").replace("{name}", "classic");
        for (method, operation) in operations.as_object().unwrap() {
            let example = operation.pointer("/requestBody/content/application~1json/example");
            let body = example.map(ToString::to_string).unwrap_or_default();
            let call = |query| {
                server.call(
                    &method.to_uppercase(),
                    &format!("{path}{query}"),
                    &[("authorization", "Bearer admin")],
                    &body,
                )
            };
            let needed = match &**pattern {
                "/v1/replays" | "/v1/transcripts" if method == "get" => "&seed=1&players=3",
                "/v1/deals" => "&seed=1",
                "/v1/qr" if method == "get" => "&text=1",
                _ => "",
            };
            call(format!("?bogus=1{needed}")).assert_problem(422, "invalid_request", "\"bogus\" is unknown");
            if example.is_some() {
                let status = call(String::new()).status;
                assert!(
                    ![400, 422, 500, 503].contains(&status) && operation["responses"][status.to_string()].is_object(),
                    "{pattern}"
                );
            }
        }
    }
}

/// A debug build reads the pages from the checkout. `tests/system/install.sh` shows that an installed one has its own.
#[test]
fn the_docs_and_every_page_are_served() {
    let server = Server::start(&[]);
    assert!(server.get("/docs").text.contains("swagger-ui"));
    assert!(server.get("/docs/swagger-initializer.js").text.contains("validatorUrl: \"none\""));
    for path in ["/", "/games/anything", "/replay", "/poems", "/evening"] {
        let page = server.get(path);
        assert!(
            page.text.contains("/assets/") && page.header("content-security-policy").starts_with("default-src 'none'")
        );
    }
    assert!(server.get("/assets/main.js").header("content-type").contains("javascript"));
}

/// Generated clients rewrite a date, and some send an absent member that may be null as null.
#[test]
fn nothing_in_an_events_schema_lets_a_client_change_its_hash() {
    let document: serde_json::Value = serde_json::from_str(&run(&["openapi"], "").out).unwrap();
    let schemas = &document["components"]["schemas"];
    for name in ["CreatedEvent", "DrewEvent", "FinishedEvent", "Rules", "MoveEffect", "DrawAgainEffect"] {
        for (member, shape) in schemas[name]["properties"].as_object().unwrap() {
            let is_required = schemas[name]["required"].as_array().unwrap().contains(&json!(member));
            assert!(is_required || !shape.to_string().contains("\"null\""), "{name}.{member}");
            assert!(member != "at" || (shape["type"] == "string" && shape["format"].is_null()), "{name}");
        }
    }
}
