//! What every write goes through: its permit, and its commit.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::cache::Locked;
use super::{Attempt, Error, Series, Service, Snapshot, Written};
use crate::game::Event;
use crate::server::limits::Client;
use crate::server::store::StoreError;

/// Each lost race means that another write landed, so only a flood on one game can use these up.
pub(super) const MAX_TRIES: usize = 64;
const MAX_REVISIONS: u32 = 2000;

/// A write that is decided and signed. The snapshot's tail holds its entries.
pub(super) struct Change {
    pub snapshot: Snapshot,
    pub events: Vec<Event>,
    /// The version that its reply's events come after. At 0 its memo is filed, as a creation's.
    pub after: u32,
}

impl Snapshot {
    /// A change that leaves the log alone.
    pub(super) fn amended(&self, series: Series) -> Change {
        Change {
            snapshot: Self { tail: Vec::new(), ..self.clone() }.in_series(series),
            events: Vec::new(),
            after: self.game.version,
        }
    }

    /// A change that only keeps the memo of a request that had nothing to do. `None` once the game has had so many
    /// that someone must be filling it with them.
    pub(super) fn noted(&self, after: u32) -> Option<Change> {
        (self.series.revision < MAX_REVISIONS).then(|| Change { after, ..self.amended(self.series.revised()) })
    }
}

impl Service {
    /// Runs a write as a task of its own. A caller who hangs up must not stop it between the store and the cache.
    pub(super) async fn to_completion<T, F>(
        self: &Arc<Self>,
        client: &Client,
        write: impl FnOnce(Arc<Self>, Client) -> F,
    ) -> Result<T, Error>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Error>> + Send + 'static,
    {
        let permit = self.writes.take(client.address, 1).ok_or(Error::Overloaded)?;
        if self.shutdown.is_cancelled() {
            return Err(Error::Overloaded);
        }
        // Boxed at once, so that it is not copied from task to task.
        let write = Box::pin(write(self.clone(), client.clone()));
        let task = tokio::spawn(async move {
            let _permit = permit;
            write.await
        });
        task.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string())))
    }

    /// Lets no more writes begin, ends the watchers and the upkeep, and waits for the writes in flight.
    pub async fn stop(&self) {
        self.shutdown.cancel();
        while self.writes.used() > 0 {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }

    /// Stores a change, and only then shows it. `None` means that another write came first.
    pub(super) async fn commit(
        &self,
        locked: &Locked<'_>,
        before: Option<&Snapshot>,
        Change { snapshot, events, after }: Change,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let snapshot = self.with_grace(snapshot);
        let memos = attempt.map(|attempt| attempt.memos(after, &snapshot, self.now())).unwrap_or_default();
        let (entries, as_of) = (snapshot.tail.clone(), Instant::now());
        let commit = snapshot.commit(before.map(Snapshot::basis), entries.clone(), memos);
        match self.store.commit(commit).await {
            Ok(()) => {
                self.events_written.fetch_add(events.len() as u64, Ordering::Relaxed);
                let before = before.filter(|_| events.len() > 1).map(|before| before.game.clone());
                Ok(Some(Written::new(before, locked.publish(snapshot, as_of), events, entries, &self.keys)))
            }
            Err(StoreError::Conflict) => Ok(None),
            Err(StoreError::Overloaded) => Err(Error::Overloaded),
            Err(error) => {
                locked.forget();
                if let StoreError::Unavailable(_) = error {
                    self.uptime.note_outage();
                }
                Err(error.into())
            }
        }
    }
}
