//! Listing games, and finding them by seed.

use std::fmt;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use serde_json::Value;

use super::{Error, Service, Snapshot};
use crate::game::{self, Game, Hash, Role, Status};
use crate::json::{FromJson, Mistake};
use crate::server::live::GameId;
use crate::server::standings::folded;
use crate::server::store::{Filter, Position};
use crate::text::{Name, Seed};

/// Enough that the store reads ahead, and few enough that it has time for live draws in between.
const LOADS_AT_ONCE: usize = 10;
/// How many games of one seed a page may look at. Many people can have chosen the same one.
const MOST_SEARCHED: usize = 500;

/// Where a page of the list stopped.
#[derive(Clone, Copy)]
pub struct Cursor(Position);

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}-{}", self.0.order, self.0.game)
    }
}

impl FromJson for Cursor {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        let position = value.as_str().and_then(|text| text.split_once('-')).and_then(|(order, game)| {
            Some(Position { order: u64::from_str_radix(order, 16).ok()?, game: GameId::parse(game)? })
        });
        position.map(Self).ok_or_else(|| Mistake::expected("the \"next\" of an earlier page", value))
    }
}

pub struct ListQuery {
    pub seed: Option<Seed>,
    pub player: Option<Name>,
    pub status: Option<Status>,
    pub with_unlisted: bool,
    pub cursor: Option<Cursor>,
    pub limit: usize,
}

impl ListQuery {
    /// Whether a game that the index gave is wanted, and may be shown.
    fn finds(&self, snapshot: &Snapshot) -> bool {
        let game = &snapshot.game;
        // It may have moved on since the index was read.
        if self.status.is_some_and(|status| status != game.status) {
            return false;
        }
        // A chosen seed can be guessed, so it is not enough alone.
        let needs_a_name = !(self.with_unlisted || snapshot.listed || game.is_sealed());
        let Some(player) = &self.player else { return !needs_a_name };
        let names = if needs_a_name { private_names(game) } else { game::names(&game.seats) };
        names.iter().any(|name| folded(name.as_str()) == folded(player.as_str()))
    }
}

/// Anyone could guess a seat's number, or what the page calls a doll. So a doll's name counts only among dolls.
fn private_names(game: &Game) -> Vec<Name> {
    let (mut people, mut dolls) = (Vec::new(), Vec::new());
    for (number, chair) in (1..).zip(&game.seats) {
        let numbered = [format!("Player {number}"), format!("{number}番さん")];
        let name = chair.name.clone().filter(|name| numbered.iter().all(|it| it != name.as_str()));
        if chair.role == Role::Doll { dolls.extend(name) } else { people.extend(name) }
    }
    if people.is_empty() { dolls } else { people }
}

impl Service {
    /// A page of games, newest first, and where the next one begins.
    pub async fn list(&self, query: ListQuery) -> Result<(Vec<Arc<Snapshot>>, Option<Cursor>), Error> {
        let most = if query.seed.is_some() { MOST_SEARCHED } else { query.limit };
        let filter = Filter {
            seed: query.seed.as_ref().map(|seed| Hash::of(seed.as_str())),
            status: query.status,
            with_unlisted: query.with_unlisted,
            before: query.cursor.map(|cursor| cursor.0),
            limit: most + 1,
        };
        let mut positions = self.store.list(filter).await?;
        let has_more = positions.len() > most;
        positions.truncate(most);

        let mut games: Vec<Arc<Snapshot>> = Vec::new();
        let load = async |position: Position| (position.game, self.load(position.game).await);
        let mut loads = stream::iter(positions.clone()).map(load).buffered(LOADS_AT_ONCE);
        while let Some((id, loaded)) = loads.next().await {
            match loaded {
                Ok(snapshot) if !query.finds(&snapshot) => {}
                Ok(_) if games.len() == query.limit => {
                    let next = games.last().map(|last| Cursor(last.position));
                    return Ok((games, next));
                }
                Ok(snapshot) => games.push(snapshot),
                Err(Error::NoSuchGame) => {}
                Err(error @ Error::Damaged(_)) => {
                    tracing::error!(game = %id, %error, "a game was left out of the list")
                }
                Err(error) => return Err(error),
            }
        }
        let Some(&last) = positions.last().filter(|_| has_more) else { return Ok((games, None)) };
        if query.seed.is_none() {
            return Ok((games, Some(Cursor(last))));
        }
        // The last game's id may be a secret, so the next page begins with that game again.
        games.retain(|game| game.position.order > last.order);
        Ok((games, Some(Cursor(Position::first_with(last.order + 1)))))
    }
}
