//! A game on one screen.

use super::{Writer, turning_points};
use crate::phrases::Phrase;

impl Writer<'_> {
    pub(super) fn summary(&mut self) {
        let (replay, lang) = (self.replay, self.lang);
        self.title();
        if replay.game().is_none() {
            self.seed();
        }
        self.page.field_of_prose(&lang.say(Phrase::PlayersLabel), &replay.everyone(lang));
        let rules = &replay.script.rules.0;
        self.field(Phrase::RulesLabel, lang.say(Phrase::RulesInBrief { name: rules.name, winner: rules.winner }));
        let points = turning_points::of(replay);
        if !points.is_empty() {
            self.section(Phrase::TurningPoints);
        }
        let is_won_alone = replay.outcome().is_some_and(|outcome| outcome.winners.len() == 1);
        for point in points {
            let mut sentences = vec![replay.narrator(point.index, lang).story()];
            let leader = point.takes_the_lead.filter(|_| is_won_alone).map(|seat| self.names(point.index).of(seat));
            sentences.extend(leader.map(|name| lang.say(Phrase::LeadsForGood(&name))));
            self.page.prose(&format!("{:>3}. ", point.index + 1), &lang.say(Phrase::Sentences(&sentences)));
        }
        self.scores_in_a_line();
        self.result();
    }

    fn scores_in_a_line(&mut self) {
        let Some(rows) = self.score_rows() else { return };
        let rows: Vec<_> = rows.iter().map(|(name, cards)| format!("{name} {cards}")).collect();
        self.page.prose("  ", &self.lang.say(Phrase::Names(&rows)));
    }
}
