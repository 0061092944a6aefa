//! A service with a clock that the test moves, over a store that can be made to misbehave.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use tokio::sync::broadcast;

use super::*;
use crate::audit::Audit;
use crate::game::{Hash, Record, Secret};
use crate::server::live::GameId;
use crate::server::store::{Commit, FiledMemo, Filter, Log, Memos, Opening, Position, Result, SledStore, StoreError};
use crate::testing::read;
use crate::words::audit;

pub type Tampering = Box<dyn Fn(&mut Log) + Send>;

pub struct FaultyStore {
    inner: SledStore,
    /// The commit that finds this at 0 fails.
    pub commits_until_failure: AtomicI64,
    /// Whether that commit is written all the same, as when only its answer is lost.
    pub failure_lands: Mutex<bool>,
    pub tampering: Mutex<Option<Tampering>>,
    is_shared: bool,
}

#[async_trait]
impl Store for FaultyStore {
    async fn commit(&self, commit: Commit) -> Result<()> {
        if self.commits_until_failure.fetch_sub(1, Ordering::Relaxed) != 0 {
            return self.inner.commit(commit).await;
        }
        if *self.failure_lands.lock().unwrap() {
            self.inner.commit(commit).await?;
        }
        Err(StoreError::Unavailable("injected".into()))
    }

    async fn read(&self, game: GameId, after: u32) -> Result<Option<Log>> {
        let mut log = self.inner.read(game, after).await?;
        self.tampering.lock().unwrap().iter().zip(&mut log).for_each(|(tamper, log)| tamper(log));
        Ok(log)
    }

    async fn list(&self, filter: Filter) -> Result<Vec<Position>> {
        self.inner.list(filter).await
    }

    async fn deadlines(
        &self,
        within: RangeInclusive<Timestamp>,
        uptime: Duration,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>> {
        self.inner.deadlines(within, uptime, limit).await
    }

    async fn memos(&self, game: GameId) -> Result<Memos> {
        self.inner.memos(game).await
    }

    async fn filed_memo(&self, key: Hash) -> Result<Option<FiledMemo>> {
        self.inner.filed_memo(key).await
    }

    async fn deletions(&self) -> Result<Vec<FiledMemo>> {
        self.inner.deletions().await
    }

    async fn file(&self, memo: FiledMemo) -> Result<()> {
        self.inner.file(memo).await
    }

    async fn expire_filed_memos(&self, written_before: Timestamp) -> Result<()> {
        self.inner.expire_filed_memos(written_before).await
    }

    async fn delete(&self, game: GameId, memo: Option<FiledMemo>) -> Result<()> {
        self.inner.delete(game, memo).await
    }

    async fn binding(&self) -> Result<Option<String>> {
        self.inner.binding().await
    }

    async fn bind(&self, old: Option<String>, new: String) -> Result<()> {
        self.inner.bind(old, new).await
    }

    /// Every wake-up is lost.
    fn changes(&self) -> Option<broadcast::Receiver<(GameId, u32)>> {
        self.is_shared.then(|| broadcast::channel(1).1)
    }
}

pub struct World {
    pub store: Arc<FaultyStore>,
    millis: Arc<AtomicU64>,
    _folder: tempfile::TempDir,
}

impl World {
    pub fn new(is_shared: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = FaultyStore {
            inner: SledStore::open(folder.path(), Opening::Prepare).unwrap(),
            commits_until_failure: AtomicI64::new(-1),
            failure_lands: Mutex::new(false),
            tampering: Mutex::new(None),
            is_shared,
        };
        Self { store: Arc::new(store), millis: Arc::new(AtomicU64::new(1_800_000_000_000)), _folder: folder }
    }

    /// A server that has just started, and remembers nothing.
    pub fn boot(&self) -> Arc<Service> {
        let (keys, millis) = (Keys::from(&KeyFile::new(Secret([1; 32]), Secret([2; 32]))), self.millis.clone());
        let clock = Arc::new(move || Timestamp::from_millis(millis.load(Ordering::Relaxed)));
        Service::new(self.store.clone(), keys, clock, Capacity { writes: 64, watchers: 2 })
    }

    pub fn wait(&self, seconds: u64) {
        self.millis.fetch_add(seconds * 1000, Ordering::Relaxed);
    }
}

impl Service {
    /// The game's id and the host's token.
    pub async fn host(self: &Arc<Self>, setup: Value) -> (GameId, Option<String>) {
        let made = self.create(&CLIENT, read(setup), None).await.unwrap();
        (made.snapshot.id(), made.token)
    }

    pub fn watcher(self: &Arc<Self>, id: GameId, after: u32) -> Watcher {
        self.watch(id, after, CLIENT.clone())
    }

    pub fn key(&self, key: &str) -> Option<Attempt> {
        Some(Attempt::new(&self.keys, key, "/path", None, "{}"))
    }

    pub async fn version(&self, id: GameId) -> u32 {
        self.load(id).await.unwrap().game.version
    }

    pub async fn audit(&self, id: GameId) -> Audit {
        let (entries, signature) = self.record(id).await.unwrap();
        audit(&Record::from_log(&entries, signature).unwrap(), &self.keys.trusted(), None)
    }
}
