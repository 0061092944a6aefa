//! Events as JSON, read by the format of their log.

use serde_json::Value;

use super::{Event, Hash, v1, v2};
use crate::format::Format;
use crate::json::{self, Members, Mistake};
use crate::printable::quoted;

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
    pub fn read_event(self, members: &mut Members) -> Result<Event, Mistake> {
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
