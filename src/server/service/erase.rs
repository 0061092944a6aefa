//! Erasing a game, and what the other games of its series keep of it.
//!
//! Those go first, so that an erasure that fails on the way can be asked for again.

use std::sync::Arc;

use super::commit::MAX_TRIES;
use super::{Attempt, Error, Series, Service, Snapshot};
use crate::server::limits::{Client, Queue};
use crate::server::live::GameId;
use crate::server::store::StoreError;

impl Service {
    /// Says whether this very request had erased it before.
    pub async fn delete(
        self: &Arc<Self>,
        client: &Client,
        id: GameId,
        attempt: Option<Attempt>,
    ) -> Result<bool, Error> {
        self.to_completion(client, move |service, client| async move {
            client.run(Queue::Heavy, async move || service.erase(id, attempt).await).await?
        })
        .await
    }

    async fn erase(&self, id: GameId, attempt: Option<Attempt>) -> Result<bool, Error> {
        if self.find_memo(None, attempt).await?.is_some() {
            return Ok(true);
        }
        if let Some(doomed) = readable(self.load(id).await)?
            && let Some(earlier) = doomed.series.rematch_of
        {
            let unlinked = |it: &Snapshot| {
                [it.series.rematch, it.series.planned]
                    .contains(&Some(id))
                    .then(|| it.series.forgetting(earlier, &it.game, &doomed.series))
            };
            self.amend(earlier, unlinked).await?;
        }
        let slot = self.cache.slot(id);
        let locked = slot.lock().await?;
        if let Some(doomed) = readable(self.latest(&locked).await)? {
            let (grants, mut later) = (doomed.series.handed_on(&doomed.game), doomed.series.rematch);
            while let Some(game) = later {
                let amended = self.amend(game, |it| it.series.erasing(&it.game, &grants)).await?;
                later = amended.and_then(|amended| amended.series.rematch);
            }
        }
        let deleted = self.store.delete(id, attempt.map(|it| it.of_deletion(id, self.now()))).await;
        locked.forget();
        match deleted {
            Err(StoreError::Conflict) => self.find_memo(None, attempt).await?.map(|_| true).ok_or(Error::NoSuchGame),
            deleted => Ok(deleted.map(|()| false)?),
        }
    }

    /// Makes the change to a game's series that `change` asks for, if any, and gives the game unless it is gone.
    async fn amend(
        &self,
        id: GameId,
        change: impl Fn(&Snapshot) -> Option<Series>,
    ) -> Result<Option<Arc<Snapshot>>, Error> {
        let slot = self.cache.slot(id);
        let locked = slot.lock().await?;
        for _ in 0..MAX_TRIES {
            let Some(before) = readable(self.latest(&locked).await)? else { return Ok(None) };
            let Some(series) = change(&before) else { return Ok(Some(before)) };
            if let Some(written) = self.commit(&locked, Some(&before), before.amended(series), None).await? {
                return Ok(Some(written.snapshot));
            }
        }
        Err(Error::Overloaded)
    }
}

/// A game that is gone or damaged must not keep another from being erased.
fn readable(game: Result<Arc<Snapshot>, Error>) -> Result<Option<Arc<Snapshot>>, Error> {
    match game {
        Err(Error::NoSuchGame | Error::Damaged(_)) => Ok(None),
        other => other.map(Some),
    }
}
