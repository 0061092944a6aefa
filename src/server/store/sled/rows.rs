//! The values of the store, in postcard's stable encoding. The rows are types of their own,
//! so that no change elsewhere can alter what is on disk.

use serde::{Deserialize, Serialize};

use super::sieve::Sieve;
use crate::game::{Hash, Signature};
use crate::server::live::{Entry, GameId};
use crate::server::store::packing::{self, SummaryRow, append, damaged};
use crate::server::store::{Memo, Result, Summary};
use crate::time::Timestamp;

/// All that a draw reads and writes: one value, replaced in place, which costs sled far less than a new key.
pub struct Head {
    pub summary: Summary,
    pub private: String,
    pub version: u32,
    pub signature: Signature,
    /// The checksum of its aside, if it has one.
    pub aside: Option<u32>,
    pub is_packed: bool,
    /// The keys of its memos, until its log is packed.
    pub used_keys: Sieve,
    /// The time that its packed memos are filed under.
    pub newest_memo: Option<Timestamp>,
    /// The log since the last page, as [`append_to_log`] writes it.
    pub recent: Vec<u8>,
}

/// The start of a head, as format 1 had it too.
#[derive(Serialize, Deserialize)]
pub struct HeadRow<'a> {
    pub summary: SummaryRow,
    pub private: &'a str,
    pub version: u32,
    pub is_packed: bool,
}

#[derive(Serialize, Deserialize)]
struct HeadRest<'a> {
    #[serde(with = "serde_bytes")]
    signature: &'a [u8],
    aside: Option<u32>,
    #[serde(with = "serde_bytes")]
    used_keys: &'a [u8],
    newest_memo: Option<u64>,
    #[serde(with = "serde_bytes")]
    recent: &'a [u8],
}

impl Head {
    pub fn empty(summary: Summary, private: String, signature: Signature) -> Self {
        let (used_keys, recent) = Default::default();
        Self {
            summary,
            private,
            version: 0,
            signature,
            aside: None,
            is_packed: false,
            used_keys,
            newest_memo: None,
            recent,
        }
    }

    pub fn game(&self) -> GameId {
        self.summary.position.game
    }

    pub fn encode(&self) -> Vec<u8> {
        let row = HeadRow {
            summary: self.summary.into(),
            private: &self.private,
            version: self.version,
            is_packed: self.is_packed,
        };
        let rest = HeadRest {
            signature: &self.signature.to_bytes(),
            aside: self.aside,
            used_keys: &self.used_keys.0,
            newest_memo: self.newest_memo.map(Timestamp::millis),
            recent: &self.recent,
        };
        append(&(row, rest), Vec::with_capacity(512 + self.recent.len()))
    }

    /// The version in an encoded head, or 0 if it is none.
    pub fn version_in(bytes: &[u8]) -> u32 {
        postcard::from_bytes(bytes).map_or(0, |row: HeadRow| row.version)
    }

    pub fn decode(game: GameId, bytes: &[u8]) -> Result<Self> {
        let head = postcard::from_bytes(bytes).ok().and_then(|(row, rest): (HeadRow, HeadRest)| {
            Some(Self {
                summary: row.summary.of(game)?,
                private: row.private.into(),
                version: row.version,
                signature: Signature::from_bytes(rest.signature)?,
                aside: rest.aside,
                is_packed: row.is_packed,
                used_keys: Sieve(rest.used_keys.into()),
                newest_memo: rest.newest_memo.map(Timestamp::from_millis),
                recent: rest.recent.into(),
            })
        });
        head.ok_or_else(|| damaged("a game's head"))
    }
}

/// What a log holds. Items lie end to end, so that pages can be joined as bytes.
#[derive(Serialize, Deserialize)]
enum Item<'a> {
    Entry([u8; 32], &'a str),
    Memos(#[serde(with = "serde_bytes")] &'a [u8]),
}

pub fn append_to_log(bytes: Vec<u8>, entries: &[Entry], memos: &[Memo]) -> Vec<u8> {
    let bytes = entries.iter().fold(bytes, |bytes, entry| append(&Item::Entry(entry.hash.0, &entry.body), bytes));
    if memos.is_empty() { bytes } else { append(&Item::Memos(&packing::encode_memos(memos)), bytes) }
}

/// Rows that lie end to end.
pub fn all_in<'a, Row: Deserialize<'a>>(mut bytes: &'a [u8]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    while !bytes.is_empty() {
        let (row, rest) = postcard::take_from_bytes(bytes).map_err(|_| damaged("an event"))?;
        rows.push(row);
        bytes = rest;
    }
    Ok(rows)
}

pub fn entries_in(log: &[u8]) -> Result<Vec<Entry>> {
    let entry = |item| match item {
        Item::Entry(hash, body) => Some(Entry { body: body.into(), hash: Hash(hash) }),
        Item::Memos(_) => None,
    };
    Ok(all_in(log)?.into_iter().filter_map(entry).collect())
}

pub fn memos_in(game: GameId, log: &[u8]) -> Result<Vec<Memo>> {
    let mut memos = Vec::new();
    for item in all_in(log)? {
        if let Item::Memos(bytes) = item {
            memos.extend(packing::decode_memos(game, bytes)?);
        }
    }
    Ok(memos)
}

/// A memo that is under its own key.
pub fn encode_memo(memo: &Memo) -> Vec<u8> {
    [memo.game.as_bytes(), &packing::encode_memos(&[*memo])].concat()
}

pub fn decode_memo(bytes: &[u8]) -> Result<Memo> {
    let parts = bytes.split_at_checked(GameId::LEN).and_then(|(game, rest)| Some((GameId::parse(game)?, rest)));
    parts.and_then(|(game, rest)| packing::decode_memos(game, rest).ok()?.pop()).ok_or_else(|| damaged("a memo"))
}
