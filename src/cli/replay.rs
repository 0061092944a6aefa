//! `mekuri replay`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::Args;

use super::files::{name_of, print, print_json, read_json};
use super::script::{ScriptOptions, as_option};
use super::{WRONG_CALL, complain};
use crate::json::Mistake;
use crate::printable::printable;
use crate::replay::{Replay, ReplayRequest, ScriptRequest, Stop, Until};
use crate::text::Lang;

const MISSED: u8 = 1;

#[derive(Args)]
pub struct Options {
    /// Scripts or records, or - for standard input. One prints its transcript; several, a line each
    #[arg(value_name = "FILE", conflicts_with_all = ["script", "draws"])]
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
    /// The transcript's language: en or ja [default: the script's, or en]
    #[arg(long)]
    lang: Option<Lang>,
    /// Print each replay as the API would, one to a line
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (replay, lang) = match &self.files[..] {
            [] if self.script.is_empty() => bail!("give a file to replay, or --seed and --players"),
            [] => {
                let script: ScriptRequest = self.script.read(("draws", self.draws.as_deref()))?;
                self.play(script.into()).map_err(as_option)?
            }
            [file] => self.play_file(file)?,
            _ => return self.play_each(),
        };
        if self.json { print_json(&replay) } else { print(&replay.transcript(lang)) }?;
        Ok(exit_code(&replay).into())
    }

    fn play(&self, request: ReplayRequest) -> Result<(Replay, Lang), Mistake> {
        let lang = self.lang.or(request.lang()).unwrap_or_default();
        let stop = Stop { finish: self.finish.then_some(true), at: Until { until: self.until } };
        Ok((request.stopping(stop).in_lang(Some(lang)).play()?, lang))
    }

    fn play_file(&self, file: &Path) -> anyhow::Result<(Replay, Lang)> {
        let play = || anyhow::Ok(self.play(ReplayRequest::read(read_json(file)?)?)?);
        play().with_context(|| name_of(file))
    }

    /// An unreadable file does not stop the others.
    fn play_each(&self) -> anyhow::Result<ExitCode> {
        let mut worst = 0;
        for file in &self.files {
            match self.play_file(file) {
                Ok((replay, _)) => {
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
