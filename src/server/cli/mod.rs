//! The `mekuri` command.

mod backup;
mod check;
mod cores;
mod diff;
mod examination;
mod files;
mod find;
mod folders;
mod host;
mod logging;
mod process;
mod replay;
mod rules_file;
mod script;
mod serve;
mod simulate;
mod standings;
mod storage;
mod typed;
mod variables;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::printable::printable;
use files::print;
use typed::typed;

/// A wrong call or an unreadable file.
const WRONG_CALL: u8 = 2;

/// Obou-san Mekuri: seeded games, signed logs, replays and audits. With no command, it serves.
#[derive(Parser)]
#[command(name = "mekuri", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API, its docs and the web table
    Serve(serve::Options),
    /// Serve a classroom or a living room, and open the browser
    Host(host::Options),
    /// Play scripts or records without a server; exit 1 if an `expect` is not met, or a record fails its audit
    Replay(replay::Options),
    /// Try seeds until a script's `expect` is met, and print the whole script; exit 1 on giving up
    Find(find::Options),
    /// Show the first draw at which two scripts or records differ; exit 1 if they do, or a record fails its audit
    Diff(diff::Options),
    /// Audit a record without a server; exit 0 verified, 1 invalid, 3 untrusted or unfinished
    Verify(verify::Options),
    /// Play many games to see what a rule set does to the odds
    Simulate(simulate::Options),
    /// Add up the wins and cards of many records, for each person
    Standings(standings::Options),
    /// Write a whole store to one file
    Export(backup::ExportOptions),
    /// Add the games of an export to a store
    Import(backup::ImportOptions),
    /// Read a whole store or export, and audit every game; exit 1 if anything is damaged
    Check(check::Options),
    /// Rewrite a store, to free space and remove every trace of erased games
    Compact(storage::StoreOptions),
    /// Retire the signing key and make a new one, which a server uses from its next start
    RotateKey(storage::KeyOptions),
    /// Print the OpenAPI document
    Openapi,
    /// Print a script that makes a shell complete this command
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> ExitCode {
    let arguments: Arguments = variables::parse();
    let command = arguments.command.unwrap_or(Command::Serve(arguments.serve));
    let on_failure =
        if matches!(command, Command::Serve(_) | Command::Host(_)) { ExitCode::FAILURE } else { WRONG_CALL.into() };
    command.run().unwrap_or_else(|error| {
        complain(&error);
        on_failure
    })
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Replay(options) => return options.run(),
            Self::Find(options) => return options.run(),
            Self::Diff(options) => return options.run(),
            Self::Verify(options) => return options.run(),
            Self::Check(options) => return block_on(options.run()),
            Self::Serve(options) => block_on(options.run())?,
            Self::Host(options) => block_on(options.run())?,
            Self::Simulate(options) => options.run()?,
            Self::Standings(options) => options.run()?,
            Self::Export(options) => block_on(options.run())?,
            Self::Import(options) => block_on(options.run())?,
            Self::Compact(options) => block_on(options.compact())?,
            Self::RotateKey(options) => options.rotate()?,
            Self::Openapi => print(crate::server::http::document())?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "mekuri", &mut script);
                print(&String::from_utf8_lossy(&script))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    actix_web::rt::System::new().block_on(work)
}

/// One plain line, whatever the error quotes.
fn complain(error: &anyhow::Error) {
    eprintln!("mekuri: {}", printable(&format!("{error:#}").replace('\n', " ")));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_of_serve_is_a_variable_and_is_in_the_docs() {
        let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/server-reference.md")).unwrap();
        for option in Arguments::command().get_arguments() {
            let name = option.get_long().unwrap();
            let variable = format!("MEKURI_{}", name.to_uppercase().replace('-', "_"));
            assert_eq!(option.get_env().and_then(|env| env.to_str()), Some(&*variable));
            assert!(docs.contains(&format!("| `--{name}")), "docs/server-reference.md lacks --{name}");
        }
    }
}
