//! A search from Rust. It is written as a script, so it is checked as a file would be.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::Search;
use crate::cards::{CardNumber, Kind};
use crate::game::Seating;
use crate::json::Mistake;
use crate::table::Seat;

/// Something that a game should have. [`Search::parse`] takes more kinds than these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Wish {
    /// The draw with this number, from 1, turns this card.
    Card(u8, CardNumber),
    /// The draw with this number, from 1, turns a card of this kind.
    Kind(u8, Kind),
    /// The final scores, in seat order, are within these bounds.
    Scores(Vec<RangeInclusive<u8>>),
    /// These seats win, and no other.
    Winners(Vec<Seat>),
    /// Whether more than one seat wins.
    Tie(bool),
    /// The pot at its largest is within these bounds.
    LargestPot(RangeInclusive<u8>),
}

impl Search {
    /// A search for one game of default draws in which every wish comes true.
    ///
    /// ```
    /// use obousan_mekuri::{Kind, Rules, Search, Seating, SeededGame, Wish};
    ///
    /// let seating = Seating::new(["Aki", "Ben", "Chie"], Rules::default())?;
    /// let findings = Search::new(&seating, [Wish::Kind(1, Kind::Priest), Wish::Tie(true)])?.run();
    /// let mut game = SeededGame::new(findings.seeds().next().unwrap(), &seating)?;
    /// assert_eq!(game.draw(game.default_deck().unwrap())?.kind, Kind::Priest);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no wish, two wishes are about the same thing, or no game can meet them.
    pub fn new(seating: &Seating, wishes: impl IntoIterator<Item = Wish>) -> Result<Self, Mistake> {
        let bounds = |range: &RangeInclusive<u8>| json!({"min": range.start(), "max": range.end()});
        let mut expect = json!({});
        for wish in wishes {
            let (place, value) = match &wish {
                Wish::Card(draw, card) => (&mut expect["cards"][draw.to_string()], json!(card)),
                Wish::Kind(draw, kind) => (&mut expect["cards"][draw.to_string()], json!(kind)),
                Wish::Scores(scores) => (&mut expect["scores"], scores.iter().map(bounds).collect()),
                Wish::Winners(seats) => (&mut expect["winners"], json!(seats)),
                Wish::Tie(tie) => (&mut expect["tie"], json!(tie)),
                Wish::LargestPot(size) => (&mut expect["largest_pot"], bounds(size)),
            };
            if std::mem::replace(place, value) != Value::Null {
                return Err(Mistake::new(format!("an earlier wish is about the same thing as {wish:?}")));
            }
        }
        let (players, rules) = (seating.players.names(), seating.rules.as_changes());
        Self::read(json!({"players": players, "rules": rules, "first": seating.first, "expect": expect}), None)
    }

    /// Looks for so many games.
    pub fn with_count(self, count: NonZeroUsize) -> Self {
        Self { count: count.get(), ..self }
    }

    /// Gives up after so many seeds.
    pub fn with_tries(self, tries: NonZeroU64) -> Self {
        Self { tries: tries.get(), ..self }
    }
}
