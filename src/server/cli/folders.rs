//! Reading many inputs at once: the files of a folder, and the lines of a file that has a record on each.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::files::{name_of, open};
use crate::json::parse::MAX_FILE_BYTES;
use crate::json::{self};

/// A JSON value, with where it was found.
pub type Named = (String, anyhow::Result<Value>);

/// What a file or a folder holds. Each of many values is read only when it is wanted.
pub enum Contents {
    One(Named),
    Many(Box<dyn Iterator<Item = Named>>),
}

impl Contents {
    pub fn at(path: &Path) -> Self {
        if path.is_dir() {
            return Self::Many(Box::new(values_in_folder(path)));
        }
        match Self::of_file(path) {
            Self::One((name, Ok(value))) if is_evening(&value) => {
                let advice = "this is a saved evening, which has no records; its page has \"Download the records\"";
                Self::One((name, Err(anyhow!(advice))))
            }
            contents => contents,
        }
    }

    fn of_file(path: &Path) -> Self {
        let read = || -> anyhow::Result<Self> {
            let (start, rest) = start_of(path)?;
            if is_json_lines(path) || has_many_lines(&start) {
                let lines = lines_of(name_of(path), Cursor::new(start).chain(rest))?;
                return Ok(Self::Many(Box::new(lines)));
            }
            Ok(Self::One((name_of(path), Ok(json::parse_file(&start)?))))
        };
        read().unwrap_or_else(|error| Self::One((name_of(path), Err(error))))
    }

    pub fn values(self) -> Box<dyn Iterator<Item = Named>> {
        match self {
            Self::One(value) => Box::new(iter::once(value)),
            Self::Many(values) => values,
        }
    }
}

/// Every value in these files and folders.
pub fn values_at(paths: &[PathBuf]) -> impl Iterator<Item = Named> {
    paths.iter().flat_map(|path| Contents::at(path).values())
}

/// A file, or the JSON files at any depth of a folder.
pub fn files_at(path: &Path) -> Vec<(PathBuf, anyhow::Result<()>)> {
    if path.is_dir() { files_in(path, is_json) } else { vec![(path.into(), Ok(()))] }
}

/// In the order of their names. Hidden ones are passed over.
/// A folder with none is an error, since a check of nothing would pass.
fn files_in(path: &Path, is_wanted: fn(&Path) -> bool) -> Vec<(PathBuf, anyhow::Result<()>)> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path())).then(|| (entry.into_path(), Ok(()))),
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

fn is_evening(value: &Value) -> bool {
    value["format"].as_str().is_some_and(|format| format.starts_with("mekuri-evening/"))
}

/// An evening's own file is often saved beside its records, and is passed over.
fn values_in_folder(folder: &Path) -> impl Iterator<Item = Named> + use<> {
    let files = files_in(folder, |file| is_json(file) || begins_with_record(file));
    let values = files.into_iter().flat_map(|(file, listed)| match listed {
        Ok(()) => Contents::of_file(&file).values(),
        Err(error) => Contents::One((name_of(&file), Err(error))).values(),
    });
    let mut records = values.filter(|(_, value)| !value.as_ref().is_ok_and(is_evening)).peekable();
    let is_empty = records.peek().is_none();
    records.chain(is_empty.then(|| (name_of(folder), Err(anyhow!("this folder has a saved evening, but no records")))))
}

/// One byte more than a record may have, and the rest. Standard input cannot be read twice.
fn start_of(path: &Path) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut file = open(path)?;
    let mut start = Vec::new();
    file.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut start)?;
    Ok((start, file))
}

fn decoded<R: Read>(bytes: R) -> impl BufRead + use<R> {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

fn filled_lines(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    decoded(bytes).split(b'\n').map_while(Result::ok).filter(|line| !line.trim_ascii().is_empty())
}

/// Whether the first line is a whole value, and an object begins on the next.
fn has_many_lines(start: &[u8]) -> bool {
    let mut lines = filled_lines(start);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    second.trim_ascii().starts_with(b"{") && json::parse_file(&first).is_ok()
}

fn begins_with_record(file: &Path) -> bool {
    let Ok((start, _)) = start_of(file) else { return false };
    let first = filled_lines(&start).next().unwrap_or_default();
    json::parse_file(&first).is_ok_and(|value| value["events"].is_array())
}

/// It stops at a line that is not JSON, since the file may be of another kind altogether.
fn lines_of<R: Read>(file: String, bytes: R) -> anyhow::Result<impl Iterator<Item = Named> + use<R>> {
    let mut text = decoded(bytes);
    let (mut number, mut has_failed) = (0, false);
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
