//! Whole-number counts of many games. They merge exactly, so the split among threads cannot show.

use std::cmp::Reverse;

use crate::cards::CARD_COUNT;
use crate::table::Seats;

pub struct Ended<'a> {
    pub game: u64,
    pub scores: &'a [u8],
    pub winners: Seats,
    pub pot_size: u8,
    /// The draw, from 1, since which the winners have been in the lead.
    pub last_lead_change: usize,
}

/// A measure's largest value, and the first game that reached it.
pub type Most<T = usize> = (T, Reverse<u64>);

pub struct Tally {
    pub games: u64,
    /// `wins[seat][n]` counts the games that the seat won with `n` others.
    pub wins: Vec<Vec<u64>>,
    pub ties: u64,
    pub all_empty: u64,
    pub scores: [u64; CARD_COUNT + 1],
    pub last_lead_changes: [u64; CARD_COUNT + 1],
    pub highest_score: Most,
    pub largest_pot: Most,
    pub widest_tie: Most,
    pub earliest_lead: Most<Reverse<usize>>,
}

impl Tally {
    pub fn new(seats: usize) -> Self {
        let no_game = Reverse(u64::MAX);
        Self {
            games: 0,
            wins: vec![vec![0; seats]; seats],
            ties: 0,
            all_empty: 0,
            scores: [0; _],
            last_lead_changes: [0; _],
            highest_score: (0, no_game),
            largest_pot: (0, no_game),
            widest_tie: (0, no_game),
            earliest_lead: (Reverse(usize::MAX), no_game),
        }
    }

    pub fn add(&mut self, ended: &Ended) {
        let (game, winners) = (Reverse(ended.game), ended.winners.count());
        let highest = ended.scores.iter().copied().max().unwrap_or_default();
        self.games += 1;
        for seat in ended.winners.ascending() {
            self.wins[seat.index()][winners - 1] += 1;
        }
        self.ties += u64::from(winners > 1);
        self.all_empty += u64::from(highest == 0);
        for &score in ended.scores {
            self.scores[usize::from(score)] += 1;
        }
        self.last_lead_changes[ended.last_lead_change] += 1;
        self.highest_score = self.highest_score.max((highest.into(), game));
        self.largest_pot = self.largest_pot.max((ended.pot_size.into(), game));
        self.widest_tie = self.widest_tie.max((winners, game));
        self.earliest_lead = self.earliest_lead.max((Reverse(ended.last_lead_change), game));
    }

    pub fn merged(mut self, other: &Self) -> Self {
        let add =
            |counts: &mut [u64], more: &[u64]| counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
        self.wins.iter_mut().zip(&other.wins).for_each(|(wins, more)| add(wins, more));
        add(&mut self.scores, &other.scores);
        add(&mut self.last_lead_changes, &other.last_lead_changes);
        Self {
            games: self.games + other.games,
            ties: self.ties + other.ties,
            all_empty: self.all_empty + other.all_empty,
            highest_score: self.highest_score.max(other.highest_score),
            largest_pot: self.largest_pot.max(other.largest_pot),
            widest_tie: self.widest_tie.max(other.widest_tie),
            earliest_lead: self.earliest_lead.max(other.earliest_lead),
            ..self
        }
    }
}
