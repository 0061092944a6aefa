//! An audit as a page for people: who played, who won, and what the verdict proves.

use super::page::Page;
use crate::audit::{Audit, Clue, ReceiptCheck, Verdict};
use crate::game::{PublicKey, Record};
use crate::printable::shortened;
use crate::replay::Replay;
use crate::text::Lang;
use crate::words::{Label, Phrase};

const LABEL_WIDTH: usize = 11;

impl Audit {
    /// A page for people on this audit of `record`: who played, who won, and what the verdict does and does not prove.
    pub fn report(&self, record: &Record, lang: Lang) -> String {
        AuditReport { record, audit: self, lang }.page()
    }

    /// The same in one line: the fault, or else who won and who could have picked the deal.
    pub fn report_line(&self, record: &Record, lang: Lang) -> String {
        AuditReport { record, audit: self, lang }.line()
    }

    /// The verdict's own word, which is the same in every language, and what it means here.
    pub(super) fn headline(&self, lang: Lang) -> String {
        let (verdict, is_signed) = (self.verdict, self.signed_by.is_some());
        let sound = match self.is_servers_own {
            true => Phrase::SoundToServer { verdict, is_signed },
            false => Phrase::Sound { verdict, is_signed },
        };
        let meaning = self.fault.as_ref().map_or(sound, |fault| Phrase::Meaning(fault.code));
        format!("{}: {}", self.verdict, lang.say(meaning))
    }

    /// What it proves, and what it does not.
    pub(super) fn conclusions(&self) -> [Phrase<'static>; 2] {
        let (verdict, is_sealed) = (self.verdict, self.sealed);
        if self.fault.as_ref().is_some_and(|fault| fault.clue == Some(Clue::UnknownHead)) {
            return [Phrase::ProvesUnknownHead, Phrase::DoesNotProveHead];
        }
        match self.two_histories() {
            Some(&ReceiptCheck { is_trusted, .. }) => {
                [Phrase::ProvesTwoHistories { is_trusted }, Phrase::DoesNotProveWhich { is_trusted }]
            }
            None => [Phrase::Proves { verdict, is_sealed }, Phrase::DoesNotProve { verdict, is_sealed }],
        }
    }

    /// The key on which the verdict rests, and whether it is trusted.
    pub(super) fn signer(&self) -> Option<(PublicKey, bool)> {
        match self.two_histories() {
            Some(check) => Some((check.signed_by?, check.is_trusted)),
            None => Some((self.signed_by?, self.verdict != Verdict::Untrusted)),
        }
    }
}

struct AuditReport<'a> {
    record: &'a Record,
    audit: &'a Audit,
    lang: Lang,
}

impl AuditReport<'_> {
    fn page(&self) -> String {
        let (audit, lang, mut page) = (self.audit, self.lang, Page::default());
        page.line(audit.headline(lang));
        for (label, value) in self.fields() {
            let label = format!("  {}", super::padded(&lang.label(label).to_lowercase(), LABEL_WIDTH));
            page.line(label + &value);
        }
        page.line("");
        audit.conclusions().into_iter().for_each(|words| page.prose("", &lang.say(words)));
        if let Some((key, false)) = audit.signer() {
            page.line("");
            page.prose("", &lang.say(Phrase::HowToTrust(key)));
        }
        page.0
    }

    fn line(&self) -> String {
        match &self.audit.fault {
            Some(fault) => fault.describe(self.lang),
            None => {
                let mut sentences = vec![self.result(Replay::claimed_by(self.record).as_ref())];
                sentences.extend(self.deal());
                self.lang.say(Phrase::Sentences(&sentences))
            }
        }
    }

    fn deal(&self) -> Option<String> {
        self.audit.dealer.as_ref().map(|dealer| dealer.describe(self.lang))
    }

    fn fields(&self) -> impl Iterator<Item = (Label, String)> {
        let (audit, lang, replay) = (self.audit, self.lang, Replay::claimed_by(self.record));
        let fault = audit.fault.as_ref();
        let if_sound = |value: String| fault.is_none().then_some(value);
        let seal = Phrase::Seal { has_ended: audit.ending.is_some() };
        let fields = [
            (Label::Deal, self.deal()),
            (Label::Fault, fault.map(|it| lang.say(Phrase::FaultAt { code: it.code, seq: it.seq, draw: it.draw }))),
            (Label::Cause, fault.and_then(|fault| fault.cause(lang))),
            (Label::Detail, fault.map(|fault| fault.detail.clone())),
            (Label::Game, self.record.game().map(shortened)),
            (Label::Players, replay.as_ref().map(|replay| replay.everyone(lang))),
            (Label::Result, if_sound(self.result(replay.as_ref()))),
            (
                Label::Events,
                if_sound(lang.say(Phrase::Events { count: self.record.events.len(), ending: audit.ending })),
            ),
            (Label::Seal, if_sound(lang.say(seal)).filter(|_| audit.sealed)),
            (Label::Head, audit.head.and_then(|head| if_sound(head.to_string()))),
            (Label::SeenHead, if_sound(lang.say(Phrase::HeadFound)).filter(|_| audit.sought_head)),
            (Label::Receipt, audit.receipt.as_ref().map(|check| lang.say(Phrase::Receipt(check)))),
            (Label::SignedBy, audit.signer().map(|(key, _)| key.to_string())),
        ];
        fields.into_iter().filter_map(|(label, value)| Some((label, value?)))
    }

    fn result(&self, replay: Option<&Replay>) -> String {
        let result = replay.and_then(|replay| replay.result_in_a_line(self.lang));
        result.unwrap_or_else(|| self.lang.say(Phrase::NoResult))
    }
}
