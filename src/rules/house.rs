//! The ready files of house rules, built in so that front ends can offer them.

use std::sync::{Arc, LazyLock};

use super::Rules;
use crate::json::{self, FromJson};

pub struct HouseRules {
    pub id: &'static str,
    pub english_title: &'static str,
    pub japanese_title: &'static str,
    pub rules: Arc<Rules>,
}

macro_rules! ready_file {
    ($id:literal, $english:literal, $japanese:literal) => {{
        let file = json::parse(include_bytes!(concat!("../../scripts/rules/", $id, ".json")));
        let rules =
            FromJson::from_json(&file.expect("the ready files are tested")).expect("the ready files are tested");
        HouseRules { id: $id, english_title: $english, japanese_title: $japanese, rules }
    }};
}

pub fn house_rules() -> &'static [HouseRules] {
    static READY: LazyLock<Vec<HouseRules>> = LazyLock::new(|| {
        vec![
            ready_file!("semimaru-all-discard", "Semimaru makes everyone discard", "蝉丸で全員が札を捨てる"),
            ready_file!("semimaru-takes-all", "Semimaru takes everything", "蝉丸で総取り"),
            ready_file!("semimaru-misses-turn", "Semimaru misses a turn", "蝉丸で一回休み"),
            ready_file!("priest-costs-five", "A priest costs only five cards", "坊主で捨てるのは五枚だけ"),
            ready_file!("lady-draws-again", "A lady always draws again", "姫はいつでももう一枚"),
            ready_file!("archers-reverse", "The archers reverse play", "弓持ちで逆回り"),
            ready_file!("imperial-tax", "Imperial cards take one card from each player", "皇族は全員から一枚ずつ"),
            ready_file!("fewest-wins", "Fewest cards wins", "札が少ない人の勝ち"),
        ]
    });
    &READY
}
