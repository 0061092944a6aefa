//! A game as a log of events: what they hold, how they are chained, and what may come next.

pub(crate) mod draws;
pub(crate) mod event;
mod hash;
mod key_prefix;
pub(crate) mod players;
mod receipt;
mod record;
mod seal;
mod seating;
mod shape;
pub(crate) mod signature;
mod state;
mod v1;
mod v2;

pub use draws::Draws;
pub use event::{
    Abandoned, AbandonedBy, Chair, Created, DrawnBy, Drew, Event, Fact, Finished, Joined, Left, LeftBy, Reveal, Role,
    Started,
};
pub use hash::Hash;
pub use key_prefix::KeyPrefix;
pub use players::{Players, are_numbered, names};
pub use receipt::{Receipt, SignedHead};
pub use record::Record;
pub use seal::Secret;
pub use seating::Seating;
pub use signature::{PublicKey, Signature};
pub use state::{Dealer, Due, Game, Status};
