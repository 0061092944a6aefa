//! Proof that a request with an idempotency key has landed, and what it takes to give its reply again.

use serde::{Deserialize, Serialize};

use super::Result;
use super::packing::{all_in, append};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::time::Timestamp;

/// The key and the body are keyed hashes, which nobody can aim at, so a few bytes of each tell them apart.
/// The log has the rest of the reply, which is signed again when it is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memo {
    pub key: [u8; 8],
    pub body: [u8; 4],
    /// The game's version before the write, and after it. Both are 0 for a deletion.
    pub after: u32,
    pub version: u32,
    /// The deadline that the reply showed, in milliseconds.
    pub deadline: Option<u64>,
    /// The signer's key and the signature's halves, which only a memo from an earlier format has.
    pub signature: Option<[[u8; 32]; 3]>,
}

/// The memo of a creation or a deletion. It has no game to be looked for in, so it is filed under its whole key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FiledMemo {
    pub key: Hash,
    pub game: GameId,
    pub written_at: Timestamp,
    pub memo: Memo,
}

/// Memos of one game. Those of play last as long as the game does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memos {
    pub of_play: Vec<Memo>,
    pub filed: Vec<FiledMemo>,
}

impl Memo {
    /// Memos lie end to end, so that a store adds one by adding its bytes.
    pub fn encode_all(memos: &[Self]) -> Vec<u8> {
        memos.iter().fold(Vec::new(), |bytes, memo| append(memo, bytes))
    }

    pub fn decode_all(bytes: &[u8]) -> Result<Vec<Self>> {
        all_in(bytes, "a memo")
    }

    pub fn is_of_deletion(&self) -> bool {
        self.version == 0
    }
}

/// The first bytes of a hash.
pub fn prefix<const N: usize>(hash: Hash) -> [u8; N] {
    std::array::from_fn(|index| hash.0[index])
}
