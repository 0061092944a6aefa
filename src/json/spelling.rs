//! Values written as bare text, as a query or a command line has them.

use serde_json::Value;

use super::{Mistake, parse};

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
        let parsed = || parse(text.as_bytes()).map_err(|error| Mistake::new(error.to_string()));
        match self {
            Self::Verbatim => Ok(text.into()),
            _ if text.trim_start().starts_with(['[', '{']) => parsed(),
            Self::Digits => Ok(text.into()),
            Self::Commas if text.contains(',') => Ok(text.split(',').collect()),
            Self::Commas | Self::Plain => {
                Ok(parsed().ok().filter(|value| value.is_number() || value.is_boolean()).unwrap_or_else(|| text.into()))
            }
        }
    }
}
