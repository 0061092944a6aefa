//! Asking for rules by name.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{HouseRule, Preset, Rules};
use crate::json::{self, FromJson, Mistake};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum RulesName {
    Preset(Preset),
    House(HouseRule),
}

impl RulesName {
    pub const DEFAULT: Self = Self::Preset(Preset::Obousan);

    pub fn all() -> impl Iterator<Item = Self> {
        Preset::all().map(Self::Preset).chain(HouseRule::all().map(Self::House))
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Preset(preset) => preset.word(),
            Self::House(house) => house.word(),
        }
    }

    pub fn rules(self) -> Arc<Rules> {
        match self {
            Self::Preset(preset) => preset.rules(),
            Self::House(house) => house.rules(),
        }
    }
}

impl FromJson for RulesName {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::typed_word(value, &Self::all().map(|name| (name.word(), name)).collect::<Vec<_>>())
    }
}
