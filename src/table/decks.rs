//! How many cards each deck has left. Which cards they are is the deal's secret.

use crate::json::whole_number;
use crate::rules::{MAX_DECKS, Rules};

whole_number! {
    /// A deck's number, from 0.
    pub struct Deck(u8) in 0..=9
}

impl Deck {
    /// Its position in a list of decks.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decks {
    sizes: [u8; MAX_DECKS],
    count: u8,
}

/// Why no card can be drawn from a deck.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BadDeck {
    /// The rules have fewer decks.
    #[error("there is no deck {deck}; this game has decks 0 to {last}")]
    Unknown {
        /// The number that was asked for.
        deck: u32,
        /// The number of this game's last deck.
        last: u8,
    },
    /// Its cards have all been drawn.
    #[error("deck {0} is empty")]
    Empty(Deck),
}

impl Decks {
    /// As equal as can be, the larger first.
    pub fn full(rules: &Rules) -> Self {
        let (cards, count) = (rules.card_count() as u8, rules.decks.get() as u8);
        let size = |deck: u8| if deck < count { cards / count + u8::from(deck < cards % count) } else { 0 };
        Self { sizes: std::array::from_fn(|deck| size(deck as u8)), count }
    }

    pub fn sizes(&self) -> &[u8] {
        &self.sizes[..usize::from(self.count)]
    }

    pub fn left_in(&self, deck: Deck) -> u8 {
        self.sizes[deck.index()]
    }

    /// The fullest deck, the lowest among equals; `None` after the last card.
    pub fn default_deck(&self) -> Option<Deck> {
        let (deck, &size) = self.sizes().iter().enumerate().rev().max_by_key(|&(_, size)| size)?;
        (size > 0).then_some(Deck(deck as u8))
    }

    /// The deck of that number, if a card can be drawn from it.
    pub fn drawable(&self, deck: u32) -> Result<Deck, BadDeck> {
        match self.sizes().get(deck as usize) {
            None => Err(BadDeck::Unknown { deck, last: self.count - 1 }),
            Some(0) => Err(BadDeck::Empty(Deck(deck as u8))),
            Some(_) => Ok(Deck(deck as u8)),
        }
    }

    /// Removes the top card of a deck that is [`Self::drawable`].
    pub fn take(&mut self, deck: Deck) {
        self.sizes[deck.index()] -= 1;
    }
}
