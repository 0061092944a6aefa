//! Building a store from nothing, beside the one that it will replace.

use std::fs::File;

use sled::Db;

use super::changes::Changes;
use super::fingerprint::Fingerprint;
use super::folder::{self, DB, Folder, JOURNAL, WORKING_ROOM};
use super::frame::Frame;
use super::journal::Journal;
use super::tally::Mark;
use super::tree::{self, Layer, Tree};
use super::trial::Scratch;
use super::{engine, layout, updates};
use crate::server::store::{Commit, Memos, Result, StoreError};

#[derive(Clone)]
pub struct Draft(Db);

impl Draft {
    /// One that is only for reading from, and leaves no file behind.
    pub fn temporary() -> Result<Self> {
        engine::open_scratch(&Scratch::temporary()?.0).map(Self)
    }

    pub fn put(&self, changes: Changes) -> Result<()> {
        let frames = changes.into_frames(0)?;
        engine::write(&self.0, frames.iter().filter_map(|bytes| Frame::decode(bytes)).map(|frame| tree::entry(&frame)))
    }

    pub fn add_binding(&self, binding: &[u8]) -> Result<()> {
        let mut changes = Changes::default();
        changes.put(layout::BINDING.into(), binding);
        self.put(changes)
    }

    /// Adds a game that an older format held.
    pub fn add_game(&self, game: Commit) -> Result<()> {
        self.put(updates::commit(&self.clone().into_tree(), game, None)?)
    }

    /// Adds those of the memos that are of deletions. The others come with their games.
    pub fn add_deletions(&self, memos: Memos) -> Result<()> {
        let mut changes = Changes::default();
        for filed in memos.filed.iter().filter(|filed| filed.memo.is_of_deletion()) {
            changes.file(filed);
        }
        self.put(changes)
    }

    pub fn into_tree(self) -> Tree {
        Tree::new(self.0, Layer::new())
    }
}

/// The room that a new copy of the folder's store may take. It is an error if the disk lacks that.
pub fn room_to_replace(folder: &Folder) -> Result<u64> {
    // Older formats kept some things more tightly.
    let bytes = folder::store_bytes(&folder.path)? / 2 * 3;
    require_room(folder, bytes).map(|()| bytes)
}

fn require_room(folder: &Folder, bytes: u64) -> Result<()> {
    let missing = (bytes + WORKING_ROOM).saturating_sub(folder.free_bytes()?);
    if missing == 0 {
        return Ok(());
    }
    Err(StoreError::Unavailable(format!(
        "the store has to be written anew, and the disk is full or nearly so. Nothing was changed. Free at least {} MB \
         more on it, or move the whole folder to a larger disk. `mekuri export` still works, if its file and TMPDIR \
         are on another disk",
        missing.div_ceil(1_000_000)
    )))
}

/// Replaces the folder's store, if it has one, with what `fill` puts in a draft.
pub fn install(folder: &Folder, fill: impl FnOnce(&Draft) -> Result<()>) -> Result<()> {
    let replace = || {
        build(folder, fill)?;
        // The old files stay until the new ones have been opened, which takes room too.
        if folder.has_store() {
            require_room(folder, 0)?;
        }
        Ok(folder.replace_with_draft()?)
    };
    let outcome = replace();
    folder.tidy()?;
    outcome
}

fn build(folder: &Folder, fill: impl FnOnce(&Draft) -> Result<()>) -> Result<()> {
    let path = folder.draft()?;
    let draft = Draft(engine::open(&path)?);
    fill(&draft)?;
    let mark = Mark { batch: 0, tally: draft.clone().into_tree().tallies().sum::<Result<_>>()? };
    engine::flush(&draft.0, mark)?;
    drop(draft);
    // sled's threads outlive its last handle, and until they let go of the file it cannot be opened again.
    // The lock is shared because NFS gives no other on a file that is open for reading.
    File::open(path.join(DB))?.lock_shared()?;
    Journal::begin(&path.join(JOURNAL), mark, Fingerprint::new(&path).take_and_save(mark))?;
    Ok(())
}
