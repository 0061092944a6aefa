//! Reading store format 1. It has today's keys and pages, but no frames and no tally, and every memo is filed.
//!
//! Its journal is a random salt of 8 bytes, then records: a length, a CRC-32 of the salt, the length
//! and the changes, and then the changes. It ends at the first record that does not check.

use std::sync::Arc;

use serde_bytes::Bytes;
use sled::Db;

use super::draft::Draft;
use super::folder::{DB, Folder};
use super::memos::hash_at_end;
use super::rows::{self, HeadRow};
use super::trial::Scratch;
use super::{layout, trial};
use crate::game::Signature;
use crate::server::live::GameId;
use crate::server::store::packing::{self, damaged};
use crate::server::store::{Commit, Memos, Result, StoreError};
use crate::time::Timestamp;

type Salt = [u8; 8];

/// Adds to `draft` all that the store in `folder` holds, and leaves that as it is.
pub fn read_into(draft: &Draft, folder: &Folder, scratch: &Scratch) -> Result<()> {
    let has_db = folder.path.join(DB).exists();
    let (draft, journal) = (draft.clone(), folder.read_journal()?);
    trial::on_a_copy(&folder.path, scratch, move |db, pulse| {
        if has_db && db.get(layout::FORMAT)?.is_none_or(|version| version != "1") {
            return Err(StoreError::Damaged("the file db has lost its start, or is not mekuri's".into()));
        }
        take_in(&journal, &db, pulse)?;
        for pair in pulse.over(db.range(layout::all_data())) {
            let (key, value) = pair?;
            convert(&db, &draft, &key, &value)?;
        }
        Ok(())
    })
}

/// A head brings all the rest of its game.
fn convert(db: &Db, draft: &Draft, key: &[u8], value: &[u8]) -> Result<()> {
    if let Some(game) = layout::game_of_head(key) {
        draft.add_game(whole_game(db, game, value)?)?;
    } else if key == layout::BINDING {
        draft.add_binding(value)?;
    } else if key.starts_with(layout::FILED_MEMOS) {
        let mut memos = Memos::default();
        add_memo(key, value, &mut memos)?;
        draft.add_deletions(memos)?;
    }
    Ok(())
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
        rows::entries_in(&[&joined(layout::pages(game))?, recent].concat())
    };
    let mut memos = Memos::default();
    for listed in db.scan_prefix(layout::filed_keys(game)).keys() {
        let key = layout::filed_memo(hash_at_end(&listed?)?);
        if let Some(value) = db.get(&key)? {
            add_memo(&key, &value, &mut memos)?;
        }
    }
    memos.filed.retain(|filed| !filed.memo.is_of_deletion());
    // A log that cannot be read leaves its game damaged, as it was, and costs no other.
    let (entries, private) = (entries.unwrap_or_default(), row.private.into());
    Ok(Commit { follows: None, entries, signature, private, metadata: Arc::default(), summary, memos })
}

fn add_memo(key: &[u8], value: &[u8], memos: &mut Memos) -> Result<()> {
    let key = hash_at_end(key)?;
    let added = postcard::from_bytes(value).ok().and_then(|(game, written_at, note): (&str, u64, &str)| {
        memos.add_note(key, GameId::parse(game)?, Timestamp::from_millis(written_at), note).ok()
    });
    added.ok_or_else(|| damaged("a memo"))
}

fn take_in(journal: &[u8], db: &Db, pulse: &trial::Pulse) -> Result<()> {
    let Some((&salt, mut bytes)) = journal.split_first_chunk() else { return Ok(()) };
    while let Some((is_sound, mut rows)) = take_record(salt, &mut bytes) {
        if !is_sound {
            // A crash tears only the last record.
            let is_last = take_record(salt, &mut bytes).is_none_or(|(is_sound, _)| !is_sound);
            return if is_last { Ok(()) } else { Err(damaged("a write in the file journal")) };
        }
        while !rows.is_empty() {
            let ((key, value), rest): ((&Bytes, Option<&Bytes>), _) =
                postcard::take_from_bytes(rows).map_err(|_| damaged("the file journal"))?;
            match value {
                Some(value) => db.insert(&key[..], &value[..])?,
                None => db.remove(&key[..])?,
            };
            pulse.beat();
            rows = rest;
        }
    }
    Ok(())
}

/// The changes of the next record, and whether they fit its checksum.
fn take_record<'a>(salt: Salt, bytes: &mut &'a [u8]) -> Option<(bool, &'a [u8])> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let (&checksum, rest) = rest.split_first_chunk()?;
    let (changes, rest) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
    *bytes = rest;
    Some((u32::from_be_bytes(checksum) == crc32fast::hash(&[&salt[..], &length, changes].concat()), changes))
}
