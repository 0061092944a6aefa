//! The most that a game can cost, which its seats and rules tell before it is played.

use crate::game::Seating;
use crate::rules::{Effect, Move, Source};

/// With the longest name and entropy, and the event of leaving again.
pub const MOST_JOIN_BYTES: usize = 2000;

impl Seating {
    /// A step is a card turned, an effect, or a hand that an effect looks at.
    pub(crate) fn most_steps(&self) -> usize {
        self.most_for_effects(|effect| self.piles_moved_by(effect).max(1)) + self.rules.card_count()
    }

    /// About how long the log can grow without any joins.
    pub(crate) fn most_log_bytes(&self) -> usize {
        const FIRST_AND_LAST_EVENTS: usize = 4000;
        const SEAT: usize = 300;
        const DRAW: usize = 250;
        const TRANSFER: usize = 50;
        // Over a game, an effect can move half of the cards on average, and the log lists them.
        const CARDS_MOVED: usize = 200;
        let effects = self.most_for_effects(|effect| match self.piles_moved_by(effect) {
            0 => 0,
            piles => piles * TRANSFER + CARDS_MOVED,
        });
        FIRST_AND_LAST_EVENTS + self.len() * SEAT + self.rules.card_count() * DRAW + effects
    }

    fn piles_moved_by(&self, effect: &Effect) -> usize {
        match effect {
            Effect::Move(Move { from: Source::Others | Source::Leader, .. }) => self.len(),
            Effect::Move(_) => 1,
            _ => 0,
        }
    }

    /// The cost of all the effects of a game that has the costliest cards.
    fn most_for_effects(&self, cost_of: impl Fn(&Effect) -> usize) -> usize {
        let mut costs: Vec<usize> = Vec::new();
        for &card in self.rules.in_play().iter() {
            costs.push(self.rules.effects_of(card).iter().map(&cost_of).sum());
        }
        costs.sort_unstable();
        costs.iter().rev().take(self.rules.card_count()).sum()
    }
}

#[cfg(test)]
#[test]
fn no_log_is_longer_than_its_game_was_charged_for() {
    use serde_json::json;

    use super::{Entry, GameId, Setup, create};

    let there_and_back =
        |from, to| [json!({"do": "move", "from": from, "to": to}), json!({"do": "move", "from": to, "to": "self"})];
    let for_all = |pair: [serde_json::Value; 2]| {
        let moves: Vec<_> = pair.into_iter().cycle().take(8).collect();
        json!({"effects": {"gentleman": moves, "lady": moves, "priest": moves}})
    };
    for rules in [json!("obousan"), for_all(there_and_back("self", "left")), for_all(there_and_back("others", "pot"))] {
        for seats in [3, 50] {
            let dolls = vec![json!({"role": "doll", "name": "🎴".repeat(64)}); seats];
            let setup: Setup = crate::testing::read(json!({"players": dolls, "rules": rules, "seed": "a"}));
            let played =
                create(GameId::from_random([0; _]), &setup, crate::game::Secret([0; 32]), super::RECORDS_BEGIN);
            assert!(Entry::size(&played.entries) <= setup.seating.most_log_bytes(), "{seats} seats, {rules}");
        }
    }
}
