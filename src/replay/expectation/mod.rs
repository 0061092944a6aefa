//! A script's `expect`: what its author believes, or wishes, that it gives.

mod condition;
mod moment;
pub(crate) mod patterns;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

pub use condition::{Claim, Condition, Course};
pub use patterns::{Amount, CardPattern};

use super::Replay;
use crate::json::{self, FromJson, Mistake};
use crate::rules::{MAX_SEATS, Rules};
use crate::table::Seat;
use moment::{Moment, by_draw};

json::input! {
    /// What a script should give. Every member that is given must hold.
    #[derive(Clone, Debug)]
    pub struct Expected {
        /// At the end, in seat order. Null stands for any score.
        scores: Option<Vec<Option<Amount>>> = None => scores,
        /// Seats, in any order.
        winners: Option<Vec<Seat>> = None => seats,
        /// Whether there is more than one winner.
        tie: Option<bool> = None,
        /// The pot at the end.
        pot_size: Option<Amount> = None,
        /// The pot at its largest, after any draw.
        largest_pot: Option<Amount> = None,
        /// By draw, from 1: the card that it turns. `-1` is the game's last draw.
        #[schema(value_type = BTreeMap<String, CardPattern>)]
        cards: BTreeMap<Moment, CardPattern> = BTreeMap::new() => |cards| by_draw(cards, 1),
        /// By the number of draws made, from 0: how the table stands. `-1` is with one draw to go.
        #[schema(value_type = BTreeMap<String, ExpectedTable>)]
        after: BTreeMap<Moment, ExpectedTable> = BTreeMap::new() => |tables| by_draw(tables, 0),
    }
    then Self::check
}

json::input! {
    /// How the table should stand during a game.
    #[derive(Clone, Debug)]
    struct ExpectedTable {
        /// The size of each hand, in seat order. Null stands for any size.
        scores: Option<Vec<Option<Amount>>> = None => scores,
        /// The seats that would win if the game ended there, in any order.
        leaders: Option<Vec<Seat>> = None => seats,
        pot_size: Option<Amount> = None,
        /// The seat to draw.
        turn: Option<Seat> = None,
    }
    then Self::check
}

/// How a replay compares with its script's `expect` and `snapshot`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Expectation {
    /// Whether there is no difference.
    pub met: bool,
    /// One sentence for each.
    pub differences: Vec<String>,
}

fn scores(scores: &Value) -> Result<Option<Vec<Option<Amount>>>, Mistake> {
    json::list(scores, MAX_SEATS, Option::from_json).map(Some)
}

/// Ascending.
fn seats(seats: &Value) -> Result<Option<Vec<Seat>>, Mistake> {
    let mut seats = json::list(seats, MAX_SEATS, Seat::from_json)?;
    seats.sort_unstable();
    Ok(Some(seats))
}

impl ExpectedTable {
    fn check(self) -> Result<Self, Mistake> {
        match self.claims().next() {
            Some(_) => Ok(self),
            None => Err(Mistake::new("expected scores, leaders, pot_size or turn, found none of them")),
        }
    }

    /// Each with the name of its member.
    fn claims(&self) -> impl Iterator<Item = (&'static str, Claim)> + use<> {
        let claims = [
            ("scores", self.scores.as_deref().map(Claim::scores)),
            ("leaders", self.leaders.clone().map(Claim::Leaders)),
            ("pot_size", self.pot_size.map(Claim::PotSize)),
            ("turn", self.turn.map(Claim::Turn)),
        ];
        claims.into_iter().filter_map(|(name, claim)| Some((name, claim?)))
    }
}

impl Expected {
    fn check(self) -> Result<Self, Mistake> {
        let wanted = "expected scores, winners, tie, pot_size, largest_pot, cards or after, found none of them";
        if self.due(0, 0).is_empty() { Err(Mistake::new(wanted)) } else { Ok(self) }
    }

    /// In the order in which they fall due, for a script that stops after so many draws.
    pub fn conditions(&self, stop: usize, rules: &Rules) -> Vec<Condition> {
        self.due(stop as u8, rules.card_count() as u8)
    }

    fn due(&self, stop: u8, end: u8) -> Vec<Condition> {
        let mut conditions = Vec::new();
        let mut add = |draws, path, claim| conditions.push(Condition { draws, path, claim });
        for (moment, &card) in &self.cards {
            add(moment.draws(1, end), format!("cards/{moment}"), Claim::Card(card));
        }
        for (moment, table) in &self.after {
            for (name, claim) in table.claims() {
                add(moment.draws(0, end), format!("after/{moment}/{name}"), claim);
            }
        }
        for (draws, name, claim) in [
            (end, "scores", self.scores.as_deref().map(Claim::scores)),
            (end, "winners", self.winners.clone().map(Claim::Leaders)),
            (end, "tie", self.tie.map(Claim::Tie)),
            (end, "pot_size", self.pot_size.map(Claim::PotSize)),
            (stop, "largest_pot", self.largest_pot.map(Claim::LargestPot)),
        ] {
            if let Some(claim) = claim {
                add(draws, name.into(), claim);
            }
        }
        conditions.sort_by_key(|condition| condition.draws);
        conditions
    }

