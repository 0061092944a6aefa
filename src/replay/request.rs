//! A script or a record as it comes in, and how far to play it.

use serde_json::Value;

use super::expectation::Expected;
use super::recorded::Recorded;
use super::{Expectation, Replay, SeededGame, Snapshot, stop_at};
use crate::game::{Draws, PublicKey, Record, Seating};
use crate::json::{self, FromJson, Mistake};
use crate::rules::Rules;
use crate::table::{Deck, Decks};
use crate::text::{GivenSeed, Lang, Title};

json::input! {
    #[derive(Clone, Debug)]
    pub struct ScriptRequest {
        #[schema(value_type = GivenSeed, required)]
        pub seed: Option<GivenSeed> = None,
        #[json(flatten)]
        pub seating: Seating,
        pub draws: Option<Draws> = None => |draws| Draws::read(draws, &seating.rules).map(Some),
        #[json(flatten)]
        pub notes: Notes,
    }
}

json::input! {
    /// The members of a script that a game's log does not keep.
    #[derive(Clone, Debug, Default)]
    pub struct Notes {
        /// What reports call the script.
        pub name: Option<Title> = None,
        pub expect: Option<Expected> = None,
        #[json(flatten)]
        pub stop: Stop,
        /// The language of its transcript and of each step's `text`; `en` if left out.
        pub lang: Option<Lang> = None,
        pub snapshot: Option<Snapshot> = None,
    }
}

json::input! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Stop {
        /// After `draws`, play to the end, always from the fullest deck.
        pub finish: Option<bool> = None,
        #[json(flatten)]
        pub at: Until,
    }
}

json::input! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Until {
        /// Stop after this many draws.
        #[schema(maximum = 101)]
        pub until: Option<u32> = None,
    }
}

impl Stop {
    /// How many draws a script makes.
    fn length(self, own: Option<&Draws>, rules: &Rules) -> Result<usize, Mistake> {
        let own = own.filter(|_| self.finish != Some(true));
        stop_at(self.at.until, own.map_or(rules.card_count(), |own| own.decks().len()))
    }

    /// The deck of every draw that a script makes: its own, and then default draws.
    pub fn decks(self, own: Option<&Draws>, rules: &Rules) -> Result<Vec<Deck>, Mistake> {
        let (length, own) = (self.length(own, rules)?, own.map(Draws::decks).unwrap_or_default());
        let mut decks = Decks::full(rules);
        let draw = |index| {
            let deck = own.get(index).copied().or(decks.default_deck()).expect("a card is left");
            decks.take(deck);
            deck
        };
        Ok((0..length).map(draw).collect())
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
    pub source: Source,
    pub stop: Stop,
    pub lang: Option<Lang>,
    /// The keys that a record's audit trusts.
    pub trusted: Vec<PublicKey>,
}

#[derive(Debug)]
pub enum Source {
    Script(Box<ScriptRequest>),
    Record(Box<Recorded>),
}

impl From<ScriptRequest> for ReplayRequest {
    fn from(script: ScriptRequest) -> Self {
        Self {
            stop: script.notes.stop,
            lang: script.notes.lang,
            source: Source::Script(script.into()),
            trusted: Vec::new(),
        }
    }
}

impl ReplayRequest {
    /// Reads a script or a record.
    pub fn read(value: Value) -> Result<Self, ReplayError> {
        Self::read_with(value, false)
    }

    /// With `is_partial`, a record may be sealed still, and is read as far as it can be.
    pub fn read_with(value: Value, is_partial: bool) -> Result<Self, ReplayError> {
        if !Record::is_one(&value) {
            return Ok(ScriptRequest::from_json(&value)?.into());
        }
        let recorded = Record::read(value).and_then(|record| Recorded::read(record, is_partial));
        let source = Source::Record(recorded.map_err(ReplayError::Record)?.into());
        Ok(Self { source, stop: Stop::default(), lang: None, trusted: Vec::new() })
    }

    pub fn play(self) -> Result<Replay, Mistake> {
        let replay = match self.source {
            Source::Script(script) => script.play(self.stop),
            Source::Record(record) => record.play(&self.trusted, self.stop),
        };
        Ok(replay?.in_lang(self.lang.unwrap_or_default()))
    }
}

impl ScriptRequest {
    fn play(self, stop: Stop) -> Result<Replay, Mistake> {
        let Self { seed, seating, draws, notes } = self;
        let GivenSeed(seed) = seed.ok_or_else(|| Mistake::new("a replay needs a seed").at("seed"))?;
        let scripted = draws.as_ref().map(Draws::decks).unwrap_or_default();
        let length = stop.length(draws.as_ref(), &seating.rules)?;
        let mut replay = SeededGame::new(seed.as_str(), &seating)?.play_on(scripted, length);
        replay.script.name = notes.name;
        replay.expectation = notes.expect.map(|expected| expected.compare(&replay));
        if let Some(snapshot) = notes.snapshot {
            let is_steered = notes.stop.length(draws.as_ref(), &seating.rules) != Ok(length);
            let mut differences = snapshot.differences(&replay, is_steered);
            match replay.expectation.take().filter(|expectation| !expectation.met) {
                Some(missed) => differences.extend(missed.differences),
                None if differences.is_empty() => {}
                None => {
                    differences.push("if the change is meant, renew the snapshot with mekuri replay --update".into())
                }
            }
            replay.expectation = Some(Expectation { met: differences.is_empty(), differences });
        }
        Ok(replay)
    }
}
