//! An audit with its sentences.

use super::Phrase;
use crate::audit::{Audit, Clue, Fault, judge};
use crate::game::{Hash, PublicKey, Receipt, Record};
use crate::table::Deck;
use crate::text::Lang;

/// Judges a record, and names the first thing that is wrong with it.
///
/// Anyone can sign a log of their own making, so only one that a `trusted` key signed can be
/// [`Verified`](crate::Verdict::Verified). `seen` is a head that someone saw during play, which the log must have. If a
/// receipt was saved with the record, the log is held against that too.
pub fn audit(record: &Record, trusted: &[PublicKey], seen: Option<Hash>) -> Audit {
    judge(record, trusted, seen).in_lang(Lang::default())
}

impl Audit {
    /// Puts its fault's `text`, which starts in English, into this language.
    pub fn in_lang(mut self, lang: Lang) -> Self {
        if let Some(fault) = &mut self.fault {
            fault.text = fault.describe(lang);
        }
        self
    }

    /// Holds the record that was audited against a receipt, if there is one. What an earlier receipt showed is kept
    /// unless this one shows more.
    pub fn with_receipt(mut self, record: &Record, receipt: Option<&Receipt>, trusted: &[PublicKey]) -> Self {
        if receipt.is_none() {
            return self;
        }
        self.hold_against(record, receipt, trusted);
        self.in_lang(Lang::default())
    }
}

impl Fault {
    pub(super) fn describe(&self, lang: Lang) -> String {
        let fault = Phrase::Fault { meaning: &lang.say(Phrase::Meaning(self.code)), seq: self.seq, draw: self.draw };
        let sentences: Vec<_> = [lang.say(fault)].into_iter().chain(self.cause(lang)).collect();
        lang.say(Phrase::Sentences(&sentences))
    }

    /// What seems to have happened, if there is more to say than the code does.
    pub(super) fn cause(&self, lang: Lang) -> Option<String> {
        self.cause_with(lang, Phrase::DeckName)
    }

    pub(super) fn cause_with<'a>(&self, lang: Lang, deck_name: fn(Deck) -> Phrase<'a>) -> Option<String> {
        Some(match self.clue.as_ref()? {
            Clue::WrongCard { found, expected, deck } => {
                let expected = &lang.say(Phrase::CardName(expected.card()));
                lang.say(Phrase::WrongCard { found, expected, deck: &lang.say(deck_name(*deck)) })
            }
            Clue::FalseSeed => lang.say(Phrase::FalseSeed),
            Clue::RespelledTime => lang.say(Phrase::RespelledTime),
        })
    }
}
