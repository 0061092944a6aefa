//! Reading store format 1. It has today's keys and values, but no frames and no tally.
//!
//! Its journal is a random mark of 8 bytes, then records: a length, a CRC-32 of the mark, the length
//! and the changes, and then the changes. It ends at the first record that does not check.

use std::path::Path;

use serde_bytes::Bytes;
use sled::Db;

use super::draft::Draft;
use super::folder::{DB, Folder};
use super::rows::damaged;
use super::{layout, trial};
use crate::store::{Result, StoreError};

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
        draft.extend(pulse.over(db.range(layout::all_data())).map(|pair| Ok(pair?)))
    })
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
