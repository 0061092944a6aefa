//! A script given as options.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::Map;

use super::files::{is_standard_stream, read_bytes};
use crate::json::{self, FromJson, Mistake};
use crate::rules::{Rules, RulesName};
use crate::server::bare_text;

#[derive(Args)]
#[group(id = "script")]
pub struct ScriptOptions {
    /// The seed
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// A count, names separated by commas, or a JSON list
    #[arg(long, allow_hyphen_values = true, value_name = "N|NAMES")]
    players: Option<String>,
    /// A preset or ready house rules with commas between them, a file of house rules, or their JSON [default: obousan]
    #[arg(long, value_name = "NAMES|FILE")]
    rules: Option<String>,
    /// The seat that draws first, from 0 [default: picked by the seed]
    #[arg(long, value_name = "SEAT")]
    first: Option<String>,
}

impl ScriptOptions {
    pub fn is_empty(&self) -> bool {
        self.seed.is_none() && self.players.is_none()
    }

    /// Reads the options as the API would read their JSON, with one more of the command's own.
    pub fn read<T: FromJson>(&self, own: (&str, Option<&str>)) -> anyhow::Result<T> {
        let given = [("seed", &self.seed), ("players", &self.players), ("first", &self.first)];
        let mut members = Map::new();
        for (name, text) in given.map(|(name, text)| (name, text.as_deref())).into_iter().chain([own]) {
            let value = text.map(|text| bare_text::read(name, text).map_err(|mistake| as_option(mistake.at(name))));
            members.extend(value.transpose()?.map(|value| (name.to_owned(), value)));
        }
        if let Some(text) = &self.rules {
            members.insert("rules".into(), json::tree(&rules(text).with_context(|| format!("--rules {text}"))?));
        }
        T::from_json(&members.into()).map_err(as_option)
    }
}

fn rules(text: &str) -> anyhow::Result<Rules> {
    if let Some(words) = RulesName::words_in(text) {
        return Ok(Arc::unwrap_or_clone(RulesName::combine(&words)?.rules()));
    }
    let (path, names) = (Path::new(text), Rules::names().collect::<Vec<_>>().join(", "));
    let is_json = text.trim_start().starts_with('{');
    ensure!(
        is_json || is_standard_stream(path) || path.exists(),
        "expected a file, or one of {names}, or several with commas"
    );
    Ok(if is_json { Rules::parse(text)? } else { Rules::parse(read_bytes(path)?)? })
}

/// Names the option where the API would name the member.
pub fn as_option(mistake: Mistake) -> anyhow::Error {
    let option = mistake.pointer.split('/').nth(1).unwrap_or_default();
    anyhow::anyhow!("--{option}: {}", mistake.problem)
}
