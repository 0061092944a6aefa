//! Trying seeds until a script's `expect` is met.

mod impossible;
pub(crate) mod request;
#[cfg(test)]
mod tests;
mod wish;

use std::fmt::Write;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

pub use wish::Wish;

use crate::deal::Deal;
use crate::game::Seating;
use crate::json::{self, ReadError};
use crate::replay::{Condition, Course, SeededGame, Snapshot};
use crate::table::Deck;
use crate::text::Seed;

const SEEDS_PER_CHUNK: u64 = 512;
/// So many chunks for each thread, and then a look at what has been found.
const CHUNKS_PER_ROUND: usize = 16;

/// A search for games in which given things happen.
///
/// ```
/// use obousan_mekuri::{Replay, Search};
///
/// let findings = Search::parse(r#"{"players": 3, "expect": {"cards": {"1": "semimaru"}}}"#)?.run();
/// let replay = Replay::parse(findings.scripts().next().unwrap())?;
/// assert_eq!(replay.draws().next().unwrap().1.card.get(), 10);
/// # Ok::<(), obousan_mekuri::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    /// What is handed back, but for its seed and its snapshot.
    script: Value,
    pub(crate) seating: Seating,
    decks: Vec<Deck>,
    pub(crate) conditions: Vec<Condition>,
    prefix: Seed,
    pub(crate) count: usize,
    pub(crate) tries: u64,
}

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Findings {
    /// Each has its seed, all its draws and a snapshot. Fewer than `count` if the search gave up.
    #[cfg_attr(feature = "server", schema(value_type = Vec<crate::replay::request::ScriptRequest>))]
    pub(crate) scripts: Vec<Value>,
    /// How many seeds it took.
    pub tried: u64,
    /// Null unless the search gave up.
    #[cfg_attr(feature = "server", schema(required))]
    pub rarest: Option<Rarest>,
}

/// The condition that the fewest games met.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rarest {
    /// Where it stands in `expect`, as in `tie` or `after/30/turn`.
    pub condition: String,
    /// In how many of the games it held.
    pub met: u64,
}

impl Findings {
    /// Each script's JSON, on one line, for [`Replay::parse`](crate::Replay::parse) or a server.
    pub fn scripts(&self) -> impl ExactSizeIterator<Item = String> {
        self.scripts.iter().map(Value::to_string)
    }

    /// Each script's seed, for a [`SeededGame`](crate::SeededGame).
    pub fn seeds(&self) -> impl Iterator<Item = &str> {
        self.scripts.iter().filter_map(|script| script["seed"].as_str())
    }
}

/// What a run of seeds gave.
struct Catch {
    /// The numbers of the games that met every condition, ascending.
    games: Vec<u64>,
    /// How many games met each condition.
    met: Vec<u64>,
}

impl Search {
    /// Reads a script that has `expect` and no seed. It may also have `count`, the games wanted (1);
    /// `tries`, the most seeds to try (ten million); and `prefix`: seed `i`, from 0, is `{prefix}/{i}` (`find`).
    ///
    /// # Errors
    /// If it is no such script, or if counting cards and seats shows that no game can meet its `expect`.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Ok(Self::read(json::parse_file(json.as_ref())?, None)?)
    }

    /// Searches on the current rayon pool. The findings are the same for any number of threads.
    pub fn run(&self) -> Findings {
        self.run_while(|_| true).expect("nothing stops the search")
    }

    /// `progress` hears how many more seeds have been tried, and stops the search by answering false.
    pub(crate) fn run_while(&self, progress: impl Fn(u64) -> bool + Sync) -> Option<Findings> {
        let mut chunks = (0..self.tries).step_by(SEEDS_PER_CHUNK as usize).peekable();
        let mut catch = Catch { games: Vec::new(), met: vec![0; self.conditions.len()] };
        // Rounds begin small, since most searches end within a few seeds.
        let mut per_thread = 1;
        while catch.games.len() < self.count && chunks.peek().is_some() {
            let starts: Vec<_> = chunks.by_ref().take(rayon::current_num_threads() * per_thread).collect();
            let round = starts.into_par_iter().map(|start| {
                let games = start..self.tries.min(start + SEEDS_PER_CHUNK);
                progress(games.end - start).then(|| self.play(games))
            });
            for more in round.collect::<Option<Vec<_>>>()? {
                catch.games.extend(more.games);
                catch.met.iter_mut().zip(more.met).for_each(|(met, more)| *met += more);
            }
            per_thread = CHUNKS_PER_ROUND.min(per_thread * 2);
        }
        Some(self.findings(catch))
    }

    /// Stops once it has enough. Every condition is judged in every game, so that the rarest is known.
    fn play(&self, games: Range<u64>) -> Catch {
        let (rules, seats) = (&*self.seating.rules, self.seating.len());
        let mut catch = Catch { games: Vec::new(), met: vec![0; self.conditions.len()] };
        let mut seed = String::new();
        for game in games {
            self.write_seed(game, &mut seed);
            let deal = Deal::new(&seed, rules, seats);
            let mut course = Course::new(rules, seats, self.seating.first.unwrap_or(deal.lot));
            let mut all_hold = true;
            for (condition, met) in self.conditions.iter().zip(&mut catch.met) {
                for &deck in &self.decks[course.drawn()..condition.draws.into()] {
                    course.draw(deck, deal.top(course.decks(), deck));
                }
                let holds = condition.claim.holds(&course);
                *met += u64::from(holds);
                all_hold &= holds;
            }
            catch.games.extend(all_hold.then_some(game));
            if catch.games.len() == self.count {
                break;
            }
        }
        catch
    }

    fn findings(&self, Catch { games, met }: Catch) -> Findings {
        let script = |&game: &u64| {
            let (mut script, mut seed) = (self.script.clone(), String::new());
            self.write_seed(game, &mut seed);
            let game = SeededGame::new(&seed, &self.seating).expect("a clean prefix and a number make a seed");
            script["snapshot"] = json::tree(&Snapshot::of(&game.play_on(&self.decks, self.decks.len())));
            script["seed"] = seed.into();
            script
        };
        let last = games.get(self.count - 1);
        let rarest = self.conditions.iter().zip(met).min_by_key(|&(_, met)| met).filter(|_| last.is_none());
        Findings {
            scripts: games.iter().take(self.count).map(script).collect(),
            tried: last.map_or(self.tries, |game| game + 1),
            rarest: rarest.map(|(condition, met)| Rarest { condition: condition.path.clone(), met }),
        }
    }

    fn write_seed(&self, game: u64, seed: &mut String) {
        seed.clear();
        write!(seed, "{}/{game}", self.prefix.as_str()).expect("a string takes any text");
    }
}
