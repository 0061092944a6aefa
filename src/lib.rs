//! Obou-san Mekuri: seeded games, signed logs, replays and audits.
//!
//! The stable interfaces are the HTTP API, the command line and the record format. The library's
//! one public item is [`run`].

mod audit;
mod cards;
mod cli;
mod deal;
mod game;
mod http;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod json;
mod printable;
mod rules;
mod service;
mod simulation;
mod store;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod transcript;
mod web;

/// Runs the `mekuri` command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
