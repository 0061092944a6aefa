//! Where games are kept. A store holds events as bytes, and never interprets one.

mod memo;
mod older_memos;
pub mod packing;
mod postgres;
pub mod sled;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::broadcast;

pub use self::memo::{FiledMemo, Memo, Memos, prefix};
pub use self::postgres::PostgresStore;
pub use self::sled::SledStore;
use crate::game::event::TurnSeconds;
use crate::game::{Hash, Signature, Status};
use crate::server::live::{Entry, GameId};
use crate::time::Timestamp;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoreError {
    /// Someone else wrote first, and nothing was changed.
    #[error("another write came first")]
    Conflict,
    /// Nothing was tried.
    #[error("the store has too much work waiting")]
    Overloaded,
    /// A write that gets this may or may not have landed.
    #[error("{0}")]
    Unavailable(String),
    #[error("the stored data is damaged: {0}")]
    Damaged(String),
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// Makes the store if it is missing, and migrates it if its format is older.
    Prepare,
    /// As `Prepare`, but refuses to migrate a database, since older instances may be serving it.
    Fill,
    /// Never makes or migrates a store.
    AsFound,
}

/// A game's place in the list. It never changes, so a cursor made of one stays right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Microseconds since 1970 at creation, raised where needed to keep one server's games in order.
    pub order: u64,
    pub game: GameId,
}

impl Position {
    /// It sorts below every game that has this `order`.
    pub fn first_with(order: u64) -> Self {
        Self { order, game: GameId::from_random([0; _]) }
    }
}

/// What the indexes know of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub position: Position,
    pub status: Status,
    pub listed: bool,
    /// Whether its seed finds it even if it is not listed.
    pub found_by_seed: bool,
    /// The hash of the seed, once it is public.
    pub seed: Option<Hash>,
    pub deadline: Option<(Timestamp, TurnSeconds)>,
}

/// The state of a game that a write was decided on.
#[derive(Clone, Debug, PartialEq)]
pub struct Basis {
    pub version: u32,
    /// After a restore, a game can reach the same version with other events. The signature tells the two apart.
    pub signature: Signature,
    pub metadata: Arc<str>,
}

/// One write, all or nothing.
#[derive(Clone, Debug)]
pub struct Commit {
    /// `None` for a new game.
    pub follows: Option<Basis>,
    /// Empty if only `metadata` changes. An ended game takes no more entries.
    pub entries: Vec<Entry>,
    pub signature: Signature,
    /// What the log does not show, such as a sealed deal's secret. Only a new game's is stored.
    pub private: String,
    /// A little text that is kept outside the signed log.
    pub metadata: Arc<str>,
    pub summary: Summary,
    /// The commit is a conflict if the store already has one of their keys.
    pub memos: Memos,
}

impl Commit {
    pub fn game(&self) -> GameId {
        self.summary.position.game
    }

    fn previous_version(&self) -> u32 {
        self.follows.as_ref().map_or(0, |basis| basis.version)
    }

    pub fn version(&self) -> u32 {
        self.previous_version() + self.entries.len() as u32
    }
}

/// A game at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub order: u64,
    pub listed: bool,
    pub private: String,
    pub metadata: Arc<str>,
    pub version: u32,
    /// The entries after the seq that the reader asked for.
    pub entries: Vec<Entry>,
    pub signature: Signature,
}

impl Log {
    pub fn basis(&self) -> Basis {
        Basis { version: self.version, signature: self.signature, metadata: self.metadata.clone() }
    }
}

/// The version that [`Store::changes`] gives for a game when only its `metadata` has changed.
pub const NEW_METADATA: u32 = 0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    pub seed: Option<Hash>,
    pub status: Option<Status>,
    pub with_unlisted: bool,
    pub before: Option<Position>,
    pub limit: usize,
}

/// In bytes.
#[derive(Clone, Copy)]
pub struct DiskSpace {
    pub free: u64,
    pub total: u64,
}

impl DiskSpace {
    /// Worth a warning.
    pub fn is_low(self) -> bool {
        self.free < self.total / 10
    }

    /// What is left is kept for the games in play.
    pub fn is_nearly_full(self) -> bool {
        self.is_low() && self.free < 256_000_000
    }
}

/// A write that returns `Ok` is on disk, and no read shows one before it is.
#[async_trait]
pub trait Store: Send + Sync {
    async fn commit(&self, commit: Commit) -> Result<()>;

    async fn read(&self, game: GameId, after: u32) -> Result<Option<Log>>;

    /// Newest first.
    async fn list(&self, filter: Filter) -> Result<Vec<Position>>;

    /// The deadlines `within` these moments, earliest first. It leaves out a game whose turn is longer than `uptime`,
    /// since its player has not yet had a whole turn with the server up.
    async fn deadlines(
        &self,
        within: RangeInclusive<Timestamp>,
        uptime: Duration,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>>;

    async fn memos(&self, game: GameId) -> Result<Memos>;

    async fn filed_memo(&self, key: Hash) -> Result<Option<FiledMemo>>;

    /// The memos of deletions, which have outlived their games.
    async fn deletions(&self) -> Result<Vec<FiledMemo>>;

    /// Stores the memo of a deletion that was read from an export.
    async fn file(&self, memo: FiledMemo) -> Result<()>;

    async fn expire_filed_memos(&self, written_before: Timestamp) -> Result<()>;

    /// Erases a game with its index entries and memos, and stores `memo`, which is that of the deletion.
    /// It is a conflict if the game is not there.
    async fn delete(&self, game: GameId, memo: Option<FiledMemo>) -> Result<()>;

    /// The fingerprint of the key file that this store belongs to.
    async fn binding(&self) -> Result<Option<String>>;

    /// Replaces that fingerprint. It is a conflict if it is no longer `old`.
    async fn bind(&self, old: Option<String>, new: String) -> Result<()>;

    /// Fails if a write would fail. The default only reads, since sled refuses reads too after a failed write.
    async fn check_writable(&self) -> Result<()> {
        self.binding().await.map(drop)
    }

    /// `None` for a database, whose disk this process cannot see.
    fn disk_space(&self) -> Option<DiskSpace> {
        None
    }

    /// Notices of the versions that other instances write. Some may be lost. `None` if there are no other instances.
    fn changes(&self) -> Option<broadcast::Receiver<(GameId, u32)>>;

    /// Waits until every acknowledged write has moved from the journal into sled. PostgreSQL has nothing to move.
    async fn settle(&self) -> Result<()> {
        Ok(())
    }

    /// Finishes the queued writes and unlocks the folder, even while others hold the store. It blocks until then.
    fn close(&self) {}
}

/// A store's format version, unless it is one that this program does not know.
fn check_version(stored: &str, newest: u32) -> anyhow::Result<u32> {
    stored.parse().ok().filter(|&version| version <= newest).ok_or_else(|| {
        let stored = crate::printable::shortened(stored);
        anyhow::anyhow!("it has format version {stored}, and this program knows up to {newest}; use a newer mekuri")
    })
}
