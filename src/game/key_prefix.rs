//! A public key as people pass it on: whole, or the start of it that the page shows.

use std::str::FromStr;

use super::{PublicKey, Receipt, Record};
use crate::json::{Mistake, narrow};

/// Few enough to read aloud, and too many for anyone to find another key that begins with them.
const FEWEST_DIGITS: usize = 20;
const ALL_DIGITS: usize = 64;

/// A public key's hex digits: all 64, or at least the first 20.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyPrefix(String);

impl KeyPrefix {
    /// The keys that any of `prefixes` names, among those that claim to have signed a record or a receipt for it.
    pub fn keys(prefixes: &[Self], record: &Record, receipt: Option<&Receipt>) -> Vec<PublicKey> {
        let heads = record.receipt.iter().chain(receipt).flat_map(|receipt| &receipt.heads);
        let claimed = heads.map(|head| head.signature.key).chain(record.signer());
        claimed.filter(|key| prefixes.iter().any(|prefix| key.to_string().starts_with(&prefix.0))).collect()
    }
}

/// Reads digits in either case or width, however they were grouped or quoted.
impl FromStr for KeyPrefix {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let mut digits = narrow(text).to_lowercase();
        digits.retain(char::is_alphanumeric);
        let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_hex && (FEWEST_DIGITS..=ALL_DIGITS).contains(&digits.len()) {
            return Ok(Self(digits));
        }
        let wanted =
            format!("a key's {ALL_DIGITS} hex digits, or its first {FEWEST_DIGITS} (in quotes if they have spaces)");
        Err(Mistake::expected(wanted, &text.into()))
    }
}
