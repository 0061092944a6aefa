//! Values written as bare text, as a query, a path or a command line has them.

use serde_json::Value;

use crate::json::{self, COMMAS, Mistake};

/// These stay text even when they look like a number or a list.
const ALWAYS_TEXT: [&str; 8] = ["cursor", "head", "name", "player", "q", "seed", "tag", "text"];

/// The JSON that `text` stands for as the member `name`. A word needs no quotes, and its case does not matter.
pub fn read(name: &str, text: &str) -> Result<Value, Mistake> {
    let parsed = |text: &str| json::parse(text.as_bytes()).map_err(|error| Mistake::new(error.to_string()));
    match name {
        _ if ALWAYS_TEXT.contains(&name) => Ok(text.into()),
        _ if text.trim_start().starts_with(['[', '{']) => parsed(text),
        "draws" => Ok(text.into()),
        "players" if text.contains(COMMAS) => Ok(text.split(COMMAS).collect()),
        _ => {
            let word = json::narrow(text).to_lowercase();
            Ok(parsed(&word).ok().filter(|value| value.is_number() || value.is_boolean()).unwrap_or(word.into()))
        }
    }
}

#[cfg(test)]
#[test]
fn every_parameter_that_takes_any_text_takes_digits_as_text() {
    let document: Value = serde_json::from_str(super::http::document()).unwrap();
    let operations =
        document["paths"].as_object().unwrap().values().flat_map(|path| path.as_object().unwrap().values());
    for parameter in operations.flat_map(|operation| operation["parameters"].as_array()).flatten() {
        let name = parameter["name"].as_str().unwrap();
        let is_text = parameter["in"] == "query" && parameter["schema"]["type"] == "string";
        assert!(
            !is_text || ["players", "rules", "expect"].contains(&name) || read(name, "12") == Ok("12".into()),
            "{name}"
        );
    }
}
