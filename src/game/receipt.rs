//! The signed replies that someone kept of a game.

use serde_json::Value;

use super::{Hash, PublicKey, Record, Signature};
use crate::json::{self, FromJson, Mistake, ReadError};

const FORMAT: &str = "mekuri-receipts/1";
const FORMAT_FAMILY: &str = "mekuri-receipts/";
/// Each costs a check of its signature.
const MOST_EARLIER: usize = 16;

/// A server's signatures on a game as it stood at one moment or more, from replies that a player kept.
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
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    /// At least one, in the order in which they were seen.
    pub(crate) heads: Vec<SignedHead>,
    /// Logs that may show what a head signs. None has a receipt of its own.
    pub(crate) records: Vec<Record>,
}

/// What one reply signs.
#[derive(Clone, Debug, PartialEq)]
pub struct SignedHead {
    pub game: String,
    pub version: u32,
    pub head: Hash,
    pub signature: Signature,
}

impl Receipt {
    /// Reads a saved reply, which is a game or has one as its `game`; or else a record, as [`Self::of_record`] does.
    ///
    /// # Errors
    /// If it is not JSON, or lacks the game's `id`, `version`, `head` or `signature`.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Ok(Self::read(json::parse_file(json.as_ref())?)?)
    }

    /// The signed head of a record, after any receipt that was saved with it, to hold another record of its game
    /// against. `None` if it has neither.
    pub fn of_record(record: &Record) -> Option<Self> {
        let mut record = record.clone();
        let mut receipt = record.receipt.take().unwrap_or(Self { heads: Vec::new(), records: Vec::new() });
        receipt.heads.extend(SignedHead::of_record(&record));
        receipt.records.push(record);
        (!receipt.heads.is_empty()).then_some(receipt)
    }

    /// Whether any of it claims to be of this game.
    pub fn is_of(&self, game: &str) -> bool {
        self.heads.iter().any(|head| head.game == game)
    }

    /// The key of each signature in it that is sound.
    pub fn signers(&self) -> impl Iterator<Item = PublicKey> {
        self.heads.iter().filter_map(SignedHead::signer)
    }

    pub(crate) fn read(file: Value) -> Result<Self, Mistake> {
        // The reply to a write has `events` too.
        if !Record::is_one(&file) || file.get("game").is_some() {
            return Self::from_json(&file);
        }
        Self::of_record(&Record::read(file)?).ok_or_else(|| Mistake::new("this record is not signed").at("signature"))
    }
}

/// Reads a reply as it was saved, or the replies that the page keeps.
impl FromJson for Receipt {
    fn from_json(reply: &Value) -> Result<Self, Mistake> {
        let mut heads = match reply["format"].as_str().filter(|format| format.starts_with(FORMAT_FAMILY)) {
            None => Vec::new(),
            Some(FORMAT) => json::list(&reply["earlier"], MOST_EARLIER, SignedHead::from_json)
                .map_err(|mistake| mistake.at("earlier"))?,
            Some(_) => return Err(Mistake::expected(FORMAT, &reply["format"]).at("format")),
        };
        heads.push(match reply.get("game").filter(|game| game.is_object()) {
            Some(game) => SignedHead::from_json(game).map_err(|mistake| mistake.at("game"))?,
            None => SignedHead::from_json(reply)?,
        });
        // No finding depends on it, so one that cannot be read must not cost anyone their verdict.
        let other = reply.get("record").and_then(|record| Record::read(record.clone()).ok());
        let records = other.into_iter().map(|record| Record { receipt: None, ..record }).collect();
        Ok(Self { heads, records })
    }
}

impl SignedHead {
    fn of_record(record: &Record) -> Option<Self> {
        Some(Self {
            game: record.game()?.into(),
            version: record.events.len().try_into().ok()?,
            head: Hash::from_json(&record.events.last()?["hash"]).ok()?,
            signature: Signature::from_json(&record.signature).ok()?,
        })
    }

    /// `None` if the signature does not fit.
    pub fn signer(&self) -> Option<PublicKey> {
        self.signature.signs(&self.game, self.version, self.head).then_some(self.signature.key)
    }
}

impl FromJson for SignedHead {
    fn from_json(game: &Value) -> Result<Self, Mistake> {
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
}
