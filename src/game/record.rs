//! A record as someone hands it in. Nothing in it is believed yet.

use serde_json::Value;

use super::{Entry, Event, Signature};
use crate::format::Format;
use crate::json::{self, Definitions, FromJson, Mistake, ReadError, Schema};

pub const MAX_RECORD_BYTES: usize = json::MAX_FILE_BYTES;

/// A game's log and its signature, as a server hands them out. Nothing in it is believed before an
/// [`audit`](crate::audit()).
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) format: Format,
    /// At least one.
    pub(crate) events: Vec<Value>,
    /// Null if the record is unsigned.
    pub(crate) signature: Value,
}

// A misshapen event or signature is a fault for an audit to report, so reading looks no further than the format.
json::input! {
    /// A game's whole log, and the signature on its last event.
    struct Outline as "Record" {
        /// A server always signs, but an unsigned record can be audited too.
        signature: Option<Signature> => |_| Ok(None),
        #[schema(minItems = 1)]
        events: Format as Vec<Event> => |events| match events.as_array().and_then(|events| events.first()) {
            Some(first) => Format::of_log(first).map_err(|mistake| mistake.at(0)),
            None => Err(Mistake::expected("a list of at least one event", events)),
        },
    }
}

impl Schema for Record {
    fn schema(definitions: &mut Definitions) -> Value {
        Outline::schema(definitions)
    }
}

impl Record {
    /// Reads a record's file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If it can get no verdict: it is not JSON, has no events, or is in a format that this release does not know.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Ok(Self::read(json::parse_file(json.as_ref())?)?)
    }

    /// Tells a record from a script.
    pub(crate) fn is_one(value: &Value) -> bool {
        value.get("events").is_some()
    }

    pub(crate) fn read(mut value: Value) -> Result<Self, Mistake> {
        let Outline { events: format, signature: _unread } = Outline::from_json(&value)?;
        let events = value["events"].as_array_mut().map(std::mem::take).unwrap_or_default();
        Ok(Self { format, events, signature: value["signature"].take() })
    }

    /// A stored log, to be doubted like any other. An entry that is not JSON becomes null.
    pub(crate) fn from_log(entries: &[Entry], signature: Signature) -> Result<Self, Mistake> {
        let events: Value =
            entries.iter().map(|entry| json::parse(entry.to_json().as_bytes()).unwrap_or_default()).collect();
        Self::read(Value::from_iter([("events", events), ("signature", json::tree(&signature))]))
    }
}
