//! One line of an export, between its header and its trailer.

use serde::Serialize;
use serde_json::Value;

use crate::game::{Hash, Signature};
use crate::json::{self, FromJson, Members, Mistake};
use crate::server::live::{Entry, GameId};
use crate::server::store::{FiledMemo, Log, Memo, Memos};
use crate::time::Timestamp;

#[derive(Serialize)]
struct GameLine<'a> {
    game: GameId,
    order: u64,
    listed: bool,
    private: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    series: &'a str,
    record: RecordPart<'a>,
    memos: String,
    filed_memos: Vec<FiledPart>,
}

#[derive(Serialize)]
struct RecordPart<'a> {
    events: &'a [Entry],
    signature: Signature,
}

#[derive(Serialize)]
struct DeletionLine {
    deleted: GameId,
    filed_memo: FiledPart,
}

#[derive(Serialize)]
struct FiledPart {
    key: Hash,
    written_at: Timestamp,
    memo: String,
}

impl From<&FiledMemo> for FiledPart {
    fn from(filed: &FiledMemo) -> Self {
        Self { key: filed.key, written_at: filed.written_at, memo: const_hex::encode(Memo::encode_all(&[filed.memo])) }
    }
}

pub fn of_game(game: GameId, log: &Log, memos: &Memos) -> serde_json::Result<String> {
    serde_json::to_string(&GameLine {
        game,
        order: log.order,
        listed: log.listed,
        private: &log.private,
        series: &log.metadata,
        record: RecordPart { events: &log.entries, signature: log.signature },
        memos: const_hex::encode(Memo::encode_all(&memos.of_play)),
        filed_memos: memos.filed.iter().map(Into::into).collect(),
    })
}

pub fn of_deletion(filed: &FiledMemo) -> String {
    json::compact(&DeletionLine { deleted: filed.game, filed_memo: filed.into() })
}

/// `None` for any other line.
pub fn read_deletion(line: &Value) -> Result<Option<FiledMemo>, Mistake> {
    let read = |members: &mut Members| {
        let game = members.required("deleted")?;
        members.required_with("filed_memo", |filed| read_filed(game, filed))
    };
    line.get("deleted").map(|_| json::object(line, read)).transpose()
}

pub fn read_game(line: &Value) -> Result<(GameId, Log, Memos), Mistake> {
    let is_format_1 = line.get("receipts").is_some();
    json::object(line, |members| {
        let game = members.required("game")?;
        let (entries, signature): (Vec<Entry>, _) = members.required_with("record", |record| {
            json::object(record, |record| Ok((record.required("events")?, record.required("signature")?)))
        })?;
        let series = members.optional_with(if is_format_1 { "aside" } else { "series" }, String::from_json)?;
        let log = Log {
            order: members.required_with("order", |order| json::whole(order, 0..=i64::MAX as u64))?,
            listed: members.required("listed")?,
            private: members.required("private")?,
            metadata: series.unwrap_or_default().into(),
            version: entries.len() as u32,
            entries,
            signature,
        };
        let memos = if is_format_1 {
            members.required_with("receipts", |notes| read_notes(game, notes))?
        } else {
            let filed = |list: &Value| json::list(list, usize::MAX, |filed| read_filed(game, filed));
            Memos {
                of_play: members.required_with("memos", read_memos)?,
                filed: members.required_with("filed_memos", filed)?,
            }
        };
        Ok((game, log, memos))
    })
}

fn read_memos(value: &Value) -> Result<Vec<Memo>, Mistake> {
    let bytes = value.as_str().and_then(|hex| const_hex::decode(hex).ok());
    bytes.and_then(|bytes| Memo::decode_all(&bytes).ok()).ok_or_else(|| Mistake::expected("memos in hex", value))
}

fn read_filed(game: GameId, value: &Value) -> Result<FiledMemo, Mistake> {
    let one = |value: &Value| read_memos(value)?.pop().ok_or_else(|| Mistake::expected("a memo in hex", value));
    json::object(value, |members| {
        let (key, written_at) = (members.required("key")?, members.required("written_at")?);
        Ok(FiledMemo { key, game, written_at, memo: members.required_with("memo", one)? })
    })
}

fn read_notes(game: GameId, notes: &Value) -> Result<Memos, Mistake> {
    let read = |members: &mut Members| {
        Ok((members.required("key")?, members.required("written_at")?, members.required::<String>("note")?))
    };
    let mut memos = Memos::default();
    for (index, (key, at, note)) in
        json::list(notes, usize::MAX, |note| json::object(note, read))?.into_iter().enumerate()
    {
        memos.add_note(key, game, at, &note).map_err(|mistake| mistake.at("note").at(index))?;
    }
    Ok(memos)
}
