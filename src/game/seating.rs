//! All that is settled about a game before it has a seed.

use std::sync::Arc;

use serde_json::Value;

use super::Players;
use crate::json::{self, Mistake};
use crate::rules::{Rules, default_rules};
use crate::table::Seat;

json::input! {
    /// Who plays, by which rules, and who goes first.
    #[derive(Clone, Debug)]
    pub struct Seating {
        /// `obousan` if left out.
        #[schema(value_type = crate::rules::RulesChoice)]
        pub(crate) rules: Arc<Rules> = default_rules(),
        pub(crate) players: Players => |players| Players::read(players, &rules),
        /// The first player. If left out, the seed picks one.
        pub(crate) first: Option<Seat> = None => |first| Seat::among(players.chairs().len(), first).map(Some),
    }
}

impl Seating {
    /// Seats the players clockwise from seat 0. The seed's lot picks who goes first.
    ///
    /// # Errors
    /// If there are fewer than the rules need or more than 50, or a name is not 1 to 64 printable characters.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>, rules: Rules) -> Result<Self, Mistake> {
        let names: Value = names.into_iter().map(|name| Value::from(name.as_ref())).collect();
        let players = Players::read(&names, &rules).map_err(|mistake| mistake.at("players"))?;
        Ok(Self { rules: rules.into(), players, first: None })
    }

    /// Names the seat that goes first.
    ///
    /// # Errors
    /// If nobody sits there.
    pub fn with_first(self, first: Seat) -> Result<Self, Mistake> {
        let first = Seat::among(self.len(), &first.get().into()).map_err(|mistake| mistake.at("first"))?;
        Ok(Self { first: Some(first), ..self })
    }

    /// The name of whoever has the seat, trimmed and in NFC.
    pub fn name(&self, seat: Seat) -> Option<&str> {
        Some(self.players.chairs().get(seat.index())?.name.as_ref()?.as_str())
    }

    pub(crate) fn len(&self) -> usize {
        self.players.chairs().len()
    }
}
