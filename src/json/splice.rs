//! Setting one member in a file of JSON, while every other byte stays as its author saved it.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::value::RawValue;

use super::parse::{ParseError, default_encoding};

/// A file's text, and how it was saved. A byte-order mark stays in the text.
pub struct Document {
    text: String,
    encoding: &'static Encoding,
}

/// Text that takes the place of a part of a [`Document`].
pub struct Splice {
    place: Range<usize>,
    text: String,
}

impl Document {
    /// Only for bytes that have been parsed.
    pub fn new(bytes: &[u8]) -> Result<Self, ParseError> {
        let unmarked = default_encoding(bytes)?;
        let encoding = Encoding::for_bom(bytes).map_or(unmarked, |(marked, _)| marked);
        Ok(Self { text: encoding.decode_without_bom_handling(bytes).0.into(), encoding })
    }

    /// Its values, one after another.
    pub fn values(&self) -> serde_json::Result<Vec<&RawValue>> {
        serde_json::Deserializer::from_str(self.text.trim_start_matches('\u{feff}')).into_iter().collect()
    }

    /// Sets a member of `object`, which is a part of this document and has other members. A new member goes last.
    pub fn set(&self, object: &RawValue, name: &str, value: &impl Serialize) -> serde_json::Result<Splice> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(object.get())?;
        let inside = object.get().trim_start_matches('{');
        let gap = &inside[..inside.len() - inside.trim_start().len()];
        let value = laid_out(value, gap)?;
        if let Some(old) = members.get(name) {
            return Ok(Splice { place: self.place_of(old), text: value });
        }
        let end = members.values().map(|member| self.place_of(member).end).max().unwrap_or_default();
        let space = if gap.is_empty() { "" } else { " " };
        Ok(Splice { place: end..end, text: format!(",{gap}\"{name}\":{space}{value}") })
    }

    /// The file's bytes with these splices, which are in the order of their places.
    pub fn spliced(&self, splices: &[Splice]) -> Vec<u8> {
        let mut text = self.text.clone();
        for splice in splices.iter().rev() {
            text.replace_range(splice.place.clone(), &splice.text);
        }
        // encoding_rs does not write UTF-16.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into()
        }
    }

    fn place_of(&self, part: &RawValue) -> Range<usize> {
        let start = part.get().as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.get().len()
    }
}

/// `gap` is the white space before an object's first member, which shows its line ending and its indentation.
fn laid_out(value: &impl Serialize, gap: &str) -> serde_json::Result<String> {
    let Some(last_break) = gap.rfind(['\n', '\r']) else { return serde_json::to_string(value) };
    let indent = &gap[last_break + 1..];
    let ending = if gap.contains("\r\n") { "\r\n" } else { &gap[last_break..=last_break] };
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(indent.as_bytes());
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))?;
    Ok(String::from_utf8_lossy(&bytes).replace('\n', &format!("{ending}{indent}")))
}
