//! Scripts as a server and the command line take them: as live games, as records, and with options of their own.

use std::time::Duration;

use super::{Caller, Command, DrawRequest, Entry, GameId, Setup, create, decide};
use crate::game::draws::check_draws;
use crate::game::{Draws, Hash, PublicKey, Secret};
use crate::json::{self, Mistake};
use crate::replay::request::ScriptRequest;
use crate::replay::request::{Notes, Source};
use crate::replay::{Replay, ReplayRequest, Stop};
use crate::text::Lang;
use crate::time::Timestamp;

/// 2026-01-01, at midnight.
pub const RECORDS_BEGIN: Timestamp = Timestamp::from_millis(1_767_225_600_000);

json::input! {
    /// A script, and the options of a live game. `finish` and `until` lengthen or cut its `draws`.
    /// `name`, `expect`, `snapshot` and `lang` are for replays, and change nothing here.
    pub struct NewGame {
        #[json(flatten)]
        setup: Setup,
        #[json(flatten)]
        notes: Notes,
    }
}

impl NewGame {
    pub fn into_setup(self) -> Result<Setup, Mistake> {
        let (mut setup, Notes { expect, stop, .. }) = (self.setup.check()?, self.notes);
        let given =
            [("finish", stop.finish == Some(true)), ("until", stop.at.until > Some(0)), ("expect", expect.is_some())];
        if let Some((member, _)) = given.into_iter().find(|&(_, is_given)| is_given && setup.seed.is_none()) {
            return Err(Mistake::new("this needs a chosen seed; add a seed, or leave it out").at(member));
        }
        // A replay with no draws plays to the end, but a live game leaves them to its players.
        let is_left_to_default = setup.draws.decks().is_empty() && stop.at.until.is_some();
        let rules = &setup.seating.rules;
        let decks = stop.decks(Some(&setup.draws).filter(|_| !is_left_to_default), rules)?;
        setup.draws = check_draws(decks.iter().map(|deck| deck.get().into()), rules)?;
        Ok(setup)
    }
}

impl ScriptRequest {
    /// The log of a game in which the host makes the draws of `replay`, which this script gave, one a second.
    pub fn log(&self, replay: &Replay) -> Vec<Entry> {
        let setup = Setup {
            seed: self.seed.clone(),
            seating: self.seating.clone(),
            draws: Draws::default(),
            turn_seconds: None,
            auto_start: false,
            auto_dolls: false,
            keep_seats: false,
            listed: None,
        };
        let named = replay.steps.len() - replay.default_draws;
        let draws = replay.steps.iter().enumerate().map(|(index, step)| {
            let deck = (index < named).then_some(step.play.deck.get().into());
            Command::Draw(Caller::Host, DrawRequest { deck, ..DrawRequest::default() })
        });
        let digest = Hash::of(json::compact(&replay.script)).0;
        let id = GameId::from_random(*digest.first_chunk().expect("a hash is longer than an id"));
        let mut now = create(id, &setup, Secret([0; 32]), RECORDS_BEGIN);
        let mut log = now.entries.clone();
        for command in std::iter::once(Command::Start(Caller::Host, None)).chain(draws) {
            let at = now.game.last_event_at.plus(Duration::from_secs(1));
            now = decide(&now.game, now.private, &command, at).expect("the replay made these draws");
            log.append(&mut now.entries);
        }
        log
    }
}

impl ReplayRequest {
    /// What `stop` gives outranks the script's own.
    pub fn stopping(mut self, stop: Stop) -> Self {
        let own = &mut self.stop;
        (own.finish, own.at.until) = (stop.finish.or(own.finish), stop.at.until.or(own.at.until));
        self
    }

    /// A language that is given outranks the script's own.
    pub fn in_lang(self, lang: Option<Lang>) -> Self {
        Self { lang: lang.or(self.lang), ..self }
    }

    /// The keys that a record's audit trusts.
    pub fn trusting(self, keys: &[PublicKey]) -> Self {
        Self { trusted: keys.into(), ..self }
    }

    /// `None` for a record.
    pub fn script(&self) -> Option<&ScriptRequest> {
        if let Source::Script(script) = &self.source { Some(script) } else { None }
    }
}
