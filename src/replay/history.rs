//! What a log says beyond its script, noted while its events are folded.

use crate::game::{self, Drew, Event, Fact, Game, Hash, Players, Seating, Status};
use crate::json::Mistake;
use crate::table::Table;
use crate::text::Name;

#[derive(Clone, Debug)]
pub struct History {
    /// After the last event that could be followed, with any seed that the log reveals.
    pub game: Game,
    pub draws: Vec<Drew>,
    /// Just before each draw, and then at the end.
    moments: Vec<Moment>,
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub players: Vec<Name>,
    pub table: Option<Table>,
}

impl From<&Game> for Moment {
    fn from(game: &Game) -> Self {
        Self { players: game::names(&game.seats), table: game.table.clone() }
    }
}

impl History {
    /// Follows a log up to any draw that the rules do not give. All else is an audit's to check.
    pub fn of_log(log: &[(Event, Hash)]) -> Result<Self, Mistake> {
        let Some((Event { fact: Fact::Created(created), at, .. }, hash)) = log.first() else {
            return Err(Mistake::new("expected a created event first").at(0));
        };
        let needed = created.rules.min_players.get();
        if created.seats.len() < needed {
            return Err(Mistake::new(format!("expected {needed} seats or more")).at("seats").at(0));
        }
        let (mut game, mut draws, mut moments) = (Game::new(created.clone(), *at, *hash), Vec::new(), Vec::new());
        for (event, hash) in &log[1..] {
            match &event.fact {
                Fact::Drew(drew) if !is_by_the_rules(&game, drew) => break,
                Fact::Started(_) if game.status != Status::Waiting => break,
                Fact::Drew(drew) => {
                    moments.push(Moment::from(&game));
                    draws.push(drew.clone());
                }
                _ => {}
            }
            game.apply(event, *hash);
        }
        moments.push(Moment::from(&game));
        game.seed = game.seed.or_else(|| Some(log.iter().find_map(|(event, _)| event.fact.reveal())?.seed.clone()));
        Ok(Self { game, draws, moments })
    }

    /// How things stood when `draws` cards had been turned, just before the next.
    pub fn after(&self, draws: usize) -> &Moment {
        &self.moments[draws.min(self.draws.len())]
    }

    pub fn seating(&self) -> Seating {
        let created = &self.game.created;
        Seating { rules: created.rules.clone(), players: Players::of(&self.game.seats), first: created.first }
    }
}

fn is_by_the_rules(game: &Game, Drew { play, .. }: &Drew) -> bool {
    let table = game.in_play().filter(|table| table.decks.left_in(play.deck) > 0);
    table.is_some_and(|table| table.clone().play(game.rules(), play.deck, play.card) == *play)
}
