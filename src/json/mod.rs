//! JSON in and out: the one place that reads bytes, checks values and writes the canonical form.

mod input;
mod mistake;
mod newtypes;
mod parse;
mod read;
mod spelling;
mod stray;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

pub use input::Input;
pub(crate) use input::{input, member};
pub use mistake::Mistake;
pub use newtypes::Within;
pub(crate) use newtypes::{hex_bytes, keyword_enum, whole_number};
pub use parse::{MAX_FILE_BYTES, MAX_SAFE_INTEGER, ParseError, ReadError, default_encoding, parse, parse_file};
pub use read::{FromJson, Members, list, object, one_of, whole, word};
pub use spelling::{COMMAS, as_pasted, narrow};

/// The canonical JSON (RFC 8785) of `value`.
pub fn canonical(value: &impl Serialize) -> String {
    serde_json_canonicalizer::to_string(value).expect("our values have string keys and finite numbers")
}

/// The canonical JSON of an object. Most need no sorting or rounding, which takes several times as long as the rest.
pub fn canonical_object(members: &BTreeMap<&String, &Value>) -> String {
    if members.iter().all(|(name, value)| is_plain_member(name, value)) { compact(members) } else { canonical(members) }
}

fn is_plain_member(name: &str, value: &Value) -> bool {
    name.is_ascii() && is_plain(value)
}

fn is_plain(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(_) | Value::String(_) => true,
        Value::Number(number) => number.as_u64().is_some_and(|number| number <= MAX_SAFE_INTEGER),
        Value::Array(items) => items.iter().all(is_plain),
        Value::Object(members) => {
            members.keys().is_sorted() && members.iter().all(|(name, value)| is_plain_member(name, value))
        }
    }
}

/// Plain JSON on one line. For strings, whole numbers and lists of them it is canonical too.
pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our values have string keys")
}

/// `value` as a JSON tree.
pub fn tree(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our values have string keys")
}

#[cfg(test)]
#[test]
fn an_object_has_one_canonical_form() {
    let every_escape: String = ('\0'..='\u{ff}').chain(['\u{2028}', '🌸']).collect();
    for value in [
        serde_json::json!({"b": [1, null, {"z": true, "a": every_escape}], "a": MAX_SAFE_INTEGER}),
        serde_json::json!({"a": [u64::MAX]}),
        serde_json::json!({"a": {"b": 1e21}}),
        serde_json::json!({"a": {"\u{ff61}": 1, "🌸": 2}}),
        serde_json::json!({"\u{ff61}": 1, "🌸": 2}),
    ] {
        assert_eq!(canonical_object(&value.as_object().unwrap().iter().collect()), canonical(&value));
    }
}
