//! Reading many inputs at once: the files of a folder, and the lines of a JSON Lines file.

use std::io::{self, BufRead, BufReader, Read};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::files::{name_of, open, read_json};
use crate::json::parse::MAX_FILE_BYTES;
use crate::json::{self};

/// A JSON value, with where it was found.
type Named = (String, anyhow::Result<Value>);

/// A file, or the JSON files at any depth of a folder, in the order of their names. Hidden ones are passed over.
/// A folder with none is an error, since a check of nothing would pass.
pub fn files_at(path: &Path) -> Vec<(PathBuf, anyhow::Result<()>)> {
    if !path.is_dir() {
        return vec![(path.into(), Ok(()))];
    }
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_json(entry.path())).then(|| (entry.into_path(), Ok(()))),
        Err(error) => Some((error.path().unwrap_or(path).into(), Err(io::Error::from(error).into()))),
    });
    let files: Vec<_> = files.collect();
    if files.is_empty() { vec![(path.into(), Err(anyhow!("this folder has no .json file")))] } else { files }
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) || is_json_lines(path)
}

fn is_json_lines(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
}

pub fn holds_many(path: &Path) -> bool {
    path.is_dir() || is_json_lines(path)
}

/// Every value in these files and folders, each read only when it is wanted.
pub fn values_at(paths: &[PathBuf]) -> impl Iterator<Item = Named> {
    let files = paths.iter().flat_map(|path| files_at(path));
    files.flat_map(|(path, listed)| -> Box<dyn Iterator<Item = Named>> {
        let whole = match listed {
            Ok(()) if is_json_lines(&path) => match lines_of(&path) {
                Ok(lines) => return Box::new(lines),
                Err(error) => Err(error),
            },
            listed => listed.and_then(|()| read_json(&path)),
        };
        Box::new(iter::once((name_of(&path), whole)))
    })
}

/// It stops at a line that is not JSON, since the file may be of another kind altogether.
fn lines_of(path: &Path) -> anyhow::Result<impl Iterator<Item = Named> + use<>> {
    let mut text =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?));
    let (file, mut number, mut has_failed) = (name_of(path), 0, false);
    let lines = iter::from_fn(move || {
        while !has_failed {
            let mut line = Vec::new();
            number += 1;
            let value = match text.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_until(b'\n', &mut line) {
                Ok(0) => break,
                Ok(_) if line.trim_ascii().is_empty() => continue,
                Ok(_) => json::parse_file(&line).context("each line must be a whole record, so reading stopped here"),
                Err(error) => Err(error.into()),
            };
            has_failed = value.is_err();
            return Some((format!("{file}:{number}"), value));
        }
        None
    });
    let mut lines = lines.peekable();
    lines.peek().context("it is empty, and records were expected")?;
    Ok(lines)
}
