//! Rules as data: the presets, a family's changes to them, and their resolved form.

mod changes;
mod effect;
mod formats;
mod house;
mod name;
pub(crate) mod pack;
mod preset;
mod spec;
#[cfg(test)]
mod tests;
mod v1;
mod v2;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use effect::{Condition, Count, Destination, DrawAgain, Effect, Move, Source};
pub use house::HouseRule;
pub use name::RulesName;
pub use pack::Pack;
pub use preset::{Preset, RulesChoice, default_rules};
pub use spec::RulesSpec;
#[cfg(feature = "server")]
pub use spec::looks_like_a_file;

use serde::Serialize;

use crate::cards::{CARD_COUNT, CardNumber, Kind};
use crate::json::{self, FromJson, ReadError, Within, keyword_enum};

pub const MAX_DECKS: usize = 10;
pub const MAX_SEATS: usize = 50;

pub type DeckCount = Within<1, MAX_DECKS>;
pub type Length = Within<1, CARD_COUNT>;
pub type SeatCount = Within<2, MAX_SEATS>;

keyword_enum! {
    /// Whether the largest hand wins, or the smallest.
    pub enum Winner {
        /// The most cards.
        Most = "most",
        /// The fewest cards.
        Fewest = "fewest",
    }
}

/// A rule set in its resolved form.
///
/// ```
/// use obousan_mekuri::{Lang, Rules};
///
/// let rules = Rules::parse(r#"{"base": "classic", "winner": "fewest"}"#)?;
/// assert_eq!(rules.name(), "custom");
/// assert!(rules.describe(Lang::En).concat().contains("the fewest cards wins"));
/// # Ok::<(), obousan_mekuri::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rules {
    /// The preset that these rules equal, else `custom`.
    pub(crate) name: &'static str,
    /// Whether card 101 is in play.
    pub(crate) tengu: bool,
    /// The poems in play, ascending. Left out if they are all hundred.
    #[serde(skip_serializing_if = "Pack::is_whole")]
    pub(crate) pack: Pack,
    /// How many cards are dealt. Left out if all the cards in play are.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = Length))]
    pub(crate) length: Option<Length>,
    pub(crate) decks: DeckCount,
    pub(crate) min_players: SeatCount,
    pub(crate) winner: Winner,
    /// By card number: effects that replace those of the card's kind.
    pub(crate) cards: BTreeMap<CardNumber, Vec<Effect>>,
    /// By kind: what its cards do, in order.
    pub(crate) effects: BTreeMap<Kind, Vec<Effect>>,
    /// The names that give these rules, if any do; none for a preset. Every reply of a game has them.
    #[serde(skip)]
    house_rules: Option<Vec<&'static str>>,
    #[serde(skip)]
    in_play: Vec<CardNumber>,
    #[serde(skip)]
    by_card: Vec<Arc<[Effect]>>,
}

/// The preset `obousan`.
impl Default for Rules {
    fn default() -> Self {
        Arc::unwrap_or_clone(default_rules())
    }
}

impl Rules {
    /// Reads house rules, written in JSON as changes to a preset.
    ///
    /// # Errors
    /// If they are not JSON, or not rules.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Ok(Arc::unwrap_or_clone(FromJson::from_json(&json::parse_file(json.as_ref())?)?))
    }

    /// The rules that have one of the [`names`](Self::names), in any case, or several with commas. `None` if a name
    /// is unknown, or if two change the same thing.
    pub fn named(name: &str) -> Option<Self> {
        RulesName::from_json(&name.into()).ok().map(|name| Arc::unwrap_or_clone(name.rules()))
    }

    /// The names of the presets, and then of the ready house rules.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Preset::all().map(Preset::word).chain(HouseRule::all().map(HouseRule::word))
    }

    /// The name of the preset that these rules equal, or else `custom`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The ready rules that make up these rules: none for a preset, and `None` if no combination gives them.
    ///
    /// ```
    /// use obousan_mekuri::Rules;
    ///
    /// let rules = Rules::parse(r#"{"length": 30, "winner": "fewest"}"#)?;
    /// assert_eq!(rules.house_rules(), Some(&["fewest-wins", "quick"][..]));
    /// assert_eq!(Rules::named("quick,fewest-wins"), Some(rules));
    /// # Ok::<(), obousan_mekuri::ReadError>(())
    /// ```
    pub fn house_rules(&self) -> Option<&[&'static str]> {
        self.house_rules.as_deref()
    }

    /// Whether they are equal but for their names.
    fn is_same_as(&self, other: &Self) -> bool {
        let Self { tengu, pack, length, decks, min_players, winner, cards, effects, .. } = other;
        (&self.tengu, &self.pack, &self.length, &self.decks) == (tengu, pack, length, decks)
            && (&self.min_players, &self.winner, &self.cards, &self.effects) == (min_players, winner, cards, effects)
    }

    /// The cards that are shuffled, ascending.
    pub(crate) fn in_play(&self) -> &[CardNumber] {
        &self.in_play
    }

    /// How many of them are dealt, which is how many draws a game has.
    pub(crate) fn card_count(&self) -> usize {
        self.length.map_or(self.in_play.len(), Length::get)
    }

    pub(crate) fn effects_of(&self, card: CardNumber) -> &[Effect] {
        &self.by_card[card.index()]
    }

    pub(crate) fn preset(&self) -> Option<Preset> {
        self.name.parse().ok()
    }

    /// Works out each card's effects once, so that a draw only looks them up.
    fn indexed(mut self) -> Self {
        let by_kind: BTreeMap<_, Arc<[Effect]>> =
            self.effects.iter().map(|(&kind, list)| (kind, list[..].into())).collect();
        let effects_of =
            |card| self.cards.get(&card).map_or_else(|| by_kind[&card.kind()].clone(), |list| list[..].into());
        self.by_card = CardNumber::all().map(effects_of).collect();
        self
    }
}
