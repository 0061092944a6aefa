//! Holding rules to what one format can say, however much later ones add.

use std::sync::Arc;

use serde_json::Value;

use super::{Effect, Pack, Preset, Rules, RulesSpec, Winner};
use crate::cards::Kind;
use crate::json::{self, FromJson, Mistake};

pub(super) struct Vocabulary {
    /// Those of resolved rules, besides `effects`.
    pub members: &'static [&'static str],
    /// Those that resolved rules have only where they make a difference.
    pub optional_members: &'static [&'static str],
    pub presets: &'static [Preset],
    pub winners: &'static [Winner],
    pub has_effect: fn(Effect) -> bool,
}

impl Vocabulary {
    pub fn read(&self, value: &Value) -> Result<Arc<Rules>, Mistake> {
        let present = |value: &Value| if value.is_null() { Err(Mistake::expected("a value", value)) } else { Ok(()) };
        json::object(value, |members| {
            let given = self.optional_members.iter().filter(|&name| value.get(name).is_some());
            self.members.iter().chain(given).try_for_each(|name| members.required_with(name, present))?;
            members.required_with("effects", |effects| {
                json::object(effects, |kinds| {
                    Kind::all().try_for_each(|kind| kinds.required_with(kind.word(), present))
                })
            })
        })?;
        // A colour is only for asking: a log lists the poems.
        value.get("pack").map(Pack::listed).transpose().map_err(|mistake| mistake.at("pack"))?;
        let rules = RulesSpec::from_json(value)?.resolve(self.presets)?;
        json::one_of(&value["winner"], self.winners).map_err(|mistake| mistake.at("winner"))?;
        for (card, effects) in &rules.cards {
            self.check(effects).map_err(|mistake| mistake.at(card).at("cards"))?;
        }
        for (kind, effects) in &rules.effects {
            self.check(effects).map_err(|mistake| mistake.at(kind).at("effects"))?;
        }
        Ok(rules)
    }

    fn check(&self, effects: &[Effect]) -> Result<(), Mistake> {
        match effects.iter().position(|&effect| !(self.has_effect)(effect)) {
            Some(index) => Err(Mistake::new("expected an effect of this log's format, found a later one").at(index)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{HouseRule, v1};

    #[test]
    fn what_came_after_a_format_is_neither_read_nor_named_in_it() {
        let older = Vocabulary {
            presets: &[Preset::Obousan],
            winners: &[Winner::Most],
            has_effect: |effect| effect != Effect::MissTurn,
            ..v1::VOCABULARY
        };
        let read = |rules: Arc<Rules>| older.read(&json::tree(&rules));
        assert_eq!(read(Preset::Obousan.rules()).unwrap().name, "obousan");
        assert_eq!(read(Preset::Classic.rules()).unwrap().name, "custom");
        assert_eq!(read(HouseRule::FewestWins.rules()).unwrap_err().pointer, "/winner");
        assert!(read(HouseRule::SemimaruMissesTurn.rules()).unwrap_err().pointer.starts_with("/effects/semimaru/"));
    }
}
