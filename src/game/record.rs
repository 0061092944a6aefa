//! A record as someone hands it in. Nothing in it is believed yet.

use serde_json::Value;

use super::{Entry, FORMAT, Signature};
use crate::json::{self, Mistake};
use crate::printable::quoted;

pub const MAX_RECORD_BYTES: usize = 4 << 20;

pub struct Record {
    /// At least one.
    pub events: Vec<Value>,
    /// Null if the record is unsigned.
    pub signature: Value,
}

impl Record {
    /// Tells a record from a script.
    pub fn is_one(value: &Value) -> bool {
        value.get("events").is_some()
    }

    /// Refuses what can get no verdict.
    pub fn read(mut value: Value) -> Result<Self, Mistake> {
        json::object(&value, |members| {
            members.optional_with("signature", |_| Ok(()))?;
            members.required_with("events", |events| match events.get(0).filter(|_| events.is_array()) {
                None => Err(Mistake::expected("a list of at least one event", events)),
                Some(first) => match first["format"].as_str() {
                    Some(format) if format != FORMAT => {
                        let problem = format!("this program knows {FORMAT}, not {}; try a newer one", quoted(format));
                        Err(Mistake::new(problem).at("format").at(0))
                    }
                    _ => Ok(()),
                },
            })
        })?;
        let events = value["events"].as_array_mut().map(std::mem::take).unwrap_or_default();
        Ok(Self { events, signature: value["signature"].take() })
    }

    /// A stored log, to be doubted like any other. An entry that is not JSON becomes null.
    pub fn from_log(entries: &[Entry], signature: Signature) -> Result<Self, Mistake> {
        let events: Value =
            entries.iter().map(|entry| json::parse(entry.to_json().as_bytes()).unwrap_or_default()).collect();
        Self::read(Value::from_iter([("events", events), ("signature", json::tree(&signature))]))
    }
}
