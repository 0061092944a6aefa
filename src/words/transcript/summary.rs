//! A game on one screen.

use super::Writer;
use super::turning_points::{self, merit};
use crate::words::{Label, Phrase};

/// More would not fit, so a larger table shows only its best.
const MOST_PLAYERS: usize = 8;

impl Writer<'_> {
    pub(super) fn summary(&mut self) {
        let (replay, lang) = (self.replay, self.lang);
        self.title();
        if replay.game().is_none() {
            self.seed();
        }
        let seats = replay.script.players.len();
        let players = if seats > MOST_PLAYERS { lang.say(Phrase::HowMany(seats)) } else { replay.everyone(lang) };
        self.page.field_of_prose(lang.label(Label::Players), &players);
        let rules = &replay.script.rules.0;
        self.field(Label::Rules, lang.say(Phrase::RulesInBrief { name: rules.name, winner: rules.winner }));
        let points = turning_points::told(replay, lang);
        if !points.is_empty() {
            self.section(Phrase::TurningPoints);
        }
        for (draw, story) in points {
            self.page.prose(&format!("{draw:>3}. "), &story);
        }
        self.scores_in_a_line();
        self.result();
    }

    fn scores_in_a_line(&mut self) {
        let Some(mut rows) = self.score_rows() else { return };
        let pot = rows.pop();
        rows.sort_by_key(|&(_, cards)| -merit(&self.replay.script.rules.0, cards));
        let left_out = rows.len().saturating_sub(MOST_PLAYERS);
        let score = |(name, cards): &(String, usize)| self.lang.say(Phrase::Score { name, cards: *cards });
        let more = (left_out > 0).then(|| self.lang.say(Phrase::AndMore(left_out)));
        let rows: Vec<_> = rows.iter().take(MOST_PLAYERS).map(score).chain(more).chain(pot.iter().map(score)).collect();
        self.page.prose("  ", &self.lang.say(Phrase::Names(&rows)));
    }
}
