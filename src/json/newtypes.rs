//! Small types that own their range and their spelling.

use serde::Serialize;
use serde_json::Value;

use super::{FromJson, Mistake, whole};

/// A whole number within bounds, where the number needs no name of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Within<const MIN: usize, const MAX: usize>(usize);

impl<const MIN: usize, const MAX: usize> Within<MIN, MAX> {
    pub const LEAST: Self = Self(MIN);
    pub const MOST: Self = Self(MAX);

    pub fn get(self) -> usize {
        self.0
    }
}

impl<const MIN: usize, const MAX: usize> FromJson for Within<MIN, MAX> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        whole(value, MIN..=MAX).map(Self)
    }
}

/// Declares an enum that JSON spells as one of a few words. `read by` takes over from the exact reader.
macro_rules! keyword_enum {
    (reader) => { $crate::json::word };
    (reader $reader:expr) => { $reader };
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:path),+)])?
        $(#[schema($($schema:tt)+)])?
        pub enum $name:ident { $($(#[$meta:meta])* $variant:ident = $word:tt,)+ }
        $(read by $reader:expr)?
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $(#[derive($($derive),+)])?
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema) $(, schema($($schema)+))?)]
        #[non_exhaustive]
        pub enum $name { $($(#[$meta])* #[serde(rename = $word)] $variant,)+ }

        impl $name {
            pub(crate) const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant),)+];

            /// Every value, in order.
            #[allow(dead_code, reason = "not every enum is listed")]
            pub fn all() -> impl Iterator<Item = Self> {
                Self::WORDS.iter().map(|&(_, value)| value)
            }

            /// How JSON spells it.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }
        }

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                $crate::json::keyword_enum!(reader $($reader)?)(value, Self::WORDS)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::json::Mistake;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::json::FromJson::from_json(&word.into())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

/// Declares a whole number within fixed bounds. Only its own module can make one unchecked.
macro_rules! whole_number {
    ($(#[doc = $doc:literal])+ pub struct $name:ident($vis:vis $inner:ty) in $min:tt..=$max:tt) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(value_type = usize, minimum = $min, maximum = $max))]
        pub struct $name($vis $inner);

        #[allow(dead_code, reason = "not every number is made and taken apart")]
        impl $name {
            #[doc = concat!("`None` unless `number` is from ", $min, " to ", $max, ".")]
            pub const fn new(number: $inner) -> Option<Self> {
                if matches!(number, $min..=$max) { Some(Self(number)) } else { None }
            }

            /// The bare number.
            pub const fn get(self) -> $inner {
                self.0
            }

            /// Every one that there can be, ascending.
            pub fn all() -> impl Iterator<Item = Self> {
                ($min..=$max).map(Self)
            }
        }

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                $crate::json::whole(value, $min..=$max).map(Self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                $crate::json::FromJson::from_json(&<$inner>::deserialize(reader)?.into()).map_err(serde::de::Error::custom)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

/// Declares a fixed number of bytes, spelled in lower-case hex.
macro_rules! hex_bytes {
    ($(#[doc = $doc:literal])+ pub struct $name:ident([u8; $len:literal]) matching $pattern:tt) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(value_type = String, pattern = $pattern))]
        pub struct $name(pub(crate) [u8; $len]);

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                let text = value.as_str().filter(|text| text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')));
                let bytes = text.and_then(|text| const_hex::decode_to_array(text).ok());
                bytes.map(Self).ok_or_else(|| {
                    $crate::json::Mistake::expected(format_args!("{} lower-case hex digits", $len * 2), value)
                })
            }
        }

        /// Reads hex as people paste it: in either case, and perhaps in quotes or over two lines.
        impl std::str::FromStr for $name {
            type Err = $crate::json::Mistake;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::json::FromJson::from_json(&$crate::json::as_pasted(text).into())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(const_hex::Buffer::<$len>::new().format(&self.0))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(const_hex::Buffer::<$len>::new().format(&self.0))
            }
        }
    };
}

pub(crate) use {hex_bytes, keyword_enum, whole_number};