    pub(super) fn compare(&self, replay: &Replay) -> Expectation {
        let (rules, stop) = (&*replay.script.rules.0, replay.steps.len());
        let first =
            replay.steps.first().map(|step| step.play.seat).or(replay.table.as_ref().and_then(|table| table.turn));
        let mut course = Course::new(rules, replay.script.players.len(), first.expect("a script's game has begun"));
        let mut differences = Vec::new();
        for condition in self.conditions(stop, rules) {
            let Some(steps) = replay.steps.get(course.drawn()..condition.draws.into()) else {
                differences.push(condition.out_of_reach(stop, rules));
                continue;
            };
            steps.iter().for_each(|step| course.draw(step.play.deck, step.play.card));
            differences.extend(condition.difference(&course));
        }
        differences.dedup();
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::replay;

    fn differences(draws: &str, expect: Value) -> Vec<String> {
        replay(json!({"seed": "new-year", "players": 3, "draws": draws, "expect": expect}))
            .expectation
            .unwrap()
            .differences
    }

    #[test]
    fn each_condition_that_fails_says_what_was_found() {
        let expect = json!({
            "scores": [{"min": 87}, {"max": 8}, {"min": 1, "max": 7}], "tie": true, "pot_size": 1, "largest_pot": {"max": 0},
            "cards": {"１": "Tengu"}, "after": {"0": {"scores": [0, 0, 0], "pot_size": 0}, "101": {"turn": 0}},
        });
        let found = differences(&format!("0{}", "01234".repeat(20)), expect);
        assert_eq!(
            found,
            [
                "cards/1: expected tengu, found card 10 (semimaru)",
                "after/101/turn: expected seat 0, found the end",
                "scores: expected [87 or more, 8 or fewer, 1 to 7], found [86, 8, 7]",
                "tie: expected a tie, found winners [0]",
                "pot_size: expected 1, found 0",
                "largest_pot: expected 0, found 85"
            ]
        );
    }

    #[test]
    fn a_negative_key_counts_from_the_end_of_the_game_and_null_is_any_score() {
        let whole = format!("0{}", "01234".repeat(20));
        let expect = json!({
            "scores": [null, 9, null], "cards": {"-101": "tengu"},
            "after": {"-101": {"leaders": [2, 0, 1]}, "-1": {"leaders": [0], "scores": [null, null, null]}},
        });
        assert_eq!(
            differences(&whole, expect),
            [
                "cards/-101: expected tengu, found card 10 (semimaru)",
                "after/-1/leaders: expected [0], found [1]",
                "scores: expected [any, 9, any], found [86, 8, 7]",
            ]
        );
        assert_eq!(
            differences("04", json!({"after": {"-1": {"turn": 0}}})),
            ["expected 100 draws, but the game stops after 2; set finish to play on"]
        );
    }

    #[test]
    fn a_script_that_stops_early_is_judged_as_far_as_it_goes() {
        assert_eq!(differences("04", json!({"after": {"0": {"pot_size": 0}}, "largest_pot": {"max": 2}})), [""; 0]);
        assert_eq!(
            differences("04", json!({"cards": {"3": "lady"}, "tie": false, "winners": [0]})),
            [
                "expected 3 draws, but the game stops after 2; set finish to play on",
                "expected a result, but the game stops after 2 draws; set finish to play it out",
            ]
        );
    }

    #[test]
    fn a_misspelled_condition_is_refused_with_its_place() {
        for (expect, said) in [
            (json!({"cards": {}}), "expected scores, winners, tie, pot_size, largest_pot, cards or after, found none"),
            (json!({"cards": {"0": 1}}), "/cards/0: expected a number of draws from 1 to 101"),
            (json!({"after": {"-0": {"turn": 0}}}), "/after/-0: expected a number of draws from 0 to 101, or from -1"),
            (json!({"cards": {"-102": 1}}), "/cards/-102: expected a number of draws"),
            (json!({"cards": {"1": 1, "01": 2}}), "/cards/1: draw 1 is given twice"),
            (json!({"cards": {"1": "monk"}}), "/cards/1: expected a card's number from 1 to 101, or one of gentleman"),
            (json!({"after": {"3": {}}}), "/after/3: expected scores, leaders, pot_size or turn"),
            (json!({"pot_size": {}}), "/pot_size: expected min, max or both"),
            (json!({"pot_size": {"min": 3, "max": 2}}), "/pot_size: min 3 is over max 2"),
            (json!({"scores": [">3"]}), "/scores/0: expected a whole number from 0 to 101, or an object"),
        ] {
            let mistake = Expected::from_json(&expect).unwrap_err().to_string();
            assert!(mistake.starts_with(said), "{mistake}");
        }
    }
}
