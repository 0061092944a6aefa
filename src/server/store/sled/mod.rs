//! The default store: one folder, owned by one process.

mod disk;
mod draft;
mod engine;
mod fingerprint;
mod folder;
mod format_1;
mod frame;
mod journal;
mod layout;
mod memos;
mod opening;
mod queries;
#[cfg(target_os = "linux")]
mod real_sync;
mod rows;
mod salvage;
mod sieve;
mod tally;
#[cfg(test)]
mod tests;
mod tree;
mod trial;
mod updates;
mod worker;

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use async_trait::async_trait;
use tokio::sync::broadcast;

use super::{Commit, Filter, Log, Memo, Opening, Position, Result, Store, StoreError};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::time::Timestamp;
use folder::Folder;
pub use folder::{make_folder, sync_folder};
use memos::Sweep;
pub use opening::Findings;
use tree::Tree;
use worker::Worker;

const FORMAT_VERSION: u32 = 2;

pub struct SledStore {
    worker: Worker,
}

impl SledStore {
    pub fn open(path: &Path, opening: Opening) -> anyhow::Result<Self> {
        in_folder(path, opening, |folder| {
            if opening == Opening::AsFound && opening::is_format_1(&folder)? {
                let (tree, findings) = opening::examine(&folder)?;
                findings.damage.map_or(Ok(()), |cause| Err(StoreError::Damaged(cause)))?;
                return Ok(Self { worker: Worker::spawn(tree, None)? });
            }
            let (tree, disk) = opening::open(folder)?;
            Ok(Self { worker: Worker::spawn(tree, Some(disk))? })
        })
    }

    /// All that can be read of a store, sound or damaged, whose files stay as they are.
    pub fn examine(path: &Path) -> anyhow::Result<(Self, Findings)> {
        in_folder(path, Opening::AsFound, |folder| {
            let (tree, findings) = opening::examine(&folder)?;
            Ok((Self { worker: Worker::spawn(tree, None)? }, findings))
        })
    }

    /// Writes the store again without a byte of any deleted game, and says how many it knew of.
    pub fn compact(path: &Path) -> anyhow::Result<u64> {
        in_folder(path, Opening::AsFound, |folder| {
            let (tree, disk) = opening::open(folder)?;
            let (mark, folder) = disk.into_folder();
            // sled may have lost something since its files were last tried, and the draft would hide that.
            trial::check_tally(tree.tallies(), mark)?;
            draft::install(&folder, move |draft| draft.extend(queries::all_but_deleted(&tree)))?;
            folder.remove(folder::REPLACED)?;
            sync_folder(path)?;
            Ok(mark.tally.deleted)
        })
    }
}

fn in_folder<T>(path: &Path, opening: Opening, work: impl FnOnce(Folder) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let lock = || {
        if opening != Opening::AsFound {
            make_folder(path)?;
        }
        let folder = Folder::lock(path)?;
        ensure!(opening != Opening::AsFound || folder.has_store(), "there is no store in it");
        Ok(folder)
    };
    lock().and_then(work).map_err(|error| match error.downcast_ref() {
        Some(StoreError::Damaged(cause)) => anyhow!(
            "the store in {} is damaged: {cause}. Its files are left as they were. `mekuri check` names the games \
             that are hurt, and `mekuri export --skip-damaged FILE` saves the others",
            path.display()
        ),
        _ => error.context(format!("cannot open the data folder {}", path.display())),
    })
}

#[async_trait]
impl Store for SledStore {
    async fn commit(&self, commit: Commit) -> Result<()> {
        self.worker.write(move |tree| updates::commit(tree, commit)).await
    }

    async fn read(&self, game: GameId, after: u32) -> Result<Option<Log>> {
        // Unpacking happens here, so that it does not hold up the writes.
        self.worker
            .read(move |tree| queries::log(tree, game, after))
            .await?
            .map(|stored| stored.decode(after))
            .transpose()
    }

    async fn list(&self, filter: Filter) -> Result<Vec<Position>> {
        self.worker.read(move |tree| queries::list(tree, &filter)).await
    }

    async fn due(&self, within: RangeInclusive<Timestamp>, uptime: Duration, limit: usize) -> Result<Vec<GameId>> {
        self.worker.read(move |tree| queries::due(tree, within, uptime, limit)).await
    }

    async fn memo(&self, game: Option<GameId>, key: Hash) -> Result<Option<Memo>> {
        let find = move |tree: &Tree| match game {
            Some(game) => queries::head(tree, game)?.map_or(Ok(None), |head| memos::in_game(tree, &head, key)),
            None => memos::by_key(tree, key),
        };
        self.worker.read(find).await
    }

    async fn memos_of(&self, game: GameId) -> Result<Vec<Memo>> {
        self.worker.read(move |tree| memos::of_game(tree, game)).await
    }

    async fn expire_memos(&self, written_before: Timestamp) -> Result<()> {
        let mut sweep = Sweep::new(written_before);
        while let Some((expired, rest)) = self.worker.read(move |tree| sweep.step(tree)).await? {
            self.worker.write(move |_| Ok(expired)).await?;
            sweep = rest;
        }
        Ok(())
    }

    async fn delete(&self, game: GameId, memo: Option<Memo>) -> Result<()> {
        self.worker.write(move |tree| updates::delete(tree, game, memo)).await
    }

    async fn binding(&self) -> Result<Option<String>> {
        self.worker.read(queries::binding).await
    }

    async fn bind(&self, old: Option<String>, new: String) -> Result<()> {
        self.worker.write(move |tree| updates::bind(tree, old, new)).await
    }

    fn changes(&self) -> Option<broadcast::Receiver<(GameId, u32)>> {
        None
    }

    async fn settle(&self) -> Result<()> {
        self.worker.settle().await
    }

    fn close(&self) {
        self.worker.stop();
    }
}
