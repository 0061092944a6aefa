//! `mekuri standings`.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use itertools::{Itertools, MinMaxResult};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use super::files::{print, print_json};
use super::folders::values_at;
use crate::audit::Verdict;
use crate::game::{Game, KeyPrefix, PublicKey, Record, Role, Status};
use crate::printable::printable;
use crate::replay::ReplayRequest;
use crate::server::standings::{Scorebook, SkipReason, Standing, folded};
use crate::text::{Lang, Name};
use crate::words::transcript::padded;
use crate::words::{Phrase, audit};

#[derive(Args)]
pub struct Options {
    /// Files of one record or of one on each line, folders of them, or - for standard input; a record that fails its
    /// audit does not count
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<PathBuf>,
    /// Count only what this public key signed; its first 20 characters will do, and it may be given many times. Without
    /// it, all must have one signer
    #[arg(long, value_name = "HEX")]
    key: Vec<KeyPrefix>,
    /// Count one name's results under another, as when a name was corrected between games; may be given many times
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], value_parser = read_name)]
    rename: Vec<Name>,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Begin the CSV with a byte-order mark, without which Excel garbles Japanese
    #[arg(long, requires = "csv")]
    bom: bool,
    /// Print the standings as the API would
    #[arg(long)]
    json: bool,
    /// The language of the words that tell equal names apart, and of the warning of a chosen seed: en or ja
    #[arg(long, default_value = "en")]
    lang: Lang,
}

impl Options {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut scorebook, mut signers, mut heads) = (Scorebook::default(), Vec::new(), HashMap::new());
        let mut unused: Vec<_> = self.rename.iter().step_by(2).collect();
        for (name, value) in values_at(&self.files) {
            let (mut game, signer) = value.and_then(|value| self.ended_game(value)).with_context(|| name.clone())?;
            if let Ok(game) = &mut game {
                let renamed = self.rename_people(game);
                unused.retain(|old| !renamed.contains(old));
            }
            if let Some(game) = game.as_ref().ok().filter(|game| game.status == Status::Finished) {
                let name = printable(&name);
                let (head, first) = heads.entry(game.created.game.clone()).or_insert((game.head, name.clone()));
                ensure!(*head == game.head, "{first} and {name} are two histories of one game; see `mekuri diff`");
                signers.push((signer, name));
            }
            scorebook.enter(name, game.as_ref().map_err(|&reason| reason));
        }
        if self.key.is_empty() {
            check_signers(&signers)?;
        }
        for old in unused {
            eprintln!("--rename changed nothing for {}: nobody has that name", printable(old.as_str()));
        }
        let all = scorebook.standings(self.lang);
        warn_of_namesakes(&all.standings);
        warn_of_uneven_games(&all.standings);
        if self.json {
            return Ok(print_json(&all)?);
        }
        for skipped in &all.skipped {
            eprintln!("{} does not count: {}", printable(&skipped.game), skipped.detail);
        }
        for id in &all.chosen {
            let game = format!("{} ({})", heads[id].1, printable(id));
            eprintln!("{}", self.lang.say(Phrase::CountedThoughChosen(&game)));
        }
        let mark = if self.bom { "\u{feff}" } else { "" };
        Ok(print(&if self.csv { format!("{mark}{}", csv(&all.standings)) } else { table(&all.standings) })?)
    }

    /// Gives the old names that the game had.
    fn rename_people(&self, game: &mut Game) -> Vec<&Name> {
        let mut renamed = Vec::new();
        let people = game.seats.iter_mut().filter(|chair| chair.role != Role::Doll);
        for name in people.filter_map(|chair| chair.name.as_mut()) {
            let mut changes = self.rename.iter().tuples();
            if let Some((old, new)) = changes.find(|(old, _)| folded(old.as_str()) == folded(name.as_str())) {
                *name = new.clone();
                renamed.push(old);
            }
        }
        renamed
    }

    /// The game if it may count, and who signed it.
    fn ended_game(&self, value: Value) -> anyhow::Result<(Result<Game, SkipReason>, Option<PublicKey>)> {
        let record = Record::read(value.clone()).context("this is not a readable record")?;
        let audit = audit(&record, &KeyPrefix::keys(&self.key, &record, None), None);
        let game = match (audit.verdict, audit.ending) {
            (Verdict::Invalid, _) => Err(SkipReason::Invalid),
            (Verdict::Untrusted, _) if !self.key.is_empty() => Err(SkipReason::Untrusted),
            (_, None) => Err(SkipReason::Unfinished),
            (_, Some(_)) => ReplayRequest::read(value)?.play()?.game().cloned().ok_or(SkipReason::Invalid),
        };
        Ok((game, audit.signed_by))
    }
}

