//! An audit as a page for people: who played, who won, and what the verdict proves.

use super::page::Page;
use crate::audit::{Audit, Label, ReceiptFinding, Verdict, Words};
use crate::game::Record;
use crate::narrator::Names;
use crate::phrases::Phrase;
use crate::printable::shortened;
use crate::replay::Replay;
use crate::text::Lang;

const LABEL_WIDTH: usize = 11;

pub struct AuditReport<'a> {
    pub record: &'a Record,
    pub audit: &'a Audit,
    /// Whether the audit looked for a head that someone saw.
    pub sought_head: bool,
    pub lang: Lang,
}

impl AuditReport<'_> {
    pub fn page(&self) -> String {
        let (audit, lang, mut page) = (self.audit, self.lang, Page::default());
        page.line(audit.headline(lang));
        for (label, value) in self.fields() {
            let label = format!("  {}", super::padded(&Words::Label(label).say(lang), LABEL_WIDTH));
            page.line(label + &value);
        }
        let (verdict, is_sealed) = (audit.verdict, audit.sealed);
        let conclusions = match &audit.receipt {
            Some(check) if check.finding == ReceiptFinding::TwoHistories => {
                [Words::ProvesTwoHistories, Words::DoesNotProveWhich]
            }
            _ => [Words::Proves { verdict, is_sealed }, Words::DoesNotProve { verdict, is_sealed }],
        };
        page.line("");
        conclusions.into_iter().for_each(|words| page.prose("", &words.say(lang)));
        if let Some(key) = audit.signed_by.filter(|_| verdict == Verdict::Untrusted) {
            page.line("");
            page.prose("", &Words::HowToTrust(key).say(lang));
        }
        page.0
    }

    /// The fault, or else who won.
    pub fn line(&self) -> String {
        match &self.audit.fault {
            Some(fault) => fault.describe(self.lang),
            None => self.result(Replay::claimed_by(self.record).as_ref()),
        }
    }

    fn fields(&self) -> impl Iterator<Item = (Label, String)> {
        let (audit, lang, replay) = (self.audit, self.lang, Replay::claimed_by(self.record));
        let fault = audit.fault.as_ref();
        let if_sound = |value: String| fault.is_none().then_some(value);
        let deal = Words::Deal { is_sealed: audit.sealed, has_ended: audit.ending.is_some() };
        let fields = [
            (Label::Fault, fault.map(|it| Words::FaultAt { code: it.code, seq: it.seq, draw: it.draw }.say(lang))),
            (Label::Cause, fault.and_then(|fault| fault.cause(lang))),
            (Label::Detail, fault.map(|fault| fault.detail.clone())),
            (Label::Game, self.record.events[0]["game"].as_str().map(shortened)),
            (Label::Players, replay.as_ref().map(|replay| replay.everyone(lang))),
            (Label::Result, if_sound(self.result(replay.as_ref()))),
            (
                Label::Events,
                if_sound(Words::Events { count: self.record.events.len(), ending: audit.ending }.say(lang)),
            ),
            (Label::Deal, if_sound(deal.say(lang))),
            (Label::Head, audit.head.and_then(|head| if_sound(head.to_string()))),
            (Label::SeenHead, if_sound(Words::HeadFound.say(lang)).filter(|_| self.sought_head)),
            (Label::Receipt, audit.receipt.as_ref().map(|check| Words::Receipt(check).say(lang))),
            (Label::SignedBy, audit.signed_by.map(|key| key.to_string())),
        ];
        fields.into_iter().filter_map(|(label, value)| Some((label, value?)))
    }

    fn result(&self, replay: Option<&Replay>) -> String {
        let Some((replay, outcome)) = replay.and_then(|replay| Some((replay, replay.outcome()?))) else {
            return Words::NoResult.say(self.lang);
        };
        let names = Names::new(&replay.script.players, self.lang);
        let scores: Vec<_> = names
            .all()
            .iter()
            .zip(&outcome.scores)
            .map(|(name, &cards)| self.lang.say(Phrase::Score { name, cards: cards.into() }))
            .collect();
        names.winners(outcome) + &self.lang.say(Phrase::Aside(&self.lang.say(Phrase::Names(&scores))))
    }
}
