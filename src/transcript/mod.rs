//! A replay as plain text for people.

mod command;

use unicode_width::UnicodeWidthStr;

pub use command::shell_word;

use crate::game::{DrawnBy, Replay};
use crate::printable::printable;
use crate::rules::{Effect, kind_name};
use crate::table::{Play, Seat, Transfer};
use crate::text::{Lang, say};

const WIDTH: usize = 80;
const INDENT: &str = "     ";

pub fn transcript(replay: &Replay, lang: Lang) -> String {
    let mut writer = Writer { replay, lang, lines: Vec::new() };
    writer.heading();
    writer.rules();
    for (index, step) in replay.steps.iter().enumerate() {
        writer.draw(index, &step.play);
    }
    writer.scores();
    writer.closing();
    writer.lines.join("\n") + "\n"
}

struct Writer<'a> {
    replay: &'a Replay,
    lang: Lang,
    lines: Vec<String>,
}

impl Writer<'_> {
    fn line(&mut self, text: impl Into<String>) {
        self.lines.push(text.into());
    }

    fn section(&mut self, title: impl Into<String>) {
        self.line("");
        self.line(title);
    }

    /// Wraps prose at spaces, or between the characters of Japanese.
    fn prose(&mut self, first_indent: &str, text: &str) {
        let indent = " ".repeat(first_indent.width());
        let options = textwrap::Options::new(WIDTH).initial_indent(first_indent).subsequent_indent(&indent);
        let options = options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        self.lines.extend(textwrap::wrap(text, options).into_iter().map(String::from));
    }

    fn field(&mut self, label: &str, value: impl std::fmt::Display) {
        self.line(format!("{}{value}", padded(label, 12)).trim_end());
    }

    fn name(&self, seat: Seat) -> String {
        self.replay.script.players[seat.index()].to_string()
    }

    fn names(&self, seats: impl Iterator<Item = Seat>) -> String {
        seats.map(|seat| self.name(seat)).collect::<Vec<_>>().join(self.lang.pick(", ", "、"))
    }

    fn heading(&mut self) {
        let (lang, script, history) = (self.lang, &self.replay.script, self.replay.history.as_ref());
        self.line(lang.pick("Obou-san Mekuri", "お坊さんめくり"));
        self.line("");
        if let Some(history) = history {
            self.field(lang.pick("Game", "ゲーム"), printable(&history.game));
        }
        let sealed = lang.pick("sealed until the game ends", "終了まで封印されています");
        self.field(lang.pick("Seed", "シード"), script.seed.as_ref().map_or(sealed.into(), ToString::to_string));
        if let Some(commitment) = history.and_then(|history| history.commitment) {
            self.field(lang.pick("Commitment", "封印"), commitment);
        }
        for entropy in history.iter().flat_map(|history| &history.entropies) {
            self.field(lang.pick("Entropy", "混ぜた言葉"), entropy);
        }
        self.field(lang.pick("Players", "参加者"), self.names((0..script.players.len() as u8).map(Seat)));
        let first = self.replay.steps.first().map(|step| step.play.seat);
        if let Some(first) = first.or(self.replay.table.as_ref().and_then(|table| table.turn)) {
            let how = if script.first.is_some() {
                lang.pick(" (named)", "（指名）")
            } else {
                lang.pick(" (by lot)", "（くじ）")
            };
            self.field(lang.pick("First", "最初の人"), self.name(first) + how);
        }
        let draws = if script.draws.is_empty() { lang.pick("none", "なし") } else { &script.draws };
        self.field(lang.pick("Draws", "引いた山"), draws);
    }

    fn rules(&mut self) {
        let rules = &self.replay.script.rules.0;
        let name = rules.name;
        self.section(say!(self.lang, "Rules: {name}", "ルール：{name}"));
        for sentence in rules.describe(self.lang) {
            self.prose("  - ", &sentence);
        }
    }

    fn draw(&mut self, index: usize, play: &Play) {
        let (lang, card) = (self.lang, play.card.card());
        let (place, name, deck, number, kind) =
            (index + 1, self.name(play.seat), play.deck, play.card, kind_name(play.kind, lang));
        let maker = self.maker(index).map(|maker| say!(lang, " ({maker})", "（{maker}）")).unwrap_or_default();
        let poet = lang.pick(&card.poet_romaji, &card.poet);
        self.section(say!(
            lang,
            "{place:>3}. {name} draws from deck {deck}{maker}",
            "{place:>3}. {name}が山{deck}をめくる{maker}"
        ));
        self.line(say!(lang, "{INDENT}No. {number}, {poet} ({kind})", "{INDENT}{number}番 {poet}（{kind}）"));
        if let (Some(upper), Some(lower)) = (&card.upper, &card.lower) {
            self.line(format!("{INDENT}  {upper} / {lower}"));
        }
        let glosses = lang.pick([&card.english, &None], [&card.upper_kana, &card.lower_kana]);
        for gloss in glosses.into_iter().flatten() {
            self.prose(&format!("{INDENT}  "), gloss);
        }
        for consequence in self.consequences(play) {
            self.line(format!("{INDENT}→ {consequence}"));
        }
    }

    fn maker(&self, index: usize) -> Option<&'static str> {
        let lang = self.lang;
        let logged = self.replay.history.as_ref().and_then(|history| history.draws.get(index));
        Some(match logged.map(|&(_, by)| by) {
            Some(DrawnBy::Script) => lang.pick("scripted", "台本"),
            Some(DrawnBy::Doll) => lang.pick("doll", "人形"),
            Some(DrawnBy::Host) => lang.pick("by the host", "ホスト"),
            Some(DrawnBy::Guest) => lang.pick("guest", "ゲスト"),
            Some(DrawnBy::Timeout) => lang.pick("time-out", "時間切れ"),
            None if index + self.replay.default_draws >= self.replay.steps.len() => lang.pick("by default", "おまかせ"),
            None => return None,
        })
    }

    fn consequences(&self, play: &Play) -> Vec<String> {
        let (lang, name) = (self.lang, self.name(play.seat));
        let mut said: Vec<_> = play.transfers.iter().map(|transfer| self.transfer(transfer)).collect();
        said.extend(self.replay.script.rules.0.effects_of(play.card).iter().filter_map(|effect| match effect {
            Effect::Reverse => Some(say!(lang, "Play turns round.", "順番が逆回りになる。")),
            Effect::MissTurn => Some(say!(lang, "{name} will miss a turn.", "{name}は一回休み。")),
            Effect::Move { .. } | Effect::DrawAgain { .. } => None,
        }));
        if play.next == Some(play.seat) {
            said.push(say!(lang, "{name} draws again.", "{name}がもう一枚めくる。"));
        }
        said
    }

    fn transfer(&self, transfer: &Transfer) -> String {
        let lang = self.lang;
        let place = |pile: Option<Seat>| pile.map_or(lang.pick("the pot", "場").into(), |seat| self.name(seat));
        let (from, to, count) = (place(transfer.from), place(transfer.to), transfer.cards.len());
        let cards_go = if count == 1 { "card goes" } else { "cards go" };
        say!(lang, "{count} {cards_go} from {from} to {to}.", "{from}から{to}へ{count}枚。")
    }

    fn scores(&mut self) {
        let (lang, replay) = (self.lang, self.replay);
        let Some(table) = &replay.table else {
            return self
                .section(lang.pick("No card was dealt: the game has not started.", "ゲームは始まっていません。"));
        };
        let drawn = table.drawn;
        self.section(match replay.result {
            Some(_) => say!(lang, "Scores", "得点"),
            None => say!(lang, "Hands after draw {drawn}", "{drawn}枚めくった時点の手札"),
        });
        let mut rows: Vec<_> =
            (0..).zip(&table.hands).map(|(seat, hand)| (self.name(Seat(seat)), hand.len())).collect();
        rows.push((lang.pick("(pot)", "（場）").into(), table.pot.len()));
        let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or_default();
        for (name, cards) in rows {
            self.line(format!("  {} {cards:>3}", padded(&name, width)));
        }
        if let Some(result) = &replay.result {
            let winners = self.names(result.winners.iter().copied());
            self.section(match result.winners.len() {
                1 => say!(lang, "{winners} wins.", "{winners}の勝ちです。"),
                _ => say!(lang, "A tie: {winners}.", "{winners}の引き分けです。"),
            });
        }
    }

    fn closing(&mut self) {
        let (lang, replay) = (self.lang, self.replay);
        if replay.history.as_ref().is_some_and(|history| history.is_abandoned) {
            self.section(lang.pick("The game was abandoned.", "このゲームは中止されました。"));
        }
        if let Some(expectation) = &replay.expectation {
            self.section(match expectation.met {
                true => lang.pick("The result is as expected.", "予想どおりの結果です。"),
                false => lang.pick("The result is not as expected:", "予想と違う結果です："),
            });
            for difference in &expectation.differences {
                self.prose("  - ", difference);
            }
        }
        match command::replay_command(&replay.script, lang) {
            Some(command) => {
                self.section(lang.pick("To replay this game:", "このゲームを再現するには："));
                self.line(format!("  {command}"));
            }
            None => self.section(lang.pick(
                "The command that replays this game comes with its seed, at the end.",
                "再現のコマンドは、終了してシードが公開されると表示されます。",
            )),
        }
    }
}

/// Pads by the columns that a terminal gives the text, which for Japanese is not its length.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
