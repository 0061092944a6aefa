//! Readings over kanji. The catalogue's file writes them inline, as in `秋[あき]の田[た]の`, to be proofread.

use serde::{Deserialize, Serialize};

/// A card's words in short pieces, which join to give `poet`, `upper` and `lower`.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Ruby {
    /// The poet's name.
    pub poet: Vec<RubyRun>,
    /// The first three verses, with the spaces between them.
    #[cfg_attr(feature = "server", schema(required))]
    pub upper: Option<Vec<RubyRun>>,
    /// The last two verses.
    #[cfg_attr(feature = "server", schema(required))]
    pub lower: Option<Vec<RubyRun>>,
}

/// Some kanji and their reading, or the kana between such runs.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RubyRun {
    /// As it is written.
    pub text: String,
    /// In today's kana. Null unless `text` is kanji.
    #[cfg_attr(feature = "server", schema(required))]
    pub reading: Option<String>,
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
