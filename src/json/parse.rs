//! From bytes, however they were saved, to a JSON tree that can mean only one thing.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::de::StrRead;
use serde_json::error::Category;
use serde_json::{Map, Value};

use super::{Mistake, stray};
use crate::printable::quoted;

/// The format's limit for a record, and ours for any file.
pub const MAX_FILE_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 32;
/// These bound the tree's memory, of which an object takes most. No sound record has as many of either.
const MAX_VALUES: usize = 500_000;
const MAX_OBJECTS: usize = 65_000;
/// The largest whole number that every JSON reader keeps exactly.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is past the size of any record.
    #[error("it is larger than 4 MiB, the limit for a record")]
    TooLarge,
    /// It is not JSON.
    #[error(transparent)]
    Json(#[from] ParseError),
    /// It is JSON, but not of the kind that was wanted.
    #[error(transparent)]
    Invalid(#[from] Mistake),
}

/// Why some bytes are not JSON that can mean only one thing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// Nothing, or only white space.
    #[error("it is empty, and JSON was expected")]
    Empty,
    /// Not JSON at all.
    #[error("{0}")]
    Syntax(String),
    /// JSON, but with a duplicate member or past a limit.
    #[error("{0}")]
    Unacceptable(String),
}

pub fn parse_file(bytes: &[u8]) -> Result<Value, ReadError> {
    if bytes.len() > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(parse(bytes)?) }
}

/// Reads a file of one value or more, such as JSON Lines. The limits are for the whole file.
#[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only the command reads such files"))]
pub fn parse_sequence(bytes: &[u8]) -> Result<Vec<Value>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    Ok(read_text(bytes, |tree, reader| {
        let mut values = Vec::new();
        while reader.end().is_err() {
            values.push(tree.deserialize(&mut *reader)?);
        }
        Ok(values)
    })?)
}

/// `2.0` comes out as `2`.
pub fn parse(bytes: &[u8]) -> Result<Value, ParseError> {
    read_text(bytes, |tree, reader| tree.deserialize(&mut *reader).and_then(|value| reader.end().map(|()| value)))
}

fn read_text<T>(
    bytes: &[u8],
    read: impl FnOnce(Tree, &mut serde_json::Deserializer<StrRead>) -> serde_json::Result<T>,
) -> Result<T, ParseError> {
    let text = decode(bytes)?;
    if text.trim().is_empty() {
        return Err(ParseError::Empty);
    }
    let mut reader = serde_json::Deserializer::from_str(&text);
    let tree = Tree { depth: 0, values: &Cell::new(0), objects: &Cell::new(0) };
    read(tree, &mut reader).map_err(|error| match error.classify() {
        Category::Data => ParseError::Unacceptable(error.to_string()),
        Category::Eof => ParseError::Syntax(format!(
            "the JSON stops short at line {} column {}; it may have been cut off",
            error.line(),
            error.column()
        )),
        Category::Syntax | Category::Io => {
            ParseError::Syntax(match stray::cause(&text, error.line(), error.column()) {
                Some(cause) => format!("not valid JSON at line {} column {}: {cause}", error.line(), error.column()),
                None => format!("not valid JSON: {error}"),
            })
        }
    })
}

/// The encoding that docs/format.md fixes for text that begins so, unless it has a byte-order mark.
pub fn default_encoding(start: &[u8]) -> Result<&'static Encoding, ParseError> {
    match start {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(ParseError::Syntax("it is UTF-32; save it as UTF-8 or UTF-16".into()))
        }
        [0, ..] => Ok(UTF_16BE),
        [_, 0, ..] => Ok(UTF_16LE),
        _ => Ok(UTF_8),
    }
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let (text, encoding, is_broken) = default_encoding(bytes)?.decode(bytes);
    if !is_broken {
        return Ok(text);
    }
    let (sound, rest) = text.split_once(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    let line = sound.split('\n').count();
    Err(ParseError::Syntax(if encoding != UTF_8 {
        format!("the UTF-16 has half a character on line {line}; it may have been cut off")
    } else if rest.is_empty() {
        format!("the text stops inside a character on line {line}; it may have been cut off")
    } else {
        format!("line {line} is not UTF-8; save the JSON as UTF-8 or UTF-16")
    }))
}

/// Builds a [`Value`] as serde_json would, but within limits and refusing duplicate members.
#[derive(Clone, Copy)]
struct Tree<'a> {
    depth: usize,
    values: &'a Cell<usize>,
    objects: &'a Cell<usize>,
}

