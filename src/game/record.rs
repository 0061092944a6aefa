//! A record as someone hands it in. Nothing in it is believed yet.

use serde_json::Value;

use super::{PublicKey, Receipt, Signature};
use crate::format::Format;
use crate::json::{self, FromJson, Mistake, ReadError};

/// A game's log and its signature, as a server hands them out, with any receipt that was saved beside them. Nothing in
/// it is believed before an [`audit`](crate::audit()).
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub(crate) format: Format,
    /// At least one.
    pub(crate) events: Vec<Value>,
    /// Null if the record is unsigned.
    pub(crate) signature: Value,
    pub(crate) receipt: Option<Receipt>,
}

impl Record {
    /// Reads a record's file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If it can get no verdict: it is not JSON, has no events, has a receipt that cannot be read, or is in a format
    /// that this release does not know.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Ok(Self::read(json::parse_file(json.as_ref())?)?)
    }

    /// The id of the game that it claims to be of.
    pub fn game(&self) -> Option<&str> {
        self.events[0]["game"].as_str()
    }

    /// Its events as they were read, which is at least one. `docs/format.md` describes their members.
    pub fn events(&self) -> &[Value] {
        &self.events
    }

    /// The key that it claims to be signed by.
    pub fn signer(&self) -> Option<PublicKey> {
        Signature::from_json(&self.signature).ok().map(|signature| signature.key)
    }

    /// How many draws it claims, up to and including the event of this `seq`.
    pub(crate) fn draws_up_to(&self, seq: usize) -> usize {
        self.events.iter().take(seq).filter(|event| event["type"] == "drew").count()
    }

    /// Tells a record from a script.
    pub(crate) fn is_one(value: &Value) -> bool {
        value.get("events").is_some()
    }

    pub(crate) fn read(mut value: Value) -> Result<Self, Mistake> {
        // A misshapen event or signature is a fault for an audit to report, so this looks no further than the format.
        let (format, receipt) = json::object(&value, |members| {
            members.optional_with("signature", |_| Ok(()))?;
            let format = members.required_with("events", |events| {
                match events.as_array().and_then(|events| events.first()) {
                    Some(first) => Format::of_log(first).map_err(|mistake| mistake.at(0)),
                    None => Err(Mistake::expected("a list of at least one event", events)),
                }
            })?;
            Ok((format, members.optional_with("receipt", Receipt::from_json)?))
        })?;
        let events = value["events"].as_array_mut().map(std::mem::take).unwrap_or_default();
        Ok(Self { format, events, signature: value["signature"].take(), receipt })
    }
}
