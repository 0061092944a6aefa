//! All that is said to people: a table of phrases for each language, and what is written with them.

mod audits;
mod en;
mod ja;
mod narrator;
mod phrase;
pub(crate) mod transcript;

pub use audits::audit;
pub use narrator::{Names, Narrator};
pub use phrase::{Label, Objection, Phrase};

use crate::text::Lang;

impl Lang {
    pub(crate) fn say(self, phrase: Phrase) -> String {
        match self {
            Self::En => en::say(phrase),
            Self::Ja => ja::say(phrase),
        }
    }

    fn label(self, label: Label) -> &'static str {
        match self {
            Self::En => en::label(label),
            Self::Ja => ja::label(label),
        }
    }
}
