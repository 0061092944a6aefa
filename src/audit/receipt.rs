//! Holding a record against a signed reply that a player kept.

use serde::Serialize;
use serde_json::Value;

use super::{Audit, Fault, FaultCode, Verdict};
use crate::game::{Hash, PublicKey, Record, Signature};
use crate::json::{self, FromJson, Mistake, ReadError, keyword_enum};
use crate::printable::shortened;

/// A server's signature on a game as it stood at one moment, from a reply that a player kept.
///
/// ```
/// use obousan_mekuri::{Receipt, ReceiptFinding, Record, audit};
///
/// let record = Record::parse(std::fs::read("tests/vectors/record.json")?)?;
/// let receipt = Receipt::of_record(&record);
/// let audit = audit(&record, &[], None).with_receipt(&record, receipt.as_ref(), &[]);
/// assert_eq!(audit.receipt.unwrap().finding, ReceiptFinding::Agrees);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Receipt {
    game: String,
    version: u32,
    head: Hash,
    signature: Signature,
}

/// Reads a reply as it was saved: a game, or anything that has one as its `game`.
impl FromJson for Receipt {
    fn from_json(reply: &Value) -> Result<Self, Mistake> {
        match reply.get("game").filter(|game| game.is_object()) {
            Some(game) => Self::of_game(game).map_err(|mistake| mistake.at("game")),
            None => Self::of_game(reply),
        }
    }
}

impl Receipt {
    /// Reads a saved reply: a game, or any reply that has one as its `game`.
    ///
    /// # Errors
    /// If it is not JSON, or lacks the game's `id`, `version`, `head` or `signature`.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Ok(Self::from_json(&json::parse_file(json.as_ref())?)?)
    }

    /// The signed head of a record, to hold another record of its game against. `None` if it has none.
    pub fn of_record(record: &Record) -> Option<Self> {
        Some(Self {
            game: record.game()?.into(),
            version: record.events.len().try_into().ok()?,
            head: Hash::from_json(&record.events.last()?["hash"]).ok()?,
            signature: Signature::from_json(&record.signature).ok()?,
        })
    }

    fn of_game(game: &Value) -> Result<Self, Mistake> {
        fn member<T: FromJson>(game: &Value, name: &str) -> Result<T, Mistake> {
            let absent = || Mistake::new("this is required; a receipt is a reply to a write, or to GET /v1/games/{id}");
            game.get(name).ok_or_else(absent).and_then(T::from_json).map_err(|mistake| mistake.at(name))
        }
        let (id, version) = (member(game, "id")?, member(game, "version")?);
        if version == 0 {
            return Err(Mistake::expected("an event's seq, from 1", &game["version"]).at("version"));
        }
        Ok(Self { game: id, version, head: member(game, "head")?, signature: member(game, "signature")? })
    }

    fn judge(&self, record: &Record, audit: &Audit, trusted: &[PublicKey]) -> ReceiptFinding {
        let key = self.signature.key;
        let is_one_server = |signer| signer == key || trusted.contains(&signer) && trusted.contains(&key);
        if !self.signature.signs(&self.game, self.version, self.head) {
            return ReceiptFinding::Forged;
        } else if record.events[0]["game"] != self.game {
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

/// A receipt, and what it shows of a record.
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
}

impl Audit {
    /// Holds the record that was audited against a receipt, if there is one.
    pub fn with_receipt(mut self, record: &Record, receipt: Option<&Receipt>, trusted: &[PublicKey]) -> Self {
        let Some(receipt) = receipt else { return self };
        let (finding, &Receipt { version, head, signature, .. }) = (receipt.judge(record, &self, trusted), receipt);
        if matches!(finding, ReceiptFinding::TwoHistories | ReceiptFinding::Disagrees) {
            let event = record.events.get(version as usize - 1);
            let found = event.and_then(|event| event["hash"].as_str()).unwrap_or("that the game ends before it");
            let detail = format!("the hash of event {version}: expected the receipt's {head}, found {found}");
            let fault = Fault::of_record(record.events.len().min(version as usize), (FaultCode::Diverged, detail));
            (self.verdict, self.fault, self.signed_by) = (Verdict::Invalid, Some(fault), None);
        }
        let signed_by = (finding != ReceiptFinding::Forged).then_some(signature.key);
        self.receipt = Some(ReceiptCheck { finding, game: shortened(&receipt.game), version, head, signed_by });
        self.in_lang(Default::default())
    }
}
