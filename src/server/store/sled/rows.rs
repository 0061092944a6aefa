//! The values of the store, in postcard's stable encoding. The rows are types of their own,
//! so that no change elsewhere can alter what is on disk.

use serde::{Deserialize, Serialize};

use crate::game::{Hash, Signature};
use crate::server::live::{Entry, GameId};
use crate::server::store::packing::{SummaryRow, all_in, append, damaged};
use crate::server::store::{FiledMemo, Result, Summary};
use crate::time::Timestamp;

/// Follows a [`HeadRow`], where older formats have the length of a signature.
pub const HEAD_VERSION: u8 = 3;

/// All that a draw reads and writes: one value, replaced in place, which costs sled far less than a new key.
pub struct Head {
    pub summary: Summary,
    pub private: String,
    pub version: u32,
    pub signature: Signature,
    /// The checksum of its metadata, if it has any.
    pub metadata: Option<u32>,
    pub is_packed: bool,
    pub memo_pages: u16,
    /// The memos since the last of those pages.
    pub memos: Vec<u8>,
    /// The log since its last page, as [`append_to_log`] writes it.
    pub recent: Vec<u8>,
}

/// The start of a head, in every format.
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
    metadata: Option<u32>,
    memo_pages: u16,
    #[serde(with = "serde_bytes")]
    memos: &'a [u8],
    #[serde(with = "serde_bytes")]
    recent: &'a [u8],
}

impl<'a> HeadRow<'a> {
    pub fn of(head: &'a [u8]) -> Option<Self> {
        postcard::from_bytes(head).ok()
    }
}

impl Head {
    pub fn empty(summary: Summary, private: String, signature: Signature) -> Self {
        let (memos, recent) = Default::default();
        Self { summary, private, version: 0, signature, metadata: None, is_packed: false, memo_pages: 0, memos, recent }
    }

    pub fn game(&self) -> GameId {
        self.summary.position.game
    }

    pub fn encode(&self) -> Vec<u8> {
        let Self { summary, ref private, version, is_packed, metadata, memo_pages, ref memos, ref recent, .. } = *self;
        let row = HeadRow { summary: summary.into(), private, version, is_packed };
        let rest = HeadRest { signature: &self.signature.to_bytes(), metadata, memo_pages, memos, recent };
        append(&(row, HEAD_VERSION, rest), Vec::with_capacity(512 + memos.len() + recent.len()))
    }

    pub fn decode(game: GameId, bytes: &[u8]) -> Result<Self> {
        let head = postcard::from_bytes(bytes).ok().and_then(|(row, _, rest): (HeadRow, u8, HeadRest)| {
            Some(Self {
                summary: row.summary.of(game)?,
                private: row.private.into(),
                version: row.version,
                signature: Signature::from_bytes(rest.signature)?,
                metadata: rest.metadata,
                is_packed: row.is_packed,
                memo_pages: rest.memo_pages,
                memos: rest.memos.into(),
                recent: rest.recent.into(),
            })
        });
        head.ok_or_else(|| damaged("a game's head"))
    }
}

/// Entries lie end to end, so that pages can be joined as bytes.
pub fn append_to_log(bytes: Vec<u8>, entries: &[Entry]) -> Vec<u8> {
    entries.iter().fold(bytes, |bytes, entry| append(&(entry.hash.0, &*entry.body), bytes))
}

pub fn entries_in(log: &[u8]) -> Result<Vec<Entry>> {
    let entry = |(hash, body): (_, &str)| Entry { body: body.into(), hash: Hash(hash) };
    Ok(all_in(log, "an event")?.into_iter().map(entry).collect())
}

pub fn encode_filed(filed: &FiledMemo) -> Vec<u8> {
    append(&(filed.game.as_str(), filed.written_at.millis(), filed.memo), Vec::new())
}

pub fn decode_filed(key: Hash, bytes: &[u8]) -> Result<FiledMemo> {
    let filed = postcard::from_bytes(bytes).ok().and_then(|(game, millis, memo): (&str, _, _)| {
        Some(FiledMemo { key, game: GameId::parse(game)?, written_at: Timestamp::from_millis(millis), memo })
    });
    filed.ok_or_else(|| damaged("a memo"))
}
