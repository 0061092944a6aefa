//! The ready files of house rules, built in so that front ends can offer them.

use std::sync::{Arc, LazyLock};

use super::Rules;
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
    pub fn rules(self) -> Arc<Rules> {
        static READY: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
            let read = |file| FromJson::from_json(&json::parse(file).ok()?).ok();
            FILES.iter().map(|file| read(file).expect("the ready files are tested")).collect()
        });
        READY[self as usize].clone()
    }
}
