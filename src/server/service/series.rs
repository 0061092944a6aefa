//! What is kept outside a game's signed log: its place in a series of rematches, and whether a restore interrupted it.

use std::sync::Arc;

use serde::Serialize;

use super::{Error, Keys};
use crate::game::{Chair, Game, Hash, Left, LeftBy, Role};
use crate::json::{self, FromJson};
use crate::server::live::{GameId, JoinRequest, Refusal};
use crate::table::Seat;
use crate::text::Name;

json::input! {
    #[derive(Clone, Debug, Default, Serialize)]
    pub struct Series {
        /// Counts the changes, so that of two copies the newer is known.
        pub revision: u32,
        pub rematch: Option<GameId> = None,
        pub rematch_of: Option<GameId> = None,
        /// One stays while its guest sits there, so that a claim can be repeated.
        pub reservations: Vec<Reservation>,
        /// The guests of the game before who took their seat in this one, and lost it.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub departures: Vec<Departure> = Vec::new(),
        /// The grants of the guests who lost their seat in a rematch that was then erased.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        released: Vec<Hash> = Vec::new(),
        /// The id of a rematch that is being made.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub planned: Option<GameId> = None,
        /// It was unfinished in a backup, so the server may have signed more of it than the store has.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        pub is_interrupted: bool = false,
    }
}

json::input! {
    #[derive(Clone, Debug, Serialize)]
    pub struct Reservation {
        pub seat: Seat,
        pub name: Name,
        /// What the guest's earlier token was derived from. It outlives the earlier game.
        pub grant: Hash,
    }
}

json::input! {
    #[derive(Clone, Debug, Serialize)]
    pub struct Departure {
        /// That of the reservation.
        pub grant: Hash,
        pub by: LeftBy,
    }
}

/// What a series makes of a request to join.
pub(super) enum Admission {
    Join(JoinRequest),
    Claim(JoinRequest),
    /// The guest has claimed the seat before.
    Seated(Seat),
}

impl Series {
    /// A game that is in no series has empty metadata.
    pub(super) fn from_metadata(metadata: &str) -> Result<Self, Error> {
        if metadata.is_empty() {
            return Ok(Self::default());
        }
        Self::from_json(&json::parse(metadata.as_bytes()).unwrap_or_default())
            .map_err(|mistake| Error::Damaged(format!("what is kept beside its log cannot be read: {mistake}")))
    }

    pub(super) fn to_metadata(&self) -> Arc<str> {
        json::compact(self).into()
    }

    /// That of the rematch of `game`. A guest who sat this game out keeps their seat too.
    pub fn next(&self, id: GameId, game: &Game) -> Self {
        // Any guest's token may have been cancelled after the backup.
        if self.is_interrupted {
            return Self::after(id);
        }
        let guests = game.grants.iter().filter_map(|&(seat, grant)| {
            Some(Reservation { seat: seat?, name: game.seats[seat?.index()].name.clone()?, grant })
        });
        let mut reservations: Vec<_> = guests.chain(self.unclaimed(game).cloned()).collect();
        reservations.retain(|reservation| !self.released.contains(&reservation.grant));
        reservations.sort_by_key(|reservation| reservation.seat);
        Self { reservations, ..Self::after(id) }
    }

    /// That of a rematch in which no seat is reserved.
    pub(super) fn after(id: GameId) -> Self {
        Self { revision: 1, rematch_of: Some(id), ..Self::default() }
    }

    pub(super) fn revised(&self) -> Self {
        Self { revision: self.revision.saturating_add(1), ..self.clone() }
    }

    pub(super) fn with_rematch(&self, rematch: Option<GameId>) -> Self {
        Self { rematch, planned: None, ..self.revised() }
    }

    pub(super) fn planning(&self, rematch: GameId) -> Self {
        Self { planned: Some(rematch), ..self.revised() }
    }

    /// As a restore leaves it. Its planned rematch may have been made since, and the server must not make another
    /// under that id. The revision stays, so that the export which it came from is still known to be as new.
    pub(super) fn restored(&self, is_unfinished: bool) -> Self {
        Self { is_interrupted: is_unfinished, planned: None, ..self.clone() }
    }

    /// Without its rematch, which is being erased. Whoever lost their seat there gets none in the next.
    pub(super) fn forgetting(&self, id: GameId, game: &Game, rematch: &Self) -> Self {
        let mut series = self.with_rematch(None);
        let offered = self.next(id, game).reservations.into_iter().map(|reservation| reservation.grant);
        series.released.extend(offered.filter(|&grant| rematch.reservations.iter().all(|kept| kept.grant != grant)));
        series
    }

