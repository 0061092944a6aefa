//! A draw as a front end wants it: the log's facts, what became of the turn, and the words for both.

use serde::Serialize;

use crate::game::DrawnBy;
use crate::rules::Rules;
use crate::table::{Passing, Play, Table, Transfer};
use crate::text::Name;
use crate::words::{Names, Narrator};

/// One draw, and all that it did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Step {
    #[serde(flatten)]
    pub play: Play,
    #[serde(flatten)]
    pub passing: Passing,
    /// What happened, for people, in the `lang` asked for. It names whoever sat in each seat then.
    pub text: String,
    /// Only for a stored game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(nullable = false))]
    pub by: Option<DrawnBy>,
    /// Who drew. Only in a replay whose `players` has another name, as the seat has changed hands since.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
    pub name: Option<Name>,
    #[serde(skip)]
    pot_was_empty: bool,
}

impl Step {
    /// A step that has no `text` yet, given the table just after it.
    pub fn untold(play: Play, table: &Table) -> Self {
        let moved = |has_pot: fn(&Transfer) -> bool| -> usize {
            play.transfers.iter().filter(|transfer| has_pot(transfer)).map(|transfer| transfer.cards.len()).sum()
        };
        let (gained, lost) = (moved(|transfer| transfer.to.is_none()), moved(|transfer| transfer.from.is_none()));
        let pot_was_empty = table.piles.pot.len() + lost == gained;
        Self { play, passing: table.passing().clone(), text: String::new(), by: None, name: None, pot_was_empty }
    }

    pub fn narrator<'a>(&'a self, rules: &'a Rules, names: Names<'a>) -> Narrator<'a> {
        let Self { play, passing, pot_was_empty, by, .. } = self;
        Narrator { play, passing, pot_was_empty: *pot_was_empty, by: *by, rules, names }
    }
}
