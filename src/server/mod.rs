//! The `mekuri` command and its server. Imports point down this list: `cli`, `http` and `web`, `service`, `store`.

mod background;
mod bare_text;
mod cli;
mod http;
mod service;
mod store;
mod web;

pub use cli::run;
