//! One card, made ready to be searched.

use super::spelling::{sounded, spelled, unvoiced, words};
use crate::cards::Card;

/// Stands before and after each spelling in a list of them. No query holds it.
const EDGE: char = '|';

/// Words of the English, and what else people call the same thing.
const IMPLIED: [(&str, &str); 2] = [("cherry", "blossom"), ("stag", "deer")];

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
    english: Vec<String>,
    meaning_ja: String,
}

impl Entry {
    pub fn new(card: &'static Card) -> Self {
        let spelled = Spellings::of(card);
        let mut english = stems(card.english.as_deref().unwrap_or_default());
        for (word, implied) in IMPLIED {
            if english.iter().any(|own| own == word) {
                english.push(implied.into());
            }
        }
        Self {
            card,
            unvoiced: spelled.map(unvoiced),
            sounded: spelled.map(sounded),
            spelled,
            english,
            meaning_ja: words(card.meaning_ja.as_deref().unwrap_or_default()).concat(),
        }
    }

    /// Whether each stem opens a word of the English.
    pub fn has_english(&self, stems: &[String]) -> bool {
        stems.iter().all(|stem| self.english.iter().any(|word| word.starts_with(stem)))
    }

    pub fn has_meaning(&self, text: &str) -> bool {
        self.meaning_ja.contains(text)
    }
}

/// English words in the singular, near enough.
pub fn stems(text: &str) -> Vec<String> {
    let singular = |word: String| {
        let endings = [("leaves", "leaf"), ("ies", "y"), ("s", "")];
        let stem = endings.iter().find_map(|(plural, one)| Some(word.strip_suffix(plural)?.to_owned() + one));
        stem.filter(|stem| stem.len() > 2).unwrap_or(word)
    };
    words(text).into_iter().map(singular).collect()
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

    /// How many of `pieces` are in the names, or else in the poem.
    pub fn count(&self, pieces: &[String]) -> usize {
        let held = |list: &String| pieces.iter().filter(|piece| list.contains(*piece)).count();
        held(&self.names).max(held(&self.poems))
    }
}

fn list(texts: impl Iterator<Item = impl AsRef<str>>) -> String {
    // Romaji give other kana without the apostrophe of Shun'e, or with the "oo" of Oosaka.
    let typed = |text: &str| [text.into(), words(text).concat(), text.replace(['ō', 'Ō'], "oo")];
    let mut spellings: Vec<_> = texts.flat_map(|text| typed(text.as_ref())).map(|text| spelled(&text)).collect();
    spellings.dedup();
    spellings.into_iter().fold(EDGE.into(), |list: String, spelling| format!("{list}{spelling}{EDGE}"))
}
