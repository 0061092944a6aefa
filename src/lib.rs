//! Obou-san Mekuri, the Japanese game of luck that is played with the hundred poems of the Hyakunin Isshu.
//!
//! With `default-features = false` this crate is the game alone, and does no I/O. The default
//! feature, `server`, adds the `mekuri` command.
//!
//! # Play a game
//!
//! ```
//! use obousan_mekuri::{Rules, Seating, SeededGame};
//!
//! let seating = Seating::new(["Aki", "Ben", "Chie"], Rules::default())?;
//! let mut game = SeededGame::new("new-year", &seating)?;
//! while let Some(deck) = game.default_deck() {
//!     let play = game.draw(deck)?;
//!     println!("seat {} turns {}", play.seat, play.card.card().poet_romaji);
//! }
//! assert_eq!(game.outcome().unwrap().scores, [86, 8, 7]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Audit a record
//!
//! ```
//! use obousan_mekuri::{Record, Verdict, audit};
//!
//! let file = std::fs::read_to_string("tests/vectors/record.json")?;
//! let trusted = ["fec1428673f6afe89264b3807344ae8b269d125a503855202687db5a7128579f".parse()?];
//! assert_eq!(audit(&Record::parse(&file)?, &trusted, None).verdict, Verdict::Verified);
//!
//! let forged = Record::parse(file.replace("Aki", "Eve"))?;
//! assert_eq!(audit(&forged, &trusted, None).verdict, Verdict::Invalid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Look a card up
//!
//! ```
//! use obousan_mekuri::{CardNumber, Kind};
//!
//! let card = CardNumber::new(10).unwrap().card();
//! assert_eq!((card.kind, card.poet.as_str()), (Kind::Semimaru, "蝉丸"));
//! ```
//!
//! [`Replay`] plays a script and writes its transcript, [`Search`] finds a game in which given things happen, and
//! [`Simulation`] finds the odds of a rule set.

#![warn(missing_docs, unnameable_types)]

mod audit;
mod cards;
mod deal;
mod format;
mod game;
mod json;
mod printable;
mod replay;
mod rules;
mod search;
mod simulation;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod words;

#[cfg(feature = "server")]
mod server;

pub use audit::{Audit, DealKind, Ending, Fault, FaultCode, ReceiptCheck, ReceiptFinding, Verdict};
pub use cards::{Anthology, Card, CardNumber, Colour, Hook, Kind, Note, Ruby, RubyRun, Section, Spoken};
pub use game::{Hash, KeyPrefix, PublicKey, Receipt, Record, Seating};
pub use json::{Mistake, ParseError, ReadError};
pub use replay::{Expectation, Replay, SeededGame};
pub use rules::{Condition, Count, Destination, DrawAgain, Effect, Move, Rules, Source, Winner};
pub use search::{Findings, Rarest, Search, Wish};
pub use simulation::{Extreme, Extremes, Interval, Report, Simulation, Spread};
pub use table::{BadDeck, Deck, Outcome, Play, Seat, TableView, Transfer};
pub use text::Lang;
pub use words::audit;
pub use words::transcript::{Account, Explanation, ToldDraw};

/// Runs the `mekuri` command with the process's arguments.
#[cfg(feature = "server")]
pub fn run() -> std::process::ExitCode {
    server::run()
}
