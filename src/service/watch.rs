//! Following a game: the one loop behind event streams and long polls.
//!
//! A watcher is only a `seq` in the log. Nothing is queued for it, so a slow one costs nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, broadcast, watch};

use super::cache::{Known, Slot};
use super::{Error, Service};
use crate::game::{Entry, GameId, Status};

/// With a shared store, how long a lost wake-up can keep a watcher waiting.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub struct Watcher {
    service: Arc<Service>,
    slot: Arc<Slot>,
    wake_up: watch::Receiver<Option<Known>>,
    /// The last seq delivered.
    pub after: u32,
    /// The first reading must be no older than the request.
    fresh_since: Option<Instant>,
    permit: Option<OwnedSemaphorePermit>,
}

/// The entries that came next, and where the game stands.
pub struct News {
    pub entries: Vec<Entry>,
    pub version: u32,
    pub status: Status,
}

impl Service {
    pub fn watch(self: &Arc<Self>, id: GameId, after: u32) -> Watcher {
        let slot = self.cache.slot(id);
        Watcher {
            service: self.clone(),
            wake_up: slot.subscribe(),
            slot,
            after,
            fresh_since: Some(Instant::now()),
            permit: None,
        }
    }

    /// Passes other instances' word of their writes to the watchers here.
    pub(super) async fn relay_changes(&self) {
        let Some(mut changes) = self.store.changes() else { return };
        loop {
            match changes.recv().await {
                Ok((id, version)) => self.cache.hear_of(id, version),
                Err(broadcast::error::RecvError::Lagged(_)) => {}
                Err(broadcast::error::RecvError::Closed) => return,
            }
        }
    }
}

impl Watcher {
    /// Counts this watcher among those who wait, unless it is counted already.
    pub fn admit(&mut self) -> Result<(), Error> {
        if self.permit.is_none() {
            self.permit = Some(self.service.watchers.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?);
        }
        Ok(())
    }

    pub fn is_shutting_down(&self) -> bool {
        self.service.shutdown.is_cancelled()
    }

    /// Up to `limit` new entries. With none, it waits for one until `patience` runs out, the game
    /// ends or the server shuts down.
    pub async fn next(&mut self, limit: usize, patience: Duration) -> Result<News, Error> {
        let give_up_at = tokio::time::Instant::now() + patience;
        loop {
            self.wake_up.mark_unchanged();
            let news = self.read(limit).await?;
            let now = tokio::time::Instant::now();
            if !news.entries.is_empty() || news.status.has_ended() || now >= give_up_at || self.is_shutting_down() {
                return Ok(news);
            }
            self.admit()?;
            let look_again_at = if self.service.is_shared { give_up_at.min(now + POLL_INTERVAL) } else { give_up_at };
            tokio::select! {
                _ = self.wake_up.changed() => {}
                () = tokio::time::sleep_until(look_again_at) => {}
                () = self.service.shutdown.cancelled() => {}
            }
        }
    }

    async fn read(&mut self, limit: usize) -> Result<News, Error> {
        let now = Instant::now();
        let moment = self.fresh_since.take().or(now.checked_sub(POLL_INTERVAL / 2)).unwrap_or(now);
        let snapshot = self.service.current(&self.slot, moment).await?;
        let (version, status) = (snapshot.game.version, snapshot.game.status);
        let count = limit.min(version.saturating_sub(self.after) as usize);
        let entries = match snapshot.entries_after(self.after) {
            Some(entries) => entries[..count].to_vec(),
            None => {
                let log = self.service.store.read(self.slot.id, self.after).await?.ok_or(Error::NoSuchGame)?;
                log.entries.into_iter().take(count).collect()
            }
        };
        self.after += entries.len() as u32;
        Ok(News { entries, version, status })
    }
}
