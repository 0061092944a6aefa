//! Keeping a slot level with the store.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::{Locked, Slot};
use crate::server::live::GameId;
use crate::server::service::{Error, Service, Snapshot, chores};

/// Who is waiting for a game to be read.
#[derive(Clone, Copy)]
enum Urgency {
    Player,
    List,
}

impl Service {
    /// The game with every write that was acknowledged before `moment`.
    pub(in crate::server::service) async fn current(
        &self,
        slot: &Slot,
        moment: Instant,
    ) -> Result<Arc<Snapshot>, Error> {
        self.current_for(Urgency::Player, slot, moment).await
    }

    /// The same as of now, for a caller who reads many games and can wait for live ones.
    pub(in crate::server::service) async fn current_in_list(&self, id: GameId) -> Result<Arc<Snapshot>, Error> {
        self.current_for(Urgency::List, &self.cache.slot(id), Instant::now()).await
    }

    async fn current_for(&self, urgency: Urgency, slot: &Slot, moment: Instant) -> Result<Arc<Snapshot>, Error> {
        let usable = || if self.is_shared { slot.cached_since(moment) } else { slot.cached() };
        if let Some(snapshot) = usable() {
            return Ok(snapshot);
        }
        let locked = slot.lock().await?;
        // Whoever held the lock may have done the work.
        match usable() {
            Some(snapshot) => Ok(snapshot),
            None => self.refresh(urgency, &locked).await,
        }
    }

    /// The game as the store has it now.
    pub(in crate::server::service) async fn latest(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        match locked.slot.cached() {
            Some(snapshot) if !self.is_shared => Ok(snapshot),
            _ => self.refresh(Urgency::Player, locked).await,
        }
    }

    /// A game to decide a write on. Where instances take turns at it, a read costs less than a commit that fails.
    pub(in crate::server::service) async fn likely_latest(&self, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        match locked.slot.cached() {
            Some(snapshot) if !locked.slot.was_behind.load(Ordering::Relaxed) => Ok(snapshot),
            // Boxed, so that the usual write does not carry its size.
            _ => Box::pin(self.refresh(Urgency::Player, locked)).await,
        }
    }

    /// Catches up with the store.
    async fn refresh(&self, urgency: Urgency, locked: &Locked<'_>) -> Result<Arc<Snapshot>, Error> {
        loop {
            let (id, base, as_of) = (locked.slot.id, locked.slot.cached(), Instant::now());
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
            let snapshot = match (urgency, &base) {
                (Urgency::List, None) => {
                    let keys = self.keys.clone();
                    chores::run(move || Snapshot::from_log(id, None, log, &keys)).await
                }
                _ => Snapshot::from_log(id, base.as_deref(), log, &self.keys),
            };
            match snapshot {
                Ok(snapshot) => return Ok(locked.publish(self.with_grace(snapshot), as_of)),
                // The store may have been put back to a backup, so read it from the start.
                Err(_) if base.is_some() => locked.forget(),
                Err(error) => return Err(error),
            }
        }
    }
}
