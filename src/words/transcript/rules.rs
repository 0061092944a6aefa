//! Any rule set in plain sentences, made from the data.

use crate::cards::{CardNumber, Kind};
use crate::rules::{DrawAgain, Effect, HouseRule, Move, Rules, Source};
use crate::text::Lang;
use crate::words::Phrase;

impl Rules {
    /// What people call the ready house rule that has one of the [`names`](Self::names). `None` for a preset.
    pub fn title(name: &str, lang: Lang) -> Option<String> {
        HouseRule::all().find(|house| house.word() == name).map(|house| lang.say(Phrase::HouseRuleTitle(house)))
    }

    /// The rules in plain sentences.
    pub fn describe(&self, lang: Lang) -> Vec<String> {
        let mut sentences = vec![self.setting(lang)];
        let is_in_play = |kind: Kind| self.in_play().iter().any(|card| card.kind() == kind);
        for (&kind, effects) in self.effects.iter().filter(|&(&kind, _)| is_in_play(kind)) {
            sentences.push(sentence(&capitalised(&lang.say(Phrase::KindName(kind))), effects, lang));
        }
        for (cards, effects) in self.cards_by_effects() {
            let subject = lang.say(Phrase::CardsInstead { count: cards.len(), numbers: &numbers(&cards, lang) });
            sentences.push(sentence(&subject, effects, lang));
        }
        sentences.push(lang.say(Phrase::WhoWins(self.winner)));
        sentences
    }

    fn setting(&self, lang: Lang) -> String {
        let poems = self.pack.cards();
        let mut cards = match self.pack.colour() {
            Some(colour) => lang.say(Phrase::PoemsOf(colour)),
            None if self.pack.is_whole() => lang.say(Phrase::AllPoems),
            None => lang.say(Phrase::Poems { count: poems.len(), numbers: &numbers(poems, lang) }),
        };
        if self.tengu {
            cards = lang.say(Phrase::WithTengu(&cards));
        }
        if let Some(length) = self.length {
            cards = lang.say(Phrase::Dealt { count: length.get(), from: &cards });
        }
        let (is_one, decks, players) = (self.card_count() == 1, self.decks.get(), self.min_players.get());
        capitalised(&lang.say(Phrase::Setting { cards: &cards, is_one, decks, players }))
    }

    fn cards_by_effects(&self) -> Vec<(Vec<CardNumber>, &[Effect])> {
        let mut groups: Vec<(Vec<CardNumber>, &[Effect])> = Vec::new();
        for (&card, effects) in &self.cards {
            match groups.iter_mut().find(|(_, shared)| shared == effects) {
                Some((cards, _)) => cards.push(card),
                None => groups.push((vec![card], effects)),
            }
        }
        groups
    }
}

fn capitalised(text: &str) -> String {
    let (initial, rest) = text.split_at(text.ceil_char_boundary(1));
    initial.to_uppercase() + rest
}

fn numbers(cards: &[CardNumber], lang: Lang) -> String {
    lang.say(Phrase::CardNumbers(&cards.iter().map(CardNumber::to_string).collect::<Vec<_>>()))
}

fn sentence(subject: &str, effects: &[Effect], lang: Lang) -> String {
    let clauses: Vec<_> = effects.iter().map(|&effect| clause(effect, lang)).collect();
    let effects = lang.say(if clauses.is_empty() { Phrase::KeepTheCard } else { Phrase::Clauses(&clauses) });
    lang.say(Phrase::Rule { subject, effects: &effects })
}

fn clause(effect: Effect, lang: Lang) -> String {
    match effect {
        Effect::Move(Move { from, to, count }) => {
            let pile = lang.say(Phrase::Pile(from));
            let cards = lang.say(Phrase::CardsOf { pile: &pile, count, from_each: from == Source::Others });
            lang.say(Phrase::MoveCards { cards: &cards, to })
        }
        Effect::DrawAgain(DrawAgain { r#if: None, count }) => lang.say(Phrase::DrawAgain(count)),
        Effect::DrawAgain(DrawAgain { r#if: Some(condition), count }) => {
            lang.say(Phrase::OnlyIf { condition, clause: &lang.say(Phrase::DrawAgain(count)) })
        }
        Effect::Reverse => lang.say(Phrase::Reverse),
        Effect::MissTurn => lang.say(Phrase::MissTurn),
        Effect::Forfeit => lang.say(Phrase::Forfeit),
    }
}
