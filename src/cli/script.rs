//! A script given as options.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::{Map, Value};

use super::files::{is_standard_stream, read_json};
use crate::game::member_from_text;
use crate::json::{self, FromJson, Mistake};
use crate::rules::{Preset, Rules, house_rules};

#[derive(Args)]
#[group(id = "script")]
pub struct ScriptOptions {
    /// The seed
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    /// A count, names separated by commas, or a JSON list
    #[arg(long, allow_hyphen_values = true, value_name = "N|NAMES")]
    players: Option<String>,
    /// A preset, one of the ready house rules, a file of house rules, or their JSON [default: obousan]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,
    /// The seat that draws first, from 0 [default: by lot]
    #[arg(long, value_name = "SEAT")]
    first: Option<String>,
}

impl ScriptOptions {
    pub fn is_empty(&self) -> bool {
        self.seed.is_none() && self.players.is_none()
    }

    /// The JSON that the API would take, with one more member of the command's own.
    pub fn with(&self, name: &str, text: Option<&str>) -> anyhow::Result<Value> {
        let given = [("seed", &self.seed), ("players", &self.players), ("first", &self.first)];
        let mut members = Map::new();
        for (name, text) in given.map(|(name, text)| (name, text.as_deref())).into_iter().chain([(name, text)]) {
            let value = text.map(|text| member_from_text(name, text).map_err(|mistake| as_option(mistake.at(name))));
            members.extend(value.transpose()?.map(|value| (name.to_owned(), value)));
        }
        if let Some(text) = &self.rules {
            members.insert("rules".into(), json::tree(&rules(text).with_context(|| format!("--rules {text}"))?));
        }
        Ok(members.into())
    }
}

fn rules(text: &str) -> anyhow::Result<Arc<Rules>> {
    let presets = Preset::all().map(|preset| (preset.word(), preset.rules()));
    let named: Vec<_> = presets.chain(house_rules().iter().map(|house| (house.id, house.rules.clone()))).collect();
    if let Some((_, rules)) = named.iter().find(|&&(name, _)| name == text) {
        return Ok(rules.clone());
    }
    let (path, names) = (Path::new(text), named.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", "));
    let is_json = text.trim_start().starts_with('{');
    ensure!(is_json || is_standard_stream(path) || path.exists(), "expected a file, or one of {names}");
    Ok(FromJson::from_json(&if is_json { json::parse(text.as_bytes())? } else { read_json(path)? })?)
}

/// Names the option where the API would name the member.
pub fn as_option(mistake: Mistake) -> anyhow::Error {
    let option = mistake.pointer.split('/').nth(1).unwrap_or_default();
    anyhow::anyhow!("--{option}: {}", mistake.problem)
}
