//! Options as people type them.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::json;

/// Reads a number or a keyword, also in full-width characters.
pub fn typed<T: FromStr>(text: &str) -> Result<T, T::Err> {
    json::narrow(text).trim().parse()
}

pub fn paths() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(path)
}

/// A path that no shell may have seen, as in an env file or after `--option=`. It must not make a folder named `~`.
pub fn path(given: PathBuf) -> anyhow::Result<PathBuf> {
    let text = given.to_string_lossy();
    if !text.starts_with(['~', '$', '%']) {
        return Ok(given);
    }
    // Games that are already there must not seem to be lost.
    ensure!(!given.exists(), "the current folder has a {text} of its own; write ./{text} for that, or the full path");
    let within_home = given.strip_prefix("~").ok().context("no shell has expanded this, so write the full path")?;
    Ok(std::env::home_dir().context("there is no home folder, so write the full path")?.join(within_home))
}
