//! The making of a log: what can be asked of a game, and the signed events that come of it. Nothing here does I/O.

mod command;
mod cost;
mod decide;
mod entry;
mod id;
mod refusal;
mod script;
mod signer;
mod steps;
#[cfg(test)]
mod tests;

pub use command::{Caller, Command, DrawRequest, JoinRequest, Private, Setup};
pub use cost::MOST_JOIN_BYTES;
pub use decide::{Decision, create, decide};
pub use entry::Entry;
pub use id::GameId;
pub use refusal::Refusal;
pub use script::{NewGame, RECORDS_BEGIN};
pub use signer::Signer;
pub use steps::follow;
