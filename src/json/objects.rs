//! Macros that declare a JSON object once: as a struct, its reader or writer, and its schema.
//!
//! In both, `as "Name"` renames the schema, `as Type` gives a member the schema of another type,
//! and `#[schema(keyword = value)]` adds a keyword to a member's schema.

use super::{Members, Mistake, Object, Spelling};

/// An object that comes in.
pub trait Input: Object + Sized {
    /// Reads its members from an object that may have others.
    fn read_members(members: &mut Members) -> Result<Self, Mistake>;

    /// How the member of this name is spelled as bare text, if there is one.
    fn spelling(name: &str) -> Option<Spelling>;
}

/// Declares an object that comes in. Its members are read in order, and any other is refused.
///
/// A member may be left out or null if it is an `Option` or has `= default`, and `=> reader` takes
/// over from its type's reader. Both can use the members above. `#[json(flatten)]` takes in the
/// members of another input, and `then check` at the end judges the whole.
macro_rules! input {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:path),+)])?
        $vis:vis struct $name:ident $(as $schema_name:literal)? {$(
            $(#[doc = $member_doc:literal])*
            $(#[json($mode:ident)])?
            $(#[serde($($serde:tt)+)])?
            $(#[schema($($keyword:ident = $value:expr),+)])?
            $member_vis:vis $member:ident: $type:ty $(as $shown:ty)? $(= $default:expr)? $(=> $reader:expr)?,
        )*}
        $(then $check:expr)?
    ) => {
        $(#[doc = $doc])*
        $(#[derive($($derive),+)])?
        $vis struct $name {$(
            $(#[doc = $member_doc])*
            $(#[serde($($serde)+)])?
            $member_vis $member: $type,
        )*}

        #[allow(unused_variables, reason = "an object may have no members")]
        impl $crate::json::Input for $name {
            fn read_members(members: &mut $crate::json::Members) -> Result<Self, $crate::json::Mistake> {
                $(let $member: $type = $crate::json::member!(
                    read $($mode)?: members,
                    $member,
                    $crate::json::first!($(Some($default),)? <$type as $crate::json::Schema>::when_absent()),
                    $crate::json::first!($($reader,)? $crate::json::FromJson::from_json)
                );)*
                Ok(Self { $($member),* })
            }

            fn spelling(name: &str) -> Option<$crate::json::Spelling> {
                None$(.or($crate::json::member!(spelling $($mode)?: name, $member, $($shown,)? $type)))*
            }
        }

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                $crate::json::object(value, <Self as $crate::json::Input>::read_members)$(.and_then($check))?
            }
        }

        #[allow(unused_variables, reason = "an object may have no members")]
        impl $crate::json::Object for $name {
            fn members(definitions: &mut $crate::json::Definitions) -> Vec<$crate::json::Member> {
                std::iter::empty()$(.chain($crate::json::member!(describe $($mode)?: definitions, $type, {
                    type Shown = $crate::json::first!(type $($shown,)? $type);
                    type Given = $crate::json::member!(given Shown $(, $default)?);
                    let schema = <Given as $crate::json::Schema>::schema(definitions);
                    $crate::json::Member::new($crate::json::member!(name $member), &[$($member_doc),*], schema)
                        .required_if(<Given as $crate::json::Schema>::when_absent().is_none())
                        $($(.with(stringify!($keyword), $value))+)?
                })))*.collect()
            }
        }

        impl $crate::json::Schema for $name {
            fn schema(definitions: &mut $crate::json::Definitions) -> serde_json::Value {
                let mut schema = $crate::json::object_schema(<Self as $crate::json::Object>::members(definitions));
                schema["additionalProperties"] = false.into();
                definitions.define($crate::json::first!($($schema_name,)? stringify!($name)), &[$($doc),*], schema)
            }
        }
    };
}

/// Declares an object that goes out. Every member is there, if only as null, unless serde skips it.
macro_rules! output {
    (
        $(#[doc = $doc:literal])*
        #[derive($($derive:path),+)]
        $vis:vis struct $name:ident $(as $schema_name:literal)? {$(
            $(#[doc = $member_doc:literal])*
            $(#[serde($mode:ident $(= $argument:tt)?)])?
            $member_vis:vis $member:ident: $type:ty $(as $shown:ty)?,
        )+}
    ) => {
        $(#[doc = $doc])*
        #[derive($($derive,)+ serde::Serialize)]
        #[non_exhaustive]
        $vis struct $name {$(
            $(#[doc = $member_doc])*
            $(#[serde($mode $(= $argument)?)])?
            $member_vis $member: $type,
        )+}

        impl $crate::json::Object for $name {
            fn members(definitions: &mut $crate::json::Definitions) -> Vec<$crate::json::Member> {
                std::iter::empty()$(.chain($crate::json::member!(describe $($mode)?: definitions, $type, {
                    let schema = <$crate::json::first!(type $($shown,)? $type) as $crate::json::Schema>::schema(definitions);
                    $crate::json::Member::new(stringify!($member), &[$($member_doc),*], schema)
                })))+.collect()
            }
        }

        impl $crate::json::Schema for $name {
            fn schema(definitions: &mut $crate::json::Definitions) -> serde_json::Value {
                let schema = $crate::json::object_schema(<Self as $crate::json::Object>::members(definitions));
                definitions.define($crate::json::first!($($schema_name,)? stringify!($name)), &[$($doc),*], schema)
            }
        }
    };
}

/// The parts of `input!` and `output!` that depend on a member's attributes.
macro_rules! member {
    (name $member:ident) => { stringify!($member).trim_start_matches("r#") };

    (given $type:ty) => { $type };
    (given $type:ty, $default:expr) => { Option<$type> };

    (read flatten: $members:ident, $($unused:tt)+) => { $crate::json::Input::read_members($members)? };
    (read: $members:ident, $member:ident, $default:expr, $reader:expr) => {
        $members.member($crate::json::member!(name $member), $default, $reader)?
    };

    (spelling flatten: $name:ident, $member:ident, $type:ty) => { <$type as $crate::json::Input>::spelling($name) };
    (spelling: $name:ident, $member:ident, $type:ty $(, $unused:ty)?) => {
        ($name == $crate::json::member!(name $member)).then_some(<$type as $crate::json::Schema>::SPELLING)
    };

    (describe flatten: $definitions:ident, $type:ty, $member:expr) => {
        <$type as $crate::json::Object>::members($definitions)
    };
    (describe skip: $($unused:tt)+) => { [] };
    (describe skip_serializing_if: $definitions:ident, $type:ty, $member:expr) => { [$member.required_if(false)] };
    (describe: $definitions:ident, $type:ty, $member:expr) => { [$member] };
}

/// What a declaration gave, or else the usual thing.
macro_rules! first {
    (type $given:ty $(, $usual:ty)?) => {
        $given
    };
    ($given:expr $(, $usual:expr)?) => {
        $given
    };
}

pub(crate) use {first, input, member, output};

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::json::{self, Definitions, FromJson, Schema, Within};

    json::input! {
        struct Range {
            /// Where it starts.
            low: u32,
            high: u32 = low => |high| json::whole(high, low..=99),
        }
    }

    json::input! {
        struct Page as "Leaf" {
            #[json(flatten)]
            range: Range,
            size: Option<Within<1, 9>>,
        }
    }

    #[test]
    fn one_declaration_gives_the_reader_its_refusals_and_the_schema() {
        let page = Page::from_json(&json!({"low": 4, "high": null, "size": 2})).unwrap();
        assert_eq!((page.range.low, page.range.high, page.size.map(Within::get)), (4, 4, Some(2)));

        let refusal = |page| Page::from_json(&page).err().unwrap().to_string();
        assert_eq!(refusal(json!({"low": 4, "high": 3})), "/high: expected a whole number from 4 to 99, found 3");
        assert_eq!(refusal(json!({"lo": 4})), "/low: this is required; found only \"lo\"");
        assert_eq!(refusal(json!({"low": 4, "x": 1})), "/x: \"x\" is unknown here; low, high, size are allowed");

        let mut definitions = Definitions::default();
        assert_eq!(json::referent(&Page::schema(&mut definitions)), Some("Leaf"));
        let properties = json!({
            "low": {"type": "integer", "format": "int32", "minimum": 0, "description": "Where it starts."},
            "high": {"type": ["integer", "null"], "format": "int32", "minimum": 0},
            "size": {"type": ["integer", "null"], "format": "int32", "minimum": 1, "maximum": 9},
        });
        assert_eq!(
            definitions.0["Leaf"],
            json!({"type": "object", "properties": properties, "required": ["low"], "additionalProperties": false})
        );
    }
}
