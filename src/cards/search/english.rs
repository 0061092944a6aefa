//! The English words that find a card.

use std::collections::BTreeSet;

use super::spelling::words;
use crate::cards::{Card, Kind, Section};

/// What people call things that a poem names more exactly, or only shows, and the poems that have them.
const SUBJECTS: [(&str, &[u8]); 17] = [
    ("animal", &[3, 5, 6, 62, 78, 81, 83, 91]),
    ("bird", &[3, 6, 62, 78, 81]),
    ("deer", &[5, 83]),
    ("insect", &[91]),
    ("flower blossom", &[9, 29, 33, 35, 61, 66, 73, 96]),
    ("cherry", &[9, 33, 61, 66, 73, 96]),
    ("autumn fall red maple leaves foliage", &[5, 17, 24, 26, 32, 69]),
    ("tree", &[16, 22, 34, 42, 61, 66, 73, 87, 98]),
    ("river stream", &[13, 17, 27, 32, 64, 69, 77, 98]),
    ("sea ocean", &[4, 11, 18, 19, 20, 42, 46, 48, 72, 76, 78, 88, 90, 92, 93, 97]),
    ("boat ship", &[11, 46, 76, 93]),
    ("fisherman fishermen fishing", &[11, 90, 93]),
    ("mountain mt", &[2, 4, 5, 7, 8, 13, 16, 22, 24, 25, 26, 28, 32, 42, 51, 58, 60, 66, 69, 73, 74, 83, 94, 95]),
    ("fujisan fujiyama", &[4]),
    ("rain", &[9, 87]),
    ("wind", &[12, 22, 32, 37, 48, 58, 69, 71, 74, 79, 94, 96, 98]),
    ("dawn sunrise morning", &[21, 30, 31, 36, 52, 53, 64, 81, 85]),
];

/// The stems of a card's rendering, gloss and subjects, and of what its poet is called.
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    pub fn of(card: &Card) -> Self {
        let subjects = SUBJECTS.iter().filter(|(_, poems)| poems.contains(&card.number.get())).map(|(names, _)| *names);
        let texts = card.english.iter().chain(card.gloss.iter().flatten()).map(String::as_str);
        let section = card.section.map(Section::word);
        let title = match card.kind {
            Kind::Priest => Some("priest monk"),
            Kind::Lady | Kind::ImperialLady => Some("lady"),
            _ => None,
        };
        Self(subjects.chain(section).chain(title).chain(texts).flat_map(stems).collect())
    }

    /// Whether each stem opens one of the words.
    pub fn has(&self, stems: &BTreeSet<String>) -> bool {
        stems.iter().all(|stem| self.0.range::<String, _>(stem..).next().is_some_and(|word| word.starts_with(stem)))
    }
}

/// English words in the singular, near enough.
pub fn stems(text: &str) -> BTreeSet<String> {
    let singular = |word: String| {
        let endings = [("leaves", "leaf"), ("ies", "y"), ("s", "")];
        let stem = endings.iter().find_map(|(plural, one)| Some(word.strip_suffix(plural)?.to_owned() + one));
        stem.filter(|stem| stem.len() > 2).unwrap_or(word)
    };
    words(text).into_iter().map(singular).collect()
}
