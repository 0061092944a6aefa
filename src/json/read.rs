//! From a JSON tree to checked types.
//!
//! Serde's derives lose the pointer to an error inside tagged and untagged enums, take a list for a
//! struct, and cannot tell a null member from a missing one. Callers need all three.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::{Mistake, narrow};
use crate::printable::quoted;

pub trait FromJson: Sized {
    fn from_json(value: &Value) -> Result<Self, Mistake>;
}

impl FromJson for bool {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        value.as_bool().ok_or_else(|| Mistake::expected("true or false", value))
    }
}

impl FromJson for u32 {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        // The bound is the type's, not the caller's, so it is named only when it is the trouble.
        if value.is_u64() {
            whole(value, 0..=u32::MAX)
        } else {
            Err(Mistake::expected("a whole number, 0 or more", value))
        }
    }
}

impl FromJson for String {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        value.as_str().map(Into::into).ok_or_else(|| Mistake::expected("a string", value))
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        if value.is_null() { Ok(None) } else { T::from_json(value).map(Some) }
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        list(value, usize::MAX, T::from_json)
    }
}

pub fn whole<T>(value: &Value, range: RangeInclusive<T>) -> Result<T, Mistake>
where
    T: TryFrom<u64> + PartialOrd + fmt::Display,
{
    let number = value.as_u64().and_then(|number| T::try_from(number).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        Mistake::expected(format_args!("a whole number from {} to {}", range.start(), range.end()), value)
    })
}

pub fn list<T>(value: &Value, most: usize, read: impl Fn(&Value) -> Result<T, Mistake>) -> Result<Vec<T>, Mistake> {
    let items = value.as_array().ok_or_else(|| Mistake::expected("a list", value))?;
    if items.len() > most {
        return Err(Mistake::expected(format_args!("a list of at most {most}"), value));
    }
    items.iter().enumerate().map(|(index, item)| read(item).map_err(|mistake| mistake.at(index))).collect()
}

/// The choice whose word `value` is.
pub fn word<T: Clone>(value: &Value, choices: &[(&str, T)]) -> Result<T, Mistake> {
    let choice = choices.iter().find(|(word, _)| value == word);
    choice.map(|(_, choice)| choice.clone()).ok_or_else(|| none_of(choices.iter().map(|&(word, _)| word.into()), value))
}

/// As [`word`], in any case or width. Not for a log, whose spelling is exact.
pub fn typed_word<T: Clone>(value: &Value, choices: &[(&str, T)]) -> Result<T, Mistake> {
    let typed = value.as_str().map(|text| narrow(text).trim().to_lowercase());
    word(&typed.into(), choices).or_else(|_| word(value, choices))
}

/// One of a few keywords, where their type has or may come to have more.
pub fn one_of<T: Copy + fmt::Display>(value: &Value, choices: &[T]) -> Result<T, Mistake> {
    let choice = choices.iter().find(|choice| *value == choice.to_string());
    choice.copied().ok_or_else(|| none_of(choices.iter().map(T::to_string), value))
}

fn none_of(words: impl Iterator<Item = String>, found: &Value) -> Mistake {
    Mistake::expected(format_args!("one of {}", words.collect::<Vec<_>>().join(", ")), found)
}

/// Reads an object, and refuses any member that `read` did not ask for.
pub fn object<T>(value: &Value, read: impl FnOnce(&mut Members) -> Result<T, Mistake>) -> Result<T, Mistake> {
    let given = value.as_object().ok_or_else(|| Mistake::expected("an object", value))?;
    let mut members = Members { given, known: Vec::with_capacity(16), has_gap: false };
    let read = read(&mut members);
    match read {
        Ok(read) => members.unknown().map_or(Ok(read), Err),
        // A missing member is often a mistyped one, so show what is there.
        Err(mut mistake) if members.has_gap && !given.is_empty() => {
            let names: Vec<_> = given.keys().take(16).map(|name| quoted(name)).collect();
            mistake.problem += &format!("; found only {}", names.join(", "));
            Err(mistake)
        }
        Err(mistake) => Err(mistake),
    }
}

pub struct Members<'a> {
    given: &'a Map<String, Value>,
    known: Vec<&'static str>,
    has_gap: bool,
}

impl Members<'_> {
    /// A member that must be there, though it may be null if `T` is an `Option`.
    pub fn required<T: FromJson>(&mut self, name: &'static str) -> Result<T, Mistake> {
        self.required_with(name, T::from_json)
    }

    pub fn required_with<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&Value) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        self.known.push(name);
        let Some(value) = self.given.get(name) else {
            self.has_gap = true;
            return Err(Mistake::new("this is required").at(name));
        };
        read(value).map_err(|mistake| mistake.at(name))
    }

    /// A member that may be left out or null.
    pub fn optional_with<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&Value) -> Result<T, Mistake>,
    ) -> Result<Option<T>, Mistake> {
        self.known.push(name);
        let value = self.given.get(name).filter(|value| !value.is_null());
        value.map(read).transpose().map_err(|mistake| mistake.at(name))
    }

    pub fn one_of<T: Copy + fmt::Display>(&mut self, name: &'static str, choices: &[T]) -> Result<T, Mistake> {
        self.required_with(name, |value| one_of(value, choices))
    }

    fn unknown(&self) -> Option<Mistake> {
        let name = self.given.keys().find(|name| !self.known.contains(&name.as_str()))?;
        let allowed = match self.known[..] {
            [] => "none is".into(),
            [only] => format!("only {only} is"),
            _ => format!("{} are", self.known.join(", ")),
        };
        Some(Mistake::new(format!("{} is unknown here; {allowed} allowed", quoted(name))).at(name))
    }
}

#[cfg(test)]
#[test]
fn the_members_that_are_allowed_are_listed_in_good_grammar() {
    let refusal = |known: &[&'static str]| {
        let read =
            |members: &mut Members| known.iter().try_for_each(|name| members.optional_with(name, |_| Ok(())).map(drop));
        object(&serde_json::json!({"x": 1}), read).unwrap_err().problem
    };
    assert_eq!(refusal(&[]), "\"x\" is unknown here; none is allowed");
    assert_eq!(refusal(&["after"]), "\"x\" is unknown here; only after is allowed");
    assert_eq!(refusal(&["after", "wait"]), "\"x\" is unknown here; after, wait are allowed");
}
