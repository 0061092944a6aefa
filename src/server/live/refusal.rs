//! Why a game says no.

use crate::json::Mistake;
use crate::table::{Deck, Seat};
use crate::text::{Lang, Name};
use crate::words::{Names, Objection, Phrase};

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Invalid(Mistake),
    HostOnly(&'static str),
    NotStarted,
    AlreadyStarted,
    EntropyTooLate,
    GameOver,
    Interrupted,
    NotEnded,
    RematchExists,
    VersionConflict {
        expected: u32,
        actual: u32,
    },
    OtherSeatsTurn {
        turn: Seat,
        claimed: Seat,
    },
    GuestsTurn(Seat),
    DeckEmpty(Deck),
    SeatTaken(Seat),
    TableFull,
    /// For this guest of the last game.
    SeatReserved(Name),
    AllReserved,
    TooManyJoins(u32),
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Self {
        Self::Invalid(mistake)
    }
}

impl Refusal {
    /// A fault in the request is for its programmer, and is in English. The rest can be passed on to the players.
    pub fn explain(&self, players: &[Name], lang: Lang) -> String {
        let name = |seat: &Seat| Names::new(players, lang).of(*seat);
        let say = |objection: Objection| lang.say(Phrase::Objection(objection));
        match self {
            Self::Invalid(mistake) => mistake.to_string(),
            Self::HostOnly(act) => format!("only the host may {act}; send the token that came with the game"),
            Self::NotStarted => say(Objection::NotStarted),
            Self::AlreadyStarted => say(Objection::AlreadyStarted),
            Self::EntropyTooLate => say(Objection::EntropyTooLate),
            Self::GameOver => say(Objection::GameOver),
            Self::Interrupted => say(Objection::Interrupted),
            Self::NotEnded => say(Objection::NotEnded),
            Self::RematchExists => {
                "the game already has a rematch, with other players; ask again without players to get it".into()
            }
            &Self::VersionConflict { expected, actual } => say(Objection::MovedOn { expected, actual }),
            Self::OtherSeatsTurn { turn, claimed } => {
                say(Objection::OthersTurn { turn: &name(turn), claimed: &name(claimed) })
            }
            Self::GuestsTurn(seat) => say(Objection::GuestsTurn(&name(seat))),
            Self::DeckEmpty(deck) => say(Objection::DeckEmpty(*deck)),
            Self::SeatTaken(seat) => say(Objection::SeatTaken(&name(seat))),
            Self::TableFull => say(Objection::TableFull),
            Self::SeatReserved(guest) => say(Objection::SeatReserved(&guest.to_string())),
            Self::AllReserved => say(Objection::AllReserved),
            Self::TooManyJoins(most) => say(Objection::TooManyJoins(*most)),
        }
    }
}
