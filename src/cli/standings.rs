//! `mekuri standings`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::files::{name_of, print, print_json, read_json};
use crate::audit::audit;
use crate::game::{Game, Record};
use crate::printable::printable;
use crate::replay::ReplayRequest;
use crate::standings::{Scorebook, SkipReason, Standing};
use crate::text::Lang;
use crate::transcript::padded;

#[derive(Args)]
pub struct Options {
    /// The records, or - for standard input; one that fails its audit does not count
    #[arg(required = true)]
    files: Vec<PathBuf>,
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
        let mut scorebook = Scorebook::default();
        for file in &self.files {
            let game = ended_game(file).with_context(|| name_of(file))?;
            scorebook.enter(name_of(file), game.as_ref().map_err(|&reason| reason), self.lang);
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
}

fn ended_game(file: &Path) -> anyhow::Result<Result<Game, SkipReason>> {
    let value = read_json(file)?;
    let audit = audit(&Record::read(value.clone()).context("this is not a readable record")?, &[], None);
    Ok(match (audit.fault, audit.ending) {
        (Some(_), _) => Err(SkipReason::Invalid),
        (None, None) => Err(SkipReason::Unfinished),
        (None, Some(_)) => ReplayRequest::read(value)?.play()?.game().cloned().ok_or(SkipReason::Invalid),
    })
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
