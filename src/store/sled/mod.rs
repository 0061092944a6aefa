//! The default store: one folder, owned by one process.

mod journal;
mod layout;
mod queries;
mod rows;
mod tree;
mod updates;
mod worker;

use std::fs::{DirBuilder, File};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use async_trait::async_trait;
use tokio::sync::broadcast;

use super::{Commit, Filter, Log, Opening, Position, Receipt, Result, Store, StoreError};
use crate::game::{GameId, Hash};
use crate::time::Timestamp;
use tree::Tree;
use worker::Worker;

const FORMAT_VERSION: u32 = 1;
/// sled's resident memory reaches three to five times this.
const CACHE_BYTES: u64 = 8 << 20;
/// sled's own flusher is also its cleaner, and frees one 512 kB segment a round. At its usual two
/// rounds a second, a busy server's file grows ten times as fast. Durability does not depend on it.
const CLEANING_INTERVAL_MS: u64 = 10;

pub struct SledStore {
    worker: Worker,
}

impl SledStore {
    pub fn open(folder: &Path, opening: Opening) -> anyhow::Result<Self> {
        if opening == Opening::AsFound && !folder.join("db").exists() {
            bail!("there is no store in {}", folder.display());
        }
        Self::try_open(folder).with_context(|| format!("cannot open the data folder {}", folder.display()))
    }

    fn try_open(folder: &Path) -> anyhow::Result<Self> {
        let mut builder = DirBuilder::new();
        // It holds the secrets of sealed games.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let db = open_unlocked(folder)?;
        check_format(&db)?;
        let tree = Tree::open(db, folder)?;
        // Nothing else syncs sled's settings, or the names of the files.
        #[cfg(unix)]
        for path in [folder.join("conf"), folder.into(), folder.join("..")] {
            File::open(path)?.sync_all()?;
        }
        Ok(Self { worker: Worker::spawn(tree)? })
    }
}

/// A server that has just been stopped may hold the lock a moment longer.
fn open_unlocked(folder: &Path) -> anyhow::Result<sled::Db> {
    for _ in 0..20 {
        match sled::Config::new()
            .path(folder)
            .cache_capacity(CACHE_BYTES)
            .flush_every_ms(Some(CLEANING_INTERVAL_MS))
            .open()
        {
            Err(sled::Error::Io(error)) if error.to_string().contains("could not acquire lock") => {
                std::thread::sleep(Duration::from_millis(50));
            }
            opened => return Ok(opened?),
        }
    }
    bail!("another mekuri process is using it")
}

fn check_format(db: &sled::Db) -> anyhow::Result<()> {
    let Some(stored) = db.get(layout::FORMAT)? else {
        if !db.is_empty() {
            bail!("it holds a database that is not mekuri's");
        }
        db.insert(layout::FORMAT, FORMAT_VERSION.to_string().as_str())?;
        return Ok(());
    };
    super::check_version(&String::from_utf8_lossy(&stored), FORMAT_VERSION).map(drop)
}

impl From<sled::Error> for StoreError {
    fn from(error: sled::Error) -> Self {
        match error {
            sled::Error::Corruption { .. } => Self::Damaged(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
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

    async fn receipt(&self, key: Hash) -> Result<Option<Receipt>> {
        self.worker.read(move |tree| queries::receipt(tree, key)).await
    }

    async fn receipts_of(&self, game: GameId) -> Result<Vec<Receipt>> {
        self.worker.read(move |tree| queries::receipts_of(tree, game)).await
    }

    async fn expire_receipts(&self, written_before: Timestamp) -> Result<()> {
        let mut after = None;
        loop {
            let mut page = self.worker.read(move |tree| queries::receipts_after(tree, after)).await?;
            let Some(last) = page.last() else { return Ok(()) };
            after = Some(last.key);
            page.retain(|receipt| receipt.written_at < written_before);
            self.worker.write(move |_| Ok(updates::forget_receipts(&page))).await?;
        }
    }

    async fn delete(&self, game: GameId, receipt: Option<Receipt>) -> Result<()> {
        self.worker.write(move |tree| updates::delete(tree, game, receipt)).await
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

    fn close(&self) {
        self.worker.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_store_is_refused_by_name() {
        let folder = tempfile::tempdir().unwrap();
        sled::open(folder.path()).unwrap().insert(layout::FORMAT, "2").unwrap();
        let refusal = format!("{:#}", SledStore::open(folder.path(), Opening::Prepare).err().unwrap());
        assert!(refusal.contains("format version 2") && refusal.contains("newer mekuri"), "{refusal}");
    }
}
