use serde_json::{Value, json};

use super::*;
use crate::table::Table;
use crate::testing::{card, deck, read, seat};

const GENTLEMAN: u8 = 3;
const LADY: u8 = 9;
const SEMIMARU: u8 = 10;
const PRIEST: u8 = 12;
const EMPEROR: u8 = 1;
const TENGU: u8 = 101;

/// The story of the last of `cards`, turned in order from the first seat on.
fn told(rules: Value, players: &[&str], cards: &[u8], lang: Lang) -> String {
    let (rules, players): (std::sync::Arc<Rules>, Vec<Name>) = (read(rules), read(json!(players)));
    let mut table = Table::start(&rules, players.len(), seat(0));
    let stories = cards.iter().map(|&number| {
        let pot_was_empty = table.piles.pot.is_empty();
        let (play, names) = (&table.play(&rules, deck(0), card(number)), Names::new(&players, lang));
        Narrator { play, passing: table.passing(), pot_was_empty, by: None, rules: &rules, names }.story()
    });
    stories.collect::<Vec<_>>().pop().unwrap()
}

fn in_english(rules: Value, cards: &[u8]) -> String {
    told(rules, &["Aki", "Ben", "Chie"], cards, Lang::En)
}

#[test]
fn every_source_of_cards_is_named() {
    let cards = [GENTLEMAN, GENTLEMAN, GENTLEMAN, PRIEST, GENTLEMAN, GENTLEMAN, TENGU];
    assert_eq!(
        in_english(json!("obousan"), &cards),
        "Aki turns the Tengu! Aki takes 6 cards: 2 from Chie, 2 from Ben and 2 from the pot."
    );
    assert_eq!(
        told(json!("obousan"), &["あき", "べん", "ちえ"], &cards, Lang::Ja),
        "あきがめくったのは天狗！あきがちえから2枚、べんから2枚、場から2枚、合わせて6枚もらいます。"
    );
    assert_eq!(
        in_english(json!("obousan"), &[GENTLEMAN, SEMIMARU]),
        "Ben turns Semimaru! 2 cards go to the pot: 1 from Ben and 1 from Aki."
    );
}

#[test]
fn many_equal_shares_are_counted_once() {
    let cards = [GENTLEMAN, GENTLEMAN, GENTLEMAN, GENTLEMAN, EMPEROR];
    let story = told(json!("imperial-tax"), &["A", "B", "C", "D", "E"], &cards, Lang::En);
    assert!(story.ends_with("E takes 4 cards: 1 each from A, B, C and D."), "{story}");
}

#[test]
fn a_card_that_moves_nothing_says_why() {
    assert!(in_english(json!("obousan"), &[GENTLEMAN]).ends_with(". The card stays in the hand."));
    assert!(in_english(json!("obousan"), &[EMPEROR]).contains("! There is nothing to take"));
    assert!(in_english(json!("obousan"), &[LADY]).ends_with("! The pot was empty, so Aki draws again."));
    assert!(in_english(json!("lady-draws-again"), &[LADY]).ends_with("! Aki draws again."));
}

#[test]
fn those_who_are_skipped_are_named() {
    let miss = json!({"do": "miss_turn"});
    let rules = json!({"cards": {"3": [miss], "4": [miss, miss], "5": [{"do": "reverse"}], "6": []}});
    let ending = |cards: &[u8]| in_english(rules.clone(), cards).split_once(". ").unwrap().1.to_owned();
    assert_eq!(ending(&[4]), "Aki will miss 2 turns.");
    assert_eq!(ending(&[3, 5]), "Play now goes the other way round. Aki is skipped.");
    assert_eq!(ending(&[3, 3, 6]), "Aki and Ben are skipped. The turn comes back to Chie.");
    assert_eq!(
        ending(&[4, 4, 3]),
        "Chie will miss a turn. Aki (2 times), Ben (2 times) and Chie are skipped. The turn comes back to Chie."
    );
}

#[test]
fn a_forfeit_is_told() {
    assert!(in_english(json!("semimaru-comes-last"), &[SEMIMARU]).contains("Aki forfeits"));
}
