//! The one implementation of the rules. A table is handed each card, so it needs no seed.

mod decks;
mod lead;
mod piles;
#[cfg(test)]
mod tests;

use serde::Serialize;
use utoipa::ToSchema;

pub use decks::{BadDeck, Deck, Decks};
pub use lead::{Seats, leaders};
pub use piles::{Counts, Lists, Pile, Piles, Transfer};

use crate::cards::{CardNumber, Kind};
use crate::json::whole_number;
use crate::rules::{Condition, Count, Destination, Effect, MAX_SEATS, Rules, Source};

whole_number! {
    /// A seat's number, clockwise from 0.
    pub struct Seat(u8) in 0..=49
}

impl Seat {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table<P = Lists> {
    pub piles: P,
    pub decks: Decks,
    pub drawn: u8,
    cards: u8,
    seats: u8,
    drawer: Seat,
    is_reversed: bool,
    draws_owed: u32,
    turns_to_miss: [u16; MAX_SEATS],
}

impl<P: Piles> Table<P> {
    pub fn new(piles: P, rules: &Rules, seats: usize, first: Seat) -> Self {
        Self {
            piles,
            decks: Decks::full(rules),
            drawn: 0,
            cards: rules.card_count() as u8,
            seats: seats as u8,
            drawer: first,
            is_reversed: false,
            draws_owed: 0,
            turns_to_miss: [0; MAX_SEATS],
        }
    }

    /// The seat to draw; `None` after the last card.
    pub fn turn(&self) -> Option<Seat> {
        (self.drawn < self.cards).then_some(self.drawer)
    }

    /// Plays `card`, the top of `deck`, for the seat whose turn it is.
    #[inline(always)]
    pub fn draw(&mut self, rules: &Rules, deck: Deck, card: CardNumber) {
        let pot_was_empty = self.piles.size(Pile::POT) == 0;
        self.decks.take(deck);
        self.drawn += 1;
        self.piles.receive(self.drawer, card);
        for &effect in rules.effects_of(card) {
            // Moves are most effects, and one test for them is quicker than a jump on all four.
            if let Effect::Move { from, to, count } = effect {
                self.move_cards(from, to, count);
            } else if let Effect::DrawAgain { only_if, count } = effect {
                let holds = only_if.is_none_or(|Condition::PotEmpty| pot_was_empty);
                self.draws_owed += u32::from(holds) * count.map_or(1, |count| u32::from(count.0));
            } else {
                self.is_reversed ^= effect == Effect::Reverse;
                self.turns_to_miss[self.drawer.index()] += u16::from(effect == Effect::MissTurn);
            }
        }
        self.pass_turn();
    }

    #[inline]
    fn move_cards(&mut self, from: Source, to: Destination, count: Option<Count>) {
        let [own, left, right] = [self.drawer, self.left_of(self.drawer), self.right_of(self.drawer)].map(Pile::hand);
        // A look-up costs less than a branch that the processor cannot foresee.
        let places = [own, left, right, Pile::POT];
        let to = places[to as usize];
        match places.get(from as usize) {
            Some(&from) => self.shift(from, to, count),
            None => self.move_from_afar(from, to, count),
        }
    }

    #[inline(never)]
    fn move_from_afar(&mut self, from: Source, to: Pile, count: Option<Count>) {
        if from == Source::Others {
            self.others().for_each(|hand| self.shift(hand, to, count));
        } else if let Some(leader) = self.others().rev().max_by_key(|&hand| self.piles.size(hand)) {
            self.shift(leader, to, count);
        }
    }

    fn shift(&mut self, from: Pile, to: Pile, count: Option<Count>) {
        if from != to {
            let size = self.piles.size(from);
            self.piles.shift(from, to, count.map_or(size, |count| count.0.min(size)));
        }
    }

    #[inline]
    fn pass_turn(&mut self) {
        if self.draws_owed > 0 {
            self.draws_owed -= 1;
            return;
        }
        loop {
            self.drawer = if self.is_reversed { self.right_of(self.drawer) } else { self.left_of(self.drawer) };
            match &mut self.turns_to_miss[self.drawer.index()] {
                0 => return,
                misses => *misses -= 1,
            }
        }
    }

    fn left_of(&self, seat: Seat) -> Seat {
        Seat(if seat.0 + 1 == self.seats { 0 } else { seat.0 + 1 })
    }

    fn right_of(&self, seat: Seat) -> Seat {
        Seat(if seat.0 == 0 { self.seats } else { seat.0 } - 1)
    }

    /// Every other hand, clockwise from the drawer's left.
    fn others(&self) -> impl DoubleEndedIterator<Item = Pile> + use<P> {
        (self.drawer.0 + 1..self.seats).chain(0..self.drawer.0).map(Seat).map(Pile::hand)
    }
}

/// One card turned, and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Play {
    pub seat: Seat,
    pub deck: Deck,
    pub card: CardNumber,
    pub kind: Kind,
    /// What the card moved. Its own way into the hand is not a transfer.
    pub transfers: Vec<Transfer>,
    /// The seat to draw; null after the last card.
    #[schema(required)]
    pub next: Option<Seat>,
}

/// How a game came out. A score is the size of a hand, and the pot belongs to nobody.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Outcome {
    #[schema(value_type = Vec<u32>)]
    pub scores: Vec<u8>,
    /// Every seat with the best score, ascending.
    pub winners: Vec<Seat>,
    pub pot_size: u8,
}

impl Table {
    pub fn start(rules: &Rules, seats: usize, first: Seat) -> Self {
        Self::new(Lists::new(seats), rules, seats, first)
    }

    /// [`Self::draw`], with an account of it.
    pub fn play(&mut self, rules: &Rules, deck: Deck, card: CardNumber) -> Play {
        let seat = self.drawer;
        self.draw(rules, deck, card);
        let transfers = std::mem::take(&mut self.piles.transfers);
        Play { seat, deck, card, kind: card.kind(), transfers, next: self.turn() }
    }

    pub fn scores(&self) -> Vec<u8> {
        self.piles.hands.iter().map(|hand| hand.len() as u8).collect()
    }

    /// `None` until the last card is turned.
    pub fn outcome(&self, rules: &Rules) -> Option<Outcome> {
        self.turn().is_none().then(|| {
            let scores = self.scores();
            Outcome {
                winners: leaders(&scores, rules.winner).ascending().collect(),
                scores,
                pot_size: self.piles.size(Pile::POT),
            }
        })
    }
}
