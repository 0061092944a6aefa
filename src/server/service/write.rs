//! Changing games: load, decide, commit, and try again after a lost race.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::cache::Locked;
use super::series::Admission;
use super::{Attempt, Error, Series, Service, Snapshot, Written, random};
use crate::game::{Event, Fact, Secret};
use crate::server::background;
use crate::server::live::{self, Caller, Command, Decision, DrawRequest, GameId, JoinRequest, Refusal, Setup};
use crate::server::store::{Position, StoreError};
use crate::table::Seat;
use crate::text::Entropy;
use crate::time::Timestamp;

/// Each lost race means that another write landed, so only a flood on one game can use these up.
pub(super) const MAX_TRIES: usize = 64;

const MAX_REVISIONS: u32 = 2000;

/// A command whose caller is still only a token.
#[derive(Clone, Debug)]
pub enum Request {
    Draw(DrawRequest),
    Join(JoinRequest),
    Leave { seat: Option<u32>, expected_version: Option<u32> },
    Start(Option<Entropy>),
    Abandon,
    TimeOut,
    AbandonIfIdleSince(Timestamp),
}

/// A write that is decided and signed. The snapshot's tail holds its entries.
pub(super) struct Change {
    snapshot: Snapshot,
    events: Vec<Event>,
    /// The version that its reply's events come after. At 0 its memo is filed, as a creation's.
    after: u32,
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
        let now = self.now();
        let decision = live::create(id, setup, Secret(random()), now);
        decision.check_whole()?;
        let (slot, Decision { game, private, events, entries, .. }) = (self.cache.slot(id), decision);
        let snapshot = Snapshot {
            signature: self.keys.sign(&game),
            game,
            deadline: None,
            private,
            metadata: series.as_ref().map(Series::to_metadata).unwrap_or_default(),
            series: series.unwrap_or_default().into(),
            position: Position { order: self.next_order(now), game: id },
            listed: setup.is_listed(),
            tail: entries,
        };
        self.commit(&slot.lock().await?, None, Change { snapshot, events, after: 0 }, attempt).await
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

    /// Runs a write as a task of its own. A caller who hangs up must not stop it between the
    /// store and the cache. Nothing stops a job in the background.
    pub(super) async fn to_completion<T, F>(self: &Arc<Self>, write: impl FnOnce(Arc<Self>) -> F) -> Result<T, Error>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Error>> + Send + 'static,
    {
        let permit = self.writes.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?;
        if background::is_this_thread() {
            return write(self.clone()).await;
        }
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
        let written = match self.plan(&cached, request, token) {
            Ok(Plan::Commit(change)) => self.commit(locked, Some(&cached), *change, attempt).await?,
            Err(error @ Error::TooLong(_)) => return Err(error),
            _ => None,
        };
        if let Some(written) = written {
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
                return Ok(match (request, token) {
                    (Request::Join(_), Some(token)) if first.entries.is_empty() => self.seated_before(first, token)?,
                    _ => first,
                });
            }
            let written = match self.plan(&before, request, token)? {
                Plan::Commit(change) => self.commit(locked, Some(&before), *change, attempt).await?,
                Plan::Nothing => Some(Written::unchanged(before)),
                Plan::Seated(seat) => {
                    let written = match attempt.and(before.noted(before.game.version)) {
                        Some(change) => self.commit(locked, Some(&before), change, attempt).await?,
                        None => Some(Written::unchanged(before)),
                    };
                    written.map(|written| written.for_seat(Some(seat), &self.keys))
                }
            };
            if let Some(written) = written {
                return Ok(written);
            }
        }
        Err(Error::Overloaded)
    }

    /// The first reply to a claim of a seat that its guest already had, unless they have left it since.
    fn seated_before(&self, first: Written, token: &str) -> Result<Written, Error> {
        let seat = first.snapshot.series.reservation_of(token, &self.keys).ok_or(Error::NoReservation)?.seat;
        Ok(first.for_seat(Some(seat), &self.keys))
    }

    fn plan(&self, before: &Snapshot, request: &Request, token: Option<&str>) -> Result<Plan, Error> {
        before.refuse_if_interrupted()?;
        let (game, series) = (&before.game, &before.series);
        let caller = || self.keys.caller(game, token);
        let command = match request.clone() {
            Request::Draw(draw) => Command::Draw(caller()?, draw),
            Request::Join(join) => match series.admit(game, join, token, &self.keys)? {
                Admission::Join(join) => Command::Join(join),
                Admission::Claim(join) => Command::Claim(join),
                Admission::Seated(seat) => return Ok(Plan::Seated(seat)),
            },
            Request::Leave { seat, expected_version } => {
                let caller = caller()?;
                if let Some(expected) = expected_version.filter(|&expected| expected != game.version) {
                    return Err(Error::refused(game, Refusal::VersionConflict { expected, actual: game.version }));
                }
                match seat.and_then(|seat| series.released(game, seat)).filter(|_| caller == Caller::Host) {
                    Some(released) => return Ok(Plan::Commit(before.amended(released).into())),
                    None => Command::Leave(caller, seat),
                }
            }
            Request::Start(entropy) => Command::Start(caller()?, entropy),
            Request::Abandon => Command::Abandon(caller()?),
            Request::TimeOut => Command::TimeOut,
            Request::AbandonIfIdleSince(moment) => Command::AbandonIfIdleSince(moment),
        };
        let decision = live::decide(game, before.private, &command, self.now());
        let decision = decision.map_err(|refusal| Error::refused(game, refusal))?;
        decision.check_whole()?;
        let Decision { game, private, events, entries, .. } = decision;
        let Some(cause) = events.first() else { return Ok(Plan::Nothing) };
        let (signature, metadata) = (self.keys.sign(&game), before.metadata.clone());
        let mut snapshot =
            Snapshot { game, signature, private, series: series.clone(), metadata, tail: entries, ..*before };
        if let Fact::Left(left) = &cause.fact
            && let Some(series) = series.without(left.seat)
        {
            snapshot = snapshot.in_series(series);
        }
        Ok(Plan::Commit(Change { snapshot, events, after: before.game.version }.into()))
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
                    self.uptime.interrupt();
                }
                Err(error.into())
            }
        }
    }

    fn next_order(&self, now: Timestamp) -> u64 {
        self.last_order.fetch_max(now.millis() * 1000, Ordering::Relaxed);
        self.last_order.fetch_add(1, Ordering::Relaxed)
    }
}
