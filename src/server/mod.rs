//! The `mekuri` command and its server. Imports point down this list: `cli`, `http` and `web`, `service`, `limits`
//! and `store`, `live`.

mod bare_text;
mod cli;
mod http;
mod limits;
mod live;
mod network;
mod pictures;
mod service;
mod standings;
mod store;
mod time;
mod web;

pub use cli::run;
