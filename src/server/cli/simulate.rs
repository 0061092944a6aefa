//! `mekuri simulate`.

use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::cores::Cores;
use super::files::{print, print_json};
use super::script::{ScriptOptions, as_option};
use crate::game::Seating;
use crate::json;
use crate::simulation::{Extreme, Report, Simulation, Spread};
use crate::text::GivenSeed;
use crate::words::transcript::command::shell_word;
use crate::words::transcript::padded;

const BAR_COLUMNS: f64 = 32.0;
/// About so many for a histogram, however long the game.
const BARS: usize = 10;

#[derive(Args)]
#[command(mut_arg("players", |players| players.required(true)))]
pub struct Options {
    #[command(flatten)]
    script: ScriptOptions,
    /// How many games to play; game i, from 0, has the seed SEED/i
    #[arg(long, value_name = "N", default_value = "10000")]
    games: String,
    #[command(flatten)]
    cores: Cores,
    /// Print the result as the API would
    #[arg(long)]
    json: bool,
}

json::input! {
    struct Asked {
        seed: Option<GivenSeed> = None,
        #[json(flatten)]
        seating: Seating,
        games: u64 => |games| json::whole(games, 1..=u64::MAX),
    }
}

impl Options {
    pub fn run(self) -> anyhow::Result<()> {
        let Asked { seed, seating, games } = self.script.read(("games", Some(&self.games)))?;
        let seed = seed.as_ref().map_or(Simulation::DEFAULT_SEED, |given| given.0.as_str());
        let simulation = Simulation::new(seed, &seating, games).map_err(as_option)?;
        let report = self.cores.run(games, "games", |progress| simulation.run_while(progress))?;
        Ok(if self.json { print_json(&report) } else { print(&(chart(&report).join("\n") + "\n")) }?)
    }
}

fn chart(report: &Report) -> Vec<String> {
    let first = report.first.map_or("first player by lot".into(), |seat| format!("seat {seat} first"));
    let mut lines = vec![
        format!("{} games, {} seats, {} rules, {first}", report.games, report.players.len(), report.rules.0.name),
        String::new(),
        "Share of wins, with its 95% interval".into(),
    ];
    let shares = report.players.iter().zip(&report.win_share).zip(&report.win_share_interval);
    let note = |low: f64, high: f64| format!("  ({:.2} to {:.2})", low * 100.0, high * 100.0);
    lines.extend(bars(
        shares.map(|((name, &share), range)| (name.to_string(), share, note(range.low, range.high))).collect(),
    ));
    lines.push(format!("\nTies              {:>6.2}%", report.tie_rate * 100.0));
    lines.push(format!("Every hand empty  {:>6.2}%", report.all_empty_rate * 100.0));
    let cards = report.rules.0.card_count();
    lines.extend(histogram("Final scores", &report.scores, cards));
    lines.extend(histogram("The draw at which the lead last changes", &report.last_lead_change, cards));
    lines.push("\nExtreme games; give `mekuri replay` the seed, with the same players, rules and first".into());
    let extremes = &report.extremes;
    for (label, Extreme { value, seed }) in [
        ("largest hand", &extremes.highest_score),
        ("largest pot", &extremes.largest_pot),
        ("most winners", &extremes.widest_tie),
        ("earliest lasting lead", &extremes.earliest_lead),
    ] {
        lines.push(format!("  {label:<22}{value:>3}  --seed {}", shell_word(seed)));
    }
    lines
}

fn histogram(title: &str, spread: &Spread, most: usize) -> Vec<String> {
    let Spread { mean, median, standard_deviation, histogram } = spread;
    let (histogram, values_per_bar) = (&histogram[..=most], (most / BARS).max(1));
    let total: u64 = histogram.iter().sum();
    let row = |(low, counts): (usize, &[u64])| {
        (
            format!("{low:>3}-{}", low + counts.len() - 1),
            counts.iter().sum::<u64>() as f64 / total as f64,
            String::new(),
        )
    };
    let heading = format!("\n{title}: mean {mean:.1}, median {median}, standard deviation {standard_deviation:.1}");
    let rows = (0..).step_by(values_per_bar).zip(histogram.chunks(values_per_bar)).map(row).collect();
    std::iter::once(heading).chain(bars(rows)).collect()
}

/// Rows of a label, a share and a note. The longest bar fills its column.
fn bars(rows: Vec<(String, f64, String)>) -> Vec<String> {
    let label_width = rows.iter().map(|(label, ..)| label.width()).max().unwrap_or_default();
    let longest = rows.iter().map(|&(_, share, _)| share).fold(f64::MIN_POSITIVE, f64::max);
    let draw = |(label, share, note): (String, f64, String)| {
        let eighths = (share / longest * BAR_COLUMNS * 8.0).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!(
            "  {}  {} {:>6.2}%{note}",
            padded(&label, label_width),
            padded(&bar, BAR_COLUMNS as usize),
            share * 100.0
        )
    };
    rows.into_iter().map(draw).collect()
}
