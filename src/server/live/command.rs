//! What can be asked of a game, and by whom.

use serde::Serialize;
use serde_json::Value;

use crate::deal::Deal;
use crate::game::event::TurnSeconds;
use crate::game::{Draws, Role, Seating, Secret, are_numbered};
use crate::json::{self, FromJson, Mistake};
use crate::table::Seat;
use crate::text::{Entropy, GivenSeed, Name};
use crate::time::Timestamp;

json::input! {
    #[derive(Clone, Debug)]
    pub struct Setup {
        /// Decides the deal, and is public from the start. Leave it out for a sealed game, whose seed stays secret
        /// until the end.
        pub seed: Option<GivenSeed> = None,
        #[json(flatten)]
        pub seating: Seating,
        /// Draws to make straight after the start. They need a `seed`.
        pub draws: Draws = Draws::default() => |draws| Draws::read(draws, &seating.rules),
        /// No limit if left out.
        pub turn_seconds: Option<TurnSeconds> = None,
        /// Start as soon as no seat is open. True if left out.
        pub auto_start: bool = true,
        /// The server draws for dolls and open seats. True if left out.
        pub auto_dolls: bool = true,
        /// A seat whose guest has left waits for a person, or for the host to draw. If left out, true if a seat is open.
        pub keep_seats: bool = has_open_seat(&seating),
        /// Show the game in the public list. If left out, true only if no seat is open and none has a name.
        /// With `false`, its chosen seed does not find it either.
        pub listed: Option<bool> = None,
    }
    then Self::check
}

fn has_open_seat(seating: &Seating) -> bool {
    seating.players.chairs().iter().any(|chair| chair.role == Role::Open)
}

impl Setup {
    /// Nobody's name is published unasked, and nobody is invited to an open seat unasked.
    pub fn is_listed(&self) -> bool {
        self.listed.unwrap_or_else(|| !has_open_seat(&self.seating) && are_numbered(&self.seating.players.names()))
    }

    /// A game that only its names keep out of the list can still be found in a dispute.
    pub(super) fn is_found_by_seed(&self) -> bool {
        self.listed.is_none() && !has_open_seat(&self.seating)
    }

    pub fn check(self) -> Result<Self, Mistake> {
        if self.seed.is_none() && !self.draws.decks().is_empty() {
            return Err(Mistake::new("scripted draws need a chosen seed; add a seed, or leave them out").at("draws"));
        }
        Ok(self)
    }
}

/// The part of a game that is not in its log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Private {
    pub secret: Option<Secret>,
    pub auto_start: bool,
    /// Its chosen seed finds it, even if it is not listed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub found_by_seed: bool,
    /// Worked out at the first draw after loading, and never stored.
    #[serde(skip)]
    pub(super) deal: Option<Deal>,
}

impl FromJson for Private {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            let (secret, auto_start) = (members.required("secret")?, members.required("auto_start")?);
            let found_by_seed = members.optional_with("found_by_seed", bool::from_json)?.unwrap_or_default();
            Ok(Self { secret, auto_start, found_by_seed, deal: None })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Host,
    Guest(Seat),
}

// Seats and decks come as bare numbers, so that the game can refuse one by saying which it has.

json::input! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct DrawRequest {
        /// The deck to draw from; the fullest if left out.
        #[schema(maximum = 9)]
        pub deck: Option<u32> = None,
        /// Whose turn the caller believes it is.
        #[schema(maximum = 49)]
        pub seat: Option<u32> = None,
        /// Draw only if the game is still at this version.
        pub expected_version: Option<u32> = None,
    }
}

json::input! {
    #[derive(Clone, Debug)]
    pub struct JoinRequest {
        /// Required, unless the token has a seat reserved in this rematch.
        pub name: Option<Name> = None => |name| Name::given(name).map(Some),
        /// The lowest open seat if left out.
        #[schema(maximum = 49)]
        pub seat: Option<u32> = None,
        /// Text that is mixed into a sealed game's seed. Only before the start.
        pub entropy: Option<Entropy> = None,
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    Draw(Caller, DrawRequest),
    Join(JoinRequest),
    /// Takes a reserved seat, however many joins the game has had.
    Claim(JoinRequest),
    Leave(Caller, Option<u32>),
    Start(Caller, Option<Entropy>),
    Abandon(Caller),
    /// Draws for the seat whose time is up, if there is one.
    TimeOut,
    /// Abandons the game if nothing has happened since the given moment.
    AbandonIfIdleSince(Timestamp),
}
