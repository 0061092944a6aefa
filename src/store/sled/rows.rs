//! The values of the store, in postcard's stable encoding. The rows are types of their own,
//! so that no change elsewhere can alter what is on disk.

use serde::{Deserialize, Serialize};

use crate::game::{Entry, GameId, Hash, Signature, Status, TurnSeconds};
use crate::store::{Memo, Position, Result, StoreError, Summary};
use crate::time::Timestamp;

const ZSTD_LEVEL: i32 = 1;

pub const STATUSES: [Status; 4] = [Status::Waiting, Status::Playing, Status::Finished, Status::Abandoned];

pub fn status_byte(status: Status) -> u8 {
    STATUSES.iter().take_while(|&&other| other != status).count() as u8
}

pub fn damaged(what: &str) -> StoreError {
    StoreError::Damaged(format!("{what} cannot be read"))
}

fn append(row: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_io(row, bytes).expect("a vector takes any row")
}

/// All that a draw reads and writes: one value, replaced in place, which costs sled far less than a new key.
pub struct Head {
    pub summary: Summary,
    pub private: String,
    pub version: u32,
    pub signature: Signature,
    pub is_packed: bool,
    /// The entries since the last page, as [`append_entries`] writes them.
    pub recent: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct HeadRow<'a> {
    order: u64,
    status: u8,
    listed: bool,
    sealed: bool,
    seed: Option<[u8; 32]>,
    deadline: Option<(u64, u32)>,
    private: &'a str,
    version: u32,
    is_packed: bool,
}

impl Head {
    /// The row, the signature, and then the recent entries.
    pub fn encode(&self) -> Vec<u8> {
        let Summary { position, status, listed, sealed, seed, deadline } = self.summary;
        let row = HeadRow {
            order: position.order,
            status: status_byte(status),
            listed,
            sealed,
            seed: seed.map(|seed| seed.0),
            deadline: deadline.map(|(at, turn)| (at.millis(), turn.0)),
            private: &self.private,
            version: self.version,
            is_packed: self.is_packed,
        };
        [&append(&row, Vec::with_capacity(256))[..], &self.signature.to_bytes(), &self.recent].concat()
    }

    /// The version in an encoded head, or 0 if it is none.
    pub fn version_in(bytes: &[u8]) -> u32 {
        postcard::from_bytes(bytes).map_or(0, |row: HeadRow| row.version)
    }

    pub fn decode(game: GameId, bytes: &[u8]) -> Result<Self> {
        let head = postcard::take_from_bytes(bytes).ok().and_then(|(row, rest): (HeadRow, _)| {
            let (signature, recent) = rest.split_at_checked(Signature::LEN)?;
            let summary = Summary {
                position: Position { order: row.order, game },
                status: *STATUSES.get(usize::from(row.status))?,
                listed: row.listed,
                sealed: row.sealed,
                seed: row.seed.map(Hash),
                deadline: row.deadline.map(|(at, turn)| (Timestamp::from_millis(at), TurnSeconds(turn))),
            };
            let (private, signature) = (row.private.into(), Signature::from_bytes(signature)?);
            Some(Self {
                summary,
                private,
                version: row.version,
                signature,
                is_packed: row.is_packed,
                recent: recent.into(),
            })
        });
        head.ok_or_else(|| damaged("a game's head"))
    }
}

type EntryRow<'a> = ([u8; 32], &'a str);

/// Entries lie end to end, so that pages can be joined as bytes.
pub fn append_entries(bytes: Vec<u8>, entries: &[Entry]) -> Vec<u8> {
    entries.iter().fold(bytes, |bytes, entry| append(&(entry.hash.0, &*entry.body), bytes))
}

pub fn decode_entries(mut bytes: &[u8]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    while !bytes.is_empty() {
        let ((hash, body), rest): (EntryRow, _) = postcard::take_from_bytes(bytes).map_err(|_| damaged("an event"))?;
        entries.push(Entry { body: body.into(), hash: Hash(hash) });
        bytes = rest;
    }
    Ok(entries)
}

/// Every event's bytes, compressed. Their hashes do not compress, and follow from the bytes, so
/// they are left out. `None` if they do not follow, since packing would then lose the evidence.
pub fn encode_pack(entries: &[Entry]) -> Option<Vec<u8>> {
    if !Entry::is_chain(None, entries) {
        return None;
    }
    let bodies: Vec<_> = entries.iter().map(|entry| &*entry.body).collect();
    zstd::bulk::compress(&append(&bodies, Vec::new()), ZSTD_LEVEL).ok()
}

pub fn decode_pack(bytes: &[u8]) -> Result<Vec<Entry>> {
    let plain = zstd::decode_all(bytes).map_err(|_| damaged("a packed log"))?;
    postcard::from_bytes::<Vec<&str>>(&plain).map(Entry::chain).map_err(|_| damaged("a packed log"))
}

#[derive(Serialize, Deserialize)]
struct MemoRow<'a> {
    game: &'a str,
    written_at: u64,
    note: &'a str,
}

pub fn encode_memo(memo: &Memo) -> Vec<u8> {
    append(&MemoRow { game: memo.game.as_str(), written_at: memo.written_at.millis(), note: &memo.note }, Vec::new())
}

pub fn decode_memo(key: Hash, bytes: &[u8]) -> Result<Memo> {
    let memo = postcard::from_bytes(bytes).ok().and_then(|row: MemoRow| {
        let written_at = Timestamp::from_millis(row.written_at);
        Some(Memo { key, game: GameId::parse(row.game)?, written_at, note: row.note.into() })
    });
    memo.ok_or_else(|| damaged("a memo"))
}
