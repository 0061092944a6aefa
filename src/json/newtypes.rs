//! Macros for the small types that own their parsing, their spelling and their schema.

/// Declares an enum that JSON spells as one of a few words. A word is a `tt` because utoipa
/// overlooks a rename that reaches it as a `literal`.
macro_rules! keyword_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$inner:meta])* $variant:ident = $word:tt,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        $(#[$meta])*
        pub enum $name { $($(#[$inner])* #[serde(rename = $word)] $variant,)+ }

        impl $name {
            pub const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant),)+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }
        }

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                $crate::json::word(value, Self::WORDS)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

/// Declares a whole number within fixed bounds.
macro_rules! whole_number {
    ($(#[doc = $doc:literal])+ pub struct $name:ident($inner:ty) in $min:literal..=$max:literal) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        pub struct $name(pub $inner);

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                $crate::json::whole(value, $min..=$max).map(Self)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        $crate::json::schema!($name, $crate::json::integer($min, $max).description(Some(concat!($($doc),+).trim())));
    };
}

/// Declares a fixed number of bytes, spelled in lower-case hex.
macro_rules! hex_bytes {
    ($(#[doc = $doc:literal])+ pub struct $name:ident([u8; $len:literal])) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub [u8; $len]);

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                let text = value.as_str().filter(|text| text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')));
                let bytes = text.and_then(|text| const_hex::decode_to_array(text).ok());
                bytes.map(Self).ok_or_else(|| {
                    $crate::json::Mistake::expected(format_args!("{} lower-case hex digits", $len * 2), value)
                })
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

        $crate::json::schema!(
            $name,
            $crate::json::string()
                .pattern(Some(format!("^[0-9a-f]{{{}}}$", $len * 2)))
                .description(Some(concat!($($doc),+).trim()))
        );
    };
}

/// Gives a type the OpenAPI schema that a builder makes.
macro_rules! schema {
    ($name:ty, $builder:expr) => {
        impl utoipa::ToSchema for $name {}

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $builder.into()
            }
        }
    };
}

pub(crate) use {hex_bytes, keyword_enum, schema, whole_number};

use utoipa::openapi::{ObjectBuilder, Type};

pub fn integer(min: u64, max: u64) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(min)).maximum(Some(max))
}

pub fn string() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}
