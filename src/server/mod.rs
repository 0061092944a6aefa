//! The `mekuri` command and its server. Imports point down this list: `cli`, `http` and `web`, `service`, `store`,
//! `live`.

mod background;
mod bare_text;
mod cli;
mod client;
mod http;
mod live;
mod pictures;
mod quota;
mod service;
mod standings;
mod store;
mod time;
mod web;

pub use cli::run;
