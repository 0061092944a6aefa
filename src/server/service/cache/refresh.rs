//! Keeping a slot level with the store.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::{Locked, Slot};
use crate::server::background;
use crate::server::live::Entry;
use crate::server::service::{Error, Service, Snapshot};

impl Service {
    /// The game with every write that was acknowledged before `moment`.
    pub(in crate::server::service) async fn current(
        &self,
        slot: &Slot,
        moment: Instant,
    ) -> Result<Arc<Snapshot>, Error> {
        let usable = || if self.is_shared { slot.cached_since(moment) } else { slot.cached() };
        if let Some(snapshot) = usable() {
            return Ok(snapshot);
        }
        let locked = slot.lock().await?;
        // Whoever held the lock may have done the work.
        match usable() {
            Some(snapshot) => Ok(snapshot),
            None => self.refresh(&locked).await,
        }
    }

    /// The game as the store has it now.
    pub(in crate::server::service) async fn latest(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        match locked.slot.cached() {
            Some(snapshot) if !self.is_shared => Ok(snapshot),
            _ => self.refresh(locked).await,
        }
    }

    /// A game to decide a write on. Where instances take turns at it, a read costs less than a commit that fails.
    pub(in crate::server::service) async fn likely_latest(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        match locked.slot.cached() {
            Some(snapshot) if !locked.slot.was_behind.load(Ordering::Relaxed) => Ok(snapshot),
            // Boxed, so that the usual write does not carry its size.
            _ => Box::pin(self.refresh(locked)).await,
        }
    }

    /// Catches up with the store.
    async fn refresh(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        loop {
            let (id, base, as_of) = (locked.slot.id, locked.slot.cached(), Instant::now());
            // How long a log is shows only once it has been read.
            background::allow(if base.is_some() { 0 } else { usize::MAX })?;
            let Some(log) = self.store.read(id, base.as_ref().map_or(0, |base| base.game.version)).await? else {
                locked.forget();
                self.cache.release(locked.slot);
                return Err(Error::NoSuchGame);
            };
            let is_behind = base.as_ref().is_some_and(|base| base.game.version < log.version);
            locked.slot.was_behind.store(is_behind, Ordering::Relaxed);
            if let Some(base) = base.clone().filter(|base| base.basis() == log.basis()) {
                locked.confirm(as_of);
                return Ok(base);
            }
            background::allow(Entry::size(&log.entries))?;
            match Snapshot::from_log(id, base.as_deref(), log, &self.keys) {
                Ok(snapshot) => return Ok(locked.publish(self.with_grace(snapshot), as_of)),
                // The store may have been put back to a backup, so read it from the start.
                Err(_) if base.is_some() => locked.forget(),
                Err(error) => return Err(error),
            }
        }
    }
}
