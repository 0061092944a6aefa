//! The compact forms in which both stores keep the parts of a game. They are in postcard's stable
//! encoding, and the rows are types of their own, so that no change elsewhere can alter what is on disk.

use serde::{Deserialize, Serialize};

use super::{Position, Result, StoreError, Summary};
use crate::game::event::TurnSeconds;
use crate::game::signature::SignatureValue;
use crate::game::{Hash, PublicKey, Signature, Status};
use crate::server::live::{Entry, GameId};
use crate::time::Timestamp;

const ZSTD_LEVEL: i32 = 1;

pub fn damaged(what: &str) -> StoreError {
    StoreError::Damaged(format!("{what} cannot be read"))
}

pub fn append(row: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_io(row, bytes).expect("a vector takes any row")
}

/// Rows that lie end to end.
pub fn all_in<'a, Row: Deserialize<'a>>(mut bytes: &'a [u8], what: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    while !bytes.is_empty() {
        let (row, rest) = postcard::take_from_bytes(bytes).map_err(|_| damaged(what))?;
        rows.push(row);
        bytes = rest;
    }
    Ok(rows)
}

pub const STATUSES: [Status; 4] = [Status::Waiting, Status::Playing, Status::Finished, Status::Abandoned];

pub fn status_byte(status: Status) -> u8 {
    STATUSES.iter().take_while(|&&other| other != status).count() as u8
}

#[derive(Serialize, Deserialize)]
pub struct SummaryRow {
    order: u64,
    status: u8,
    listed: bool,
    found_by_seed: bool,
    seed: Option<[u8; 32]>,
    deadline: Option<(u64, u32)>,
}

impl From<Summary> for SummaryRow {
    fn from(Summary { position, status, listed, found_by_seed, seed, deadline }: Summary) -> Self {
        let (seed, deadline) = (seed.map(|seed| seed.0), deadline.map(|(at, turn)| (at.millis(), turn.0)));
        Self { order: position.order, status: status_byte(status), listed, found_by_seed, seed, deadline }
    }
}

impl SummaryRow {
    pub fn of(&self, game: GameId) -> Option<Summary> {
        Some(Summary {
            position: Position { order: self.order, game },
            status: *STATUSES.get(usize::from(self.status))?,
            listed: self.listed,
            found_by_seed: self.found_by_seed,
            seed: self.seed.map(Hash),
            deadline: self.deadline.map(|(at, turn)| (Timestamp::from_millis(at), TurnSeconds(turn))),
        })
    }
}

/// Every event's bytes, compressed. Their hashes do not compress, and follow from the bytes, so
/// they are left out. `None` if they do not follow, since packing would then lose the evidence.
pub fn encode_log(entries: &[Entry]) -> Option<Vec<u8>> {
    if !Entry::is_chain(None, entries) {
        return None;
    }
    let bodies: Vec<_> = entries.iter().map(|entry| &*entry.body).collect();
    zstd::bulk::compress(&append(&bodies, Vec::new()), ZSTD_LEVEL).ok()
}

pub fn decode_log(bytes: &[u8]) -> Result<Vec<Entry>> {
    let plain = zstd::decode_all(bytes).map_err(|_| damaged("a packed log"))?;
    postcard::from_bytes::<Vec<&str>>(&plain).map(Entry::chain).map_err(|_| damaged("a packed log"))
}

impl Signature {
    /// Its length as bytes: the key, then the value.
    pub const LEN: usize = 96;

    pub fn to_bytes(self) -> Vec<u8> {
        [&self.key.0[..], &self.value.0].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (key, value) = bytes.split_first_chunk()?;
        Some(Self { key: PublicKey(*key), value: SignatureValue(value.try_into().ok()?) })
    }
}
