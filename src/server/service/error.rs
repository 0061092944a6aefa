//! Why the service did not do as it was asked.

use std::time::Duration;

use crate::game::{self, Game};
use crate::json::Mistake;
use crate::server::limits::Limit;
use crate::server::live::{GameId, Refusal};
use crate::server::store::StoreError;
use crate::table::TableView;
use crate::text::{Lang, Name};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no game with this id")]
    NoSuchGame,
    #[error("send the game's token as \"Authorization: Bearer TOKEN\"")]
    NoToken,
    #[error("this token is not one of this game's, or its seat was given up")]
    WrongToken,
    #[error("this token is not one of this game's, nor of a player of an earlier game in its series")]
    Stranger,
    #[error("no seat is reserved for this token; join with a name")]
    NoReservation,
    #[error("this game is not listed, so only its players are told of its rematch; send your token for it")]
    NotAtTheTable,
    /// With where the game stands, so that the caller can try again.
    #[error("{}", refusal.explain(players, Lang::En))]
    Refused { refusal: Refusal, players: Box<[Name]>, version: u32, table: Option<Box<TableView>> },
    #[error(transparent)]
    Invalid(#[from] Mistake),
    #[error("this Idempotency-Key was used with another body; use a new key for a new request")]
    KeyReused,
    #[error("the server has too much work waiting; try again shortly")]
    Overloaded,
    #[error("{rule}")]
    RateLimited { rule: String, wait: Duration },
    #[error("the server's disk is nearly full, so it starts no new game; games in play can go on")]
    DiskNearlyFull,
    /// The cause is for the operator, not the caller.
    #[error("the store is unavailable: {0}")]
    Unavailable(String),
    #[error("the stored game is damaged: {0}")]
    Damaged(String),
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Conflict | StoreError::Overloaded => Self::Overloaded,
            StoreError::Unavailable(cause) => Self::Unavailable(cause),
            StoreError::Damaged(cause) => Self::Damaged(cause),
        }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Busy => Self::Overloaded,
            Limit::Exceeded { rule, wait } => Self::RateLimited { rule, wait },
        }
    }
}

impl Error {
    pub(super) fn refused(game: &Game, refusal: Refusal) -> Self {
        let table = game.in_play().map(|table| Box::new(table.view()));
        Self::Refused { refusal, players: game::names(&game.seats).into(), version: game.version, table }
    }

    /// Names the damaged game, for work that goes over many.
    pub(super) fn in_game(self, id: GameId) -> Self {
        match self {
            Self::Damaged(cause) => Self::Damaged(format!("game {id}: {cause}")),
            other => other,
        }
    }
}
