use serde_json::{Value, json};

use super::*;
use crate::game::{self, Caller, Command, DrawRequest, GameId, Secret};
use crate::testing::{assert_includes, read, replay, seat, vectors};
use crate::text::Lang;
use crate::time::Timestamp;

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

/// A log in which seat 2 is open, and goes first.
fn log_of(commands: &[Command]) -> Vec<Entry> {
    let setup = json!({"seed": "a", "players": ["Aki", "Ben", {"role": "open"}], "first": 2, "auto_start": false, "auto_dolls": false});
    let mut now = game::create(GameId::from_random([7; 20]), &read(setup), Secret([9; 32]), Timestamp::EPOCH);
    let mut entries = now.entries.clone();
    for command in commands {
        now = game::decide(&now.game, now.private, command, Timestamp::EPOCH).unwrap();
        entries.extend(now.entries.clone());
    }
    entries
}

fn stored(log: &[Entry], until: Option<u32>) -> Replay {
    Replay::of_log(Entry::events(log, None).unwrap(), log, until).unwrap()
}

fn join(name: &str) -> Command {
    Command::Join(read(json!({"name": name})))
}

#[test]
fn a_draw_belongs_to_whoever_sat_there_then() {
    let guest = Caller::Guest(seat(2));
    let draw = |caller| Command::Draw(caller, DrawRequest::default());
    let (start, leave) = (Command::Start(Caller::Host, None), Command::Leave(guest, None));
    let log = log_of(&[join("Chie"), start, draw(guest), leave, draw(Caller::Host), join("Dai")]);

    for replay in [stored(&log, None), replay(json!({"events": log}))] {
        assert_eq!(replay.draws().next().unwrap().0, "Chie");
        let (written, transcript) = (json::tree(&replay), replay.transcript(Lang::En));
        assert_eq!(written["script"]["players"], json!(["Aki", "Ben", "Dai"]));
        assert_eq!((&written["steps"][0]["name"], written["steps"][1].get("name")), (&json!("Chie"), None));
        assert!(transcript.contains("1. Chie draws") && transcript.contains("Chie (named)"), "{transcript}");
        assert!(transcript.contains("Dai takes over the seat of Chie."), "{transcript}");
    }
    assert_eq!(json::tree(&stored(&log, Some(1)).script.players), json!(["Aki", "Ben", "Chie"]));
}

#[test]
fn a_guest_who_left_before_the_start_is_not_named() {
    let log = log_of(&[join("Chie"), Command::Leave(Caller::Host, Some(2)), Command::Start(Caller::Host, None)]);
    assert_eq!(json::tree(&stored(&log, None).script.players), json!(["Aki", "Ben", "Player 3"]));
}
