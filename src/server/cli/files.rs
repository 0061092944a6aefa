//! What commands read and print.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::json::parse::MAX_FILE_BYTES;
use crate::json::{self};
use crate::server::live::GameId;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| pasted_game(path).unwrap_or(error))?))
}

/// Stops one byte past the limit, which is enough for the file to be refused.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What to say to someone who gave a game's id or address in place of a file.
fn pasted_game(path: &Path) -> Option<io::Error> {
    let text = path.to_str().filter(|_| !path.exists())?;
    let id = GameId::find(text).filter(|_| text.contains("://") || path.extension().is_none())?;
    let link = text.split_once("/games/").or(text.split_once("/replay?")).filter(|(server, _)| server.contains("://"));
    let server = link.map_or("SERVER", |(server, _)| server.trim_end_matches("/v1"));
    Some(io::Error::other(format!("this names a game, not a file; save its record from {server}/v1/games/{id}/record")))
}

pub fn read_json(path: &Path) -> anyhow::Result<Value> {
    Ok(json::parse_file(&read_bytes(path)?)?)
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&(json::compact(value) + "\n"))
}
