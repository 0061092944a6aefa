//! Rules as data: the presets, a family's changes to them, and their resolved form.

mod describe;
mod effect;
mod house;
mod spec;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::{OneOfBuilder, Ref};

pub use describe::kind_name;
pub use effect::{Condition, Count, Destination, Effect, Source};
pub use house::house_rules;
pub use spec::RulesSpec;

use crate::cards::{CARD_COUNT, CardNumber, Kind};
use crate::json::{self, FromJson, keyword_enum};

pub const MAX_DECKS: usize = 10;
pub const MAX_SEATS: usize = 50;

keyword_enum! {
    /// A rule set that the format knows by name.
    pub enum Preset {
        Obousan = "obousan",
        Classic = "classic",
    }
}

keyword_enum! {
    /// Whether the largest hand wins, or the smallest.
    pub enum Winner {
        Most = "most",
        Fewest = "fewest",
    }
}

/// A rule set in its resolved form.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Rules {
    /// The preset that these rules equal, else `custom`.
    pub name: &'static str,
    /// Whether card 101 is in play.
    pub tengu: bool,
    #[schema(minimum = 1, maximum = 10)]
    pub decks: u8,
    #[schema(minimum = 2, maximum = 50)]
    pub min_players: u8,
    pub winner: Winner,
    /// By card number: effects that replace those of the card's kind.
    #[schema(value_type = BTreeMap<String, Vec<Effect>>)]
    pub cards: BTreeMap<CardNumber, Vec<Effect>>,
    /// By kind: what its cards do, in order.
    #[schema(value_type = BTreeMap<String, Vec<Effect>>)]
    pub effects: BTreeMap<Kind, Vec<Effect>>,
    #[serde(skip)]
    by_card: Vec<Arc<[Effect]>>,
}

impl Rules {
    pub fn card_count(&self) -> usize {
        if self.tengu { CARD_COUNT } else { CARD_COUNT - 1 }
    }

    pub fn effects_of(&self, card: CardNumber) -> &[Effect] {
        &self.by_card[usize::from(card.0) - 1]
    }

    pub fn preset(&self) -> Option<Preset> {
        Preset::from_json(&self.name.into()).ok()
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

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.iter().map(|&(_, preset)| preset)
    }

    pub fn rules(self) -> Arc<Rules> {
        static PRESETS: LazyLock<[Arc<Rules>; 2]> = LazyLock::new(|| {
            let written = json::parse(include_bytes!("presets.json")).expect("the presets are tested");
            [Preset::Obousan, Preset::Classic].map(|preset| {
                let spec = RulesSpec::from_json(&written[preset.word()]).expect("the presets are tested");
                Arc::new(spec.into_preset(preset))
            })
        });
        PRESETS[self as usize].clone()
    }
}

/// The rules of a game that names none.
pub fn default_rules() -> Arc<Rules> {
    Preset::Obousan.rules()
}

/// Rules as a script writes them: a preset by name, and any others in full.
#[derive(Debug)]
pub struct RulesChoice(pub Arc<Rules>);

impl Serialize for RulesChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.preset() {
            Some(preset) => preset.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

json::schema!(
    RulesChoice,
    OneOfBuilder::new()
        .item(Ref::from_schema_name("Preset"))
        .item(Ref::from_schema_name("RulesSpec"))
        .description(Some("A preset's name, or house rules."))
);
