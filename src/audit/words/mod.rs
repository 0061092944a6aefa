//! An audit in words that anyone can follow. As with every phrase, a language is one exhaustive `match`.

mod en;
mod ja;

use super::{Audit, Ending, FaultCode, ReceiptCheck, Verdict};
use crate::game::PublicKey;
use crate::text::Lang;

#[derive(Clone, Copy)]
pub enum Words<'a> {
    // The verdict
    Sound { verdict: Verdict, is_signed: bool },
    Meaning(FaultCode),

    // A fault
    Fault { meaning: &'a str, seq: usize, draw: Option<usize> },
    FirstFault { seq: usize, draw: Option<usize> },
    FaultAt { code: FaultCode, seq: usize, draw: Option<usize> },
    WrongCard { found: &'a str, expected: &'a str, deck: &'a str },
    FalseSeed,
    RespelledTime,

    // The lines of a report
    Label(Label),
    Events { count: usize, ending: Option<Ending> },
    Deal { is_sealed: bool, has_ended: bool },
    HeadFound,
    Receipt(&'a ReceiptCheck),
    NoResult,

    // What follows from it
    Proves { verdict: Verdict, is_sealed: bool },
    DoesNotProve { verdict: Verdict, is_sealed: bool },
    ProvesTwoHistories,
    DoesNotProveWhich,
    HowToTrust(PublicKey),
    NotToBeBelieved,
    Tally { verified: usize, of: usize },
}

#[derive(Clone, Copy)]
pub enum Label {
    Game,
    Players,
    Result,
    Events,
    Deal,
    Head,
    SeenHead,
    Receipt,
    SignedBy,
    Fault,
    Cause,
    Detail,
}

impl Words<'_> {
    pub fn say(self, lang: Lang) -> String {
        match lang {
            Lang::En => en::say(self),
            Lang::Ja => ja::say(self),
        }
    }
}

impl Audit {
    /// The verdict's own word, which is the same in every language, and what it means here.
    pub(crate) fn headline(&self, lang: Lang) -> String {
        let sound = Words::Sound { verdict: self.verdict, is_signed: self.signed_by.is_some() };
        let meaning = self.fault.as_ref().map_or(sound, |fault| Words::Meaning(fault.code));
        format!("{}: {}", self.verdict, meaning.say(lang))
    }
}
