//! From counts to the figures that people read.

use std::cmp::Reverse;

use serde::Serialize;

use super::Simulation;
use super::tally::{Most, Tally};
use crate::rules::RulesChoice;
use crate::table::Seat;
use crate::text::{Name, Seed};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

/// What many games came to. Shares and rates run from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = Simulation))]
#[non_exhaustive]
pub struct Report {
    /// How many were played.
    pub games: u64,
    /// Game `i`, from 0, has the seed `SEED/i`.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub(crate) seed: Seed,
    #[cfg_attr(feature = "server", schema(value_type = Vec<String>))]
    pub(crate) players: Vec<Name>,
    pub(crate) rules: RulesChoice,
    /// Null if the seed picks the first player.
    #[cfg_attr(feature = "server", schema(required))]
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
    /// The games that stand out.
    pub extremes: Extremes,
}

/// The range in which a share is likely to lie.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// How a whole-number measure is distributed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Spread {
    /// The average.
    pub mean: f64,
    /// The standard deviation of the population, not of a sample.
    pub standard_deviation: f64,
    /// The lower one, if there are two.
    pub median: usize,
    /// How often each value from 0 to 101 came up.
    pub histogram: Vec<u64>,
}

/// The games that stand out. Where several are equal, it is the first.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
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

/// A game that stands out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Extreme {
    /// The measure by which it stands out.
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
        let seating = &simulation.seating;
        Self {
            games: tally.games,
            seed: simulation.seed.clone(),
            players: seating.players.names(),
            rules: RulesChoice(seating.rules.clone()),
            first: seating.first,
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
