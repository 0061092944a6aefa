//! What a log says beyond its script, noted while its events are folded.

use crate::game::{self, Draws, Drew, Event, Fact, Game, Hash, Players, Record, Seating, check_draws};
use crate::json::Mistake;
use crate::table::Table;
use crate::text::Name;

#[derive(Clone, Debug)]
pub struct History {
    /// After the last event.
    pub game: Game,
    pub draws: Vec<Drew>,
    pub decks: Draws,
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
    pub fn of_record(record: &Record) -> Result<Self, Mistake> {
        let read = |(index, event)| Event::with_hash(event, record.format).map_err(|mistake| mistake.at(index));
        let log: Result<Vec<_>, _> = record.events.iter().enumerate().map(read).collect();
        log.and_then(Self::of_log).map_err(|mistake| mistake.at("events"))
    }

    /// Only what a script needs is checked here; the rest is an audit's job.
    pub fn of_log(log: Vec<(Event, Hash)>) -> Result<Self, Mistake> {
        let Some((Event { fact: Fact::Created(created), at, .. }, hash)) = log.first() else {
            return Err(Mistake::new("expected a created event first").at(0));
        };
        let needed = created.rules.min_players.get();
        if created.seats.len() < needed {
            return Err(Mistake::new(format!("expected {needed} seats or more")).at("seats").at(0));
        }
        let draws: Vec<_> = log.iter().filter_map(|(event, _)| event.fact.drew()).cloned().collect();
        let decks = draws.iter().map(|drew| drew.play.deck.get().into());
        let decks = check_draws(decks, &created.rules).map_err(|mistake| Mistake::new(mistake.problem))?;

        let (mut game, mut moments) = (Game::new(created.clone(), *at, *hash), Vec::new());
        for (event, hash) in &log[1..] {
            moments.extend(event.fact.drew().map(|_| Moment::from(&game)));
            game.apply(event, *hash);
        }
        moments.push(Moment::from(&game));
        Ok(Self { game, draws, decks, moments })
    }

    /// How things stood when `draws` cards had been turned, just before the next.
    pub fn after(&self, draws: usize) -> &Moment {
        &self.moments[draws.min(self.draws.len())]
    }

    pub fn seating(&self) -> Seating {
        let created = &self.game.created;
        Seating { rules: created.rules.clone(), players: Players::of(&self.game), first: created.first }
    }
}
