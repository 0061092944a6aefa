//! What a type looks like as JSON, said in JSON Schema.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::Spelling;

const PREFIX: &str = "#/components/schemas/";

pub trait Schema: Sized {
    const SPELLING: Spelling = Spelling::Plain;

    /// The schema itself, or a reference to its definition.
    fn schema(definitions: &mut Definitions) -> Value;

    /// What a member of this type is when it is left out; `None` if it may not be.
    fn when_absent() -> Option<Self> {
        None
    }
}

/// Schemas by name.
#[derive(Default)]
pub struct Definitions(pub Map<String, Value>);

impl Definitions {
    /// Gives a reference to the schema.
    pub fn define(&mut self, name: &str, docs: &[&str], mut schema: Value) -> Value {
        describe(&mut schema, docs);
        self.0.insert(name.into(), schema);
        json!({"$ref": format!("{PREFIX}{name}")})
    }

    /// A union of named types that the member `tag` tells apart, which is what client generators read best.
    pub fn define_union(&mut self, name: &str, docs: &[&str], tag: &str, variants: &[(&str, Value)]) -> Value {
        let mapping: Value = variants.iter().map(|(word, reference)| (*word, reference["$ref"].clone())).collect();
        let references: Vec<_> = variants.iter().map(|(_, reference)| reference).collect();
        self.define(
            name,
            docs,
            json!({"oneOf": references, "discriminator": {"propertyName": tag, "mapping": mapping}}),
        )
    }
}

/// The name that a reference refers to.
pub fn referent(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(PREFIX)
}

/// The first paragraph of a doc comment is for the API's callers too.
fn describe(schema: &mut Value, docs: &[&str]) {
    let lines: Vec<_> = docs.iter().map(|line| line.trim()).take_while(|line| !line.is_empty()).collect();
    if !lines.is_empty() {
        schema["description"] = lines.join("\n").into();
    }
}

pub trait Object {
    fn members(definitions: &mut Definitions) -> Vec<Member>;
}

pub struct Member {
    pub name: &'static str,
    pub schema: Value,
    pub is_required: bool,
}

impl Member {
    pub fn new(name: &'static str, docs: &[&str], mut schema: Value) -> Self {
        describe(if schema.get("oneOf").is_some() { &mut schema["oneOf"][0] } else { &mut schema }, docs);
        Self { name, schema, is_required: true }
    }

    /// The member that tells the objects of a union apart.
    pub fn tag(name: &'static str, word: &str) -> Self {
        Self::new(name, &[], json!({"type": "string", "enum": [word]}))
    }

    pub fn required_if(self, is_required: bool) -> Self {
        Self { is_required, ..self }
    }

    pub fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.schema[keyword] = value.into();
        self
    }
}

pub fn object_schema(members: impl IntoIterator<Item = Member>) -> Value {
    let (mut schema, mut required) = (json!({"type": "object"}), Vec::new());
    for member in members {
        required.extend(member.is_required.then_some(member.name));
        schema["properties"][member.name] = member.schema;
    }
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

pub fn integer_schema(min: u64, max: u64) -> Value {
    json!({"type": "integer", "minimum": min, "maximum": max})
}

macro_rules! primitives {
    ($($($name:ty),+ => $schema:tt;)+) => {
        $($(impl Schema for $name {
            fn schema(_: &mut Definitions) -> Value {
                json!($schema)
            }
        })+)+
    };
}

primitives! {
    bool => {"type": "boolean"};
    i8 => {"type": "integer", "format": "int32"};
    u8, u16, u32 => {"type": "integer", "format": "int32", "minimum": 0};
    u64 => {"type": "integer", "format": "int64", "minimum": 0};
    usize => {"type": "integer", "minimum": 0};
    f64 => {"type": "number", "format": "double"};
    &str => {"type": "string"};
}

impl Schema for String {
    const SPELLING: Spelling = Spelling::Verbatim;

    fn schema(definitions: &mut Definitions) -> Value {
        <&str>::schema(definitions)
    }
}

impl<T: Schema> Schema for Option<T> {
    const SPELLING: Spelling = T::SPELLING;

    fn schema(definitions: &mut Definitions) -> Value {
        let mut schema = T::schema(definitions);
        match schema.get_mut("type") {
            Some(kind) => *kind = json!([kind, "null"]),
            None => schema = json!({"oneOf": [schema, {"type": "null"}]}),
        }
        schema
    }

    fn when_absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Schema> Schema for Vec<T> {
    fn schema(definitions: &mut Definitions) -> Value {
        json!({"type": "array", "items": T::schema(definitions)})
    }
}

impl<K, T: Schema> Schema for BTreeMap<K, T> {
    fn schema(definitions: &mut Definitions) -> Value {
        json!({"type": "object", "propertyNames": {"type": "string"}, "additionalProperties": T::schema(definitions)})
    }
}

impl<T: Schema> Schema for Arc<T> {
    fn schema(definitions: &mut Definitions) -> Value {
        T::schema(definitions)
    }
}
