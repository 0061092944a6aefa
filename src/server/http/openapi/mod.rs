//! The OpenAPI document. utoipa derives it from the handlers' attributes and their types. Then `common` adds the errors,
//! and `schemas` reshapes the schemas for client generators.

mod common;
mod parameters;
mod schemas;
mod shapes;

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::OpenApi;

use super::problem::Problem;
use super::routes::Documented;
use crate::json;
use crate::server::live::GameId;

/// Where `mekuri` serves unless it is told otherwise.
const USUAL_ADDRESS: &str = "http://127.0.0.1:8080";

#[derive(OpenApi)]
#[openapi(
    info(title = "Obou-san Mekuri", description = include_str!("introduction.md")),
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
    servers((url = USUAL_ADDRESS)),
    security((), ("token" = [])),
    components(schemas(Problem, GameId))
)]
struct Derived;

pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
        let mut document = Derived::openapi().merge_from(Documented::openapi());
        document.info.license = None;
        common::complete(&mut document);
        let mut document = json::tree(&document);
        schemas::complete(&mut document);
        format!("{document:#}\n")
    });
    &DOCUMENT
}

/// The document of the server at `address`. Tools that import it as a file have no other way to find the server.
pub fn document_at(address: &str) -> String {
    let entry = |address| format!(r#""url": {}"#, json!(address));
    document().replacen(&entry(USUAL_ADDRESS), &entry(address), 1)
}

fn remove(object: &mut Value, member: &str) -> Option<Value> {
    object.as_object_mut()?.remove(member)
}
