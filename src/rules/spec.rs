//! Rules as people write them, and their way to and from the resolved form.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::name::unknown;
use super::pack::PackChoice;
use super::{DeckCount, Effect, Length, Pack, Preset, Rules, RulesName, SeatCount, Winner};
use crate::cards::{CardNumber, Kind};
use crate::format::Format;
use crate::json::{self, FromJson, Mistake};
use crate::printable::quoted;

const MAX_EFFECTS: usize = 8;

json::input! {
    /// Changes to a preset or to ready house rules. Resolved rules are valid here too.
    #[derive(Clone, Debug, Default, Serialize)]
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
        pub(super) pack: Option<PackChoice> = None,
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
        pub(super) effects: BTreeMap<Kind, Vec<Effect>> = BTreeMap::new() => |lists| effect_lists(lists, Kind::from_json),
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
            house_rules: Some(Vec::new()),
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
    pub(super) fn laid_over(self, base: &Rules) -> Rules {
        let tengu = self.tengu.unwrap_or(base.tengu);
        let pack = self.pack.map_or_else(|| base.pack.clone(), |choice| choice.0);
        let in_play: Vec<_> = pack.cards().iter().copied().chain(tengu.then_some(CardNumber::TENGU)).collect();
        let cards = base.cards.clone().into_iter().chain(self.cards);
        let rules = Rules {
            name: base.name,
            house_rules: base.house_rules.clone(),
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

    /// The changes that give any rules the pack and the length of these.
    pub(super) fn size_of(rules: &Rules) -> Self {
        Self { pack: Some(PackChoice(rules.pack.clone())), length: rules.length, ..Self::default() }
    }

    pub(super) fn changes_size(&self) -> bool {
        self.pack.is_some() || self.length.is_some()
    }

    /// What it changes, in words.
    pub(super) fn subjects(&self) -> Vec<String> {
        let settings = [
            (self.tengu.is_some(), "whether the Tengu is in play"),
            (self.pack.is_some(), "the poems in play"),
            (self.length.is_some(), "the length of the game"),
            (self.decks.is_some(), "the number of decks"),
            (self.min_players.is_some(), "the fewest players"),
            (self.winner.is_some(), "who wins"),
        ];
        let settings = settings.into_iter().filter(|&(is_changed, _)| is_changed).map(|(_, words)| words.into());
        let kinds = self.effects.keys().map(|kind| format!("the effects of {kind}"));
        let cards = self.cards.keys().map(|card| format!("the effects of card {card}"));
        settings.chain(kinds).chain(cards).collect()
    }

    /// Whether the rules have these changes. Of its cards, one will do, since a pack may lack the others.
    pub(super) fn is_seen_in(&self, rules: &Rules) -> bool {
        self.tengu.is_none_or(|tengu| tengu == rules.tengu)
            && self.pack.as_ref().is_none_or(|choice| choice.0 == rules.pack)
            && self.length.is_none_or(|length| Some(length) == rules.length)
            && self.decks.is_none_or(|decks| decks == rules.decks)
            && self.min_players.is_none_or(|seats| seats == rules.min_players)
            && self.winner.is_none_or(|winner| winner == rules.winner)
            && self.effects.iter().all(|(kind, list)| rules.effects[kind] == *list)
            && (self.cards.is_empty() || self.cards.iter().any(|(card, list)| rules.cards.get(card) == Some(list)))
    }

    pub(super) fn resolve(self, presets: &[Preset]) -> Result<Arc<Rules>, Mistake> {
        let base = self.base.as_ref().unwrap_or(&RulesName::DEFAULT).unnamed_rules();
        let (length, has_pack) = (self.length, self.pack.is_some());
        let rules = self.laid_over(&base);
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
        Ok(rules.named_among(presets))
    }
}

/// Whether text that was given as rules was meant as a path.
pub fn looks_like_a_file(text: &str) -> bool {
    let is_json = text.trim_start().starts_with('{');
    !is_json && (text.contains(['/', '\\']) || text.trim().to_lowercase().ends_with(".json"))
}

fn by_name(value: &Value) -> Result<Arc<Rules>, Mistake> {
    let text = value.as_str().unwrap_or_default();
    if looks_like_a_file(text) {
        let advice = "which only the mekuri command reads; send the object that is in the file as the rules";
        return Err(Mistake::new(format!("{} names a file, {advice}", quoted(text))));
    }
    let words = RulesName::words_in(text).ok_or_else(|| unknown(value, ", or house rules written out as an object"))?;
    Ok(RulesName::combine(&words)?.rules())
}

/// Rules wherever they are asked for: by name, or as changes to named ones.
impl FromJson for Arc<Rules> {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        if !value.is_object() {
            return by_name(value);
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
    /// Only the format's own presets give a name, so a later one cannot rename the rules of an old log.
    pub(super) fn named_among(self, presets: &[Preset]) -> Arc<Self> {
        if let Some(preset) = presets.iter().map(|preset| preset.rules()).find(|preset| preset.is_same_as(&self)) {
            return preset;
        }
        let house_rules = RulesName::of(&self).map(|name| name.words());
        Arc::new(Self { name: "custom", house_rules, ..self })
    }

    /// The shortest way to ask for these rules.
    pub(crate) fn as_changes(&self) -> RulesSpec {
        let changes_to = |preset: Preset| {
            let base = preset.rules();
            let changed = self.effects.iter().filter(|(kind, list)| base.effects[kind] != **list);
            RulesSpec {
                base: Some(RulesName::of_preset(preset)).filter(|name| *name != RulesName::DEFAULT),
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
