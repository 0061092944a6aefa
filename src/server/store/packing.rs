//! The compact forms in which both stores keep the parts of a game. They are in postcard's stable
//! encoding, and the rows are types of their own, so that no change elsewhere can alter what is on disk.

use serde::{Deserialize, Serialize};

use super::{Memo, Position, Reply, Result, StoreError, Summary};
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

pub const STATUSES: [Status; 4] = [Status::Waiting, Status::Playing, Status::Finished, Status::Abandoned];

pub fn status_byte(status: Status) -> u8 {
    STATUSES.iter().take_while(|&&other| other != status).count() as u8
}

#[derive(Serialize, Deserialize)]
pub struct SummaryRow {
    order: u64,
    status: u8,
    listed: bool,
    sealed: bool,
    seed: Option<[u8; 32]>,
    deadline: Option<(u64, u32)>,
}

impl From<Summary> for SummaryRow {
    fn from(Summary { position, status, listed, sealed, seed, deadline }: Summary) -> Self {
        let (seed, deadline) = (seed.map(|seed| seed.0), deadline.map(|(at, turn)| (at.millis(), turn.0)));
        Self { order: position.order, status: status_byte(status), listed, sealed, seed, deadline }
    }
}

impl SummaryRow {
    pub fn of(&self, game: GameId) -> Option<Summary> {
        Some(Summary {
            position: Position { order: self.order, game },
            status: *STATUSES.get(usize::from(self.status))?,
            listed: self.listed,
            sealed: self.sealed,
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

/// A memo as it differs from the one before. Its hashes are without their trailing zeros.
#[derive(Serialize, Deserialize)]
struct MemoRow<'a> {
    #[serde(with = "serde_bytes")]
    key: &'a [u8],
    #[serde(with = "serde_bytes")]
    fingerprint: &'a [u8],
    later_by: i64,
    reply: Option<ReplyRow>,
}

#[derive(Serialize, Deserialize)]
struct ReplyRow {
    after: u32,
    version: u32,
    new_signer: Option<[u8; 32]>,
    signature: [[u8; 32]; 2],
    deadline_in: Option<i64>,
}

/// Memos of one game.
pub fn encode_memos(memos: &[Memo]) -> Vec<u8> {
    let (mut time, mut signer) = (0, None);
    let rows = memos.iter().map(|memo| {
        let at = memo.written_at.millis();
        let reply =
            memo.reply.map(|Reply { after, version, signature: Signature { key, value }, deadline }| ReplyRow {
                after,
                version,
                new_signer: (signer.replace(key) != Some(key)).then_some(key.0),
                signature: [0, 1].map(|half| value.0.as_chunks().0[half]),
                deadline_in: deadline.map(|deadline| deadline.millis().wrapping_sub(at).cast_signed()),
            });
        let later_by = at.wrapping_sub(std::mem::replace(&mut time, at)).cast_signed();
        MemoRow { key: trimmed(&memo.key), fingerprint: trimmed(&memo.fingerprint), later_by, reply }
    });
    append(&rows.collect::<Vec<_>>(), Vec::new())
}

pub fn decode_memos(game: GameId, bytes: &[u8]) -> Result<Vec<Memo>> {
    let (mut time, mut signer) = (0_u64, None);
    let memo = |row: MemoRow| {
        time = time.wrapping_add_signed(row.later_by);
        let reply = match row.reply {
            Some(ReplyRow { after, version, new_signer, signature: [first, second], deadline_in }) => {
                signer = new_signer.or(signer);
                let signature = Signature::from_bytes([signer?, first, second].as_flattened())?;
                let deadline = deadline_in.map(|wait| Timestamp::from_millis(time.wrapping_add_signed(wait)));
                Some(Reply { after, version, signature, deadline })
            }
            None => None,
        };
        let (key, fingerprint) = (padded(row.key)?, padded(row.fingerprint)?);
        Some(Memo { key, fingerprint, game, written_at: Timestamp::from_millis(time), reply })
    };
    let rows = postcard::from_bytes::<Vec<MemoRow>>(bytes).ok();
    rows.and_then(|rows| rows.into_iter().map(memo).collect()).ok_or_else(|| damaged("a memo"))
}

fn trimmed(hash: &Hash) -> &[u8] {
    &hash.0[..hash.0.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

fn padded(bytes: &[u8]) -> Option<Hash> {
    let mut hash = Hash([0; 32]);
    hash.0.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(hash)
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
