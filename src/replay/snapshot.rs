//! A script's `snapshot`: how its game went, in few enough words to read in a diff.

use serde::Serialize;

use super::{Replay, Step};
use crate::json;
use crate::printable::printable;
use crate::rules::{Effect, Rules};
use crate::table::{Outcome, Seat, Transfer};
use crate::text::Lang;

const DRAWS_PER_LINE: usize = 10;

json::input! {
    /// How a script's game went. A replay fails if its game differs. `mekuri replay --update` and a search write it.
    #[derive(Clone, Debug, Serialize)]
    pub struct Snapshot {
        /// Ten draws to a line. `0:12(0>pot:5)` says that seat 0 turned card 12, and five cards went from it to the pot.
        draws: Vec<String>,
        /// Left out if the script stops before the last card.
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<String> = None,
    }
}

impl Snapshot {
    pub fn of(replay: &Replay) -> Self {
        let words = draw_words(replay);
        let line = |(words, first): (&[String], usize)| format!("{first}| {}", words.join(" "));
        let lines = words.chunks(DRAWS_PER_LINE).zip((1..).step_by(DRAWS_PER_LINE)).map(line);
        Self { draws: lines.collect(), result: replay.outcome().map(result_words) }
    }

    /// The first draw that differs, and the result if that does. With `is_steered`, the replay was told to stop
    /// somewhere else than its script does, so only the draws that both have can be compared.
    pub(super) fn differences(&self, replay: &Replay, is_steered: bool) -> Vec<String> {
        let (kept, played) = (self.words(), draw_words(replay));
        let length = if is_steered { kept.len().min(played.len()) } else { kept.len().max(played.len()) };
        let mut differences = Vec::new();
        for index in 0..length {
            let (expected, found) = (kept.get(index).copied(), played.get(index).map(String::as_str));
            if expected != found {
                let story = found.map(|_| format!(". {}", replay.narrator(index, Lang::En).story()));
                let contrast = contrast(expected, found, "no such draw");
                differences.push(format!(
                    "snapshot: draw {} differs: {contrast}{}",
                    index + 1,
                    story.unwrap_or_default()
                ));
                break;
            }
        }
        let result = replay.outcome().map(result_words);
        if !is_steered && result != self.result {
            let contrast = contrast(self.result.as_deref(), result.as_deref(), "no result");
            differences.push(format!("snapshot: the result differs: {contrast}"));
        }
        differences
    }

    /// A word for each draw. The number that begins a line is only for people.
    fn words(&self) -> Vec<&str> {
        self.draws.iter().flat_map(|line| line.split_whitespace()).filter(|word| !word.ends_with('|')).collect()
    }
}

fn contrast(expected: Option<&str>, found: Option<&str>, absent: &str) -> String {
    format!("expected {}, found {}", printable(expected.unwrap_or(absent)), printable(found.unwrap_or(absent)))
}

fn draw_words(replay: &Replay) -> Vec<String> {
    replay.steps.iter().map(|step| draw_word(step, &replay.script.rules.0)).collect()
}

/// People keep these in their files, so the spelling must never change.
fn draw_word(Step { play, passing, .. }: &Step, rules: &Rules) -> String {
    let effects = rules.effects_of(play.card);
    let marks = [
        (passing.again, "again"),
        (passing.reversed, "reverse"),
        (effects.contains(&Effect::MissTurn), "miss"),
        (effects.contains(&Effect::Forfeit), "forfeit"),
    ];
    let mut deeds: Vec<_> = play.transfers.iter().map(transfer_word).collect();
    for (holds, mark) in marks {
        if holds {
            deeds.push(mark.into());
        }
    }
    let turned = format!("{}:{}", play.seat, play.card);
    if deeds.is_empty() { turned } else { format!("{turned}({})", deeds.join(",")) }
}

fn transfer_word(Transfer { cards, from, to }: &Transfer) -> String {
    let place = |seat: &Option<Seat>| seat.map_or("pot".into(), |seat| seat.to_string());
    format!("{}>{}:{}", place(from), place(to), cards.len())
}

fn result_words(Outcome { scores, winners, pot_size }: &Outcome) -> String {
    format!("scores {}, pot {pot_size}, winners {}", json::compact(scores), json::compact(winners))
}
