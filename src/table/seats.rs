//! Seats round a table, singly and in sets.

use serde_json::Value;

use crate::json::{self, Mistake, whole_number};
use crate::rules::{MAX_SEATS, Winner};

whole_number! {
    /// A seat's number, clockwise from 0.
    pub struct Seat(u8) in 0..=49
}

impl Seat {
    /// Its position in a list of seats, hands or scores.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Reads one of the first `seats` seats.
    pub(crate) fn among(seats: usize, value: &Value) -> Result<Self, Mistake> {
        json::whole(value, 0..=seats.clamp(1, MAX_SEATS) as u8 - 1).map(Self)
    }

    pub(super) fn left(self, seats: u8) -> Self {
        Self(if self.0 + 1 == seats { 0 } else { self.0 + 1 })
    }

    pub(super) fn right(self, seats: u8) -> Self {
        Self(if self.0 == 0 { seats } else { self.0 } - 1)
    }

    /// Every other seat, clockwise from this one's left.
    pub(super) fn others(self, seats: u8) -> impl DoubleEndedIterator<Item = Self> {
        (self.0 + 1..seats).chain(0..self.0).map(Self)
    }
}

/// A set of seats, one bit each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seats(u64);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.0;
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn ascending(self) -> impl Iterator<Item = Seat> {
        let without_lowest = |&seats: &u64| Some(seats & seats.wrapping_sub(1));
        let rests = std::iter::successors(Some(self.0), without_lowest).take_while(|&seats| seats != 0);
        rests.map(|seats| Seat(seats.trailing_zeros() as u8))
    }

    /// Whether these are the [`leaders`] of `scores`, which is quicker to check than to find.
    pub fn lead(self, scores: &[u8], winner: Winner, forfeited: Self) -> bool {
        if forfeited != Self::NONE {
            return self == leaders(scores, winner, forfeited);
        }
        let score = scores[self.0.trailing_zeros() as usize];
        let as_good = match winner {
            Winner::Most => score..=u8::MAX,
            Winner::Fewest => 0..=score,
        };
        let rivals: u8 = scores.iter().map(|other| u8::from(as_good.contains(other))).sum();
        usize::from(rivals) == self.count() && self.ascending().all(|seat| scores[seat.index()] == score)
    }
}

/// The seats with the best score, among those that have not forfeited unless all have.
pub fn leaders(scores: &[u8], winner: Winner, forfeited: Seats) -> Seats {
    let out = if forfeited.count() == scores.len() { Seats::NONE } else { forfeited };
    let contenders = (0..).map(Seat).zip(scores).filter(|&(seat, _)| !out.contains(seat)).map(|(_, &score)| score);
    let best = match winner {
        Winner::Most => contenders.max(),
        Winner::Fewest => contenders.min(),
    };
    Seats(scores.iter().rev().fold(0, |seats, &score| seats << 1 | u64::from(Some(score) == best)) & !out.0)
}
