//! The values of store format 1, in postcard's stable encoding. The rows are types of their own,
//! so that no change elsewhere can alter what is on disk.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use crate::game::{Entry, GameId, Hash, Signature, Status, TurnSeconds};
use crate::store::{Position, Receipt, Result, StoreError, Summary};
use crate::time::Timestamp;

pub const STATUSES: [Status; 4] = [Status::Waiting, Status::Playing, Status::Finished, Status::Abandoned];

pub fn status_byte(status: Status) -> u8 {
    STATUSES.iter().take_while(|&&other| other != status).count() as u8
}

pub fn damaged(what: &str) -> StoreError {
    StoreError::Damaged(format!("{what} cannot be read"))
}

fn encode(row: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(row, Vec::with_capacity(512)).expect("a vector takes any row")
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
}

pub fn encode_head(summary: &Summary, private: &str) -> Vec<u8> {
    encode(&HeadRow {
        order: summary.position.order,
        status: status_byte(summary.status),
        listed: summary.listed,
        sealed: summary.sealed,
        seed: summary.seed.map(|seed| seed.0),
        deadline: summary.deadline.map(|(at, turn)| (at.millis(), turn.0)),
        private,
    })
}

pub fn decode_head(game: GameId, bytes: &[u8]) -> Result<(Summary, String)> {
    let row: HeadRow = postcard::from_bytes(bytes).map_err(|_| damaged("a game's summary"))?;
    let summary = Summary {
        position: Position { order: row.order, game },
        status: *STATUSES.get(usize::from(row.status)).ok_or_else(|| damaged("a game's status"))?,
        listed: row.listed,
        sealed: row.sealed,
        seed: row.seed.map(Hash),
        deadline: row.deadline.map(|(at, turn)| (Timestamp::from_millis(at), TurnSeconds(turn))),
    };
    Ok((summary, row.private.into()))
}

#[derive(Serialize, Deserialize)]
struct CommitRow<'a> {
    signature: &'a [u8],
    #[serde(borrow)]
    entries: Vec<([u8; 32], &'a str)>,
}

pub fn encode_commit(entries: &[Entry], signature: Signature) -> Vec<u8> {
    let entries = entries.iter().map(|entry| (entry.hash.0, &*entry.body)).collect();
    encode(&CommitRow { signature: &signature.to_bytes(), entries })
}

/// Reads rows that lie end to end, and gives their entries with the last signature.
pub fn decode_commits(mut bytes: &[u8]) -> Result<(Vec<Entry>, Signature)> {
    let (mut entries, mut signature) = (Vec::new(), &[][..]);
    while !bytes.is_empty() {
        let row: CommitRow;
        (row, bytes) = postcard::take_from_bytes(bytes).map_err(|_| damaged("a commit"))?;
        entries.extend(row.entries.into_iter().map(|(hash, body)| Entry { body: body.into(), hash: Hash(hash) }));
        signature = row.signature;
    }
    Ok((entries, Signature::from_bytes(signature).ok_or_else(|| damaged("a signature"))?))
}

/// Every event's bytes. Their hashes do not compress, and follow from the bytes, so they are left out.
#[derive(Serialize, Deserialize)]
struct PackRow<'a> {
    signature: &'a [u8],
    #[serde(borrow)]
    bodies: Vec<&'a str>,
}

/// `None` if the hashes do not follow, since packing would then lose the evidence.
pub fn encode_pack(entries: &[Entry], signature: Signature) -> Option<Vec<u8>> {
    if !Entry::is_chain(None, entries) {
        return None;
    }
    let row = PackRow { signature: &signature.to_bytes(), bodies: entries.iter().map(|entry| &*entry.body).collect() };
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(&encode(&row)).and_then(|()| encoder.finish()).ok()
}

pub fn decode_pack(bytes: &[u8]) -> Result<(Vec<Entry>, Signature)> {
    let mut plain = Vec::new();
    ZlibDecoder::new(bytes).read_to_end(&mut plain).map_err(|_| damaged("a packed log"))?;
    let row: PackRow = postcard::from_bytes(&plain).map_err(|_| damaged("a packed log"))?;
    Ok((Entry::chain(row.bodies), Signature::from_bytes(row.signature).ok_or_else(|| damaged("a signature"))?))
}

#[derive(Serialize, Deserialize)]
struct ReceiptRow<'a> {
    game: &'a str,
    written_at: u64,
    note: &'a str,
}

pub fn encode_receipt(receipt: &Receipt) -> Vec<u8> {
    encode(&ReceiptRow { game: receipt.game.as_str(), written_at: receipt.written_at.millis(), note: &receipt.note })
}

pub fn decode_receipt(key: Hash, bytes: &[u8]) -> Result<Receipt> {
    let receipt = postcard::from_bytes(bytes).ok().and_then(|row: ReceiptRow| {
        let written_at = Timestamp::from_millis(row.written_at);
        Some(Receipt { key, game: GameId::parse(row.game)?, written_at, note: row.note.into() })
    });
    receipt.ok_or_else(|| damaged("a receipt"))
}
