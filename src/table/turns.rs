//! Whose turn it is, and how it passes.

use serde::Serialize;

use super::Seat;
use crate::rules::MAX_SEATS;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turns {
    pub drawer: Seat,
    pub is_reversed: bool,
    /// Draws that the drawer owes after the one that is due.
    pub owed: u32,
    pub misses: [u16; MAX_SEATS],
}

impl Turns {
    pub fn new(first: Seat) -> Self {
        Self { drawer: first, is_reversed: false, owed: 0, misses: [0; MAX_SEATS] }
    }

    #[inline]
    pub fn pass(&mut self, seats: u8, mut on_skip: impl FnMut(Seat)) {
        if self.owed > 0 {
            self.owed -= 1;
            return;
        }
        loop {
            self.drawer = if self.is_reversed { self.drawer.right(seats) } else { self.drawer.left(seats) };
            match &mut self.misses[self.drawer.index()] {
                0 => return,
                misses => *misses -= 1,
            }
            on_skip(self.drawer);
        }
    }
}

/// What a draw did to the turn. After the last card nobody goes again or is skipped.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Passing {
    /// The card turned the direction of play round.
    pub reversed: bool,
    /// The drawer keeps the turn, to make a draw that they owe.
    pub again: bool,
    /// The seats that were passed over for a turn to miss, in order.
    pub skipped: Vec<Seat>,
}
