//! The most that a game can cost, which its seats and rules tell before it is played.

use crate::game::Seating;
use crate::rules::{Effect, Move, Source};

/// With the longest name and entropy, and the event of leaving again.
pub const MOST_JOIN_BYTES: usize = 2000;

impl Seating {
    /// A step is a card turned, an effect, or a hand that an effect looks at.
    pub(crate) fn most_steps(&self) -> usize {
        let steps_of_effect = |effect: &Effect| match effect {
            Effect::Move(Move { from: Source::Others | Source::Leader, .. }) => self.len(),
            _ => 1,
        };
        let mut steps_by_card = Vec::new();
        for &card in self.rules.in_play().iter() {
            steps_by_card.push(1 + self.rules.effects_of(card).iter().map(steps_of_effect).sum::<usize>());
        }
        steps_by_card.sort_unstable();
        steps_by_card.iter().rev().take(self.rules.card_count()).sum()
    }

    /// About how long the log can grow without any joins.
    pub(crate) fn most_log_bytes(&self) -> usize {
        const FIRST_AND_LAST_EVENTS: usize = 4000;
        const SEAT: usize = 300;
        const DRAW: usize = 200;
        const STEP: usize = 50;
        FIRST_AND_LAST_EVENTS + self.len() * SEAT + self.rules.card_count() * DRAW + self.most_steps() * STEP
    }
}
