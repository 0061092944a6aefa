//! Games and rules as plain text for people.

mod account;
pub(crate) mod command;
mod page;
mod report;
mod rules;
mod summary;
#[cfg(test)]
mod tests;
mod turning_points;

use std::fmt::Display;

pub use account::{Account, Explanation, ToldDraw};
use page::Page;
pub use page::padded;
use unicode_width::UnicodeWidthStr;

use crate::audit::FaultCode;
use crate::game::Status;
use crate::printable::printable;
use crate::replay::Replay;
use crate::table::{Deck, Play, Seat};
use crate::text::Lang;
use crate::words::{Label, Names, Phrase};

const INDENT: &str = "     ";

impl Replay {
    /// The game as text, with its rules and poems. It is safe to print, whoever chose the names.
    pub fn transcript(&self, lang: Lang) -> String {
        let mut writer = Writer { replay: self, lang, page: Page::default() };
        writer.heading();
        writer.rules();
        for (index, step) in self.steps.iter().enumerate() {
            writer.draw(index, &step.play);
            writer.changes_of_seat(index);
        }
        writer.scores();
        writer.result();
        writer.command();
        writer.page.0
    }

    /// The game on one screen: its players, the few draws that decided it, its result, and a record's verdict.
    pub fn summary(&self, lang: Lang) -> String {
        let mut writer = Writer { replay: self, lang, page: Page::default() };
        writer.summary();
        writer.page.0
    }

    /// All who played, seat by seat, as in "Aki, Ben, Chie → Dai" if a seat changed hands.
    fn everyone(&self, lang: Lang) -> String {
        let sitters = |seat: Seat| {
            let mut moments: Vec<_> = (0..=self.steps.len()).map(|index| self.players_at(index)).collect();
            moments.dedup_by_key(|players| players[seat.index()].clone());
            moments.into_iter().map(|players| Names::new(players, lang).of(seat)).collect::<Vec<_>>().join(" → ")
        };
        lang.say(Phrase::Names(&Seat::all().take(self.script.players.len()).map(sitters).collect::<Vec<_>>()))
    }

    /// Who drew from which deck, and on whose word.
    fn choice<'a>(&self, index: usize, lang: Lang, deck_name: fn(Deck) -> Phrase<'a>) -> String {
        let (play, names) = (&self.steps[index].play, Names::new(self.players_at(index), lang));
        let draws = lang.say(Phrase::Draws { name: &names.of(play.seat), deck: &lang.say(deck_name(play.deck)) });
        let logged = self.history.as_ref().and_then(|history| history.draws.get(index));
        let is_default = index + self.default_draws >= self.steps.len();
        match logged.map(|drew| Phrase::Maker(drew.by)).or(is_default.then_some(Phrase::ByDefault)) {
            Some(maker) => draws + &lang.say(Phrase::Parenthesis(&lang.say(maker))),
            None => draws,
        }
    }

    /// Who won, with every score.
    pub(super) fn result_in_a_line(&self, lang: Lang) -> Option<String> {
        let (outcome, names) = (self.outcome()?, Names::new(&self.script.players, lang));
        let score = |(name, &cards): (&String, &u8)| lang.say(Phrase::Score { name, cards: cards.into() });
        let scores: Vec<_> = names.all().iter().zip(&outcome.scores).map(score).collect();
        Some(names.winners(outcome) + &lang.say(Phrase::Parenthesis(&lang.say(Phrase::Names(&scores)))))
    }
}

struct Writer<'a> {
    replay: &'a Replay,
    lang: Lang,
    page: Page,
}

