//! `mekuri find`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;
use serde_json::Value;

use super::cores::Cores;
use super::files::{name_of, print, print_json, read_json};
use super::rules_file::with_rules_file;
use super::script::as_option;
use super::typed;
use crate::search::{Rarest, Search};

#[derive(Args)]
pub struct Options {
    /// A script with `expect` and no seed, or - for standard input
    script: PathBuf,
    /// How many games to find, up to 100; each script is printed on a line [default: 1]
    #[arg(long, value_name = "N", value_parser = typed::<NonZeroUsize>)]
    count: Option<NonZeroUsize>,
    /// Give up after this many seeds [default: 10000000]
    #[arg(long, value_name = "N", value_parser = typed::<NonZeroU64>)]
    tries: Option<NonZeroU64>,
    /// Seed i, from 0, is PREFIX/i, so another prefix finds other games [default: find]
    #[arg(long, allow_hyphen_values = true)]
    prefix: Option<String>,
    #[command(flatten)]
    cores: Cores,
    /// Print the findings as the API would
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let script = read_json(&self.script).with_context(|| name_of(&self.script))?;
        let search = self.read(script.clone())?;
        let mut findings = self.cores.run(search.tries, "seeds", |progress| search.run_while(progress))?;
        // The scripts name the rules file too, so that they follow its changes.
        if script["rules"].is_string() {
            for found in &mut findings.scripts {
                found["rules"] = script["rules"].clone();
            }
        }
        let lines = || findings.scripts().map(|script| script + "\n").collect::<String>();
        if self.json { print_json(&findings) } else { print(&lines()) }?;
        let Some(Rarest { condition, met }) = &findings.rarest else { return Ok(ExitCode::SUCCESS) };
        let (tried, found, wanted) = (findings.tried, findings.scripts.len(), search.count);
        eprintln!(
            "mekuri: gave up after {tried} seeds, with {found} of {wanted} found. \
             The rarest condition was {condition}, which held in {met}. Ask for less, or raise --tries."
        );
        Ok(ExitCode::FAILURE)
    }

    /// An option outranks the script's member of the same name.
    fn read(&self, script: Value) -> anyhow::Result<Search> {
        let mut script = with_rules_file(script, &self.script).with_context(|| name_of(&self.script))?;
        let options: [(_, Option<Value>); 3] = [
            ("count", self.count.map(|count| count.get().into())),
            ("tries", self.tries.map(|tries| tries.get().into())),
            ("prefix", self.prefix.clone().map(Value::from)),
        ];
        let given: Vec<_> = options.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect();
        if let Some(members) = script.as_object_mut() {
            members.extend(given.clone());
        }
        Search::read(script, None).map_err(|mistake| {
            let is_in_an_option = given.iter().any(|(name, _)| mistake.pointer == format!("/{name}"));
            if is_in_an_option {
                as_option(mistake)
            } else {
                anyhow::Error::new(mistake).context(name_of(&self.script))
            }
        })
    }
}
