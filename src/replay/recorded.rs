//! Replaying a record. It is audited first, and its draws come from its log, never from a seed that it claims.

use super::{History, Replay, SeededGame, Stop, stop_at};
use crate::game::{Event, PublicKey, Record};
use crate::json::Mistake;
use crate::words::audit;

#[derive(Debug)]
pub struct Recorded {
    pub record: Record,
    history: History,
    /// Whether a part will do: a record that is still sealed, or the events before a misshapen one.
    is_partial: bool,
}

impl Recorded {
    pub fn read(record: Record, is_partial: bool) -> Result<Self, Mistake> {
        let history = history(&record, is_partial)?;
        Ok(Self { record, history, is_partial })
    }

    pub fn play(self, trusted: &[PublicKey], stop: Stop) -> Result<Replay, Mistake> {
        let (audit, history) = (audit(&self.record, trusted, None), self.history);
        if history.game.seed.is_none() && !self.is_partial {
            let sealed = "this game is still sealed, so its seed is not known; replay it once it has ended";
            return Err(Mistake::new(sealed).at("seed"));
        }
        // Only a sound record's seed can say how the game would have gone on.
        let seed = history.game.seed.clone().filter(|_| stop.finish == Some(true) && audit.fault.is_none());
        let logged = history.draws.len();
        let length = stop_at(stop.at.until, if seed.is_some() { history.game.rules().card_count() } else { logged })?;
        let replay = match seed.filter(|_| length > logged) {
            Some(seed) => {
                let decks: Vec<_> = history.draws.iter().map(|drew| drew.play.deck).collect();
                SeededGame::new(seed.as_str(), &history.seating())?.play_on(&decks, length).with_history(history)
            }
            None => Replay::of_history(history, length),
        };
        Ok(Replay { audit: Some(audit), ..replay })
    }
}

impl Replay {
    /// As much of a record's game as can be read, unjudged and with no words.
    pub(crate) fn claimed_by(record: &Record) -> Option<Self> {
        let history = history(record, true).ok()?;
        let length = history.draws.len();
        Some(Self::of_history(history, length))
    }
}

fn history(record: &Record, is_partial: bool) -> Result<History, Mistake> {
    let mut log = Vec::new();
    for (index, event) in record.events.iter().enumerate() {
        match Event::with_hash(event, record.format) {
            Ok(event) => log.push(event),
            Err(_) if is_partial && index > 0 => break,
            Err(mistake) => return Err(mistake.at(index).at("events")),
        }
    }
    History::of_log(&log).map_err(|mistake| mistake.at("events"))
}
