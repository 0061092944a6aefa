//! A script or a record as it comes in, and how far to play it.

use serde_json::{Value, json};

use super::expectation::Expected;
use super::history::History;
use super::{Replay, SeededGame, stop_at};
use crate::cards::CARD_COUNT;
use crate::game::{Draws, Record, Seating};
use crate::json::{self, Definitions, FromJson, Mistake, Schema};
use crate::text::{GivenSeed, Lang};

json::input! {
    #[derive(Debug)]
    pub struct ScriptRequest {
        seed: Option<GivenSeed> as GivenSeed,
        #[json(flatten)]
        seating: Seating,
        draws: Option<Draws> => |draws| Draws::read(draws, &seating.rules).map(Some),
        expect: Option<Expected>,
        #[json(flatten)]
        stop: Stop,
        /// The language of its transcript; `en` if left out.
        lang: Option<Lang>,
    }
}

json::input! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Stop {
        /// Go on with default draws after `draws`.
        pub finish: Option<bool>,
        #[json(flatten)]
        pub at: Until,
    }
}

json::input! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Until {
        /// Stop after this many draws.
        #[schema(maximum = CARD_COUNT)]
        pub until: Option<u32>,
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Script(#[from] Mistake),
    #[error(transparent)]
    Record(Mistake),
}

#[derive(Debug)]
pub struct ReplayRequest {
    script: ScriptRequest,
    history: Option<History>,
}

impl From<ScriptRequest> for ReplayRequest {
    fn from(script: ScriptRequest) -> Self {
        Self { script, history: None }
    }
}

impl Schema for ReplayRequest {
    fn schema(definitions: &mut Definitions) -> Value {
        let schema = json!({"oneOf": [ScriptRequest::schema(definitions), Record::schema(definitions)]});
        definitions.define("ScriptOrRecord", &[], schema)
    }
}

impl ReplayRequest {
    /// Reads a script, or a record as its script.
    pub fn read(value: Value) -> Result<Self, ReplayError> {
        if !Record::is_one(&value) {
            return Ok(ScriptRequest::from_json(&value)?.into());
        }
        let history =
            Record::read(value).and_then(|record| History::of_record(&record)).map_err(ReplayError::Record)?;
        let script = ScriptRequest {
            seed: history.game.seed.clone().map(GivenSeed),
            seating: history.seating(),
            draws: Some(history.decks.clone()),
            expect: None,
            stop: Stop::default(),
            lang: None,
        };
        Ok(Self { script, history: Some(history) })
    }

    /// What `stop` gives outranks the script's own.
    pub fn stopping(mut self, stop: Stop) -> Self {
        let own = &mut self.script.stop;
        (own.finish, own.at.until) = (stop.finish.or(own.finish), stop.at.until.or(own.at.until));
        self
    }

    pub fn lang(&self) -> Option<Lang> {
        self.script.lang
    }

    pub fn play(self) -> Result<Replay, Mistake> {
        let ScriptRequest { seed, seating, draws, expect, stop, lang: _ } = self.script;
        let GivenSeed(seed) = seed.ok_or_else(|| {
            let sealed = "this game is still sealed, so its seed is not known; replay it once it has ended";
            Mistake::new(if self.history.is_some() { sealed } else { "a replay needs a seed" }).at("seed")
        })?;
        let scripted = draws.as_ref().map(Draws::decks).unwrap_or_default();
        let plays_out = stop.finish == Some(true) || draws.is_none();
        let length = stop_at(stop.at.until, if plays_out { seating.rules.card_count() } else { scripted.len() })?;

        let mut game = SeededGame::new(seed.as_str(), &seating)?;
        for index in 0..length {
            let deck = scripted.get(index).copied().or(game.default_deck()).expect("a card is left");
            game.draw(deck).expect("the draws were checked against these rules");
        }
        let mut replay = game.replay();
        replay.default_draws = length.saturating_sub(scripted.len());
        replay.expectation = expect.map(|expected| expected.compare(&replay));
        Ok(match self.history {
            Some(history) => replay.with_history(history),
            None => replay,
        })
    }
}
