//! An evening's games, added up by name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{self, Game, Status};
use crate::json::keyword_enum;
use crate::rules::Winner;
use crate::table::Seat;
use crate::text::Lang;
use crate::words::Names;

/// How one name did. A seat's result goes to whoever held it last.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Standing {
    /// Where two at one table share a name, each has their seat added to it.
    pub name: String,
    pub games: u32,
    /// A tie is a win for each who shares it.
    pub wins: u32,
    /// The sum of the scores.
    pub cards: u32,
}

keyword_enum! {
    /// Why a game did not count.
    pub enum SkipReason {
        NotFound = "not_found",
        Unfinished = "unfinished",
        Abandoned = "abandoned",
        Repeated = "repeated",
        Invalid = "invalid",
        Untrusted = "untrusted",
    }
}

impl SkipReason {
    fn detail(self) -> &'static str {
        match self {
            Self::NotFound => "there is no game with this id",
            Self::Unfinished => "it has not ended",
            Self::Abandoned => "it was abandoned, so it has no result",
            Self::Repeated => "it is counted already",
            Self::Invalid => "its log is not sound; an audit says why",
            Self::Untrusted => "it is not signed by a key that you trust",
        }
    }
}

/// A game that did not count.
#[derive(Debug, Serialize, ToSchema)]
pub struct SkippedGame {
    /// As it was given.
    pub game: String,
    pub reason: SkipReason,
    /// The reason, for people.
    pub detail: &'static str,
}

/// Many games, added up.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = StandingList)]
pub struct Standings {
    /// Best first: by wins, then by most cards (or fewest, if that wins every game), then by name.
    pub standings: Vec<Standing>,
    pub skipped: Vec<SkippedGame>,
}

#[derive(Default)]
pub struct Scorebook {
    by_name: BTreeMap<String, Standing>,
    counted: HashSet<String>,
    skipped: Vec<SkippedGame>,
    cards_are_good: bool,
}

impl Scorebook {
    /// Counts a game, or notes under `label` why it does not count.
    pub fn enter(&mut self, label: String, game: Result<&Game, SkipReason>, lang: Lang) {
        if let Err(reason) = game.and_then(|game| self.count(game, lang)) {
            self.skipped.push(SkippedGame { game: label, reason, detail: reason.detail() });
        }
    }

    fn count(&mut self, game: &Game, lang: Lang) -> Result<(), SkipReason> {
        let outcome = match (game.status, game.outcome()) {
            (Status::Finished, Some(outcome)) => outcome,
            (Status::Abandoned, _) => return Err(SkipReason::Abandoned),
            _ => return Err(SkipReason::Unfinished),
        };
        if !self.counted.insert(game.created.game.clone()) {
            return Err(SkipReason::Repeated);
        }
        self.cards_are_good |= game.rules().winner == Winner::Most;
        let players = game::names(&game.seats);
        for ((seat, player), &score) in Seat::all().zip(&players).zip(&outcome.scores) {
            let is_shared = players.iter().filter(|&other| other == player).count() > 1;
            let name = if is_shared { Names::new(&players, lang).of(seat) } else { player.as_str().into() };
            let standing = self.by_name.entry(name.clone()).or_insert_with(|| Standing { name, ..Standing::default() });
            standing.games += 1;
            standing.wins += u32::from(outcome.winners.contains(&seat));
            standing.cards += u32::from(score);
        }
        Ok(())
    }

    pub fn standings(self) -> Standings {
        let sign = if self.cards_are_good { 1 } else { -1 };
        let mut standings: Vec<_> = self.by_name.into_values().collect();
        standings.sort_by_key(|standing| Reverse((standing.wins, sign * i64::from(standing.cards))));
        Standings { standings, skipped: self.skipped }
    }
}
