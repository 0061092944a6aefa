//! The default store: one folder, owned by one process.

mod changes;
mod copy;
mod disk;
mod draft;
mod engine;
mod fingerprint;
mod folder;
mod format_1;
mod format_2;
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
mod segment;
mod tail;
mod tally;
#[cfg(test)]
mod tests;
mod tree;
mod trial;
mod updates;
mod worker;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use async_trait::async_trait;
use tokio::sync::broadcast;

use super::{
    Commit, DiskSpace, FiledMemo, Filter, Log, Memo, Memos, Opening, Position, Result, Store, StoreError, packing,
};
use crate::game::Hash;
use crate::server::live::GameId;
use crate::time::Timestamp;
use changes::Changes;
use folder::Folder;
pub use folder::{make_folder, sync_folder};
pub use opening::Findings;
use worker::Worker;

const FORMAT_VERSION: u32 = 4;

pub struct SledStore {
    worker: Worker,
    path: PathBuf,
}

impl SledStore {
    pub fn open(path: &Path, opening: Opening) -> anyhow::Result<Self> {
        in_folder(path, opening, |folder| {
            if opening == Opening::AsFound && (opening::format(&folder)? < FORMAT_VERSION || !folder.can_be_written()) {
                let (tree, findings) = opening::examine(&folder)?;
                if let Some(cause) = findings.damage {
                    return Err(StoreError::Damaged(cause).into());
                }
                return Ok(Self { worker: Worker::spawn(tree, None)?, path: path.into() });
            }
            let (tree, disk) = opening::open(folder)?;
            Ok(Self { worker: Worker::spawn(tree, Some(disk))?, path: path.into() })
        })
    }

    /// All that can be read of a store, sound or damaged, whose files stay as they are.
    pub fn examine(path: &Path) -> anyhow::Result<(Self, Findings)> {
        in_folder(path, Opening::AsFound, |folder| {
            let (tree, findings) = opening::examine(&folder)?;
            Ok((Self { worker: Worker::spawn(tree, None)?, path: path.into() }, findings))
        })
    }

    /// Writes the store again without a byte of any deleted game, and says how many it knew of.
    pub fn compact(path: &Path) -> anyhow::Result<u64> {
        in_folder(path, Opening::AsFound, |folder| {
            let (tree, disk) = opening::open(folder)?;
            let (mark, folder) = disk.into_folder();
            // sled may have lost something since its files were last tried, and the draft would hide that.
            trial::check_tally(tree.tallies(), mark)?;
            draft::install(&folder, move |draft| copy::read_into(draft, &tree))?;
            // This checks the new files, and removes the old.
            let (tree, disk) = opening::open(folder)?;
            disk.close(tree)?;
            Ok(mark.tally.deleted)
        })
    }

    /// Removes a store that has been closed.
    pub fn remove(path: &Path) -> std::io::Result<()> {
        Folder::remove_store(path)
    }

    /// Those that `is_wanted`, a page at a time, so that writes go on in between.
    async fn filed_memos(&self, is_wanted: impl Fn(&FiledMemo) -> bool) -> Result<Vec<FiledMemo>> {
        let (mut found, mut last) = (Vec::new(), None);
        loop {
            let page = self.worker.read(move |tree| memos::filed_after(tree, last)).await?;
            let Some(end) = page.last() else { return Ok(found) };
            last = Some(end.key);
            found.extend(page.into_iter().filter(&is_wanted));
        }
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
    let explained = |error: anyhow::Error| {
        error.downcast::<std::io::Error>().map_or_else(|other| other, |error| StoreError::from(error).into())
    };
    lock().and_then(work).map_err(explained).map_err(|error| match error.downcast_ref() {
        Some(StoreError::Damaged(cause)) => anyhow!(
            "the store in {} is damaged: {cause}. Its files are left as they were. `mekuri check` names the games \
             that are hurt, and `mekuri export --skip-damaged FILE` saves the others",
            path.display()
        ),
        Some(StoreError::Unavailable(cause)) if cause.starts_with(trial::NO_SCRATCH) => error,
        _ => error.context(format!("cannot open the data folder {}", path.display())),
    })
}

#[async_trait]
impl Store for SledStore {
    async fn commit(&self, commit: Commit) -> Result<()> {
        // A whole log is packed here, so that it does not hold up the other writes.
        let is_whole = commit.follows.is_none() && commit.summary.status.has_ended();
        let pack = is_whole.then(|| packing::encode_log(&commit.entries)).flatten();
        self.worker.write(move |tree| updates::commit(tree, commit, pack)).await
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

    async fn deadlines(
        &self,
        within: RangeInclusive<Timestamp>,
        uptime: Duration,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>> {
        self.worker.read(move |tree| queries::deadlines(tree, within, uptime, limit)).await
    }

    async fn memos(&self, game: GameId) -> Result<Memos> {
        let read = move |tree: &_| {
            let of_play = queries::head(tree, game)?.map_or(Ok(Vec::new()), |head| memos::of_play(tree, &head))?;
            Ok((of_play, memos::filed_of(tree, game)?))
        };
        let (of_play, filed) = self.worker.read(read).await?;
        Ok(Memos { of_play: Memo::decode_all(&of_play)?, filed })
    }

    async fn filed_memo(&self, key: Hash) -> Result<Option<FiledMemo>> {
        self.worker.read(move |tree| memos::filed(tree, key)).await
    }

    async fn deletions(&self) -> Result<Vec<FiledMemo>> {
        self.filed_memos(|filed| filed.memo.is_of_deletion()).await
    }

    async fn file(&self, memo: FiledMemo) -> Result<()> {
        let mut changes = Changes::default();
        self.worker.write(move |tree| updates::file_if_new(tree, &memo, &mut changes).map(|()| changes)).await
    }

    async fn expire_filed_memos(&self, written_before: Timestamp) -> Result<()> {
        for expired in self.filed_memos(|filed| filed.written_at < written_before).await?.chunks(256) {
            let mut changes = Changes::default();
            for filed in expired {
                changes.unfile(filed);
            }
            self.worker.write(move |_| Ok(changes)).await?;
        }
        Ok(())
    }

    async fn delete(&self, game: GameId, memo: Option<FiledMemo>) -> Result<()> {
        self.worker.write(move |tree| updates::delete(tree, game, memo)).await
    }

    async fn binding(&self) -> Result<Option<String>> {
        self.worker.read(queries::binding).await
    }

    async fn bind(&self, old: Option<String>, new: String) -> Result<()> {
        self.worker.write(move |tree| updates::bind(tree, old, new)).await
    }

    fn disk_space(&self) -> Option<DiskSpace> {
        let disk = fs4::statvfs(&self.path).ok()?;
        Some(DiskSpace { free: disk.available_space(), total: disk.total_space() })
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
