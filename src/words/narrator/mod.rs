//! The one account of what a draw did. Steps, transcripts and the page all tell it in these words.

#[cfg(test)]
mod tests;

use super::Phrase;
use crate::game::DrawnBy;
use crate::rules::{Condition, Destination, DrawAgain, Effect, Move, Rules};
use crate::table::{Outcome, Passing, Play, Seat, Transfer};
use crate::text::{Lang, Name};

/// What to call those who sit at a table at one moment.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    players: &'a [Name],
    lang: Lang,
}

impl<'a> Names<'a> {
    pub fn new(players: &'a [Name], lang: Lang) -> Self {
        Self { players, lang }
    }

    /// Safe to print, and with the seat's place in the order if another has the same name.
    pub fn of(self, seat: Seat) -> String {
        let name = &self.players[seat.index()];
        if self.players.iter().filter(|&other| other == name).count() == 1 {
            name.to_string()
        } else {
            self.lang.say(Phrase::Namesake { name: &name.to_string(), seat })
        }
    }

    pub fn all(self) -> Vec<String> {
        Seat::all().take(self.players.len()).map(|seat| self.of(seat)).collect()
    }

    /// The sentence that says who won.
    pub fn winners(self, outcome: &Outcome) -> String {
        let names: Vec<_> = outcome.winners.iter().map(|&seat| self.of(seat)).collect();
        let listed = self.lang.say(Phrase::And(&names));
        self.lang.say(if names.len() == 1 { Phrase::Wins(&listed) } else { Phrase::Tie(&listed) })
    }
}

/// A draw, with all that it takes to tell it.
pub struct Narrator<'a> {
    pub play: &'a Play,
    pub passing: &'a Passing,
    pub pot_was_empty: bool,
    pub by: Option<DrawnBy>,
    pub rules: &'a Rules,
    pub names: Names<'a>,
}

impl Narrator<'_> {
    /// Who turned which card, and what came of it.
    pub fn story(&self) -> String {
        let mut sentences = Vec::new();
        if self.by == Some(DrawnBy::Timeout) {
            sentences.push(self.say(Phrase::TimeRanOut));
        }
        sentences.push(self.say(Phrase::Turns { name: &self.drawer(), card: self.play.card.card() }));
        let consequences = self.consequences();
        if consequences.is_empty() {
            let would_take = |effect: &Effect| matches!(effect, Effect::Move(Move { to: Destination::Own, .. }));
            let takes_nothing = self.effects().iter().any(would_take);
            sentences.push(self.say(if takes_nothing { Phrase::NothingToTake } else { Phrase::CardStays }));
        }
        sentences.extend(consequences);
        self.say(Phrase::Sentences(&sentences))
    }

    /// A sentence for each thing that the card did.
    pub fn consequences(&self) -> Vec<String> {
        let by_destination = self.play.transfers.chunk_by(|one, next| one.to == next.to);
        let mut sentences: Vec<_> = by_destination.map(|transfers| self.moved(transfers)).collect();
        let (drawer, effects) = (self.drawer(), self.effects());
        if self.passing.reversed {
            sentences.push(self.say(Phrase::Reversed));
        }
        if effects.contains(&Effect::Forfeit) {
            sentences.push(self.say(Phrase::Forfeits(&drawer)));
        }
        let turns = effects.iter().filter(|&&effect| effect == Effect::MissTurn).count();
        if turns > 0 && self.play.next.is_some() {
            sentences.push(self.say(Phrase::WillMiss { name: &drawer, turns }));
        }
        sentences.extend(self.skipped());
        if self.passing.again {
            let needs_empty_pot = |effect: &Effect| {
                matches!(effect, Effect::DrawAgain(DrawAgain { r#if: Some(Condition::PotEmpty), .. }))
            };
            let for_empty_pot = self.pot_was_empty && effects.iter().any(needs_empty_pot);
            sentences.push(self.say(Phrase::DrawsAgain { name: &drawer, for_empty_pot }));
        } else if self.play.next == Some(self.play.seat) {
            sentences.push(self.say(Phrase::TurnComesBack(&drawer)));
        }
        sentences
    }

    /// Transfers to one place.
    fn moved(&self, transfers: &[Transfer]) -> String {
        let count = transfers.iter().map(|transfer| transfer.cards.len()).sum();
        let to = transfers[0].to.map(|seat| self.names.of(seat));
        let source = |from: Option<Seat>| from.map_or_else(|| self.say(Phrase::ThePot), |seat| self.names.of(seat));
        if let [only] = transfers {
            return self.say(Phrase::Transfer { count, from: &source(only.from), to: to.as_deref() });
        }
        let share = |part: &Transfer| self.say(Phrase::Share { count: part.cards.len(), from: &source(part.from) });
        let each = transfers[0].cards.len();
        let shares = if transfers.len() > 3 && transfers.iter().all(|part| part.cards.len() == each) {
            let sources: Vec<_> = transfers.iter().map(|part| source(part.from)).collect();
            vec![self.say(Phrase::EqualShares { count: each, sources: &sources })]
        } else {
            transfers.iter().map(share).collect()
        };
        self.say(Phrase::Transfers { count, shares: &shares, to: to.as_deref() })
    }

    /// The turn may go round more than once, but each seat is named once.
    fn skipped(&self) -> Option<String> {
        let (skipped, mut names) = (&self.passing.skipped, Vec::new());
        for (_, &seat) in skipped.iter().enumerate().filter(|&(index, seat)| !skipped[..index].contains(seat)) {
            names.push(match skipped.iter().filter(|&&other| other == seat).count() {
                1 => self.names.of(seat),
                times => self.say(Phrase::Times { name: &self.names.of(seat), times }),
            });
        }
        (!names.is_empty()).then(|| self.say(Phrase::Skipped(&names)))
    }

    fn drawer(&self) -> String {
        self.names.of(self.play.seat)
    }

    fn effects(&self) -> &[Effect] {
        self.rules.effects_of(self.play.card)
    }

    fn say(&self, phrase: Phrase) -> String {
        self.names.lang.say(phrase)
    }
}