impl Tree<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format_args!("the JSON nests deeper than {MAX_DEPTH} levels")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

fn count<E: de::Error>(so_far: &Cell<usize>, most: usize, what: &str) -> Result<(), E> {
    if so_far.replace(so_far.get() + 1) == most {
        return Err(E::custom(format_args!("the JSON has more than {most} {what}")));
    }
    Ok(())
}

impl<'de> DeserializeSeed<'de> for Tree<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        count(self.values, MAX_VALUES, "values")?;
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Tree<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        let is_whole = value.fract() == 0.0 && value.abs() <= MAX_SAFE_INTEGER as f64;
        Ok(if is_whole { (value as i64).into() } else { value.into() })
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        count(self.objects, MAX_OBJECTS, "objects")?;
        let mut members = Map::new();
        while let Some(name) = access.next_key::<String>()? {
            if members.contains_key(&name) {
                return Err(de::Error::custom(format_args!("the member {} is given twice", quoted(&name))));
            }
            members.insert(name, access.next_value_seed(inner)?);
        }
        Ok(members.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn refusal(bytes: &[u8]) -> String {
        parse(bytes).unwrap_err().to_string()
    }

    #[test]
    fn every_encoding_reads_the_same() {
        let text = "{\"seed\":\r\n \"桜🌸\", \"first\": 2.0}";
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(parse(bytes).unwrap(), json!({"seed": "桜🌸", "first": 2}));
            }
        }
    }

    #[test]
    fn a_refusal_names_the_cause_and_the_line() {
        assert!(refusal(b"{\n\"a\": [1,").contains("stops short at line 2"));
        assert!(refusal(b"{\"a\": 1,\n\"a\": 1}").contains("\"a\" is given twice at line 2"));
        assert!(refusal(b"{\n\"a\": \"\xe9 \"}").contains("line 2 is not UTF-8"));
        assert!(refusal(b"{\"a\": \"\xe6\xa1").contains("inside a character"));
        assert!(refusal(b"\xff\xfe{\0}").contains("half a character"));
        assert!(refusal(b"\"\\ud800\"").contains("not valid JSON"));
        assert!(refusal(b"\xff\xfe\0\0{\0\0\0}\0\0\0").contains("UTF-32"));
        assert!(refusal(b" \n").contains("empty"));
    }

    #[test]
    fn what_strays_into_a_file_is_named() {
        let cases = [
            ("// for the lobby\n{}", "line 1 column 1: JSON has no comments"),
            ("{\"seed\": \"桜\", // why\r\n\"a\": 1}", "no comments"),
            ("{\"a\": 1 /* why */}", "no comments"),
            ("{}\n# why", "line 2 column 1: JSON has no comments"),
            ("```json\n{}\n```", "Markdown code fence"),
            ("Try this:\n\n  ```\n{}\n```\n", "Markdown code fence"),
            ("{“a”: 1}", "straight double quotes"),
            ("{'a': 1}", "straight double quotes"),
            ("{\"a\": ３}", "full-width"),
            ("[\"あ\"、\"べ\"]", "full-width"),
            ("{\n\u{a0}\"a\": 1}", "line 2 column 1: there is an invisible character"),
            ("{}\n{}\n", "a second value"),
            ("HTTP/1.1 200 OK\r\n\r\n{}", "HTTP's headers"),
            ("\n<!doctype html>", "HTML"),
            ("{\"a\": 1,}", "trailing comma"),
            ("[-Infinity]", "finite numbers"),
            ("{\"finish\": True}", "from another language"),
            ("\"it\\'s\"", "invalid escape"),
            ("\"a\n# b\"", "control character"),
            ("[{} {}]", "expected `,` or `]`"),
        ];
        for (text, cause) in cases {
            assert!(refusal(text.as_bytes()).contains(cause), "{text}: {}", refusal(text.as_bytes()));
        }
        assert_eq!(parse(b"\"// ``` #\"").unwrap(), "// ``` #");
    }

    #[test]
    fn depth_and_size_are_bounded() {
        let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
        assert!(parse(nested(32).as_bytes()).is_ok());
        assert!(refusal(nested(33).as_bytes()).contains("deeper than 32"));
        assert!(refusal(format!("[{}0]", "0,".repeat(MAX_VALUES)).as_bytes()).contains("more than 500000 values"));
        assert!(refusal(format!("[{}{{}}]", "{},".repeat(MAX_OBJECTS)).as_bytes()).contains("more than 65000 objects"));
    }
}
