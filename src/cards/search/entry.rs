//! One card, made ready to be searched.

use std::collections::BTreeSet;

use super::english::Vocabulary;
use super::mixed::{Fit, Line, best_fit, name_lines, poem_lines};
use super::spelling::{sounded, spelled, unvoiced, words};
use crate::cards::{Card, Section};

/// Stands before and after each spelling in a list of them. No query holds it.
const EDGE: char = '|';

/// Where a query was found, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Found {
    AsName,
    AtOpening,
    AtLowerHalf,
    InName,
    InPoem,
    InMeaning,
}

pub struct Entry {
    pub card: &'static Card,
    pub spelled: Spellings,
    pub unvoiced: Spellings,
    pub sounded: Spellings,
    pub english: Vocabulary,
    meaning_ja: String,
    poem_lines: Vec<Line>,
    pub name_lines: Vec<Line>,
    /// The pairs of unvoiced letters in the names, and those in the poem.
    pairs: [BTreeSet<Pair>; 2],
}

impl Entry {
    pub fn new(card: &'static Card) -> Self {
        let spelled = Spellings::of(card);
        let unvoiced = spelled.map(unvoiced);
        Self {
            card,
            pairs: [&unvoiced.names, &unvoiced.poems].map(|list| pairs(list).collect()),
            sounded: spelled.map(sounded),
            unvoiced,
            spelled,
            english: Vocabulary::of(card),
            meaning_ja: words(card.meaning_ja.as_deref().unwrap_or_default()).concat(),
            poem_lines: poem_lines(card),
            name_lines: name_lines(card),
        }
    }

    pub fn has_meaning(&self, text: &str) -> bool {
        self.meaning_ja.contains(text) || self.card.section.is_some_and(|section| names_of(section).contains(&text))
    }

    /// Where the poem holds a mix of kanji and kana.
    pub fn find_mixed(&self, letters: &[char]) -> Option<Found> {
        best_fit(&self.poem_lines, letters).map(|fit| if fit == Fit::Inside { Found::InPoem } else { Found::AtOpening })
    }

    /// How many of `pairs` are in the names, or else in the poem.
    pub fn count(&self, pairs: &[Pair]) -> usize {
        let [names, poem] = self.pairs.each_ref().map(|own| pairs.iter().filter(|pair| own.contains(pair)).count());
        names.max(poem)
    }
}

fn names_of(section: Section) -> &'static [&'static str] {
    match section {
        Section::Spring => &["春", "はる"],
        Section::Summer => &["夏", "なつ"],
        Section::Autumn => &["秋", "あき"],
        Section::Winter => &["冬", "ふゆ"],
        Section::Love => &["恋", "こい"],
        Section::Travel => &["旅", "たび", "羇旅"],
        Section::Parting => &["別れ", "わかれ", "離別"],
        Section::Miscellaneous => &["雑"],
    }
}

/// Two letters that stand side by side.
pub type Pair = (char, char);

pub fn pairs(text: &str) -> impl Iterator<Item = Pair> {
    text.chars().zip(text.chars().skip(1))
}

/// Every way in which a card's parts are written.
pub struct Spellings {
    names: String,
    poems: String,
    lower_halves: String,
}

impl Spellings {
    fn of(card: &Card) -> Self {
        let names = [&card.poet, &card.poet_kana, &card.poet_modern, &card.poet_romaji];
        let halves = [
            (&card.upper, &card.lower),
            (&card.upper_kana, &card.lower_kana),
            (&card.upper_modern, &card.lower_modern),
            (&card.upper_romaji, &card.lower_romaji),
        ];
        let poems = halves.iter().filter_map(|(upper, lower)| Some(format!("{} {}", upper.as_ref()?, lower.as_ref()?)));
        let lower_halves = halves.iter().filter_map(|(_, lower)| lower.as_ref());
        Self {
            names: list(names.into_iter().chain(&card.aliases)),
            poems: list(poems.chain(card.kimariji.clone())),
            lower_halves: list(lower_halves.chain(&card.torifuda)),
        }
    }

    fn map(&self, fold: fn(&str) -> String) -> Self {
        Self { names: fold(&self.names), poems: fold(&self.poems), lower_halves: fold(&self.lower_halves) }
    }

    /// The best place that holds `text`.
    pub fn find(&self, text: &str) -> Option<Found> {
        let Self { names, poems, lower_halves } = self;
        let in_name = names.contains(text);
        let in_poem = poems.contains(text) || lower_halves.contains(text);
        if text.is_empty() || !(in_name || in_poem) {
            return None;
        }
        let opening = format!("{EDGE}{text}");
        let places = [
            (names.contains(&format!("{opening}{EDGE}")), Found::AsName),
            (poems.contains(&opening), Found::AtOpening),
            (lower_halves.contains(&opening), Found::AtLowerHalf),
            (in_name, Found::InName),
            (in_poem, Found::InPoem),
        ];
        places.into_iter().find_map(|(is_there, place)| is_there.then_some(place))
    }
}

fn list(texts: impl Iterator<Item = impl AsRef<str>>) -> String {
    // Romaji give other kana without the apostrophe of Shun'e, or with the "oo" of Oosaka.
    let typed = |text: &str| [text.into(), words(text).concat(), text.replace(['ō', 'Ō'], "oo")];
    let mut spellings: Vec<_> = texts.flat_map(|text| typed(text.as_ref())).map(|text| spelled(&text)).collect();
    spellings.dedup();
    spellings.into_iter().fold(EDGE.into(), |list: String, spelling| format!("{list}{spelling}{EDGE}"))
}
