//! A game that is in use: its newest snapshot, the lock on changing it, and what its watchers wait on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, MutexGuard, watch};

use super::Cache;
use crate::server::limits::SMALL_BYTES;
use crate::server::live::GameId;
use crate::server::service::{Error, Snapshot};
use crate::server::store::NEW_METADATA;

/// How many entries a game keeps at hand for watchers that are a little behind.
const TAIL_LENGTH: usize = 4;
const LOCK_TIMEOUT: Duration = Duration::from_secs(15);

pub struct Slot {
    pub id: GameId,
    /// Puts this instance's writes and loads of the game in order.
    lock: Mutex<()>,
    known: watch::Sender<Option<Known>>,
    /// The newest version that another instance has told of.
    heard_of: AtomicU32,
    cache: Arc<Cache>,
}

#[derive(Clone)]
pub struct Known {
    pub(super) snapshot: Arc<Snapshot>,
    /// A moment at which the store had nothing newer; `None` once another instance has told of new metadata.
    as_of: Option<Instant>,
    /// Whether the last look at the store found another instance's writes.
    was_behind: bool,
}

impl Slot {
    pub(super) fn new(id: GameId, known: Option<Known>, cache: Arc<Cache>) -> Self {
        Self { id, lock: Mutex::new(()), known: watch::Sender::new(known), heard_of: AtomicU32::new(0), cache }
    }

    pub async fn lock(&self) -> Result<Locked<'_>, Error> {
        let guard = tokio::time::timeout(LOCK_TIMEOUT, self.lock.lock()).await.map_err(|_| Error::Overloaded)?;
        Ok(Locked { slot: self, _guard: guard })
    }

    pub fn subscribe(&self) -> watch::Receiver<Option<Known>> {
        self.known.subscribe()
    }

    /// What is cached, however old.
    pub fn cached(&self) -> Option<Arc<Snapshot>> {
        self.known.borrow().as_ref().map(|known| known.snapshot.clone())
    }

    pub fn was_behind(&self) -> bool {
        self.known.borrow().as_ref().is_some_and(|known| known.was_behind)
    }

    pub(super) fn hear_of(&self, version: u32) {
        self.heard_of.fetch_max(version, Ordering::Relaxed);
        self.known.send_if_modified(|known| match known {
            Some(known) if version == NEW_METADATA => known.as_of.take().is_some(),
            Some(known) => known.snapshot.game.version < version,
            None => false,
        });
    }

    pub(super) fn cached_since(&self, moment: Instant) -> Option<Arc<Snapshot>> {
        let heard_of = self.heard_of.load(Ordering::Relaxed);
        let known = self.known.borrow();
        let known =
            known.as_ref().filter(|known| known.as_of >= Some(moment) && known.snapshot.game.version >= heard_of);
        known.map(|known| known.snapshot.clone())
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.cache.remove_slot(self.id);
    }
}

/// The right to change a slot.
pub struct Locked<'a> {
    pub slot: &'a Slot,
    _guard: MutexGuard<'a, ()>,
}

impl Locked<'_> {
    /// Shows a snapshot whose tail holds the entries since the cached one.
    pub fn publish(&self, mut snapshot: Snapshot, as_of: Instant) -> Arc<Snapshot> {
        let old =
            self.slot.cached().filter(|old| old.game.version + snapshot.tail.len() as u32 == snapshot.game.version);
        // Waiting watchers are about to ask for all that is new.
        let is_awaited = old.is_some() && self.slot.known.receiver_count() > 0;
        let (awaited, mut bytes) = (if is_awaited { snapshot.tail.len() } else { 0 }, 0);
        let mut tail = Vec::new();
        for entry in old.iter().flat_map(|old| &old.tail).chain(&snapshot.tail).rev() {
            bytes += entry.body.len();
            if tail.len() >= awaited && (tail.len() >= TAIL_LENGTH || bytes > SMALL_BYTES) {
                break;
            }
            tail.push(entry.clone());
        }
        tail.reverse();
        snapshot.tail = tail;
        let snapshot = Arc::new(snapshot);
        let known = Known { snapshot: snapshot.clone(), as_of: Some(as_of), was_behind: self.slot.was_behind() };
        self.slot.cache.games.insert(self.slot.id, known.clone());
        self.slot.known.send_replace(Some(known));
        snapshot
    }

    /// For a game that is gone, or whose last write may or may not have landed.
    pub fn forget(&self) {
        self.slot.cache.games.remove(&self.slot.id);
        self.slot.known.send_if_modified(|known| known.take().is_some());
    }

    /// The store had nothing newer at this moment.
    pub(super) fn confirm(&self, as_of: Instant) {
        self.update(|known| (known.as_of, known.was_behind) = (Some(as_of), false));
    }

    pub(super) fn note_other_writer(&self) {
        self.update(|known| known.was_behind = true);
    }

    /// Wakes no watcher.
    fn update(&self, change: impl FnOnce(&mut Known)) {
        self.slot.known.send_if_modified(|known| {
            if let Some(known) = known {
                change(known);
                self.slot.cache.games.insert(self.slot.id, known.clone());
            }
            false
        });
    }
}
