//! What the unit tests share: seeded generators, and short ways to a game.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::cards::{CardNumber, Kind};
use crate::deal::Deal;
use crate::json::{self, FromJson};
use crate::replay::{Replay, ReplayRequest};
use crate::rules::Rules;
use crate::table::{Deck, Decks, Seat};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(101), failure_persistence: None, ..Config::default() }
}

pub fn read<T: FromJson>(value: Value) -> T {
    T::from_json(&value).unwrap()
}

pub fn seat(number: u8) -> Seat {
    Seat::new(number).unwrap()
}

pub fn deck(number: u8) -> Deck {
    Deck::new(number).unwrap()
}

pub fn card(number: u8) -> CardNumber {
    CardNumber::new(number).unwrap()
}

/// What each deck still holds, top card first.
pub fn cards_left(deal: &Deal, decks: &Decks) -> Vec<Vec<CardNumber>> {
    let (mut left, mut cards) = (*decks, vec![Vec::new(); decks.sizes().len()]);
    while let Some(deck) = left.default_deck() {
        cards[deck.index()].push(deal.top(&left, deck));
        left.take(deck);
    }
    cards
}

pub fn replay(script: Value) -> Replay {
    ReplayRequest::read(script).unwrap().play().unwrap()
}

/// The cases in the file of this name, for every format.
pub fn vectors(name: &str) -> Vec<Value> {
    let read = |folder| std::fs::read_to_string(format!("tests/vectors/{folder}/{name}.jsonl")).unwrap();
    // Seeds are cleaned alike in both.
    let files = if name == "seeds" { read(".") } else { read(".") + &read("mekuri-2") };
    files.lines().map(|line| json::parse(line.as_bytes()).unwrap()).collect()
}

/// A reply may have gained members since a vector was made, and must have lost none.
#[track_caller]
pub fn assert_includes(found: &Value, expected: &Value, about: &str) {
    match (found, expected) {
        (_, Value::Object(members)) => {
            members.iter().for_each(|(name, value)| assert_includes(&found[name], value, about));
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found.iter().zip(expected).for_each(|(found, expected)| assert_includes(found, expected, about));
        }
        _ => assert_eq!(found, expected, "{about}"),
    }
}

fn any_effects() -> impl Strategy<Value = Vec<Value>> {
    let count = || prop::option::of(prop_oneof![4 => 1..4, 1 => 1..=101]);
    let from = select(&["self", "left", "right", "pot", "others", "leader"]);
    let effect = prop_oneof![
        4 => (from, select(&["self", "left", "right", "pot"]), count())
            .prop_map(|(from, to, count)| json!({"do": "move", "from": from, "to": to, "count": count})),
        1 => (prop::option::of(Just("pot_empty")), count())
            .prop_map(|(only_if, count)| json!({"do": "draw_again", "if": only_if, "count": count})),
        1 => Just(json!({"do": "reverse"})),
        1 => Just(json!({"do": "miss_turn"})),
        1 => Just(json!({"do": "forfeit"})),
    ];
    prop::collection::vec(effect, 0..=8)
}

/// Presets and house rules alike, all playable by three.
pub fn any_rules() -> impl Strategy<Value = Arc<Rules>> {
    let kinds = prop::collection::btree_map(select(Kind::WORDS).prop_map(|(word, _)| word), any_effects(), 0..4);
    let cards = prop::collection::btree_map(1..=100, any_effects(), 0..4);
    let house = (select(&["obousan", "classic"]), any::<bool>(), 1..=10, select(&["most", "fewest"]), kinds, cards).prop_map(
        |(base, tengu, decks, winner, effects, cards)| {
            json!({"base": base, "tengu": tengu, "decks": decks, "winner": winner, "effects": effects, "cards": cards})
        },
    );
    let pack = prop::sample::subsequence((1..=100).collect::<Vec<u8>>(), 10..=100).prop_shuffle();
    let short = (select(Rules::names().collect::<Vec<_>>()), pack, any::<Index>())
        .prop_map(|(base, pack, cut)| json!({"base": base, "length": 5 + cut.index(pack.len() - 4), "pack": pack}));
    prop_oneof![1 => Just(json!("obousan")), 1 => Just(json!("classic")), 4 => house, 2 => short].prop_map(read)
}
