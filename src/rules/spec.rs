//! Rules as people write them, and their way to and from the resolved form.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::pack::PackChoice;
use super::{DeckCount, Effect, Length, Pack, Preset, Rules, RulesName, SeatCount, Winner};
use crate::cards::{CardNumber, Kind};
use crate::format::Format;
use crate::json::{self, FromJson, Mistake};

const MAX_EFFECTS: usize = 8;

json::input! {
    /// Changes to a preset or a ready house rule. Resolved rules are valid here too.
    #[derive(Debug, Default, Serialize)]
    pub struct RulesSpec {
        /// The rules to start from; `obousan` if left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        base: Option<RulesName> = None,
        /// If given, it must be the name that the rules resolve to.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        tengu: Option<bool> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        pack: Option<PackChoice> = None,
        /// How many of the shuffled cards are dealt. The rest are never seen.
        #[serde(skip_serializing_if = "Option::is_none")]
        length: Option<Length> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        decks: Option<DeckCount> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        min_players: Option<SeatCount> = None,
        #[serde(skip_serializing_if = "Option::is_none")]
        winner: Option<Winner> = None,
        /// By card number: up to 8 effects that replace those of the card's kind.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        cards: BTreeMap<CardNumber, Vec<Effect>> = BTreeMap::new() => |lists| effect_lists(lists, card_key),
        /// By kind: up to 8 effects that replace the base's.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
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
            pack: Pack::whole(),
            length: None,
            decks: DeckCount::LEAST,
            min_players: SeatCount::LEAST,
            winner: Winner::Most,
            cards: BTreeMap::new(),
            effects: BTreeMap::new(),
            in_play: Vec::new(),
            by_card: Vec::new(),
        };
        self.laid_over(&blank)
    }

    /// Drops what can make no difference: effects of cards that are out, and a length that leaves no card undealt.
    fn laid_over(self, base: &Rules) -> Rules {
        let tengu = self.tengu.unwrap_or(base.tengu);
        let pack = self.pack.map_or_else(|| base.pack.clone(), |choice| choice.0);
        let in_play: Vec<_> = pack.cards().iter().copied().chain(tengu.then_some(CardNumber::TENGU)).collect();
        let cards = base.cards.clone().into_iter().chain(self.cards);
        let rules = Rules {
            name: base.name,
            tengu,
            pack,
            length: self.length.or(base.length).filter(|length| length.get() < in_play.len()),
            decks: self.decks.unwrap_or(base.decks),
            min_players: self.min_players.unwrap_or(base.min_players),
            winner: self.winner.unwrap_or(base.winner),
            cards: cards.filter(|(card, _)| in_play.contains(card)).collect(),
            effects: base.effects.clone().into_iter().chain(self.effects).collect(),
            in_play,
            by_card: Vec::new(),
        };
        rules.indexed()
    }

    /// Only the format's own presets give a name, so a later one cannot rename the rules of an old log.
    pub(super) fn resolve(self, presets: &[Preset]) -> Result<Arc<Rules>, Mistake> {
        let (base, length, has_pack) = (self.base.unwrap_or(RulesName::DEFAULT), self.length, self.pack.is_some());
        let mut rules = self.laid_over(&base.rules());
        let (in_play, dealt, decks) = (rules.in_play.len(), rules.card_count(), rules.decks.get());
        if let Some(length) = length.map(Length::get).filter(|&length| length > in_play) {
            return Err(
                Mistake::new(format!("expected at most {in_play}, the cards in play, found {length}")).at("length")
            );
        }
        if dealt < decks {
            let problem =
                format!("there are fewer cards ({dealt}) than decks ({decks}); add cards, or lower \"decks\"");
            let cause = if rules.length.is_some() {
                "length"
            } else if has_pack {
                "pack"
            } else {
                "decks"
            };
            return Err(Mistake::new(problem).at(cause));
        }
        for preset in presets.iter().map(|preset| preset.rules()) {
            rules.name = preset.name;
            if rules == *preset {
                return Ok(preset);
            }
        }
        Ok(Arc::new(Rules { name: "custom", ..rules }))
    }
}

/// Rules wherever they are asked for: by name, or as changes to named ones.
impl FromJson for Arc<Rules> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        if !value.is_object() {
            return RulesName::from_json(value).map(RulesName::rules).map_err(|_| {
                let names = Rules::names().collect::<Vec<_>>().join(", ");
                Mistake::expected(format_args!("{names}, or house rules written out as an object"), value)
            });
        }
        let spec = RulesSpec::from_json(value)?;
        let (name, changed): (_, Vec<_>) = (spec.name.clone(), spec.cards.keys().copied().collect());
        let rules = spec.resolve(Format::NEWEST.vocabulary().presets)?;
        if let Some(card) = changed.into_iter().find(|card| !rules.in_play.contains(card)) {
            let problem = match card {
                CardNumber::TENGU => {
                    "the Tengu is not in play; set \"tengu\" to true, or use a card from 1 to 100".into()
                }
                _ => format!("card {card} is not in play; add it to \"pack\", or leave it out here"),
            };
            return Err(Mistake::new(problem).at(card).at("cards"));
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
                base: Some(RulesName::Preset(preset)).filter(|&name| name != RulesName::DEFAULT),
                name: None,
                tengu: Some(self.tengu).filter(|&tengu| tengu != base.tengu),
                pack: (self.pack != base.pack).then(|| PackChoice(self.pack.clone())),
                length: self.length,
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
