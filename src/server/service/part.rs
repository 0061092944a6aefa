//! Following a person, and not a token, from game to game of a series.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::snapshot::events;
use super::{Error, Service, Snapshot};
use crate::game::{Fact, Hash, LeftBy, Role};
use crate::server::limits::{Client, Queue};
use crate::server::live::GameId;
use crate::table::Seat;

/// How many games one request looks at in each direction.
const LONGEST_WALK: usize = 256;

/// What someone has to do with a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Each grant is what the token for this game is derived from.
    Host {
        grant: Hash,
    },
    Guest {
        seat: Seat,
        grant: Hash,
    },
    Reserved {
        seat: Seat,
        grant: Hash,
    },
    Out(Reason),
}

/// Why someone has no more part in a series: they `left` their seat, the host `freed` it, the table went on with other
/// players who `replaced` them, or a restore `interrupted` the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PartReason)]
pub enum Reason {
    Left,
    Freed,
    Replaced,
    Interrupted,
}

impl From<LeftBy> for Reason {
    fn from(by: LeftBy) -> Self {
        if by == LeftBy::Guest { Self::Left } else { Self::Freed }
    }
}

/// A person's place in a series.
pub struct Part {
    pub snapshot: Arc<Snapshot>,
    pub place: Place,
}

impl Part {
    fn new(snapshot: Arc<Snapshot>, place: Place) -> Self {
        // Any guest's token may have been cancelled after the backup.
        let is_void = snapshot.series.is_interrupted && matches!(place, Place::Guest { .. } | Place::Reserved { .. });
        Self { snapshot, place: if is_void { Place::Out(Reason::Interrupted) } else { place } }
    }

    pub fn grant(&self) -> Option<Hash> {
        match self.place {
            Place::Host { grant } | Place::Guest { grant, .. } | Place::Reserved { grant, .. } => Some(grant),
            Place::Out(_) => None,
        }
    }

    /// It changes with the game's id or status, or with the person's place, and not with a draw.
    pub fn tag(&self) -> String {
        let place = match self.place {
            Place::Host { .. } => "host".into(),
            Place::Guest { seat, .. } => format!("guest{seat}"),
            Place::Reserved { seat, .. } => format!("reserved{seat}"),
            Place::Out(_) => "none".into(),
        };
        format!("{}-{}-{place}", self.snapshot.id(), self.snapshot.game.status)
    }
}

impl Service {
    /// The newest part of the token's bearer. It waits for a part with another tag than `seen`, or than the first that
    /// it finds, until `patience` runs out.
    pub async fn part(
        self: &Arc<Self>,
        client: &Client,
        id: GameId,
        token: String,
        seen: Option<String>,
        patience: Duration,
    ) -> Result<Part, Error> {
        let give_up_at = tokio::time::Instant::now() + patience;
        let mut part = self.look_for_part(client, id, &token, None).await?;
        let seen = seen.unwrap_or_else(|| part.tag());
        while part.tag() == seen && !patience.is_zero() {
            let mut watcher = self.watch(part.snapshot.id(), 0, client.clone());
            let is_in_time = watcher.wait_for_seating(&part.snapshot, give_up_at).await?;
            part = self.look_for_part(client, id, &token, None).await?;
            if !is_in_time {
                break;
            }
        }
        Ok(part)
    }

    /// The token with which the bearer of an earlier one has a seat, or a claim to one, in this game.
    pub(super) async fn token_for_seat(
        self: &Arc<Self>,
        client: &Client,
        id: GameId,
        token: &str,
    ) -> Result<Option<String>, Error> {
        let part = match self.look_for_part(client, id, token, Some(id)).await {
            Err(Error::Stranger) => return Ok(None),
            found => found?,
        };
        let (Place::Guest { seat, .. } | Place::Reserved { seat, .. }) = part.place else { return Ok(None) };
        let reservation = part.snapshot.series.reservation_for(seat).filter(|_| part.snapshot.id() == id);
        Ok(reservation.map(|held| self.keys.token(held.grant)))
    }

    /// It goes no further than the game `until`.
    async fn look_for_part(
        self: &Arc<Self>,
        client: &Client,
        id: GameId,
        token: &str,
        until: Option<GameId>,
    ) -> Result<Part, Error> {
        let (service, token) = (self.clone(), token.to_owned());
        let walk = async move || service.walk_forward(service.walk_back(id, &token).await?, until).await;
        client.run(Queue::Play, walk).await?
    }

