//! The store's own count of what it holds. sled can lose keys without a word; the count shows that.

use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::layout;
use super::rows::HeadRow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub events: u64,
    /// Deleted games, of which the files may still hold bytes.
    pub deleted: u64,
    /// The sum of every frame's checksum.
    digest: u64,
}

impl Tally {
    /// What one frame adds.
    pub fn of(frame: &Frame) -> Self {
        let Some(value) = frame.value else { return Self::default() };
        let plain = Self { digest: frame.checksum.into(), ..Self::default() };
        match layout::game_of_head(frame.key) {
            Some(_) if value == layout::DELETED => Self { deleted: 1, ..plain },
            Some(_) => Self { games: 1, events: HeadRow::of(value).map_or(0, |row| row.version.into()), ..plain },
            None => plain,
        }
    }

    fn zip(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            games: join(self.games, other.games),
            events: join(self.events, other.events),
            deleted: join(self.deleted, other.deleted),
            digest: join(self.digest, other.digest),
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_sub)
    }
}

/// The store as it stood after one batch of writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub batch: u64,
    pub tally: Tally,
}

impl Mark {
    /// The frame that ends a batch of so many `changes` in the journal, or a checkpoint in sled.
    pub fn encode(self, changes: usize) -> Vec<u8> {
        let row = postcard::to_stdvec(&(self.tally, changes)).expect("a vector takes any row");
        Frame::encode(self.batch, layout::MARK, Some(&row))
    }

    /// With its number of changes. `None` for any other frame.
    pub fn decode(frame: &Frame) -> Option<(Self, usize)> {
        let (tally, changes) = postcard::from_bytes(frame.value.filter(|_| frame.key == layout::MARK)?).ok()?;
        Some((Self { batch: frame.batch, tally }, changes))
    }
}
