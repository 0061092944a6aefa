//! A script's `expect`: the result that its author believes it gives.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{Replay, shape};
use crate::json::{self, FromJson, Mistake};
use crate::table::Seat;

/// The result that a script should give.
#[derive(Debug, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    #[schema(value_type = Option<Vec<u32>>)]
    scores: Option<Vec<u8>>,
    /// Seats, in any order.
    winners: Option<Vec<Seat>>,
}

impl FromJson for Expected {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let expected = json::object(value, |members| {
            Ok(Self { scores: members.optional_with("scores", shape::scores)?, winners: members.optional("winners")? })
        })?;
        if expected.scores.is_none() && expected.winners.is_none() {
            return Err(Mistake::new("expected scores, winners or both, found neither"));
        }
        Ok(expected)
    }
}

/// How a replay compares with its script's `expect`.
#[derive(Debug, Serialize, ToSchema)]
pub struct Expectation {
    pub met: bool,
    /// One sentence for each.
    pub differences: Vec<String>,
}

impl Expected {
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
        let numbers = |seats: &[Seat]| seats.iter().map(|seat| seat.0).collect::<Vec<_>>();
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
