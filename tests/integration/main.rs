//! Tests of the real binary, through HTTP and the command line alone.

mod backup;
mod bounds;
mod cards;
mod command_line;
mod disputes;
mod errors;
mod games;
mod golden;
mod habits;
mod library;
mod me;
mod openapi;
mod operating;
mod pictures;
mod prepared;
mod privacy;
mod proxies;
mod released;
mod rematches;
mod replays;
mod restoring;
mod retries;
mod saved_files;
mod scripts;
mod settings;
mod short_games;
mod snapshots;
mod standings;
mod steps;
mod support;
mod tables;
mod watching;
#[cfg(target_os = "linux")]
mod workers;
