//! `mekuri diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::Value;

use super::files::{is_standard_stream, name_of, print, print_json, read_json};
use super::replay::{fault_of, outcome_of};
use super::rules_file::with_rules_file;
use crate::json;
use crate::printable::printable;
use crate::replay::{Replay, ReplayRequest, Step};
use crate::table::Outcome;

#[derive(Args)]
pub struct Options {
    /// A script or a record, or - for standard input
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
}

/// Each pair has A's, and then B's.
#[derive(Serialize)]
struct Comparison<'a> {
    /// The same draws and result, and no fault.
    same: bool,
    /// The first draw that differs, from 1.
    draw: Option<usize>,
    how: Option<Parting>,
    steps: [Option<&'a Step>; 2],
    settings: Vec<Setting>,
    results: [Option<&'a Outcome>; 2],
    faults: [Option<String>; 2],
}

/// The first thing about a draw that differs.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Parting {
    Length,
    Seat,
    Deck,
    Card,
    Effect,
}

/// Something that was settled before play, and differs.
#[derive(Serialize)]
struct Setting {
    name: String,
    values: [Value; 2],
}

impl Options {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(!is_standard_stream(&self.a) || !is_standard_stream(&self.b), "only one can be standard input");
        let games = [&play(&self.a)?, &play(&self.b)?];
        let comparison = Comparison::of(games);
        if self.json { print_json(&comparison) } else { print(&self.explain(&comparison, games)) }?;
        Ok(u8::from(!comparison.same).into())
    }

    fn explain(&self, comparison: &Comparison, games: [&Replay; 2]) -> String {
        let Comparison { draw, how, steps, settings, results, faults, .. } = comparison;
        let mut text = pair("Games:", [&self.a, &self.b].map(|file| name_of(file)));
        for (side, fault) in ["A", "B"].iter().zip(faults) {
            text.extend(fault.iter().map(|fault| format!("{side} fails its audit: {fault}\n")));
        }
        text += &match draw.zip(*how) {
            Some((draw, how)) => pair(&format!("They part at draw {draw}: {}.", how.words()), steps.map(told)),
            None => format!("They have the same {} draws.\n", games[0].steps.len()),
        };
        for Setting { name, values } in settings {
            text += &pair(&format!("They differ in {name}:"), values.each_ref().map(Value::to_string));
        }
        if draw.is_some() || results[0] != results[1] {
            text += &pair("In the end:", games.map(outcome_of));
        }
        text
    }
}

/// A record that is still sealed, or breaks off, is compared as far as it goes.
fn play(file: &Path) -> anyhow::Result<Replay> {
    let play = || anyhow::Ok(ReplayRequest::read_with(with_rules_file(read_json(file)?, file)?, true)?.play()?);
    play().with_context(|| name_of(file))
}

fn pair(heading: &str, [a, b]: [String; 2]) -> String {
    format!("{heading}\n  A  {}\n  B  {}\n", printable(&a), printable(&b))
}

fn told(step: Option<&Step>) -> String {
    step.map_or("has no such draw".into(), |Step { play, text, .. }| {
        format!("seat index {}, deck index {}, card {}: {text}", play.seat, play.deck, play.card)
    })
}

impl<'a> Comparison<'a> {
    fn of(games: [&'a Replay; 2]) -> Self {
        let steps_at = |index| games.map(|game| game.steps.get(index));
        let length = games[0].steps.len().max(games[1].steps.len());
        let parting = (0..length).find_map(|index| Some((index, Parting::of(steps_at(index))?)));
        let (results, faults) = (games.map(Replay::outcome), games.map(fault_of));
        Self {
            same: parting.is_none() && results[0] == results[1] && faults == [None, None],
            draw: parting.map(|(index, _)| index + 1),
            how: parting.map(|(_, how)| how),
            steps: parting.map(|(index, _)| steps_at(index)).unwrap_or_default(),
            settings: Setting::differing("", games.map(settings).each_ref()),
            results,
            faults,
        }
    }
}

impl Parting {
    fn of(steps: [Option<&Step>; 2]) -> Option<Self> {
        let [Some(Step { play: a, .. }), Some(Step { play: b, .. })] = steps else { return Some(Self::Length) };
        let checks = [
            (a.seat != b.seat, Self::Seat),
            (a.deck != b.deck, Self::Deck),
            (a.card != b.card, Self::Card),
            (a != b, Self::Effect),
        ];
        checks.into_iter().find_map(|(differs, how)| differs.then_some(how))
    }

    fn words(self) -> &'static str {
        match self {
            Self::Length => "one stops before it",
            Self::Seat => "another seat draws",
            Self::Deck => "another deck is drawn from",
            Self::Card => "the same deck gives another card",
            Self::Effect => "the same card does something else",
        }
    }
}

/// The rules are given whole, so that only the members that differ are shown.
fn settings(game: &Replay) -> Value {
    let mut rules = json::tree(&game.script.rules.0);
    rules["name"].take();
    let first = game.steps.first().map(|step| step.play.seat).or(game.table().and_then(|table| table.turn));
    serde_json::json!({"seed": game.script.seed, "players": game.script.players, "first": first, "rules": rules})
}

impl Setting {
    fn differing(name: &str, values: [&Value; 2]) -> Vec<Self> {
        match values {
            [a, b] if a == b => Vec::new(),
            [Value::Object(a), Value::Object(b)] => {
                let members = a.keys().chain(b.keys().filter(|&member| !a.contains_key(member)));
                let inner = |member: &String| {
                    Self::differing(
                        format!("{name}/{member}").trim_start_matches('/'),
                        values.map(|value| &value[member]),
                    )
                };
                members.flat_map(inner).collect()
            }
            _ => vec![Self { name: name.into(), values: values.map(Value::clone) }],
        }
    }
}
