//! Games of `mekuri/2`, and ready rules by name.

use serde_json::{Value, json};

use crate::support::{Server, each, repository, run};

#[test]
fn a_ready_rule_is_taken_by_name_wherever_rules_are() {
    let server = Server::start(&[]);
    for ready in server.get("/v1/rules").ok()["house_rules"].as_array().unwrap() {
        let (id, rules) = (ready["id"].as_str().unwrap(), &ready["rules"]);
        let script = json!({"seed": "a", "players": 3, "rules": id});
        let (replay, host) = (server.post("/v1/replays", script.clone()).ok(), server.create(script.clone()));
        let printed: Value = serde_json::from_str(&run(&["replay", "-", "--json"], script.to_string()).out).unwrap();
        for found in [
            &server.get(&format!("/v1/rules/{id}")).ok(),
            &server.post("/v1/rules", json!({"rules": {"base": id}})).ok()["rules"],
            &server.post("/v1/simulations", json!({"players": 3, "rules": id, "games": 1})).ok()["rules"],
            &server.read(&host, "/record")["events"][0]["rules"],
            &replay["script"]["rules"],
            &printed["script"]["rules"],
        ] {
            assert_eq!(found, rules, "{id}");
        }
        let deal = server.get(&format!("/v1/deals?seed=a&rules={id}")).ok();
        assert_eq!(deal["decks"][0][0], replay["steps"][0]["card"]);
    }
}

#[test]
fn a_game_that_uses_nothing_new_is_written_as_before() {
    let server = Server::start(&[]);
    let rules = json!({"pack": (1..=100).collect::<Vec<_>>(), "length": 101});
    let host = server.create(json!({"players": 3, "rules": rules, "keep_seats": false}));
    let created = &server.read(&host, "/record")["events"][0];
    let released: Value =
        serde_json::from_slice(&std::fs::read(repository("tests/vectors/record.json")).unwrap()).unwrap();
    let members = |event: &Value| event.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(members(created), members(&released["events"][0]));
    assert_eq!((&created["format"], &created["rules"]), (&json!("mekuri/1"), &released["events"][0]["rules"]));
}

#[test]
fn a_kept_seat_outlasts_a_restart_and_its_guest_comes_back_to_the_same_table() {
    let mut server = Server::start(&[]);
    let players = json!([{"role": "open"}, {"role": "doll"}, {"role": "doll"}]);
    let host = server.create(json!({"players": players, "seed": "a", "first": 0, "rules": "pink", "keep_seats": true}));
    let guest = server.join(&host, json!({"name": "Chie"}));
    let table = server.act(&guest, "/draws", json!({})).ok()["game"]["table"].clone();
    assert_eq!(each(&server.act(&host, "/leave", json!({"seat": 0})).ok()["events"], "type"), json!(["left"]));
    server.restart();
    let guest = server.join(&host, json!({"name": "Chie"}));
    assert_eq!(server.read(&host, "")["table"], table);
    assert_eq!(server.play_out(&[&guest])["table"]["drawn"], 21);
    assert_eq!(server.read(&host, "/audit")["verdict"], "verified");
}
