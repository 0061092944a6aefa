//! The arithmetic on instants that only a server needs.

use std::time::Duration;

use crate::time::{Timestamp, millis};

impl Timestamp {
    pub fn millis(self) -> u64 {
        self.0
    }

    pub fn minus(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(millis(span)))
    }

    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}
