//! A game and its audit as sentences, for a front end to lay out. They hold no hash and no index.

use serde::Serialize;

use super::turning_points;
use crate::audit::{Audit, Clue, Fault, Parting};
use crate::game::{PublicKey, Record};
use crate::replay::Replay;
use crate::text::Lang;
use crate::words::Phrase;

/// A game in sentences, which are safe to print.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Account {
    /// All who played, seat by seat.
    pub players: String,
    /// Who won, with every score. `None` unless the last card was turned.
    pub result: Option<String>,
    /// What a reader should know first.
    pub notes: Vec<String>,
    /// The rules, a sentence each.
    pub rules: Vec<String>,
    /// The few draws that decided the game: the number of each, from 1, and its story.
    pub turning_points: Vec<(usize, String)>,
    /// Every draw, up to any that the rules do not give.
    pub draws: Vec<ToldDraw>,
}

/// One draw of an [`Account`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ToldDraw {
    /// Who drew from which deck.
    pub choice: String,
    /// Which card it was, and what came of it.
    pub story: String,
}

/// An audit in sentences, which are safe to print.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The game as the record claims it, if that much can be read.
    pub account: Option<Account>,
    /// The other history, if two were signed and a receipt holds its draws.
    pub other_account: Option<Account>,
    /// Who could have picked the deal, unless there is a fault.
    pub deal: Option<String>,
    /// What is wrong, if anything is.
    pub fault: Option<String>,
    /// How many draws the record has up to its fault, counting one that is itself at fault. For two histories, it
    /// is the draw by which they have parted. `None` if no draw is to blame.
    pub draws_to_fault: Option<usize>,
    /// What the verdict proves, and then what it does not.
    pub conclusions: [String; 2],
    /// The key that signed the record, or both of its histories; and whether that key is trusted.
    pub signer: Option<(PublicKey, bool)>,
}

impl Replay {
    /// The game in sentences, for a front end to lay out.
    pub fn account(&self, lang: Lang) -> Account {
        let tell = |index| ToldDraw {
            choice: self.choice(index, lang, Phrase::DeckPlace),
            story: self.narrator(index, lang).story(),
        };
        Account {
            players: self.everyone(lang),
            result: self.result_in_a_line(lang),
            notes: self.notes(lang),
            rules: self.script.rules.0.describe(lang),
            turning_points: turning_points::told(self, lang),
            draws: (0..self.steps.len()).map(tell).collect(),
        }
    }
}

impl Audit {
    /// What [`report`](Self::report) says of `record`, and its draws, for a front end to lay out.
    pub fn explain(&self, record: &Record, lang: Lang) -> Explanation {
        let account = |record| Some(Replay::claimed_by(record)?.account(lang));
        let fault = self.fault.as_ref();
        Explanation {
            account: account(record),
            other_account: fault.and_then(Fault::parting).and_then(Parting::other).and_then(account),
            deal: self.dealer.as_ref().map(|dealer| dealer.describe(lang)),
            fault: fault.map(|fault| fault.describe_plainly(lang)),
            draws_to_fault: fault.and_then(|fault| match &fault.clue {
                Some(Clue::TwoHistories(parting)) => parting.latest(),
                Some(Clue::UnknownHead) => None,
                _ => Some(record.draws_up_to(fault.seq)),
            }),
            conclusions: self.conclusions().map(|phrase| lang.say(phrase)),
            signer: self.signer(),
        }
    }
}
