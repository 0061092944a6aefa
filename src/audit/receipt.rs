//! Holding a record against the signed replies that a player kept.

use serde::Serialize;

use super::{Audit, Clue, Fault, FaultCode, Parting, Verdict, judge};
use crate::game::{Hash, PublicKey, Receipt, Record, SignedHead};
use crate::json::keyword_enum;
use crate::printable::shortened;

impl SignedHead {
    fn check(&self, record: &Record, audit: &Audit, trusted: &[PublicKey]) -> ReceiptCheck {
        let finding = self.finding(record, audit, trusted);
        let signed_by = (finding != ReceiptFinding::Forged).then_some(self.signature.key);
        let is_trusted = signed_by.is_some_and(|key| trusted.contains(&key));
        let &Self { version, head, .. } = self;
        ReceiptCheck { finding, game: shortened(&self.game), version, head, signed_by, is_trusted }
    }

    fn finding(&self, record: &Record, audit: &Audit, trusted: &[PublicKey]) -> ReceiptFinding {
        let Some(key) = self.signer() else { return ReceiptFinding::Forged };
        let is_one_server = |signer| signer == key || trusted.contains(&signer) && trusted.contains(&key);
        if record.events[0]["game"] != self.game {
            return ReceiptFinding::OtherGame;
        } else if audit.fault.is_some() {
            return ReceiptFinding::Unchecked;
        } else if audit.signed_by != Some(key) && !trusted.contains(&key) {
            return ReceiptFinding::Foreign;
        }
        match record.events.get(self.version as usize - 1) {
            Some(event) if event["hash"] == self.head.to_string() => ReceiptFinding::Agrees,
            None if audit.ending.is_none() => ReceiptFinding::StopsShort,
            _ if audit.signed_by.is_some_and(is_one_server) => ReceiptFinding::TwoHistories,
            _ => ReceiptFinding::Disagrees,
        }
    }
}

impl Receipt {
    /// Whether it has a signature that does not fit, or came with a record that fails its audit.
    pub fn is_altered(&self) -> bool {
        let is_forged = self.heads.iter().any(|head| head.signer().is_none());
        is_forged || self.records.iter().any(|record| judge(record, &[], None).fault.is_some())
    }
}

keyword_enum! {
    /// What a receipt shows of a record: the first of these that applies. Only the last two make it `invalid`.
    pub enum ReceiptFinding {
        /// The receipt's signature does not fit it.
        Forged = "forged",
        /// It is for another game.
        OtherGame = "other_game",
        /// The record has a fault of its own, so it shows nothing of what the server signed.
        Unchecked = "unchecked",
        /// Its key is neither trusted nor the record's.
        Foreign = "foreign",
        /// The record has the event that the receipt signs, and so all before it.
        Agrees = "agrees",
        /// The record has not ended, and stops before that event.
        StopsShort = "stops_short",
        /// One server signed both, and both cannot be true.
        TwoHistories = "two_histories",
        /// Both cannot be true, but the receipt's server did not sign the record.
        Disagrees = "disagrees",
    }
}

/// A receipt, and what it shows of a record. Of several, it is the one that tells most.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReceiptCheck {
    /// What it shows.
    pub finding: ReceiptFinding,
    /// The receipt's game.
    pub game: String,
    /// The `seq` of the event that it signs.
    pub version: u32,
    /// That event's hash.
    pub head: Hash,
    /// Null if the receipt is forged.
    #[cfg_attr(feature = "server", schema(required))]
    pub signed_by: Option<PublicKey>,
    #[serde(skip)]
    pub(crate) is_trusted: bool,
}

impl ReceiptCheck {
    fn is_another_history(&self) -> bool {
        matches!(self.finding, ReceiptFinding::TwoHistories | ReceiptFinding::Disagrees)
    }

    /// The fault of a record that is another history.
    fn fault(&self, record: &Record) -> Fault {
        let &Self { version, head, .. } = self;
        let event = record.events.get(version as usize - 1);
        let found = event.and_then(|event| event["hash"].as_str()).unwrap_or("that the game ends before it");
        let detail = format!("the hash of event {version}: expected the receipt's {head}, found {found}");
        let seq = record.events.len().min(version as usize);
        let mut fault = Fault::of_record(record, seq, (FaultCode::Diverged, detail));
        if self.finding == ReceiptFinding::TwoHistories {
            fault.clue = Some(Clue::TwoHistories(Parting::by_event(record, seq)));
        }
        fault
    }

    /// Whether `record` is sound, has the event that this signs, and has the same signer.
    fn is_of(&self, record: &Record) -> bool {
        judge(record, &[], Some(self.head)).signed_by == self.signed_by
    }

    /// Another history outweighs a doubt, and a doubt any agreement. A later agreement vouches for more.
    fn weight(&self) -> (bool, bool, u32) {
        let agrees = self.finding == ReceiptFinding::Agrees;
        (self.is_another_history(), !agrees, if agrees { self.version } else { 0 })
    }
}

impl Audit {
    pub(crate) fn hold_against(&mut self, record: &Record, receipt: Option<&Receipt>, trusted: &[PublicKey]) {
        let Some(receipt) = receipt else { return };
        for signed in &receipt.heads {
            let check = signed.check(record, self, trusted);
            if check.is_another_history() {
                self.fault = Some(check.fault(record));
                (self.verdict, self.signed_by, self.dealer) = (Verdict::Invalid, None, None);
            }
            if self.receipt.as_ref().is_none_or(|earlier| check.weight() > earlier.weight()) {
                self.receipt = Some(check);
            }
        }
        let other = self.two_histories().and_then(|check| receipt.records.iter().find(|other| check.is_of(other)));
        if let Some((other, fault)) = other.zip(self.fault.as_mut()) {
            fault.clue = Some(Clue::TwoHistories(Parting::of(record, other)));
        }
    }

    pub(crate) fn two_histories(&self) -> Option<&ReceiptCheck> {
        self.receipt.as_ref().filter(|check| check.finding == ReceiptFinding::TwoHistories)
    }
}
