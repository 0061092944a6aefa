//! `mekuri replay`.

mod junit;
mod suite;
mod update;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::Args;

use super::files::{name_of, print, print_json};
use super::rules_file::with_rules_file;
use super::script::{ScriptOptions, as_option};
use super::{WRONG_CALL, typed};
use crate::game::KeyPrefix;
use crate::json::Mistake;
use crate::replay::request::{ScriptRequest, Source, Until};
use crate::replay::{Replay, ReplayRequest, Stop};
use crate::server::live::Entry;
use crate::text::Lang;
use suite::Grade;
pub use suite::{fault_of, outcome_of};

#[derive(Args)]
pub struct Options {
    /// Scripts, records or folders of them, or - for standard input. One game gets a transcript, and several get one
    /// line each
    #[arg(value_name = "FILE|DIR", conflicts_with_all = ["script", "draws"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    script: ScriptOptions,
    /// The deck of each card turned, one digit each [default: always the fullest deck, to the end]
    #[arg(long, value_name = "DIGITS")]
    draws: Option<String>,
    /// After the given draws, play to the end from the fullest deck
    #[arg(long)]
    finish: bool,
    /// Stop after this many draws
    #[arg(long, value_name = "DRAWS", value_parser = typed::<u32>)]
    until: Option<u32>,
    /// The transcript's language: en or ja [default: the script's, or en]
    #[arg(long, value_parser = typed::<Lang>)]
    lang: Option<Lang>,
    /// A public key that a record's audit trusts, or its first 20 characters; may be given many times
    #[arg(long, value_name = "HEX")]
    key: Vec<KeyPrefix>,
    /// Print the replay as the API would. With several games, each gets one line that names its `file`, and has an
    /// `error` if it cannot be read
    #[arg(long)]
    json: bool,
    /// Print what fits a screen: the players, the draws that decided the game, and the result
    #[arg(long, conflicts_with_all = ["json", "record", "junit"])]
    summary: bool,
    /// Print one script's game as an unsigned record, the same on every run
    #[arg(long, conflicts_with_all = ["json", "junit"])]
    record: bool,
    /// Also write a JUnit report, with a test for each game
    #[arg(long, value_name = "FILE", requires = "files", value_parser = junit::path)]
    junit: Option<PathBuf>,
    /// First write or renew the snapshot of each script that meets its `expect`. Nothing else in a file changes
    #[arg(long, requires = "files", conflicts_with_all = ["script", "draws", "finish", "until", "json", "summary", "record"])]
    update: bool,
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if self.update {
            let all_written = update::run(&self.files)?;
            let code = self.run_suite(suite::files(&self.files))?;
            return Ok(if all_written { code } else { WRONG_CALL.into() });
        }
        match &self.files[..] {
            [] if self.script.is_empty() => bail!("give a file to replay, or --seed and --players"),
            [] => {
                let script: ScriptRequest = self.script.read(("draws", self.draws.as_deref()))?;
                self.show(script.into(), as_option)
            }
            [path] if !path.is_dir() && self.junit.is_none() => {
                let mut games = suite::games_in(path).with_context(|| name_of(path))?;
                if games.len() > 1 {
                    return self.run_suite([(path.clone(), Ok(games))]);
                }
                let game = with_rules_file(games.remove(0), path).with_context(|| name_of(path))?;
                let request = ReplayRequest::read(game).with_context(|| name_of(path))?;
                self.show(request, Into::into).with_context(|| name_of(path))
            }
            paths => self.run_suite(suite::files(paths)),
        }
    }

    fn run_suite(&self, files: impl IntoIterator<Item = suite::File>) -> anyhow::Result<ExitCode> {
        ensure!(!self.record && !self.summary, "--record and --summary take one file with one game");
        let cases = suite::run(files, self.json, |game| Ok(self.steer(ReplayRequest::read(game)?).play()?))?;
        ensure!(!cases.is_empty(), "there are only rules here, and no script or record");
        if self.files.iter().any(|path| path.is_dir()) {
            if self.json { eprint!("{}", suite::count(&cases)) } else { print(&suite::count(&cases))? }
        }
        if let Some(report) = &self.junit {
            junit::write(report, &cases).with_context(|| format!("--junit {}", report.display()))?;
        }
        Ok(cases.iter().map(|case| case.grade.exit_code()).max().unwrap_or_default().into())
    }

    fn steer(&self, request: ReplayRequest) -> ReplayRequest {
        let stop = Stop { finish: self.finish.then_some(true), at: Until { until: self.until } };
        let trusted = match &request.source {
            Source::Record(recorded) => KeyPrefix::keys(&self.key, &recorded.record, None),
            Source::Script(_) => Vec::new(),
        };
        request.stopping(stop).in_lang(self.lang).trusting(&trusted)
    }

    fn show(&self, request: ReplayRequest, blame: fn(Mistake) -> anyhow::Error) -> anyhow::Result<ExitCode> {
        let request = self.steer(request);
        let (lang, script) = (request.lang.unwrap_or_default(), request.script().cloned());
        let replay = request.play().map_err(blame)?;
        if self.record {
            print_record(&script.context("it is a record already, and --record takes a script")?, &replay)?;
        } else if self.json {
            print_json(&replay)?;
        } else if self.summary {
            print(&replay.summary(lang))?;
        } else {
            print(&replay.transcript(lang))?;
        }
        Ok(Grade::of(&replay).exit_code().into())
    }
}

/// An event to a line, so that a committed record's changes can be read.
fn print_record(script: &ScriptRequest, replay: &Replay) -> std::io::Result<()> {
    for difference in replay.expectation.iter().flat_map(|expectation| &expectation.differences) {
        eprintln!("mekuri: {difference}");
    }
    let events: Vec<_> = script.log(replay).iter().map(Entry::to_json).collect();
    print(&format!("{{\"events\":[\n{}\n]}}\n", events.join(",\n")))
}