fn read_name(text: &str) -> anyhow::Result<Name> {
    Ok(Name::given(&text.into())?)
}

/// Anyone can make up a record that follows the rules, so take the word of one signer only, and say whose it is.
fn check_signers(records: &[(Option<PublicKey>, String)]) -> anyhow::Result<()> {
    let keys = || records.iter().filter_map(|&(signer, _)| signer);
    let counts = keys().counts();
    let Some(usual) = keys().rev().max_by_key(|key| counts[key]) else {
        for (_, name) in records {
            eprintln!("{name} is unsigned, so anyone could have made it up");
        }
        return Ok(());
    };
    let advice = format!("to count only what one server signed, compare this with its /v1/keys and add: --key {usual}");
    let odd = records.iter().filter(|&&(signer, _)| signer != Some(usual)).map(|(signer, name)| match signer {
        Some(key) => format!("{name} is signed by another key, {key}"),
        None => format!("{name} is unsigned"),
    });
    let odd = odd.collect::<Vec<_>>().join("; ");
    ensure!(odd.is_empty(), "the records do not all have the same signer: {odd}; {advice}");
    eprintln!("{advice}");
    Ok(())
}

fn warn_of_namesakes(standings: &[Standing]) {
    for standing in standings.iter().filter(|standing| standing.ambiguous) {
        let name = printable(&standing.name);
        eprintln!("{name} is ambiguous: more than one person seems to have the name, so this row may be wrong");
    }
}

fn warn_of_uneven_games(standings: &[Standing]) {
    let games = standings.iter().filter(|standing| !standing.doll).map(|standing| standing.games);
    if let MinMaxResult::MinMax(fewest, most) = games.minmax()
        && fewest < most
    {
        eprintln!("people have played different numbers of games, from {fewest} to {most}");
    }
}

/// The last two columns.
fn rank_and_note(standing: &Standing) -> (String, &'static str) {
    let note = match standing {
        Standing { doll: true, .. } => "doll",
        Standing { ambiguous: true, .. } => "ambiguous",
        _ => "",
    };
    (standing.rank.map(|rank| rank.to_string()).unwrap_or_default(), note)
}

fn table(standings: &[Standing]) -> String {
    let width = standings.iter().map(|standing| printable(&standing.name).width()).fold("name".len(), usize::max);
    let mut text = format!("{}  games  wins  cards  rank\n", padded("name", width));
    for standing @ Standing { name, games, wins, cards, .. } in standings {
        let (name, (rank, note)) = (padded(&printable(name), width), rank_and_note(standing));
        text += format!("{name}  {games:>5}  {wins:>4}  {cards:>5}  {rank:>4}  {note}").trim_end();
        text += "\n";
    }
    text
}

fn csv(standings: &[Standing]) -> String {
    let mut text = String::from("name,games,wins,cards,rank,note\r\n");
    for standing @ Standing { name, games, wins, cards, .. } in standings {
        let guard = if stays_text(name) { "" } else { "'" };
        let (name, (rank, note)) = (printable(name).replace('"', "\"\""), rank_and_note(standing));
        text += &format!("\"{guard}{name}\",{games},{wins},{cards},{rank},{note}\r\n");
    }
    text
}

/// Quotes do not keep a spreadsheet from making a formula, a truth value, a number or a date of a cell. The page's
/// `evening/csv.js` has the same test.
fn stays_text(name: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october november december";
    let name = name.nfkc().collect::<String>().to_lowercase();
    let is_part_of_value = |word: &str| {
        ["", "e", "am", "pm", "年", "月", "日", "時", "分"].contains(&word)
            || (word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word)))
    };
    let is_value = name.contains(|character: char| character.is_ascii_digit())
        && name.split(|character: char| !character.is_alphabetic()).all(is_part_of_value);
    !(name.starts_with(['=', '+', '-', '@', '#']) || name == "true" || name == "false" || is_value)
}
