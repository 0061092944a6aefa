//! A script as it goes out: all that decides a game.

use crate::game::Seating;
use crate::json;
use crate::rules::RulesChoice;
use crate::table::{Deck, Seat};
use crate::text::{Name, Seed};

json::output! {
    /// A script as replies give it. It can be posted back once its seed is known.
    #[derive(Clone, Debug)]
    pub struct Script {
        /// Null while the game is sealed.
        pub seed: Option<Seed> as Option<String>,
        pub players: Vec<Name> as Vec<String>,
        pub rules: RulesChoice,
        /// Null for the lot.
        pub first: Option<Seat>,
        /// The deck of each card turned, one digit each.
        pub draws: String,
    }
}

impl Script {
    pub fn new(seed: Option<Seed>, seating: &Seating, draws: impl Iterator<Item = Deck>) -> Self {
        Self {
            seed,
            players: seating.players.names(),
            rules: RulesChoice(seating.rules.clone()),
            first: seating.first,
            draws: draws.map(|deck| char::from(b'0' + deck.get())).collect(),
        }
    }
}
