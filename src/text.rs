//! Seeds, entropies and names: text that is cleaned once, on its way in.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::json::{self, FromJson, MAX_SAFE_INTEGER, Mistake};
use crate::printable::{printable, shortened};

/// Trimmed, in NFC, free of control characters, and 1 to `MAX` code points long.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Text<const MAX: usize>(Arc<str>);

pub type Name = Text<64>;
pub type Entropy = Text<256>;
pub type Seed = Text<256>;
pub type Title = Text<256>;

impl<const MAX: usize> Text<MAX> {
    pub fn clean(text: &str) -> Result<Self, Mistake> {
        let text = text.trim();
        let text: Cow<str> = if text.is_ascii() { text.into() } else { text.nfc().collect() };
        if let Some(control) = text.chars().find(|character| character.is_control()) {
            return Err(Mistake::new(format!("remove the control character U+{:04X}", u32::from(control))));
        }
        match text.chars().count() {
            length if (1..=MAX).contains(&length) => Ok(Self(text.into())),
            length => Err(Mistake::new(format!("expected 1 to {MAX} characters after trimming, found {length}"))),
        }
    }

    /// Reads text from a log, where it must be clean already.
    pub fn already_clean(value: &Value) -> Result<Self, Mistake> {
        let text = Self::from_json(value)?;
        if value == text.as_str() { Ok(text) } else { Err(Mistake::expected("text that is trimmed and in NFC", value)) }
    }

    pub fn clean_or_null(value: &Value) -> Result<Option<Self>, Mistake> {
        (!value.is_null()).then(|| Self::already_clean(value)).transpose()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Name {
    /// Reads the name of someone who is sitting down. The format asks less, so a log may hold one that this refuses.
    pub fn given(value: &Value) -> Result<Self, Mistake> {
        let name = Self::from_json(value)?;
        if name.0.chars().any(leaves_a_mark) {
            return Ok(name);
        }
        let found = shortened(&name.0.escape_unicode().to_string());
        Err(Mistake::new(format!("expected a name that can be seen, found only invisible characters: {found}")))
    }
}

fn leaves_a_mark(character: char) -> bool {
    // These take up room and still show nothing: a Hangul filler, blank Braille, annotation marks and a null note head.
    let is_blank = matches!(character, '\u{115f}' | '\u{2800}' | '\u{fff9}'..='\u{fffb}' | '\u{1d159}');
    character.width() > Some(0) && !character.is_whitespace() && !is_blank
}

impl<const MAX: usize> FromJson for Text<MAX> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        Self::clean(value.as_str().ok_or_else(|| Mistake::expected("a string", value))?)
    }
}

/// For people to read; [`Text::as_str`] is exact.
impl<const MAX: usize> fmt::Display for Text<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

/// A seed as a caller may give it: text, or a number that JavaScript would not have rounded.
#[derive(Clone, Debug)]
pub struct GivenSeed(pub Seed);

impl FromJson for GivenSeed {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        if value.is_string() {
            return Seed::from_json(value).map(Self);
        }
        let number = json::whole(value, 0..=MAX_SAFE_INTEGER).map_err(|_| {
            Mistake::expected(format_args!("a string, or a whole number from 0 to {MAX_SAFE_INTEGER}"), value)
        })?;
        Seed::clean(&number.to_string()).map(Self)
    }
}

json::keyword_enum! {
    /// The language of a transcript.
    #[derive(Default)]
    pub enum Lang {
        /// English.
        #[default]
        En = "en",
        /// Japanese.
        Ja = "ja",
    }
    read by language_of
}

/// Takes a browser's `ja-JP` and a shell's `ja_JP.UTF-8` too.
fn language_of(tag: &Value, languages: &[(&str, Lang)]) -> Result<Lang, Mistake> {
    let language = tag.as_str().and_then(|tag| Some(json::narrow(tag).split_once(['-', '_'])?.0.into()));
    json::typed_word(language.as_ref().unwrap_or(tag), languages)
}

#[cfg(test)]
#[test]
fn the_unicode_tables_are_those_that_stored_text_was_cleaned_with() {
    assert_eq!(unicode_normalization::UNICODE_VERSION, (18, 0, 0));
}
