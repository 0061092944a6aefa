//! `mekuri standings`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::files::{name_of, print, print_json, read_json};
use crate::audit::{Verdict, audit};
use crate::game::{Game, PublicKey, Record};
use crate::printable::printable;
use crate::replay::ReplayRequest;
use crate::server::standings::{Scorebook, SkipReason, Standing};
use crate::text::Lang;
use crate::words::transcript::padded;

#[derive(Args)]
pub struct Options {
    /// The records, or - for standard input; one that fails its audit does not count
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Count only what this public key signed; may be given many times
    #[arg(long, value_name = "HEX")]
    key: Vec<PublicKey>,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Begin the CSV with a byte-order mark, without which Excel garbles Japanese
    #[arg(long, requires = "csv")]
    bom: bool,
    /// Print the standings as the API would
    #[arg(long)]
    json: bool,
    /// The language of the words that tell equal names apart: en or ja
    #[arg(long, default_value = "en")]
    lang: Lang,
}

impl Options {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut scorebook, mut signers) = (Scorebook::default(), Vec::new());
        for file in &self.files {
            let (game, signer) = self.ended_game(file).with_context(|| name_of(file))?;
            signers.extend(game.is_ok().then_some((signer, file)));
            scorebook.enter(name_of(file), game.as_ref().map_err(|&reason| reason), self.lang);
        }
        if self.key.is_empty() {
            name_signers(&signers);
        }
        let all = scorebook.standings();
        if self.json {
            return Ok(print_json(&all)?);
        }
        for skipped in &all.skipped {
            eprintln!("{} does not count: {}", printable(&skipped.game), skipped.detail);
        }
        let mark = if self.bom { "\u{feff}" } else { "" };
        Ok(print(&if self.csv { format!("{mark}{}", csv(&all.standings)) } else { table(&all.standings) })?)
    }

    /// The game if it may count, and who signed it.
    fn ended_game(&self, file: &Path) -> anyhow::Result<(Result<Game, SkipReason>, Option<PublicKey>)> {
        let value = read_json(file)?;
        let audit = audit(&Record::read(value.clone()).context("this is not a readable record")?, &self.key, None);
        let game = match (audit.verdict, audit.ending) {
            (Verdict::Invalid, _) => Err(SkipReason::Invalid),
            (Verdict::Untrusted, _) if !self.key.is_empty() => Err(SkipReason::Untrusted),
            (_, None) => Err(SkipReason::Unfinished),
            (_, Some(_)) => ReplayRequest::read(value)?.play()?.game().cloned().ok_or(SkipReason::Invalid),
        };
        Ok((game, audit.signed_by))
    }
}

/// Anyone can make up a record that follows the rules, so say whose word is being taken.
fn name_signers(signers: &[(Option<PublicKey>, &PathBuf)]) {
    for (signer, file) in signers {
        if signer.is_none() {
            eprintln!("{} is unsigned, so anyone could have made it up", printable(&name_of(file)));
        }
    }
    for key in signers.iter().filter_map(|&(signer, _)| signer).unique() {
        eprintln!("to count only what one server signed, compare this with its /v1/keys and add: --key {key}");
    }
}

fn table(standings: &[Standing]) -> String {
    let width = standings.iter().map(|standing| printable(&standing.name).width()).fold("name".len(), usize::max);
    let row = |Standing { name, games, wins, cards }: &Standing| {
        format!("{}  {games:>5}  {wins:>4}  {cards:>5}\n", padded(&printable(name), width))
    };
    format!("{}  games  wins  cards\n{}", padded("name", width), standings.iter().map(row).collect::<String>())
}

fn csv(standings: &[Standing]) -> String {
    let row = |Standing { name, games, wins, cards }: &Standing| {
        // A spreadsheet would run such a name as a formula, in quotes or not.
        let guard = if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
        format!("\"{guard}{}\",{games},{wins},{cards}\r\n", printable(name).replace('"', "\"\""))
    };
    format!("name,games,wins,cards\r\n{}", standings.iter().map(row).collect::<String>())
}
