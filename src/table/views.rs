//! What a table shows of itself.

use serde::Serialize;

use super::{Deck, Seat, Table, Transfer};
use crate::cards::{CardNumber, Kind};

/// All that can be seen of a game in play.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = Table))]
#[non_exhaustive]
pub struct TableView {
    /// The seat to draw; null after the last card.
    #[cfg_attr(feature = "server", schema(required))]
    pub turn: Option<Seat>,
    /// 1 while play goes clockwise, up the seats' numbers, and -1 while it goes the other way.
    pub direction: i8,
    /// How many draws the seat to draw owes after this one.
    pub owed: u32,
    /// How many turns each seat has yet to miss.
    pub misses: Vec<u16>,
    /// The seats that cannot win unless all are here, ascending.
    pub forfeited: Vec<Seat>,
    /// How many cards have been turned.
    pub drawn: u8,
    /// How many cards each deck has left.
    pub decks: Vec<u8>,
    /// Each seat's cards, oldest arrival first.
    pub hands: Vec<Vec<CardNumber>>,
    /// The cards that belong to nobody, oldest arrival first.
    pub pot: Vec<CardNumber>,
}

impl Table {
    pub fn view(&self) -> TableView {
        TableView {
            turn: self.turn(),
            direction: if self.turns.is_reversed { -1 } else { 1 },
            owed: self.turn().map_or(0, |_| self.turns.owed),
            misses: self.turns.misses[..self.seats.into()].to_vec(),
            forfeited: self.forfeited.ascending().collect(),
            drawn: self.drawn,
            decks: self.decks.sizes().to_vec(),
            hands: self.piles.hands.clone(),
            pot: self.piles.pot.clone(),
        }
    }
}

/// One card turned, and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Play {
    /// Who drew.
    pub seat: Seat,
    /// Which deck the card came from.
    pub deck: Deck,
    /// The card that was turned.
    pub card: CardNumber,
    /// Who it shows.
    pub kind: Kind,
    /// The cards that this draw moved. Adding the drawn card to the hand is not listed.
    pub transfers: Vec<Transfer>,
    /// The seat to draw; null after the last card.
    #[cfg_attr(feature = "server", schema(required))]
    pub next: Option<Seat>,
}

/// How a game came out. A score is the size of a hand, and the pot belongs to nobody.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// In seat order.
    pub scores: Vec<u8>,
    /// Every seat with the best score, ascending. Seats that forfeited count only if all did.
    pub winners: Vec<Seat>,
    /// The cards left in the pot.
    pub pot_size: u8,
}
