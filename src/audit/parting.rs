//! Where two signed histories of one game part.

use serde_json::Value;

use super::{Ending, ending};
use crate::game::Record;

/// Draws are counted from 1. A history that ends where the other goes on parts at the draw that it lacks.
#[derive(Clone, Debug, PartialEq)]
pub enum Parting {
    /// A receipt is only a hash, so it gives a range.
    Between { earliest: usize, latest: usize },
    /// The other history is known too. There is no `draw` if both have the same draws, as far as both go.
    Compared { draw: Option<usize>, other: Box<Record> },
}

impl Parting {
    /// They share the event `shared`, which is 0 if none is known, and do not share the later event `disputed`.
    pub(super) fn between(record: &Record, shared: usize, disputed: usize) -> Self {
        let mut latest = record.draws_up_to(disputed - 1) + 1;
        // No draw can follow the last card.
        if matches!(ending(record), Some((Ending::Finished, _))) {
            latest = latest.min(draws(record).len());
        }
        let earliest = record.draws_up_to(shared) + 1;
        Self::Between { earliest: earliest.min(latest), latest }
    }

    pub(super) fn of(record: &Record, other: &Record) -> Self {
        let (ours, theirs) = (draws(record), draws(other));
        let shared = ours.iter().zip(&theirs).take_while(|(our, their)| our == their).count();
        let goes_on = |draws: &[_]| draws.len() > shared;
        let is_parted = match (goes_on(&ours), goes_on(&theirs)) {
            (true, true) => true,
            (true, false) => ending(other).is_some(),
            (false, true) => ending(record).is_some(),
            (false, false) => false,
        };
        Self::Compared { draw: is_parted.then_some(shared + 1), other: Box::new(other.clone()) }
    }

    /// The draw by which they have parted.
    pub fn latest(&self) -> Option<usize> {
        match *self {
            Self::Between { latest, .. } => Some(latest),
            Self::Compared { draw, .. } => draw,
        }
    }

    pub fn other(&self) -> Option<&Record> {
        match self {
            Self::Between { .. } => None,
            Self::Compared { other, .. } => Some(other),
        }
    }
}

/// What a player sees of each draw. One that is made again after a restore differs in its time alone.
fn draws(record: &Record) -> Vec<[&Value; 3]> {
    let events = record.events.iter().filter(|event| event["type"] == "drew");
    events.map(|event| [&event["seat"], &event["deck"], &event["card"]]).collect()
}
