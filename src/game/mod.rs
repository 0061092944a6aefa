//! A game as a log of events: what they hold, how they are chained, and what may come next.

mod command;
mod decide;
mod draws;
mod entry;
mod event;
mod hash;
mod id;
mod players;
mod record;
mod refusal;
mod seal;
mod seating;
mod shape;
mod signature;
mod state;
#[cfg(test)]
mod tests;
mod v1;
mod v2;

pub use command::{Caller, Command, DrawRequest, JoinRequest, Private, Setup};
pub use decide::{Decision, create, decide};
pub use draws::{Draws, check_draws};
pub use entry::Entry;
pub use event::{
    Abandoned, AbandonedBy, Chair, Created, DrawnBy, Drew, Event, Fact, Finished, Joined, Left, LeftBy, Reveal, Role,
    Started, TurnSeconds,
};
pub use hash::Hash;
pub use id::GameId;
pub use players::{NewSeat, Players, are_numbered, names};
pub use record::{MAX_RECORD_BYTES, Record};
pub use refusal::Refusal;
pub use seal::Secret;
pub use seating::Seating;
pub use signature::{PublicKey, Signature, Signer};
pub use state::{Due, Game, Status};
