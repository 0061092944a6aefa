//! Making a retried request land once, and giving it its first reply again.
//!
//! A write with an idempotency key leaves a memo in the store, in the same commit as its events.

use serde::Serialize;
use serde_json::Value;

use super::snapshot::{events, fold};
use super::{Error, Keys, Service, Snapshot, Written};
use crate::game::{GameId, Hash, Signature};
use crate::json::{self, FromJson, Mistake};
use crate::store::Memo;
use crate::time::Timestamp;

/// A request with an idempotency key. Neither the key nor the body can be read back from it.
#[derive(Clone, Copy)]
pub struct Attempt {
    key: Hash,
    fingerprint: Hash,
}

impl Attempt {
    pub fn new(keys: &Keys, key: &str, path: &str, token: Option<&str>, body: &Value) -> Self {
        let key = keys.digest(&["idempotency key", path, token.unwrap_or_default(), key]);
        Self { key, fingerprint: keys.digest(&[b"body", &key.0[..], json::canonical(body).as_bytes()]) }
    }

    /// `reply` is `None` for a deletion, whose reply is empty.
    pub(super) fn memo(self, game: GameId, now: Timestamp, reply: Option<Reply>) -> Memo {
        Memo {
            key: self.key,
            game,
            written_at: now,
            note: json::compact(&Note { fingerprint: self.fingerprint, reply }),
        }
    }
}

#[derive(Serialize)]
struct Note {
    fingerprint: Hash,
    reply: Option<Reply>,
}

/// What it takes, beside the log, to build a reply again.
#[derive(Serialize)]
pub(super) struct Reply {
    after: u32,
    version: u32,
    signature: Signature,
    deadline: Option<Timestamp>,
}

impl Reply {
    pub fn of(snapshot: &Snapshot, events: usize) -> Self {
        let version = snapshot.game.version;
        Self { after: version - events as u32, version, signature: snapshot.signature, deadline: snapshot.deadline }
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

impl Note {
    fn of(memo: &Memo) -> Result<Self, Error> {
        let value = json::parse(memo.note.as_bytes()).unwrap_or_default();
        let note = json::object(&value, |members| {
            Ok(Self { fingerprint: members.required("fingerprint")?, reply: members.required("reply")? })
        });
        note.map_err(|mistake| Error::Damaged(format!("an idempotency key's memo cannot be read: {mistake}")))
    }
}

/// The version that a memo's write led to; `None` for a deletion.
pub(super) fn version_of(memo: &Memo) -> Result<Option<u32>, Error> {
    Ok(Note::of(memo)?.reply.map(|reply| reply.version))
}

impl Service {
    async fn find_note(&self, attempt: Option<Attempt>) -> Result<Option<(GameId, Note)>, Error> {
        let Some(attempt) = attempt else { return Ok(None) };
        let Some(memo) = self.store.memo(attempt.key).await? else { return Ok(None) };
        let note = Note::of(&memo)?;
        if note.fingerprint == attempt.fingerprint { Ok(Some((memo.game, note))) } else { Err(Error::KeyReused) }
    }

    pub(super) async fn has_landed(&self, attempt: Option<Attempt>) -> Result<bool, Error> {
        Ok(self.find_note(attempt).await?.is_some())
    }

    /// The reply that this request got before, if it has landed.
    pub(super) async fn first_reply(&self, attempt: Option<Attempt>) -> Result<Option<Written>, Error> {
        let Some((id, Note { reply: Some(reply), .. })) = self.find_note(attempt).await? else { return Ok(None) };
        let whole = Snapshot::from_log(id, None, self.stored_log(id).await?, &self.keys)?;
        let misfit = || Error::Damaged("an idempotency key's memo does not fit its log".into());
        let so_far = whole.tail.get(..reply.version as usize).ok_or_else(misfit)?;
        let entries = so_far.get(reply.after as usize..).ok_or_else(misfit)?.to_vec();
        let then =
            Snapshot { game: fold(None, so_far)?, signature: reply.signature, deadline: reply.deadline, ..whole };
        let events = events(&entries, Some(then.game.created.format))?;
        Ok(Some(Written::new(then.into(), &events, entries, &self.keys)))
    }
}
