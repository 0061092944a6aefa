//! The commit of a whole game as bytes, for this process to read again.

use serde_bytes::{ByteBuf, Bytes};

use super::Commit;
use super::packing::{SummaryRow, append, decode_log, decode_memos, encode_log, encode_memos};
use crate::game::Signature;
use crate::server::live::GameId;

impl Commit {
    /// `None` if its log cannot be packed.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let (game, summary) = (self.game(), SummaryRow::from(self.summary));
        let parts = [self.signature.to_bytes(), encode_log(&self.entries)?, encode_memos(&self.memos)];
        let parts = parts.map(ByteBuf::from);
        Some(append(&(summary, [game.as_str(), &self.private, &self.aside], parts), Vec::new()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (summary, [game, private, aside], [signature, log, memos]): (SummaryRow, [&str; 3], [&Bytes; 3]) =
            postcard::from_bytes(bytes).ok()?;
        let game = GameId::parse(game)?;
        Some(Self {
            follows: None,
            entries: decode_log(log).ok()?,
            signature: Signature::from_bytes(signature)?,
            private: private.into(),
            aside: aside.into(),
            summary: summary.of(game)?,
            memos: decode_memos(game, memos).ok()?,
        })
    }
}