impl Writer<'_> {
    fn section(&mut self, phrase: Phrase) {
        self.page.section(self.lang.say(phrase));
    }

    fn field(&mut self, label: Label, value: impl Display) {
        self.page.field(self.lang.label(label), value);
    }

    /// Who sat where at the draw of this index.
    fn names(&self, index: usize) -> Names<'_> {
        Names::new(self.replay.players_at(index), self.lang)
    }

    /// Before anything that a record claims comes what its audit found.
    fn title(&mut self) {
        let (lang, replay) = (self.lang, self.replay);
        self.page.line(lang.say(Phrase::Title));
        self.page.line("");
        if let Some(audit) = &replay.audit {
            self.page.field_of_prose(lang.label(Label::Audit), &audit.headline(lang));
            if let Some(fault) = &audit.fault {
                let place = Phrase::FirstFault { seq: fault.seq, draw: fault.draw };
                let place = (fault.code != FaultCode::Diverged).then(|| lang.say(place));
                place.iter().chain(&fault.cause(lang)).for_each(|sentence| self.page.field_of_prose("", sentence));
            }
            if audit.is_servers_own {
                self.page.field_of_prose("", &lang.say(Phrase::ServersOwnCheck));
            }
        }
        if let Some(game) = replay.game().filter(|_| !replay.is_invalid()) {
            self.page.field_of_prose(lang.label(Label::Deal), &game.dealer.describe(lang));
        }
        if let Some(check) = replay.audit().and_then(|audit| audit.receipt.as_ref()) {
            self.page.field_of_prose(lang.label(Label::Receipt), &lang.say(Phrase::Receipt(check)));
        }
        for note in replay.notes(lang) {
            self.page.field_of_prose(lang.label(Label::Note), &note);
        }
        if let Some(game) = replay.game() {
            self.field(Label::Game, printable(&game.created.game));
        }
    }

    fn seed(&mut self) {
        let seed = self.replay.script.seed.as_ref();
        self.field(Label::Seed, seed.map_or(self.lang.say(Phrase::StillSealed), ToString::to_string));
    }

    fn heading(&mut self) {
        let (lang, replay, script, game) = (self.lang, self.replay, &self.replay.script, self.replay.game());
        self.title();
        self.seed();
        if let Some(commitment) = game.and_then(|game| game.created.commitment) {
            self.field(Label::Commitment, commitment);
        }
        for entropy in game.iter().flat_map(|game| game.entropies.iter()) {
            self.field(Label::Entropy, entropy);
        }
        self.field(Label::Players, lang.say(Phrase::Names(&self.names(0).all())));
        let first = replay.steps.first().map(|step| step.play.seat);
        if let Some(first) = first.or(replay.table.as_ref().and_then(|table| table.turn)) {
            let player = Phrase::FirstPlayer { name: &self.names(0).of(first), is_named: script.first.is_some() };
            self.field(Label::First, lang.say(player));
        }
        if script.draws.is_empty() {
            self.field(Label::Draws, lang.say(Phrase::NoDraws));
        } else {
            self.field(Label::Draws, &script.draws);
            self.page.field("", lang.say(Phrase::DeckIndexes));
        }
    }

    fn rules(&mut self) {
        let rules = &self.replay.script.rules.0;
        self.section(Phrase::RulesHeading(rules.name));
        for sentence in rules.describe(self.lang) {
            self.page.prose("  - ", &sentence);
        }
    }

    fn draw(&mut self, index: usize, play: &Play) {
        let (lang, card) = (self.lang, play.card.card());
        self.page.section(format!("{:>3}. {}", index + 1, self.replay.choice(index, lang, Phrase::DeckName)));
        self.page.line(format!("{INDENT}{}", lang.say(Phrase::CardLine(card))));
        if let (Some(upper), Some(lower)) = (&card.upper, &card.lower) {
            self.page.line(format!("{INDENT}  {upper} / {lower}"));
        }
        for gloss in lang.say(Phrase::Gloss(card)).lines() {
            self.page.prose(&format!("{INDENT}  "), gloss);
        }
        for consequence in self.replay.narrator(index, lang).consequences() {
            self.page.prose(&format!("{INDENT}→ "), &consequence);
        }
    }

    /// Without these, a hand would pass to another name unexplained.
    fn changes_of_seat(&mut self, index: usize) {
        let (before, after) = (self.replay.players_at(index), self.replay.players_at(index + 1));
        for seat in Seat::all().take(before.len()).filter(|seat| before[seat.index()] != after[seat.index()]) {
            let (from, name) = (self.names(index).of(seat), self.names(index + 1).of(seat));
            let change = self.lang.say(Phrase::TakesOver { name: &name, from: &from });
            self.page.section(format!("{INDENT}{change}"));
        }
    }

    /// Writes the heading of the scores, and gives the size of each hand and of the pot.
    fn score_rows(&mut self) -> Option<Vec<(String, usize)>> {
        let replay = self.replay;
        let Some(table) = &replay.table else {
            self.section(Phrase::NotStarted);
            return None;
        };
        self.section(if replay.result.is_some() { Phrase::Scores } else { Phrase::HandsAfter(table.drawn) });
        let hands = self.names(replay.steps.len()).all().into_iter().zip(table.hands.iter().map(Vec::len));
        Some(hands.chain([(self.lang.say(Phrase::PotRow), table.pot.len())]).collect())
    }

    fn scores(&mut self) {
        let Some(rows) = self.score_rows() else { return };
        let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or_default();
        for (name, cards) in rows {
            self.page.line(format!("  {} {cards:>3}", padded(&name, width)));
        }
    }

    fn result(&mut self) {
        let replay = self.replay;
        if let Some((outcome, table)) = replay.outcome().zip(replay.table()) {
            let names = Names::new(&replay.script.players, self.lang);
            let mut sentences = vec![names.winners(outcome)];
            // Without this, a largest hand that loses would look like a mistake.
            let out = table.forfeited.iter().filter(|seat| !outcome.winners.contains(seat));
            let out: Vec<_> = out.map(|&seat| names.of(seat)).collect();
            sentences.extend((!out.is_empty()).then(|| self.lang.say(Phrase::Forfeited(&out))));
            self.page.line("");
            self.page.prose("", &self.lang.say(Phrase::Sentences(&sentences)));
        }
        if replay.game().is_some_and(|game| game.status == Status::Abandoned) {
            self.section(Phrase::Abandoned);
        }
        if let Some(expectation) = &replay.expectation {
            self.section(if expectation.met { Phrase::AsExpected } else { Phrase::NotAsExpected });
            for difference in &expectation.differences {
                self.page.prose("  - ", difference);
            }
        }
        if replay.is_invalid() {
            self.page.section(self.lang.say(Phrase::NotToBeBelieved));
        }
    }

    /// An invalid record's seed need not give its draws.
    fn command(&mut self) {
        match command::replay_command(&self.replay.script, self.lang) {
            _ if self.replay.is_invalid() => {}
            Some(command) => {
                self.section(Phrase::ToReplay);
                self.page.line(format!("  {command}"));
            }
            None => self.section(Phrase::CommandComesLater),
        }
    }
}
