//! Where two signed histories of one game part.

use serde_json::Value;

use super::{Ending, ending};
use crate::game::Record;

/// Draws are counted from 1. A history that ends where the other goes on parts at the draw that it lacks.
#[derive(Clone, Debug, PartialEq)]
pub enum Parting {
    /// A receipt is only a hash, so it shows only that they have parted by this draw.
    By(usize),
    /// The other history is known too. There is no `draw` if both have the same draws, as far as both go.
    Compared { draw: Option<usize>, other: Box<Record> },
}

impl Parting {
    /// The other history does not have the record's event `disputed`.
    pub(super) fn by_event(record: &Record, disputed: usize) -> Self {
        let mut latest = record.draws_up_to(disputed - 1) + 1;
        // No draw can follow the last card.
        if matches!(ending(record), Some((Ending::Finished, _))) {
            latest = latest.min(draws(record).len());
        }
        Self::By(latest)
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
            Self::By(latest) => Some(latest),
            Self::Compared { draw, .. } => draw,
        }
    }

    pub fn other(&self) -> Option<&Record> {
        match self {
            Self::By(_) => None,
            Self::Compared { other, .. } => Some(other),
        }
    }
}

/// What a player sees of each draw. One that is made again after a restore differs in its time alone.
fn draws(record: &Record) -> Vec<[&Value; 3]> {
    let events = record.events.iter().filter(|event| event["type"] == "drew");
    events.map(|event| [&event["seat"], &event["deck"], &event["card"]]).collect()
}
