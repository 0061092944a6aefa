//! From a seed to the order of the decks. The shuffle is ours because `rand` changes its
//! algorithms between releases, and a seed must give the same deal for ever.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::cards::{CARD_COUNT, CardNumber};
use crate::rules::{MAX_DECKS, Rules};
use crate::table::{Deck, Decks, Seat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deal {
    cards: [CardNumber; CARD_COUNT],
    cuts: Cuts,
    /// The first player, unless the host names one.
    pub lot: Seat,
}

/// A position in the shuffled cards.
#[derive(Clone, Copy, Debug)]
pub struct Position(u8);

/// Where in the shuffled cards each deck stops.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cuts([u8; MAX_DECKS]);

impl Cuts {
    fn new(rules: &Rules) -> Self {
        let (mut ends, mut dealt) = ([0; MAX_DECKS], 0);
        for (end, size) in ends.iter_mut().zip(Decks::full(rules).sizes()) {
            dealt += size;
            *end = dealt;
        }
        Self(ends)
    }

    fn top(&self, decks: &Decks, deck: Deck) -> Position {
        Position(self.0[deck.index()] - decks.left_in(deck))
    }
}

impl Deal {
    pub fn new(seed: &str, rules: &Rules, seats: usize) -> Self {
        let key = Sha256::new().chain_update("mekuri/1 deal\n").chain_update(seed).finalize();
        let mut stream = ChaCha20Rng::from_seed(key.into());
        let (mut cards, in_play) = ([CardNumber::TENGU; CARD_COUNT], rules.in_play());
        cards[..in_play.len()].copy_from_slice(in_play);
        for index in (1..in_play.len()).rev() {
            cards.swap(index, below(&mut stream, index as u32 + 1) as usize);
        }
        let lot = Seat::new(below(&mut stream, seats as u32) as u8).expect("a table has at most 50 seats");
        Self { cards, cuts: Cuts::new(rules), lot }
    }

    pub fn at(&self, position: Position) -> CardNumber {
        self.cards[usize::from(position.0)]
    }

    /// The top card of a deck that is not empty.
    pub fn top(&self, decks: &Decks, deck: Deck) -> CardNumber {
        self.at(self.cuts.top(decks, deck))
    }
}

/// A whole game of default draws: each one's deck, and where its card lies in any deal.
pub fn default_draws(rules: &Rules) -> Vec<(Deck, Position)> {
    let (cuts, mut decks, mut draws) = (Cuts::new(rules), Decks::full(rules), Vec::new());
    while let Some(deck) = decks.default_deck() {
        draws.push((deck, cuts.top(&decks, deck)));
        decks.take(deck);
    }
    draws
}

/// A uniform number below `bound`. Words in the last, partial run of `bound` would favour small numbers.
fn below(stream: &mut ChaCha20Rng, bound: u32) -> u32 {
    loop {
        let word = stream.next_u32();
        let remainder = word % bound;
        if (word - remainder).checked_add(bound - 1).is_some() {
            return remainder;
        }
    }
}
