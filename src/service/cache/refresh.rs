//! Keeping a slot level with the store.

use std::sync::Arc;
use std::time::Instant;

use super::{Locked, Slot};
use crate::service::{Error, Service, Snapshot};

impl Service {
    /// The game with every write that was acknowledged before `moment`.
    pub(in crate::service) async fn current(&self, slot: &Slot, moment: Instant) -> Result<Arc<Snapshot>, Error> {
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
    pub(in crate::service) async fn latest(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        match locked.slot.cached() {
            Some(snapshot) if !self.is_shared => Ok(snapshot),
            _ => self.refresh(locked).await,
        }
    }

    /// Catches up with the store.
    async fn refresh(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        loop {
            let (id, base, as_of) = (locked.slot.id, locked.slot.cached(), Instant::now());
            let Some(log) = self.store.read(id, base.as_ref().map_or(0, |base| base.game.version)).await? else {
                locked.forget();
                return Err(Error::NoSuchGame);
            };
            if let Some(base) = base.clone().filter(|base| base.basis() == log.basis()) {
                locked.confirm(as_of);
                return Ok(base);
            }
            match Snapshot::from_log(id, base.as_deref(), log, &self.keys) {
                Ok(snapshot) => return Ok(locked.publish(self.with_grace(snapshot), as_of)),
                // The store may have been put back to a backup, so read it from the start.
                Err(_) if base.is_some() => locked.forget(),
                Err(error) => return Err(error),
            }
        }
    }
}
