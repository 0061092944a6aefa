//! A game as a log of events: what they hold, how they are chained, and what may come next.

mod chain;
mod command;
mod decide;
mod event;
mod expectation;
mod id;
mod record;
mod refusal;
mod replay;
mod script;
mod shape;
mod state;
#[cfg(test)]
mod tests;

pub use chain::{Entry, Hash, PublicKey, Secret, Signature, Signer};
pub use command::{Caller, Command, DrawRequest, JoinRequest, Private, Setup};
pub use decide::{Decision, create, decide};
pub use event::{
    Abandoned, AbandonedBy, Chair, Created, DrawnBy, Drew, Event, FORMAT, Fact, Finished, Joined, Left, LeftBy, Reveal,
    Role, Started, TurnSeconds,
};
pub use expectation::Expected;
pub use id::GameId;
pub use record::{MAX_RECORD_BYTES, Record};
pub use refusal::Refusal;
pub use replay::{Replay, ReplayError, ReplayRequest, TableView};
pub use script::{Script, ScriptView, member_from_text};
pub use state::{Due, Game, Status};
