//! A script as a game with a log: on a server, or written out as a record.

use std::time::Duration;

use super::request::Notes;
use super::{Replay, ScriptRequest};
use crate::game::{self, Caller, Command, DrawRequest, Draws, Entry, GameId, Hash, Secret, Setup, check_draws};
use crate::json::{self, Mistake};
use crate::time::Timestamp;

/// 2026-01-01, at midnight.
const RECORDS_BEGIN: Timestamp = Timestamp::from_millis(1_767_225_600_000);

json::input! {
    /// A script, and the options of a live game. `finish` and `until` lengthen or cut its `draws`.
    /// `name`, `expect` and `lang` are for replays, and change nothing here.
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
            listed: false,
        };
        let named = replay.steps.len() - replay.default_draws;
        let draws = replay.steps.iter().enumerate().map(|(index, step)| {
            let deck = (index < named).then_some(step.play.deck.get().into());
            Command::Draw(Caller::Host, DrawRequest { deck, ..DrawRequest::default() })
        });
        let digest = Hash::of(json::compact(&replay.script)).0;
        let id = GameId::from_random(*digest.first_chunk().expect("a hash is longer than an id"));
        let mut now = game::create(id, &setup, Secret([0; 32]), RECORDS_BEGIN);
        let mut log = now.entries.clone();
        for command in std::iter::once(Command::Start(Caller::Host, None)).chain(draws) {
            let at = now.game.last_event_at.plus(Duration::from_secs(1));
            now = game::decide(&now.game, now.private, &command, at).expect("the replay made these draws");
            log.append(&mut now.entries);
        }
        log
    }
}
