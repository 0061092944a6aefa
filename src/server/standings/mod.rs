//! An evening's games, added up for each person.

mod people;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::{Game, Status};
use crate::json::keyword_enum;
use crate::rules::Winner;
use crate::text::Lang;
use crate::time::Timestamp;
use crate::words::Phrase;
pub use people::folded;
use people::{Entrant, Scoresheet};

/// How one person or doll did. A seat's result goes to whoever held it last.
#[derive(Debug, Serialize, ToSchema)]
pub struct Standing {
    /// As it was first spelled; case, width and spaces do not matter. Where two at one table share a name, each has
    /// their seat added to it.
    pub name: String,
    pub games: u32,
    /// A tie is a win for each who shares it.
    pub wins: u32,
    /// The sum of the scores.
    pub cards: u32,
    /// From 1, and shared by those with equal wins and cards. Null for a doll, unless only dolls played.
    #[schema(required, minimum = 1)]
    pub rank: Option<u32>,
    /// A doll, or an open seat that no guest ever played.
    pub doll: bool,
    /// More than one person seems to have this name, and the games do not show who played which.
    pub ambiguous: bool,
}

impl Standing {
    fn unranked(Entrant { scores, seat, is_ambiguous }: Entrant, lang: Lang) -> Self {
        let name = scores[0].name.as_str();
        Self {
            name: seat.map_or_else(|| name.into(), |seat| lang.say(Phrase::Namesake { name, seat })),
            games: scores.len() as u32,
            wins: scores.iter().map(|score| u32::from(score.has_won)).sum(),
            cards: scores.iter().map(|score| score.cards).sum(),
            rank: None,
            doll: scores[0].is_doll,
            ambiguous: is_ambiguous,
        }
    }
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
            Self::Invalid => "it fails its audit; `mekuri verify` says why",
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
    /// The ids of the counted games that had a chosen seed, in the order of the ids. Whoever made such a game could know
    /// every card.
    pub chosen: Vec<String>,
}

#[derive(Default)]
pub struct Scorebook {
    /// By id, each with when it was made.
    counted: HashMap<String, (Timestamp, Scoresheet)>,
    skipped: Vec<SkippedGame>,
    chosen: BTreeSet<String>,
    cards_are_good: bool,
}

impl Scorebook {
    /// Counts a game, or notes under `label` why it does not count.
    pub fn enter(&mut self, label: String, game: Result<&Game, SkipReason>) {
        if let Err(reason) = game.and_then(|game| self.count(game)) {
            self.skipped.push(SkippedGame { game: label, reason, detail: reason.detail() });
        }
    }

    fn count(&mut self, game: &Game) -> Result<(), SkipReason> {
        let outcome = match (game.status, game.outcome()) {
            (Status::Finished, Some(outcome)) => outcome,
            (Status::Abandoned, _) => return Err(SkipReason::Abandoned),
            _ => return Err(SkipReason::Unfinished),
        };
        if self.counted.contains_key(&game.created.game) {
            return Err(SkipReason::Repeated);
        }
        self.counted.insert(game.created.game.clone(), (game.created_at, Scoresheet::new(game, &outcome)));
        if !game.is_sealed() {
            self.chosen.insert(game.created.game.clone());
        }
        self.cards_are_good |= game.rules().winner == Winner::Most;
        Ok(())
    }

    /// The order in which the games were entered makes no difference.
    pub fn standings(self, lang: Lang) -> Standings {
        let oldest_first = self.counted.iter().sorted_by_key(|&(id, &(made, _))| (made, id));
        let entrants = people::entrants(oldest_first.map(|(_, (_, game))| game));
        let mut standings: Vec<_> = entrants.into_iter().map(|entrant| Standing::unranked(entrant, lang)).collect();
        let sign = if self.cards_are_good { 1 } else { -1 };
        standings.sort_by_key(|standing| Reverse((standing.wins, sign * i64::from(standing.cards))));
        rank(&mut standings);
        Standings { standings, skipped: self.skipped, chosen: self.chosen.into_iter().collect() }
    }
}

/// A doll that only fills a table must not cost anyone a place.
fn rank(best_first: &mut [Standing]) {
    let has_only_dolls = best_first.iter().all(|standing| standing.doll);
    let (mut rank, mut above) = (0, None);
    for (place, standing) in (1..).zip(best_first.iter_mut().filter(|standing| has_only_dolls || !standing.doll)) {
        let result = Some((standing.wins, standing.cards));
        if result != above {
            (rank, above) = (place, result);
        }
        standing.rank = Some(rank);
    }
}
