//! Finds cards by what people type.

mod english;
mod entry;
mod mixed;
mod number;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::english::stems;
use self::entry::{Entry, Found, pairs};
use self::mixed::{best_fit, letters};
use self::number::number_in;
use self::spelling::{sounded, spelled, unvoiced, words};
use super::ruby::is_kanji;
use super::{Card, CardNumber, catalogue};

type Cards = Vec<&'static Card>;

/// These bound the work of a search. No card has a text of more letters, and one character can stand for eighteen.
const MOST_LETTERS: usize = 200;
const MOST_LOOSE_WORDS: usize = 8;
const MOST_PAIRS: usize = 64;

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| catalogue().iter().map(Entry::new).collect());

impl Card {
    /// The cards that a number, a poet's name, or words of a poem or its meaning stand for, best match first.
    /// Japanese may be in any mix of kanji and old or modern kana, in katakana or in romaji.
    /// A blank query finds every card.
    ///
    /// ```
    /// use obousan_mekuri::Card;
    ///
    /// assert_eq!(Card::search("Teika")[0].poet, "権中納言定家");
    /// assert_eq!(Card::search("ちはやふる")[0].number.get(), 17);
    /// ```
    pub fn search(query: &str) -> Vec<&'static Self> {
        if query.trim().is_empty() {
            return catalogue().iter().collect();
        }
        if words(query).concat().chars().count() > MOST_LETTERS {
            return Vec::new();
        }
        // Each way guesses more than the last, so it is tried only if the last found nothing.
        let ways =
            [by_plain_number, as_written, by_number, by_mixed_name, as_unfinished, by_sound, word_by_word, nearly];
        ways.iter().map(|way| way(query)).find(|cards| !cards.is_empty()).unwrap_or_default()
    }
}

/// The cards that have a rank, lowest first, and by number among equals.
fn ranked<Rank: Ord>(rank: impl Fn(&Entry) -> Option<Rank>) -> Cards {
    let mut found: Vec<_> = ENTRIES.iter().filter_map(|entry| Some((rank(entry)?, entry.card.number))).collect();
    found.sort();
    found.into_iter().map(|(_, number)| number.card()).collect()
}

/// Kanji alone, as in 八十, are more likely to be words of a poem than its number.
fn by_plain_number(query: &str) -> Cards {
    let is_plain = query.contains(|letter: char| letter.is_numeric() || "第番首".contains(letter));
    if is_plain { by_number(query) } else { Vec::new() }
}

fn by_number(query: &str) -> Cards {
    number_in(query).map(CardNumber::card).into_iter().collect()
}

/// Ranks a card by where it holds `query`. A match in another spelling than the card's own comes after any other.
fn written(query: &str) -> impl Fn(&Entry) -> Option<(bool, Found)> + use<> {
    let (text, stems, spelled) = (words(query).concat(), stems(query), spelled(query));
    let is_english = !stems.is_empty() && ENTRIES.iter().any(|entry| entry.english.has(&stems));
    let (unvoiced, mixed) = (unvoiced(&spelled), mixed(query));
    move |entry| {
        if let Some(found) = entry.spelled.find(&spelled) {
            return Some((false, found));
        }
        let found = if is_english {
            entry.english.has(&stems).then_some(Found::InMeaning)
        } else {
            let meant = || (!text.is_empty() && entry.has_meaning(&text)).then_some(Found::InMeaning);
            entry.unvoiced.find(&unvoiced).or_else(|| entry.find_mixed(mixed.as_ref()?)).or_else(meant)
        };
        Some((true, found?))
    }
}

/// The letters of a query that has kanji.
fn mixed(query: &str) -> Option<Vec<char>> {
    Some(letters(query)).filter(|letters| letters.iter().copied().any(is_kanji))
}

fn as_written(query: &str) -> Cards {
    ranked(written(query))
}

fn by_mixed_name(query: &str) -> Cards {
    let Some(letters) = mixed(query) else { return Vec::new() };
    ranked(|entry| best_fit(&entry.name_lines, &letters))
}

/// Romaji that stop in the middle of a syllable, as they do while someone types.
fn as_unfinished(query: &str) -> Cards {
    if !query.ends_with(|last: char| last.is_ascii_alphabetic() && !"aiueoAIUEO".contains(last)) {
        return Vec::new();
    }
    let finished = ["a", "i", "u", "e", "o", "hi", "su"].map(|ending| spelled(&format!("{query}{ending}")));
    ranked(|entry| finished.iter().filter_map(|text| entry.spelled.find(text)).min())
}

fn by_sound(query: &str) -> Cards {
    let sounds = sounded(&spelled(query));
    ranked(|entry| entry.sounded.find(&sounds))
}

/// Words in any order, as in "Teika Fujiwara" or "秋 月". The one that matches worst ranks the card.
fn word_by_word(query: &str) -> Cards {
    let words = words(query);
    if words.len() > MOST_LOOSE_WORDS {
        return Vec::new();
    }
    let words: Vec<_> = words.iter().map(|word| written(word)).collect();
    ranked(|entry| words.iter().try_fold(None, |worst, rank| Some(worst.max(Some(rank(entry)?))))?)
}

/// Another edition's words, or a slip: the cards with the most of the query's pairs of letters.
fn nearly(query: &str) -> Cards {
    let pairs: Vec<_> = pairs(&unvoiced(&spelled(query))).take(MOST_PAIRS).collect();
    let counts: Vec<_> = ENTRIES.iter().map(|entry| entry.count(&pairs)).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    let is_near = most >= 2 && most * 5 >= pairs.len() * 3;
    ranked(|entry| (is_near && counts[entry.card.number.index()] == most).then_some(()))
}
