//! The hands and the pot, kept as lists for play and as bare counts for simulation.

use serde::Serialize;

use super::Seat;
use crate::cards::CardNumber;

const SLOTS: usize = 64;

/// A hand or the pot, as a plain index, so that telling them apart takes no branch.
#[derive(Clone, Copy, PartialEq)]
pub struct Pile(u8);

impl Pile {
    pub const POT: Self = Self(SLOTS as u8 - 1);

    pub fn hand(seat: Seat) -> Self {
        Self(seat.get())
    }

    fn seat(self) -> Option<Seat> {
        Seat::new(self.0)
    }

    /// The remainder changes nothing, and lets the compiler drop its bounds checks.
    fn slot(self) -> usize {
        usize::from(self.0) % SLOTS
    }
}

/// What the rules need of the hands and the pot.
pub trait Piles {
    fn size(&self, pile: Pile) -> u8;
    /// Adds a drawn card to a hand.
    fn receive(&mut self, seat: Seat, card: CardNumber);
    /// Moves the newest `count` cards, which `from` has, to the end of another pile.
    fn shift(&mut self, from: Pile, to: Pile, count: u8);
}

/// Cards that changed place. `from` and `to` are seats, and null is the pot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Transfer {
    /// Oldest arrival first.
    pub cards: Vec<CardNumber>,
    /// The place that they left.
    #[cfg_attr(feature = "server", schema(required))]
    pub from: Option<Seat>,
    /// The place that they went to.
    #[cfg_attr(feature = "server", schema(required))]
    pub to: Option<Seat>,
}

/// Every card by number, oldest arrival first.
#[derive(Clone, Debug, PartialEq)]
pub struct Lists {
    pub hands: Vec<Vec<CardNumber>>,
    pub pot: Vec<CardNumber>,
    pub(super) transfers: Vec<Transfer>,
}

impl Lists {
    pub fn new(seats: usize) -> Self {
        Self { hands: vec![Vec::new(); seats], pot: Vec::new(), transfers: Vec::new() }
    }

    fn cards(&mut self, pile: Pile) -> &mut Vec<CardNumber> {
        pile.seat().map_or(&mut self.pot, |seat| &mut self.hands[seat.index()])
    }
}

impl Piles for Lists {
    fn size(&self, pile: Pile) -> u8 {
        pile.seat().map_or(&self.pot, |seat| &self.hands[seat.index()]).len() as u8
    }

    fn receive(&mut self, seat: Seat, card: CardNumber) {
        self.hands[seat.index()].push(card);
    }

    fn shift(&mut self, from: Pile, to: Pile, count: u8) {
        if count > 0 {
            let source = self.cards(from);
            let cards = source.split_off(source.len() - usize::from(count));
            self.cards(to).extend(&cards);
            self.transfers.push(Transfer { from: from.seat(), to: to.seat(), cards });
        }
    }
}

/// Only how many cards each pile has, so that a draw allocates nothing.
#[derive(Clone, Copy)]
pub struct Counts([u8; SLOTS]);

impl Counts {
    pub const EMPTY: Self = Self([0; SLOTS]);

    pub fn hands(&self, seats: usize) -> &[u8] {
        &self.0[..seats]
    }
}

impl Piles for Counts {
    fn size(&self, pile: Pile) -> u8 {
        self.0[pile.slot()]
    }

    fn receive(&mut self, seat: Seat, _: CardNumber) {
        self.0[Pile::hand(seat).slot()] += 1;
    }

    fn shift(&mut self, from: Pile, to: Pile, count: u8) {
        self.0[from.slot()] -= count;
        self.0[to.slot()] += count;
    }
}
