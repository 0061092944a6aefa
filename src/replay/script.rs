//! A script as it goes out: all that decides a game.

use crate::game::Seating;
use crate::json;
use crate::rules::RulesChoice;
use crate::table::{Deck, Seat};
use crate::text::{Name, Seed, Title};

json::output! {
    /// A script as replies give it. It can be posted back once its seed is known.
    #[derive(Clone, Debug)]
    pub struct Script {
        /// Only if the script that was played has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<Title> as Option<String>,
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
            name: None,
            seed,
            players: seating.players.names(),
            rules: RulesChoice(seating.rules.clone()),
            first: seating.first,
            draws: digits(draws),
        }
    }
}

/// Draws as a script writes them.
pub fn digits(draws: impl Iterator<Item = Deck>) -> String {
    draws.map(|deck| char::from(b'0' + deck.get())).collect()
}
