//! Changing games: load, decide, commit, and try again after a lost race.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::cache::Locked;
use super::series::Admission;
use super::{Attempt, Error, Series, Service, Snapshot, Written, random};
use crate::game::{Event, Fact, Secret};
use crate::server::live::{self, Caller, Command, Decision, DrawRequest, GameId, JoinRequest, Setup};
use crate::server::store::{Position, StoreError};
use crate::table::Seat;
use crate::text::Entropy;
use crate::time::Timestamp;

/// Each lost race means that another write landed, so only a flood on one game can use these up.
pub(super) const MAX_TRIES: usize = 64;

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

/// A write that is decided and signed. The snapshot's tail holds its entries.
pub(super) struct Change {
    snapshot: Snapshot,
    events: Vec<Event>,
}

enum Plan {
    Commit(Box<Change>),
    Nothing,
    /// A returning guest has this seat already.
    Seated(Seat),
}

impl Snapshot {
    /// A change that leaves the log alone.
    pub(super) fn amended(&self, series: Series) -> Change {
        Change { snapshot: Self { tail: Vec::new(), ..self.clone() }.in_series(series), events: Vec::new() }
    }
}

impl Service {
    pub async fn create(self: &Arc<Self>, setup: Setup, attempt: Option<Attempt>) -> Result<Written, Error> {
        self.to_completion(move |service| async move {
            for _ in 0..MAX_TRIES {
                if let Some(written) = service.create_as(GameId::from_random(random()), &setup, None, attempt).await? {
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

    /// `None` means that the id or the idempotency key is in use.
    pub(super) async fn create_as(
        &self,
        id: GameId,
        setup: &Setup,
        series: Option<Series>,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let (slot, now) = (self.cache.slot(id), self.now());
        let Decision { game, private, events, entries, .. } = live::create(id, setup, Secret(random()), now);
        let snapshot = Snapshot {
            signature: self.keys.sign(&game),
            game,
            deadline: None,
            private,
            aside: series.as_ref().map(Series::to_aside).unwrap_or_default(),
            series: series.unwrap_or_default().into(),
            position: Position { order: self.next_order(now), game: id },
            listed: setup.listed,
            tail: entries,
        };
        self.commit(&slot.lock().await?, None, Change { snapshot, events }, attempt).await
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
            let rematch_of = service.latest(&locked).await.ok().and_then(|snapshot| snapshot.series.rematch_of);
            let deleted = service.store.delete(id, attempt.map(|attempt| attempt.memo(id, service.now(), None))).await;
            locked.forget();
            drop(locked);
            if let Some(earlier) = rematch_of.filter(|_| deleted.is_ok()) {
                service.unlink(earlier, id).await.ok();
            }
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
    pub(super) async fn to_completion<T, F>(self: &Arc<Self>, write: impl FnOnce(Arc<Self>) -> F) -> Result<T, Error>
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
        if let Ok(Plan::Commit(change)) = self.plan(&cached, request, token)
            && let Some(written) = self.commit(locked, Some(&cached), *change, attempt).await?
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
            let written = match self.plan(&before, request, token)? {
                Plan::Commit(change) => self.commit(locked, Some(&before), *change, attempt).await?,
                Plan::Nothing => Some(Written::unchanged(before)),
                Plan::Seated(seat) => Some(Written::unchanged(before).for_seat(Some(seat), &self.keys)),
            };
            if let Some(written) = written {
                return Ok(written);
            }
        }
        Err(Error::Overloaded)
    }

    fn plan(&self, before: &Snapshot, request: &Request, token: Option<&str>) -> Result<Plan, Error> {
        let (game, series) = (&before.game, &before.series);
        let caller = || self.keys.caller(game, token);
        let command = match request.clone() {
            Request::Draw(draw) => Command::Draw(caller()?, draw),
            Request::Join(join) => match series.admit(game, join, token, &self.keys)? {
                Admission::Join(join) => Command::Join(join),
                Admission::Seated(seat) => return Ok(Plan::Seated(seat)),
            },
            Request::Leave(seat) => match (caller()?, seat.and_then(|seat| series.released(game, seat))) {
                (Caller::Host, Some(released)) => return Ok(Plan::Commit(before.amended(released).into())),
                (caller, _) => Command::Leave(caller, seat),
            },
            Request::Start(entropy) => Command::Start(caller()?, entropy),
            Request::Abandon => Command::Abandon(caller()?),
            Request::TimeOut => Command::TimeOut,
            Request::AbandonIfIdleSince(moment) => Command::AbandonIfIdleSince(moment),
        };
        let decision = live::decide(game, before.private, &command, self.now());
        let Decision { game, private, events, entries, .. } =
            decision.map_err(|refusal| Error::refused(game, refusal))?;
        let Some(cause) = events.first() else { return Ok(Plan::Nothing) };
        let (signature, aside) = (self.keys.sign(&game), before.aside.clone());
        let mut snapshot =
            Snapshot { game, signature, private, series: series.clone(), aside, tail: entries, ..*before };
        if let Fact::Left(left) = &cause.fact
            && let Some(series) = series.without(left.seat)
        {
            snapshot = snapshot.in_series(series);
        }
        Ok(Plan::Commit(Change { snapshot, events }.into()))
    }

    /// Stores a change, and only then shows it. `None` means that another write came first.
    pub(super) async fn commit(
        &self,
        locked: &Locked<'_>,
        before: Option<&Snapshot>,
        Change { snapshot, events }: Change,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let snapshot = self.with_grace(snapshot);
        let memo = attempt.map(|attempt| attempt.memo(snapshot.id(), self.now(), Some(snapshot.reply(events.len()))));
        let (entries, as_of) = (snapshot.tail.clone(), Instant::now());
        let commit = snapshot.commit(before.map(Snapshot::basis), entries.clone(), Vec::from_iter(memo));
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
                Err(error.into())
            }
        }
    }

    fn next_order(&self, now: Timestamp) -> u64 {
        self.last_order.fetch_max(now.millis() * 1000, Ordering::Relaxed);
        self.last_order.fetch_add(1, Ordering::Relaxed)
    }
}
