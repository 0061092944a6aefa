//! The events of a log, whichever format it is in.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Hash, Secret};
use crate::format::Format;
use crate::json::{self, keyword_enum, whole_number};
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

impl Event {
    /// The canonical JSON. Draws are nearly all events, so theirs is written in order, not sorted afterwards.
    pub fn body(&self) -> String {
        let Fact::Drew(Drew { play, by, defaulted }) = &self.fact else { return json::canonical(self) };
        let Play { seat, deck, card, kind, transfers, next } = play;
        let (at, seq, next, transfers) = (self.at, self.seq, json::compact(next), json::compact(transfers));
        format!(
            r#"{{"at":"{at}","by":"{by}","card":{card},"deck":{deck},"defaulted":{defaulted},"kind":"{kind}","next":{next},"seat":{seat},"seq":{seq},"transfers":{transfers},"type":"drew"}}"#
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Fact {
    Created(Arc<Created>),
    Joined(Joined),
    Left(Left),
    Started(Started),
    Drew(Drew),
    Finished(Finished),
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

    pub fn drew(&self) -> Option<&Drew> {
        if let Self::Drew(drew) = self { Some(drew) } else { None }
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
    /// Who draws for a seat: the host for a `player`, a `guest` for themselves, and as a rule
    /// the server for a `doll` or an `open` seat.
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

json::output! {
    /// Who sits in a seat.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Chair {
        /// Null for an open seat, unless a guest left it during play.
        pub name: Option<Name> as Option<String>,
        pub role: Role,
    }
}

json::output! {
    /// A game's first event.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Created {
        /// `mekuri/1`, or `mekuri/2` if the game uses what only that can say.
        pub format: Format as String,
        /// The game's id.
        pub game: String,
        pub rules: Arc<Rules>,
        pub seats: Vec<Chair>,
        /// The first player; null for the lot.
        pub first: Option<Seat>,
        /// The chosen seed; null if the game is sealed.
        pub seed: Option<Seed> as Option<String>,
        /// Binds the server to a sealed game's secret; null for a chosen seed.
        pub commitment: Option<Hash>,
        /// Draws that are made straight after the start.
        pub draws: Vec<Deck>,
        pub auto_dolls: bool,
        pub turn_seconds: Option<TurnSeconds>,
        /// A seat whose guest has left waits for a person. Not in `mekuri/1`, where it becomes a doll.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub keep_seats: Option<bool> as bool,
    }
}

impl Created {
    pub fn keeps_seats(&self) -> bool {
        self.keep_seats == Some(true)
    }
}

json::output! {
    /// An open seat became a guest's.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Joined {
        pub seat: Seat,
        pub name: Name as String,
        pub entropy: Option<Entropy> as Option<String>,
    }
}

json::output! {
    /// A guest's seat is open again.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Left {
        pub seat: Seat,
        pub by: LeftBy,
    }
}

json::output! {
    /// Play began.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Started {
        pub first: Seat,
        pub entropy: Option<Entropy> as Option<String>,
    }
}

json::output! {
    /// A card was turned.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Drew {
        #[serde(flatten)]
        pub play: Play,
        pub by: DrawnBy,
        /// Nobody named the deck.
        pub defaulted: bool,
    }
}

json::output! {
    /// The last card was played.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Finished {
        #[serde(flatten)]
        pub outcome: Outcome,
        #[serde(flatten)]
        pub reveal: Reveal,
    }
}

json::output! {
    /// The game was ended early.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Abandoned {
        pub by: AbandonedBy,
        #[serde(flatten)]
        pub reveal: Reveal,
    }
}

json::output! {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Reveal {
        pub seed: Seed as String,
        /// Null for a chosen seed.
        pub secret: Option<Secret>,
    }
}