    /// The grants of all whom `game` may have handed on to its rematch.
    pub(super) fn handed_on(&self, game: &Game) -> Vec<Hash> {
        game.grants.iter().map(|&(_, grant)| grant).chain(self.unclaimed(game).map(|held| held.grant)).collect()
    }

    /// With nothing of these grants' guests that its own log does not have. `None` if it has no reservation of theirs.
    pub(super) fn erasing(&self, game: &Game, grants: &[Hash]) -> Option<Self> {
        self.reservations.iter().find(|held| grants.contains(&held.grant))?;
        let mut series = self.revised();
        series.reservations.retain_mut(|held| match game.seats.get(held.seat.index()) {
            _ if !grants.contains(&held.grant) => true,
            Some(Chair { role: Role::Guest, name: Some(name) }) => {
                held.name = name.clone();
                true
            }
            _ => false,
        });
        Some(series)
    }

    pub(super) fn reservation_of(&self, token: &str, keys: &Keys) -> Option<&Reservation> {
        self.reservations.iter().find(|held| keys.grants(held.grant, token))
    }

    pub(super) fn reservation_for(&self, seat: Seat) -> Option<&Reservation> {
        self.reservations.iter().find(|held| held.seat == seat)
    }

    /// `None` unless the guest who left had claimed a reservation.
    pub(super) fn after_leaving(&self, left: &Left) -> Option<Self> {
        let grant = self.reservation_for(left.seat)?.grant;
        let mut series = self.without(left.seat)?;
        series.departures.push(Departure { grant, by: left.by });
        Some(series)
    }

    /// `None` if the seat has no reservation.
    fn without(&self, seat: Seat) -> Option<Self> {
        let index = self.reservations.iter().position(|reservation| reservation.seat == seat)?;
        let mut series = self.revised();
        series.reservations.remove(index);
        Some(series)
    }

    /// `None` unless this seat is still being held for someone.
    pub(super) fn released(&self, game: &Game, seat: u32) -> Option<Self> {
        let held = self.unclaimed(game).find(|held| u32::from(held.seat.get()) == seat);
        self.without(held.filter(|_| !game.status.has_ended())?.seat)
    }

    /// As it was while the game could still be written to.
    pub(super) fn before_the_end(&self) -> Self {
        Self { rematch: None, ..self.clone() }
    }

    pub fn unclaimed(&self, game: &Game) -> impl Iterator<Item = &Reservation> {
        self.reservations.iter().filter(|reservation| game.role(reservation.seat) == Some(Role::Open))
    }

    /// Steers a returning guest to their seat, and anyone else away from it.
    pub(super) fn admit(
        &self,
        game: &Game,
        request: JoinRequest,
        token: Option<&str>,
        keys: &Keys,
    ) -> Result<Admission, Error> {
        let is_asked_for = |seat: Seat| request.seat.is_none_or(|asked| asked == u32::from(seat.get()));
        let own = token.and_then(|token| self.reservation_of(token, keys));
        match own.filter(|own| is_asked_for(own.seat)) {
            Some(own) if game.role(own.seat) == Some(Role::Open) => {
                let (name, seat) = (request.name.or_else(|| Some(own.name.clone())), Some(own.seat.get().into()));
                return Ok(Admission::Claim(JoinRequest { name, seat, ..request }));
            }
            Some(own)
                if request.name.is_none()
                    || game.seats.get(own.seat.index()).is_some_and(|chair| chair.name == request.name) =>
            {
                return Ok(Admission::Seated(own.seat));
            }
            None if request.name.is_none() && token.is_some() && self.rematch_of.is_some() => {
                return Err(Error::NoReservation);
            }
            _ => {}
        }
        let guest_for = |seat: Seat| self.unclaimed(game).find(|held| held.seat == seat).map(|held| held.name.clone());
        let open = || Seat::all().filter(|&seat| game.role(seat) == Some(Role::Open) && is_asked_for(seat));
        match (open().find(|&seat| guest_for(seat).is_none()), open().find_map(guest_for)) {
            (Some(free), _) => Ok(Admission::Join(JoinRequest { seat: Some(free.get().into()), ..request })),
            (None, Some(guest)) if request.name.is_some() && !game.status.has_ended() => {
                let refusal = if request.seat.is_some() { Refusal::SeatReserved(guest) } else { Refusal::AllReserved };
                Err(Error::refused(game, refusal))
            }
            // The game refuses these in its own words.
            _ => Ok(Admission::Join(request)),
        }
    }
}
