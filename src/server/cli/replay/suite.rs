//! Many files, played as a suite of tests.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use itertools::Itertools;
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use crate::printable::printable;
use crate::replay::Replay;
use crate::server::cli::files::{name_of, print, print_json};
use crate::server::cli::{WRONG_CALL, complain};
use crate::text::Lang;
use crate::words::Names;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Met,
    /// It expects nothing.
    Played,
    Missed,
    /// A record that fails its audit.
    Invalid,
    Unreadable,
}

/// How one file fared. Its text is safe to print.
pub struct Case {
    pub file: String,
    pub name: Option<String>,
    pub grade: Grade,
    /// Why it failed, a sentence at a time.
    pub reasons: Vec<String>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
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

/// Prints a line for each file, and a count after a folder. An unreadable file does not stop the others.
pub fn run(
    paths: &[PathBuf],
    as_json: bool,
    play: impl Fn(&Path) -> anyhow::Result<Replay>,
) -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (path, listed) in paths.iter().flat_map(|path| files_at(path)) {
        let played = listed.and_then(|()| play(&path));
        let case = Case::new(&path, &played);
        if as_json {
            let error = played.as_ref().err().map(|error| format!("{error:#}"));
            print_json(&JsonLine { file: &path.to_string_lossy(), error, replay: played.as_ref().ok() })?;
        }
        match played {
            Ok(_) if as_json => {}
            Ok(replay) => print(&case.lines(&replay))?,
            Err(error) => complain(&error.context(name_of(&path))),
        }
        cases.push(case);
    }
    if paths.iter().any(|path| path.is_dir()) {
        if as_json { eprint!("{}", count(&cases)) } else { print(&count(&cases))? }
    }
    Ok(cases)
}

/// A file, or the JSON files at any depth of a folder, in the order of their names. Hidden ones are passed over.
/// A folder with none is an error, since a suite that runs nothing would pass.
fn files_at(path: &Path) -> Vec<(PathBuf, anyhow::Result<()>)> {
    if !path.is_dir() {
        return vec![(path.into(), Ok(()))];
    }
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_json(entry.path())).then(|| (entry.into_path(), Ok(()))),
        Err(error) => Some((error.path().unwrap_or(path).into(), Err(std::io::Error::from(error).into()))),
    });
    let files: Vec<_> = files.collect();
    if files.is_empty() { vec![(path.into(), Err(anyhow!("this folder has no .json file")))] } else { files }
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

fn count(cases: &[Case]) -> String {
    let grades = cases.iter().map(|case| case.grade).sorted().dedup_with_count();
    let counts = grades.map(|(count, grade)| format!("{count} {}", grade.word())).join(", ");
    format!("{} {}: {counts}\n", cases.len(), if cases.len() == 1 { "file" } else { "files" })
}

impl Case {
    fn new(path: &Path, played: &anyhow::Result<Replay>) -> Self {
        let file = printable(&name_of(path));
        let replay = match played {
            Ok(replay) => replay,
            Err(error) => {
                return Self {
                    file,
                    name: None,
                    grade: Grade::Unreadable,
                    reasons: vec![printable(&format!("{error:#}"))],
                };
            }
        };
        let differences = replay.expectation().into_iter().flat_map(|expectation| expectation.differences.clone());
        let reasons = fault_of(replay).into_iter().chain(differences).collect();
        Self { file, name: replay.script.name.as_ref().map(ToString::to_string), grade: Grade::of(replay), reasons }
    }

    fn lines(&self, replay: &Replay) -> String {
        let name = self.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let outcome = if self.grade == Grade::Invalid { "it fails its audit".into() } else { outcome_of(replay) };
        let line = format!("{:<6} {}{name}: {outcome}\n", self.grade.word(), self.file);
        self.reasons.iter().fold(line, |text, reason| format!("{text}         {reason}\n"))
    }
}

pub fn fault_of(replay: &Replay) -> Option<String> {
    Some(replay.audit()?.fault.as_ref()?.text.clone())
}

pub fn outcome_of(replay: &Replay) -> String {
    replay.outcome().map_or(format!("stops after {} draws", replay.steps.len()), |outcome| {
        let names = Names::new(&replay.script.players, Lang::En);
        let winners = outcome.winners.iter().map(|&seat| names.of(seat)).join(" and ");
        format!("scores {:?}, won by {winners}", outcome.scores)
    })
}
