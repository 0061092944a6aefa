//! The one implementation of the rules. A table is handed each card, so it needs no seed.

mod decks;
mod piles;
mod seats;
#[cfg(test)]
mod tests;
mod turns;
mod views;

pub use decks::{BadDeck, Deck, Decks};
pub use piles::{Counts, Lists, Pile, Piles, Transfer};
pub use seats::{Seat, Seats, leaders};
pub use turns::Passing;
use turns::Turns;
pub use views::{Outcome, Play, TableView};

use crate::cards::CardNumber;
use crate::rules::{Condition, Count, Destination, DrawAgain, Effect, Move, Rules, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Table<P = Lists> {
    pub piles: P,
    pub decks: Decks,
    pub drawn: u8,
    pub forfeited: Seats,
    cards: u8,
    seats: u8,
    turns: Turns,
    /// Kept by [`Self::play`] alone.
    passing: Passing,
}

impl<P: Piles> Table<P> {
    pub fn new(piles: P, rules: &Rules, seats: usize, first: Seat) -> Self {
        Self {
            piles,
            decks: Decks::full(rules),
            drawn: 0,
            cards: rules.card_count() as u8,
            seats: seats as u8,
            turns: Turns::new(first),
            forfeited: Seats::NONE,
            passing: Passing::default(),
        }
    }

    /// The seat to draw; `None` after the last card.
    pub fn turn(&self) -> Option<Seat> {
        (self.drawn < self.cards).then_some(self.turns.drawer)
    }

    /// Plays `card`, the top of `deck`, for the seat whose turn it is.
    #[inline(always)]
    pub fn draw(&mut self, rules: &Rules, deck: Deck, card: CardNumber) {
        self.turn_over(rules, deck, card);
        self.turns.pass(self.seats, |_| {});
    }

    /// Does what the card says, short of passing the turn.
    #[inline(always)]
    fn turn_over(&mut self, rules: &Rules, deck: Deck, card: CardNumber) {
        let pot_was_empty = self.piles.size(Pile::POT) == 0;
        self.decks.take(deck);
        self.drawn += 1;
        self.piles.receive(self.turns.drawer, card);
        for &effect in rules.effects_of(card) {
            match effect {
                Effect::Move(cards) => self.move_cards(cards),
                Effect::DrawAgain(DrawAgain { r#if: condition, count }) => {
                    let holds = match condition {
                        None => true,
                        Some(Condition::PotEmpty) => pot_was_empty,
                    };
                    if holds {
                        self.turns.owed += u32::from(count.map_or(1, Count::get));
                    }
                }
                Effect::Reverse => self.turns.is_reversed = !self.turns.is_reversed,
                Effect::MissTurn => self.turns.misses[self.turns.drawer.index()] += 1,
                Effect::Forfeit => self.forfeited.insert(self.turns.drawer),
            }
        }
    }

    #[inline]
    fn move_cards(&mut self, Move { from, to, count }: Move) {
        let drawer = self.turns.drawer;
        let [own, left, right] = [drawer, drawer.left(self.seats), drawer.right(self.seats)].map(Pile::hand);
        let others = drawer.others(self.seats).map(Pile::hand);
        let to = match to {
            Destination::Own => own,
            Destination::Left => left,
            Destination::Right => right,
            Destination::Pot => Pile::POT,
        };
        match from {
            Source::Own => self.shift(own, to, count),
            Source::Left => self.shift(left, to, count),
            Source::Right => self.shift(right, to, count),
            Source::Pot => self.shift(Pile::POT, to, count),
            Source::Others => others.for_each(|hand| self.shift(hand, to, count)),
            Source::Leader => {
                if let Some(leader) = others.rev().max_by_key(|&hand| self.piles.size(hand)) {
                    self.shift(leader, to, count);
                }
            }
        }
    }

    fn shift(&mut self, from: Pile, to: Pile, count: Option<Count>) {
        if from != to {
            let size = self.piles.size(from);
            self.piles.shift(from, to, count.map_or(size, |count| count.get().min(size)));
        }
    }
}

impl Table {
    pub fn start(rules: &Rules, seats: usize, first: Seat) -> Self {
        Self::new(Lists::new(seats), rules, seats, first)
    }

    /// [`Self::draw`], with an account of it.
    pub fn play(&mut self, rules: &Rules, deck: Deck, card: CardNumber) -> Play {
        let Turns { drawer: seat, is_reversed: was_reversed, .. } = self.turns;
        self.turn_over(rules, deck, card);
        self.passing = Passing { reversed: self.turns.is_reversed != was_reversed, ..Passing::default() };
        if self.turn().is_some() {
            self.passing.again = self.turns.owed > 0;
            self.turns.pass(self.seats, |seat| self.passing.skipped.push(seat));
        }
        let transfers = std::mem::take(&mut self.piles.transfers);
        Play { seat, deck, card, kind: card.kind(), transfers, next: self.turn() }
    }

    /// What the last card played did to the turn.
    pub fn passing(&self) -> &Passing {
        &self.passing
    }

    pub fn scores(&self) -> Vec<u8> {
        self.piles.hands.iter().map(|hand| hand.len() as u8).collect()
    }

    /// `None` until the last card is turned.
    pub fn outcome(&self, rules: &Rules) -> Option<Outcome> {
        self.turn().is_none().then(|| {
            let scores = self.scores();
            Outcome {
                winners: leaders(&scores, rules.winner, self.forfeited).ascending().collect(),
                scores,
                pot_size: self.piles.size(Pile::POT),
            }
        })
    }
}
