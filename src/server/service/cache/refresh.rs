//! Keeping a slot level with the store.

use std::sync::Arc;
use std::time::Instant;

use super::{Locked, Slot};
use crate::server::limits::{Client, Queue, SMALL_BYTES};
use crate::server::live::{Entry, GameId};
use crate::server::service::{Error, Service, Snapshot};

impl Service {
    /// For an HTTP worker. A game that is not in memory is loaded on the queue for play.
    pub async fn game(self: &Arc<Self>, client: &Client, id: GameId) -> Result<Arc<Snapshot>, Error> {
        self.current(client, &self.cache.slot(id), Instant::now()).await
    }

    /// For a job that is already on a queue, and can do the loading itself.
    pub async fn load(&self, id: GameId) -> Result<Arc<Snapshot>, Error> {
        let slot = self.cache.slot(id);
        match self.at_hand(&slot, Instant::now()).await? {
            Some(snapshot) => Ok(snapshot),
            None => self.latest(&slot.lock().await?).await,
        }
    }

    /// The game with every write that was acknowledged before `moment`.
    pub(in crate::server::service) async fn current(
        self: &Arc<Self>,
        client: &Client,
        slot: &Arc<Slot>,
        moment: Instant,
    ) -> Result<Arc<Snapshot>, Error> {
        if let Some(snapshot) = self.at_hand(slot, moment).await? {
            return Ok(snapshot);
        }
        let (service, id) = (self.clone(), slot.id);
        Box::pin(client.run(Queue::Play, async move || service.load(id).await)).await?
    }

    /// The same, if that takes little work.
    async fn at_hand(&self, slot: &Slot, moment: Instant) -> Result<Option<Arc<Snapshot>>, Error> {
        if !self.is_shared {
            return Ok(slot.cached());
        }
        if let Some(snapshot) = slot.cached_since(moment) {
            return Ok(Some(snapshot));
        }
        let locked = slot.lock().await?;
        // Whoever held the lock may have done the work.
        match slot.cached_since(moment) {
            Some(snapshot) => Ok(Some(snapshot)),
            None => self.catch_up(&locked, SMALL_BYTES).await,
        }
    }

    /// The game as the store has it now, however much work that takes.
    pub(in crate::server::service) async fn latest(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        let cached = if self.is_shared { self.catch_up(locked, usize::MAX).await? } else { locked.slot.cached() };
        if let Some(snapshot) = cached {
            return Ok(snapshot);
        }
        let (id, as_of) = (locked.slot.id, Instant::now());
        let snapshot = Snapshot::from_log(id, None, self.stored_log(id).await?, &self.keys)?;
        Ok(locked.publish(self.with_grace(snapshot), as_of))
    }

    /// Adds what other instances have written to a game in memory. `None` if the game has to be loaded from its start,
    /// or if they have written more than `most_bytes`.
    pub(in crate::server::service) async fn catch_up(
        &self,
        locked: &Locked<'_>,
        most_bytes: usize,
    ) -> Result<Option<Arc<Snapshot>>, Error> {
        let Some(cached) = locked.slot.cached() else { return Ok(None) };
        let (id, as_of) = (locked.slot.id, Instant::now());
        let Some(log) = self.store.read(id, cached.game.version).await? else {
            locked.forget();
            return Err(Error::NoSuchGame);
        };
        if cached.basis() == log.basis() {
            locked.confirm(as_of);
            return Ok(Some(cached));
        }
        if Entry::size(&log.entries) > most_bytes {
            return Ok(None);
        }
        let Ok(snapshot) = Snapshot::from_log(id, Some(&cached), log, &self.keys) else {
            // The store may have been put back to a backup.
            locked.forget();
            return Ok(None);
        };
        locked.note_other_writer();
        Ok(Some(locked.publish(self.with_grace(snapshot), as_of)))
    }
}
