//! Games and rules as plain text for people.

mod command;
mod narrator;
mod page;
mod phrases;
mod rules;

use std::fmt::Display;

pub use command::shell_word;
pub use narrator::{Names, Narrator};
use page::Page;
pub use page::padded;
pub use phrases::Phrase;
use unicode_width::UnicodeWidthStr;

use crate::game::Status;
use crate::printable::printable;
use crate::replay::Replay;
use crate::table::{Play, Seat};
use crate::text::Lang;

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
        writer.closing();
        writer.page.0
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

    fn field(&mut self, label: Phrase, value: impl Display) {
        self.page.field(&self.lang.say(label), value);
    }

    /// Who sat where at the draw of this index.
    fn names(&self, index: usize) -> Names<'_> {
        Names::new(self.replay.players_at(index), self.lang)
    }

    fn heading(&mut self) {
        let (lang, replay, script) = (self.lang, self.replay, &self.replay.script);
        let game = replay.game();
        self.page.line(lang.say(Phrase::Title));
        self.page.line("");
        for note in replay.notes(lang) {
            self.page.prose("", &note);
            self.page.line("");
        }
        if let Some(game) = game {
            self.field(Phrase::GameLabel, printable(&game.created.game));
        }
        self.field(Phrase::SeedLabel, script.seed.as_ref().map_or(lang.say(Phrase::StillSealed), ToString::to_string));
        if let Some(commitment) = game.and_then(|game| game.created.commitment) {
            self.field(Phrase::CommitmentLabel, commitment);
        }
        for entropy in game.iter().flat_map(|game| game.entropies.iter()) {
            self.field(Phrase::EntropyLabel, entropy);
        }
        self.field(Phrase::PlayersLabel, lang.say(Phrase::Names(&self.names(0).all())));
        let first = replay.steps.first().map(|step| step.play.seat);
        if let Some(first) = first.or(replay.table.as_ref().and_then(|table| table.turn)) {
            let player = Phrase::FirstPlayer { name: &self.names(0).of(first), is_named: script.first.is_some() };
            self.field(Phrase::FirstLabel, lang.say(player));
        }
        if script.draws.is_empty() {
            self.field(Phrase::DrawsLabel, lang.say(Phrase::NoDraws));
        } else {
            self.field(Phrase::DrawsLabel, &script.draws);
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
        let draws = lang.say(Phrase::Draws { name: &self.names(index).of(play.seat), deck: play.deck });
        let maker = self.maker(index).map(|maker| lang.say(Phrase::Aside(&lang.say(maker)))).unwrap_or_default();
        self.page.section(format!("{:>3}. {draws}{maker}", index + 1));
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

    fn maker(&self, index: usize) -> Option<Phrase<'static>> {
        let logged = self.replay.history.as_ref().and_then(|history| history.draws.get(index));
        let is_default = index + self.replay.default_draws >= self.replay.steps.len();
        logged.map(|drew| Phrase::Maker(drew.by)).or(is_default.then_some(Phrase::ByDefault))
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

    fn scores(&mut self) {
        let (replay, names) = (self.replay, Names::new(&self.replay.script.players, self.lang));
        let Some(table) = &replay.table else { return self.section(Phrase::NotStarted) };
        self.section(if replay.result.is_some() { Phrase::Scores } else { Phrase::HandsAfter(table.drawn) });
        let mut rows: Vec<_> = names.all().into_iter().zip(table.hands.iter().map(Vec::len)).collect();
        rows.push((self.lang.say(Phrase::PotRow), table.pot.len()));
        let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or_default();
        for (name, cards) in rows {
            self.page.line(format!("  {} {cards:>3}", padded(&name, width)));
        }
        if let Some(result) = &replay.result {
            let winners = names.listed(&result.winners);
            self.section(if result.winners.len() == 1 { Phrase::Wins(&winners) } else { Phrase::Tie(&winners) });
        }
    }

    fn closing(&mut self) {
        let replay = self.replay;
        if replay.game().is_some_and(|game| game.status == Status::Abandoned) {
            self.section(Phrase::Abandoned);
        }
        if let Some(expectation) = &replay.expectation {
            self.section(if expectation.met { Phrase::AsExpected } else { Phrase::NotAsExpected });
            for difference in &expectation.differences {
                self.page.prose("  - ", difference);
            }
        }
        match command::replay_command(&replay.script, self.lang) {
            Some(command) => {
                self.section(Phrase::ToReplay);
                self.page.line(format!("  {command}"));
            }
            None => self.section(Phrase::CommandComesLater),
        }
    }
}
