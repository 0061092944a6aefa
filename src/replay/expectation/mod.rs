//! A script's `expect`: what its author believes, or wishes, that it gives.

mod condition;
pub(crate) mod patterns;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

pub use condition::{Claim, Condition, Course};
pub use patterns::{Amount, CardPattern};

use super::Replay;
use crate::cards::CARD_COUNT;
use crate::json::{self, FromJson, Mistake};
use crate::rules::{MAX_SEATS, Rules};
use crate::table::Seat;

json::input! {
    /// What a script should give. Every member that is given must hold.
    #[derive(Clone, Debug)]
    pub struct Expected {
        /// At the end, in seat order.
        scores: Option<Vec<Amount>> = None => scores,
        /// Seats, in any order.
        winners: Option<Vec<Seat>> = None => |winners| json::list(winners, MAX_SEATS, Seat::from_json).map(Some),
        /// Whether there is more than one winner.
        tie: Option<bool> = None,
        /// The pot at the end.
        pot_size: Option<Amount> = None,
        /// The pot at its largest, after any draw.
        largest_pot: Option<Amount> = None,
        /// By draw, from 1: the card that it turns.
        cards: BTreeMap<u8, CardPattern> = BTreeMap::new() => |cards| by_draw(cards, 1),
        /// By the number of draws made, from 0: how the table stands.
        after: BTreeMap<u8, ExpectedTable> = BTreeMap::new() => |tables| by_draw(tables, 0),
    }
    then Self::check
}

json::input! {
    /// How the table should stand during a game.
    #[derive(Clone, Debug)]
    struct ExpectedTable {
        /// The size of each hand, in seat order.
        scores: Option<Vec<Amount>> = None => scores,
        pot_size: Option<Amount> = None,
        /// The seat to draw.
        turn: Option<Seat> = None,
    }
    then Self::check
}

/// How a replay compares with its script's `expect`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Expectation {
    /// Whether there is no difference.
    pub met: bool,
    /// One sentence for each.
    pub differences: Vec<String>,
}

fn scores(scores: &Value) -> Result<Option<Vec<Amount>>, Mistake> {
    json::list(scores, MAX_SEATS, Amount::from_json).map(Some)
}

fn by_draw<T: FromJson>(value: &Value, least: u8) -> Result<BTreeMap<u8, T>, Mistake> {
    let members = value.as_object().ok_or_else(|| Mistake::expected("an object, by draw", value))?;
    let mut read = BTreeMap::new();
    for (key, member) in members {
        let draw = json::narrow(key).trim().parse().ok().filter(|draw| (least..=CARD_COUNT as u8).contains(draw));
        let wanted = format!("a number of draws from {least} to {CARD_COUNT}");
        let draw = draw.ok_or_else(|| Mistake::expected(wanted, &key.as_str().into()).at(key))?;
        if read.insert(draw, T::from_json(member).map_err(|mistake| mistake.at(key))?).is_some() {
            return Err(Mistake::new(format!("draw {draw} is given twice")).at(key));
        }
    }
    Ok(read)
}

impl ExpectedTable {
    fn check(self) -> Result<Self, Mistake> {
        match self.claims().next() {
            Some(_) => Ok(self),
            None => Err(Mistake::new("expected scores, pot_size or turn, found none of them")),
        }
    }

    fn claims(&self) -> impl Iterator<Item = Claim> + use<> {
        [self.scores.clone().map(Claim::Scores), self.pot_size.map(Claim::PotSize), self.turn.map(Claim::Turn)]
            .into_iter()
            .flatten()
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
        let cards = self.cards.iter().map(|(&draws, &card)| Condition {
            draws,
            path: format!("cards/{draws}"),
            claim: Claim::Card(card),
        });
        let tables = self.after.iter().flat_map(|(&draws, table)| {
            table.claims().map(move |claim| Condition { draws, path: format!("after/{draws}/{}", claim.name()), claim })
        });
        let winners = self.winners.clone().map(|mut winners| {
            winners.sort_unstable();
            Claim::Winners(winners)
        });
        let whole = [
            (end, self.scores.clone().map(Claim::Scores)),
            (end, winners),
            (end, self.tie.map(Claim::Tie)),
            (end, self.pot_size.map(Claim::PotSize)),
            (stop, self.largest_pot.map(Claim::LargestPot)),
        ];
        let whole = whole
            .into_iter()
            .filter_map(|(draws, claim)| claim.map(|claim| Condition { draws, path: claim.name().into(), claim }));
        let mut conditions: Vec<_> = cards.chain(tables).chain(whole).collect();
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
            "cards": {"１": "tengu"}, "after": {"0": {"scores": [0, 0, 0], "pot_size": 0}, "101": {"turn": 0}},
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
            (json!({"cards": {"1": 1, "01": 2}}), "/cards/1: draw 1 is given twice"),
            (json!({"cards": {"1": "monk"}}), "/cards/1: expected a card's number from 1 to 101, or one of gentleman"),
            (json!({"after": {"3": {}}}), "/after/3: expected scores, pot_size or turn"),
            (json!({"pot_size": {}}), "/pot_size: expected min, max or both"),
            (json!({"pot_size": {"min": 3, "max": 2}}), "/pot_size: min 3 is over max 2"),
            (json!({"scores": [">3"]}), "/scores/0: expected a whole number from 0 to 101, or an object"),
        ] {
            let mistake = Expected::from_json(&expect).unwrap_err().to_string();
            assert!(mistake.starts_with(said), "{mistake}");
        }
    }
}
