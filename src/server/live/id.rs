//! The ids that this server gives its games.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use crate::json::{FromJson, Mistake};

/// Crockford's base 32, which has no two characters that look alike. An id has 100 random bits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// A game's id. It cannot be guessed, and anyone who knows it can read the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ToSchema)]
#[schema(value_type = String)]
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

    /// Finds an id alone, in a link or in a message, in either case or width.
    pub fn find(text: &str) -> Option<Self> {
        // The alphabet leaves these letters out so that they can stand for the digits that they look like.
        let plain = |character: char| match character.to_ascii_lowercase() {
            'o' => '0',
            'i' | 'l' => '1',
            other => other,
        };
        let text: String = text.nfkc().map(plain).collect();
        let from_id = text.split_once("/games/").or(text.split_once("game=")).map_or(&*text, |(_, rest)| rest);
        from_id.split(|character: char| !character.is_ascii_alphanumeric()).find_map(Self::parse)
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

#[cfg(test)]
#[test]
fn an_id_is_found_however_it_was_pasted() {
    const ID: &str = "7g2kq9xw4m1ahc8tvn0e";
    for text in [
        " 7G2KQ9XW4M1AHC8TVN0E\r\n",
        "7g2kq9xw4mlahc8tvnOe",
        "７g２kq9xw4m1ahc8tvn0ｅ",
        "「7g2kq9xw4m1ahc8tvn0e」です",
        "https://table.example/replay?game=7g2kq9xw4m1ahc8tvn0e&at=3",
        "Our game was 7g2kq9xw4m1ahc8tvn0e.",
        "<https://table.example/games/7g2kq9xw4m1ahc8tvn0e/?utm_source=line>",
    ] {
        assert_eq!(GameId::find(text), GameId::parse(ID), "{text}");
    }
    for text in ["", &ID[1..], "7g2kq9xw4m1ahc8tvn0ee", "7g2kq9xw4m1ahc8tvn0u"] {
        assert_eq!(GameId::find(text), None, "{text}");
    }
}
