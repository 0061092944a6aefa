//! Who sits at a new table.

use serde_json::Value;

use super::{Chair, Role};
use crate::json::{self, Input, Mistake, keyword_enum};
use crate::rules::{MAX_SEATS, Rules};
use crate::text::Name;

/// Enough seats for the rules that they were read with, and at most 50.
#[derive(Clone, Debug)]
pub struct Players(Vec<Chair>);

impl Players {
    pub fn read(players: &Value, rules: &Rules) -> Result<Self, Mistake> {
        let fewest = rules.min_players.get();
        let mut chairs = match players {
            Value::Array(list) if (fewest..=MAX_SEATS).contains(&list.len()) => json::list(players, MAX_SEATS, chair)?,
            count => {
                let wanted =
                    format!("{fewest} to {MAX_SEATS} players under these rules, as a count or a list of names");
                let count = json::whole(count, fewest..=MAX_SEATS).map_err(|_| Mistake::expected(wanted, players))?;
                vec![Chair { name: None, role: Role::Player }; count]
            }
        };
        for (seat, chair) in chairs.iter_mut().enumerate().filter(|(_, chair)| chair.role != Role::Open) {
            chair.name.get_or_insert_with(|| numbered(seat));
        }
        Ok(Self(chairs))
    }

    /// The seats of a game that exists.
    pub fn of(chairs: &[Chair]) -> Self {
        Self(chairs.into())
    }

    pub fn chairs(&self) -> &[Chair] {
        &self.0
    }

    pub fn names(&self) -> Vec<Name> {
        names(&self.0)
    }
}

keyword_enum! {
    /// Who draws for a new seat: the host for a `player`, the server for a `doll`, a guest for an `open` one.
    pub enum NewRole {
        Player = "player",
        Doll = "doll",
        Open = "open",
    }
}

json::input! {
    pub struct NewSeat {
        /// `player` if left out.
        role: NewRole = NewRole::Player,
        /// A player needs one, a doll without one is `Player N`, and an open seat takes none.
        name: Option<Name> = None => |name| Name::given(name).map(Some),
    }
}

fn chair(player: &Value) -> Result<Chair, Mistake> {
    match player {
        Value::String(_) => Ok(Chair { name: Some(Name::given(player)?), role: Role::Player }),
        Value::Object(_) => json::object(player, |members| {
            let NewSeat { role, name } = NewSeat::read_members(members)?;
            match role {
                NewRole::Player if name.is_none() => members.required("name").map(|name| (Some(name), Role::Player)),
                NewRole::Open if name.is_some() => {
                    Err(Mistake::new("an open seat takes no name; its guest brings one").at("name"))
                }
                NewRole::Player => Ok((name, Role::Player)),
                NewRole::Doll => Ok((name, Role::Doll)),
                NewRole::Open => Ok((name, Role::Open)),
            }
        })
        .map(|(name, role)| Chair { name, role }),
        _ => Err(Mistake::expected("a name, or an object with name and role", player)),
    }
}

/// What to call each seat.
pub fn names(chairs: &[Chair]) -> Vec<Name> {
    chairs.iter().enumerate().map(|(seat, chair)| chair.name.clone().unwrap_or_else(|| numbered(seat))).collect()
}

/// Whether a count would give the same names.
pub fn are_numbered(names: &[Name]) -> bool {
    names.iter().enumerate().all(|(seat, name)| *name == numbered(seat))
}

fn numbered(seat: usize) -> Name {
    Name::clean(&format!("Player {}", seat + 1)).expect("this text is clean")
}
