//! Many games with default draws, and what they say about a rule set.

mod report;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::ops::Range;

use rayon::prelude::*;

pub use report::{Extreme, Extremes, Interval, Report, Spread};

use crate::cards::CARD_COUNT;
use crate::deal::{Deal, Position, default_draws};
use crate::game::Seating;
use crate::json::Mistake;
use crate::table::{Counts, Deck, Pile, Piles, Seats, Table, leaders};
use crate::text::Seed;
use tally::{Ended, Tally};

/// The lead nearly always changes within the last so many draws. If not, the game is played again with all noted.
const DRAWS_NOTED: usize = 48;
const GAMES_PER_CHUNK: u64 = 2048;

/// The piles after a draw, and who had forfeited by then.
type Moment = (Counts, Seats);

/// Many games with default draws, to see what a rule set does to the odds.
///
/// ```
/// use obousan_mekuri::{Rules, Seating, Simulation};
///
/// let seating = Seating::new(["Aki", "Ben", "Chie"], Rules::default())?;
/// let report = Simulation::new("odds", &seating, 2_000)?.run();
/// assert!(report.win_share.iter().all(|share| (0.3..0.37).contains(share)));
/// # Ok::<(), obousan_mekuri::Mistake>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    seating: Seating,
    seed: Seed,
    games: u64,
    /// Default draws depend on the decks' sizes alone, so every game has the same.
    draws: Vec<(Deck, Position)>,
}

impl Simulation {
    /// The seed that the server and the command use when none is given.
    pub const DEFAULT_SEED: &str = "simulation";

    /// Game `i`, from 0, will have the seed `{seed}/{i}`.
    ///
    /// # Errors
    /// If there are no games, or those seeds would not be clean text of 1 to 256 characters.
    pub fn new(seed: &str, seating: &Seating, games: u64) -> Result<Self, Mistake> {
        let seed = Seed::clean(seed).map_err(|mistake| mistake.at("seed"))?;
        let last = games.checked_sub(1).ok_or_else(|| Mistake::new("expected 1 or more, found 0").at("games"))?;
        if Seed::clean(&format!("{}/{last}", seed.as_str())).is_err() {
            return Err(
                Mistake::new("shorten it: with \"/\" and a game's number it must fit 256 characters").at("seed")
            );
        }
        Ok(Self { draws: default_draws(&seating.rules), seating: seating.clone(), seed, games })
    }

    /// Plays every game, on the current rayon pool. The report is the same for any number of threads.
    pub fn run(&self) -> Report {
        self.run_while(|_| true).expect("there is a game, and nothing stops the run")
    }

    /// Plays on the current rayon pool. `progress` hears how many more games are done, and stops
    /// the run by answering false.
    pub(crate) fn run_while(&self, progress: impl Fn(u64) -> bool + Sync) -> Option<Report> {
        let chunks = (0..self.games.div_ceil(GAMES_PER_CHUNK)).into_par_iter().map(|chunk| {
            let games = chunk * GAMES_PER_CHUNK..self.games.min((chunk + 1) * GAMES_PER_CHUNK);
            let tally = self.play(games);
            progress(tally.games).then_some(tally)
        });
        let tally = chunks.try_reduce_with(|one, other| Some(one.merged(&other)))??;
        Some(Report::new(self, &tally))
    }

    fn play(&self, games: Range<u64>) -> Tally {
        let (rules, seats) = (&*self.seating.rules, self.seating.len());
        let mut tally = Tally::new(seats);
        let mut seed = String::new();
        let mut moments = [(Counts::EMPTY, Seats::NONE); CARD_COUNT];
        for game in games {
            self.write_seed(game, &mut seed);
            let deal = Deal::new(&seed, rules, seats);
            let mut since = self.draws.len().saturating_sub(DRAWS_NOTED);
            let (piles, winners, other_lead) = loop {
                let noted = &mut moments[since..self.draws.len()];
                let (piles, forfeited) = self.play_one(&deal, noted);
                let winners = leaders(piles.hands(seats), rules.winner, forfeited);
                let led = |&(piles, forfeited): &Moment| winners.lead(piles.hands(seats), rules.winner, forfeited);
                match noted.iter().rposition(|moment| !led(moment)) {
                    None if since > 0 => since = 0,
                    other_lead => break (piles, winners, other_lead),
                }
            };
            let last_lead_change = other_lead.map_or(1, |index| since + index + 2);
            tally.add(&Ended {
                game,
                scores: piles.hands(seats),
                winners,
                pot_size: piles.size(Pile::POT),
                last_lead_change,
            });
        }
        tally
    }

    /// Fills `noted` for each of the last draws, and gives the very last.
    fn play_one(&self, deal: &Deal, noted: &mut [Moment]) -> Moment {
        let rules = &*self.seating.rules;
        let mut table = Table::new(Counts::EMPTY, rules, self.seating.len(), self.seating.first.unwrap_or(deal.lot));
        let (early, late) = self.draws.split_at(self.draws.len() - noted.len());
        for &(deck, position) in early {
            table.draw(rules, deck, deal.at(position));
        }
        for (&(deck, position), moment) in late.iter().zip(noted) {
            table.draw(rules, deck, deal.at(position));
            *moment = (table.piles, table.forfeited);
        }
        (table.piles, table.forfeited)
    }

    fn write_seed(&self, game: u64, seed: &mut String) {
        seed.clear();
        write!(seed, "{}/{game}", self.seed.as_str()).expect("a string takes any text");
    }
}
