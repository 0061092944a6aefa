//! Who is ahead.

use super::Seat;
use crate::rules::Winner;

/// A set of seats, one bit each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seats(u64);

impl Seats {
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn ascending(self) -> impl Iterator<Item = Seat> {
        let without_lowest = |&seats: &u64| Some(seats & seats.wrapping_sub(1));
        let rests = std::iter::successors(Some(self.0), without_lowest).take_while(|&seats| seats != 0);
        rests.map(|seats| Seat(seats.trailing_zeros() as u8))
    }

    /// Whether these are the [`leaders`] of `scores`, which is quicker to check than to find.
    pub fn lead(self, scores: &[u8], winner: Winner) -> bool {
        let score = scores[self.0.trailing_zeros() as usize];
        let as_good = if winner == Winner::Most { score..=u8::MAX } else { 0..=score };
        let rivals: u8 = scores.iter().map(|other| u8::from(as_good.contains(other))).sum();
        usize::from(rivals) == self.count() && self.ascending().all(|seat| scores[seat.index()] == score)
    }
}

/// The seats with the best score.
pub fn leaders(scores: &[u8], winner: Winner) -> Seats {
    let best = match winner {
        Winner::Most => scores.iter().copied().max(),
        Winner::Fewest => scores.iter().copied().min(),
    };
    Seats(scores.iter().rev().fold(0, |seats, &score| seats << 1 | u64::from(Some(score) == best)))
}
