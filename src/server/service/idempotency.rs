//! Making a retried request land once, and giving it its first reply again.
//!
//! A write with an idempotency key leaves a memo in the store, in the same commit as its events.

use serde_json::Value;

use super::snapshot::{events, fold};
use super::{Error, Keys, Service, Snapshot, Written};
use crate::game::Hash;
use crate::json;
use crate::server::live::GameId;
use crate::server::store::{Memo, Reply};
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
        Self {
            key,
            fingerprint: keys.digest(&[
                b"body",
                &key.0[..],
                json::canonical(body.as_object().into_iter().flatten()).as_bytes(),
            ]),
        }
    }

    /// `reply` is `None` for a deletion, whose reply is empty.
    pub(super) fn memo(self, game: GameId, now: Timestamp, reply: Option<Reply>) -> Memo {
        Memo { key: self.key, fingerprint: self.fingerprint, game, written_at: now, reply }.shortened()
    }
}

impl Snapshot {
    /// What it takes, beside the log, to build again the reply to a write of so many `events` that led here.
    pub(super) fn reply(&self, events: usize) -> Reply {
        let version = self.game.version;
        Reply { after: version - events as u32, version, signature: self.signature, deadline: self.deadline }
    }
}

impl Service {
    async fn find_memo(&self, game: Option<GameId>, attempt: Option<Attempt>) -> Result<Option<Memo>, Error> {
        let Some(attempt) = attempt else { return Ok(None) };
        match self.store.memo(game, attempt.key).await? {
            Some(memo) if !memo.fits(attempt.fingerprint) => Err(Error::KeyReused),
            memo => Ok(memo),
        }
    }

    pub(super) async fn has_deleted(&self, attempt: Option<Attempt>) -> Result<bool, Error> {
        Ok(self.find_memo(None, attempt).await?.is_some())
    }

    /// The reply that this request got before, if it has landed. A creation has no `game` to look in.
    pub(super) async fn first_reply(
        &self,
        game: Option<GameId>,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let Some(Memo { game: id, reply: Some(reply), .. }) = self.find_memo(game, attempt).await? else {
            return Ok(None);
        };
        let whole = Snapshot::from_log(id, None, self.stored_log(id).await?, &self.keys)?;
        let misfit = || Error::Damaged("an idempotency key's memo does not fit its log".into());
        let so_far = whole.tail.get(..reply.version as usize).ok_or_else(misfit)?;
        let entries = so_far.get(reply.after as usize..).ok_or_else(misfit)?.to_vec();
        let (game, series) = (fold(None, so_far)?, whole.series.before_the_end().into());
        let before = (reply.after > 0).then(|| fold(None, &so_far[..reply.after as usize])).transpose()?;
        let events = events(&entries, Some(game.created.format))?;
        let then = Snapshot { game, series, signature: reply.signature, deadline: reply.deadline, ..whole };
        Ok(Some(Written::new(before, then.into(), events, entries, &self.keys)))
    }
}
