//! What can be asked of a game, and by whom.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{Role, Script, Secret, TurnSeconds};
use crate::deal::Deal;
use crate::json::{self, FromJson, Mistake};
use crate::table::Seat;
use crate::text::{Entropy, Name};
use crate::time::Timestamp;

/// A new game, as its host asks for it.
#[derive(Clone, Debug)]
pub struct Setup {
    pub script: Script,
    pub turn_seconds: Option<TurnSeconds>,
    pub auto_start: bool,
    pub auto_dolls: bool,
    pub listed: bool,
}

impl FromJson for Setup {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let setup = json::object(value, |members| {
            let script = Script::read(members)?;
            let has_open_seat = script.seats.iter().any(|chair| chair.role == Role::Open);
            Ok(Self {
                script,
                turn_seconds: members.optional("turn_seconds")?,
                auto_start: members.optional("auto_start")?.unwrap_or(true),
                auto_dolls: members.optional("auto_dolls")?.unwrap_or(true),
                listed: members.optional("listed")?.unwrap_or(!has_open_seat),
            })
        })?;
        if setup.script.seed.is_none() && setup.script.draws.as_ref().is_some_and(|draws| !draws.is_empty()) {
            return Err(Mistake::new("scripted draws need a chosen seed; add a seed, or leave them out").at("draws"));
        }
        Ok(setup)
    }
}

/// The part of a game that is not in its log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Private {
    pub secret: Option<Secret>,
    pub auto_start: bool,
    /// Worked out at the first draw after loading, and never stored.
    #[serde(skip)]
    pub(super) deal: Option<Deal>,
}

impl FromJson for Private {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            Ok(Self { secret: members.required("secret")?, auto_start: members.required("auto_start")?, deal: None })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Host,
    Guest(Seat),
}

#[derive(Clone, Copy, Debug, Default, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DrawRequest {
    /// The deck to draw from; the fullest if left out.
    #[schema(maximum = 9)]
    pub deck: Option<u32>,
    /// Whose turn the caller believes it is.
    #[schema(maximum = 49)]
    pub seat: Option<u32>,
    /// Draw only if the game is still at this version.
    pub expected_version: Option<u32>,
}

impl FromJson for DrawRequest {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            Ok(Self {
                deck: members.optional("deck")?,
                seat: members.optional("seat")?,
                expected_version: members.optional("expected_version")?,
            })
        })
    }
}

#[derive(Clone, Debug, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JoinRequest {
    #[schema(value_type = String, min_length = 1, max_length = 64)]
    pub name: Name,
    /// The lowest open seat if left out.
    #[schema(maximum = 49)]
    pub seat: Option<u32>,
    /// Text that is mixed into a sealed game's seed. Only before the start.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 256)]
    pub entropy: Option<Entropy>,
}

impl FromJson for JoinRequest {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            Ok(Self {
                name: members.required("name")?,
                seat: members.optional("seat")?,
                entropy: members.optional("entropy")?,
            })
        })
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    Draw(Caller, DrawRequest),
    Join(JoinRequest),
    Leave(Caller, Option<u32>),
    Start(Caller, Option<Entropy>),
    Abandon(Caller),
    /// Draws for the seat whose time is up, if there is one.
    TimeOut,
    /// Abandons the game if nothing has happened since the given moment.
    AbandonIfIdleSince(Timestamp),
}
