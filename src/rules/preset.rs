//! The rule sets that a format knows by name.

use std::sync::{Arc, LazyLock};

use serde::{Serialize, Serializer};

use super::{Rules, RulesSpec, v1};
use crate::json::{self, FromJson, keyword_enum};

keyword_enum! {
    /// A rule set that the format knows by name.
    pub enum Preset {
        Obousan = "obousan",
        Classic = "classic",
    }
}

impl Preset {
    pub fn rules(self) -> Arc<Rules> {
        static PRESETS: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| Preset::all().map(Preset::read).collect());
        PRESETS[self as usize].clone()
    }

    fn read(self) -> Arc<Rules> {
        let file = match self {
            Self::Obousan | Self::Classic => v1::PRESETS,
        };
        let presets = json::parse(file).expect("the presets are tested");
        RulesSpec::from_json(&presets[self.word()]).expect("the presets are tested").into_preset(self).into()
    }
}

/// The rules of a game that names none.
pub fn default_rules() -> Arc<Rules> {
    Preset::Obousan.rules()
}

/// Rules as a script writes them: a preset by name, and any others in full.
#[derive(Clone, Debug)]
pub struct RulesChoice(pub Arc<Rules>);

impl Serialize for RulesChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.preset() {
            Some(preset) => preset.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}
