//! Declaring an object that comes in once, as a struct, its reader and its schema.

use super::{Members, Mistake};

pub trait Input: Sized {
    /// Reads its members from an object that may have others.
    fn read_members(members: &mut Members) -> Result<Self, Mistake>;

    /// The names of its members, in the order in which they are read.
    #[cfg(feature = "server")]
    fn names() -> Vec<&'static str>;
}

/// Declares an object that comes in. Its members are read in order, and any other is refused.
///
/// A member with `= default` may be left out or null, and `=> reader` takes over from its type's reader. Both can
/// use the members above. `#[json(flatten)]` takes in the members of another input, and `then check` at the end
/// judges the whole. `#[schema]` and `#[serde]` mean what they do to utoipa and serde.
macro_rules! input {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:path),+)])?
        $(#[schema($($schema:tt)+)])?
        $vis:vis struct $name:ident {$(
            $(#[doc = $member_doc:literal])*
            $(#[json($flatten:ident)])?
            $(#[serde($($serde:tt)+)])?
            $(#[schema($($member_schema:tt)+)])?
            $member_vis:vis $member:ident: $type:ty $(= $default:expr)? $(=> $reader:expr)?,
        )*}
        $(then $check:expr)?
    ) => {
        $(#[doc = $doc])*
        $(#[derive($($derive),+)])?
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema), serde(deny_unknown_fields) $(, schema($($schema)+))?)]
        $vis struct $name {$(
            $(#[doc = $member_doc])*
            $(#[serde($($serde)+)])?
            $(#[cfg_attr(feature = "server", serde($flatten))])?
            // A macro can only repeat what mentions a variable, so the second attribute does, and is never on.
            $(#[cfg_attr(feature = "server", serde(default))] #[cfg_attr(false, default = $default)])?
            $(#[cfg_attr(feature = "server", schema($($member_schema)+))])?
            $member_vis $member: $type,
        )*}

        #[allow(unused_variables, reason = "an object may have no members")]
        impl $crate::json::Input for $name {
            fn read_members(members: &mut $crate::json::Members) -> Result<Self, $crate::json::Mistake> {
                $(let $member: $type = $crate::json::member!(read $($flatten)? in members, $member $(= $default)? $(=> $reader)?);)*
                Ok(Self { $($member),* })
            }

            #[cfg(feature = "server")]
            fn names() -> Vec<&'static str> {
                std::iter::empty()$(.chain($crate::json::member!(names $($flatten)? of $member: $type)))*.collect()
            }
        }

        impl $crate::json::FromJson for $name {
            fn from_json(value: &serde_json::Value) -> Result<Self, $crate::json::Mistake> {
                $crate::json::object(value, <Self as $crate::json::Input>::read_members)$(.and_then($check))?
            }
        }
    };
}

/// The parts of `input!` that depend on how a member is declared.
macro_rules! member {
    (names flatten of $member:ident: $type:ty) => { <$type as $crate::json::Input>::names() };
    (names of $member:ident: $type:ty) => { [stringify!($member)] };

    (read flatten in $members:ident, $member:ident) => { $crate::json::Input::read_members($members)? };
    (read in $members:ident, $member:ident $(= $default:expr)?) => {
        $crate::json::member!(read in $members, $member $(= $default)? => $crate::json::FromJson::from_json)
    };
    (read in $members:ident, $member:ident => $reader:expr) => { $members.required_with(stringify!($member), $reader)? };
    (read in $members:ident, $member:ident = $default:expr => $reader:expr) => {
        $members.optional_with(stringify!($member).trim_start_matches("r#"), $reader)?.unwrap_or($default)
    };
}

pub(crate) use {input, member};

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::json::{self, FromJson};

    json::input! {
        struct Range {
            low: u32,
            high: u32 = low => |high| json::whole(high, low..=99),
        }
    }

    json::input! {
        struct Page {
            #[json(flatten)]
            range: Range,
            size: Option<u32> = None,
        }
    }

    #[test]
    fn one_declaration_gives_the_reader_and_its_refusals() {
        let page = Page::from_json(&json!({"low": 4, "high": null, "size": 2})).unwrap();
        assert_eq!((page.range.low, page.range.high, page.size), (4, 4, Some(2)));

        let refusal = |page| Page::from_json(&page).err().unwrap().to_string();
        assert_eq!(refusal(json!({"low": 4, "high": 3})), "/high: expected a whole number from 4 to 99, found 3");
        assert_eq!(refusal(json!({"lo": 4})), "/low: this is required; found only \"lo\"");
        assert_eq!(refusal(json!({"low": 4, "x": 1})), "/x: \"x\" is unknown here; low, high, size are allowed");
    }
}
