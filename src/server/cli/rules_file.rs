//! Scripts whose `rules` name a file. Only the command line follows such a name.

use std::path::Path;

use anyhow::Context;
use serde_json::Value;

use super::files::read_bytes;
use crate::json::{self, FromJson};
use crate::rules::{Rules, RulesName, RulesSpec, looks_like_a_file};

/// The script that was read from `path`, with the rules of the file that it names written out.
pub fn with_rules_file(mut script: Value, path: &Path) -> anyhow::Result<Value> {
    let Some(text) = script["rules"].as_str().filter(|text| RulesName::words_in(text).is_none()) else {
        return Ok(script);
    };
    // A script that was written on Windows must work elsewhere too.
    let file = path.with_file_name(text.trim().replace('\\', "/"));
    if file.is_file() || looks_like_a_file(text) {
        let rules = read(&file).with_context(|| format!("its rules file {}", file.display()))?;
        script["rules"] = json::tree(&rules);
    }
    Ok(script)
}

fn read(file: &Path) -> anyhow::Result<Rules> {
    Ok(Rules::parse(read_bytes(file)?)?)
}

/// Whether a file's values are house rules, which may lie among the scripts that name them.
pub fn holds_rules(values: &[Value]) -> bool {
    let [only @ Value::Object(members)] = values else { return false };
    // A mistake in such a file is reported by the scripts that name it.
    let is_meant_as_rules = members.contains_key("base") && !members.contains_key("players");
    is_meant_as_rules || (members.keys().any(|member| member != "name") && RulesSpec::from_json(only).is_ok())
}
