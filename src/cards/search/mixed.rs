//! Matches any mix of kanji and kana, by letting each kanji of a query stand for its sounds in one card.

use std::collections::BTreeMap;

use super::spelling::{softened, spelled};
use crate::cards::ruby::{self, is_kanji};
use crate::cards::{Card, RubyRun};

/// A line for each poem: its number, then the kanji that other editions use, with their readings in today's kana.
const EDITIONS: &str = include_str!("editions.txt");

/// Places in a line of kana, a bit for each. No poem or name has more than 63 kana.
type Places = u64;

/// A poem or a name in kana.
pub struct Line {
    length: usize,
    /// Where each kana stands, and each kanji may.
    places: BTreeMap<char, Places>,
}

impl Line {
    fn new(kana: &str, words: &[&RubyRun]) -> Self {
        let sounds = letters(kana);
        let mut places = BTreeMap::new();
        for (place, &sound) in sounds.iter().enumerate() {
            *places.entry(sound).or_default() |= 1 << place;
        }
        let mut line = Self { length: sounds.len(), places };
        for RubyRun { text, reading } in words {
            let Some(reading) = reading.as_deref().map(letters) else { continue };
            for start in (0..sounds.len()).filter(|&start| sounds[start..].starts_with(&reading)) {
                // One kana more, since editions fold it into the kanji: 夕暮 for 夕暮れ.
                line.allow(text, start, reading.len() + 1);
            }
        }
        line
    }

    /// Lets the kanji of `text` stand for any of `count` kana.
    fn allow(&mut self, text: &str, start: usize, count: usize) {
        let stretch = (start..self.length).take(count).fold(0, |stretch, place| stretch | 1 << place);
        for kanji in spelled(text).chars().filter(|&letter| is_kanji(letter)) {
            *self.places.entry(kanji).or_default() |= stretch;
        }
    }

    fn fit(&self, query: &[char]) -> Option<Fit> {
        match self.read(query, 1) {
            0 => (self.read(query, Places::MAX) != 0).then_some(Fit::Inside),
            next if next >> self.length == 0 => Some(Fit::Opening),
            _ => Some(Fit::Whole),
        }
    }

    /// Follows the query from all the places in `next` at once, and gives the places just after it.
    /// Each letter uses up a kana, so a long query ends early.
    fn read(&self, query: &[char], mut next: Places) -> Places {
        for &letter in query {
            let places = self.places.get(&letter).copied().unwrap_or(0);
            let mut read = next & places;
            while is_kanji(letter) && (read << 1) & places & !read != 0 {
                read |= (read << 1) & places;
            }
            next = read << 1;
            if next == 0 {
                break;
            }
        }
        next
    }
}

/// How much of a line a query is, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    Opening,
    Inside,
}

pub fn best_fit(lines: &[Line], query: &[char]) -> Option<Fit> {
    lines.iter().filter_map(|line| line.fit(query)).min()
}

/// A text as lines hold it.
pub fn letters(text: &str) -> Vec<char> {
    softened(&spelled(text)).chars().collect()
}

/// The poem in old kana, in today's, and as its ruby reads, which is a mix of both.
pub fn poem_lines(card: &Card) -> Vec<Line> {
    let runs = [&card.ruby.upper, &card.ruby.lower].into_iter().flatten().flatten();
    let as_ruby: String = runs.clone().map(|run| run.reading.as_deref().unwrap_or(&run.text)).collect();
    let editions = other_editions(card);
    let words: Vec<_> = runs.chain(&editions).collect();
    let whole = |halves: [&Option<String>; 2]| halves.into_iter().flatten().map(String::as_str).collect();
    let texts = [whole([&card.upper_kana, &card.lower_kana]), whole([&card.upper_modern, &card.lower_modern]), as_ruby];
    texts.iter().map(|kana| Line::new(kana, &words)).collect()
}

/// Each of the poet's names that is in kana. Aliases have no ruby, so their kanji may stand anywhere.
pub fn name_lines(card: &Card) -> Vec<Line> {
    let names = [&card.poet_kana, &card.poet_modern].into_iter().chain(&card.aliases);
    let editions = other_editions(card);
    let words: Vec<_> = card.ruby.poet.iter().chain(&editions).collect();
    let mut lines = Vec::new();
    for kana in names.filter(|name| name.chars().all(|letter| matches!(letter, 'ぁ'..='ん'))) {
        let mut line = Line::new(kana, &words);
        card.aliases.iter().for_each(|alias| line.allow(alias, 0, line.length));
        lines.push(line);
    }
    lines
}

pub fn other_editions(card: &Card) -> Vec<RubyRun> {
    let number = format!("{} ", card.number);
    let words = EDITIONS.lines().filter_map(|line| line.strip_prefix(&number)).flat_map(str::split_whitespace);
    words.flat_map(ruby::runs).collect()
}
