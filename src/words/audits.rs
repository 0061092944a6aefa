//! An audit with its sentences.

use super::Phrase;
use crate::audit::{Audit, Clue, Fault, FaultCode, Parting, judge};
use crate::game::{Dealer, Hash, PublicKey, Receipt, Record};
use crate::replay::Replay;
use crate::table::Deck;
use crate::text::Lang;

type DeckName = fn(Deck) -> Phrase<'static>;

/// Judges a record, and names the first thing that is wrong with it.
///
/// Anyone can sign a log of their own making, so only one that a `trusted` key signed can be
/// [`Verified`](crate::Verdict::Verified). `seen` is a head that someone saw during play, which the log must have. If a
/// receipt was saved with the record, the log is held against that too.
pub fn audit(record: &Record, trusted: &[PublicKey], seen: Option<Hash>) -> Audit {
    judge(record, trusted, seen).in_lang(Lang::default())
}

impl Audit {
    /// Puts `deal_text` and its fault's `text`, which start in English, into this language.
    pub fn in_lang(mut self, lang: Lang) -> Self {
        if let Some(fault) = &mut self.fault {
            fault.text = fault.describe(lang);
        }
        self.deal_text = self.dealer.as_ref().map(|dealer| dealer.describe(lang));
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

impl Dealer {
    /// Who could have picked the deal.
    pub(super) fn describe(&self, lang: Lang) -> String {
        lang.say(match self {
            Self::Maker => Phrase::DealChosen,
            Self::Server => Phrase::DealByServer,
            Self::Host => Phrase::DealByPlayers { guest: None },
            // With the seat, no name can pass for the host or for a namesake.
            Self::Guest(seat, name) => {
                let guest = lang.say(Phrase::Namesake { name: &name.to_string(), seat: *seat });
                return lang.say(Phrase::DealByPlayers { guest: Some(&guest) });
            }
        })
    }
}

impl Parting {
    fn describe(&self, lang: Lang) -> String {
        let mut sentences = vec![lang.say(Phrase::TwoHistories)];
        match self {
            &Self::By(latest) => {
                sentences.push(lang.say(Phrase::PartBy(latest)));
                sentences.push(lang.say(Phrase::OtherUnknown));
            }
            Self::Compared { draw, other } => {
                let place = draw.map_or(Phrase::SameDraws, Phrase::PartAt);
                sentences.push(lang.say(place));
                let result = Replay::claimed_by(other).and_then(|other| other.result_in_a_line(lang));
                sentences.push(lang.say(Phrase::OtherResult(result.as_deref())));
            }
        }
        lang.say(Phrase::Sentences(&sentences))
    }
}

impl Fault {
    pub(super) fn describe(&self, lang: Lang) -> String {
        let fault = Phrase::Fault { meaning: &lang.say(Phrase::Meaning(self.code)), seq: self.seq, draw: self.draw };
        self.with_cause(fault, lang, Phrase::DeckName)
    }

    /// The same with no event and no index.
    pub(super) fn describe_plainly(&self, lang: Lang) -> String {
        let fault = Phrase::PlainFault { meaning: &lang.say(Phrase::Meaning(self.code)), draw: self.draw };
        self.with_cause(fault, lang, Phrase::DeckPlace)
    }

    fn with_cause(&self, fault: Phrase, lang: Lang, deck_name: DeckName) -> String {
        // A log that has diverged is not known to be wrong at any one event, so its cause says all.
        match self.cause_with(lang, deck_name) {
            Some(cause) if self.code == FaultCode::Diverged => cause,
            Some(cause) => lang.say(Phrase::Sentences(&[lang.say(fault), cause])),
            None => lang.say(fault),
        }
    }

    /// What seems to have happened, if there is more to say than the code does.
    pub(super) fn cause(&self, lang: Lang) -> Option<String> {
        self.cause_with(lang, Phrase::DeckName)
    }

    fn cause_with(&self, lang: Lang, deck_name: DeckName) -> Option<String> {
        Some(match self.clue.as_ref()? {
            Clue::WrongCard { found, expected, deck } => {
                let expected = &lang.say(Phrase::CardName(expected.card()));
                lang.say(Phrase::WrongCard { found, expected, deck: &lang.say(deck_name(*deck)) })
            }
            Clue::FalseSeed => lang.say(Phrase::FalseSeed),
            Clue::RespelledTime => lang.say(Phrase::RespelledTime),
            Clue::UnknownHead => lang.say(Phrase::UnknownHead),
            Clue::TwoHistories(parting) => parting.describe(lang),
        })
    }
}
