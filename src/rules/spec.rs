//! Rules as people write them, and their way to and from the resolved form.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{DeckCount, Effect, Preset, Rules, SeatCount, Winner};
use crate::cards::{CardNumber, Kind};
use crate::format::Format;
use crate::json::{self, FromJson, Mistake};

const MAX_EFFECTS: usize = 8;

json::input! {
    /// Changes to a preset. Resolved rules are valid here too.
    #[derive(Debug, Default, Serialize)]
    pub struct RulesSpec {
        /// The preset to start from; `obousan` if left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        base: Option<Preset>,
        /// If given, it must be the name that the rules resolve to.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tengu: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        decks: Option<DeckCount>,
        #[serde(skip_serializing_if = "Option::is_none")]
        min_players: Option<SeatCount>,
        #[serde(skip_serializing_if = "Option::is_none")]
        winner: Option<Winner>,
        /// By card number: up to 8 effects that replace those of the card's kind.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        #[schema(type = "object")]
        cards: BTreeMap<CardNumber, Vec<Effect>> = BTreeMap::new() => |lists| effect_lists(lists, card_key),
        /// By kind: up to 8 effects that replace the base's.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        #[schema(type = "object")]
        effects: BTreeMap<Kind, Vec<Effect>> = BTreeMap::new() => |lists| effect_lists(lists, Kind::from_json),
    }
}

fn card_key(key: &Value) -> Result<CardNumber, Mistake> {
    CardNumber::all()
        .find(|card| *key == card.to_string())
        .ok_or_else(|| Mistake::expected("a card's number in plain digits, from 1 to 101", key))
}

fn effect_lists<K: Ord>(
    value: &Value,
    read_key: fn(&Value) -> Result<K, Mistake>,
) -> Result<BTreeMap<K, Vec<Effect>>, Mistake> {
    let mut lists = BTreeMap::new();
    for (name, list) in value.as_object().ok_or_else(|| Mistake::expected("an object", value))? {
        let key = read_key(&name.as_str().into()).map_err(|mistake| mistake.at(name))?;
        if !list.is_null() {
            lists.insert(key, json::list(list, MAX_EFFECTS, Effect::from_json).map_err(|mistake| mistake.at(name))?);
        }
    }
    Ok(lists)
}

impl RulesSpec {
    /// A preset's own definition, which has no base and leaves nothing out.
    pub(super) fn into_preset(self, preset: Preset) -> Rules {
        let blank = Rules {
            name: preset.word(),
            tengu: false,
            decks: DeckCount::LEAST,
            min_players: SeatCount::LEAST,
            winner: Winner::Most,
            cards: BTreeMap::new(),
            effects: BTreeMap::new(),
            by_card: Vec::new(),
        };
        self.laid_over(&blank)
    }

    fn laid_over(mut self, base: &Rules) -> Rules {
        let tengu = self.tengu.unwrap_or(base.tengu);
        self.cards.retain(|&card, _| tengu || card != CardNumber::TENGU);
        let rules = Rules {
            name: base.name,
            tengu,
            decks: self.decks.unwrap_or(base.decks),
            min_players: self.min_players.unwrap_or(base.min_players),
            winner: self.winner.unwrap_or(base.winner),
            cards: self.cards,
            effects: base.effects.clone().into_iter().chain(self.effects).collect(),
            by_card: Vec::new(),
        };
        rules.indexed()
    }

    /// Only the format's own presets give a name, so a later one cannot rename the rules of an old log.
    pub(super) fn resolve(self, presets: &[Preset]) -> Arc<Rules> {
        let base = self.base.unwrap_or(Preset::Obousan).rules();
        let mut rules = self.laid_over(&base);
        for preset in presets.iter().map(|preset| preset.rules()) {
            rules.name = preset.name;
            if rules == *preset {
                return preset;
            }
        }
        Arc::new(Rules { name: "custom", ..rules })
    }
}

