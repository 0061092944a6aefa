//! Changing games: load, decide, commit, and try again after a lost race.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::cache::Locked;
use super::{Attempt, Error, Keys, Service, Snapshot, random};
use crate::cards::CardNumber;
use crate::game::{self, Command, Decision, DrawRequest, Entry, Event, Fact, GameId, JoinRequest, Secret, Setup};
use crate::store::{Position, StoreError};
use crate::table::Seat;
use crate::text::Entropy;
use crate::time::Timestamp;

/// Each lost race means that another write landed, so only a flood on one game can use these up.
const MAX_TRIES: usize = 64;

/// A command whose caller is still only a token.
#[derive(Clone, Debug)]
pub enum Request {
    Draw(DrawRequest),
    Join(JoinRequest),
    Leave(Option<u32>),
    Start(Option<Entropy>),
    Abandon,
    TimeOut,
    AbandonIfIdleSince(Timestamp),
}

/// A write that is on disk.
#[derive(Debug)]
pub struct Written {
    pub snapshot: Arc<Snapshot>,
    pub entries: Vec<Entry>,
    pub cards: Vec<CardNumber>,
    /// The token that a creation or a join gives.
    pub token: Option<String>,
    /// The seat that a join took.
    pub seat: Option<Seat>,
}

impl Written {
    pub fn new(snapshot: Arc<Snapshot>, events: &[Event], entries: Vec<Entry>, keys: &Keys) -> Self {
        let mut written = Self { snapshot, entries, cards: Vec::new(), token: None, seat: None };
        for (event, entry) in events.iter().zip(&written.entries) {
            match &event.fact {
                Fact::Created(_) => written.token = Some(keys.token(entry.hash)),
                Fact::Joined(joined) => {
                    (written.token, written.seat) = (Some(keys.token(entry.hash)), Some(joined.seat))
                }
                Fact::Drew(drew) => written.cards.push(drew.play.card),
                _ => {}
            }
        }
        written
    }
}

impl Service {
    pub async fn create(self: &Arc<Self>, setup: Setup, attempt: Option<Attempt>) -> Result<Written, Error> {
        self.to_completion(move |service| async move {
            for _ in 0..MAX_TRIES {
                let (id, now) = (GameId::from_random(random()), service.now());
                let slot = service.cache.slot(id);
                let position = Position { order: service.next_order(now), game: id };
                let decision = game::create(id, &setup, Secret(random()), now);
                if let Some(written) =
                    service.commit(&slot.lock().await?, decision, position, setup.listed, attempt).await?
                {
                    return Ok(written);
                }
                if let Some(first) = service.first_reply(None, attempt).await? {
                    return Ok(first);
                }
            }
            Err(Error::Overloaded)
        })
        .await
    }

    pub async fn write(
        self: &Arc<Self>,
        id: GameId,
        request: Request,
        token: Option<String>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        self.to_completion(move |service| async move {
            let slot = service.cache.slot(id);
            service.write_locked(&slot.lock().await?, &request, token.as_deref(), attempt).await
        })
        .await
    }

    pub async fn delete(self: &Arc<Self>, id: GameId, attempt: Option<Attempt>) -> Result<(), Error> {
        self.to_completion(move |service| async move {
            let slot = service.cache.slot(id);
            let locked = slot.lock().await?;
            let deleted = service.store.delete(id, attempt.map(|attempt| attempt.memo(id, service.now(), None))).await;
            locked.forget();
            match deleted {
                Err(StoreError::Conflict) if service.has_deleted(attempt).await? => Ok(()),
                Err(StoreError::Conflict) => Err(Error::NoSuchGame),
                deleted => Ok(deleted?),
            }
        })
        .await
    }

