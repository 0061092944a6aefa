//! The events of a log, whichever format it is in.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Hash, Secret};
use crate::format::Format;
use crate::json::{keyword_enum, whole_number};
use crate::rules::Rules;
use crate::table::{Deck, Outcome, Play, Seat};
use crate::text::{Entropy, Name, Seed};
use crate::time::Timestamp;

/// An event without its hash.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub seq: u32,
    pub at: Timestamp,
    #[serde(flatten)]
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Fact {
    /// A game's first event.
    Created(Arc<Created>),
    /// An open seat became a guest's.
    Joined(Joined),
    /// A guest's seat is open again.
    Left(Left),
    /// Play began.
    Started(Started),
    /// A card was turned.
    Drew(Drew),
    /// The last card was played.
    Finished(Finished),
    /// The game was ended early.
    Abandoned(Abandoned),
}

impl Fact {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Created(_) => "created",
            Self::Joined(_) => "joined",
            Self::Left(_) => "left",
            Self::Started(_) => "started",
            Self::Drew(_) => "drew",
            Self::Finished(_) => "finished",
            Self::Abandoned(_) => "abandoned",
        }
    }

    /// What an ending event makes public.
    pub fn reveal(&self) -> Option<&Reveal> {
        match self {
            Self::Finished(Finished { reveal, .. }) | Self::Abandoned(Abandoned { reveal, .. }) => Some(reveal),
            Self::Created(_) | Self::Joined(_) | Self::Left(_) | Self::Started(_) | Self::Drew(_) => None,
        }
    }
}

keyword_enum! {
    /// Who draws for a seat. The host draws for a `player`, and a `guest` draws for themselves. By default the server
    /// draws for a `doll`, which is a computer player, and for an `open` seat.
    pub enum Role {
        Player = "player",
        Doll = "doll",
        Open = "open",
        Guest = "guest",
    }
}

keyword_enum! {
    /// Who made a draw.
    pub enum DrawnBy {
        Script = "script",
        Doll = "doll",
        Host = "host",
        Guest = "guest",
        Timeout = "timeout",
    }
}

keyword_enum! {
    /// Who freed a seat.
    pub enum LeftBy {
        Guest = "guest",
        Host = "host",
    }
}

keyword_enum! {
    /// Who ended a game early.
    pub enum AbandonedBy {
        Host = "host",
        Server = "server",
    }
}

whole_number! {
    /// How long a turn may take before the server draws, in seconds.
    pub struct TurnSeconds(pub u32) in 1..=604_800
}

impl TurnSeconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into())
    }
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Chair {
    /// Null for an open seat, unless a guest left it during play.
    #[cfg_attr(feature = "server", schema(value_type = Option<String>, required))]
    pub name: Option<Name>,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Created {
    /// `mekuri/1`, or `mekuri/2` if the game uses a feature that only that format has.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub format: Format,
    /// The game's id.
    pub game: String,
    pub rules: Arc<Rules>,
    pub seats: Vec<Chair>,
    /// The first player, or null if the seed picks one.
    #[cfg_attr(feature = "server", schema(required))]
    pub first: Option<Seat>,
    /// The chosen seed; null if the game is sealed.
    #[cfg_attr(feature = "server", schema(value_type = Option<String>, required))]
    pub seed: Option<Seed>,
    /// A hash of a sealed game's secret, which stops the server from changing the deal. Null for a chosen seed.
    #[cfg_attr(feature = "server", schema(required))]
    pub commitment: Option<Hash>,
    /// Draws that are made straight after the start.
    pub draws: Vec<Deck>,
    pub auto_dolls: bool,
    #[cfg_attr(feature = "server", schema(required))]
    pub turn_seconds: Option<TurnSeconds>,
    /// A seat whose guest has left waits for a person. Not in `mekuri/1`, where it becomes a doll.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = bool))]
    pub keep_seats: Option<bool>,
}

impl Created {
    pub fn keeps_seats(&self) -> bool {
        self.keep_seats == Some(true)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Joined {
    pub seat: Seat,
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub name: Name,
    #[cfg_attr(feature = "server", schema(value_type = Option<String>, required))]
    pub entropy: Option<Entropy>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Left {
    pub seat: Seat,
    pub by: LeftBy,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Started {
    pub first: Seat,
    #[cfg_attr(feature = "server", schema(value_type = Option<String>, required))]
    pub entropy: Option<Entropy>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Drew {
    #[serde(flatten)]
    pub play: Play,
    pub by: DrawnBy,
    /// Nobody named the deck.
    pub defaulted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Finished {
    #[serde(flatten)]
    pub outcome: Outcome,
    #[serde(flatten)]
    pub reveal: Reveal,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Abandoned {
    pub by: AbandonedBy,
    #[serde(flatten)]
    pub reveal: Reveal,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Reveal {
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub seed: Seed,
    /// Null for a chosen seed.
    #[cfg_attr(feature = "server", schema(required))]
    pub secret: Option<Secret>,
}
