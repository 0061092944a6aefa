//! Many games with default draws, and what they say about a rule set.

mod report;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::ops::Range;

use rayon::prelude::*;
use serde_json::Value;

pub use report::{Extreme, Report, Spread};

use crate::cards::CARD_COUNT;
use crate::deal::{Deal, Place, default_draws};
use crate::game::Script;
use crate::json::{self, Mistake};
use crate::table::{Counts, Deck, Pile, Piles, Table, leaders};
use crate::text::Seed;
use tally::{Ended, Tally};

const DEFAULT_GAMES: u64 = 10_000;
const DEFAULT_SEED: &str = "simulation";
/// The lead nearly always changes within the last so many draws. If not, the game is played again with all noted.
const DRAWS_NOTED: usize = 48;
const GAMES_PER_CHUNK: u64 = 2048;

pub struct Simulation {
    script: Script,
    seed: Seed,
    pub games: u64,
    /// Default draws depend on the decks' sizes alone, so every game has the same.
    draws: Vec<(Deck, Place)>,
}

impl Simulation {
    pub fn read(value: &Value, most_games: u64) -> Result<Self, Mistake> {
        let (script, games) = json::object(value, |members| {
            let script = Script::read_without_draws(members)?;
            Ok((script, members.optional_with("games", |games| json::whole(games, 1..=most_games))?))
        })?;
        let games = games.unwrap_or(DEFAULT_GAMES);
        let seed = script.seed.clone().map_or_else(|| Seed::clean(DEFAULT_SEED), Ok)?;
        if Seed::clean(&format!("{}/{}", seed.as_str(), games - 1)).is_err() {
            return Err(
                Mistake::new("shorten it: with \"/\" and a game's number it must fit 256 characters").at("seed")
            );
        }
        Ok(Self { draws: default_draws(&script.rules), script, seed, games })
    }

    /// Plays on the current rayon pool. `progress` hears how many more games are done, and stops
    /// the run by answering false.
    pub fn run(&self, progress: impl Fn(u64) -> bool + Sync) -> Option<Report> {
        let chunks = (0..self.games.div_ceil(GAMES_PER_CHUNK)).into_par_iter().map(|chunk| {
            let games = chunk * GAMES_PER_CHUNK..self.games.min((chunk + 1) * GAMES_PER_CHUNK);
            let tally = self.play(games);
            progress(tally.games).then_some(tally)
        });
        let tally = chunks.try_reduce_with(|one, other| Some(one.merged(&other)))??;
        Some(Report::new(self, &tally))
    }

    /// Plays every game on the calling thread.
    pub fn run_here(&self) -> Report {
        Report::new(self, &self.play(0..self.games))
    }

    fn play(&self, games: Range<u64>) -> Tally {
        let (rules, seats) = (&*self.script.rules, self.script.seats.len());
        let mut tally = Tally::new(seats);
        let mut seed = String::new();
        let mut moments = [Counts::EMPTY; CARD_COUNT];
        for game in games {
            self.write_seed(game, &mut seed);
            let deal = Deal::new(&seed, rules, seats);
            let mut since = self.draws.len() - DRAWS_NOTED;
            let (piles, winners, other_lead) = loop {
                let noted = &mut moments[since..self.draws.len()];
                let piles = self.play_one(&deal, noted);
                let winners = leaders(piles.hands(seats), rules.winner);
                match noted.iter().rposition(|moment| !winners.lead(moment.hands(seats), rules.winner)) {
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

    /// Fills `noted` with the piles after each of the last draws, and gives them after the very last.
    fn play_one(&self, deal: &Deal, noted: &mut [Counts]) -> Counts {
        let rules = &*self.script.rules;
        let mut table =
            Table::new(Counts::EMPTY, rules, self.script.seats.len(), self.script.first.unwrap_or(deal.lot));
        let (early, late) = self.draws.split_at(self.draws.len() - noted.len());
        for &(deck, place) in early {
            table.draw(rules, deck, deal.at(place));
        }
        for (&(deck, place), moment) in late.iter().zip(noted) {
            table.draw(rules, deck, deal.at(place));
            *moment = table.piles;
        }
        table.piles
    }

    fn write_seed(&self, game: u64, seed: &mut String) {
        seed.clear();
        write!(seed, "{}/{game}", self.seed.as_str()).expect("a string takes any text");
    }
}
