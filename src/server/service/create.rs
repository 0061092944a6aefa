//! Making games.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::commit::{Change, MAX_TRIES};
use super::{Attempt, Error, Series, Service, Snapshot, Written, random};
use crate::game::Secret;
use crate::server::limits::{Client, Queue, SMALL_BYTES};
use crate::server::live::{Decision, GameId, Setup};
use crate::server::store::{DiskSpace, Position};
use crate::time::Timestamp;

impl Service {
    /// An ordinary game is made at once. A large one, or a retry, goes to the queue for play.
    pub async fn create(
        self: &Arc<Self>,
        client: &Client,
        setup: Setup,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        self.to_completion(client, move |service, client| async move {
            let admission = service.admit_game(&client, &setup);
            if admission.is_ok()
                && let Some(decision) = service.begin_game(new_id(), &setup).settled_within(SMALL_BYTES)
                && let Some(written) = service.store_game(decision, &setup, None, attempt).await?
            {
                return Ok(written);
            }
            client.run(Queue::Play, async move || service.create_or_repeat(&setup, admission, attempt).await).await?
        })
        .await
    }

    /// A retry gets its first reply even if a new game would be refused.
    async fn create_or_repeat(
        &self,
        setup: &Setup,
        admission: Result<(), Error>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        if let Err(refusal) = admission {
            return self.first_reply(None, attempt).await?.ok_or(refusal);
        }
        for _ in 0..MAX_TRIES {
            if let Some(first) = self.first_reply(None, attempt).await? {
                return Ok(first);
            }
            if let Some(written) =
                self.store_game(self.begin_game(new_id(), setup).settled(), setup, None, attempt).await?
            {
                return Ok(written);
            }
        }
        Err(Error::Overloaded)
    }

    /// Sees that the disk and the client's allowance have room for the whole game.
    pub(super) fn admit_game(&self, client: &Client, setup: &Setup) -> Result<(), Error> {
        if self.store.disk_space().is_some_and(DiskSpace::is_nearly_full) {
            return Err(Error::DiskNearlyFull);
        }
        Ok(client.count_storage(setup.seating.most_log_bytes())?)
    }

    pub(super) fn begin_game(&self, id: GameId, setup: &Setup) -> Decision {
        Decision::of_creation(id, setup, Secret(random()), self.now())
    }

    /// `None` means that the id or the idempotency key is in use.
    pub(super) async fn store_game(
        &self,
        decision: Decision,
        setup: &Setup,
        series: Option<Series>,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let Decision { game, private, events, entries, .. } = decision;
        let id = GameId::parse(&game.created.game).expect("this server gave the game its id");
        let snapshot = Snapshot {
            signature: self.keys.sign(&game),
            position: Position { order: self.next_order(game.created_at), game: id },
            game,
            deadline: None,
            private,
            metadata: series.as_ref().map(Series::to_metadata).unwrap_or_default(),
            series: series.unwrap_or_default().into(),
            listed: setup.is_listed(),
            tail: entries,
        };
        let slot = self.cache.slot(id);
        self.commit(&slot.lock().await?, None, Change { snapshot, events, after: 0 }, attempt).await
    }

    fn next_order(&self, now: Timestamp) -> u64 {
        self.last_order.fetch_max(now.millis() * 1000, Ordering::Relaxed);
        self.last_order.fetch_add(1, Ordering::Relaxed)
    }
}

pub(super) fn new_id() -> GameId {
    GameId::from_random(random())
}
