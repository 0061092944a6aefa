//! Playing a game again, from its seed or from its log.

mod expectation;
mod history;
mod request;
mod script;
mod seeded;
#[cfg(test)]
mod tests;

pub use expectation::Expectation;
use history::History;
pub use request::{ReplayError, ReplayRequest, ScriptRequest, Stop, Until};
pub use script::Script;
pub use seeded::SeededGame;

use crate::game::{DrawnBy, Entry, Event};
use crate::json::{self, Mistake, ReadError};
use crate::table::{Outcome, Play, Table, TableView};
use crate::text::Name;

json::output! {
    /// One draw of a replay.
    #[derive(Clone, Debug)]
    pub struct Step {
        #[serde(flatten)]
        pub play: Play,
        /// Only for a stored game.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub by: Option<DrawnBy>,
        /// Who drew. Only if the seat has changed hands since, so that the script's `players` has another name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<Name> as Option<String>,
    }
}

impl From<Play> for Step {
    fn from(play: Play) -> Self {
        Self { play, by: None, name: None }
    }
}

json::output! {
    /// A game, draw by draw.
    ///
    /// It serializes as the HTTP API gives it.
    ///
    /// ```
    /// use obousan_mekuri::{Lang, Replay};
    ///
    /// let replay = Replay::parse(r#"{"seed": "new-year", "players": 3, "expect": {"winners": [0]}}"#)?;
    /// assert!(replay.expectation().is_some_and(|expectation| expectation.met));
    /// assert!(replay.transcript(Lang::En).contains("Player 1 wins."));
    /// # Ok::<(), obousan_mekuri::ReadError>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Replay {
        pub(crate) script: Script,
        pub(crate) steps: Vec<Step>,
        /// The table after the last step; null if the game never started.
        pub(crate) table: Option<TableView>,
        /// Null unless the last card was turned.
        pub(crate) result: Option<Outcome>,
        /// How many steps no script or log supplied.
        pub(crate) default_draws: usize,
        /// Only if the script has `expect`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub(crate) expectation: Option<Expectation>,
        #[serde(skip)]
        pub(crate) history: Option<History>,
    }
}

impl Replay {
    /// Plays a script's file, or a record's as its script. That does not [`audit`](crate::audit()) the record.
    ///
    /// # Errors
    /// If it is neither, if one of its draws cannot happen, or if its seed is still sealed.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let request = ReplayRequest::read(json::parse_file(json.as_ref())?);
        Ok(request.map_err(|(ReplayError::Script(mistake) | ReplayError::Record(mistake))| mistake)?.play()?)
    }

    /// Each draw in order, with the name of whoever sat in its seat then.
    pub fn draws(&self) -> impl Iterator<Item = (&str, &Play)> {
        let named = |(index, step): (usize, &'_ Step)| self.players_at(index)[step.play.seat.index()].as_str();
        self.steps.iter().enumerate().map(named).zip(self.steps.iter().map(|step| &step.play))
    }

    /// The table after the last draw; `None` if the game never started.
    pub fn table(&self) -> Option<&TableView> {
        self.table.as_ref()
    }

    /// `None` unless the last card was turned.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.result.as_ref()
    }

    /// `None` unless the script has `expect`.
    pub fn expectation(&self) -> Option<&Expectation> {
        self.expectation.as_ref()
    }

    /// Replays a log that this server wrote. The cards come from the log, so it needs no seed.
    pub(crate) fn of_log(events: Vec<Event>, entries: &[Entry], until: Option<u32>) -> Result<Self, Mistake> {
        let history = History::of_log(events.into_iter().zip(entries.iter().map(|entry| entry.hash)).collect())?;
        let draws = &history.draws[..stop_at(until, history.draws.len())?];
        let script =
            Script::new(history.game.seed.clone(), &history.seating(), draws.iter().map(|drew| drew.play.deck));
        let steps = draws.iter().map(|drew| Step { by: Some(drew.by), ..drew.play.clone().into() }).collect();
        Ok(Self::new(script, steps, history.after(draws.len()).table.as_ref()).with_history(history))
    }

    /// Who sat where at the draw of this index.
    pub(crate) fn players_at(&self, index: usize) -> &[Name] {
        self.history.as_ref().map_or(&self.script.players, |history| &history.after(index).players)
    }

    fn new(script: Script, steps: Vec<Step>, table: Option<&Table>) -> Self {
        Self {
            table: table.map(Table::view),
            result: table.and_then(|table| table.outcome(&script.rules.0)),
            script,
            steps,
            default_draws: 0,
            expectation: None,
            history: None,
        }
    }

    /// Seats change hands: the script names who held them when the replay stops, and a step anyone else who drew.
    fn with_history(mut self, history: History) -> Self {
        self.script.players.clone_from(&history.after(self.steps.len()).players);
        for (index, step) in self.steps.iter_mut().enumerate() {
            let seat = step.play.seat.index();
            let drawer = history.after(index).players.get(seat);
            step.name = drawer.filter(|&drawer| self.script.players.get(seat) != Some(drawer)).cloned();
        }
        Self { history: Some(history), ..self }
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
