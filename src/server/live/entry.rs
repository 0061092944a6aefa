//! Events as bytes, chained by their hashes.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer, ser};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::cards::CardNumber;
use crate::format::Format;
use crate::game::{DrawnBy, Event, Fact, Game, Hash, Record, Signature};
use crate::json::{self, FromJson, Mistake};
use crate::table::Deck;

/// An event as it is stored and served: the very bytes that were hashed, and their hash.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub body: Arc<str>,
    pub hash: Hash,
}

impl Entry {
    pub fn after(previous: Option<Hash>, body: Arc<str>) -> Self {
        Self { hash: Hash::chained(previous, &body), body }
    }

    pub fn of(event: &Event, previous: Option<Hash>) -> Self {
        Self::after(previous, Hash::body(&json::tree(event)).into())
    }

    /// The entries of a whole log, from their bodies.
    pub fn chain<'a>(bodies: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let mut entries: Vec<Self> = Vec::new();
        for body in bodies {
            entries.push(Self::after(entries.last().map(|entry| entry.hash), body.into()));
        }
        entries
    }

    /// In bytes.
    pub fn size(entries: &[Self]) -> usize {
        entries.iter().map(|entry| entry.body.len()).sum()
    }

    /// Whether every hash is right, for entries that follow `previous`.
    pub fn is_chain(previous: Option<Hash>, entries: &[Self]) -> bool {
        let previous = std::iter::once(previous).chain(entries.iter().map(|entry| Some(entry.hash)));
        entries.iter().zip(previous).all(|(entry, previous)| entry.hash == Hash::chained(previous, &entry.body))
    }

    /// The events of part of a log in `format`, or of a whole log, which names its own.
    pub fn events(entries: &[Self], mut format: Option<Format>) -> Result<Vec<Event>, Mistake> {
        let read = |entry: &Self| {
            let event = entry.event(format)?;
            if let Fact::Created(created) = &event.fact {
                format.get_or_insert(created.format);
            }
            Ok(event)
        };
        entries.iter().map(read).collect()
    }

    /// Without a `format`, the event is read in the one that it names, or else in the first.
    pub fn event(&self, format: Option<Format>) -> Result<Event, Mistake> {
        let body = json::parse(self.body.as_bytes()).map_err(|error| Mistake::new(error.to_string()))?;
        let format = format.map_or_else(|| Format::of_log(&body), Ok)?;
        json::object(&body, |members| format.read_event(members))
    }

    /// Nearly every event is a draw, and reading only what the game needs of one is several times as quick.
    pub fn apply_to(&self, game: &mut Game) -> Result<(), Mistake> {
        #[derive(Deserialize)]
        struct Draw<'a> {
            deck: Deck,
            card: CardNumber,
            by: DrawnBy,
            seq: u32,
            at: &'a str,
        }
        if let Ok(Draw { deck, card, by, seq, at }) = serde_json::from_str(&self.body)
            && let Ok(at) = humantime::parse_rfc3339(at)
        {
            game.apply_draw(deck, card, by, seq, at.into(), self.hash);
        } else {
            game.apply(&self.event(Some(game.created.format))?, self.hash);
        }
        Ok(())
    }

    /// The event with its hash as the last member.
    pub fn to_json(&self) -> String {
        let members = self.body.strip_suffix('}').unwrap_or(&self.body);
        [members, ",\"hash\":\"", &self.hash.to_string(), "\"}"].concat()
    }
}

/// Reads an event with the hash that it claims, and believes neither.
impl FromJson for Entry {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        value.as_object().ok_or_else(|| Mistake::expected("an event", value))?;
        let hash = Hash::from_json(&value["hash"]).map_err(|mistake| mistake.at("hash"))?;
        Ok(Self { body: Hash::body(value).into(), hash })
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_json()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl Record {
    /// A stored log, to be doubted like any other. An entry that is not JSON becomes null.
    pub(crate) fn from_log(entries: &[Entry], signature: Signature) -> Result<Self, Mistake> {
        let events: Value =
            entries.iter().map(|entry| json::parse(entry.to_json().as_bytes()).unwrap_or_default()).collect();
        Self::read(Value::from_iter([("events", events), ("signature", json::tree(&signature))]))
    }
}
