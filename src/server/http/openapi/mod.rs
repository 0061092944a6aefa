//! The OpenAPI document: utoipa derives it from the handlers and types, and the passes here add
//! what every operation has in common.

mod examples;
mod operations;
mod parameters;
mod schemas;
mod shapes;

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::OpenApi;

pub use shapes::ScriptOrRecord;

use super::problem::Problem;
use super::routes::Documented;
use crate::json;

#[derive(OpenApi)]
#[openapi(
    info(title = "Obou-san Mekuri", description = include_str!("introduction.md")),
    servers((url = "/")),
    tags(
        (name = "Games", description = "Creating and finding games."),
        (name = "Play", description = "What players do at a table."),
        (name = "Watching", description = "Following a game as it happens."),
        (name = "Replays", description = "Playing a game again, from its log or from its seed."),
        (name = "Audits", description = "Checking that a game was played by the rules."),
        (name = "Cards", description = "The hundred poems and the Tengu."),
        (name = "Rules", description = "Presets, house rules, and what they do to the odds."),
        (name = "Operations", description = "For whoever runs the server."),
    ),
    components(schemas(Problem))
)]
struct Derived;

pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
        let mut document = json::tree(&Derived::openapi().merge_from(Documented::openapi()));
        remove(&mut document["info"], "license");
        document["security"] = json!([{}, {"token": []}]);
        document["components"]["securitySchemes"]["token"] = json!({
            "type": "http",
            "scheme": "bearer",
            "description": "The host's or a guest's token; on the operator's routes, the operator's.",
        });
        operations::complete(&mut document);
        schemas::complete(&mut document);
        format!("{document:#}\n")
    });
    &DOCUMENT
}

fn remove(object: &mut Value, member: &str) -> Option<Value> {
    object.as_object_mut()?.remove(member)
}
