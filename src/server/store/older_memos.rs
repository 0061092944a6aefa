//! Reading the memos of store formats 1 and 2 and of `mekuri-export/1`.

use serde::Deserialize;

use super::packing::damaged;
use super::{FiledMemo, Memo, Memos, Result, prefix};
use crate::game::{Hash, Signature};
use crate::json::{self, Mistake};
use crate::server::live::GameId;
use crate::time::Timestamp;

/// A memo as it differs from the one before. Its hashes are without their trailing zeros.
#[derive(Deserialize)]
struct Row<'a> {
    key: &'a [u8],
    body: &'a [u8],
    later_by: i64,
    reply: Option<ReplyRow>,
}

#[derive(Deserialize)]
struct ReplyRow {
    after: u32,
    version: u32,
    new_signer: Option<[u8; 32]>,
    signature: [[u8; 32]; 2],
    deadline_in: Option<i64>,
}

type Reply = (u32, u32, Option<u64>, Option<[[u8; 32]; 3]>);

impl Memos {
    /// Adds a memo whose reply is told in JSON.
    pub fn add_note(&mut self, key: Hash, game: GameId, at: Timestamp, note: &str) -> std::result::Result<(), Mistake> {
        let (body, reply) = json::object(&json::parse(note.as_bytes()).unwrap_or_default(), |members| {
            let reply = members.optional_with("reply", |reply| {
                json::object(reply, |members| {
                    let bytes = members.required::<Signature>("signature")?.to_bytes();
                    let signature = bytes.as_chunks().0.try_into().ok();
                    let deadline = members.required::<Option<Timestamp>>("deadline")?.map(Timestamp::millis);
                    Ok((members.required("after")?, members.required("version")?, deadline, signature))
                })
            })?;
            Ok((members.required("fingerprint")?, reply))
        })?;
        self.add(key, body, game, at, reply);
        Ok(())
    }

    /// Adds memos in the compact form of format 2.
    pub fn add_rows(&mut self, game: GameId, bytes: &[u8]) -> Result<()> {
        let padded = |bytes: &[u8]| Hash(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
        let (mut time, mut signer) = (0_u64, None);
        for row in postcard::from_bytes::<Vec<Row>>(bytes).map_err(|_| damaged("a memo"))? {
            time = time.wrapping_add_signed(row.later_by);
            let reply =
                row.reply.map(|ReplyRow { after, version, new_signer, signature: [first, second], deadline_in }| {
                    signer = new_signer.or(signer);
                    let deadline = deadline_in.map(|wait| time.wrapping_add_signed(wait));
                    (after, version, deadline, signer.map(|signer| [signer, first, second]))
                });
            self.add(padded(row.key), padded(row.body), game, Timestamp::from_millis(time), reply);
        }
        Ok(())
    }

    fn add(&mut self, key: Hash, body: Hash, game: GameId, written_at: Timestamp, reply: Option<Reply>) {
        let (after, version, deadline, signature) = reply.unwrap_or_default();
        let memo = Memo { key: prefix(key), body: prefix(body), after, version, deadline, signature };
        if after > 0 { self.of_play.push(memo) } else { self.filed.push(FiledMemo { key, game, written_at, memo }) }
    }
}
