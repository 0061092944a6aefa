//! What the rules of `mekuri/1` can say. Frozen.

use super::vocabulary::Vocabulary;
use super::{Condition, Destination, DrawAgain, Effect, Move, Preset, Source, Winner};

/// Its presets, by name.
pub const PRESETS: &[u8] = include_bytes!("v1.json");

pub const VOCABULARY: Vocabulary = Vocabulary {
    members: &["name", "tengu", "decks", "min_players", "winner", "cards"],
    optional_members: &[],
    presets: &[Preset::Obousan, Preset::Classic],
    winners: &[Winner::Most, Winner::Fewest],
    has_effect,
};

fn has_effect(effect: Effect) -> bool {
    matches!(
        effect,
        Effect::Move(Move {
            from: Source::Own | Source::Left | Source::Right | Source::Pot | Source::Others | Source::Leader,
            to: Destination::Own | Destination::Left | Destination::Right | Destination::Pot,
            count: _,
        }) | Effect::DrawAgain(DrawAgain { r#if: None | Some(Condition::PotEmpty), count: _ })
            | Effect::Reverse
            | Effect::MissTurn
    )
}
