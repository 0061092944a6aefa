//! JSON in and out: the one place that reads bytes, checks values and writes the canonical form.

mod mistake;
mod newtypes;
mod objects;
mod parse;
mod read;
mod schema;
mod spelling;
mod stray;

use serde::Serialize;

pub use mistake::Mistake;
pub use newtypes::Within;
pub(crate) use newtypes::{hex_bytes, keyword_enum, whole_number};
pub use objects::Input;
pub(crate) use objects::{first, input, member, output};
pub use parse::{MAX_FILE_BYTES, MAX_SAFE_INTEGER, ParseError, ReadError, default_encoding, parse, parse_file};
pub use read::{FromJson, Members, list, object, one_of, whole, word};
pub use schema::{Definitions, Member, Object, Schema, integer_schema, object_schema, referent};
pub use spelling::{COMMAS, Spelling, as_pasted, narrow};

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
