//! A game at one acknowledged version, and how one is built from a stored log.

use std::sync::Arc;

use super::{Error, Keys, Series, Service};
use crate::format::Format;
use crate::game::{Event, Fact, Game, Hash, Secret, Signature};
use crate::json::{self, FromJson};
use crate::server::live::{Entry, GameId, Private, Refusal};
use crate::server::store::{Basis, Commit, Log, Memos, Position, Summary};
use crate::time::Timestamp;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub game: Game,
    pub signature: Signature,
    /// When the turn runs out, with any grace after a restart.
    pub deadline: Option<Timestamp>,
    pub(super) private: Private,
    pub series: Arc<Series>,
    /// `series`, as the store has it.
    pub(super) metadata: Arc<str>,
    pub(super) position: Position,
    pub listed: bool,
    /// The newest entries, from which watchers are served without the store.
    pub(super) tail: Vec<Entry>,
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}

/// An interrupted game's clock has stopped.
fn deadline_of(game: &Game, series: &Series) -> Option<Timestamp> {
    game.deadline().filter(|_| !series.is_interrupted)
}

pub(super) fn events(entries: &[Entry], format: Option<Format>) -> Result<Vec<Event>, Error> {
    Entry::events(entries, format).map_err(damaged)
}

/// Applies entries that are known to be this server's.
pub(super) fn fold(game: Option<Game>, entries: &[Entry]) -> Result<Game, Error> {
    let (mut game, entries) = match (game, entries) {
        (Some(game), _) => (game, entries),
        (None, [first, rest @ ..]) => match first.event(None).map_err(damaged)? {
            Event { fact: Fact::Created(created), at, .. } => (Game::new(created, at, first.hash), rest),
            _ => return Err(damaged("its log has no created event")),
        },
        (None, []) => return Err(damaged("its log is empty")),
    };
    entries.iter().try_for_each(|entry| entry.apply_to(&mut game)).map_err(damaged)?;
    Ok(game)
}

/// Refuses a log that was altered in the store. Playing on would put a new signature over the change.
pub(super) fn authenticate(id: GameId, previous: Option<Hash>, log: &Log, keys: &Keys) -> Result<(), Error> {
    let head = log.entries.last().map(|entry| entry.hash).or(previous);
    if !Entry::is_chain(previous, &log.entries) {
        Err(damaged("its hashes do not chain"))
    } else if !head.is_some_and(|head| keys.verifies(log.signature, id, log.version, head)) {
        Err(damaged("its signature does not fit its log"))
    } else if !keys.owns(log.signature.key) {
        Err(damaged("it is signed by a key that is not in the key file"))
    } else {
        Ok(())
    }
}

impl Snapshot {
    /// The game after `log`, which holds the entries since `base`, or all of them.
    pub(super) fn from_log(id: GameId, base: Option<&Self>, log: Log, keys: &Keys) -> Result<Self, Error> {
        authenticate(id, base.map(|base| base.game.head), &log, keys)?;
        let game = fold(base.map(|base| base.game.clone()), &log.entries)?;
        let private = json::parse(log.private.as_bytes()).ok().and_then(|value| Private::from_json(&value).ok());
        let private = private.filter(|private| private.secret.map(Secret::commitment) == game.created.commitment);
        let series = Series::from_metadata(&log.metadata)?;
        Ok(Self {
            private: private.ok_or_else(|| damaged("its secret does not fit its commitment"))?,
            deadline: deadline_of(&game, &series),
            series: series.into(),
            metadata: log.metadata,
            game,
            signature: log.signature,
            position: Position { order: log.order, game: id },
            listed: log.listed,
            tail: log.entries,
        })
    }

    pub fn id(&self) -> GameId {
        self.position.game
    }

    /// Whether it will have no more events.
    pub fn is_over(&self) -> bool {
        self.game.status.has_ended() || self.series.is_interrupted
    }

    pub fn refuse_if_interrupted(&self) -> Result<(), Error> {
        if self.series.is_interrupted { Err(Error::refused(&self.game, Refusal::Interrupted)) } else { Ok(()) }
    }

    /// An estimate, which includes the allocator's waste.
    pub(super) fn bytes_in_memory(&self) -> usize {
        const EMPTY_GAME: usize = 6000;
        let chairs = self.game.seats.iter().chain(&self.game.created.seats);
        let names: usize = chairs.filter_map(|chair| chair.name.as_ref()).map(|name| name.as_str().len()).sum();
        let entropies: usize = self.game.entropies.iter().map(|entropy| entropy.as_str().len()).sum();
        EMPTY_GAME + 2 * (names + entropies + self.metadata.len() + Entry::size(&self.tail))
    }

    pub(super) fn in_series(self, series: Series) -> Self {
        Self { metadata: series.to_metadata(), series: series.into(), ..self }
    }

    pub(super) fn basis(&self) -> Basis {
        Basis { version: self.game.version, signature: self.signature, metadata: self.metadata.clone() }
    }

    /// The write that leads to this snapshot from the one that it `follows`.
    pub(super) fn commit(&self, follows: Option<Basis>, entries: Vec<Entry>, memos: Memos) -> Commit {
        let game = &self.game;
        Commit {
            follows,
            entries,
            signature: self.signature,
            private: json::compact(&self.private),
            metadata: self.metadata.clone(),
            summary: Summary {
                position: self.position,
                status: game.status,
                listed: self.listed,
                found_by_seed: game.is_sealed() || self.private.found_by_seed,
                seed: game.seed.as_ref().map(|seed| Hash::of(seed.as_str())),
                deadline: deadline_of(game, &self.series).zip(game.created.turn_seconds),
            },
            memos,
        }
    }

    /// The entries after `seq`, if the tail reaches back that far.
    pub(super) fn entries_after(&self, seq: u32) -> Option<&[Entry]> {
        let wanted = self.game.version.saturating_sub(seq) as usize;
        self.tail.len().checked_sub(wanted).map(|start| &self.tail[start..])
    }
}

impl Service {
    /// A server that has just started allows every table a full turn. With several instances
    /// another may not, so there the earliest deadline is the one to show.
    pub(super) fn with_grace(&self, snapshot: Snapshot) -> Snapshot {
        let turn = snapshot.game.created.turn_seconds.filter(|_| !self.is_shared);
        let earliest = turn.map(|turn| self.uptime.began().plus(turn.duration()));
        let deadline = deadline_of(&snapshot.game, &snapshot.series);
        Snapshot { deadline: deadline.and_then(|deadline| Some(deadline).max(earliest)), ..snapshot }
    }
}
