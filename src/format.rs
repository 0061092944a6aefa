//! The versions of the record format.
//!
//! A released format never changes. Each keeps what its rules can say in `rules/vN.rs`, and the
//! shapes of its events in `game/vN.rs`. Add a variant here, and the compiler asks for both.

use crate::json::keyword_enum;

keyword_enum! {
    /// A version of the format, oldest first. A log names its own in its first event.
    pub enum Format {
        V1 = "mekuri/1",
        V2 = "mekuri/2",
    }
}

impl Format {
    /// The one that can say all that a request can.
    pub const NEWEST: Self = Self::WORDS[Self::WORDS.len() - 1].1;
}
