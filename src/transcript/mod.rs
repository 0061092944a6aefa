//! Games and rules as plain text for people.

mod command;
mod page;
mod phrases;
mod rules;

use std::fmt::Display;

pub use command::shell_word;
use page::Page;
pub use page::padded;
pub use phrases::Phrase;
use unicode_width::UnicodeWidthStr;

use crate::game::Status;
use crate::printable::printable;
use crate::replay::Replay;
use crate::rules::Effect;
use crate::table::{Play, Seat, Transfer};
use crate::text::{Lang, Name};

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

    /// Who sat there at the draw of this index.
    fn name(&self, seat: Seat, index: usize) -> String {
        self.replay.players_at(index)[seat.index()].to_string()
    }

    fn names<'a>(&self, names: impl Iterator<Item = &'a Name>) -> String {
        self.lang.say(Phrase::Names(&names.map(Name::to_string).collect::<Vec<_>>()))
    }

    fn heading(&mut self) {
        let (lang, replay, script) = (self.lang, self.replay, &self.replay.script);
        let game = replay.history.as_ref().map(|history| &history.game);
        self.page.line(lang.say(Phrase::Title));
        self.page.line("");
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
        self.field(Phrase::PlayersLabel, self.names(replay.players_at(0).iter()));
        let first = replay.steps.first().map(|step| step.play.seat);
        if let Some(first) = first.or(replay.table.as_ref().and_then(|table| table.turn)) {
            let player = Phrase::FirstPlayer { name: &self.name(first, 0), is_named: script.first.is_some() };
            self.field(Phrase::FirstLabel, lang.say(player));
        }
        let draws = if script.draws.is_empty() { &lang.say(Phrase::NoDraws) } else { &script.draws };
        self.field(Phrase::DrawsLabel, draws);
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
        let draws = lang.say(Phrase::Draws { name: &self.name(play.seat, index), deck: play.deck });
        let maker = self.maker(index).map(|maker| lang.say(Phrase::Aside(&lang.say(maker)))).unwrap_or_default();
        self.page.section(format!("{:>3}. {draws}{maker}", index + 1));
        self.page.line(format!("{INDENT}{}", lang.say(Phrase::CardLine(card))));
        if let (Some(upper), Some(lower)) = (&card.upper, &card.lower) {
            self.page.line(format!("{INDENT}  {upper} / {lower}"));
        }
        for gloss in lang.say(Phrase::Gloss(card)).lines() {
            self.page.prose(&format!("{INDENT}  "), gloss);
        }
        for consequence in self.consequences(index, play) {
            self.page.line(format!("{INDENT}→ {consequence}"));
        }
    }

    fn maker(&self, index: usize) -> Option<Phrase<'static>> {
        let logged = self.replay.history.as_ref().and_then(|history| history.draws.get(index));
        let is_default = index + self.replay.default_draws >= self.replay.steps.len();
        logged.map(|drew| Phrase::Maker(drew.by)).or(is_default.then_some(Phrase::ByDefault))
    }

    fn consequences(&self, index: usize, play: &Play) -> Vec<String> {
        let (lang, name) = (self.lang, self.name(play.seat, index));
        let mut said: Vec<_> = play.transfers.iter().map(|transfer| self.transfer(index, transfer)).collect();
        said.extend(self.replay.script.rules.0.effects_of(play.card).iter().filter_map(|effect| match effect {
            Effect::Reverse => Some(lang.say(Phrase::Reversed)),
            Effect::MissTurn => Some(lang.say(Phrase::WillMissTurn(&name))),
            Effect::Move(_) | Effect::DrawAgain(_) => None,
        }));
        if play.next == Some(play.seat) {
            said.push(lang.say(Phrase::DrawsAgain(&name)));
        }
        said
    }

    fn transfer(&self, index: usize, Transfer { cards, from, to }: &Transfer) -> String {
        let place = |seat: Option<Seat>| seat.map_or(self.lang.say(Phrase::ThePot), |seat| self.name(seat, index));
        self.lang.say(Phrase::Transfer { count: cards.len(), from: &place(*from), to: &place(*to) })
    }

    /// Without these, a hand would pass to another name unexplained.
    fn changes_of_seat(&mut self, index: usize) {
        let (before, after) = (self.replay.players_at(index), self.replay.players_at(index + 1));
        for (from, name) in before.iter().zip(after).filter(|(before, after)| before != after) {
            let change = self.lang.say(Phrase::TakesOver { name: &name.to_string(), from: &from.to_string() });
            self.page.section(format!("{INDENT}{change}"));
        }
    }

    fn scores(&mut self) {
        let (replay, players) = (self.replay, &self.replay.script.players);
        let Some(table) = &replay.table else { return self.section(Phrase::NotStarted) };
        self.section(if replay.result.is_some() { Phrase::Scores } else { Phrase::HandsAfter(table.drawn) });
        let mut rows: Vec<_> =
            players.iter().zip(&table.hands).map(|(name, hand)| (name.to_string(), hand.len())).collect();
        rows.push((self.lang.say(Phrase::PotRow), table.pot.len()));
        let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or_default();
        for (name, cards) in rows {
            self.page.line(format!("  {} {cards:>3}", padded(&name, width)));
        }
        if let Some(result) = &replay.result {
            let winners = self.names(result.winners.iter().map(|seat| &players[seat.index()]));
            self.section(if result.winners.len() == 1 { Phrase::Wins(&winners) } else { Phrase::Tie(&winners) });
        }
    }

    fn closing(&mut self) {
        let replay = self.replay;
        if replay.history.as_ref().is_some_and(|history| history.game.status == Status::Abandoned) {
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
