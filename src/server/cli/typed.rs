//! Options as people type them.

use std::str::FromStr;

use crate::json;

/// Reads a number or a keyword, also in full-width characters.
pub fn typed<T: FromStr>(text: &str) -> Result<T, T::Err> {
    json::narrow(text).trim().parse()
}
