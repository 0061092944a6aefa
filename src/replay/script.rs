//! A script as it goes out: all that decides a game.

use serde::Serialize;

use crate::game::Seating;
use crate::rules::RulesChoice;
use crate::table::{Deck, Seat};
use crate::text::{Name, Seed, Title};

/// A script as replies give it. It can be posted back once its seed is known.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Script {
    /// Only if the script that was played has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
    pub name: Option<Title>,
    /// Null while the game is sealed.
    #[cfg_attr(feature = "server", schema(value_type = Option<String>, required))]
    pub seed: Option<Seed>,
    #[cfg_attr(feature = "server", schema(value_type = Vec<String>))]
    pub players: Vec<Name>,
    pub rules: RulesChoice,
    /// Null if the seed picks the first player.
    #[cfg_attr(feature = "server", schema(required))]
    pub first: Option<Seat>,
    /// The deck of each card turned, one digit each.
    pub draws: String,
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
