//! Events as JSON: read by the format of their log, and described for every format.

use serde_json::{Value, json};

use super::{Abandoned, Created, Drew, Event, Finished, Hash, Joined, Left, Started, v1, v2};
use crate::format::Format;
use crate::json::{self, Definitions, Member, Members, Mistake, Object, Schema};
use crate::printable::quoted;
use crate::time::Timestamp;

impl Format {
    /// The format that a log's first event names. One that names none is left to fail as a misshapen event.
    pub fn of_log(first: &Value) -> Result<Self, Mistake> {
        let Some(name) = first["format"].as_str() else { return Ok(Self::V1) };
        name.parse().map_err(|_| {
            let known = Self::all().map(Self::word).collect::<Vec<_>>().join(", ");
            Mistake::new(format!("this program knows {known}, not {}; try a newer one", quoted(name))).at("format")
        })
    }

    /// Reads every member but `hash`.
    pub(super) fn read_event(self, members: &mut Members) -> Result<Event, Mistake> {
        match self {
            Self::V1 => v1::event(self, members),
            Self::V2 => v2::event(members),
        }
    }
}

impl Event {
    /// Reads an event of a record, with the hash that it claims.
    pub fn with_hash(value: &Value, format: Format) -> Result<(Self, Hash), Mistake> {
        json::object(value, |members| Ok((format.read_event(members)?, members.required("hash")?)))
    }
}

impl Schema for Event {
    fn schema(definitions: &mut Definitions) -> Value {
        let types = [
            event_schema::<Created>("created", definitions),
            event_schema::<Joined>("joined", definitions),
            event_schema::<Left>("left", definitions),
            event_schema::<Started>("started", definitions),
            event_schema::<Drew>("drew", definitions),
            event_schema::<Finished>("finished", definitions),
            event_schema::<Abandoned>("abandoned", definitions),
        ];
        definitions.define_union(
            "Event",
            &["One entry of a game's log. Skip any type that you do not know."],
            "type",
            &types,
        )
    }
}

fn event_schema<T: Object + Schema>(tag: &'static str, definitions: &mut Definitions) -> (&'static str, Value) {
    let reference = T::schema(definitions);
    let name = json::referent(&reference).expect("an object's schema has a name");
    let common = [
        Member::new("seq", &["The event's number in the log, from 1."], json!({"type": "integer", "minimum": 1})),
        Member::tag("type", tag),
        Member::new("at", &[], Timestamp::schema(definitions)),
        Member::new("hash", &[], Hash::schema(definitions)),
    ];
    let mut schema = json::object_schema(T::members(definitions).into_iter().chain(common));
    schema["description"] = definitions.0[name]["description"].clone();
    (tag, definitions.define(&format!("{name}Event"), &[], schema))
}