/// Rules wherever they are asked for: a preset's name, or changes to a preset.
impl FromJson for Arc<Rules> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        if !value.is_object() {
            let unknown = |_| Mistake::expected("obousan, classic, or house rules written out as an object", value);
            return Preset::from_json(value).map(Preset::rules).map_err(unknown);
        }
        let spec = RulesSpec::from_json(value)?;
        let (name, changes_tengu) = (spec.name.clone(), spec.cards.contains_key(&CardNumber::TENGU));
        let rules = spec.resolve(Format::NEWEST.vocabulary().presets);
        if changes_tengu && !rules.tengu {
            let problem = "the Tengu is not in play; set \"tengu\" to true, or use a card from 1 to 100";
            return Err(Mistake::new(problem).at(CardNumber::TENGU).at("cards"));
        }
        if name.is_some_and(|name| name != rules.name) {
            let expected = format!("\"{}\", which these rules resolve to, or no name", rules.name);
            return Err(Mistake::expected(expected, &value["name"]).at("name"));
        }
        Ok(rules)
    }
}

impl Rules {
    /// The shortest way to ask for these rules.
    pub(crate) fn as_changes(&self) -> RulesSpec {
        let changes_to = |preset: Preset| {
            let base = preset.rules();
            let changed = self.effects.iter().filter(|(kind, list)| base.effects[kind] != **list);
            RulesSpec {
                base: Some(preset).filter(|&preset| preset != Preset::Obousan),
                name: None,
                tengu: Some(self.tengu).filter(|&tengu| tengu != base.tengu),
                decks: Some(self.decks).filter(|&decks| decks != base.decks),
                min_players: Some(self.min_players).filter(|&seats| seats != base.min_players),
                winner: Some(self.winner).filter(|&winner| winner != base.winner),
                cards: self.cards.clone(),
                effects: changed.map(|(&kind, list)| (kind, list.clone())).collect(),
            }
        };
        Preset::all().map(changes_to).min_by_key(|spec| json::compact(spec).len()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::testing::{any_rules, seeded};

    fn resolve(value: Value) -> Result<Arc<Rules>, Mistake> {
        FromJson::from_json(&value)
    }

    #[test]
    fn the_name_is_derived() {
        assert_eq!(resolve(json!({})).unwrap().name, "obousan");
        assert_eq!(resolve(json!({"base": "classic", "decks": 1, "tengu": null})).unwrap().name, "classic");
        assert_eq!(resolve(json!({"decks": 4})).unwrap().name, "custom");
        let lady =
            json!([{"do": "move", "from": "pot", "to": "self"}, {"do": "draw_again", "if": "pot_empty", "count": 1}]);
        assert_eq!(resolve(json!({"effects": {"lady": lady}})).unwrap().name, "obousan");
    }

    #[test]
    fn a_mistake_has_its_pointer_and_the_values_that_would_do() {
        let cases = [
            (json!("modern"), "", "obousan, classic"),
            (json!({"deks": 3}), "/deks", "decks"),
            (json!({"decks": 11}), "/decks", "from 1 to 10"),
            (json!({"name": "ours", "decks": 3}), "/name", "\"custom\""),
            (json!({"cards": {"010": []}}), "/cards/010", "from 1 to 101"),
            (json!({"base": "classic", "cards": {"101": []}}), "/cards/101", "1 to 100"),
            (json!({"effects": {"monk": []}}), "/effects/monk", "priest"),
            (json!({"effects": {"lady": [{"do": "jump"}]}}), "/effects/lady/0/do", "miss_turn"),
            (
                json!({"effects": {"lady": [{"do": "move", "from": "pot", "to": "others"}]}}),
                "/effects/lady/0/to",
                "self, left",
            ),
            (json!({"effects": {"lady": [{"do": "reverse", "count": 2}]}}), "/effects/lady/0/count", "unknown"),
            (json!({"effects": {"lady": vec![json!({"do": "reverse"}); 9]}}), "/effects/lady", "at most 8"),
        ];
        for (rules, pointer, hint) in cases {
            let mistake = resolve(rules).unwrap_err();
            assert_eq!(mistake.pointer, pointer);
            assert!(mistake.problem.contains(hint), "{mistake}");
        }
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn resolved_rules_and_their_short_form_resolve_to_themselves(rules in any_rules()) {
            prop_assert_eq!(&resolve(json::tree(&rules)).unwrap(), &rules);
            prop_assert_eq!(&resolve(json::tree(&rules.as_changes())).unwrap(), &rules);
            prop_assert_eq!(&Format::V1.read_rules(&json::tree(&rules)).unwrap(), &rules);
        }
    }
}
