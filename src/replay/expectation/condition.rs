//! One thing that an `expect` says, judged in the same way by a replay and by a search.

use std::fmt::Display;

use super::{Amount, CardPattern};
use crate::cards::CardNumber;
use crate::rules::Rules;
use crate::table::{Counts, Deck, Decks, Pile, Piles, Seat, Seats, Table, leaders};

#[derive(Clone, Debug)]
pub struct Condition {
    /// It is judged after this many draws.
    pub draws: u8,
    /// Where it stands in `expect`, as in `after/30/turn`.
    pub path: String,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub enum Claim {
    Card(CardPattern),
    Scores(Vec<Amount>),
    /// Ascending. At the end, they are the winners.
    Leaders(Vec<Seat>),
    Tie(bool),
    PotSize(Amount),
    LargestPot(Amount),
    Turn(Seat),
}

/// As much of a game so far as a claim can ask about. A draw allocates nothing.
pub struct Course<'a> {
    rules: &'a Rules,
    seats: usize,
    table: Table<Counts>,
    last_card: Option<CardNumber>,
    largest_pot: u8,
}

impl<'a> Course<'a> {
    pub fn new(rules: &'a Rules, seats: usize, first: Seat) -> Self {
        Self { rules, seats, table: Table::new(Counts::EMPTY, rules, seats, first), last_card: None, largest_pot: 0 }
    }

    #[inline(always)]
    pub fn draw(&mut self, deck: Deck, card: CardNumber) {
        self.table.draw(self.rules, deck, card);
        self.last_card = Some(card);
        self.largest_pot = self.largest_pot.max(self.pot_size());
    }

    pub fn drawn(&self) -> usize {
        self.table.drawn.into()
    }

    pub fn decks(&self) -> &Decks {
        &self.table.decks
    }

    fn scores(&self) -> &[u8] {
        self.table.piles.hands(self.seats)
    }

    fn pot_size(&self) -> u8 {
        self.table.piles.size(Pile::POT)
    }

    fn winners(&self) -> Seats {
        leaders(self.scores(), self.rules.winner, self.table.forfeited)
    }
}

impl Claim {
    /// `None` is any score.
    pub fn scores(scores: &[Option<Amount>]) -> Self {
        Self::Scores(scores.iter().map(|score| score.unwrap_or(Amount::ANY)).collect())
    }

    pub fn holds(&self, course: &Course) -> bool {
        match self {
            Self::Card(wanted) => course.last_card.is_some_and(|card| wanted.admits(card)),
            Self::Scores(wanted) => {
                wanted.len() == course.seats
                    && wanted.iter().zip(course.scores()).all(|(one, &score)| one.admits(score))
            }
            Self::Leaders(wanted) => course.winners().ascending().eq(wanted.iter().copied()),
            Self::Tie(wanted) => (course.winners().count() > 1) == *wanted,
            Self::PotSize(wanted) => wanted.admits(course.pot_size()),
            Self::LargestPot(wanted) => wanted.admits(course.largest_pot),
            Self::Turn(wanted) => course.table.turn() == Some(*wanted),
        }
    }
}

impl Condition {
    /// What was expected and what was found, unless the claim holds.
    pub fn difference(&self, course: &Course) -> Option<String> {
        let winners = || listed(course.winners().ascending());
        let (expected, found) = match &self.claim {
            claim if claim.holds(course) => return None,
            Claim::Card(wanted) => {
                (wanted.to_string(), course.last_card.map(|card| format!("card {card} ({})", card.kind()))?)
            }
            Claim::Scores(wanted) => (listed(wanted), listed(course.scores())),
            Claim::Leaders(wanted) => (listed(wanted), winners()),
            Claim::Tie(wanted) => (if *wanted { "a tie" } else { "no tie" }.into(), format!("winners {}", winners())),
            Claim::PotSize(wanted) => (wanted.to_string(), course.pot_size().to_string()),
            Claim::LargestPot(wanted) => (wanted.to_string(), course.largest_pot.to_string()),
            Claim::Turn(wanted) => {
                (format!("seat {wanted}"), course.table.turn().map_or("the end".into(), |seat| format!("seat {seat}")))
            }
        };
        Some(format!("{}: expected {expected}, found {found}", self.path))
    }

    /// Why a script that stops before this falls due cannot meet it.
    pub fn out_of_reach(&self, stop: usize, rules: &Rules) -> String {
        let (draws, end) = (usize::from(self.draws), rules.card_count());
        if draws == end {
            format!("expected a result, but the game stops after {stop} draws; set finish to play it out")
        } else if draws > end {
            format!("expected {draws} draws, but a game by these rules has {end}")
        } else {
            format!("expected {draws} draws, but the game stops after {stop}; set finish to play on")
        }
    }
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}
