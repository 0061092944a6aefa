//! What is wrong with a record, for programs and for people.

use serde::Serialize;
use serde_json::Value;

use super::referee::Referee;
use super::{Finding, Parting};
use crate::cards::CardNumber;
use crate::game::{Hash, Record, Secret};
use crate::json::{self, FromJson, keyword_enum};
use crate::printable::shortened;
use crate::table::Deck;
use crate::text::{Entropy, Seed};
use crate::time::Timestamp;

keyword_enum! {
    /// Which check failed. Within one event they run in this order.
    pub enum FaultCode {
        /// An event is not in the format.
        Shape = "shape",
        /// The log was changed after it was hashed.
        Chain = "chain",
        /// The game's rules are not sound.
        Rules = "rules",
        /// An event could not have happened where it stands.
        Sequence = "sequence",
        /// The seed is not the one that was promised.
        Commitment = "commitment",
        /// The game did not follow its seed.
        Deal = "deal",
        /// The game did not follow its rules.
        Outcome = "outcome",
        /// This is not the log that was signed.
        Signature = "signature",
        /// The log does not have the head that someone saw.
        Diverged = "diverged",
    }
}

/// The first thing wrong with a record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Fault {
    /// The event's position in the list, from 1.
    pub seq: usize,
    /// Which check failed.
    pub code: FaultCode,
    /// What was expected, and what was found.
    pub detail: String,
    /// Which draw is at fault, from 1; null if the fault is not in a draw.
    #[cfg_attr(feature = "server", schema(required))]
    pub draw: Option<usize>,
    /// How many draws the record has in all, sound or not.
    pub recorded_draws: usize,
    /// The card that the seed gives for that draw; null unless the record shows another.
    #[cfg_attr(feature = "server", schema(required))]
    pub expected_card: Option<CardNumber>,
    /// The fault in sentences for people, in the `lang` asked for.
    pub text: String,
    #[serde(skip)]
    pub(crate) clue: Option<Clue>,
}

/// What a fault's code leaves unsaid.
#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    WrongCard {
        found: String,
        expected: CardNumber,
        deck: Deck,
    },
    FalseSeed,
    RespelledTime,
    /// The record is sound, but lacks the head that someone noted.
    UnknownHead,
    TwoHistories(Parting),
}

impl Fault {
    /// A fault of the record as a whole, which no one draw is to blame for.
    pub(super) fn of_record(record: &Record, seq: usize, (code, detail): Finding) -> Self {
        let recorded_draws = record.draws_up_to(record.events.len());
        Self { seq, code, detail, draw: None, recorded_draws, expected_card: None, text: String::new(), clue: None }
    }

    /// The fault of an event that `referee` refused.
    pub(super) fn of_event(record: &Record, seq: usize, finding: Finding, referee: Option<&Referee>) -> Self {
        let (event, mut fault) = (&record.events[seq - 1], Self::of_record(record, seq, finding));
        fault.draw = (event["type"] == "drew").then(|| record.draws_up_to(seq));
        fault.clue = if fault.code == FaultCode::Shape && Timestamp::is_respelled(&event["at"]) {
            Some(Clue::RespelledTime)
        } else if has_false_seed(record) {
            (fault.code == FaultCode::Deal).then_some(Clue::FalseSeed)
        } else {
            referee.filter(|_| fault.draw.is_some()).and_then(|referee| wrong_card(event, referee))
        };
        if let Some(Clue::WrongCard { expected, .. }) = fault.clue {
            fault.expected_card = Some(expected);
        }
        fault
    }

    /// `None` unless the fault is that two histories were signed.
    pub(crate) fn parting(&self) -> Option<&Parting> {
        match &self.clue {
            Some(Clue::TwoHistories(parting)) => Some(parting),
            _ => None,
        }
    }
}

fn wrong_card(draw: &Value, referee: &Referee) -> Option<Clue> {
    let deck = Deck::from_json(&draw["deck"]).ok()?;
    let expected = referee.top(deck).filter(|top| draw["card"] != top.get())?;
    Some(Clue::WrongCard { found: shortened(&json::compact(&draw["card"])), expected, deck })
}

/// The format deals from a revealed seed before it checks it, so a false one makes an honest draw look wrong.
fn has_false_seed(record: &Record) -> bool {
    let (Ok(commitment), Some((_, ending))) = (Hash::from_json(&record.events[0]["commitment"]), super::ending(record))
    else {
        return false;
    };
    let entropies: Vec<_> =
        record.events.iter().filter_map(|event| Entropy::from_json(&event["entropy"]).ok()).collect();
    let secret = Secret::from_json(&ending["secret"]).ok().filter(|secret| secret.commitment() == commitment);
    secret.is_none_or(|secret| Seed::from_json(&ending["seed"]) != Ok(secret.seed(&entropies)))
}
