//! The few draws that decided a game.
//!
//! A large haul decides nothing if a priest takes it away again. So a draw counts for as much as it
//! raised the winner's worst margin from then on: the part of its gain that was never given back.

use crate::cards::CARD_COUNT;
use crate::replay::Replay;
use crate::rules::{Rules, Winner};
use crate::table::{Seat, Table};
use crate::text::Lang;
use crate::words::{Names, Phrase};

const MOST: usize = 3;
/// What a forfeit costs: more than any hand can make up.
const FORFEIT: i32 = CARD_COUNT as i32 + 1;

pub struct TurningPoint {
    /// Of the replay's step.
    pub index: usize,
    /// The winner, if they are ahead from this draw on, and were not just before it.
    pub takes_the_lead: Option<Seat>,
}

/// Each one's draw, from 1, and its story.
pub fn told(replay: &Replay, lang: Lang) -> Vec<(usize, String)> {
    let tell = |TurningPoint { index, takes_the_lead }| {
        let mut sentences = vec![replay.narrator(index, lang).story()];
        if let Some(leader) = takes_the_lead {
            sentences.push(lang.say(Phrase::LeadsForGood(&Names::new(replay.players_at(index), lang).of(leader))));
        }
        (index + 1, lang.say(Phrase::Sentences(&sentences)))
    };
    of(replay).into_iter().map(tell).collect()
}

/// In the order of play. A game that has no result has none.
pub fn of(replay: &Replay) -> Vec<TurningPoint> {
    let Some(winners) = replay.outcome().map(|outcome| &outcome.winners) else { return Vec::new() };
    let mut floors = margins(replay, winners);
    for draws in (1..floors.len()).rev() {
        floors[draws - 1] = floors[draws - 1].min(floors[draws]);
    }
    // In a tie, nobody leads to the end.
    let takes_the_lead = |index: usize| winners.len() == 1 && floors[index] <= 0 && floors[index + 1] > 0;
    let kept = |index: usize| floors[index + 1] - floors[index];
    // Any card that stays in a hand gains one, which is no story.
    let mut indexes: Vec<_> =
        (0..replay.steps.len()).filter(|&index| kept(index) > 1 || takes_the_lead(index)).collect();
    indexes.sort_by_key(|&index| std::cmp::Reverse((takes_the_lead(index), kept(index), index)));
    indexes.truncate(MOST);
    indexes.sort_unstable();
    let point = |index| TurningPoint { index, takes_the_lead: takes_the_lead(index).then_some(winners[0]) };
    indexes.into_iter().map(point).collect()
}

/// How far the worst winner is ahead of the best loser: at the start, and after each draw.
fn margins(replay: &Replay, winners: &[Seat]) -> Vec<i32> {
    let (rules, seats) = (&replay.script.rules.0, replay.script.players.len());
    let mut table = Table::start(rules, seats, replay.steps[0].play.seat);
    let margins = replay.steps.iter().map(|step| {
        table.play(rules, step.play.deck, step.play.card);
        let view = table.view();
        let standing = |seat: Seat| {
            merit(rules, view.hands[seat.index()].len()) - if view.forfeited.contains(&seat) { FORFEIT } else { 0 }
        };
        let losers = Seat::all().take(seats).filter(|seat| !winners.contains(seat));
        let worst_winner = winners.iter().map(|&seat| standing(seat)).min();
        let best_loser = losers.map(standing).max();
        worst_winner.zip(best_loser).map_or(0, |(winner, loser)| winner - loser)
    });
    std::iter::once(0).chain(margins).collect()
}

/// The better the hand, the greater.
pub fn merit(rules: &Rules, cards: usize) -> i32 {
    match rules.winner {
        Winner::Most => cards as i32,
        Winner::Fewest => -(cards as i32),
    }
}
