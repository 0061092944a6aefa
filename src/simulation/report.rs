//! From counts to the figures that people read.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::Simulation;
use super::tally::{Most, Tally};
use crate::game::ScriptView;
use crate::rules::RulesChoice;
use crate::table::Seat;
use crate::text::{Name, Seed};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// What many games came to. Shares and rates run from 0 to 1.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Simulation)]
pub struct Report {
    pub games: u64,
    /// Game `i`, from 0, has the seed `SEED/i`.
    #[schema(value_type = String)]
    pub seed: Seed,
    #[schema(value_type = Vec<String>)]
    pub players: Vec<Name>,
    pub rules: RulesChoice,
    /// Null for the lot.
    #[schema(required)]
    pub first: Option<Seat>,
    /// Each seat's share of the wins. A tie splits its win.
    pub win_share: Vec<f64>,
    /// A 95% Wilson interval for each share.
    pub win_share_interval: Vec<Interval>,
    /// Games with more than one winner.
    pub tie_rate: f64,
    /// Games in which every hand ended empty.
    pub all_empty_rate: f64,
    /// The final scores of all seats.
    pub scores: Spread,
    /// The draw, from 1, since which the winners were in the lead.
    pub last_lead_change: Spread,
    pub extremes: Extremes,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// How a whole-number measure is distributed.
#[derive(Debug, Serialize, ToSchema)]
pub struct Spread {
    pub mean: f64,
    pub standard_deviation: f64,
    pub median: usize,
    /// How often each value from 0 to 101 came up.
    pub histogram: Vec<u64>,
}

/// The games that stand out, each the first of its equals.
#[derive(Debug, Serialize, ToSchema)]
pub struct Extremes {
    /// The largest final hand.
    pub highest_score: Extreme,
    /// The most cards left in the pot.
    pub largest_pot: Extreme,
    /// The most winners.
    pub widest_tie: Extreme,
    /// The earliest last change of the lead.
    pub earliest_lead: Extreme,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Extreme {
    pub value: usize,
    /// Replays the game, with the same players, rules and first player.
    pub seed: String,
}

impl Report {
    pub(super) fn new(simulation: &Simulation, tally: &Tally) -> Self {
        let games = tally.games as f64;
        let split_wins =
            |wins: &Vec<u64>| (1..).zip(wins).map(|(among, &wins)| wins as f64 / f64::from(among)).sum::<f64>();
        let win_share: Vec<_> = tally.wins.iter().map(|wins| split_wins(wins) / games).collect();
        let extreme = |(value, Reverse(game)): Most| {
            let mut seed = String::new();
            simulation.write_seed(game, &mut seed);
            Extreme { value, seed }
        };
        let (Reverse(earliest_draw), earliest_game) = tally.earliest_lead;
        let ScriptView { players, rules, first, .. } = ScriptView::new(&simulation.script, std::iter::empty());
        Self {
            games: tally.games,
            seed: simulation.seed.clone(),
            players,
            rules,
            first,
            win_share_interval: win_share.iter().map(|&share| wilson(share, games)).collect(),
            win_share,
            tie_rate: tally.ties as f64 / games,
            all_empty_rate: tally.all_empty as f64 / games,
            scores: Spread::of(&tally.scores),
            last_lead_change: Spread::of(&tally.last_lead_changes),
            extremes: Extremes {
                highest_score: extreme(tally.highest_score),
                largest_pot: extreme(tally.largest_pot),
                widest_tie: extreme(tally.widest_tie),
                earliest_lead: extreme((earliest_draw, earliest_game)),
            },
        }
    }
}

/// Split wins vary less than whole ones, so the interval errs on the wide side.
fn wilson(share: f64, games: f64) -> Interval {
    let weight = Z * Z / games;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let reach = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    Interval { low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) }
}

impl Spread {
    fn of(histogram: &[u64]) -> Self {
        let total: u64 = histogram.iter().sum();
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            (0..).zip(histogram).map(|(value, &count)| measure(value.into()) * count as f64).sum::<f64>() / total as f64
        };
        let mean = mean_of(&|value| value);
        let mut so_far = 0;
        let median = histogram.iter().position(|count| {
            so_far += count;
            so_far * 2 >= total
        });
        Self {
            mean,
            standard_deviation: mean_of(&|value| (value - mean).powi(2)).sqrt(),
            median: median.unwrap_or_default(),
            histogram: histogram.to_vec(),
        }
    }
}
