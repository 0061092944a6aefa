//! A script's `expect`: the result that its author believes it gives.

use super::Replay;
use crate::cards::CARD_COUNT;
use crate::json::{self, Mistake};
use crate::rules::MAX_SEATS;
use crate::table::Seat;

json::input! {
    /// The result that a script should give.
    #[derive(Debug)]
    pub struct Expected {
        scores: Option<Vec<u8>> => |scores| {
            json::list(scores, MAX_SEATS, |score| json::whole(score, 0..=CARD_COUNT as u8)).map(Some)
        },
        /// Seats, in any order.
        winners: Option<Vec<Seat>>,
    }
    then Self::check
}

json::output! {
    /// How a replay compares with its script's `expect`.
    #[derive(Clone, Debug)]
    pub struct Expectation {
        /// Whether there is no difference.
        pub met: bool,
        /// One sentence for each.
        pub differences: Vec<String>,
    }
}

impl Expected {
    fn check(self) -> Result<Self, Mistake> {
        if self.scores.is_none() && self.winners.is_none() {
            return Err(Mistake::new("expected scores, winners or both, found neither"));
        }
        Ok(self)
    }

    pub(super) fn compare(&self, replay: &Replay) -> Expectation {
        let mut differences = Vec::new();
        let Some(result) = &replay.result else {
            let drawn = replay.steps.len();
            differences
                .push(format!("expected a result, but the game stops after {drawn} draws; set finish to play it out"));
            return Expectation { met: false, differences };
        };
        if let Some(scores) = self.scores.as_ref().filter(|&scores| *scores != result.scores) {
            differences.push(format!("scores: expected {scores:?}, found {:?}", result.scores));
        }
        let numbers = |seats: &[Seat]| seats.iter().map(|seat| seat.get()).collect::<Vec<_>>();
        if let Some(mut winners) = self.winners.as_deref().map(numbers) {
            winners.sort_unstable();
            if winners != numbers(&result.winners) {
                differences.push(format!("winners: expected {winners:?}, found {:?}", numbers(&result.winners)));
            }
        }
        let met = differences.is_empty();
        if !met && replay.default_draws > 0 {
            differences.push(format!(
                "{} draws used the default deck: a seed fixes the deal, not the result, \
                 which also takes the first player and each draw's deck",
                replay.default_draws
            ));
        }
        Expectation { met, differences }
    }
}
