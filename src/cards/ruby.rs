//! Readings over kanji. The catalogue's file writes them inline, as in `秋[あき]の田[た]の`, to be proofread.

use serde::Deserialize;

use crate::json;

json::output! {
    /// A card's words in runs, which join to give `poet`, `upper` and `lower`.
    #[derive(Debug, Deserialize)]
    pub struct Ruby {
        /// The poet's name.
        pub poet: Vec<RubyRun>,
        /// The first three verses, with the spaces between them.
        pub upper: Option<Vec<RubyRun>>,
        /// The last two verses.
        pub lower: Option<Vec<RubyRun>>,
    }
}

json::output! {
    /// Some kanji and their reading, or the kana between such runs.
    #[derive(Debug, Deserialize)]
    pub struct RubyRun {
        /// As it is written.
        pub text: String,
        /// In today's kana. Null unless `text` is kanji.
        pub reading: Option<String>,
    }
}

pub(super) fn is_kanji(character: char) -> bool {
    matches!(character, '々' | '一'..='鿿')
}

/// Takes the inline form apart.
pub(super) fn runs(inline: &str) -> Vec<RubyRun> {
    let mut runs = Vec::new();
    for piece in inline.split_terminator(']') {
        let (text, reading) = piece.split_once('[').unwrap_or((piece, ""));
        let (kana, kanji) = text.split_at(text.trim_end_matches(is_kanji).len());
        runs.push(RubyRun { text: kana.into(), reading: None });
        runs.push(RubyRun { text: kanji.into(), reading: Some(reading.into()) });
    }
    runs.retain(|run| !run.text.is_empty());
    runs
}