    /// To the game that knows the token.
    async fn walk_back(&self, id: GameId, token: &str) -> Result<Part, Error> {
        let asked = self.load(id).await?;
        let mut snapshot = asked.clone();
        for _ in 0..LONGEST_WALK {
            if let Some(place) = self.place_in(&snapshot, token) {
                return Ok(Part::new(snapshot, place));
            }
            let Some(earlier) = self.load_if_any(snapshot.series.rematch_of).await? else { break };
            snapshot = earlier;
        }
        let reason = self.why_cancelled(&asked, token).await?.ok_or(Error::Stranger)?;
        Ok(Part::new(asked, Place::Out(reason)))
    }

    async fn walk_forward(&self, mut part: Part, until: Option<GameId>) -> Result<Part, Error> {
        for _ in 0..LONGEST_WALK {
            let Some(grant) = part.grant().filter(|_| Some(part.snapshot.id()) != until) else { break };
            let Some(next) = self.load_if_any(part.snapshot.series.rematch).await? else { break };
            part = if let Place::Host { .. } = part.place {
                let grant = next.game.grants[0].1;
                Part::new(next, Place::Host { grant })
            } else if let Some(place) = carried_over(&next, |earlier| earlier == grant) {
                Part::new(next, place)
            } else if next.game.created.seats == part.snapshot.game.created.seats {
                Part::new(part.snapshot, Place::Out(Reason::Freed))
            } else {
                Part::new(part.snapshot, Place::Out(Reason::Replaced))
            };
        }
        Ok(part)
    }

    fn place_in(&self, snapshot: &Snapshot, token: &str) -> Option<Place> {
        let is_theirs = |grant| self.keys.grants(grant, token);
        match snapshot.game.grants.iter().find(|&&(_, grant)| is_theirs(grant)) {
            Some(&(None, grant)) => Some(Place::Host { grant }),
            Some(&(Some(seat), grant)) => Some(Place::Guest { seat, grant }),
            None => carried_over(snapshot, is_theirs),
        }
    }

    /// Only a log tells of a cancelled token. Reading one is costly, so this is done for one game and not for a series.
    async fn why_cancelled(&self, snapshot: &Snapshot, token: &str) -> Result<Option<Reason>, Error> {
        let guests_now = snapshot.game.grants.len() - 1;
        if snapshot.game.joins as usize == guests_now {
            return Ok(None);
        }
        let entries = self.stored_log(snapshot.id()).await?.entries;
        let mut own_seat = None;
        for (event, entry) in events(&entries, None)?.into_iter().zip(&entries) {
            match event.fact {
                Fact::Joined(joined) if self.keys.grants(entry.hash, token) => own_seat = Some(joined.seat),
                Fact::Left(left) if Some(left.seat) == own_seat => return Ok(Some(left.by.into())),
                _ => {}
            }
        }
        Ok(None)
    }

    /// `None` if there is no such game, or it has been erased.
    async fn load_if_any(&self, id: Option<GameId>) -> Result<Option<Arc<Snapshot>>, Error> {
        let Some(id) = id else { return Ok(None) };
        match self.load(id).await {
            Err(Error::NoSuchGame) => Ok(None),
            loaded => loaded.map(Some),
        }
    }
}

/// What has become, in a rematch, of the guest of the game before whose grant `is_theirs`.
fn carried_over(rematch: &Snapshot, is_theirs: impl Fn(Hash) -> bool) -> Option<Place> {
    let (game, series) = (&rematch.game, &rematch.series);
    if let Some(departure) = series.departures.iter().find(|departure| is_theirs(departure.grant)) {
        return Some(Place::Out(departure.by.into()));
    }
    let held = series.reservations.iter().find(|held| is_theirs(held.grant))?;
    if game.role(held.seat) == Some(Role::Open) {
        return Some(Place::Reserved { seat: held.seat, grant: held.grant });
    }
    // Nobody else can take a reserved seat, and leaving it ends the reservation.
    let &(_, grant) = game.grants.iter().find(|&&(seat, _)| seat == Some(held.seat))?;
    Some(Place::Guest { seat: held.seat, grant })
}
