//! Reading games.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use futures_util::{StreamExt, stream};
use serde_json::Value;

use super::snapshot::{authenticate, events, fold};
use super::{Error, Service, Snapshot};
use crate::game::{Game, Hash, Signature, Status};
use crate::json::{FromJson, Mistake};
use crate::replay::Replay;
use crate::server::live::{Entry, GameId};
use crate::server::store::{Filter, Log, Position};
use crate::text::Seed;

/// Enough that the store reads ahead, and few enough that it has time for live draws in between.
const LOADS_AT_ONCE: usize = 10;

/// Where a page of the list stopped.
#[derive(Clone, Copy)]
pub struct Cursor(Position);

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}-{}", self.0.order, self.0.game)
    }
}

impl FromJson for Cursor {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let position = value.as_str().and_then(|text| text.split_once('-')).and_then(|(order, game)| {
            Some(Position { order: u64::from_str_radix(order, 16).ok()?, game: GameId::parse(game)? })
        });
        position.map(Self).ok_or_else(|| Mistake::expected("the \"next\" of an earlier page", value))
    }
}

pub struct ListQuery {
    pub seed: Option<Seed>,
    pub status: Option<Status>,
    pub with_unlisted: bool,
    pub cursor: Option<Cursor>,
    pub limit: usize,
}

impl Service {
    pub async fn game(&self, id: GameId) -> Result<Arc<Snapshot>, Error> {
        self.current(&self.cache.slot(id), Instant::now()).await
    }

    /// A page of games, newest first, and where the next one begins.
    pub async fn list(&self, query: ListQuery) -> Result<(Vec<Arc<Snapshot>>, Option<Cursor>), Error> {
        let filter = Filter {
            seed: query.seed.map(|seed| Hash::of(seed.as_str())),
            status: query.status,
            with_unlisted: query.with_unlisted,
            before: query.cursor.map(|cursor| cursor.0),
            limit: query.limit + 1,
        };
        let mut positions = self.store.list(filter).await?;
        let has_more = positions.len() > query.limit;
        positions.truncate(query.limit);
        let mut games = Vec::new();
        let loads = stream::iter(positions.clone()).map(|position| self.game(position.game)).buffered(LOADS_AT_ONCE);
        for (position, game) in positions.iter().zip(loads.collect::<Vec<_>>().await) {
            match game {
                Ok(snapshot) if query.status.is_none_or(|status| status == snapshot.game.status) => {
                    games.push(snapshot)
                }
                // It moved on, or went, since the index was read.
                Ok(_) | Err(Error::NoSuchGame) => {}
                Err(error @ Error::Damaged(_)) => {
                    tracing::error!(game = %position.game, %error, "a game was left out of the list")
                }
                Err(error) => return Err(error),
            }
        }
        Ok((games, positions.last().filter(|_| has_more).copied().map(Cursor)))
    }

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