    /// Runs a write as a task of its own. A caller who hangs up must not stop it between the
    /// store and the cache.
    async fn to_completion<T, F>(self: &Arc<Self>, write: impl FnOnce(Arc<Self>) -> F) -> Result<T, Error>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Error>> + Send + 'static,
    {
        let permit = self.writes.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?;
        // Boxed at once, so that it is not copied from task to task.
        let write = Box::pin(write(self.clone()));
        let task = tokio::spawn(async move {
            let _permit = permit;
            write.await
        });
        task.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string())))
    }

    /// Waits for the writes in flight, and lets no more begin.
    pub async fn finish_writes(&self) {
        if let Ok(permits) = self.writes.acquire_many(self.capacity.writes as u32).await {
            permits.forget();
        }
    }

    /// The usual write takes one trip to the store, which refuses it if the cache was behind or the key is used.
    async fn write_locked(
        &self,
        locked: &Locked<'_>,
        request: &Request,
        token: Option<&str>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        let cached = self.likely_latest(locked).await?;
        if let Ok(decision) = self.decide(&cached, request, token)
            && !decision.entries.is_empty()
            && let Some(written) = self.commit(locked, decision, cached.position, cached.listed, attempt).await?
        {
            return Ok(written);
        }
        // Boxed, so that the usual write does not carry its size.
        Box::pin(self.write_on_latest(locked, request, token, attempt)).await
    }

    async fn write_on_latest(
        &self,
        locked: &Locked<'_>,
        request: &Request,
        token: Option<&str>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        for _ in 0..MAX_TRIES {
            let before = self.latest(locked).await?;
            // After the load: if `before` holds this very request, its memo is there to be found.
            if let Some(first) = self.first_reply(Some(locked.slot.id), attempt).await? {
                return Ok(first);
            }
            let decision = self.decide(&before, request, token)?;
            if decision.entries.is_empty() {
                return Ok(Written::new(before, &[], Vec::new(), &self.keys));
            }
            if let Some(written) = self.commit(locked, decision, before.position, before.listed, attempt).await? {
                return Ok(written);
            }
        }
        Err(Error::Overloaded)
    }

    fn decide(&self, before: &Snapshot, request: &Request, token: Option<&str>) -> Result<Decision, Error> {
        let game = &before.game;
        let caller = || self.keys.caller(game, token);
        let command = match request.clone() {
            Request::Draw(draw) => Command::Draw(caller()?, draw),
            Request::Join(join) => Command::Join(join),
            Request::Leave(seat) => Command::Leave(caller()?, seat),
            Request::Start(entropy) => Command::Start(caller()?, entropy),
            Request::Abandon => Command::Abandon(caller()?),
            Request::TimeOut => Command::TimeOut,
            Request::AbandonIfIdleSince(moment) => Command::AbandonIfIdleSince(moment),
        };
        game::decide(game, before.private, &command, self.now()).map_err(|refusal| Error::Refused {
            refusal,
            version: game.version,
            table: game.in_play().map(|table| Box::new(table.view())),
        })
    }

    /// Signs and stores a decision, and only then shows it. `None` means that another write came first.
    async fn commit(
        &self,
        locked: &Locked<'_>,
        decision: Decision,
        position: Position,
        listed: bool,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let Decision { game, private, events, entries, .. } = decision;
        // The decision was made on the cached game, which cannot change while it is locked.
        let (before, signature) = (locked.slot.cached(), self.keys.sign(&game));
        let snapshot = self.with_grace(Snapshot {
            game,
            signature,
            deadline: None,
            private,
            aside: before.as_ref().map(|before| before.aside.clone()).unwrap_or_default(),
            position,
            listed,
            tail: entries.clone(),
        });
        let memo = attempt.map(|attempt| attempt.memo(position.game, self.now(), Some(snapshot.reply(events.len()))));
        let (previous, as_of) = (before.map(|before| before.basis()), Instant::now());
        match self.store.commit(snapshot.commit(previous, entries.clone(), Vec::from_iter(memo))).await {
            Ok(()) => {
                self.events_written.fetch_add(events.len() as u64, Ordering::Relaxed);
                Ok(Some(Written::new(locked.publish(snapshot, as_of), &events, entries, &self.keys)))
            }
            Err(StoreError::Conflict) => Ok(None),
            Err(StoreError::Overloaded) => Err(Error::Overloaded),
            Err(error) => {
                locked.forget();
                Err(error.into())
            }
        }
    }

    fn next_order(&self, now: Timestamp) -> u64 {
        self.last_order.fetch_max(now.millis() * 1000, Ordering::Relaxed);
        self.last_order.fetch_add(1, Ordering::Relaxed)
    }
}
