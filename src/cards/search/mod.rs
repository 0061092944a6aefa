//! Finds cards by what people type.

mod entry;
mod spelling;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::entry::{Entry, Found, stems};
use self::spelling::{sounded, spelled, unvoiced, words};
use super::{Card, CardNumber, catalogue};

type Cards = Vec<&'static Card>;

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| catalogue().iter().map(Entry::new).collect());

impl Card {
    /// The cards that a number, a poet's name, or words of a poem or its meaning stand for, best match first.
    /// Japanese may be in kanji, old or modern kana, katakana or romaji. A blank query finds every card.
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
        // Each way guesses more than the last, so it is tried only if the last found nothing.
        let ways = [by_number, as_written, as_unfinished, by_sound, word_by_word, nearly];
        ways.iter().map(|way| way(query)).find(|cards| !cards.is_empty()).unwrap_or_default()
    }
}

/// The cards that have a rank, lowest first, and by number among equals.
fn ranked<Rank: Ord>(rank: impl Fn(&Entry) -> Option<Rank>) -> Cards {
    let mut found: Vec<_> = ENTRIES.iter().filter_map(|entry| Some((rank(entry)?, entry.card.number))).collect();
    found.sort();
    found.into_iter().map(|(_, number)| number.card()).collect()
}

fn by_number(query: &str) -> Cards {
    let text = words(query).concat();
    let digits = ["第", "no", "poem"].iter().find_map(|label| text.strip_prefix(label)).unwrap_or(&text);
    let number = digits.trim_end_matches('番').parse().ok().and_then(CardNumber::new);
    number.map(CardNumber::card).into_iter().collect()
}

/// Ranks a card by where it holds `query`. A match that ignores voicing comes after any other.
fn written(query: &str) -> impl Fn(&Entry) -> Option<(bool, Found)> + use<> {
    let (text, stems, spelled) = (words(query).concat(), stems(query), spelled(query));
    let is_english = !stems.is_empty() && ENTRIES.iter().any(|entry| entry.has_english(&stems));
    let unvoiced = unvoiced(&spelled);
    move |entry| {
        let loosely = || entry.unvoiced.find(&unvoiced).filter(|_| !is_english).map(|found| (true, found));
        let is_meant =
            || if is_english { entry.has_english(&stems) } else { !text.is_empty() && entry.has_meaning(&text) };
        let meant = || is_meant().then_some((true, Found::InMeaning));
        entry.spelled.find(&spelled).map(|found| (false, found)).or_else(loosely).or_else(meant)
    }
}

fn as_written(query: &str) -> Cards {
    ranked(written(query))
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
    let words: Vec<_> = words(query).iter().map(|word| written(word)).collect();
    ranked(|entry| words.iter().try_fold(None, |worst, rank| Some(worst.max(Some(rank(entry)?))))?)
}

/// Another edition's text, a mix of kanji and kana, or a slip: the cards with the most of its pairs of characters.
fn nearly(query: &str) -> Cards {
    let letters: Vec<_> = unvoiced(&spelled(query)).chars().collect();
    let pairs: Vec<String> = letters.windows(2).map(String::from_iter).collect();
    let most = ENTRIES.iter().map(|entry| entry.unvoiced.count(&pairs)).max().unwrap_or(0);
    let is_near = most >= 2 && most * 5 >= pairs.len() * 3;
    ranked(|entry| (is_near && entry.unvoiced.count(&pairs) == most).then_some(()))
}
