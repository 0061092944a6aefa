//! Asking for rules by name, and finding the names of any rules.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{HouseRule, Preset, Rules, RulesSpec};
use crate::json::{self, FromJson, Mistake};

/// A preset, and ready house rules that can all be laid over it.
#[derive(Clone, Debug, PartialEq)]
pub struct RulesName {
    preset: Preset,
    /// In the order of [`HouseRule::all`].
    houses: Vec<HouseRule>,
}

impl RulesName {
    pub const DEFAULT: Self = Self::of_preset(Preset::Obousan);

    pub const fn of_preset(preset: Preset) -> Self {
        Self { preset, houses: Vec::new() }
    }

    pub fn of_house(house: HouseRule) -> Self {
        Self { houses: vec![house], ..Self::DEFAULT }
    }

    /// The words of typed text, which may be in any case or width. `None` unless each is the name of some rules.
    pub fn words_in(text: &str) -> Option<Vec<&'static str>> {
        let known = |word: &String| Rules::names().find(|name| name == word);
        let words: Vec<_> = typed_words(text).iter().map(known).collect::<Option<_>>()?;
        (!words.is_empty()).then_some(words)
    }

    /// Refuses words that cannot go together.
    pub fn combine(words: &[&str]) -> Result<Self, Mistake> {
        let presets: Vec<_> = Preset::all().filter(|preset| words.contains(&preset.word())).collect();
        let houses: Vec<_> = HouseRule::all().filter(|house| words.contains(&house.word())).collect();
        let preset = match presets[..] {
            [] => Preset::Obousan,
            [preset] => preset,
            [one, other, ..] => return Err(clash(one, other, "the whole game")),
        };
        for (index, &house) in houses.iter().enumerate() {
            if let Some(thing) = house.clash_with_preset(preset) {
                return Err(clash(preset, house, &thing));
            }
            for &earlier in &houses[..index] {
                if let Some(thing) = house.clash_with(earlier) {
                    return Err(clash(earlier, house, &thing));
                }
            }
        }
        Ok(Self { preset, houses })
    }

    /// Leaves out the default preset, which goes without saying.
    pub fn words(&self) -> Vec<&'static str> {
        let preset = (self.preset != Preset::Obousan).then(|| self.preset.word());
        preset.into_iter().chain(self.houses.iter().map(|house| house.word())).collect()
    }

    pub fn rules(&self) -> Arc<Rules> {
        if self.houses.is_empty() {
            return self.preset.rules();
        }
        Arc::unwrap_or_clone(self.unnamed_rules()).named_among(&Vec::from_iter(Preset::all()))
    }

    /// Rules that play as they should, but may still have their preset's name.
    pub(super) fn unnamed_rules(&self) -> Arc<Rules> {
        let lay = |rules: Arc<Rules>, house: &HouseRule| Arc::new(house.changes().clone().laid_over(&rules));
        self.houses.iter().fold(self.preset.rules(), lay)
    }

    /// The names that give just these rules.
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        Self::seen_in(rules).find(|name| name.unnamed_rules().is_same_as(rules))
    }

    /// The names that give these rules once their own pack and length are added.
    #[cfg_attr(not(feature = "server"), allow(dead_code, reason = "only the server describes rules so"))]
    pub fn base_of(rules: &Rules) -> Option<Self> {
        for mut name in Self::seen_in(rules) {
            name.houses.retain(|house| !house.changes().changes_size());
            if RulesSpec::size_of(rules).laid_over(&name.unnamed_rules()).is_same_as(rules) {
                return Some(name);
            }
        }
        None
    }

    /// Each preset, with every house rule whose changes the rules have. No other combination could give them.
    fn seen_in(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let seen: Vec<_> = HouseRule::all().filter(|house| house.changes().is_seen_in(rules)).collect();
        Preset::all().map(move |preset| {
            let houses = seen.iter().copied().filter(|house| house.clash_with_preset(preset).is_none());
            Self { preset, houses: houses.collect() }
        })
    }
}

fn typed_words(text: &str) -> Vec<String> {
    let text = json::narrow(text).to_lowercase();
    text.split(json::COMMAS).map(str::trim).filter(|word| !word.is_empty()).map(String::from).collect()
}

fn clash(one: impl fmt::Display, other: impl fmt::Display, thing: &str) -> Mistake {
    Mistake::new(format!("{one} and {other} both change {thing}; choose one of them"))
}

/// The refusal of a value that is not names, which shows the word at fault.
pub(super) fn unknown(value: &Value, or_else: &str) -> Mistake {
    let words = typed_words(value.as_str().unwrap_or_default());
    let stranger = words.iter().find(|&word| Rules::names().all(|name| name != word));
    let found = stranger.filter(|_| words.len() > 1).map(|word| Value::from(word.as_str()));
    let names = Rules::names().collect::<Vec<_>>().join(", ");
    Mistake::expected(format_args!("{names}, or several of them with commas{or_else}"), found.as_ref().unwrap_or(value))
}

impl FromJson for RulesName {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let words = value.as_str().and_then(Self::words_in).ok_or_else(|| unknown(value, ""))?;
        Self::combine(&words)
    }
}

impl Serialize for RulesName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.houses.is_empty() {
            self.preset.serialize(serializer)
        } else {
            self.words().join(",").serialize(serializer)
        }
    }
}
