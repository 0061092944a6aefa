//! Telling from many games' seats who is who.
//!
//! It goes by the logs alone, so that records give what the server gives.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::game::{self, Game, Role};
use crate::server::live::RECORDS_BEGIN;
use crate::table::{Outcome, Seat};
use crate::text::Name;
use crate::time::Timestamp;

/// What the standings need of a finished game.
pub struct Scoresheet {
    /// From a person's first draw to the end.
    in_play: Option<Range<Timestamp>>,
    scores: Vec<Score>,
}

pub struct Score {
    pub seat: Seat,
    pub name: Name,
    folded: String,
    pub is_doll: bool,
    pub cards: u32,
    pub has_won: bool,
}

/// The scores of one person or doll, oldest first.
pub struct Entrant<'a> {
    pub scores: Vec<&'a Score>,
    /// Set if it takes the seat to tell them from a namesake.
    pub seat: Option<Seat>,
    pub is_ambiguous: bool,
}

type Appearance<'a> = (&'a Scoresheet, &'a Score);

impl Scoresheet {
    pub fn new(game: &Game, outcome: &Outcome) -> Self {
        let seats = Seat::all().zip(&game.seats).zip(game::names(&game.seats));
        let scores = seats.zip(&outcome.scores).map(|(((seat, chair), name), &cards)| Score {
            seat,
            folded: folded(name.as_str()),
            name,
            // An open seat has a name only if a guest has played there.
            is_doll: chair.role == Role::Doll || chair.name.is_none(),
            cards: cards.into(),
            has_won: outcome.winners.contains(&seat),
        });
        // The times in a script's record are made up.
        let began = game.first_pick_at.filter(|_| game.created_at != RECORDS_BEGIN);
        Self { in_play: began.map(|began| began..game.last_event_at), scores: scores.collect() }
    }

    fn count_namesakes(&self, score: &Score) -> usize {
        self.scores.iter().filter(|other| other.key() == score.key()).count()
    }

    /// Whether `score`, which is from `other`, is of someone who has that seat here too, in much the same company.
    fn has_in_same_seat(&self, (other, score): Appearance) -> bool {
        let is_company = |it: &Score| !it.is_doll && it.key() != score.key();
        let company = self.scores.iter().zip(&other.scores).filter(|(one, two)| is_company(one) && is_company(two));
        let (same, changed): (Vec<_>, Vec<_>) = company.partition(|(one, two)| one.key() == two.key());
        self.scores.len() == other.scores.len()
            && self.scores[score.seat.index()].key() == score.key()
            && same.len() >= changed.len()
    }
}

impl Score {
    fn key(&self) -> (&str, bool) {
        (&self.folded, self.is_doll)
    }
}

/// Everyone who played, given the games in the order in which they were made.
pub fn entrants<'a>(games: impl Iterator<Item = &'a Scoresheet>) -> Vec<Entrant<'a>> {
    let appearances = games.flat_map(|game| game.scores.iter().map(move |score| (game, score)));
    let by_name = appearances.into_group_map_by(|(_, score)| score.key());
    by_name.into_iter().sorted_by_key(|&(key, _)| key).flat_map(|(_, appearances)| tell_apart(&appearances)).collect()
}

/// Splits one name's appearances between those who have it. Namesakes who met at a table are known by their seats there.
fn tell_apart<'a>(appearances: &[Appearance<'a>]) -> Vec<Entrant<'a>> {
    let count = |&(game, score): &Appearance| game.count_namesakes(score);
    let meeting = appearances.iter().min_by_key(|it| Reverse(count(it))).filter(|it| count(it) > 1);
    let is_known = |&it: &Appearance| meeting.is_some_and(|(game, _)| game.has_in_same_seat(it));
    let has_unknown = meeting.is_some() && !appearances.iter().all(is_known);

    let by_seat = appearances.iter().into_group_map_by(|it| (count(it) > 1 || is_known(it)).then_some(it.1.seat));
    let entrants = by_seat.into_iter().sorted_by_key(|&(seat, _)| seat).map(|(seat, own)| Entrant {
        scores: own.iter().map(|&&(_, score)| score).collect(),
        seat,
        is_ambiguous: !own[0].1.is_doll && (has_unknown || overlap(own.iter().map(|(game, _)| *game))),
    });
    entrants.collect()
}

/// Whether two of the games were being played at the same time.
fn overlap<'a>(games: impl Iterator<Item = &'a Scoresheet>) -> bool {
    let spans = games.filter_map(|game| game.in_play.as_ref()).sorted_by_key(|span| (span.start, span.end));
    spans.tuple_windows().any(|(earlier, later)| later.start < earlier.end)
}

/// Equal for names that differ only in case, width, spaces or invisible marks.
pub fn folded(name: &str) -> String {
    let is_invisible = |character: char| {
        matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
            || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
    };
    let visible = name.nfkd().filter(|&character| !character.is_whitespace() && !is_invisible(character));
    visible.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
