//! Building a store from nothing, beside the one that it will replace.

use std::fs::File;

use sled::{Db, IVec};

use super::engine;
use super::fingerprint::Fingerprint;
use super::folder::{DB, Folder, JOURNAL};
use super::frame::Frame;
use super::journal::Journal;
use super::tally::Mark;
use super::tree::{Layer, Tree};
use super::updates::{self, Changes};
use crate::server::store::{Commit, Memos, Result};

#[derive(Clone)]
pub struct Draft(pub Db);

impl Draft {
    pub fn extend(&self, pairs: impl Iterator<Item = Result<(IVec, IVec)>>) -> Result<()> {
        let framed = |(key, value): (IVec, IVec)| (key.clone(), Some(Frame::encode(0, &key, Some(&value)).into()));
        engine::write(&self.0, pairs.map(|pair| pair.map(framed)))
    }

    pub fn put(&self, Changes(changes): Changes) -> Result<()> {
        self.extend(changes.into_iter().filter_map(|(key, value)| Some(Ok((key.into(), value?.into())))))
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

/// Replaces the folder's store, if it has one, with what `fill` puts in a draft.
pub fn install(folder: &Folder, fill: impl FnOnce(&Draft) -> Result<()>) -> Result<()> {
    let built = build(folder, fill).and_then(|()| Ok(folder.replace_with_draft()?));
    folder.tidy()?;
    built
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
