//! The steps of a log that this server wrote.

use super::Entry;
use crate::game::{self, Drew, Event, Fact, Game, Hash};
use crate::json::Mistake;
use crate::replay::{History, Replay, Step, stop_at, within};
use crate::text::Lang;
use crate::words::Names;

impl Replay {
    /// Replays a log that this server wrote. The cards come from the log, so it needs no seed.
    pub(crate) fn of_log(events: Vec<Event>, entries: &[Entry], until: Option<u32>) -> Result<Self, Mistake> {
        let log: Vec<_> = events.into_iter().zip(entries.iter().map(|entry| entry.hash)).collect();
        let history = History::of_log(&log)?;
        let makers: Vec<_> = history.draws.iter().map(|drew| drew.by).collect();
        let mut replay = Self::of_history(history, stop_at(until, makers.len())?);
        replay.steps.iter_mut().zip(makers).for_each(|(step, by)| step.by = Some(by));
        Ok(replay.in_lang(Lang::default()))
    }

    /// Leaves out the steps that a client has already. What remains is only for sending.
    pub(crate) fn after(mut self, draws: Option<u32>) -> Result<Self, Mistake> {
        self.steps.drain(..within(draws.unwrap_or_default(), self.steps.len()).map_err(|mistake| mistake.at("after"))?);
        Ok(self)
    }
}

impl Step {
    /// The step of the draw that `game` has just taken in.
    pub fn of(game: &Game, drew: &Drew, lang: Lang) -> Option<Self> {
        let mut step = Self::untold(drew.play.clone(), game.table.as_ref()?);
        step.by = Some(drew.by);
        step.text = step.narrator(game.rules(), Names::new(&game::names(&game.seats), lang)).story();
        Some(step)
    }
}

impl Fact {
    pub fn drew(&self) -> Option<&Drew> {
        if let Self::Drew(drew) = self { Some(drew) } else { None }
    }
}

/// Applies an event of a sound log to its game, and gives the step if it is a draw.
pub fn follow(game: &mut Game, event: &Event, hash: Hash, lang: Lang) -> Option<Step> {
    game.apply(event, hash);
    Step::of(game, event.fact.drew()?, lang)
}
