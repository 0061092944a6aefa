//! Many games, played as a suite of tests.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::json::parse::parse_sequence;
use crate::printable::printable;
use crate::replay::Replay;
use crate::server::cli::files::{name_of, print, print_json, read_bytes};
use crate::server::cli::folders::files_at;
use crate::server::cli::rules_file::{holds_rules, with_rules_file};
use crate::server::cli::{WRONG_CALL, complain};
use crate::text::Lang;
use crate::words::{Names, Phrase};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Met,
    /// It has no `expect` and no snapshot.
    Played,
    Missed,
    /// A record that fails its audit.
    Invalid,
    Unreadable,
}

/// A path, and the scripts or records there.
pub type File = (PathBuf, anyhow::Result<Vec<Value>>);

/// How one game fared. Its text is safe to print.
pub struct Case {
    pub file: String,
    /// Its place, from 1, in a file of several games.
    number: Option<usize>,
    pub name: Option<String>,
    pub grade: Grade,
    /// Why it failed, a sentence at a time.
    pub reasons: Vec<String>,
    pub took: Duration,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    replay: Option<&'a Replay>,
}

impl Grade {
    pub fn of(replay: &Replay) -> Self {
        match replay.expectation() {
            _ if replay.is_invalid() => Self::Invalid,
            Some(expectation) if expectation.met => Self::Met,
            Some(_) => Self::Missed,
            None => Self::Played,
        }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::Met | Self::Played => 0,
            Self::Missed | Self::Invalid => 1,
            Self::Unreadable => WRONG_CALL,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Met => "ok",
            Self::Played => "played",
            Self::Missed => "MISSED",
            Self::Invalid => "INVALID",
            Self::Unreadable => "UNREADABLE",
        }
    }
}

/// The scripts or records of a file, of which there is at least one. `mekuri find` prints several, and so does its `--json`.
pub fn games_in(path: &Path) -> anyhow::Result<Vec<Value>> {
    games_of(&read_bytes(path)?)
}

pub fn games_of(bytes: &[u8]) -> anyhow::Result<Vec<Value>> {
    let values = parse_sequence(bytes)?;
    let [Value::Object(findings)] = &values[..] else { return Ok(values) };
    let Some(Value::Array(scripts)) = findings.get("scripts") else { return Ok(values) };
    ensure!(!scripts.is_empty(), "this search found no game");
    Ok(scripts.clone())
}

/// Reads each only when it is asked for, and passes over files of rules.
pub fn files(paths: &[PathBuf]) -> impl Iterator<Item = File> {
    paths.iter().flat_map(|path| files_at(path)).filter_map(|(path, listed)| {
        let games = listed.and_then(|()| games_in(&path));
        let are_rules = games.as_deref().is_ok_and(holds_rules);
        (!are_rules).then_some((path, games))
    })
}

/// Prints a line for each game. An unreadable one does not stop the others.
pub fn run(
    files: impl IntoIterator<Item = File>,
    as_json: bool,
    play: impl Fn(Value) -> anyhow::Result<Replay>,
) -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (path, games) in files {
        let games: Vec<_> = games.map_or_else(|error| vec![Err(error)], |games| games.into_iter().map(Ok).collect());
        let are_several = games.len() > 1;
        for (game, number) in games.into_iter().zip(1..) {
            let (began, number) = (Instant::now(), are_several.then_some(number));
            let played = game.and_then(|game| with_rules_file(game, &path)).and_then(&play);
            let case = Case::new(&path, number, &played, began.elapsed());
            if as_json {
                let error = played.as_ref().err().map(|error| format!("{error:#}"));
                print_json(&JsonLine { file: &path.to_string_lossy(), number, error, replay: played.as_ref().ok() })?;
            }
            match played {
                Ok(_) if as_json => {}
                Ok(replay) => print(&case.lines(&replay))?,
                Err(error) => complain(&error.context(case.numbered(&case.file))),
            }
            cases.push(case);
        }
    }
    Ok(cases)
}

pub fn count(cases: &[Case]) -> String {
    let grades = cases.iter().map(|case| case.grade).sorted().dedup_with_count();
    let counts = grades.map(|(count, grade)| format!("{count} {}", grade.word())).join(", ");
    let what = match cases {
        [_] => "file",
        _ if cases.iter().any(|case| case.number.is_some()) => "games",
        _ => "files",
    };
    format!("{} {what}: {counts}\n", cases.len())
}

impl Case {
    fn new(path: &Path, number: Option<usize>, played: &anyhow::Result<Replay>, took: Duration) -> Self {
        let (name, grade, reasons) = match played {
            Ok(replay) => {
                let differences = replay.expectation().into_iter().flat_map(|found| found.differences.clone());
                let reasons = fault_of(replay).into_iter().chain(differences).collect();
                (replay.script.name.as_ref().map(ToString::to_string), Grade::of(replay), reasons)
            }
            Err(error) => (None, Grade::Unreadable, vec![printable(&format!("{error:#}"))]),
        };
        Self { file: printable(&name_of(path)), number, name, grade, reasons, took }
    }

    /// Tells it apart from the other games of its file.
    pub fn numbered(&self, label: &str) -> String {
        self.number.map_or_else(|| label.into(), |number| format!("{label} #{number}"))
    }

    fn lines(&self, replay: &Replay) -> String {
        let name = self.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let outcome = if self.grade == Grade::Invalid { "it fails its audit".into() } else { outcome_of(replay) };
        let line = format!("{:<6} {}{name}: {outcome}\n", self.grade.word(), self.numbered(&self.file));
        self.reasons.iter().fold(line, |text, reason| format!("{text}         {reason}\n"))
    }
}

pub fn fault_of(replay: &Replay) -> Option<String> {
    Some(replay.audit()?.fault.as_ref()?.text.clone())
}

pub fn outcome_of(replay: &Replay) -> String {
    replay.outcome().map_or(format!("stops at draw {}", replay.steps.len()), |outcome| {
        let names = Names::new(&replay.script.players, Lang::En);
        let winners: Vec<_> = outcome.winners.iter().map(|&seat| names.of(seat)).collect();
        format!("scores {:?}, won by {}", outcome.scores, Lang::En.say(Phrase::And(&winners)))
    })
}
