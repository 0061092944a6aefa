//! The ready files of house rules, built in so that front ends can offer them.

use std::sync::{Arc, LazyLock};

use super::{Preset, Rules, RulesName, RulesSpec};
use crate::json::{self, FromJson, keyword_enum};

macro_rules! ready_files {
    ($($variant:ident = $name:tt,)+) => {
        keyword_enum! {
            /// A variant that people really play. No format knows it by name.
            pub enum HouseRule { $($variant = $name,)+ }
        }

        const FILES: &[&[u8]] = &[$(include_bytes!(concat!("../../scripts/rules/", $name, ".json")),)+];
    };
}

ready_files! {
    SemimaruAllDiscard = "semimaru-all-discard",
    SemimaruTakesAll = "semimaru-takes-all",
    SemimaruMissesTurn = "semimaru-misses-turn",
    PriestCostsFive = "priest-costs-five",
    LadyDrawsAgain = "lady-draws-again",
    ArchersReverse = "archers-reverse",
    ImperialTax = "imperial-tax",
    FewestWins = "fewest-wins",
    SemimaruComesLast = "semimaru-comes-last",
    EmperorDrawsAgain = "emperor-draws-again",
    Quick = "quick",
    Blue = "blue",
    Pink = "pink",
    Yellow = "yellow",
    Green = "green",
    Orange = "orange",
}

impl HouseRule {
    #[cfg_attr(not(feature = "server"), allow(dead_code, reason = "only the server lists them"))]
    pub fn rules(self) -> Arc<Rules> {
        RulesName::of_house(self).rules()
    }

    pub(super) fn changes(self) -> &'static RulesSpec {
        static READY: LazyLock<Vec<RulesSpec>> = LazyLock::new(|| {
            let read = |file| FromJson::from_json(&json::parse(file).ok()?).ok();
            FILES.iter().map(|file| read(file).expect("the ready files are tested")).collect()
        });
        &READY[self as usize]
    }

    /// Something that both change.
    pub(super) fn clash_with(self, other: Self) -> Option<String> {
        let theirs = other.changes().subjects();
        self.changes().subjects().into_iter().find(|subject| theirs.contains(subject))
    }

    /// A ready rule's list repeats the effects of `obousan` that it keeps. It must not bring back one that the preset drops.
    pub(super) fn clash_with_preset(self, preset: Preset) -> Option<String> {
        let (usual, preset) = (Preset::Obousan.rules(), preset.rules());
        for (&kind, effects) in &self.changes().effects {
            let is_dropped = |effect| usual.effects[&kind].contains(effect) && !preset.effects[&kind].contains(effect);
            if effects.iter().any(is_dropped) {
                return Some(format!("the effects of {kind}"));
            }
        }
        None
    }
}

#[cfg(feature = "server")]
impl HouseRule {
    /// The names that it cannot be combined with.
    pub fn conflicts(self) -> Vec<&'static str> {
        Rules::names().filter(|name| RulesName::combine(&[self.word(), name]).is_err()).collect()
    }

    /// The colours whose games it leaves as they are, since they have no card that it changes.
    pub fn idle_with(self) -> Vec<&'static str> {
        let mut colours = Vec::new();
        for colour in Self::all().filter(|&other| other != self && other.changes().pack.is_some()) {
            let Ok(both) = RulesName::combine(&[self.word(), colour.word()]) else { continue };
            let (with, without) = (both.unnamed_rules(), RulesName::of_house(colour).unnamed_rules());
            let cards_act_alike = with.in_play().iter().all(|&card| with.effects_of(card) == without.effects_of(card));
            if cards_act_alike && with.winner == without.winner && with.length == without.length {
                colours.push(colour.word());
            }
        }
        colours
    }
}
