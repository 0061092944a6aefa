use serde_json::{Value, json};

use super::*;
use crate::deal::Deal;
use crate::json::FromJson;
use crate::rules::Rules;
use crate::table::Decks;
use crate::testing::{assert_includes, cards_left, read, replay, vectors};
use crate::text::GivenSeed;

#[test]
fn the_game_vectors_pass() {
    for case in vectors("games") {
        let found = json::tree(&replay(case["script"].clone()));
        for member in ["steps", "table", "result", "default_draws"] {
            assert_includes(&found[member], &case[member], &format!("{member} of {}", case["about"]));
        }
    }
}

#[test]
fn a_draw_that_cannot_happen_is_refused_with_its_position() {
    let refusal =
        |draws: Value| ReplayRequest::read(json!({"seed": 1, "players": 3, "draws": draws})).unwrap_err().to_string();
    assert_eq!(
        refusal(json!("0, 1 5")),
        "/draws/2: draw 3 cannot happen: there is no deck 5; this game has decks 0 to 4"
    );
    assert_eq!(refusal(json!(vec![1; 21])), "/draws/20: draw 21 cannot happen: deck 1 is empty");
    assert_eq!(refusal(json!("01x")), "/draws/2: draw 3 is \"x\"; expected a deck's digit");
    assert!(refusal(json!("01234".repeat(20) + "00")).contains("ends after 101 cards"));
}

#[test]
fn a_miss_after_default_draws_says_that_a_seed_is_not_enough() {
    let differences = |script| replay(script).expectation.unwrap().differences;
    assert!(differences(json!({"seed": "edge-17", "players": 3, "expect": {"winners": [2, 0]}})).is_empty());
    let missed = differences(json!({"seed": "new-year", "players": 3, "expect": {"scores": [1, 2, 3]}}));
    assert_eq!(missed[0], "scores: expected [1, 2, 3], found [86, 8, 7]");
    assert!(missed[1].contains("a seed fixes the deal, not the result"));
}

#[test]
fn the_seed_vectors_pass() {
    for case in vectors("seeds") {
        assert_eq!(
            json::tree(&GivenSeed::from_json(&case["given"]).ok().map(|given| given.0)),
            case["seed"],
            "{}",
            case["given"]
        );
    }
}

#[test]
fn the_deal_vectors_pass() {
    for case in vectors("deals") {
        let rules: std::sync::Arc<Rules> = read(case["rules"].clone());
        for (seats, first) in case["first_by_seats"].as_object().unwrap() {
            let deal = Deal::new(case["seed"].as_str().unwrap(), &rules, seats.parse().unwrap());
            let decks = cards_left(&deal, &Decks::full(&rules));
            assert_eq!((&json::tree(&decks), &json::tree(&deal.lot)), (&case["decks"], first));
        }
    }
}
