//! JSON in and out: the one place that reads bytes, checks values and writes the canonical form.

mod newtypes;
mod parse;
mod read;

pub(crate) use newtypes::{hex_bytes, keyword_enum, schema, whole_number};
pub use newtypes::{integer, string};
pub use parse::{MAX_SAFE_INTEGER, ParseError, parse};
pub use read::{FromJson, Members, Mistake, list, object, whole, word};

use serde::Serialize;

/// The canonical JSON (RFC 8785) of `value`.
pub fn canonical(value: &impl Serialize) -> String {
    serde_json_canonicalizer::to_string(value).expect("our values have string keys and finite numbers")
}

/// Plain JSON on one line. For strings, whole numbers and lists of them it is canonical too.
pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our values have string keys")
}

/// `value` as a JSON tree.
pub fn tree(value: &impl Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("our values have string keys")
}
