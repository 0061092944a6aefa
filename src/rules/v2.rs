//! What the rules of `mekuri/2` can say: all that those of `mekuri/1` can, a pack, a length and a forfeit. Frozen.

use super::vocabulary::Vocabulary;
use super::{Effect, v1};

pub const VOCABULARY: Vocabulary = Vocabulary { optional_members: &["pack", "length"], has_effect, ..v1::VOCABULARY };

fn has_effect(effect: Effect) -> bool {
    effect == Effect::Forfeit || (v1::VOCABULARY.has_effect)(effect)
}
