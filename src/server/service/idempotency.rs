//! Making a retried request land once, and giving it its first reply again.
//!
//! A write with an idempotency key leaves a memo in the store, in the same commit as its events.

use super::snapshot::{events, fold};
use super::{Error, Keys, Service, Snapshot, Written};
use crate::game::{Hash, Signature};
use crate::server::live::GameId;
use crate::server::store::{FiledMemo, Memo, Memos, prefix};
use crate::time::Timestamp;

/// A request with an idempotency key. Neither the key nor the body can be read back from it.
#[derive(Clone, Copy)]
pub struct Attempt {
    key: Hash,
    fingerprint: Hash,
}

impl Attempt {
    /// `body` is canonical JSON, so that spacing and the order of members do not count.
    pub fn new(keys: &Keys, key: &str, path: &str, token: Option<&str>, body: &str) -> Self {
        let key = keys.digest(&["idempotency key", path, token.unwrap_or_default(), key]);
        Self { key, fingerprint: keys.digest(&[b"body", &key.0[..], body.as_bytes()]) }
    }

    /// The memo of a write that took a game from the version `after` to `snapshot`.
    pub(super) fn memos(self, after: u32, snapshot: &Snapshot, now: Timestamp) -> Memos {
        let deadline = snapshot.deadline.map(Timestamp::millis);
        let memo = Memo { after, version: snapshot.game.version, deadline, ..self.blank() };
        match after {
            0 => Memos { filed: vec![FiledMemo { memo, ..self.of_deletion(snapshot.id(), now) }], ..Memos::default() },
            _ => Memos { of_play: vec![memo], ..Memos::default() },
        }
    }

    pub(super) fn of_deletion(self, game: GameId, now: Timestamp) -> FiledMemo {
        FiledMemo { key: self.key, game, written_at: now, memo: self.blank() }
    }

    fn blank(self) -> Memo {
        Memo {
            key: prefix(self.key),
            body: prefix(self.fingerprint),
            after: 0,
            version: 0,
            deadline: None,
            signature: None,
        }
    }
}

impl Service {
    /// With the game that it is of.
    pub(super) async fn find_memo(
        &self,
        game: Option<GameId>,
        attempt: Option<Attempt>,
    ) -> Result<Option<(GameId, Memo)>, Error> {
        let Some(attempt) = attempt else { return Ok(None) };
        let Memo { key, body, .. } = attempt.blank();
        let found = match game {
            Some(game) => {
                self.store.memos(game).await?.of_play.into_iter().find(|memo| memo.key == key).map(|memo| (game, memo))
            }
            None => self.store.filed_memo(attempt.key).await?.map(|filed| (filed.game, filed.memo)),
        };
        if let Some((_, memo)) = found {
            if memo.body != body {
                return Err(Error::KeyReused);
            }
            // A memo acknowledges its write, which a synchronous standby may still lack. A later write waits until
            // the standby has both.
            self.store.check_writable().await?;
        }
        Ok(found)
    }

    /// The reply that this request got before, if it has landed. A creation has no `game` to look in.
    pub(super) async fn first_reply(
        &self,
        game: Option<GameId>,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let Some((id, reply)) = self.find_memo(game, attempt).await? else { return Ok(None) };
        let whole = Snapshot::from_log(id, None, self.stored_log(id).await?, &self.keys)?;
        let misfit = || Error::Damaged("an idempotency key's memo does not fit its log".into());
        let so_far = whole.tail.get(..reply.version as usize).ok_or_else(misfit)?;
        let entries = so_far.get(reply.after as usize..).ok_or_else(misfit)?.to_vec();
        let (game, series) = (fold(None, so_far)?, whole.series.before_the_end().into());
        let before = (reply.after > 0).then(|| fold(None, &so_far[..reply.after as usize])).transpose()?;
        let events = events(&entries, Some(game.created.format))?;
        // Ed25519 gives the same bytes again, so the signature differs from the first only after a change of key.
        let kept = reply.signature.and_then(|parts| Signature::from_bytes(parts.as_flattened()));
        let signature = kept.unwrap_or_else(|| self.keys.sign(&game));
        let deadline = reply.deadline.filter(|_| !whole.series.is_interrupted).map(Timestamp::from_millis);
        let then = Snapshot { game, series, signature, deadline, ..whole };
        Ok(Some(Written::new(before, then.into(), events, entries, &self.keys).repeated()))
    }
}
