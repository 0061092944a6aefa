//! What keeps one client from taking the server for itself.
//!
//! A [`Quota`] shares out something of which there is a fixed amount, such as connections. A [`Client`] has allowances
//! that come back as time passes, and a few turns at each [`Queue`] of work that is too long for an HTTP worker.

pub mod address;
mod allowance;
mod client;
mod clients;
mod queue;
mod quota;

use std::time::Duration;

pub use client::Client;
pub use clients::{Clients, RateLimit};
pub use queue::{Queue, SMALL_BYTES, cores};
pub use quota::{Held, Quota};

/// Why work was not begun.
#[derive(Debug)]
pub enum Limit {
    /// The client has too many jobs waiting.
    Busy,
    Exceeded {
        rule: String,
        wait: Duration,
    },
}
