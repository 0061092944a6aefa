//! Proof that a request with an idempotency key has landed, and what it takes to give its reply again.

use serde::Serialize;
use serde_json::Value;

use crate::game::{Hash, Signature};
use crate::json::{self, FromJson, Mistake};
use crate::server::live::GameId;
use crate::time::Timestamp;

/// Both are keyed hashes, which nobody can aim at, and a key need only differ from the others of its game.
const TAG_BYTES: usize = 8;
const FINGERPRINT_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memo {
    pub key: Hash,
    /// Of the request's body.
    pub fingerprint: Hash,
    pub game: GameId,
    pub written_at: Timestamp,
    /// `None` for a deletion, whose reply is empty.
    pub reply: Option<Reply>,
}

/// The events that a write added, and what its reply said that the log does not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reply {
    pub after: u32,
    pub version: u32,
    /// Kept, since after a rotation it cannot be made again.
    pub signature: Signature,
    pub deadline: Option<Timestamp>,
}

/// What tells a key from the others of one game.
pub(super) fn tag(key: Hash) -> i64 {
    i64::from_be_bytes(*key.0.first_chunk::<TAG_BYTES>().expect("a hash is longer than a tag"))
}

impl Memo {
    /// Whether it is found through its game. That of a creation or a deletion has no game to look in.
    pub fn is_of_play(&self) -> bool {
        self.reply.is_some_and(|reply| reply.after > 0)
    }

    /// Whether it lies in its game's log, after the events of its write. Any other is filed under its key.
    pub(super) fn is_in_log(&self) -> bool {
        self.is_of_play() && self.reply.is_some_and(|reply| reply.version > reply.after)
    }

    /// Whether this is the key of a memo of the same game.
    pub fn has_key(&self, key: Hash) -> bool {
        tag(self.key) == tag(key)
    }

    /// With zeros, which take no room, for the bytes of its hashes that are never compared.
    pub fn shortened(mut self) -> Self {
        self.fingerprint.0[FINGERPRINT_BYTES..].fill(0);
        if self.is_in_log() {
            self.key.0[TAG_BYTES..].fill(0);
        }
        self
    }

    pub fn fits(&self, fingerprint: Hash) -> bool {
        self.fingerprint.0[..FINGERPRINT_BYTES] == fingerprint.0[..FINGERPRINT_BYTES]
    }

    /// The fingerprint and the reply as text, which is how exports hold them.
    pub fn note(&self) -> String {
        #[derive(Serialize)]
        struct Note {
            fingerprint: Hash,
            reply: Option<Reply>,
        }
        json::compact(&Note { fingerprint: self.fingerprint, reply: self.reply })
    }

    pub fn from_note(key: Hash, game: GameId, written_at: Timestamp, note: &str) -> Result<Self, Mistake> {
        json::object(&json::parse(note.as_bytes()).unwrap_or_default(), |members| {
            let (fingerprint, reply) = (members.required("fingerprint")?, members.required("reply")?);
            Ok(Self { key, fingerprint, game, written_at, reply })
        })
    }
}

impl FromJson for Reply {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            Ok(Self {
                after: members.required("after")?,
                version: members.required("version")?,
                signature: members.required("signature")?,
                deadline: members.required("deadline")?,
            })
        })
    }
}
