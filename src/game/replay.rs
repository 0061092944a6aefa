//! Playing a game again, from its script or from its log.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::expectation::Expectation;
use super::script::check_draws;
use super::{Created, DrawnBy, Event, Expected, Fact, Hash, Record, Script, ScriptView};
use crate::cards::CardNumber;
use crate::deal::Deal;
use crate::json::{self, Mistake};
use crate::table::{Outcome, Play, Seat, Table};
use crate::text::Entropy;

/// All that can be seen of a game in play.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Table)]
pub struct TableView {
    /// The seat to draw; null after the last card.
    #[schema(required)]
    pub turn: Option<Seat>,
    /// How many cards have been turned.
    pub drawn: u8,
    /// How many cards each deck has left.
    #[schema(value_type = Vec<u32>)]
    pub decks: Vec<u8>,
    /// Each seat's cards, oldest arrival first.
    pub hands: Vec<Vec<CardNumber>>,
    pub pot: Vec<CardNumber>,
}

impl From<&Table> for TableView {
    fn from(table: &Table) -> Self {
        Self {
            turn: table.turn(),
            drawn: table.drawn,
            decks: table.decks.sizes().to_vec(),
            hands: table.piles.hands.clone(),
            pot: table.piles.pot.clone(),
        }
    }
}

/// One draw of a replay.
#[derive(Debug, Serialize, ToSchema)]
pub struct Step {
    #[serde(flatten)]
    pub play: Play,
    /// Only for a stored game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<DrawnBy>,
}

/// A game, draw by draw.
#[derive(Debug, Serialize, ToSchema)]
pub struct Replay {
    pub script: ScriptView,
    pub steps: Vec<Step>,
    /// The table after the last step; null if the game never started.
    #[schema(required)]
    pub table: Option<TableView>,
    /// Null unless the last card was turned.
    #[schema(required)]
    pub result: Option<Outcome>,
    /// How many steps no script or log supplied.
    pub default_draws: usize,
    /// Only if the script has `expect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expectation: Option<Expectation>,
    #[serde(skip)]
    pub history: Option<History>,
}

/// What a log says beyond its script.
#[derive(Debug)]
pub struct History {
    pub game: String,
    pub commitment: Option<Hash>,
    pub entropies: Vec<Entropy>,
    pub first: Option<Seat>,
    pub draws: Vec<(CardNumber, DrawnBy)>,
    pub is_abandoned: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Script(#[from] Mistake),
    #[error(transparent)]
    Record(Mistake),
}

/// A script, and how far to play it.
#[derive(Debug)]
pub struct ReplayRequest {
    script: Script,
    history: Option<History>,
    expected: Option<Expected>,
    finish: bool,
    until: Option<u32>,
}

impl ReplayRequest {
    /// Reads a script, or a record as its script.
    pub fn read(value: Value) -> Result<Self, ReplayError> {
        if Record::is_one(&value) {
            let (script, history) =
                Record::read(value).and_then(|record| read_record(&record)).map_err(ReplayError::Record)?;
            return Ok(Self { script, history: Some(history), expected: None, finish: false, until: None });
        }
        Ok(Self::read_script(&value)?)
    }

    pub fn read_script(value: &Value) -> Result<Self, Mistake> {
        json::object(value, |members| {
            Ok(Self {
                script: Script::read(members)?,
                history: None,
                expected: members.optional("expect")?,
                finish: members.optional("finish")?.unwrap_or(false),
                until: members.optional("until")?,
            })
        })
    }

    /// Replaces the script's own `finish` and `until` with those that are given.
    pub fn stopping(self, finish: Option<bool>, until: Option<u32>) -> Self {
        Self { finish: finish.unwrap_or(self.finish), until: until.or(self.until), ..self }
    }

