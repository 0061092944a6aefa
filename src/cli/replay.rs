//! `mekuri replay`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::Args;

use super::files::{name_of, print, print_json, read_json};
use super::script::{ScriptOptions, as_option};
use super::{WRONG_CALL, complain};
use crate::game::{Replay, ReplayRequest};
use crate::json::FromJson;
use crate::printable::printable;
use crate::text::Lang;
use crate::transcript::transcript;

const MISSED: u8 = 1;

#[derive(Args)]
pub struct Options {
    /// Scripts or records, or - for standard input. One prints its transcript; several, a line each
    #[arg(value_name = "FILE",  conflicts_with_all = ["script", "draws"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    script: ScriptOptions,
    /// The deck of each card turned, one digit each [default: default draws to the end]
    #[arg(long, value_name = "DIGITS")]
    draws: Option<String>,
    /// Go on with default draws after the given ones
    #[arg(long)]
    finish: bool,
    /// Stop after this many draws
    #[arg(long, value_name = "DRAWS")]
    until: Option<u32>,
    /// The transcript's language: en or ja
    #[arg(long, default_value = "en", value_parser = |word: &str| Lang::from_json(&word.into()))]
    lang: Lang,
    /// Print each replay as the API would, one to a line
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let replay = match &self.files[..] {
            [] if self.script.is_empty() => bail!("give a file to replay, or --seed and --players"),
            [] => {
                let script = self.script.with("draws", self.draws.as_deref())?;
                ReplayRequest::read_script(&script)
                    .and_then(|request| self.stopping(request).play())
                    .map_err(as_option)?
            }
            [file] => self.play(file)?,
            _ => return self.play_each(),
        };
        if self.json { print_json(&replay) } else { print(&transcript(&replay, self.lang)) }?;
        Ok(exit_code(&replay).into())
    }

    fn stopping(&self, request: ReplayRequest) -> ReplayRequest {
        request.stopping(self.finish.then_some(true), self.until)
    }

    fn play(&self, file: &Path) -> anyhow::Result<Replay> {
        let play = || anyhow::Ok(self.stopping(ReplayRequest::read(read_json(file)?)?).play()?);
        play().with_context(|| name_of(file))
    }

    /// An unreadable file does not stop the others.
    fn play_each(&self) -> anyhow::Result<ExitCode> {
        let mut worst = 0;
        for file in &self.files {
            match self.play(file) {
                Ok(replay) => {
                    if self.json { print_json(&replay) } else { print(&summary(file, &replay)) }?;
                    worst = worst.max(exit_code(&replay));
                }
                Err(error) => {
                    complain(&error);
                    worst = WRONG_CALL;
                }
            }
        }
        Ok(worst.into())
    }
}

fn exit_code(replay: &Replay) -> u8 {
    if replay.expectation.as_ref().is_some_and(|expectation| !expectation.met) { MISSED } else { 0 }
}

fn summary(file: &Path, replay: &Replay) -> String {
    let mark =
        replay.expectation.as_ref().map_or("played", |expectation| if expectation.met { "ok" } else { "MISSED" });
    let outcome = replay.result.as_ref().map_or(format!("stops after {} draws", replay.steps.len()), |result| {
        let winners: Vec<_> =
            result.winners.iter().map(|seat| replay.script.players[seat.index()].to_string()).collect();
        format!("scores {:?}, won by {}", result.scores, winners.join(" and "))
    });
    let differences = replay.expectation.iter().flat_map(|expectation| &expectation.differences);
    let line = format!("{mark:<7}{}: {outcome}\n", printable(&name_of(file)));
    differences.fold(line, |text, difference| format!("{text}         {difference}\n"))
}
