//! Changing games: load, decide, commit, and try again after a lost race.

use std::sync::Arc;

use super::cache::{Locked, Slot};
use super::commit::{Change, MAX_TRIES};
use super::series::Admission;
use super::{Attempt, Error, Series, Service, Snapshot, Written};
use crate::game::Fact;
use crate::server::limits::{Client, Queue, SMALL_BYTES};
use crate::server::live::{Caller, Command, Decision, DrawRequest, GameId, JoinRequest, Refusal};
use crate::table::Seat;
use crate::text::Entropy;
use crate::time::Timestamp;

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

enum Plan {
    /// The request's own event. What follows from it is still to be added.
    Decided(Box<Decision>),
    /// A change that adds no event.
    Amend(Series),
    /// A returning guest has this seat already.
    Seated(Seat),
}

impl Service {
    /// The usual write is made at once. Any other goes to the queue for play: one to a game that is not in memory,
    /// one with a long run of dolls, a retry, or one that the game refuses.
    pub async fn write(
        self: &Arc<Self>,
        client: &Client,
        id: GameId,
        request: Request,
        token: Option<String>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        let token = match (&request, token) {
            // A guest may come with the token of any earlier game of the series.
            (Request::Join(_), Some(given)) => {
                Some(Box::pin(self.token_for_seat(client, id, &given)).await?.unwrap_or(given))
            }
            (_, token) => token,
        };
        self.to_completion(client, move |service, client| async move {
            let slot = service.cache.slot(id);
            if let Some(written) = service.write_at_once(&slot, &request, token.as_deref(), attempt).await? {
                return Ok(written);
            }
            let job =
                async move || service.write_on_latest(&slot.lock().await?, &request, token.as_deref(), attempt).await;
            // Boxed, so that the usual write does not carry its size.
            Box::pin(client.run(Queue::Play, job)).await?
        })
        .await
    }

    /// It takes one trip to the store, which refuses the write if the cache was behind or the key is used.
    async fn write_at_once(
        &self,
        slot: &Slot,
        request: &Request,
        token: Option<&str>,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let locked = slot.lock().await?;
        let write_on = async |before: Option<Arc<Snapshot>>| {
            let Some(before) = before else { return Ok(None) };
            let Ok(Plan::Decided(decision)) = self.plan(&before, request, token) else { return Ok(None) };
            let decision = decision.settled_within(SMALL_BYTES).filter(|decision| !decision.events.is_empty());
            let Some(decision) = decision else { return Ok(None) };
            self.commit_decision(&locked, &before, decision, attempt).await
        };
        // Where instances take turns at a game, a read costs less than a commit that fails.
        let written = if slot.was_behind() { None } else { write_on(slot.cached()).await? };
        if written.is_some() || !self.is_shared {
            return Ok(written);
        }
        write_on(Box::pin(self.catch_up(&locked, SMALL_BYTES)).await?).await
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
                Plan::Decided(decision) if decision.events.is_empty() => Some(Written::unchanged(before)),
                Plan::Decided(decision) => self.commit_decision(locked, &before, decision.settled(), attempt).await?,
                Plan::Amend(series) => self.commit(locked, Some(&before), before.amended(series), attempt).await?,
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
                    Some(released) => return Ok(Plan::Amend(released)),
                    None => Command::Leave(caller, seat),
                }
            }
            Request::Start(entropy) => Command::Start(caller()?, entropy),
            Request::Abandon => Command::Abandon(caller()?),
            Request::TimeOut => Command::TimeOut,
            Request::AbandonIfIdleSince(moment) => Command::AbandonIfIdleSince(moment),
        };
        match Decision::of_command(game, before.private, &command, self.now()) {
            Ok(decision) => Ok(Plan::Decided(decision.into())),
            Err(refusal) => Err(Error::refused(game, refusal)),
        }
    }

    /// `None` means that another write came first.
    async fn commit_decision(
        &self,
        locked: &Locked<'_>,
        before: &Snapshot,
        decision: Decision,
        attempt: Option<Attempt>,
    ) -> Result<Option<Written>, Error> {
        let Decision { game, private, events, entries, .. } = decision;
        let (signature, series, metadata) = (self.keys.sign(&game), before.series.clone(), before.metadata.clone());
        let mut snapshot = Snapshot { game, signature, private, series, metadata, tail: entries, ..*before };
        if let Some(Fact::Left(left)) = events.first().map(|cause| &cause.fact)
            && let Some(series) = before.series.after_leaving(left)
        {
            snapshot = snapshot.in_series(series);
        }
        self.commit(locked, Some(before), Change { snapshot, events, after: before.game.version }, attempt).await
    }
}
