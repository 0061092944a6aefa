//! Reading store format 1. It has today's keys, but no frames and no tally. Its logs hold only entries, and
//! every memo is under its own key.
//!
//! Its journal is a random mark of 8 bytes, then records: a length, a CRC-32 of the mark, the length
//! and the changes, and then the changes. It ends at the first record that does not check.

use std::path::Path;
use std::sync::Arc;

use serde_bytes::Bytes;
use sled::Db;

use super::draft::Draft;
use super::folder::{DB, Folder};
use super::memos::hash_at_end;
use super::rows::{self, HeadRow};
use super::updates::{self, Changes};
use super::{layout, trial};
use crate::game::{Hash, Signature};
use crate::server::live::{Entry, GameId};
use crate::server::store::packing::{self, damaged};
use crate::server::store::{Commit, Memo, Result, StoreError};
use crate::time::Timestamp;

type Mark = [u8; 8];

/// Adds to `draft` all that the store in `folder` holds, and leaves that as it is.
pub fn read_into(draft: &Draft, folder: &Folder, scratch: &Path) -> Result<()> {
    let has_db = folder.path.join(DB).exists();
    let (draft, journal) = (draft.clone(), folder.read_journal()?);
    trial::on_a_copy(&folder.path, scratch, move |db, pulse| {
        if has_db && pulse.during(|| db.get(layout::FORMAT))?.is_none_or(|version| version != "1") {
            return Err(StoreError::Damaged("the file db has lost its start, or is not mekuri's".into()));
        }
        take_in(&journal, &db, pulse)?;
        for pair in pulse.over(db.range(layout::all_data())) {
            let (key, value) = pair?;
            let changes = pulse.during(|| converted(&db, &draft, &key, &value))?;
            draft.extend(changes.0.into_iter().filter_map(|(key, value)| Some(Ok((key.into(), value?.into())))))?;
        }
        Ok(())
    })
}

/// What takes the place of one key. A head brings all the rest of its game.
fn converted(db: &Db, draft: &Draft, key: &[u8], value: &[u8]) -> Result<Changes> {
    let mut changes = Changes::default();
    if let Some(game) = layout::game_of_head(key) {
        return updates::commit(&draft.clone().into_tree(), whole_game(db, game, value)?);
    } else if key == layout::BINDING {
        changes.put(key.into(), value);
    } else if key.starts_with(layout::MEMOS) {
        Some(memo(key, value)?).filter(|memo| memo.reply.is_none()).inspect(|deletion| changes.put_memo(deletion));
    }
    Ok(changes)
}

/// A head is its row, the signature, and the entries since the last page.
fn whole_game(db: &Db, game: GameId, head: &[u8]) -> Result<Commit> {
    let parts = postcard::take_from_bytes(head).ok().and_then(|(row, rest): (HeadRow, _)| {
        let (signature, recent) = rest.split_at_checked(Signature::LEN)?;
        Some((row.summary.of(game)?, row, Signature::from_bytes(signature)?, recent))
    });
    let (summary, row, signature, recent) = parts.ok_or_else(|| damaged("a game's head"))?;
    let joined = |prefix| db.scan_prefix(prefix).values().collect::<sled::Result<Vec<_>>>().map(|parts| parts.concat());
    let entries = if row.is_packed {
        packing::decode_log(&joined(layout::pack(game))?)
    } else {
        let entry = |(hash, body): (_, &str)| Entry { body: body.into(), hash: Hash(hash) };
        rows::all_in(&[&joined(layout::pages(game))?, recent].concat())
            .map(|rows| rows.into_iter().map(entry).collect())
    };
    let mut memos = Vec::new();
    for listed in db.scan_prefix(layout::memos_of(game)).keys() {
        let key = layout::memo(hash_at_end(&listed?)?);
        memos.extend(db.get(&key)?.map(|value| memo(&key, &value)).transpose()?.filter(|memo| memo.reply.is_some()));
    }
    // A log that cannot be read leaves its game damaged, as it was, and costs no other.
    let (entries, private) = (entries.unwrap_or_default(), row.private.into());
    Ok(Commit { follows: None, entries, signature, private, aside: Arc::default(), summary, memos })
}

fn memo(key: &[u8], value: &[u8]) -> Result<Memo> {
    let key = hash_at_end(key)?;
    let memo = postcard::from_bytes(value).ok().and_then(|(game, written_at, note): (&str, u64, &str)| {
        Memo::from_note(key, GameId::parse(game)?, Timestamp::from_millis(written_at), note).ok()
    });
    memo.ok_or_else(|| damaged("a memo"))
}

fn take_in(journal: &[u8], db: &Db, pulse: &trial::Pulse) -> Result<()> {
    let Some((&mark, mut bytes)) = journal.split_first_chunk() else { return Ok(()) };
    while let Some((is_sound, mut rows)) = take_record(mark, &mut bytes) {
        if !is_sound {
            // A crash tears only the last record.
            let is_last = take_record(mark, &mut bytes).is_none_or(|(is_sound, _)| !is_sound);
            return if is_last { Ok(()) } else { Err(damaged("a write in the file journal")) };
        }
        while !rows.is_empty() {
            let ((key, value), rest): ((&Bytes, Option<&Bytes>), _) =
                postcard::take_from_bytes(rows).map_err(|_| damaged("the file journal"))?;
            pulse.during(|| match value {
                Some(value) => db.insert(&key[..], &value[..]),
                None => db.remove(&key[..]),
            })?;
            rows = rest;
        }
    }
    Ok(())
}

/// The changes of the next record, and whether they fit its checksum.
fn take_record<'a>(mark: Mark, bytes: &mut &'a [u8]) -> Option<(bool, &'a [u8])> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let (&checksum, rest) = rest.split_first_chunk()?;
    let (changes, rest) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
    *bytes = rest;
    Some((u32::from_be_bytes(checksum) == crc32fast::hash(&[&mark[..], &length, changes].concat()), changes))
}
