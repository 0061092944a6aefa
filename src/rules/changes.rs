//! House rules from Rust. Each change goes through the reader of rules, so it is checked as a file would be.

use std::sync::Arc;

use serde::Serialize;

use super::{Effect, Rules, Winner};
use crate::cards::{CardNumber, Kind};
use crate::json::{self, FromJson, Mistake};

/// Each of these gives the rules with one change, or a [`Mistake`] if no game could be played by them.
///
/// ```
/// use obousan_mekuri::{Effect, Kind, Rules, Winner};
///
/// let rules = Rules::default().with_winner(Winner::Fewest)?.with_effects(Kind::Lady, &[Effect::Reverse])?;
/// assert_eq!(rules, Rules::parse(r#"{"winner": "fewest", "effects": {"lady": [{"do": "reverse"}]}}"#)?);
/// assert!(rules.with_length(3).is_err());
/// # Ok::<(), obousan_mekuri::ReadError>(())
/// ```
impl Rules {
    /// What the cards of a kind do, in order.
    pub fn with_effects(self, kind: Kind, effects: &[Effect]) -> Result<Self, Mistake> {
        self.with(&["effects", kind.word()], effects)
    }

    /// What one card does, in place of what its kind does.
    pub fn with_card_effects(self, card: CardNumber, effects: &[Effect]) -> Result<Self, Mistake> {
        self.with(&["cards", &card.to_string()], effects)
    }

    /// The poems that are in play.
    pub fn with_pack(self, poems: impl IntoIterator<Item = CardNumber>) -> Result<Self, Mistake> {
        self.with(&["pack"], Vec::from_iter(poems))
    }

    /// Whether the Tengu is in play.
    pub fn with_tengu(self, tengu: bool) -> Result<Self, Mistake> {
        self.with(&["tengu"], tengu)
    }

    /// How many of the shuffled cards are dealt.
    pub fn with_length(self, cards: usize) -> Result<Self, Mistake> {
        self.with(&["length"], cards)
    }

    /// How many decks they are cut into.
    pub fn with_decks(self, decks: usize) -> Result<Self, Mistake> {
        self.with(&["decks"], decks)
    }

    /// The fewest seats that a table may have.
    pub fn with_min_players(self, seats: usize) -> Result<Self, Mistake> {
        self.with(&["min_players"], seats)
    }

    /// Which hand wins.
    pub fn with_winner(self, winner: Winner) -> Result<Self, Mistake> {
        self.with(&["winner"], winner)
    }

    fn with(self, path: &[&str], value: impl Serialize) -> Result<Self, Mistake> {
        let mut changes = json::tree(&self.as_changes());
        *path.iter().fold(&mut changes, |object, member| &mut object[member]) = json::tree(&value);
        FromJson::from_json(&changes).map(Arc::unwrap_or_clone)
    }
}
