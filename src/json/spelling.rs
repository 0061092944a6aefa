//! Values written as bare text, as a query or a command line has them, and as a Japanese keyboard types them.

use serde_json::Value;

use super::{Mistake, parse};

/// What separates the items of a typed list. `・` does not, because it stands inside names.
pub const COMMAS: [char; 4] = [',', '、', '，', '､'];

#[derive(Clone, Copy, Default)]
pub enum Spelling {
    /// JSON, except that a word needs no quotes.
    #[default]
    Plain,
    /// Text, even when it looks like a number or a list.
    Verbatim,
    /// A JSON list, or else text, even when it looks like a number.
    Digits,
    /// Plain, or words separated by commas.
    Commas,
}

impl Spelling {
    /// The JSON that `text` stands for.
    pub fn read(self, text: &str) -> Result<Value, Mistake> {
        let parsed = |text: &str| parse(text.as_bytes()).map_err(|error| Mistake::new(error.to_string()));
        match self {
            Self::Verbatim => Ok(text.into()),
            _ if text.trim_start().starts_with(['[', '{']) => parsed(text),
            Self::Digits => Ok(text.into()),
            Self::Commas if text.contains(COMMAS) => Ok(text.split(COMMAS).collect()),
            Self::Commas | Self::Plain => {
                let word = narrow(text);
                Ok(parsed(&word).ok().filter(|value| value.is_number() || value.is_boolean()).unwrap_or(word.into()))
            }
        }
    }
}

/// `text` with full-width letters, digits, signs and spaces as ASCII. NFKC would also make `3²` thirty-two.
pub fn narrow(text: &str) -> String {
    let narrowed = |character| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        other => other,
    };
    text.chars().map(narrowed).collect()
}

/// An id without what copying or typing adds to it: capitals, width, line breaks, quotes and a sentence's punctuation.
pub fn as_pasted(text: &str) -> String {
    let mut id = narrow(text).to_lowercase();
    id.retain(|character| !character.is_whitespace());
    id.trim_matches(|character: char| !character.is_alphanumeric()).into()
}
