//! What the catalogue says of a card.

use serde::{Deserialize, Serialize};

use super::{Anthology, CardNumber, Colour, Kind, Ruby, Section};

/// A card with its poet and poem. Romaji are as pronounced today. The Tengu has its name, and null for the rest.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Card {
    /// Its number in the Hyakunin Isshu.
    pub number: CardNumber,
    /// Who it shows.
    pub kind: Kind,
    /// The poet's name in Japanese.
    pub poet: String,
    /// The poet's name in historical kana.
    pub poet_kana: String,
    /// The poet's name in romaji.
    pub poet_romaji: String,
    /// The first three verses, separated by spaces.
    #[cfg_attr(feature = "server", schema(required))]
    pub upper: Option<String>,
    /// The last two verses.
    #[cfg_attr(feature = "server", schema(required))]
    pub lower: Option<String>,
    /// `upper` in historical kana.
    #[cfg_attr(feature = "server", schema(required))]
    pub upper_kana: Option<String>,
    /// `lower` in historical kana.
    #[cfg_attr(feature = "server", schema(required))]
    pub lower_kana: Option<String>,
    /// `upper` in romaji.
    #[cfg_attr(feature = "server", schema(required))]
    pub upper_romaji: Option<String>,
    /// `lower` in romaji.
    #[cfg_attr(feature = "server", schema(required))]
    pub lower_romaji: Option<String>,
    /// The opening sounds that identify the poem, spelled as pronounced.
    #[cfg_attr(feature = "server", schema(required))]
    pub kimariji: Option<String>,
    /// A short, model-written rendering.
    #[cfg_attr(feature = "server", schema(required))]
    pub english: Option<String>,
    /// The poet's name in today's kana.
    pub poet_modern: String,
    /// `upper` in today's kana.
    #[cfg_attr(feature = "server", schema(required))]
    pub upper_modern: Option<String>,
    /// `lower` in today's kana.
    #[cfg_attr(feature = "server", schema(required))]
    pub lower_modern: Option<String>,
    /// The lower half as the grabbing card prints it: historical kana, with no voicing marks or spaces.
    #[cfg_attr(feature = "server", schema(required))]
    pub torifuda: Option<String>,
    /// Its set of twenty.
    #[cfg_attr(feature = "server", schema(required))]
    pub colour: Option<Colour>,
    /// The imperial anthology that it was taken from.
    #[cfg_attr(feature = "server", schema(required))]
    pub anthology: Option<Anthology>,
    /// Its subject there.
    #[cfg_attr(feature = "server", schema(required))]
    pub section: Option<Section>,
    /// The year of the poet's birth by the old Japanese calendar. Null if it is unknown or in doubt.
    #[cfg_attr(feature = "server", schema(required))]
    pub born: Option<u32>,
    /// The year of the poet's death, in the same way.
    #[cfg_attr(feature = "server", schema(required))]
    pub died: Option<u32>,
    /// `poet`, `upper` and `lower` with readings for their kanji.
    pub ruby: Ruby,
    /// What to give a speech synthesiser.
    pub spoken: Spoken,
    /// Other names that the poet is known by, in Japanese and in romaji.
    pub aliases: Vec<String>,
    /// The sense in plain modern Japanese, model-written.
    #[cfg_attr(feature = "server", schema(required))]
    pub meaning_ja: Option<String>,
    /// What to notice.
    #[cfg_attr(feature = "server", schema(required))]
    pub note: Option<Note>,
    /// What each of the five verses says, in order: short, model-written phrases in English.
    #[cfg_attr(feature = "server", schema(required))]
    pub gloss: Option<Vec<String>>,
    /// A way to remember how the poem ends.
    #[cfg_attr(feature = "server", schema(required))]
    pub hook: Option<Hook>,
}

/// A card's words in katakana, spelled as they sound. Speech synthesisers misread both kanji and historical kana.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Spoken {
    /// The poet's name.
    pub poet: String,
    /// The first three verses, separated by spaces.
    #[cfg_attr(feature = "server", schema(required))]
    pub upper: Option<String>,
    /// The last two verses.
    #[cfg_attr(feature = "server", schema(required))]
    pub lower: Option<String>,
}

/// A model-written sentence or two on what to notice in a poem.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Note {
    /// In English.
    pub en: String,
    /// In Japanese.
    pub ja: String,
}

/// A model-written memory aid. It quotes the poem's kimariji, and then the start of its lower half.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hook {
    /// In English, quoting the romaji between straight quotation marks.
    pub en: String,
    /// In Japanese, quoting today's kana between 「 and 」.
    pub ja: String,
}
