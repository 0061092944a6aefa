//! JSON in and out: the one place that reads bytes, checks values and writes the canonical form.

mod canonical;
mod input;
mod mistake;
mod newtypes;
pub(crate) mod parse;
mod read;
mod spelling;
#[cfg(feature = "server")]
pub(crate) mod splice;
mod stray;

use serde::Serialize;
use serde_json::Value;

pub use canonical::canonical;
pub use input::Input;
pub(crate) use input::{input, member};
pub use mistake::Mistake;
pub use newtypes::Within;
pub(crate) use newtypes::{hex_bytes, keyword_enum, whole_number};
pub use parse::{MAX_SAFE_INTEGER, ParseError, ReadError, parse, parse_file};
pub use read::{FromJson, Members, list, object, one_of, typed_word, whole, word};
pub use spelling::{COMMAS, as_pasted, narrow};

/// Plain JSON on one line. For strings, whole numbers and lists of them it is canonical too.
pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our values have string keys")
}

/// `value` as a JSON tree.
pub fn tree(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("our values have string keys")
}
