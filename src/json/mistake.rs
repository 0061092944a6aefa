//! What a reader says when it refuses.

use std::fmt;

use serde_json::Value;

use crate::printable::{quoted, shortened};

/// What is wrong with some input, and where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// A JSON Pointer (RFC 6901) to the member at fault; empty for the whole input.
    pub pointer: String,
    /// What was expected and what was found, in words that are safe to print.
    pub problem: String,
}

impl Mistake {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { pointer: String::new(), problem: problem.into() }
    }

    pub(crate) fn expected(what: impl fmt::Display, found: &Value) -> Self {
        Self::new(format!("expected {what}, found {}", describe(found)))
    }

    /// Puts the mistake inside a member or item, as it travels outward.
    pub(crate) fn at(mut self, key: impl fmt::Display) -> Self {
        let key = shortened(&key.to_string()).replace('~', "~0").replace('/', "~1");
        self.pointer = format!("/{key}{}", self.pointer);
        self
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.pointer.as_str() {
            "" => f.write_str(&self.problem),
            pointer => write!(f, "{pointer}: {}", self.problem),
        }
    }
}

impl std::error::Error for Mistake {}

/// A value in a few words that are safe to print.
fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) if items.is_empty() => "an empty list".into(),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "an object".into(),
        plain => plain.to_string(),
    }
}
