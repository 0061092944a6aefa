//! Why a game says no.

use crate::json::Mistake;
use crate::table::{Deck, Seat};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Invalid(#[from] Mistake),
    #[error("only the host may {0}; send the token that came with the game")]
    HostOnly(&'static str),
    #[error("the game has not started; fill its open seats, or have the host start it")]
    NotStarted,
    #[error("the game has already started; to start one yourself, create it with auto_start false")]
    AlreadyStarted,
    #[error("the game has already started, so its deal is fixed; leave out the entropy")]
    EntropyTooLate,
    #[error("the game is over; create a new one to play again")]
    GameOver,
    #[error("the game has not ended; finish it or abandon it first")]
    NotEnded,
    #[error("expected_version is {expected}, but the game is at version {actual}; read it again, then decide")]
    VersionConflict { expected: u32, actual: u32 },
    #[error("it is seat {turn}'s turn, not seat {claimed}'s")]
    OtherSeatsTurn { turn: Seat, claimed: u32 },
    #[error("it is seat {0}'s turn, and only that guest's token draws for it")]
    GuestsTurn(Seat),
    #[error("deck {0} is empty; choose one that has cards, or leave out the deck")]
    DeckEmpty(Deck),
    #[error("seat {0} is not open; choose another, or leave out the seat")]
    SeatTaken(Seat),
    #[error("no seat is open; you can still watch, and join if a guest leaves")]
    TableFull,
    #[error("seat {0} is reserved for a guest of the last game; send their token, or ask the host to release it")]
    SeatReserved(Seat),
    #[error("every open seat is reserved for a guest of the last game; ask the host to release one")]
    AllReserved,
    #[error("this game has had the {0} joins that a game allows")]
    TooManyJoins(u32),
}
