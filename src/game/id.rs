//! The ids that this server gives its games.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::json::{FromJson, Mistake};

/// Crockford's base 32, which has no two characters that look alike. An id has 100 random bits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A game's id. It cannot be guessed, and reading needs no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(value_type = String))]
pub struct GameId([u8; Self::LEN]);

impl GameId {
    pub const LEN: usize = 20;

    pub fn from_random(bytes: [u8; Self::LEN]) -> Self {
        Self(bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }

    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let bytes: [u8; Self::LEN] = text.as_ref().try_into().ok()?;
        bytes.iter().all(|byte| ALPHABET.binary_search(byte).is_ok()).then_some(Self(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for GameId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl FromJson for GameId {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        value.as_str().and_then(Self::parse).ok_or_else(|| Mistake::expected("a game's id", value))
    }
}
