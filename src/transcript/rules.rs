//! Any rule set in plain sentences, made from the data.

use super::Phrase;
use crate::cards::{CardNumber, Kind};
use crate::rules::{DrawAgain, Effect, Move, Rules};
use crate::text::Lang;

impl Rules {
    /// The rules in plain sentences.
    pub fn describe(&self, lang: Lang) -> Vec<String> {
        let setting =
            Phrase::Setting { has_tengu: self.tengu, decks: self.decks.get(), players: self.min_players.get() };
        let mut sentences = vec![lang.say(setting)];
        for (&kind, effects) in self.effects.iter().filter(|&(&kind, _)| self.tengu || kind != Kind::Tengu) {
            let name = lang.say(Phrase::KindName(kind));
            let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
            sentences.push(sentence(&(initial.to_uppercase() + rest), effects, lang));
        }
        for (cards, effects) in self.cards_by_effects() {
            let numbers = lang.say(Phrase::CardNumbers(&cards.iter().map(CardNumber::to_string).collect::<Vec<_>>()));
            let subject = lang.say(Phrase::CardsInstead { count: cards.len(), numbers: &numbers });
            sentences.push(sentence(&subject, effects, lang));
        }
        sentences.push(lang.say(Phrase::WhoWins(self.winner)));
        sentences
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

fn sentence(subject: &str, effects: &[Effect], lang: Lang) -> String {
    let clauses: Vec<_> = effects.iter().map(|&effect| clause(effect, lang)).collect();
    let effects = lang.say(if clauses.is_empty() { Phrase::KeepTheCard } else { Phrase::Clauses(&clauses) });
    lang.say(Phrase::Rule { subject, effects: &effects })
}

fn clause(effect: Effect, lang: Lang) -> String {
    match effect {
        Effect::Move(Move { from, to, count }) => {
            let cards = lang.say(Phrase::CardsOf { pile: &lang.say(Phrase::Pile(from)), count });
            lang.say(Phrase::MoveCards { cards: &cards, to })
        }
        Effect::DrawAgain(DrawAgain { r#if: None, count }) => lang.say(Phrase::DrawAgain(count)),
        Effect::DrawAgain(DrawAgain { r#if: Some(condition), count }) => {
            lang.say(Phrase::OnlyIf { condition, clause: &lang.say(Phrase::DrawAgain(count)) })
        }
        Effect::Reverse => lang.say(Phrase::Reverse),
        Effect::MissTurn => lang.say(Phrase::MissTurn),
    }
}
