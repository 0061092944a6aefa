//! Reading whole logs. All of it is too long for an HTTP worker.

use super::snapshot::{authenticate, events, fold};
use super::{Error, Service};
use crate::game::{Game, Signature};
use crate::replay::Replay;
use crate::server::live::{Entry, GameId};
use crate::server::store::Log;

impl Service {
    pub(super) async fn stored_log(&self, id: GameId) -> Result<Log, Error> {
        self.store.read(id, 0).await?.ok_or(Error::NoSuchGame)
    }

    /// The log and its signature exactly as stored, sound or not.
    pub async fn record(&self, id: GameId) -> Result<(Vec<Entry>, Signature), Error> {
        let log = self.stored_log(id).await?;
        // An audit comes next, and should know a key that another instance has begun to use.
        self.keys.owns(log.signature.key);
        Ok((log.entries, log.signature))
    }

    /// The game as it was at a version.
    pub(super) async fn game_at(&self, id: GameId, version: u32) -> Result<Game, Error> {
        let mut log = self.stored_log(id).await?;
        authenticate(id, None, &log, &self.keys)?;
        log.entries.truncate(version as usize);
        fold(None, &log.entries)
    }

    pub async fn replay(&self, id: GameId, until: Option<u32>) -> Result<Replay, Error> {
        let log = self.stored_log(id).await?;
        authenticate(id, None, &log, &self.keys)?;
        Ok(Replay::of_log(events(&log.entries, None)?, &log.entries, until)?)
    }
}
