//! `mekuri replay --update`: writing snapshots into scripts' files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::suite::games_of;
use crate::json::splice::Document;
use crate::json::{self, FromJson};
use crate::printable::printable;
use crate::replay::request::ScriptRequest;
use crate::replay::{ReplayRequest, Snapshot};
use crate::server::cli::complain;
use crate::server::cli::files::{is_standard_stream, name_of, print, read_bytes};
use crate::server::cli::folders::files_at;
use crate::server::cli::rules_file::with_rules_file;

/// What `mekuri find --json` prints.
#[derive(Deserialize)]
struct Findings<'a> {
    #[serde(borrow)]
    scripts: Vec<&'a RawValue>,
}

/// Whether every file that needed it could be written. What cannot be read or played is left for the suite to report.
pub fn run(paths: &[PathBuf]) -> anyhow::Result<bool> {
    ensure!(!paths.iter().any(|path| is_standard_stream(path)), "--update rewrites files, so save the script as one");
    let mut all_written = true;
    for (path, _) in paths.iter().flat_map(|path| files_at(path)) {
        ensure!(path.is_file() || !path.exists(), "--update rewrites files, and {} is not one", name_of(&path));
        let Ok(Some(bytes)) = renewed(&path) else { continue };
        match replace(&path, &bytes).with_context(|| format!("{} was not updated", name_of(&path))) {
            Ok(()) => print(&format!("updated {}\n", printable(&name_of(&path))))?,
            Err(error) => {
                complain(&error);
                all_written = false;
            }
        }
    }
    Ok(all_written)
}

/// The file with its snapshots renewed, or `None` if none needs to be.
fn renewed(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    let bytes = read_bytes(path)?;
    let (games, document) = (games_of(&bytes)?, Document::new(&bytes)?);
    let mut places = document.values()?;
    if let [only] = places[..]
        && let Ok(Findings { scripts }) = serde_json::from_str(only.get())
    {
        places = scripts;
    }
    let mut splices = Vec::new();
    for (game, place) in games.into_iter().zip(places) {
        if let Some(snapshot) = new_snapshot(game, path) {
            splices.push(document.set(place, "snapshot", &snapshot)?);
        }
    }
    Ok((!splices.is_empty()).then(|| document.spliced(&splices)))
}

/// `None` unless this is a script that meets its `expect`, and whose snapshot is missing or out of date.
fn new_snapshot(mut game: Value, path: &Path) -> Option<Snapshot> {
    let old = game.as_object_mut()?.remove("snapshot");
    let script = ScriptRequest::from_json(&with_rules_file(game, path).ok()?).ok()?;
    let replay = ReplayRequest::from(script).play().ok()?;
    if replay.expectation().is_some_and(|expectation| !expectation.met) {
        return None;
    }
    let snapshot = Snapshot::of(&replay);
    (old != Some(json::tree(&snapshot))).then_some(snapshot)
}

/// A whole new file takes the old one's place in one step, so an interruption leaves one or the other.
fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    ensure!(bytes.len() <= json::parse::MAX_FILE_BYTES, "it would be over 4 MiB, too large to read; split it up");
    // A link must go on pointing at the script.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    ensure!(!permissions.readonly(), "it is read-only");
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().context("it is in no folder")?)?;
    draft.write_all(bytes)?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
