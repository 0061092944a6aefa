//! From a seed to the order of the decks. The shuffle is ours because `rand` changes its
//! algorithms between releases, and a seed must give the same deal for ever.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::cards::{CARD_COUNT, CardNumber};
use crate::rules::{MAX_DECKS, Rules};
use crate::table::{Deck, Decks, Seat};

#[derive(Clone)]
pub struct Deal {
    cards: [CardNumber; CARD_COUNT],
    /// Where in `cards` each deck stops.
    ends: [u8; MAX_DECKS],
    /// The first player, unless the host names one.
    pub lot: Seat,
}

impl Deal {
    pub fn new(seed: &str, rules: &Rules, seats: usize) -> Self {
        let key = Sha256::new().chain_update("mekuri/1 deal\n").chain_update(seed).finalize();
        let mut stream = ChaCha20Rng::from_seed(key.into());
        let mut cards = std::array::from_fn(|index| CardNumber(index as u8 + 1));
        for index in (1..rules.card_count()).rev() {
            cards.swap(index, below(&mut stream, index as u32 + 1) as usize);
        }
        let mut ends = [0; MAX_DECKS];
        let mut dealt = 0;
        for (end, size) in ends.iter_mut().zip(Decks::full(rules).sizes()) {
            dealt += size;
            *end = dealt;
        }
        Self { cards, ends, lot: Seat(below(&mut stream, seats as u32) as u8) }
    }

    /// What a deck still holds, top card first.
    pub fn rest(&self, decks: &Decks, deck: Deck) -> &[CardNumber] {
        let end = self.ends[usize::from(deck.0)];
        &self.cards[usize::from(end - decks.left_in(deck))..usize::from(end)]
    }

    /// The top card of a deck that is not empty.
    pub fn top(&self, decks: &Decks, deck: Deck) -> CardNumber {
        self.cards[usize::from(self.ends[usize::from(deck.0)] - decks.left_in(deck))]
    }

    /// The whole decks, top card first.
    pub fn decks(&self, rules: &Rules) -> Vec<Vec<CardNumber>> {
        (0..rules.decks).map(|deck| self.rest(&Decks::full(rules), Deck(deck)).to_vec()).collect()
    }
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