    pub fn play(self) -> Result<Replay, Mistake> {
        let Script { rules, seats, .. } = &self.script;
        let seed = self.script.seed.as_ref().ok_or_else(|| {
            let sealed = "this game is still sealed, so its seed is not known; replay it once it has ended";
            Mistake::new(if self.history.is_some() { sealed } else { "a replay needs a seed" }).at("seed")
        })?;
        let deal = Deal::new(seed.as_str(), rules, seats.len());
        let mut table = Table::start(rules, seats.len(), self.script.first.unwrap_or(deal.lot));
        let scripted = self.script.draws.as_deref().unwrap_or_default();
        let plays_out = self.finish || self.script.draws.is_none();
        let length = stop_at(self.until, if plays_out { rules.card_count() } else { scripted.len() })?;
        let mut steps = Vec::with_capacity(length);
        for index in 0..length {
            let Some(deck) = scripted.get(index).copied().or(table.decks.default_deck()) else { break };
            steps.push(Step { play: table.play(rules, deck, deal.top(&table.decks, deck)), by: None });
        }
        let mut replay = Replay::new(&self.script, steps, Some(&table), self.history);
        replay.default_draws = length.saturating_sub(scripted.len());
        replay.expectation = self.expected.map(|expected| expected.compare(&replay));
        Ok(replay)
    }
}

impl Replay {
    /// Replays a log that this server wrote. The cards come from the log, so it needs no seed.
    pub fn of_log(events: &[Event], until: Option<u32>) -> Result<Self, Mistake> {
        let (script, history) = read_log(events)?;
        let length = stop_at(until, history.draws.len())?;
        let mut table = history.first.map(|first| Table::start(&script.rules, script.seats.len(), first));
        let mut steps = Vec::with_capacity(length);
        if let Some(table) = &mut table {
            for (&deck, &(card, by)) in script.draws.iter().flatten().zip(&history.draws).take(length) {
                steps.push(Step { play: table.play(&script.rules, deck, card), by: Some(by) });
            }
        }
        Ok(Self::new(&script, steps, table.as_ref(), Some(history)))
    }

    fn new(script: &Script, steps: Vec<Step>, table: Option<&Table>, history: Option<History>) -> Self {
        Self {
            script: ScriptView::new(script, steps.iter().map(|step| step.play.deck)),
            table: table.map(TableView::from),
            result: table.and_then(|table| table.outcome(&script.rules)),
            default_draws: 0,
            expectation: None,
            steps,
            history,
        }
    }
}

fn stop_at(until: Option<u32>, length: usize) -> Result<usize, Mistake> {
    match until.map(|until| until as usize) {
        Some(until) if until > length => {
            Err(Mistake::new(format!("expected 0 to {length}, the draws that this game has, found {until}"))
                .at("until"))
        }
        until => Ok(until.unwrap_or(length)),
    }
}

fn read_record(record: &Record) -> Result<(Script, History), Mistake> {
    let read = |(index, event)| Event::with_hash(event).map(|(event, _)| event).map_err(|mistake| mistake.at(index));
    let events: Result<Vec<_>, _> = record.events.iter().enumerate().map(read).collect();
    events.and_then(|events| read_log(&events)).map_err(|mistake| mistake.at("events"))
}

/// The script of a log. Only what a script needs is checked here; the rest is an audit's job.
fn read_log(events: &[Event]) -> Result<(Script, History), Mistake> {
    let Some(Fact::Created(created)) = events.first().map(|event| &event.fact) else {
        return Err(Mistake::new("expected a created event first").at(0));
    };
    let Created { rules, seats, .. } = &**created;
    if seats.len() < usize::from(rules.min_players) {
        return Err(Mistake::new(format!("expected {} seats or more", rules.min_players)).at("seats").at(0));
    }
    let mut script = Script {
        seed: created.seed.clone(),
        seats: seats.clone(),
        rules: rules.clone(),
        first: created.first,
        draws: None,
    };
    let mut history = History {
        game: created.game.clone(),
        commitment: created.commitment,
        entropies: Vec::new(),
        first: None,
        draws: Vec::new(),
        is_abandoned: false,
    };
    let mut decks = Vec::new();
    for event in events {
        match &event.fact {
            Fact::Joined(joined) => {
                history.entropies.extend(joined.entropy.clone());
                if let Some(chair) = script.seats.get_mut(joined.seat.index()) {
                    chair.name = Some(joined.name.clone());
                }
            }
            Fact::Started(started) => {
                history.entropies.extend(started.entropy.clone());
                history.first = Some(started.first);
            }
            Fact::Drew(drew) => {
                decks.push(drew.play.deck.0.into());
                history.draws.push((drew.play.card, drew.by));
            }
            Fact::Abandoned(_) => history.is_abandoned = true,
            Fact::Created(_) | Fact::Left(_) | Fact::Finished(_) => {}
        }
        script.seed = script.seed.or_else(|| event.fact.reveal().map(|reveal| reveal.seed.clone()));
    }
    script.draws = Some(check_draws(decks, rules).map_err(|mistake| Mistake::new(mistake.problem))?);
    Ok((script, history))
}
