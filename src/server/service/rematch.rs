//! The next game at a table.
//!
//! A rematch takes three writes: the old game notes a random id, the new game is made, and the old one links to it.
//! Whoever races with them, or comes after a crash between them, finds the same id. A restored store picks another, so
//! the server never signs a second game under an id that players have receipts for.

use std::sync::Arc;

use serde_json::Value;

use super::cache::Locked;
use super::commit::MAX_TRIES;
use super::create::new_id;
use super::{Attempt, Error, Series, Service, Snapshot, Written};
use crate::game::{Draws, Players, Role, Seating};
use crate::json::Mistake;
use crate::server::limits::{Client, Queue};
use crate::server::live::{Caller, GameId, Refusal, Setup};

impl Service {
    /// The rematch of an ended game, with its host's token. It is made if there is none.
    /// `players` comes unread, since only the game's rules say how many it takes.
    pub async fn rematch(
        self: &Arc<Self>,
        client: &Client,
        id: GameId,
        players: Option<Value>,
        token: Option<String>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        self.to_completion(client, move |service, client| async move {
            let host = client.clone();
            client
                .run(Queue::Play, async move || {
                    service.find_or_make_rematch(&host, id, players, token.as_deref(), attempt).await
                })
                .await?
        })
        .await
    }

    async fn find_or_make_rematch(
        &self,
        client: &Client,
        id: GameId,
        players: Option<Value>,
        token: Option<&str>,
        attempt: Option<Attempt>,
    ) -> Result<Written, Error> {
        let slot = self.cache.slot(id);
        let locked = slot.lock().await?;
        let is_repeated = self.find_memo(None, attempt).await?.is_some();
        for _ in 0..MAX_TRIES {
            let ended = self.latest(&locked).await?;
            self.check_rematch(&ended, token)?;
            let players = players.as_ref().map(|players| read_players(players, &ended)).transpose()?;
            let step = self.step_towards_rematch(client, &locked, &ended, players.as_ref(), attempt);
            let Some(rematch) = step.await? else { continue };
            if players.is_some_and(|players| players.chairs() != rematch.game.created.seats) {
                return Err(Error::refused(&ended.game, Refusal::RematchExists));
            }
            if let Some(mut first) = self.first_reply(None, attempt).await? {
                first.is_repeated = is_repeated;
                return Ok(first);
            }
            let Some(note) = attempt.and(rematch.noted(0)) else {
                return Ok(Written::unchanged(rematch).for_seat(None, &self.keys));
            };
            self.commit(&self.cache.slot(rematch.id()).lock().await?, Some(&rematch), note, attempt).await?;
        }
        Err(Error::Overloaded)
    }

    /// Whoever learns of a rematch can join it, so that of an unlisted game is only for those who sat at this one.
    pub fn may_know_rematch(&self, snapshot: &Snapshot, token: Option<&str>) -> bool {
        let caller = || self.keys.caller(&snapshot.game, token).ok();
        let has_reservation = |token| snapshot.series.reservation_of(token, &self.keys).is_some();
        if snapshot.listed {
            true
        } else if snapshot.series.is_interrupted {
            // Any guest's token may have been cancelled after the backup.
            caller() == Some(Caller::Host)
        } else {
            caller().is_some() || token.is_some_and(has_reservation)
        }
    }

    fn check_rematch(&self, snapshot: &Snapshot, token: Option<&str>) -> Result<(), Error> {
        let game = &snapshot.game;
        match self.keys.caller(game, token)? {
            Caller::Guest(_) => Err(Error::refused(game, Refusal::HostOnly("ask for a rematch"))),
            Caller::Host if snapshot.is_over() => Ok(()),
            Caller::Host => Err(Error::refused(game, Refusal::NotEnded)),
        }
    }

    /// Tries the next write that is missing, and gives the rematch once none is.
    async fn step_towards_rematch(
        &self,
        client: &Client,
        locked: &Locked<'_>,
        ended: &Snapshot,
        players: Option<&Players>,
        attempt: Option<Attempt>,
    ) -> Result<Option<Arc<Snapshot>>, Error> {
        let (setup, series) = match players {
            Some(players) => (setup_for(players, ended), Series::after(ended.id())),
            None => (same_setup(ended), ended.series.next(ended.id(), &ended.game)),
        };
        let linked = ended.series.rematch;
        let Some(id) = linked.or(ended.series.planned) else {
            self.admit_game(client, &setup)?;
            let planning = ended.series.planning(new_id());
            self.commit(locked, Some(ended), ended.amended(planning), None).await?;
            return Ok(None);
        };
        match (self.load(id).await, linked) {
            (Ok(rematch), Some(_)) => return Ok(Some(rematch)),
            (Ok(_), None) => self.link(locked, ended, Some(id)).await?,
            (Err(Error::NoSuchGame), Some(_)) => self.link(locked, ended, None).await?,
            (Err(Error::NoSuchGame), None) => {
                self.store_game(self.begin_game(id, &setup).settled(), &setup, Some(series), attempt).await?;
            }
            (Err(error), _) => return Err(error),
        }
        Ok(None)
    }

    async fn link(&self, locked: &Locked<'_>, ended: &Snapshot, rematch: Option<GameId>) -> Result<(), Error> {
        self.commit(locked, Some(ended), ended.amended(ended.series.with_rematch(rematch)), None).await.map(drop)
    }
}

fn read_players(players: &Value, ended: &Snapshot) -> Result<Players, Mistake> {
    if ended.listed {
        let why = "this game is listed, so anyone could find its rematch and their names; create a new game for them";
        return Err(Mistake::new(why).at("players"));
    }
    Players::read(players, ended.game.rules()).map_err(|mistake| mistake.at("players"))
}

fn setup_for(players: &Players, ended: &Snapshot) -> Setup {
    let same = same_setup(ended);
    Setup {
        seating: Seating { players: players.clone(), first: None, ..same.seating },
        keep_seats: same.keep_seats || players.chairs().iter().any(|chair| chair.role == Role::Open),
        ..same
    }
}

fn same_setup(ended: &Snapshot) -> Setup {
    let created = &ended.game.created;
    Setup {
        seed: None,
        seating: Seating { rules: created.rules.clone(), players: Players::of(&created.seats), first: created.first },
        draws: Draws::default(),
        turn_seconds: created.turn_seconds,
        auto_start: ended.private.auto_start,
        auto_dolls: created.auto_dolls,
        keep_seats: created.keeps_seats(),
        listed: Some(ended.listed),
    }
}
